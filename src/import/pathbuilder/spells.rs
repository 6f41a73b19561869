//! Spellcasting entries, and focus spells in each of their three homes.

use super::proficiency;
use crate::{
    import::{Node, draft::Draft},
    rules::{
        Keyword,
        casting::{Spell, SpellKind, System},
        character::{Attribute, Tradition},
    },
};

pub(super) fn read(file: Node<'_>, draft: &mut Draft) {
    let casters: Vec<_> = file.at("spellCasters").items().collect();
    let is_focus = |caster: Node<'_>| caster.at("magicTradition").is("focus");
    let is_innate = |caster: Node<'_>| caster.at("innate").flag() == Some(true);
    let class = file.at("class").text().split(' ').next().unwrap_or_default();
    // The class's own entry, or else the likeliest other.
    let main = (0..casters.len()).min_by_key(|&index| {
        let caster = casters[index];
        (is_innate(caster), is_focus(caster), !caster.at("name").is(class))
    });
    if let Some(caster) = main.map(|index| casters[index]) {
        set_casting(caster.at("magicTradition").text(), caster.at("ability").text(), caster, draft);
    }
    for (index, &caster) in casters.iter().enumerate() {
        let name = caster.at("name").text();
        let system = System::of_class(name);
        let is_own = Some(index) == main || system.is_some() || name.starts_with("Archetype");
        let kind = match caster.at("innate").flag().unwrap_or(!is_own) {
            _ if is_focus(caster) => SpellKind::Focus,
            true => SpellKind::Innate,
            false => SpellKind::Levelled,
        };
        for group in caster.at("spells").items().chain(caster.at("prepared").items()) {
            let level = group.at("spellLevel").or_zero();
            for name in group.at("list").texts() {
                let spell =
                    draft.spell(name, if level == 0 { SpellKind::Cantrip } else { kind }, level);
                draft.magic.spells.push(Spell { system: system.or(spell.system), ..spell });
            }
        }
    }
    read_focus(file.at("focus"), main.is_none_or(|index| is_innate(casters[index])), draft);
    for caster in casters.iter().filter(|caster| caster.at("spells").items().next().is_some()) {
        let build = &draft.sheet.build;
        if Attribute::parse(caster.at("ability").text()) != build.casting_attribute
            || proficiency(caster.at("proficiency").or_zero()) != build.spellcasting
        {
            draft.leave_out_casting(caster.at("name").text());
        }
    }
    let pools = casters.iter().copied().chain([file, file.at("focus")]);
    draft.focus_pool(pools.filter_map(|holder| holder.at("focusPoints").number()).max());
    draft.magic.spells.sort_by_key(|spell| (spell.kind, spell.level));
    if draft.system == Some(System::Witch) {
        draft.magic.casting.witch.familiar = file.at("familiars").cell(0).at("name").text().into();
    }
}

fn set_casting(tradition: &str, attribute: &str, entry: Node<'_>, draft: &mut Draft) {
    let build = &mut draft.sheet.build;
    build.tradition = Tradition::parse(tradition).unwrap_or_default();
    build.casting_attribute = Attribute::parse(attribute);
    build.spellcasting = proficiency(entry.at("proficiency").or_zero());
}

/// `focus` maps a tradition to an attribute, and that to the spells.
fn read_focus(focus: Node<'_>, mut sets_casting: bool, draft: &mut Draft) {
    for (tradition, by_attribute) in focus.entries() {
        for (attribute, entry) in by_attribute.entries() {
            if sets_casting && Tradition::parse(tradition).is_some() {
                set_casting(tradition, attribute, entry, draft);
                sets_casting = false;
            }
            for (key, kind) in
                [("focusCantrips", SpellKind::Cantrip), ("focusSpells", SpellKind::Focus)]
            {
                for name in entry.at(key).texts() {
                    let spell = draft.spell(name, kind, 1);
                    draft.magic.spells.push(spell);
                }
            }
        }
    }
}
