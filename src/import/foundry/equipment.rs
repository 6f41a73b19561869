//! A character's armour and strikes.

use super::{Document, ranks::Ranks};
use crate::{
    import::{
        Node,
        draft::{Draft, HAMPERED, modifier_of_score, rune_grade, skill_targets},
    },
    rules::{
        Bonus, ModifierType, Ranged, Rank, Skill,
        character::{Attribute, NamedModifier, Proficiency, Stat, Strike},
        dice::Formula,
        words::{join, list},
    },
};

pub(super) fn read(actor: Document<'_>, ranks: &Ranks, draft: &mut Draft) {
    let category =
        |armor: Document<'_>| armor.system.first_of(&["category", "armorType"]).text().to_owned();
    let is_worn = |&armor: &Document<'_>| {
        armor.is_in_use()
            && !armor.at("equipped.carryType").is("held")
            && category(armor) != "shield"
    };
    match actor.all("armor").find(is_worn) {
        Some(armor) => wear(armor, ranks.get(&category(armor)), draft),
        None => draft.sheet.build.armor.rank = ranks.get("unarmored"),
    }
    let carried = actor.all("weapon").map(|weapon| (weapon.name(), weapon.system));
    let natural = actor.rules("Strike").filter(|(_, rule)| !rule.at("predicate").exists()).map(
        |(item, rule)| {
            // A label is often a key into Foundry's translations, which ends in the English word.
            let label = rule
                .at("label")
                .text()
                .rsplit('.')
                .next()
                .filter(|word| !word.is_empty() && !word.contains('}'));
            (label.unwrap_or(item.name()), rule)
        },
    );
    let strikes: Vec<_> =
        carried.chain(natural).map(|(name, weapon)| strike(name, weapon, ranks, draft)).collect();
    let untrained: Vec<_> = strikes
        .iter()
        .filter(|strike| strike.proficiency.rank == Rank::Untrained)
        .map(|strike| &strike.name)
        .collect();
    if !untrained.is_empty() {
        draft.doubt(
            format!(
                "No training was found for {}. A feat or a deity may give it.",
                list(untrained)
            ),
            [Stat::Attack.into()],
        );
    }
    draft.sheet.build.strikes = strikes;
}

/// A rune's grade: a number in new files, a name in old ones.
fn rune(item: Node<'_>, paths: [&str; 2]) -> i32 {
    let rune = item.first_of(&paths);
    rune.number().unwrap_or_else(|| rune_grade(rune.text()))
}

fn wear(armor: Document<'_>, rank: Rank, draft: &mut Draft) {
    let field = |new, old| armor.system.first_of(&[new, old]).number();
    let bonus = field("acBonus", "armor").unwrap_or(0)
        + rune(armor.system, ["runes.potency", "potencyRune"]);
    draft.sheet.build.armor = Proficiency { rank, item: Bonus::new(bonus), fixed: None };
    draft.sheet.build.dex_cap = field("dexCap", "dex").map(Ranged::new);
    draft.resilient_rune(rune(armor.system, ["runes.resilient", "resiliencyRune"]));

    // Old files give the Strength needed as a score.
    let needed = armor.at("strength").or_zero();
    let needed = if needed >= 8 { modifier_of_score(needed) } else { needed };
    let is_strong = draft.attribute(Attribute::Strength) >= needed;
    let hampered = HAMPERED.into_iter().filter(|skill| match skill {
        Skill::Stealth => !is_strong || armor.has_trait("noisy"),
        Skill::Acrobatics | Skill::Athletics => !is_strong && !armor.has_trait("flexible"),
        _ => !is_strong,
    });
    let checks = -field("checkPenalty", "check").unwrap_or(0).abs();
    let speed = -field("speedPenalty", "speed").unwrap_or(0).abs() + if is_strong { 5 } else { 0 };
    for (to, penalty) in [(skill_targets(hampered), checks), (vec![Stat::Speed.into()], speed)] {
        if penalty < 0 && !to.is_empty() {
            draft.sheet.build.modifiers.push(NamedModifier::new(
                armor.name(),
                to,
                ModifierType::Untyped,
                penalty,
            ));
        }
    }
}

fn strike(name: &str, weapon: Node<'_>, ranks: &Ranks, draft: &Draft) -> Strike {
    let traits = weapon.at("traits");
    let [strength, dexterity] =
        [Attribute::Strength, Attribute::Dexterity].map(|attribute| draft.attribute(attribute));
    let is_ranged = weapon.at("range").or_zero() > 0 || weapon.at("range.increment").exists();
    let is_nimble = is_ranged || (traits.lists("finesse") && dexterity > strength);
    let keys = [
        weapon.at("category").text().to_owned(),
        format!("weapon-base-{}", weapon.at("baseItem").text()),
        format!("weapon-group-{}", weapon.at("group").text()),
    ];
    let rank = keys.iter().map(|key| ranks.get(key)).max().unwrap_or_default();
    let item = rune(weapon, ["runes.potency", "potencyRune"]).max(weapon.at("bonus").or_zero());

    let (base, striking) = (
        weapon.first_of(&["damage.base", "damage"]),
        rune(weapon, ["runes.striking", "strikingRune"]),
    );
    let drawn = if traits.lists("propulsive") { strength.min(strength / 2) } else { 0 };
    let dice =
        format!("{}{}", base.at("dice").number().unwrap_or(1) + striking, base.at("die").text());
    let deadly = traits.texts().find_map(|name| name.strip_prefix("deadly-"));
    Strike {
        name: name.into(),
        attribute: if is_nimble { Attribute::Dexterity } else { Attribute::Strength },
        proficiency: Proficiency { rank, item: Bonus::new(item), fixed: None },
        agile: traits.lists("agile"),
        damage: dice
            .parse()
            .and_then(|dice: Formula| dice.plus(drawn + weapon.at("bonusDamage").or_zero()))
            .ok(),
        strength_damage: !is_ranged || (traits.lists("thrown") && !traits.lists("splash")),
        deadly: deadly.and_then(|die| format!("{}{die}", striking.max(1)).parse().ok()),
        notes: join(
            base.at("damageType")
                .texts()
                .chain(traits.texts())
                .chain(weapon.at("runes.property").texts()),
            ", ",
        ),
    }
}
