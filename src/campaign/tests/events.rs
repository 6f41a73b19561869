use super::*;

fn event(faces: &[i32]) -> Campaign {
    circus().roll(ShowTask::RollEvent, faces)
}

#[test]
fn animals_break_loose_unless_a_handler_has_it_rolled_again() {
    let loose = event(&[1, 2, 3, 6, 6]);
    assert_eq!((loose.modifiers()[0], loose.start()), (-99, (5, 16, Some(20))));
    let handled = circus().staffing("animal_handler").roll(ShowTask::RollEvent, &[1, 10]);
    assert_eq!(handled.shows[FIRST].preparation.events(), ["stars_align".into()]);
}

#[test]
fn bad_weather_moves_three_traits_and_doubles_a_good_show() {
    let weather = event(&[2]);
    assert_eq!(weather.modifiers(), [7, 5, 5, 9, 7, 7]);
    let terms = weather.bill().terms;
    assert_eq!((terms.payout(11, 10), terms.payout(8, 10)), (60, 7));
}

#[test]
fn clown_lung_leaves_no_clowns_without_a_backup() {
    assert_eq!(event(&[3]).bill().clown_calls(), 0);
    assert_eq!(event(&[3]).staffing("backup_clown").bill().clown_calls(), 2);
}

#[test]
fn equipment_malfunction_takes_the_highest_npc_out() {
    assert_eq!(event(&[4]).modifiers(), [-99, 7, 7, 7, 7, 7]);
}

#[test]
fn food_poisoning_hits_everyone_and_two_different_traits_harder() {
    // Aerial is the first trait, and once it is out of the hat, Animal is.
    assert_eq!(event(&[5, 1, 1]).modifiers(), [5, 5, 6, 6, 6, 6]);
}

#[test]
fn hecklers_pick_on_one_trick_an_act_unless_there_is_a_guard() {
    assert_eq!(event(&[6, 2, 1]).modifiers(), [6, 7, 6, 6, 6, 7]);
    assert_eq!(
        circus().staffing("security_guard").roll(ShowTask::RollEvent, &[6]).modifiers(),
        [7; 6]
    );
}

#[test]
fn an_injured_performer_may_still_take_a_role() {
    let resolved = event(&[7, 2]).resolve(FIRST);
    assert!(resolved.bill.trick_in(slot(3)).is_none());
    let (from, to) = (
        crate::rules::circus::Place::Slot(slot(3)),
        crate::rules::circus::Place::Role("medic".into()),
    );
    assert!(resolved.show.moved(&"Fire".into(), &from, &to, &resolved.context).is_ok());
}

#[test]
fn an_overflowing_crowd_and_a_broken_tent_move_the_maximum() {
    assert_eq!(event(&[8, 6, 6, 6, 5]).start(), (0, 27, Some(40)));
    assert_eq!(event(&[11]).start(), (0, 4, Some(10)));
}

#[test]
fn scalpers_lower_prestige_last_and_never_below_one() {
    assert_eq!(event(&[9]).bill().terms.prestige, 17);
    assert_eq!(event(&[9]).staffing("security_guard").bill().terms.prestige, 20);
    let poor = Campaign { prestige: Score::new(1), ..event(&[9]) };
    assert_eq!(poor.buying("watermarked_tickets").bill().terms.prestige, 1);
}

#[test]
fn the_stars_lower_every_dc() {
    assert_eq!(event(&[10]).bill().base_dc(slot(2)), 13);
}

#[test]
fn a_twelve_rolls_twice_more_and_a_repeat_counts_once() {
    assert_eq!(event(&[12, 12, 10, 11]).shows[FIRST].preparation.events().len(), 2);
    assert_eq!(event(&[12, 11, 11]).start(), (0, 4, Some(10)));
}

#[test]
fn hecklers_pass_over_a_trick_that_cannot_go_on() {
    // The first Build-up trick is out, so only the Finale takes a draw.
    let both = event(&[7, 1]).roll(ShowTask::PickEvent("hecklers".into()), &[2]);
    assert_eq!(both.modifiers(), [6, -99, 6, 6, 7, 6]);
}

#[test]
fn the_recap_names_someone_on_the_bench_whom_an_event_fell_on() {
    let played = event(&[7, 6]).ending(1, 0, &[]);
    assert!(played.for_players().recap(FIRST).unwrap().to_string().contains("Usher cannot go on"));
}

#[test]
fn hecklers_do_not_fall_on_someone_who_has_just_been_banned() {
    // Hecklers stand before Injured Performer in the table. The PC drawn is Aerial, in Build-up 1.
    let mut campaign = circus();
    let week = &mut campaign.show_mut(FIRST).preparation;
    week.replace_events(vec!["hecklers".into(), "injured_performer".into()]);
    // That leaves one trick in the Build-up, so only the Finale takes a die.
    let campaign = campaign.roll(ShowTask::Start, &[1, 2]);
    let untouched = circus().modifiers();
    let change: Vec<_> =
        campaign.modifiers().iter().zip(untouched).map(|(new, old)| new - old).collect();
    assert_eq!(change, [-1, -99 - untouched[1], -1, -1, 0, -1]);
}
