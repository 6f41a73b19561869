//! A feat, a class feature or a creature's action: its text, and what it rolls.

use super::{
    actor::ActorItem,
    effects::LinkedEffect,
    figures,
    markup::{Description, Meaning},
    outcomes::{self, Roll},
};
use crate::{
    import::draft::Draft,
    rules::{
        Keyword,
        casting::AttackOrSave,
        character::{Ability, Amount},
    },
};

pub(super) fn ability(item: ActorItem<'_>, draft: &Draft) -> Ability {
    let level = item.at("level").number().unwrap_or(draft.level);
    let description = figures::description(item, level, draft);
    let (actions, save) = (figures::actions(item), save(&description));
    let running = description.paragraphs.iter().filter(|one| one.is_running_text());
    let mut pieces = running.flat_map(|paragraph| &paragraph.pieces);
    let area = pieces.clone().find(|piece| piece.meaning == Meaning::Area);
    let dice = pieces.find_map(|piece| match &piece.meaning {
        // Beside a save, it is someone else who is healed.
        Meaning::Damage(dice) if save.is_some() && dice.is_healing() => None,
        // With no save and no action, they are added to something else.
        Meaning::Damage(dice) if save.is_some() || !actions.is_empty() => Some(dice.clone()),
        _ => None,
    });
    let roll = save.map(|(defence, _)| Roll { defence, dice: dice.as_ref(), lasting: None });
    let effect = LinkedEffect::find(item.at("selfEffect.uuid").text(), draft);
    Ability {
        traits: item.traits().collect(),
        area: area.map(|area| area.words.clone()).unwrap_or_default(),
        defence: save.map(|(defence, _)| defence),
        dc: save.and_then(|(_, dc)| dc).map(Amount::new),
        outcomes: roll.map(|roll| outcomes::read(&description, &roll)).unwrap_or_default(),
        effect: effect.and_then(|effect| effect.at(level, draft)),
        limited: item.at("frequency.max").exists(),
        description: description.text(),
        actions,
        dice,
        ..Ability::named(item.name())
    }
}

/// The first save that others attempt, and its DC if that is a number.
fn save(description: &Description) -> Option<(AttackOrSave, Option<i32>)> {
    let paragraphs = description.paragraphs.iter().filter(|one| one.degree().is_none());
    let linked = paragraphs.flat_map(|one| &one.pieces).find_map(|piece| match piece.meaning {
        Meaning::Save(defence, dc) => Some((defence, dc)),
        _ => None,
    });
    linked.or_else(|| {
        let text = description.text().to_lowercase();
        let is_stated = |save: &&AttackOrSave| {
            let save = save.label().to_lowercase();
            text.contains(&format!("{save} save against your class dc"))
        };
        AttackOrSave::ALL.iter().rfind(is_stated).map(|&save| (save, None))
    })
}
