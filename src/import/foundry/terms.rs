//! The terms that rules add to one number, after other rules have adjusted them.

use super::engine::{Circumstance, Engine, KnownOptions, RuleElement, Truth};
use crate::{
    import::draft::Draft,
    rules::{
        Keyword, ModifierType, Traits,
        character::{Attribute, NamedModifier, Scope, Stat},
        dice::{DamageCategory, DamagePart, DamageType, Dice},
    },
};

/// One number on the sheet, as rules see it.
#[derive(Clone)]
pub(super) struct Statistic {
    pub(super) scope: Scope,
    /// The selectors that reach it.
    pub(super) domains: Vec<String>,
    pub(super) options: KnownOptions,
    /// The parts of it that the sheet works out itself, and that rules may adjust.
    pub(super) counted: Vec<RuleTerm>,
}

impl Statistic {
    pub(super) fn new(scope: impl Into<Scope>, domains: &str) -> Self {
        let domains = domains.split_whitespace().map(String::from).collect();
        Self { scope: scope.into(), domains, options: KnownOptions::default(), counted: Vec::new() }
    }

    pub(super) fn about(&self) -> &[Scope] {
        std::slice::from_ref(&self.scope)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TermKind {
    Modifier(ModifierType),
    /// Stands in for the number's own attribute, if it is better or `is_forced`.
    Attribute {
        which: Option<Attribute>,
        is_forced: bool,
    },
    /// Stands in for the number's own proficiency bonus, if it is better.
    Proficiency,
    /// The value is how many there are.
    Dice {
        sides: i32,
    },
}

pub(super) const UNTYPED: TermKind = TermKind::Modifier(ModifierType::Untyped);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct RuleTerm {
    pub(super) name: String,
    /// What an adjustment knows it by.
    pub(super) slug: String,
    pub(super) tags: Vec<String>,
    pub(super) kind: TermKind,
    pub(super) value: i32,
    /// Empty if it always counts.
    pub(super) when: Vec<Circumstance>,
    /// The traits of what it counts against, if any one of them is all that it needs.
    pub(super) against: Traits,
    /// `None` is the weapon's own.
    pub(super) damage_type: Option<DamageType>,
    pub(super) category: DamageCategory,
    /// `true` is for a critical hit alone, and `false` for every hit, but never doubled.
    pub(super) critical: Option<bool>,
}

impl RuleTerm {
    pub(super) fn new(name: &str, slug: &str, kind: TermKind, value: i32) -> Self {
        Self {
            name: name.into(),
            slug: slug.into(),
            tags: Vec::new(),
            kind,
            value,
            when: Vec::new(),
            against: Traits::default(),
            damage_type: None,
            category: DamageCategory::Direct,
            critical: None,
        }
    }

    pub(super) fn of_attribute(attribute: Attribute, value: i32) -> Self {
        Self::new(attribute.short(), attribute.key(), UNTYPED, value)
    }

    pub(super) fn item_bonus(name: &str, slug: &str, value: i32) -> Self {
        Self::new(name, slug, TermKind::Modifier(ModifierType::Item), value)
    }

    /// One that only a roll can tell, such as `target:condition:off-guard`.
    pub(super) fn only_when(self, option: &str) -> Self {
        Self { when: vec![Circumstance { option: option.into(), is_on: None }], ..self }
    }

    /// With what a modifier and damage dice have in common.
    pub(super) fn of_rule(
        engine: &Engine<'_>,
        rule: &RuleElement<'_>,
        kind: TermKind,
        value: i32,
    ) -> Self {
        let categories = ["damageCategory", "category", "damageType"];
        let category = categories
            .into_iter()
            .find_map(|field| DamageCategory::parse(&engine.text(rule, field)));
        Self {
            damage_type: DamageType::read(&engine.text(rule, "damageType")),
            category: category.unwrap_or_default(),
            critical: rule.at("critical").flag(),
            tags: rule.at("tags").texts().map(String::from).collect(),
            ..Self::new(&rule.full_name(), &rule.slug(), kind, value)
        }
    }

    /// What it adds to a damage roll. An untyped part takes the weapon's type.
    pub(super) fn as_damage(&self) -> DamagePart {
        let formula = match self.kind {
            TermKind::Dice { sides } => Dice::new(self.value.max(1) as usize, sides).into(),
            _ => self.value.into(),
        };
        let kind = self.damage_type.unwrap_or_default();
        let category =
            if kind == DamageType::Bleed { DamageCategory::Persistent } else { self.category };
        DamagePart { formula, kind, category }
    }

    /// Whether it is a plain number, which the sheet stacks with its other modifiers.
    pub(super) fn is_modifier(&self) -> bool {
        matches!(self.kind, TermKind::Modifier(_))
            && (self.damage_type, self.category, self.critical)
                == (None, DamageCategory::Direct, None)
    }

    pub(super) fn as_modifier(&self, to: Vec<Scope>) -> NamedModifier {
        let kind = match self.kind {
            TermKind::Modifier(kind) => kind,
            _ => ModifierType::Untyped,
        };
        NamedModifier::new(&self.name, to, kind, self.value)
    }

    /// What an adjustment's predicate can ask about it.
    pub(super) fn options(&self) -> KnownOptions {
        let mut options = KnownOptions::assuming(&self.when);
        options.complete(&["bonus:", "penalty:", "modifier:", "dice:", "damage:"]);
        let (noun, kind) = match self.kind {
            TermKind::Dice { .. } => ("dice", "untyped"),
            TermKind::Attribute { .. } => ("modifier", "ability"),
            TermKind::Proficiency => ("bonus", "proficiency"),
            TermKind::Modifier(kind) if self.value < 0 => ("penalty", kind.key()),
            TermKind::Modifier(ModifierType::Untyped) => ("modifier", "untyped"),
            TermKind::Modifier(kind) => ("bonus", kind.key()),
        };
        options.add(format!("{noun}:type:{kind}"));
        options.add(format!("{noun}:slug:{}", self.slug));
        options.add_all(&format!("{noun}:tag:"), &self.tags);
        options.add_all(&format!("{noun}:damage:type:"), self.damage_type.map(DamageType::key));
        options.set_number(format!("{noun}:value"), self.value);
        options.add_all("damage:type:", self.damage_type.map(DamageType::key));
        options.add(format!("damage:category:{}", self.category.key()));
        options
    }
}

/// The `built_in` terms of a number and those from rules, each as adjusted.
pub(super) fn gather(
    engine: &Engine<'_>,
    statistic: &Statistic,
    built_in: Vec<RuleTerm>,
    draft: &mut Draft,
) -> Vec<RuleTerm> {
    let mut terms = built_in;
    for rule in engine.selecting("FlatModifier", &statistic.domains) {
        let Some(when) = circumstances(engine, rule, statistic, draft) else { continue };
        engine.spend(terms.len());
        match flat_modifier(engine, rule, statistic, draft) {
            Some(term) => {
                let is_a_defence = Scope::from(Stat::Saves).covers(&statistic.scope);
                let against = traits_asked(rule).filter(|_| is_a_defence && engine.actor.is_npc());
                add_once(
                    &mut terms,
                    RuleTerm { when, against: against.unwrap_or_default(), ..term },
                )
            }
            None => not_counted(rule, &when, statistic, draft),
        }
    }
    let offered = engine.offered("AdjustModifier");
    let adjustments: Vec<_> =
        offered.filter(|rule| engine.selects(rule, &statistic.domains)).collect();
    let adjuster = Adjuster { engine, statistic, adjustments: &adjustments };
    let mut adjusted = Vec::new();
    for term in terms {
        adjusted.extend(adjuster.all_forms(&term, draft));
    }
    for term in &statistic.counted {
        let mut forms = adjuster.all_forms(term, draft);
        // A better bonus of a type replaces the sheet's own. Any other change is a difference.
        if term.kind == UNTYPED || forms[0].value <= term.value {
            (forms[0].kind, forms[0].value) = (UNTYPED, forms[0].value - term.value);
        }
        adjusted.append(&mut forms);
    }
    adjusted.retain(|term| term.value != 0 || matches!(term.kind, TermKind::Attribute { .. }));
    adjusted
}

/// The traits in a predicate that asks for one of them and nothing more.
fn traits_asked(rule: &RuleElement<'_>) -> Option<Traits> {
    const BARE: &str =
        "arcane curse death disease divine emotion fear magical mental occult primal";
    let [only] = rule.at("predicate").items().collect::<Vec<_>>()[..] else { return None };
    let options: Vec<_> =
        if only.at("or").exists() { only.at("or").items().collect() } else { vec![only] };
    let traits = options.into_iter().map(|option| match option.text() {
        "item:magical" => Some("magical"),
        bare if BARE.split(' ').any(|one| one == bare) || DamageType::parse(bare).is_some() => {
            Some(bare)
        }
        other => other.strip_prefix("item:trait:"),
    });
    traits.collect()
}

/// When `rule` applies to `statistic`, or `None` if it never does.
pub(super) fn circumstances(
    engine: &Engine<'_>,
    rule: &RuleElement<'_>,
    statistic: &Statistic,
    draft: &mut Draft,
) -> Option<Vec<Circumstance>> {
    let truth = engine.test(rule, &[&statistic.options]);
    if truth.is_none() {
        rule.not_understood(statistic.about(), draft);
    }
    truth?.circumstances()
}

/// A rule whose value is not understood puts a total in doubt only if it counts now.
pub(super) fn not_counted(
    rule: &RuleElement<'_>,
    when: &[Circumstance],
    statistic: &Statistic,
    draft: &mut Draft,
) {
    if when.iter().all(|one| one.is_on == Some(true)) {
        rule.not_understood(statistic.about(), draft);
    } else {
        draft.leave_out("Situational modifiers that could not be worked out", rule.item.name());
    }
}

fn flat_modifier(
    engine: &Engine<'_>,
    rule: &RuleElement<'_>,
    statistic: &Statistic,
    draft: &Draft,
) -> Option<RuleTerm> {
    let number = |field| engine.number(rule, rule.at(field), &[&statistic.options]);
    let which = Attribute::parse(&engine.text(rule, "ability"));
    let (kind, value) = match rule.at("type").text() {
        "ability" => {
            let value = number("value").or(which.map(|which| draft.attribute(which)))?;
            let which = which.filter(|&which| draft.attribute(which) == value);
            (TermKind::Attribute { which, is_forced: rule.at("force").flag() == Some(true) }, value)
        }
        "proficiency" => (TermKind::Proficiency, number("value")?),
        "potency" => (TermKind::Modifier(ModifierType::Item), number("value")?),
        other => (ModifierType::parse(other).map_or(UNTYPED, TermKind::Modifier), number("value")?),
    };
    let value = value.max(number("min").unwrap_or(value));
    Some(RuleTerm::of_rule(engine, rule, kind, value.min(number("max").unwrap_or(value))))
}

/// Two copies of one feat or item do not add up.
fn add_once(terms: &mut Vec<RuleTerm>, new: RuleTerm) {
    let is_copy = |old: &&mut RuleTerm| {
        old.slug == new.slug && **old == RuleTerm { value: old.value, ..new.clone() }
    };
    match terms.iter_mut().find(is_copy) {
        Some(old) if new.value.abs() > old.value.abs() => *old = new,
        Some(_) => {}
        None => terms.push(new),
    }
}

struct Adjuster<'a> {
    engine: &'a Engine<'a>,
    statistic: &'a Statistic,
    adjustments: &'a [&'a RuleElement<'a>],
}

impl Adjuster<'_> {
    /// `term` as adjusted, and what each situational adjustment would add to that.
    fn all_forms(&self, term: &RuleTerm, draft: &mut Draft) -> Vec<RuleTerm> {
        let (usual, situational) = self.adjust(term, draft);
        let mut forms = vec![usual.clone()];
        let TermKind::Modifier(kind) = term.kind else { return forms };
        for (name, more) in situational {
            let when = [term.when.clone(), more].concat();
            let changed =
                RuleTerm { name, ..self.adjust(&RuleTerm { when, ..term.clone() }, draft).0 };
            let gain = changed.value - usual.value;
            let new_forms = if changed.damage_type != usual.damage_type && changed.value != 0 {
                let undone = RuleTerm {
                    kind: UNTYPED,
                    value: -usual.value,
                    damage_type: usual.damage_type,
                    ..changed.clone()
                };
                vec![undone, changed]
            } else if kind != ModifierType::Untyped && gain > 0 && usual.value >= 0 {
                // The better of two bonuses of a type replaces the other.
                vec![changed]
            } else {
                vec![RuleTerm { kind: UNTYPED, value: gain, ..changed }]
            };
            for form in new_forms {
                if !forms
                    .iter()
                    .any(|old| *old == RuleTerm { name: old.name.clone(), ..form.clone() })
                {
                    forms.push(form);
                }
            }
        }
        forms
    }

    /// `term` after the adjustments that hold whenever it does, and the names and circumstances
    /// of those that need more. A term that is suppressed comes to 0.
    fn adjust(
        &self,
        term: &RuleTerm,
        draft: &mut Draft,
    ) -> (RuleTerm, Vec<(String, Vec<Circumstance>)>) {
        let (mut adjusted, mut situational, mut is_suppressed) = (term.clone(), Vec::new(), false);
        let options = term.options();
        let subject = [&options, &self.statistic.options];
        for &rule in self.adjustments {
            if !self.engine.spend(1) {
                break;
            }
            let is_named = rule.at("slug").is(&term.slug);
            let is_for_any = !rule.at("slug").exists() && Attribute::parse(&term.slug).is_none();
            if !is_named && !is_for_any {
                continue;
            }
            let truth = self.engine.test(rule, &subject);
            if is_named || truth != Some(Truth::No) {
                rule.is_read.set(true);
            }
            let change = || rule.mode().zip(self.engine.decimal(rule, rule.at("value"), &subject));
            match truth {
                Some(Truth::No) => {}
                Some(Truth::Depends(more)) => situational.push((rule.full_name(), more)),
                Some(Truth::Yes) if rule.at("suppress").flag() == Some(true) => {
                    is_suppressed = true
                }
                Some(Truth::Yes) => {
                    let damage_type = DamageType::read(&self.engine.text(rule, "damageType"));
                    adjusted.damage_type = damage_type.or(adjusted.damage_type);
                    match change() {
                        Some((mode, change)) => adjusted.value = mode.apply(adjusted.value, change),
                        None if rule.at("value").exists() => {
                            not_counted(rule, &term.when, self.statistic, draft)
                        }
                        None => {}
                    }
                }
                None => not_counted(rule, &term.when, self.statistic, draft),
            }
        }
        if is_suppressed {
            adjusted = RuleTerm { kind: UNTYPED, value: 0, ..adjusted };
        }
        (adjusted, situational)
    }
}

/// Turns the terms that stand in for a part of a number into what they add to it. Returns the
/// attribute that always stands in, if one does.
pub(super) fn settle(
    terms: &mut Vec<RuleTerm>,
    attribute: i32,
    proficiency: i32,
) -> Option<Attribute> {
    let (mut attribute, mut replacement) = (attribute, None);
    for term in terms.iter().filter(|term| term.when.is_empty()) {
        if let TermKind::Attribute { which: Some(which), is_forced } = term.kind
            && (is_forced || term.value > attribute)
        {
            (attribute, replacement) = (term.value, Some(which));
        }
    }
    // From the best down, and those that always count first, so that no gain is counted twice.
    terms.sort_by_key(|term| match term.kind {
        TermKind::Attribute { .. } | TermKind::Proficiency => (!term.when.is_empty(), -term.value),
        _ => (false, 0),
    });
    let mut proficiency = proficiency;
    for term in terms.iter_mut() {
        let own = match term.kind {
            TermKind::Attribute { .. } => &mut attribute,
            TermKind::Proficiency => &mut proficiency,
            _ => continue,
        };
        let is_replaced = replacement.is_some()
            && term.when.is_empty()
            && matches!(term.kind, TermKind::Attribute { which: Some(_), .. });
        (term.kind, term.value) =
            (UNTYPED, if is_replaced { 0 } else { (term.value - *own).max(0) });
        if term.when.is_empty() {
            *own += term.value;
        }
    }
    terms.retain(|term| term.value != 0);
    replacement
}
