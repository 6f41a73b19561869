//! Dice, procedures that need them, and the log of what was rolled.

mod adjustment;
mod attempt;
mod damage;
mod damage_type;
mod evaluator;
mod faces;
mod for_players;
mod formula;
mod log;
mod notation;
mod record;
mod spread;
mod table;
mod tally;
mod throw;
mod token;

#[cfg(test)]
pub(crate) use self::table::script;
pub(crate) use self::{
    adjustment::Adjustment,
    attempt::{Attempt, CheckRoll, Luck},
    damage::{Damage, DamagePart, DamageRoll},
    damage_type::{DamageCategory, DamageType},
    faces::{Dice, Faces},
    formula::Formula,
    log::{FormulaRoll, Line, LogEntry, RollLog, gathered},
    notation::LabelledDice,
    record::{Revision, Transcript},
    table::{Answer, Question, Step, Stop, Table},
    tally::D20Tally,
    throw::Throw,
};
