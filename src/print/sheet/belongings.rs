//! What a character has: feats, gear and companions.

use super::{entry, turn::strikes};
use crate::{
    print::{
        block::Block,
        paragraph::{Paragraph, bold, labelled, prose, quiet, text},
    },
    rules::{
        Check, Degree, Keyword,
        action::Action,
        character::{Ability, Build, Companion, Creature, Item},
        is_default,
        words::{self, Signed, join},
    },
};

pub(super) fn all(creature: &Creature) -> Vec<Block> {
    let build = &creature.sheet.build;
    let (actions, passive): (Vec<_>, Vec<_>) =
        build.feats.iter().partition(|feat| !feat.actions.is_empty());
    let actions = actions.into_iter().map(|action| ability(creature, action));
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
pub(in crate::print) fn ability(creature: &Creature, ability: &Ability) -> Paragraph {
    let about =
        [words::actions(&ability.actions), ability.traits.to_string(), ability.area.clone()];
    let about = quiet(join(about.iter().filter(|words| !words.is_empty()), ", "));
    let numbers = Action::ability(creature, ability).map(|action| numbers(&action));
    let mut words = Paragraph::joined(prose(&ability.description), " ");
    if words.is_empty() {
        let outcomes =
            Degree::ALL.iter().rev().map(|&degree| (degree, ability.outcomes[degree].summary()));
        let outcomes = outcomes.filter(|(_, brings)| !brings.is_empty());
        words = Paragraph::joined(outcomes.map(|(degree, brings)| labelled(degree, brings)), " ");
    }
    bold(&ability.name)
        .then("  ", about)
        .then("  ", bold(numbers.unwrap_or_default()))
        .then("  ", words)
}

/// `basic Reflex DC 22, 5d6 fire`.
fn numbers(action: &Action) -> String {
    let attack =
        action.attack.iter().map(|attack| format!("attack {}", Signed(attack.modifiers.total())));
    let save = action.save.iter().map(|save| {
        format!(
            "{}{} DC\u{a0}{}",
            if save.is_basic { "basic " } else { "" },
            Check::Save(save.save),
            save.dc
        )
    });
    let dice = action.damage.iter().chain(&action.healing).map(ToString::to_string);
    join(attack.chain(save).chain(dice), ", ")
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
        blocks.extend(strikes(stats).into_iter().map(Block::from));
    }
    blocks
}
