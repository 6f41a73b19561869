//! Proficiency ranks, gathered from the many places where a character's file grants them.

use std::collections::HashMap;

use super::{Actor, check, modifiers::amount, predicate::Facts};
use crate::{
    import::{
        Node,
        draft::{Draft, rank},
    },
    rules::{Rank, character::Scope},
};

/// The best rank under each key: `stealth`, `light`, `martial`, `spellcasting`.
#[derive(Default)]
pub(super) struct Ranks(HashMap<String, Rank>);

impl Ranks {
    pub(super) fn get(&self, key: &str) -> Rank {
        self.0.get(key).copied().unwrap_or_default()
    }

    fn raise(&mut self, key: &str, to: i32) {
        let key = check(key).map_or_else(|| key.to_owned(), String::from);
        let best = self.0.entry(key).or_default();
        *best = rank(to).max(*best);
    }

    fn raise_all(&mut self, table: Node<'_>) {
        for (key, entry) in table.entries().filter(|(key, _)| *key != "other") {
            self.raise(key, entry.at("rank").number().unwrap_or(entry.or_zero()));
        }
    }

    pub(super) fn gather(actor: Actor<'_>, draft: &mut Draft) -> Self {
        let (mut ranks, class) = (Self::default(), actor.one("class"));
        for path in
            ["skills", "saves", "martial", "proficiencies.attacks", "proficiencies.defenses"]
        {
            ranks.raise_all(actor.at(path));
        }
        ranks.raise(
            "perception",
            actor.system.first_of(&["perception.rank", "attributes.perception.rank"]).or_zero(),
        );
        for path in ["savingThrows", "attacks", "defenses"] {
            ranks.raise_all(class.at(path));
        }
        for key in ["perception", "spellcasting"] {
            ranks.raise(key, class.at(key).or_zero());
        }
        ranks.raise("classDC", class.at("classDC").number().unwrap_or(1));
        for item in actor.items() {
            item.at("trainedSkills").texts().for_each(|skill| ranks.raise(skill, 1));
            ranks.raise_all(item.at("subfeatures.proficiencies"));
        }
        let facts = Facts::new(actor, draft.level);
        for (item, rule) in actor.rules("ActiveEffectLike") {
            ranks.apply(item, rule, &facts, draft);
        }
        ranks
    }

    /// A rule that sets `system.skills.stealth.rank` or the like.
    fn apply(&mut self, item: Actor<'_>, rule: Node<'_>, facts: &Facts<'_>, draft: &mut Draft) {
        let path = item.with_choice(rule.at("path").text());
        let Some((_, key)) = path.strip_suffix(".rank").and_then(|path| path.rsplit_once('.'))
        else {
            return;
        };
        match (facts.allow(rule), amount(rule.at("value"), draft.level)) {
            (Some(false), _) => {}
            (Some(true), Some(value))
                if !path.contains('{')
                    && (rule.at("mode").is("upgrade") || rule.at("mode").is("override")) =>
            {
                self.raise(key, value);
            }
            _ => {
                let about = check(key).map(Scope::from);
                let what = about.as_ref().map_or("a proficiency".into(), Scope::to_string);
                draft.doubt(format!("{} may raise the rank of {what}.", item.name()), about);
            }
        }
    }
}
