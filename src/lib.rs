//! Plans, plays and prints the shows of a Pathfinder 2e travelling circus.

mod import;
pub mod rules;
mod campaign;
mod storage;
mod fonts;
mod print;
