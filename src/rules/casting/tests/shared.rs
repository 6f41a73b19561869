use super::*;
use crate::rules::character::ConditionName;

fn of_kind(caster: &Caster, kind: SpellKind) -> CasterAction {
    let spell = Spell { kind, element: Some(Element::Ice), ..Spell::new("Frost", 1) };
    CasterAction::Cast(caster.cast_of(&spell))
}

#[test]
fn cantrips_are_free_and_focus_spells_cost_a_point() {
    let mut witch = caster(System::Witch, 5, &[]);
    witch.creature_mut().sheet.build.focus_points = Ranged::new(1);
    assert_eq!(witch.after(&of_kind(&witch, SpellKind::Cantrip), &[]).0, witch);
    let focus = of_kind(&witch, SpellKind::Focus);
    let (spent, _) = witch.after(&focus, &[]);
    assert_says(&spent.refusal(&focus), &["No Focus Point"]);
    assert_eq!(spent.undergo(&Activity::Rest, &[]).0, witch);
}

#[test]
fn revelations_and_order_spells_use_the_highest_level() {
    for (system, dc) in [(System::Oracle, 25), (System::Shaman, 4)] {
        let caster = caster(system, 7, &[]);
        assert_eq!(caster.dc(&of_kind(&caster, SpellKind::Revelation)), Some(dc));
    }
}

#[test]
fn stupefied_comes_first_and_moves_no_track() {
    let mut wizard = caster(System::Wizard, 5, &[]).with(STRAIN, 4).holding(HELD, &[2]);
    wizard.creature_mut().set_condition(ConditionName::Stupefied.into(), 2);
    let release = cast(System::Wizard, 2);
    assert_close(wizard.cast_odds(&release).unwrap().success(), 0.7);
    for (face, strain) in [("6", 4), ("7", 3)] {
        let (wizard, _) = wizard.after(&release, &[face]);
        assert_eq!((wizard.track(STRAIN), wizard.stock(HELD).len()), (strain, 0));
    }
}

#[test]
fn the_highest_level_limits_casting_unless_overridden() {
    let mut witch = caster(System::Witch, 4, &[]);
    assert_says(&witch.refusal(&cast(System::Witch, 3)), &["up to level 2"]);
    witch.casting_mut().highest_level = Some(SpellLevel::new(3));
    assert_eq!(witch.rested_success(System::Witch), [1.0; 3]);
}

#[test]
fn rested_odds_ignore_the_tracks() {
    let wizard =
        caster(System::Wizard, 3, &[(Intelligence, 4)]).skilled(Skill::Arcana, Rank::Expert);
    let odds = wizard.with(STRAIN, 9).rested_success(System::Wizard);
    assert_eq!(odds.len(), 2);
    assert_close(odds[0], 0.85);
    assert_close(odds[1], 0.7);
}

#[test]
fn a_class_names_its_system() {
    let systems =
        ["Druid", "Cleric (Battle Harbinger)", " sorcerer", "Magus"].map(System::of_class);
    assert_eq!(systems, [Some(System::Shaman), Some(System::Cleric), Some(System::Sorcerer), None]);
}

#[test]
fn a_second_system_takes_no_spells_from_the_first() {
    let mut sheet = caster(System::Wizard, 5, &[]).creature().sheet.clone();
    sheet.set_system(System::Cleric, true);
    let spells = [System::Wizard, System::Cleric].map(|system| sheet.spells_of(system).len());
    assert_eq!(spells, [3, 0]);
}

#[test]
fn a_new_import_keeps_notes_tracks_and_hand_made_spells() {
    let imported = |name, level| Spell { imported: true, ..Spell::new(name, level) };
    let mut sheet = caster(System::Wizard, 5, &[]).with(STRAIN, 3).creature().sheet.clone();
    let annotated = Spell { notes: "Mind the tent".into(), ..imported("Fireball", 3) };
    sheet.spells = vec![annotated.clone(), imported("Retrained", 1), Spell::new("Invented", 2)];
    let before = sheet.clone();

    let spells = vec![imported("Fireball", 3), imported("Haste", 3)];
    sheet.update_spells_from(Sheet { spells, ..Sheet::default() }, false);
    let spells = vec![annotated, imported("Haste", 3), Spell::new("Invented", 2)];
    assert_eq!(sheet, Sheet { spells, ..before });
}
