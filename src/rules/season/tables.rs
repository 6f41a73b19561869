//! The season's tables. They ship as data, and a campaign stores those that its GM has changed.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::Upgrade;
use crate::rules::{
    circus::{Advertisement, Id, Influence, Payouts},
    is_default, refuse,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, expecting = "the tables that the GM has changed")]
pub(crate) struct SeasonTables {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) payouts: Payouts,
    #[serde(skip_serializing_if = "is_default")]
    advertisements: Option<Arc<[Advertisement]>>,
    #[serde(skip_serializing_if = "is_default")]
    events: Option<Arc<[Influence]>>,
    #[serde(skip_serializing_if = "is_default")]
    upgrades: Option<Arc<[Upgrade]>>,
}

#[derive(Deserialize)]
struct Standard {
    advertisements: Vec<Advertisement>,
    events: Vec<Influence>,
    upgrades: Vec<Upgrade>,
}

static STANDARD: LazyLock<Standard> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../assets/circus/season.json"))
        .expect("the built-in tables are valid")
});

impl SeasonTables {
    pub(crate) const MOST_ROWS: usize = 99;

    pub(crate) fn may_add_row<Row>(table: &[Row]) -> Result<(), String> {
        let limit = format!("A table holds at most {} rows.", Self::MOST_ROWS);
        refuse(table.len() >= Self::MOST_ROWS, limit)
    }

    pub(crate) fn advertisements(&self) -> &[Advertisement] {
        self.advertisements.as_deref().unwrap_or(&STANDARD.advertisements)
    }

    /// What can be bought for a show: nothing, or one of the advertisements.
    pub(crate) fn advertising_tiers(&self) -> Vec<Option<Advertisement>> {
        [None].into_iter().chain(self.advertisements().iter().copied().map(Some)).collect()
    }

    /// Of those that bring at least this much.
    pub(crate) fn cheapest_advertisement(&self, anticipation: i32) -> Option<&Advertisement> {
        let tiers = self.advertisements().iter();
        tiers.filter(|tier| tier.anticipation.get() >= anticipation).min_by_key(|tier| tier.gold)
    }

    /// In the order of the die's faces. One more face means "roll twice more".
    pub(crate) fn events(&self) -> &[Influence] {
        self.events.as_deref().unwrap_or(&STANDARD.events)
    }

    pub(crate) fn upgrades(&self) -> &[Upgrade] {
        self.upgrades.as_deref().unwrap_or(&STANDARD.upgrades)
    }

    /// The events, if the GM has changed them.
    pub(crate) fn own_events(&self) -> &[Influence] {
        self.events.as_deref().unwrap_or_default()
    }

    /// The upgrades, if the GM has changed them.
    pub(crate) fn own_upgrades(&self) -> &[Upgrade] {
        self.upgrades.as_deref().unwrap_or_default()
    }

    pub(crate) fn set_advertisements(&mut self, rows: Vec<Advertisement>) {
        self.advertisements = (rows != STANDARD.advertisements).then(|| rows.into());
    }

    pub(crate) fn set_events(&mut self, rows: Vec<Influence>) {
        self.events = (rows != STANDARD.events).then(|| rows.into());
    }

    pub(crate) fn set_upgrades(&mut self, rows: Vec<Upgrade>) {
        self.upgrades = (rows != STANDARD.upgrades).then(|| rows.into());
    }

    pub(crate) fn event(&self, id: &Id) -> Option<&Influence> {
        self.events().iter().find(|event| event.id == *id)
    }

    pub(crate) fn upgrade(&self, id: &Id) -> Option<&Upgrade> {
        self.upgrades().iter().find(|upgrade| upgrade.id == *id)
    }

    /// An event's name, even if it has left the table since.
    pub(crate) fn event_name(&self, id: &Id) -> String {
        self.event(id).map_or_else(|| id.to_string(), |event| event.name.clone())
    }

    /// An upgrade's name, even if it has left the table since.
    pub(crate) fn upgrade_name(&self, id: &Id) -> String {
        self.upgrade(id).map_or_else(|| id.to_string(), |upgrade| upgrade.name.clone())
    }

    /// Those of `bought` that count: in a line, the last step replaces the others.
    pub(crate) fn in_use(&self, bought: &[&Id]) -> Vec<&Upgrade> {
        let mut in_use: Vec<&Upgrade> = Vec::new();
        for upgrade in self.upgrades().iter().filter(|upgrade| bought.contains(&&upgrade.id)) {
            in_use.retain(|earlier| !earlier.shares_a_line_with(upgrade));
            in_use.push(upgrade);
        }
        in_use
    }
}
