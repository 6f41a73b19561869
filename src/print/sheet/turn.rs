//! What a turn needs: defences, Hit Points, strikes, skills and conditions.

use super::{boxes, facts, star};
use crate::{
    print::{
        block::{Block, Cell, Row, TICK_BOX, cells},
        paragraph::{Paragraph, bold, figure, labelled, quiet, styled, text},
        style::Style,
    },
    rules::{
        Check, Keyword, Modifiers, Rank,
        character::{
            Attribute, Build, Condition, ConditionName, Creature, HeroPoints, Sheet, Stat,
        },
        circus::Performer,
        words::{Number, Signed},
        write_up::StrikeWords,
    },
};

const LARGE: Style = Style::HEADING.sized(17.0);
/// Those that most fights bring have a box. There are lines for the rest.
const USUAL_CONDITIONS: [ConditionName; 12] = {
    use ConditionName::*;
    [
        Clumsy, Drained, Enfeebled, Frightened, Sickened, Slowed, Stunned, Stupefied, Fatigued,
        Grabbed, OffGuard, Prone,
    ]
};
/// They are ticked beside the Hit Points.
const NEAR_DEATH: [ConditionName; 2] = [ConditionName::Dying, ConditionName::Wounded];

fn tile(label: impl ToString, value: String, style: Style) -> Cell {
    quiet(label).then("\n", styled(style, value)).centred().cell(1.0)
}

/// `now` is the creature as it stands, and `plain` is it with nothing that passes.
pub(super) fn vitals(now: &Creature, plain: &Creature) -> Vec<Block> {
    let (stats, sheet) = (plain.stats(), &plain.sheet);
    let number = |total: Modifiers, stat| format!("{}{}", Number(total.total()), star(sheet, stat));
    let bonus = |total: Modifiers, stat| format!("{}{}", Signed(total.total()), star(sheet, stat));

    let mut defences = vec![tile("AC", number(stats.ac(), Stat::Ac), LARGE)];
    defences.extend(Check::senses_and_saves().map(|check| {
        let total =
            format!("{}{}", Signed(stats.check(&check).total()), star(sheet, check.clone()));
        tile(check, total, LARGE)
    }));
    defences.push(tile("Speed", number(stats.speed(), Stat::Speed), LARGE));
    let attribute = |&each: &Attribute| (each.short(), Signed(plain.attribute(each)).to_string());
    let mut lesser: Vec<_> = Attribute::ALL.iter().map(attribute).collect();
    lesser.push(("Initiative", bonus(stats.initiative(&Check::Perception), Stat::Initiative)));
    lesser.push(("Class DC", number(stats.class_dc(), Stat::ClassDc)));
    if sheet.casts() {
        lesser.push(("Spell attack", bonus(stats.spell_attack(), Stat::SpellAttack)));
        lesser.push(("Spell DC", number(stats.spell_dc(), Stat::SpellDc)));
    }
    let lesser = lesser.into_iter().map(|(label, value)| {
        let share = if label.len() > 3 { 1.7 } else { 1.0 };
        quiet(label).then("\n", figure(value)).centred().cell(share)
    });

    let shield = sheet.build.shield.iter().map(|shield| labelled(&shield.name, shield.summary()));
    let standing = Paragraph::joined(shield.chain(facts(stats.facts())), "   ");
    let mut blocks = vec![
        Block::Gap(5.0),
        Row::heavy(defences).into(),
        Row::ruled(lesser).into(),
        Block::Gap(5.0),
        hit_points(now, plain).into(),
    ];
    blocks.extend(Block::spaced([standing, labelled("At 0 HP", plain.dying_rule())]));
    blocks
}

fn hit_points(now: &Creature, plain: &Creature) -> Row {
    let (sheet, stats) = (&now.sheet, now.stats());
    let most = format!("{}{}", plain.stats().max_hp(), star(sheet, Stat::HitPoints));
    let ticks = |label: &str, ticked, all| text(format!("{} {label}", boxes(ticked, all)));
    let [dying, wounded] = NEAR_DEATH.map(|name| {
        let all = plain.dies_at() - i32::from(name == ConditionName::Wounded);
        ticks(name.label(), now.value(name), all)
    });
    let hero = ticks("Hero Points", sheet.hero_points.get(), *HeroPoints::RANGE.end());
    let focus = sheet.build.focus_points.get();
    let focus = (focus > 0).then(|| ticks("Focus Points", sheet.focus_points(), focus));
    let temporary = Some(sheet.health.temporary.get()).filter(|&temporary| temporary > 0);
    let temporary = temporary.map(figure).unwrap_or_default();
    let cells = [
        quiet("Max HP").then("\n", styled(LARGE, most)).centred().cell(1.0),
        Cell::new(2.9, [quiet("HP now").then("  ", figure(stats.hp()))]),
        Cell::new(1.0, [quiet("Temporary").then("\n", temporary)]),
        Cell::new(1.45, [dying, wounded, hero].into_iter().chain(focus)),
    ];
    Row::heavy(cells).top().at_least(50.0)
}

pub(super) fn checks(performer: &Performer, checks: impl IntoIterator<Item = Check>) -> Vec<Row> {
    let row = |check: Check| {
        let total = Signed(performer.modifiers_for(&check)?.total());
        let is_ranked = |sheet: &&Sheet| sheet.build.proficiency(&check).fixed.is_none();
        let rank = performer.sheet().filter(is_ranked).map(|_| performer.rank(&check));
        let rank = rank.filter(|&rank| rank != Rank::Untrained).map(quiet).unwrap_or_default();
        let total = bold(format!("{total}{}", star(&performer.creature.sheet, check.clone())));
        Some(Row::ruled([text(check).then("  ", rank).cell(4.0), total.flush_right().cell(1.0)]))
    };
    checks.into_iter().filter_map(row).collect()
}

/// `sheet` is theirs, and says whether their attacks are still to be confirmed.
pub(in crate::print) fn strikes(strikes: Vec<StrikeWords>, sheet: &Sheet) -> Vec<Row> {
    let row = |StrikeWords { name, attacks: [first, second, third], hit, critical, traits }| {
        let attacks =
            figure(first).text(star(sheet, Stat::Attack)).text(format!("\n{second} / {third}"));
        let row = [
            bold(name).then("\n", quiet(traits)),
            attacks.centred(),
            bold(hit).then("\n", quiet(critical)),
        ];
        Row::ruled(cells(&[39.0, 16.0, 45.0], row))
    };
    strikes.into_iter().map(row).collect()
}

pub(super) fn conditions(creature: &Creature) -> Vec<Block> {
    const IN_A_ROW: usize = 4;
    let usual = |&name: &ConditionName| match (name.rule().has_value, creature.value(name)) {
        (true, 0) => text(format!("{TICK_BOX} {name}")).quiet(" __"),
        (true, value) => text(format!("{} {name} ", boxes(1, 1))).bold(value),
        (false, _) => text(format!("{} {name}", boxes(creature.is(name).into(), 1))),
    };
    let rows = USUAL_CONDITIONS.chunks(IN_A_ROW).map(|names| {
        Block::from(Row::ruled(names.iter().map(|name| usual(name).cell(1.0))).at_least(17.0))
    });
    let held = creature.stats().conditions();
    let held = held.iter().filter_map(|(condition, value)| match condition {
        Condition::Known(name) if NEAR_DEATH.contains(name) => None,
        Condition::Known(name) => Some(labelled(condition.label(value), name.rule().summary)),
        Condition::Other(_) => Some(bold(condition.label(value))),
    });
    let persistent = creature.sheet.persistent.iter();
    let persistent = persistent.map(|persistent| labelled(&persistent.damage, persistent.rule()));
    let note = quiet("No number on this sheet counts a condition, or an effect that has a box.");
    let listed = Block::spaced([note].into_iter().chain(held).chain(persistent));
    Block::headed("Conditions", rows.chain(listed).chain([Block::Lines(2)]))
}

/// What comes and goes has a box, which is filled if it is on.
pub(in crate::print) fn switches(sheet: &Sheet) -> Vec<Paragraph> {
    let line = |name: &str, does: String, is_on: bool, is_counted: bool| {
        if is_counted {
            labelled(name, does).quiet(" (counted)")
        } else {
            labelled(format!("{} {name}", boxes(is_on.into(), 1)), does)
        }
    };
    let own = sheet.build.effects.iter().map(|effect| (effect, effect.lasts()));
    let effects = own.chain(sheet.passing_effects.iter().map(|effect| (effect, false)));
    let effects =
        effects.map(|(effect, lasts)| line(&effect.name, effect.summary(), effect.on, lasts));
    let of_strikes = sheet.build.strikes.iter().flat_map(|strike| &strike.modifiers);
    let built_in = sheet.build.modifiers.iter().chain(of_strikes).filter(|one| one.is_a_switch());
    let modifiers = built_in.chain(&sheet.modifiers);
    let modifiers =
        modifiers.map(|one| line(&one.name, one.summary(), !one.off, !one.is_a_switch()));
    effects.chain(modifiers).collect()
}

/// A box for each use, which is filled once it is spent.
pub(in crate::print) fn daily_uses(build: &Build) -> Vec<Paragraph> {
    const MOST_BOXES: i32 = 12;
    let uses = build.daily_uses.iter().map(|daily| {
        let all = daily.per_day.get();
        let left = match all {
            ..=MOST_BOXES => boxes(all - daily.left(), all),
            _ => format!("{} of {all} left", daily.left()),
        };
        let dice = daily.dice.as_ref().map(quiet).unwrap_or_default();
        text(format!("{}\u{a0}{left}", daily.name)).then(" ", dice)
    });
    let all = Paragraph::joined(uses, " · ");
    if all.is_empty() { Vec::new() } else { vec![all] }
}
