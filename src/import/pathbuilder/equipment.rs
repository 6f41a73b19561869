//! Armour and weapons. The file gives their totals, which are taken apart so that they follow a
//! change of level.

use super::proficiency;
use crate::{
    import::{
        Node,
        draft::{Draft, HAMPERED, rank, rune_grade, skill_targets},
    },
    rules::{
        Bonus, Keyword, Ranged, Rank, Skill,
        character::{Attribute, Proficiency, Stat, Strike},
        dice::Formula,
        words::join,
    },
};

/// The Strength at which no armour of a category has a check penalty.
const STRENGTH_FOR: [(&str, i32); 3] = [("light", 1), ("medium", 3), ("heavy", 4)];

pub(super) fn read(file: Node<'_>, draft: &mut Draft) {
    let is_worn =
        |armor: &Node<'_>| armor.at("worn").flag() == Some(true) && !armor.at("prof").is("shield");
    let worn = file.at("armor").items().find(is_worn).unwrap_or(Node::NONE);
    read_ac(file, worn, draft);
    draft.resilient_rune(rune_grade(worn.at("res").text()));
    doubt_check_penalty(worn, draft);

    for weapon in file.at("weapons").items().filter(|&weapon| !name(weapon).is_empty()) {
        let strike = strike(file, weapon, draft);
        if !draft.sheet.build.strikes.contains(&strike) {
            draft.sheet.build.strikes.push(strike);
        }
    }
    if file.at("weapons").items().any(|weapon| weapon.at("attack").number().is_none()) {
        let text = "This older export has no strike totals or weapon traits. Strikes are worked out with Strength, as melee weapons.";
        draft.doubt(text, [Stat::Attack.into(), Stat::Damage.into()]);
    } else if !draft.sheet.build.strikes.is_empty() {
        draft.doubt(
            "The file has no weapon traits. Mark agile and deadly weapons under Edit.",
            [Stat::Attack.into()],
        );
    }
}

pub(super) fn name(item: Node<'_>) -> &str {
    [item.at("display").text(), item.at("name").text()]
        .into_iter()
        .find(|name| !name.is_empty())
        .unwrap_or_default()
}

fn trained_bonus(rank: Rank, level: i32) -> i32 {
    if rank == Rank::Untrained { 0 } else { level + 2 * rank as i32 }
}

fn read_ac(file: Node<'_>, worn: Node<'_>, draft: &mut Draft) {
    let (stated, dexterity) = (file.at("acTotal"), draft.attribute(Attribute::Dexterity));
    let Some(total) = stated.at("acTotal").number().or(stated.number()) else {
        let category = if worn.exists() { worn.at("prof").text() } else { "unarmored" };
        let trained = proficiency(file.at("proficiencies").at(category).or_zero());
        draft.sheet.build.armor =
            Proficiency { item: Bonus::new(worn.at("pot").or_zero()), ..trained };
        return draft.doubt(
            "The file has no AC, so the armour’s own bonus and Dexterity cap are missing.",
            [Stat::Ac.into()],
        );
    };
    let rank = rank((stated.at("acProfBonus").or_zero() - draft.level) / 2);
    let usable =
        stated.at("acAbilityBonus").number().map_or(dexterity, |bonus| bonus.min(dexterity));
    let item = total - 10 - usable - trained_bonus(rank, draft.level);
    draft.sheet.build.armor =
        Proficiency { rank, item: Bonus::new(item), ..Proficiency::default() };
    draft.sheet.build.dex_cap = (usable < dexterity).then(|| Ranged::new(usable));
}

fn doubt_check_penalty(worn: Node<'_>, draft: &mut Draft) {
    let Some((_, enough)) =
        STRENGTH_FOR.into_iter().find(|(category, _)| worn.at("prof").is(category))
    else {
        return;
    };
    let name = worn.at("name").text();
    // Only padded and leather armour ask for less than the rest of their category.
    let is_plain = ["Leather", "Padded"].iter().any(|start| name.starts_with(start));
    if draft.attribute(Attribute::Strength) < if is_plain && enough == 1 { 0 } else { enough } {
        let text = format!(
            "{name} may give a check penalty at this Strength, and the file does not say. Add it as a modifier if so."
        );
        draft.doubt(text, skill_targets(HAMPERED));
    } else if name.contains("Chain") {
        let text = format!("{name} may be noisy, which lowers Stealth at any Strength.");
        draft.doubt(text, skill_targets([Skill::Stealth]));
    }
}

fn strike(file: Node<'_>, weapon: Node<'_>, draft: &mut Draft) -> Strike {
    let (attribute, proficiency) = attack(file, weapon, draft);
    let strength = draft.attribute(Attribute::Strength);
    let bonus = weapon.at("damageBonus").number().unwrap_or(strength);
    let strength_damage = match attribute {
        Attribute::Strength => bonus >= strength,
        _ => bonus == strength && strength != 0,
    };
    let from_strength = if strength_damage && proficiency.fixed.is_none() { strength } else { 0 };

    let extras: Vec<_> = weapon.at("extraDamage").texts().collect();
    let is_always = |extra: &&str| {
        !["persistent", "precision", "crit"].iter().any(|word| extra.to_lowercase().contains(word))
    };
    let extra_dice = extras
        .iter()
        .copied()
        .filter(is_always)
        .filter_map(|extra| extra.trim_start_matches('+').split_whitespace().next())
        .filter(|dice| dice.parse::<Formula>().is_ok());
    let dice = format!("{}{}", 1 + rune_grade(weapon.at("str").text()), weapon.at("die").text());
    let damage = join([dice.as_str()].into_iter().chain(extra_dice), " + ").parse::<Formula>();
    let damage = damage
        .and_then(|dice| dice.plus(bonus - from_strength))
        .ok()
        .map(Into::into)
        .filter(|_| !weapon.at("die").text().is_empty());
    if damage.is_none() {
        draft.left_out.push(format!("The damage of {}.", name(weapon)));
    }
    if weapon.at("increasedDice").flag() == Some(true) {
        let text = format!("{} has an increased die, which may not be counted.", name(weapon));
        draft.doubt(text, [Stat::Damage.into()]);
    }
    let kind = match weapon.at("damageType").text() {
        "B" => "bludgeoning",
        "P" => "piercing",
        "S" => "slashing",
        other => other,
    };
    let notes = join([kind].into_iter().chain(extras).filter(|note| !note.is_empty()), ", ");
    Strike { attribute, proficiency, damage, strength_damage, notes, ..Strike::named(name(weapon)) }
}

/// The attribute and rank that give the file's total, or else that total as it stands.
fn attack(file: Node<'_>, weapon: Node<'_>, draft: &Draft) -> (Attribute, Proficiency) {
    let item = weapon.at("pot").or_zero();
    let category = proficiency(file.at("proficiencies").at(weapon.at("prof").text()).or_zero());
    let names_it = |rank: &Rank| {
        file.at("specificProficiencies").at(rank.key()).lists(weapon.at("name").text())
    };
    let trained =
        Proficiency::of(Rank::ALL.iter().copied().filter(names_it).fold(category.rank, Ord::max));
    let derived = Proficiency { item: Bonus::new(item), ..trained };
    let Some(total) = weapon.at("attack").number() else { return (Attribute::Strength, derived) };
    let [strength, dexterity] =
        [Attribute::Strength, Attribute::Dexterity].map(|attribute| draft.attribute(attribute));
    match total - item - trained_bonus(trained.rank, draft.level) {
        rest if rest == strength => (Attribute::Strength, derived),
        rest if rest == dexterity => (Attribute::Dexterity, derived),
        _ if dexterity > strength => (Attribute::Dexterity, Proficiency::fixed(total)),
        _ => (Attribute::Strength, Proficiency::fixed(total)),
    }
}
