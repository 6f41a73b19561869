//! A finished show's result is history, however the campaign is read.

use serde_json::json;

use super::*;

const STANDS: &str = "no longer leads to its result, which stands";

fn balances(campaign: &Campaign) -> (i64, i32) {
    (campaign.books().gold(), campaign.books().prestige().get())
}

#[test]
fn a_result_stands_when_the_show_no_longer_replays_to_it() {
    let original = version_1();
    assert!(!original.for_players().recap(ShowId::nth(0)).unwrap().to_string().contains(STANDS));
    for (pointer, value) in
        [("/shows/0/night/deeds", json!([])), ("/shows/0/night/setting/prestige", json!(90))]
    {
        let campaign = parse_with(&saved(&original), pointer, value).unwrap().campaign;
        assert_eq!(
            campaign.shows[ShowId::nth(0)].verdict(),
            original.shows[ShowId::nth(0)].verdict()
        );
        assert_eq!(balances(&campaign), balances(&original));
        assert!(campaign.for_players().recap(ShowId::nth(0)).unwrap().to_string().contains(STANDS));
    }
}

#[test]
fn a_result_that_cannot_be_is_refused() {
    let text = saved(&version_1());
    for (pointer, value, message) in [
        ("/shows/0/night/result/payout", json!(i64::MAX), "shows[0].night.result.payout: expected"),
        ("/shows/0/night/finished", json!(null), "a show with a result is a finished one"),
    ] {
        let refusal = parse_with(&text, pointer, value).err().unwrap();
        assert!(refusal.contains(message), "{refusal}");
    }
}
