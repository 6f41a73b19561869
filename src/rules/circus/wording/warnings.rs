//! What is legal in a plan, but worth a second look.

use std::collections::{BTreeMap, BTreeSet};

use crate::rules::circus::{
    Act, Bill, ClownPolicy, Effect, Kind, Member, Place, Role, ScoreKind, Show, ShowContext, Slot,
    Trait, ban, roles,
};
use crate::rules::{Degree, words::list};

impl Bill {
    pub(crate) fn warnings(&self, show: &Show, context: &ShowContext) -> Vec<String> {
        let mut warnings = Vec::new();
        let empty: Vec<_> = Slot::all().filter(|&slot| show.slot(slot).is_none()).collect();
        match empty.len() {
            0 => {}
            1 => warnings.push(format!("Empty slot: {}.", empty[0])),
            Slot::COUNT => warnings.push("Every slot is empty.".into()),
            _ => warnings.push(format!("Empty slots: {}.", list(&empty))),
        }
        warnings.extend(left_out(show, context));
        if self.billed_in(Act::Finale).next().is_some() && self.act_bonus(Act::Finale) == 0 {
            warnings.push(
                "The Grand Finale has no Audience or Team trick, so it earns no bonus.".into(),
            );
        }
        let mut at_risk: Vec<_> = self
            .billed()
            .filter(|(slot, _)| self.risks_injury(*slot))
            .map(|(_, billed)| &billed.member.name)
            .collect();
        at_risk.dedup();
        if !at_risk.is_empty() {
            warnings.push(format!("No Medic: {} could be injured.", list(at_risk)));
        }
        if self.start.wasted() > 0 {
            warnings.push(format!(
                "{} starting Anticipation is over the maximum, and lost.",
                self.start.wasted()
            ));
        }
        warnings.extend(self.billed().filter_map(|(slot, _)| self.idle_costar(slot)));
        warnings.extend(self.hindered());
        for role in context.staffed_roles(show) {
            let name = &role.name;
            if let Some(npc) =
                context.holder(show, role.id.as_str()).filter(|holder| holder.kind == Kind::Npc)
            {
                warnings
                    .push(format!("Roles are for PCs, and {} is an NPC act ({name}).", npc.name));
            }
            if !self.is_useful(role, context) {
                let guards =
                    role.effects.iter().all(|effect| matches!(effect, Effect::NegateEvent(_)));
                let unless = if guards && !role.effects.is_empty() {
                    ", unless an event calls for one"
                } else {
                    ""
                };
                warnings.push(format!("The {name} does nothing for this line-up{unless}."));
            }
        }
        warnings
    }

    /// Those whose conditions lower a check that the plan may have them roll.
    fn hindered(&self) -> Vec<String> {
        let performers =
            self.billed().map(|(_, billed)| (&billed.member, billed.member.trick_checks()));
        let helpers = self.billed().filter_map(|(_, billed)| {
            Some((&self.trick_in(billed.costar?)?.member, billed.member.trick_checks()))
        });
        let presenting = [Member::RINGMASTER_CHECK];
        let ringmaster = self.ringmaster.iter().map(|member| (member, &presenting[..]));
        let mut hindered = BTreeMap::<_, BTreeSet<_>>::new();
        for (member, checks) in performers.chain(helpers).chain(ringmaster) {
            hindered.entry(&member.name).or_default().extend(member.hindrances(checks));
        }
        hindered.retain(|_, conditions| !conditions.is_empty());
        let warning =
            |(name, conditions)| format!("{name} is {}, which lowers the odds.", list(conditions));
        hindered.into_iter().map(warning).collect()
    }

    fn idle_costar(&self, slot: Slot) -> Option<String> {
        let helper = self[slot].costar?;
        let (first, _) = *self.planned_rolls(slot).first()?;
        let (helper_name, check) =
            (&self.trick_in(helper)?.member.name, &self[slot].check(first).check);
        self.costar_rating(slot, first, helper).is_none().then(|| {
            format!(
                "{helper_name} has no {check} modifier, so cannot Costar for {}.",
                self[slot].member.name
            )
        })
    }

    fn is_useful(&self, role: &Role, context: &ShowContext) -> bool {
        let uses_clowns = self.clowns != ClownPolicy::Never && self.clown_calls > 0;
        let has_effect = |effect: &Effect| match effect {
            Effect::ClownCalls(_) => uses_clowns,
            Effect::InjuryDc(_) | Effect::NoInjury => {
                self.billed().any(|(_, billed)| billed.member.has(Trait::Injury))
            }
            Effect::NegateEvent(event) => {
                context.influences.iter().any(|influence| influence.id == *event)
            }
            Effect::RerollEvent(_) => false,
            _ => effect.target().is_none_or(|on| {
                self.billed().any(|(slot, billed)| on.covers(slot, &billed.member))
            }),
        };
        role.effects.iter().any(has_effect)
            || match role.id.as_str() {
                roles::RINGMASTER => Act::all().any(|act| self.cue(act).is_some()),
                roles::BARKER => self.barker == Some(true) && self.could_reach_the_maximum(),
                roles::CLOWN_COORDINATOR => uses_clowns,
                _ => false,
            }
    }

    fn could_reach_the_maximum(&self) -> bool {
        let best = Degree::CriticalSuccess;
        let from_checks = self.billed().map(|(slot, billed)| {
            self.planned_rolls(slot).len() as i32 * billed.gain(best).anticipation
        });
        let cues = Act::all()
            .filter_map(|act| self.cue(act))
            .filter(|(_, aim)| *aim == ScoreKind::Anticipation);
        let most: i32 =
            from_checks.chain(cues.map(|(slot, _)| self.ringmaster_reward(slot, best))).sum();
        self.start.known().room().is_some_and(|room| most + 6 * self.start.anticipation_dice > room)
    }
}

/// Those who are in the plan but will not be there.
fn left_out(show: &Show, context: &ShowContext) -> Vec<String> {
    let influences = context.influences_on(show);
    let reason = |(place, id): (Place, _)| {
        let member = context.member(id)?;
        let why = match (context.absence(show, member), &place) {
            (Some(absence), _) => absence.to_string(),
            (None, Place::Slot(slot)) => {
                format!("kept off by {}", ban(&influences, *slot, member)?.name)
            }
            (None, _) => return None,
        };
        Some(format!("With {} {why}, {} counts as empty.", member.name, place.name(context)))
    };
    show.places().filter_map(reason).collect()
}
