//! Proficiency ranks, gathered from the many places where a character's file grants them.

use std::collections::HashMap;

use super::{Document, check, modifiers::amount};
use crate::{
    import::{
        Node,
        draft::{Draft, rank},
    },
    rules::{Rank, character::Target},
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

    pub(super) fn gather(actor: Document<'_>, draft: &mut Draft) -> Self {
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
        for (item, rule) in actor.rules("ActiveEffectLike") {
            ranks.apply(item, rule, class, draft);
        }
        ranks
    }

    /// A rule that sets `system.skills.stealth.rank` or the like.
    fn apply(
        &mut self,
        item: Document<'_>,
        rule: Node<'_>,
        class: Document<'_>,
        draft: &mut Draft,
    ) {
        let path = item.with_choice(rule.at("path").text());
        let Some((_, key)) = path.strip_suffix(".rank").and_then(|path| path.rsplit_once('.'))
        else {
            return;
        };
        let holds = holds(rule.at("predicate"), class.at("slug").text(), draft.level);
        match (holds, amount(rule.at("value"), draft.level)) {
            (Some(false), _) => {}
            (Some(true), Some(value))
                if !path.contains('{')
                    && (rule.at("mode").is("upgrade") || rule.at("mode").is("override")) =>
            {
                self.raise(key, value);
            }
            _ => {
                let about = check(key).map(Target::from);
                let what = about.as_ref().map_or("a proficiency".into(), Target::to_string);
                draft.doubt(format!("{} may raise the rank of {what}.", item.name()), about);
            }
        }
    }
}

/// Whether a predicate is true, if it asks about nothing but class and level.
fn holds(predicate: Node<'_>, class: &str, level: i32) -> Option<bool> {
    let statement = |statement: Node<'_>| {
        let at_least = statement.at("gte");
        match statement.text().strip_prefix("class:") {
            Some(wanted) => Some(wanted == class),
            None if at_least.cell(0).is("self:level") => Some(level >= at_least.cell(1).number()?),
            None => None,
        }
    };
    let answers: Vec<_> = predicate.items().map(statement).collect();
    if answers.contains(&Some(false)) {
        Some(false)
    } else {
        answers.iter().all(Option::is_some).then_some(true)
    }
}
