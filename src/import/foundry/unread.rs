//! The rules that nothing has read. Each marks what it could change, unless it is known to change
//! no number on a sheet.

use super::{
    actor::check,
    alterations,
    engine::{Engine, RuleElement, Truth},
};
use crate::{
    import::draft::{Draft, resting_on},
    rules::{
        Keyword,
        character::{Attribute, Condition, Scope, Stat},
    },
};

/// The kinds of rule that change no number, and the heading under which the preview lists those
/// that matter at the table.
const WITHOUT_NUMBERS: [(&str, Option<&str>); 6] = [
    ("AdjustDegreeOfSuccess", Some("Changes to a degree of success")),
    ("Aura EffectTarget EphemeralEffect MarkToken", Some("Effects on others")),
    ("RollTwice SubstituteRoll", Some("Rolls that are replaced or made twice")),
    ("CraftingAbility CraftingEntry CraftingFormula CreatureSize", None),
    // The file already has what these bring: the item, and the HP as they now stand.
    ("GrantItem LoseHitPoints", None),
    ("Note ToggleProperty TokenEffectIcon TokenImage TokenLight TokenMark TokenName", None),
];
/// Likewise the properties of an item. A weapon's and armour's traits are read with them.
const PROPERTIES_WITHOUT_NUMBERS: &str =
    "area-size badge-max description name other-tags rarity traits";
/// What Foundry calls the parts of a total that the sheet works out itself.
const PARTS_OF_A_TOTAL: &str =
    "base cha con dex int multiple-attack-penalty proficiency raised-shield str wis";
/// Foundry's ids for the conditions that rules most often bring.
const CONDITIONS: [(&str, &str); 6] = [
    ("i3OJZU2nk64Df3xm", "clumsy"),
    ("MIRkyAjyBeXivMa7", "enfeebled"),
    ("AJh5ex99aV6VTggg", "off-guard"),
    ("nlCjDvLMf2EkV2dl", "quickened"),
    ("xYTAsEpcJE1Ccni3", "slowed"),
    ("e1XGnhKNSQIm5IXg", "stupefied"),
];

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|one| one == word)
}

pub(super) fn report(engine: &Engine<'_>, draft: &mut Draft) {
    for rule in engine.all_rules().iter().filter(|rule| !rule.is_read.get()) {
        let truth = engine.test(rule, &[]);
        if truth != Some(Truth::No) {
            report_rule(engine, rule, truth.is_none_or(|truth| truth.holds_now()), draft);
        }
    }
    for item in engine.actor.items.iter().filter(|item| item.at("selfEffect.name").exists()) {
        let name = item.at("selfEffect.name").text();
        let name = name.split_once(": ").map_or(name, |(_, name)| name);
        if !draft.sheet.build.effects.iter().any(|effect| effect.name == name) {
            draft.leave_out("Effects that Foundry keeps outside the file", name);
        }
    }
}

fn report_rule(engine: &Engine<'_>, rule: &RuleElement<'_>, holds_now: bool, draft: &mut Draft) {
    const ON_NUMBERS: &str =
        "DamageAlteration DamageDice FlatModifier MultipleAttackPenalty Striking WeaponPotency";
    let has_its_choice = !rule.selectors.is_empty();
    let heading = match rule.key {
        "GrantItem" if rule.at("inMemoryOnly").flag() == Some(true) => {
            if holds_now && bring_condition(engine, rule, draft).is_some() {
                return;
            }
            None
        }
        "ItemAlteration" => {
            let is_plain = is_among(alterations::property(rule), PROPERTIES_WITHOUT_NUMBERS);
            if !is_plain && alterations::alters_something(engine, rule) {
                rule.not_understood(&[], draft);
            }
            return;
        }
        "AdjustModifier" if !has_its_choice && rule.at("selector").exists() => None,
        "AdjustModifier" => match rule.at("slug").text() {
            "" => Some("Changes to modifiers that come and go"),
            part if is_among(part, PARTS_OF_A_TOTAL) => None,
            // The character does not have the modifier.
            _ => return,
        },
        key if is_among(key, ON_NUMBERS) && has_its_choice => {
            if is_for_a_missing_attack(rule) {
                return;
            }
            Some("Modifiers to numbers that a sheet does not have")
        }
        "SpecialStatistic" if rule.at("slug").is("impulse") => return,
        "SpecialStatistic" => Some("Modifiers to numbers that a sheet does not have"),
        "Strike" => Some("Strikes that are not in the stat block"),
        key => match WITHOUT_NUMBERS.iter().find(|(keys, _)| is_among(key, keys)) {
            Some((_, None)) => return,
            Some(&(_, heading)) => heading,
            None => None,
        },
    };
    match heading {
        Some(heading) => draft.leave_out(heading, rule.item.name()),
        None if holds_now => rule.not_understood(&could_touch(rule), draft),
        None => {
            draft.leave_out("Changes for some situations, which have no switch", rule.item.name())
        }
    }
}

/// Gives the character a condition that Foundry does not keep in the file, if it is a known one.
fn bring_condition(engine: &Engine<'_>, rule: &RuleElement<'_>, draft: &mut Draft) -> Option<()> {
    let id = rule.at("uuid").text().rsplit('.').next()?;
    let (_, name) =
        CONDITIONS.iter().find(|(known, name)| *known == id || name.eq_ignore_ascii_case(id))?;
    let stated =
        rule.at("alterations").items().find(|change| change.at("property").is("badge-value"));
    let value = stated.map_or(Some(1), |change| engine.number(rule, change.at("value"), &[]))?;
    let condition = Condition::from((*name).to_owned());
    let value = value.max(draft.conditions.value_of(&condition));
    draft.conditions.set(condition, value);
    Some(())
}

/// Whether it is for a strike or a spell that the character does not have.
fn is_for_a_missing_attack(rule: &RuleElement<'_>) -> bool {
    const ENDINGS: [&str; 5] = ["damage", "attack", "attack-roll", "spell-dc", "spell-healing"];
    rule.selectors.iter().all(|selector| {
        !selector.contains("inline") && ENDINGS.iter().any(|ending| selector.ends_with(ending))
    })
}

/// The numbers that a rule could change, going by its kind or its selectors.
fn could_touch(rule: &RuleElement<'_>) -> Vec<Scope> {
    let stats: &[Stat] = match rule.key {
        "BattleForm" => &[Stat::Ac, Stat::Attack, Stat::Damage, Stat::Speed, Stat::Skills],
        "DexterityModifierCap" => &[Stat::Ac],
        "GrantItem" => &[Stat::AllChecks, Stat::Ac],
        _ => {
            let stated = ["selector", "selectors"].into_iter().flat_map(|key| rule.at(key).texts());
            return stated
                .chain(rule.selectors.iter().map(String::as_str))
                .flat_map(reached_by)
                .collect();
        }
    };
    stats.iter().copied().map(Scope::from).collect()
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
