//! Character sheets: what is written on them, the totals that follow, and what play does to them.

mod activity;
mod amount;
mod attacks;
mod attribute;
mod build;
mod chosen_strikes;
mod coins;
mod companion;
mod companion_totals;
mod condition_table;
mod conditions;
mod daily_use;
mod defences;
mod dying;
mod effect;
mod gear;
mod health;
mod hero_points;
mod mending;
mod named_modifier;
mod proficiency;
mod ratings;
mod reactions;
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
mod turn_state;

pub(crate) use self::{
    activity::Activity,
    amount::Amount,
    attribute::Attribute,
    build::{Build, Caveat, HitPoints, Tradition},
    chosen_strikes::{ChosenStrikes, StrikeKind},
    coins::Coins,
    companion::Companion,
    condition_table::ConditionName,
    conditions::{Condition, Conditions},
    daily_use::DailyUse,
    defences::{Defence, Defences},
    effect::{ExtraDamage, SheetEffect},
    gear::{Bulk, Item},
    health::Character,
    hero_points::HeroPoints,
    mending::{Repair, Treatment},
    named_modifier::NamedModifier,
    proficiency::Proficiency,
    reactions::Reactions,
    scope::{Scope, Stat},
    sheet::Sheet,
    shield::Shield,
    spell_source::SpellSource,
    stats::Stats,
    strike::{DieSize, Strike},
    supplies::Supply,
    turn_state::{CombatTurn, PersistentDamage},
};
