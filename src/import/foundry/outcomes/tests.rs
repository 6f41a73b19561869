use super::*;
use crate::{library::Library, rules::words::join};

/// What a success, a failure and a critical failure of a Will save bring, with `dice`.
fn brought(html: &str, dice: &str) -> [String; 3] {
    let description = Description::read(html, &Library::default(), &|_| None);
    let dice = dice.parse().ok();
    let roll = Roll { defence: AttackOrSave::Will, dice: dice.as_ref(), lasting: None };
    let outcomes = read(&description, &roll);
    [Success, Failure, CriticalFailure].map(|degree| {
        let Outcome { share, damage, conditions, effects, text, .. } = &outcomes[degree];
        let parts = [
            share.map(|share| share.to_string()),
            damage.as_ref().map(ToString::to_string),
            Some(conditions.summary()),
        ];
        let parts = parts.into_iter().flatten().chain(effects.iter().map(SheetEffect::summary));
        let text = if text.is_empty() { String::new() } else { format!("“{text}”") };
        join(parts.chain([text]).filter(|part| !part.is_empty()), " | ")
    })
}

fn listed([success, failure, critical]: [&str; 3], dice: &str) -> [String; 3] {
    let html = format!(
        "<p><b>Success</b> {success}</p><p><b>Failure</b> {failure}</p>\
        <p><b>Critical Failure</b> {critical}</p>"
    );
    brought(&html, dice)
}

#[test]
fn a_degree_brings_its_share_and_its_conditions_each_for_its_own_time() {
    let degrees = [
        "The heckler takes half damage.",
        "It takes full damage, and is Frightened 2 and flat-footed for 1 round.",
        "As failure, but it takes double damage and 1d4 persistent fire damage, and is frightened 3 \
        and Slowed 1 until the end of its next turn.",
    ];
    assert_eq!(
        listed(degrees, "2d6 mental"),
        [
            "Half | “The heckler takes half damage.”",
            "Whole | Frightened 2 | Off-guard; for 1 round",
            "Double | 1d4 persistent fire | Frightened 3 | Off-guard; for 1 round | \
            Slowed 1; to the end of the next turn",
        ]
    );
}

#[test]
fn what_is_conditional_or_about_another_is_left_to_the_table() {
    let degrees = [
        "The target is Off-Guard to the clown.",
        "The target is Sickened 1. If it is juggling, it falls Prone.",
        "It falls Prone, and the clown is Quickened for 1 minute.",
    ];
    assert_eq!(
        listed(degrees, ""),
        [
            "“The target is Off-Guard to the clown.”",
            "Sickened 1 | “If it is juggling, it falls Prone.”",
            "Prone | “It falls Prone, and the clown is Quickened for 1 minute.”",
        ]
    );
}

#[test]
fn a_degree_may_spell_out_its_dice_or_slow_its_target() {
    let degrees = [
        "It takes 1d4 cold damage.",
        "It takes 3d6 cold damage and a –5-foot status penalty to its Speeds for 1 minute.",
        "It takes 6d6 cold damage and is Stunned for 1 round.",
    ];
    assert_eq!(
        listed(degrees, "3d6 cold"),
        [
            "None | 1d4 cold",
            "Whole | −5 status to Speed; for 10 rounds",
            "Whole | 3d6 cold | Stunned 3; for 1 round",
        ]
    );
}

#[test]
fn running_text_gives_a_failure_and_a_critical_failure() {
    for (html, failure, critical) in [
        (
            "Each must succeed at a Will save or be Dazzled for 1 round (or 1 minute on a critical failure).",
            "Dazzled; for 1 round",
            "Dazzled; for 10 rounds",
        ),
        (
            "It roars. A creature that fails its save is Slowed 1 for 1 round (Slowed 2 on a critical failure).",
            "Slowed 1; for 1 round",
            "Slowed 2; for 1 round",
        ),
        (
            "On a failure, it is Sickened 1. On a critical failure, it also falls Prone.",
            "Sickened 1",
            "Sickened 1, Prone",
        ),
        (
            "It becomes Sickened 1 if it fails (or Sickened 2 on a critical failure).",
            "Sickened 1",
            "Sickened 2",
        ),
        (
            "On a failure, it’s Sickened 2; on a critical failure, it also falls Prone.",
            "Sickened 2",
            "Sickened 2, Prone",
        ),
        ("It must succeed at a Will save or fall Prone.", "Prone", "Prone"),
    ] {
        assert_eq!(brought(html, ""), ["", failure, critical]);
    }
}

#[test]
fn a_poison_starts_at_its_first_stage_or_its_second() {
    let stages = "<p><b>Stage 1</b> 1d4 poison damage and Clumsy 1 (1 round)</p>\
        <p><b>Stage 2</b> 2d4 poison damage (1 round)</p>";
    let [_, failure, critical] = brought(stages, "");
    assert!(failure.starts_with("1d4 poison | Clumsy 1; for 1 round | “Stage 1: "), "{failure}");
    assert!(critical.starts_with("2d4 poison | “Stage 2: "), "{critical}");
    let listed = format!("<p><b>Failure</b> It has the poison at stage 1.</p>{stages}");
    let [_, failure, _] = brought(&listed, "");
    assert!(failure.starts_with("1d4 poison | Clumsy 1; for 1 round | “It has "), "{failure}");
    let [_, failure, _] = brought(&format!("<p><b>Onset</b> 1 day</p>{stages}"), "");
    assert!(failure.starts_with("“Stage 1, after the onset: "), "{failure}");
}
