use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::*;
use crate::rules::{
    Score,
    circus::{
        Advertisement, Kind, LegalBill, Performer, Place, Price, Slot, SlotPlan, Trait, Wish,
        fixtures::{Troupe, pc, random_performer, slot},
        roles::Aim,
    },
    odds::Solver,
};

fn find(circus: &Circus, show: &Show, request: SearchRequest) -> Result<Findings, NoPlan> {
    search(circus, show, &request, &Cancel::default(), &|_, _| {})
}

/// An NPC act that rolls once, pinned in each of these slots of a show with no event.
fn pinned_in(slots: &[i32]) -> Troupe {
    let mut troupe = Troupe::default();
    troupe.show.preparation.no_event = true;
    for &number in slots {
        let act = Performer {
            kind: Kind::Npc,
            ..pc(&format!("Pinned {number}"), 1, &[("nature", 9)], &[])
        };
        let plan =
            SlotPlan { checks: vec!["nature".parse().unwrap()], ..SlotPlan::new(act.id.clone()) };
        troupe.show.pinned.insert(act.id.clone());
        troupe.show.set_slot(slot(number), Some(plan));
        troupe = troupe.benching(act);
    }
    troupe
}

fn usher(name: &str, checks: &[(&str, i32)]) -> Performer {
    Performer { trick: None, ..pc(name, 1, checks, &[]) }
}

/// Tries everyone in every place and in none, with no shortcut but the rules' own refusals.
fn every_line_up(troupe: &Troupe) -> Vec<Show> {
    let context = troupe.context();
    let roles = context.roles.iter().map(|role| Place::Role(role.id.clone()));
    let places: Vec<_> = Slot::all().map(Place::Slot).chain(roles).collect();
    let free: Vec<_> =
        troupe.roster.iter().filter(|who| !troupe.show.pinned.contains(&who.id)).collect();
    let takes = |show: &Show, who: &Performer, place: &Place| {
        let suits = matches!(place, Place::Slot(_)) == who.trick.is_some();
        suits && show.occupant(place).is_none() && show.admits(&who.id, place, &context).is_ok()
    };
    // The usher first, for a handler's sake, and then everyone twice, for a second slot.
    let mut shows = vec![troupe.show.clone()];
    for who in free.iter().rev().chain(&free) {
        let placed = |show: &Show| {
            let open = places.iter().filter(|place| takes(show, who, place));
            let options: Vec<_> = open
                .map(|place| show.moved(&who.id, &Place::Bench, place, &context).unwrap())
                .collect();
            if options.is_empty() { vec![show.clone()] } else { options }
        };
        shows = shows.iter().flat_map(placed).collect();
    }
    shows
}

#[test]
fn the_search_reaches_what_trying_every_line_up_does() {
    let (mut rng, cancel) = (StdRng::seed_from_u64(6), Cancel::default());
    for round in 0..6 {
        let mut troupe = pinned_in(&[2, 5, 6]);
        for number in 0..2 {
            let kind = if rng.random() { Kind::Pc } else { Kind::Npc };
            troupe = troupe
                .benching(Performer { kind, ..random_performer(&mut rng, &format!("P{number}")) });
        }
        if round % 3 > 0 {
            troupe = troupe.benching(usher("Usher", &[("diplomacy", 7)]));
        }
        troupe.show.anticipation = Score::new(rng.random_range(4..12));
        let (objective, context) =
            ([Objective::Safest, Objective::Profit][round % 2], troupe.context());
        let value = |show: &Show| {
            let bill = LegalBill::new(show, &context).unwrap();
            objective.goal().of(&Solver::new(&bill, &cancel).odds().unwrap())
        };
        let best = every_line_up(&troupe).iter().map(value).fold(0.0, f64::max);
        let found = value(
            &find(&troupe.circus(), &troupe.show, SearchRequest::week(objective))
                .unwrap()
                .best
                .show,
        );
        assert!(found > best - 1e-9, "round {round}: {found} is under {best}");
    }
}

#[test]
fn a_plan_keeps_pins_and_wishes_leaves_out_the_absent_and_repeats() {
    let mut troupe = pinned_in(&[1, 2, 3, 4, 5])
        .benching(Performer { retired: true, ..pc("Gone", 9, &[("nature", 30)], &[]) })
        .benching(pc("Away", 9, &[("nature", 30)], &[]))
        .benching(Performer { wish: Some(Wish::Role), ..pc("Shy", 2, &[("nature", 30)], &[]) })
        .benching(Performer { wish: Some(Wish::Perform), ..pc("Keen", 1, &[("nature", -5)], &[]) })
        .benching(usher("Sweeper", &[]));
    troupe.show.away.insert("Away".into());
    let request = SearchRequest { spotlight: true, ..SearchRequest::week(Objective::Profit) };
    let found = find(&troupe.circus(), &troupe.show, request).unwrap();
    let show = &found.best.show;
    assert_eq!(show.slot(slot(2)).unwrap().checks, troupe.show.slot(slot(2)).unwrap().checks);
    let places = |name: &str| show.places_of(&name.into()).collect::<Vec<_>>();
    assert_eq!(
        (places("Gone"), places("Away"), places("Pinned 2")),
        (vec![], vec![], vec![Place::Slot(slot(2))])
    );
    assert!(matches!(
        (&places("Sweeper")[..], &places("Shy")[..], &places("Keen")[..]),
        ([Place::Role(_)], [Place::Role(_)], [Place::Slot(_)])
    ));
    let spotlight: Vec<_> = found
        .spotlight
        .iter()
        .map(|plan| (plan.pcs_on_stage, plan.wishes_set_aside.clone()))
        .collect();
    assert_eq!(spotlight, [(1, vec![]), (2, vec!["Shy".into()])]);
    assert_eq!(found, find(&troupe.circus(), &troupe.show, request).unwrap());
}

#[test]
fn a_safe_show_gets_a_ringmaster_who_raises_anticipation() {
    // Excitement is to spare, so a Ringmaster who aims for it is worth less than most roles.
    let mut troupe = pinned_in(&[1, 2, 3, 4, 5, 6]).benching(usher("Usher", &[("diplomacy", 9)]));
    troupe.show.excitement = Score::new(20);
    let show = find(&troupe.circus(), &troupe.show, SearchRequest::week(Objective::Profit))
        .unwrap()
        .best
        .show;
    assert_eq!(show.occupant(&Place::Role("ringmaster".into())), Some(&"Usher".into()));
    assert_eq!(show.opener.ringmaster.aim, Aim::Anticipation);
}

#[test]
fn a_week_draws_as_big_a_crowd_as_the_goal_and_the_budget_allow() {
    let mut troupe = pinned_in(&[1, 2, 3, 4, 5, 6, 7]).benching(usher("Usher", &[("society", 9)]));
    troupe.show.excitement = Score::new(4);
    let mut circus = Circus { purse: 3, ..troupe.circus() };
    circus.tables.set_advertisements(vec![Advertisement {
        gold: Price::new(2),
        anticipation: Score::new(5),
    }]);
    let week = |objective, budget| {
        let found = find(
            &circus,
            &troupe.show,
            SearchRequest { budget, ..SearchRequest::week(objective) },
        )?
        .best;
        Ok::<_, NoPlan>((
            found.show.preparation.spent(),
            found.show.open_tries().len(),
            found.figures,
        ))
    };
    let (spent, _, richest) = week(Objective::Profit, None).unwrap();
    assert_eq!(spent, 2);
    assert!(matches!(week(Objective::Profit, Some(1)), Ok((0, 3, _))));
    let (spent, _, safest) = week(Objective::Safest, None).unwrap();
    assert!(spent == 0 && safest.good_show > 0.9999, "{safest:?}");
    let (.., careful) = week(Objective::ProfitAtLeast(0.99), None).unwrap();
    assert!(richest.good_show < 0.99 && careful.good_show >= 0.99, "{richest:?} {careful:?}");
    assert!(safest.profit < careful.profit && careful.profit < richest.profit);
}

/// Who is on stage in the most profitable plan that takes turns, and what that costs.
fn taking_turns(troupe: &Troupe, shows_off_stage: &[(&str, usize)]) -> (Vec<String>, f64) {
    let shows_off_stage = shows_off_stage.iter().map(|&(id, shows)| (id.into(), shows)).collect();
    let circus = Circus { shows_off_stage, ..troupe.circus() };
    let request = SearchRequest { takes_turns: true, ..SearchRequest::week(Objective::Profit) };
    let Findings { best, without_turns, .. } = find(&circus, &troupe.show, request).unwrap();
    let on_stage = best.show.filled_slots().map(|(_, plan)| plan.performer.to_string());
    let mut on_stage: Vec<_> = on_stage.filter(|id| !id.starts_with("Pinned")).collect();
    on_stage.sort();
    (on_stage, without_turns.unwrap().figures.profit - best.figures.profit)
}

#[test]
fn half_of_the_pcs_go_on_and_those_who_have_waited_come_first() {
    let mut troupe = pinned_in(&[1, 2, 3, 4, 5]);
    for (name, total) in [("Ace", 14), ("Bea", 12), ("Cy", 3), ("Dot", 1)] {
        troupe = troupe.benching(pc(name, 1, &[("will", total)], &[]));
    }
    troupe.show.anticipation = Score::new(5);
    let (on_stage, price) = taking_turns(&troupe, &[]);
    assert_eq!((on_stage, price), (vec!["Ace".into(), "Bea".into()], 0.0), "equals by the goal");
    let (on_stage, price) = taking_turns(&troupe, &[("Ace", 0), ("Bea", 1), ("Cy", 1), ("Dot", 2)]);
    assert!(on_stage == ["Bea", "Dot"] && price > 0.5, "{on_stage:?} at {price}");
    let (on_stage, _) = taking_turns(&troupe, &[("Ace", 0), ("Bea", 5), ("Dot", 9)]);
    assert_eq!(on_stage, ["Cy", "Dot"], "one who has never been on has waited the longest");

    // A wish leaves one slot, though two of the other three would be owed one.
    let keen = Performer { wish: Some(Wish::Perform), ..pc("Ace", 1, &[("will", 14)], &[]) };
    let (on_stage, _) = taking_turns(&troupe.benching(keen), &[("Ace", 0), ("Bea", 1), ("Cy", 2)]);
    assert_eq!(on_stage, ["Ace", "Dot"]);
}

#[test]
fn no_one_goes_on_twice_while_another_waits() {
    let mut troupe = pinned_in(&[1, 2, 3, 5, 6])
        .staffing("animal_handler")
        .benching(pc("Tamer", 4, &[("nature", 20)], &[Trait::Animal]))
        .benching(pc("Juggler", 1, &[("will", 5)], &[]));
    troupe.show.pinned.insert("animal_handler".into());
    let (on_stage, price) = taking_turns(&troupe, &[("Tamer", 3), ("Juggler", 0)]);
    assert!(on_stage == ["Juggler", "Tamer"] && price > 1.0, "{on_stage:?} at {price}");
}

#[test]
fn a_refusal_names_its_cause() {
    let nobody = Troupe::default().benching(usher("Usher", &[]));
    assert_eq!(
        find(&nobody.circus(), &nobody.show, SearchRequest::week(Objective::Safest)),
        Err(NoPlan::NoPerformers)
    );
    let mut twice = pinned_in(&[1]);
    twice.show.set_slot(slot(2), Some(SlotPlan::new("Pinned 1".into())));
    assert!(matches!(
        find(&twice.circus(), &twice.show, SearchRequest::week(Objective::Safest)),
        Err(NoPlan::IllegalPins(_))
    ));
}

#[test]
fn a_cancelled_search_stops() {
    let (troupe, cancel) = (pinned_in(&[1]).benching(usher("Usher", &[])), Cancel::default());
    let stopped = search(
        &troupe.circus(),
        &troupe.show,
        &SearchRequest::week(Objective::Safest),
        &cancel,
        &|_, _| cancel.cancel(),
    );
    assert_eq!(stopped, Err(Unsolved::Cancelled.into()));
}
