//! What has no effect is named, and the file still opens.

use serde_json::json;

use super::*;

const PLAIN: &str = r#"{ "format": "bigtop", "version": 1, "shows": [{ "preparation": {} }] }"#;

#[test]
fn an_unknown_id_is_named_with_its_place() {
    let role = |effect| json!([{ "id": "r", "name": "R", "effects": [effect] }]);
    let week = "/shows/0/preparation";
    for (pointer, value, start) in [
        (week, json!({ "events": ["x"] }), "shows[0].preparation.events: no event"),
        (
            week,
            json!({ "purchases": [{ "upgrade": "x", "gold": 1 }] }),
            "shows[0].preparation.purchases: no upgrade",
        ),
        (week, json!({ "draws": { "x": {} } }), "shows[0].preparation.draws: no role, event or"),
        (
            week,
            json!({ "draws": { "hecklers": { "targets": [[{ "performer": "x" }]] } } }),
            "shows[0].preparation.draws: no performer",
        ),
        (week, json!({ "recoveries": { "x": 3 } }), "shows[0].preparation.recoveries: no perf"),
        ("/shows/0/pinned", json!(["x"]), "shows[0].pinned: no performer"),
        ("/ledger", json!([{ "upgrade": "x" }]), "ledger[0].upgrade: no upgrade"),
        (
            "/custom_roles",
            role(json!({ "add_event": "x" })),
            "custom_roles[0].effects[0]: no event",
        ),
        (
            "/custom_roles",
            role(json!({ "ban": { "performer": "x" } })),
            "custom_roles[0].effects[0]: no performer",
        ),
        (
            "/tables",
            json!({ "events": role(json!({ "negate_event": "x" })) }),
            "tables.events[0].effects[0]: no event",
        ),
        (
            "/tables",
            json!({ "upgrades": [{ "id": "u", "name": "U", "gold": 1, "needs": "x" }] }),
            "tables.upgrades[0].needs: no upgrade",
        ),
    ] {
        let warnings = parse_with(PLAIN, pointer, value).unwrap().warnings;
        let is_named = |only: &String| only.starts_with(start) && only.contains("the id “x”");
        assert!(matches!(&warnings[..], [only] if is_named(only)), "{start}: {warnings:?}");
    }
}

#[test]
fn a_finished_show_may_name_a_row_that_has_gone() {
    let loaded = parse_with(VERSION_1, "/shows/0/preparation/events", json!(["gone"]));
    assert_eq!(loaded.unwrap().warnings, [""; 0]);
}

#[test]
fn a_deed_that_does_not_fit_is_named_until_its_show_has_a_result() {
    let file: Value = VERSION_1.parse().unwrap();
    let mut deeds = file["shows"][0]["night"]["deeds"].as_array().unwrap().clone();
    let last = deeds.len();
    deeds.push(deeds.iter().find(|deed| deed.get("roll").is_some()).unwrap().clone());
    let loaded = parse_with(VERSION_1, "/shows/0/night/deeds", deeds.into()).unwrap();
    let start = format!("shows[0].night.deeds[{last}]: this deed does not fit");
    assert!(matches!(&loaded.warnings[..], [only] if only.starts_with(&start)));
    assert_eq!(format::parse(&saved(&loaded.campaign)).unwrap().warnings, [""; 0]);
}

#[test]
fn a_log_past_its_limit_is_announced() {
    let log = vec![json!({ "title": "1d6" }); 2001];
    assert_eq!(
        parse_with(PLAIN, "/log", log.into()).unwrap().warnings,
        ["log: it has 2001 entries, and the next roll will cut it to the latest 2000."]
    );
}
