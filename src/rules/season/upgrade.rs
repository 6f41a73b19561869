use serde::{Deserialize, Serialize};

use super::SeasonTables;
use crate::rules::{
    Score,
    circus::{Effect, Id, Influence, Price},
    is_default, keywords, refuse,
};

keywords! {
    #[derive(Default)]
    pub(crate) enum Lasts: "how long an upgrade lasts" {
        #[default]
        ForGood = "for_good", "Permanent";
        OneShow = "one_show", "One show";
        AlternateShows = "alternate_shows", "One show, not two running";
    }
}

/// Something that the circus can buy.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Upgrade {
    pub(crate) id: Id,
    pub(crate) name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) lasts: Lasts,
    pub(crate) gold: Price,
    /// The Prestige needed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) prestige: Score,
    /// Upgrades with the same line are steps, and a later one replaces an earlier one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) line: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) needs: Option<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) effects: Vec<Effect>,
}

impl Upgrade {
    pub(crate) fn is_permanent(&self) -> bool {
        self.lasts == Lasts::ForGood
    }

    /// Merchandise does not: it pays in the show after.
    pub(crate) fn counts_for_its_own_show(&self) -> bool {
        self.effects.iter().any(|effect| !matches!(effect, Effect::CarryOver(_)))
    }

    /// The Anticipation that it hands to the next show, if its own ends with this much.
    pub(crate) fn carries_over(&self, anticipation: i32) -> i32 {
        self.effects.iter().map(|effect| effect.carries_over(anticipation)).max().unwrap_or(0)
    }

    pub(crate) fn shares_a_line_with(&self, other: &Self) -> bool {
        self.id == other.id || (!self.line.is_empty() && self.line == other.line)
    }

    pub(crate) fn influence(&self) -> Influence {
        let (id, name, effects) = (self.id.clone(), self.name.clone(), self.effects.clone());
        Influence { id, name, description: String::new(), effects }
    }

    /// The Prestige that buying it brings.
    pub(crate) fn prestige_gained(&self) -> i32 {
        let gained =
            |effect: &Effect| if let Effect::Prestige(gain) = effect { gain.get() } else { 0 };
        self.effects.iter().map(gained).sum()
    }

    /// The later step of its line that is among the `owned`.
    pub(crate) fn bettered_by<'a>(
        &self,
        tables: &'a SeasonTables,
        owned: &[&Id],
    ) -> Option<&'a Self> {
        let mut with_it = tables.in_use(&[owned, &[&self.id]].concat()).into_iter();
        with_it.find(|other| other.id != self.id && other.shares_a_line_with(self))
    }

    /// Whether a circus that has `owned` may buy this. `next_door` is what the shows just before
    /// and after have bought.
    pub(crate) fn may_buy(
        &self,
        tables: &SeasonTables,
        prestige: Score,
        owned: &[&Id],
        next_door: &[&Id],
    ) -> Result<(), String> {
        refuse(owned.contains(&&self.id), "The circus has it already.")?;
        if let Some(better) = self.bettered_by(tables, owned) {
            return Err(format!("The circus has something better: {}.", better.name));
        }
        refuse(prestige < self.prestige, format!("It needs Prestige {}.", self.prestige))?;
        if let Some(needed) = self.needs.as_ref().filter(|needed| !owned.contains(needed)) {
            return Err(format!("It needs {} first.", tables.upgrade_name(needed)));
        }
        refuse(self.repeats(tables, next_door), "It cannot be had for two shows running.")
    }

    /// Whether it may not be had beside a show that has bought `next_door`.
    pub(crate) fn repeats(&self, tables: &SeasonTables, next_door: &[&Id]) -> bool {
        let mut others = next_door.iter().filter_map(|id| tables.upgrade(id));
        self.lasts == Lasts::AlternateShows && others.any(|other| other.shares_a_line_with(self))
    }
}
