//! How a performer's modifiers follow their level.

use super::Performer;
use crate::rules::{Bonus, Level, character::Sheet, dc_by_level};

/// How far most of the text's acts are under their DC.
const UNDER_THE_DC: i32 = 8;

impl Performer {
    fn dc_at(&self, level: Level) -> i32 {
        self.trick.as_ref().map_or(dc_by_level(level.get()), |trick| trick.dc_at(level))
    }

    /// Without a sheet each modifier moves as its DC does, so that their chances stay. A DC that the
    /// GM has set holds for the trick's own checks alone.
    pub(crate) fn set_level(&mut self, level: Level) {
        let in_the_trick = self.dc_at(level) - self.dc_at(self.creature.level);
        let elsewhere = dc_by_level(level.get()) - dc_by_level(self.creature.level.get());
        for (check, modifier) in &mut self.modifiers {
            let is_own = self.trick.as_ref().is_some_and(|trick| trick.checks.contains(check));
            *modifier = Bonus::new(modifier.get() + if is_own { in_the_trick } else { elsewhere });
        }
        self.creature_mut().level = level;
    }

    /// Whether a sheet gives their trick a total that no level moves, so that a level would only
    /// raise its DC.
    pub(crate) fn has_fixed_totals(&self) -> bool {
        let checks = self.trick.as_ref().map_or(&[][..], |trick| &trick.checks);
        self.sheet().is_some_and(|Sheet { build, .. }| {
            let is_fixed = |check| build.proficiency(check).fixed.is_some();
            build.stat_block.is_some() || checks.iter().any(is_fixed)
        })
    }

    pub(crate) fn can_level_up(&self) -> bool {
        self.creature.sheet.build.can_level()
            && Level::checked(self.creature.level.get() + 1).is_some()
    }

    /// It takes the XP for a level, if they have that much.
    pub(crate) fn level_up(&mut self) {
        if let Some(level) = Level::checked(self.creature.level.get() + 1) {
            self.set_level(level);
            self.creature_mut().sheet.build.spend_xp(1);
        }
    }

    /// For a check that is new to their trick.
    pub(crate) fn starting_modifier(&self) -> Bonus {
        Bonus::new(self.dc_at(self.creature.level) - UNDER_THE_DC)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Ranged, circus::fixtures::pc};

    #[test]
    fn an_acts_chances_stay_as_its_level_changes() {
        let mut act = pc("Axel", 1, &[("nature", 7)], &[]);
        let mut at_level = |level| {
            act.set_level(Level::new(level));
            (act.modifiers.values().next().unwrap().get(), act.starting_modifier().get())
        };
        // DC 15, then 27, 30 and 16.
        assert_eq!([10, 12, 2].map(&mut at_level), [(19, 19), (22, 22), (8, 8)]);
    }

    #[test]
    fn a_dc_that_the_gm_has_set_holds_only_the_tricks_own_checks() {
        let mut act = pc("Axel", 1, &[("nature", 7), ("diplomacy", 5)], &[]);
        let [nature, diplomacy] = ["nature", "diplomacy"].map(|check| check.parse().unwrap());
        let trick = act.trick.as_mut().unwrap();
        trick.dc = Some(Ranged::new(20));
        trick.checks.retain(|check| *check == nature);
        // The level's DC goes from 15 to 20.
        act.set_level(Level::new(5));
        assert_eq!([nature, diplomacy].map(|check| act.modifiers[&check].get()), [7, 10]);
    }
}
