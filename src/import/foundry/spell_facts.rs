//! All that a spell says of itself but its dice: its figures, its rolls, its effect.

use super::{
    actor::ActorItem,
    effects::LinkedEffect,
    figures,
    markup::{Description, Meaning},
    outcomes::Lasting,
    spell_rolls, spell_targets,
};
use crate::{
    import::draft::Draft,
    rules::{
        Degree, Keyword,
        casting::{Element, Spell, SpellLevel},
        character::SheetEffect,
    },
};

/// `spell` has its level and its dice.
pub(super) fn read(item: ActorItem<'_>, spell: &mut Spell, draft: &Draft) {
    let description = figures::description(item, spell.level.get(), draft);
    spell.description = description.text();
    spell.traits = item.traits().collect();
    spell.element = Element::of_traits(&spell.traits);
    spell.actions = figures::actions(item);
    spell.range = item.at("range").scalar().unwrap_or_default();
    spell.area = figures::area(item);
    spell.one_target_up_to = spell_targets::one_target_up_to(item, &description);
    spell.duration = figures::duration(item);
    spell.heals_and_harms =
        item.at("damage").items().any(|part| part.at("kinds").texts().count() > 1);

    if spell_rolls::save(item).is_some() && spell_targets::is_a_boon(item, &description) {
        *spell = std::mem::take(spell).without_dice();
    } else {
        spell_rolls::read(item, &description, spell, draft);
    }
    read_effects(&description, spell, draft);
}

fn read_effects(description: &Description, spell: &mut Spell, draft: &Draft) {
    const MOST_LINKS: usize = 6;
    let pieces = description.paragraphs.iter().flat_map(|paragraph| &paragraph.pieces);
    let links = pieces.filter_map(|piece| match &piece.meaning {
        Meaning::Effect(link) => LinkedEffect::find(link, draft),
        _ => None,
    });
    let links: Vec<_> = links.take(MOST_LINKS).collect();
    let (own_level, lasting) = (spell.level.get(), Lasting::of_duration(&spell.duration));
    let at = |link: &LinkedEffect, level| {
        let effect = link.at(level, draft)?;
        Some(match lasting {
            Some(lasting) if effect.rounds.get() == 0 || matches!(lasting, Lasting::Until(_)) => {
                lasting.given_to(effect)
            }
            _ => effect,
        })
    };
    if spell.defence.is_some() {
        // Only a name such as `Faerie Dust (Failure)` says which degree brings it.
        for link in &links {
            let degree = link
                .name()
                .rsplit_once('(')
                .and_then(|(_, end)| Degree::parse(end.trim_end_matches(')')));
            if let Some(outcome) = degree
                .map(|degree| &mut spell.outcomes[degree])
                .filter(|one| one.effects.is_empty())
            {
                outcome.effects.extend(at(link, own_level));
            }
        }
        return;
    }
    // The others are a target's immunity to it, or forms to choose among.
    let Some(link) =
        links.iter().find(|link| !link.name().contains('(') && !link.name().contains("Immun"))
    else {
        return;
    };
    spell.effect = at(link, own_level);
    if spell.kind.is_fixed() || !link.depends_on_its_level() {
        return;
    }
    for level in (own_level + 1..=10).map(SpellLevel::new) {
        let is_new = |effect: &SheetEffect| spell.effect_at(level) != Some(effect);
        if let Some(effect) = at(link, level.get()).filter(is_new) {
            spell.effect_from.insert(level, effect);
        }
    }
}
