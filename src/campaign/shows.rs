//! Finding, adding and resolving shows.

use std::{collections::BTreeSet, sync::Arc};

use super::{Campaign, MOST_SHOWS, unused_name};
use crate::rules::{
    Odds,
    circus::{Bill, Fault, LegalBill, Member, PerformerId, Show, ShowContext, Unplayable},
    forecast::NoForecast,
    odds::{Cancel, Solver, Unsolved},
    refuse,
    words::join,
};

type Members = Vec<Arc<Member>>;

/// Why a show has no odds. Its `Display` is a message for the user.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ShowError(String);

impl ShowError {
    pub(super) fn new(reason: impl ToString) -> Self {
        Self(reason.to_string())
    }

    pub(super) fn unplayable(show: &Show, reason: &Unplayable) -> Self {
        Self(match reason {
            Unplayable::Empty => format!("No one is on the bill of “{}”.", show.name),
            Unplayable::Illegal(_) => {
                format!("The plan of “{}” breaks the rules. {reason}", show.name)
            }
        })
    }

    pub(super) fn no_forecast(show: &Show, reason: &NoForecast) -> Self {
        match reason {
            NoForecast::Unplayable(reason) => Self::unplayable(show, reason),
            _ => Self(reason.to_string()),
        }
    }
}

impl From<Unsolved> for ShowError {
    fn from(unsolved: Unsolved) -> Self {
        Self(unsolved.to_string())
    }
}

/// A show with everything that it depends on, worked out once.
pub(crate) struct ResolvedShow {
    pub(crate) show: Arc<Show>,
    pub(crate) context: ShowContext,
    pub(crate) faults: Vec<Fault>,
    /// With anything at fault left out: fit to draw, but see [`Self::legal`].
    pub(crate) bill: Bill,
    legal: Result<LegalBill, Unplayable>,
    /// Those injured in the last show who have yet to roll to recover.
    pub(crate) convalescents: Vec<PerformerId>,
}

impl ResolvedShow {
    pub(crate) fn new(
        show: Arc<Show>,
        context: ShowContext,
        convalescents: Vec<PerformerId>,
    ) -> Self {
        let legal = LegalBill::new(&show, &context);
        let bill = match &legal {
            _ if show.night.is_none() && context.has_open_targets() => {
                Bill::as_far_as_known(&show, &context)
            }
            Ok(legal) => Bill::clone(legal),
            Err(_) => Bill::new(&show, &context),
        };
        let faults = match &legal {
            Err(Unplayable::Illegal(faults)) => faults.clone(),
            _ => Vec::new(),
        };
        Self { show, context, faults, bill, legal, convalescents }
    }

    pub(crate) fn legal(&self) -> Result<&LegalBill, ShowError> {
        self.legal.as_ref().map_err(|reason| ShowError::unplayable(&self.show, reason))
    }

    pub(crate) fn odds(&self, cancel: &Cancel) -> Result<Odds, ShowError> {
        Ok(Solver::new(self.legal()?, cancel).odds()?)
    }

    /// The slots and roles whose holders will be there.
    pub(super) fn places_filled(&self) -> usize {
        let Self { show, context, .. } = self;
        let members = show.places().filter_map(|(_, id)| context.member(id));
        members.filter(|member| context.absence(show, member).is_none()).count()
    }

    pub(crate) fn warnings(&self) -> Vec<String> {
        if self.show.night.is_some() {
            return Vec::new();
        }
        let Self { show, context, .. } = self;
        let recoveries = self.convalescents.iter().map(|id| {
            format!("After an injury, {} must pass a flat check to go on.", context.name_of(id))
        });
        recoveries
            .chain(show.gm_rulings(context))
            .chain(self.bill.warnings(show, context))
            .collect()
    }
}

impl Campaign {
    /// The exact odds of the show with this name, or of the first one not yet performed.
    ///
    /// # Errors
    /// If there is no such show, or its plan breaks the rules.
    pub fn odds(&self, show: Option<&str>) -> Result<Odds, ShowError> {
        self.resolve(self.find_show(show)?).odds(&Cancel::default())
    }

    /// The index of the show with this name, or of the first one not yet performed.
    pub(crate) fn find_show(&self, name: Option<&str>) -> Result<usize, ShowError> {
        let names =
            || join(self.shows.iter().take(20).map(|show| format!("“{}”", show.name)), ", ");
        let Some(name) = name.filter(|_| !self.shows.is_empty()) else {
            return self.next_show().ok_or_else(|| {
                ShowError("This campaign has no show still to be performed.".into())
            });
        };
        let find = |same: &dyn Fn(&str) -> bool| {
            (0..self.shows.len()).filter(|&index| same(&self.shows[index].name)).collect()
        };
        let mut found: Vec<_> = find(&|other| other == name);
        if found.is_empty() {
            found = find(&|other| other.trim().to_lowercase() == name.trim().to_lowercase());
        }
        match found[..] {
            [index] => Ok(index),
            [] => Err(ShowError(format!("No show is called “{name}”. The shows are {}.", names()))),
            _ => Err(ShowError(format!(
                "{} shows are called “{name}”. Rename one of them.",
                found.len()
            ))),
        }
    }

    /// The first show not yet performed.
    pub(crate) fn next_show(&self) -> Option<usize> {
        self.shows.iter().position(|show| show.verdict().is_none())
    }

    /// The shows that have not started, and so follow the roster as it changes.
    pub(super) fn unstarted_shows(&self) -> impl Iterator<Item = &Show> {
        self.shows.iter().map(Arc::as_ref).filter(|show| show.night.is_none())
    }

    pub(super) fn unstarted_shows_mut(&mut self) -> impl Iterator<Item = &mut Arc<Show>> {
        self.shows.iter_mut().filter(|show| show.night.is_none())
    }

    pub(crate) fn resolve(&self, index: usize) -> ResolvedShow {
        self.resolve_with(index, || self.members())
    }

    /// Every show that is not finished. The roster is rated once for all of them.
    pub(crate) fn resolve_unfinished(&self) -> impl Iterator<Item = ResolvedShow> {
        let members = self.members();
        let unfinished =
            (0..self.shows.len()).filter(|&index| self.shows[index].verdict().is_none());
        unfinished.map(move |index| self.resolve_with(index, || members.clone()))
    }

    /// A show that has started has members of its own, and does not ask for these.
    pub(crate) fn resolve_with(
        &self,
        index: usize,
        members: impl FnOnce() -> Members,
    ) -> ResolvedShow {
        let show = &self.shows[index];
        if let Some(night) = &show.night {
            return ResolvedShow::new(Arc::clone(show), night.context.clone(), Vec::new());
        }
        let carry_over = self.carry_over_to(index);
        let context =
            self.common_context(show, members()).prepared(show, &self.tables, &carry_over);
        let convalescents =
            context.convalescents(show, &carry_over.injured).into_iter().cloned().collect();
        ResolvedShow::new(Arc::clone(show), context, convalescents)
    }

    /// What `show` would depend on if it started now.
    pub(crate) fn live_context(&self, show: &Show) -> ShowContext {
        self.common_context(show, self.members()).prepared(show, &self.tables, &self.carry_over())
    }

    /// Rates the whole roster, which is the costly part of resolving a show.
    pub(super) fn members(&self) -> Members {
        Member::all(&self.performers).into_iter().map(Arc::new).collect()
    }

    /// The part of a context that is the same for every plan of `show`.
    pub(super) fn common_context(&self, show: &Show, members: Members) -> ShowContext {
        ShowContext {
            prestige: self.current_prestige(),
            rules: self.circus_rules,
            payouts: self.tables.payouts,
            members,
            roles: self.roles(),
            influences: Vec::new(),
        }
        .with_gm_modifiers(show)
    }

    /// Takes out of `show` what the roster no longer has, as it would have left a plan.
    pub(super) fn fit_to_roster(&self, show: &mut Show) {
        let roles = self.roles();
        show.roles.retain(|id, _| roles.iter().any(|role| role.id == *id));
        for id in show.everyone_named().cloned().collect::<BTreeSet<_>>() {
            match self.performer(&id) {
                Some(performer) if performer.retired => show.retire(&id),
                Some(performer) => show.keep_checks_of(performer),
                None => show.forget(&id),
            }
        }
        show.drop_stale_references();
    }

    pub(crate) fn may_add_show(&self) -> Result<(), String> {
        refuse(
            self.shows.len() >= MOST_SHOWS,
            format!("A campaign holds at most {MOST_SHOWS} shows."),
        )
    }

    pub(crate) fn new_show(&self) -> Show {
        if self.shows.is_empty() {
            Show::first()
        } else {
            Show::named(format!("Show {}", self.shows.len() + 1))
        }
    }

    /// The line-up of the show with this index, for a new week: nothing bought, rolled or away.
    pub(crate) fn next_week_of(&self, index: usize) -> Show {
        let Show { name, date, anticipation, excitement, notes, away, gm_modifiers, .. } =
            self.new_show();
        Show {
            name,
            date,
            anticipation,
            excitement,
            notes,
            away,
            gm_modifiers,
            ..self.shows[index].fresh_copy()
        }
    }

    /// The chosen line-up, with nothing bought or rolled. That of a finished show is for a later week.
    pub(crate) fn duplicate_of(&self, index: usize) -> Show {
        let show = &self.shows[index];
        if show.verdict().is_some() { self.next_week_of(index) } else { show.fresh_copy() }
    }

    /// Adds `show` last, under a name that no other has.
    pub(crate) fn add_show(&mut self, mut show: Show) {
        if self.may_add_show().is_ok() {
            self.fit_to_roster(&mut show);
            show.name = unused_name(&show.name, ' ', |name| {
                self.shows.iter().any(|other| other.name == name)
            });
            self.shows.push(Arc::new(show));
        }
    }
}
