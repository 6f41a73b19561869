//! One rule element, and the order in which they apply.

use std::{cell::Cell, collections::HashMap, rc::Rc};

use super::options::KnownOptions;
use crate::{
    import::{
        Node,
        draft::Draft,
        foundry::actor::{Actor, ActorItem, Carried, slug, without_brackets},
    },
    rules::{Keyword, character::Scope, keywords, words::clipped},
};

const PHASES: [&str; 4] = ["applyAEs", "beforeDerived", "afterDerived", "beforeRoll"];

keywords! {
    /// How a rule changes a value.
    pub(crate) enum ChangeMode: "a mode" {
        Multiply = "multiply", "multiply";
        Add = "add", "add";
        Subtract = "subtract", "subtract";
        Remove = "remove", "remove";
        Downgrade = "downgrade", "downgrade";
        Upgrade = "upgrade", "upgrade";
        Override = "override", "override";
    }
}

impl ChangeMode {
    fn priority(self) -> i32 {
        match self {
            Self::Multiply => 10,
            Self::Add | Self::Subtract | Self::Remove => 20,
            Self::Downgrade => 30,
            Self::Upgrade => 40,
            Self::Override => 50,
        }
    }

    pub(crate) fn apply(self, current: i32, change: f64) -> i32 {
        let current = f64::from(current);
        let changed = match self {
            Self::Multiply => current * change,
            Self::Add => current + change,
            Self::Subtract | Self::Remove => current - change,
            Self::Downgrade => current.min(change),
            Self::Upgrade => current.max(change),
            Self::Override => change,
        };
        changed.clamp(-Node::LARGEST_NUMBER, Node::LARGEST_NUMBER) as i32
    }
}

pub(crate) struct RuleElement<'a> {
    pub(crate) item: ActorItem<'a>,
    node: Node<'a>,
    pub(crate) key: &'a str,
    /// The numbers that it is for, once the engine has filled in the player's choices.
    pub(crate) selectors: Vec<String>,
    /// Whether something has taken it on, to apply it or to mark what it could change.
    pub(crate) is_read: Cell<bool>,
    /// The roll option that says its effect is on, or its item in hand.
    pub(super) needs: Option<String>,
    /// What its predicate can ask about its own item.
    pub(super) parent: Rc<KnownOptions>,
    /// The choices made on its item, by flag.
    choices: Rc<HashMap<String, Node<'a>>>,
}

impl<'a> RuleElement<'a> {
    pub(crate) fn at(&self, path: &str) -> Node<'a> {
        self.node.at(path)
    }

    pub(crate) fn whole(&self) -> Node<'a> {
        self.node
    }

    pub(crate) fn mode(&self) -> Option<ChangeMode> {
        ChangeMode::parse(self.at("mode").text())
    }

    /// Its own label, unless that is a key into Foundry's translations, or else its item's name.
    pub(crate) fn name(&self) -> &'a str {
        let label = self.at("label").text();
        let is_words = !label.is_empty() && !label.starts_with("PF2E") && !label.contains('{');
        if is_words && !self.item.is_unidentified() { label } else { self.item_name() }
    }

    /// With its item's name, if its label does not say where it is from.
    pub(crate) fn full_name(&self) -> String {
        let (name, item) = (clipped(self.name()), clipped(self.item_name()));
        if name.contains(without_brackets(&item)) { name.into() } else { format!("{item}: {name}") }
    }

    fn item_name(&self) -> &'a str {
        if self.item.kind == "effect" { self.item.effect_name() } else { self.item.name() }
    }

    /// What other rules know it by.
    pub(crate) fn slug(&self) -> String {
        match self.at("slug").text() {
            "" if self.name() == self.item.name() => self.item.slug(),
            "" => slug(self.name()),
            stated => stated.into(),
        }
    }

    /// Marks the numbers that it could have changed.
    pub(crate) fn not_understood(&self, about: &[Scope], draft: &mut Draft) {
        draft.doubt_about(&format!("{} has a rule that is not counted", self.item.name()), about);
    }

    /// What `{item|path}` and `@item.path` stand for.
    pub(super) fn of_item(&self, path: &str) -> Option<String> {
        if let Some(choice) = path.strip_prefix("flags.pf2e.rulesSelections.") {
            let (flag, within) = choice.split_once('.').unwrap_or((choice, ""));
            let stored = || self.item.whole.at(path).scalar();
            let made = self.choices.get(&slug(flag));
            return made
                .and_then(
                    |made| if within.is_empty() { made.scalar() } else { made.at(within).scalar() },
                )
                .or_else(stored);
        }
        match path {
            "id" | "_id" => Some(self.item.id()),
            "slug" => Some(self.item.slug()),
            "name" => Some(self.item.name().into()),
            "rank" => self.item.at("level").scalar(),
            "origin.level" => {
                let mut options = self.item.at("context.origin.rollOptions").texts();
                options.find_map(|option| option.strip_prefix("origin:level:")).map(String::from)
            }
            _ => self.item.at(path).scalar().or_else(|| self.item.whole.at(path).scalar()),
        }
    }

    fn order(&self) -> (usize, i32) {
        let phase = PHASES.iter().position(|phase| self.at("phase").is(phase)).unwrap_or(0);
        let usual = match self.key {
            // A choice is known before anything else is worked out.
            "ChoiceSet" => return (0, i32::MIN),
            "RollOption" => 50,
            "ItemAlteration" => 100 + self.mode().map_or(0, ChangeMode::priority),
            _ => self.mode().map_or(100, ChangeMode::priority),
        };
        (phase, self.at("priority").number().unwrap_or(usual))
    }
}

/// The rules of every item that is in use or could be drawn.
pub(super) fn in_order<'a>(actor: &Actor<'a>) -> Vec<RuleElement<'a>> {
    let mut rules = Vec::new();
    // The sheet applies conditions itself, and a consumable does nothing until it is used.
    let is_passive =
        |item: &&ActorItem<'_>| !["condition", "consumable", "ammo"].contains(&item.kind);
    // A stat block's numbers already count its gear.
    let counts = |item: &&ActorItem<'_>| !(actor.is_npc() && item.is_gear());
    let has_rules = |item: &&ActorItem<'_>| item.at("rules").items().next().is_some();
    for &item in actor.items.iter().filter(is_passive).filter(counts).filter(has_rules) {
        let (parent, choices) = (Rc::new(parent_options(actor, item)), Rc::new(choices(item)));
        for node in item.at("rules").items() {
            let is_waived = |need| node.at(need).flag() == Some(false);
            let needs = match item.carried {
                _ if node.at("ignored").flag() == Some(true) => continue,
                _ if item.is_uninvested() && !is_waived("requiresInvestment") => continue,
                _ if item.kind == "effect" => Some(item.effect_option()),
                Carried::Away if !is_waived("requiresEquipped") => continue,
                Carried::Undrawn if !is_waived("requiresEquipped") => Some(item.holding_option()),
                _ => None,
            };
            rules.push(RuleElement {
                item,
                node,
                key: key(node),
                selectors: Vec::new(),
                is_read: Cell::new(false),
                needs,
                parent: Rc::clone(&parent),
                choices: Rc::clone(&choices),
            });
        }
    }
    rules.sort_by_cached_key(RuleElement::order);
    rules
}

/// Old files write `PF2E.RuleElement.FlatModifier`.
fn key(rule: Node<'_>) -> &str {
    rule.at("key").text().rsplit('.').next().unwrap_or_default()
}

fn choices(item: ActorItem<'_>) -> HashMap<String, Node<'_>> {
    let (mut choices, unnamed) = (HashMap::new(), item.slug());
    for rule in item.at("rules").items() {
        let (flag, made) = match key(rule) {
            "ChoiceSet" => (rule.at("flag").text(), rule.at("selection")),
            "RollOption" => {
                (rule.at("option").text(), rule.first_of(&["selection", "suboptions.0.value"]))
            }
            _ => continue,
        };
        if made.exists() {
            choices.insert(if flag.is_empty() { unnamed.clone() } else { slug(flag) }, made);
        }
    }
    choices
}

fn parent_options(actor: &Actor<'_>, item: ActorItem<'_>) -> KnownOptions {
    let mut options = KnownOptions::default();
    options.complete(&["parent:slug:", "parent:tag:", "parent:trait:", "parent:granter:slug:"]);
    options.add(format!("parent:slug:{}", item.slug()));
    options.add_all("parent:tag:", item.at("traits.otherTags").texts());
    options.add_all("parent:trait:", item.traits());
    options.add_all("parent:granter:slug:", actor.granter_of(item).map(ActorItem::slug));
    options.set("parent:equipped", item.carried == Carried::InUse);
    // An effect keeps what was so of whoever made it.
    options.add_all("parent:", item.at("context.origin.rollOptions").texts());
    for (option, path) in
        [("badge:value", "badge"), ("level", "level"), ("hands-held", "equipped.handsHeld")]
    {
        if let Some(number) = item.at(path).number() {
            options.set_number(format!("parent:{option}"), number);
        }
    }
    options
}
