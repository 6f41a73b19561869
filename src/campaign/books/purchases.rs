//! Buying upgrades, and changing the tables that they are sold from.

use std::sync::Arc;

use super::LedgerEntry;
use crate::{
    campaign::{Campaign, ShowId, unused_name},
    rules::{
        Score,
        circus::Id,
        season::{Money, SeasonTables, Upgrade},
    },
};

impl Campaign {
    /// Whether `upgrade` may be bought now. One that lasts a single show has to be `for_show`.
    pub(crate) fn may_buy(
        &self,
        upgrade: &Upgrade,
        for_show: Option<ShowId>,
    ) -> Result<(), String> {
        let show_id = for_show.unwrap_or(self.shows.next_id());
        if !upgrade.is_permanent() {
            self.shows.may_change_plan(show_id)?;
        }
        let earlier = self.shows.unfinished().take_while(|(other, _)| *other < show_id).last();
        let later = self.shows.unfinished().find(|(other, _)| *other > show_id);
        let last_played = self.shows.finished().pop().map(|(_, show, _)| show);
        // Any plan may be played next, whatever its place in the list.
        let neighbours = earlier.into_iter().chain(later).map(|(_, show)| show).chain(last_played);
        let next_door: Vec<_> = neighbours.flat_map(|show| show.preparation.bought()).collect();
        let owned = self.ledger.owned_upgrades();
        upgrade.may_buy(&self.tables, self.books().prestige(), &owned, &next_door)
    }

    pub(crate) fn buy(
        &mut self,
        upgrade: &Upgrade,
        for_show: Option<ShowId>,
    ) -> Result<(), String> {
        self.may_buy(upgrade, for_show)?;
        if upgrade.is_permanent() {
            self.write_entry(LedgerEntry {
                note: format!("Bought: {}", upgrade.name),
                gold: Money::gold(-upgrade.gold.get()),
                prestige: Score::new(upgrade.prestige_gained()),
                upgrade: Some(upgrade.id.clone()),
                ..LedgerEntry::default()
            });
        } else if let Some(show_id) = for_show {
            self.shows.get_mut(show_id)?.preparation.buy(upgrade, &self.tables);
        }
        Ok(())
    }

    /// For a group that had it before it kept its books here: no gold or Prestige changes.
    pub(crate) fn enter_as_owned(&mut self, upgrade: &Upgrade) {
        let (note, upgrade) =
            (format!("Already owned: {}", upgrade.name), Some(upgrade.id.clone()));
        self.write_entry(LedgerEntry { note, upgrade, ..LedgerEntry::default() });
    }

    /// An id for a new event or upgrade. One that a show or the ledger remembers is not reused.
    pub(crate) fn unused_table_id(&self, stem: &str) -> Id {
        let weeks = self.shows.iter().map(|show| &show.preparation);
        let remembered: Vec<_> = weeks
            .flat_map(|week| week.bought().chain(week.events()))
            .chain(self.ledger.owned_upgrades())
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
    pub(crate) fn set_tables(&mut self, mut tables: SeasonTables) {
        let mut upgrades = tables.upgrades().to_vec();
        for upgrade in &mut upgrades {
            upgrade.needs = upgrade.needs.take().filter(|needed| tables.upgrade(needed).is_some());
        }
        tables.set_upgrades(upgrades);
        let ids = |tables: &SeasonTables| -> Vec<Id> {
            let events = tables.events().iter().map(|event| event.id.clone());
            events.chain(tables.upgrades().iter().map(|upgrade| upgrade.id.clone())).collect()
        };
        let (before, after) = (ids(&self.tables), ids(&tables));
        self.tables = tables;
        for removed in before.iter().filter(|id| !after.contains(id)) {
            for show in self.shows.unstarted_mut() {
                Arc::make_mut(show).edit_each_plan(|plan| plan.preparation.cancel(removed));
            }
        }
    }
}
