//! Taking in a campaign from outside, whether from a file or through serde.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde::{Deserialize, Deserializer, de::Error};

use super::{Campaign, GmInjury, Handout, LedgerEntry, Portraits, ShowCount};
use crate::rules::{
    Level, Ranged, Score,
    casting::{CastingRules, Surroundings},
    circus::{HouseRules, Performer, PerformerId, Role, Show},
    dice::RollLog,
    season::{Money, Tables},
};

/// Of the campaign file and the character file. An older one is read as this, and then migrated.
pub(crate) const FORMAT_VERSION: i32 = 2;

/// A campaign as it was written, with nothing checked yet.
#[derive(Deserialize)]
#[serde(transparent)]
pub(crate) struct Unchecked(#[serde(with = "Keys")] Campaign);

/// The campaign's own `Deserialize` does the checks, so the plain reading is derived from this
/// copy of its fields. The compiler holds the two together.
#[derive(Deserialize)]
#[serde(remote = "Campaign", default = "Campaign::default", expecting = "a campaign")]
struct Keys {
    version: KnownVersion,
    name: String,
    prestige: Score,
    gold: Money,
    party_level: Option<Level>,
    level_ups: BTreeSet<ShowCount>,
    circus_rules: HouseRules,
    casting_rules: CastingRules,
    my_dice: bool,
    own_dice: BTreeMap<PerformerId, bool>,
    hide_dcs: bool,
    performers: Vec<Arc<Performer>>,
    custom_roles: Vec<Role>,
    tables: Tables,
    shows: Vec<Arc<Show>>,
    ledger: Vec<Arc<LedgerEntry>>,
    gm_injuries: Vec<GmInjury>,
    surroundings: Surroundings,
    log: RollLog,
    handed_out: Option<Handout>,
    returned: BTreeMap<PerformerId, Handout>,
    portraits: Portraits,
}

impl Unchecked {
    /// A character file, from its parts. One from version 1 has only the `character`.
    pub(crate) fn character_file(
        character: Arc<Performer>,
        handed_out: Option<Handout>,
        table: Option<Self>,
    ) -> Self {
        let table = table.map(|Self(table)| table).unwrap_or_default();
        let handed_out = handed_out
            .unwrap_or_else(|| Handout { stamp: String::new(), character: Arc::clone(&character) });
        Self(Campaign { performers: vec![character], handed_out: Some(handed_out), ..table })
    }

    /// The campaign with the warnings about it, or else its errors.
    pub(crate) fn check(self) -> Result<(Campaign, Vec<String>), Vec<String>> {
        let Self(mut campaign) = self;
        let errors = campaign.errors();
        if !errors.is_empty() {
            return Err(errors);
        }
        // Before the migration, which takes note of the deeds that do not fit.
        let mut warnings = campaign.warnings();
        warnings.extend(campaign.repair());
        campaign.migrate();
        Ok((campaign, warnings))
    }
}

impl<'de> Deserialize<'de> for Campaign {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        match Unchecked::deserialize(input)?.check() {
            Ok((campaign, _)) => Ok(campaign),
            Err(errors) => Err(D::Error::custom(&errors[0])),
        }
    }
}

/// Reads the `version` key, if there is one, only to refuse a newer Bigtop's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct KnownVersion;

impl<'de> Deserialize<'de> for KnownVersion {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let version = Ranged::<0, 1_000_000>::deserialize(input)?.get();
        if version > FORMAT_VERSION {
            return Err(D::Error::custom(format!("version {version} is from a newer Bigtop")));
        }
        Ok(Self)
    }
}
