//! Fills in what an earlier version of the file did not store.

use std::sync::Arc;

use crate::campaign::Campaign;

impl Campaign {
    /// Changes nothing in a campaign that is up to date.
    pub(super) fn migrate(&mut self) {
        self.store_missing_results();
        self.store_missing_recovery_dcs();
        self.part_the_notes();
    }

    /// Version 2 had only `notes`. In a campaign they are the GM's, and in a character file the
    /// player's. To a merge they are all new, since the other side has none of the player's yet.
    fn part_the_notes(&mut self) {
        if self.is_character_file() {
            for character in self.troupe.iter_mut().filter(|one| !one.gm_notes.is_empty()) {
                let notes = std::mem::take(&mut character.gm_notes);
                character.player_notes =
                    format!("{notes}\n{}", character.player_notes).trim().into();
            }
        }
        for handout in self.handed_out.iter_mut().chain(self.returned.values_mut()) {
            Arc::make_mut(&mut handout.character).gm_notes.clear();
        }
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
