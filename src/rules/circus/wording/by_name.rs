//! Effects as they fall on one bill, with its performers' names.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::rules::{
    Modifier,
    circus::{Act, AppliesTo, Bill, Effect, Member, Show, ShowContext, Slot},
    words::{Signed, join, list},
};

impl Bill {
    /// For a modifier that is not on this bill yet: those whose checks it would change by less than
    /// its value, since they have one of its type. `The −2 adds only −1 for Zoë.`.
    pub(crate) fn overlap(&self, effect: &Effect) -> Option<String> {
        let Effect::Modifier { value, kind, on } = effect else { return None };
        let added = Modifier::new("", *kind, value.get());
        let mut lessened = BTreeMap::<i32, Vec<String>>::new();
        for (slot, trick) in self.billed() {
            if !on.is_random() && !on.covers(slot, &trick.member) {
                continue;
            }
            let change = |check| {
                let before = self.modifiers(slot, check).stack();
                before.with(&added).total() - before.total()
            };
            let (name, is_even) =
                (trick.member.short_name(), trick.check_indexes().map(change).all_equal());
            for check in trick.check_indexes().filter(|&check| change(check) != added.value) {
                let whose = format!("{name}’s {}", trick.check(check).check);
                lessened.entry(change(check)).or_default().push(if is_even {
                    name.into()
                } else {
                    whose
                });
            }
        }
        let clauses = lessened.into_iter().map(|(change, names)| {
            let worth =
                if change == 0 { "nothing".into() } else { format!("only {}", Signed(change)) };
            format!("{worth} for {}", list(names.iter().unique()))
        });
        let clauses = join(clauses, ", and ");
        (!clauses.is_empty()).then(|| format!("The {} adds {clauses}.", Signed(added.value)))
    }
}

impl ShowContext {
    /// What `effects` do to `show`. A target that is still to be drawn stays a random one.
    pub(crate) fn effects_by_name<'a>(
        &self,
        show: &Show,
        effects: impl IntoIterator<Item = &'a Effect>,
    ) -> Vec<String> {
        // One effect on several targets, as the hecklers' is, makes one clause.
        let mut groups: Vec<(Effect, Vec<String>)> = Vec::new();
        for effect in effects {
            let whom = effect.target().map(|on| self.whom(show, effect, on));
            let bare = effect.aimed_at(AppliesTo::All);
            match groups.iter_mut().find(|(other, _)| *other == bare && whom.is_some()) {
                Some((_, targets)) if targets.last() == whom.as_ref() => {
                    let is_a_trait = effect.target() == Some(&AppliesTo::RandomTrait);
                    targets.push(
                        if is_a_trait { "those of a second trait" } else { "another" }.into(),
                    );
                }
                Some((_, targets)) => targets.extend(whom),
                None => groups.push((bare, whom.into_iter().collect())),
            }
        }
        let clause = |(effect, targets): (Effect, Vec<String>)| {
            let targets = list(targets);
            match effect {
                Effect::Modifier { value, .. } => format!("{} for {targets}", Signed(value.get())),
                Effect::ExcitementMultiplier { times, .. } => {
                    format!("Excitement × {times} for {targets}")
                }
                Effect::Ban(_) => format!("{targets} cannot go on stage"),
                _ => effect.describe(&|id| self.name_of(id)),
            }
        };
        groups.into_iter().map(clause).collect()
    }

    /// Each influence that has yet to fall on someone, by name, with what it will do to them. What
    /// `bill` already counts in `act` is left out.
    pub(crate) fn still_to_fall(&self, show: &Show, bill: &Bill, act: Act) -> Vec<(&str, String)> {
        let is_open = |effect: &&Effect| {
            effect.target().is_some_and(AppliesTo::is_random)
                && bill.foregone(effect, act).is_none()
        };
        let open = self.influences_on(show).into_iter().filter_map(|source| {
            let clauses = self.effects_by_name(show, source.effects.iter().filter(is_open));
            (!clauses.is_empty()).then(|| (source.name.as_str(), clauses.join("; ") + "."))
        });
        open.collect()
    }

    fn whom(&self, show: &Show, effect: &Effect, target: &AppliesTo) -> String {
        let placed = |slot: Slot| self.member(&show.slot(slot)?.performer).map(AsRef::as_ref);
        let covered = Slot::all()
            .filter_map(|slot| placed(slot).filter(|member| target.covers(slot, member)));
        let names: Vec<_> = covered.map(|member: &Member| member.name.as_str()).unique().collect();
        let plain = target.describe(&|id| self.name_of(id));
        match target {
            AppliesTo::Slot(_) if !names.is_empty() => list(names),
            // Whoever a ban kept off may have been replaced since.
            AppliesTo::Trait(_) if names.is_empty() && matches!(effect, Effect::Ban(_)) => plain,
            AppliesTo::Trait(_) if names.is_empty() => format!("{plain} (none tonight)"),
            AppliesTo::Trait(_) => format!("{plain} ({})", list(names)),
            _ => plain,
        }
    }
}
