//! What is rolled for a show, from its week to its last trick.

use std::sync::Arc;

use super::ShowId;
use crate::{
    campaign::Campaign,
    rules::{
        circus::{Id, PlannedTry, ShowMove, Slot, Stretch},
        dice::{Step, Table},
        refuse,
    },
};

/// Something done for one show that may take dice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ShowTask {
    Promote(PlannedTry),
    RollEvent,
    PickEvent(Id),
    Recover,
    /// Rolls what this role, upgrade or event leaves to chance.
    Draw(Id),
    /// Rolls all that is still open, and starts the show.
    Start,
    /// [`Self::Start`], unless the GM, when asked, has the event rolled first.
    StartAtTheTable,
    Play(ShowMove),
    SpendHeroPoint,
    /// From this trick, if it is not the one that the plan has next.
    RollOn(Stretch, Option<Slot>),
    /// [`Self::RollOn`], but it stops at anyone who rolls real dice.
    RollAppDice(Stretch, Option<Slot>),
    /// Has NPC turns play themselves, from now on.
    LetNpcsPlay,
}

impl ShowTask {
    /// Starts a show with no one to ask: with the recoveries rolled first, starting asks nothing.
    #[cfg(any(test, feature = "bench"))]
    pub(crate) const UNATTENDED_START: [Self; 2] = [Self::Recover, Self::Start];

    fn is_for_the_week(&self) -> bool {
        matches!(self, Self::Promote(_) | Self::RollEvent | Self::PickEvent(_) | Self::Draw(_))
    }

    pub(in crate::campaign) fn title(&self) -> String {
        match self {
            Self::Promote(_) => "Promote the Circus".into(),
            Self::RollEvent | Self::PickEvent(_) => "Random event".into(),
            Self::Recover => "Recovery".into(),
            Self::Draw(_) => "Before the show".into(),
            Self::Start | Self::StartAtTheTable => "Start the show".into(),
            Self::Play(_) => "In the ring".into(),
            Self::LetNpcsPlay => "NPC turns".into(),
            Self::SpendHeroPoint => "Hero Point".into(),
            Self::RollOn(stretch, _) | Self::RollAppDice(stretch, _) => {
                format!("The rest of the {stretch}")
            }
        }
    }
}

impl Campaign {
    pub(in crate::campaign) fn do_for_show(
        &mut self,
        show_id: ShowId,
        task: &ShowTask,
        table: &mut Table<'_>,
    ) -> Step {
        let show = Arc::clone(self.shows.get(show_id)?);
        refuse(
            show.night.as_ref().is_some_and(|night| !night.is_open()),
            format!("“{}” has been performed.", show.name),
        )?;
        if task.is_for_the_week() {
            self.shows.may_change_plan(show_id)?;
        }
        match task {
            ShowTask::Promote(planned) => self.promote(show_id, planned, table),
            ShowTask::RollEvent => self.roll_event(show_id, table),
            ShowTask::PickEvent(event) => {
                self.shows.get_mut(show_id)?.preparation.add_event(event);
                self.draw(show_id, |id| id == event, table)
            }
            ShowTask::Recover => self.recover(show_id, table),
            ShowTask::Draw(source) => {
                self.live_context(&show).may_draw(&show, source)?;
                self.draw(show_id, |id| id == source, table)
            }
            ShowTask::Start => self.start_show(show_id, table),
            ShowTask::StartAtTheTable => self.start_at_the_table(show_id, table),
            ShowTask::Play(played) => {
                self.shows.on_the_night(show_id, |night, bill| night.play(bill, *played, table))?;
                self.play_npc_turns(show_id, table)
            }
            ShowTask::RollOn(stretch, first) => self.shows.on_the_night(show_id, |night, bill| {
                night.roll_on(bill, *stretch, *first, |_| false, table)
            }),
            ShowTask::RollAppDice(stretch, first) => {
                let before = self.clone();
                self.shows.on_the_night(show_id, |night, bill| {
                    night.roll_on(
                        bill,
                        *stretch,
                        *first,
                        |mover| before.has_own_dice(&mover.id),
                        table,
                    )
                })?;
                self.play_npc_turns(show_id, table)
            }
            ShowTask::SpendHeroPoint => {
                self.spend_hero_point(show_id, table)?;
                self.play_npc_turns(show_id, table)
            }
            ShowTask::LetNpcsPlay => {
                self.npcs_play_themselves = true;
                self.play_npc_turns(show_id, table)
            }
        }
    }
}
