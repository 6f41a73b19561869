//! What is legal in a plan, but worth a second look.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use crate::rules::circus::{
    Act, Bill, Effect, Kind, Place, Role, Show, ShowContext, Slot, Trait, ban,
    roles::{self, Staffed},
};
use crate::rules::{
    Degree,
    words::{clipped, list},
};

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
        let at_risk: Vec<_> = self
            .billed()
            .filter(|(slot, _)| self.risks_injury(*slot))
            .map(|(_, billed)| &billed.member.name)
            .unique()
            .collect();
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
            if !roles::is_inert(role) && !self.is_useful(role, show, context) {
                warnings.push(format!("The {name} does nothing for this line-up."));
            }
        }
        let idle = show.bench(context).into_iter().filter(|member| {
            member.kind == Kind::Pc && show.places_of(&member.id).next().is_none()
        });
        match &idle.map(|member| clipped(&member.name)).collect::<Vec<_>>()[..] {
            [] => {}
            [name] => warnings.push(format!("{name} has nothing to do.")),
            names @ [_, _, _, _, _, ..] => {
                warnings.push(format!("{} PCs have nothing to do.", names.len()))
            }
            names => warnings.push(format!("{} have nothing to do.", list(names))),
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
        let mut hindered = BTreeMap::<_, BTreeSet<_>>::new();
        for (member, checks) in performers.chain(helpers) {
            hindered.entry(&member.name).or_default().extend(member.hindrances(checks));
        }
        for Staffed { procedure, holder, .. } in self.staff.iter() {
            hindered.entry(&holder.name).or_default().extend(holder.hindrances(&procedure.check()));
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

    fn is_useful(&self, role: &Role, show: &Show, context: &ShowContext) -> bool {
        let has_effect = |effect: &Effect| match effect {
            Effect::ClownCalls(_) => self.uses_the_clowns(),
            Effect::InjuryDc(_) | Effect::NoInjury => {
                self.billed().any(|(_, billed)| billed.member.has(Trait::Injury))
            }
            Effect::NegateEvent(event) => {
                !show.preparation.has_its_event()
                    || context.influences.iter().any(|influence| influence.id == *event)
            }
            Effect::RerollEvent(_) => !show.preparation.has_its_event(),
            _ => effect.target().is_none_or(|on| {
                self.billed().any(|(slot, billed)| on.covers(slot, &billed.member))
            }),
        };
        role.effects.iter().any(has_effect)
            || roles::procedure(&role.id).is_some_and(|procedure| procedure.is_useful(self, show))
    }

    /// Whether the show could gain more Anticipation than the starting maximum has room for.
    pub(in crate::rules::circus) fn could_pass_the_maximum(&self) -> bool {
        let (mut state, mut most) = (self.opening(), 0);
        while let Some(planned) = self.planned_move(&state) {
            let best = self.odds(&state, planned).map(|_| Degree::CriticalSuccess);
            let stepped = self.step(&state, planned, best);
            (state, most) = (stepped.state, most + stepped.gain.anticipation);
        }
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
