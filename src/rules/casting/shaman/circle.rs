//! The Circles, and what joining one gives.

use serde::{Deserialize, Serialize};

use super::{CircleName, Surroundings, tables::TABLES};
use crate::rules::{
    Check, Keyword, Rank, Skill,
    casting::{Spell, SpellKind, System},
    character::{Ability, Proficiency, Sheet, magic::Gifts},
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Circle {
    themes: String,
    charge: String,
    sacred_biomes: String,
    anathema: String,
    overflow: String,
    skill: String,
    feat: String,
    order_spell: String,
    note: String,
}

/// Whether these name one feat or spell, from before the remaster or after it.
fn is_same(one: &str, other: &str) -> bool {
    let spelling = |name: &str| {
        let name = name.trim().replace('\'', "’");
        let renamed = TABLES.remastered.iter().find(|(old, _)| old.eq_ignore_ascii_case(&name));
        renamed.map_or(&name, |(_, new)| new).to_lowercase()
    };
    spelling(one) == spelling(other)
}

impl Circle {
    /// Whether `spell` is the order spell of a Circle, as the table's text has them.
    pub(crate) fn any_grants(spell: &str) -> bool {
        TABLES.circles.values().any(|circle| circle.grants(spell))
    }

    pub(super) fn grants(&self, spell: &str) -> bool {
        !spell.is_empty() && is_same(&self.order_spell, spell)
    }

    /// What it gives that `sheet` does not have.
    pub(crate) fn lacking(&self, sheet: &Sheet) -> Gifts {
        let is_untrained = |skill: &Skill| {
            let held = sheet.build.proficiency(&Check::Skill(*skill));
            held.rank == Rank::Untrained && held.fixed.is_none()
        };
        let unless_held = |name: &str, is_held: bool| {
            Some(name.trim().to_owned()).filter(|name| !name.is_empty() && !is_held)
        };
        let has_feat = sheet.build.feats.iter().any(|feat| is_same(&feat.name, &self.feat));
        let has_spell = sheet.spells.iter().any(|spell| self.grants(&spell.name));
        Gifts {
            skill: Skill::parse(&self.skill).filter(is_untrained),
            feat: unless_held(&self.feat, has_feat),
            spell: unless_held(&self.order_spell, has_spell),
        }
    }

    /// Each fact, under its heading.
    pub(crate) fn facts(&mut self) -> [(&'static str, &mut String); 9] {
        [
            ("Themes", &mut self.themes),
            ("Charge", &mut self.charge),
            ("Sacred biomes", &mut self.sacred_biomes),
            ("Anathema", &mut self.anathema),
            ("Overflow", &mut self.overflow),
            ("Skill", &mut self.skill),
            ("Druid feat", &mut self.feat),
            ("Order spell", &mut self.order_spell),
            ("Note", &mut self.note),
        ]
    }
}

impl Surroundings {
    /// Takes back from `sheet` what a Circle gave, and gives it what this one does.
    pub(crate) fn join(&self, circle: Option<CircleName>, sheet: &mut Sheet) {
        let given = std::mem::take(&mut sheet.casting.shaman.gifts);
        change_rank(sheet, given.skill, [Rank::Trained, Rank::Untrained]);
        sheet.build.feats.retain(|feat| Some(&feat.name) != given.feat.as_ref());
        sheet.spells.retain(|spell| spell.imported || Some(&spell.name) != given.spell.as_ref());

        let gifts = circle.map(|name| self.circle(name).lacking(sheet)).unwrap_or_default();
        change_rank(sheet, gifts.skill, [Rank::Untrained, Rank::Trained]);
        sheet.build.feats.extend(gifts.feat.iter().map(Ability::named));
        sheet.spells.extend(gifts.spell.as_deref().map(order_spell));
        (sheet.casting.shaman.circle, sheet.casting.shaman.gifts) = (circle, gifts);
    }
}

/// Only a name, if it is one of the table's own.
fn order_spell(name: &str) -> Spell {
    let shipped = TABLES.order_spells.iter().find(|spell| is_same(&spell.name, name));
    Spell {
        name: name.into(),
        kind: SpellKind::Revelation,
        system: Some(System::Shaman),
        ..shipped.cloned().unwrap_or_default()
    }
}

/// A skill that has been raised since stays as it is.
fn change_rank(sheet: &mut Sheet, skill: Option<Skill>, [from, rank]: [Rank; 2]) {
    let Some(check) = skill.map(Check::Skill) else { return };
    let held = sheet.build.proficiency(&check);
    if held.rank == from {
        sheet.build.set_proficiency(check, Proficiency { rank, ..held });
    }
}
