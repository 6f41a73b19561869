//! A show as the town is told of it, with nothing of the rules.

use std::sync::Arc;

use super::{Campaign, ResolvedShow};
use crate::rules::{
    circus::{Act, Member},
    words::join,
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

impl Campaign {
    pub(crate) fn playbill(&self, resolved: &ResolvedShow) -> Playbill {
        let ResolvedShow { show, context, bill, .. } = resolved;
        let members = |act| bill.billed_in(act).map(|(_, trick)| Arc::clone(&trick.member));
        let acts = Act::all().map(|act| (act, members(act).collect::<Vec<_>>()));
        let roles = context.staffed_roles(show).filter_map(|role| {
            Some((role.name.clone(), Arc::clone(context.holder(show, role.id.as_str())?)))
        });
        Playbill {
            circus: self.name.clone(),
            title: show.name.clone(),
            town_and_date: show.town_and_date(),
            acts: acts.filter(|(_, members)| !members.is_empty()).collect(),
            roles: roles.collect(),
        }
    }
}
