use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::*;

/// The four degrees, the mean damage and the chance to drop one.
fn figures(area: &Area, who: &str, what: &Move, targets: &[Target]) -> [f64; 6] {
    let odds = area.odds(&id(who), &AimedMove::new(what.clone(), targets.to_vec())).unwrap().action;
    let (degrees, harm) = (odds.degrees.unwrap(), odds.harm.unwrap());
    let [a, b, c, d] =
        [Degree::CriticalFailure, Degree::Failure, Degree::Success, Degree::CriticalSuccess]
            .map(|degree| degrees[degree]);
    [a, b, c, d, harm.mean, harm.drops]
}

#[track_caller]
fn assert_close(found: &[f64], expected: &[f64], within: f64) {
    let is_close =
        found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < within);
    assert!(is_close, "{found:?} is not {expected:?}");
}

#[test]
fn the_worked_examples() {
    let mut area = brawl(2);
    for one in ["1", "2"] {
        area.edit(one).sheet.health.damage = Ranged::new(30);
    }
    let fireball = area.spell("Fireball");
    assert_close(
        &figures(&area, "Fighter", &sword(), &at(&["1"])),
        &[0.05, 0.1, 0.5, 0.35, 15.6, 0.303125],
        1e-9,
    );
    assert_close(
        &figures(&area, "Wizard", &fireball, &at(&["1"])),
        &[0.2, 0.45, 0.3, 0.05, 20.925, 0.486243],
        1e-6,
    );
    assert_close(
        &figures(&area, "Wizard", &fireball, &at(&["1", "2"]))[4..],
        &[41.85, 0.688945],
        1e-6,
    );
    area.edit("1").sheet.build.defences.resistances.push(Defence::new("slashing", 8));
    assert_close(
        &figures(&area, "Fighter", &sword(), &at(&["1"]))[4..],
        &[8.83125, 0.153125],
        1e-9,
    );
}

/// The mean damage to the enemies and the chance that one drops, by playing every way the dice fall.
fn brute_force(area: &Area, who: &str, aimed: &AimedMove, answers: &mut Vec<Answer>) -> [f64; 2] {
    let mut after = area.clone();
    let (step, _) = Table::run(answers, |table| after.perform(&id(who), aimed, table));
    let sides: Vec<_> = match step {
        Ok(()) => {
            let dealt = std::iter::from_fn(|| after.scene.next_wound())
                .map(|(_, amount)| amount)
                .sum::<i32>();
            let drops =
                aimed.targets.iter().any(|at| after.scene.get(&at.id).unwrap().stats().hp() == 0);
            return [dealt.into(), drops.into()];
        }
        Err(Stop::Ask(question)) => match &question.each()[0] {
            Question::Dice { dice, .. } => vec![dice.sides],
            Question::Sum { dice, .. } => {
                dice.dice().flat_map(|dice| vec![dice.sides; dice.count]).collect()
            }
            _ => {
                answers.push(Answer::Option(1));
                let found = brute_force(area, who, aimed, answers);
                answers.pop();
                return found;
            }
        },
        Err(refusal) => panic!("{refusal:?}"),
    };
    let ways: i32 = sides.iter().product();
    let mut total = [0.0; 2];
    for mut way in 0..ways {
        let face = |sides: &i32| {
            let face = way % sides + 1;
            way /= sides;
            face
        };
        answers.push(Answer::Faces(sides.iter().map(face).collect()));
        let found = brute_force(area, who, aimed, answers);
        answers.pop();
        (0..2).for_each(|figure| total[figure] += found[figure] / f64::from(ways));
    }
    total
}

#[test]
fn the_odds_are_what_performing_it_comes_to() {
    let mut random = StdRng::seed_from_u64(1);
    for case in 0..24 {
        let mut area = brawl(2);
        for one in ["1", "2"] {
            let enemy = area.edit(one);
            enemy.sheet.health.damage = Ranged::new(random.random_range(40..50));
            enemy.sheet.health.temporary = Ranged::new(random.random_range(0..3));
            let mut some = || {
                Defence::new(
                    *["fire", "all", "physical", "splash", "cold"].choose(&mut random).unwrap(),
                    random.random_range(0..4),
                )
            };
            let defences = &mut enemy.sheet.build.defences;
            (defences.weaknesses, defences.resistances) = (vec![some()], vec![some(), some()]);
            defences.hardness = Ranged::new(random.random_range(0..2));
        }
        let dice = [
            "1d3 − 2 slashing + 1d2 fire",
            "1d4 fire + 1 splash fire + 1d2 cold",
            "(1d3 + 2) / 2 cold + 2 precision",
        ];
        let dice = *dice.choose(&mut random).unwrap();
        let (who, what, targets) = if case % 6 == 0 {
            let spell = &mut area.edit("Wizard").sheet.spells[1];
            spell.dice = dice.parse().ok();
            ("Wizard", area.spell("Fireball"), at(&["1", "2"][..1 + usize::from(case == 0)]))
        } else {
            let mut weapon = Strike {
                deadly: "d2".parse().ok(),
                ..strike("Sword", random.random_range(5..20), dice)
            };
            weapon.critical_hit.damage = "1d2 fire".parse().ok();
            area.edit("Fighter").sheet.build.strikes[0] = weapon;
            (
                "Fighter",
                sword(),
                vec![Target {
                    sight: if case == 1 { Sight::Concealed } else { Sight::Seen },
                    ..id("1").into()
                }],
            )
        };
        let aimed = AimedMove::new(what.clone(), targets.clone());
        let [mean, drops] = figures(&area, who, &what, &targets)[4..] else { unreachable!() };
        assert_close(&[drops], &brute_force(&area, who, &aimed, &mut Vec::new())[1..], 1e-9);
        // The mean counts what is dealt however few HP are left, and the fallen take no more.
        for one in ["1", "2"] {
            area.edit(one).sheet.health.damage = Ranged::new(0);
        }
        assert_close(&[mean], &brute_force(&area, who, &aimed, &mut Vec::new()), 1e-9);
    }
}

#[test]
fn a_casters_figures_count_a_spell_that_is_lost_or_weakened() {
    let mut area = brawl(1);
    let sorcerer = &mut area.edit("Wizard").sheet;
    sorcerer.spells[1].dice = "1d6 fire".parse().ok();
    sorcerer.set_system(System::Sorcerer, true);
    sorcerer.build.set_proficiency(check("arcana"), Proficiency::fixed(8));
    // Faces 1 to 3 lose the spell and 4 to 12 weaken it. By its save a d6 deals 3.475, and a d4 2.5.
    let mean = figures(&area, "Wizard", &area.spell("Fireball"), &at(&["1"]))[4];
    assert_close(&[mean], &[0.4 * 3.475 + 0.45 * 2.5], 1e-9);
}

#[test]
fn a_save_whose_dice_are_all_in_its_degrees_has_a_mean() {
    let mut area = brawl(1);
    area.edit("Wizard").sheet.spells[0].outcomes[Degree::Failure].damage = "2d6".parse().ok();
    // Will +5 against DC 21 plainly fails on 7 to 15.
    let mean = figures(&area, "Wizard", &area.spell("Fear"), &at(&["1"]))[4];
    assert_close(&[mean], &[0.45 * 7.0], 1e-9);
}

#[test]
fn past_a_stated_size_the_damage_is_left_out() {
    let mut area = brawl(1);
    area.edit("Wizard").sheet.spells[1].dice = "900d100 fire".parse().ok();
    let odds = area
        .odds(&id("Wizard"), &AimedMove::new(area.spell("Fireball"), at(&["1"])))
        .unwrap()
        .action;
    assert!(odds.harm.is_none() && odds.degrees.is_some());
}
