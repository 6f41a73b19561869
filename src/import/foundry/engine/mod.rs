//! Works out what an actor's rule elements come to, in the order that Foundry applies them.
//!
//! Rules that set a value or a roll option are applied once, as the engine starts. The rest are
//! asked for by whatever builds a number, with what it knows of that number.

mod element;
mod expression;
mod facts;
mod options;
mod paths;
mod predicate;
mod setup;
mod values;

use std::cell::Cell;

pub(super) use self::{
    element::{ChangeMode, RuleElement},
    expression::evaluate,
    facts::SIZES,
    options::{Circumstance, KnownOptions, Truth},
    paths::normalised,
};
use self::{predicate::PredicateReader, values::ActorValues};
use super::actor::{Actor, ActorItem};
use crate::{
    import::{Node, draft::Draft},
    rules::character::Scope,
};

/// A level 20 character takes some tens of thousands.
const MOST_STEPS: usize = 3_000_000;
const MOST_RULES: usize = 3_000;

/// What is known besides the character, such as the weapon that a damage roll is for.
pub(super) type RollSubject<'a> = &'a [&'a KnownOptions];

pub(super) struct Engine<'a> {
    pub(super) actor: &'a Actor<'a>,
    /// In the order in which they apply.
    rules: Vec<RuleElement<'a>>,
    pub(super) values: ActorValues,
    options: KnownOptions,
    steps: Cell<usize>,
}

impl<'a> Engine<'a> {
    /// `draft` has its attributes, which rules may change.
    pub(super) fn start(actor: &'a Actor<'a>, draft: &mut Draft) -> Self {
        let mut engine = Self {
            actor,
            rules: element::in_order(actor),
            values: ActorValues::new(actor, draft),
            options: facts::of_actor(actor, draft.level),
            steps: Cell::new(0),
        };
        engine.set_up(draft);
        engine
    }

    /// Whether it gave up, on a file with more work in it than any character has.
    pub(super) fn is_spent(&self) -> bool {
        self.steps.get() > MOST_STEPS || self.rules.len() > MOST_RULES
    }

    /// Counts work done, and says whether there may be more.
    pub(super) fn spend(&self, steps: usize) -> bool {
        self.steps.set(self.steps.get().saturating_add(steps));
        !self.is_spent()
    }

    pub(super) fn all_rules(&self) -> &[RuleElement<'a>] {
        &self.rules
    }

    /// The rules with this `key`, for a reader that will take on only some of them.
    pub(super) fn offered(&self, key: &str) -> impl Iterator<Item = &RuleElement<'a>> {
        let rules = if self.spend(self.rules.len() / 16) { &self.rules[..] } else { &[] };
        rules.iter().filter(move |rule| rule.key == key)
    }

    /// The rules with this `key`. Whoever asks must apply each, or mark what it could change.
    pub(super) fn rules(&self, key: &str) -> impl Iterator<Item = &RuleElement<'a>> {
        self.offered(key).inspect(|rule| rule.is_read.set(true))
    }

    /// The same, for those that select one of a number's `domains`.
    pub(super) fn selecting(&self, key: &str, domains: &[String]) -> Vec<&RuleElement<'a>> {
        let found = self.offered(key).filter(|rule| self.selects(rule, domains));
        found.inspect(|rule| rule.is_read.set(true)).collect()
    }

    pub(super) fn selects(&self, rule: &RuleElement<'_>, domains: &[String]) -> bool {
        self.spend(rule.selectors.len()) && rule.selectors.iter().any(|one| domains.contains(one))
    }

    /// The creature's traits, as rules have left them.
    pub(super) fn traits(&self) -> impl Iterator<Item = &str> {
        let heals_by_void = self.has("self:negative-healing") && !self.has("self:trait:undead");
        self.options.endings("self:trait:").chain(heals_by_void.then_some("void healing"))
    }

    /// Whether the character has this roll option as the file stands.
    pub(super) fn has(&self, option: &str) -> bool {
        self.options.truth(option).is_some_and(|truth| truth.holds_now())
    }

    /// The same, for an option that a rule may have set for only some `domains`.
    pub(super) fn has_for(&self, option: &str, domains: &[&str]) -> bool {
        let is_for = |rule: &RuleElement<'_>| {
            let domain = rule.at("domain").text();
            rule.at("option").is(option)
                && (["", "all"].contains(&domain) || domains.contains(&domain))
        };
        self.has(option) && self.rules("RollOption").any(is_for)
    }

    /// Whether `rule` applies to a roll. `None` if its predicate is not understood.
    pub(super) fn test(&self, rule: &RuleElement<'_>, subject: RollSubject<'_>) -> Option<Truth> {
        self.judge(rule, rule.at("predicate"), subject, true)
    }

    /// Whether `rule` applies as the file stands, outside any roll.
    pub(super) fn holds(&self, rule: &RuleElement<'_>, subject: RollSubject<'_>) -> bool {
        self.judge(rule, rule.at("predicate"), subject, false)
            .is_some_and(|truth| truth.holds_now())
    }

    /// Whether `subject` meets the `definition` of a rule.
    pub(super) fn defines(&self, rule: &RuleElement<'_>, subject: RollSubject<'_>) -> Option<bool> {
        Some(self.judge(rule, rule.at("definition"), subject, false)?.holds_now())
    }

    fn judge(
        &self,
        rule: &RuleElement<'_>,
        predicate: Node<'_>,
        subject: RollSubject<'_>,
        is_roll: bool,
    ) -> Option<Truth> {
        if !self.spend(predicate.size()) {
            return Some(Truth::No);
        }
        let known = [subject, &[&rule.parent, &self.options]].concat();
        let judge = PredicateReader { known: &known, is_roll, fill: &|text| self.fill(rule, text) };
        let is_available = rule.needs.as_deref().map_or(Truth::Yes, |option| judge.option(option));
        match judge.test(predicate)? {
            // The words on its switch would give away what the item is.
            Truth::Depends(_) if rule.item.is_unidentified() => Some(Truth::No),
            truth => Some(is_available.and(truth)),
        }
    }

    /// Whether a rule that cannot be a switch on the sheet applies as the file stands. If that is
    /// in doubt, or will not last, it marks the numbers that the rule is `about`.
    pub(super) fn applies(
        &self,
        rule: &RuleElement<'_>,
        subject: RollSubject<'_>,
        about: &[Scope],
        draft: &mut Draft,
    ) -> bool {
        let Some(truth) = self.judge(rule, rule.at("predicate"), subject, false) else {
            rule.not_understood(about, draft);
            return false;
        };
        if truth == Truth::No && !about.is_empty() && self.test(rule, subject) != Some(Truth::No) {
            draft.leave_out("Changes for some situations, which have no switch", rule.item.name());
        }
        if let Truth::Depends(circumstances) = &truth
            && !about.is_empty()
        {
            let name = rule.item.name();
            if circumstances.iter().any(|one| one.is_on.is_none()) {
                rule.not_understood(about, draft);
            } else if !truth.holds_now() {
                draft.leave_out("Changes for some situations, which have no switch", name);
            } else if circumstances.iter().any(|one| one.effect().is_some()) {
                let text =
                    format!("{name} is counted, and has no switch. Import again when it ends.");
                draft.doubt(text, about.to_vec());
            }
        }
        // A value that is set by path may stay unknown until something needs it.
        let mut values = [rule.at("value"), rule.at("override")].into_iter().flat_map(Node::texts);
        if truth.holds_now()
            && rule.key != "ActiveEffectLike"
            && values.any(|value| self.fill(rule, value).is_none())
        {
            draft.doubt_about(
                &format!("The choice for {} is not in the file", rule.item.name()),
                about,
            );
            return false;
        }
        truth.holds_now()
    }

    /// A field of `rule` as text, with its references filled in. Blank if one leads nowhere.
    pub(super) fn text(&self, rule: &RuleElement<'_>, field: &str) -> String {
        self.fill(rule, rule.at(field).text()).unwrap_or_default()
    }

    /// Fills in references such as `{item|flags.pf2e.rulesSelections.skill}`.
    pub(super) fn fill(&self, rule: &RuleElement<'_>, mut text: &str) -> Option<String> {
        const LONGEST: usize = 2_000;
        let mut filled = String::new();
        while let Some((before, rest)) = text.split_once('{') {
            let (reference, after) = rest.split_once('}')?;
            let (holder, path) = reference.split_once('|')?;
            filled += before;
            filled += &self.look_up(rule, holder, path)?;
            text = after;
            if filled.len() > LONGEST || !self.spend(1) {
                return None;
            }
        }
        Some(filled + text)
    }

    /// A feature may make an item at a level of its own, as an alchemist does their vials.
    pub(super) fn level_of(&self, item: ActorItem<'_>) -> i32 {
        self.values.number(&paths::level_path(item)).unwrap_or(item.at("level").or_zero())
    }

    fn look_up(&self, rule: &RuleElement<'_>, holder: &str, path: &str) -> Option<String> {
        match holder {
            "actor" => self.values.text(self.actor, path).or_else(|| self.of_belongings(path)),
            "armor" => self.of_belongings(&format!("wornArmor.{path}")),
            "item" if path == "timesTaken" && self.spend(self.actor.items.len()) => {
                let is_same = |feat: &ActorItem<'_>| feat.slug() == rule.item.slug();
                Some(self.actor.all("feat").filter(is_same).count().to_string())
            }
            "item" if paths::normalised(path) == "level" => {
                Some(self.level_of(rule.item).to_string())
            }
            "item" => rule.of_item(&paths::normalised(path)),
            "rule" => rule.at(path).scalar(),
            _ => None,
        }
    }

    /// What a path such as `wornArmor.system.acBonus` or `conditions.doomed.value` stands for.
    fn of_belongings(&self, path: &str) -> Option<String> {
        let path = paths::normalised(path);
        let (holder, path) = path.split_once('.').filter(|_| self.spend(self.actor.items.len()))?;
        let (item, path) = match (holder, path) {
            ("wornArmor", _) => (self.actor.worn_armor()?, path),
            ("heldShield", _) => (self.actor.shield()?, path),
            ("attributes", "shield.ac") => (self.actor.shield()?, "acBonus"),
            ("conditions", _) => {
                let (name, _) = path.split_once('.')?;
                (self.actor.all("condition").find(|item| item.slug() == name)?, "value")
            }
            _ => return None,
        };
        match path.trim_start_matches("system.") {
            "runes.potency" if item.is_uninvested() => Some("0".into()),
            "runes.potency" => Some(item.rune("potency").to_string()),
            path => item.at(path).scalar(),
        }
    }

    /// A number, a formula or a list of brackets, rounded towards zero.
    pub(super) fn number(
        &self,
        rule: &RuleElement<'_>,
        value: Node<'_>,
        subject: RollSubject<'_>,
    ) -> Option<i32> {
        self.decimal(rule, value, subject).map(|number| number as i32)
    }

    pub(super) fn decimal(
        &self,
        rule: &RuleElement<'_>,
        value: Node<'_>,
        subject: RollSubject<'_>,
    ) -> Option<f64> {
        let value = self.bracket(rule, value, subject)?;
        let text = if value.exists() { self.fill(rule, &value.scalar()?)? } else { "0".into() };
        if !self.spend(text.len() / 8) {
            return None;
        }
        expression::evaluate(&text, &|reference| self.reference(rule, reference, subject))
    }

    /// The value of the bracket that the character falls in. Any other value is itself.
    pub(super) fn bracket<'n>(
        &self,
        rule: &RuleElement<'_>,
        value: Node<'n>,
        subject: RollSubject<'_>,
    ) -> Option<Node<'n>> {
        if !value.exists() {
            return None;
        }
        if !value.at("brackets").exists() {
            return Some(value);
        }
        let field = value.at("field").texts().next().unwrap_or("actor|level").replace('|', ".");
        let measure = self.reference(rule, &field, subject)? as i32;
        let holds = |bracket: &Node<'_>| {
            let (start, end) = (bracket.at("start").or_zero(), bracket.at("end").number());
            self.spend(1) && measure >= start && end.is_none_or(|end| measure <= end)
        };
        Some(
            value
                .at("brackets")
                .items()
                .find(holds)
                .map_or(Node::NONE, |bracket| bracket.at("value")),
        )
    }

    fn reference(
        &self,
        rule: &RuleElement<'_>,
        reference: &str,
        subject: RollSubject<'_>,
    ) -> Option<f64> {
        let (holder, path) = match reference.split_once('.') {
            Some((holder @ ("actor" | "armor" | "item" | "rule" | "weapon" | "spell"), path)) => {
                (holder, path)
            }
            Some(("blast", path)) => ("weapon", path),
            _ => ("actor", reference),
        };
        if let "weapon" | "spell" = holder {
            let name = format!("{holder}.{}", paths::normalised(path));
            return subject.iter().find_map(|known| known.number(&name)).map(f64::from);
        }
        match self.look_up(rule, holder, path) {
            Some(text) if text == "true" || text == "false" => Some(f64::from(text == "true")),
            Some(text) => text.parse().ok(),
            // A count that no feat has added to.
            None if holder == "actor" && path.starts_with("flags.") => Some(0.0),
            None => None,
        }
    }
}
