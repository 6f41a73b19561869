use super::*;

/// At 38 HP.
fn witch(attention: i32) -> Caster {
    caster(System::Witch, 5, &[])
        .with(ATTENTION, attention)
        .undergo(&Activity::Damage(10.into()), &[])
        .0
}

#[test]
fn casting_draws_attention_and_needs_the_familiar() {
    let hex = cast(System::Witch, 3);
    assert_eq!(witch(2).after(&hex, &[]).0.track(ATTENTION), 5);
    assert_says(&witch(2).with(FAMILIAR_AWAY, 1).refusal(&hex), &["familiar"]);
}

#[test]
fn a_superstition_removes_its_share() {
    let mut witch = witch(3);
    witch.casting_mut().witch.superstitions = vec![Superstition::default()];
    assert_eq!(
        witch.after(&CasterAction::Witch(WitchAction::Superstition(0)), &[]).0.track(ATTENTION),
        2
    );
    witch.casting_mut().witch.superstitions[0].removes = Ranged::new(5);
    assert_eq!(
        witch.after(&CasterAction::Witch(WitchAction::Superstition(0)), &[]).0.track(ATTENTION),
        0
    );
}

#[test]
fn the_gaze_at_each_degree() {
    for (attention, replies, hp, geasa, says) in [
        (2, &[][..], 43, &[][..], "never d20"),
        (14, &["20"], 43, &[], "Critical success"),
        (14, &["12"], 43, &[], "DC 12: Success"),
        (14, &["3"], 38, &[], "minor quest"),
        (14, &["2", "GM Speak no name."], 43, &["Speak no name."], "Critical failure"),
    ] {
        let (witch, log) = witch(attention).undergo(&Activity::Rest, replies);
        assert_eq!((witch.hp(), witch.track(ATTENTION)), (hp, attention));
        assert!(witch.casting().witch.geasa.iter().map(|geas| &geas.text).eq(geasa));
        assert_says(&log, &[says]);
    }
    let (witch, _) = witch(14).under(GAZE_CLEARS_ATTENTION).undergo(&Activity::Rest, &["2"]);
    assert_eq!((witch.track(ATTENTION), witch.casting().witch.geasa.len()), (0, 1));
    assert!(
        witch
            .after(&CasterAction::Witch(WitchAction::EndGeas(0)), &[])
            .0
            .casting()
            .witch
            .geasa
            .is_empty()
    );
}
