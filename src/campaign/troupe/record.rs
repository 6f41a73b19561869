//! What each performer has done, over all the finished shows.

use std::collections::BTreeMap;

use crate::{
    campaign::{Campaign, Share, ShowId},
    rules::circus::{Bill, Night, PerformerId, Show},
};

/// A show played on paper counts for all but the rolls.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Record {
    /// In the ring or in a role.
    pub(crate) shows: usize,
    pub(crate) in_the_ring: usize,
    pub(crate) shows_off_stage: Option<usize>,
    /// How often they have held each role, by its name.
    pub(crate) roles: BTreeMap<String, usize>,
    pub(crate) excitement: i64,
    pub(crate) criticals: usize,
    pub(crate) injuries: usize,
    /// The show where they earned the most Excitement, and how much.
    pub(crate) best_night: Option<(ShowId, i32)>,
}

/// One of [`Shows::shows_off_stage`](crate::campaign::Shows::shows_off_stage) in words.
pub(crate) fn last_in_the_ring(shows_off_stage: Option<usize>) -> String {
    match shows_off_stage {
        Some(0) => "On stage last show".into(),
        Some(1) => "Off stage last show".into(),
        Some(missed) => format!("{missed} shows off stage"),
        None => "Not yet on stage".into(),
    }
}

impl Record {
    /// It replays each show that they were in.
    pub(crate) fn of(campaign: &Campaign, id: &PerformerId) -> Self {
        let by_the_gm = campaign.gm_injuries.iter().filter(|gm| gm.injured && gm.performer == *id);
        let mut record = Self { injuries: by_the_gm.count(), ..Self::default() };
        record.shows_off_stage = campaign.shows.shows_off_stage().get(id).copied();
        for (show_id, show, verdict) in campaign.shows.finished() {
            record.injuries += usize::from(verdict.scores.injured.contains(id));
            if let Some(night) = show.night.as_ref().filter(|_| show.places_of(id).next().is_some())
            {
                record.add(id, show_id, show, night);
            }
        }
        record
    }

    fn add(&mut self, id: &PerformerId, show_id: ShowId, show: &Show, night: &Night) {
        let bill = Bill::new(show, &night.context);
        let role = night.context.staffed_roles(show).find(|role| show.roles[&role.id] == *id);
        if let Some(role) = role {
            *self.roles.entry(role.name.clone()).or_default() += 1;
        }
        // Someone who was away, injured or banned has a slot, and is not on the bill.
        let was_in_the_ring = bill.billed().any(|(_, trick)| trick.member.id == *id);
        self.in_the_ring += usize::from(was_in_the_ring);
        self.shows += usize::from(was_in_the_ring || role.is_some());

        let shares = Share::all_in(&night.replay(&bill).story(&bill));
        let Some(share) = shares.iter().find(|share| share.who.id == *id) else { return };
        let earned = share.gain.excitement;
        self.excitement += i64::from(earned);
        self.criticals += share.criticals();
        if earned > self.best_night.map_or(0, |(_, best)| best) {
            self.best_night = Some((show_id, earned));
        }
    }
}
