//! What a character and a stat block both list: feats, languages, senses, speeds and conditions.

use super::{
    actor::{Actor, slug},
    engine::{Engine, Truth},
    feats,
    statistics::terms_of,
    terms::{Statistic, TermKind},
};
use crate::{
    import::{Node, draft::Draft},
    rules::{
        Modifier, Modifiers,
        character::{Condition, PersistentDamage, Stat},
        dice::{DamageCategory, DamagePart, DamageType},
    },
};

pub(super) fn read(engine: &Engine<'_>, draft: &mut Draft) {
    let actor = engine.actor;
    read_feats(engine, draft);
    let stated = [
        actor.one("ancestry").at("languages"),
        actor.at("details.languages"),
        actor.at("traits.languages"),
    ];
    let granted = actor.items.iter().map(|item| item.at("subfeatures.languages.granted"));
    stated
        .into_iter()
        .chain(granted)
        .flat_map(Node::texts)
        .for_each(|language| draft.add_language(language));
    let deity = [actor.one("deity").name(), actor.at("details.deity").text()];
    draft.sheet.build.deity =
        deity.into_iter().find(|name| !name.is_empty()).unwrap_or_default().into();
    read_senses(engine, draft);
    read_other_speeds(engine, draft);
    read_conditions(actor, draft);
}

fn read_feats(engine: &Engine<'_>, draft: &mut Draft) {
    let actor = engine.actor;
    for feat in actor.all("heritage").chain(actor.all("feat")) {
        draft.add_ability(feats::ability(feat, draft));
        if feat.slug().contains("animal-companion") || feat.slug().ends_with("eidolon") {
            draft.leave_out("Companions, which Foundry keeps as actors of their own", feat.name());
        }
    }
    // The sheet knows these two by their English names, and the file by what they do.
    let value = |path| engine.values.number(path).unwrap_or(0);
    for (feat, has_it) in [
        ("Diehard", value("attributes.dying.max") > 4),
        ("Toughness", value("attributes.dying.recoveryDC") < 10),
    ] {
        if has_it {
            draft.add_feat(feat);
        }
    }
    if value("attributes.familiarAbilities.value") > 0 {
        let notes = format!("{} abilities a day.", value("attributes.familiarAbilities.value"));
        draft.add_familiar("", notes);
    }
}

fn read_senses(engine: &Engine<'_>, draft: &mut Draft) {
    let actor = engine.actor;
    let mut add = |name: &str, sense: Node<'_>| {
        let name = slug(name).replace('-', " ").replace("low light", "low-light");
        let acuity = sense.at("acuity").texts().find(|_| !name.contains("vision"));
        let acuity = acuity.map(|acuity| format!(" ({acuity})")).unwrap_or_default();
        let range = sense.at("range").number().filter(|_| !name.contains("vision"));
        let range = range.map(|feet| format!(" {feet} feet")).unwrap_or_default();
        if !["", "normal"].contains(&name.as_str()) {
            draft.add_sense(format!("{name}{acuity}{range}"));
        }
    };
    add(actor.one("ancestry").at("vision").text(), Node::NONE);
    for sense in actor.at("perception.senses").items().chain(actor.at("traits.senses").items()) {
        add(sense.at("type").text(), sense);
    }
    for (name, sense) in actor.items.iter().flat_map(|item| item.at("subfeatures.senses").entries())
    {
        add(name, sense);
    }
    for rule in engine
        .rules("Sense")
        .filter(|rule| engine.test(rule, &[]).is_some_and(|truth| truth.holds_now()))
    {
        add(&engine.text(rule, "selector"), rule.whole());
    }
    for sense in
        actor.at("traits.senses").text().split(',').map(str::trim).filter(|sense| !sense.is_empty())
    {
        draft.add_sense(sense.into());
    }
}

/// Each with the modifiers that always apply to it.
fn read_other_speeds(engine: &Engine<'_>, draft: &mut Draft) {
    const PASSING_SPEEDS: &str = "Other speeds that come and go, or follow the land Speed";
    let stated = engine.actor.at("attributes.speed.otherSpeeds").items();
    let mut speeds: Vec<_> =
        stated.map(|speed| (speed.at("type").text().to_lowercase(), speed.or_zero())).collect();
    for rule in engine.rules("BaseSpeed") {
        let kind = engine.text(rule, "selector").trim_end_matches("-speed").to_owned();
        let truth = engine.test(rule, &[]);
        match (truth, engine.number(rule, rule.at("value"), &[])) {
            _ if kind == "land" => {}
            (Some(Truth::No), _) => {}
            (Some(Truth::Yes), Some(feet)) if !rule.at("value").text().contains("speed") => {
                speeds.push((kind, feet))
            }
            _ => draft.leave_out(PASSING_SPEEDS, rule.item.name()),
        }
    }
    speeds.sort_by_key(|(kind, feet)| (kind.clone(), -feet));
    speeds.dedup_by(|(one, _), (other, _)| one == other);
    for (kind, feet) in speeds.into_iter().filter(|(_, feet)| *feet > 0) {
        let statistic = Statistic::new(Stat::Speed, &format!("speed all-speeds {kind}-speed"));
        let mut modifiers = Modifiers::default();
        for term in terms_of(engine, &statistic, Vec::new(), draft) {
            if let (TermKind::Modifier(kind), []) = (term.kind, &term.when[..]) {
                modifiers.push(Modifier::new(term.name, kind, term.value));
            } else {
                draft.leave_out(PASSING_SPEEDS, &term.name);
            }
        }
        draft.sheet.build.other_speeds.push(format!("{kind} {} feet", feet + modifiers.total()));
    }
}

fn read_conditions(actor: &Actor<'_>, draft: &mut Draft) {
    for item in actor.all("condition") {
        let persistent = item.at("persistent");
        // One that another condition brings goes with that one, as it does on the sheet.
        let cause = item.whole.at("flags.pf2e.grantedBy.id").text();
        let is_brought =
            !cause.is_empty() && actor.all("condition").any(|other| other.id() == cause);
        if persistent.exists() {
            let Ok(formula) = persistent.at("formula").text().parse() else {
                draft.leave_out("Conditions", item.name());
                continue;
            };
            let kind = DamageType::read(persistent.at("damageType").text()).unwrap_or_default();
            let damage = DamagePart { formula, kind, category: DamageCategory::Persistent }.into();
            draft.sheet.persistent.push(PersistentDamage { damage, helped: false });
        } else if !is_brought || item.slug() == "unconscious" {
            let condition = match Condition::from(item.slug()) {
                Condition::Other(_) => Condition::from(item.name().to_owned()),
                known => known,
            };
            let value =
                item.at("value").number().unwrap_or(1).max(draft.conditions.value_of(&condition));
            if !item.name().is_empty() {
                draft.conditions.set(condition, value);
            }
        }
    }
}
