//! Foundry VTT's pf2e actors. An NPC holds its totals; a character holds only choices.

mod attributes;
mod character;
mod equipment;
mod modifiers;
mod npc;
mod predicate;
mod ranks;
mod spells;
mod strikes;

use super::{
    ImportError, Node,
    draft::{Draft, with_quantity},
};
use crate::rules::{Check, Keyword, Skill, character::Amount, circus::Kind};

/// The keys that skills had before they were spelled out, in the order of [`Skill`].
const OLD_SKILL_KEYS: [&str; 16] = [
    "acr", "arc", "ath", "cra", "dec", "dip", "itm", "med", "nat", "occ", "prf", "rel", "soc",
    "ste", "sur", "thi",
];
const GEAR: [&str; 8] =
    ["armor", "shield", "weapon", "equipment", "consumable", "ammo", "backpack", "treasure"];

/// An actor, or one of its items.
#[derive(Clone, Copy)]
struct Actor<'a> {
    whole: Node<'a>,
    system: Node<'a>,
}

impl<'a> Actor<'a> {
    const NONE: Self = Self { whole: Node::NONE, system: Node::NONE };

    fn new(whole: Node<'a>) -> Self {
        Self { whole, system: whole.first_of(&["system", "data"]) }
    }

    fn at(self, path: &str) -> Node<'a> {
        self.system.at(path)
    }

    fn name(self) -> &'a str {
        self.whole.at("name").text()
    }

    fn kind(self) -> &'a str {
        self.whole.at("type").text()
    }

    fn has_trait(self, name: &str) -> bool {
        self.at("traits").lists(name)
    }

    fn is_improvisation(self) -> bool {
        self.at("slug").is("untrained-improvisation")
    }

    /// A strike's own damage takes it in, since it goes by the weapon's rank.
    fn is_weapon_specialization(self) -> bool {
        let slug = self.at("slug").text();
        slug.contains("weapon-specialization") && !slug.contains("eidolon")
    }

    fn items(self) -> impl Iterator<Item = Self> + Clone {
        self.whole.at("items").items().map(Self::new)
    }

    fn all(self, kind: &'a str) -> impl Iterator<Item = Self> + Clone {
        self.items().filter(move |item| item.kind() == kind)
    }

    fn one(self, kind: &'a str) -> Self {
        self.all(kind).next().unwrap_or(Self::NONE)
    }

    /// Whether an item is worn or held as it needs to be. What is not gear is always in use.
    fn is_in_use(self) -> bool {
        let equipped = self.at("equipped");
        let is_ready = match equipped.at("carryType").text() {
            "" => equipped.flag() != Some(false),
            "held" => true,
            "worn" => {
                !self.at("usage").text().starts_with("held")
                    && equipped.at("inSlot").flag() != Some(false)
            }
            _ => false,
        };
        is_ready && !(self.has_trait("invested") && equipped.at("invested").flag() == Some(false))
    }

    /// The rule elements with this `key` on every item in use, each with its item.
    fn rules(self, key: &'a str) -> impl Iterator<Item = (Self, Node<'a>)> {
        self.items().filter(|item| item.is_in_use()).flat_map(move |item| {
            let wanted = move |rule: &Node<'_>| {
                rule.at("key")
                    .text()
                    .rsplit('.')
                    .next()
                    .is_some_and(|last| last.eq_ignore_ascii_case(key))
                    && rule.at("ignored").flag() != Some(true)
            };
            item.at("rules").items().filter(wanted).map(move |rule| (item, rule))
        })
    }

    /// Fills the player's choice into a text such as `skills.{item|…rulesSelections.skill}.rank`.
    fn with_choice(self, text: &str) -> String {
        let filled = || {
            let (before, rest) = text.split_once('{')?;
            let (reference, after) = rest.split_once('}')?;
            let flag = reference.split_once("rulesSelections.")?.1;
            let choices = self.at("rules").items().filter(|rule| rule.at("key").is("ChoiceSet"));
            let named = choices.clone().find(|rule| rule.at("flag").is(flag));
            let choice = named.or(choices.clone().next())?.at("selection").text();
            (!choice.is_empty()).then(|| format!("{before}{choice}{after}"))
        };
        filled().unwrap_or_else(|| text.into())
    }
}

pub(super) fn read(root: Node<'_>) -> Result<Draft, ImportError> {
    let actor = Actor::new(root);
    if !root.at("items").exists() || !actor.at("attributes").exists() {
        return Err(ImportError::Unknown);
    }
    let kind = match actor.kind() {
        "character" => Kind::Pc,
        "npc" => Kind::Npc,
        other => return Err(ImportError::OtherActor(other.into())),
    };
    // Other game systems export actors of the same outline, but keep the level elsewhere.
    let level = actor.at("details.level").number().ok_or(ImportError::Unknown)?;
    let mut draft = Draft::new("Foundry VTT", actor.name(), kind, level);
    match kind {
        Kind::Pc => character::read(actor, &mut draft)?,
        Kind::Npc => npc::read(actor, &mut draft)?,
    }
    spells::read(actor, &mut draft);

    let build = &mut draft.sheet.build;
    let feats = actor.all("feat").chain(actor.all("action").filter(|_| kind == Kind::Npc));
    build.feats = feats.map(|feat| feat.name().into()).collect();
    let gear = actor.items().filter(|item| GEAR.contains(&item.kind()));
    build.gear =
        gear.map(|item| with_quantity(item.name(), item.at("quantity").or_zero())).collect();
    draft.sheet.health.temporary = Amount::new(actor.at("attributes.hp.temp").or_zero());
    draft
        .left_out
        .extend(actor.all("condition").map(|item| format!("The condition {}.", item.name())));
    Ok(draft)
}

/// The skill, save or Perception under a key of any age.
fn check(key: &str) -> Option<Check> {
    let old = OLD_SKILL_KEYS.iter().position(|&old| old == key);
    old.map(|index| Check::Skill(Skill::ALL[index])).or_else(|| key.replace('-', " ").parse().ok())
}
