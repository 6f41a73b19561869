//! The links and rolls within a paragraph: `@UUID[…]{Dazzled}`, `@Check[…]`, `[[/r 1d4]]`.

use super::{LookUp, Meaning, Piece, dice};
use crate::{
    library::Library,
    rules::{
        Keyword,
        casting::AttackOrSave,
        words::{capitalised, join},
    },
};

/// As it is written, such as `@Check[will|dc:20]{a label}`.
pub(super) struct Inline<'a> {
    /// `Check`, or a command such as `/r`.
    pub(super) kind: &'a str,
    pub(super) body: &'a str,
    label: Option<&'a str>,
}

impl<'a> Inline<'a> {
    /// The one that `text` starts with, and what follows. Its brackets may nest.
    pub(super) fn starting(text: &'a str) -> Option<(Self, &'a str)> {
        const LONGEST: usize = 1_000;
        const LONGEST_KIND: usize = 12;
        const DEEPEST: i32 = 6;
        let near = &text[..text.floor_char_boundary(LONGEST)];
        let open = near.bytes().take(LONGEST_KIND).position(|byte| byte == b'[')?;
        let is_named = |name: &str| name.chars().all(|letter| letter.is_ascii_alphabetic());
        if !text.starts_with("[[") && !text[..open].strip_prefix('@').is_some_and(is_named) {
            return None;
        }
        let mut depth = 0;
        let length = near[open..].find(|letter| {
            depth += i32::from(letter == '[') - i32::from(letter == ']');
            depth == 0 || depth > DEEPEST
        });
        let length = length.filter(|_| depth == 0)?;
        let (body, rest) = (&text[open + 1..open + length], &text[open + length + 1..]);
        let (kind, body) = if open > 0 {
            (&text[1..open], body)
        } else {
            let roll = body.strip_prefix('[')?.strip_suffix(']')?;
            roll.split_once(' ').filter(|_| roll.starts_with('/')).unwrap_or(("/r", roll))
        };
        let labelled = rest.strip_prefix('{').and_then(|rest| rest.split_once('}'));
        let (label, rest) = labelled.map_or((None, rest), |(label, rest)| (Some(label), rest));
        Some((Self { kind, body, label }, rest))
    }

    pub(super) fn read(&self, library: &Library, look_up: LookUp<'_>) -> Piece {
        let (words, meaning) = match self.kind {
            "UUID" | "Compendium" | "Embed" => self.link(library),
            "Check" => self.check(),
            "Damage" => damage(self.subject(), look_up),
            "Template" => {
                let feet = self.option("distance").unwrap_or_default();
                (format!("{feet}-foot {}", self.subject()), Meaning::Area)
            }
            "/act" => (self.action(), Meaning::Plain),
            command if command.starts_with('/') => roll(self.body, look_up),
            _ => (String::new(), Meaning::Plain),
        };
        Piece { words: self.label.map_or(words, |label| label.replace(super::BOLD, "")), meaning }
    }

    /// What comes first, or under `type:`.
    fn subject(&self) -> &'a str {
        self.option("type").or(self.body.split('|').next()).unwrap_or_default()
    }

    /// Blank for one that is there without a value, as `basic` is.
    fn option(&self, name: &str) -> Option<&'a str> {
        let options = self.body.split('|').map(|one| one.split_once(':').unwrap_or((one, "")));
        options.into_iter().find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim())
    }

    /// It ends in an id, or in a name. Only a pack's name says what it is, if there is no library.
    fn link(&self, library: &Library) -> (String, Meaning) {
        let (pack, end) = pack_and_end(self.body);
        let is_id = end.len() == 16 && end.chars().all(|letter| letter.is_ascii_alphanumeric());
        let entry = library.with_id(end);
        let name = entry.as_ref().map(|entry| &*entry.name).or((!is_id).then_some(end));
        let name = name.or(self.label).unwrap_or_default();
        let name = name.trim_end_matches(|last: char| last.is_ascii_digit()).trim();
        let meaning = match pack {
            _ if name.is_empty() => Meaning::Plain,
            "conditionitems" | "conditions" => Meaning::Condition(name.into()),
            "spells-srd" | "spells" => Meaning::Spell(name.into()),
            pack if pack.ends_with("effects") => Meaning::Effect(self.body.into()),
            _ => Meaning::Plain,
        };
        (name.into(), meaning)
    }

    fn check(&self) -> (String, Meaning) {
        let dc = self.option("dc").and_then(|dc| dc.parse::<i32>().ok()).filter(|&dc| dc > 0);
        let is_basic = self.option("basic").is_some_and(|basic| basic != "false");
        let is_shown = !matches!(self.option("showDC"), Some("gm" | "none"));
        let name = match self.subject() {
            "flat" => "flat check".into(),
            name => join(name.split(',').map(|name| titled(name.trim())), " or "),
        };
        let words = [
            dc.filter(|_| is_shown).map(|dc| format!("DC {dc}")),
            is_basic.then(|| "basic".into()),
            Some(name),
        ];
        let save = AttackOrSave::parse(&format!(
            "{} {}",
            if is_basic { "basic" } else { "" },
            self.subject()
        ));
        let save = save.filter(|&save| save != AttackOrSave::Attack);
        (
            join(words.into_iter().flatten(), " "),
            save.map_or(Meaning::Plain, |save| Meaning::Save(save, dc)),
        )
    }

    /// `escape dc=22` becomes `Escape (DC 22)`.
    fn action(&self) -> String {
        let mut words = self.body.split(' ');
        let name = titled(words.next().unwrap_or_default());
        match words.find_map(|option| option.strip_prefix("dc=")?.parse::<i32>().ok()) {
            Some(dc) => format!("{name} (DC {dc})"),
            None => name,
        }
    }
}

pub(super) fn pack_and_end(link: &str) -> (&str, &str) {
    let (path, end) = link.split_once(".Item.").or(link.rsplit_once('.')).unwrap_or_default();
    (path.rsplit('.').next().unwrap_or_default(), end.trim_end_matches(" inline"))
}

fn titled(slug: &str) -> String {
    let is_small = |word: &str| ["a", "an", "the", "of", "in"].contains(&word);
    join(
        slug.split('-').map(|word| if is_small(word) { word.into() } else { capitalised(word) }),
        " ",
    )
}

fn damage(text: &str, look_up: LookUp<'_>) -> (String, Meaning) {
    let Some(damage) = dice::damage(text, look_up) else {
        return (dice::in_words(text), Meaning::Plain);
    };
    // The words after healing say that it is Hit Points.
    (damage.to_string().trim_end_matches(" healing").into(), Meaning::Damage(damage))
}

/// A d20 and a modifier show as the modifier, as in a stat block.
fn roll(text: &str, look_up: LookUp<'_>) -> (String, Meaning) {
    let text = text.split('#').next().unwrap_or_default().trim();
    match text.trim_start_matches('1').strip_prefix("d20").filter(|rest| rest.starts_with('+')) {
        Some(modifier) => (dice::in_words(modifier), Meaning::Plain),
        None if text.contains('[') => damage(text, look_up),
        // With no type, it is as likely a number of rounds.
        None => (damage(text, look_up).0, Meaning::Plain),
    }
}
