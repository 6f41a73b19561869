//! What an arrival does to a performer who is already in the roster.

use super::{
    Arrival, Clash, SheetChange, Side, changes,
    merge::{Choices, Merger},
    place::Holds,
    reimport,
};
use crate::{
    campaign::{Campaign, Portrait},
    rules::{casting::Surroundings, circus::Performer, words::count},
};

/// Wording a clash merges the sheets again.
const MOST_WORDED: usize = 20;

/// All that an arrival can change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Merged {
    pub(super) performer: Performer,
    pub(super) portrait: Option<Portrait>,
    pub(super) elements: Surroundings,
}

impl Merged {
    /// With the picture and the elements that are `here`.
    pub(super) fn as_it_is(performer: Performer, here: &Campaign) -> Self {
        let portrait = here.portrait_of(&performer.id).cloned();
        Self { performer, portrait, elements: here.surroundings.levels() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SheetUpdate {
    pub(super) merged: Merged,
    pub(crate) changes: Vec<SheetChange>,
    /// Where the sheet and the file have both changed since they parted.
    pub(crate) clashes: Vec<Clash>,
    /// Whether a later file has come before this one, which therefore changes nothing.
    pub(crate) is_out_of_date: bool,
}

impl SheetUpdate {
    pub(crate) const OUT_OF_DATE: &str =
        "This file is older than one that has already been imported, so it changes nothing.";

    pub(super) fn new(arrival: &Arrival, old: &Performer, here: &Campaign) -> Result<Self, String> {
        let before = Merged::as_it_is(old.clone(), here);
        let lineage = arrival.file.as_ref().and_then(|file| file.lineage(here, &old.id));
        if lineage.as_ref().is_some_and(|lineage| lineage.is_older) && !arrival.replaces() {
            let (changes, clashes) = Default::default();
            return Ok(Self { merged: before, changes, clashes, is_out_of_date: true });
        }
        let merge = |choices: &Choices| {
            let mut merger = Merger::new(choices);
            let merged = match (&arrival.file, &lineage) {
                (Some(file), Some(lineage)) if !arrival.replaces() => {
                    file.merged(lineage, old, here, &mut merger)?
                }
                (Some(file), _) => file.replacing(old, here),
                (None, _) => Merged::as_it_is(
                    reimport::reimport(old, &arrival.performer, &mut merger)?,
                    here,
                ),
            };
            Ok::<_, String>((merged, merger.clashes))
        };

        let (ours, mut clashes) = merge(&Choices::new())?;
        let may_overlap = lineage.as_ref().is_some_and(|lineage| lineage.may_overlap);
        for (index, clash) in clashes.iter_mut().enumerate() {
            if index < MOST_WORDED {
                let [theirs, both] = [Side::Theirs, Side::Both].map(|side| {
                    merge(&[(clash.place.clone(), side)].into()).map(|(merged, _)| merged.performer)
                });
                word(clash, &ours.performer, &theirs?, both.ok());
            } else if clash.side.is_none() {
                clash.both = None;
            }
            let is_offered = |side: &Side| *side != Side::Both || clash.both.is_some();
            let chosen = arrival.choices.get(&clash.place).copied().filter(is_offered);
            clash.side = chosen.or(clash.side.filter(|_| !may_overlap));
        }
        let chosen = |clash: &Clash| Some((clash.place.clone(), clash.side?));
        let merged = match clashes.iter().filter_map(chosen).collect::<Choices>() {
            choices if choices.is_empty() => ours,
            choices => merge(&choices)?.0,
        };

        let rolls = arrival.file.as_ref().map_or(0, |file| file.new_rolls(here, &old.id).len());
        let mut changes = changes::between(old, &merged.performer);
        changes.extend(beyond_the_sheet(&before, &merged, rolls));
        Ok(Self { merged, changes, clashes, is_out_of_date: false })
    }

    /// The clashes that still need a choice.
    pub(crate) fn undecided(&self) -> impl Iterator<Item = &Clash> {
        self.clashes.iter().filter(|clash| clash.side.is_none())
    }
}

/// Words a clash by the one figure of the sheet that depends on it, so that a file's `damage` reads
/// as the HP that are left. There is no `both` where the two changes together pass a limit.
fn word(clash: &mut Clash, ours: &Performer, theirs: &Performer, both: Option<Performer>) {
    let both = both.filter(|_| clash.both.is_some());
    let is_down = |one: &Performer| one.stats().is_some_and(|stats| stats.hp() == 0);
    // Falling has rules of its own, which neither side has been through.
    if both.as_ref().is_none_or(|both| is_down(both) && !is_down(ours) && !is_down(theirs)) {
        clash.side = None;
    }
    if both.is_none() {
        clash.both = None;
    }
    if let [SheetChange::Figure { name, .. }] = &changes::between(ours, theirs)[..]
        && clash.place.holds() != Holds::Notes
    {
        let figure = |merged: &Performer| changes::figure(merged, name);
        (clash.name, clash.ours, clash.theirs) = (name.clone(), figure(ours), figure(theirs));
        clash.both = both.as_ref().map(figure);
    }
}

fn beyond_the_sheet(before: &Merged, after: &Merged, rolls: usize) -> Vec<SheetChange> {
    let mut changes = Vec::new();
    let mut add = |name: &str, before, after| {
        changes.push(SheetChange::Figure { name: name.into(), before, after });
    };
    if before.portrait != after.portrait {
        add("Picture", None, after.portrait.as_ref().map(|_| "the file’s".into()));
    }
    if before.elements != after.elements {
        let [before, after] = [before, after].map(|side| Some(side.elements.levels_in_words()));
        add("Elements", before, after);
    }
    if rolls > 0 {
        let added = vec![count(rolls, "roll")];
        changes.push(SheetChange::List { name: "Log", added, removed: Vec::new() });
    }
    changes
}
