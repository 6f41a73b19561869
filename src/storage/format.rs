//! A campaign, or a character file, as JSON text.

use std::{path::Path, sync::Arc};

use jiff::Timestamp;
use serde::{Deserialize, Serialize, de::IgnoredAny};
use serde_json::error::Category;

use super::{
    Cause, EXTENSION, Source, Unsaved,
    disk::{LARGEST_FILE, decode},
};
use crate::{
    campaign::{
        Arrival, Campaign, FORMAT_VERSION, Handout, MOST_PERFORMERS, MOST_SHOWS, Troupe, Unchecked,
        from_json,
    },
    rules::{Ranged, circus::Performer, words::clipped},
};

const FORMAT: &str = "bigtop";
const CHARACTER_FORMAT: &str = "bigtop-character";
/// More mistakes or warnings than this are counted, not listed.
const MOST_LISTED: usize = 50;
const SHAPE_OF_AN_ENUM: &str = "expected one word, or an object with exactly one key";

#[derive(Clone)]
pub(crate) struct Loaded {
    pub(crate) campaign: Campaign,
    pub(crate) warnings: Vec<String>,
}

/// What is looked at before the rest is trusted. It takes no memory for the lists that it counts.
#[derive(Deserialize)]
#[serde(expecting = "a Bigtop campaign")]
struct Envelope<List> {
    format: Option<String>,
    version: Option<Ranged<0, 1_000_000>>,
    #[serde(default)]
    performers: List,
    #[serde(default)]
    shows: List,
}

/// The two kinds of file that Bigtop saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Campaign,
    Character,
}

impl Kind {
    /// What `bytes` say that they are.
    pub(crate) fn of(bytes: &[u8]) -> Option<Self> {
        // Alone, so that a mistake in any other key is reported as one in a file of this kind.
        #[derive(Deserialize)]
        struct Format {
            format: String,
        }
        Self::named(&serde_json::from_str::<Format>(&decode(bytes).ok()?).ok()?.format)
    }

    fn named(format: &str) -> Option<Self> {
        match format.trim().to_lowercase().as_str() {
            FORMAT => Some(Self::Campaign),
            CHARACTER_FORMAT => Some(Self::Character),
            _ => None,
        }
    }

    /// A file with our extension that does not say may be a damaged campaign.
    pub(super) fn of_file(path: &Path, bytes: &[u8]) -> Option<Self> {
        let has_extension = path.extension().is_some_and(|end| end.eq_ignore_ascii_case(EXTENSION));
        Self::of(bytes).or((has_extension && !bytes.is_empty()).then_some(Self::Campaign))
    }
}

/// What `text` is, if this Bigtop can read it.
fn readable_kind(text: &str) -> Result<Kind, Cause> {
    if text.trim().is_empty() {
        return Err(Cause::Empty);
    }
    // A newer version may have reshaped anything, so its number is read alone first.
    let envelope: Envelope<IgnoredAny> = read(text, &mut |_| {})?;
    match envelope.format.as_deref().and_then(Kind::named).zip(envelope.version.map(Ranged::get)) {
        Some((kind, 1..=FORMAT_VERSION)) => Ok(kind),
        Some((_, newer)) if newer > FORMAT_VERSION => Err(Cause::Newer(newer)),
        Some((_, version)) => {
            Err(mistakes(vec![format!("version: there is no version {version}")]))
        }
        None => Err(Cause::NotACampaign),
    }
}

pub(super) fn parse(text: &str) -> Result<Loaded, Cause> {
    if readable_kind(text)? == Kind::Character {
        return Ok(parse_character(text)?.loaded);
    }
    let envelope: Envelope<Vec<IgnoredAny>> = read(text, &mut |_| {})?;
    within_limits(envelope.performers.len(), envelope.shows.len())?;

    let mut warnings = Vec::new();
    let unchecked: Unchecked = read(text, &mut |key| {
        let key = describe(&key);
        if !["format", "version", "recovery_of"].contains(&key.as_str()) {
            warnings.push(unknown_key(&key));
        }
    })?;
    let (campaign, more) = unchecked.check().map_err(mistakes)?;
    warnings.extend(more);
    Ok(Loaded { campaign, warnings: shortened(warnings) })
}

/// A character file, to be imported.
pub(crate) fn read_arrival(text: &str) -> Result<Arrival, Cause> {
    readable_kind(text)?;
    let LoadedCharacter { loaded, was_handed_out, saved } = parse_character(text)?;
    Ok(Arrival::of_file(loaded.campaign, was_handed_out, saved, loaded.warnings))
}

struct LoadedCharacter {
    loaded: Loaded,
    was_handed_out: bool,
    saved: Option<String>,
}

fn parse_character(text: &str) -> Result<LoadedCharacter, Cause> {
    #[derive(Deserialize)]
    #[serde(expecting = "a Bigtop character")]
    struct File {
        saved: Option<String>,
        character: Arc<Performer>,
        handed_out: Option<Handout>,
        table: Option<Unchecked>,
    }
    let mut warnings = Vec::new();
    let file: File = read(text, &mut |key| {
        let key = describe(&key);
        if !["format", "version"].contains(&key.as_str()) {
            warnings.push(unknown_key(&key));
        }
    })?;
    let (was_handed_out, saved) = (file.handed_out.is_some(), file.saved);
    let unchecked = Unchecked::character_file(file.character, file.handed_out, file.table);
    let in_the_file = |message: String| message.replace("performers[0]", "character");
    let (campaign, more) = unchecked
        .check()
        .map_err(|errors| mistakes(errors.into_iter().map(in_the_file).collect()))?;
    warnings.extend(more.into_iter().map(in_the_file));
    let loaded = Loaded { campaign, warnings: shortened(warnings) };
    Ok(LoadedCharacter { loaded, was_handed_out, saved })
}

fn unknown_key(key: &str) -> String {
    format!("Unknown key “{key}”: it is ignored, and saving leaves it out.")
}

/// Whether `bytes` are a campaign or a character from a newer Bigtop.
pub(super) fn is_newer(bytes: &[u8]) -> bool {
    let envelope = decode(bytes).and_then(|text| read::<Envelope<IgnoredAny>>(&text, &mut |_| {}));
    let Ok(Envelope { format: Some(format), version: Some(version), .. }) = envelope else {
        return false;
    };
    format.trim().to_lowercase().starts_with(FORMAT) && version.get() > FORMAT_VERSION
}

pub(super) fn parse_unsaved(text: &str) -> Result<Unsaved, Cause> {
    #[derive(Deserialize)]
    struct RecoveryKey {
        recovery_of: Option<Source>,
    }
    let campaign = parse(text)?.campaign;
    Ok(Unsaved { campaign, source: read::<RecoveryKey>(text, &mut |_| {})?.recovery_of })
}

/// Refuses whatever [`parse`] would.
pub(crate) fn render(campaign: &Campaign) -> Result<String, Cause> {
    render_at(campaign, None)
}

/// [`render`], for a save. A character file says when that was, so that the GM's Bigtop can tell
/// which of two is the older.
pub(crate) fn render_saved(campaign: &Campaign) -> Result<String, Cause> {
    render_at(campaign, Some(sortable_now()))
}

/// The time, as text that sorts in the same order.
pub(crate) fn sortable_now() -> String {
    format!("{:.3}", Timestamp::now())
}

fn render_at(campaign: &Campaign, saved: Option<String>) -> Result<String, Cause> {
    #[derive(Serialize)]
    struct CharacterFile<'a> {
        format: &'static str,
        version: i32,
        #[serde(skip_serializing_if = "Option::is_none")]
        saved: Option<String>,
        character: &'a Performer,
        handed_out: &'a Handout,
        table: Campaign,
    }
    let (Some(handed_out), [character]) = (&campaign.handed_out, &campaign.troupe[..]) else {
        return render_with(campaign, None);
    };
    let table = Campaign { troupe: Troupe::default(), handed_out: None, ..campaign.clone() };
    let file = CharacterFile {
        format: CHARACTER_FORMAT,
        version: FORMAT_VERSION,
        saved,
        character,
        handed_out,
        table,
    };
    checked_text(campaign, &file)
}

/// A recovery copy is a campaign file like any other, which also says where it belongs.
pub(super) fn render_unsaved(work: &Unsaved) -> Result<String, Cause> {
    // JSON cannot hold a path that is not Unicode, and the work matters more than its place.
    let source = work.source.as_ref().filter(|source| source.path.to_str().is_some());
    render_with(&work.campaign, source)
}

fn render_with(campaign: &Campaign, recovery_of: Option<&Source>) -> Result<String, Cause> {
    #[derive(Serialize)]
    struct File<'a> {
        format: &'static str,
        version: i32,
        #[serde(skip_serializing_if = "Option::is_none")]
        recovery_of: Option<&'a Source>,
        #[serde(flatten)]
        campaign: &'a Campaign,
    }
    checked_text(campaign, &File { format: FORMAT, version: FORMAT_VERSION, recovery_of, campaign })
}

/// The `file` that holds `campaign`.
fn checked_text(campaign: &Campaign, file: &impl Serialize) -> Result<String, Cause> {
    let errors = campaign.errors();
    if !errors.is_empty() {
        return Err(mistakes(errors));
    }
    let mut text = serde_json::to_string_pretty(file).map_err(std::io::Error::from)?;
    text.push('\n');
    if text.len() > LARGEST_FILE { Err(Cause::TooLarge) } else { Ok(text) }
}

fn read<'a, T: Deserialize<'a>>(
    text: &'a str,
    unknown: &mut dyn FnMut(serde_ignored::Path<'_>),
) -> Result<T, Cause> {
    from_json(text, unknown).map_err(|error| {
        let place = error.path().iter().next().map(|_| error.path().to_string());
        match place {
            // serde_json takes the wrong shape of an enum for wrong syntax.
            Some(place)
                if error.inner().to_string().starts_with("expected value") && is_json(text) =>
            {
                let line = error.inner().line();
                Cause::Mistakes(vec![format!("{place}: {SHAPE_OF_AN_ENUM} at line {line}")])
            }
            place => explain(error.inner(), place),
        }
    })
}

fn is_json(text: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(text).is_ok()
}

fn explain(error: &serde_json::Error, place: Option<String>) -> Cause {
    let mistake = match (error.classify(), place) {
        (Category::Eof, _) => return Cause::CutShort { line: error.line() },
        (Category::Data, Some(place)) => format!("{place}: {error}"),
        (Category::Data, None) => error.to_string(),
        (Category::Syntax | Category::Io, _) => format!("this is not valid JSON: {error}"),
    };
    Cause::Mistakes(vec![mistake])
}

/// `shows[0].opener.slot`.
fn describe(path: &serde_ignored::Path<'_>) -> String {
    use serde_ignored::Path;
    match path {
        Path::Root => String::new(),
        Path::Seq { parent, index } => format!("{}[{index}]", describe(parent)),
        Path::Map { parent: Path::Root, key } => clipped(key).into(),
        Path::Map { parent, key } => format!("{}.{}", describe(parent), clipped(key)),
        Path::Some { parent }
        | Path::NewtypeStruct { parent }
        | Path::NewtypeVariant { parent } => describe(parent),
    }
}

fn within_limits(performers: usize, shows: usize) -> Result<(), Cause> {
    [("performers", MOST_PERFORMERS, performers), ("shows", MOST_SHOWS, shows)]
        .into_iter()
        .find(|(_, limit, found)| found > limit)
        .map_or(Ok(()), |(what, limit, found)| Err(Cause::TooMany { what, limit, found }))
}

fn mistakes(errors: Vec<String>) -> Cause {
    Cause::Mistakes(shortened(errors))
}

fn shortened(mut messages: Vec<String>) -> Vec<String> {
    let hidden = messages.len().saturating_sub(MOST_LISTED);
    messages.truncate(MOST_LISTED);
    if hidden > 0 {
        messages.push(format!("… and {hidden} more."));
    }
    messages
}

#[cfg(test)]
mod tests {
    use super::*;

    const SMALL: &str = r#"{ "format": "bigtop", "version": 1,
        "performers": [{ "id": "m", "name": "Mordaine", "kind": "npc", "level": 1,
            "modifiers": { "fortitude": 8 }, "trick": { "checks": ["fortitude"], "traits": ["injury"] } }],
        "shows": [{ "roles": { "medic": "m" }, "opener": { "slots": [null] } }] }"#;

    fn changed(from: &str, to: &str) -> Result<Loaded, String> {
        assert!(SMALL.contains(from));
        parse(&SMALL.replace(from, to)).map_err(|cause| cause.to_string())
    }

    #[test]
    fn what_is_saved_loads_the_same() {
        let sample = crate::storage::sample();
        let loaded = parse(&render(&sample).unwrap()).unwrap();
        assert_eq!((loaded.campaign, loaded.warnings), (sample, Vec::new()));
    }

    #[test]
    fn letter_case_line_endings_and_decimal_points_make_no_difference() {
        let clean = parse(SMALL).unwrap().campaign;
        for (from, to) in [
            ("fortitude", "Fortitude"),
            ("injury", "INJURY"),
            ("medic", "Medic"),
            ("\n", "\r\n"),
            (": 1,", ": 1.0,"),
        ] {
            assert_eq!(changed(from, to).unwrap().campaign, clean, "{to}");
        }
    }

    #[test]
    fn a_mistake_is_placed_and_explained() {
        for (from, to, message) in [
            (
                ": 8",
                ": 101",
                "performers[0].modifiers.fortitude: invalid value: 101, expected a whole number from -100 to 100 at line 3",
            ),
            (
                ": 8",
                ": 8, \"Fortitude\": 9",
                "performers[0].modifiers: invalid entry: found duplicate key",
            ),
            (
                "injury",
                "injry",
                "performers[0].trick.traits[0]: “injry” is not a trait; expected one of aerial,",
            ),
            (
                "\"medic\": \"m\"",
                "\"medic\": \"x\"",
                "shows[0].roles.medic: no performer has the id “x”",
            ),
            ("medic", "doctor", "shows[0].roles.doctor: “doctor” is not a role"),
            (
                "[null]",
                "[null, { \"performer\": \"m\" }]",
                "shows[0].opener.slots: the Opener has only 1 slot",
            ),
            ("[null]", "[null,]", "at line 4"),
            ("\"version\": 1", "\"version\": 4", "from a newer Bigtop"),
            ("\"version\": 1", "\"version\": 0", "there is no version 0"),
            ("bigtop", "other", "not a Bigtop campaign"),
        ] {
            let error = changed(from, to).err().unwrap();
            assert!(error.contains(message), "{error}");
        }
    }

    #[test]
    fn too_many_shows_are_refused_by_name() {
        let error =
            changed("\"shows\": [", &format!("\"shows\": [{}", "{},".repeat(MOST_SHOWS))).err();
        assert_eq!(error.unwrap(), "the limit is 5000 shows, and this has 5001");
    }

    #[test]
    fn unknown_keys_and_a_missing_injury_trait_are_announced() {
        assert_eq!(
            changed("\"traits\"", "\"trait\"").unwrap().warnings,
            [
                "Unknown key “performers[0].trick.trait”: it is ignored, and saving leaves it out.",
                "Mordaine’s trick gains the Injury trait, since one of its checks is a save.",
            ]
        );
    }
}
