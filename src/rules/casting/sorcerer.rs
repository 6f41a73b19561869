//! The sorcerer: spells paid for in Hit Points.

use super::{
    Cast, CastOdds, CastOutcome, Caster, Setting, SpellLevel, SpellRef, SystemRules, Track,
    blast::Blast,
    cast_odds::is_critical_failure,
    spell_level_dc,
    system_rules::{Fact, fact},
};
use crate::rules::{
    Degree, Modifier,
    character::Attribute,
    dice::{Attempt, Step, Table},
};

pub(crate) const LIFE_DRAIN_RULE: &str =
    "Only rest in a safe or pleasant place gives Life Drain back.";
pub(crate) const LIFE_DRAIN: Track = Track::counter(
    "Life Drain",
    |caster| caster.creature().sheet.health.life_drain.get(),
    |caster, value| caster.creature_mut().set_life_drain(value),
);

pub(super) const SORCERER_AGAINST_LEVEL_DC: Setting = Setting {
    key: "sorcerer_against_level_dc",
    question: "A sorcerer casts against",
    answers: ["Their own spell DC", "The highest spell level’s DC"],
};
pub(super) const BLAST_USES_CHARISMA: Setting = Setting {
    key: "blast_uses_charisma",
    question: "A sorcerer’s blast uses",
    answers: ["Strength, as written", "Charisma"],
};

pub(super) struct SorcererRules;

impl SystemRules for SorcererRules {
    fn tracks(&self) -> &'static [Track] {
        &[LIFE_DRAIN]
    }

    fn settings(&self) -> &'static [Setting] {
        &[SORCERER_AGAINST_LEVEL_DC, BLAST_USES_CHARISMA]
    }

    fn cast_odds(&self, caster: &Caster, cast: &Cast) -> Result<CastOdds, String> {
        Ok(caster.sorcery_odds(cast.spell.level))
    }

    fn cast(&self, caster: &mut Caster, cast: &Cast, table: &mut Table<'_>) -> Step<CastOutcome> {
        caster.sorcery(&cast.spell, table)
    }

    fn check_odds(&self, caster: &Caster, level: SpellLevel) -> CastOdds {
        caster.sorcery_odds(level)
    }

    fn directions(&self, caster: &Caster) -> Vec<Fact> {
        let check = caster.sorcerer_check(caster.highest_level());
        let blast = caster.sorcery_cost(SpellLevel::default(), Degree::CriticalFailure);
        vec![
            fact(
                "Casting",
                format!(
                    "{check}, +1 for each level below {}. A success costs the spell’s level in \
                     HP, and a critical one 1 (0 at level 1). A failure costs twice the level, \
                     and its dice, range or duration are a step smaller.",
                    caster.highest_level()
                ),
            ),
            fact(
                "Critical failure",
                format!(
                    "Not cast. A blast of {blast} damage per spell level within {} feet, which \
                     the sorcerer takes as Life Drain. Only rest in a safe or pleasant place \
                     gives that back.",
                    caster.blast_radius()
                ),
            ),
        ]
    }
}

impl Caster {
    fn sorcerer_check(&self, level: SpellLevel) -> Attempt {
        let dc = if self.rules.has(SORCERER_AGAINST_LEVEL_DC) {
            spell_level_dc(self.highest_level())
        } else {
            self.creature().stats().spell_dc().total()
        };
        let ease = Modifier::untyped("lower level", self.highest_level().get() - level.get());
        let skill = self.creature().sheet.build.tradition.skill();
        self.casting_check(self.skill_check(skill, dc).with(ease))
    }

    /// The HP that a spell takes at each degree: as Life Drain, on a critical failure.
    pub(crate) fn sorcery_cost(&self, level: SpellLevel, degree: Degree) -> i32 {
        let by_charisma = self.rules.has(BLAST_USES_CHARISMA);
        let attribute = if by_charisma { Attribute::Charisma } else { Attribute::Strength };
        match degree {
            Degree::CriticalSuccess => i32::from(level.get() > 1),
            Degree::Success => level.get(),
            Degree::Failure => 2 * level.get(),
            Degree::CriticalFailure => level.get() * self.multiplier(attribute),
        }
    }

    fn sorcery_odds(&self, level: SpellLevel) -> CastOdds {
        let cost = |degree| self.sorcery_cost(level, degree);
        let (blast, radius) = (cost(Degree::CriticalFailure), self.blast_radius());
        let texts = [
            format!("Not cast. A {radius}-foot blast, and {blast} Life Drain."),
            format!("Cast a step weaker, for {} HP.", cost(Degree::Failure)),
            format!("Cast for {} HP.", cost(Degree::Success)),
            format!("Cast for {} HP.", cost(Degree::CriticalSuccess)),
        ];
        let hp = self.creature().stats().hp();
        let event = format!("This leaves {} at 0 HP and Dying", self.creature().name);
        let odds = CastOdds::of(Some(&self.sorcerer_check(level)), texts);
        CastOdds { weakened: odds.chance(Degree::Failure), ..odds }
            .risking(event, |degree| cost(degree) >= hp)
            .working_on(|degree| !is_critical_failure(degree))
            .with_mishap_on("Dying", |degree| cost(degree) >= hp)
            .with_mishap_on("Blast", is_critical_failure)
    }

    fn sorcery(&mut self, spell: &SpellRef, table: &mut Table<'_>) -> Step<CastOutcome> {
        let degree = self.resolve(self.sorcerer_check(spell.level), table)?;
        let cost = self.sorcery_cost(spell.level, degree);
        if degree == Degree::CriticalFailure {
            self.run_wild(spell, cost, table)?;
            return Ok(CastOutcome::NotCast);
        }
        self.creature_mut().change_hp(-cost, table)?;
        if degree == Degree::Failure {
            self.weaken(spell, table)?;
            return Ok(CastOutcome::Weakened);
        }
        Ok(CastOutcome::Cast)
    }

    fn weaken(&self, spell: &SpellRef, table: &mut Table<'_>) -> Step {
        let known = self.creature().sheet.spell(spell);
        if let Some(dice) = known.and_then(|known| known.dice_at(spell.level)) {
            let smaller = dice.map(|part| part.formula.stepped_down());
            table.alarm(format!("Its dice shrink to {smaller}."));
        } else {
            let options = [
                ("Its range", "Its range drops by one unit of measure."),
                ("Its duration", "Its duration drops by one unit of measure."),
                ("Its dice, which are not on the sheet", "Its dice are one step smaller."),
            ];
            let effect = table.choose("GM: what shrinks by a step?", options)?;
            table.alarm(effect);
        }
        Ok(())
    }

    fn run_wild(&mut self, spell: &SpellRef, amount: i32, table: &mut Table<'_>) -> Step {
        let blast = Blast { name: "Blast", spell, amount, reach: None };
        let damage = self.blast_damage(&blast).amount();
        let explodes = format!("It explodes: {damage} Life Drain");
        let options = [(explodes.as_str(), true), ("The GM has something else in mind", false)];
        if table.choose("The spell runs wild.", options)? {
            self.blast(&blast, table)?;
            let hp = self.creature().stats().hp();
            self.raise(LIFE_DRAIN, damage, table);
            self.creature_mut().report_hp(hp, table)?;
        } else {
            table.hand_to_gm("The spell runs wild without exploding. Anything could happen.");
        }
        Ok(())
    }
}
