//! A finished show's result is history, however the campaign is read.

use serde_json::json;

use super::*;

const STANDS: &str = "no longer leads to its result, which stands";

fn balances(campaign: &Campaign) -> (i64, i32) {
    (campaign.current_gold(), campaign.current_prestige().get())
}

#[test]
fn a_result_stands_when_the_show_no_longer_replays_to_it() {
    let original = version_1();
    assert!(!original.recap(0).unwrap().to_string().contains(STANDS));
    for (pointer, value) in
        [("/shows/0/night/deeds", json!([])), ("/shows/0/night/setting/prestige", json!(90))]
    {
        let campaign = parse_with(&saved(&original), pointer, value).unwrap().campaign;
        assert_eq!(campaign.shows[0].verdict(), original.shows[0].verdict());
        assert_eq!(balances(&campaign), balances(&original));
        assert!(campaign.recap(0).unwrap().to_string().contains(STANDS));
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

#[test]
fn serde_gives_what_loading_does() {
    let loaded = version_1();
    assert!(serde_json::from_str::<Campaign>(VERSION_1).unwrap() == loaded);

    let mut bare = serde_json::to_value(&loaded).unwrap();
    assert!(bare.get("format").is_none() && bare.get("version").is_none());
    assert!(serde_json::from_value::<Campaign>(bare.clone()).unwrap() == loaded);

    bare["performers"] = json!([]);
    bare["shows"] = json!([{ "roles": { "medic": "x" } }]);
    let refusal = |value| serde_json::from_value::<Campaign>(value).unwrap_err().to_string();
    assert_eq!(refusal(bare), "shows[0].roles.medic: no performer has the id “x”");
    assert_eq!(refusal(json!({ "version": 3 })), "version 3 is from a newer Bigtop");
}
