//! The season, played through the campaign on scripted dice.

mod books;
mod corrections;
mod events;
mod forecast;
mod guards;
mod outlook;
mod show_night;
mod surroundings;
mod troupe;
mod upgrades;

use super::{Campaign, Procedure, ShowId, ShowTask, Unchecked};
use crate::rules::{
    Score,
    circus::{
        Bill, FinalScores, Kind, Performer, Show, SlotPlan, Trait,
        fixtures::{pc, slot},
    },
};

const FIRST: ShowId = ShowId::nth(0);
const SECOND: ShowId = ShowId::nth(1);
const THIRD: ShowId = ShowId::nth(2);

/// Level 1 tricks with Will +7 in slots 1 to 6, of which the first is a level 2 NPC's, and a PC
/// with Society +5 for a role. The show starts with Anticipation 4, and Prestige is 20.
fn circus() -> Campaign {
    use Trait::*;
    let mut campaign = Campaign { prestige: Score::new(20), ..Campaign::default() };
    let mut show = Show { anticipation: Score::new(4), ..Show::named("One") };
    for (number, held) in (1..).zip([Animal, Aerial, Fire, Earth, Audience, Musical]) {
        let (kind, level) = if number == 1 { (Kind::Npc, 2) } else { (Kind::Pc, 1) };
        let performer =
            Performer { kind, ..pc(&held.to_string(), level, &[("will", 7)], &[held, Injury]) };
        show.set_slot(slot(number), Some(SlotPlan::new(performer.id.clone())));
        campaign.put_performer(performer).unwrap();
    }
    campaign
        .put_performer(Performer { trick: None, ..pc("Usher", 1, &[("society", 5)], &[]) })
        .unwrap();
    campaign.add_show(show).unwrap();
    campaign
}

fn loaded(file: serde_json::Value) -> Campaign {
    serde_json::from_value::<Unchecked>(file).unwrap().check().unwrap().0
}

impl Campaign {
    fn latest(&self) -> ShowId {
        self.shows.last().unwrap()
    }

    fn show_mut(&mut self, show_id: ShowId) -> &mut Show {
        self.shows.get_mut(show_id).unwrap()
    }

    /// Does `task` for the last show, which must take just these `faces`.
    fn roll(mut self, task: ShowTask, faces: &[i32]) -> Self {
        let mut faces = faces.iter();
        let play = Procedure::Show(self.latest(), task);
        self.play_by_chance(&play, |_| *faces.next().expect("another face")).unwrap();
        assert_eq!(faces.next(), None);
        self
    }

    fn staffing(mut self, role: &str) -> Self {
        self.show_mut(FIRST).roles.insert(role.into(), "Usher".into());
        self
    }

    fn may(&self, upgrade: &str) -> Result<(), String> {
        self.may_buy(self.tables.upgrade(&upgrade.into()).unwrap(), self.shows.last())
    }

    fn buying(mut self, upgrade: &str) -> Self {
        let upgrade = self.tables.upgrade(&upgrade.into()).unwrap().clone();
        self.buy(&upgrade, self.shows.last()).unwrap();
        self
    }

    /// Records the last show, and plans the next.
    fn ending(mut self, excitement: i32, anticipation: i32, injured: &[&str]) -> Self {
        let (excitement, anticipation) = (Score::new(excitement), Score::new(anticipation));
        let injured = injured.iter().map(|&id| id.into()).collect();
        let events = self.shows[self.latest()].preparation.events().to_vec();
        self.record_on_paper(
            self.latest(),
            FinalScores { excitement, anticipation, injured },
            &events,
        )
        .unwrap();
        self.add_show(self.shows.next_week_of(self.latest())).unwrap();
        self
    }

    fn bill(&self) -> Bill {
        self.resolve(self.latest()).bill
    }

    /// Of the six tricks. One that does not go on has −99.
    fn modifiers(&self) -> [i32; 6] {
        let bill = self.bill();
        [1, 2, 3, 4, 5, 6].map(|number| {
            bill.trick_in(slot(number)).map_or(-99, |_| bill.modifiers(slot(number), 0).total())
        })
    }

    /// Excitement, Anticipation and its maximum.
    fn start(&self) -> (i32, i32, Option<i32>) {
        let scores = self.bill().start.known();
        (scores.excitement, scores.anticipation, scores.maximum)
    }
}
