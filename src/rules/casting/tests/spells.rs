use super::*;

fn with_dice(level: i32, dice: &str) -> Spell {
    Spell { dice: Some(dice.parse().unwrap()), imported: true, ..Spell::new("Heal", level) }
}

fn growing(every: i32, adds: &str) -> Option<Heightening> {
    Some(Heightening { every: Ranged::new(every), adds: adds.parse().unwrap() })
}

fn dice_at(spell: &Spell, level: i32) -> String {
    spell.dice_at(SpellLevel::new(level)).map(String::from).unwrap_or_default()
}

#[test]
fn dice_grow_by_whole_steps_and_keep_their_types() {
    let fireball = Spell { heightening: growing(1, "2d6"), ..with_dice(3, "6d6 fire") };
    assert_eq!(
        [1, 3, 5].map(|level| dice_at(&fireball, level)),
        ["6d6 fire", "6d6 fire", "10d6 fire"]
    );
    let arrow = Spell {
        heightening: growing(2, "2d8 acid + 1d6 persistent acid"),
        ..with_dice(2, "3d8 acid + 1d6 persistent acid")
    };
    assert_eq!(dice_at(&arrow, 5), "5d8 acid + 2d6 persistent acid");
}

#[test]
fn a_spell_at_several_levels_is_listed_once_and_keeps_each_levels_dice() {
    let innate = Spell { kind: SpellKind::Innate, ..with_dice(2, "2d8") };
    let spells = vec![with_dice(3, "3d8"), with_dice(1, "1d8"), innate, with_dice(7, "7d8")];
    let mut sheet = Sheet { spells, ..Sheet::default() };
    sheet.list_once();
    assert_eq!((sheet.spells.len(), sheet.spells[0].level.get()), (2, 1));
    assert_eq!([1, 3, 7].map(|level| dice_at(&sheet.spells[0], level)), ["1d8", "3d8", "7d8"]);
    let saved = serde_json::to_string(&sheet.spells).unwrap();
    assert_eq!(serde_json::from_str::<Vec<Spell>>(&saved).unwrap(), sheet.spells);
}

#[test]
fn a_lowered_level_and_entered_dice_outlast_an_import_that_gives_only_the_slot() {
    let entered = Spell { heightening: growing(1, "1d8"), ..with_dice(1, "1d8") };
    let mut sheet = Sheet { spells: vec![entered.clone()], ..Sheet::default() };
    let slot = Spell { imported: true, ..Spell::new("Heal", 6) };
    sheet.update_spells_from(Sheet { spells: vec![slot], ..Sheet::default() }, false);
    assert_eq!(sheet.spells, [entered]);
}

#[test]
fn details_from_another_sheet_fill_only_what_is_blank() {
    let entered =
        Spell { heightening: growing(1, "1d8"), notes: "Mine".into(), ..with_dice(1, "1d8") };
    let completed = Spell::new("Heal", 4).completed_by(&entered).unwrap();
    assert_eq!(
        (completed.level.get(), &*dice_at(&completed, 4), &*completed.notes),
        (1, "4d8", "")
    );
    assert_eq!(completed.completed_by(&entered), None);
    let own = with_dice(2, "2d10").completed_by(&entered).unwrap();
    assert_eq!((own.level.get(), &*dice_at(&own, 2)), (2, "2d10"));
}

#[test]
fn other_dice_grow_too_and_are_offered_to_another_sheet() {
    let [dice, adds] = ["1d8 + 8 healing", "1d8 + 8"].map(|dice| dice.parse().ok());
    let other_dice = OtherDice { when: "2 actions".into(), dice, adds };
    let heal = Spell { heightening: growing(1, "1d8"), other_dice, ..with_dice(1, "1d8 healing") };
    let completed = Spell::new("Heal", 4).completed_by(&heal).unwrap();
    assert_eq!(dice_at(&completed, 3), "3d8 healing");
    assert_eq!(dice_at(&completed.with_other_dice().unwrap(), 3), "3d8 + 24 healing");
    assert_eq!(with_dice(2, "2d10").completed_by(&heal).unwrap().with_other_dice(), None);

    let mut high = Spell { level: SpellLevel::new(3), ..heal };
    high.absorb(with_dice(1, "1d8 healing"));
    assert_eq!(high.with_other_dice(), None);
}
