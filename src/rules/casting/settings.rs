//! The house rules that settle what the casting text leaves open.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::rules::keywords;

keywords! {
    /// A departure from a default ruling. Its label is the question that it settles.
    pub(crate) enum Setting: "a casting setting" {
        FlatDcOneSucceeds = "flat_dc_1_succeeds", "A flat check of DC 1";
        PowersLostAboveLevel = "powers_lost_above_level", "A cleric’s powers go when Doubt is";
        PrimalCallIsNatureCheck = "primal_call_is_nature_check", "A shaman’s Primal Call is";
        DoubleBacklash = "double_backlash", "A wizard’s Backlash deals";
        SorcererAgainstLevelDc = "sorcerer_against_level_dc", "A sorcerer casts against";
        BlastUsesCharisma = "blast_uses_charisma", "A sorcerer’s blast uses";
        ConfidenceCarriesOver = "confidence_carries_over", "A bard’s Confidence";
        DamageByTotalShame = "damage_by_total_shame", "A bard’s failed spell deals 1 damage";
        GazeClearsAttention = "gaze_clears_attention", "After the Patron’s Gaze, Attention";
    }
}

impl Setting {
    /// The default answer, then the one that this setting gives.
    pub(crate) fn answers(self) -> [&'static str; 2] {
        match self {
            Self::FlatDcOneSucceeds => ["Fails on a natural 1", "Always succeeds"],
            Self::PowersLostAboveLevel => ["Above twice the level", "Above the level"],
            Self::PrimalCallIsNatureCheck => {
                ["A flat check with Nature ranks", "A full Nature check"]
            }
            Self::DoubleBacklash => ["The spell’s level", "Twice the spell’s level"],
            Self::SorcererAgainstLevelDc => ["Their own spell DC", "The highest spell level’s DC"],
            Self::BlastUsesCharisma => ["Strength, as written", "Charisma"],
            Self::ConfidenceCarriesOver => ["Lasts one roll", "Carries over from failed attempts"],
            Self::DamageByTotalShame => ["Per 1 rolled", "Per point of total Shame"],
            Self::GazeClearsAttention => ["Stays", "Returns to 0"],
        }
    }
}

/// The settings that the table has switched on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct CastingRules(BTreeSet<Setting>);

impl CastingRules {
    pub(crate) fn has(&self, setting: Setting) -> bool {
        self.0.contains(&setting)
    }

    pub(crate) fn set(&mut self, setting: Setting, on: bool) {
        if on {
            self.0.insert(setting);
        } else {
            self.0.remove(&setting);
        }
    }
}
