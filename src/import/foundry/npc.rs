//! A stat block, whose numbers are taken as they stand.

use super::{
    actor::{Actor, check},
    engine::SIZES,
    markup::Description,
};
use crate::{
    import::{
        ImportError, Node,
        draft::{Draft, lore},
    },
    rules::{
        Check, Keyword, ModifierType, Save,
        character::{Attribute, NamedModifier, Power, Scope, Stat, StatBlock},
        prose::Run,
    },
};

pub(super) fn read_totals(actor: &Actor<'_>, draft: &mut Draft) -> Result<(), ImportError> {
    let system = actor.system;
    start_stat_block(actor, draft);
    for &attribute in Attribute::ALL {
        let path = format!("abilities.{}.mod", attribute.key());
        if !system.at(&path).exists() {
            let text = format!("The file has no {attribute} modifier, so it is taken as +0.");
            draft.doubt(text, [Stat::Attributes.into()]);
        }
        draft.set_attribute(attribute, system.optional(&path)?);
    }
    let hp = draft.limited(
        "Maximum HP",
        system.required("attributes.hp.max")?,
        &[Stat::HitPoints.into()],
    );
    draft.sheet.build.hp.fixed = Some(hp);
    draft.sheet.build.armor = draft.fixed(Stat::Ac, system.required("attributes.ac")? - 10);
    draft.set_speed(actor.at("attributes.speed").or_zero());
    let perception =
        actor.at("attributes.perception").number().filter(|_| !actor.at("perception.mod").exists());
    set_total(
        Check::Perception,
        perception.map_or_else(|| system.required("perception.mod"), Ok)?,
        draft,
    );
    for &save in Save::ALL {
        set_total(Check::Save(save), system.required(&format!("saves.{}", save.key()))?, draft);
    }
    read_skills(actor, draft);
    read_notes(actor, draft);
    Ok(())
}

pub(super) fn set_total(check: Check, total: i32, draft: &mut Draft) {
    let proficiency = draft.fixed(check.clone(), total);
    draft.sheet.build.set_proficiency(check, proficiency);
}

fn read_skills(actor: &Actor<'_>, draft: &mut Draft) {
    for (key, skill) in actor.at("skills").entries() {
        let Some((check, total)) = check(key).zip(skill.at("base").number()) else { continue };
        set_total(check.clone(), total, draft);
        for special in skill.at("special").items() {
            let gain = special.at("base").number().unwrap_or(total) - total;
            add_situational(
                &check.to_string(),
                special.at("label").text(),
                check.clone().into(),
                ModifierType::Untyped,
                gain,
                draft,
            );
        }
        read_note(skill.at("note").text(), check.into(), total, draft);
    }
    // A skill's own line comes before any second line for a special use of it.
    let mut items: Vec<_> = actor.all("lore").collect();
    items.sort_by_key(|item| item.name().contains('('));
    for item in items {
        let Some(total) = item.at("mod").number() else { continue };
        let (check, note) = skill_and_note(item.name());
        match draft.sheet.build.proficiency(&check).fixed {
            Some(usual) if !note.is_empty() => {
                add_situational(
                    &check.to_string(),
                    note,
                    check.into(),
                    ModifierType::Untyped,
                    total - usual.get(),
                    draft,
                );
                continue;
            }
            Some(_) => {}
            None => set_total(check.clone(), total, draft),
        }
        read_note(note, check.clone().into(), total, draft);
        // Where a variant has a rule, the rule gives it.
        if item.at("rules").items().next().is_none() {
            for variant in item.at("variants").items() {
                read_note(variant.at("label").text(), check.clone().into(), total, draft);
            }
        }
    }
}

/// The check in a name such as `Acrobatics (+9 to Squeeze)`, `Lore (Art)` or `Lore`, and its note.
fn skill_and_note(name: &str) -> (Check, &str) {
    let (bare, note) = name.split_at(name.find(['(', '+', ',', ';']).unwrap_or(name.len()));
    let note = note.trim_matches(['(', ')', ',', ';', ' ']);
    let general = || Check::Lore("general".into());
    match bare.parse().ok().or_else(|| lore(bare)) {
        Some(check) => (check, note),
        None if note.contains('+') => (general(), note),
        None => (lore(note).unwrap_or_else(general), ""),
    }
}

/// `+9 to Squeeze` is another total, and `+1 status against magic` a bonus to this one.
fn read_note(note: &str, scope: Scope, total: i32, draft: &mut Draft) {
    let clauses = note.split([';', '(', ')']).flat_map(|part| part.split(", +")).map(str::trim);
    for clause in clauses.filter(|clause| !clause.is_empty()) {
        let (first, rest) = clause.split_once(' ').unwrap_or((clause, ""));
        let Some(number) = Node::new(&first.trim_start_matches('+').into()).number() else {
            add_note(&scope.to_string(), clause, draft);
            continue;
        };
        let (word, after) = rest.split_once(' ').unwrap_or((rest, ""));
        let name = scope.to_string();
        match ModifierType::parse(word) {
            Some(kind) => add_situational(
                &name,
                after.trim_start_matches("bonus "),
                scope.clone(),
                kind,
                number,
                draft,
            ),
            None if word == "bonus" || number < total / 2 => {
                add_situational(&name, rest, scope.clone(), ModifierType::Untyped, number, draft)
            }
            None => add_situational(
                &name,
                rest,
                scope.clone(),
                ModifierType::Untyped,
                number - total,
                draft,
            ),
        }
    }
}

fn add_situational(
    name: &str,
    when: &str,
    scope: Scope,
    kind: ModifierType,
    value: i32,
    draft: &mut Draft,
) {
    if value != 0 {
        let modifier = NamedModifier::new(name, vec![scope], kind, value);
        draft.sheet.build.modifiers.push(NamedModifier {
            off: true,
            when: when.into(),
            ..modifier
        });
    }
}

fn read_notes(actor: &Actor<'_>, draft: &mut Draft) {
    let is_for_saves = |rule: Node<'_>| {
        rule.at("key").text().ends_with("FlatModifier") && rule.at("selector").lists("saving-throw")
    };
    if !actor.items.iter().any(|item| item.at("rules").items().any(is_for_saves)) {
        read_note(actor.at("attributes.allSaves").text(), Stat::Saves.into(), 0, draft);
    }
    let total = |check: &Check, draft: &Draft| {
        draft.sheet.build.proficiency(check).fixed.map_or(0, |total| total.get())
    };
    for &save in Save::ALL {
        let (check, note) =
            (Check::Save(save), actor.at(&format!("saves.{}.saveDetail", save.key())));
        read_note(note.text(), check.clone().into(), total(&check, draft), draft);
    }
    read_note(
        actor.at("attributes.ac.details").text(),
        Stat::Ac.into(),
        actor.at("attributes.ac").or_zero(),
        draft,
    );
    for (what, path) in [
        ("HP", "attributes.hp"),
        ("Speed", "attributes.speed"),
        ("Perception", "perception"),
        ("Languages", "details.languages"),
    ] {
        add_note(what, actor.at(path).at("details").text(), draft);
    }
}

/// What any stat block says of itself. It names being elite or weak, and does not count it.
pub(super) fn start_stat_block(actor: &Actor<'_>, draft: &mut Draft) {
    let stated = actor.at("attributes.adjustment");
    let traits = actor.system.first_of(&["traits.traits", "traits"]);
    let power = Power::parse(stated.text()).or_else(|| traits.texts().find_map(Power::parse));
    if let Some(power) = power.filter(|_| !stated.exists()) {
        let text = format!("This older file may already count {power} in its HP.");
        draft.doubt(text, [Stat::HitPoints.into()]);
    }
    let initiative =
        actor.system.first_of(&["initiative.statistic", "attributes.initiative.ability"]);
    let size = SIZES.iter().find(|(key, _)| *key == actor.size());
    draft.sheet.build.stat_block = Some(StatBlock {
        level: draft.limited("The level", draft.level, &[]),
        power,
        initiative: check(initiative.text()).filter(|check| *check != Check::Perception),
        size: size.filter(|_| !actor.is_hazard()).map_or("", |(_, name)| name).into(),
        ..StatBlock::default()
    });
}

/// Adds a paragraph under a bold `heading` to what has no other place in the stat block.
pub(super) fn add_note(heading: &str, html: &str, draft: &mut Draft) {
    let text = Description::read(html, &draft.library, &|_| None).text();
    if let Some(block) = draft.sheet.build.stat_block.as_mut().filter(|_| !text.is_empty()) {
        block.notes = format!("{}\n{} {text}", block.notes, Run::Bold(heading)).trim().into();
    }
}
