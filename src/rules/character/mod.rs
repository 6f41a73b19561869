//! Character sheets: what is written on them, the totals that follow, and what play does to them.

mod activity;
mod build;
mod condition_table;
mod conditions;
mod health;
mod hero_points;
mod rest;
mod scope;
mod sheet;
mod stats;
#[cfg(test)]
mod tests;

pub(crate) use self::{
    activity::{Activity, Reactions},
    build::{Attribute, Build, Caveat, HitPoints, Proficiency, Strike, Tradition},
    condition_table::ConditionName,
    conditions::{Condition, Conditions},
    health::{Character, Health},
    scope::{Scope, Stat},
    sheet::{Amount, NamedModifier, Sheet},
    stats::Stats,
};
