//! A player's character file, back in the campaign that it came from.

use serde_json::{Value, json};

use super::merge::{Choices, Clash, merge};
use crate::rules::circus::Performer;

/// Groups that a file leaves out while they are empty. Emptying one is no change to all that the
/// other side may have put in it.
const GROUPS: [(&str, &str); 3] = [("", "conditions"), ("/sheet", "health"), ("/sheet", "casting")];

/// `ours`, with all that `theirs` has changed since `base`.
pub(super) fn merged(
    [base, ours, theirs]: [&Performer; 3],
    choices: &Choices,
) -> Result<(Performer, Vec<Clash>), String> {
    let failed = |error| format!("The two sheets could not be brought together: {error}.");
    let saved = |performer: &Performer| {
        let (id, retired) = (ours.id.clone(), ours.retired);
        let mut saved = serde_json::to_value(Performer {
            id,
            retired,
            last_import: None,
            ..performer.clone()
        })?;
        for (parent, key) in GROUPS {
            if let Some(Value::Object(parent)) = saved.pointer_mut(parent) {
                parent.entry(key).or_insert(json!({}));
            }
        }
        Ok(saved)
    };
    let sides = [
        saved(base).map_err(failed)?,
        saved(ours).map_err(failed)?,
        saved(theirs).map_err(failed)?,
    ];
    let (merged, clashes) = merge(sides.each_ref(), choices)?;
    let newer = if theirs.last_import == base.last_import { ours } else { theirs };
    let merged = Performer {
        last_import: newer.last_import.clone(),
        ..serde_json::from_value(merged).map_err(failed)?
    };
    Ok((merged, clashes))
}

#[cfg(test)]
mod tests {
    use crate::{
        campaign::{Arrival, Campaign, Procedure, Side},
        import,
        rules::{
            casting::wizard::STRAIN,
            character::{Activity, ConditionName},
            circus::{Performer, PerformerId},
        },
        storage,
    };

    fn id() -> PerformerId {
        "pim".into()
    }

    fn pim(campaign: &Campaign) -> &Performer {
        campaign.troupe.get(&id()).unwrap()
    }

    fn hp(campaign: &Campaign) -> i32 {
        pim(campaign).stats().unwrap().hp()
    }

    fn undergo(campaign: &mut Campaign, activity: Activity) {
        campaign
            .play_by_chance(&Procedure::Undergo((&id()).into(), activity), |sides| sides)
            .unwrap();
    }

    fn gm_and_player() -> (Campaign, Campaign) {
        let gm = storage::sample();
        let player = gm.character_file(&id(), "first".into()).unwrap();
        (gm, player)
    }

    fn sent(file: &Campaign) -> Arrival {
        import::read(&storage::as_text(file).unwrap()).unwrap()
    }

    /// Returns the places of the clashes.
    fn take_back(gm: &mut Campaign, arrival: Arrival) -> Vec<String> {
        assert_eq!(gm.earlier_version(&arrival), Some(&id()));
        let clashes = gm.preview_update(&arrival, &id()).unwrap().clashes;
        gm.take_in(arrival, Some(&id())).unwrap();
        clashes.into_iter().map(|clash| clash.place).collect()
    }

    #[test]
    fn what_each_side_changed_stays_even_under_a_new_name() {
        let (mut gm, mut player) = gm_and_player();
        undergo(&mut gm, Activity::SetCondition(ConditionName::Sickened.into(), 1));
        undergo(&mut gm, Activity::SetTemporaryHp(4.into()));
        gm.troupe.get_mut(&id()).unwrap().name = "The Great Tallowick".into();
        undergo(&mut player, Activity::Damage(3.into()));
        player
            .play_by_chance(&Procedure::Act((&id()).into(), STRAIN.correction(6)), |_| 1)
            .unwrap();

        assert_eq!(take_back(&mut gm, sent(&player)), [""; 0]);
        let caster = gm.caster(pim(&gm)).unwrap();
        let character = caster.creature();
        assert_eq!(
            (&*character.name, character.conditions.value(ConditionName::Sickened)),
            ("The Great Tallowick", 1)
        );
        assert_eq!(
            (hp(&gm), character.sheet.health.temporary.get(), caster.track(STRAIN)),
            (13, 4, 6)
        );
    }

    #[test]
    fn a_file_that_comes_back_untouched_undoes_nothing() {
        let (mut gm, player) = gm_and_player();
        undergo(&mut gm, Activity::Damage(3.into()));
        let before = pim(&gm).clone();
        take_back(&mut gm, sent(&player));
        assert_eq!(*pim(&gm), before);
    }

    #[test]
    fn a_clash_is_kept_or_conceded_and_a_whole_sheet_can_be_replaced() {
        let (mut gm, mut player) = gm_and_player();
        undergo(&mut gm, Activity::Damage(2.into()));
        undergo(&mut player, Activity::Damage(3.into()));
        let [mut kept, mut conceded] = [gm.clone(), gm.clone()];
        let places = take_back(&mut kept, sent(&player));
        assert_eq!(places, ["Health › damage"]);
        take_back(
            &mut conceded,
            Arrival { choices: [(places[0].clone(), Side::Theirs)].into(), ..sent(&player) },
        );
        take_back(&mut gm, Arrival { replaces_all: true, ..sent(&player) });
        assert_eq!([&kept, &conceded, &gm].map(hp), [14, 13, 13]);
    }

    #[test]
    fn a_clash_over_a_number_is_in_the_words_of_the_sheet() {
        let (mut gm, mut player) = gm_and_player();
        for (side, amount, notes) in [(&mut gm, 2, "Owes a carrot."), (&mut player, 3, "Paid.")] {
            undergo(side, Activity::Damage(amount.into()));
            undergo(side, Activity::SetCondition(ConditionName::Sickened.into(), amount));
            side.play_by_chance(&Procedure::Act((&id()).into(), STRAIN.correction(amount)), |_| 1)
                .unwrap();
            side.troupe.get_mut(&id()).unwrap().notes = notes.into();
        }
        let clashes = gm.preview_update(&sent(&player), &id()).unwrap().clashes;
        let worded: Vec<_> =
            clashes.iter().map(|clash| [&clash.name, &clash.ours, &clash.theirs]).collect();
        assert_eq!(
            worded,
            [
                ["Sickened", "2", "3"],
                ["Notes", "Owes a carrot.", "Paid."],
                ["Memory Strain", "2", "3"],
                ["HP", "14", "13"]
            ]
        );
    }

    #[test]
    fn both_changes_can_stand_unless_they_pass_a_limit() {
        let mut gm = storage::sample();
        let pay = |side: &mut Campaign, amount, note| {
            let pim = side.troupe.get_mut(&id()).unwrap();
            let coins = &mut pim.sheet_mut().unwrap().build.coins;
            *coins = coins.after(amount).unwrap();
            pim.notes += note;
        };
        gm.troupe.get_mut(&id()).unwrap().sheet_mut().unwrap().build.coins = Default::default();
        pay(&mut gm, "4", "");
        let mut player = gm.character_file(&id(), "first".into()).unwrap();
        pay(&mut player, "-3", " Paid.");
        let both = |gm: &Campaign| {
            gm.preview_update(&sent(&player), &id()).unwrap().clashes.pop().unwrap().both
        };
        let mut spendthrift = gm.clone();
        pay(&mut spendthrift, "-2", "");
        assert_eq!(both(&spendthrift), None);

        pay(&mut gm, "10", " Cursed.");
        assert_eq!(both(&gm).as_deref(), Some("11 gp"));
        let choices = ["Notes", "Coins"].map(|place| (place.into(), Side::Both)).into();
        take_back(&mut gm, Arrival { choices, ..sent(&player) });
        assert_eq!(pim(&gm).sheet().unwrap().build.coins.gp.get(), 11);
        assert!(pim(&gm).notes.ends_with(" Cursed.\nPaid."), "{}", pim(&gm).notes);
    }

    #[test]
    fn one_file_can_come_back_week_after_week() {
        let (mut gm, mut player) = gm_and_player();
        for (activity, expected) in [
            (Activity::Damage(3.into()), 13),
            (Activity::Damage(2.into()), 11),
            (Activity::Heal(9.into()), 16),
        ] {
            undergo(&mut player, activity);
            assert_eq!((take_back(&mut gm, sent(&player)), hp(&gm)), (Vec::new(), expected));
        }
    }

    #[test]
    fn a_newer_export_updates_the_players_file_which_takes_no_second_character() {
        let (mut gm, mut player) = gm_and_player();
        undergo(&mut gm, Activity::SetHeroPoints(crate::rules::Ranged::new(3)));
        undergo(&mut player, Activity::Damage(3.into()));
        let newer = gm.character_file(&id(), "second".into()).unwrap();
        assert!(player.take_in(sent(&newer), None).unwrap_err().contains("one character"));
        take_back(&mut player, sent(&newer));
        assert_eq!((hp(&player), pim(&player).sheet().unwrap().hero_points.get()), (13, 3));
        assert_eq!(player.handed_out, newer.handed_out);
    }

    #[test]
    fn a_file_with_a_full_log_still_comes_back() {
        let (mut gm, mut player) = gm_and_player();
        undergo(&mut player, Activity::Damage(3.into()));
        let entry = player.log.get(0).unwrap().clone();
        for _ in 0..2000 {
            player.log.push(entry.clone());
        }
        player.troupe.iter_mut().next().unwrap().notes = "Owes the goat a carrot.".into();
        take_back(&mut gm, sent(&player));
        assert_eq!(pim(&gm).notes, "Owes the goat a carrot.");
    }
}
