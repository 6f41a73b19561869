//! Effects as they fall on one bill, with its performers' names.

use itertools::Itertools;

use crate::rules::{
    circus::{Effect, Member, Show, ShowContext, Slot, Target},
    words::{Signed, list},
};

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
            let bare = effect.aimed_at(Target::All);
            match groups.iter_mut().find(|(other, _)| *other == bare && whom.is_some()) {
                Some((_, targets)) => targets.extend(whom),
                None => groups.push((bare, whom.into_iter().collect())),
            }
        }
        let clause = |(effect, mut targets): (Effect, Vec<String>)| {
            for place in 1..targets.len() {
                if targets[place] == targets[place - 1] {
                    targets[place] = "another".into();
                }
            }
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

    /// Each influence that has yet to fall on someone, by name, with what it will do to them.
    pub(crate) fn still_to_fall(&self, show: &Show) -> Vec<(&str, String)> {
        let is_open = |effect: &&Effect| effect.target().is_some_and(Target::is_random);
        let open = self.influences_on(show).into_iter().filter_map(|source| {
            let clauses = self.effects_by_name(show, source.effects.iter().filter(is_open));
            (!clauses.is_empty()).then(|| (source.name.as_str(), clauses.join("; ") + "."))
        });
        open.collect()
    }

    fn whom(&self, show: &Show, effect: &Effect, target: &Target) -> String {
        let placed = |slot: Slot| self.member(&show.slot(slot)?.performer).map(AsRef::as_ref);
        let covered = Slot::all()
            .filter_map(|slot| placed(slot).filter(|member| target.covers(slot, member)));
        let names: Vec<_> = covered.map(|member: &Member| member.name.as_str()).unique().collect();
        let plain = target.describe(&|id| self.name_of(id));
        match target {
            Target::Slot(_) if !names.is_empty() => list(names),
            // Whoever a ban kept off may have been replaced since.
            Target::Trait(_) if names.is_empty() && matches!(effect, Effect::Ban(_)) => plain,
            Target::Trait(_) if names.is_empty() => format!("{plain} (none tonight)"),
            Target::Trait(_) => format!("{plain} ({})", list(names)),
            _ => plain,
        }
    }
}
