//! How plain modifiers follow a performer's level.

use super::Performer;
use crate::rules::{Bonus, Level, dc_by_level};

/// How far most of the text's acts are under their DC.
const UNDER_THE_DC: i32 = 8;

impl Performer {
    fn dc_at(&self, level: Level) -> i32 {
        self.trick.as_ref().map_or(dc_by_level(level.get()), |trick| trick.dc_at(level))
    }

    /// Each plain modifier moves as the DC does, so that their chances stay.
    pub(crate) fn set_level(&mut self, level: Level) {
        let change = self.dc_at(level) - self.dc_at(self.level);
        for modifier in self.modifiers.values_mut() {
            *modifier = Bonus::new(modifier.get() + change);
        }
        self.level = level;
    }

    pub(crate) fn can_level_up(&self) -> bool {
        self.sheet.build.can_level() && Level::checked(self.level.get() + 1).is_some()
    }

    /// It takes the XP for a level, if they have that much.
    pub(crate) fn level_up(&mut self) {
        if let Some(level) = Level::checked(self.level.get() + 1) {
            self.set_level(level);
            self.sheet.build.spend_xp(1);
        }
    }

    /// For a check that is new to their trick.
    pub(crate) fn starting_modifier(&self) -> Bonus {
        Bonus::new(self.dc_at(self.level) - UNDER_THE_DC)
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

        act.trick.as_mut().unwrap().dc = Some(Ranged::new(20));
        act.set_level(Level::new(5));
        assert_eq!(act.modifiers.values().next().unwrap().get(), 8);
    }
}
