//! Gold, Prestige and upgrades over the season. No balance is stored: each is a sum.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Campaign, unused_name};
use crate::rules::{
    Level, Ranged, Score,
    circus::{Id, Show, Verdict},
    is_default,
    season::{CarryOver, Money, Tables, Upgrade},
};

/// A point in the season, as the number of shows that are finished by then.
pub(crate) type ShowCount = Ranged<0, 1_000_000>;

/// A line that the GM wrote, or the purchase of a permanent upgrade.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, expecting = "a line of the ledger")]
pub(crate) struct LedgerEntry {
    pub(crate) after_show: ShowCount,
    pub(crate) note: String,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) gold: Money,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) prestige: Score,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) upgrade: Option<Id>,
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
    /// What was spent before the show with this index.
    Costs(usize),
    Takings(usize),
}

impl Campaign {
    /// The finished shows with their indexes, in the order that they were played.
    pub(crate) fn finished_shows(&self) -> Vec<(usize, &Show, &Verdict)> {
        let shows = self.shows.iter().enumerate();
        let mut finished: Vec<_> =
            shows.filter_map(|(index, show)| Some((index, &**show, show.verdict()?))).collect();
        finished.sort_by_key(|(_, show, _)| show.night.as_ref().map(|night| night.finished));
        finished
    }

    pub(crate) fn shows_played(&self) -> ShowCount {
        ShowCount::new(self.shows.iter().filter(|show| show.verdict().is_some()).count() as i32)
    }

    pub(crate) fn current_prestige(&self) -> Score {
        let earned =
            self.shows.iter().filter_map(|show| show.verdict()).map(|verdict| verdict.prestige);
        let written = self.ledger.iter().map(|entry| entry.prestige.get());
        Score::new(earned.chain(written).fold(self.prestige.get(), i32::saturating_add))
    }

    /// What the purse has paid for the show with this index. It pays for those that have started,
    /// and for the next one's chosen plan. All else is pencilled in.
    pub(crate) fn paid_for(&self, index: usize) -> i64 {
        let show = &self.shows[index];
        let spent = show.preparation.spent();
        if spent > 0 && (show.night.is_some() || self.next_show() == Some(index)) {
            spent
        } else {
            0
        }
    }

    /// The whole gold pieces in the purse, which is what prices are in.
    pub(crate) fn current_gold(&self) -> i64 {
        self.purse().whole_gold()
    }

    /// What the circus would owe after `spending` that much now, if anything.
    pub(crate) fn debt_after(&self, spending: i32) -> Option<i64> {
        let debt = i64::from(spending) - self.current_gold();
        (spending > 0 && debt > 0).then_some(debt)
    }

    pub(crate) fn purse(&self) -> Money {
        let net = |index: usize| {
            self.shows[index].verdict().map_or(0, |verdict| verdict.payout) - self.paid_for(index)
        };
        let written = self.ledger.iter().map(|entry| entry.gold).chain([self.gold]);
        (0..self.shows.len()).map(net).map(Money::gold).chain(written).sum()
    }

    /// The highest PC's, unless the GM has set it.
    pub(crate) fn current_party_level(&self) -> Level {
        let pcs = self.performers.iter().filter(|performer| performer.is_in_the_party());
        self.party_level.or_else(|| pcs.map(|pc| pc.level).max()).unwrap_or_default()
    }

    pub(crate) fn owned_upgrades(&self) -> Vec<&Id> {
        self.ledger.iter().filter_map(|entry| entry.upgrade.as_ref()).collect()
    }

    /// An id for a new event or upgrade. One that a show or the ledger remembers is not reused.
    pub(crate) fn unused_table_id(&self, stem: &str) -> Id {
        let weeks = self.shows.iter().map(|show| &show.preparation);
        let remembered: Vec<_> = weeks
            .flat_map(|week| week.bought().chain(week.events()))
            .chain(self.owned_upgrades())
            .collect();
        let taken = |id: &str| {
            let id = Id::from(id);
            remembered.contains(&&id)
                || self.tables.event(&id).is_some()
                || self.tables.upgrade(&id).is_some()
        };
        unused_name(stem, '_', taken).as_str().into()
    }

    /// A row that has left a table leaves the plans too, and no upgrade needs it any more.
    pub(crate) fn set_tables(&mut self, mut tables: Tables) {
        let mut upgrades = tables.upgrades().to_vec();
        for upgrade in &mut upgrades {
            upgrade.needs = upgrade.needs.take().filter(|needed| tables.upgrade(needed).is_some());
        }
        tables.set_upgrades(upgrades);
        let ids = |tables: &Tables| -> Vec<Id> {
            let events = tables.events().iter().map(|event| event.id.clone());
            events.chain(tables.upgrades().iter().map(|upgrade| upgrade.id.clone())).collect()
        };
        let (before, after) = (ids(&self.tables), ids(&tables));
        self.tables = tables;
        for removed in before.iter().filter(|id| !after.contains(id)) {
            for show in self.unstarted_shows_mut() {
                Arc::make_mut(show).edit_each_plan(|plan| plan.preparation.cancel(removed));
            }
        }
    }

    /// What the next show inherits.
    pub(crate) fn carry_over(&self) -> CarryOver {
        let last = self.finished_shows().pop().map(|(.., verdict)| verdict);
        CarryOver {
            upgrades: self.owned_upgrades().into_iter().cloned().collect(),
            anticipation: last.map_or(0, |verdict| verdict.carry_over),
            injured: self.injured(),
        }
    }

    pub(crate) fn write_entry(&mut self, entry: LedgerEntry) {
        let after_show = self.shows_played();
        self.ledger.push(Arc::new(LedgerEntry { after_show, ..entry }));
    }

    /// Whether `upgrade` may be bought now, for the show with this index if it lasts only one.
    pub(crate) fn may_buy(&self, upgrade: &Upgrade, index: usize) -> Result<(), String> {
        if !upgrade.is_permanent() {
            self.may_change_plan(index)?;
        }
        let plans = self.shows.iter().enumerate().filter(|(_, show)| show.verdict().is_none());
        let (earlier, later): (Vec<_>, Vec<_>) =
            plans.filter(|(other, _)| *other != index).partition(|(other, _)| *other < index);
        let last_played = self.finished_shows().pop().map(|(_, show, _)| show);
        // Any plan may be played next, whatever its place in the list.
        let planned = earlier.last().into_iter().chain(later.first()).map(|(_, show)| &***show);
        let neighbours = planned.chain(last_played);
        let next_door: Vec<_> = neighbours.flat_map(|show| show.preparation.bought()).collect();
        upgrade.may_buy(&self.tables, self.current_prestige(), &self.owned_upgrades(), &next_door)
    }

    pub(crate) fn buy(&mut self, upgrade: &Upgrade, index: usize) -> Result<(), String> {
        self.may_buy(upgrade, index)?;
        if upgrade.is_permanent() {
            self.write_entry(LedgerEntry {
                note: format!("Bought: {}", upgrade.name),
                gold: Money::gold(-upgrade.gold.get()),
                prestige: Score::new(upgrade.prestige_gained()),
                upgrade: Some(upgrade.id.clone()),
                ..LedgerEntry::default()
            });
        } else if let Some(show) = self.shows.get_mut(index) {
            Arc::make_mut(show).preparation.buy(upgrade, &self.tables);
        }
        Ok(())
    }

    /// For a group that had it before it kept its books here: no gold or Prestige changes.
    pub(crate) fn enter_as_owned(&mut self, upgrade: &Upgrade) {
        let (note, upgrade) =
            (format!("Already owned: {}", upgrade.name), Some(upgrade.id.clone()));
        self.write_entry(LedgerEntry { note, upgrade, ..LedgerEntry::default() });
    }

    /// Everything that has moved gold or Prestige, the oldest first.
    pub(crate) fn books(&self) -> Vec<Posting> {
        let mut books = Books::default();
        books.post(
            PostingSource::Opening,
            "Opening balance".into(),
            self.gold,
            self.prestige.get(),
        );
        let mut entries: Vec<_> = self.ledger.iter().enumerate().collect();
        entries.sort_by_key(|(_, entry)| entry.after_show);
        let mut entries = entries.into_iter().peekable();
        // Entries come after the show that they follow, and before the next one's costs.
        let mut post_entries = |books: &mut Books, shows_played: usize| {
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
        for (shows_played, (index, show, verdict)) in self.finished_shows().into_iter().enumerate()
        {
            post_entries(&mut books, shows_played);
            self.post_costs(index, &mut books);
            let note = format!("{}: {}", show.name, verdict.headline().to_lowercase());
            books.post(
                PostingSource::Takings(index),
                note,
                Money::gold(verdict.payout),
                verdict.prestige,
            );
        }
        post_entries(&mut books, usize::MAX);
        for index in (0..self.shows.len()).filter(|&index| self.shows[index].verdict().is_none()) {
            self.post_costs(index, &mut books);
        }
        books.0
    }

    fn post_costs(&self, index: usize, books: &mut Books) {
        let spent = self.paid_for(index);
        if spent > 0 {
            let note = format!("{}: advertising and purchases", self.shows[index].name);
            books.post(PostingSource::Costs(index), note, Money::gold(-spent), 0);
        }
    }
}

#[derive(Default)]
struct Books(Vec<Posting>);

impl Books {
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
