//! Gear, coins, and what can be used only so often a day.

use super::{
    actor::{ActorItem, Carried},
    engine::Engine,
    figures,
};
use crate::{
    import::{draft::Draft, published},
    rules::{
        character::{Bulk, Item},
        dice::{Damage, DamageType},
        words::join,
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
            draft.add_item(Item { quantity, ..gear(item) });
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

fn gear(item: ActorItem<'_>) -> Item {
    let is_ammunition = item.kind == "ammo" || item.category() == "ammo";
    // The Bulk of ammunition is that of a bundle.
    let is_weightless = is_ammunition || item.at("equipped.carryType").is("dropped");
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
    let grades = [item.rune("potency"), item.rune("striking"), item.rune("resilient")];
    let runes = published::runes_in_words(grades, &item.property_runes());
    let charges = item.system.first_of(&["uses.max", "charges.max"]).or_zero();
    let charges = (charges > 1).then(|| format!("{charges} uses each"));
    Item {
        bulk,
        consumable: item.category() != "wand"
            && (is_ammunition || item.kind == "consumable" || item.has_trait("consumable")),
        dice: dice(item),
        notes: join([runes].into_iter().filter(|runes| !runes.is_empty()).chain(charges), "; "),
        ..Item::named(published::without_runes(item.name()))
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
    if item.category() == "wand" {
        return Some(1);
    }
    let is_daily = ["day", "PT24H"].iter().any(|period| item.at("frequency.per").is(period));
    item.at("frequency.max").number().filter(|_| is_daily)
}
