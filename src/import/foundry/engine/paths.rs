//! The paths by which rules name an actor's data, and the numbers that rest on each.

use crate::{
    import::{
        draft::resting_on,
        foundry::actor::{ActorItem, check},
    },
    rules::{
        Keyword,
        character::{Attribute, Scope, Stat, Tradition},
    },
};

const HIT_POINTS: [&str; 4] = [
    "attributes.ancestryhp",
    "attributes.classhp",
    "attributes.flatbonushp",
    "attributes.levelbonushp",
];

pub(super) const VOID_HEALING: &str = "attributes.hp.negativeHealing";

/// The numbers outside any total that the importer takes from the actor's values.
pub(super) const COUNTS: [&str; 7] = [
    "attributes.dying.max",
    "attributes.dying.recoveryDC",
    "attributes.familiarAbilities.value",
    "attributes.hardness.value",
    "attributes.shield.hardness",
    "inventory.bulk.encumberedAfterAddend",
    "resources.focus.max",
];

/// What lies under these changes no number on a sheet. Flags are for other rules to read.
const WITHOUT_NUMBERS: [&str; 15] = [
    "attributes.emitsSound",
    "attributes.flanking.",
    "attributes.reach.",
    "attributes.shield.raised",
    "build.languages.",
    "crafting.",
    "details.ancestry.",
    "flags.",
    "initiative.tiebreakPriority",
    "inventory.bulk.maxAddend",
    "movement.terrain.",
    "proficiencies.aliases.",
    "resources.crafting.",
    "resources.investiture.",
    "resources.versatileVials.",
];

/// Whether the importer follows the value at a normalised `path`, or has no need to.
pub(super) fn is_accounted_for(path: &str) -> bool {
    !built_from(path).is_empty()
        || COUNTS.contains(&path)
        || path == VOID_HEALING
        || WITHOUT_NUMBERS.iter().any(|start| path.starts_with(start))
}

pub(super) fn attribute_path(attribute: Attribute) -> String {
    format!("abilities.{}.mod", attribute.key())
}

pub(super) fn level_path(item: ActorItem<'_>) -> String {
    format!("items.{}.level", item.id())
}

pub(super) fn rank_path(key: &str) -> String {
    format!("rank.{}", check(key).map_or_else(|| key.to_owned(), String::from))
}

/// One spelling for a path that has had several. Every rank is `rank.` and its key.
pub(crate) fn normalised(path: &str) -> String {
    let path = path.trim_start_matches("system.").trim_start_matches("data.");
    match path {
        "level.value" | "details.level" | "details.level.value" => "level".into(),
        "attributes.speed.value" | "movement.speeds.land.value" | "movement.speeds.land.base" => {
            "speed".into()
        }
        _ => match path.strip_suffix(".rank").filter(|_| !path.starts_with("flags.")) {
            Some(holder) => rank_path(holder.rsplit('.').next().unwrap_or(holder)),
            None => path.replacen("flags.system.", "flags.pf2e.", 1),
        },
    }
}

fn scopes(stats: &[Stat]) -> Vec<Scope> {
    stats.iter().copied().map(Scope::from).collect()
}

/// The numbers that a path could reach, whatever fills its blank.
pub(super) fn could_reach(path: &str) -> Vec<Scope> {
    scopes(match path {
        _ if path.starts_with("flags") => &[],
        _ if path.contains("skills.") => &[Stat::Skills],
        _ if path.contains("saves.") => &[Stat::Saves],
        _ if path.contains("defenses.") => &[Stat::Ac],
        _ if path.contains("attacks.") || path.contains("martial.") => &[Stat::Attack],
        _ if path.starts_with('{') || path.contains("abilities.") => &[Stat::AllChecks],
        _ => &[],
    })
}

/// The numbers that the importer builds from the value at a normalised `path`.
pub(super) fn built_from(path: &str) -> Vec<Scope> {
    if let Some(&attribute) = Attribute::ALL.iter().find(|&&one| attribute_path(one) == path) {
        return resting_on(attribute);
    }
    let key = path.strip_prefix("rank.");
    if let Some(check) = key.and_then(check) {
        return vec![check.into()];
    }
    scopes(match key {
        Some("unarmored" | "light" | "medium" | "heavy") => &[Stat::Ac],
        Some(key) if key == "spellcasting" || Tradition::parse(key).is_some() => {
            &[Stat::SpellAttack, Stat::SpellDc]
        }
        Some("classDC") => &[Stat::ClassDc],
        Some(_) => &[Stat::Attack],
        None if path == "speed" => &[Stat::Speed],
        None if HIT_POINTS.contains(&path) => &[Stat::HitPoints],
        None => &[],
    })
}

/// The numbers that Foundry builds from the value at a normalised `path`, and the importer does not.
pub(super) fn not_followed(path: &str) -> Vec<Scope> {
    let parts: Vec<_> = path.split('.').collect();
    scopes(match parts[..] {
        ["skills" | "saves", key, ..] => return check(key).into_iter().map(Scope::from).collect(),
        ["abilities", key, field] if field != "mod" => {
            return Attribute::parse(key).map(resting_on).unwrap_or_default();
        }
        ["build", "attributes" | "abilities", ..] => &[Stat::AllChecks],
        ["attributes", "hp", "max"] => &[Stat::HitPoints],
        ["attributes", "ac" | "dexCap", ..] => &[Stat::Ac],
        ["attributes", "speed", "total"] => &[Stat::Speed],
        ["attributes", "classDC", ..] | ["proficiencies", "classDCs", ..] => &[Stat::ClassDc],
        _ => &[],
    })
}
