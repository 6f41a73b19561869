use super::{Element::*, *};
use crate::rules::{Degree, Keyword, character::Ability};

fn shaman() -> Caster {
    caster(System::Shaman, 7, &[(Wisdom, 4)]).skilled(Skill::Nature, Rank::Expert)
}

fn call(element: Element, level: i32) -> CasterAction {
    CasterAction::Cast(Cast { element: Some(element), ..Cast::by(System::Shaman, spell(level)) })
}

fn fire(shaman: &Caster) -> [i32; 3] {
    [infusion(Fire), infusion(Earth), saturation(Fire)].map(|track| shaman.track(track))
}

#[test]
fn a_call_at_each_degree() {
    let infused = shaman().with(infusion(Fire), 5).with(infusion(Earth), 3);
    for (face, after, surges) in
        [("15", [5, 2, 0], 0), ("5", [6, 2, 1], 1), ("4", [7, 2, 1], 1), ("1", [5, 3, 3], 3)]
    {
        let (shaman, log) = infused.after(&call(Fire, 4), &[face]);
        assert_eq!((fire(&shaman), log.matches("Fire Surge").count()), (after, surges), "{log}");
    }
}

#[test]
fn infusion_at_the_limit_does_not_yet_overflow() {
    let (shaman, _) = shaman().with(infusion(Fire), 4).after(&call(Fire, 4), &["5"]);
    assert_eq!(fire(&shaman), [5, 0, 0]);
}

#[test]
fn a_natural_one_steps_a_success_down() {
    let (shaman, log) = shaman().after(&call(Fire, 1), &["1"]);
    assert_says(&log, &["3 = d20 (1) +2 Nature ranks, DC 1: Failure", "is cast"]);
    assert_eq!(fire(&shaman), [1, 0, 0]);
}

#[test]
fn the_catastrophe_comes_once_at_five() {
    let (shaman, log) = shaman().with(saturation(Fire), 2).after(&call(Fire, 4), &["1"]);
    assert_eq!((fire(&shaman), log.matches("Fire Surge").count()), ([0, 0, 5], 3));
    assert_says(&log, &["is not cast", "Fire Catastrophe"]);
    let (shaman, log) = shaman.with(infusion(Fire), 5).after(&call(Fire, 1), &["5"]);
    assert_eq!(fire(&shaman), [6, 0, 5]);
    assert_says(&log, &["Fire Surge", "run wild", "never Catastrophe"]);
}

#[test]
fn blood_rolls_on_its_tables() {
    let mut shaman = shaman().with(saturation(Blood), 4).with(infusion(Blood), 5);
    shaman.creature_mut().sheet.build.class_dc = Proficiency::fixed(13);
    let (shaman, log) = shaman.after(&call(Blood, 1), &["5", "2", "10", "4"]);
    assert_says(&log, &["DC 23 Will", "Dread", "Hilarious"]);
    let in_force = |shaman: &Caster| shaman.surroundings.in_force(Blood, &shaman.scene);
    let texts: String = in_force(&shaman).into_iter().map(|level| level.text).collect();
    assert_says(&texts, &["7 temporary HP", "take 4 damage", "laughter"]);
    let (calmed, _) = shaman.after(&CasterAction::Shaman(ShamanAction::Calm(Blood)), &[]);
    assert_eq!(in_force(&calmed).len(), 4);
}

#[test]
fn drenched_air_hinders_fire_under_either_check() {
    let wet = shaman().with(saturation(Water), 3).with(infusion(Earth), 1);
    let roll = |shaman: &Caster, element| shaman.cast_odds(&call(element, 4)).unwrap().roll;
    assert_eq!(roll(&wet, Fire), "Primal Call −3 against DC 4");
    assert_eq!(roll(&wet, Ice), "Primal Call +2 against DC 4");
    assert_eq!(roll(&wet.under(PRIMAL_CALL_IS_NATURE_CHECK), Fire), "Nature +10 against DC 23");
}

#[test]
fn only_dawn_the_ritual_or_moving_on_settle_the_elements() {
    let stirred = shaman().with(infusion(Fire), 5).with(saturation(Fire), 3);
    assert_eq!(fire(&stirred.undergo(&Activity::Rest, &[]).0), [5, 0, 3]);
    for (action, after) in [
        (CasterAction::Shaman(ShamanAction::DawnOrDusk), [0, 0, 2]),
        (CasterAction::Shaman(ShamanAction::Calm(Fire)), [5, 0, 2]),
        (CasterAction::Shaman(ShamanAction::MoveOn), [0, 0, 0]),
    ] {
        assert_eq!(fire(&stirred.after(&action, &[]).0), after);
    }
    let mut camp = stirred.clone();
    script(&mut camp, &["Yes"], Caster::offer_dawn);
    assert_eq!((camp.surroundings.infusion(Fire), camp.surroundings.saturation(Fire)), (0, 2));
}

#[test]
fn every_element_and_circle_ships() {
    use crate::rules::Keyword;
    let land = Surroundings::default();
    for &element in Element::ALL {
        assert_eq!(land.lore(element).surge.is_blank(), element == Lightning);
        assert!(
            Element::PAIRS
                .iter()
                .any(|pair| pair.contains(&element) && pair.contains(&element.opposite()))
        );
        assert_ne!(element.opposite(), element);
    }
    assert!(CircleName::ALL.iter().all(|&name| *land.circle(name) != Circle::default()));
}

#[test]
fn a_blood_catastrophe_set_by_hand_is_rolled() {
    let (shaman, _) = shaman().after(&saturation(Blood).correction(5), &["3"]);
    assert_eq!(shaman.surroundings.blood_catastrophe, Some(Ranged::new(3)));
}

#[test]
fn an_overflow_is_forecast_on_a_success_as_on_a_failure() {
    // At +2 against DC 1, only faces 9 to 20 are critical and add no Infusion.
    let over = shaman().with(infusion(Water), 5);
    let cast_odds = over.cast_odds(&call(Water, 1)).unwrap();
    assert_close(cast_odds.worst().unwrap().chance, 0.4);
    assert_eq!(cast_odds.danger, None);
    let danger = over.with(saturation(Water), 4).cast_odds(&call(Water, 1)).unwrap().danger;
    assert_eq!(danger.unwrap().to_string(), "The Water Catastrophe strikes 40% of the time.");
}

#[test]
fn a_critical_failure_in_a_catastrophe_is_one_surge() {
    let (_, log) = shaman().with(saturation(Fire), 5).after(&call(Fire, 4), &["1"]);
    assert_eq!(log.matches("Fire Surge").count(), 1);
}

#[test]
fn a_spell_takes_its_element_from_its_traits_or_dice_and_else_asks_once() {
    let mut shaman = shaman();
    let spells = &mut shaman.creature_mut().sheet.spells;
    spells[0].traits = ["sonic", "fire"].into_iter().collect();
    spells[1].dice = "2d8 healing".parse().ok();
    for (level, replies, element) in
        [(1, &["5"][..], Fire), (2, &["5"], Blood), (3, &["Ice", "5"], Ice)]
    {
        (shaman, _) = shaman.after(&cast(System::Shaman, level), replies);
        assert_eq!(shaman.track(infusion(element)), 1);
    }
    assert_eq!(shaman.after(&cast(System::Shaman, 3), &["5"]).0.track(infusion(Ice)), 2);
}

#[test]
fn a_circle_gives_its_skill_feat_and_spell_and_takes_back_only_those() {
    let (land, before) = (Surroundings::default(), shaman().creature().sheet.clone());
    let held = |sheet: &Sheet| {
        let rank = sheet.build.proficiency(&Check::Skill(Skill::Intimidation)).rank;
        (rank, sheet.build.feats.len(), sheet.spells.len())
    };
    let mut sheet = before.clone();
    land.join(Some(CircleName::FangAndFur), &mut sheet);
    assert_eq!(held(&sheet), (Rank::Trained, 1, 5));
    land.join(None, &mut sheet);
    assert_eq!(sheet, before);

    let mut druid = shaman().skilled(Skill::Intimidation, Rank::Trained);
    let shift = Spell { kind: SpellKind::Focus, ..Spell::new("Untamed Shift", 1) };
    assert_eq!(druid.cast_of(&shift).method, CastMethod::By(System::Shaman));
    let sheet = &mut druid.creature_mut().sheet;
    sheet.spells.push(shift);
    sheet.build.feats.push(Ability::named("Untamed Form"));
    for circle in [Some(CircleName::FangAndFur), None] {
        land.join(circle, sheet);
        assert_eq!(held(sheet), (Rank::Trained, 1, 5));
    }
}

#[test]
fn every_circles_order_spell_arrives_ready_to_cast() {
    let joined = |circle| {
        let mut caster = shaman();
        Surroundings::default().join(Some(circle), &mut caster.creature_mut().sheet);
        let spells = caster.creature().sheet.spells.iter();
        let spell = spells.rev().find(|spell| spell.kind == SpellKind::Revelation)?;
        let cast = caster.cast_of(spell);
        Some((caster.action(&cast, CastOutcome::Cast), caster.element_called(&cast)))
    };
    let all: Vec<_> = CircleName::ALL.iter().copied().filter_map(joined).collect();
    assert_eq!(all.iter().filter(|(action, _)| action.reaches_anyone()).count(), 7);

    let (surge, element) = joined(CircleName::TideAndTempest).unwrap();
    assert_eq!(surge.damage.unwrap().to_string(), "4d12 electricity");
    assert_eq!(surge.outcomes[Degree::Failure].summary(), "Clumsy 2, for 1 round");
    assert_eq!(element, Some(Element::Lightning));
}
