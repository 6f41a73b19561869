//! Making a scroll.

use super::SCROLLS;
use crate::rules::{
    Skill,
    casting::{CastOdds, Caster, SpellLevel, SpellRef, grade, spell_level_dc},
    dice::{Attempt, Step, Table},
    words,
};

impl Caster {
    pub(super) fn scroll_check(&self, level: SpellLevel) -> Attempt {
        self.skill_check(Skill::Arcana, spell_level_dc(level))
    }

    pub(super) fn scroll_odds(&self, spell: &SpellRef) -> Result<CastOdds, String> {
        self.within_reach(spell)?;
        let (lost, made) = ("The days and the ink are lost.", "The scroll is made.");
        let cast_odds =
            CastOdds::of(Some(&self.scroll_check(spell.level)), [lost, lost, made, made]);
        Ok(CastOdds { risks: vec![scroll_cost(spell.level)], ..cast_odds })
    }

    pub(super) fn scribe(&mut self, spell: &SpellRef, table: &mut Table<'_>) -> Step {
        let made = self.resolve(self.scroll_check(spell.level), table)?.succeeded();
        table.note(scroll_cost(spell.level));
        if made {
            self.put(SCROLLS, spell);
        }
        table.note(if made {
            format!("The scroll is made: {spell}.")
        } else {
            "The days and the ink are lost.".into()
        });
        Ok(())
    }
}

fn scroll_cost(level: SpellLevel) -> String {
    let days = words::count(grade(level), "day");
    format!("It takes {days}, and ink melded with an object of level {level} or more.")
}
