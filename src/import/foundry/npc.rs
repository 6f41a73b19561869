//! A stat block, whose numbers are taken as they stand.

use super::{
    actor::{Actor, ActorItem, check},
    arsenal, damage,
    engine::Engine,
    strikes,
    switches::Switches,
    weapon::{Weapon, WeaponKind},
};
use crate::{
    import::{
        ImportError, Node,
        draft::{Draft, add_damage, lore},
        published,
    },
    rules::{
        Check, Keyword, ModifierType, Rank, Save,
        character::{Amount, Attribute, NamedModifier, Scope, Stat, Strike},
        dice::{Damage, DamageCategory, DamagePart, DamageType, Dice},
        words::capitalised,
    },
};

pub(super) fn read_totals(actor: &Actor<'_>, draft: &mut Draft) -> Result<(), ImportError> {
    let system = actor.system;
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

fn set_total(check: Check, total: i32, draft: &mut Draft) {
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
            draft.leave_out("Notes in the stat block", &format!("{scope}, “{clause}”"));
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
    for (what, path) in
        [("HP", "attributes.hp"), ("Speed", "attributes.speed"), ("Perception", "perception")]
    {
        for note in actor.at(path).at("details").texts() {
            draft.leave_out("Notes in the stat block", &format!("{what}, “{note}”"));
        }
    }
}

/// The elite and weak adjustments, which the file names and does not apply.
pub(super) fn adjust(actor: &Actor<'_>, draft: &mut Draft) {
    let traits = actor.system.first_of(&["traits.traits", "traits"]);
    let stated = actor.at("attributes.adjustment");
    let Some(name) =
        ["elite", "weak"].into_iter().find(|&name| stated.is(name) || traits.lists(name))
    else {
        return;
    };
    let adjustment = published::adjustment(name == "elite", draft.level);
    let name = capitalised(name);
    let numbers = [Stat::AllChecks, Stat::Ac, Stat::SpellDc, Stat::Damage].map(Scope::from);
    for (to, value) in
        [(numbers.into(), adjustment.modifier), (vec![Stat::HitPoints.into()], adjustment.hp)]
    {
        draft.sheet.build.modifiers.push(NamedModifier::new(
            &name,
            to,
            ModifierType::Untyped,
            value,
        ));
    }
    draft.level = adjustment.level;
    if !stated.exists() {
        draft.doubt(
            format!("This older file may already count {name} in its HP."),
            [Stat::HitPoints.into()],
        );
    }
}

pub(super) fn read_strikes(engine: &Engine<'_>, switches: &mut Switches, draft: &mut Draft) {
    for item in engine.actor.all("melee") {
        if !engine.spend(5_000) {
            return;
        }
        let mut strike = strike(item, draft);
        let own = strike.damage.as_ref().map(|damage| damage.parts()).unwrap_or_default();
        let dice = own.first().and_then(|part| part.formula.dice().next());
        let mut weapon = Weapon {
            kind: WeaponKind::StatBlock,
            dice: dice.map_or(0, |dice| dice.count as i32),
            sides: dice.map_or(0, |dice| dice.sides),
            damage_type: own.first().map(|part| part.kind).unwrap_or_default(),
            more_damage: own.iter().skip(1).cloned().collect(),
            range: strike.ranged.into(),
            category: if item.has_trait("unarmed") { "unarmed".into() } else { String::new() },
            rank: Rank::Trained,
            ..Weapon::of_item(engine, item)
        };
        let stated = weapon.clone();
        arsenal::alter(engine, &mut weapon, draft);
        damage::alter_dice(
            engine,
            &mut weapon,
            &stated.statistic(engine, Stat::Damage, None),
            draft,
        );
        take_changes(&stated, &weapon, &mut strike);
        strikes::add_terms(engine, &weapon, &mut strike, switches, draft);
        strikes::add_magic(engine, &weapon, &mut strike, draft);
        draft.sheet.build.strikes.push(strike);
    }
}

/// Gives `strike` what rules have changed in its line of the stat block.
fn take_changes(stated: &Weapon, altered: &Weapon, strike: &mut Strike) {
    for name in altered.traits.iter().filter(|name| !stated.has(name)) {
        published::add_trait(strike, name, true);
    }
    let Some(damage) = &strike.damage else { return };
    let mut parts = damage.parts().to_vec();
    let dice = |_| Dice::new(altered.dice.max(1) as usize, altered.sides.max(2));
    if let Ok(formula) = parts[0].formula.with_first_dice(dice) {
        (parts[0].formula, parts[0].kind) = (formula, altered.damage_type);
    }
    strike.damage = Damage::new(parts).ok();
}

fn strike(item: ActorItem<'_>, draft: &mut Draft) -> Strike {
    let is_thrown = |name: &str| name.starts_with("thrown");
    let is_ranged = item.at("weaponType").is("ranged")
        || item.system.first_of(&["range.increment", "range.max"]).exists()
        || item.traits().any(|name| {
            name.starts_with("range") || (is_thrown(name) && !item.at("weaponType").is("melee"))
        });
    let is_nimble = item.has_trait("finesse")
        && draft.attribute(Attribute::Dexterity) > draft.attribute(Attribute::Strength);
    let uses_dexterity = is_nimble || (is_ranged && !item.has_trait("brutal"));
    let mut strike = Strike {
        name: item.name().into(),
        imported_as: draft.strike_key(item.name()),
        attribute: if uses_dexterity { Attribute::Dexterity } else { Attribute::Strength },
        proficiency: draft.fixed(Stat::Attack, item.at("bonus").or_zero()),
        strength_damage: !is_ranged,
        ranged: is_ranged,
        ..Strike::default()
    };
    let mut parts: Vec<_> =
        item.at("damageRolls").items().flat_map(|roll| parts(item, roll, draft)).collect();
    // The weapon's own dice come first.
    parts.sort_by_key(|part| part.category != DamageCategory::Direct);
    parts.into_iter().for_each(|part| add_damage(&mut strike.damage, part));
    // A stat block lists a thrown attack on a line of its own.
    for name in item
        .traits()
        .filter(|name| is_ranged || !is_thrown(name))
        .chain(item.at("attackEffects").texts())
    {
        published::add_trait(&mut strike, name, true);
    }
    if let Some(feet) = item.at("range.increment").number().filter(|_| strike.thrown.is_none()) {
        strike.add_trait(&format!("range {feet} ft"));
    } else if strike.thrown == Some(Amount::default()) {
        strike.thrown = Some(Amount::new(item.at("range.increment").or_zero()));
    }
    strike
}

/// Old files say `persistent` or `splash` in the dice or in the type, and new ones in `category`.
fn parts(item: ActorItem<'_>, roll: Node<'_>, draft: &mut Draft) -> Vec<DamagePart> {
    let dice = roll.at("damage").scalar().unwrap_or_default();
    let Ok(damage) = dice.parse::<Damage>() else {
        if !dice.is_empty() {
            let text = format!("The damage of {}, “{dice}”, could not be read.", item.name());
            draft.doubt(text, [Stat::Damage.into()]);
        }
        return Vec::new();
    };
    let mut parts = damage.parts().to_vec();
    let words = [roll.at("damageType"), roll.at("category")].map(Node::text);
    for part in &mut parts {
        for word in words.iter().flat_map(|words| words.split([' ', '-'])) {
            part.category = DamageCategory::parse(word).unwrap_or(part.category);
            if part.kind == DamageType::Untyped {
                part.kind = DamageType::read(word).unwrap_or_default();
            }
        }
        if part.kind == DamageType::Bleed {
            part.category = DamageCategory::Persistent;
        }
    }
    parts
}
