//! Spells that are cast with numbers of their own, such as an archetype's or an ancestry's.

use serde::{Deserialize, Serialize};

use super::{Attribute, Proficiency, Stat, Stats, stats::dc};
use crate::rules::{Bonus, Modifier, Modifiers, is_default};

/// A source of spells besides the character's main one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SpellSource {
    pub(crate) name: String,
    pub(crate) attribute: Attribute,
    pub(crate) proficiency: Proficiency,
    /// A stat block's spell attack need not be its DC less 10.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) attack_offset: Bonus,
}

impl<'a> Stats<'a> {
    fn spell_source(self, name: &str) -> Option<&'a SpellSource> {
        self.sheet.build.spell_sources.iter().find(|source| source.name == name)
    }

    /// The spell attack of the source with this name, or else the main one.
    pub(crate) fn spell_attack_from(self, name: &str) -> Modifiers {
        let Some(source) = self.spell_source(name) else { return self.spell_attack() };
        let mut modifiers =
            self.statistic(source.attribute, source.proficiency, &Stat::SpellAttack.into());
        if source.attack_offset.get() != 0 {
            modifiers.push(Modifier::untyped("stat block’s attack", source.attack_offset.get()));
        }
        modifiers
    }

    /// The spell DC of the source with this name, or else the main one.
    pub(crate) fn spell_dc_from(self, name: &str) -> Modifiers {
        let Some(source) = self.spell_source(name) else { return self.spell_dc() };
        dc(&self.statistic(source.attribute, source.proficiency, &Stat::SpellDc.into()))
    }
}
