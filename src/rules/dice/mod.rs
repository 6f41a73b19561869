//! Dice, procedures that need them, and the log of what was rolled.

mod attempt;
mod faces;
mod formula;
mod log;
mod table;

#[cfg(test)]
pub(crate) use self::table::script;
pub(crate) use self::{
    attempt::{Attempt, CheckRoll, Luck},
    faces::{Dice, Faces},
    formula::Formula,
    log::{Entry, FormulaRoll, Line, RollLog},
    table::{Answer, Question, Step, Stop, Table, refuse},
};
