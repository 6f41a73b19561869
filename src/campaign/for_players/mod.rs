//! What is told to the players: on their screen, in their chat and on paper. None of it holds a
//! note of the GM's, or a DC that is hidden.

mod audience;
mod chat;
mod cue_card;
mod fight;
mod highlights;
mod playbill;
mod recap;

pub(crate) use self::{
    audience::{AudienceView, Slide, SlideKind},
    cue_card::CueCard,
    fight::{FightView, Fighter, Happening},
    highlights::Share,
    playbill::Playbill,
    recap::Recap,
};
use super::Campaign;
use crate::rules::circus::Effect;

/// A campaign, as the players may see it.
#[derive(Clone, Copy)]
pub(crate) struct ForPlayers<'a> {
    campaign: &'a Campaign,
}

impl Campaign {
    pub(crate) fn for_players(&self) -> ForPlayers<'_> {
        ForPlayers { campaign: self }
    }
}

impl ForPlayers<'_> {
    pub(crate) fn are_told_of(self, effect: &Effect) -> bool {
        !(self.campaign.hide_dcs && effect.is_about_a_dc())
    }
}
