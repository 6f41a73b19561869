use super::*;
use crate::rules::casting::{AttackOrSave, SpellLevel, System};

/// The wizard has Str −1, Dex +3, Con +3, Int +4 and a half, Wis +1 and Cha +2, at level 5.
fn wizard_with(items: impl IntoIterator<Item = Value>) -> Arrival {
    with_items(CHARACTER, items)
}

fn item(kind: &str, name: &str, system: Value) -> Value {
    json!({ "name": name, "type": kind, "system": system })
}

fn feat(name: &str, rules: Value) -> Value {
    item("feat", name, json!({ "rules": rules }))
}

fn weapon(name: &str, mut system: Value) -> Value {
    system["category"] = json!("simple");
    system["damage"] = json!({ "dice": 1, "die": "d6", "damageType": "piercing" });
    item("weapon", name, system)
}

fn speed(arrival: &Arrival) -> i32 {
    arrival.performer.stats().unwrap().speed().total()
}

#[test]
fn a_character_is_rebuilt_from_its_choices() {
    let ilse = read(CHARACTER).unwrap();
    let checks = "perception, reflex, will, arcana, society, stealth, medicine, ledger lore";
    assert_eq!(totals(&ilse, checks), [8 + 5 * (6 + 1 + 3), 23, 8, 12, 10, 13, 11, 2, 1 + 2, 11]);
    assert_eq!(ilse.performer.stats().unwrap().hp(), 40);
    assert_eq!(strike(&ilse, "Dagger"), "11/7 2d4 − 1 piercing");
    assert_eq!(situational(&ilse), ["Odd Knack: +2 circumstance to Perception: seek"]);
    assert_eq!(ilse.performer.creature.sheet.casting.systems, [System::Wizard].into());
    assert_eq!((ilse.to_confirm().count(), ilse.left_out.len()), (0, 0));
}

#[test]
fn rage_reaches_melee_strikes_and_is_halved_on_agile_ones() {
    let calm = read(BARBARIAN).unwrap();
    let names = ["Maul", "Hatchet", "Hatchet (thrown)"];
    // Level 7, an expert, Str +4 and Heavy Hands +2. Thrown, it takes Dex +2.
    let usual = [
        "16/11 2d12 + 6 bludgeoning + 1d6 fire",
        "15/11 1d6 + 6 slashing",
        "13/9 1d6 + 6 slashing",
    ];
    assert_eq!(names.map(|name| strike(&calm, name)), usual);
    let raging = ["16/11 2d12 + 13 bludgeoning + 1d6 fire", "15/11 1d6 + 9 slashing", usual[2]];
    assert_eq!(names.map(|name| strike(&switched(&calm, "Rage"), name)), raging);
    let rage = build(&calm).effects.iter().find(|effect| effect.name == "Rage").unwrap();
    assert!(rage.summary().ends_with("Resistances: fire 6; 10 temporary HP; for 10 rounds"));

    let enraged = with_items(BARBARIAN, [item("effect", "Effect: Rage", json!({}))]);
    assert_eq!(names.map(|name| strike(&enraged, name)), raging);
    assert_eq!(strike(&switched(&calm, "Wind-up"), "Hatchet"), "15/11 2d6 + 6 slashing");
    assert!(critical(&calm, "Maul").ends_with("1d10 persistent fire, critical"));
}

#[test]
fn all_that_a_sheet_holds_comes_across() {
    let tove = read(BARBARIAN).unwrap();
    let build = build(&tove);
    let gear: Vec<_> = build.gear.iter().map(|item| format!("{item} {}", item.bulk)).collect();
    assert_eq!(
        gear,
        ["Hatchet L", "Maul 2", "Breastplate –", "Steel Shield –", "Healing Potion (Lesser) × 2 L"]
    );
    assert_eq!(build.gear[4].dice, "2d8 + 5 healing".parse().ok());
    assert_eq!((build.coins.gp.get(), build.daily_uses[0].left(), speed(&tove)), (31, 2, 20));
    assert_eq!(
        build.shield.as_ref().map(|shield| (shield.hardness.get(), shield.hp_left())),
        Some((8, 64))
    );
    assert_eq!([&*build.languages, &build.senses].concat(), ["Common", "Jotun", "darkvision"]);
    assert_eq!(
        (&*tove.performer.creature.conditions.summary(), tove.to_confirm().count()),
        ("Wounded 1", 0)
    );
}

#[test]
fn diehard_is_known_by_what_it_does_in_any_language() {
    let rule = json!({ "key": "ActiveEffectLike", "mode": "upgrade", "path": "system.attributes.dying.max", "value": 5 });
    assert!(build(&wizard_with([feat("Duro de Matar", json!([rule]))])).has_feat("Diehard"));
}

#[test]
fn values_are_set_by_priority_and_then_by_mode() {
    let set = |mode, value: i32| json!({ "key": "ActiveEffectLike", "mode": mode, "path": "flags.system.knack", "value": value });
    let bonus =
        json!({ "key": "FlatModifier", "selector": "will", "value": "@actor.flags.pf2e.knack" });
    let will = |rules| totals(&wizard_with([feat("Knack", rules)]), "will")[2] - 10;
    assert_eq!(will(json!([bonus, set("upgrade", 3), set("add", 2), set("add", 2)])), 4);
    let mut last = set("multiply", 2);
    last["priority"] = json!(60);
    assert_eq!(will(json!([last, bonus, set("override", 3), set("add", 2)])), 6);
}

#[test]
fn a_rule_may_set_an_attribute_or_a_rank_by_any_path() {
    let set = |mode, path, value: Value| json!({ "key": "ActiveEffectLike", "mode": mode, "path": path, "value": value });
    let by_rank =
        json!({ "field": "actor|data.skills.arc.rank", "brackets": [{ "start": 2, "value": 2 }] });
    let ilse = wizard_with([feat(
        "Canny",
        json!([
            set("add", "system.abilities.wis.mod", json!(3)),
            { "key": "ChoiceSet", "selection": "system.saves.fortitude.rank" },
            set("upgrade", "{item|flags.pf2e.rulesSelections.canny}", by_rank),
        ]),
    )]);
    assert_eq!(totals(&ilse, "perception, fortitude")[2..], [8 + 3, 5 + 4 + 3]);
}

#[test]
fn a_rule_that_is_not_understood_marks_only_what_it_could_touch() {
    for rule in [
        json!({ "key": "FlatModifier", "selector": "stealth", "value": "@actor.luck" }),
        json!({ "key": "FlatModifier", "selector": "stealth", "value": 1, "predicate": [{ "near": [] }] }),
        json!({ "key": "ActiveEffectLike", "mode": "upgrade", "path": "system.skills.stealth.rank", "value": "1d4" }),
        json!({ "key": "ActiveEffectLike", "mode": "add", "path": "system.skills.ste.rank", "value": 1, "predicate": ["self:odd"] }),
        json!({ "key": "ActiveEffectLike", "mode": "add", "path": "system.skills.stealth.value", "value": 1 }),
        json!({ "key": "Novelty", "selector": "stealth" }),
    ] {
        let ilse = wizard_with([feat("Odd Luck", json!([rule]))]);
        let caveats: Vec<_> = ilse.to_confirm().collect();
        assert_eq!(
            caveats,
            ["Odd Luck has a rule that is not counted. It could change Stealth."],
            "{rule}"
        );
        assert!(is_marked(&ilse, "stealth") && !is_marked(&ilse, "thievery"));
    }
    let lucky = wizard_with([feat("Lucky", json!([{ "key": "RollTwice", "selector": "will" }]))]);
    assert_eq!(lucky.left_out, ["Rolls that are replaced or made twice: Lucky."]);
}

#[test]
fn a_predicate_on_armour_or_a_rank_is_settled() {
    let will = |predicate: Value| {
        let rule = json!({ "key": "FlatModifier", "selector": "will", "value": 2, "predicate": [predicate] });
        let ilse = wizard_with([feat("Steady", json!([rule]))]);
        (totals(&ilse, "will")[2], situational(&ilse).len() - 1)
    };
    for is_so in [
        json!("self:armored"),
        json!("armor:category:light"),
        json!({ "gte": ["skill:arcana:rank", 2] }),
        json!("feat:toughness"),
    ] {
        assert_eq!([will(is_so.clone()), will(json!({ "not": is_so }))], [(12, 0), (10, 0)]);
    }
    assert_eq!(will(json!("item:trait:fear")), (10, 1));
}

#[test]
fn a_proficiency_bonus_fills_only_the_untrained() {
    let rule = json!({ "key": "FlatModifier", "selector": "skill-check", "type": "proficiency", "value": "floor(@actor.level / 2)" });
    let old = wizard_with([feat("Untrained Improvisation", json!([rule]))]);
    assert_eq!(totals(&old, "nature, arcana")[2..], [1 + 2, 13]);
}

#[test]
fn gear_counts_as_it_is_carried() {
    let charm = |usage, equipped: Value| {
        let rules =
            json!([{ "key": "FlatModifier", "selector": "will", "type": "item", "value": 1 }]);
        let system = json!({ "usage": { "value": usage }, "equipped": equipped, "traits": { "value": ["invested"] }, "rules": rules });
        let ilse = wizard_with([item("equipment", "Charm", system)]);
        (totals(&ilse, "will")[2], situational(&ilse).len() - 1)
    };
    assert_eq!(charm("worn", json!({ "carryType": "worn", "invested": true })), (11, 0));
    assert_eq!(charm("worn", json!({ "carryType": "worn", "invested": false })), (10, 0));
    assert_eq!(charm("wornmask", json!({ "carryType": "worn", "inSlot": false })), (10, 0));
    assert_eq!(charm("held-in-one-hand", json!({ "carryType": "held" })), (11, 0));
    assert_eq!(charm("held-in-one-hand", json!({ "carryType": "worn" })), (10, 1));
}

#[test]
fn speed_has_its_penalties_unless_they_are_lifted_and_never_falls_below_5() {
    let weak = |rules| {
        edited(BARBARIAN, |file| {
            file["system"]["abilities"]["str"]["mod"] = json!(0);
            file["items"].as_array_mut().unwrap().push(feat("Feet", rules));
        })
    };
    assert_eq!(speed(&weak(json!([]))), 15);
    let unburdened = json!({ "key": "AdjustModifier", "selector": "speed", "slug": "armor-speed-penalty", "suppress": true });
    assert_eq!(
        speed(&weak(json!([unburdened, { "key": "BaseSpeed", "selector": "land", "value": 30 }]))),
        30
    );
    assert_eq!(
        speed(&weak(json!([{ "key": "FlatModifier", "selector": "all-speeds", "value": -20 }]))),
        5
    );
}

#[test]
fn a_stance_takes_its_cap_and_bonus_with_it_when_it_ends() {
    let rules = json!([{ "key": "FlatModifier", "selector": "ac", "type": "item", "value": 4 }, { "key": "DexterityModifierCap", "value": 0 }]);
    let ilse = wizard_with([item("effect", "Stance: Boulder", json!({ "rules": rules }))]);
    assert_eq!(
        [&ilse, &switched(&ilse, "Boulder")].map(|one| totals(one, "will")[1]),
        [10 + 7 + 4, 23]
    );
}

#[test]
fn handwraps_reach_every_unarmed_attack() {
    let damage = json!({ "base": { "dice": 1, "die": "d8", "damageType": "piercing" } });
    let horns = json!({ "key": "Strike", "label": "PF2E.Attack.RamHorns", "damage": damage });
    let mastery = json!({ "key": "ActiveEffectLike", "mode": "upgrade", "path": "system.martial.unarmed.rank", "value": 3 });
    let runes = json!({ "potency": 1, "striking": 1, "property": ["greaterFrost"] });
    let ilse = wizard_with([
        feat("Horns", json!([horns, mastery])),
        feat("Wolf Stance", json!([])),
        item(
            "weapon",
            "Handwraps of Mighty Blows",
            json!({ "category": "unarmed", "runes": runes }),
        ),
    ]);
    assert_eq!(strike(&ilse, "Ram Horns"), "11/6 2d8 − 1 piercing + 1d6 cold");
    assert_eq!(strike(&ilse, "Fist"), "15/11 2d4 − 1 bludgeoning + 1d6 cold, nonlethal");
    assert_eq!(strike(&ilse, "Wolf Jaw"), "15/11 2d8 − 1 piercing + 1d6 cold, nonlethal");
}

#[test]
fn a_combination_weapon_is_two_strikes_and_a_strange_rune_is_marked() {
    let usage =
        json!({ "damage": { "die": "d8", "type": "slashing" }, "group": "sword", "traits": [] });
    let runes = json!({ "potency": 1, "property": ["jangling"] });
    let ilse = wizard_with([weapon(
        "Gunblade",
        json!({ "range": 30, "meleeUsage": usage, "runes": runes }),
    )]);
    assert_eq!(strike(&ilse, "Gunblade"), "11/6 1d6 piercing");
    assert_eq!(strike(&ilse, "Gunblade (melee)"), "7/2 1d8 − 1 slashing");
    assert!(is_marked(&ilse, "damage") && !is_marked(&ilse, "attack"));
}

#[test]
fn rules_change_a_weapons_rank_die_and_second_attack() {
    let group = json!(["item:group:{item|flags.pf2e.rulesSelections.group}"]);
    let rules = json!([
        { "key": "ChoiceSet", "flag": "group", "selection": "spear" },
        { "key": "MartialProficiency", "slug": "mastery", "definition": group, "value": 2 },
        { "key": "ActiveEffectLike", "mode": "upgrade", "path": "system.proficiencies.attacks.mastery.rank", "value": 3 },
        { "key": "DamageDice", "selector": "spear-weapon-group-damage", "override": { "upgrade": true } },
        { "key": "AdjustStrike", "definition": group, "mode": "add", "property": "weapon-traits", "value": "finesse" },
        { "key": "MultipleAttackPenalty", "selector": "attack", "value": -3, "predicate": ["target:mark:prey"] },
    ]);
    let ilse = wizard_with([feat("Drill", rules), weapon("Spear", json!({ "group": "spear" }))]);
    assert_eq!(strike(&ilse, "Spear"), "14/9 1d8 − 1 piercing");
    assert_eq!(strike(&switched(&ilse, "Drill"), "Spear"), "14/11 1d8 − 1 piercing");
    assert_eq!(strike(&ilse, "Dagger"), "11/7 2d4 − 1 piercing");
}

#[test]
fn a_switch_takes_away_the_damage_that_it_replaces() {
    let rules = json!([
        { "key": "RollOption", "option": "finisher", "toggleable": true },
        { "key": "FlatModifier", "selector": "dagger-damage", "damageCategory": "precision", "value": 3, "predicate": [{ "not": "finisher" }] },
        { "key": "DamageDice", "selector": "dagger-damage", "slug": "finisher", "category": "precision", "diceNumber": 3, "dieSize": "d6", "predicate": ["finisher"] },
    ]);
    let ilse = wizard_with([feat("Flair", rules)]);
    assert_eq!(strike(&ilse, "Dagger"), "11/7 2d4 − 1 piercing + 3 precision piercing");
    assert_eq!(
        strike(&switched(&ilse, "Flair (finisher)"), "Dagger"),
        "11/7 2d4 − 1 piercing + 3d6 precision piercing"
    );
    assert_eq!(
        through_our_own_file(&ilse.performer).unwrap().performer.creature.sheet,
        ilse.performer.creature.sheet
    );
}

#[test]
fn what_an_effect_adds_against_some_targets_has_a_switch_of_its_own() {
    let dice = |predicate: Value| json!({ "key": "DamageDice", "selector": "dagger-damage", "diceNumber": 1, "dieSize": "d6", "damageType": "fire", "predicate": predicate });
    let rules = json!([dice(json!(["target:trait:undead"])), dice(json!([]))]);
    let ilse = wizard_with([item("effect", "Effect: Embers", json!({ "rules": rules }))]);
    assert_eq!(strike(&ilse, "Dagger"), "11/7 2d4 − 1 piercing + 1d6 fire");
    assert_eq!(
        strike(&switched(&ilse, "Embers (target undead)"), "Dagger"),
        "11/7 2d4 − 1 piercing + 2d6 fire"
    );
}

#[test]
fn weapon_specialization_goes_by_rank_whether_or_not_the_file_has_its_rules() {
    let mastery = json!({ "key": "ActiveEffectLike", "mode": "upgrade", "path": "system.martial.simple.rank", "value": 3 });
    let adjust = |mode, value: i32| json!({ "key": "AdjustModifier", "selector": "strike-damage", "slug": "weapon-specialization", "mode": mode, "value": value });
    let mut for_a_master = adjust("upgrade", 3);
    (for_a_master["priority"], for_a_master["predicate"]) =
        (json!(0), json!(["item:proficiency:rank:3"]));
    let bonus = json!({ "key": "FlatModifier", "selector": "strike-damage", "value": 2, "predicate": [{ "gte": ["item:proficiency:rank", 2] }] });
    for [plain, greater] in
        [[json!([bonus, for_a_master]), json!([adjust("multiply", 2)])], [json!([]), json!([])]]
    {
        let ilse = wizard_with([
            feat("Drill", json!([mastery])),
            feat("Greater Weapon Specialization", greater),
            feat("Weapon Specialization", plain),
        ]);
        assert_eq!(strike(&ilse, "Dagger"), "15/11 2d4 + 5 piercing");
        assert_eq!(strike(&ilse, "Fist"), "3/-1 1d4 − 1 bludgeoning, nonlethal");
    }
}

#[test]
fn an_older_apex_item_raises_its_attribute() {
    let set = |mode, path, value: Value| json!({ "key": "ActiveEffectLike", "mode": mode, "path": path, "value": value });
    let score = "data.abilities.wis.value";
    for rules in [
        json!([set("upgrade", score, json!(18)), set("add", score, json!(2))]),
        json!([set("override", "system.build.attributes.apex", json!("wis"))]),
    ] {
        assert_eq!(totals(&wizard_with([feat("Circlet", rules)]), "perception")[2], 7 + 4);
    }
}

#[test]
fn a_spell_has_its_save_and_its_dice_at_every_level() {
    let fire_at = |arrival: &Arrival, level| {
        arrival.performer.creature.sheet.spells[0]
            .dice_at(SpellLevel::new(level))
            .unwrap()
            .to_string()
    };
    let typed = CHARACTER.replace(r#""formula": "2d6" } },"#, r#""formula": "2d6", "type": "fire" } }, "defense": { "save": { "statistic": "reflex", "basic": true } },"#);
    for text in [typed.clone(), typed.replace("heightening", "scaling")] {
        let ilse = read(&text).unwrap();
        assert_eq!(
            (spells(&ilse), fire_at(&ilse, 3)),
            (vec!["Level 1: Breathe Fire".into()], "6d6 fire".into())
        );
        assert_eq!(
            ilse.performer.creature.sheet.spells[0].defence,
            Some(AttackOrSave::BasicReflex)
        );
    }
    let rules = json!([
        { "key": "FlatModifier", "selector": "spell-damage", "type": "status", "damageType": "fire", "value": "max(floor(@spell.level / 2), 1)" },
        { "key": "DamageAlteration", "selectors": ["spell-damage"], "mode": "upgrade", "property": "dice-faces", "value": 8 },
    ]);
    let firebug = with_items(&typed, [feat("Firebug", rules)]);
    assert_eq!([1, 4].map(|level| fire_at(&firebug, level)), ["2d8 + 1 fire", "8d8 + 2 fire"]);
}

#[test]
fn a_spell_has_the_dice_of_its_two_action_form() {
    let healing = json!({ "0": { "formula": "1d8", "kinds": ["healing"] } });
    let growth = |formula| json!({ "interval": 1, "damage": { "0": formula } });
    let form = json!({ "time": { "value": "2" }, "damage": { "0": { "formula": "1d8+8" } }, "heightening": growth("1d8+8") });
    let system = json!({ "level": 1, "damage": healing, "heightening": growth("1d8"), "overlays": { "a": { "system": form } } });
    let wizard = wizard_with([item("spell", "Mend", system)]);
    let mend =
        wizard.performer.creature.sheet.spells.iter().find(|spell| spell.name == "Mend").unwrap();
    let dice = mend.with_other_dice().unwrap().dice_at(crate::rules::Ranged::new(3)).unwrap();
    assert_eq!((&*mend.other_dice.when, &*dice.to_string()), ("2 actions", "3d8 + 24 healing"));
}

#[test]
fn each_source_of_spells_has_its_own_attack_and_dc() {
    let mut gifts = item(
        "spellcastingEntry",
        "Gifts",
        json!({ "prepared": { "value": "innate" }, "ability": { "value": "cha" } }),
    );
    gifts["_id"] = json!("gifts");
    let ilse = wizard_with([
        gifts,
        item(
            "spell",
            "Charm",
            json!({ "level": { "value": 1 }, "location": { "value": "gifts" } }),
        ),
    ]);
    let stats = ilse.performer.stats().unwrap();
    let numbers = |source: &str| {
        [stats.spell_attack_from(source).total(), stats.spell_dc_from(source).total()]
    };
    let by_spell: Vec<_> =
        ilse.performer.creature.sheet.spells.iter().map(|spell| numbers(&spell.source)).collect();
    assert_eq!(by_spell, [[11, 21], [9, 19]]);
}

#[test]
fn a_file_with_endless_rules_is_refused() {
    let modifier = |index| json!({ "key": "FlatModifier", "selector": "all", "slug": format!("s{index}"), "value": 1 });
    let rules: Value = (0..2_000).map(modifier).collect();
    let mut file: Value = serde_json::from_str(CHARACTER).unwrap();
    file["items"] = json!([feat("One", rules.clone()), feat("Two", rules)]);
    assert!(matches!(read(&file.to_string()), Err(ImportError::TooIntricate)));
}

#[test]
fn a_rule_that_nothing_reads_is_marked_even_with_no_number_to_name() {
    for rule in [
        json!({ "key": "Novelty" }),
        json!({ "key": "ActiveEffectLike", "mode": "add", "path": "system.attributes.luck", "value": 1 }),
        json!({ "key": "ItemAlteration", "itemType": "feat", "mode": "add", "property": "luck", "value": 1 }),
    ] {
        let ilse = wizard_with([feat("Odd Luck", json!([rule]))]);
        assert_eq!(
            ilse.to_confirm().collect::<Vec<_>>(),
            ["Odd Luck has a rule that is not counted."]
        );
    }
}

#[test]
fn an_effect_brings_its_temporary_hp_and_its_condition() {
    let clumsy =
        json!({ "key": "GrantItem", "inMemoryOnly": true, "uuid": "Compendium.x.Item.Clumsy" });
    let rules = json!([{ "key": "TempHP", "value": "2 * @actor.level" }, clumsy]);
    let ilse = wizard_with([item("effect", "Effect: Swollen", json!({ "rules": rules }))]);
    assert_eq!(
        (build(&ilse).effects[0].temporary_hp.get(), totals(&ilse, "reflex")[2]),
        (10, 12 - 1)
    );
}

#[test]
fn a_bonus_to_a_dc_alone_is_a_switch() {
    let rule = json!({ "key": "FlatModifier", "selector": "reflex-dc", "value": 2, "predicate": ["action:trip"] });
    let ilse = wizard_with([feat("Rooted", json!([rule]))]);
    assert_eq!(situational(&ilse)[1], "Rooted: +2 untyped to Reflex: its DC, trip");
}

#[test]
fn xp_and_a_higher_bulk_limit_come_across() {
    let haul = json!({ "key": "ActiveEffectLike", "mode": "add", "path": "inventory.bulk.encumberedAfterAddend", "value": 2 });
    let ilse = edited(CHARACTER, |file| {
        file["system"]["details"]["xp"] = json!({ "value": 120 });
        let feats = [feat("Hefty Hauler", json!([haul])), feat("Robust", json!([haul]))];
        file["items"].as_array_mut().unwrap().extend(feats);
    });
    assert_eq!((build(&ilse).xp.get(), build(&ilse).bulk_limit()), (120, 5 - 1 + 2 + 2));
}
