//! Tells of the rules that changed nothing on the sheet.

use super::{
    actor::check,
    engine::{Engine, RuleElement, Truth},
};
use crate::{
    import::draft::{Draft, resting_on},
    rules::{
        Keyword,
        character::{Attribute, Scope, Stat},
    },
};

/// Applied elsewhere, or only about Foundry's own tokens, chat and menus.
const ACCOUNTED_FOR: [&str; 28] = [
    "ActiveEffectLike",
    "ActorTraits",
    "AdjustModifier",
    "AdjustStrike",
    "BaseSpeed",
    "ChoiceSet",
    "CraftingAbility",
    "CraftingEntry",
    "CraftingFormula",
    "CreatureSize",
    "DamageAlteration",
    "DexterityModifierCap",
    "Immunity",
    "ItemAlteration",
    "LoseHitPoints",
    "MartialProficiency",
    "MultipleAttackPenalty",
    "Note",
    "Resistance",
    "RollOption",
    "Sense",
    "SpecialResource",
    "Strike",
    "Striking",
    "TempHP",
    "ToggleProperty",
    "Weakness",
    "WeaponPotency",
];

pub(super) fn report(engine: &Engine<'_>, draft: &mut Draft) {
    for rule in engine.rules("Strike").filter(|_| engine.actor.is_npc()) {
        draft.leave_out("Strikes that are not in the stat block", rule.name());
    }
    for rule in engine.all_rules() {
        let truth = engine.test(rule, &[]);
        if ACCOUNTED_FOR.contains(&rule.key)
            || rule.key.starts_with("Token")
            || truth == Some(Truth::No)
        {
            continue;
        }
        let heading = match rule.key {
            "FlatModifier" | "DamageDice"
                if rule.is_used.get() || is_for_a_missing_strike(rule) =>
            {
                continue;
            }
            "FlatModifier" if rule.selectors.is_empty() => {
                "Modifiers whose choice is not in the file"
            }
            "FlatModifier" | "DamageDice" | "SpecialStatistic" => {
                "Modifiers to numbers that a sheet does not have"
            }
            "GrantItem" if rule.at("inMemoryOnly").flag() == Some(true) => {
                "Conditions that an effect brings"
            }
            "GrantItem" => continue,
            "AdjustDegreeOfSuccess" => "Changes to a degree of success",
            "CriticalSpecialization" => "Critical specialization effects",
            "SubstituteRoll" | "RollTwice" => "Rolls that are replaced or made twice",
            "FastHealing" => "Fast healing",
            "Aura" | "EphemeralEffect" | "MarkToken" | "EffectTarget" => "Effects on others",
            _ => {
                if truth.is_none_or(|truth| truth.holds_now()) {
                    rule.not_understood(&could_touch(rule), draft);
                }
                "Rules of a kind that Bigtop does not know"
            }
        };
        draft.leave_out(heading, rule.item.name());
    }
    for item in engine.actor.items.iter().filter(|item| item.at("selfEffect.name").exists()) {
        let name = item.at("selfEffect.name").text();
        let name = name.split_once(": ").map_or(name, |(_, name)| name);
        if !draft.sheet.build.effects.iter().any(|effect| effect.name == name) {
            draft.leave_out("Effects that Foundry keeps outside the file", name);
        }
    }
}

fn is_for_a_missing_strike(rule: &RuleElement<'_>) -> bool {
    let is_of_strike =
        |selector: &String| selector.ends_with("damage") || selector.ends_with("-attack");
    !rule.selectors.is_empty() && rule.selectors.iter().all(is_of_strike)
}

/// The numbers that a rule of an unknown kind could change, going by its selectors.
fn could_touch(rule: &RuleElement<'_>) -> Vec<Scope> {
    if rule.key == "BattleForm" {
        return [Stat::Ac, Stat::Attack, Stat::Damage, Stat::Speed, Stat::Skills]
            .map(Scope::from)
            .into();
    }
    rule.selectors.iter().flat_map(|selector| reached_by(selector)).collect()
}

fn reached_by(selector: &str) -> Vec<Scope> {
    if let Some(check) = check(selector.trim_end_matches("-check")) {
        return vec![check.into()];
    }
    if let Some(attribute) = selector.strip_suffix("-based").and_then(Attribute::parse) {
        return resting_on(attribute);
    }
    let stats: &[Stat] = match selector {
        "all" => &[Stat::AllChecks, Stat::Ac, Stat::ClassDc, Stat::SpellDc],
        "check" => &[Stat::AllChecks],
        "saving-throw" => &[Stat::Saves],
        "initiative" => &[Stat::Initiative],
        "ac" => &[Stat::Ac],
        "hp" | "hp-per-level" => &[Stat::HitPoints],
        "class" | "class-dc" => &[Stat::ClassDc],
        "speed" | "land-speed" | "all-speeds" => &[Stat::Speed],
        "attack" | "attack-roll" => &[Stat::Attack, Stat::SpellAttack],
        _ if selector.ends_with("skill-check") => &[Stat::Skills],
        _ if selector.ends_with("spell-dc") => &[Stat::SpellDc],
        _ if selector.contains("spell-attack") => &[Stat::SpellAttack],
        _ if selector.contains("spell") => &[],
        _ if selector.ends_with("damage") => &[Stat::Damage],
        _ if selector.contains("attack") => &[Stat::Attack],
        _ => &[],
    };
    stats.iter().copied().map(Scope::from).collect()
}
