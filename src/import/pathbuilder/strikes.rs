//! Weapons. The file gives their totals and no traits, which come from a table.

use serde_json::json;

use super::{
    export::{full_name, proficiency},
    extra_damage,
};
use crate::{
    import::{
        Node,
        draft::{Draft, add_damage},
        published::{self, KnownWeapon, Material, rune_grade},
    },
    rules::{
        Keyword, ModifierType, Ranged, Rank,
        character::{
            Attribute, Caveat, ChosenStrikes, ExtraDamage, NamedModifier, Proficiency, Stat, Strike,
        },
        dice::{Damage, DamageCategory, DamagePart, DamageType, Dice, Formula},
    },
};

/// What features ask about a weapon, and its strike does not keep.
pub(super) struct WeaponFacts {
    /// `simple`, `martial`, `advanced` or `unarmed`.
    pub(super) category: String,
    /// Blank if the weapon is not a known one.
    pub(super) group: &'static str,
    pub(super) is_grievous: bool,
    pub(super) is_oversized: bool,
}

/// Returns the facts of each strike that it adds.
pub(super) fn read(file: Node<'_>, draft: &mut Draft) -> Vec<WeaponFacts> {
    let mut weapons: Vec<Node<'_>> = Vec::new();
    for weapon in file.at("weapons").items().filter(|&weapon| !full_name(weapon).is_empty()) {
        if !weapons.iter().any(|old| old.0 == weapon.0) {
            weapons.push(weapon);
        }
    }
    let mut facts: Vec<_> = weapons.iter().map(|&weapon| add_strike(file, weapon, draft)).collect();
    if !draft.sheet.build.strikes.iter().any(|strike| strike.name.to_lowercase().contains("fist")) {
        facts.push(add_fist(file, &weapons, draft));
    }
    facts
}

/// It has the runes of any other unarmed attack, or of handwraps in the equipment.
fn add_fist(file: Node<'_>, weapons: &[Node<'_>], draft: &mut Draft) -> WeaponFacts {
    let unarmed = weapons.iter().filter(|weapon| weapon.at("prof").is("unarmed"));
    let mut gear = file.at("equipment").items().map(|row| row.cell(0).text());
    let handwraps =
        gear.find(|name| name.contains("Handwraps of Mighty Blows")).unwrap_or_default();
    let mut fist = match unarmed.max_by_key(|weapon| weapon.at("pot").or_zero()) {
        Some(best) => {
            json!({ "pot": best.at("pot").0, "str": best.at("str").0, "runes": best.at("runes").0 })
        }
        None if handwraps.is_empty() => json!({}),
        None => {
            let potency = (1..=4).find(|grade| handwraps.contains(&format!("+{grade}")));
            json!({ "pot": potency.unwrap_or(1), "str": handwraps })
        }
    };
    fist["name"] = KnownWeapon::FIST.name.into();
    fist["prof"] = "unarmed".into();
    if draft.sheet.build.has_feat("Powerful Fist") {
        fist["die"] = "d6".into();
    }
    add_strike(file, Node::new(&fist), draft)
}

fn add_strike(file: Node<'_>, weapon: Node<'_>, draft: &mut Draft) -> WeaponFacts {
    let base = [weapon.at("name").text(), full_name(weapon)]
        .into_iter()
        .find(|name| !name.is_empty())
        .unwrap_or_default();
    let base = published::without_runes(base);
    let known = KnownWeapon::named(&base);
    let mut strike = Strike {
        name: full_name(weapon)
            .replace("Special Unarmed (", "Unarmed (")
            .replace("Special Unarmed ", ""),
        imported_as: draft.strike_key(known.map_or(&base, |known| known.name)),
        striking: Ranged::new(rune_grade(weapon.at("str").text())),
        ..Strike::default()
    };
    match known {
        Some(known) => {
            known.traits().for_each(|name| published::add_trait(&mut strike, name, true));
            strike.ranged = known.range > 0;
            if strike.ranged {
                strike.add_trait(&format!("range {} ft", known.range));
            }
        }
        None => guess_traits(weapon, &mut strike, draft),
    }
    strike.attribute = if strike.ranged { Attribute::Dexterity } else { strike.attribute };
    strike.strength_damage = !strike.ranged;
    if draft.sheet.build.has_feat("Thief Racket") && strike.finesse {
        strike.damage_attribute = Some(Attribute::Dexterity);
    }
    read_attack(file, weapon, &mut strike, draft);
    read_dice(weapon, known, &mut strike, draft);
    read_damage_bonus(weapon, &mut strike, draft);
    read_extra_damage(weapon, &mut strike, draft);
    if let Some(material) = Material::read(weapon.at("mat").text()) {
        material.add_to_strike(&mut strike, draft);
    }
    let name = strike.name.to_lowercase();
    draft.sheet.build.strikes.push(strike);
    WeaponFacts {
        category: weapon.at("prof").text().to_lowercase(),
        group: known.map_or("", |known| known.group),
        is_grievous: weapon.at("runes").lists("Grievous"),
        is_oversized: ["large", "huge", "oversized"].iter().any(|size| name.contains(size)),
    }
}

/// A total that only Dexterity can give shows a finesse or a ranged weapon.
fn guess_traits(weapon: Node<'_>, strike: &mut Strike, draft: &mut Draft) {
    let [strength, dexterity] =
        [Attribute::Strength, Attribute::Dexterity].map(|one| draft.attribute(one));
    let rest = weapon.at("attack").or_zero() - weapon.at("pot").or_zero() - draft.level;
    let is_nimble =
        weapon.at("attack").exists() && dexterity > strength && (rest - dexterity) % 2 == 0;
    let name = strike.name.to_lowercase();
    let is_shot = ["ranged", "bow", "pistol", "musket"].iter().any(|word| name.contains(word));
    strike.ranged = is_shot || (is_nimble && weapon.at("damageBonus").or_zero() < strength);
    strike.finesse = is_nimble && !strike.ranged;
    let text = format!(
        "{} {}. Add any, such as agile or deadly, under Edit.",
        Caveat::NO_TRAITS,
        strike.key()
    );
    draft.doubt(text, [Stat::Attack.into(), Stat::Damage.into()]);
}

/// The file's total is taken apart, so that it follows a change of level.
fn read_attack(file: Node<'_>, weapon: Node<'_>, strike: &mut Strike, draft: &mut Draft) {
    let names_it = |rank: &Rank| {
        file.at("specificProficiencies").at(rank.key()).lists(weapon.at("name").text())
    };
    let category = proficiency(file.at("proficiencies").at(weapon.at("prof").text()).or_zero());
    let listed = Rank::ALL.iter().copied().filter(names_it).fold(category.rank, Ord::max);
    let item = draft.limited(&strike.name, weapon.at("pot").or_zero(), &[Stat::Attack.into()]);
    strike.proficiency = Proficiency { item, ..Proficiency::of(listed) };
    let Some(total) = weapon.at("attack").number() else {
        // These classes are better with one group of weapons, which the file does not name.
        let has_a_group =
            ["Fighter", "Gunslinger"].iter().any(|class| draft.sheet.build.class.contains(class));
        if !weapon.at("prof").is("unarmed")
            && (listed == Rank::Untrained || (has_a_group && draft.level >= 5))
        {
            let text = format!(
                "This older export has no attack total for {}, and a feat may raise its rank.",
                strike.key()
            );
            draft.doubt(text, [Stat::Attack.into()]);
        }
        return;
    };
    let gap = total - draft.stats().attack(strike, 0).total();
    let explains_it = |rank: &Rank| draft.trained_bonus(*rank) - draft.trained_bonus(listed) == gap;
    match Rank::ALL.iter().copied().find(explains_it) {
        Some(rank) => strike.proficiency.rank = rank,
        None => add_modifier(strike, "In the export", Stat::Attack, gap, draft),
    }
}

fn add_modifier(strike: &mut Strike, name: &str, to: Stat, value: i32, draft: &mut Draft) {
    if value != 0 {
        let modifier = NamedModifier::new(name, vec![to.into()], ModifierType::Untyped, value);
        draft.check_range(
            &format!("A bonus to {}", strike.name),
            value,
            modifier.value.get(),
            &modifier.to,
        );
        strike.modifiers.push(modifier);
    }
}

fn read_dice(
    weapon: Node<'_>,
    known: Option<&KnownWeapon>,
    strike: &mut Strike,
    draft: &mut Draft,
) {
    let stated = weapon.at("die").text().parse::<Formula>().ok().and_then(|die| die.dice().next());
    let usual = known.map(|known| Dice::new(1, known.die));
    let Some(mut dice) = stated.or(usual) else {
        return draft.leave_out("Weapon damage that the export does not give", &strike.name);
    };
    let is_increased = weapon.at("increasedDice").flag() == Some(true);
    match usual {
        Some(usual)
            if dice != usual
                && !is_increased
                && strike.two_hand.is_some_and(|die| die.get() == dice.sides) =>
        {
            (dice, strike.in_two_hands) = (usual, true);
        }
        Some(usual) if dice == usual && is_increased && dice.sides > 0 => {
            dice.sides = (dice.sides + 2).min(12)
        }
        None if is_increased => {
            draft.doubt(
                format!("{} has an increased die, which may not be counted.", strike.name),
                [Stat::Damage.into()],
            );
        }
        _ => {}
    }
    // The sheet knows three grades of striking, and a mythic rune is a fourth.
    dice.count += (rune_grade(weapon.at("str").text()) - strike.striking.get()) as usize;
    let first_type =
        weapon.at("damageType").text().split([',', ' ', '/']).next().and_then(DamageType::read);
    let kind = first_type.or(known.map(|known| known.damage_type)).unwrap_or_default();
    strike.damage = Some(Damage::of(if dice.sides == 0 { 1.into() } else { dice.into() }, kind));
}

fn read_damage_bonus(weapon: Node<'_>, strike: &mut Strike, draft: &mut Draft) {
    let build = &draft.sheet.build;
    let is_greater = build.has_feat("Greater Weapon Specialization");
    let mut specialization = 0;
    if is_greater || build.has_feat("Weapon Specialization") {
        specialization = published::weapon_specialization(strike.proficiency.rank, is_greater);
    }
    let stated = weapon
        .at("damageBonus")
        .number()
        .map(|total| total - draft.stats().damage_modifiers(strike).total());
    if stated.is_some_and(|rest| rest < specialization) {
        specialization = 0;
    }
    add_modifier(strike, "Weapon Specialization", Stat::Damage, specialization, draft);
    add_modifier(
        strike,
        "In the export",
        Stat::Damage,
        stated.map_or(0, |rest| rest - specialization),
        draft,
    );
}

/// `extraDamage` repeats what property runes add to a hit, among anything else.
fn read_extra_damage(weapon: Node<'_>, strike: &mut Strike, draft: &mut Draft) {
    let runes: Vec<_> = weapon.at("runes").texts().map(str::to_lowercase).collect();
    published::add_runes(strike, &runes, draft);
    let mut by_runes: Vec<_> =
        runes.iter().filter_map(|rune| published::rune_damage(rune)).collect();
    for text in weapon.at("extraDamage").texts() {
        let Ok(extra) = text.trim_start_matches('+').parse::<Damage>() else {
            draft.doubt(
                format!("“{text}” is not counted in the damage of {}.", strike.key()),
                [Stat::Damage.into()],
            );
            continue;
        };
        let first = &extra.parts()[0];
        let is_same = |rune: &Damage| {
            (&rune.parts()[0].formula, rune.parts()[0].kind) == (&first.formula, first.kind)
        };
        if let Some(index) = by_runes.iter().position(is_same) {
            by_runes.remove(index);
        } else if first.category == DamageCategory::Precision {
            if !extra_damage::add_slingers_precision(first, strike, draft)
                && !extra_damage::knows_precision(draft)
            {
                let strikes = ChosenStrikes { kind: None, names: vec![strike.key().into()] };
                draft
                    .effect("Precision damage", false)
                    .damage
                    .push(ExtraDamage { damage: extra, strikes });
            }
        } else {
            let own =
                strike.damage.as_ref().map(|damage| damage.parts()[0].kind).unwrap_or_default();
            for part in extra.parts() {
                let kind = if part.kind == DamageType::Untyped { own } else { part.kind };
                let to = if extra.critical { &mut strike.on_critical } else { &mut strike.damage };
                add_damage(to, DamagePart { kind, ..part.clone() });
            }
        }
    }
}
