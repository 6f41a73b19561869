//! Which of the library's entries a name on a sheet means.

use itertools::Itertools;

use crate::{
    import::published::without_runes,
    library::{Entry, EntryKind, Library},
    rules::character::Build,
};

/// Renamed or replaced by the remaster, and not in its tables.
const RENAMED: [(&str, &str); 7] = [
    ("Attack of Opportunity", "Reactive Strike"),
    ("Half-Elf", "Aiuvarin"),
    ("Half-Orc", "Dromaar"),
    ("Ifrit", "Naari"),
    ("Produce Flame", "Ignition"),
    ("Repair Kit", "Repair Toolkit"),
    ("Wild Morph", "Untamed Shift"),
];

pub(super) fn find(library: &Library, kind: EntryKind, name: &str, build: &Build) -> Option<Entry> {
    let is_gone = |old: &str| old == name && library.named(kind, name).is_empty();
    let name = RENAMED.iter().find(|(old, _)| is_gone(old)).map_or(name.trim(), |(_, new)| new);
    // A choice, a grade or a mode follows the name: `Assurance (Athletics)`, `Gun Sword - Melee`.
    let bare = [" (", " [", " - "]
        .into_iter()
        .fold(name, |name, mark| name.split(mark).next().unwrap_or(name));
    let named = |kind, name: &str| theirs(library.named(kind, name), build);
    named(kind, name).or_else(|| match kind {
        EntryKind::Feat => {
            let (feature, choice) = bare.split_once(": ").unwrap_or((bare, bare));
            let choice = choice.trim_end_matches(" Racket").trim_end_matches(" Patron");
            let is_a_feature = |entry: &Entry| entry.has_trait("classfeature");
            named(kind, bare)
                .or_else(|| named(kind, choice).filter(is_a_feature))
                .or_else(|| named(kind, feature))
                .or_else(|| named(EntryKind::Action, bare))
                .or_else(|| {
                    let forms = library.forms_of(kind, bare);
                    forms.into_iter().find(|form| is_theirs(form, build))
                })
        }
        EntryKind::Gear => graded(name)
            .into_iter()
            .chain([without_runes(name), bare.into()])
            .find_map(|name| named(kind, &name))
            .or_else(|| library.forms_of(kind, name).into_iter().exactly_one().ok()),
        _ => named(kind, bare),
    })
}

/// `Minor Healing Potion` and `Spacious Pouch II`, as the library would have them.
fn graded(name: &str) -> Vec<String> {
    let first = name.split_once(' ').map(|(grade, rest)| format!("{rest} ({grade})"));
    let last = name.rsplit_once(' ').map(|(rest, grade)| format!("{rest} (Type {grade})"));
    first.into_iter().chain(last).collect()
}

/// Of several with one name, that of the character's class or ancestry.
fn theirs(entries: Vec<Entry>, build: &Build) -> Option<Entry> {
    entries.into_iter().min_by_key(|entry| !is_theirs(entry, build))
}

fn is_theirs(entry: &Entry, build: &Build) -> bool {
    let mut words = build.class.split(' ').chain(build.ancestry.split(' '));
    words.any(|word| entry.has_trait(&word.to_lowercase()))
}
