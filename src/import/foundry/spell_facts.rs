//! All that a spell says of itself but its dice: its figures, what each degree brings, its effect.

use super::{
    actor::ActorItem,
    effects::LinkedEffect,
    figures,
    markup::{Description, Meaning},
    outcomes::{self, Lasting, Roll},
};
use crate::{
    import::draft::Draft,
    rules::{
        Degree, Keyword, Ranged,
        casting::{Element, Heightening, Spell, SpellDefence, SpellLevel},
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
    spell.duration = figures::duration(item);
    spell.heals_and_harms =
        item.at("damage").items().any(|part| part.at("kinds").texts().count() > 1);

    let is_attack = item.has_trait("attack")
        || item.at("spellType").is("attack")
        || item.at("defense.passive.statistic").is("ac");
    let (save, lasting) = (save(item), Lasting::of_duration(&spell.duration));
    spell.defence = if is_attack { Some(SpellDefence::Attack) } else { save };
    // With both, the degrees are those of the save, which follows a hit.
    if let Some(defence) = spell.defence.filter(|_| !is_attack || save.is_none()) {
        spell.outcomes =
            outcomes::read(&description, &Roll { defence, dice: spell.dice.as_ref(), lasting });
        spell.persistent_heightening = persistent_heightening(&description, spell);
        add_heightened_durations(&description, spell);
    }
    read_effects(&description, lasting, spell, draft);
}

fn save(item: ActorItem<'_>) -> Option<SpellDefence> {
    let save = item.system.first_of(&["defense.save.statistic", "save"]).text();
    let is_basic =
        item.at("defense.save.basic").flag() == Some(true) || item.at("save.basic").is("basic");
    SpellDefence::parse(&if is_basic { format!("basic {save}") } else { save.into() })
}

/// “**Heightened (+1)** …and the persistent damage on a critical hit increases by 1d4.”
fn persistent_heightening(description: &Description, spell: &Spell) -> Option<Heightening> {
    let mut brought =
        Degree::ALL.iter().filter_map(|&degree| spell.outcomes[degree].damage.as_ref());
    brought.find(|damage| damage.at_once().is_none())?;
    description.paragraphs.iter().find_map(|paragraph| {
        let every = paragraph.heading().strip_prefix("Heightened (+")?.strip_suffix(')')?;
        let words = paragraph.after_heading();
        let (_, adds) = words.split_once("persistent")?.1.split_once(" by ")?;
        let adds = adds.split([' ', '.', ',']).next()?.parse().ok()?;
        Some(Heightening { every: Ranged::checked(every.parse().ok()?)?, adds })
    })
}

/// They are not applied, so whoever reads an outcome is told of them.
fn add_heightened_durations(description: &Description, spell: &mut Spell) {
    for paragraph in
        description.paragraphs.iter().filter(|one| one.heading().starts_with("Heightened"))
    {
        let words = paragraph.after_heading();
        for &degree in
            Degree::ALL.iter().filter(|_| words.contains(" last") || words.contains("duration"))
        {
            let outcome = &mut spell.outcomes[degree];
            if !outcome.effects.is_empty() {
                outcome.text =
                    format!("{} {}: {words}", outcome.text, paragraph.heading()).trim().into();
            }
        }
    }
}

fn read_effects(
    description: &Description,
    lasting: Option<Lasting>,
    spell: &mut Spell,
    draft: &Draft,
) {
    const MOST_LINKS: usize = 6;
    let pieces = description.paragraphs.iter().flat_map(|paragraph| &paragraph.pieces);
    let links = pieces.filter_map(|piece| match &piece.meaning {
        Meaning::Effect(link) => LinkedEffect::find(link, draft),
        _ => None,
    });
    let links: Vec<_> = links.take(MOST_LINKS).collect();
    let own_level = spell.level.get();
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
