//! An encounter, for the GM: a grid for the order and Hit Points, and the enemies' stat blocks.
//! As on a play sheet, no number counts a condition or an effect that passes.

use super::{
    block::{Block, Flow, Printout, Row, Section, TICK_BOX, cells},
    paragraph::{Paragraph, bold, figure, labelled, prose, quiet, styled, text},
    sheet::{ability, daily_uses, entry, spells, strikes, switches},
    style::{Ink, Style},
};
use crate::{
    campaign::{Campaign, EncounterId},
    rules::{
        Check,
        action::Participant,
        character::Creature,
        dice::Table,
        encounter::{Area, Encounter, Enemy},
        is_default,
        words::{Number, Signed, join},
        write_up::WriteUp,
    },
};

const ROUNDS: usize = 10;
const ROW_HEIGHT: f32 = 27.0;
/// The columns after the box for initiative, with their shares.
const COLUMNS: [(&str, f32); 8] = [
    ("Who", 24.0),
    ("AC", 5.0),
    ("Fort.", 5.5),
    ("Ref.", 5.5),
    ("Will", 5.5),
    ("Max HP", 7.0),
    ("HP now", 22.0),
    ("Conditions and effects", 21.0),
];
const INITIATIVE: f32 = 5.5;

pub(super) fn encounter(campaign: &Campaign, id: EncounterId) -> Result<Printout, String> {
    let (encounter, budget) = (campaign.encounters.get(id)?, campaign.budget(id)?);
    let mut threat = format!("{} threat, {} XP.", budget.threat, budget.xp);
    if !campaign.levels_by_story {
        threat += &format!(" Each PC gets {}.", budget.award);
    }
    let round = encounter.fight.as_ref().map_or(0, |fight| fight.round.get());
    let rounds = match round {
        0 => format!("Rounds {}", TICK_BOX.repeat(ROUNDS)),
        _ => format!("Round {round}, and then {}", TICK_BOX.repeat(ROUNDS)),
    };
    let mut blocks = Block::masthead(&encounter.name, bold(threat).then("\n", text(rounds)));
    blocks.extend(Block::spaced(prose(&encounter.notes)));
    let is_to_come = encounter.fight.is_none();
    let ambush = labelled("An ambush", "the party is surprised.");
    blocks.extend(Block::spaced((encounter.ambush && is_to_come).then_some(ambush)));
    let area = campaign.area_of(Some(id), &[]);
    blocks.extend(grid(&area));
    blocks.extend(surroundings(encounter, area));
    blocks.extend(kinds(&encounter.enemies).iter().flat_map(|copies| stat_block(copies)));
    let coins = Some(encounter.loot.coins).filter(|coins| !is_default(coins)).map(text);
    let loot =
        Paragraph::joined(coins.into_iter().chain(encounter.loot.items.iter().map(text)), ", ");
    blocks.extend(Block::headed("Loot", Block::spaced([loot])));
    let sections = vec![Section::Pages(Flow::new(&encounter.name, blocks))];
    Ok(Printout { title: encounter.name.clone(), sections })
}

/// In the order of the fight, once there is one.
fn grid(area: &Area) -> Vec<Block> {
    let heads = [("Init.", INITIATIVE)].into_iter().chain(COLUMNS);
    let heads = Row::heads(heads.map(|(head, share)| quiet(head).centred().cell(share)));
    let rows = area.in_order().into_iter().map(|member| {
        let initiative = area.fight.as_ref().and_then(|fight| fight.place(&member.id)?.initiative);
        let initiative = initiative.map(|rolled| figure(Number(rolled.get()))).unwrap_or_default();
        let mut row = vec![initiative.centred().cell(INITIATIVE)];
        row.extend(cells(&COLUMNS.map(|(_, share)| share), standing(area, member)));
        if member.id.is_an_enemy() { Row::shaded(row) } else { Row::ruled(row) }
            .at_least(ROW_HEIGHT)
    });
    let note = quiet(
        "An enemy wins a tie with a PC for initiative. No number here counts a condition, a Saturation or a passing effect.",
    );
    let rows = [heads].into_iter().chain(rows).map(Block::from);
    [Block::Gap(3.0)].into_iter().chain(rows).chain(Block::spaced([note])).collect()
}

/// What each Saturation does, with the one that the fight will start in.
fn surroundings(encounter: &Encounter, mut area: Area) -> Vec<Block> {
    if let Some(place) = encounter.saturated {
        // Only a Catastrophe asks for dice, and no place starts in one.
        let _ = Table::run(&[], |table| area.saturate(place, table));
    }
    let Area { surroundings, scene, .. } = &area;
    let section = |element| {
        let levels = surroundings.in_force(element, scene).into_iter();
        let levels = levels.map(|level| entry(&level.text, [level.effect.summary()]));
        Block::headed(&surroundings.name_of(element), levels)
    };
    surroundings.saturated().flat_map(section).collect()
}

/// A paragraph for each of the [`COLUMNS`].
fn standing(
    area: &Area,
    Participant { id, creature, is_hidden, .. }: &Participant,
) -> Vec<Paragraph> {
    let plain = creature.unaffected();
    let (stats, with) = (plain.stats(), plain.usual_initiative());
    let rolls = area.rolls_initiative(id);
    let initiative = rolls.then(|| format!("{with} {}", Signed(stats.initiative(&with).total())));
    let about = initiative.into_iter().chain(is_hidden.then(|| "unrevealed".into()));
    let mut row = vec![bold(&plain.name).then("\n", quiet(join(about, ", ")))];
    // Some hazards cannot be hit.
    if stats.max_hp() > 0 {
        row.push(figure(Number(stats.ac().total())).centred());
        let saves = Check::senses_and_saves().filter(Check::is_save);
        row.extend(saves.map(|save| text(Signed(stats.check(&save).total())).centred()));
        row.push(figure(stats.max_hp()).centred());
        let (now, temporary) = (creature.stats().hp(), creature.sheet.health.temporary.get());
        let mut hp = if now == stats.max_hp() { text("") } else { bold(now) };
        if temporary > 0 {
            hp = hp.then(" ", quiet(format!("+{temporary} temporary")));
        }
        let passing = creature.sheet.active_effects().filter(|effect| !effect.lasts());
        let persistent = creature.sheet.persistent.iter().map(|one| one.damage.to_string());
        let held =
            [creature.conditions.summary()].into_iter().chain(passing.map(|one| one.label()));
        row.extend([
            hp,
            text(join(held.chain(persistent).filter(|words| !words.is_empty()), ", ")),
        ]);
    }
    row
}

/// The enemies, with the copies of each together.
fn kinds(enemies: &[Enemy]) -> Vec<Vec<&Enemy>> {
    let mut kinds: Vec<(Creature, Vec<&Enemy>)> = Vec::new();
    for enemy in enemies {
        let kind = Creature { name: enemy.stem().0.into(), ..enemy.creature.unhurt() };
        match kinds.iter_mut().find(|(other, _)| *other == kind) {
            Some((_, copies)) => copies.push(enemy),
            None => kinds.push((kind, vec![enemy])),
        }
    }
    kinds.into_iter().map(|(_, copies)| copies).collect()
}

fn stat_block(copies: &[&Enemy]) -> Vec<Block> {
    let first = &copies[0].creature;
    let (now, name) = match copies.len() {
        1 => (Creature::clone(first), first.name.clone()),
        count => (first.unhurt(), format!("{} × {count}", copies[0].stem().0)),
    };
    let WriteUp { facts, notes, strikes: attacks, spells: magic, abilities } =
        WriteUp::of(&now.unaffected());
    let name = styled(Style::HEADING.sized(13.0).inked(Ink::Red), name).within_lines(2);
    let hazard = now.hazard().map(bold).unwrap_or_default();
    let head = Row::plain([name.cell(3.0), hazard.flush_right().cell(1.0)]).middle();
    let facts = facts.into_iter().map(|(heading, words)| labelled(heading, words));

    let mut blocks = vec![Block::Gap(10.0), Block::Room(90.0), head.into(), Block::DoubleRule];
    blocks
        .extend(Block::spaced([Paragraph::joined(facts, "   ")].into_iter().chain(prose(&notes))));
    blocks.push(Block::Gap(3.0));
    blocks.extend(strikes(attacks, &now.sheet).into_iter().map(Block::from));
    blocks.extend(Block::spaced(abilities.into_iter().map(ability)));
    blocks.extend(Block::spaced(switches(&now.sheet)));
    blocks.push(Block::Gap(3.0));
    blocks.extend(spells(magic));
    for Enemy { creature, .. } in copies {
        let uses = daily_uses(&creature.sheet.build).into_iter();
        blocks.extend(Block::spaced(uses.map(|uses| labelled(&creature.name, "").then("", uses))));
    }
    blocks
}
