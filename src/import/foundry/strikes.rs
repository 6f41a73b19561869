//! A character's strikes: the weapons carried, and the attacks that feats and features give.

use super::{Actor, equipment::rune, ranks::Ranks};
use crate::{
    import::{Node, draft::Draft},
    rules::{
        Bonus, Rank,
        character::{Attribute, Proficiency, Stat, Strike},
        dice::Formula,
        words::{join, list},
    },
};

#[derive(Clone, Copy)]
struct Weapon<'a> {
    name: &'a str,
    weapon: Node<'a>,
    /// What carries its runes: itself, or handwraps.
    runes: Node<'a>,
}

impl Weapon<'_> {
    fn has_extra_damage(&self) -> bool {
        self.weapon.at("damage.persistent").exists()
            || self.runes.at("runes.property").texts().next().is_some()
    }
}

pub(super) fn read(actor: Actor<'_>, ranks: &Ranks, draft: &mut Draft) {
    let weapons = weapons(actor);
    let features = actor.all("feat").filter(|feat| feat.is_weapon_specialization());
    let specialization =
        features.map(|feat| if feat.at("slug").text().starts_with("greater") { 2 } else { 1 });
    let specialization = specialization.max().unwrap_or(0);
    let strikes: Vec<_> =
        weapons.iter().map(|&weapon| strike(weapon, specialization, ranks, draft)).collect();
    for Weapon { name, .. } in weapons.into_iter().filter(Weapon::has_extra_damage) {
        let text =
            format!("{name} has property runes or persistent damage, which its dice leave out.");
        draft.doubt(text, [Stat::Damage.into()]);
    }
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

fn weapons(actor: Actor<'_>) -> Vec<Weapon<'_>> {
    let is_handwraps =
        |item: &Actor<'_>| item.at("slug").is("handwraps-of-mighty-blows") && item.is_in_use();
    let handwraps = actor.all("weapon").find(is_handwraps);
    let granted = actor.rules("Strike").filter(|(_, rule)| !rule.at("predicate").exists());
    let granted: Vec<_> = granted
        .map(|(item, rule)| {
            let handwraps =
                handwraps.filter(|_| rule.at("category").texts().all(|kind| kind == "unarmed"));
            Weapon {
                name: label(rule).unwrap_or(item.name()),
                weapon: rule,
                runes: handwraps.map_or(rule, |worn| worn.system),
            }
        })
        .collect();
    // With no other attack to lend their runes to, handwraps stand for the fist.
    let carried = actor.all("weapon").filter(|item| granted.is_empty() || !is_handwraps(item));
    let carried =
        carried.map(|item| Weapon { name: item.name(), weapon: item.system, runes: item.system });
    carried.chain(granted.iter().copied()).collect()
}

/// A label is often a key into Foundry's translations, which ends in the English word.
fn label(rule: Node<'_>) -> Option<&str> {
    let word = rule.at("label").text().rsplit('.').find(|part| *part != "Label");
    word.filter(|word| !word.is_empty() && !word.contains('}'))
}

/// `specialization` is the damage that each rank adds, from expert up.
fn strike(
    Weapon { name, weapon, runes }: Weapon<'_>,
    specialization: i32,
    ranks: &Ranks,
    draft: &Draft,
) -> Strike {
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
    let item = rune(runes, ["runes.potency", "potencyRune"]).max(weapon.at("bonus").or_zero());

    let (base, striking) = (
        weapon.first_of(&["damage.base", "damage"]),
        rune(runes, ["runes.striking", "strikingRune"]),
    );
    let drawn = if traits.lists("propulsive") { strength.min(strength / 2) } else { 0 };
    let specialized = if rank >= Rank::Expert { specialization * rank as i32 } else { 0 };
    let dice =
        format!("{}{}", base.at("dice").number().unwrap_or(1) + striking, base.at("die").text());
    let deadly = traits.texts().find_map(|name| name.strip_prefix("deadly-"));
    Strike {
        name: name.into(),
        attribute: if is_nimble { Attribute::Dexterity } else { Attribute::Strength },
        proficiency: Proficiency { rank, item: Bonus::new(item), ..Proficiency::default() },
        agile: traits.lists("agile"),
        damage: dice
            .parse()
            .and_then(|dice: Formula| {
                dice.plus(drawn + specialized + weapon.at("bonusDamage").or_zero())
            })
            .ok()
            .map(Into::into),
        strength_damage: !is_ranged || (traits.lists("thrown") && !traits.lists("splash")),
        deadly: deadly.and_then(|die| format!("{}{die}", striking.max(1)).parse().ok()),
        notes: join(
            base.at("damageType")
                .texts()
                .chain(traits.texts())
                .chain(runes.at("runes.property").texts()),
            ", ",
        ),
        ..Strike::default()
    }
}
