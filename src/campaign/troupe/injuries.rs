//! Who is injured: by the last show, or by the GM's word.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    campaign::{Campaign, ShowCount},
    rules::{circus::PerformerId, refuse},
};

/// The GM has injured or healed someone. Like any injury, it lasts until the next show is over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "an injury or a healing, with its performer")]
pub(crate) struct GmInjury {
    pub(crate) after_show: ShowCount,
    pub(crate) performer: PerformerId,
    pub(crate) injured: bool,
}

impl Campaign {
    /// Those who must pass a flat check to go on in the next show.
    pub(crate) fn injured(&self) -> Vec<PerformerId> {
        let mut injured = self.injured_in_the_last_show().to_vec();
        for ruling in self.gm_injuries_in_force() {
            injured.retain(|id| *id != ruling.performer);
            if ruling.injured {
                injured.push(ruling.performer.clone());
            }
        }
        injured
    }

    fn injured_in_the_last_show(&self) -> &[PerformerId] {
        self.shows.finished().pop().map_or(&[], |(.., verdict)| &verdict.scores.injured)
    }

    pub(crate) fn gm_injuries_in_force(&self) -> impl Iterator<Item = &GmInjury> {
        let now = self.shows.played();
        self.gm_injuries.iter().filter(move |ruling| ruling.after_show == now)
    }

    /// Those who are injured and have not passed their check for the next show.
    pub(crate) fn still_injured(&self) -> Vec<PerformerId> {
        let mut injured = self.injured();
        if let Some(next) = self.shows.next().filter(|_| !injured.is_empty()) {
            let resolved = self.resolve(next);
            let (show, context) = (&resolved.show, &resolved.context);
            injured.retain(|id| context.has_recovered(show, id) != Some(true));
        }
        injured
    }

    pub(crate) fn may_set_injured(&self, id: &PerformerId) -> Result<(), String> {
        self.troupe.get(id).ok_or("They have left the circus.")?;
        let is_playing = self.shows.under_way().is_some();
        refuse(is_playing, "A show is under way. Recast their slot there, or finish it first.")
    }

    /// Whatever they have rolled to recover no longer counts.
    pub(crate) fn set_injured(&mut self, id: &PerformerId, injured: bool) -> Result<(), String> {
        self.may_set_injured(id)?;
        let after_show = self.shows.played();
        self.gm_injuries.retain(|old| (old.after_show, &old.performer) != (after_show, id));
        if injured != self.injured_in_the_last_show().contains(id) {
            self.gm_injuries.push(GmInjury { after_show, performer: id.clone(), injured });
        }
        for plan in
            self.shows.unstarted_mut().filter(|plan| plan.preparation.recoveries.contains_key(id))
        {
            Arc::make_mut(plan).preparation.forget_recovery(id);
        }
        Ok(())
    }
}
