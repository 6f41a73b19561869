use super::*;
use crate::{
    campaign::{Campaign, Side},
    rules::{
        Ranged,
        casting::Spell,
        character::{Amount, Item, NamedModifier, SpellSource, Strike},
        circus::{Performer, PerformerId, Trick},
    },
};

/// A campaign with Wren in it, as `play` leaves her.
fn played(play: impl FnOnce(&mut Performer)) -> (Campaign, PerformerId) {
    let mut campaign = Campaign::default();
    let id = campaign.take_in(read(PATHBUILDER).unwrap(), None).unwrap();
    play(campaign.troupe.get_mut(&id).unwrap());
    (campaign, id)
}

fn build_of(performer: &mut Performer) -> &mut Build {
    &mut performer.sheet_mut().unwrap().build
}

fn names(gear: &[Item]) -> Vec<String> {
    gear.iter().map(Item::to_string).collect()
}

/// Her sickle has a better rune, and she has sold the rope.
fn after_shopping() -> Arrival {
    changed(|build| {
        let sickle = &mut build["weapons"][0];
        (sickle["pot"], sickle["attack"], sickle["display"]) =
            (json!(2), json!(12), json!("+2 Striking Sickle"));
        build["equipment"] = json!([["Torch", 5], ["Tent", 1]]);
    })
}

#[test]
fn the_same_file_again_changes_nothing_that_the_player_did() {
    let (mut campaign, id) = played(|wren| {
        (wren.creature_mut().name, wren.player_notes, wren.trick) =
            ("The Great Wren".into(), "Owes Pim".into(), Some(Trick::default()));
        wren.creature_mut().sheet.spells[2].dice = "6d6 fire".parse().ok();
        wren.creature_mut().sheet.spells.push(Spell::new("Grease", 1));
        let sheet = wren.sheet_mut().unwrap();
        sheet.modifiers.push(NamedModifier::default());
        sheet.health.damage = Amount::new(4);
        sheet.build.set_proficiency("juggling lore".parse().unwrap(), sheet.build.class_dc);
        sheet.build.feats.remove(0);
        sheet.build.speed = Amount::new(40);
    });
    let (before, again) = (campaign.clone(), read(PATHBUILDER).unwrap());
    assert_eq!(campaign.earlier_version(&again), Some(&id));
    campaign.take_in(again, Some(&id)).unwrap();
    assert_eq!(campaign, before);
}

#[test]
fn loot_and_edits_survive_a_rune_that_renames_the_weapon() {
    let (mut campaign, id) = played(|wren| {
        let build = build_of(wren);
        build.strikes[0].deadly = "d8".parse().ok();
        build.strikes.push(Strike::named("Juggling club"));
        build.gear[0].bulk = "1".parse().unwrap();
        build.gear[3].quantity = Amount::new(3);
        build.gear.push(Item::named("Ruby"));
        build.coins.gp = Ranged::new(7);
    });
    let update = campaign.preview_update(&after_shopping(), &id).unwrap();
    let changes: Vec<_> = update.changes.iter().map(ToString::to_string).collect();
    let sickle = "Sickle: +11 → +12";
    assert_eq!(
        (changes, update.clashes),
        (vec![sickle.into(), "Gear: adds Tent; takes away Rope".into()], vec![])
    );

    campaign.take_in(after_shopping(), Some(&id)).unwrap();
    let build = build_of(campaign.troupe.get_mut(&id).unwrap());
    let strikes: Vec<_> = build.strikes.iter().map(|strike| &strike.name).collect();
    assert_eq!(strikes, ["+2 Striking Sickle", "Fist", "Juggling club"]);
    assert_eq!(names(&build.gear), ["Sickle", "Leather Armor", "Torch × 3", "Tent", "Ruby"]);
    assert!(
        build.strikes[0].deadly.is_some()
            && build.gear[0].bulk.whole() == 1
            && build.coins.gp.get() == 7
    );
}

#[test]
fn coins_that_both_changed_add_up_unless_a_side_is_chosen() {
    let (campaign, id) = played(|wren| build_of(wren).coins.gp = Ranged::new(7));
    let mut richer = changed(|build| build["money"] = json!({ "gp": 40 }));
    let gold = |arrival: &Arrival| {
        let mut campaign = campaign.clone();
        campaign.take_in(arrival.clone(), Some(&id)).unwrap();
        build_of(campaign.troupe.get_mut(&id).unwrap()).coins.gp.get()
    };
    let clash = campaign.preview_update(&richer, &id).unwrap().clashes.remove(0);
    assert_eq!(
        (&*clash.name, &*clash.ours, &*clash.theirs, gold(&richer)),
        ("Coins", "7 gp", "40 gp", 47)
    );
    richer.choices.insert(clash.place, Side::Theirs);
    assert_eq!(gold(&richer), 40);
}

#[test]
fn a_sheet_from_version_1_keeps_its_loot_and_lists_nothing_twice() {
    let (mut campaign, id) = played(|wren| {
        wren.last_import = None;
        let sickle = Strike { deadly: "d8".parse().ok(), ..Strike::named("+1 Striking Sickle") };
        build_of(wren).strikes = vec![sickle, Strike::named("Juggling club")];
        build_of(wren).gear = ["Leather Armor", "Torch × 5", "Ruby"].map(Item::named).into();
    });
    campaign.take_in(after_shopping(), Some(&id)).unwrap();
    let build = build_of(campaign.troupe.get_mut(&id).unwrap());
    let strikes: Vec<_> =
        build.strikes.iter().map(|strike| (&*strike.name, strike.deadly.is_some())).collect();
    assert_eq!(strikes, [("+2 Striking Sickle", true), ("Fist", false), ("Juggling club", false)]);
    assert_eq!(names(&build.gear), ["Sickle", "Leather Armor", "Torch × 5", "Tent", "Ruby"]);
}

#[test]
fn a_sheet_made_by_hand_keeps_its_sources_of_spells() {
    let wand = SpellSource { name: "Wand".into(), ..SpellSource::default() };
    let (mut campaign, id) = played(|wren| {
        wren.last_import = None;
        build_of(wren).spell_sources.push(wand.clone());
    });
    campaign.take_in(after_shopping(), Some(&id)).unwrap();
    assert!(build_of(campaign.troupe.get_mut(&id).unwrap()).spell_sources.contains(&wand));
}

#[test]
fn a_foundry_weapon_is_known_by_its_base_whatever_it_is_called() {
    let with_maul = |name: &str| {
        edited(BARBARIAN, |file| {
            let maul = file["items"]
                .as_array_mut()
                .unwrap()
                .iter_mut()
                .find(|item| item["name"] == "Maul")
                .unwrap();
            (maul["name"], maul["system"]["baseItem"]) = (json!(name), json!("maul"));
        })
    };
    let mut campaign = Campaign::default();
    let id = campaign.take_in(with_maul("Maul"), None).unwrap();
    build_of(campaign.troupe.get_mut(&id).unwrap()).strikes[1].nonlethal = true;
    campaign.take_in(with_maul("Flaming Cold Iron Maul"), Some(&id)).unwrap();
    let strikes = &build_of(campaign.troupe.get_mut(&id).unwrap()).strikes;
    assert_eq!(
        (strikes.len(), &*strikes[1].name, strikes[1].nonlethal),
        (3, "Flaming Cold Iron Maul", true)
    );
}

#[test]
fn a_namesake_is_someone_else() {
    let namesake =
        changed(|build| (build["class"], build["ancestry"]) = (json!("Fighter"), json!("Orc")));
    assert_eq!(played(|_| {}).0.earlier_version(&namesake), None);
}

#[test]
fn two_unnamed_characters_of_one_ancestry_are_two() {
    let unnamed = |class: &str| {
        changed(|build| {
            (build["name"], build["class"]) = (json!("Unknown Adventurer"), json!(class))
        })
    };
    let mut campaign = Campaign::default();
    let id = campaign.take_in(unnamed("Fighter"), None).unwrap();
    let matches = ["Fighter", "Inventor"].map(|class| campaign.earlier_version(&unnamed(class)));
    assert_eq!(matches, [Some(&id), None]);
}
