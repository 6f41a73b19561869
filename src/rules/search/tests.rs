use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::*;
use crate::rules::{
    Keyword, Score,
    circus::{
        Kind, Performer, Place, Slot, SlotPlan,
        fixtures::{Troupe, pc, random_performer, slot},
    },
};

/// Some pinned acts, two or three free ones, and perhaps a PC with no trick.
fn small_troupe(rng: &mut StdRng) -> Troupe {
    let mut troupe = Troupe::default();
    for number in [2, 5, 6].into_iter().take(rng.random_range(2..=3)) {
        let act = Performer {
            kind: Kind::Npc,
            ..pc(&format!("Pinned {number}"), 1, &[("nature", 6)], &[])
        };
        troupe.show.pinned.insert(act.id.clone());
        troupe.show.set_slot(
            slot(number),
            Some(SlotPlan {
                checks: vec!["nature".parse().unwrap()],
                ..SlotPlan::new(act.id.clone())
            }),
        );
        troupe = troupe.benching(act);
    }
    for number in 0..2 {
        let kind = *[Kind::Pc, Kind::Npc].get(rng.random_range(0..2)).unwrap();
        troupe =
            troupe.benching(Performer { kind, ..random_performer(rng, &format!("P{number}")) });
    }
    if rng.random() {
        troupe =
            troupe.benching(Performer { trick: None, ..pc("Usher", 1, &[("diplomacy", 7)], &[]) });
    }
    troupe.show.anticipation = Score::new(rng.random_range(4..12));
    troupe
}

/// Tries everyone in every place and in none, with no shortcut but the rules' own refusals.
fn every_line_up(troupe: &Troupe, context: &ShowContext) -> Vec<Show> {
    let roles = context.roles.iter().map(|role| Place::Role(role.id.clone()));
    let places: Vec<_> = Slot::all().map(Place::Slot).chain(roles).collect();
    let free: Vec<_> =
        troupe.roster.iter().filter(|who| !troupe.show.pinned.contains(&who.id)).collect();
    let takes = |show: &Show, who: &Performer, place: &Place| {
        let suits = matches!(place, Place::Slot(_)) == who.trick.is_some();
        suits && show.occupant(place).is_none() && show.admits(&who.id, place, context).is_ok()
    };
    // The usher first, for a handler's sake, and then everyone twice, for a second slot.
    let mut shows = vec![troupe.show.clone()];
    for who in free.iter().rev().chain(&free) {
        let placed = |show: &Show| {
            let open = places.iter().filter(|place| takes(show, who, place));
            let options: Vec<_> = open
                .map(|place| show.moved(&who.id, &Place::Bench, place, context).unwrap())
                .collect();
            if options.is_empty() { vec![show.clone()] } else { options }
        };
        shows = shows.iter().flat_map(placed).collect();
    }
    shows
}

#[test]
fn the_search_equals_exhaustive_enumeration_on_small_rosters() {
    let (mut rng, cancel) = (StdRng::seed_from_u64(6), Cancel::default());
    for round in 0..12 {
        let (troupe, goal) = (small_troupe(&mut rng), Goal::ALL[round % 2]);
        let context = troupe.context();
        let casting = Casting::new(&troupe.show, &context);
        let judge = || Judge::new(&context, goal, 0, &cancel, &|_| {});
        let top = |mut plans: Vec<Scored>| {
            rank(&mut plans);
            plans[0].value
        };
        let best = top(judge().score(every_line_up(&troupe, &context)).unwrap());

        let (ranked, tried_all) = rank_line_ups(&casting, &troupe.show, &mut judge()).unwrap();
        let worst = ranked.last().unwrap().clone();
        assert!(tried_all && (top(ranked) - best).abs() < 1e-9, "round {round}");
        let walked = top(tabu::search(&casting, worst, &mut judge()).unwrap());
        assert!((walked - best).abs() < 1e-9, "round {round}: {walked} is not {best}");
    }
}

#[test]
fn a_suggestion_keeps_pins_leaves_out_the_absent_and_repeats() {
    let mut troupe = small_troupe(&mut StdRng::seed_from_u64(1))
        .benching(Performer { retired: true, ..pc("Gone", 9, &[("nature", 30)], &[]) })
        .benching(pc("Away", 9, &[("nature", 30)], &[]))
        .benching(Performer { trick: None, ..pc("Sweeper", 1, &[], &[]) });
    troupe.show.away.insert("Away".into());
    let context = troupe.context();
    let run =
        || suggest(&troupe.show, &context, Goal::Payout, &Cancel::default(), &|_| {}).unwrap();
    let found = run();
    assert_eq!(found.show.slot(slot(2)).unwrap().checks, troupe.show.slot(slot(2)).unwrap().checks);
    let places = |name: &str| found.show.places_of(&name.into()).collect::<Vec<_>>();
    assert_eq!(
        (places("Gone"), places("Away"), places("Pinned 2")),
        (vec![], vec![], vec![Place::Slot(slot(2))])
    );
    assert!(matches!(places("Sweeper")[..], [Place::Role(_)]));
    assert_eq!((found.title(), &found), ("The best line-up found", &run()));
}

#[test]
fn a_safe_show_gets_a_ringmaster_who_raises_anticipation() {
    // Excitement is to spare, so a Ringmaster who aims for it is worth less than most roles.
    let mut troupe = Troupe::default();
    for number in 1..=6 {
        let checks = [("nature", 7), ("stealth", 7), ("arcana", 7)];
        let act = Performer { kind: Kind::Npc, ..pc(&format!("Act {number}"), 1, &checks, &[]) };
        troupe.show.pinned.insert(act.id.clone());
        troupe.show.set_slot(slot(number), Some(SlotPlan::new(act.id.clone())));
        troupe = troupe.benching(act);
    }
    let usher = Performer { trick: None, ..pc("Usher", 1, &[("diplomacy", 9)], &[]) };
    let troupe = troupe.benching(usher);
    let found = suggest(&troupe.show, &troupe.context(), Goal::Payout, &Cancel::default(), &|_| {});
    let show = found.unwrap().show;
    assert_eq!(show.occupant(&Place::Role("ringmaster".into())), Some(&"Usher".into()));
    assert_eq!(show.opener.ringmaster.aim, Aim::Anticipation);
}

#[test]
fn a_cancelled_search_stops() {
    let (troupe, cancel) = (small_troupe(&mut StdRng::seed_from_u64(1)), Cancel::default());
    let stopped =
        suggest(&troupe.show, &troupe.context(), Goal::Success, &cancel, &|_| cancel.cancel());
    assert_eq!(stopped, Err(Unsolved::Cancelled.into()));
}
