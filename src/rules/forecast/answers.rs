//! The best single change to a plan, once an event has come up.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::{figures::Figures, forecaster::Forecaster, precision::Precision};
use crate::rules::{
    circus::{Bill, Id, Kind, PerformerId, Place, Show, ShowContext, Slot, roles},
    season::Draw,
};

/// Of a long bench, those of the highest level are tried.
const MOST_STAND_INS: usize = 8;
/// How many of those with the best estimates are worked out closely.
const FINALISTS: usize = 3;
/// An answer that adds less than this to the chance of a good show may not even show in it.
const LEAST_GAIN: f64 = 0.01;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Remedy {
    /// Takes the first slot whose trick the event has kept off.
    StandsIn(PerformerId),
    Takes(PerformerId, Place),
    /// Makes the choice with this index for a role, in every act.
    Instruct {
        role: Id,
        choice: usize,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BestAnswer {
    pub(crate) remedy: Remedy,
    /// The whole move: `Have Axel stand in, and Pim take over as the Medic`. It is an order, since
    /// the name of an act may be a plural.
    pub(crate) words: String,
    /// With the event and the answer.
    pub(crate) figures: Figures,
}

impl Remedy {
    /// `None` if it does not fit `show`.
    pub(crate) fn applied_to(&self, show: &Show, context: &ShowContext) -> Option<Show> {
        let moved = |who, to: &Place| {
            let from = show.places_of(who).next().unwrap_or(Place::Bench);
            let mut moved = show.moved(who, &from, to, context).ok()?;
            // The swap may have handed the role that they left to an NPC act.
            let is_an_npc = |id: &PerformerId| {
                context.member(id).is_some_and(|member| member.kind == Kind::Npc)
            };
            if matches!(from, Place::Role(_)) && moved.occupant(&from).is_some_and(is_an_npc) {
                moved.vacate(&from);
            }
            Some(moved)
        };
        match self {
            Self::StandsIn(who) => {
                let bill = Bill::new(show, context);
                let (gap, _) =
                    show.filled_slots().find(|(slot, _)| bill.trick_in(*slot).is_none())?;
                moved(who, &Place::Slot(gap))
            }
            Self::Takes(who, place) => moved(who, place),
            Self::Instruct { role, choice } => {
                Some(show.instructing(roles::procedure(role)?, *choice, context))
            }
        }
    }

    fn words(&self, show: &Show, context: &ShowContext) -> Option<String> {
        let name = |who: &PerformerId| context.member(who).map_or("", |member| member.short_name());
        Some(match self {
            Self::StandsIn(who) => format!("Have {} stand in", name(who)),
            Self::Takes(who, place @ Place::Slot(_)) => match show.occupant(place) {
                Some(other) => {
                    format!("Have {} go on for {}", name(who), name(other))
                }
                None => format!("Have {} go on {}", name(who), place.describe(context)),
            },
            Self::Takes(who, place) => {
                format!("Have {} become {}", name(who), place.describe(context))
            }
            Self::Instruct { role, .. } => {
                let (procedure, changed) =
                    (roles::procedure(role)?, self.applied_to(show, context)?);
                let option = procedure.options(&changed, context).into_iter().next()?;
                let holder = context.holder(show, role.as_str())?;
                format!("{} {} {}", holder.short_name(), option.verb, option.chosen(&changed))
            }
        })
    }

    /// What becomes of the role that it takes someone out of, over the `cases` that it may meet.
    fn role_left_behind<'a>(
        &self,
        show: &Show,
        cases: impl Iterator<Item = (&'a Show, &'a ShowContext)>,
    ) -> Option<String> {
        let (Self::StandsIn(who) | Self::Takes(who, _)) = self else { return None };
        let role = show.places_of(who).next()?;
        let heir = |(case, context): (&Show, &'a ShowContext)| {
            let mended = self.applied_to(case, context)?;
            Some((mended.occupant(&role).and_then(|heir| context.member(heir)), context))
        };
        let heirs: Vec<_> = cases.filter_map(heir).collect();
        let &(first, context) = heirs.first()?;
        let (name, the_role) = (role.name(context), role.describe(context));
        Some(match first {
            _ if heirs.iter().all(|(heir, _)| heir.is_none()) => format!(", leaving no {name}"),
            Some(one) if heirs.iter().all(|(heir, _)| heir.is_some_and(|it| it.id == one.id)) => {
                format!(", and {} take over as {the_role}", one.short_name())
            }
            _ if heirs.iter().all(|(heir, _)| heir.is_some()) => {
                format!(", and whoever is out take over as {the_role}")
            }
            _ => format!(", and whoever is out take over as {the_role} if they can"),
        })
    }

    fn all_for(show: &Show, context: &ShowContext) -> Vec<Self> {
        let is_movable = |id: &PerformerId| !show.pinned.contains(id);
        let is_off_stage = |id: &PerformerId| !show.has_on_stage(id);
        let mut spare: Vec<_> = context
            .members
            .iter()
            .filter(|member| {
                context.absence(show, member).is_none()
                    && is_movable(&member.id)
                    && is_off_stage(&member.id)
            })
            .collect();
        spare.sort_by_key(|member| Reverse(member.level));
        // A player keeps their turn in the ring, unless the event has taken it already.
        let bill = Bill::new(show, context);
        let is_a_pcs_turn =
            |slot: Slot| bill.trick_in(slot).is_some_and(|trick| trick.member.kind == Kind::Pc);
        let slots = Slot::all()
            .filter(|slot| !is_a_pcs_turn(*slot))
            .map(Place::Slot)
            .filter(|place| show.occupant(place).is_none_or(is_movable));
        let roles = context
            .roles
            .iter()
            .filter(|role| !show.roles.contains_key(&role.id) && !roles::is_inert(role));
        let (slots, roles): (Vec<_>, Vec<_>) =
            (slots.collect(), roles.map(|role| Place::Role(role.id.clone())).collect());

        let mut remedies = Vec::new();
        for member in spare.iter().filter(|member| member.trick.is_some()).take(MOST_STAND_INS) {
            remedies.push(Self::StandsIn(member.id.clone()));
            remedies.extend(slots.iter().map(|slot| Self::Takes(member.id.clone(), slot.clone())));
        }
        for member in spare.iter().filter(|member| member.kind == Kind::Pc).take(MOST_STAND_INS) {
            remedies.extend(roles.iter().map(|role| Self::Takes(member.id.clone(), role.clone())));
        }
        for role in show.roles.keys() {
            let options =
                roles::procedure(role).map(|role| role.options(show, context)).unwrap_or_default();
            let choices = options.iter().map(|option| option.choices.len()).min().unwrap_or(0);
            remedies
                .extend((0..choices).map(|choice| Self::Instruct { role: role.clone(), choice }));
        }
        remedies
    }
}

impl Forecaster<'_> {
    /// The best answer to `event` if it comes up alone. It is chosen before the event's ban is
    /// drawn, and carried out after.
    pub(crate) fn answer_to(&self, show: &Show, event: &Id) -> Option<BestAnswer> {
        let mut show = show.clone();
        show.preparation.replace_events(vec![event.clone()]);
        let context = self.circus.context_for(&show);
        let source = context.influences_on(&show).into_iter().find(|source| source.id == *event);
        let cases =
            source.map(|source| Draw::each_first_ban(source, &show, &context)).unwrap_or_default();
        self.best_answer(&show, &if cases.is_empty() { vec![show.clone()] } else { cases })
    }

    /// The best answer to whatever has been rolled.
    pub(crate) fn answer(&self, show: &Show) -> Option<BestAnswer> {
        self.best_answer(show, std::slice::from_ref(show))
    }

    /// `cases` are what may become of `show`, each as likely as the next.
    fn best_answer(&self, show: &Show, cases: &[Show]) -> Option<BestAnswer> {
        let contexts: Vec<_> = cases.iter().map(|case| self.circus.context_for(case)).collect();
        let figures = |precision, remedy: Option<&Remedy>| {
            let mut mean = Figures::default();
            for (case, context) in cases.iter().zip(&contexts) {
                let mended = remedy.and_then(|remedy| remedy.applied_to(case, context));
                let figures =
                    self.forecast_to(precision, mended.as_ref().unwrap_or(case)).ok()?.figures();
                mean.good_show += figures.good_show / cases.len() as f64;
                mean.profit += figures.profit / cases.len() as f64;
            }
            Some(mean)
        };
        let ranked = |precision, remedies: Vec<Remedy>| {
            let rate = |remedy| Some((figures(precision, Some(&remedy))?, remedy));
            let mut rated: Vec<_> = remedies.into_par_iter().filter_map(rate).collect();
            rated.sort_by(|one, other| other.0.good_show.total_cmp(&one.0.good_show));
            rated
        };
        let context = self.circus.context_for(show);
        let to_beat = figures(Precision::Close, None)?.good_show + LEAST_GAIN;
        if to_beat > 1.0 {
            return None;
        }
        let finalists = ranked(Precision::Estimate, Remedy::all_for(show, &context)).into_iter();
        let finalists = finalists.take(FINALISTS).map(|(_, remedy)| remedy).collect();
        let (best, remedy) = ranked(Precision::Close, finalists).into_iter().next()?;
        let left_behind = remedy.role_left_behind(show, cases.iter().zip(&contexts));
        let words = remedy.words(show, &context)? + &left_behind.unwrap_or_default();
        (best.good_show >= to_beat).then_some(BestAnswer { words, remedy, figures: best })
    }
}
