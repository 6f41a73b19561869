//! Records, injuries, the GM's word and later plans.

use super::*;
use crate::{
    campaign::Record,
    rules::{
        Bonus, Level, Ranged,
        character::ConditionName,
        circus::{Effect, Stretch, roles},
        dice::Attempt,
        odds::Cancel,
    },
};

impl Campaign {
    fn played(self, faces: &[i32]) -> Self {
        let mut campaign =
            self.roll(ShowTask::Start, &[]).roll(ShowTask::RollOn(Stretch::Show, None), faces);
        campaign.finish(campaign.latest()).unwrap();
        campaign.add_show(campaign.shows.next_week_of(campaign.latest())).unwrap();
        campaign
    }

    fn with_gm_injury(mut self, id: &str, injured: bool) -> Self {
        self.set_injured(&id.into(), injured).unwrap();
        self
    }

    fn goes_on(&self, number: usize) -> bool {
        self.modifiers()[number - 1] != -99
    }
}

#[test]
fn a_record_adds_up_rolled_shows_and_paper_ones() {
    let mut campaign = circus().staffing("medic");
    for number in 2..=6 {
        campaign.show_mut(FIRST).set_slot(slot(number), None);
    }
    // Level 2, Will +7 against DC 16: 19 is a critical, 19 − 5 and 19 − 10 are successes.
    let campaign = campaign.played(&[19, 19, 19]).played(&[9, 14, 19]);
    let mut campaign = campaign.ending(9, 4, &["Animal"]).roll(ShowTask::Recover, &[2]);
    campaign = campaign.ending(0, 4, &[]);
    let animal = "Animal".into();
    assert_eq!(
        Record::of(&campaign, &animal),
        Record {
            shows: 3,
            in_the_ring: 3,
            shows_off_stage: Some(1),
            excitement: 6 + 6,
            criticals: 1,
            injuries: 1,
            best_night: Some((FIRST, 6)),
            ..Record::default()
        }
    );

    let usher = Record::of(&campaign, &"Usher".into());
    assert_eq!((usher.shows, usher.in_the_ring, usher.roles["Medic"]), (4, 0, 4));
    assert_eq!(usher.shows_off_stage, None);
}

#[test]
fn a_recovery_stands_as_it_was_judged() {
    let failed = circus().ending(9, 4, &["Fire"]).roll(ShowTask::Recover, &[12]);
    assert!(!failed.goes_on(3) && !failed.buying("safety_net").goes_on(3));

    let with_net = circus().ending(9, 4, &["Fire"]).buying("safety_net");
    let mut passed = with_net.roll(ShowTask::Recover, &[12]);
    passed.ledger.strike_out(0).unwrap();
    assert!(passed.goes_on(3) && passed.still_injured().is_empty());
}

#[test]
fn a_recovery_from_a_version_1_file_is_judged_as_it_loads() {
    let rolled = circus().ending(9, 4, &["Fire"]).roll(ShowTask::Recover, &[12]);
    let mut file = serde_json::to_value(rolled).unwrap();
    file["shows"][1]["preparation"] = serde_json::json!({ "recoveries": { "Fire": 12 } });
    assert!(!loaded(file).buying("safety_net").goes_on(3));
}

#[test]
fn the_gm_injures_and_heals_for_one_show() {
    let injured = circus().with_gm_injury("Fire", true);
    assert_eq!(injured.resolve(FIRST).convalescents, ["Fire".into()]);
    assert_eq!(injured.clone().with_gm_injury("Fire", false), circus());
    let missing = injured.roll(ShowTask::Recover, &[3]);
    assert!(!missing.goes_on(3));
    let next_week = missing.ending(9, 4, &[]);
    assert!(next_week.injured().is_empty());
    assert_eq!(Record::of(&next_week, &"Fire".into()).injuries, 1);

    let hurt = circus().ending(9, 4, &["Fire"]).roll(ShowTask::Recover, &[3]);
    assert!(hurt.with_gm_injury("Fire", false).goes_on(3));
}

#[test]
fn the_gms_dc_and_modifier_reach_the_odds_and_the_night() {
    let mut campaign = circus();
    campaign.show_mut(FIRST).preparation.set_no_event(true);
    let plain = campaign.odds(FIRST, &Cancel::default()).unwrap();
    let fire = campaign.troupe.get_mut(&"Fire".into()).unwrap();
    fire.trick.as_mut().unwrap().dc = Some(Ranged::new(18));
    assert!(
        campaign.odds(FIRST, &Cancel::default()).unwrap().mean_excitement < plain.mean_excitement
    );
    campaign.shows.edit(FIRST, |show| show.set_gm_modifier(&"Fire".into(), Bonus::new(3))).unwrap();
    assert_eq!(
        campaign.odds(FIRST, &Cancel::default()).unwrap().mean_excitement,
        plain.mean_excitement
    );

    let started = campaign.roll(ShowTask::Start, &[]);
    let (bill, check) =
        (started.bill(), crate::rules::circus::ShowMove::Perform { slot: slot(3), check: 0 });
    let roll = bill.roll(&bill.opening(), check).unwrap();
    assert_eq!(
        [roll.modifiers.to_string(), roll.dc.to_string()],
        ["+7 Will, +3 GM", "+18 set by the GM"]
    );
    assert!(started.shows.next_week_of(FIRST).gm_modifiers.is_empty());
}

#[test]
fn only_the_next_plan_inherits_merchandise_and_injuries() {
    let mut campaign = circus().buying("basic_merchandise").ending(30, 20, &["Fire"]);
    campaign.add_show(campaign.shows.next_week_of(SECOND)).unwrap();
    let inherited = |show_id| {
        let resolved = campaign.resolve(show_id);
        (resolved.bill.start.known().anticipation, resolved.convalescents.len())
    };
    assert_eq!([inherited(SECOND), inherited(THIRD)], [(5, 1), (0, 0)]);
    assert_eq!(campaign.assumptions(SECOND), None);
    assert!(
        campaign
            .assumptions(THIRD)
            .unwrap()
            .starts_with("“Show 2” comes first. This assumes today’s Prestige of 22")
    );
}

#[test]
fn what_is_deleted_leaves_nothing_in_a_plan_to_warn_of() {
    let campaign =
        circus().with_gm_injury("Aerial", true).roll(ShowTask::Recover, &[3]).buying("beer");
    let mut campaign = campaign.roll(ShowTask::PickEvent("injured_performer".into()), &[2]);
    let marks = |show: &mut Show| {
        show.pinned.insert("Earth".into());
        show.set_gm_modifier(&"Earth".into(), Bonus::new(1));
    };
    campaign.shows.edit(FIRST, marks).unwrap();
    for id in ["Aerial", "Fire", "Earth"] {
        campaign.delete_performer(&id.into());
    }
    let mut tables = campaign.tables.clone();
    tables.set_upgrades(Vec::new());
    campaign.set_tables(tables);
    assert_eq!(campaign.warnings(), [""; 0]);
}

#[test]
fn the_dead_do_not_promote() {
    let mut campaign = circus();
    assert!(campaign.may_promote(FIRST, &"Usher".into()).is_ok());
    campaign
        .troupe
        .get_mut(&"Usher".into())
        .unwrap()
        .creature_mut()
        .conditions
        .set(ConditionName::Dead.into(), 1);
    assert_eq!(campaign.may_promote(FIRST, &"Usher".into()).unwrap_err(), "Usher is dead.");
}

#[test]
fn a_newcomer_does_not_take_over_the_rolls_of_someone_who_has_left() {
    let mut campaign = circus();
    let first = campaign.newcomer(Kind::Pc);
    campaign.put_performer(first.clone()).unwrap();
    let check = Procedure::Check((&first.id).into(), Attempt::new("Luck", Default::default()));
    campaign.play_by_chance(&check, |_| 20).unwrap();
    campaign.delete_performer(&first.id);
    assert_ne!(campaign.newcomer(Kind::Pc).id, first.id);
}

#[test]
fn a_show_that_goes_back_to_planning_forgets_whoever_left_during_it() {
    let mut campaign = circus();
    let show = campaign.show_mut(FIRST);
    show.preparation.busy.insert("Usher".into());
    show.set_gm_modifier(&"Fire".into(), Bonus::new(1));
    let mut campaign = campaign.roll(ShowTask::Start, &[]);
    for id in ["Usher", "Fire"] {
        campaign.delete_performer(&id.into());
    }
    campaign.abandon_night(FIRST).unwrap();
    assert!(campaign.shows[FIRST].everyone_named().all(|id| campaign.troupe.get(id).is_some()));
    assert!(campaign.shows[FIRST].preparation.busy.is_empty());
}

#[test]
fn the_acts_rise_with_the_party_only_if_the_gm_has_them() {
    let after_two_levels = |acts_rise| {
        let mut campaign = Campaign { acts_rise, ..circus() };
        (0..2).for_each(|_| campaign.level_up_the_party());
        (campaign.troupe[0].creature.level, campaign.modifiers())
    };
    // The act's DC goes from 16 to 19, and a PC's from 15 to 18.
    assert_eq!(after_two_levels(false), (Level::new(2), [7, 10, 10, 10, 10, 10]));
    assert_eq!(after_two_levels(true), (Level::new(4), [10; 6]));
}

#[test]
fn a_standard_role_is_changed_and_put_back() {
    let mut campaign = circus().staffing("animal_handler");
    let before = campaign.clone();
    let mut handler = campaign.roles.all().swap_remove(1);
    let Effect::Modifier { value, .. } = &mut handler.effects[0] else { panic!("{handler:?}") };
    *value = Bonus::new(3);
    campaign.roles.put(handler.clone()).unwrap();
    assert_eq!(campaign.modifiers()[0], 7 + 3);
    let summary = handler.summary(&|_| String::new());
    assert!(
        summary.starts_with("A PC with an Animal trick") && summary.contains("(+3"),
        "{summary}"
    );

    campaign.roles.put(roles::standard(&handler).unwrap().clone()).unwrap();
    assert_eq!(campaign, before);
}

#[test]
fn a_party_level_that_the_gm_has_set_rises_with_the_party() {
    let mut campaign = Campaign { party_level: Some(Level::new(3)), ..circus() };
    campaign.level_up_the_party();
    assert_eq!(campaign.current_party_level(), Level::new(4));
}

#[test]
fn a_crowd_that_is_set_raises_the_maximum_for_that_show_alone() {
    use crate::rules::{Score, forecast::Crowd};
    let mut campaign = circus();
    let usual = campaign.shows[FIRST].max_anticipation;
    for size in [150, 180].map(Score::new) {
        let crowd = Crowd { anticipation: size, maximum: size, figures: Default::default() };
        campaign.shows.edit(FIRST, |show| crowd.put_in(show)).unwrap();
    }
    let maximums = [&*campaign.shows[FIRST], &campaign.shows.next_week_of(FIRST)]
        .map(|show| show.max_anticipation);
    assert_eq!(maximums, [Score::new(180), usual]);
}
