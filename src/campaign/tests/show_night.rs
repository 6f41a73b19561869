use super::*;
use crate::{
    campaign::GmChange,
    rules::circus::{PlannedTry, ScoreKind, Stretch},
};

#[test]
fn starting_rolls_the_planned_tries_of_those_who_may_promote() {
    let mut campaign = circus();
    // Fire has no Society, so can neither try nor help.
    let tries = [("Fire", None), ("Usher", Some("Fire")), ("Usher", None)];
    let tries = tries.map(|(performer, helper): (&str, _)| PlannedTry {
        performer: performer.into(),
        helper: helper.map(Into::into),
    });
    campaign.shows.edit(FIRST, |show| show.preparation.tries = tries.into()).unwrap();
    // At level 1 a natural 20 brings 2 Anticipation, on top of the show's 4.
    let started = campaign.roll(ShowTask::Start, &[20, 20]);
    assert_eq!(started.shows[FIRST].preparation.promotions.len(), 2);
    assert_eq!(started.resolve(FIRST).bill.start.known().anticipation, 8);
}

#[test]
fn a_gms_modifier_needs_a_trick_check_to_come() {
    let mut campaign = circus();
    let modifier = GmChange { by: Score::new(2), ..GmChange::default() };
    assert_eq!(
        campaign.shows.make_gm_change(FIRST, &modifier),
        Err("The show is not under way.".into())
    );
    campaign = campaign.roll(ShowTask::Start, &[]);
    assert_eq!(campaign.shows.make_gm_change(FIRST, &modifier), Ok(()));

    let to_the_end = Procedure::Show(FIRST, ShowTask::RollOn(Stretch::Show, None));
    campaign.play_by_chance(&to_the_end, |sides| sides).unwrap();
    let before = campaign.clone();
    assert_eq!(
        campaign.shows.make_gm_change(FIRST, &modifier),
        Err("No trick check is left.".into())
    );
    assert_eq!(campaign, before);
    let score = GmChange { score: Some(ScoreKind::Excitement), ..modifier };
    assert_eq!(campaign.shows.make_gm_change(FIRST, &score), Ok(()));
}
