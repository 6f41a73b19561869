//! One creature: what is written on its sheet, the totals that follow, and what play does to it.

mod ability;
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
mod consequence;
mod countdown;
mod creature;
mod daily_use;
mod defences;
mod dying;
mod effect;
mod effects_in_play;
mod gear;
mod guard;
mod health;
mod hero_points;
pub(super) mod magic;
mod mending;
mod name_or_more;
mod named_modifier;
mod outcome;
mod proficiency;
mod ratings;
mod reactions;
mod rest;
mod scope;
mod sheet;
mod shield;
mod spell_source;
mod standing;
mod stat_block;
mod stats;
mod strike;
mod supplies;
#[cfg(test)]
mod tests;
mod turn;
mod turn_state;
mod twist;
mod unaffected;

pub(crate) use self::{
    ability::Ability,
    activity::Activity,
    amount::Amount,
    attribute::Attribute,
    build::{Build, Caveat, HitPoints, Tradition},
    chosen_strikes::{ChosenStrikes, StrikeKind},
    coins::Coins,
    companion::Companion,
    condition_table::ConditionName,
    conditions::{Condition, Conditions},
    consequence::Consequence,
    countdown::{Countdown, Moment},
    creature::Creature,
    daily_use::DailyUse,
    defences::{Defence, Defences},
    effect::{ExtraDamage, Mark, SheetEffect, Until},
    gear::{Bulk, Item},
    guard::Guard,
    hero_points::HeroPoints,
    mending::{Repair, Treatment},
    named_modifier::NamedModifier,
    outcome::{Outcome, Outcomes, Share},
    proficiency::{BASE_DC, Proficiency},
    reactions::Reactions,
    scope::{Scope, Stat},
    sheet::Sheet,
    shield::Shield,
    spell_source::SpellSource,
    standing::Standing,
    stat_block::{Hazard, Power, StatBlock},
    stats::Stats,
    strike::{DieSize, Strike},
    supplies::Supply,
    turn::{end_turn, take_persistent},
    turn_state::{CombatTurn, PersistentDamage},
    twist::{Measure, Twist},
};
