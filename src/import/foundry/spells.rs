//! Spellcasting entries and their spells, with dice heightened to the level cast.

use std::collections::HashMap;

use super::Actor;
use crate::{
    import::draft::{Draft, rank},
    rules::{
        Keyword, ModifierType, Ranged,
        casting::{Element, Spell, SpellKind},
        character::{Attribute, NamedModifier, Proficiency, Stat, Tradition},
        dice::Formula,
    },
};

const ELEMENT_TRAITS: [(&str, Element); 8] = [
    ("water", Element::Water),
    ("air", Element::Air),
    ("fire", Element::Fire),
    ("earth", Element::Earth),
    ("cold", Element::Ice),
    ("electricity", Element::Lightning),
    ("plant", Element::Leaf),
    ("wood", Element::Leaf),
];

pub(super) fn read(actor: Actor<'_>, draft: &mut Draft) {
    let entries = actor.all("spellcastingEntry");
    let is_lesser = |entry: &Actor<'_>| ["innate", "focus"].map(|way| entry.at("prepared").is(way));
    if let Some(main) = entries.clone().min_by_key(is_lesser) {
        set_casting(main, actor.kind() == "npc", draft);
        let numbers = |entry: Actor<'_>| {
            let attribute = Attribute::parse(entry.at("ability").text());
            (attribute, entry.at("spelldc.dc").number())
        };
        for other in entries.clone().filter(|&other| numbers(other) != numbers(main)) {
            draft.leave_out_casting(other.name());
        }
    }
    let entries: HashMap<_, _> =
        entries.map(|entry| (entry.whole.at("_id").text(), entry)).collect();
    for item in actor.all("spell") {
        let entry = entries.get(item.at("location").text()).copied().unwrap_or(Actor::NONE);
        let kind = match entry.at("prepared").text() {
            _ if item.at("ritual").exists() || item.at("category").is("ritual") => {
                draft.left_out.push(format!("The ritual {}.", item.name()));
                continue;
            }
            _ if item.has_trait("cantrip") => SpellKind::Cantrip,
            "focus" => SpellKind::Focus,
            _ if item.has_trait("focus") || item.at("category").is("focus") => SpellKind::Focus,
            "innate" | "items" => SpellKind::Innate,
            _ => SpellKind::Levelled,
        };
        let known = item
            .system
            .first_of(&["location.heightenedLevel", "heightenedLevel", "level"])
            .or_zero();
        for level in [known].into_iter().chain(prepared_levels(item, entry)) {
            let spell = draft.spell(item.name(), kind, level);
            let element = ELEMENT_TRAITS
                .iter()
                .find(|(name, _)| item.has_trait(name))
                .map(|&(_, element)| element);
            let dice = dice(item, spell.level.get(), draft).map(Into::into);
            draft.magic.spells.push(Spell { dice, element, ..spell });
        }
    }
    draft.magic.spells.sort_by_key(|spell| (spell.kind, spell.level));
    draft.focus_pool(actor.at("resources.focus.max").number());
    let pool = &mut draft.sheet.build.focus_points;
    *pool = Ranged::new(actor.at("resources.focus").or_zero()).max(*pool);
}

fn set_casting(entry: Actor<'_>, is_npc: bool, draft: &mut Draft) {
    let build = &mut draft.sheet.build;
    build.tradition = Tradition::parse(entry.at("tradition").text()).unwrap_or_default();
    build.casting_attribute = Attribute::parse(entry.at("ability").text());
    if !is_npc {
        build.spellcasting.rank =
            rank(entry.at("proficiency").or_zero()).max(build.spellcasting.rank);
        return;
    }
    build.casting_attribute.get_or_insert(Attribute::Charisma);
    let from_dc = entry.at("spelldc.dc").or_zero() - 10;
    build.spellcasting = Proficiency::fixed(from_dc);
    // A stat block's spell attack is not always its DC less 10.
    if let Some(attack) =
        entry.at("spelldc").number().filter(|&attack| attack != 0 && attack != from_dc)
    {
        build.modifiers.push(NamedModifier::new(
            "Stat block",
            vec![Stat::SpellAttack.into()],
            ModifierType::Untyped,
            attack - from_dc,
        ));
    }
}

/// The levels of the slots in which `spell` is prepared.
fn prepared_levels(spell: Actor<'_>, entry: Actor<'_>) -> Vec<i32> {
    let id = spell.whole.at("_id").text();
    let holds_it = |level: &i32| {
        entry
            .at("slots")
            .at(&format!("slot{level}.prepared"))
            .items()
            .any(|slot| slot.at("id").is(id))
    };
    (1..=10).filter(|_| !id.is_empty()).filter(holds_it).collect()
}

fn dice(spell: Actor<'_>, level: i32, draft: &Draft) -> Option<Formula> {
    let heightening = spell.system.first_of(&["heightening", "scaling"]);
    let fixed = (1..=level)
        .rev()
        .map(|level| heightening.at(&format!("levels.{level}.damage")))
        .find(|damage| damage.exists());
    let damage = fixed.unwrap_or(spell.at("damage"));
    let parts = if damage.at("value").exists() { damage.at("value") } else { damage };
    let steps = (level - spell.at("level").or_zero())
        .checked_div(heightening.at("interval").or_zero())
        .unwrap_or(0);
    let build = &draft.sheet.build;
    let mut terms = Vec::new();
    for (key, part) in parts.entries() {
        let category = part.first_of(&["category", "type.subtype"]);
        if category.is("persistent") || category.is("splash") {
            continue;
        }
        terms.push(part.first_of(&["formula", "value"]).text().to_owned());
        terms.extend(
            heightening
                .at("damage")
                .at(key)
                .texts()
                .flat_map(|more| vec![more.to_owned(); steps.clamp(0, 10) as usize]),
        );
        if part.at("applyMod").flag() == Some(true) {
            terms.push(
                build.attribute(build.casting_attribute.unwrap_or(build.key_attribute)).to_string(),
            );
        }
    }
    terms.join(" + ").parse().ok().map(|sum: Formula| sum.gathered())
}
