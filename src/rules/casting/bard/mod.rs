//! The bard: a pool of d6s, in which sixes are Confidence and ones are Shame.

mod performance;
mod study;

use super::{
    ActionRules, Cast, CastOdds, CastOutcome, Caster, Setting, SpellLevel, SpellRef, SystemRules,
    Track,
    system_rules::{Fact, fact},
};
use crate::rules::{
    Ranged,
    character::magic::Bard,
    dice::{Step, Table},
    words,
};

pub(crate) const SHAME: Track = Track::counter(
    "Shame",
    |caster| caster.casting().bard.shame.get(),
    |caster, value| caster.casting_mut().bard.shame = Ranged::new(value),
);
pub(crate) const CONFIDENCE: Track = Track::counter(
    "Confidence carried",
    |caster| caster.casting().bard.confidence.get(),
    |caster, value| caster.casting_mut().bard.confidence = Ranged::new(value),
);

/// The rule, unless Confidence carries over.
pub(crate) const IN_ONE_ROLL: &str = "A spell needs as many sixes as its level, in one roll.";

pub(crate) const CONFIDENCE_CARRIES_OVER: Setting = Setting {
    key: "confidence_carries_over",
    question: "A bard’s Confidence",
    answers: ["Lasts one roll", "Carries over from failed attempts"],
};
pub(super) const DAMAGE_BY_TOTAL_SHAME: Setting = Setting {
    key: "damage_by_total_shame",
    question: "A bard’s failed spell deals 1 damage",
    answers: ["Per 1 rolled", "Per point of total Shame"],
};

pub(super) struct BardRules;

impl SystemRules for BardRules {
    fn tracks(&self) -> &'static [Track] {
        &[SHAME, CONFIDENCE]
    }

    fn settings(&self) -> &'static [Setting] {
        &[CONFIDENCE_CARRIES_OVER, DAMAGE_BY_TOTAL_SHAME]
    }

    fn cast_odds(&self, caster: &Caster, cast: &Cast) -> Result<CastOdds, String> {
        Ok(caster.performance_odds(cast.spell.level))
    }

    fn cast(&self, caster: &mut Caster, cast: &Cast, table: &mut Table<'_>) -> Step<CastOutcome> {
        caster.give_performance(&cast.spell, table)
    }

    fn check_odds(&self, caster: &Caster, level: SpellLevel) -> CastOdds {
        caster.performance_odds(level)
    }

    fn directions(&self, caster: &Caster) -> Vec<Fact> {
        let kept = if caster.rules.has(CONFIDENCE_CARRIES_OVER) {
            " Sixes carry over from failed attempts."
        } else {
            ""
        };
        let per =
            if caster.rules.has(DAMAGE_BY_TOTAL_SHAME) { "point of Shame" } else { "1 rolled" };
        vec![
            fact(
                "Casting",
                format!(
                    "Roll the pool for as many sixes as the spell’s level.{kept} A failure \
                     deals 1 mental damage per {per}, at least 1. Each 1 adds a Shame, which a \
                     night’s rest clears. More ones than a third of the spell’s level, rounded \
                     up, bring a Side Effect."
                ),
            ),
            fact(
                "With Shame",
                "Attracting Attention is a flat check against the ones rolled, and clears \
                     Shame if it fails. In Stage Fright each 1 cancels a 6, a failure is Panic, \
                     and ones with no six are a Mental Breakdown.",
            ),
        ]
    }

    fn standing(&self, caster: &Caster) -> Vec<Fact> {
        let Bard { specialization, studies, .. } = &caster.casting().bard;
        let studies =
            studies.iter().map(|study| format!("{}: {} so far", study.spell, study.successes));
        vec![
            fact("Pool", format!("{}d6", caster.pool())),
            fact("Attracts Attention", format!("above {} Shame", caster.attention_above())),
            fact("Stage Fright", format!("above {} Shame", caster.stage_fright_above())),
            fact("Specialization", &specialization.name),
            fact("Panic", &specialization.panic),
            fact("Mental Breakdown", &specialization.breakdown),
            fact("Studying", words::join(studies, "; ")),
        ]
    }

    fn after_sleep(&self, caster: &mut Caster, table: &mut Table<'_>) {
        caster.set(SHAME, 0, table);
        caster.set(CONFIDENCE, 0, table);
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BardAction {
    Study(SpellRef),
    /// Sets the successes of a study by hand, or gives it up.
    CorrectStudy(SpellRef, Option<Ranged<0, 10>>),
}

impl ActionRules for BardAction {
    fn takes_a_waking_caster(&self) -> bool {
        matches!(self, Self::Study(_))
    }

    fn title(&self) -> String {
        match self {
            Self::Study(spell) => format!("Study {spell}"),
            Self::CorrectStudy(spell, _) => format!("Correct the study of {}", spell.name),
        }
    }

    fn odds(&self, caster: &Caster) -> Result<CastOdds, String> {
        match self {
            Self::Study(spell) => caster.study_odds(spell),
            Self::CorrectStudy(..) => Ok(CastOdds::default()),
        }
    }

    fn perform(&self, caster: &mut Caster, table: &mut Table<'_>) -> Step {
        match self {
            Self::Study(spell) => caster.study(spell, table)?,
            Self::CorrectStudy(spell, successes) => caster.correct_study(spell, *successes, table),
        }
        Ok(())
    }
}
