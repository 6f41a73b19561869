//! The campaign's coming weeks, for the outlook.

use super::{Campaign, ShowCount, ShowError, ShowId};
use crate::rules::{
    circus::{Show, Unplayable},
    forecast::TrickTables,
    odds::Cancel,
    outlook::{Outlook, Week},
    season::Money,
};

impl Campaign {
    /// Over that many `shows`, at least one. `progress` hears how far it is, from 0 to 1.
    pub(crate) fn outlook(
        &self,
        shows: usize,
        cancel: &Cancel,
        progress: &(dyn Fn(f32) + Sync),
    ) -> Result<Outlook, ShowError> {
        let mut ahead = self.clone();
        let first = ahead.coming_show()?;
        let show = Show::clone(&ahead.shows[first]);
        let circus = ahead.circus(first);
        if let Err(reason @ Unplayable::Illegal(_)) =
            show.check_playable(&circus.context_for(&show))
        {
            return Err(ShowError::unplayable(&show, &reason));
        }
        let gold = ahead.books().purse() + Money::gold(ahead.shows.paid_for(first));
        let tricks = TrickTables::default();
        let mut weeks = vec![Week { circus, show, tricks: tricks.clone() }];
        let others = self.shows.unfinished().filter(|(other, _)| *other != first);
        let mut later_plans = others.map(|(_, show)| show).filter(|show| show.night.is_none());
        ahead.shows.get_mut(first).map_err(ShowError::new)?.gm_modifiers.clear();
        let mut circus = ahead.circus(first);
        for played in 1..shows {
            if self.level_ups.contains(&ShowCount::new(self.shows.played().get() + played as i32)) {
                ahead.level_up_the_party();
                circus = ahead.circus(first);
            }
            circus.carry_over.injured.clear();
            let show = later_plans
                .next()
                .map_or_else(|| ahead.shows.next_week_of(first), Show::fresh_copy);
            weeks.push(Week { circus: circus.clone(), show, tricks: tricks.clone() });
        }
        Outlook::new(&weeks, gold, cancel, progress).map_err(ShowError::new)
    }

    /// The show under way, or else the next, which is added if need be.
    fn coming_show(&mut self) -> Result<ShowId, ShowError> {
        if self.shows.next().is_none() {
            self.add_show(self.shows.following_show()).map_err(ShowError::new)?;
        }
        self.shows.under_way().map_or_else(|| self.shows.find(None), Ok)
    }

    /// Says whether the party will gain a level once that many shows are finished.
    pub(crate) fn expect_level_up(&mut self, after_show: ShowCount, is_expected: bool) {
        if is_expected {
            self.level_ups.insert(after_show);
        } else {
            self.level_ups.remove(&after_show);
        }
    }
}
