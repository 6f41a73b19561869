use std::{ops::Deref, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    campaign::ShowCount,
    rules::{Score, circus::Id, is_default, refuse, season::Money},
};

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

/// The lines of the books that no show accounts for, as they were written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Ledger(Vec<Arc<LedgerEntry>>);

impl Deref for Ledger {
    type Target = [Arc<LedgerEntry>];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl Ledger {
    pub(crate) fn owned_upgrades(&self) -> Vec<&Id> {
        self.iter().filter_map(|entry| entry.upgrade.as_ref()).collect()
    }

    pub(super) fn write(&mut self, entry: LedgerEntry) {
        self.0.push(Arc::new(entry));
    }

    pub(crate) fn strike_out(&mut self, line: usize) -> Result<(), String> {
        refuse(line >= self.len(), "There is no such line.")?;
        self.0.remove(line);
        Ok(())
    }
}
