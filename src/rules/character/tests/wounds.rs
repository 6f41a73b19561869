//! Typed damage, shields, Treat Wounds, supplies and a night's rest. Vex has 58 HP.

use super::{ConditionName::*, *};

#[test]
fn immunity_then_weakness_then_resistance_apply_once_each() {
    let defences = Defences {
        immunities: vec!["poison".into(), "precision".into()],
        weaknesses: vec![
            Defence::new("Fire", 5),
            Defence::new("energy", 2),
            Defence::new("poison", 9),
        ],
        resistances: vec![
            Defence { except: vec!["force".into()], ..Defence::new("all damage", 3) },
            Defence::new("physical", 4),
        ],
        ..Defences::default()
    };
    for (blow, lost) in [
        ("10 poison", 0),
        ("1 fire", 1 + 5 + 2 - 3),
        ("6 fire + 1 splash fire", 7 + 5 + 2 - 3),
        ("10 slashing + 7 precision slashing + 2 mental", 6),
        ("6 force + 6 cold", 12 + 2 - 3),
    ] {
        let mut vex = rogue();
        vex.sheet.build.defences = defences.clone();
        vex.takes(blow, &[]);
        assert_eq!(58 - vex.stats().hp(), lost, "{blow}");
    }
}

#[test]
fn the_errata_count_each_weakness_and_resistance_once() {
    let all = |terms: &[(&str, i32)]| terms.iter().map(|&(to, by)| Defence::new(to, by)).collect();
    for (weak, resists, blow, lost) in [
        (&[][..], &[("all", 5)][..], "9 slashing + 6 fire", 10),
        (&[], &[("physical", 5), ("fire", 5)], "9 slashing + 6 fire", 5),
        (&[("cold iron", 5), ("slashing", 3)], &[], "9 cold iron slashing", 17),
        (&[("cold iron", 5)], &[], "9 slashing", 9),
        (&[], &[("all", 5), ("fire", 4)], "6 fire", 1),
        (&[], &[("all", 5), ("fire", 4)], "3 slashing + 6 fire", 2),
        (&[], &[("all", 5)], "2 slashing + 6 fire", 3),
    ] {
        let mut vex = rogue();
        (vex.sheet.build.defences.weaknesses, vex.sheet.build.defences.resistances) =
            (all(weak), all(resists));
        vex.takes(blow, &[]);
        assert_eq!(58 - vex.stats().hp(), lost, "{blow} on {weak:?}, {resists:?}");
    }
}

#[test]
fn exceptions_hardness_and_a_creatures_sort_count_too() {
    let mut golem = rogue();
    let defences = &mut golem.sheet.build.defences;
    defences.immunities = vec!["physical (except silver or adamantine)".into()];
    defences.hardness = Amount::new(2);
    let lost = |creature: &Creature, blow| {
        let mut hurt = creature.clone();
        hurt.takes(blow, &[]);
        58 - hurt.stats().hp()
    };
    let blows = ["9 slashing", "9 slashing, dawnsilver", "4 fire + 4 cold", "9 void", "9 vitality"];
    assert_eq!(blows.map(|blow| lost(&golem, blow)), [0, 7, 6, 7, 0]);
    golem.sheet.build.traits = ["Undead"].into_iter().collect();
    assert_eq!(["9 void", "9 vitality"].map(|blow| lost(&golem, blow)), [0, 7]);
}

#[test]
fn the_anthem_reaches_spell_damage_and_saves_against_fear() {
    let mut vex = rogue();
    vex.does(Activity::StartEffect(Box::new(SheetEffect::common().remove(1))), &[]);
    let (stats, fear) = (vex.stats(), ["fear"].into_iter().collect());
    let wills = [stats, stats.involving(&fear)].map(|stats| stats.check(&check("will")).total());
    assert_eq!(wills, [7, 8]);
    assert_eq!(stats.with_bonus(&damage("6d6 fire"), Stat::SpellDamage), damage("6d6 + 1 fire"));
}

#[test]
fn the_paralyzed_and_the_petrified_have_no_actions() {
    for name in [Paralyzed, Petrified] {
        assert_eq!(with(name, 1).does(Activity::StartTurn, &[]), "0 actions.");
    }
    let mut statue = with(Petrified, 1);
    statue.takes("10 slashing", &[]);
    assert_eq!((statue.stats().ac().total(), statue.stats().hp()), (9, 56));
}

#[test]
fn a_misspelt_condition_has_a_near_name() {
    let near = |typed| Condition::read(typed).and_then(|(condition, _)| condition.near());
    let typed = ["Frightend 2", "stupified 1", "sickened badly", "Soaked", "Drowning"];
    assert_eq!(typed.map(near), [Some(Frightened), Some(Stupefied), Some(Sickened), None, None]);
    assert_eq!(Condition::read("Sickened II"), Some((Sickened.into(), Some(2))));
}

#[test]
fn precision_and_splash_have_weaknesses_and_resistances_in_the_same_order() {
    for (weakness, resistance, blow, lost) in [
        ("precision", "cold", "6 piercing + 2 precision piercing", 8 + 5),
        ("precision", "cold", "6 piercing", 6),
        ("fire", "splash", "3 splash fire", 3 + 5 - 4),
        ("fire", "splash", "1 splash fire + 6 fire", 6 + 5),
        ("cold", "piercing", "1 piercing + 6 precision", 7 - 4),
        ("cold", "precision", "6 piercing + 3 precision + 3 precision", 12 - 4),
        ("cold", "precision", "6 piercing + 2 precision piercing", 6),
    ] {
        let mut vex = rogue();
        vex.sheet.build.defences.weaknesses = vec![Defence::new(weakness, 5)];
        vex.sheet.build.defences.resistances = vec![Defence::new(resistance, 4)];
        vex.takes(blow, &[]);
        assert_eq!(58 - vex.stats().hp(), lost, "{blow}");
    }
}

#[test]
fn a_shield_is_raised_blocks_breaks_and_is_repaired() {
    let mut vex = rogue();
    vex.sheet.build.shield = Some(Shield::new("Steel shield", 2, 5, 20));
    let state = |vex: &Creature| {
        let shield = vex.sheet.build.shield.as_ref().unwrap();
        (vex.stats().ac().total(), vex.stats().hp(), shield.hp_left())
    };
    vex.does(Activity::RaiseShield, &[]);
    vex.takes("14 slashing", &["Shield Block"]);
    vex.takes("3 fire", &[]);
    vex.does(Activity::EndTurn, &[]);
    assert_eq!(state(&vex), (24, 46, 11));
    vex.does(Activity::StartTurn, &[]);
    assert_eq!(state(&vex), (22, 46, 11));

    vex.does(Activity::RaiseShield, &[]);
    vex.takes("6", &["Shield Block"]);
    assert_eq!(state(&vex), (22, 45, 10));
    assert_eq!(vex.allows(&Activity::RaiseShield), Err("Steel shield is broken.".into()));

    vex.sheet.build.set_proficiency(check("crafting"), Proficiency::of(Rank::Trained));
    let repair = Activity::RepairShield(vex.stats().repair(15));
    vex.does(repair.clone(), &["1", "4 4"]);
    vex.does(repair, &["8"]);
    assert_eq!(state(&vex).2, 10 - 3 + 10);
}

#[test]
fn treat_wounds_heals_by_its_dc_and_degree() {
    let mut medic = rogue();
    assert_eq!(medic.stats().treatments(), []);
    medic.sheet.build.set_proficiency(check("medicine"), Proficiency::of(Rank::Legendary));
    let all = medic.stats().treatments();
    let terms: Vec<_> = all.iter().map(|one| (one.attempt.dc.unwrap(), one.bonus)).collect();
    assert_eq!(terms, [(15, 0), (20, 10), (30, 30), (40, 50)]);
    // Medicine +13 against DC 20: faces 17 to 20, 7 to 16, and 1.
    assert!((all[1].mean_healing() - (0.2 * 28.0 + 0.5 * 19.0 - 0.05 * 4.5)).abs() < 1e-9);

    for (replies, hp, wounded) in [
        (&["17", "1 2 3 4"][..], 28, 0),
        (&["7", "3 4"], 25, 0),
        (&["6"], 8, 2),
        (&["1", "5"], 3, 2),
    ] {
        let mut vex = with(Wounded, 2);
        vex.takes("50", &[]);
        let log = vex.does(Activity::BeTreated(all[1].clone()), replies);
        assert_eq!((vex.stats().hp(), vex.conditions.value(Wounded)), (hp, wounded));
        assert!(log.ends_with("Vex is immune to Treat Wounds for an hour."));
    }
}

#[test]
fn a_night_heals_and_ends_what_the_rules_say() {
    let mut vex = rogue();
    vex.takes("15", &[]);
    for (name, value) in [(Doomed, 2), (Fatigued, 1), (Frightened, 3), (Wounded, 1), (Clumsy, 1)] {
        vex.set_condition(name.into(), value);
    }
    (vex.sheet.health.temporary, vex.sheet.focus_spent) = (Amount::new(4), Ranged::new(1));
    vex.sheet.build.daily_uses.push(DailyUse { used: Ranged::new(1), ..DailyUse::default() });
    assert!(vex.can_use(Supply::DailyUse(0)).is_err());

    vex.does(Activity::Rest, &[]);
    assert_eq!(
        (vex.stats().hp(), &*vex.conditions.summary()),
        (53, "Clumsy 1, Doomed 1, Wounded 1")
    );
    assert_eq!((vex.sheet.health.temporary.get(), vex.sheet.focus_spent.get()), (0, 0));
    assert_eq!(vex.can_use(Supply::DailyUse(0)), Ok(()));
    vex.does(Activity::Rest, &[]);
    assert_eq!(vex.conditions.summary(), "Clumsy 1");

    vex.sheet.build.set_attribute(Constitution, -1);
    vex.takes("20", &[]);
    assert_eq!(vex.does(Activity::Rest, &[]), "HP 23 → 28.");
    vex.takes("1d6 persistent bleed", &[]);
    assert!(vex.does(Activity::Rest, &[]).contains("1d6 persistent bleed ends."));
}

#[test]
fn a_consumable_is_used_up() {
    let mut vex = rogue();
    let potion =
        Item { consumable: true, dice: Some(damage("1d8 healing")), ..Item::named("Potion") };
    vex.sheet.build.gear.push(potion);
    let log = script(&mut vex, &[], |vex, table| {
        vex.spend_supply(Supply::Item(0), table);
        Ok(())
    });
    assert_eq!(log, "0 left.");
    assert_eq!(vex.can_use(Supply::Item(0)), Err("None is left.".into()));
}

#[test]
fn ten_light_items_or_a_thousand_coins_make_one_bulk() {
    let mut build = rogue().sheet.build;
    let item = |bulk: &str, quantity| Item {
        bulk: bulk.parse().unwrap(),
        quantity: Amount::new(quantity),
        ..Item::default()
    };
    build.gear = vec![item("L", 13), item("2", 2), item("", 50)];
    (build.coins.gp, build.coins.sp) = (Ranged::new(999), Ranged::new(999));
    assert_eq!((build.bulk_carried().to_string(), build.bulk_limit()), ("6, 3L".into(), 6));
    assert_eq!("6, 3L".parse(), Ok(build.bulk_carried()));
}

#[test]
fn bulk_is_read_as_people_type_it() {
    for (typed, light) in
        [("–", 0), ("l", 1), ("2 L", 2), ("0,5", 5), ("1.5", 15), ("1, L", 11), ("1 3L", 13)]
    {
        assert_eq!(typed.parse(), Ok(Bulk::light(light)), "{typed}");
    }
    for typed in ["1-2", "-1", "1,000", "2 3", "nan", "small"] {
        assert!(typed.parse::<Bulk>().is_err(), "{typed}");
    }
}

#[test]
fn a_familiar_follows_its_owners_build_and_not_their_effects() {
    let mut vex = rogue();
    vex.does(Activity::StartEffect(Box::new(SheetEffect::common().remove(2))), &[]);
    let cat = Companion { familiar: true, ..Companion::default() }.creature(&vex);
    let stats = cat.stats();
    assert_eq!((stats.max_hp(), stats.ac().total(), vex.stats().ac().total()), (25, 22, 24));
    assert_eq!(["reflex", "stealth"].map(|name| stats.check(&check(name)).total()), [11, 9]);
}

#[test]
fn spending_coins_makes_change() {
    let purse = Coins::default().after("1 pp, 2gp + 30 cp").unwrap();
    let after = |typed| purse.after(typed).map(|coins| coins.to_string());
    assert_eq!(after("12").unwrap(), "1 pp, 14 gp, 30 cp");
    assert_eq!(after("-3 gp 5 sp").unwrap(), "8 gp, 5 sp, 30 cp");
    assert_eq!(after("−12 gp 2 sp").unwrap(), "10 cp");
    assert_eq!(after("-13"), Err("There is not that much in the purse.".into()));
    for typed in ["2.5", "2,5", "2 gold and 5 silver"] {
        assert_eq!(after(typed).unwrap(), "1 pp, 4 gp, 5 sp, 30 cp", "{typed}");
    }
    for typed in ["10+5", "1 000", "1,000", "-2 gp + 5 sp"] {
        assert!(after(typed).is_err(), "{typed}");
    }
}
