//! Character sheets: what is written on them, and the totals that follow.

mod build;
mod conditions;
mod health;
mod scope;
mod sheet;
mod spell;
mod stats;
#[cfg(test)]
mod tests;

pub(crate) use self::{
    build::{Attribute, Build, Caveat, HitPoints, Proficiency, Strike, Tradition},
    conditions::{Condition, Conditions, Penalty},
    health::{Character, Health},
    scope::{Scope, Stat},
    sheet::{Amount, NamedModifier, Sheet},
    spell::{Spell, SpellKind, SpellLevel, SpellRef},
    stats::Stats,
};
