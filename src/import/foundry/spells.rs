//! Spellcasting entries, each with its own attack and DC, and their spells.

use super::{actor::ActorItem, engine::Engine, slots, spell_damage, spell_facts};
use crate::{
    import::{
        Node,
        draft::{Draft, rank},
    },
    rules::{
        Keyword, ModifierType, Ranged, Rank,
        casting::SpellKind,
        character::{
            Attribute, DailyUse, NamedModifier, Proficiency, SpellSource, Stat, Tradition,
        },
    },
};

/// From this level, whoever has innate spells is an expert caster.
const INNATE_EXPERT_FROM: i32 = 12;
const STEPS_FOR_AN_EFFECT: usize = 10_000;

pub(super) fn read(engine: &Engine<'_>, draft: &mut Draft) {
    let actor = engine.actor;
    let mut entries: Vec<_> = actor.all("spellcastingEntry").collect();
    // The class's own entry comes first.
    entries.sort_by_key(|entry| {
        ["ritual", "items", "innate", "focus"].map(|way| entry.at("prepared").is(way))
    });
    let mut sources: Vec<_> = entries.iter().map(|&entry| source(engine, entry, draft)).collect();
    let main = sources.iter().position(Option::is_some);
    match main.and_then(|index| Some((entries[index], sources[index].clone()?))) {
        Some((entry, main)) => {
            for source in &mut sources {
                if source.as_ref().is_some_and(|own| {
                    SpellSource { name: main.name.clone(), ..own.clone() } == main
                }) {
                    *source = None;
                } else if let Some(own) = source {
                    // The main source's offset is a modifier, which reaches this one too.
                    own.attack_offset =
                        Ranged::new(own.attack_offset.get() - main.attack_offset.get());
                }
            }
            set_main(entry, &main, draft);
        }
        None => draft.sheet.build.spellcasting.rank = engine.values.rank("spellcasting"),
    }

    for item in actor.all("spell").filter(|_| engine.spend(entries.len() + 100)) {
        let index = entries.iter().position(|entry| item.at("location").is(&entry.id()));
        let entry = index.map_or(ActorItem::new(Node::NONE), |index| entries[index]);
        let Some(kind) = kind(item, entry) else {
            draft.leave_out("Rituals", item.name());
            continue;
        };
        let source = index.and_then(|index| sources[index].as_ref());
        let attribute =
            source.map(|source| source.attribute).or(draft.sheet.build.casting_attribute);
        let modifier = draft.attribute(attribute.unwrap_or(draft.sheet.build.key_attribute));
        for line in slots::listings(actor, item, entry, kind) {
            let mut spell = draft.spell(item.name(), line.kind, line.level);
            if let Some(source) = source {
                spell.source = draft.add_spell_source(source.clone());
            }
            spell_damage::read(engine, item, modifier, &mut spell, draft);
            spell_facts::read(item, &mut spell, draft);
            engine.spend(STEPS_FOR_AN_EFFECT * spell.effect.iter().count());
            draft.add_daily_use(&DailyUse::of_spell(&spell.name, spell.level), line.uses);
            draft.sheet.spells.push(spell);
        }
    }
    if actor.is_npc() {
        slots::add_shared(actor, draft);
    }
    if actor.is_npc() && main.is_none() && !draft.sheet.spells.is_empty() {
        draft.doubt(
            "The stat block has spells and gives no spell DC.",
            [Stat::SpellDc.into(), Stat::SpellAttack.into()],
        );
    }
    let by_rules = engine.values.number("resources.focus.max");
    draft.focus_pool(by_rules.or(actor.at("resources.focus.max").number()));
    let pool = &mut draft.sheet.build.focus_points;
    *pool = Ranged::new(actor.at("resources.focus").or_zero()).max(*pool);
}

/// `None` for a stat block's entry whose DC is blank, which it writes as 0.
fn source(engine: &Engine<'_>, entry: ActorItem<'_>, draft: &mut Draft) -> Option<SpellSource> {
    let is_innate = |entry: ActorItem<'_>| entry.at("prepared").is("innate");
    let usual = if engine.actor.is_npc() || is_innate(entry) {
        Attribute::Charisma
    } else {
        draft.sheet.build.key_attribute
    };
    let attribute = Attribute::parse(entry.at("ability").text()).unwrap_or(usual);
    let mut source = SpellSource { name: entry.name().into(), attribute, ..SpellSource::default() };
    if engine.actor.is_npc() {
        let from_dc = entry.at("spelldc.dc").number().filter(|&dc| dc > 0)? - 10;
        source.proficiency = draft.fixed(Stat::SpellDc, from_dc);
        if let Some(attack) = entry.at("spelldc").number().filter(|&attack| attack > 0) {
            source.attack_offset = Ranged::new(attack - from_dc);
        }
    } else {
        let by_level = draft.level >= INNATE_EXPERT_FROM
            && engine.spend(engine.actor.items.len())
            && engine.actor.all("spellcastingEntry").any(is_innate);
        let least = if by_level { Rank::Expert } else { Rank::Trained };
        let keys = match entry.at("proficiency.slug").text() {
            "" => ["spellcasting", entry.at("tradition").text()],
            class if class == engine.actor.one("class").slug() => [class, "classDC"],
            other => [other, "spellcasting"],
        };
        let stated = rank(entry.at("proficiency").or_zero()).max(least);
        source.proficiency = Proficiency::of(
            keys.into_iter().map(|key| engine.values.rank(key)).fold(stated, Ord::max),
        );
    }
    Some(source)
}

fn set_main(entry: ActorItem<'_>, source: &SpellSource, draft: &mut Draft) {
    let build = &mut draft.sheet.build;
    build.tradition = Tradition::parse(entry.at("tradition").text()).unwrap_or_default();
    (build.casting_attribute, build.spellcasting) = (Some(source.attribute), source.proficiency);
    // A stat block's spell attack is not always its DC less 10.
    let offset = source.attack_offset.get();
    if offset != 0 {
        build.modifiers.push(NamedModifier::new(
            "Stat block",
            vec![Stat::SpellAttack.into()],
            ModifierType::Untyped,
            offset,
        ));
    }
}

/// `None` for a ritual.
fn kind(item: ActorItem<'_>, entry: ActorItem<'_>) -> Option<SpellKind> {
    Some(match entry.at("prepared").text() {
        _ if item.at("ritual").exists() || item.category() == "ritual" => return None,
        _ if item.has_trait("cantrip") => SpellKind::Cantrip,
        "focus" => SpellKind::Focus,
        _ if item.has_trait("focus") || item.category() == "focus" => SpellKind::Focus,
        "innate" | "items" => SpellKind::Innate,
        _ => SpellKind::Levelled,
    })
}
