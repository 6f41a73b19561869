//! A stat block's strikes.

use super::{
    actor::{ActorItem, slug},
    arsenal, damage,
    engine::{Engine, Truth},
    strikes,
    switches::{self, Switches},
    weapon::{Weapon, WeaponKind},
};
use crate::{
    import::{
        Node,
        draft::{Draft, add_damage},
        published::{self, Material},
    },
    rules::{
        Keyword, Rank,
        character::{Amount, Attribute, Stat, Strike},
        dice::{Damage, DamageCategory, DamagePart, DamageType, Dice},
        words::{capitalised, join},
    },
};

pub(super) fn read(engine: &Engine<'_>, switches: &mut Switches, draft: &mut Draft) {
    for item in engine.actor.all("melee") {
        if !engine.spend(5_000) {
            return;
        }
        let mut strike = strike(item, draft);
        let own = strike.damage.as_ref().map(|damage| damage.parts()).unwrap_or_default();
        let dice = own.first().and_then(|part| part.formula.dice().next());
        let mut weapon = Weapon {
            kind: WeaponKind::StatBlock,
            dice: dice.map_or(0, |dice| dice.count as i32),
            sides: dice.map_or(0, |dice| dice.sides),
            damage_type: own.first().map(|part| part.kind).unwrap_or_default(),
            more_damage: own.iter().skip(1).cloned().collect(),
            range: strike.ranged.into(),
            category: if item.has_trait("unarmed") { "unarmed".into() } else { String::new() },
            rank: Rank::Trained,
            ..Weapon::of_item(engine, item)
        };
        add_substance(engine, item, &mut weapon, &mut strike);
        strike.riders = item.at("attackEffects").texts().map(|name| rider(engine, name)).collect();
        let stated = weapon.clone();
        arsenal::alter(engine, &mut weapon, draft);
        damage::alter_dice(
            engine,
            &mut weapon,
            &stated.statistic(engine, Stat::Damage, None),
            draft,
        );
        take_changes(&stated, &weapon, &mut strike);
        strikes::add_terms(engine, &weapon, &mut strike, switches, draft);
        strikes::add_magic(engine, &weapon, &mut strike, draft);
        draft.sheet.build.strikes.push(strike);
    }
    add_those_of_rules(engine, draft);
}

/// What it is made of, which its name or the weapon in the creature's gear may say.
fn add_substance(
    engine: &Engine<'_>,
    item: ActorItem<'_>,
    weapon: &mut Weapon,
    strike: &mut Strike,
) {
    let name = item.name().to_lowercase();
    let named = ["adamantine", "cold iron", "silver"]
        .into_iter()
        .filter(|one| name.contains(&format!("{one} ")));
    weapon.materials.extend(named.filter_map(Material::read));
    let id = item.whole.first_of(&["flags.pf2e.linkedWeapon", "flags.system.linkedWeapon"]).text();
    if let Some(wielded) = engine.actor.all("weapon").find(|gear| gear.id() == id) {
        weapon.materials.extend(wielded.material());
        // The stat block has the dice of its runes already.
        for rune in wielded.property_runes() {
            published::add_rune_trait(strike, &rune);
        }
    }
}

/// The name of the ability that a hit leads to, from its slug.
fn rider(engine: &Engine<'_>, key: &str) -> String {
    let is_it =
        |item: &&ActorItem<'_>| engine.spend(2) && (item.slug() == key || slug(item.name()) == key);
    let found = engine.actor.items.iter().find(is_it);
    found.map_or_else(|| join(key.split('-').map(capitalised), " "), |item| item.name().into())
}

/// The strikes of a creature's other forms. One that it does not have now says when it does.
fn add_those_of_rules(engine: &Engine<'_>, draft: &mut Draft) {
    for rule in engine.offered("Strike") {
        let truth = engine.test(rule, &[]).filter(|truth| *truth != Truth::No);
        let (Some(truth), Some(total), Some(weapon)) =
            (truth, rule.at("attackModifier").number(), Weapon::of_rule(engine, rule))
        else {
            continue;
        };
        rule.is_read.set(true);
        let when = switches::in_words(&truth.circumstances().unwrap_or_default());
        let name =
            if when.is_empty() { weapon.name.clone() } else { format!("{} ({when})", weapon.name) };
        let mut strike = Strike {
            imported_as: draft.strike_key(&name),
            name,
            attribute: if weapon.is_ranged() { Attribute::Dexterity } else { Attribute::Strength },
            proficiency: draft.fixed(Stat::Attack, total),
            damage: weapon.own_damage().map(Into::into),
            strength_damage: !weapon.is_ranged(),
            ranged: weapon.is_ranged(),
            ..Strike::default()
        };
        weapon.traits.iter().for_each(|name| published::add_trait(&mut strike, name, true));
        draft.sheet.build.strikes.push(strike);
    }
}

/// Gives `strike` what rules have changed in its line of the stat block.
fn take_changes(stated: &Weapon, altered: &Weapon, strike: &mut Strike) {
    for name in altered.traits.iter().filter(|name| !stated.has(name)) {
        published::add_trait(strike, name, true);
    }
    let Some(damage) = &strike.damage else { return };
    let mut parts = damage.parts().to_vec();
    let dice = |_| Dice::new(altered.dice.max(1) as usize, altered.sides.max(2));
    if let Ok(formula) = parts[0].formula.with_first_dice(dice) {
        (parts[0].formula, parts[0].kind) = (formula, altered.damage_type);
    }
    strike.damage = Damage::new(parts).ok();
}

fn strike(item: ActorItem<'_>, draft: &mut Draft) -> Strike {
    let is_thrown = |name: &str| name.starts_with("thrown");
    let is_ranged = item.at("weaponType").is("ranged")
        || item.system.first_of(&["range.increment", "range.max"]).exists()
        || item.traits().any(|name| {
            name.starts_with("range") || (is_thrown(name) && !item.at("weaponType").is("melee"))
        });
    let is_nimble = item.has_trait("finesse")
        && draft.attribute(Attribute::Dexterity) > draft.attribute(Attribute::Strength);
    let uses_dexterity = is_nimble || (is_ranged && !item.has_trait("brutal"));
    let mut strike = Strike {
        name: item.name().into(),
        imported_as: draft.strike_key(item.name()),
        attribute: if uses_dexterity { Attribute::Dexterity } else { Attribute::Strength },
        proficiency: draft.fixed(Stat::Attack, item.at("bonus").or_zero()),
        strength_damage: !is_ranged,
        ranged: is_ranged,
        ..Strike::default()
    };
    let mut parts: Vec<_> =
        item.at("damageRolls").items().flat_map(|roll| parts(item, roll, draft)).collect();
    // The weapon's own dice come first.
    parts.sort_by_key(|part| part.category != DamageCategory::Direct);
    parts.into_iter().for_each(|part| add_damage(&mut strike.damage, part));
    // A stat block lists a thrown attack on a line of its own.
    for name in item.traits().filter(|name| is_ranged || !is_thrown(name)) {
        published::add_trait(&mut strike, name, true);
    }
    if let Some(feet) = item.at("range.increment").number().filter(|_| strike.thrown.is_none()) {
        strike.add_trait(&format!("range {feet} ft"));
    } else if strike.thrown == Some(Amount::default()) {
        strike.thrown = Some(Amount::new(item.at("range.increment").or_zero()));
    }
    strike
}

/// Old files say `persistent` or `splash` in the dice or in the type, and new ones in `category`.
fn parts(item: ActorItem<'_>, roll: Node<'_>, draft: &mut Draft) -> Vec<DamagePart> {
    let dice = roll.at("damage").scalar().unwrap_or_default();
    let Ok(damage) = dice.parse::<Damage>() else {
        if !dice.is_empty() {
            let text = format!("The damage of {}, “{dice}”, could not be read.", item.name());
            draft.doubt(text, [Stat::Damage.into()]);
        }
        return Vec::new();
    };
    let mut parts = damage.parts().to_vec();
    let words = [roll.at("damageType"), roll.at("category")].map(Node::text);
    for part in &mut parts {
        for word in words.iter().flat_map(|words| words.split([' ', '-'])) {
            part.category = DamageCategory::parse(word).unwrap_or(part.category);
            if part.kind == DamageType::Untyped {
                part.kind = DamageType::read(word).unwrap_or_default();
            }
        }
        if part.kind == DamageType::Bleed {
            part.category = DamageCategory::Persistent;
        }
    }
    parts
}
