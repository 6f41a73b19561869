//! The flat bonuses that feats, gear and effects give.

use super::{Actor, check, predicate::Facts};
use crate::{
    import::{Node, draft::Draft, node::squeezed},
    rules::{
        Keyword, ModifierType, Ranged,
        character::{NamedModifier, Scope, Stat},
        words::list,
    },
};

const BY_LEVEL: [&str; 2] = ["@actor.level", "@details.level.value"];

/// A rule's value, unless it is a formula of anything but steps by level.
pub(super) fn amount(value: Node<'_>, level: i32) -> Option<i32> {
    let in_bracket = |bracket: &Node<'_>| {
        (bracket.at("start").or_zero()..=bracket.at("end").number().unwrap_or(level))
            .contains(&level)
    };
    match value.at("brackets") {
        _ if BY_LEVEL.contains(&value.text()) => Some(level),
        brackets if !brackets.exists() => {
            value.number().or_else(|| stepped(&squeezed(value.text()), level))
        }
        _ if value.at("field").texts().any(|field| !field.contains("level")) => None,
        brackets => brackets.items().find(in_bracket).map_or(Some(0), Node::number),
    }
}

/// `ternary(gte(@actor.level,15),3,ternary(gte(@actor.level,5),2,1))`, without spaces.
fn stepped(mut formula: &str, level: i32) -> Option<i32> {
    while let Some(step) = formula.strip_prefix("ternary(gte(@actor.level,") {
        let (from, rest) = step.split_once("),")?;
        let (value, otherwise) = rest.split_once(',')?;
        let is_reached = level >= from.parse().ok()?;
        formula = if is_reached { value } else { otherwise.strip_suffix(')')? };
    }
    formula.parse::<i8>().ok().map(i32::from)
}

fn targets(selector: &str) -> Vec<Scope> {
    let stats: &[Stat] = match selector {
        "all" => &[Stat::AllChecks, Stat::Ac, Stat::ClassDc, Stat::SpellDc],
        "skill-check" => &[Stat::Skills],
        "saving-throw" => &[Stat::Saves],
        "initiative" => &[Stat::Initiative],
        "attack" | "attack-roll" => &[Stat::Attack, Stat::SpellAttack],
        "strike-attack-roll" => &[Stat::Attack],
        "damage" | "strike-damage" => &[Stat::Damage],
        "spell-attack" | "spell-attack-roll" => &[Stat::SpellAttack],
        "spell-dc" => &[Stat::SpellDc],
        "class" | "class-dc" => &[Stat::ClassDc],
        "ac" => &[Stat::Ac],
        "hp" => &[Stat::HitPoints],
        "speed" | "land-speed" | "all-speeds" => &[Stat::Speed],
        other => return check(other).map(Scope::from).into_iter().collect(),
    };
    stats.iter().copied().map(Scope::from).collect()
}

fn kind(rule: Node<'_>) -> ModifierType {
    ModifierType::parse(rule.at("type").text()).unwrap_or(ModifierType::Untyped)
}

pub(super) fn read(actor: Actor<'_>, draft: &mut Draft) {
    let facts = Facts::new(actor, draft.level);
    let is_counted_elsewhere =
        |item: &Actor<'_>| item.is_improvisation() || item.is_weapon_specialization();
    for (item, rule) in actor.rules("FlatModifier").filter(|(item, _)| !is_counted_elsewhere(item))
    {
        read_rule(item, rule, &facts, draft);
    }
    for (selector, modifiers) in actor.at("customModifiers").entries() {
        for custom in modifiers.items().filter(|_| !targets(selector).is_empty()) {
            let name = custom.first_of(&["label", "name"]).text();
            let modifier = NamedModifier::new(
                name,
                targets(selector),
                kind(custom),
                custom.at("modifier").or_zero(),
            );
            let off = custom.at("enabled").flag() == Some(false);
            draft.sheet.build.modifiers.push(NamedModifier { off, ..modifier });
        }
    }
    for (key, about) in [
        ("DexterityModifierCap", Stat::Ac),
        ("MartialProficiency", Stat::Attack),
        ("DamageDice", Stat::Damage),
    ] {
        for (item, _) in actor.rules(key).filter(|(item, _)| item.kind() == "feat") {
            draft.doubt(format!("{} may change {about}.", item.name()), [about.into()]);
        }
    }
}

fn read_rule(item: Actor<'_>, rule: Node<'_>, facts: &Facts<'_>, draft: &mut Draft) {
    let (name, value) = (item.name(), rule.at("value"));
    let is_situational = facts.allow(rule) != Some(true);
    let per_level = match value.text() {
        _ if rule.at("selector").is("hp-per-level") => value.number(),
        text if rule.at("selector").is("hp") && BY_LEVEL.contains(&text) => Some(1),
        _ => None,
    };
    if let Some(more) = per_level.filter(|_| !is_situational) {
        let hp = &mut draft.sheet.build.hp;
        hp.per_level = Ranged::new(hp.per_level.get() + more);
        return;
    }
    let to: Vec<_> = rule
        .at("selector")
        .texts()
        .flat_map(|selector| targets(&item.with_choice(selector)))
        .collect();
    // These replace a part of the total, and are not added to it.
    let replaces = rule.at("type").is("ability") || rule.at("type").is("proficiency");
    match amount(value, draft.level).filter(|_| !replaces && !to.is_empty()) {
        Some(0) => {}
        Some(value) => {
            if item.kind() == "effect" && !is_situational {
                draft.doubt(
                    format!("{name} is counted. Switch it off if it has ended."),
                    to.clone(),
                );
            }
            let modifier = NamedModifier::new(name, to, kind(rule), value);
            draft.sheet.build.modifiers.push(NamedModifier { off: is_situational, ..modifier });
        }
        None if to.is_empty() || (is_situational && !replaces) => {
            let note = format!("A situational modifier from {name}.");
            if !draft.left_out.contains(&note) {
                draft.left_out.push(note);
            }
        }
        None => draft
            .doubt(format!("{name} changes {} by a formula, which is not counted.", list(&to)), to),
    }
}
