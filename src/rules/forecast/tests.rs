use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::*;
use crate::rules::{
    Bonus, ModifierType, Ranged, Score,
    circus::{
        ClownPolicy, Effect, Influence, Kind, LegalBill, Performer, Place, PlannedTry, SlotPlan,
        Target, Trait,
        fixtures::{Troupe, pc, slot},
    },
    odds::Solver,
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
    for round in 0..40 {
        let mut troupe = Troupe::random(&mut rng, 1 + round % 5);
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
fn shared_tables_give_each_plan_its_own_odds() {
    let (mut rng, cancel) = (StdRng::seed_from_u64(14), Cancel::default());
    let troupe = Troupe::random(&mut rng, 5).staffing("ringmaster").staffing("carnival_barker");
    let (circus, context) = (troupe.circus(), troupe.context());
    let (forecaster, mut show) = (Forecaster::of_the_show_alone(&circus, &cancel), troupe.show);
    for _ in 0..40 {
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
        Effect::Modifier { value: Bonus::new(5), kind: Default::default(), on: Target::All };
    circus.tables.set_events(vec![
        event("boost", vec![boost]),
        event("out", vec![Effect::Ban(Target::HighestNpc)]),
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

#[test]
fn too_many_ways_of_falling_are_refused() {
    let mut troupe = Troupe::random(&mut StdRng::seed_from_u64(16), 7);
    let heckle = |value| Effect::Modifier {
        value: Ranged::new(value),
        kind: ModifierType::Untyped,
        on: Target::RandomInEachAct,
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
