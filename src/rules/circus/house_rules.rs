//! The house rules. The first value of each is the default.

use serde::{Deserialize, Serialize};

use super::ShowOutcome;
use crate::rules::{is_default, keywords};

keywords! {
    #[derive(Default)]
    pub(crate) enum TraitBonus: "a trait bonus" {
        #[default]
        PlusOne = "plus_one", "+1 circumstance";
        None = "none", "No bonus";
    }
}

keywords! {
    #[derive(Default)]
    pub(crate) enum TrickResult: "a way to judge a trick" {
        #[default]
        BestCheck = "best_check", "Its best check";
        FirstCheck = "first_check", "Its first check";
    }
}

keywords! {
    #[derive(Default)]
    pub(crate) enum ActBonus: "a condition for an act’s bonus" {
        #[default]
        Always = "always", "No success needed";
        NeedsSuccess = "needs_success", "Needs a success";
    }
}

keywords! {
    #[derive(Default)]
    pub(crate) enum RingmasterReward: "a Ringmaster’s reward" {
        #[default]
        ByLevel = "by_level", "Half the level, all of it on a critical";
        OneAndTwo = "one_and_two", "1, or 2 on a critical";
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, expecting = "the circus’s house rules")]
pub(crate) struct HouseRules {
    /// For a check in the skill that one of the trick's traits favours.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) trait_bonus: TraitBonus,
    /// Which check speaks for the Opener and the Big Number.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) trick_result: TrickResult,
    /// For the Build-up and the Finale.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) act_bonus: ActBonus,
    /// What a tie counts as.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) tie: ShowOutcome,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) ringmaster: RingmasterReward,
}
