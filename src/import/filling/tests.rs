use serde_json::Value;

use super::*;
use crate::{
    campaign::{Arrival, Campaign},
    import::{read, read_with},
    library::invented::{self, export},
    rules::{
        Degree::*,
        casting::{Element, SpellLevel},
        character::Share,
    },
};

fn with_library(export: &Value) -> Arrival {
    read_with(&export.to_string(), &invented::library().1).unwrap()
}

fn spell<'a>(sheet: &'a Sheet, name: &str) -> &'a Spell {
    sheet.spells.iter().find(|spell| spell.name == name).unwrap()
}

#[test]
fn a_spell_arrives_with_its_own_level_its_dice_and_what_it_brings() {
    let arrival = with_library(&export());
    let sheet = &arrival.performer.creature.sheet;
    let gale = spell(sheet, "Tinker's Tinsel");
    assert_eq!((gale.level.get(), gale.element), (2, Some(Element::Fire)));
    assert_eq!(gale.dice_at(SpellLevel::new(3)).unwrap().to_string(), "5d6 fire");
    assert_eq!(
        (&*gale.area, gale.defence.unwrap().to_string()),
        ("15-foot cone", "Basic Reflex".into())
    );
    assert!(gale.description.starts_with("**Glitter Gale**\nBurning sequins"));

    let worst = &spell(sheet, "Stage Fright").outcomes[CriticalFailure];
    assert_eq!(
        (worst.share, worst.conditions.summary()),
        (Some(Share::Double), "Frightened 2, Prone".into())
    );
    assert_eq!(worst.effects[0].summary(), "Slowed 1; for 1 round");

    let bonus =
        |level| spell(sheet, "Drumroll").effect_at(SpellLevel::new(level)).unwrap().summary();
    assert_eq!(bonus(2), "+1 status to Performance and Will; for 10 rounds");
    assert_eq!(bonus(3), "+2 status to Performance and Will; for 10 rounds");
    assert!(arrival.left_out.contains(
        &"Spells that the library does not have: Stage Flight (perhaps Stage Fright).".into()
    ));
}

#[test]
fn feats_and_gear_bring_their_details_and_no_total_changes() {
    let (filled, bare) =
        (with_library(&export()).performer, read(&export().to_string()).unwrap().performer);
    let totals = |creature: &Creature| {
        let stats = creature.stats();
        let checks = crate::rules::Check::standard().map(|check| stats.check(&check).total());
        let strikes = stats.strikes().into_iter().map(|strike| stats.attack(&strike, 0).total());
        checks.chain(strikes).chain([stats.max_hp(), stats.ac().total()]).collect::<Vec<_>>()
    };
    assert_eq!(totals(&filled.creature), totals(&bare.creature));

    let build = &filled.creature.sheet.build;
    let breath = &build.feats[2];
    assert_eq!((&*breath.actions, breath.dice.clone()), ("2", "5d4 fire".parse().ok()));
    assert_eq!((&*build.daily_uses[0].name, build.daily_uses.len()), ("Fire Eater", 1));
    assert_eq!(build.feats[3].effect.as_ref().unwrap().summary(), "+1 circumstance to AC");
    let footing = build.modifiers.last().unwrap();
    assert_eq!(
        (footing.summary(), footing.off),
        ("+2 circumstance to Acrobatics: balance".into(), true)
    );

    let item = |name: &str| build.gear.iter().find(|item| item.name.contains(name)).unwrap();
    assert_eq!(item("Tonic").dice, "1d6 + 2 healing".parse().ok());
    assert_eq!((item("Unicycle").bulk.whole(), &*item("Unicycle").price), (2, "5 gp, 5 sp"));
    assert_eq!(item("Popcorn").uses_each(), 7);
    assert_eq!(build.strikes[0].traits(), ["agile", "deadly d8"]);
    assert!(!build.to_confirm.iter().any(|caveat| caveat.text.contains("Tent Mallet")));
}

#[test]
fn what_a_player_has_typed_stands() {
    let mut wren = read(&export().to_string()).unwrap().performer;
    let place = wren
        .creature
        .sheet
        .spells
        .iter()
        .position(|spell| spell.name == "Tinker's Tinsel")
        .unwrap();
    wren.creature_mut().sheet.spells[place].dice = "4d8 cold".parse().ok();
    wren.creature_mut().sheet.build.feats[0].description = "Ours.".into();
    for item in &mut wren.creature_mut().sheet.build.gear {
        (item.bulk, item.price) = ("3".parse().unwrap(), "9 gp".into());
    }
    let (_folder, library) = invented::library();
    fill_in(wren.creature_mut(), &library);

    let gale = &wren.creature.sheet.spells[place];
    assert_eq!(
        (gale.level.get(), gale.dice.clone(), &*gale.area),
        (3, "4d8 cold".parse().ok(), "15-foot cone")
    );
    assert_eq!(wren.creature.sheet.build.feats[0].description, "Ours.");
    let gear = &wren.creature.sheet.build.gear;
    assert!(gear.iter().all(|item| item.bulk.whole() == 3 && item.price == "9 gp"));
    let tonic = gear.iter().find(|item| item.name.contains("Tonic")).unwrap();
    assert_eq!(tonic.dice, "1d6 + 2 healing".parse().ok());
    assert_eq!(fill_in(wren.creature_mut(), &library), []);
}

#[test]
fn a_new_export_on_a_laptop_with_no_library_loses_no_details() {
    let mut campaign = Campaign::default();
    let id = campaign.take_in(with_library(&export()), None).unwrap();
    let before = campaign.troupe.get(&id).unwrap().creature.sheet.clone();
    campaign.take_in(read(&export().to_string()).unwrap(), Some(&id)).unwrap();
    let after = &campaign.troupe.get(&id).unwrap().creature.sheet;
    for spell in &before.spells {
        assert!(after.spells.contains(spell), "{}", spell.name);
    }
    assert_eq!(after.build, before.build);
}
