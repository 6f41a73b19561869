//! The copy that a night keeps of its context, and substitutions while it is under way.

use std::{collections::BTreeSet, sync::Arc};

use super::{Night, NightEntry, Replay};
use crate::rules::{
    Check,
    circus::{
        AppliesTo, Bill, Effect, Member, PerformerId, Place, Show, ShowContext, ShowMove, Slot,
        roles,
    },
    refuse,
};

impl ShowContext {
    /// Only what `show` can come to need, since every finished show keeps one of these.
    pub(crate) fn trimmed_to(&self, show: &Show) -> Self {
        let effects = self.roles.iter().chain(&self.influences).flat_map(|source| &source.effects);
        let targets: Vec<_> = effects.filter_map(Effect::target).collect();
        let trimmed = |member: &Arc<Member>| {
            let mut places = show.places_of(&member.id).peekable();
            // Someone on the bench is kept only for their name, if an effect has it.
            if places.peek().is_none()
                && !targets.contains(&&AppliesTo::Performer(member.id.clone()))
            {
                return None;
            }
            let needed: BTreeSet<_> =
                places.flat_map(|place| self.checks_for(show, &place)).collect();
            let mut member = Member { conditions: Default::default(), ..Member::clone(member) };
            member.wish = None;
            member.ratings.retain(|check, _| needed.contains(check));
            Some(Arc::new(member))
        };
        let mut members: Vec<_> = self.members.iter().filter_map(trimmed).collect();
        members.sort_by(|a, b| a.id.cmp(&b.id));
        Self {
            members,
            roles: self
                .roles
                .iter()
                .filter(|role| show.roles.contains_key(&role.id))
                .cloned()
                .collect(),
            influences: self.influences.clone(),
            ..*self
        }
    }

    /// In a slot, that is any check of the act: one's own, or a Costar's.
    fn checks_for(&self, show: &Show, place: &Place) -> Vec<Check> {
        match place {
            Place::Slot(slot) => {
                let colleagues = slot
                    .act()
                    .slots()
                    .iter()
                    .filter_map(|other| self.member(&show.slot(other)?.performer));
                colleagues.flat_map(|member| member.trick_checks().to_vec()).collect()
            }
            Place::Role(id) => {
                roles::procedure(id).and_then(|role| role.check()).into_iter().collect()
            }
            Place::Bench => Vec::new(),
        }
    }
}

impl Night {
    /// Whether nothing that has happened depends on who is in `slot`.
    pub(crate) fn may_substitute(&self, replay: &Replay, slot: Slot) -> bool {
        let played = || self.entries.iter().filter_map(NightEntry::played);
        // An act with no one in it is skipped, but is not over until a later one has begun.
        let is_open = replay.now.state.act().is_some_and(|act| act <= slot.act())
            || played().filter_map(ShowMove::slot).all(|other| other.act() <= slot.act());
        self.finished.is_none() && is_open && !played().any(|played| played.involves(slot))
    }
}

impl Show {
    /// This show, which is under way, with `performer` in `slot` or with no one there. They come
    /// from the bench of the `live` context, or swap with another slot that is yet to be played.
    pub(crate) fn substitute(
        &self,
        slot: Slot,
        performer: Option<&PerformerId>,
        live: &ShowContext,
    ) -> Result<Self, String> {
        let night = self.night.as_ref().ok_or("The show has not started.")?;
        let bill = Bill::new(self, &night.context);
        let replay = night.replay(&bill);
        refuse(!night.may_substitute(&replay, slot), format!("{slot} has already taken part."))?;
        let mut context = night.context.clone();
        for member in &live.members {
            match context.members.iter_mut().find(|known| known.id == member.id) {
                // Those who began the night keep the numbers that they began it with.
                Some(known) => {
                    let ratings = &mut Arc::make_mut(known).ratings;
                    *ratings = member.ratings.clone().into_iter().chain(ratings.clone()).collect();
                }
                None => context.members.push(Arc::clone(member)),
            }
        }
        let hurt = replay.now.state.injured;
        let is_hurt = hurt.iter().any(|slot| Some(&bill[slot].member.id) == performer);
        refuse(is_hurt, "They were injured tonight.")?;

        let mut show = self.clone();
        if let Some(performer) = performer {
            let is_open = |place: &Place| matches!(place, Place::Slot(other) if night.may_substitute(&replay, *other));
            let from = self.places_of(performer).find(is_open).unwrap_or(Place::Bench);
            show = self
                .moved(performer, &from, &Place::Slot(slot), &context)
                .map_err(|refusal| refusal.to_string())?;
        } else {
            show.set_slot(slot, None);
            show.drop_stale_references();
        }
        let mut night = Night::clone(night);
        night.context = context.trimmed_to(&show);
        Ok(Self { night: Some(Arc::new(night)), ..show })
    }
}
