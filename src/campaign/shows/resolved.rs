//! A show with all that it takes from the troupe, the books and the shows before it.

use std::sync::Arc;

use itertools::Itertools;

use super::{ShowId, Shows};
use crate::{
    campaign::Campaign,
    rules::{
        Odds,
        circus::{Bill, Fault, LegalBill, Member, PerformerId, Show, ShowContext, Unplayable},
        forecast::{Forecast, Forecaster, NoForecast},
        odds::{Cancel, Goal, Solver, Unsolved},
        season::{CarryOver, Circus, Promoter},
        words::{count, list},
    },
};

type Members = Vec<Arc<Member>>;

/// Why a show has no odds. Its `Display` is a message for the user.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ShowError(String);

impl ShowError {
    pub(in crate::campaign) fn new(reason: impl ToString) -> Self {
        Self(reason.to_string())
    }

    pub(in crate::campaign) fn unplayable(show: &Show, reason: &Unplayable) -> Self {
        Self(match reason {
            Unplayable::Empty => format!("No one is on the bill of “{}”.", show.name),
            Unplayable::Illegal(_) => {
                format!("The plan of “{}” breaks the rules. {reason}", show.name)
            }
        })
    }

    fn no_forecast(show: &Show, reason: &NoForecast) -> Self {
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

    /// Of the show alone, which leaves out whatever is not [`Self::settled`].
    pub(crate) fn odds(&self, cancel: &Cancel) -> Result<Odds, ShowError> {
        Ok(Solver::new(self.legal()?, cancel).odds()?)
    }

    /// The bill, once nothing but dice for its starting scores is left to roll before it.
    pub(crate) fn settled(&self) -> Option<&LegalBill> {
        let Self { show, context, convalescents, .. } = self;
        let is_drawn = show.night.is_some()
            || (convalescents.is_empty() && !context.has_targets_to_draw(show));
        self.legal.as_ref().ok().filter(|_| is_drawn && self.unsettled().is_empty())
    }

    /// Which of the event and the promotion are still to be rolled.
    fn unsettled(&self) -> Vec<&'static str> {
        let show = &self.show;
        let (event, promotion) = match &show.night {
            Some(night) => (false, !night.paper_tries().is_empty()),
            None => (!show.preparation.has_its_event(), !show.open_tries().is_empty()),
        };
        [event.then_some("event"), promotion.then_some("promotion")].into_iter().flatten().collect()
    }

    /// Everyone who has yet to roll for it, in the ring or in the week before.
    pub(crate) fn rollers(&self) -> Vec<&Arc<Member>> {
        let tries = self.show.open_tries().iter();
        let promoters =
            tries.flat_map(|planned| [&planned.performer].into_iter().chain(&planned.helper));
        let in_the_week =
            promoters.chain(&self.convalescents).filter_map(|id| self.context.member(id));
        self.bill.rollers().chain(in_the_week).unique_by(|member| &member.id).collect()
    }

    /// The slots and roles whose holders will be there.
    pub(super) fn places_filled(&self) -> usize {
        let Self { show, context, .. } = self;
        let members = show.places().filter_map(|(_, id)| context.member(id));
        members.filter(|member| context.absence(show, member).is_none()).count()
    }

    pub(crate) fn warnings(&self) -> Vec<String> {
        let injured = self.convalescents.iter().filter(|_| self.show.night.is_none());
        let recoveries = injured.map(|id| {
            let name = self.context.name_of(id);
            format!("After an injury, {name} must pass a flat check to go on.")
        });
        recoveries.chain(self.plan_warnings()).collect()
    }

    /// [`Self::warnings`] without the recoveries, for where those are rolled.
    pub(crate) fn plan_warnings(&self) -> Vec<String> {
        let Self { show, context, bill, .. } = self;
        if show.night.is_some() {
            return Vec::new();
        }
        show.gm_rulings(context).into_iter().chain(bill.warnings(show, context)).collect()
    }
}

impl Shows {
    /// The unfinished shows that are listed before this one.
    fn ahead_of(&self, show_id: ShowId) -> impl Iterator<Item = &Show> {
        self.unfinished().take_while(move |(other, _)| *other < show_id).map(|(_, show)| show)
    }
}

impl Campaign {
    /// Over all that is still to be rolled. With nothing left, the show alone is quicker to solve.
    pub(crate) fn odds(&self, show_id: ShowId, cancel: &Cancel) -> Result<Odds, ShowError> {
        match self.resolve(show_id).settled() {
            Some(bill) => Ok(Solver::new(bill, cancel).odds()?),
            None => Ok(self.forecast(show_id, cancel)?.odds),
        }
    }

    /// [`Self::odds`] with best play, which needs the event and the promotion settled.
    pub(crate) fn best_odds(
        &self,
        show_id: ShowId,
        goal: Goal,
        cancel: &Cancel,
    ) -> Result<Odds, ShowError> {
        let resolved = self.resolve(show_id);
        if let Some(bill) = resolved.settled() {
            return Ok(Solver::new(bill, cancel).best_odds(goal)?);
        }
        resolved.legal()?;
        let (show, open) = (&resolved.show, resolved.unsettled());
        if !open.is_empty() {
            let (open, name) = (list(open), &show.name);
            return Err(ShowError(format!("For best play, settle the {open} of “{name}” first.")));
        }
        let odds = Forecaster::new(&self.circus(show_id), cancel).best_odds(show, goal);
        odds.map_err(|reason| ShowError::no_forecast(show, &reason))
    }

    /// Of a show that has started, it is the odds that it started with.
    pub(crate) fn forecast(&self, show_id: ShowId, cancel: &Cancel) -> Result<Forecast, ShowError> {
        let show = &self.shows[show_id];
        let forecast = Forecaster::new(&self.circus(show_id), cancel).forecast(show);
        forecast.map_err(|reason| ShowError::no_forecast(show, &reason))
    }

    pub(crate) fn resolve(&self, show_id: ShowId) -> ResolvedShow {
        self.resolve_with(show_id, || self.troupe.members())
    }

    /// Every show that is not finished. The roster is rated once for all of them.
    pub(crate) fn resolve_unfinished(&self) -> impl Iterator<Item = ResolvedShow> {
        let members = self.troupe.members();
        self.shows
            .unfinished()
            .map(move |(show_id, _)| self.resolve_with(show_id, || members.clone()))
    }

    /// A show that has started has members of its own, and does not ask for these.
    pub(crate) fn resolve_with(
        &self,
        show_id: ShowId,
        members: impl FnOnce() -> Members,
    ) -> ResolvedShow {
        let show = &self.shows[show_id];
        if let Some(night) = &show.night {
            return ResolvedShow::new(Arc::clone(show), night.context.clone(), Vec::new());
        }
        let carry_over = self.carry_over_to(show_id);
        let context =
            self.common_context(show, members()).prepared(show, &self.tables, &carry_over);
        let convalescents =
            context.convalescents(show, &carry_over.injured).into_iter().cloned().collect();
        ResolvedShow::new(Arc::clone(show), context, convalescents)
    }

    /// What `show` would depend on if it started now.
    pub(crate) fn live_context(&self, show: &Show) -> ShowContext {
        let (members, influences) = if show.preparation.in_the_area {
            (self.members_in_the_area(show), self.influences_of_the_area(show))
        } else {
            (self.troupe.members(), Vec::new())
        };
        let context = ShowContext { influences, ..self.common_context(show, members) };
        context.prepared(show, &self.tables, &self.carry_over())
    }

    /// The part of a context that is the same for every plan of `show`.
    fn common_context(&self, show: &Show, members: Members) -> ShowContext {
        ShowContext {
            prestige: self.books().prestige(),
            rules: self.circus_rules,
            payouts: self.tables.payouts,
            members,
            roles: self.roles.all(),
            influences: Vec::new(),
        }
        .with_gm_modifiers(show)
    }

    /// The circus as this show finds it.
    pub(crate) fn circus(&self, show_id: ShowId) -> Circus {
        let is_for_sale = |upgrade: &&_| self.may_buy(upgrade, Some(show_id)).is_ok();
        let one_show = self.tables.upgrades().iter().filter(|upgrade| !upgrade.is_permanent());
        Circus {
            context: self.common_context(&self.shows[show_id], self.troupe.members()),
            tables: self.tables.clone(),
            carry_over: self.carry_over_to(show_id),
            shows_off_stage: self.shows.off_stage_before(show_id),
            promoters: self.troupe.iter().filter_map(|who| Promoter::new(who).ok()).collect(),
            party_level: self.current_party_level(),
            purse: self.books().gold() + self.shows.paid_for(show_id),
            for_sale: one_show.filter(is_for_sale).cloned().collect(),
        }
    }

    /// What the next show inherits.
    fn carry_over(&self) -> CarryOver {
        let last = self.shows.finished().pop().map(|(.., verdict)| verdict);
        CarryOver {
            upgrades: self.ledger.owned_upgrades().into_iter().cloned().collect(),
            anticipation: last.map_or(0, |verdict| verdict.carry_over),
            injured: self.injured(),
        }
    }

    /// What this plan inherits. Merchandise and injuries last for one show, so a
    /// later plan has neither, but for a recovery that has been rolled for it.
    fn carry_over_to(&self, show_id: ShowId) -> CarryOver {
        let mut carry_over = self.carry_over();
        if self.shows.ahead_of(show_id).next().is_some() {
            let rolled = &self.shows[show_id].preparation.recoveries;
            carry_over.anticipation = 0;
            carry_over.injured.retain(|id| rolled.contains_key(id));
        }
        carry_over
    }

    /// What the figures of a plan assume about the shows before it. `None` for the next show.
    pub(crate) fn assumptions(&self, show_id: ShowId) -> Option<String> {
        if self.shows[show_id].night.is_some() {
            return None;
        }
        let ahead = match self.shows.ahead_of(show_id).collect::<Vec<_>>()[..] {
            [] => return None,
            [only] => format!("“{}” comes", only.name),
            ref many => format!("{} come", count(many.len(), "show")),
        };
        Some(format!(
            "{ahead} first. This assumes today’s Prestige of {}, levels and upgrades, with no one \
             injured and no merchandise carried over.",
            self.books().prestige()
        ))
    }
}
