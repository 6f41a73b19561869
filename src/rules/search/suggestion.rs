use std::fmt;

use super::NOISE;
use crate::rules::{
    Odds,
    circus::{Act, Place, Show, ShowContext, Slot},
    odds::Goal,
    words::{count, join},
};

/// A plan that the search found, with its exact odds.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Suggestion {
    pub(crate) show: Show,
    pub(crate) odds: Odds,
    pub(super) goal: Goal,
    /// How many plans were scored.
    pub(super) tried: usize,
    /// Whether every line-up was among them, with its default checks.
    pub(super) tried_all: bool,
}

/// What one place or setting holds, before and after.
pub(crate) struct Change {
    pub(crate) what: String,
    pub(crate) before: String,
    pub(crate) after: String,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} (was {})", self.what, self.after, self.before)
    }
}

impl Suggestion {
    /// Only a show that cannot fail is proved best, since not every line-up is tuned.
    fn is_proved(&self) -> bool {
        self.goal == Goal::Success && self.goal.of(&self.odds) > 1.0 - NOISE
    }

    pub(crate) fn title(&self) -> &'static str {
        if self.is_proved() { "The best line-up" } else { "The best line-up found" }
    }

    /// How far it can be trusted.
    pub(crate) fn grounds(&self) -> String {
        let tried = count(self.tried, "plan");
        match (self.is_proved(), self.tried_all) {
            (true, _) => "It cannot fail.".into(),
            (false, true) => format!(
                "Every line-up was tried with default checks, and the best few were tuned: {tried} in all."
            ),
            (false, false) => format!("The best of {tried}. There are too many to try them all."),
        }
    }

    /// Every slot, and every role and setting that is in use, beside the same of `old`.
    pub(crate) fn beside(&self, old: &Show, context: &ShowContext) -> Vec<Change> {
        let row = |what: String, describe: &dyn Fn(&Show) -> String| Change {
            what,
            before: describe(old),
            after: describe(&self.show),
        };
        let slots = Slot::all()
            .map(|slot| row(slot.to_string(), &|show| describe_slot(show, slot, context)));
        let roles = context
            .roles
            .iter()
            .filter(|role| [old, &self.show].iter().any(|show| show.roles.contains_key(&role.id)));
        let roles = roles.map(|role| {
            let holder = |show: &Show| {
                show.occupant(&Place::Role(role.id.clone())).map(|id| context.name_of(id))
            };
            row(role.name.clone(), &|show| holder(show).unwrap_or_else(|| "no one".into()))
        });
        let aims = Act::all().map(|act| {
            row(format!("Aim in the {act}"), &|show| {
                let plan = &show.act(act).ringmaster;
                let target =
                    plan.performer.as_ref().map(|id| format!(", with {}", context.name_of(id)));
                format!("{}{}", plan.aim, target.unwrap_or_default())
            })
        });
        let general = [
            row("Clowns".into(), &|show| show.clowns.to_string()),
            row("The Barker".into(), &|show| {
                if show.barker_raises { "Raises" } else { "Never raises" }.into()
            }),
        ];
        slots
            .chain(roles)
            .chain(aims.chain(general).filter(|row| row.before != row.after))
            .collect()
    }

    pub(crate) fn changes(&self, old: &Show, context: &ShowContext) -> Vec<Change> {
        self.beside(old, context).into_iter().filter(|row| row.before != row.after).collect()
    }
}

fn describe_slot(show: &Show, slot: Slot, context: &ShowContext) -> String {
    let Some(plan) = show.slot(slot) else { return "no one".into() };
    let checks = (!plan.checks.is_empty()).then(|| format!("rolling {}", join(&plan.checks, ", ")));
    let costar = plan.costar.as_ref().map(|id| format!("with {} as Costar", context.name_of(id)));
    join([Some(context.name_of(&plan.performer)), checks, costar].into_iter().flatten(), ", ")
}
