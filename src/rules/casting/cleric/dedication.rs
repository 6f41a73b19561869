//! The Daily Dedication, and the Miracles that its Faith Points prepare.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{FAITH_POINTS, MIRACLES, SUSPENDED};
use crate::rules::{
    Degree,
    casting::{CastOdds, Caster, SpellRef, System, grade},
    character::{Amount, Attribute},
    dice::{Attempt, Step, Table},
    refuse, words,
};

/// Far more than a Dedication can pay for, but Faith Points can be set by hand.
const MOST_PREPARED: usize = 300;
const COST_BY_GRADE: [i32; 4] = [1, 2, 4, 8];

/// The Faith Points that `miracles` take. A free one is the dearest, as anyone would choose.
pub(crate) fn preparation_cost(miracles: &[SpellRef], first_is_free: bool) -> i32 {
    let costs = miracles.iter().map(|spell| COST_BY_GRADE[grade(spell.level) as usize - 1]);
    costs.clone().sum::<i32>() - costs.max().filter(|_| first_is_free).unwrap_or(0)
}

impl Caster {
    /// Each Miracle that can be prepared, at each level that it can be prepared at.
    pub(crate) fn known_miracles(&self) -> Vec<SpellRef> {
        let mut known = Vec::new();
        for (_, spell) in self.creature().sheet.spells_of(System::Cleric) {
            let levels = self.levels_in_reach().filter(|&level| level >= spell.level);
            known.extend(levels.map(|level| spell.at(level)));
        }
        known
    }

    /// The Faith Points that `miracles` would take, and those that would be left.
    pub(crate) fn faith_spent_and_left(&self, miracles: &[SpellRef]) -> (i32, i32) {
        let cost = preparation_cost(miracles, self.casting().cleric.first_is_free);
        (cost, self.track(FAITH_POINTS) - cost)
    }

    /// `chosen`, and one of each Miracle among `wanted`, highest first, while the points last.
    pub(crate) fn one_of_each(
        &self,
        chosen: &[SpellRef],
        wanted: impl Iterator<Item = SpellRef>,
    ) -> Vec<SpellRef> {
        let known = self.known_miracles();
        let each = wanted.filter(|spell| known.contains(spell));
        self.afford(chosen, each.sorted_by_key(|spell| Reverse(spell.level)))
    }

    /// `chosen`, and as many of `wanted`, in order, as the Faith Points that are left will pay for.
    pub(crate) fn afford(
        &self,
        chosen: &[SpellRef],
        wanted: impl IntoIterator<Item = SpellRef>,
    ) -> Vec<SpellRef> {
        let mut chosen = chosen.to_vec();
        for spell in wanted.into_iter().take(MOST_PREPARED.saturating_sub(chosen.len())) {
            chosen.push(spell);
            if let (_, ..0) = self.faith_spent_and_left(&chosen) {
                chosen.pop();
            }
        }
        chosen
    }

    pub(super) fn dedication_check(&self) -> Attempt {
        self.rite_check(grade(self.highest_level()))
    }

    pub(super) fn least_faith(&self) -> i32 {
        self.level() + self.creature().attribute(Attribute::Wisdom)
    }

    pub(super) fn dedication_odds(&self) -> Result<CastOdds, String> {
        self.has_faith()?;
        refuse(
            self.casting().cleric.dedicated,
            "Today’s Dedication is done. A rest starts a new day.",
        )?;
        let less = format!(
            "Faith Points: the result less the shortfall, at least {}.",
            self.least_faith()
        );
        let more = "Faith Points: the result plus the margin.";
        let shaken = format!("{less} Today’s Doubt Checks are against spell level + 1.");
        let texts = [shaken, less, more.into(), format!("{more} One Miracle is free.")];
        Ok(CastOdds::of(Some(&self.dedication_check()), texts))
    }

    pub(super) fn dedicate(&mut self, table: &mut Table<'_>) -> Step {
        let attempt = self.dedication_check();
        let roll = table.check(&attempt)?;
        let margin = attempt.dc.map_or(0, |dc| roll.total() - dc);
        let points = (roll.total() + margin).max(self.least_faith());
        self.set(SUSPENDED, 0, table);
        let cleric = &mut self.casting_mut().cleric;
        cleric.ready.clear();
        cleric.spent.clear();
        cleric.dedicated = true;
        cleric.faith_points = Amount::new(points);
        cleric.shaken = roll.degree() == Some(Degree::CriticalFailure);
        cleric.first_is_free = roll.degree() == Some(Degree::CriticalSuccess);
        table.note(format!("{} to spend.", words::count(cleric.faith_points, "Faith Point")));
        if cleric.first_is_free {
            table.note("The dearest Miracle is free.");
        }
        if cleric.shaken {
            table.alarm("Until the next Dedication, Doubt Checks are against spell level + 1.");
        }
        Ok(())
    }

    pub(super) fn preparation_odds(&self, miracles: &[SpellRef]) -> Result<CastOdds, String> {
        let points = self.track(FAITH_POINTS);
        refuse(points == 0, "Faith Points come from the Daily Dedication.")?;
        refuse(miracles.is_empty(), "Choose at least one Miracle.")?;
        let known = self.known_miracles();
        if let Some(unknown) = miracles.iter().find(|spell| !known.contains(spell)) {
            return Err(format!("{unknown} is not a known Miracle."));
        }
        let (cost, left) = self.faith_spent_and_left(miracles);
        refuse(left < 0, format!("These cost {cost} Faith Points, and there are {points}."))?;
        Ok(CastOdds::certain(format!("Unspent Faith Points are lost: {left}.")))
    }

    pub(super) fn prepare(&mut self, miracles: &[SpellRef], table: &mut Table<'_>) {
        let cleric = &mut self.casting_mut().cleric;
        let cost = preparation_cost(miracles, std::mem::take(&mut cleric.first_is_free));
        let points = std::mem::take(&mut cleric.faith_points);
        cleric.ready.extend_from_slice(miracles);
        cleric.last_prepared = miracles.to_vec();
        let tally = self.tally(MIRACLES).into_iter();
        let names = words::list(tally.map(|(spell, count)| format!("{count} × {spell}")));
        table.note(format!("{names}, for {cost} of {points} Faith Points."));
    }
}
