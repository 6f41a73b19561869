//! Treat Wounds and Repair: a check by one character that mends another, or their shield.

use itertools::Itertools;

use super::{ConditionName::Wounded, Creature, Reactions, Stats};
use crate::rules::{
    Check, Degree, Keyword, Rank, Skill,
    dice::{Attempt, Damage, Dice, Formula, Step, Table},
};

const MEDICINE: Check = Check::Skill(Skill::Medicine);
const CRAFTING: Check = Check::Skill(Skill::Crafting);
/// What a critical failure to Treat Wounds deals.
const SLIP: Dice = Dice::new(1, 8);

/// One way to Treat Wounds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Treatment {
    pub(crate) attempt: Attempt,
    /// Added to the healing.
    pub(crate) bonus: i32,
}

/// An attempt to Repair a shield.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Repair {
    pub(crate) attempt: Attempt,
    /// What a success restores. A critical success restores twice as much.
    pub(crate) hp: i32,
}

impl Repair {
    /// The GM sets it by the item. This is where its field starts.
    pub(crate) const USUAL_DC: i32 = 15;
}

impl Stats<'_> {
    /// One for each rank in Medicine, from the easiest. Natural Medicine goes by Nature instead,
    /// if that is better.
    pub(crate) fn treatments(self) -> Vec<Treatment> {
        let build = &self.sheet.build;
        let natural = build.has_feat("Natural Medicine").then_some(Check::Skill(Skill::Nature));
        let merit = |check: &Check| (build.proficiency(check).rank, self.check(check).total());
        let check = natural.filter(|nature| merit(nature) > merit(&MEDICINE)).unwrap_or(MEDICINE);
        self.treatments_by(&check)
    }

    /// For Battle Medicine, which takes its feat, and Medicine and nothing else.
    pub(crate) fn battle_treatments(self) -> Vec<Treatment> {
        let has_the_feat = self.sheet.build.has_feat(Treatment::BATTLE_MEDICINE);
        if has_the_feat { self.treatments_by(&MEDICINE) } else { Vec::new() }
    }

    fn treatments_by(self, check: &Check) -> Vec<Treatment> {
        let rank = self.sheet.build.proficiency(check).rank;
        let attempt = Attempt::new("Treat Wounds", self.check(check));
        let all = [(15, 0), (20, 10), (30, 30), (40, 50)].into_iter().zip(&Rank::ALL[1..]);
        all.filter(|(_, needed)| rank >= **needed)
            .map(|((dc, bonus), _)| Treatment { attempt: attempt.clone().against(dc), bonus })
            .collect()
    }

    pub(crate) fn repair(self, dc: i32) -> Repair {
        let rank = self.sheet.build.proficiency(&CRAFTING).rank;
        let attempt = Attempt::new("Repair", self.check(&CRAFTING)).against(dc);
        Repair { attempt, hp: 5 + 5 * rank as i32 }
    }
}

impl Treatment {
    pub(crate) const BATTLE_MEDICINE: &str = "Battle Medicine";

    /// The place of the one that heals the most on average.
    pub(crate) fn best_of(all: &[Self]) -> Option<usize> {
        all.iter().map(Self::mean_healing).position_max_by(f64::total_cmp)
    }

    /// The healing or the damage that a degree brings.
    pub(crate) fn result(&self, degree: Degree) -> Option<Damage> {
        match degree {
            Degree::CriticalFailure => Some(Formula::from(SLIP).into()),
            Degree::Failure => None,
            _ => Some(Damage::from(self.dice(degree == Degree::CriticalSuccess)).as_healing()),
        }
    }

    /// What a success heals, or a critical one.
    pub(crate) fn dice(&self, critical: bool) -> Formula {
        let dice = Formula::from(Dice::new(if critical { 4 } else { 2 }, 8));
        dice.plus(self.bonus).unwrap_or(dice)
    }

    /// The mean change in HP, with no maximum to stop it.
    pub(crate) fn mean_healing(&self) -> f64 {
        let change = |degree| {
            let dice = self.result(degree)?;
            let spread = dice.parts().first()?.formula.spread()?;
            let mean: f64 = spread.iter().map(|(amount, chance)| f64::from(amount) * chance).sum();
            Some(if dice.is_healing() { mean } else { -mean })
        };
        let odds = self.attempt.odds().unwrap_or_default();
        odds.iter().filter_map(|(degree, chance)| Some(chance * change(degree)?)).sum()
    }

    pub(super) fn give(&self, patient: &mut impl Reactions, table: &mut Table<'_>) -> Step {
        match table.check(&self.attempt)?.degree().and_then(|degree| self.result(degree)) {
            Some(dice) if dice.is_healing() => {
                let healed = table.damage("Healing", &dice)?.total();
                patient.creature_mut().change_hp(healed, table)?;
                patient.creature_mut().change_condition(Wounded.into(), 0, table);
            }
            Some(slip) => patient.suffer(table.damage("Damage", &slip)?.result(), table)?,
            None => {}
        }
        table.note(format!(
            "{} is immune to Treat Wounds for an hour.",
            patient.creature_mut().name
        ));
        Ok(())
    }
}

impl Repair {
    pub(super) fn make(&self, owner: &mut Creature, table: &mut Table<'_>) -> Step {
        let Some(shield) = &mut owner.sheet.build.shield else { return Ok(()) };
        let change = match table.check(&self.attempt)?.degree() {
            Some(Degree::CriticalSuccess) => 2 * self.hp,
            Some(Degree::Success) => self.hp,
            Some(Degree::CriticalFailure) => {
                let slip = table.roll("Damage to the shield", &Dice::new(2, 6).into())?;
                (shield.hardness.get() - slip.total()).min(0)
            }
            Some(Degree::Failure) | None => return Ok(()),
        };
        shield.change_hp(change, table);
        Ok(())
    }
}
