//! The campaign's coming weeks, for the outlook.

use super::{Campaign, ShowCount, ShowError, ShowId};
use crate::rules::{
    Level,
    circus::{Kind, Show, Unplayable},
    forecast::TrickTables,
    odds::Cancel,
    outlook::{Outlook, Pace, ShowsPerLevel, Week},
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
        let (pace, finished) = (self.pace(), self.shows.played().get() as usize);
        for played in 1..shows {
            if pace.has_a_level_after(finished + played) {
                ahead.level_up_the_party();
                circus = ahead.circus(first);
            }
            circus.carry_over.injured.clear();
            let show = later_plans
                .next()
                .map_or_else(|| ahead.shows.next_week_of(first), Show::fresh_copy);
            weeks.push(Week { circus: circus.clone(), show, tricks: tricks.clone() });
        }
        Outlook::new(&weeks, pace, gold, cancel, progress).map_err(ShowError::new)
    }

    /// The show under way, or else the next, which is added if need be.
    fn coming_show(&mut self) -> Result<ShowId, ShowError> {
        if self.shows.next().is_none() {
            self.add_show(self.shows.following_show()).map_err(ShowError::new)?;
        }
        self.shows.under_way().map_or_else(|| self.shows.find(None), Ok)
    }

    pub(crate) fn pace(&self) -> Pace {
        let marks = self.level_ups.iter().map(|show| show.get() as usize);
        Pace::new(marks, self.shows_per_level, &self.levels_so_far())
    }

    pub(crate) fn pace_so_far(&self) -> ShowsPerLevel {
        Pace::so_far(&self.levels_so_far())
    }

    /// That of the highest PC in each finished show, and now. A show with no PC counts as the next.
    fn levels_so_far(&self) -> Vec<Level> {
        let party = self.troupe.iter().filter(|one| one.is_in_the_party());
        let mut levels = vec![party.map(|pc| pc.creature.level).max().unwrap_or_default()];
        for (_, show, _) in self.shows.finished().into_iter().rev() {
            let cast = show.night.iter().flat_map(|night| &night.context.members);
            let highest = cast.filter(|one| one.kind == Kind::Pc).map(|pc| pc.level).max();
            levels.push(highest.unwrap_or(levels[levels.len() - 1]));
        }
        levels.reverse();
        levels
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
