//! How one creature stands to the surroundings.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Surroundings;
use crate::rules::{
    CreatureId, Modifiers, Traits,
    character::{Amount, Creature, Item, Twist},
    dice::{Attempt, Step, Table},
    is_default, refuse,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Presence {
    /// Of the area.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) outside: bool,
    /// The GM's word, whatever sort of creature it is.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) has_blood: Option<bool>,
    /// It has had its temporary HP.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) energized: bool,
    /// Against the Blood Catastrophe, this round.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) resists: bool,
    /// The name of an item, once for each that is frozen.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) frozen: Vec<String>,
    /// The situational modifiers that are on, by when they apply.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) switches: BTreeSet<String>,
}

/// With that of its ancestry, which an import does not always list.
fn sort_of(creature: &Creature) -> Traits {
    const ANCESTRIES: [(&str, &str); 6] = [
        ("leshy", "plant"),
        ("ghoran", "plant"),
        ("conrasu", "plant"),
        ("skeleton", "undead"),
        ("automaton", "construct"),
        ("poppet", "construct"),
    ];
    let build = &creature.sheet.build;
    let ancestry = build.ancestry.to_lowercase();
    let own = ANCESTRIES.into_iter().filter(|(name, _)| ancestry.contains(name));
    build.traits.clone().with(own.map(|(_, sort)| sort))
}

fn is_liquid(item: &Item) -> bool {
    let words = item.traits.clone().with(item.name.split([' ', '(', ')', ',']));
    ["potion", "elixir", "oil", "mutagen"].iter().any(|kind| words.has(kind))
}

impl Surroundings {
    /// The trait of a creature with blood.
    pub(crate) const BLOODED: &str = "blooded";

    pub(crate) fn has_blood(&self, id: &CreatureId, creature: &Creature) -> bool {
        const BLOODLESS: [&str; 5] = ["undead", "construct", "ooze", "plant", "fungus"];
        self.presence(id).has_blood.unwrap_or_else(|| {
            let sort = sort_of(creature);
            !BLOODLESS.iter().any(|name| sort.has(name))
                && !creature.sheet.build.defences.is_immune_to("bleed")
                && creature.hazard().is_none()
        })
    }

    /// All that the surroundings may pick a creature by.
    pub(super) fn traits_of(&self, id: &CreatureId, creature: &Creature) -> Traits {
        sort_of(creature).with(self.has_blood(id, creature).then_some(Self::BLOODED))
    }

    /// Switches a situational modifier of the surroundings, for one creature.
    pub(crate) fn switch(&mut self, id: &CreatureId, when: &str) {
        self.change_presence(id, |presence| {
            if !presence.switches.remove(when) {
                presence.switches.insert(when.into());
            }
        });
    }

    /// The flat check that using `item` takes, if any, or why it cannot be used.
    pub(crate) fn pouring_check(
        &self,
        id: &CreatureId,
        creature: &Creature,
        item: &Item,
    ) -> Result<Option<Attempt>, String> {
        let frozen = self.presence(id).frozen.iter().filter(|name| **name == item.name).count();
        refuse(frozen > 0 && Amount::new(frozen as i32) >= item.quantity, "It is frozen.")?;
        let check = creature.sheet.twists().find_map(|(source, twist)| match twist {
            Twist::LiquidsFreeze(dc) if is_liquid(item) => {
                let name = format!("Flat check, {source}");
                Some(Attempt::new(name, Modifiers::default()).against(dc.get()))
            }
            _ => None,
        });
        Ok(check)
    }

    /// Says whether `item` can be used. One that freezes is kept.
    pub(crate) fn pour(
        &mut self,
        id: &CreatureId,
        creature: &Creature,
        item: &Item,
        table: &mut Table<'_>,
    ) -> Step<bool> {
        let Some(check) = self.pouring_check(id, creature, item)? else { return Ok(true) };
        let flows = table.check(&check)?.degree().is_some_and(|degree| degree.succeeded());
        if !flows {
            table.alarm(format!("{} is frozen, and not used up.", item.name));
            self.change_presence(id, |presence| presence.frozen.push(item.name.clone()));
        }
        Ok(flows)
    }
}
