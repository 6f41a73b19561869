//! What a player character's totals rest on: ancestry, class and ranks.

use super::{
    actor::{Actor, ActorItem},
    attributes,
    engine::Engine,
};
use crate::{
    import::{
        ImportError,
        draft::{Draft, lore, rank},
    },
    rules::{
        Check, Level, Ranged,
        casting::System,
        character::{Proficiency, Stat},
    },
};

/// What is known before any rule applies.
pub(super) fn read_choices(actor: &Actor<'_>, draft: &mut Draft) -> Result<(), ImportError> {
    Level::checked(draft.level).ok_or(ImportError::Missing {
        path: "details.level".into(),
        expected: "a level from 1 to 20",
    })?;
    let (ancestry, class) = (actor.one("ancestry"), actor.one("class"));
    draft.system = System::of_class(&class.slug()).or_else(|| System::of_class(class.name()));
    let build = &mut draft.sheet.build;
    (build.ancestry, build.class) = (ancestry.name().into(), class.name().into());
    if class.at("slug").text().is_empty() {
        draft.doubt_misspelt_class(class.name());
    }
    if !ancestry.exists() || !class.exists() {
        let about = [Stat::HitPoints, Stat::Speed, Stat::Saves, Stat::Ac].map(Into::into);
        draft.doubt("The file has no ancestry or no class.", about);
    }
    let hero_points =
        actor.system.first_of(&["resources.heroPoints", "attributes.heroPoints.rank"]);
    draft.sheet.hero_points = Ranged::new(hero_points.or_zero());
    draft.sheet.build.xp = Ranged::new(actor.at("details.xp").or_zero());
    attributes::read(actor, draft);
    Ok(())
}

/// What the rules that set values have left.
pub(super) fn read_values(engine: &Engine<'_>, draft: &mut Draft) {
    let (actor, values) = (engine.actor, &engine.values);
    let build = &mut draft.sheet.build;
    for check in Check::standard() {
        let rank = values.rank(&String::from(check.clone()));
        build.set_proficiency(check, Proficiency::of(rank));
    }
    for item in actor.all("lore") {
        if let Some(lore) = lore(item.name()) {
            let by_rule =
                values.rank(&String::from(lore.clone())).max(build.proficiency(&lore).rank);
            build.set_proficiency(
                lore,
                Proficiency::of(rank(item.at("proficient").or_zero()).max(by_rule)),
            );
        }
    }
    // Older files leave this feat's rule to Foundry itself.
    let is_unwritten = |feat: ActorItem<'_>| {
        feat.slug() == "untrained-improvisation" && feat.at("rules").items().next().is_none()
    };
    build.untrained_improvisation = actor.all("feat").any(is_unwritten);
    build.class_dc.rank = values.rank("classDC").max(values.rank(&actor.one("class").slug()));

    // The sheet counts this feat by its name.
    let hauled = if actor.all("feat").any(|feat| feat.name() == "Hefty Hauler") { 2 } else { 0 };
    let more =
        values.number("inventory.bulk.encumberedAfterAddend").map_or(0, |more| more - hauled);
    build.bulk_bonus = Ranged::new(more);
    if more < 0 {
        draft.doubt(
            format!("An effect takes {} off the Bulk limit, which is not counted.", -more),
            [],
        );
    }

    let sum = |paths: [&str; 2]| {
        paths.map(|path| values.number(path).unwrap_or(actor.at(path).or_zero())).iter().sum()
    };
    let base = sum(["attributes.ancestryhp", "attributes.flatbonushp"]);
    draft.set_hit_points(base, sum(["attributes.classhp", "attributes.levelbonushp"]));

    let (mut speed, about) = (values.number("speed").unwrap_or(0), [Stat::Speed.into()]);
    for rule in
        engine.rules("BaseSpeed").filter(|rule| engine.text(rule, "selector").starts_with("land"))
    {
        if engine.applies(rule, &[], &about, draft) {
            match engine.number(rule, rule.at("value"), &[]) {
                Some(feet) => speed = speed.max(feet),
                None => rule.not_understood(&about, draft),
            }
        }
    }
    draft.set_speed(speed);
}
