//! Character sheets: what is written on them, the totals that follow, and what play does to them.

mod activity;
mod attacks;
mod build;
mod companion;
mod condition_table;
mod conditions;
mod defences;
mod dying;
mod effect;
mod gear;
mod health;
mod hero_points;
mod mending;
mod named_modifier;
mod ratings;
mod rest;
mod scope;
mod sheet;
mod shield;
mod spell_source;
mod stats;
mod strike;
mod supplies;
#[cfg(test)]
mod tests;
mod turn;

pub(crate) use self::{
    activity::{Activity, Reactions},
    build::{Attribute, Build, Caveat, HitPoints, Proficiency, Tradition},
    companion::Companion,
    condition_table::ConditionName,
    conditions::{Condition, Conditions},
    defences::{Defence, Defences},
    effect::{ExtraDamage, SheetEffect},
    gear::{Bulk, Coins, DailyUse, Item},
    health::{Character, Health},
    mending::{Repair, Treatment},
    named_modifier::NamedModifier,
    scope::{Scope, Stat},
    sheet::{Amount, Sheet},
    shield::Shield,
    spell_source::SpellSource,
    stats::Stats,
    strike::{ChosenStrikes, DieSize, Strike, StrikeKind},
    supplies::Supply,
    turn::{CombatTurn, PersistentDamage},
};
