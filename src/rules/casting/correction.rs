//! Tracks and lists that are set by hand.

use super::{ActionRules, CastOdds, Caster, CasterAction, SpellRef, Stock, Track};
use crate::rules::dice::{Step, Table};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Correction {
    Set(Track, i32),
    Add(Stock, SpellRef),
    Remove(Stock, SpellRef),
}

impl Track {
    /// Sets it to `value` by hand.
    pub(crate) fn correction(self, value: i32) -> CasterAction {
        CasterAction::Correct(Correction::Set(self, value))
    }
}

impl ActionRules for Correction {
    fn takes_a_waking_caster(&self) -> bool {
        false
    }

    fn title(&self) -> String {
        match self {
            Self::Set(track, _) => format!("Set {track}"),
            Self::Add(stock, _) | Self::Remove(stock, _) => format!("Correct “{stock}”"),
        }
    }

    fn odds(&self, _caster: &Caster) -> Result<CastOdds, String> {
        Ok(CastOdds::default())
    }

    fn perform(&self, caster: &mut Caster, table: &mut Table<'_>) -> Step {
        match self {
            Self::Set(track, value) => caster.set(*track, *value, table),
            Self::Add(stock, spell) => {
                caster.put(*stock, spell);
                table.note(format!("Added {spell}."));
            }
            Self::Remove(stock, spell) => {
                caster.take(*stock, spell);
                table.note(format!("Removed {spell}."));
            }
        }
        caster.systems().try_for_each(|system| system.after_correction(caster, table))
    }
}
