//! Random play, for anything that the scripted cases did not think of.

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::*;
use crate::rules::{
    Keyword,
    character::ConditionName,
    dice::{Answer, LogEntry, Question, Step, Stop},
};

fn pick<T: Clone>(options: &[T], random: &mut StdRng) -> T {
    options.choose(random).unwrap().clone()
}

fn random_caster(system: System, random: &mut StdRng) -> Caster {
    let attributes: Vec<_> =
        Attribute::ALL.iter().map(|&each| (each, random.random_range(-2..=7))).collect();
    let mut caster = caster(system, random.random_range(1..=20), &attributes);
    for &skill in Skill::ALL {
        caster = caster.skilled(skill, pick(Rank::ALL, random));
    }
    Setting::all().for_each(|setting| caster.rules.set(setting, random.random()));
    caster.casting_mut().systems.insert(pick(System::ALL, random));
    caster.casting_mut().witch.superstitions.push(Superstition::default());
    caster.creature_mut().sheet.hero_points = Ranged::new(3);
    caster
        .creature_mut()
        .set_condition(ConditionName::Stupefied.into(), random.random_range(-3..=2));
    caster
}

fn random_action(caster: &Caster, system: System, random: &mut StdRng) -> CasterAction {
    let any = match caster.stock(MIRACLES).choose(random) {
        Some(ready) => ready.clone(),
        None => spell(random.random_range(1..=caster.highest_level().get())),
    };
    let (element, track) = (pick(Element::ALL, random), pick(system.tracks(), random));
    let kind =
        if random.random_bool(0.8) { SpellKind::Levelled } else { pick(SpellKind::ALL, random) };
    let known = Spell {
        kind,
        system: Some(system),
        element: Some(element),
        ..Spell::new(&any.name, any.level.get())
    };
    let cast = CasterAction::Cast(caster.cast_of(&known));
    let amount = random.random_range(0..30);
    let correction = track.correction(pick(&[-1, 0, 0, 0, 3, 9, 20_000], random));
    let common = vec![correction];
    let own = match system {
        System::Cleric => {
            let prepare =
                CasterAction::Cleric(ClericAction::Prepare(vec![any, spell(1), spell(1)]));
            vec![
                CasterAction::Cleric(ClericAction::Dedicate),
                prepare,
                CasterAction::Cleric(ClericAction::CrisisOfFaith),
                CasterAction::Cleric(ClericAction::Purify),
                CasterAction::Cleric(ClericAction::Zeal),
                CasterAction::Cleric(ClericAction::Atone),
            ]
        }
        System::Oracle => vec![CasterAction::Oracle(OracleAction::Cleanse)],
        System::Shaman => vec![
            CasterAction::Shaman(ShamanAction::DawnOrDusk),
            CasterAction::Shaman(ShamanAction::Calm(element)),
            CasterAction::Shaman(ShamanAction::MoveOn),
        ],
        System::Wizard => {
            let read = CasterAction::Cast(Cast::from_scroll(any.clone()));
            vec![
                CasterAction::Wizard(WizardAction::Memorise(any.clone())),
                CasterAction::Wizard(WizardAction::Memorise(spell(1))),
                CasterAction::Wizard(WizardAction::Surprise),
                CasterAction::Wizard(WizardAction::Scribe(any)),
                read,
            ]
        }
        System::Sorcerer => vec![cast.clone()],
        System::Bard => {
            vec![CasterAction::Bard(BardAction::Study(SpellRef {
                name: format!("Air {}", amount % 3),
                ..any
            }))]
        }
        System::Witch => vec![
            CasterAction::Witch(WitchAction::Superstition(0)),
            CasterAction::Witch(WitchAction::EndGeas(0)),
        ],
    };
    pick(&pick(&[vec![cast.clone()], vec![cast], own.clone(), own, common], random), random)
}

fn play(
    caster: &mut Caster,
    random: &mut StdRng,
    procedure: impl Fn(&mut Caster, &mut Table<'_>) -> Step,
) -> LogEntry {
    let mut answers = Vec::new();
    loop {
        let mut after = caster.clone();
        let (result, lines) = Table::run(&answers, |table| procedure(&mut after, table));
        answers.push(match result {
            Ok(()) => {
                *caster = after;
                return LogEntry { lines, ..LogEntry::default() };
            }
            Err(Stop::Refused(reason)) => panic!("allowed, then refused: {reason}"),
            Err(Stop::Ask(Question::Choice { options, .. })) => {
                Answer::Option(random.random_range(0..options.len()))
            }
            Err(Stop::Ask(Question::SomeOf { options, .. })) => {
                Answer::Options((0..options.len()).filter(|_| random.random()).collect())
            }
            Err(Stop::Ask(question)) => question
                .by_chance(|sides| random.random_range(1..=sides))
                .unwrap_or(Answer::Words("So be it.".into())),
        });
    }
}

#[test]
fn long_random_days_stay_in_range_and_survive_saving() {
    let mut random = StdRng::seed_from_u64(7);
    for &system in System::ALL {
        let mut casts = 0;
        for _ in 0..8 {
            let mut caster = random_caster(system, &mut random);
            for _ in 0..150 {
                let amount = random.random_range(0..30);
                // The GM brings back the dead, so that the day goes on.
                caster.creature_mut().set_condition(ConditionName::Dead.into(), 0);
                let activity = pick(
                    &[
                        Activity::Rest,
                        Activity::Damage(amount.into()),
                        Activity::Heal(amount.into()),
                    ],
                    &mut random,
                );
                if random.random_bool(0.2) && caster.creature().allows(&activity).is_ok() {
                    play(&mut caster, &mut random, |caster, table| activity.perform(caster, table));
                }
                let action = random_action(&caster, system, &mut random);
                let Ok(cast_odds) = caster.cast_odds(&action) else { continue };
                if matches!(action, CasterAction::Cast(_)) {
                    casts += 1;
                    assert_close(
                        cast_odds.outcomes.iter().map(|outcome| outcome.chance).sum(),
                        1.0,
                    );
                }
                let entry =
                    play(&mut caster, &mut random, |caster, table| caster.perform(&action, table));
                for &track in system.tracks() {
                    assert!((0..=track.max()).contains(&caster.track(track)), "{track}");
                }
                let creature = caster.creature().clone();
                assert!(creature.sheet.health.damage.get() <= creature.stats().max_hp());
                let state = (creature, caster.surroundings.clone(), entry);
                assert_eq!(
                    state,
                    serde_json::from_str(&serde_json::to_string(&state).unwrap()).unwrap()
                );
            }
        }
        assert!(casts > 25, "only {casts} casts as a {system}");
    }
}
