use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Build, Health, HitPoints, Proficiency, Scope, Spell, SpellKind, SpellRef};
use crate::rules::{
    Bonus, Check, Modifier, ModifierType, Ranged, Rank,
    casting::{Casting, System},
    is_default,
    words::{Signed, list},
};

/// Hit Points, feet, or a count on a track.
pub(crate) type Amount = Ranged<0, 9999>;

/// A bonus or penalty with a name, which can be switched off.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct NamedModifier {
    pub(crate) name: String,
    pub(crate) to: Vec<Scope>,
    #[serde(rename = "type")]
    pub(crate) kind: ModifierType,
    pub(crate) value: Bonus,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) off: bool,
}

impl NamedModifier {
    pub(crate) fn new(name: &str, to: Vec<Scope>, kind: ModifierType, value: i32) -> Self {
        Self { name: name.into(), to, kind, value: Bonus::new(value), off: false }
    }

    /// `+1 status to Will and AC`.
    pub(crate) fn summary(&self) -> String {
        format!("{} {} to {}", Signed(self.value.get()), self.kind, list(&self.to))
    }

    pub(super) fn on(&self, number: &Scope) -> Option<Modifier> {
        (!self.off && self.to.iter().any(|target| target.covers(number)))
            .then(|| Modifier::new(self.name.clone(), self.kind, self.value.get()))
    }
}

/// A full character sheet. Name, level, trick, notes and conditions are the performer's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Sheet {
    /// The name in the imported file, by which a new import finds a renamed character.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) imported_as: String,
    pub(crate) build: Build,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) spells: Vec<Spell>,
    /// The player's own.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) modifiers: Vec<NamedModifier>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) health: Health,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) hero_points: Ranged<0, 3>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) focus_spent: Ranged<0, 3>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) casting: Casting,
}

impl Sheet {
    /// A first sheet. Plain modifiers become fixed totals, so that no odds move.
    pub(crate) fn starting_from(plain: &BTreeMap<Check, Bonus>) -> Self {
        let trained = Proficiency::of(Rank::Trained);

        let fixed =
            plain.iter().map(|(check, total)| (check.clone(), Proficiency::fixed(total.get())));
        let build = Build {
            hp: HitPoints { base: Ranged::new(8), per_level: Ranged::new(8), fixed: None },
            speed: Ranged::new(25),
            checks: Check::senses_and_saves().map(|check| (check, trained)).chain(fixed).collect(),
            armor: trained,
            class_dc: trained,
            ..Build::default()
        };
        Self { build, ..Self::default() }
    }

    /// Takes the build and spells of a newer import, and keeps what happened in play.
    pub(crate) fn update_from(&mut self, mut newer: Self) {
        for modifier in &mut newer.build.modifiers {
            let same = |old: &&NamedModifier| old.name == modifier.name && old.to == modifier.to;
            modifier.off =
                self.build.modifiers.iter().find(same).map_or(modifier.off, |old| old.off);
        }
        // Some exports have no weapon traits, so the player marks them.
        for strike in &mut newer.build.strikes {
            if let Some(old) = self.build.strikes.iter().find(|old| old.name == strike.name) {
                strike.agile |= old.agile;
                strike.deadly = strike.deadly.take().or_else(|| old.deadly.clone());
            }
        }
        for spell in &mut newer.spells {
            // A focus spell's level grows with the character.
            let same = |old: &Spell| {
                old.name == spell.name
                    && (old.level == spell.level || old.kind != SpellKind::Levelled)
            };
            if let Some(index) = self.spells.iter().position(same) {
                let old = self.spells.remove(index);
                let dice = if old.imported {
                    spell.dice.take().or(old.dice)
                } else {
                    old.dice.or(spell.dice.take())
                };
                *spell = Spell { level: spell.level, dice, ..old };
            }
        }
        self.spells.retain(|spell| !spell.imported);
        self.spells.splice(..0, newer.spells);
        // The player's choice of system stands, unless the class is another one.
        if newer.build.class != self.build.class {
            newer.casting.systems.into_iter().for_each(|system| self.add_system(system));
        }
        self.build = newer.build;
        self.imported_as = newer.imported_as;
    }

    /// Switches a casting system on or off. Whoever has one is at least trained in casting.
    pub(crate) fn set_system(&mut self, system: System, is_on: bool) {
        if is_on {
            self.add_system(system);
            self.build.spellcasting.rank = self.build.spellcasting.rank.max(Rank::Trained);
        } else {
            self.casting.systems.remove(&system);
        }
    }

    /// Spells that name no system stay with the one that casts them now.
    fn add_system(&mut self, system: System) {
        let first = self.casting.systems.first().copied();
        if self.casting.systems.insert(system) {
            self.spells.iter_mut().for_each(|spell| spell.system = spell.system.or(first));
        }
    }

    pub(crate) fn casts(&self) -> bool {
        !self.spells.is_empty() || !self.casting.systems.is_empty()
    }

    pub(crate) fn focus_points(&self) -> i32 {
        (self.build.focus_points.get() - self.focus_spent.get()).max(0)
    }

    /// The system that casts `spell`: its own if the character has that one, or else the first.
    /// Innate spells have none.
    pub(crate) fn system_of(&self, spell: &Spell) -> Option<System> {
        let systems = &self.casting.systems;
        let own = spell.system.filter(|system| systems.contains(system));
        own.or(systems.first().copied()).filter(|_| spell.kind != SpellKind::Innate)
    }

    pub(crate) fn spell(&self, wanted: &SpellRef) -> Option<&Spell> {
        self.spells.iter().find(|spell| spell.is(wanted))
    }

    /// The levelled spells that `system` casts, lowest first, with their places in the list.
    pub(crate) fn spells_of(&self, system: System) -> Vec<(usize, &Spell)> {
        let belongs = |(_, spell): &(usize, &Spell)| {
            spell.kind == SpellKind::Levelled && self.system_of(spell) == Some(system)
        };
        let mut spells: Vec<_> = self.spells.iter().enumerate().filter(belongs).collect();
        spells.sort_by_key(|(_, spell)| spell.level);
        spells
    }

    /// Whether there are levelled spells but no system to cast them by.
    pub(crate) fn needs_a_system(&self) -> bool {
        self.casting.systems.is_empty()
            && !self.casting.declined
            && self.spells.iter().any(|spell| spell.kind == SpellKind::Levelled)
    }
}
