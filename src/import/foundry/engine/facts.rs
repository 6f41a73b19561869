//! The roll options that follow from what an actor is and has.

use super::{
    options::{KnownOptions, Truth},
    paths::attribute_path,
    values::ActorValues,
};
use crate::{
    import::foundry::actor::{Actor, Carried, slug},
    rules::{Check, Keyword, character::Attribute},
};

/// The families of options that the file settles.
const SETTLED: [&str; 24] = [
    "class:",
    "feat:",
    "feature:",
    "ancestry:",
    "heritage:",
    "background:",
    "deity",
    "armor:",
    "skill:",
    "save:",
    "defense:",
    "attribute:",
    "self:level",
    "self:type:",
    "self:trait:",
    "self:mode:",
    "self:size:",
    "self:armored",
    "self:ancestry:",
    "self:heritage:",
    "self:caster",
    "self:negative-healing",
    "self:shield:equipped",
    // Assurance replaces the roll, and so is no modifier to it.
    "substitute:",
];
/// Foundry's key for each, and its name.
pub(crate) const SIZES: [(&str, &str); 6] = [
    ("tiny", "tiny"),
    ("sm", "small"),
    ("med", "medium"),
    ("lg", "large"),
    ("huge", "huge"),
    ("grg", "gargantuan"),
];

pub(super) fn of_actor(actor: &Actor<'_>, level: i32) -> KnownOptions {
    let mut options = KnownOptions::default();
    options.complete(&SETTLED);
    options.set_number("self:level", level);
    options.add(format!("self:type:{}", actor.whole.at("type").text()));
    let traits = actor.system.first_of(&["traits.traits", "traits"]);
    options.add_all("self:trait:", traits.texts());

    for &item in &actor.items {
        match item.kind {
            "feat" if item.category().ends_with("feature") => {
                options.add(format!("feature:{}", item.slug()))
            }
            // A file that does not say which it is may mean either.
            "feat" if item.category().is_empty() => {
                options
                    .add_all("", ["feat", "feature"].map(|kind| format!("{kind}:{}", item.slug())));
            }
            "feat" | "class" | "background" => {
                options.add(format!("{}:{}", item.kind, item.slug()))
            }
            "ancestry" | "heritage" => {
                options.add_all(
                    "",
                    ["", "self:"].map(|own| format!("{own}{}:{}", item.kind, item.slug())),
                );
                options.add_all("self:trait:", item.traits());
            }
            "deity" => {
                options.add_all(
                    "deity",
                    ["".into(), format!(":{}", item.slug()), format!(":primary:{}", item.slug())],
                );
                options.add_all("deity:primary:favored-weapon:", item.at("weapons").texts());
                options.add_all("deity:primary:font:", item.at("font").texts());
            }
            "spellcastingEntry" => {
                options.add("self:caster");
                options.add_all("self:caster:tradition:", item.at("tradition").texts());
            }
            "effect" | "condition" => {
                let is_effect = item.kind == "effect";
                let option = if is_effect {
                    item.effect_option()
                } else {
                    format!("self:condition:{}", item.slug())
                };
                if let Some(value) = item.at(if is_effect { "badge" } else { "value" }).number() {
                    options.set_number(&option, value);
                }
                options.set(&option, Truth::depends_on(&option, Some(!item.has_expired())));
            }
            _ if item.carried == Carried::Undrawn => {
                let option = item.holding_option();
                options.set(&option, Truth::depends_on(&option, Some(false)));
            }
            _ if item.is_shield() && item.carried == Carried::InUse => {
                options.add("self:shield:equipped")
            }
            _ => {}
        }
    }
    let size = SIZES.iter().position(|(key, _)| *key == actor.size()).unwrap_or(2);
    options.add(format!("self:size:{}", SIZES[size].1));
    options.set_number("self:size", size as i32);
    let is_undead = options.truth("self:trait:undead").is_some();
    options.add(if is_undead { "self:mode:undead" } else { "self:mode:living" });
    options.set("self:negative-healing", is_undead);
    add_armor(actor, &mut options);
    options
}

fn add_armor(actor: &Actor<'_>, options: &mut KnownOptions) {
    let Some(armor) = actor.worn_armor() else { return };
    options.set("self:armored", armor.category() != "unarmored");
    options.add("armor:equipped");
    options.add(format!("armor:id:{}", armor.id()));
    options.add(format!("armor:slug:{}", armor.slug()));
    options.add(format!("armor:category:{}", armor.category()));
    options.add_all("armor:group:", armor.at("group").texts());
    options.add_all("armor:base:", armor.at("baseItem").texts());
    options.add_all("armor:trait:", armor.traits());
    options.add_all("armor:rune:property:", armor.property_runes());
}

/// The options that follow from ranks and attributes, as they now stand.
pub(super) fn add_numbers(values: &ActorValues, options: &mut KnownOptions) {
    for check in Check::standard() {
        let key = String::from(check.clone());
        let option = match check {
            Check::Perception => "perception:rank".into(),
            Check::Save(_) => format!("save:{key}:rank"),
            _ => format!("skill:{}:rank", slug(&key)),
        };
        options.set_number(option, values.rank(&key) as i32);
    }
    for (family, keys) in [
        ("defense", ["unarmored", "light", "medium", "heavy"]),
        ("attack", ["unarmed", "simple", "martial", "advanced"]),
    ] {
        for key in keys {
            options.set_number(format!("{family}:{key}:rank"), values.rank(key) as i32);
        }
    }
    for &attribute in Attribute::ALL {
        let modifier = values.number(&attribute_path(attribute)).unwrap_or(0);
        options.set_number(format!("attribute:{}", attribute.key()), modifier);
        options.set_number(format!("attribute:{}:mod", attribute.key()), modifier);
    }
}
