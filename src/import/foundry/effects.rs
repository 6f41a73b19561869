//! The effect that a spell or a feat links to, which only the library has.

use serde_json::{Value, json};

use super::{StandIn, actor::ActorItem, markup::linked_entry};
use crate::{
    import::{Node, draft::Draft},
    library::EntryKind,
    rules::{
        ModifierType, Traits,
        character::{Condition, NamedModifier, SheetEffect, Stat, Strike},
        is_default,
    },
};

/// A bonus against one of these needs no switch, since whatever is rolled against has its traits.
const TRAITS: [&str; 12] = [
    "auditory",
    "curse",
    "death",
    "disease",
    "emotion",
    "fear",
    "illusion",
    "incapacitation",
    "mental",
    "poison",
    "sleep",
    "visual",
];

pub(super) struct LinkedEffect(Value);

impl LinkedEffect {
    /// `link` is an effect's id or its name.
    pub(super) fn find(link: &str, draft: &Draft) -> Option<Self> {
        let mut json = linked_entry(link, EntryKind::Effect, &draft.library)?.json().ok()?;
        let own = ActorItem::new(Node::new(&json)).effect_option().replace("self:effect:", "");
        for rule in json["system"]["rules"].as_array_mut().into_iter().flatten() {
            // Its own name as a predicate only asks Foundry's user which roll it is for.
            if rule["predicate"] == json!([own]) {
                rule["predicate"] = json!([]);
            }
        }
        Some(Self(json))
    }

    fn item(&self) -> ActorItem<'_> {
        ActorItem::new(Node::new(&self.0))
    }

    pub(super) fn name(&self) -> &str {
        self.item().effect_name()
    }

    pub(super) fn depends_on_its_level(&self) -> bool {
        let rules = self.item().at("rules").0.to_string();
        ["item.level", "item.rank", "item|", "parent:level"].iter().any(|word| rules.contains(word))
    }

    /// As it would be on anyone. `None` if it changes nothing that a sheet has.
    pub(super) fn at(&self, level: i32, draft: &Draft) -> Option<SheetEffect> {
        let mut stand_in = StandIn::new(draft.level, &draft.sheet.build);
        // Two of each sort, so that a bonus to both is one to the whole sort.
        for (name, ranged) in [("Sword", false), ("Axe", false), ("Bow", true), ("Sling", true)] {
            stand_in.add_strike(&Strike { ranged, ..Strike::named(name) }, None);
        }
        stand_in.add(json!({ "type": "spell" }), "A spell, for a bonus to spell attacks");
        let mut json = self.0.clone();
        json["system"]["level"] = level.into();
        stand_in.add(json, self.item().name());
        let mut build = stand_in.read(&draft.library).ok()?.sheet.build;
        let mut effect =
            build.effects.into_iter().find(|one| one.name == self.name())?.switched_off();
        let bare = SheetEffect {
            name: effect.name.clone(),
            rounds: effect.rounds,
            ..SheetEffect::default()
        };
        effect.modifiers.retain(|one| one.strikes.names.is_empty());
        effect.damage.retain(|one| one.strikes.names.is_empty());
        effect.modifiers.extend(build.modifiers.drain(..).filter_map(against_a_trait));
        self.add_what_is_granted(&mut effect, draft);
        if effect == bare {
            return None;
        }
        if self.item().name().starts_with("Stance") && is_default(&effect.traits) {
            effect.traits = Traits::from_iter(["stance"]);
        }
        Some(effect)
    }

    /// Conditions, a shield of force, and a bonus to a spell's damage.
    fn add_what_is_granted(&self, effect: &mut SheetEffect, draft: &Draft) {
        for rule in self.item().at("rules").items() {
            let to_strikes =
                effect.modifiers.iter_mut().find(|one| one.to.contains(&Stat::Damage.into()));
            if let Some(bonus) = to_strikes.filter(|_| {
                rule.at("key").is("FlatModifier") && rule.at("selector").lists("damage")
            }) && !bonus.to.contains(&Stat::SpellDamage.into())
            {
                bonus.to.push(Stat::SpellDamage.into());
            }
            if let Some(ac) =
                rule.at("value.ac").number().filter(|_| rule.at("path").text().ends_with(".shield"))
            {
                let to = vec![Stat::Ac.into()];
                effect.modifiers.push(NamedModifier::new("", to, ModifierType::Circumstance, ac));
            }
            let granted =
                linked_entry(rule.at("uuid").text(), EntryKind::Condition, &draft.library);
            if let Some(granted) = granted.filter(|_| !rule.at("predicate").exists()) {
                let is_its_value = |change: &Node<'_>| change.at("property").is("badge-value");
                let value =
                    rule.at("alterations").items().find(is_its_value).map_or(Some(1), Node::number);
                effect
                    .conditions
                    .set(Condition::from(granted.name.to_string()), value.unwrap_or(0));
            }
        }
    }
}

/// The switch for “this effect, fear” as a part of the effect.
fn against_a_trait(modifier: NamedModifier) -> Option<NamedModifier> {
    let (_, against) =
        modifier.when.split_once(", ").filter(|(_, against)| TRAITS.contains(against))?;
    let with = Traits::from_iter([against]);
    Some(NamedModifier { name: String::new(), with, off: false, when: String::new(), ..modifier })
}
