//! Advice on a trick, from its player's idea: which checks suit it, and how it would go.

use std::{cmp::Reverse, collections::BTreeSet, sync::Arc};

use super::{
    Check, Level,
    circus::{
        ClownPolicy, HouseRules, LegalBill, Member, Performer, Show, ShowContext, Slot, SlotPlan,
        Trait, Trick,
    },
    odds::{Cancel, Solver},
};

/// A check that suits the idea is suggested before one that is better by no more than this.
const HEAD_START: i32 = 2;

/// How one turn in the ring goes, with no role, clowns or event.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TrickFigures {
    /// The modifier of its first check.
    pub(crate) modifier: i32,
    /// That its first check succeeds.
    pub(crate) chance: f64,
    /// The mean of as many checks as are worth rolling.
    pub(crate) excitement: f64,
}

impl TrickFigures {
    /// `None` unless `performer` has a modifier for each check of `trick`, and it has one.
    pub(crate) fn of(performer: &Performer, trick: &Trick, rules: HouseRules) -> Option<Self> {
        let member = Member {
            trick: Some(trick.clone()),
            absence: None,
            ..Member::new(performer, &trick.checks)
        };
        let context =
            ShowContext { rules, members: vec![Arc::new(member)], ..ShowContext::default() };
        // The Opener has no bonus of its own.
        let opener = Slot::all().next()?;
        let rolling = |checks: &[Check]| {
            let mut show = Show { clowns: ClownPolicy::Never, ..Show::default() };
            let plan = SlotPlan { checks: checks.to_vec(), ..SlotPlan::new(performer.id.clone()) };
            show.set_slot(opener, Some(plan));
            LegalBill::new(&show, &context).ok().filter(|bill| bill.trick_in(opener).is_some())
        };
        let bill = rolling(&[])?;
        let (best, (_, first)) =
            (bill.planned_checks(opener), bill.planned_rolls(opener).into_iter().next()?);
        let means = (1..=best.len()).filter_map(|rolled| {
            Some(
                Solver::new(&rolling(&best[..rolled])?, &Cancel::default())
                    .odds()
                    .ok()?
                    .mean_excitement,
            )
        });
        let (modifier, chance) = (first.modifiers.total(), first.odds().success());
        Some(Self { modifier, chance, excitement: means.reduce(f64::max)? })
    }
}

/// A check that a trick could have, as its only one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RatedCheck {
    pub(crate) check: Check,
    /// The trait of the trick whose skill it is.
    pub(crate) suits: Option<Trait>,
    pub(crate) figures: TrickFigures,
}

/// A trick that is taking shape, within the design limits.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Idea {
    trick: Trick,
    /// Until the player has picked any, the checks are the best for the traits.
    has_its_checks: bool,
}

impl Idea {
    pub(crate) fn new(performer: &Performer) -> Self {
        let trick = performer.trick.clone().unwrap_or_default();
        Self { has_its_checks: !trick.checks.is_empty(), trick }
    }

    pub(crate) fn trick(&self) -> &Trick {
        &self.trick
    }

    /// All that `performer` can roll, the best first. One that suits the idea has a head start,
    /// and of two equals the one that forces no Injury trait is the better.
    pub(crate) fn rated_checks(&self, performer: &Performer, rules: HouseRules) -> Vec<RatedCheck> {
        let rate = |check: Check| {
            let alone = self.with_checks(vec![check.clone()]);
            let suits = alone
                .chosen_traits()
                .find(|held| held.skill().map(Check::Skill).as_ref() == Some(&check));
            Some(RatedCheck { figures: TrickFigures::of(performer, &alone, rules)?, check, suits })
        };
        let checks = performer.checks().into_iter().chain(performer.attack_checks());
        let checks: BTreeSet<_> = checks.chain(self.trick.checks.clone()).collect();
        let mut rated: Vec<_> = checks.into_iter().filter_map(rate).collect();
        rated.sort_by_key(|one| {
            (
                Reverse(one.figures.modifier + one.suits.map_or(0, |_| HEAD_START)),
                one.check.is_save(),
            )
        });
        rated
    }

    /// Fills in the best of the `rated` checks, unless the player has picked their own.
    pub(crate) fn follow(&mut self, rated: &[RatedCheck], level: Level) {
        if !self.has_its_checks {
            let best = rated.iter().take(Trick::limits(level).0);
            self.trick = self.with_checks(best.map(|one| one.check.clone()).collect());
        }
    }

    pub(crate) fn toggle_trait(&mut self, wanted: Trait, level: Level) {
        let chosen = toggled(self.trick.chosen_traits().collect(), wanted, Trick::limits(level).1);
        self.trick.traits.retain(|held| !held.is_chosen());
        self.trick.traits.splice(..0, chosen);
    }

    pub(crate) fn toggle_check(&mut self, wanted: Check, level: Level) {
        self.trick =
            self.with_checks(toggled(self.trick.checks.clone(), wanted, Trick::limits(level).0));
        self.has_its_checks = true;
    }

    fn with_checks(&self, checks: Vec<Check>) -> Trick {
        let mut trick = Trick { checks, ..self.trick.clone() };
        trick.update_mandatory_traits(&self.trick);
        trick
    }
}

/// `held` without `wanted`, or else with it, in the place of the earliest if it has the `most`.
fn toggled<T: PartialEq>(mut held: Vec<T>, wanted: T, most: usize) -> Vec<T> {
    if held.contains(&wanted) {
        held.retain(|other| *other != wanted);
    } else {
        held.drain(..(held.len() + 1).saturating_sub(most));
        held.push(wanted);
    }
    held
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::circus::fixtures::pc;

    #[test]
    fn a_turn_stops_before_a_check_that_would_lose() {
        let zoe = pc("Zoë", 1, &[("performance", 6)], &[Trait::Dance]);
        let figures =
            TrickFigures::of(&zoe, zoe.trick.as_ref().unwrap(), HouseRules::default()).unwrap();
        // +7, +2 and −3 against DC 15 gain 1 on 13, 8 and 3 faces, and lose 1 on 1, 3 and 8.
        // So the third is not rolled.
        assert_eq!(figures.modifier, 7);
        assert!((figures.chance - 0.65).abs() < 1e-12 && (figures.excitement - 0.85).abs() < 1e-12);
    }

    #[test]
    fn the_checks_follow_the_players_traits_until_they_pick_one() {
        let skills = [("stealth", 7), ("nature", 7), ("reflex", 9)];
        let (pim, rules) =
            (Performer { trick: None, ..pc("Pim", 1, &skills, &[]) }, HouseRules::default());
        let (mut idea, level) = (Idea::new(&pim), Level::new(1));
        let with = |idea: &mut Idea, wanted| {
            idea.toggle_trait(wanted, level);
            idea.follow(&idea.rated_checks(&pim, rules), level);
            (idea.trick.checks[0].to_string(), idea.trick.traits.clone())
        };
        assert_eq!(with(&mut idea, Trait::Shadow), ("Stealth".into(), vec![Trait::Shadow]));
        assert_eq!(with(&mut idea, Trait::Plant), ("Nature".into(), vec![Trait::Plant]));
        idea.toggle_check("reflex".parse().unwrap(), level);
        assert_eq!(
            with(&mut idea, Trait::Shadow),
            ("Reflex".into(), vec![Trait::Shadow, Trait::Injury])
        );
    }
}
