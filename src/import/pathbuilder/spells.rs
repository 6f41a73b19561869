//! Spellcasting entries, and focus spells in each of their three homes.

use super::export::proficiency;
use crate::{
    import::{Node, draft::Draft},
    rules::{
        Keyword, Rank,
        casting::{Spell, SpellKind, System},
        character::{Attribute, Proficiency, SpellSource, Tradition},
        words::capitalised,
    },
};

pub(super) fn read<'a>(file: Node<'a>, draft: &mut Draft) {
    let mut casters: Vec<_> = file.at("spellCasters").items().collect();
    let is_focus = |caster: Node<'_>| caster.at("magicTradition").is("focus");
    let is_innate = |caster: Node<'_>| caster.at("innate").flag() == Some(true);
    let class = file.at("class").text().split(' ').next().unwrap_or_default();
    // The class's own entry comes first, or else the likeliest other.
    casters
        .sort_by_key(|&caster| (is_innate(caster), is_focus(caster), !caster.at("name").is(class)));
    let focus = focus_entries(file);
    let of_focus = focus.iter().find(|(tradition, ..)| Tradition::parse(tradition).is_some());
    let of_caster = |caster: Node<'a>| {
        (caster.at("magicTradition").text(), caster.at("ability").text(), caster)
    };
    let main = match casters.first() {
        Some(&first) if !is_innate(first) || of_focus.is_none() => Some(of_caster(first)),
        _ => of_focus.copied(),
    };
    if let Some((tradition, attribute, entry)) = main {
        let build = &mut draft.sheet.build;
        build.tradition = Tradition::parse(tradition).unwrap_or_default();
        (build.casting_attribute, build.spellcasting) =
            (Attribute::parse(attribute), training(entry));
    }

    for (index, &caster) in casters.iter().enumerate() {
        let name = caster.at("name").text();
        let system = System::of_class(name);
        let is_own = index == 0 || system.is_some() || name.starts_with("Archetype");
        let kind = match caster.at("innate").flag().unwrap_or(!is_own) {
            _ if is_focus(caster) => SpellKind::Focus,
            true => SpellKind::Innate,
            false => SpellKind::Levelled,
        };
        let mut own_source = None;
        for group in caster.at("spells").items().chain(caster.at("prepared").items()) {
            let level = group.at("spellLevel").or_zero();
            for spell in group.at("list").texts() {
                let spell =
                    draft.spell(spell, if level == 0 { SpellKind::Cantrip } else { kind }, level);
                let source = own_source
                    .get_or_insert_with(|| source(name, caster.at("ability").text(), caster, draft))
                    .clone();
                draft.sheet.spells.push(Spell { system: system.or(spell.system), source, ..spell });
            }
        }
    }
    for (tradition, attribute, entry) in focus {
        for (key, kind) in
            [("focusCantrips", SpellKind::Cantrip), ("focusSpells", SpellKind::Focus)]
        {
            for spell in entry.at(key).texts() {
                let source = source(
                    &format!("{} focus spells", capitalised(tradition)),
                    attribute,
                    entry,
                    draft,
                );
                draft.sheet.spells.push(Spell { source, ..draft.spell(spell, kind, 1) });
            }
        }
    }
    let pools = casters.iter().copied().chain([file, file.at("focus")]);
    draft.focus_pool(pools.filter_map(|holder| holder.at("focusPoints").number()).max());
    if draft.system == Some(System::Witch) {
        draft.sheet.casting.witch.familiar = file.at("familiars").cell(0).at("name").text().into();
    }
}

/// `focus` maps a tradition to an attribute, and that to an entry with the spells.
fn focus_entries(file: Node<'_>) -> Vec<(&str, &str, Node<'_>)> {
    let by_tradition = file.at("focus").entries();
    by_tradition
        .flat_map(|(tradition, inner)| {
            inner.entries().map(move |(attribute, entry)| (tradition, attribute, entry))
        })
        .collect()
}

/// Whoever has spells is at least trained.
fn training(entry: Node<'_>) -> Proficiency {
    Proficiency::of(proficiency(entry.at("proficiency").or_zero()).rank.max(Rank::Trained))
}

/// The name of the source for an entry's spells, which is blank if its numbers are the main ones.
fn source(name: &str, attribute: &str, entry: Node<'_>, draft: &mut Draft) -> String {
    let build = &draft.sheet.build;
    let Some(attribute) = Attribute::parse(attribute) else { return String::new() };
    let proficiency = training(entry);
    if (Some(attribute), proficiency) == (build.casting_attribute, build.spellcasting) {
        return String::new();
    }
    // An entry that its player never named has a UUID.
    let name =
        if name.len() == 36 && name.matches('-').count() == 4 { "Other spells" } else { name };
    draft.add_spell_source(SpellSource {
        name: name.into(),
        attribute,
        proficiency,
        ..SpellSource::default()
    })
}
