//! The systems on scripted dice, with results worked out from the rule text.

mod all_casters;
mod bard;
mod cleric;
mod long_days;
mod oracle;
mod shaman;
mod shared;
mod sorcerer;
mod spells;
mod witch;
mod wizard;

use super::{
    bard::*, cleric::*, oracle::*, settings::FLAT_DC_ONE_SUCCEEDS, shaman::*, sorcerer::*,
    witch::*, wizard::*, *,
};
use crate::rules::{
    Check, Level, Ranged, Rank, Skill,
    character::{Activity, Attribute, Attribute::*, Creature, Proficiency, Sheet},
    dice::{Table, script},
};

/// A caster with 48 HP, trained spellcasting, and a spell `S1`, `S2`… of every level in reach.
fn caster(system: System, level: i32, attributes: &[(Attribute, i32)]) -> Caster {
    let mut sheet = Sheet::default();
    sheet.casting.systems.insert(system);
    sheet.build.hp.fixed = Some(Ranged::new(48));
    sheet.build.spellcasting = Proficiency::of(Rank::Trained);
    sheet.spells =
        (1..=(level + 1) / 2).map(|level| Spell::new(format!("S{level}"), level)).collect();
    for &(attribute, modifier) in attributes {
        sheet.build.set_attribute(attribute, modifier);
    }
    let creature =
        Creature { name: "Ash".into(), level: Level::new(level), sheet, ..Creature::default() };
    Caster::alone(creature)
}

fn spell(level: i32) -> SpellRef {
    SpellRef { name: format!("S{level}"), level: SpellLevel::new(level) }
}

fn cast(system: System, level: i32) -> CasterAction {
    CasterAction::Cast(Cast::by(system, spell(level)))
}

impl Caster {
    fn skilled(mut self, skill: Skill, rank: Rank) -> Self {
        self.creature_mut().sheet.build.set_proficiency(Check::Skill(skill), Proficiency::of(rank));
        self
    }

    fn with(mut self, track: Track, value: i32) -> Self {
        let _ = Table::run(&[], |table| self.perform(&track.correction(value), table));
        self
    }

    fn holding(mut self, stock: Stock, levels: &[i32]) -> Self {
        levels.iter().for_each(|&level| self.put(stock, &spell(level)));
        self
    }

    fn under(mut self, setting: Setting) -> Self {
        self.rules.set(setting, true);
        self
    }

    /// The caster after `action`, and the log of it.
    fn after(&self, action: &CasterAction, replies: &[&str]) -> (Self, String) {
        let mut caster = self.clone();
        let log = script(&mut caster, replies, |caster, table| caster.perform(action, table));
        (caster, log)
    }

    fn undergo(&self, activity: &Activity, replies: &[&str]) -> (Self, String) {
        let mut caster = self.clone();
        let log = script(&mut caster, replies, |caster, table| activity.perform(caster, table));
        (caster, log)
    }

    fn refusal(&self, action: &CasterAction) -> String {
        self.cast_odds(action).unwrap_err()
    }

    fn dc(&self, action: &CasterAction) -> Option<i32> {
        self.cast_odds(action).unwrap().dc
    }

    fn levels(&self, stock: Stock) -> Vec<i32> {
        let mut levels: Vec<_> = self.stock(stock).iter().map(|spell| spell.level.get()).collect();
        levels.sort_unstable();
        levels
    }

    fn hp(&self) -> i32 {
        self.creature().stats().hp()
    }
}

#[track_caller]
fn assert_says(log: &str, parts: &[&str]) {
    for part in parts {
        match part.strip_prefix("never ") {
            Some(part) => assert!(!log.contains(part), "“{part}” is in:\n{log}"),
            None => assert!(log.contains(part), "“{part}” is not in:\n{log}"),
        }
    }
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
}
