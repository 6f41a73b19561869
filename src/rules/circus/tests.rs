//! Shows on scripted dice, with values worked out from the rule text.

use super::{Trait::*, fixtures::*, house_rules::ActBonus, *};
use crate::rules::{Degree, Rank, Score};

/// Plays exactly `faces`. Returns Excitement, Anticipation, and each roll's modifier and DC.
fn script(troupe: &Troupe, faces: &[i32]) -> (i32, i32, Vec<(i32, i32)>) {
    let mut faces = faces.iter();
    let mut rolls = Vec::new();
    let scores = play(&troupe.bill(), |played, roll| {
        rolls.push((roll.modifiers.total(), roll.dc.total()));
        *faces.next().unwrap_or_else(|| panic!("no face left for {played:?}"))
    });
    assert_eq!(faces.len(), 0, "faces left over");
    (scores.excitement, scores.anticipation, rolls)
}

fn without_clowns() -> Troupe {
    let mut troupe = Troupe::default();
    troupe.show.clowns = ClownPolicy::Never;
    troupe
}

fn juggler(name: &str, level: i32, traits: &[Trait]) -> Performer {
    pc(name, level, &[("deception", 10)], traits)
}

#[test]
fn each_degree_of_a_trick_scores_by_its_level() {
    let troupe = without_clowns().with(1, juggler("A", 3, &[]));
    // DC 18: 28 is critical, 18 succeeds, 10 fails; a natural 1 on a failure is critical.
    assert_eq!(script(&troupe, &[18, 13, 10]), (3 + 3, 2, vec![(10, 18), (5, 18), (0, 18)]));
    assert_eq!(script(&troupe, &[1, 5, 10]).0, -2);
}

#[test]
fn the_repeat_penalty_is_counted_for_each_check() {
    let mordaine = pc("M", 1, &[("fortitude", 8), ("thievery", 7)], &[]);
    let (.., rolls) = script(&without_clowns().with(1, mordaine), &[12; 3]);
    assert_eq!(rolls, [(8, 15), (7, 15), (3, 15)]);
    let (.., rolls) = script(&without_clowns().with(1, juggler("A", 1, &[Agile])), &[12; 3]);
    assert_eq!(rolls, [(10, 15), (6, 15), (2, 15)]);
}

#[test]
fn a_traits_skill_gives_one_but_does_not_stack_with_the_handler() {
    let first_modifier = |troupe: &Troupe| script(troupe, &[12; 3]).2[0].0;
    let mut troupe = without_clowns().with(1, pc("A", 1, &[("nature", 7)], &[Animal]));
    assert_eq!(first_modifier(&troupe), 8);
    assert_eq!(first_modifier(&troupe.clone().staffing("animal_handler")), 9);
    troupe.rules.trait_bonus = TraitBonus::None;
    assert_eq!(first_modifier(&troupe), 7);
    let singer = without_clowns().with(1, juggler("A", 1, &[Audience])).staffing("costumer");
    assert_eq!(first_modifier(&singer), 11);
}

#[test]
fn the_opener_sets_later_dcs() {
    let mut troupe = without_clowns().with(1, juggler("A", 1, &[])).with(2, juggler("B", 1, &[]));
    let later_dc =
        |troupe: &Troupe, opener: [i32; 3]| script(troupe, &[opener, [9; 3]].concat()).2[3].1;
    assert_eq!(later_dc(&troupe, [2, 20, 2]), 13);
    assert_eq!(later_dc(&troupe, [5, 2, 2]), 14);
    assert_eq!(later_dc(&troupe, [4, 1, 1]), 15);
    assert_eq!(later_dc(&troupe, [1, 1, 1]), 16);
    troupe.rules.trick_result = TrickResult::FirstCheck;
    assert_eq!(later_dc(&troupe, [2, 20, 2]), 15);
}

#[test]
fn the_build_up_lifts_the_big_numbers_first_check() {
    let mut troupe = without_clowns()
        .with(2, juggler("A", 1, &[]))
        .with(3, juggler("B", 3, &[]))
        .with(4, juggler("C", 2, &[]));
    let faces = [5, 9, 9, 7, 9, 9, 4, 11, 9];
    // A succeeds once and B never. C succeeds twice, and earns the Big Number's bonus once.
    let (excitement, _, rolls) = script(&troupe, &faces);
    assert_eq!((excitement, &rolls[6..]), (1 + 2 + 2 + 2, &[(12, 16), (5, 16), (0, 16)][..]));
    troupe.rules.act_bonus = ActBonus::NeedsSuccess;
    assert_eq!(script(&troupe, &faces).2[6], (11, 16));
}

#[test]
fn the_finale_rewards_its_best_audience_or_team_trick() {
    let mut troupe = without_clowns()
        .with(5, juggler("A", 1, &[Audience]))
        .with(6, juggler("B", 3, &[Team]))
        .with(7, juggler("C", 5, &[]));
    let all_fail = [4, 9, 12].repeat(3);
    assert_eq!(script(&troupe, &all_fail).0, 2);
    troupe.rules.act_bonus = ActBonus::NeedsSuccess;
    assert_eq!(script(&troupe, &all_fail).0, 0);
}

#[test]
fn the_clowns_cost_an_action_and_come_once_an_act() {
    let troupe = Troupe::default().with(1, juggler("A", 1, &[]));
    assert_eq!(script(&troupe, &[4, 9]).0, 1);
    assert_eq!(script(&troupe.clone().staffing("clown_coordinator"), &[4, 9, 9]).0, 1);
    assert_eq!(
        script(&troupe.staffing("clown_coordinator").staffing("backup_clown"), &[4, 9]).0,
        2
    );
}

#[test]
fn an_injury_ends_the_performers_evening() {
    let tamer = juggler("A", 1, &[Injury, Animal]);
    let troupe =
        without_clowns().with(1, tamer.clone()).with(4, tamer.clone()).staffing("animal_handler");
    assert_eq!(script(&troupe, &[1, 14]), (-1, 0, vec![(12, 15), (0, 15)]));
    let once = without_clowns().with(1, tamer.clone());
    assert_eq!(script(&once, &[1, 15, 10, 15]).0, 1);
    assert_eq!(script(&once.staffing("medic"), &[1, 10, 15]).0, 1);
    assert_eq!(
        script(&Troupe::default().with(1, tamer), &[1, 10]).0,
        1,
        "a rescue forces no check"
    );
}

#[test]
fn a_costar_aids_the_first_check() {
    let mut troupe = without_clowns()
        .with(2, juggler("A", 1, &[]))
        .with(3, pc("B", 1, &[("deception", 4)], &[]));
    troupe.show.slot_mut(slot(2)).unwrap().costar = Some("B".into());
    let aided = |face| script(&troupe, &[face, 9, 9, 9, 9, 9, 9]).2[..3].to_vec();
    assert_eq!(aided(20), [(4, 15), (12, 15), (5, 15)]);
    assert_eq!([11, 10, 1].map(|face| aided(face)[1].0), [11, 10, 9]);
    let by_rank = [Rank::Expert, Rank::Master, Rank::Legendary];
    assert_eq!(by_rank.map(|rank| costar_bonus(Degree::CriticalSuccess, rank)), [2, 3, 4]);
}

#[test]
fn the_ringmaster_speaks_before_or_after() {
    let mut troupe = without_clowns().with(1, juggler("A", 5, &[])).staffing("ringmaster");
    assert_eq!(script(&troupe, &[9, 9, 12, 13]).0, 3);
    troupe.show.act_mut(Act::Opener).ringmaster.aim = roles::Aim::Anticipation;
    assert_eq!(script(&troupe, &[20, 9, 9, 12]), (0, 5, vec![(7, 20), (10, 20), (5, 20), (0, 20)]));
    troupe.rules.ringmaster = RingmasterReward::OneAndTwo;
    assert_eq!(script(&troupe, &[20, 9, 9, 12]).1, 2);
}

#[test]
fn the_barker_makes_room_before_the_check_fills_it() {
    let mut troupe = without_clowns().with(1, juggler("A", 3, &[]));
    troupe.show.anticipation = Score::new(25);
    assert_eq!(script(&troupe, &[18, 9, 9]).1, 20);
    troupe = troupe.staffing("carnival_barker");
    assert_eq!(script(&troupe, &[18, 9, 9]).1, 22);
    troupe.show.barker_raises = false;
    assert_eq!(script(&troupe, &[18, 9, 9]).1, 20);
}

#[test]
fn the_pyrotechnic_doubles_only_what_checks_gain() {
    let troupe = without_clowns().with(4, juggler("A", 3, &[Fire])).staffing("pyrotechnic");
    let (excitement, anticipation, _) = script(&troupe, &[18, 1, 9]);
    assert_eq!((excitement, anticipation), (6 - 2 + 3, 2));
}

#[test]
fn an_illegal_plan_says_why() {
    let faults =
        |troupe: &Troupe| crate::rules::words::join(troupe.show.faults(&troupe.context()), " ");
    let tamer = juggler("A", 1, &[Animal]);
    let twice = Troupe::default().with(2, tamer.clone()).with(4, tamer.clone());
    assert_eq!(faults(&twice), "A is already in the Build-up, so cannot be in the Big Number too.");
    assert_eq!(faults(&twice.clone().staffing("animal_handler")), "");
    assert_ne!(faults(&twice.clone().staffing("animal_handler").with(5, tamer)), "");

    let mut troupe = Troupe::default().with(2, juggler("A", 1, &[])).with(4, juggler("B", 1, &[]));
    troupe.show.slot_mut(slot(2)).unwrap().costar = Some("B".into());
    assert!(faults(&troupe).starts_with("B cannot Costar for A"));
    let mut troupe = Troupe::default().benching(juggler("A", 1, &[]));
    troupe.show.roles.insert("ringmaster".into(), "A".into());
    assert_eq!(faults(&troupe), "A has no Diplomacy modifier.");
}

#[test]
fn a_move_swaps_where_it_can_and_benches_where_it_cannot() {
    let troupe = Troupe::default()
        .with(2, juggler("A", 1, &[]))
        .with(4, juggler("B", 1, &[]))
        .staffing("medic");
    let (context, a) = (troupe.context(), "A".into());
    let (from, medic) = (Place::Slot(slot(2)), Place::Role("medic".into()));
    let swapped = troupe.show.moved(&a, &from, &Place::Slot(slot(4)), &context).unwrap();
    assert_eq!(swapped.occupant(&from), Some(&"B".into()));
    let displaced = troupe.show.moved(&a, &from, &medic, &context).unwrap();
    assert_eq!((displaced.occupant(&medic), displaced.occupant(&from)), (Some(&a), None));
    let refusal = troupe.show.moved(&"medic".into(), &medic, &from, &context).unwrap_err();
    assert_eq!(refusal, Fault::NoTrick("medic".into()).into());
}

#[test]
fn warnings_name_what_is_weak() {
    let troupe = Troupe::default().with(5, juggler("A", 1, &[Injury])).staffing("pyrotechnic");
    assert_eq!(
        troupe.bill().warnings(&troupe.show, &troupe.context()),
        [
            "Empty slots: Opener, Build-up 1, Build-up 2, Big Number, Grand Finale 2 and Grand Finale 3.",
            "The Grand Finale has no Audience or Team trick, so it earns no bonus.",
            "No Medic: A could be injured.",
            "The Pyrotechnic does nothing for this line-up.",
        ]
    );
}
