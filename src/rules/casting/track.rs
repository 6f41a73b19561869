//! The counters and lists that systems keep, so that each can be shown, logged and set by hand.

use std::fmt;

use super::{Caster, Casting, SpellRef};
use crate::rules::{character::Amount, dice::Table, refuse};

/// A counter, or a yes or no. Its name is its identity.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Track {
    name: &'static str,
    max: i32,
    /// For a yes or no, the log's words as it is cleared and as it is set.
    news: Option<[&'static str; 2]>,
    get: fn(&Caster) -> i32,
    /// Keeps the nearest value that it can hold.
    set: fn(&mut Caster, i32),
}

impl Track {
    pub(super) const fn counter(
        name: &'static str,
        get: fn(&Caster) -> i32,
        set: fn(&mut Caster, i32),
    ) -> Self {
        Self { name, max: *Amount::RANGE.end(), news: None, get, set }
    }

    pub(super) const fn up_to(self, max: i32) -> Self {
        Self { max, ..self }
    }

    pub(super) const fn flag(
        name: &'static str,
        news: [&'static str; 2],
        get: fn(&Caster) -> i32,
        set: fn(&mut Caster, i32),
    ) -> Self {
        Self { name, max: 1, news: Some(news), get, set }
    }

    pub(crate) fn name(self) -> &'static str {
        self.name
    }

    pub(crate) fn max(self) -> i32 {
        self.max
    }

    pub(crate) fn is_flag(self) -> bool {
        self.news.is_some()
    }
}

impl PartialEq for Track {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Track {}

impl fmt::Display for Track {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// A list of spells, in which one may appear several times. Its name is its identity.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stock {
    pub(super) name: &'static str,
    pub(super) get: fn(&Casting) -> &[SpellRef],
    pub(super) get_mut: fn(&mut Casting) -> &mut Vec<SpellRef>,
}

impl PartialEq for Stock {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Stock {}

impl fmt::Display for Stock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl Caster {
    pub(crate) fn track(&self, track: Track) -> i32 {
        (track.get)(self)
    }

    /// Moves a track to the nearest value it can hold, and logs the move if there was one.
    pub(super) fn set(&mut self, track: Track, value: i32, table: &mut Table<'_>) {
        let before = self.track(track);
        (track.set)(self, value);
        match (self.track(track), track.news) {
            (now, _) if now == before => {}
            (0, Some([cleared, _])) => table.note(cleared),
            (_, Some([_, set])) => table.note(set),
            (now, None) => table.note(format!("{track} {before} → {now}.")),
        }
    }

    pub(super) fn raise(&mut self, track: Track, by: i32, table: &mut Table<'_>) {
        self.set(track, self.track(track) + by, table);
    }

    pub(crate) fn stock(&self, stock: Stock) -> &[SpellRef] {
        (stock.get)(self.casting())
    }

    /// Each different spell in a list, lowest first, and how often it is there.
    pub(crate) fn tally(&self, stock: Stock) -> Vec<(SpellRef, usize)> {
        let mut spells = self.stock(stock).to_vec();
        spells.sort();
        spells.chunk_by(PartialEq::eq).map(|same| (same[0].clone(), same.len())).collect()
    }

    /// A list's different spells as the options of a choice.
    pub(super) fn options(&self, stock: Stock) -> impl Iterator<Item = (String, SpellRef)> + use<> {
        self.tally(stock).into_iter().map(|(spell, _)| (spell.to_string(), spell))
    }

    pub(super) fn holds(&self, stock: Stock, spell: &SpellRef, or: &str) -> Result<(), String> {
        refuse(!self.stock(stock).contains(spell), or)
    }

    pub(super) fn put(&mut self, stock: Stock, spell: &SpellRef) {
        (stock.get_mut)(self.casting_mut()).push(spell.clone());
    }

    pub(super) fn take(&mut self, stock: Stock, spell: &SpellRef) {
        let spells = (stock.get_mut)(self.casting_mut());
        if let Some(index) = spells.iter().position(|other| other == spell) {
            spells.remove(index);
        }
    }
}
