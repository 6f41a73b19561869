use super::*;
use crate::campaign::{MOST_PERFORMERS, MOST_SHOWS};

#[test]
fn a_show_that_has_started_keeps_its_plan_but_can_be_renamed() {
    let mut campaign = circus().roll(ShowTask::Start, &[]);
    let before = campaign.clone();
    let settled = Err("This show is under way, so its plan is settled.".to_owned());
    assert_eq!(campaign.shows.edit(FIRST, |show| show.remove(&"Fire".into())), settled);
    let beer = campaign.tables.upgrade(&"beer".into()).unwrap().clone();
    assert_eq!(campaign.buy(&beer, Some(FIRST)), settled);
    assert_eq!(
        campaign.play_by_chance(&Procedure::Show(FIRST, ShowTask::RollEvent), |_| 2),
        settled
    );
    assert_eq!(campaign, before);
    assert_eq!(campaign.shows.edit(FIRST, |show| show.name = "Gala".into()), Ok(()));
    assert_eq!(campaign.shows[FIRST].name, "Gala");
}

#[test]
fn a_finished_show_cannot_be_deleted() {
    let mut campaign = circus().ending(9, 4, &[]);
    assert_eq!(campaign.delete_show(FIRST), Err("It is finished. Reopen it first.".into()));
    assert_eq!((campaign.delete_show(SECOND), campaign.shows.len()), (Ok(()), 1));
}

#[test]
fn buying_checks_what_the_upgrade_needs() {
    let mut campaign = circus();
    let tent = campaign.tables.upgrade(&"huge_tent".into()).unwrap().clone();
    assert_eq!(campaign.buy(&tent, Some(FIRST)), Err("It needs Big tent first.".into()));
    assert!(campaign.ledger.is_empty());
}

#[test]
fn only_a_pc_with_society_may_promote() {
    let campaign = circus();
    let may = |who: &str| campaign.may_promote(FIRST, &who.into()).map(drop);
    assert_eq!(may("Usher"), Ok(()));
    assert_eq!(may("Fire"), Err("Fire has no Society modifier.".into()));
    assert_eq!(may("Animal"), Err("Animal is an NPC act, and promotion is for PCs.".into()));
}

#[test]
fn an_upgrade_stops_needing_one_that_leaves_the_table() {
    let mut campaign = circus();
    let mut tables = campaign.tables.clone();
    let others = tables.upgrades().iter().filter(|upgrade| upgrade.id.as_str() != "big_tent");
    tables.set_upgrades(others.cloned().collect());
    campaign.set_tables(tables);
    let needs = |id: &str| campaign.tables.upgrade(&id.into()).unwrap().needs.clone();
    assert_eq!((needs("huge_tent"), needs("massive_tent")), (None, Some("huge_tent".into())));
}

#[test]
fn a_week_has_time_for_three_tries() {
    let mut campaign = circus();
    let planned = campaign.circus(FIRST).best_tries(&campaign.shows[FIRST]).swap_remove(0);
    let results = [(); 4].map(|()| campaign.shows.plan_try(FIRST, planned.clone()));
    assert_eq!(results, [Ok(()), Ok(()), Ok(()), Err("The week has time for 3 tries.".into())]);
}

#[test]
fn a_show_keeps_its_id_when_another_is_deleted() {
    let mut campaign = circus();
    campaign.add_show(Show::named("Two")).unwrap();
    campaign.delete_show(FIRST).unwrap();
    campaign.add_show(Show::named("Three")).unwrap();
    assert_eq!([SECOND, THIRD].map(|show_id| &*campaign.shows[show_id].name), ["Two", "Three"]);
    assert_eq!(campaign.shows.edit(FIRST, |_| {}), Err("There is no such show.".into()));
    assert_eq!(campaign.shows.nearest(FIRST), Some(SECOND));
    assert_eq!(loaded(serde_json::to_value(&campaign).unwrap()), campaign);
}

#[test]
fn an_edit_past_a_limit_names_it() {
    let mut campaign = Campaign { shows: vec![Show::default(); MOST_SHOWS].into(), ..circus() };
    let refusal = campaign.add_show(Show::default());
    assert_eq!(refusal, Err("A campaign holds at most 5000 shows.".into()));

    campaign.troupe = vec![campaign.troupe[0].clone(); MOST_PERFORMERS].into();
    let refusal = campaign.take_in_npc_acts();
    assert_eq!(refusal, Err("A circus holds at most 2000 performers.".into()));

    let refusal = (0..=200).find_map(|_| campaign.roles.put(campaign.roles.new_role()).err());
    assert_eq!(refusal.unwrap(), "A circus holds at most 200 roles of its own.");
}

#[test]
fn a_show_that_is_called_off_has_its_other_plans_still() {
    let mut campaign = circus();
    campaign.shows.add_plan(FIRST, campaign.shows[FIRST].plan()).unwrap();
    let mut campaign = campaign.roll(ShowTask::Start, &[]);
    campaign.delete_performer(&"Fire".into());
    assert_eq!(campaign.errors(), [""; 0]);
    campaign.abandon_night(FIRST).unwrap();
    let plans = campaign.shows[FIRST].with_each_plan();
    assert_eq!(plans.iter().map(|plan| plan.filled_slots().count()).collect::<Vec<_>>(), [5, 5]);
}
