//! Spells whose rolls only their description makes plain.

use super::*;
use crate::rules::{
    Degree::{self, *},
    Keyword,
    casting::{AttackOrSave, Spell, SpellLevel},
    character::Share,
};

/// Of level 2, with a Fortitude save and whatever `more` says.
fn described(html: &str, is_basic: bool, more: Value) -> Spell {
    let save = json!({ "save": { "statistic": "fortitude", "basic": is_basic } });
    let mut system = json!({ "level": 2, "description": html, "defense": save });
    system.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
    let ilse =
        with_items(CHARACTER, [json!({ "name": "Trick", "type": "spell", "system": system })]);
    sheet(&ilse).spells.iter().find(|spell| spell.name == "Trick").unwrap().clone()
}

fn dealing(formula: &str, traits: &[&str]) -> Value {
    json!({ "damage": { "0": { "formula": formula, "type": "piercing" } }, "traits": traits })
}

fn shares(spell: &Spell) -> Vec<Option<Share>> {
    Degree::ALL.iter().map(|&degree| spell.outcomes[degree].share).collect()
}

#[test]
fn a_basic_save_takes_the_dice_that_only_the_text_states() {
    let html = "<p>All take 4d6 void damage and as much spirit damage.</p>\
        <p><b>Heightened (+1)</b> Each increases by 1d6.</p>\
        <p>@Damage[(@item.level+2)d6[void],(@item.level+2)d6[spirit]]{Both}</p>";
    let spell = described(html, true, Value::Null);
    let dice = [2, 5].map(|level| spell.dice_at(SpellLevel::new(level)).unwrap().to_string());
    assert_eq!(dice, ["4d6 void + 4d6 spirit", "7d6 void + 7d6 spirit"]);
    assert!(!spell.leaves_dice_to_the_table());

    let unclear =
        described("<p>A thrown pod deals 6d6 damage of some type.</p>", true, Value::Null);
    assert!(unclear.dice.is_none() && unclear.leaves_dice_to_the_table());
}

#[test]
fn a_save_follows_the_attack_only_where_a_hit_leads_to_it() {
    let rolls = |html: &str| {
        let spell = described(html, true, dealing("3d10", &["attack"]));
        (spell.defence.unwrap(), spell.traits.has("attack"))
    };
    let both = "<p>Make a spell attack. If you hit, it takes 3d10 with a basic Fortitude save.</p>";
    assert_eq!(rolls(both), (AttackOrSave::BasicFortitude, true));
    let aside = "<p>A spell attack deals 3d10. Those behind attempt a basic Fortitude save.</p>";
    assert_eq!(rolls(aside), (AttackOrSave::Attack, true));
    let strike = "<p>Make a Strike. All in a cone take 3d10 (basic Fortitude save).</p>";
    assert_eq!(rolls(strike), (AttackOrSave::BasicFortitude, false));
}

#[test]
fn dice_that_no_degree_names_are_dealt_outright_or_left_for_later() {
    let degrees = "<p><b>Success</b> It is unaffected.</p><p><b>Failure</b> It is Grabbed.</p>";
    let with = |running: &str| {
        described(&format!("<p>{running}</p>{degrees}"), false, dealing("1d6", &[]))
    };
    assert_eq!(shares(&with("You deal 1d6 piercing damage to it.")), [Some(Share::Whole); 4]);

    let basic = with("All take 1d6 piercing damage with a basic save.");
    assert_eq!(
        shares(&basic),
        [Share::Double, Share::Whole, Share::Half, Share::Nothing].map(Some)
    );
    let toss = "<p>When it is tossed, that deals 1d6 piercing damage.</p>\
        <p><b>Failure</b> It flies. When it lands, it takes full damage.</p>";
    let toss = described(toss, false, dealing("1d6", &[]));
    assert_eq!(toss.outcomes[Failure].share, Some(Share::Whole));

    let later = "When you Sustain it, the thorns deal 1d6 piercing damage.";
    let grasp = with(later);
    assert!(grasp.deals_its_dice_later());
    assert_eq!(grasp.outcomes[Failure].summary(), format!("Grabbed; {later}"));
}

#[test]
fn the_dice_of_each_degree_grow_with_the_level() {
    let html = "<p><b>Success</b> It takes @Damage[(@item.rank)d6[mental]] damage.</p>\
        <p><b>Failure</b> It takes @Damage[(2*@item.rank)d8[persistent,void]] damage.</p>\
        <p><b>Heightened (+1)</b> The persistent damage increases by 2d8, and the rest by 1d6.</p>";
    let spell = described(html, false, Value::Null);
    let saved: Spell = serde_json::from_str(&json!(spell).to_string()).unwrap();
    let outcomes = saved.outcomes_at(SpellLevel::new(4));
    let dice = [Success, Failure].map(|degree| outcomes[degree].summary());
    assert_eq!(dice, ["4d6 mental", "8d8 persistent void"]);
}

#[test]
fn a_degree_may_spare_the_persistent_damage_and_its_summary_says_each_thing_once() {
    let dice = json!({ "damage": {
        "0": { "formula": "2d4", "type": "fire" },
        "1": { "formula": "3", "type": "fire", "category": "persistent" },
    } });
    let success = |words: &str| {
        let html = format!(
            "<p><b>Success</b> {words}</p>\
            <p><b>Failure</b> As success, but it takes full damage and persistent damage.</p>"
        );
        let outcomes = described(&html, false, dice.clone()).outcomes;
        assert!(outcomes[Success].spares_persistent && !outcomes[Failure].spares_persistent);
        outcomes[Success].summary()
    };
    let singed = "It takes half damage and no persistent damage.";
    assert_eq!(success(singed), singed);
    let html = "<p><b>Success</b> It takes 2d4 fire damage.</p>";
    let summary = described(html, false, dice.clone()).outcomes[Success].summary();
    assert_eq!(summary, "Whole damage; no persistent damage");
}

#[test]
fn the_target_of_a_boon_does_not_roll_the_save_of_those_it_later_hurts() {
    let html = "<p>Whoever it bites attempts a Fortitude save, and on a failure is Clumsy 1.</p>\
        <p>@UUID[Compendium.pf2e.spell-effects.Item.fangs]{Spell Effect: Fangs}</p>";
    let defence = |target| described(html, false, json!({ "target": { "value": target } })).defence;
    assert_eq!(["your companion", ""].map(defence), [None; 2]);
    assert_eq!(defence("1 creature"), Some(AttackOrSave::Fortitude));
}
