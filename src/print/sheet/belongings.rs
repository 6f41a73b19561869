//! What a character has: feats, gear and companions.

use super::{entry, turn::strikes};
use crate::{
    print::{
        block::Block,
        paragraph::{Paragraph, bold, labelled, prose, quiet, text},
    },
    rules::{
        character::{Build, Companion, Creature, Item},
        is_default,
        words::{Signed, join},
        write_up::{AbilityWords, StrikeWords},
    },
};

pub(super) fn all(creature: &Creature) -> Vec<Block> {
    let build = &creature.sheet.build;
    let (actions, passive): (Vec<_>, Vec<_>) =
        build.feats.iter().partition(|feat| !feat.actions.is_empty());
    let actions = actions.into_iter().map(|action| ability(AbilityWords::of(creature, action)));
    [
        Block::headed("Actions", Block::spaced(actions)),
        Block::headed("Feats and features", Block::spaced([text(join(passive, " · "))])),
        Block::headed("Gear", gear(build)),
        Block::headed("Companions", companions(creature)),
        Block::headed("To confirm (*)", build.to_confirm.iter().map(|caveat| text(&caveat.text))),
    ]
    .concat()
}

/// Its numbers, and then its text.
pub(in crate::print) fn ability(words: AbilityWords) -> Paragraph {
    let text = Paragraph::joined(prose(&words.text), " ");
    Paragraph::joined([bold(words.name), quiet(words.about), bold(words.numbers), text], "  ")
}

fn gear(build: &Build) -> Vec<Block> {
    let item = |item: &Item| {
        let bulk = (!is_default(&item.bulk)).then(|| format!("Bulk {}", item.bulk));
        let facts = bulk.into_iter().chain(item.dice.as_ref().map(ToString::to_string));
        entry(item.to_string().replace(" × ", "\u{a0}×\u{a0}"), facts.chain([item.notes.clone()]))
    };
    let bulk = format!("{} of {}", build.bulk_carried(), build.bulk_limit());
    let purse = labelled(
        "Coins",
        if is_default(&build.coins) { "none".into() } else { build.coins.to_string() },
    )
    .then("   ", labelled("Bulk", bulk));
    let mut blocks = Block::spaced([Paragraph::joined(build.gear.iter().map(item), " · "), purse]);
    blocks.push(Block::Lines(2));
    blocks
}

fn companions(owner: &Creature) -> Vec<Block> {
    let mut blocks = Vec::new();
    for companion in &owner.sheet.build.companions {
        let creature = companion.creature(owner).unaffected();
        let (sheet, stats) = (&creature.sheet, creature.stats());
        let mut facts = vec![Companion::vitals(stats)];
        for check in sheet.build.checks.keys() {
            facts.push(format!("{check} {}", Signed(stats.check(check).total())));
        }
        facts.push(companion.notes.clone());
        facts.retain(|fact| !fact.is_empty());
        blocks.extend(Block::spaced([labelled(companion.title(), facts.join(" · "))]));
        blocks.extend(strikes(StrikeWords::all(stats), sheet).into_iter().map(Block::from));
    }
    blocks
}
