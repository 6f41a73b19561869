//! An actor and its items, under the field names of any version.

use std::collections::{HashMap, HashSet};

use crate::{
    import::{
        Node,
        published::{Material, rune_grade},
    },
    rules::{Check, Keyword, Skill},
};

/// The keys that skills had before they were spelled out, in the order of [`Skill`].
const OLD_SKILL_KEYS: [&str; 16] = [
    "acr", "arc", "ath", "cra", "dec", "dip", "itm", "med", "nat", "occ", "prf", "rel", "soc",
    "ste", "sur", "thi",
];
const GEAR: [&str; 9] = [
    "armor",
    "shield",
    "weapon",
    "equipment",
    "consumable",
    "ammo",
    "backpack",
    "treasure",
    "book",
];

pub(super) struct Actor<'a> {
    pub(super) whole: Node<'a>,
    pub(super) system: Node<'a>,
    /// With whatever is attached to another item, such as a shield boss.
    pub(super) items: Vec<ActorItem<'a>>,
    /// By the roll option that each sets.
    pub(super) effects: HashMap<String, ActorItem<'a>>,
}

impl<'a> Actor<'a> {
    pub(super) fn new(whole: Node<'a>) -> Self {
        let mut items = Vec::new();
        for node in whole.at("items").items() {
            let item = ActorItem::new(node);
            items.push(item);
            let attached = item.at("subitems").items().map(ActorItem::new);
            items.extend(attached.map(|part| ActorItem { carried: item.carried, ..part }));
        }
        let replaced: HashSet<_> = items
            .iter()
            .flat_map(|item| item.at("subfeatures.suppressedFeatures").texts())
            .collect();
        items.retain(|item| !replaced.contains(item.source()));
        let effects = items
            .iter()
            .filter(|item| item.kind == "effect")
            .map(|&item| (item.effect_option(), item))
            .collect();
        Self { whole, system: system_of(whole), items, effects }
    }

    pub(super) fn at(&self, path: &str) -> Node<'a> {
        self.system.at(path)
    }

    /// Whether it is a stat block, which holds its totals.
    pub(super) fn is_npc(&self) -> bool {
        self.whole.at("type").is("npc") || self.is_hazard()
    }

    pub(super) fn is_hazard(&self) -> bool {
        self.whole.at("type").is("hazard")
    }

    pub(super) fn all(&self, kind: &str) -> impl Iterator<Item = ActorItem<'a>> + Clone {
        self.items.iter().copied().filter(move |item| item.kind == kind)
    }

    /// The first item of a kind, or else one in which every field is absent.
    pub(super) fn one(&self, kind: &str) -> ActorItem<'a> {
        self.all(kind).next().unwrap_or(ActorItem::new(Node::NONE))
    }

    /// Foundry's key for it, such as `med`.
    pub(super) fn size(&self) -> &'a str {
        let stated = [self.one("ancestry").at("size"), self.at("traits.size")];
        stated.into_iter().flat_map(Node::texts).next().unwrap_or("med")
    }

    pub(super) fn granter_of(&self, item: ActorItem<'_>) -> Option<ActorItem<'a>> {
        let id = Some(item.granter_id()).filter(|id| !id.is_empty())?;
        self.items.iter().copied().find(|other| other.whole.0["_id"] == id)
    }

    /// The one in hand, or else the first that is carried.
    pub(super) fn shield(&self) -> Option<ActorItem<'a>> {
        let carried =
            self.items.iter().filter(|item| item.is_shield() && item.carried != Carried::Away);
        carried.min_by_key(|item| item.carried != Carried::InUse).copied()
    }

    pub(super) fn worn_armor(&self) -> Option<ActorItem<'a>> {
        self.all("armor").find(|armor| armor.carried == Carried::InUse && !armor.is_shield())
    }
}

fn system_of(document: Node<'_>) -> Node<'_> {
    document.first_of(&["system", "data"])
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Carried {
    /// Worn or held as it needs to be. What is not gear is always in use.
    InUse,
    /// Something to hold, which is sheathed or packed for now.
    Undrawn,
    Away,
}

/// A feat, a spell, a piece of gear or anything else that an actor has.
#[derive(Clone, Copy, Debug)]
pub(super) struct ActorItem<'a> {
    pub(super) whole: Node<'a>,
    pub(super) system: Node<'a>,
    pub(super) kind: &'a str,
    pub(super) carried: Carried,
}

impl<'a> ActorItem<'a> {
    pub(super) fn new(whole: Node<'a>) -> Self {
        let kind = whole.at("type").text();
        let item = Self { whole, system: system_of(whole), kind, carried: Carried::InUse };
        if item.is_gear() { Self { carried: item.how_carried(), ..item } } else { item }
    }

    fn how_carried(self) -> Carried {
        let (equipped, usage) = (self.at("equipped"), self.at("usage").text());
        let is_for_holding = usage.starts_with("held")
            || (usage.is_empty()
                && (self.kind == "weapon" || self.is_shield())
                && !self.is_handwraps());
        // `worngloves` and `wornarmor` go in a slot; plain `worn` does not.
        let has_a_slot = usage.is_empty() || (usage.starts_with("worn") && usage != "worn");
        match equipped.at("carryType").text() {
            "" if equipped.flag() != Some(false) => Carried::InUse,
            "dropped" => Carried::Away,
            "held" if self.kind == "armor" && !self.is_shield() => Carried::Away,
            "held" if usage.starts_with("worn") => Carried::Away,
            "held" | "attached" | "implanted" | "installed" => Carried::InUse,
            _ if is_for_holding => Carried::Undrawn,
            "worn"
                if (!has_a_slot && self.kind != "armor")
                    || equipped.at("inSlot").flag() != Some(false) =>
            {
                Carried::InUse
            }
            _ => Carried::Away,
        }
    }

    pub(super) fn at(self, path: &str) -> Node<'a> {
        self.system.at(path)
    }

    pub(super) fn exists(self) -> bool {
        self.whole.exists()
    }

    /// The name that its owner knows it by.
    pub(super) fn name(self) -> &'a str {
        if !self.is_unidentified() {
            return self.true_name();
        }
        match (self.at("identification.unidentified.name").text(), self.kind) {
            ("", "armor") => "Unidentified armour",
            ("", "shield") => "Unidentified shield",
            ("", "weapon") => "Unidentified weapon",
            ("", _) => "Unidentified item",
            (seeming, _) => seeming,
        }
    }

    fn true_name(self) -> &'a str {
        self.whole.at("name").text()
    }

    /// Whether what it is, is still the GM's secret.
    pub(super) fn is_unidentified(self) -> bool {
        !["", "identified"].contains(&self.at("identification.status").text())
    }

    /// A name may be translated; a slug never is. Compendium files have none, but English names.
    pub(super) fn slug(self) -> String {
        match self.at("slug").text() {
            "" => slug(without_brackets(self.true_name())),
            stated => stated.into(),
        }
    }

    pub(super) fn id(self) -> String {
        match self.whole.at("_id").text() {
            "" => slug(self.true_name()),
            stated => stated.into(),
        }
    }

    /// The compendium entry that it was made from.
    fn source(self) -> &'a str {
        self.whole.first_of(&["_stats.compendiumSource", "flags.core.sourceId"]).text()
    }

    pub(super) fn traits(self) -> impl Iterator<Item = &'a str> {
        // Old files keep a trait that Foundry did not know as free text.
        let custom = self.at("traits.custom").text().split([',', ';']).map(str::trim);
        self.at("traits").texts().chain(custom.filter(|name| !name.is_empty()))
    }

    pub(super) fn has_trait(self, name: &str) -> bool {
        self.at("traits").lists(name)
    }

    pub(super) fn category(self) -> &'a str {
        let paths = ["category", "armorType", "weaponType", "featType", "consumableType"];
        self.system.first_of(&paths).text()
    }

    pub(super) fn is_gear(self) -> bool {
        GEAR.contains(&self.kind)
    }

    pub(super) fn is_shield(self) -> bool {
        self.kind == "shield" || (self.kind == "armor" && self.category() == "shield")
    }

    pub(super) fn is_handwraps(self) -> bool {
        const HANDWRAPS: &str = "handwraps-of-mighty-blows";
        self.at("traits.otherTags").lists(HANDWRAPS) || self.slug().contains(HANDWRAPS)
    }

    /// Whether its magic is asleep for want of investment. Runes make armour need it.
    pub(super) fn is_uninvested(self) -> bool {
        (self.has_trait("invested") || (self.kind == "armor" && self.rune("potency") > 0))
            && self.at("equipped.invested").flag() == Some(false)
    }

    /// The grade of the `potency`, `striking` or `resilient` rune. Old files give it by name.
    pub(super) fn rune(self, name: &str) -> i32 {
        let old = if name == "resilient" { "resiliency" } else { name };
        let rune = self.system.first_of(&[&format!("runes.{name}"), &format!("{old}Rune")]);
        rune.number().unwrap_or_else(|| rune_grade(rune.text()))
    }

    pub(super) fn property_runes(self) -> Vec<String> {
        let old = (1..=4).map(|slot| self.at(&format!("propertyRune{slot}")));
        [self.at("runes.property")].into_iter().chain(old).flat_map(Node::texts).map(slug).collect()
    }

    /// Whether it is a named magic item, whose numbers already count its material.
    pub(super) fn is_specific(self) -> bool {
        self.at("specific").exists() && self.at("specific").flag() != Some(false)
    }

    pub(super) fn material(self) -> Option<Material> {
        let name = self.system.first_of(&["material.type", "preciousMaterial"]).text();
        let grade = self.system.first_of(&["material.grade", "preciousMaterialGrade"]).text();
        Material::read(&format!("{name} {grade}"))
    }

    /// The id of the item that brought it.
    pub(super) fn granter_id(self) -> &'a str {
        self.whole.first_of(&["flags.pf2e.grantedBy.id", "flags.system.grantedBy.id"]).text()
    }

    /// An effect's name without its `Effect:` or `Stance:`.
    pub(super) fn effect_name(self) -> &'a str {
        self.name().split_once(": ").map_or(self.name(), |(_, name)| name)
    }

    pub(super) fn has_expired(self) -> bool {
        self.at("expired").flag() == Some(true)
    }

    /// The roll option that says it is in hand.
    pub(super) fn holding_option(self) -> String {
        format!("holding:{}", self.id())
    }

    /// The roll option that an effect sets.
    pub(super) fn effect_option(self) -> String {
        let slug = self.slug();
        let bare = slug.split_once("effect-").or(slug.split_once("stance-"));
        format!("self:effect:{}", bare.map_or(slug.as_str(), |(_, rest)| rest))
    }
}

/// `Witch's Armaments` and `greaterFlaming` become `witchs-armaments` and `greater-flaming`.
pub(super) fn slug(name: &str) -> String {
    slug::slugify(spaced(name).replace(['\'', '’'], ""))
}

/// `EldritchNails` becomes `Eldritch Nails`.
pub(super) fn spaced(name: &str) -> String {
    let mut text = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && text.ends_with(char::is_lowercase) {
            text.push(' ');
        }
        text.push(letter);
    }
    text
}

/// `Assurance (Athletics)` becomes `Assurance`.
pub(super) fn without_brackets(name: &str) -> &str {
    name.split_once(" (").map_or(name, |(bare, _)| bare)
}

/// The skill, lore, save or Perception under a key of any age.
pub(super) fn check(key: &str) -> Option<Check> {
    match OLD_SKILL_KEYS.iter().position(|&old| old == key) {
        Some(index) => Some(Check::Skill(Skill::ALL[index])),
        None => key.replace('-', " ").parse().ok(),
    }
}
