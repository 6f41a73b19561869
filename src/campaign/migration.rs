//! Fills in what a file from version 1 did not store.

use std::sync::Arc;

use super::Campaign;

impl Campaign {
    /// Changes nothing in a campaign that is up to date.
    pub(super) fn migrate(&mut self) {
        self.store_missing_results();
        self.store_missing_recovery_dcs();
    }

    /// Version 1 worked every result out again at each load.
    fn store_missing_results(&mut self) {
        for show in self.shows.iter_mut() {
            let Some(night) = &show.night else { continue };
            if night.finished.is_some() && night.verdict.is_none() {
                let mut night = Arc::clone(night);
                Arc::make_mut(&mut night).verdict = night.judge(show);
                Arc::make_mut(show).night = Some(night);
            }
        }
    }

    /// Version 1 judged a recovery again whenever the plan was looked at.
    fn store_missing_recovery_dcs(&mut self) {
        let mut members = None;
        for show_id in self.shows.ids().collect::<Vec<_>>() {
            if self.shows[show_id].preparation.has_unjudged_recoveries() {
                let rated = || members.get_or_insert_with(|| self.troupe.members()).clone();
                let dc = self.resolve_with(show_id, rated).bill.flat_check_dc();
                if let Ok(show) = self.shows.get_mut(show_id) {
                    show.preparation.judge_recoveries(dc);
                }
            }
        }
    }
}
