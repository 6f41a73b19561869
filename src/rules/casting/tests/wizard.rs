use super::*;
use crate::rules::{
    casting::wizard::misfire::Spark,
    character::{CombatTurn, ConditionName},
    dice::{Answer, Question, Stop},
};

/// Arcana +13, Strain 9, and spells of levels 1, 2 and 3 in mind.
fn wizard() -> Caster {
    let wizard =
        caster(System::Wizard, 5, &[(Intelligence, 4)]).skilled(Skill::Arcana, Rank::Expert);
    wizard.with(STRAIN, 9).holding(HELD, &[1, 2, 3])
}

fn mind(wizard: &Caster) -> (Vec<i32>, i32, i32) {
    (wizard.levels(HELD), wizard.track(STRAIN), wizard.hp())
}

#[test]
fn memorising_at_each_degree() {
    for (replies, after) in [
        (&["20"][..], (vec![1, 2, 3, 3], 10, 48)),
        (&["16"], (vec![1, 2, 3, 3], 11, 48)),
        (&["15", "Backlash"], (vec![1, 2, 3, 3], 12, 45)),
        (&["15", "Fizzle"], (vec![1, 2, 3], 12, 48)),
        (&["2", "3", "S2", "10", "explodes"], (vec![1, 3], 8, 28)),
        (&["2", "10", "something else"], (vec![1, 2, 3], 9, 48)),
    ] {
        assert_eq!(
            mind(
                &wizard().after(&CasterAction::Wizard(WizardAction::Memorise(spell(3))), replies).0
            ),
            after
        );
    }
    let (_, log) = wizard().after(
        &CasterAction::Wizard(WizardAction::Memorise(spell(3))),
        &["2", "3", "S2", "10", "explodes"],
    );
    assert_says(&log, &["DC 29: Critical failure", "20 damage within 50 feet", "never Tremendous"]);
    let harsh = wizard().under(DOUBLE_BACKLASH);
    assert_eq!(
        harsh
            .after(&CasterAction::Wizard(WizardAction::Memorise(spell(3))), &["15", "Backlash"])
            .0
            .hp(),
        42
    );
}

#[test]
fn a_tremendous_hit_at_each_degree() {
    for (damage, replies, after) in [
        (11, &[][..], (vec![1, 2, 3], 9, 37)),
        (12, &["15"], (vec![1, 2, 3], 9, 36)),
        (12, &["5"], (vec![1, 2, 3], 9, 36)),
        (12, &["4", "S2", "Fizzle"], (vec![1, 3], 8, 36)),
        (12, &["4", "S2", "Backlash"], (vec![1, 2, 3], 9, 34)),
        // The chain stays at DC 9, and ends with no check when nothing is held.
        (12, &["1", "S1", "4", "S3", "4", "explodes"], (vec![], 6, 12)),
    ] {
        assert_eq!(mind(&wizard().undergo(&Activity::Damage(damage.into()), replies).0), after);
    }
}

#[test]
fn directing_a_misfire_trades_damage_for_drained() {
    for (stance, hp) in [("stand clear", 33), ("stand in it", 21)] {
        let (wizard, log) =
            wizard().after(&CasterAction::Wizard(WizardAction::Surprise), &["1", "10", stance]);
        assert_eq!(mind(&wizard), (vec![1, 2], 8, hp));
        assert_eq!(wizard.creature().conditions.value(ConditionName::Drained), 3);
        assert_says(&log, &["75 feet away", "never dust"]);
    }
    let loaded = wizard().holding(HELD, &[3, 1]);
    let chain = ["1", "S3", "2", "S3", "2", "S2", "2", "S1", "2", "fatal"];
    assert_says(
        &loaded.after(&CasterAction::Wizard(WizardAction::Surprise), &chain).1,
        &["Ash crumbles to dust"],
    );
}

#[test]
fn only_a_natural_one_surprises() {
    for face in ["2", "11"] {
        assert_eq!(
            mind(&wizard().after(&CasterAction::Wizard(WizardAction::Surprise), &[face]).0),
            mind(&wizard())
        );
    }
    let (calm, _) = wizard()
        .under(FLAT_DC_ONE_SUCCEEDS)
        .after(&CasterAction::Wizard(WizardAction::Surprise), &[]);
    assert_eq!(mind(&calm), mind(&wizard()));
    assert_says(
        &caster(System::Wizard, 5, &[]).refusal(&CasterAction::Wizard(WizardAction::Surprise)),
        &["No spell is held"],
    );
}

#[test]
fn a_third_spell_is_cast_and_then_checked() {
    assert_eq!(mind(&wizard().after(&cast(System::Wizard, 2), &[]).0), (vec![1, 3], 8, 48));
    let (third, mut hurried) = (cast(System::Wizard, 2), wizard());
    hurried.creature_mut().sheet.turn =
        Some(CombatTurn { spells: Ranged::new(2), ..CombatTurn::default() });
    // Intelligence +4 against Strain 8 fails on 1 to 3.
    let odds = hurried.cast_odds(&third).unwrap();
    assert_close(odds.success(), 0.85);
    assert_close(odds.works(), 1.0);
    let (wizard, log) = hurried.after(&third, &["3", "S1", "Fizzle"]);
    assert_eq!(mind(&wizard), (vec![3], 7, 48));
    assert_says(&log, &["DC 8: Failure"]);
}

#[test]
fn a_scroll_is_made_on_a_success_and_cast_once() {
    for (face, scrolls) in [("17", 1), ("7", 1), ("6", 0), ("1", 0)] {
        let (wizard, _) =
            wizard().after(&CasterAction::Wizard(WizardAction::Scribe(spell(3))), &[face]);
        assert_eq!(wizard.stock(SCROLLS).len(), scrolls);
    }
    let read = CasterAction::Cast(Cast::from_scroll(spell(3)));
    let (after, _) = wizard().holding(SCROLLS, &[3]).after(&read, &[]);
    assert_eq!(after, wizard());
    assert_says(&after.refusal(&read), &["no such scroll"]);
}

#[test]
fn rest_lowers_strain_to_the_spells_held() {
    assert_eq!(wizard().undergo(&Activity::Rest, &[]).0.track(STRAIN), 3);
    assert_eq!(wizard().with(STRAIN, 1).undergo(&Activity::Rest, &[]).0.track(STRAIN), 1);
}

/// The mean HP lost to `action`, over every way that the dice after `answers` can fall.
fn mean_loss(wizard: &Caster, action: &CasterAction, answers: &[Answer]) -> f64 {
    let mut after = wizard.clone();
    let next: Vec<_> = match Table::run(answers, |table| after.perform(action, table)).0 {
        Ok(()) => return f64::from(wizard.hp() - after.hp()),
        Err(Stop::Ask(Question::Dice { .. })) => {
            (1..=20).map(|face| Answer::Faces([face].into_iter().collect())).collect()
        }
        Err(Stop::Ask(Question::Lot { options, .. })) => {
            (0..options.len()).map(Answer::Option).collect()
        }
        Err(_) => vec![Answer::Option(0)],
    };
    let loss = |answer: &Answer| {
        mean_loss(wizard, action, &[answers, std::slice::from_ref(answer)].concat())
    };
    next.iter().map(loss).sum::<f64>() / next.len() as f64
}

#[test]
fn the_chains_mean_damage_matches_every_way_it_can_go() {
    let natural_one = [Answer::Faces([1].into_iter().collect())];
    for (action, spark) in [
        (
            CasterAction::Wizard(WizardAction::Memorise(spell(3))),
            Spark::BeingMemorised(SpellLevel::new(3)),
        ),
        (CasterAction::Wizard(WizardAction::Surprise), Spark::HighestHeld),
        (CasterAction::Wizard(WizardAction::TremendousHit), Spark::AnyHeld),
    ] {
        let odds = wizard().chain_odds(spark);
        assert_close(odds.spreads, 0.2);
        assert_close(odds.mean_damage, mean_loss(&wizard(), &action, &natural_one));
    }
}

#[test]
fn a_failed_performance_can_be_a_tremendous_hit() {
    let mut wizard = wizard();
    wizard.casting_mut().systems.insert(System::Bard);
    wizard.creature_mut().sheet.build.hp.fixed = Some(Ranged::new(20));
    let (_, log) = wizard.after(&cast(System::Bard, 1), &["1 1 1 1 1", "10"]);
    assert_says(&log, &["5 mental damage", "A Tremendous Hit."]);
}
