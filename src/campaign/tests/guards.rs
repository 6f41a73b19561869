use super::*;

#[test]
fn a_show_that_has_started_keeps_its_plan_but_can_be_renamed() {
    let mut campaign = circus().roll(ShowTask::Start, &[]);
    let before = campaign.clone();
    let settled = Err("This show is under way, so its plan is settled.".to_owned());
    assert_eq!(campaign.edit_show(0, |show| show.remove(&"Fire".into())), settled);
    let beer = campaign.tables.upgrade(&"beer".into()).unwrap().clone();
    assert_eq!(campaign.buy(&beer, 0), settled);
    assert_eq!(campaign.play_by_chance(&Procedure::Show(0, ShowTask::RollEvent), |_| 2), settled);
    assert_eq!(campaign, before);
    assert_eq!(campaign.edit_show(0, |show| show.name = "Gala".into()), Ok(()));
    assert_eq!(campaign.shows[0].name, "Gala");
}

#[test]
fn a_finished_show_cannot_be_deleted() {
    let mut campaign = circus().ending(9, 4, &[]);
    assert_eq!(campaign.delete_show(0), Err("It is finished. Reopen it first.".into()));
    assert_eq!((campaign.delete_show(1), campaign.shows.len()), (Ok(()), 1));
}

#[test]
fn buying_checks_what_the_upgrade_needs() {
    let mut campaign = circus();
    let tent = campaign.tables.upgrade(&"huge_tent".into()).unwrap().clone();
    assert_eq!(campaign.buy(&tent, 0), Err("It needs Big tent first.".into()));
    assert!(campaign.ledger.is_empty());
}

#[test]
fn only_a_pc_with_society_may_promote() {
    let campaign = circus();
    let may = |who: &str| campaign.may_promote(0, &who.into()).map(drop);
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
    let planned = campaign.circus(0).best_tries(&campaign.shows[0]).swap_remove(0);
    let results = [(); 4].map(|()| campaign.plan_try(0, planned.clone()));
    assert_eq!(results, [Ok(()), Ok(()), Ok(()), Err("The week has time for 3 tries.".into())]);
}
