//! Items and weapons: from the library, or from what Bigtop knows without one.

use super::{BareName, add_daily_use, introduced, names};
use crate::{
    import::{
        Node, foundry,
        published::{self, KnownArmor, KnownWeapon},
    },
    library::{Entry, EntryKind, Library},
    rules::{
        ModifierType, Ranged,
        character::{Bulk, Creature, DailyUse, Item, NamedModifier, Stat, Strike},
        dice::{Damage, DamageType, Dice, Formula},
    },
};

/// Gear with one of these words in its name is used up.
const CONSUMABLES: [&str; 9] =
    ["potion", "elixir", "scroll", "oil", "mutagen", "antidote", "antiplague", "rations", "arrows"];
/// What the common remedies heal, by grade.
const HEALING: [(&str, &str, &str); 10] = [
    ("healing potion", "minor", "1d8"),
    ("healing potion", "lesser", "2d8 + 5"),
    ("healing potion", "moderate", "3d8 + 10"),
    ("healing potion", "greater", "6d8 + 20"),
    ("healing potion", "major", "8d8 + 30"),
    ("elixir of life", "minor", "1d6"),
    ("elixir of life", "lesser", "3d6 + 6"),
    ("elixir of life", "moderate", "5d6 + 12"),
    ("elixir of life", "greater", "7d6 + 18"),
    ("elixir of life", "major", "8d6 + 21"),
];

/// With what its name alone tells.
pub(crate) fn known_item(name: &str) -> Item {
    let (lower, base) = (name.to_lowercase(), published::without_runes(name));
    let healing =
        HEALING.iter().find(|(remedy, grade, _)| lower.contains(remedy) && lower.contains(grade));
    let weapon = KnownWeapon::named(&base).map(|known| known.bulk);
    Item {
        bulk: Bulk::light(weapon.or(KnownArmor::named(&base).map(|known| known.bulk)).unwrap_or(0)),
        consumable: lower.split([' ', ',']).any(|word| CONSUMABLES.contains(&word)),
        dice: healing.and_then(|(.., dice)| format!("{dice} healing").parse().ok()),
        ..Item::named(name)
    }
}

/// The strike of one of the common weapons.
pub(crate) fn known_weapon(name: &str) -> Option<Strike> {
    let known = KnownWeapon::named(name)?;
    Some(strike(known.name, known.die, known.damage_type, known.range, known.traits()))
}

pub(super) fn weapon_of(entry: &Entry) -> Option<Strike> {
    weapon_in_use(entry, false)
}

/// A combination weapon has other dice and traits in melee.
fn weapon_in_use(entry: &Entry, is_in_melee: bool) -> Option<Strike> {
    let json = entry.json().ok().filter(|json| json["type"] == "weapon")?;
    let system = Node::new(&json).at("system");
    let mode = Some(system.at("meleeUsage"))
        .filter(|melee| is_in_melee && melee.exists())
        .unwrap_or(system);
    let sides = mode.at("damage.die").text().trim_start_matches('d').parse().unwrap_or(0);
    let kind = DamageType::read(mode.first_of(&["damage.damageType", "damage.type"]).text())
        .unwrap_or_default();
    let mut strike =
        strike(&entry.name, sides, kind, mode.at("range").or_zero(), mode.at("traits").texts());
    strike.proficiency.item = Ranged::new(system.at("runes.potency").or_zero());
    strike.striking = Ranged::new(system.at("runes.striking").or_zero());
    Some(strike)
}

/// A die with no `sides` is 1 point of damage.
fn strike<'a>(
    name: &str,
    sides: i32,
    kind: DamageType,
    range: i32,
    traits: impl Iterator<Item = &'a str>,
) -> Strike {
    let formula: Formula =
        if (1..=100).contains(&sides) { Dice::new(1, sides).into() } else { 1.into() };
    let mut strike = Strike { damage: Some(Damage::of(formula, kind)), ..Strike::named(name) };
    traits.for_each(|name| published::add_trait(&mut strike, name, true));
    if range > 0 {
        strike.set_ranged(true);
        strike.add_trait(&format!("range {range} ft"));
    }
    strike
}

pub(super) fn fill_items(name: &str, entry: &Entry, creature: &mut Creature) -> bool {
    let Ok(json) = entry.json() else { return false };
    let (mut published, per_day) = foundry::item_of_library(Node::new(&json), entry.library());
    published.description = introduced(&published.description, name, entry);
    let build = &mut creature.sheet.build;
    let mut has_gained = false;
    for item in build.gear.iter_mut().filter(|item| item.name == name) {
        // Runes are most of a price.
        let has_runes = item.name.contains('+') || item.notes.starts_with('+');
        let price = if has_runes { String::new() } else { published.price.clone() };
        let completed = item.clone().completed_by(Item { price, ..published.clone() });
        has_gained |= completed != *item;
        *item = completed;
    }
    if let Some(uses) = per_day.filter(|_| has_gained) {
        add_daily_use(
            DailyUse { name: name.into(), per_day: Ranged::new(uses), ..DailyUse::default() },
            build,
        );
    }
    has_gained
}

/// Those that an import did not know, and those with nothing typed but a name.
pub(super) fn fill_strikes(creature: &mut Creature, library: &Library) -> Vec<BareName> {
    let mut filled = Vec::new();
    for place in 0..creature.sheet.build.strikes.len() {
        let build = &creature.sheet.build;
        let old = build.strikes[place].clone();
        let is_in_doubt = build.to_confirm.iter().any(|one| one.is_about_the_traits_of(&old));
        if !is_in_doubt && !old.has_no_dice_of_its_own() {
            continue;
        }
        let entry = names::find(library, EntryKind::Gear, old.key(), build);
        let Some(known) =
            entry.and_then(|entry| weapon_in_use(&entry, old.key().ends_with("Melee")))
        else {
            continue;
        };
        let mut new = old.with_facts_of(&known);
        if is_in_doubt {
            keep_totals(&old, &mut new, creature);
            creature.sheet.build.to_confirm.retain(|one| !one.is_about_the_traits_of(&old));
        }
        if is_in_doubt || new != old {
            filled.push(BareName { kind: EntryKind::Gear, name: old.key().into() });
            creature.sheet.build.strikes[place] = new;
        }
    }
    filled
}

/// The export's totals already count a trait such as finesse or propulsive.
fn keep_totals(old: &Strike, new: &mut Strike, creature: &Creature) {
    let stats = creature.stats();
    let totals =
        |strike: &Strike| [stats.attack(strike, 0).total(), stats.damage_modifiers(strike).total()];
    let (before, after) = (totals(old), totals(new));
    for (place, stat) in [Stat::Attack, Stat::Damage].into_iter().enumerate() {
        let gap = before[place] - after[place];
        if gap != 0 {
            new.modifiers.push(NamedModifier::new(
                "In the export",
                vec![stat.into()],
                ModifierType::Untyped,
                gap,
            ));
        }
    }
}
