use super::*;
use crate::{
    campaign::History,
    rules::{
        Check, Save,
        casting::{Element, System, shaman::saturation},
        character::{Amount, Companion, ConditionName, Creature},
        dice::{Answer, Question, Stop},
    },
};

/// The Fire trick is a leshy's, who has a sheet and a wolf. The usher, a shaman, has raised `element`.
fn under(element: Element, level: i32) -> Campaign {
    let mut campaign = circus();
    for id in ["Fire", "Usher"] {
        campaign.troupe.get_mut(&id.into()).unwrap().give_sheet();
    }
    let build = &mut campaign.troupe.get_mut(&"Fire".into()).unwrap().creature_mut().sheet.build;
    build.ancestry = "Leshy".into();
    build.companions.push(Companion {
        name: "Wolf".into(),
        hp: Amount::new(9),
        ..Companion::default()
    });
    campaign.show_mut(FIRST).preparation.set_no_event(true);
    let usher = campaign.troupe.get_mut(&"Usher".into()).unwrap();
    usher.creature_mut().sheet.set_system(System::Shaman, true);
    let raise = Procedure::Casting((&usher.id).into(), saturation(element).correction(level));
    campaign.play_by_chance(&raise, |_| 3).unwrap();
    campaign
}

fn started(mut campaign: Campaign, answers: &[Answer]) -> Campaign {
    assert_eq!(
        campaign.play(&Procedure::Show(FIRST, ShowTask::StartAtTheTable), answers).0,
        Ok(())
    );
    campaign
}

#[test]
fn a_show_that_water_3_would_change_asks_and_a_plan_leaves_it_out() {
    let mut wet = under(Element::Water, 3);
    assert_eq!(wet.modifiers(), [7; 6]);
    let (asked, _) = wet.play(&Procedure::Show(FIRST, ShowTask::StartAtTheTable), &[]);
    assert!(matches!(asked, Err(Stop::Ask(Question::Choice { .. }))));
    assert_eq!(started(wet.clone(), &[Answer::Option(1)]).modifiers(), [7; 6]);
    let inside = started(wet, &[Answer::Option(0)]);
    assert_eq!(inside.modifiers(), [7, 7, 3, 7, 7, 7]);
    assert!(!inside.has_moved_on_from(&inside.shows[FIRST]));
    assert_eq!(started(under(Element::Water, 2), &[]).modifiers(), [7; 6]);

    let afraid = under(Element::Blood, 5);
    assert_eq!(afraid.modifiers(), [7; 6]);
    assert_eq!(started(afraid, &[Answer::Option(0)]).modifiers(), [7, 7, 5, 7, 7, 7]);
}

#[test]
fn standing_effects_are_not_saved_and_follow_a_load_and_an_edit() {
    let fear = |campaign: &Campaign| {
        let owner = campaign.troupe.get(&"Fire".into()).unwrap();
        let wolf = owner.creature.sheet.build.companions[0].creature(&owner.creature);
        [&wolf, &*owner.creature].map(|one: &Creature| one.value(ConditionName::Frightened))
    };
    let mut campaign = under(Element::Blood, 5);
    campaign.log = Default::default();
    let file = serde_json::to_value(&campaign).unwrap();
    assert!(!file.to_string().contains("frightened"));
    assert_eq!([fear(&campaign), fear(&loaded(file))], [[2, 2]; 2]);

    let mut history = History::new(campaign);
    history.edit("Retire", None, |all| all.troupe.get_mut(&"Fire".into()).unwrap().retired = true);
    assert_eq!(fear(history.campaign()), [0, 0]);
}

#[test]
fn a_leshy_is_a_plant() {
    let campaign = under(Element::Leaf, 1);
    let reflex = |id: &str| {
        let performer = campaign.troupe.get(&id.into()).unwrap();
        performer.modifiers_for(&Check::Save(Save::Reflex)).unwrap().total()
    };
    assert_eq!(reflex("Fire"), reflex("Usher") + 1);
}
