//! A show as the town is told of it, with nothing of the rules.

use std::sync::Arc;

use super::{ForPlayers, chat::ChatMessage};
use crate::{
    campaign::{ResolvedShow, ShowId},
    rules::{
        circus::{Act, Member},
        forecast::Figures,
        words::join,
    },
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Playbill {
    pub(crate) circus: String,
    pub(crate) title: String,
    pub(crate) town_and_date: String,
    /// Those that have anyone in them.
    pub(crate) acts: Vec<(Act, Vec<Arc<Member>>)>,
    /// Each role's name, with its holder.
    pub(crate) roles: Vec<(String, Arc<Member>)>,
}

impl Playbill {
    /// `Ringmaster: Zoë`.
    pub(super) fn role_lines(&self) -> Vec<String> {
        self.roles.iter().map(|(role, holder)| format!("{role}: {}", holder.name)).collect()
    }

    /// A line for each act: `Opener: Ada (Trapeze)`.
    pub(super) fn running_order(&self) -> Vec<String> {
        let billing = |member: &Arc<Member>| match member.trick_name() {
            "" => member.name.clone(),
            trick => format!("{} ({trick})", member.name),
        };
        let acts = self.acts.iter();
        acts.map(|(act, members)| format!("{act}: {}", join(members.iter().map(billing), ", ")))
            .collect()
    }
}

impl ForPlayers<'_> {
    /// The bill, the week and the `forecast`, if it is known, as a message.
    pub(crate) fn plan_for_chat(self, show_id: ShowId, forecast: Option<Figures>) -> String {
        let (resolved, circus) = (self.campaign.resolve(show_id), self.campaign.circus(show_id));
        let (show, playbill) = (&resolved.show, self.playbill(&resolved));
        let mut message = ChatMessage::titled(show.full_title());
        if let Some(figures) = forecast {
            message.points([format!(
                "Forecast: {}. {}",
                figures.in_words(),
                circus.still_to_roll(show)
            )]);
        }
        message.section("The bill", playbill.running_order());
        message.section("Behind the scenes", playbill.role_lines());
        let week = circus.week_in_words(show).map(|(name, words)| format!("{name}: {words}"));
        message.section("The week", week);
        message.text()
    }

    pub(crate) fn playbill(self, resolved: &ResolvedShow) -> Playbill {
        let ResolvedShow { show, context, bill, .. } = resolved;
        let members = |act| bill.billed_in(act).map(|(_, trick)| Arc::clone(&trick.member));
        let acts = Act::all().map(|act| (act, members(act).collect::<Vec<_>>()));
        let roles = context.staffed_roles(show).filter_map(|role| {
            Some((role.name.clone(), Arc::clone(context.holder(show, role.id.as_str())?)))
        });
        Playbill {
            circus: self.campaign.name.clone(),
            title: show.name.clone(),
            town_and_date: show.town_and_date(),
            acts: acts.filter(|(_, members)| !members.is_empty()).collect(),
            roles: roles.collect(),
        }
    }
}
