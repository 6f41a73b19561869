//! Armour and shields. The file gives AC as a total, which is taken apart so that it follows a
//! change of level, and leaves out the check penalty.

use super::{
    export::{full_name, proficiency},
    feats::has,
};
use crate::{
    import::{
        Node,
        draft::{Draft, rank},
        published::{self, HAMPERED, KnownArmor, KnownShield, Material, rune_grade},
    },
    rules::{
        Check, ModifierType, Ranged, Save, Skill,
        character::{Attribute, NamedModifier, Proficiency, Scope, Shield, Stat},
    },
};

/// The Strength at which no common armour of a category has a check penalty.
const STRENGTH_FOR: [(&str, i32); 3] = [("light", 1), ("medium", 3), ("heavy", 4)];

pub(super) fn read(file: Node<'_>, draft: &mut Draft) {
    let is_worn = |armor: &Node<'_>| armor.at("worn").flag() == Some(true);
    let (mut shields, suits): (Vec<_>, Vec<_>) =
        file.at("armor").items().partition(|armor| armor.at("prof").is("shield"));
    let worn = suits.into_iter().find(is_worn).unwrap_or(Node::NONE);
    let known = KnownArmor::named(worn.at("name").text());
    read_ac(file, worn, known.as_ref(), draft);
    draft.resilient_rune(rune_grade(worn.at("res").text()));
    let (name, material) = (worn.at("name").text(), Material::read(worn.at("mat").text()));
    let runes: Vec<_> = worn.at("runes").texts().map(str::to_lowercase).collect();
    published::add_armor_runes(name, &runes, draft);
    if let Some(material) = &material {
        material.add_to_wearer(name, draft);
    }
    specialize(worn, known.as_ref(), draft);
    match known {
        Some(mut known) => {
            let lightness = i32::from(material.is_some_and(|material| material.is_light()));
            known.strength += published::strength_for_runes(&runes) - lightness;
            hamper(worn, &known, draft);
        }
        None => doubt_check_penalty(worn, draft),
    }
    shields.sort_by_key(|shield| !is_worn(shield));
    if let Some(&shield) = shields.first() {
        take_shield(shield, file.at("acTotal.shieldBonus").number(), draft);
    }
}

fn read_ac(file: Node<'_>, worn: Node<'_>, known: Option<&KnownArmor>, draft: &mut Draft) {
    let (stated, dexterity) = (file.at("acTotal"), draft.attribute(Attribute::Dexterity));
    let about = [Stat::Ac.into()];
    let (rank, item, cap) = match stated.at("acTotal").number().or(stated.number()) {
        Some(total) => {
            let rank = rank((stated.at("acProfBonus").or_zero() - draft.level) / 2);
            let usable = stated
                .at("acAbilityBonus")
                .number()
                .map_or(dexterity, |bonus| bonus.min(dexterity));
            let cap = known.map(|known| known.dex_cap).filter(|&cap| cap >= dexterity);
            (
                rank,
                total - 10 - usable - draft.trained_bonus(rank),
                if usable < dexterity { Some(usable) } else { cap },
            )
        }
        None => {
            if worn.exists() && known.is_none() {
                draft.doubt(
                    "The file has no AC, so the armour’s own bonus and Dexterity cap are missing.",
                    about.clone(),
                );
            }
            let category = if worn.exists() { worn.at("prof").text() } else { "unarmored" };
            let rank = proficiency(file.at("proficiencies").at(category).or_zero()).rank;
            (
                rank,
                worn.at("pot").or_zero() + known.map_or(0, |known| known.bonus),
                known.map(|known| known.dex_cap),
            )
        }
    };
    let item = draft.limited("The armour’s bonus", item, &about);
    draft.sheet.build.armor = Proficiency { item, ..Proficiency::of(rank) };
    draft.sheet.build.dex_cap = cap.map(Ranged::new);
}

fn specialize(worn: Node<'_>, known: Option<&KnownArmor>, draft: &mut Draft) {
    let is_heavy = worn.at("prof").is("heavy");
    let is_specialist = has(draft, "Armor Expertise") || has(draft, "Armor Specialist");
    if !is_specialist || !(is_heavy || worn.at("prof").is("medium")) {
        return;
    }
    let potency = worn.at("pot").or_zero();
    match known.and_then(|known| published::armor_specialization(known.group, is_heavy, potency)) {
        Some(resistance) => draft.add_resistance(resistance),
        None => {
            let name = worn.at("name").text();
            draft.doubt(format!("The resistance from specializing in {name} is not counted."), []);
        }
    }
}

fn skills(skills: impl IntoIterator<Item = Skill>) -> Vec<Scope> {
    skills.into_iter().map(|skill| Check::Skill(skill).into()).collect()
}

fn hamper(worn: Node<'_>, known: &KnownArmor, draft: &mut Draft) {
    let is_strong = draft.attribute(Attribute::Strength) >= known.strength;
    let is_quiet = draft.sheet.build.has_feat("Armored Stealth");
    let hampered = published::hampered_skills(
        is_strong,
        known.has("flexible"),
        known.has("noisy") && !is_quiet,
    );
    let dexterity = draft.attribute(Attribute::Dexterity);
    let is_mighty = has(draft, "Mighty Bulwark") && dexterity <= published::BULWARK;
    let build = &mut draft.sheet.build;
    let mut add = |name, to, value| {
        build.modifiers.push(NamedModifier::new(name, to, ModifierType::Untyped, value))
    };
    if known.check_penalty < 0 && !hampered.is_empty() {
        add(worn.at("name").text(), skills(hampered), known.check_penalty);
    }
    if is_quiet && !is_strong && known.check_penalty < 0 && !known.has("noisy") {
        // By 1 for an expert, and by 1 more for each rank above.
        let eased = (build
            .checks
            .get(&Check::Skill(Skill::Stealth))
            .map_or(0, |stealth| stealth.rank as i32)
            - 1)
        .max(1);
        add("Armored Stealth", skills([Skill::Stealth]), eased.min(-known.check_penalty));
    }
    if known.has("bulwark") && is_mighty {
        let reflex = vec![Check::Save(Save::Reflex).into()];
        add("Mighty Bulwark", reflex, published::BULWARK + 1 - dexterity);
    } else if known.has("bulwark") && dexterity < published::BULWARK {
        let to = vec![Check::Save(Save::Reflex).into()];
        let bulwark = NamedModifier::new(
            "Bulwark",
            to,
            ModifierType::Untyped,
            published::BULWARK - dexterity,
        );
        build.modifiers.push(NamedModifier {
            off: true,
            when: "damaging effect".into(),
            ..bulwark
        });
    }
}

fn doubt_check_penalty(worn: Node<'_>, draft: &mut Draft) {
    let Some((_, enough)) =
        STRENGTH_FOR.into_iter().find(|(category, _)| worn.at("prof").is(category))
    else {
        return;
    };
    let name = worn.at("name").text();
    if draft.attribute(Attribute::Strength) < enough {
        let text = format!(
            "{name} may give a check penalty at this Strength, and the file does not say. Add it as a modifier if so."
        );
        draft.doubt(text, skills(HAMPERED));
    } else if name.contains("Chain") {
        draft.doubt(
            format!("{name} may be noisy, which lowers Stealth at any Strength."),
            skills([Skill::Stealth]),
        );
    }
}

fn take_shield(shield: Node<'_>, stated_bonus: Option<i32>, draft: &mut Draft) {
    let name = shield.at("name").text();
    let known = KnownShield::named(name);
    let KnownShield { bonus, hardness, hp } = known.unwrap_or(KnownShield::STEEL);
    let own = match Material::read(shield.at("mat").text()) {
        Some(material) => material.shield(bonus == 1),
        None => known.map(|_| (hardness, hp)),
    };
    let (hardness, hp) = own.unwrap_or((hardness, hp));
    let etched = shield.at("runes").texts().map(published::reinforcing_grade).max().unwrap_or(0);
    // A champion's blessing is the rune of their level, or 1 more Hardness if the shield has that.
    let reached = [1, 7, 10, 13, 16, 19].into_iter().filter(|&level| level <= draft.level);
    let blessing = if has(draft, "Blessed Shield") { reached.count() as i32 } else { 0 };
    let is_surplus = blessing > 0 && etched.max(published::reinforcing_grade(name)) >= blessing;
    let (hardness, hp) = published::reinforced(etched.max(blessing), hardness, hp);
    let hardness = hardness + i32::from(is_surplus);
    if own.is_none() {
        let text = format!(
            "The file gives no Hardness or HP for {}. It has {hardness} and {hp} until you enter them.",
            full_name(shield)
        );
        draft.doubt(text, []);
    }
    draft.sheet.build.shield = Some(Shield::new(name, stated_bonus.unwrap_or(bonus), hardness, hp));
}
