//! The GM's hand on a show under way.

use super::{ShowId, Shows};
use crate::rules::{
    Bonus, Score,
    circus::{Bill, NightEntry, ScoreKind},
    refuse,
};

#[derive(Clone, Debug, Default)]
pub(crate) struct GmChange {
    /// With none, it is a modifier on the next trick check.
    pub(crate) score: Option<ScoreKind>,
    pub(crate) by: Score,
    pub(crate) note: String,
}

impl Shows {
    pub(crate) fn may_make_gm_change(
        &self,
        show_id: ShowId,
        change: &GmChange,
    ) -> Result<(), String> {
        self.entry_for(show_id, change).map(drop)
    }

    pub(crate) fn make_gm_change(
        &mut self,
        show_id: ShowId,
        change: &GmChange,
    ) -> Result<(), String> {
        let entry = self.entry_for(show_id, change)?;
        self.edit_night(show_id, |night, bill| night.record(bill, entry))
    }

    fn entry_for(&self, show_id: ShowId, change: &GmChange) -> Result<NightEntry, String> {
        let (show, GmChange { score, by, note }) = (self.get(show_id)?, change.clone());
        let night = self.night_under_way(show_id)?;
        night.has_room()?;
        refuse(by.get() == 0, "Say by how much.")?;
        if let Some(score) = score {
            return Ok(NightEntry::Adjust { score, by, note });
        }
        let replay = night.replay(&Bill::new(show, &night.context));
        refuse(!replay.has_a_trick_check_left(), "No trick check is left.")?;
        let value = Bonus::checked(by.get()).ok_or("A modifier goes from −100 to +100.")?;
        Ok(NightEntry::Modifier { value, note })
    }
}
