//! The actor's data as rules read and change it, by path.

use std::collections::HashMap;

use super::paths::{attribute_path, normalised, rank_path};
use crate::{
    import::{
        Node,
        draft::{Draft, rank},
        foundry::actor::Actor,
    },
    rules::{Check, Keyword, Rank, character::Attribute},
};

/// Under paths as [`normalised`] gives them.
pub(crate) struct ActorValues {
    numbers: HashMap<String, i32>,
    texts: HashMap<String, String>,
}

impl ActorValues {
    pub(super) fn new(actor: &Actor<'_>, draft: &Draft) -> Self {
        let mut values = Self { numbers: HashMap::new(), texts: HashMap::new() };
        let (ancestry, class) = (actor.one("ancestry"), actor.one("class"));
        let speed =
            if actor.is_npc() { actor.at("attributes.speed") } else { ancestry.at("speed") };
        for (path, number) in [
            ("level", draft.level),
            ("speed", speed.or_zero()),
            ("attributes.ancestryhp", ancestry.at("hp").or_zero()),
            ("attributes.classhp", class.at("hp").or_zero()),
            ("attributes.hardness.value", actor.at("attributes.hardness").or_zero()),
            ("attributes.shield.hardness", 0),
            ("attributes.dying.max", 4),
            ("attributes.dying.recoveryDC", 10),
        ] {
            values.set_number(path, number);
        }
        for &attribute in Attribute::ALL {
            values.set_number(&attribute_path(attribute), draft.attribute(attribute));
        }
        values.set_text("class.slug", class.slug());
        values.set_text("details.class.trait", class.slug());
        values.set_text("details.ancestry.trait", ancestry.slug());
        values.gather_ranks(actor);
        values
    }

    /// The ranks that the file states outright, from the many places where it does.
    fn gather_ranks(&mut self, actor: &Actor<'_>) {
        let class = actor.one("class");
        let own = [
            "skills",
            "saves",
            "martial",
            "proficiencies.attacks",
            "proficiencies.defenses",
            "proficiencies.traditions",
        ];
        let by_class = ["savingThrows", "attacks", "defenses"].map(|path| class.at(path));
        let by_features = actor.items.iter().map(|item| item.at("subfeatures.proficiencies"));
        for table in own.map(|path| actor.at(path)).into_iter().chain(by_class).chain(by_features) {
            for (key, entry) in table.entries().filter(|(key, _)| *key != "other") {
                self.raise(key, entry.at("rank").number().unwrap_or(entry.or_zero()));
            }
        }
        for skill in actor.items.iter().flat_map(|item| item.at("trainedSkills").texts()) {
            self.raise(skill, 1);
        }
        for check in Check::standard() {
            self.raise(&String::from(check), 0);
        }
        let perception = actor.system.first_of(&["perception.rank", "attributes.perception.rank"]);
        self.raise("perception", perception.or_zero().max(class.at("perception").or_zero()));
        self.raise("spellcasting", class.at("spellcasting").or_zero());
        self.raise("classDC", class.at("classDC").number().unwrap_or(1));
    }

    pub(crate) fn raise(&mut self, key: &str, to: i32) {
        let best = self.numbers.entry(rank_path(key)).or_default();
        *best = to.max(*best);
    }

    /// Under a key such as `stealth`, `light`, `martial` or `spellcasting`.
    pub(crate) fn rank(&self, key: &str) -> Rank {
        rank(self.number(&rank_path(key)).unwrap_or(0))
    }

    pub(crate) fn number(&self, path: &str) -> Option<i32> {
        self.numbers.get(path).copied()
    }

    pub(super) fn set_number(&mut self, path: &str, number: i32) {
        self.numbers.insert(path.into(), number);
    }

    pub(super) fn set_text(&mut self, path: &str, text: String) {
        self.numbers.remove(path);
        self.texts.insert(path.into(), text);
    }

    /// Each value inside an object goes under a path of its own.
    pub(super) fn set_all(&mut self, path: &str, value: Node<'_>) {
        if value.0.is_object() {
            for (key, inner) in value.entries() {
                self.set_all(&format!("{path}.{key}"), inner);
            }
        } else if let Some(number) = value.number() {
            self.set_number(path, number);
        } else if let Some(text) = value.scalar() {
            self.set_text(path, text);
        }
    }

    pub(super) fn text(&self, actor: &Actor<'_>, path: &str) -> Option<String> {
        let path = normalised(path);
        let unlisted_rank = || path.starts_with("rank.").then_some(0);
        match self.number(&path).or_else(unlisted_rank) {
            Some(number) => Some(number.to_string()),
            None => {
                let stored = if path.starts_with("flags.") { actor.whole } else { actor.system };
                self.texts.get(&path).cloned().or_else(|| stored.at(&path).scalar())
            }
        }
    }
}
