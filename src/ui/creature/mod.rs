//! The controls that a creature has both on its sheet and in an encounter.

mod actions_left;
mod conditions;
mod experience;
pub(super) mod handing;
mod hp_box;
mod switches;

pub(super) use self::{
    actions_left::actions_left,
    conditions::{conditions, conditions_and},
    experience::experience,
    hp_box::hp_box,
    switches::{modifier_switch, other_switches, switch_effect, switches},
};
use super::AppHandle;
use crate::{
    campaign::Procedure,
    rules::{
        CreatureId,
        character::{Activity, Creature},
    },
};

impl AppHandle<'_> {
    /// Plays `activity` for a creature, into the log.
    pub(super) fn undergo(&mut self, who: &CreatureId, activity: Activity) {
        self.play(Procedure::Undergo(who.clone(), activity));
    }

    /// For a change that is too small to be logged.
    pub(super) fn edit_creature(
        &mut self,
        label: impl Into<String>,
        who: &CreatureId,
        change: impl FnOnce(&mut Creature) + 'static,
    ) {
        let who = who.clone();
        self.edit(label, move |campaign| campaign.edit_creature(&who, change));
    }
}
