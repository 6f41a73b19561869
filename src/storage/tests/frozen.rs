//! A file of any version means today what it meant when it was written. None of them is ever edited.

use super::*;
use crate::import;

const VERSION_2: &str = include_str!("../../../tests/cases/version-2.bigtop");
const MID_FIGHT: &str = include_str!("../../../tests/cases/version-2-mid-fight.bigtop");
const CHARACTER_MID_FIGHT: &str =
    include_str!("../../../tests/cases/character-version-2-mid-fight.json");
const VERSION_3: &str = include_str!("../../../tests/cases/version-3.bigtop");
const CHARACTER_1: &str = include_str!("../../../tests/cases/character-version-1.json");
const CHARACTER_2: &str = include_str!("../../../tests/cases/character-version-2.json");
const CHARACTER_3: &str = include_str!("../../../tests/cases/character-version-3.json");
/// Each save writes these anew.
const RENEWED: [&str; 2] = ["version", "saved"];

#[test]
fn nothing_in_any_of_them_is_lost_or_changed_by_saving() {
    let campaigns = [VERSION_1, VERSION_2, MID_FIGHT, VERSION_3];
    let characters = [CHARACTER_1, CHARACTER_2, CHARACTER_MID_FIGHT, CHARACTER_3];
    for text in campaigns.into_iter().chain(characters) {
        let loaded = format::parse(text).unwrap();
        assert_eq!(loaded.warnings, [""; 0]);
        let [mut old, new] =
            [text, &saved(&loaded.campaign)].map(|text| text.parse::<Value>().unwrap());
        part_the_notes(&mut old);
        forget_smaller_dice(&mut old);
        for (key, value) in
            old.as_object().unwrap().iter().filter(|(key, _)| !RENEWED.contains(&key.as_str()))
        {
            assert_holds(&new[key], value, key);
        }
    }
}

/// What version 3 changed: a character file's notes are the player's, and a merge's base has none.
fn part_the_notes(file: &mut Value) {
    let take = |holder: &mut Value| holder.get_mut("character")?.as_object_mut()?.remove("notes");
    if let Some(notes) = take(file) {
        file["character"]["player_notes"] = notes;
    }
    file.get_mut("handed_out").and_then(take);
    let returned = file.get_mut("returned").and_then(Value::as_object_mut);
    for handout in returned.into_iter().flat_map(|all| all.values_mut()) {
        take(handout);
    }
}

/// A sorcerer's cast now rolls its smaller dice, so no sheet notes that they are still to come.
fn forget_smaller_dice(file: &mut Value) {
    match file {
        Value::Object(fields) => {
            fields.retain(|key, value| key != "sorcerer" || value.get("weakened").is_none());
            fields.values_mut().for_each(forget_smaller_dice);
        }
        Value::Array(all) => all.iter_mut().for_each(forget_smaller_dice),
        _ => {}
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
fn version_1s_shows_and_books_come_to_what_they_did() {
    let campaign = version_1();
    let results = campaign.shows.finished().into_iter().map(|(.., verdict)| {
        (verdict.scores.excitement.get(), verdict.scores.anticipation.get(), verdict.payout)
    });
    assert_eq!(
        (results.collect::<Vec<_>>(), campaign.books().gold(), campaign.books().prestige().get()),
        (vec![(17, 31, 15), (18, 18, 31)], 394, 15)
    );
    let under_way = campaign.shows[ShowId::nth(2)].night.as_ref().unwrap();
    assert!(under_way.finished.is_none() && !under_way.entries.is_empty());
    assert_eq!(campaign.troupe.get(&"brannoc".into()).unwrap().stats().unwrap().hp(), 17);
}

#[test]
fn version_2s_books_plans_and_rulings_come_to_what_they_did() {
    let campaign = format::parse(VERSION_2).unwrap().campaign;
    assert_eq!(
        (campaign.books().purse().to_string(), campaign.books().prestige().get()),
        ("391 gp 4 sp 5 cp".into(), 15)
    );
    assert!(
        campaign.shows[ShowId::nth(2)].under_way().is_some()
            && campaign.injured().contains(&"axel".into())
    );
    let plan = &campaign.shows[ShowId::nth(3)];
    assert_eq!(
        (plan.plan_names(), plan.open_tries().len()),
        (vec!["Safe".into(), "Bold".into()], 1)
    );
    assert_eq!(
        campaign.resolve(ShowId::nth(3)).context.has_recovered(plan, &"axel".into()),
        Some(true)
    );
}

#[test]
fn the_character_files_import_with_the_totals_that_they_had() {
    // The last: 6 + 6 × 12 HP, and AC 10 + 4 Dex + 8 trained + 2 item + 1 for the raised buckler.
    for (text, totals) in
        [(CHARACTER_1, (16, 15)), (CHARACTER_2, (115, 24)), (CHARACTER_MID_FIGHT, (78, 25))]
    {
        let arrival = import::read(text).unwrap();
        let stats = arrival.performer.stats().unwrap();
        assert_eq!((stats.max_hp(), stats.ac().total()), totals);
    }
}
