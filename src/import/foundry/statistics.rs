//! The modifiers to every number but a strike's: checks, DCs, AC, HP and Speed.

use super::{
    actor::slug,
    armor::Armor,
    engine::{Circumstance, Engine, Truth},
    switches::Switches,
    terms::{self, RuleTerm, Statistic, TermKind, UNTYPED},
};
use crate::{
    import::draft::Draft,
    rules::{
        Check, Keyword, Level, ModifierType, Ranged,
        character::{Attribute, Proficiency, Stat, Stats},
    },
};

pub(super) fn read(engine: &Engine<'_>, armor: &Armor, switches: &mut Switches, draft: &mut Draft) {
    let checks: Vec<_> = Check::standard().chain(draft.sheet.build.lores()).collect();
    for check in checks {
        read_check(engine, check, armor, switches, draft);
    }
    read_hit_points(engine, switches, draft);

    let build = &draft.sheet.build;
    let (key, casting) =
        (build.key_attribute, build.casting_attribute.unwrap_or(build.key_attribute));
    let tradition = build.tradition.key();
    let class =
        format!("all class class-dc {} {}-based", engine.actor.one("class").slug(), key.key());
    let magic = format!("all spell-attack-dc {}-based", casting.key());
    let spell_attack = format!(
        "{magic} check attack attack-roll spell-attack spell-attack-roll {tradition}-spell-attack"
    );
    let spell_dc = format!("{magic} spell-dc {tradition}-spell-dc");
    let none = (Attribute::Dexterity, Proficiency::default());
    let mut numbers = vec![
        (initiative(engine), none),
        (Statistic::new(Stat::Speed, "speed land-speed all-speeds"), none),
        (Statistic::new(Stat::Ac, "all ac dex-based"), (Attribute::Dexterity, build.armor)),
    ];
    if !engine.actor.is_npc() {
        numbers.push((Statistic::new(Stat::ClassDc, &class), (key, build.class_dc)));
    }
    if draft.sheet.casts() {
        let mut attack = Statistic::new(Stat::SpellAttack, &spell_attack);
        attack.options.complete(&[
            "item:category:",
            "item:group:",
            "item:base:",
            "item:id:",
            "bomb",
        ]);
        numbers.push((attack, (casting, build.spellcasting)));
        numbers.push((Statistic::new(Stat::SpellDc, &spell_dc), (casting, build.spellcasting)));
    }
    for (mut statistic, (attribute, proficiency)) in numbers {
        statistic.counted = armor.counted(&statistic.scope);
        let mut found = terms_of(engine, &statistic, armor.terms(&statistic.scope), draft);
        let before = draft.attribute(attribute);
        if let Some(better) =
            terms::settle(&mut found, before, draft.trained_bonus(proficiency.rank))
        {
            found.push(RuleTerm::new(
                better.label(),
                better.key(),
                UNTYPED,
                draft.attribute(better) - before,
            ));
        }
        switches.add(found, &statistic.scope);
    }
}

/// With the modifiers that the player typed into Foundry's sheet.
pub(super) fn terms_of(
    engine: &Engine<'_>,
    statistic: &Statistic,
    mut built_in: Vec<RuleTerm>,
    draft: &mut Draft,
) -> Vec<RuleTerm> {
    for (selector, modifiers) in engine.actor.at("customModifiers").entries() {
        if !statistic.domains.iter().any(|domain| domain == selector) {
            continue;
        }
        for custom in modifiers.items().filter(|_| engine.spend(100)) {
            let name = custom.first_of(&["label", "name"]).text();
            let kind =
                ModifierType::parse(custom.at("type").text()).map_or(UNTYPED, TermKind::Modifier);
            let term = RuleTerm::new(name, &slug(name), kind, custom.at("modifier").or_zero());
            let is_off = custom.at("enabled").flag() == Some(false)
                || custom.at("ignored").flag() == Some(true);
            built_in.push(match custom.at("predicate").texts().next() {
                Some(option) => term.only_when(option),
                None if is_off => term.only_when(""),
                None => term,
            });
        }
    }
    terms::gather(engine, statistic, built_in, draft)
}

fn read_check(
    engine: &Engine<'_>,
    check: Check,
    armor: &Armor,
    switches: &mut Switches,
    draft: &mut Draft,
) {
    let mut proficiency = draft.sheet.build.proficiency(&check);
    let attribute = Attribute::of(&check);
    let (name, based) = (slug(&check.to_string()), attribute.key());
    let kind = match &check {
        Check::Perception | Check::Attack(_) | Check::SpellAttack => String::new(),
        Check::Save(_) => "saving-throw".into(),
        Check::Skill(_) => format!("skill-check {based}-skill-check"),
        Check::Lore(topic) => {
            format!("skill-check {based}-skill-check lore-skill-check {}", slug(topic))
        }
    };
    let domains = format!("all check {name} {name}-check {based}-based {kind}");
    let mut statistic = Statistic::new(check.clone(), &domains);
    statistic.options.add(format!("check:statistic:{name}"));
    statistic.options.add(format!("proficiency:{}", proficiency.rank.key()));
    statistic.options.complete(&["check:statistic:", "proficiency:"]);
    statistic.counted = armor.counted(&statistic.scope);
    statistic.counted.push(RuleTerm::of_attribute(attribute, draft.attribute(attribute)));

    let mut found = terms_of(engine, &statistic, armor.terms(&statistic.scope), draft);
    let mut bonus = draft.trained_bonus(proficiency.rank);
    // The sheet knows this feat, and so follows a new level or a newly trained skill.
    let improvised = Stats::improvisation_bonus(Level::new(draft.level));
    let is_improvisation =
        |term: &RuleTerm| term.slug == "untrained-improvisation" && term.value.max(0) == improvised;
    if let Some(index) = found.iter().position(is_improvisation) {
        found.remove(index);
        draft.sheet.build.untrained_improvisation = true;
        bonus = bonus.max(improvised);
    }
    proficiency.attribute = terms::settle(&mut found, draft.attribute(attribute), bonus);
    let group = if matches!(check, Check::Save(_)) { "saving-throw" } else { "skill" };
    let mut as_dc = Statistic::new(check.clone(), &format!("{name}-dc"));
    as_dc.domains.extend((check != Check::Perception).then(|| format!("{group}-dc")));
    for mut term in terms::gather(engine, &as_dc, Vec::new(), draft) {
        // The sheet has one number for the check and its DC, so a bonus to the DC alone is a switch.
        if !found.iter().any(|other| other.slug == term.slug && other.when == term.when) {
            term.when.insert(0, Circumstance { option: "its DC".into(), is_on: None });
            found.push(term);
        }
    }
    draft.sheet.build.set_proficiency(check, proficiency);
    switches.add(found, &statistic.scope);
}

/// A bonus for rolling it with the check that the file names arrives switched on.
fn initiative(engine: &Engine<'_>) -> Statistic {
    let mut statistic = Statistic::new(Stat::Initiative, "initiative");
    let check = engine.actor.at("initiative.statistic").texts().next().unwrap_or("perception");
    for option in [check.to_owned(), format!("check:statistic:base:{check}")] {
        statistic.options.set(&option, Truth::depends_on(&option, Some(true)));
    }
    statistic
}

fn read_hit_points(engine: &Engine<'_>, switches: &mut Switches, draft: &mut Draft) {
    let scope = Stat::HitPoints.into();
    let mut once = terms_of(engine, &Statistic::new(Stat::HitPoints, "hp"), Vec::new(), draft);
    for term in
        terms_of(engine, &Statistic::new(Stat::HitPoints, "hp-per-level"), Vec::new(), draft)
    {
        once.push(RuleTerm { value: term.value.saturating_mul(draft.level), ..term });
    }
    // As a part of the HP per level, it follows a level that is changed by hand.
    let is_toughness = |term: &RuleTerm| {
        term.slug == "toughness" && term.value == draft.level && term.when.is_empty()
    };
    if let Some(index) = once.iter().position(is_toughness).filter(|_| !engine.actor.is_npc()) {
        once.remove(index);
        let hp = &mut draft.sheet.build.hp;
        hp.per_level = Ranged::new(hp.per_level.get() + 1);
    }
    switches.add(once, &scope);
}
