//! Foundry VTT's pf2e actors. An NPC holds its totals. A character holds its choices, and the
//! rule elements that make its numbers, which `engine` evaluates.

mod abilities;
mod actor;
mod alterations;
mod armor;
mod arsenal;
mod article;
mod attributes;
mod blasts;
mod character;
mod damage;
mod defences;
mod details;
mod effects;
mod engine;
mod feats;
mod figures;
mod gear;
mod hazard;
mod markup;
mod npc;
mod npc_strikes;
mod outcomes;
mod slots;
mod spell_damage;
mod spell_facts;
mod spell_rolls;
mod spell_targets;
mod spells;
mod stand_in;
mod statistics;
mod strikes;
mod switches;
mod terms;
mod unread;
mod weapon;

pub(crate) use self::article::article;
use self::{actor::Actor, armor::Armor, engine::Engine, switches::Switches};
pub(super) use self::{gear::item_of_library, stand_in::StandIn};
use super::{ImportError, MOST_ENTRIES, Node, draft::Draft, published};
use crate::{
    library::Library,
    rules::{
        character::{Amount, Stat},
        circus::Kind,
    },
};

pub(super) fn read(root: Node<'_>, library: &Library) -> Result<Draft, ImportError> {
    let actor = Actor::new(root);
    if !root.at("items").exists() || !actor.at("attributes").exists() {
        return Err(ImportError::Unknown);
    }
    if actor.items.len() > MOST_ENTRIES {
        return Err(ImportError::TooMany);
    }
    let kind = match root.at("type").text().to_lowercase().as_str() {
        "character" => Kind::Pc,
        "npc" | "hazard" => Kind::Npc,
        other => return Err(ImportError::OtherActor(other.into())),
    };
    // Other game systems export actors of the same outline, but keep the level elsewhere.
    let level = actor.at("details.level").number().ok_or(ImportError::Unknown)?;
    let mut draft = Draft::new("Foundry VTT", root.at("name").text(), kind, level);
    draft.library = library.clone();
    match kind {
        Kind::Pc => character::read_choices(&actor, &mut draft)?,
        Kind::Npc if actor.is_hazard() => hazard::read_totals(&actor, &mut draft),
        Kind::Npc => npc::read_totals(&actor, &mut draft)?,
    }

    let engine = Engine::start(&actor, &mut draft);
    draft.sheet.build.traits = engine.traits().collect();
    let mut switches = Switches::default();
    match kind {
        Kind::Pc => {
            character::read_values(&engine, &mut draft);
            strikes::read(&engine, &mut switches, &mut draft);
        }
        Kind::Npc => npc_strikes::read(&engine, &mut switches, &mut draft),
    }
    spells::read(&engine, &mut draft);
    let armor = Armor::read(&engine, &mut draft);
    statistics::read(&engine, &armor, &mut switches, &mut draft);
    switches.put_on_sheet(&actor, &mut draft);
    switches::add_temporary_hp(&engine, &mut draft);
    defences::read(&engine, &mut draft);
    details::read(&engine, &mut draft);
    gear::read(&engine, &mut draft);
    match kind {
        Kind::Pc => published::complete_rage(&mut draft),
        Kind::Npc => abilities::read(&actor, &mut draft),
    }
    unread::report(&engine, &mut draft);
    if engine.is_spent() {
        return Err(ImportError::TooIntricate);
    }
    read_health(&actor, &mut draft);
    Ok(draft)
}

fn read_health(actor: &Actor<'_>, draft: &mut Draft) {
    let (hp, max) = (actor.at("attributes.hp"), draft.stats().max_hp());
    // An unhurt NPC may still store the HP that it had before it was made elite.
    let current = hp
        .number()
        .filter(|&current| !actor.is_npc() || current != hp.at("max").or_zero())
        .unwrap_or(max);
    draft.sheet.health.damage = Amount::new(max - current.max(0));
    draft.sheet.health.temporary = Amount::new(hp.at("temp").or_zero());
    if current > max && !actor.is_npc() {
        let text =
            format!("The file has {current} current HP, but its choices come to only {max}.");
        draft.doubt(text, [Stat::HitPoints.into()]);
    }
}
