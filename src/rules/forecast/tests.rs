use rand::{
    RngExt, SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, IteratorRandom},
};

use super::*;
use crate::rules::{
    Bonus, ModifierType, Ranged, Score, Spread,
    circus::{
        Act, AppliesTo, ClownPolicy, Effect, Influence, Kind, LegalBill, Performer, Place,
        PlannedTry, Show, SlotPlan, Trait,
        fixtures::{Troupe, pc, slot},
    },
    odds::{Cancel, Solver},
    season::Circus,
};

fn forecast(circus: &Circus, show: &Show) -> Forecast {
    Forecaster::new(circus, &Cancel::default()).forecast(show).unwrap()
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-11, "{found} is not {expected}");
}

/// One NPC act at +4 against DC 15, who rolls once with no clowns: 5% and 45% to gain Excitement.
fn one_check() -> Troupe {
    let act = Performer { kind: Kind::Npc, ..pc("Act", 1, &[("will", 4)], &[]) };
    let mut troupe = Troupe::default().with(1, act);
    troupe.show.slot_mut(slot(1)).unwrap().checks = vec!["will".parse().unwrap()];
    troupe.show.clowns = ClownPolicy::Never;
    troupe
}

fn event(id: &str, effects: Vec<Effect>) -> Influence {
    Influence { id: id.into(), name: id.into(), effects, ..Influence::default() }
}

#[test]
fn with_nothing_left_to_roll_it_is_the_odds() {
    let (mut rng, cancel) = (StdRng::seed_from_u64(13), Cancel::default());
    for round in 0..60 {
        let levels = [&[1, 2, 3][..], &[4, 8], &[12]][round % 3];
        let troupe = Troupe::random(&mut rng, 1 + round % 5).at_levels(&mut rng, levels);
        let mut troupe = troupe.under_random_effects(&mut rng);
        troupe.show.preparation.no_event = true;
        // With a handler, someone may go on twice, and be injured the first time.
        let first =
            troupe.show.filled_slots().next().map(|(_, plan)| plan.performer.clone()).unwrap();
        let twice = troupe.show.moved(
            &first,
            &Place::Bench,
            &Place::Slot(slot(rng.random_range(5..=7))),
            &troupe.context(),
        );
        troupe.show = twice.unwrap_or(troupe.show);

        let plain = Solver::new(&troupe.bill(), &cancel).odds().unwrap();
        let found = forecast(&troupe.circus(), &troupe.show).odds;
        assert_close(found.good_show, plain.good_show);
        assert_close(found.tie, plain.tie);
        assert_close(found.mean_anticipation, plain.mean_anticipation);
        assert_close(found.mean_payout, plain.mean_payout);
    }
}

#[test]
fn shared_tables_give_each_plan_its_own_odds_under_any_effects() {
    let (mut rng, cancel) = (StdRng::seed_from_u64(14), Cancel::default());
    let mut troupe = Troupe::random(&mut rng, 5).staffing("ringmaster").staffing("carnival_barker");
    troupe.show.preparation.no_event = true;
    let (tables, mut show) = (TrickTables::default(), troupe.show.clone());
    for _ in 0..120 {
        troupe = troupe.under_random_effects(&mut rng);
        let (circus, context) = (troupe.circus(), troupe.context());
        let forecaster = Forecaster::sharing(&circus, &cancel, &tables);
        let places: Vec<_> = show.places().map(|(place, id)| (place, id.clone())).collect();
        let (from, who) = &places[rng.random_range(0..places.len())];
        let to = if rng.random() {
            Place::Slot(slot(rng.random_range(1..=7)))
        } else {
            Place::Role(context.roles[rng.random_range(0..9)].id.clone())
        };
        show = show.moved(who, from, &to, &context).unwrap_or(show);
        if let Ok(bill) = LegalBill::new(&show, &context) {
            let plain = Solver::new(&bill, &cancel).odds().unwrap();
            assert_close(forecaster.forecast(&show).unwrap().odds.mean_payout, plain.mean_payout);
        }
    }
}

#[test]
fn the_gms_own_events_come_up_as_the_die_says() {
    // A d3: each event comes up alone 1/3 + 1/3 × 1/4 of the time, and both 1/3 × 1/2.
    let troupe = one_check();
    let mut circus = troupe.circus();
    let boost =
        Effect::Modifier { value: Bonus::new(5), kind: Default::default(), on: AppliesTo::All };
    circus.tables.set_events(vec![
        event("boost", vec![boost]),
        event("out", vec![Effect::Ban(AppliesTo::HighestNpc)]),
    ]);
    let found = forecast(&circus, &troupe.show);
    // At +9, 15 faces gain 1 and a natural 1 loses 1. With the act out, nothing happens.
    assert_close(found.odds.mean_excitement, 5.0 / 12.0 * 0.7);
    let alone: Vec<_> = found
        .events
        .iter()
        .map(|one| (one.event.as_str(), (one.good_show * 100.0).round()))
        .collect();
    assert_eq!(alone, [("boost", 95.0), ("out", 100.0)]);
}

#[test]
fn a_planned_try_counts_with_its_helpers_roll() {
    let usher =
        |name, society| Performer { trick: None, ..pc(name, 1, &[("society", society)], &[]) };
    let mut troupe = one_check().benching(usher("Zoë", 7)).benching(usher("Pim", 4));
    troupe.show.preparation.no_event = true;
    let before = forecast(&troupe.circus(), &troupe.show).odds.mean_anticipation;
    troupe.show.preparation.tries =
        vec![PlannedTry { performer: "Zoë".into(), helper: Some("Pim".into()) }];
    // Pim passes DC 20 on 5 faces. Zoë gains 2 on 3 faces (5 with help), 0 on a natural 1, else 1.
    let mean = 0.75 * (22.0 / 20.0) + 0.25 * (24.0 / 20.0);
    assert_close(forecast(&troupe.circus(), &troupe.show).odds.mean_anticipation, before + mean);
    troupe.show.set_busy(&"Zoë".into(), true);
    assert_close(forecast(&troupe.circus(), &troupe.show).odds.mean_anticipation, before);
}

#[test]
fn an_open_recovery_counts_as_its_flat_check() {
    let mut troupe = one_check();
    troupe.show.preparation.no_event = true;
    let mut circus = troupe.circus();
    circus.carry_over.injured = vec!["Act".into()];
    // Fit on 6 faces. Then 10 faces gain 1, and 1 loses 1.
    assert_close(forecast(&circus, &troupe.show).odds.mean_excitement, 0.3 * 0.45);
}

#[test]
fn the_estimate_is_near_the_forecast() {
    let (mut rng, cancel) = (StdRng::seed_from_u64(15), Cancel::default());
    for _ in 0..3 {
        let mut troupe = Troupe::random(&mut rng, 7);
        troupe.show.max_anticipation = Score::new(60);
        let circus = troupe.circus();
        let forecaster = Forecaster::new(&circus, &cancel);
        let [quick, exact] = [Precision::Estimate, Precision::SingleEvents]
            .map(|precision| forecaster.forecast_to(precision, &troupe.show).unwrap().odds);
        assert_close(quick.mean_excitement, exact.mean_excitement);
        assert!((quick.good_show - exact.good_show).abs() < 0.03, "{quick:?} {exact:?}");
        assert!((quick.mean_payout / exact.mean_payout - 1.0).abs() < 0.06, "{quick:?} {exact:?}");
    }
}

/// At up to three levels from 1 to 20, with a week that puts the show in doubt.
fn random_week(rng: &mut StdRng) -> (Circus, Show) {
    let levels: Vec<_> = (0..rng.random_range(1..=3)).map(|_| rng.random_range(1..=20)).collect();
    let mut troupe = Troupe::random(rng, 7).at_levels(rng, &levels).under_random_effects(rng);
    let highest = *levels.iter().max().unwrap();
    let crier = Performer { trick: None, ..pc("Crier", highest, &[("society", 7)], &[]) };
    troupe = troupe.benching(crier);
    let (mut circus, mut show) = (troupe.circus(), troupe.show);
    circus.context.prestige = Score::new(4 * highest);
    let planned = PlannedTry { performer: "Crier".into(), helper: None };
    show.preparation.tries = vec![planned; rng.random_range(0..=3)];
    // Half of the events keep the exact figures quick.
    circus.tables.set_events(circus.tables.events().sample(rng, 6).cloned().collect());
    let cancel = Cancel::default();
    let rough = Forecaster::new(&circus, &cancel).forecast_to(Precision::Estimate, &show).unwrap();
    let earned = (rough.odds.mean_excitement as i32).max(1);
    show.anticipation = Score::new(rng.random_range(0..earned));
    show.max_anticipation = Score::new(show.anticipation.get() + rng.random_range(0..earned));
    (circus, show)
}

#[test]
fn a_gain_is_within_a_point_and_half_a_gold_piece_at_any_mix_of_levels() {
    let weeks = 8 * std::env::var("EFFORT").map_or(1, |effort| effort.parse().unwrap());
    let (mut rng, cancel, mut sampled) = (StdRng::seed_from_u64(17), Cancel::default(), 0);
    for week in 0..weeks {
        let (circus, show) = random_week(&mut rng);
        let forecaster = Forecaster::new(&circus, &cancel);
        let (place, who) = show.places().choose(&mut rng).unwrap();
        let moved = show.moved(who, &place, &Place::Bench, &circus.context).unwrap();
        let crowds = [0, 9].map(|more| circus.promotion(&show).plus(&Spread::exactly(more)));
        let [close, exact] = [Precision::Close, Precision::Exact].map(|precision| {
            let with_crowds = forecaster.with_crowds(precision, &show, &crowds).unwrap();
            sampled += usize::from(with_crowds[0].events.is_empty());
            let [now, advertised] = [0, 1].map(|crowd| with_crowds[crowd].figures());
            let moved = forecaster.forecast_to(precision, &moved).unwrap().figures();
            [now, advertised - now, moved - now]
        });
        for (close, exact) in close.into_iter().zip(exact) {
            let error = close - exact;
            assert!(
                error.good_show.abs() < 0.01 && error.profit.abs() < 0.5,
                "week {week}: {error:?}"
            );
        }
    }
    assert!(sampled > weeks / 2, "only {sampled} weeks were too large to be exact");
}

#[test]
fn the_crowd_is_set_for_the_nearest_chance() {
    // The act gains 1 on 10 faces, of which a natural 20 adds 1 Anticipation, and loses 1 on one.
    let mut troupe = one_check();
    (troupe.show.excitement, troupe.show.preparation.no_event) = (Score::new(30), true);
    let crowd_for = |troupe: &Troupe, wanted| {
        let (circus, cancel) = (troupe.circus(), Cancel::default());
        let crowd = Forecaster::new(&circus, &cancel).crowd_for(&troupe.show, wanted).unwrap();
        (crowd.anticipation.get(), crowd.maximum.get(), (crowd.figures.good_show * 100.0).round())
    };
    assert_eq!(crowd_for(&troupe, 0.75), (30, 30, 95.0));
    assert_eq!(crowd_for(&troupe, 0.6), (31, 31, 50.0));
    troupe.influences = vec![event("seats", vec![Effect::Maximum(Score::new(-10))])];
    assert_eq!(crowd_for(&troupe, 0.6), (31, 41, 50.0));
    troupe.influences.push(event("tent", vec![Effect::Tent(Score::new(50))]));
    assert_eq!(crowd_for(&troupe, 0.6), (31, 20, 45.0), "the tent holds them");
}

#[test]
fn a_show_is_won_in_the_act_that_passes_its_final_anticipation() {
    let star = |name| pc(name, 10, &[("will", 27)], &[]);
    let mut troupe =
        Troupe::default().with(1, star("Ace")).with(2, star("Bea")).with(7, star("Cy"));
    // Each trick earns 20 to 30, and Anticipation ends at the maximum.
    let mut won_in = |crowd| {
        (troupe.show.anticipation, troupe.show.max_anticipation) =
            (Score::new(crowd), Score::new(crowd));
        troupe.show.preparation.no_event = true;
        let (circus, cancel) = (troupe.circus(), Cancel::default());
        Forecaster::new(&circus, &cancel)
            .won_in(&troupe.show, &forecast(&circus, &troupe.show).odds)
    };
    assert_eq!([15, 35, 65].map(&mut won_in), [Some(Act::Opener), Some(Act::BuildUp), None]);
}

#[test]
fn too_many_ways_of_falling_are_refused() {
    let mut troupe = Troupe::random(&mut StdRng::seed_from_u64(16), 7);
    let heckle = |value| Effect::Modifier {
        value: Ranged::new(value),
        kind: ModifierType::Untyped,
        on: AppliesTo::RandomInEachAct,
    };
    troupe.influences =
        (0..40).map(|number| event(&format!("mob {number}"), vec![heckle(-number)])).collect();
    let circus = troupe.circus();
    assert_eq!(
        Forecaster::new(&circus, &Cancel::default()).forecast(&troupe.show),
        Err(NoForecast::TooLarge)
    );
}

#[test]
fn someone_on_the_bench_answers_a_ban() {
    let dove = pc("Dove", 1, &[("nature", 12)], &[Trait::Animal]);
    let mut troupe = Troupe::default().with(1, dove).benching(pc("Axel", 1, &[("will", 12)], &[]));
    troupe.show.anticipation = Score::new(2);
    let (circus, cancel) = (troupe.circus(), Cancel::default());
    let forecaster = Forecaster::new(&circus, &cancel);
    let event = "animals_break_loose".into();
    let answer = forecaster.answer_to(&troupe.show, &event).unwrap();

    troupe.show.preparation.add_event(&event);
    let mended = answer.remedy.applied_to(&troupe.show, &circus.context_for(&troupe.show)).unwrap();
    assert!(
        mended.filled_slots().any(|(_, plan)| *plan == SlotPlan::new("Axel".into())),
        "{answer:?}"
    );
    assert_close(answer.figures.good_show, forecast(&circus, &mended).odds.good_show);
}

#[test]
fn an_answer_leaves_no_npc_act_in_a_role() {
    let mut troupe = one_check().benching(pc("Pim", 1, &[("will", 9)], &[]));
    troupe.show.roles.insert("medic".into(), "Pim".into());
    let remedy = answers::Remedy::Takes("Pim".into(), Place::Slot(slot(1)));
    let mended = remedy.applied_to(&troupe.show, &troupe.context()).unwrap();
    assert_eq!(mended.places().collect::<Vec<_>>(), [(Place::Slot(slot(1)), &"Pim".into())]);
}

#[test]
fn an_answer_names_who_takes_over_a_role() {
    let words = |kind| {
        let star = Performer { kind, ..pc("Dove", 1, &[("nature", 12)], &[]) };
        let mut troupe =
            Troupe::default().with(4, star).benching(pc("Axel", 1, &[("will", 12)], &[]));
        troupe.show.roles.insert("medic".into(), "Axel".into());
        troupe.show.anticipation = Score::new(1);
        let (mut circus, cancel) = (troupe.circus(), Cancel::default());
        let out = event("out", vec![Effect::Ban(AppliesTo::Performer("Dove".into()))]);
        circus.tables.set_events(vec![out]);
        Forecaster::new(&circus, &cancel).answer_to(&troupe.show, &"out".into()).unwrap().words
    };
    assert_eq!(words(Kind::Pc), "Have Axel stand in, and Dove take over as the Medic");
    assert_eq!(words(Kind::Npc), "Have Axel stand in, leaving no Medic");
}

#[test]
fn a_week_too_large_to_be_exact_still_has_close_figures() {
    let mut troupe = Troupe::default();
    for (number, level) in (1..=7).zip(14..) {
        let traits = [[Trait::Fire], [Trait::Animal], [Trait::Earth]][number as usize % 3];
        troupe = troupe.with(number, pc(&format!("P{number}"), level, &[("will", 34)], &traits));
    }
    let tenfold = Effect::ExcitementMultiplier { times: Ranged::new(10), on: AppliesTo::All };
    troupe.influences = vec![event("frenzy", vec![tenfold])];
    let (mut circus, cancel) = (troupe.circus(), Cancel::default());
    circus.carry_over.injured = vec!["P5".into(), "P6".into(), "P7".into()];
    let (found, precision) = Forecaster::new(&circus, &cancel).finest(&troupe.show).unwrap();
    assert_eq!(precision, Precision::Close);
    // Hundreds of Excitement meet a maximum of 20, so it pays about 1 + 20, doubled in bad weather.
    assert!(
        found.odds.good_show > 0.98 && (21.0..26.0).contains(&found.mean_profit()),
        "{found:?}"
    );
}

#[test]
fn the_best_of_a_long_bench_get_their_figures() {
    let mut troupe = one_check();
    (troupe.show.anticipation, troupe.show.preparation.no_event) = (Score::new(3), true);
    for total in -10..10 {
        troupe = troupe.benching(pc(&format!("At {total}"), 1, &[("will", total)], &[]));
    }
    let (circus, cancel) = (troupe.circus(), Cancel::default());
    let gains = Forecaster::new(&circus, &cancel).bench_for(&troupe.show, &Place::Slot(slot(4)));
    let has_a_figure = |name: &str| gains.iter().any(|(id, _)| *id == name.into());
    assert_eq!((gains.len(), has_a_figure("At 9"), has_a_figure("At -10")), (16, true, false));
}

#[test]
fn no_answer_takes_a_pc_out_of_the_ring() {
    let is_replaced = |kind| {
        let mut troupe = Troupe::default();
        for number in 1..=7 {
            let dud = pc(&format!("Dud {number}"), 1, &[("will", 4)], &[]);
            troupe = troupe.with(number, Performer { kind, ..dud });
        }
        troupe =
            troupe.benching(Performer { kind: Kind::Npc, ..pc("Star", 5, &[("will", 25)], &[]) });
        (troupe.show.anticipation, troupe.show.preparation.no_event) = (Score::new(8), true);
        let (circus, cancel) = (troupe.circus(), Cancel::default());
        Forecaster::new(&circus, &cancel).answer(&troupe.show).is_some()
    };
    assert_eq!([Kind::Npc, Kind::Pc].map(is_replaced), [true, false]);
}
