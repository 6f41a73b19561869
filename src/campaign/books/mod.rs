//! Gold, Prestige and upgrades over the season. No balance is stored: each is a sum.

mod ledger;
mod purchases;

use std::sync::Arc;

pub(super) use self::ledger::Ledger;
pub(crate) use self::ledger::LedgerEntry;
use super::{Campaign, ShowId, Shows};
use crate::rules::{Score, season::Money};

/// The opening balances, the ledger and the shows, read together.
#[derive(Clone, Copy)]
pub(crate) struct Books<'a> {
    opening_gold: Money,
    opening_prestige: Score,
    ledger: &'a Ledger,
    shows: &'a Shows,
}

/// The books at one point in the season.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Balances {
    pub(crate) gold: Money,
    pub(crate) prestige: i64,
}

/// A line of the books, with the balances after it.
pub(crate) struct Posting {
    pub(crate) source: PostingSource,
    pub(crate) shows_played: usize,
    pub(crate) note: String,
    pub(crate) gold: Money,
    pub(crate) prestige: i64,
    pub(crate) gold_after: Money,
    pub(crate) prestige_after: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PostingSource {
    Opening,
    Entry(usize),
    /// What was spent before this show.
    Costs(ShowId),
    Takings(ShowId),
}

impl Campaign {
    pub(crate) fn books(&self) -> Books<'_> {
        let Self { gold, prestige, ledger, shows, .. } = self;
        Books { opening_gold: *gold, opening_prestige: *prestige, ledger, shows }
    }

    pub(crate) fn write_entry(&mut self, entry: LedgerEntry) {
        self.ledger.write(LedgerEntry { after_show: self.shows.played(), ..entry });
    }
}

impl Books<'_> {
    pub(crate) fn prestige(self) -> Score {
        let earned =
            self.shows.iter().filter_map(|show| show.verdict()).map(|verdict| verdict.prestige);
        let written = self.ledger.iter().map(|entry| entry.prestige.get());
        Score::new(earned.chain(written).fold(self.opening_prestige.get(), i32::saturating_add))
    }

    /// The whole gold pieces in the purse, which is what prices are in.
    pub(crate) fn gold(self) -> i64 {
        self.purse().whole_gold()
    }

    /// What the circus would owe after `spending` that much now, if anything.
    pub(crate) fn debt_after(self, spending: i32) -> Option<i64> {
        let debt = i64::from(spending) - self.gold();
        (spending > 0 && debt > 0).then_some(debt)
    }

    pub(crate) fn purse(self) -> Money {
        let net = |show_id: ShowId| {
            self.shows[show_id].verdict().map_or(0, |verdict| verdict.payout)
                - self.shows.paid_for(show_id)
        };
        let written = self.ledger.iter().map(|entry| entry.gold).chain([self.opening_gold]);
        self.shows.ids().map(net).map(Money::gold).chain(written).sum()
    }

    /// Everything that has moved gold or Prestige, the oldest first.
    pub(crate) fn postings(self) -> Vec<Posting> {
        let mut books = Postings::default();
        books.post(
            PostingSource::Opening,
            "Opening balance".into(),
            self.opening_gold,
            self.opening_prestige.get(),
        );
        let mut entries: Vec<_> = self.ledger.iter().enumerate().collect();
        entries.sort_by_key(|(_, entry)| entry.after_show);
        let mut entries = entries.into_iter().peekable();
        // Entries come after the show that they follow, and before the next one's costs.
        let mut post_entries = |books: &mut Postings, shows_played: usize| {
            let is_due = |(_, entry): &(_, &Arc<LedgerEntry>)| {
                entry.after_show.get() as usize <= shows_played
            };
            while let Some((index, entry)) = entries.next_if(is_due) {
                books.post(
                    PostingSource::Entry(index),
                    entry.note.clone(),
                    entry.gold,
                    entry.prestige.get(),
                );
            }
        };
        for (shows_played, (show_id, show, verdict)) in
            self.shows.finished().into_iter().enumerate()
        {
            post_entries(&mut books, shows_played);
            self.post_costs(show_id, &mut books);
            let note = format!("{}: {}", show.name, verdict.headline().to_lowercase());
            books.post(
                PostingSource::Takings(show_id),
                note,
                Money::gold(verdict.payout),
                verdict.prestige,
            );
        }
        post_entries(&mut books, usize::MAX);
        for (show_id, _) in self.shows.unfinished() {
            self.post_costs(show_id, &mut books);
        }
        books.0
    }

    fn post_costs(self, show_id: ShowId, books: &mut Postings) {
        let spent = self.shows.paid_for(show_id);
        if spent > 0 {
            let note = format!("{}: advertising and purchases", self.shows[show_id].name);
            books.post(PostingSource::Costs(show_id), note, Money::gold(-spent), 0);
        }
    }

    /// Before the first show, then after each with the lines written since. Nothing spent on a show
    /// counts until it is finished.
    pub(crate) fn balances_by_show(self) -> Vec<Balances> {
        let mut by_show = Vec::new();
        for line in self.postings() {
            if !matches!(line.source, PostingSource::Costs(_)) {
                by_show.truncate(line.shows_played);
                by_show.push(Balances { gold: line.gold_after, prestige: line.prestige_after });
            }
        }
        by_show
    }
}

#[derive(Default)]
struct Postings(Vec<Posting>);

impl Postings {
    fn post(&mut self, source: PostingSource, note: String, gold: Money, prestige: i32) {
        let (last, prestige) = (self.0.last(), i64::from(prestige));
        let is_a_show = matches!(source, PostingSource::Takings(_));
        self.0.push(Posting {
            source,
            shows_played: last.map_or(0, |last| last.shows_played) + usize::from(is_a_show),
            note,
            gold,
            prestige,
            gold_after: last.map_or(gold, |last| last.gold_after + gold),
            prestige_after: last.map_or(0, |last| last.prestige_after) + prestige,
        });
    }
}
