//! The rules that come before any number: choices, roll options and values set by path.

use std::mem;

use super::{
    ChangeMode, Engine, RuleElement, Truth, facts,
    paths::{self, attribute_path, level_path, normalised},
};
use crate::{
    import::{
        draft::{Draft, modifier_of_score},
        foundry::actor::slug,
        published::with_apex,
    },
    rules::{Keyword, character::Attribute},
};

/// Stands for a value that could not be worked out, so that it does not pass for 0 later on.
const UNKNOWN: &str = "unknown";

impl Engine<'_> {
    pub(super) fn set_up(&mut self, draft: &mut Draft) {
        let mut rules = mem::take(&mut self.rules);
        facts::add_numbers(&self.values, &mut self.options);
        for rule in &rules {
            match rule.key {
                "ChoiceSet" => self.take_choice(rule),
                "RollOption" => self.set_option(rule),
                "ActiveEffectLike" => self.set_value(rule, draft),
                "ActorTraits" => self.set_traits(rule, draft),
                "MartialProficiency" => {
                    let rank = self.number(rule, rule.at("value"), &[]);
                    self.values.raise(&rule.slug(), rank.unwrap_or(1));
                }
                "SpecialResource" => self.set_item_level(rule),
                _ => continue,
            }
            rule.is_read.set(true);
        }
        for rule in &mut rules {
            let listed = [rule.at("selector"), rule.at("selectors")]
                .into_iter()
                .flat_map(|list| list.texts());
            rule.selectors = listed.filter_map(|selector| self.fill(rule, selector)).collect();
        }
        self.rules = rules;
        for &attribute in Attribute::ALL {
            draft.set_attribute(
                attribute,
                self.values.number(&attribute_path(attribute)).unwrap_or(0),
            );
        }
    }

    fn set_traits(&mut self, rule: &RuleElement<'_>, draft: &mut Draft) {
        if self.applies(rule, &[], &[], draft) {
            for (field, has_it) in [("add", true), ("remove", false)] {
                let names = rule.at(field).texts().filter_map(|name| self.fill(rule, name));
                for name in names.collect::<Vec<_>>() {
                    self.options.set(format!("self:trait:{name}"), has_it);
                }
            }
        }
    }

    fn set_item_level(&mut self, rule: &RuleElement<'_>) {
        let Some(level) = self.number(rule, rule.at("level"), &[]) else { return };
        let resource = rule.slug();
        for item in self.actor.all("weapon") {
            if self.spend(10) && resource.trim_end_matches('s') == item.slug() {
                self.values.set_number(&level_path(item), level);
            }
        }
    }

    fn take_choice(&mut self, rule: &RuleElement<'_>) {
        let (prefix, choice) = (rule.at("rollOption").text(), rule.at("selection"));
        if !prefix.is_empty() {
            self.options.complete(&[&format!("{prefix}:")]);
            if let Some(choice) = choice.scalar() {
                // A choice of a compendium entry is known by the entry's name.
                let name = choice.rsplit(".Item.").next().unwrap_or_default();
                self.options.add_all(&format!("{prefix}:"), [name.to_owned(), slug(name)]);
            }
        }
        if rule.at("actorFlag").flag() == Some(true) {
            self.values.set_all(&format!("flags.pf2e.{}", rule.at("flag").text()), choice);
        }
    }

    fn set_option(&mut self, rule: &RuleElement<'_>) {
        let option = self.text(rule, "option");
        let mut truth = self.test(rule, &[]).unwrap_or(Truth::depends_on(&option, None));
        let stated = self.number(rule, rule.at("value"), &[]).map(|value| value != 0);
        let is_toggle = rule.at("toggleable").exists()
            && rule.at("toggleable").flag() != Some(false)
            && rule.at("alwaysActive").flag() != Some(true);
        if is_toggle {
            truth = truth.and(Truth::depends_on(&option, Some(stated == Some(true))));
        } else if stated == Some(false) && rule.at("alwaysActive").flag() != Some(true) {
            truth = Truth::No;
        }
        if let Some(selected) =
            rule.at("selection").scalar().or(rule.at("suboptions.0.value").scalar())
        {
            self.options.complete(&[&format!("{option}:")]);
            self.options.set(format!("{option}:{selected}"), truth.clone());
        }
        // What the target is may also be so without this rule.
        if truth != Truth::No || !option.contains(':') {
            let by_others = self.options.truth(&option).unwrap_or(Truth::No);
            self.options.set(option, by_others.or(truth));
        }
    }

    fn set_value(&mut self, rule: &RuleElement<'_>, draft: &mut Draft) {
        let Some(path) = self.fill(rule, rule.at("path").text()).map(|path| normalised(&path))
        else {
            let about = paths::could_reach(rule.at("path").text());
            let is_flag = rule.at("path").text().starts_with("flags");
            if self.applies(rule, &[], &about, draft) && !is_flag {
                draft.doubt_about(
                    &format!("The choice for {} is not in the file", rule.item.name()),
                    &about,
                );
            }
            return;
        };
        if !paths::is_accounted_for(&path) {
            let unfollowed = paths::not_followed(&path);
            if self.applies(rule, &[], &unfollowed, draft)
                && self.set_attribute(rule, &path).is_none()
            {
                rule.not_understood(&unfollowed, draft);
            }
            return;
        }
        let about = paths::built_from(&path);
        if !self.applies(rule, &[], &about, draft) {
            if self.test(rule, &[]).is_none() && about.is_empty() {
                self.values.set_text(&path, UNKNOWN.into());
            }
            return;
        }
        if path == paths::VOID_HEALING {
            self.options.set("self:negative-healing", rule.at("value").flag() == Some(true));
        }
        let value = rule.at("value");
        match (rule.mode(), self.decimal(rule, value, &[])) {
            // It is kept as what is added to the shield's own.
            (mode, _) if path == "attributes.shield.hardness" && mode != Some(ChangeMode::Add) => {
                rule.not_understood(&[], draft)
            }
            (Some(mode), Some(change)) => {
                let current =
                    self.values.text(self.actor, &path).and_then(|text| text.parse().ok());
                self.values.set_number(&path, mode.apply(current.unwrap_or(0), change));
                if !about.is_empty() && self.spend(50) {
                    facts::add_numbers(&self.values, &mut self.options);
                }
            }
            _ if !about.is_empty() || paths::COUNTS.contains(&path.as_str()) => {
                rule.not_understood(&about, draft)
            }
            (Some(ChangeMode::Override), None) if value.0.is_object() => {
                self.values.set_all(&path, value)
            }
            (Some(ChangeMode::Override), None) => {
                self.values.set_text(&path, self.text(rule, "value"))
            }
            (Some(ChangeMode::Add), None) if path == "build.languages.granted" => {
                draft.add_language(&self.text(rule, "value.slug"));
            }
            _ => self.values.set_text(&path, UNKNOWN.into()),
        }
    }

    /// How older apex items raise an attribute: by its score, or by naming it.
    fn set_attribute(&mut self, rule: &RuleElement<'_>, path: &str) -> Option<()> {
        let score = path.strip_prefix("abilities.").and_then(|rest| rest.strip_suffix(".value"));
        let named = path.ends_with(".apex").then(|| rule.at("value").text());
        let path = attribute_path(Attribute::parse(score.or(named)?)?);
        let modifier = self.values.number(&path)?;
        let changed = match score {
            Some(_) => modifier_of_score(
                rule.mode()?.apply(10 + 2 * modifier, self.decimal(rule, rule.at("value"), &[])?),
            ),
            // Modifiers that were entered by hand already count it.
            None if self.actor.at("abilities").items().next().is_some() => modifier,
            None => with_apex(modifier),
        };
        self.values.set_number(&path, changed);
        Some(())
    }
}
