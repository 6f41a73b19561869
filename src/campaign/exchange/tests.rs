use serde_json::json;

use super::*;
use crate::{
    campaign::{Campaign, Pictured, Portrait, Procedure},
    rules::{
        Level, Ranged,
        casting::wizard::STRAIN,
        character::{Activity, Build, Coins, ConditionName, Item},
        circus::{Performer, PerformerId},
        dice::LogEntry,
    },
    storage,
};

fn id() -> PerformerId {
    "pim".into()
}

fn pim(campaign: &Campaign) -> &Performer {
    campaign.troupe.get(&id()).unwrap()
}

fn pim_mut(campaign: &mut Campaign) -> &mut Performer {
    campaign.troupe.get_mut(&id()).unwrap()
}

fn build(campaign: &mut Campaign) -> &mut Build {
    &mut pim_mut(campaign).sheet_mut().unwrap().build
}

fn hp(campaign: &Campaign) -> i32 {
    pim(campaign).stats().unwrap().hp()
}

fn gold(campaign: &Campaign) -> i32 {
    pim(campaign).sheet().unwrap().build.coins.gp.get()
}

fn earn(campaign: &mut Campaign, amount: &str) {
    let coins = &mut build(campaign).coins;
    *coins = coins.after(amount).unwrap();
}

fn undergo(campaign: &mut Campaign, activity: Activity) {
    campaign.play_by_chance(&Procedure::Undergo((&id()).into(), activity), |sides| sides).unwrap();
}

fn hurt(campaign: &mut Campaign, damage: i32) {
    undergo(campaign, Activity::Damage(damage.into()));
}

fn export(gm: &Campaign, stamp: &str) -> Campaign {
    gm.character_file(&id(), stamp.into()).unwrap()
}

/// Pim has 16 HP, 7 gp and 5 torches.
fn gm_and_player() -> (Campaign, Campaign) {
    let mut gm = storage::sample();
    build(&mut gm).coins = Coins::default();
    build(&mut gm).gear = vec![Item { quantity: Ranged::new(5), ..Item::named("Torch") }];
    earn(&mut gm, "7");
    let player = export(&gm, "1");
    (gm, player)
}

/// As version 2 saved it, with no time.
fn sent(file: &Campaign) -> Arrival {
    storage::read_arrival(&storage::as_text(file).unwrap()).unwrap()
}

fn saved_at(time: &str, file: &Campaign) -> Arrival {
    Arrival::of_file(file.clone(), true, Some(time.into()), Vec::new())
}

#[track_caller]
fn take_back(gm: &mut Campaign, arrival: Arrival) {
    assert_eq!(gm.earlier_version(&arrival), Some(&id()));
    gm.take_in(arrival, Some(&id())).unwrap();
}

fn choosing(side: Side, gm: &Campaign, arrival: Arrival) -> Campaign {
    let clashes = gm.preview_update(&arrival, &id()).unwrap().clashes;
    let choices = clashes.into_iter().map(|clash| (clash.place, side)).collect();
    let mut gm = gm.clone();
    take_back(&mut gm, Arrival { choices, ..arrival });
    gm
}

/// `HP: 14, 13, 11`: each clash with what each side and both come to, and `?` if it needs a choice.
fn clashes(gm: &Campaign, arrival: &Arrival) -> Vec<String> {
    let in_words = |Clash { name, ours, theirs, both, side, .. }| {
        let both = both.map(|both| format!(", {both}")).unwrap_or_default();
        format!("{name}: {ours}, {theirs}{both}{}", if side.is_none() { "?" } else { "" })
    };
    gm.preview_update(arrival, &id()).unwrap().clashes.into_iter().map(in_words).collect()
}

#[test]
fn what_each_side_changed_stays_even_under_a_new_name() {
    let (mut gm, mut player) = gm_and_player();
    undergo(&mut gm, Activity::SetCondition(ConditionName::Sickened.into(), 1));
    undergo(&mut gm, Activity::SetTemporaryHp(4.into()));
    pim_mut(&mut gm).creature_mut().name = "The Great Tallowick".into();
    hurt(&mut player, 3);
    player
        .play_by_chance(&Procedure::Casting((&id()).into(), STRAIN.correction(6)), |_| 1)
        .unwrap();

    take_back(&mut gm, sent(&player));
    let merged = pim(&gm);
    assert_eq!(
        (&*merged.creature.name, merged.creature.conditions.value(ConditionName::Sickened)),
        ("The Great Tallowick", 1)
    );
    let strain = gm.caster(merged).unwrap().track(STRAIN);
    assert_eq!((hp(&gm), merged.creature.sheet.health.temporary.get(), strain), (13, 4, 6));
}

#[test]
fn a_file_that_comes_back_untouched_undoes_nothing() {
    let (mut gm, player) = gm_and_player();
    hurt(&mut gm, 3);
    let before = pim(&gm).clone();
    take_back(&mut gm, sent(&player));
    assert_eq!(*pim(&gm), before);
}

#[test]
fn coins_hp_quantities_and_notes_take_both_changes_and_offer_either() {
    let (mut gm, mut player) = gm_and_player();
    for (side, coins, damage, torches, notes) in
        [(&mut gm, "-2", 2, 4, "Cursed."), (&mut player, "50", 3, 3, "Paid.")]
    {
        earn(side, coins);
        hurt(side, damage);
        build(side).gear[0].quantity = Ranged::new(torches);
        pim_mut(side).player_notes = notes.into();
    }
    assert_eq!(
        clashes(&gm, &sent(&player)),
        [
            "Notes: Cursed., Paid., Cursed.\nPaid.",
            "Coins: 5 gp, 57 gp, 55 gp",
            "Gear › Torch › Quantity: 4, 3, 2",
            "HP: 14, 13, 11",
        ]
    );
    let [kept, conceded] = [Side::Ours, Side::Theirs].map(|it| choosing(it, &gm, sent(&player)));
    take_back(&mut gm, sent(&player));
    assert_eq!([&kept, &conceded, &gm].map(|it| (gold(it), hp(it))), [(5, 14), (57, 13), (55, 11)]);
    assert_eq!(build(&mut gm).gear[0].quantity.get(), 2);

    // The same file again has nothing new.
    let before = gm.clone();
    take_back(&mut gm, sent(&player));
    assert!(gm == before);
}

#[test]
fn the_same_change_on_both_sides_counts_once() {
    let (mut gm, mut player) = gm_and_player();
    earn(&mut gm, "50");
    earn(&mut player, "50");
    take_back(&mut gm, sent(&player));
    assert_eq!(gold(&gm), 57);
}

#[test]
fn any_other_clash_is_named_in_the_sheets_words_and_needs_a_choice() {
    let (mut gm, mut player) = gm_and_player();
    for (side, amount) in [(&mut gm, 2), (&mut player, 3)] {
        undergo(side, Activity::SetCondition(ConditionName::Sickened.into(), amount));
        side.play_by_chance(&Procedure::Casting((&id()).into(), STRAIN.correction(amount)), |_| 1)
            .unwrap();
        pim_mut(side).creature_mut().level = Level::new(amount);
        build(side).speed = Ranged::new(10 * amount);
        // Together, more than there was.
        earn(side, &format!("-{}", amount + 2));
    }
    assert_eq!(
        clashes(&gm, &sent(&player)),
        [
            "Sickened: 2, 3, 5?",
            "Level: 2, 3?",
            "Coins: 3 gp, 2 gp?",
            "Speed: 20, 30?",
            "Memory Strain: 2, 3, 4?"
        ]
    );
    let before = gm.clone();
    assert!(gm.take_in(sent(&player), Some(&id())).unwrap_err().contains("Sickened, Level"));
    assert!(gm == before);
    assert_eq!(pim(&choosing(Side::Theirs, &gm, sent(&player))).creature.level.get(), 3);
}

#[test]
fn two_wounds_that_together_fell_someone_need_a_choice() {
    let (mut gm, mut player) = gm_and_player();
    hurt(&mut gm, 9);
    hurt(&mut player, 10);
    assert_eq!(clashes(&gm, &sent(&player)), ["HP: 7, 6, 0?"]);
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
        take_back(&mut gm, sent(&player));
        assert_eq!((hp(&gm), &gm.log), (expected, &player.log));
    }
}

#[test]
fn an_older_save_changes_nothing_unless_it_is_to_replace_the_sheet() {
    let (gm, untouched) = gm_and_player();
    let mut older = untouched.clone();
    earn(&mut older, "1");
    let mut richer = older.clone();
    earn(&mut richer, "82");
    let mut higher = richer.clone();
    pim_mut(&mut higher).creature_mut().level = Level::new(2);
    for (first, second) in [
        (saved_at("21:00", &richer), saved_at("20:00", &older)),
        (saved_at("21:00", &richer), sent(&older)),
        (sent(&richer), sent(&untouched)),
        (sent(&higher), sent(&older)),
    ] {
        let mut gm = gm.clone();
        take_back(&mut gm, first);
        let before = gm.clone();
        assert!(gm.preview_update(&second, &id()).unwrap().is_out_of_date);
        take_back(&mut gm, second.clone());
        assert!(gm == before && gold(&gm) == 90);
        take_back(&mut gm, Arrival { replaces_all: true, ..second });
        assert!(gold(&gm) < 9);
    }
}

#[test]
fn nothing_is_counted_twice_as_files_go_to_and_fro() {
    let (mut gm, mut player) = gm_and_player();
    earn(&mut gm, "10");
    earn(&mut player, "50");
    hurt(&mut player, 3);
    take_back(&mut gm, saved_at("20:00", &player));
    earn(&mut player, "5");
    let (mut left_behind, newer) = (player.clone(), export(&gm, "2"));
    assert!(player.take_in(sent(&newer), None).unwrap_err().contains("one character"));
    take_back(&mut player, sent(&newer));
    assert_eq!((gold(&gm), gold(&player), hp(&player)), (67, 72, 13));
    take_back(&mut gm, saved_at("21:00", &player));
    assert_eq!((gold(&gm), &gm.log), (72, &player.log));

    // The first file has been played on since, and its 50 gp are here already.
    earn(&mut left_behind, "1");
    assert_eq!(clashes(&gm, &saved_at("22:00", &left_behind)), ["Coins: 72 gp, 63 gp, 128 gp?"]);
}

#[test]
fn the_rolls_of_a_full_log_come_back_once() {
    let (mut gm, mut player) = gm_and_player();
    for rolls in [0..2000, 2000..2003] {
        rolls.for_each(|n| {
            player.log.push(LogEntry { title: n.to_string(), ..LogEntry::default() })
        });
        take_back(&mut gm, sent(&player));
        assert!(gm.log == player.log);
    }
    let changes = gm.preview_update(&sent(&player), &id()).unwrap().changes;
    assert_eq!(changes, []);
}

#[test]
fn a_new_picture_comes_back() {
    let picture = |shade| {
        let mut jpeg = std::io::Cursor::new(Vec::new());
        let pixels = image::RgbImage::from_pixel(8, 8, image::Rgb([shade; 3]));
        pixels.write_to(&mut jpeg, image::ImageFormat::Jpeg).unwrap();
        Portrait::from_jpeg(jpeg.into_inner()).unwrap()
    };
    let (mut gm, mut player) = gm_and_player();
    player.set_portrait(Pictured::Performer(id()), picture(10)).unwrap();
    take_back(&mut gm, sent(&player));
    assert_eq!(gm.portrait_of(&id()), Some(&picture(10)));

    gm.set_portrait(Pictured::Performer(id()), picture(100)).unwrap();
    take_back(&mut gm, sent(&player));
    assert_eq!(gm.portrait_of(&id()), Some(&picture(100)));
    player.set_portrait(Pictured::Performer(id()), picture(200)).unwrap();
    assert_eq!(clashes(&gm, &sent(&player)), ["Picture: this picture, their picture?"]);
}

#[test]
fn the_elements_come_back_and_clash_if_the_gms_have_moved() {
    let (mut gm, mut player) = gm_and_player();
    player.surroundings = serde_json::from_value(json!({ "infusion": { "fire": 2 } })).unwrap();
    let mut moved = gm.clone();
    take_back(&mut gm, sent(&player));
    assert_eq!(gm.surroundings, player.surroundings);

    moved.surroundings = serde_json::from_value(json!({ "saturation": { "ice": 1 } })).unwrap();
    assert_eq!(
        clashes(&moved, &sent(&player)),
        ["Infusion and Saturation: Ice Saturation 1, Fire Infusion 2?"]
    );
    assert_eq!(choosing(Side::Ours, &moved, sent(&player)).surroundings, moved.surroundings);
}

#[test]
fn the_gms_notes_and_hidden_dc_outlast_whatever_comes_back() {
    let (mut gm, _) = gm_and_player();
    gm.hide_dcs = true;
    pim_mut(&mut gm).gm_notes = "A spy.".into();
    pim_mut(&mut gm).trick.as_mut().unwrap().dc = Some(Ranged::new(47));
    let mut player = export(&gm, "1");
    pim_mut(&mut player).player_notes = "Honest.".into();
    for replaces_all in [false, true] {
        take_back(&mut gm, Arrival { replaces_all, ..sent(&player) });
        let Performer { gm_notes, player_notes, trick, .. } = pim(&gm);
        assert_eq!([gm_notes, player_notes], ["A spy.", "Honest."]);
        assert_eq!(trick.as_ref().unwrap().dc, Some(Ranged::new(47)));
    }
}

#[test]
fn the_one_notes_field_of_version_2_is_the_gms_in_a_campaign_and_the_players_in_their_file() {
    let (mut gm, _) = gm_and_player();
    pim_mut(&mut gm).gm_notes = "Tall.".into();
    let handed_out = serde_json::to_value(pim(&gm)).unwrap();
    assert_eq!(handed_out["notes"], "Tall.");
    let mut character = handed_out.clone();
    character["notes"] = "Tall. Paid.".into();
    let file = json!({ "format": "bigtop-character", "version": 2, "character": character,
        "handed_out": { "stamp": "1", "character": handed_out } });
    take_back(&mut gm, storage::read_arrival(&file.to_string()).unwrap());
    assert_eq!([&pim(&gm).gm_notes, &pim(&gm).player_notes], ["Tall.", "Tall. Paid."]);
}

#[test]
fn a_file_that_crossed_an_export_is_not_added_twice_unasked() {
    let (mut gm, mut player) = gm_and_player();
    earn(&mut player, "50");
    let crossing = export(&gm, "2");
    take_back(&mut gm, saved_at("20:00", &player));
    take_back(&mut player, sent(&crossing));
    earn(&mut player, "5");
    assert_eq!(clashes(&gm, &saved_at("21:00", &player)), ["Coins: 57 gp, 62 gp, 112 gp?"]);
}

#[test]
fn an_old_copy_that_is_saved_again_is_still_the_older() {
    let (mut gm, old) = gm_and_player();
    let mut higher = old.clone();
    pim_mut(&mut higher).creature_mut().level = Level::new(2);
    take_back(&mut gm, saved_at("20:00", &higher));
    take_back(&mut gm, saved_at("21:00", &old));
    assert_eq!(pim(&gm).creature.level, Level::new(2));
}
