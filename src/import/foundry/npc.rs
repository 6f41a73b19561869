//! A stat block, whose numbers are taken as they stand.

use super::{Actor, check};
use crate::{
    import::{
        ImportError,
        draft::{Draft, lore},
    },
    rules::{
        Check, Keyword, Ranged, Save,
        character::{Attribute, Proficiency, Stat, Strike},
        words::join,
    },
};

pub(super) fn read(actor: Actor<'_>, draft: &mut Draft) -> Result<(), ImportError> {
    let (system, build) = (actor.system, &mut draft.sheet.build);
    for &attribute in Attribute::ALL {
        build.set_attribute(
            attribute,
            system.optional(&format!("abilities.{}.mod", attribute.key()))?,
        );
    }
    build.hp.fixed = Some(Ranged::new(system.required("attributes.hp.max")?));
    build.armor = Proficiency::fixed(system.required("attributes.ac")? - 10);
    build.speed = Ranged::new(actor.at("attributes.speed").or_zero());
    let perception =
        actor.at("attributes.perception").number().filter(|_| !actor.at("perception.mod").exists());
    let perception = perception.map_or_else(|| system.required("perception.mod"), Ok)?;
    build.set_proficiency(Check::Perception, Proficiency::fixed(perception));
    for &save in Save::ALL {
        let total = system.required(&format!("saves.{}", save.key()))?;
        build.set_proficiency(Check::Save(save), Proficiency::fixed(total));
    }
    let listed = actor.at("skills").entries().map(|(key, skill)| (check(key), skill.at("base")));
    let as_items = actor
        .all("lore")
        .map(|item| (item.name().parse().ok().or_else(|| lore(item.name())), item.at("mod")));
    for (check, total) in as_items.chain(listed) {
        if let Some((check, total)) = check.zip(total.number()) {
            build.set_proficiency(check, Proficiency::fixed(total));
        }
    }
    for item in actor.all("melee") {
        let strike = strike(item, draft);
        draft.sheet.build.strikes.push(strike);
    }
    let adjustment = actor.at("attributes.adjustment").text();
    if !adjustment.is_empty() {
        let about = [Stat::AllChecks, Stat::Ac, Stat::HitPoints, Stat::Damage].map(Into::into);
        draft.doubt(format!("The {adjustment} adjustment is not applied."), about);
    }
    Ok(())
}

fn strike(item: Actor<'_>, draft: &mut Draft) -> Strike {
    let traits = || item.at("traits").texts();
    let is_ranged = item.at("weaponType").is("ranged")
        || item.at("range.increment").exists()
        || traits().any(|name| name.starts_with("range"));
    let rolls = item.at("damageRolls").items();
    let at_once = rolls.clone().filter(|roll| !roll.at("category").is("persistent"));
    let dice = join(at_once.map(|roll| roll.at("damage").text()), " + ");
    let damage = dice.parse().ok();
    if damage.is_none() && !dice.is_empty() {
        draft.left_out.push(format!("The damage of {}, “{dice}”.", item.name()));
    }
    Strike {
        name: item.name().into(),
        attribute: if is_ranged || item.has_trait("finesse") {
            Attribute::Dexterity
        } else {
            Attribute::Strength
        },
        proficiency: Proficiency::fixed(item.at("bonus").or_zero()),
        agile: item.has_trait("agile"),
        damage,
        strength_damage: !is_ranged || traits().any(|name| name.starts_with("thrown")),
        deadly: traits().find_map(|name| name.strip_prefix("deadly-")?.parse().ok()),
        notes: join(rolls.map(|roll| roll.at("damageType").text()).chain(traits()), ", "),
        ..Strike::default()
    }
}
