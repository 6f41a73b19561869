//! Gear, coins, and what can be used only so often a day.

use super::{
    actor::{ActorItem, Carried},
    engine::Engine,
    figures,
};
use crate::{
    import::{Node, draft::Draft, published},
    library::Library,
    rules::{
        Ranged,
        character::{Bulk, Item},
        circus::Kind,
        dice::{Damage, DamageType},
    },
};

const COINS: [(&str, &str); 4] = [
    ("pp", "platinum-pieces"),
    ("gp", "gold-pieces"),
    ("sp", "silver-pieces"),
    ("cp", "copper-pieces"),
];

pub(super) fn read(engine: &Engine<'_>, draft: &mut Draft) {
    for &item in &engine.actor.items {
        let quantity = item.at("quantity").number().unwrap_or(1);
        if let Some(coin) = coin(item) {
            draft.add_coins(coin, item.at("quantity"));
        } else if item.is_gear() && quantity > 0 {
            let quantity = draft.limited(item.name(), quantity, &[]);
            let id = item.at("containerId").text();
            let mut containers = engine.actor.all("backpack").filter(|_| engine.spend(1));
            let inside = containers.find(|container| container.id() == id);
            let inside = inside.map_or("", ActorItem::name).into();
            draft.add_item(Item { quantity, inside, ..gear(item, draft) });
        }
        if let Some(uses) = uses_per_day(item) {
            draft.add_daily_use(item.name(), uses);
        }
    }
    for rule in
        engine.rules("SpecialResource").filter(|rule| rule.at("renew").flag() != Some(false))
    {
        if let Some(uses) = engine.number(rule, rule.at("max"), &[]) {
            draft.add_daily_use(rule.name(), uses);
        }
    }
}

fn coin(item: ActorItem<'_>) -> Option<&'static str> {
    let is_coin =
        item.kind == "treasure" && (item.category() == "coin" || item.at("stackGroup").is("coins"));
    let is_priced_in = |coin| {
        item.at("price.value").at(coin).number() == Some(1) || item.at("denomination").is(coin)
    };
    let found = COINS.into_iter().find(|&(coin, slug)| {
        item.kind == "treasure" && (item.slug() == slug || (is_coin && is_priced_in(coin)))
    });
    found.map(|(coin, _)| coin)
}

/// One of the library's, and how often it can be used in a day if that is limited.
pub(crate) fn item_of_library(json: Node<'_>, library: &Library) -> (Item, Option<i32>) {
    let (item, mut no_one) = (ActorItem::new(json), Draft::new("", "", Kind::Pc, 0));
    no_one.library = library.clone();
    (gear(item, &no_one), uses_per_day(item))
}

fn gear(item: ActorItem<'_>, draft: &Draft) -> Item {
    let is_ammunition = item.kind == "ammo" || item.category() == "ammo";
    // The Bulk of ammunition, or of chalk, is that of a bundle.
    let is_weightless = is_ammunition
        || item.at("price.per").or_zero() > 1
        || item.at("equipped.carryType").is("dropped");
    let mut bulk = if is_weightless { Bulk::default() } else { figures::bulk(item) };
    if item.kind == "armor" && item.carried == Carried::InUse {
        bulk = item
            .at("equippedBulk")
            .text()
            .parse()
            .ok()
            .filter(|worn| *worn != Bulk::default())
            .unwrap_or(bulk);
    }
    if item.material().is_some_and(|material| material.is_light()) && !item.is_specific() {
        bulk = match bulk.whole() {
            0 => bulk,
            whole => Bulk::light((10 * (whole - 1)).max(1)),
        };
    }
    let ignored = item.system.first_of(&["bulk.ignored", "negateBulk"]).or_zero();
    let carried = Item {
        bulk,
        ignores: Bulk::light(10 * ignored),
        consumable: item.category() != "wand"
            && (is_ammunition || item.kind == "consumable" || item.has_trait("consumable")),
        ..Item::named(published::without_runes(item.name()))
    };
    if item.is_unidentified() {
        return carried;
    }
    let grades = [item.rune("potency"), item.rune("striking"), item.rune("resilient")];
    let runes = published::runes_in_words(grades, &item.property_runes());
    let uses = item.system.first_of(&["uses", "charges"]);
    let (most, left) = (uses.at("max").or_zero(), uses.number());
    let has_several = most > 1 && carried.consumable;
    Item {
        uses: Ranged::new(if has_several { most } else { 0 }),
        used: Ranged::new(left.filter(|_| has_several).map_or(0, |left| most - left)),
        dice: dice(item),
        // Runes are most of a price, and the file has only that of the item without them.
        price: if runes.is_empty() { figures::price(item) } else { String::new() },
        traits: item.traits().collect(),
        description: figures::description(item, item.at("level").or_zero(), draft).text(),
        notes: runes,
        ..carried
    }
}

/// What a potion or an elixir rolls.
fn dice(item: ActorItem<'_>) -> Option<Damage> {
    let formula = item.system.first_of(&["damage.formula", "consume"]).text().parse().ok()?;
    let damage =
        Damage::of(formula, DamageType::read(item.at("damage.type").text()).unwrap_or_default());
    let heals = item.at("damage.kind").is("healing") || item.has_trait("healing");
    Some(if heals { damage.as_healing() } else { damage })
}

fn uses_per_day(item: ActorItem<'_>) -> Option<i32> {
    if item.is_unidentified() {
        return None;
    }
    if item.category() == "wand" {
        return Some(1);
    }
    let is_daily = ["day", "PT24H"].iter().any(|period| item.at("frequency.per").is(period));
    item.at("frequency.max").number().filter(|_| is_daily)
}
