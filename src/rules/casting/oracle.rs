//! The oracle: every spell feeds a curse.

use serde::{Deserialize, Serialize};

use super::{
    CastOdds, Caster, SpellLevel, SpellRef, Track,
    caster::{announce, announce_failure},
    grade,
};
use crate::rules::{
    Degree, Ranged,
    character::{Amount, Attribute},
    dice::{Attempt, Step, Table, refuse},
    is_default,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Oracle {
    #[serde(skip_serializing_if = "is_default")]
    pub(super) creep: Amount,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) malignancy: Ranged<0, 4>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) locked_out: bool,
    /// Overrides level + Charisma.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) creep_limit: Option<Ranged<1, 999>>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) mystery: Mystery,
}

/// Written by the player.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Mystery {
    pub(crate) name: String,
    pub(crate) malignancy: [String; 4],
    pub(crate) catastrophe: String,
    pub(crate) cleansing: String,
}

impl Caster {
    /// The most Creep that leaves Malignancy alone.
    pub(crate) fn creep_limit(&self) -> i32 {
        let usual = self.level() + self.character.attribute(Attribute::Charisma);
        self.casting().oracle.creep_limit.map_or(usual.max(1), Ranged::get)
    }

    pub(super) fn oracle_check(&self, level: SpellLevel) -> Attempt {
        self.rite_check(grade(level))
    }

    fn overflows_creep(&self, added: i32) -> bool {
        added > 0 && self.track(Track::Creep) + added > self.creep_limit()
    }

    pub(super) fn forecast_revelation(&self, level: SpellLevel) -> CastOdds {
        let creep = |added| {
            let advance = if self.overflows_creep(added) { ", so Malignancy advances" } else { "" };
            format!("Cast. Creep rises by {added}{advance}.")
        };
        let worst = "Not cast. Malignancy advances, and the Catastrophe strikes.".into();
        let texts = [worst, creep(level.get()), creep(1), "Cast. The curse is held at bay.".into()];
        CastOdds::of(Some(&self.oracle_check(level)), texts)
    }

    pub(super) fn reveal(&mut self, spell: &SpellRef, table: &mut Table<'_>) -> Step {
        let creep = match self.resolve(self.oracle_check(spell.level), table)? {
            Degree::CriticalSuccess => 0,
            Degree::Success => 1,
            Degree::Failure => spell.level.get(),
            Degree::CriticalFailure => {
                announce_failure(spell, table);
                self.advance_curse(table);
                self.curse_catastrophe(table);
                return Ok(());
            }
        };
        announce(spell, table);
        let overflows = self.overflows_creep(creep);
        self.raise(Track::Creep, creep, table);
        if overflows {
            table.note(format!("That is past the Creep limit of {}.", self.creep_limit()));
            self.advance_curse(table);
        }
        Ok(())
    }

    fn advance_curse(&mut self, table: &mut Table<'_>) {
        self.raise(Track::Malignancy, 1, table);
        self.set(Track::Creep, 0, table);
        let oracle = &self.casting().oracle;
        let effect = &oracle.mystery.malignancy[oracle.malignancy.get() as usize - 1];
        if !effect.is_empty() {
            table.alarm(effect);
        }
    }

    fn curse_catastrophe(&self, table: &mut Table<'_>) {
        let written = &self.casting().oracle.mystery.catastrophe;
        table.hand_to_gm(format!("The curse’s Catastrophe strikes. {written}").trim_end());
    }

    pub(super) fn forecast_cleansing(&self) -> Result<CastOdds, String> {
        refuse(self.casting().oracle.locked_out, "It failed today. A rest starts a new day.")?;
        let clean = self.track(Track::Creep) + self.track(Track::Malignancy) == 0;
        refuse(clean, "There is no Creep or Malignancy to cleanse.")?;
        let texts = [
            "The Catastrophe strikes, and there is no more Cleansing today.",
            "No effect, and no more Cleansing today.",
            "All Creep is removed.",
            "All Creep is removed, and Malignancy falls by 1.",
        ];
        Ok(CastOdds::of(Some(&self.rite_check(0)), texts))
    }

    pub(super) fn cleanse(&mut self, table: &mut Table<'_>) -> Step {
        let is_malignant = self.track(Track::Malignancy) > 0;
        let wanted = if is_malignant { Degree::CriticalSuccess } else { Degree::Success };
        let roll = self.roll_for(wanted, &self.rite_check(0), table)?;
        let degree = roll.degree().unwrap_or(Degree::Success);
        if degree.succeeded() {
            self.set(Track::Creep, 0, table);
        } else {
            self.set(Track::LockedOut, 1, table);
        }
        match degree {
            Degree::CriticalSuccess => self.raise(Track::Malignancy, -1, table),
            Degree::CriticalFailure => self.curse_catastrophe(table),
            Degree::Success | Degree::Failure => {}
        }
        Ok(())
    }
}
