//! Taking a spell into the mind, and the Backlash of keeping one that slips.

use super::{DOUBLE_BACKLASH, HELD, STRAIN, misfire::Spark};
use crate::rules::{
    Degree, Skill,
    casting::{
        CastOdds, Caster, SpellLevel, SpellRef, cast_odds::is_critical_failure, spell_level_dc,
    },
    dice::{Attempt, Damage, DamageType, Step, Table},
    words,
};

impl Caster {
    fn memorising_check(&self, level: SpellLevel) -> Attempt {
        self.skill_check(Skill::Arcana, spell_level_dc(level) + self.track(STRAIN))
    }

    pub(super) fn backlash(&self, level: SpellLevel) -> i32 {
        level.get() * if self.rules.has(DOUBLE_BACKLASH) { 2 } else { 1 }
    }

    pub(super) fn memorising_odds(&self, level: SpellLevel) -> CastOdds {
        let backlash = self.backlash(level);
        let texts = [
            self.misfire_text(Spark::BeingMemorised(level)),
            format!("Strain rises by {level}. It Fizzles, or is held for {backlash} Backlash."),
            format!("Held. Strain rises by {}.", (level.get() + 1) / 2),
            "Held. Strain rises by 1.".into(),
        ];
        let risks =
            vec![format!("It takes {}, unaware of all else.", words::count(level, "minute"))];
        let odds = CastOdds::of(Some(&self.memorising_check(level)), texts);
        CastOdds { risks, ..odds.with_mishap_on("Misfire", is_critical_failure) }
    }

    pub(super) fn memorise(&mut self, spell: &SpellRef, table: &mut Table<'_>) -> Step {
        let degree = self.resolve(self.memorising_check(spell.level), table)?;
        let strain = match degree {
            Degree::CriticalSuccess => 1,
            Degree::Success => (spell.level.get() + 1) / 2,
            Degree::Failure => spell.level.get(),
            Degree::CriticalFailure => return self.misfire(spell, false, table),
        };
        self.raise(STRAIN, strain, table);
        if degree.succeeded() || self.keeps_by_backlash(spell, table)? {
            self.put(HELD, spell);
            table.note(format!("{} is held in mind at level {}.", spell.name, spell.level));
        }
        Ok(())
    }

    pub(super) fn keeps_by_backlash(
        &mut self,
        spell: &SpellRef,
        table: &mut Table<'_>,
    ) -> Step<bool> {
        let damage = self.backlash(spell.level);
        let keep = format!("Keep it, for {damage} Backlash");
        let prompt = format!("{} is slipping.", spell.name);
        let keeps = table.choose(prompt, [("Let it Fizzle", false), (&keep, true)])?;
        if keeps {
            table.note(format!("Backlash: {damage} mental damage."));
            self.creature_mut()
                .take_damage(Damage::of(damage.into(), DamageType::Mental), table)?;
        } else {
            table.note(format!("{} Fizzles.", spell.name));
        }
        Ok(keeps)
    }
}
