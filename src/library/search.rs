//! Finding entries, from the index alone.

use std::ops::Range;

use itertools::Itertools;
use memchr::{memchr_iter, memmem::Finder};

use super::{
    Entry, EntryKind, Library,
    entry::{Listing, key},
};

/// Typed words past these are not looked at.
const MOST_WORDS: usize = 8;
const MOST_NEAR: usize = 5;

impl Library {
    /// The entry that a link leads to.
    pub(crate) fn with_id(&self, id: &str) -> Option<Entry> {
        let by_id = &self.0.by_id;
        let found = by_id.binary_search_by(|&place| (*self.listing(place).id).cmp(id)).ok();
        found.filter(|_| !id.is_empty()).map(|found| self.entry(by_id[found]))
    }

    /// The entries of this name, in any letter case and punctuation, or else what the remaster
    /// put in its place.
    pub(crate) fn named(&self, kind: EntryKind, name: &str) -> Vec<Entry> {
        let key = key(name);
        let same = self.starting(kind, &key).take_while(|entry| *entry.key == key).collect_vec();
        if !same.is_empty() {
            return same;
        }
        let renames = self.0.index.renames.iter().filter(|(old, _)| *old == key);
        renames.filter_map(|(_, id)| self.with_id(id)).filter(|new| new.kind == kind).collect()
    }

    /// Those with this name and then something in brackets, as in `Counterspell (Prepared)`.
    pub(crate) fn forms_of(&self, kind: EntryKind, name: &str) -> Vec<Entry> {
        let bare = key(name);
        let is_a_form = |entry: &Entry| {
            entry.name.split_once(" (").is_some_and(|(start, _)| key(start) == bare)
        };
        self.starting(kind, &bare).filter(is_a_form).collect()
    }

    /// What has every typed word in its name, as a trait, in the title of its book, or as its
    /// level. The best match of a name comes first; with none at all, the near names.
    pub(crate) fn search(&self, kinds: &[EntryKind], typed: &str) -> Vec<Entry> {
        let (whole, words) = (key(typed), SearchWord::all_in(typed));
        let closeness = |listing: &Listing| {
            let mut not_in_name = words.iter().filter(|word| !word.is_in_name(listing));
            let about =
                not_in_name.try_fold(0, |n, word| word.is_about(listing).then_some(n + 1))?;
            Some((*listing.key != whole, !listing.key.starts_with(&whole), about))
        };
        let places = kinds.iter().flat_map(|&kind| self.places_of(kind));
        let found = places.filter_map(|place| Some((closeness(self.listing(place))?, place)));
        let named = kinds.iter().flat_map(|&kind| self.named(kind, typed));
        let renamed = named.filter(|entry| closeness(entry).is_none());
        let found = found.sorted_unstable().map(|(_, place)| self.entry(place));
        match renamed.chain(found).collect_vec() {
            found if found.is_empty() => self.near(kinds, typed),
            found => found,
        }
    }

    /// A few entries whose names are spelt nearly so, the nearest first.
    pub(crate) fn near(&self, kinds: &[EntryKind], name: &str) -> Vec<Entry> {
        let key = key(name);
        let most_edits = (key.len() / 3).clamp(1, 4);
        let letters = letters_in(&key);
        let edits = |other: &str| {
            // An edit brings at most one letter, and that is quick to rule out.
            let could_be = other.len().abs_diff(key.len()) <= most_edits
                && new_letters(letters, other) <= most_edits;
            could_be.then(|| strsim::osa_distance(&key, other)).filter(|&edits| edits <= most_edits)
        };
        let places = kinds.iter().flat_map(|&kind| self.places_of(kind));
        let near = places.filter_map(|place| Some((edits(&self.listing(place).key)?, place)));
        near.k_smallest(MOST_NEAR).map(|(_, place)| self.entry(place)).collect()
    }

    /// Those whose keys start with `start`, in order.
    fn starting(&self, kind: EntryKind, start: &str) -> impl Iterator<Item = Entry> {
        let places = self.places_of(kind);
        let before = self.0.index.listings[places.clone()].partition_point(|one| *one.key < *start);
        let entries = places.skip(before).map(|place| self.entry(place));
        entries.take_while(move |entry| entry.key.starts_with(start))
    }

    pub(super) fn places_of(&self, kind: EntryKind) -> Range<usize> {
        let listings = &self.0.index.listings;
        listings.partition_point(|one| one.kind < kind)
            ..listings.partition_point(|one| one.kind <= kind)
    }

    fn listing(&self, place: usize) -> &Listing {
        &self.0.index.listings[place]
    }

    fn entry(&self, place: usize) -> Entry {
        Entry { library: self.clone(), place }
    }
}

/// How often `key` has each letter.
fn letters_in(key: &str) -> [u8; 32] {
    let mut counts = [0_u8; 32];
    for letter in key.bytes() {
        let count = &mut counts[usize::from(letter % 32)];
        *count = count.saturating_add(1);
    }
    counts
}

/// How many of the letters of `key` are not among `letters`.
fn new_letters(mut letters: [u8; 32], key: &str) -> usize {
    let is_new = |letter: &u8| {
        let left = &mut letters[usize::from(letter % 32)];
        std::mem::replace(left, left.saturating_sub(1)) == 0
    };
    key.bytes().filter(is_new).count()
}

struct SearchWord {
    key: Finder<'static>,
    level: Option<i32>,
}

impl SearchWord {
    fn all_in(typed: &str) -> Vec<Self> {
        let word = |word: &str| Self {
            key: Finder::new(&key(word)).into_owned(),
            level: word.replace('−', "-").parse().ok(),
        };
        typed.split_whitespace().take(MOST_WORDS).map(word).collect()
    }

    fn is_in_name(&self, listing: &Listing) -> bool {
        match self.level {
            Some(level) => {
                level >= 0
                    && listing.key.split('-').any(|word| word.as_bytes() == self.key.needle())
            }
            None => self.key.find(listing.key.as_bytes()).is_some(),
        }
    }

    fn is_about(&self, listing: &Listing) -> bool {
        let key = self.key.needle();
        let starts = |word: &[u8]| {
            word.get(..key.len()).is_some_and(|start| start.eq_ignore_ascii_case(key))
        };
        let has_it = |words: &str| {
            let words = words.as_bytes();
            starts(words) || memchr_iter(b' ', words).any(|space| starts(&words[space + 1..]))
        };
        match self.level {
            Some(_) => self.level == listing.level,
            None => has_it(&listing.traits) || has_it(&listing.book),
        }
    }
}
