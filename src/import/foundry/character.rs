//! A player character, whose totals are rebuilt from its choices.

use super::{Actor, attributes, equipment, modifiers, ranks::Ranks, strikes};
use crate::{
    import::{
        ImportError,
        draft::{Draft, lore, rank},
    },
    rules::{
        Check, Keyword, Level, Ranged,
        casting::System,
        character::{Conditions, HitPoints, Proficiency, Stat, Stats, Tradition},
    },
};

pub(super) fn read(actor: Actor<'_>, draft: &mut Draft) -> Result<(), ImportError> {
    let level = Level::checked(draft.level).ok_or(ImportError::Missing {
        path: "details.level".into(),
        expected: "a level from 1 to 20",
    })?;
    let class = actor.one("class");
    // The name may be translated; the slug never is.
    let slug = class.at("slug").text();
    draft.system = System::of_class(slug).or_else(|| System::of_class(class.name()));
    draft.sheet.hero_points = Ranged::new(
        actor.system.first_of(&["resources.heroPoints", "attributes.heroPoints.rank"]).or_zero(),
    );
    attributes::read(actor, draft);
    read_ancestry_and_class(actor, draft);

    let ranks = Ranks::gather(actor, draft);
    let build = &mut draft.sheet.build;
    for check in Check::standard() {
        let rank = ranks.get(&String::from(check.clone()));
        build.set_proficiency(check, Proficiency::of(rank));
    }
    for item in actor.all("lore") {
        if let Some(lore) = lore(item.name()) {
            build.set_proficiency(lore, Proficiency::of(rank(item.at("proficient").or_zero())));
        }
    }
    build.class_dc.rank = ranks.get("classDC").max(ranks.get(slug));
    let traditions = Tradition::ALL.iter().map(|tradition| ranks.get(tradition.key()));
    build.spellcasting.rank = traditions.fold(ranks.get("spellcasting"), Ord::max);
    build.untrained_improvisation = actor.all("feat").any(Actor::is_improvisation);
    equipment::read(actor, &ranks, draft);
    strikes::read(actor, &ranks, draft);
    modifiers::read(actor, draft);

    let max = Stats { sheet: &draft.sheet, level, conditions: &Conditions::default() }.max_hp();
    let current = actor.at("attributes.hp").number().unwrap_or(max);
    draft.sheet.health.damage = Ranged::new(max - current.max(0));
    if current > max {
        let text =
            format!("The file has {current} current HP, but its choices come to only {max}.");
        draft.doubt(text, [Stat::HitPoints.into()]);
    }
    Ok(())
}

fn read_ancestry_and_class(actor: Actor<'_>, draft: &mut Draft) {
    let (ancestry, class) = (actor.one("ancestry"), actor.one("class"));
    let mut ancestry_hp = ancestry.at("hp").or_zero();
    for (_, rule) in actor
        .rules("ActiveEffectLike")
        .filter(|(_, rule)| rule.at("path").text().ends_with(".ancestryhp"))
    {
        let value = rule.at("value").or_zero();
        ancestry_hp =
            if rule.at("mode").is("add") { ancestry_hp + value } else { ancestry_hp.max(value) };
    }
    let build = &mut draft.sheet.build;
    (build.ancestry, build.class) = (ancestry.name().into(), class.name().into());
    build.speed = Ranged::new(ancestry.at("speed").or_zero());
    build.hp = HitPoints {
        base: Ranged::new(ancestry_hp + actor.at("attributes.flatbonushp").or_zero()),
        per_level: Ranged::new(
            class.at("hp").or_zero() + actor.at("attributes.levelbonushp").or_zero(),
        ),
        fixed: None,
    };
    if !ancestry.whole.exists() || !class.whole.exists() {
        let about = [Stat::HitPoints, Stat::Speed, Stat::Saves, Stat::Ac].map(Into::into);
        draft.doubt("The file has no ancestry or no class.", about);
    }
}
