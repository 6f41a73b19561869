//! The tricks that one performer could have, within the design limits.

use std::cmp::Reverse;

use crate::rules::{
    Check, Keyword,
    circus::{Effect, HouseRules, Member, Target, Trait, Trick},
    season::Circus,
};

pub(super) struct Designs<'a> {
    member: &'a Member,
    rules: HouseRules,
    pub(super) current: Trick,
    most_checks: usize,
    pub(super) most_traits: usize,
}

impl<'a> Designs<'a> {
    /// `None` for someone with no modifier for anything.
    pub(super) fn new(member: &'a Member, rules: HouseRules) -> Option<Self> {
        let (most_checks, most_traits) = Trick::limits(member.level);
        let mut current = member.trick.clone().unwrap_or_default();
        current.checks.retain(|check| member.ratings.contains_key(check));
        let mut designs = Self { member, rules, current, most_checks, most_traits };
        if designs.current.checks.is_empty() {
            let best = designs.best_checks(&designs.current).into_iter().next()?;
            designs.current = designs.changed(|trick| trick.checks = vec![best]);
        }
        Some(designs)
    }

    /// Those that a role favours, and one that earns the Finale's bonus.
    pub(super) fn traits_to_plan_around(circus: &Circus) -> Vec<Trait> {
        let effects = circus.context.roles.iter().flat_map(|role| &role.effects);
        let favoured: Vec<_> = effects.filter_map(Effect::target).collect();
        let matters =
            |held: &Trait| *held == Trait::Audience || favoured.contains(&&Target::Trait(*held));
        choosable().filter(matters).collect()
    }

    pub(super) fn with_each_check(&self) -> Vec<(Check, Trick)> {
        let with = |check: &Check| {
            self.changed(|trick| {
                if trick.checks.contains(check) {
                    return;
                }
                if trick.checks.len() >= self.most_checks {
                    trick.checks.sort_by_key(|held| Reverse(self.total(&self.current, held)));
                    trick.checks.pop();
                }
                trick.checks.push(check.clone());
            })
        };
        self.member.ratings.keys().map(|check| (check.clone(), with(check))).collect()
    }

    pub(super) fn with_each_trait(&self) -> Vec<(Trait, Trick)> {
        let with = |wanted: Trait| {
            self.changed(|trick| {
                if trick.has(wanted) {
                    return;
                }
                if trick.chosen_traits().count() >= self.most_traits {
                    let last = trick.chosen_traits().last();
                    trick.traits.retain(|held| Some(*held) != last);
                }
                trick.traits.push(wanted);
            })
        };
        choosable().map(|wanted| (wanted, with(wanted))).collect()
    }

    /// For each trait that is not among the `chosen`, the trick built around them and it.
    pub(super) fn with_another_trait(&self, chosen: &[Trait]) -> Vec<(Trait, Trick)> {
        let others = choosable().filter(|other| !chosen.contains(other));
        others.map(|other| (other, self.built_around(&[chosen, &[other]].concat()))).collect()
    }

    /// With just these traits, and the checks that are best with them.
    pub(super) fn built_around(&self, traits: &[Trait]) -> Trick {
        self.changed(|trick| {
            trick.traits.retain(|held| !held.is_chosen());
            trick.traits.extend(traits);
            trick.checks = self.best_checks(trick);
            trick.checks.truncate(self.most_checks);
        })
    }

    /// Of two equals, the one that forces no Injury trait comes first.
    fn best_checks(&self, trick: &Trick) -> Vec<Check> {
        let mut checks: Vec<_> = self.member.ratings.keys().cloned().collect();
        checks.sort_by_key(|check| (Reverse(self.total(trick, check)), check.is_save()));
        checks
    }

    fn total(&self, trick: &Trick, check: &Check) -> i32 {
        let mut modifiers = self.member.ratings[check].modifiers.clone();
        modifiers.extend(trick.trait_bonuses(check, self.rules));
        modifiers.total()
    }

    fn changed(&self, change: impl FnOnce(&mut Trick)) -> Trick {
        let mut trick = self.current.clone();
        change(&mut trick);
        if trick.checks != self.current.checks {
            trick.update_mandatory_traits(&self.current);
        }
        trick
    }
}

fn choosable() -> impl Iterator<Item = Trait> {
    Trait::ALL.iter().copied().filter(|held| held.is_chosen())
}
