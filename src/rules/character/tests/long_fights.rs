//! Random fights, for what must hold whatever happens.

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::{ConditionName::*, *};
use crate::rules::{
    Keyword,
    dice::{Answer, Question, Stop, Table},
};

fn random_activity(random: &mut StdRng) -> Activity {
    let blows =
        ["3d12 slashing", "40 fire crit", "9 nonlethal", "1d6 persistent acid", "2 + 1 splash"];
    let condition = *ConditionName::ALL.choose(random).unwrap();
    let all = [
        Activity::Damage(damage(blows.choose(random).unwrap())),
        Activity::Heal(damage("2d8")),
        Activity::SetTemporaryHp(damage("1d6")),
        Activity::SetCondition(condition.into(), random.random_range(0..3)),
        Activity::SetCondition(Dead.into(), 0),
        Activity::SetHeroPoints(Ranged::new(1)),
        Activity::StartEffect(Box::new(SheetEffect::common().choose(random).unwrap().clone())),
        Activity::RaiseShield,
        Activity::StartTurn,
        Activity::EndTurn,
        Activity::Rest,
    ];
    all.choose(random).unwrap().clone()
}

fn play(vex: &Creature, activity: &Activity, random: &mut StdRng) -> Creature {
    let mut answers = Vec::new();
    loop {
        let mut after = vex.clone();
        answers.push(match Table::run(&answers, |table| activity.perform(&mut after, table)).0 {
            Ok(()) => return after,
            Err(Stop::Refused(reason)) => panic!("allowed, then refused: {reason}"),
            Err(Stop::Ask(Question::Choice { options, .. })) => {
                Answer::Option(random.random_range(0..options.len()))
            }
            Err(Stop::Ask(dice)) => dice.by_chance(|sides| random.random_range(1..=sides)).unwrap(),
        });
    }
}

#[test]
fn nobody_lives_past_their_last_dying_value_and_every_state_can_be_saved() {
    let mut random = StdRng::seed_from_u64(3);
    let mut deaths = 0;
    for _ in 0..90 {
        let mut vex = rogue();
        vex.sheet.build.shield = Some(Shield::default());
        for _ in 0..60 {
            let activity = random_activity(&mut random);
            if vex.allows(&activity).is_err() {
                continue;
            }
            let was_dead = vex.conditions.has(Dead);
            vex = play(&vex, &activity, &mut random);
            let (is_dead, dying) = (vex.conditions.has(Dead), vex.conditions.value(Dying));
            deaths += i32::from(is_dead && !was_dead);
            assert!(is_dead || dying == 0 || dying < vex.dies_at(), "{activity:?}: {vex:?}");
            assert!(!is_dead || vex.stats().hp() == 0, "{activity:?}: {vex:?}");
            let state = (vex.sheet.clone(), vex.conditions.clone());
            assert_eq!(
                state,
                serde_json::from_str(&serde_json::to_string(&state).unwrap()).unwrap()
            );
        }
    }
    assert!(deaths > 5, "{deaths}");
}
