//! The shows in the order of the season, and what a later one takes for granted.

use super::{Campaign, PostingSource};
use crate::rules::{
    circus::{PerformerId, Show},
    season::{CarryOver, Money},
    words::count,
};

/// The books at one point in the season.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Balances {
    pub(crate) gold: Money,
    pub(crate) prestige: i64,
}

impl Campaign {
    /// The index of every show: those finished as they were played, then the rest as listed.
    pub(crate) fn tour(&self) -> Vec<usize> {
        let played = self.finished_shows().into_iter().map(|(index, ..)| index);
        let to_come = (0..self.shows.len()).filter(|&index| self.shows[index].verdict().is_none());
        played.chain(to_come).collect()
    }

    /// Before the first show, then after each with the lines written since. Nothing spent on a show
    /// counts until it is finished.
    pub(crate) fn balances_by_show(&self) -> Vec<Balances> {
        let mut by_show = Vec::new();
        for line in self.books() {
            if !matches!(line.source, PostingSource::Costs(_)) {
                by_show.truncate(line.shows_played);
                by_show.push(Balances { gold: line.gold_after, prestige: line.prestige_after });
            }
        }
        by_show
    }

    /// A performer's name, as `show` remembers it if it has started.
    pub(crate) fn name_in(&self, show: &Show, id: &PerformerId) -> String {
        match show.night.as_ref().and_then(|night| night.context.member(id)) {
            Some(member) => member.name.clone(),
            None => self.name_of(id),
        }
    }

    /// The unfinished shows that are listed before the one with this index.
    fn shows_ahead_of(&self, index: usize) -> impl Iterator<Item = &Show> {
        self.shows[..index].iter().map(AsRef::as_ref).filter(|show| show.verdict().is_none())
    }

    /// What the plan with this index inherits. Merchandise and injuries last for one show, so a
    /// later plan has neither, but for a recovery that has been rolled for it.
    pub(super) fn carry_over_to(&self, index: usize) -> CarryOver {
        let mut carry_over = self.carry_over();
        if self.shows_ahead_of(index).next().is_some() {
            let rolled = &self.shows[index].preparation.recoveries;
            carry_over.anticipation = 0;
            carry_over.injured.retain(|id| rolled.contains_key(id));
        }
        carry_over
    }

    /// What the figures of a plan assume about the shows before it. `None` for the next show.
    pub(crate) fn assumptions(&self, index: usize) -> Option<String> {
        if self.shows[index].night.is_some() {
            return None;
        }
        let ahead = match self.shows_ahead_of(index).collect::<Vec<_>>()[..] {
            [] => return None,
            [only] => format!("“{}” comes", only.name),
            ref many => format!("{} come", count(many.len(), "show")),
        };
        Some(format!(
            "{ahead} first. This assumes today’s Prestige of {}, levels and upgrades, with no one \
             injured and no merchandise carried over.",
            self.current_prestige()
        ))
    }
}
