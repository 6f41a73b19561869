//! Who rolls real dice in a show and the week before it.

use crate::{
    campaign::Campaign,
    rules::{
        Keyword,
        circus::{Bill, Kind, PerformerId, ShowState, Slot},
        dice::Question,
        refuse,
    },
};

impl Campaign {
    /// Someone for whom nothing is set follows the table's own switch.
    pub(crate) fn has_own_dice(&self, id: &PerformerId) -> bool {
        let is_an_npc = || self.troupe.get(id).is_none_or(|one| one.kind == Kind::Npc);
        !(self.npcs_play_themselves && is_an_npc())
            && self.own_dice.get(id).copied().unwrap_or(self.my_dice)
    }

    pub(crate) fn takes_real_dice(&self, question: &Question) -> bool {
        match question.roller() {
            // The app rolls every enemy's.
            Some(roller) => PerformerId::behind(roller).is_some_and(|id| self.has_own_dice(&id)),
            None => self.my_dice,
        }
    }

    pub(crate) fn anyone_has_real_dice(&self) -> bool {
        self.my_dice || self.own_dice.values().any(|has_own| *has_own)
    }

    pub(crate) fn set_own_dice(&mut self, id: PerformerId, has_own: bool) {
        self.own_dice.insert(id, has_own);
    }

    /// And takes them from everyone else. No one and everyone go for every other roll too.
    pub(crate) fn give_own_dice_to(&mut self, kinds: &[Kind]) {
        if kinds.is_empty() || kinds == Kind::ALL {
            self.my_dice = !kinds.is_empty();
        }
        let choices = self.troupe.iter().map(|one| (one.id.clone(), kinds.contains(&one.kind)));
        self.own_dice = choices.filter(|(_, has_own)| *has_own != self.my_dice).collect();
    }

    /// Whether the app may make the plan's next move for the trick in `slot`.
    pub(crate) fn may_roll_on(
        &self,
        bill: &Bill,
        state: &ShowState,
        slot: Option<Slot>,
    ) -> Result<(), String> {
        let planned = slot.and_then(|slot| bill.planned_move_for(state, slot));
        let mover = bill.mover(state, planned.ok_or("The show is over.")?);
        let Some(mover) = mover else { return Ok(()) };
        refuse(
            self.has_own_dice(&mover.id),
            format!("It waits for {}, who rolls real dice. “Dice…” changes that.", mover.name),
        )
    }
}
