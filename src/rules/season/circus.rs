//! The circus as one show finds it.

use std::collections::BTreeMap;

use super::{CarryOver, Promoter, SeasonTables, Upgrade};
use crate::rules::{
    Level, Spread,
    circus::{PaperTry, PerformerId, PlannedTry, Show, ShowContext},
};

/// All that a show's plans depend on and cannot change.
#[derive(Clone, Debug)]
pub(crate) struct Circus {
    /// Before anything that is bought or rolled.
    pub(crate) context: ShowContext,
    pub(crate) tables: SeasonTables,
    pub(crate) carry_over: CarryOver,
    /// For each who has been in the ring, how many shows they have sat out since.
    pub(crate) shows_off_stage: BTreeMap<PerformerId, usize>,
    /// The PCs with a Society modifier.
    pub(crate) promoters: Vec<Promoter>,
    pub(crate) party_level: Level,
    /// The gold that there is for this show, with what its chosen plan spends given back.
    pub(crate) purse: i64,
    /// The one-show upgrades that it may have.
    pub(crate) for_sale: Vec<Upgrade>,
}

impl Circus {
    /// A show that has started has a context of its own.
    pub(crate) fn context_for(&self, show: &Show) -> ShowContext {
        match &show.night {
            Some(night) => night.context.clone(),
            None => self.context.clone().prepared(show, &self.tables, &self.carry_over),
        }
    }

    /// `who`, if they can promote and are not busy in the week of `show`.
    pub(crate) fn promoter(&self, show: &Show, who: &PerformerId) -> Option<&Promoter> {
        let found = self.promoters.iter().find(|promoter| promoter.id == *who);
        found.filter(|_| !show.preparation.busy.contains(who))
    }

    /// Who makes one planned try, if they can, and who helps.
    pub(crate) fn promoters_of(
        &self,
        show: &Show,
        planned: &PlannedTry,
    ) -> Option<(&Promoter, Option<&Promoter>)> {
        let helper = planned.helper.as_ref().filter(|helper| **helper != planned.performer);
        let helper = helper.and_then(|helper| self.promoter(show, helper));
        Some((self.promoter(show, &planned.performer)?, helper))
    }

    /// The Anticipation that one planned try brings, if its promoter can make it.
    pub(crate) fn planned_try(&self, show: &Show, planned: &PlannedTry) -> Option<Spread> {
        let (promoter, helper) = self.promoters_of(show, planned)?;
        Some(promoter.anticipation(helper, self.party_level))
    }

    /// The Anticipation that the tries bring whose rolls are not known.
    pub(crate) fn promotion(&self, show: &Show) -> Spread {
        let open = show.open_tries().iter().filter_map(|planned| self.planned_try(show, planned));
        let on_paper = show.night.iter().flat_map(|night| night.paper_tries());
        let tries = open.chain(on_paper.map(PaperTry::anticipation));
        tries.fold(Spread::exactly(0), |total, one| total.plus(&one))
    }

    /// The open tries of a `show` that was played on paper.
    pub(crate) fn paper_tries(&self, show: &Show) -> Vec<PaperTry> {
        let tries = show.open_tries().iter().filter_map(|planned| self.promoters_of(show, planned));
        let kept = |(promoter, helper): (&Promoter, Option<&Promoter>)| PaperTry {
            promoter: promoter.clone(),
            helper: helper.cloned(),
            party_level: self.party_level,
        };
        tries.map(kept).collect()
    }

    /// Those who may be asked to promote, each with their best helper. The best come first.
    pub(crate) fn best_tries(&self, show: &Show) -> Vec<PlannedTry> {
        let is_free = |who: &&Promoter| {
            !show.away.contains(&who.id) && self.promoter(show, &who.id).is_some()
        };
        let mut free: Vec<_> = self.promoters.iter().filter(is_free).collect();
        free.sort_by_key(|promoter| -promoter.society.total());
        let planned = |promoter: &&Promoter| {
            let helper = free.iter().copied().find(|helper| helper.id != promoter.id);
            let mean = promoter.anticipation(helper, self.party_level).mean();
            let helper = helper.map(|helper| helper.id.clone());
            (mean, PlannedTry { performer: promoter.id.clone(), helper })
        };
        let mut tries: Vec<_> = free.iter().map(planned).collect();
        tries.sort_by(|one, other| other.0.total_cmp(&one.0));
        tries.into_iter().map(|(_, planned)| planned).collect()
    }
}
