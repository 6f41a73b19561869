use super::*;

#[test]
fn each_tent_needs_the_one_before() {
    assert_eq!(circus().may("huge_tent"), Err("It needs Big tent first.".into()));
    let mut campaign = circus();
    for (tent, maximum) in [("big_tent", 50), ("huge_tent", 100), ("massive_tent", 200)] {
        campaign = campaign.buying(tent);
        assert_eq!(campaign.start().2, Some(maximum));
    }
    assert_eq!(campaign.books().gold(), -440);
}

#[test]
fn better_seats_replace_worse_ones() {
    let mut campaign = circus().buying("big_tent");
    for (seats, excitement) in [("bleachers", 5), ("assigned_seats", 10), ("upholstered_seats", 20)]
    {
        campaign = campaign.buying(seats);
        assert_eq!(campaign.start(), (excitement, 4, Some(40)));
    }
    assert!(circus().buying("assigned_seats").may("bleachers").is_err());
}

#[test]
fn nets_and_padding_lower_the_injury_dc() {
    let netted = circus().buying("safety_net");
    assert_eq!(netted.bill().injury_dc(), Some(10));
    assert_eq!(netted.buying("padded_floors").bill().injury_dc(), Some(5));
}

#[test]
fn acoustics_spotlights_and_tickets() {
    assert_eq!(circus().buying("acoustics").modifiers(), [7, 7, 7, 7, 7, 8]);
    assert_eq!(circus().buying("spotlights").books().prestige().get(), 21);
    let tickets = circus().buying("watermarked_tickets");
    assert_eq!((tickets.bill().terms.prestige, tickets.books().prestige().get()), (22, 20));
    assert_eq!(Campaign::founded().may("acoustics"), Err("It needs Prestige 5.".into()));
}

#[test]
fn beer_brings_a_crowd_and_hecklers() {
    let beer = circus().buying("beer");
    assert_eq!(beer.bill().start.anticipation_dice, 2);
    let started = beer.roll(ShowTask::Start, &[3, 4, 1, 2]);
    assert_eq!((started.start().1, started.modifiers()), (11, [6, 6, 7, 6, 9, 6]));
}

#[test]
fn confections_and_binoculars_last_one_show() {
    let stocked = circus().buying("confections").buying("binoculars");
    let stocked = stocked.roll(ShowTask::Draw("confections".into()), &[2, 6]);
    assert_eq!((stocked.start(), stocked.books().gold()), ((8, 4, None), -40));
    assert_eq!(stocked.ending(0, 0, &[]).start(), (0, 0, Some(20)));
}

#[test]
fn merchandise_carries_over_but_not_twice_running() {
    for (kind, carried) in [("basic", 4), ("quality", 9), ("extraordinary", 14)] {
        let next = circus().buying(&format!("{kind}_merchandise")).ending(30, 19, &[]);
        assert_eq!(next.start().1, carried);
        assert!(next.may("basic_merchandise").is_err());
        let mut with_a_spare = next.clone();
        with_a_spare.add_show(next.shows.duplicate_of(SECOND)).unwrap();
        assert!(with_a_spare.may("basic_merchandise").is_err());
        assert!(next.ending(1, 0, &[]).may("basic_merchandise").is_ok());
    }
}

#[test]
fn merchandise_that_a_deleted_show_brings_next_door_has_to_be_returned() {
    let first = circus().buying("basic_merchandise").ending(30, 19, &[]);
    let mut campaign = first.ending(1, 0, &[]).buying("basic_merchandise");
    campaign.shows.reopen(SECOND).unwrap();
    campaign.delete_show(SECOND).unwrap();
    let refusal =
        campaign.play_by_chance(&Procedure::Show(THIRD, ShowTask::Start), |_| 1).unwrap_err();
    assert!(
        refusal.ends_with("cannot be had for two shows running. Return it first."),
        "{refusal}"
    );
}
