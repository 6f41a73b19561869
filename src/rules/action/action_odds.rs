//! The exact odds of an action against its targets, before any die is rolled.
//!
//! Damage is rolled once for all, so the targets are independent only given that roll. Each way
//! that the dice can fall is tried against each degree of each target, through the same [`Aim`] and
//! [`Guard`] that performing it goes by. Parts that no defence tells apart are added up first.

use itertools::Itertools;

use super::{Action, Aim, Scene, Target, aim::Portion};
use crate::rules::{
    CreatureId, Degree, DegreeOdds, Spread,
    character::{Guard, Share},
    dice::{Attempt, Damage, DamageCategory, DamagePart},
};

/// Past this many ways for the dice to fall, times the targets, the damage is left out.
const MOST_WORK: usize = 40_000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ActionOdds {
    /// Of the attack, or else of the saves, averaged over the targets. `None` with neither.
    pub(crate) degrees: Option<DegreeOdds>,
    /// The chance that the attack succeeds, or that a save fails.
    pub(crate) works: f64,
    /// `None` if it deals none, or if there is too much to work out.
    pub(crate) harm: Option<Harm>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Harm {
    /// To all the targets together, after their defences, however few HP they have left.
    pub(crate) mean: f64,
    /// The chance that at least one of them drops to 0 HP.
    pub(crate) drops: f64,
}

/// One way that the d20s can fall for a target.
struct Branch<'a> {
    chance: f64,
    damage: Option<(&'a Damage, Portion)>,
    /// The ways that the degree's own dice can fall. Their parts follow those of `damage`.
    more: Vec<(Vec<i32>, f64)>,
    /// Against both together. `None` with neither.
    guard: Option<Guard<'a>>,
}

impl Scene {
    pub(crate) fn odds(
        &self,
        by: &CreatureId,
        action: &Action,
        targets: &[Target],
    ) -> Result<ActionOdds, String> {
        let aims = action.reached(targets).iter().map(|at| self.aim(by, action, at));
        let aims = aims.collect::<Result<Vec<_>, _>>()?;
        let rolled: Vec<_> = aims.iter().filter_map(Aim::degrees).collect();
        let degrees = DegreeOdds::mean(&rolled);
        let works = degrees.map_or(1.0, |odds| match action.attack {
            Some(_) => odds.success(),
            None => 1.0 - odds.success(),
        });
        Ok(ActionOdds {
            degrees,
            works,
            harm: harm(&aims).filter(|_| !action.leaves_damage_open()),
        })
    }
}

impl Aim<'_> {
    /// The chance of getting as far as the attack or the save.
    fn reach(&self) -> f64 {
        let found =
            self.flat_check.as_ref().and_then(Attempt::odds).map_or(1.0, DegreeOdds::success);
        if self.immunity.is_some() { 0.0 } else { found }
    }

    /// Not getting so far counts as a miss, or as a save that leaves no mark.
    fn degrees(&self) -> Option<DegreeOdds> {
        let otherwise =
            if self.attack.is_some() { Degree::Failure } else { Degree::CriticalSuccess };
        Some(self.attack.as_ref().or(self.save.as_ref())?.odds()?.or_else(self.reach(), otherwise))
    }

    fn branches(&self) -> Option<Vec<Branch<'_>>> {
        let degrees = |attempt: Option<&Attempt>| match attempt.and_then(Attempt::odds) {
            Some(odds) => odds.iter().map(|(degree, chance)| (Some(degree), chance)).collect(),
            None => vec![(None, 1.0)],
        };
        let mut branches = Vec::new();
        for (attack, first) in degrees(self.attack.as_ref()) {
            for (save, second) in degrees(self.save_after(attack).as_ref()) {
                branches.push(self.branch(attack, save, self.reach() * first * second)?);
            }
        }
        branches.retain(|branch| branch.chance > 0.0);
        Some(branches)
    }

    fn branch(
        &self,
        attack: Option<Degree>,
        save: Option<Degree>,
        chance: f64,
    ) -> Option<Branch<'_>> {
        let damage = self.damage(attack, save);
        let dice = damage.map(|(dice, _)| dice);
        let outcome = self.deciding(attack, save).map(|degree| &self.action.outcomes[degree]);
        let own = outcome.and_then(|it| it.damage.as_ref()).filter(|own| !own.is_healing());
        let blow = match (dice, own) {
            (Some(dice), Some(own)) => Some(dice.and(own).ok()?),
            _ => dice.or(own).cloned(),
        };
        let guard = blow.map(|blow| Guard::new(&self.defences, &blow, &self.action.traits));
        let before = dice.map_or(0, |dice| dice.parts().len());
        let more = match own.zip(guard.as_ref()) {
            Some((own, guard)) => {
                rolls(own, &|place| guard.tells_apart(before + place), MOST_WORK)?
            }
            None => vec![(Vec::new(), 1.0)],
        };
        Some(Branch { chance, damage, more, guard })
    }

    /// The damage that drops the target, unless it is down already.
    fn to_drop(&self) -> i32 {
        match self.target.stats().hp() {
            0 => i32::MAX,
            hp => hp + self.target.sheet.health.temporary.get(),
        }
    }
}

impl Branch<'_> {
    fn dice(&self) -> Option<&Damage> {
        self.damage.map(|(dice, _)| dice)
    }

    /// Its part in the mean damage and in the chance to drop, if its dice come to `rolled`.
    fn harm(&self, rolled: &[i32], to_drop: i32, amounts: &mut Vec<i32>) -> Harm {
        let mut harm = Harm::default();
        let Some(guard) = &self.guard else { return harm };
        for (more, chance) in &self.more {
            amounts.clear();
            if let Some((dice, portion)) = self.damage {
                amounts.extend(rolled);
                portion.scale(dice, amounts);
            }
            amounts.extend(more);
            let (taken, chance) = (guard.apply(amounts, None), self.chance * chance);
            harm.mean += chance * f64::from(taken);
            harm.drops += if taken >= to_drop { chance } else { 0.0 };
        }
        harm
    }
}

impl Portion {
    /// [`Self::of`], on the bare amounts of the parts of `dice`.
    fn scale(self, dice: &Damage, amounts: &mut [i32]) {
        let parts = dice.parts().iter();
        match self {
            Self::Share(Share::Whole) => {}
            Self::Share(Share::Nothing) => amounts.fill(0),
            Self::Share(Share::Half) => Damage::halve(amounts),
            Self::Share(Share::Double) => parts
                .zip(amounts)
                .for_each(|(part, amount)| *amount *= if is_splash(part) { 1 } else { 2 }),
            Self::Splash => {
                parts.zip(amounts).for_each(|(part, amount)| *amount *= i32::from(is_splash(part)))
            }
        }
    }
}

impl Action {
    /// A Trip's dice on a critical success are by the way, and those of a failed save are not.
    fn is_meant_to_hurt(&self) -> bool {
        let on_a_failure = self.outcomes[Degree::Failure].damage.as_ref();
        self.damage.is_some()
            || (self.save.is_some() && on_a_failure.and_then(Damage::at_once).is_some())
    }
}

fn is_splash(part: &DamagePart) -> bool {
    part.category == DamageCategory::Splash
}

fn harm(aims: &[Aim<'_>]) -> Option<Harm> {
    let targets = aims
        .iter()
        .map(|aim| Some((aim.branches()?, aim.to_drop())))
        .collect::<Option<Vec<_>>>()?;
    let branches = || targets.iter().flat_map(|(branches, _)| branches);
    let deals_any = |aim: &Aim<'_>| aim.action.is_meant_to_hurt() && !aim.heals;
    if !aims.iter().any(deals_any) {
        return None;
    }
    let mut kinds: Vec<Option<&Damage>> = Vec::new();
    for dice in branches().map(Branch::dice) {
        if !kinds.contains(&dice) {
            kinds.push(dice);
        }
    }
    // Several targets share one kind of dice, so what needs none can be counted along with it.
    let shared = kinds.iter().copied().flatten().next().filter(|_| targets.len() > 1);
    kinds.retain(|&dice| shared.is_none() || dice == shared);

    let (mut total, mut amounts) = (Harm::default(), Vec::new());
    for dice in kinds {
        let counts = |branch: &&Branch<'_>| shared.is_some() || branch.dice() == dice;
        let counted = || branches().filter(counts);
        let taking = || counted().filter_map(|branch| branch.damage.zip(branch.guard.as_ref()));
        let stands_alone = |place: usize| {
            // Halving carries an odd point from part to part, which a defence to any part then sees.
            taking().any(|((dice, portion), guard)| match portion {
                Portion::Share(Share::Half) => {
                    (0..dice.parts().len()).any(|any| guard.tells_apart(any))
                }
                _ => guard.tells_apart(place),
            })
        };
        let more = counted().map(|branch| branch.more.len()).max().unwrap_or(1);
        let rolls = match dice {
            Some(dice) => rolls(dice, &stands_alone, MOST_WORK / targets.len() / more)?,
            None => vec![(Vec::new(), 1.0)],
        };
        for (rolled, chance) in rolls {
            let mut all_stand = 1.0;
            for (branches, to_drop) in &targets {
                let mut drops = 0.0;
                for branch in branches.iter().filter(counts) {
                    let harm = branch.harm(&rolled, *to_drop, &mut amounts);
                    total.mean += chance * harm.mean;
                    drops += harm.drops;
                }
                all_stand *= 1.0 - drops;
            }
            total.drops += chance * (1.0 - all_stand);
        }
    }
    Some(total)
}

/// The amounts that the parts of `dice` can come to, with their chances. Those that need not stand
/// alone are added up in the first of them. `None` past the `most` ways.
fn rolls(
    dice: &Damage,
    stands_alone: &dyn Fn(usize) -> bool,
    most: usize,
) -> Option<Vec<(Vec<i32>, f64)>> {
    let parts = dice.parts();
    let (mut spreads, mut pooled) = (Vec::<(usize, Spread)>::new(), None::<usize>);
    for (place, part) in parts.iter().enumerate().filter(|(_, part)| part.is_at_once()) {
        let spread: Spread =
            part.formula.spread()?.iter().map(|(amount, chance)| (amount.max(0), chance)).collect();
        if is_splash(part) || stands_alone(place) {
            spreads.push((place, spread));
        } else if let Some(pool) = pooled {
            spreads[pool].1 = spreads[pool].1.plus(&spread);
        } else {
            pooled = Some(spreads.len());
            spreads.push((place, spread));
        }
    }
    let values: Vec<Vec<_>> = spreads.iter().map(|(_, spread)| spread.iter().collect()).collect();
    values.iter().try_fold(1_usize, |ways, values| {
        ways.checked_mul(values.len()).filter(|&ways| ways <= most)
    })?;
    let roll = |fallen: Vec<&(i32, f64)>| {
        let mut amounts = vec![0; parts.len()];
        for ((place, _), (amount, _)) in spreads.iter().zip(&fallen) {
            amounts[*place] = *amount;
        }
        dice.leave_one_point(&mut amounts);
        (amounts, fallen.iter().map(|(_, chance)| chance).product())
    };
    Some(values.iter().multi_cartesian_product().map(roll).collect())
}
