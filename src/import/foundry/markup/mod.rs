//! Foundry's descriptions: HTML, with links and rolls in it. What is the GM's alone is left out.

mod dice;
mod html;
mod inline;
#[cfg(test)]
mod tests;

use self::{html::BOLD, inline::Inline};
use crate::{
    import::Node,
    library::{Entry, EntryKind, Library},
    rules::{Degree, Keyword, casting::AttackOrSave, dice::Damage, prose::Run, words::join},
};

const LONGEST: usize = 30_000;
const MOST_INCLUDED: usize = 12;

/// Gives the number for a reference in a roll, such as `item.level`.
pub(super) type LookUp<'a> = &'a dyn Fn(&str) -> Option<f64>;

pub(super) struct Description {
    pub(super) paragraphs: Vec<Paragraph>,
}

pub(super) struct Paragraph {
    pub(super) pieces: Vec<Piece>,
}

/// Some words of a paragraph.
pub(super) struct Piece {
    pub(super) words: String,
    pub(super) meaning: Meaning,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Meaning {
    Plain,
    Bold,
    Condition(String),
    Spell(String),
    /// A link to what Foundry's users drag onto a token.
    Effect(String),
    /// With its DC, if that is a number.
    Save(AttackOrSave, Option<i32>),
    Damage(Damage),
    Area,
}

impl Description {
    pub(super) fn read(html: &str, library: &Library, look_up: LookUp<'_>) -> Self {
        let paragraphs = html::paragraphs(&with_included_text(html, library));
        let read = |text: &String| Paragraph { pieces: pieces(text, library, look_up) };
        Self { paragraphs: paragraphs.iter().map(read).collect() }
    }

    /// Those of its running text, with no markup.
    pub(super) fn sentences(&self) -> impl Iterator<Item = String> {
        let running = self.paragraphs.iter().filter(|one| one.is_running_text());
        running
            .flat_map(|one| sentences(&one.after_heading()).map(String::from).collect::<Vec<_>>())
    }

    /// In the markup of [`crate::rules::prose`].
    pub(super) fn text(&self) -> String {
        let has_words = |piece: &Piece| {
            !matches!(piece.meaning, Meaning::Effect(_))
                && piece.words.contains(char::is_alphanumeric)
        };
        let shown = self.paragraphs.iter().filter(|one| one.pieces.iter().any(has_words));
        let line =
            |one: &Paragraph| join(one.pieces.iter().map(Piece::as_run), "").trim().to_owned();
        join(shown.map(line), "\n")
    }
}

impl Paragraph {
    /// The bold words that it starts with, if any.
    pub(super) fn heading(&self) -> &str {
        let first = self.pieces.first().filter(|first| first.meaning == Meaning::Bold);
        first.map_or("", |first| first.words.trim_end_matches([' ', ':']))
    }

    pub(super) fn degree(&self) -> Option<Degree> {
        Degree::parse(self.heading())
    }

    /// Whether it says what happens, and not when, or at what degree, stage or level.
    pub(super) fn is_running_text(&self) -> bool {
        const ASIDES: [&str; 5] = ["Heightened", "Requirement", "Special", "Stage", "Trigger"];
        let is_an_aside = ASIDES.iter().any(|aside| self.heading().starts_with(aside));
        let has_the_effect = self.pieces.iter().any(|piece| piece.words.trim() == "Effect");
        self.degree().is_none() && (!is_an_aside || has_the_effect)
    }

    /// Its other words, with no markup.
    pub(super) fn after_heading(&self) -> String {
        let pieces = self.pieces.iter().skip(usize::from(!self.heading().is_empty()));
        let shown = pieces.filter(|piece| !matches!(piece.meaning, Meaning::Effect(_)));
        join(shown.map(|piece| &piece.words), "").trim().into()
    }
}

impl Piece {
    fn as_run(&self) -> Run<'_> {
        match &self.meaning {
            _ if self.words.trim().is_empty() => Run::Plain(&self.words),
            Meaning::Bold => Run::Bold(&self.words),
            Meaning::Condition(name) | Meaning::Spell(name) => {
                Run::Link { name, words: &self.words }
            }
            _ => Run::Plain(&self.words),
        }
    }
}

pub(super) fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(". ").map(str::trim).filter(|sentence| !sentence.is_empty())
}

/// What a link such as `Compendium.pf2e.spells-srd.Item.Fear` leads to. It ends in a name or an id.
pub(super) fn linked_entry(link: &str, kind: EntryKind, library: &Library) -> Option<Entry> {
    let (_, end) = inline::pack_and_end(link);
    library
        .with_id(end)
        .filter(|entry| entry.kind == kind)
        .or_else(|| library.named(kind, end).pop())
}

/// With the HTML that each `@Localize` and `@Embed` stands for in its place.
fn with_included_text(html: &str, library: &Library) -> String {
    let shortened = |html: &str| html[..html.floor_char_boundary(LONGEST)].to_owned();
    let (mut html, mut start, mut included) = (shortened(html), 0, 0);
    while included < MOST_INCLUDED
        && let Some(found) = html[start..].find('@')
    {
        start += found;
        let text = Inline::starting(&html[start..]).and_then(|(inline, rest)| {
            Some((included_text(&inline, library)?, html.len() - rest.len()))
        });
        match text {
            Some((text, end)) => {
                html.replace_range(start..end, &shortened(&text));
                included += 1;
            }
            None => start += 1,
        }
    }
    shortened(&html)
}

fn included_text(inline: &Inline<'_>, library: &Library) -> Option<String> {
    match inline.kind {
        "Localize" => library.phrase(inline.body).map(String::from),
        "Embed" => {
            let id = inline.body.split(' ').next()?.rsplit('.').next()?;
            let json = library.with_id(id)?.json().ok()?;
            Some(Node::new(&json).at("system.description").text().into())
        }
        _ => None,
    }
}

fn pieces(paragraph: &str, library: &Library, look_up: LookUp<'_>) -> Vec<Piece> {
    let (mut pieces, mut rest, mut is_bold) = (Vec::<Piece>::new(), paragraph, false);
    while let Some(letter) = rest.chars().next() {
        let inline = matches!(letter, '@' | '[').then(|| Inline::starting(rest)).flatten();
        if let Some((inline, after)) = inline {
            pieces.push(inline.read(library, look_up));
            rest = after;
            continue;
        }
        rest = &rest[letter.len_utf8()..];
        let meaning = if is_bold { Meaning::Bold } else { Meaning::Plain };
        match pieces.last_mut() {
            _ if letter == BOLD => is_bold = !is_bold,
            Some(last) if last.meaning == meaning => last.words.push(letter),
            _ => pieces.push(Piece { words: letter.into(), meaning }),
        }
    }
    pieces
}
