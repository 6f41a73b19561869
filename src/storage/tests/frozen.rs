//! A version 1 file means today what it meant when it was written.

use super::*;

#[test]
fn nothing_in_it_is_lost_or_changed_by_saving() {
    let loaded = format::parse(VERSION_1).unwrap();
    assert_eq!(loaded.warnings, [""; 0]);
    let [old, new] =
        [VERSION_1, &saved(&loaded.campaign)].map(|text| text.parse::<Value>().unwrap());
    assert_eq!(new["version"], 2);
    for (key, value) in old.as_object().unwrap().iter().filter(|(key, _)| *key != "version") {
        assert_holds(&new[key], value, key);
    }
}

/// `new` may have more keys than `old`, and differs in nothing else.
fn assert_holds(new: &Value, old: &Value, path: &str) {
    match (new, old) {
        (Value::Object(_), Value::Object(fields)) => {
            for (key, field) in fields {
                assert_holds(&new[key], field, &format!("{path}.{key}"));
            }
        }
        (Value::Array(new), Value::Array(old)) if new.len() == old.len() => {
            for (index, (new, old)) in new.iter().zip(old).enumerate() {
                assert_holds(new, old, &format!("{path}[{index}]"));
            }
        }
        _ => assert_eq!(new, old, "{path}"),
    }
}

#[test]
fn its_shows_and_books_come_to_what_they_did() {
    let campaign = version_1();
    let results = campaign.finished_shows().into_iter().map(|(.., verdict)| {
        (verdict.scores.excitement.get(), verdict.scores.anticipation.get(), verdict.payout)
    });
    assert_eq!(
        (results.collect::<Vec<_>>(), campaign.current_gold(), campaign.current_prestige().get()),
        (vec![(17, 31, 15), (18, 18, 31)], 394, 15)
    );
    let under_way = campaign.shows[2].night.as_ref().unwrap();
    assert!(under_way.finished.is_none() && !under_way.entries.is_empty());
    assert_eq!(campaign.performer(&"brannoc".into()).unwrap().stats().unwrap().hp(), 17);
}
