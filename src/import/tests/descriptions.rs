//! The text that a Foundry export holds itself.

use super::*;

#[test]
fn an_export_keeps_its_text_with_no_library_and_none_of_the_gms() {
    let description = json!({
        "value": "<p>It hums&hellip;</p><section class=\"secret\"><p>SECRET</p></section>",
        "gm": "<p>SECRET</p>",
    });
    let mystified = json!({ "status": "unidentified", "unidentified": { "name": "Odd ring" } });
    let ilse = with_items(
        CHARACTER,
        [
            json!({ "name": "Hum", "type": "feat", "system": { "description": description } }),
            json!({ "name": "Drone", "type": "spell", "system": { "description": description } }),
            json!({ "name": "Kazoo", "type": "equipment", "system": { "description": description } }),
            json!({ "name": "SECRET", "type": "equipment", "system": {
                "identification": mystified, "description": "SECRET", "traits": ["SECRET"],
            }}),
        ],
    );
    let saved = json!(ilse.performer).to_string();
    assert_eq!(saved.matches("It hums…").count(), 3);
    assert!(!saved.to_uppercase().contains("SECRET") && saved.contains("Odd ring"));
}

#[test]
fn a_spell_knows_which_of_its_dice_are_its_casters() {
    let damage = json!({ "0": { "formula": "1d6", "type": "mental", "applyMod": true } });
    let spell =
        json!({ "name": "Daze", "type": "spell", "system": { "level": 1, "damage": damage } });
    let ilse = with_items(CHARACTER, [spell]);
    let daze =
        ilse.performer.creature.sheet.spells.iter().find(|spell| spell.name == "Daze").unwrap();
    assert_eq!(daze.dice, "1d6 + 4 mental".parse().ok());
    assert_eq!(daze.as_published.as_ref().unwrap().dice, "1d6 mental".parse().ok());
}

#[test]
fn a_spell_whose_dice_are_all_in_its_forms_takes_the_first() {
    let form = |sort: i32, name: &str, formula: &str| json!({ "sort": sort, "name": name, "system": { "damage": { name: { "formula": formula } } } });
    let overlays = [form(2, "Toss (Far)", "1d4"), form(1, "Toss (Near)", "1d8")];
    let ilse = with_items(
        CHARACTER,
        [json!({ "name": "Toss", "type": "spell", "system": { "overlays": overlays } })],
    );
    let toss =
        ilse.performer.creature.sheet.spells.iter().find(|spell| spell.name == "Toss").unwrap();
    assert_eq!(toss.dice_summary(), "1d8; Far: 1d4");
}

#[test]
fn a_spell_has_one_target_until_heightening_or_a_form_gives_it_more() {
    let more = |level| format!("<p><strong>Heightened ({level})</strong> Target up to five.</p>");
    let burst = json!({ "area": { "type": "burst", "value": 10 } });
    for (target, text, levels, forms, expected) in [
        ("1 living creature", String::new(), json!({}), json!([]), Some(10)),
        ("1 creature", more("6th"), json!({}), json!([]), Some(5)),
        ("1 creature", more("+2"), json!({}), json!([]), Some(3)),
        ("1 creature", String::new(), json!({ "7": burst }), json!([]), Some(6)),
        ("1 creature", String::new(), json!({}), json!([{ "system": burst }]), None),
        ("1 or 2 creatures", String::new(), json!({}), json!([]), None),
    ] {
        let system = json!({
            "level": 2, "target": { "value": target }, "description": text,
            "heightening": { "levels": levels }, "overlays": forms,
        });
        let ilse =
            with_items(CHARACTER, [json!({ "name": "Jinx", "type": "spell", "system": system })]);
        let jinx =
            ilse.performer.creature.sheet.spells.iter().find(|spell| spell.name == "Jinx").unwrap();
        assert_eq!(jinx.one_target_up_to.map(|level| level.get()), expected, "{system}");
    }
}
