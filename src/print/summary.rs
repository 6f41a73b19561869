//! The act summaries: a whole show on one page, to play from with a pencil.

use std::{cmp::Ordering, iter::repeat_with};

use super::block::{Align, Block, Cell, Paragraph, Section, Style, bold, styled, text};
use crate::{
    campaign::{Campaign, ResolvedShow},
    rules::{
        circus::{ACTIONS, Act, Bill, BilledTrick, Effect, Slot, Target},
        forecast::Forecaster,
        words::{Signed, join, percent},
    },
};

const TICK_BOX: &str = "□";
const COLUMNS: [(&str, f32); 7] = [
    ("Performer", 26.0),
    ("Stakes", 32.0),
    ("Check", 14.0),
    ("Mod.", 6.5),
    ("Roll", 7.5),
    ("E", 7.5),
    ("A", 7.5),
];

pub(super) fn summary(
    campaign: &Campaign,
    resolved: &ResolvedShow,
    forecaster: &Forecaster<'_>,
) -> Section {
    let bill = &resolved.bill;
    let mut blocks = Block::masthead(
        &format!("{} presents", campaign.name),
        &resolved.show.name,
        facts(resolved),
    );
    blocks.extend(week(resolved, forecaster));
    for act in Act::all() {
        blocks.extend(act_table(bill, act, act == Act::Opener));
    }
    blocks.push(Block::Gap(3.0));
    for paragraph in small_print(resolved).into_iter().filter(|text| !text.spans.is_empty()) {
        blocks.extend([Block::Gap(4.0), paragraph.into()]);
    }
    blocks.extend([Block::Gap(6.0), result_boxes(bill)]);
    Section { blocks, one_page: true }
}

fn facts(ResolvedShow { show, context, bill, .. }: &ResolvedShow) -> Paragraph {
    let facts = match show.town_and_date().as_str() {
        "" => Paragraph::default(),
        town_and_date => bold(town_and_date).text(" · "),
    };
    let promotion = if show.open_tries().is_empty() { "" } else { " before promotion" };
    facts
        .text("Anticipation (A) ")
        .bold(bill.start.describe_anticipation())
        .text(format!("{promotion} · Excitement (E) "))
        .bold(bill.start.describe_excitement())
        .text(" · Prestige ")
        .bold(context.prestige)
}

/// The week's plan, and the forecast.
fn week(resolved: &ResolvedShow, forecaster: &Forecaster<'_>) -> [Block; 3] {
    let (show, circus) = (&resolved.show, forecaster.circus);
    let parts = circus.week_in_words(show).map(|(name, words)| {
        Cell::new(1.0, [styled(Style::QUIET, name), bold(words).within_lines(2)])
    });
    let forecast = match forecaster.forecast(show) {
        Ok(forecast) => bold(format!("Forecast: {}. ", forecast.figures().in_words()))
            .text(circus.still_to_roll(show)),
        Err(reason) => match resolved.odds(forecaster.cancel) {
            Ok(odds) => text(format!(
                "There is no forecast. The show alone has a {} chance of being good.",
                percent(odds.good_show, 0)
            )),
            Err(_) => text(format!("There is no forecast. {reason}")),
        },
    };
    let mut lines = vec![forecast];
    let tries = circus.tries_to_roll(show);
    if !tries.is_empty() {
        lines.push(bold("To promote: ").text(join(tries, " ")));
    }
    [Block::Gap(4.0), Block::boxed(parts), Block::boxed([Cell::new(1.0, lines)])]
}

fn act_table(bill: &Bill, act: Act, with_headings: bool) -> Vec<Block> {
    let title =
        styled(Style::HEADING, format!("{}. {act}  ", act.number())).text(bill.act_rule(act));
    let calls = vec![TICK_BOX; bill.clown_calls().into()].join(" ");
    let clowns = if calls.is_empty() {
        text("No clowns")
    } else {
        text("Clowns ").styled(Style { size: 12.5, ..Style::BODY }, calls)
    };
    let mut blocks = vec![
        Block::Gap(7.0),
        Block::columns([Cell::new(86.0, [title]), Cell::new(14.0, [clowns.aligned(Align::Right)])]),
        Block::Gap(2.0),
    ];
    if with_headings {
        let headings = COLUMNS.map(|(heading, width)| Cell::new(width, [bold(heading)]));
        blocks.push(Block::boxed(headings));
    }
    for slot in act.slots().iter() {
        blocks.push(match bill.trick_in(slot) {
            Some(billed) => trick_row(bill, slot, billed),
            None => {
                Block::boxed([Cell::new(1.0, [styled(Style::QUIET, format!("{slot} is empty."))])])
            }
        });
    }
    blocks
}

fn trick_row(bill: &Bill, slot: Slot, billed: &BilledTrick) -> Block {
    let member = &billed.member;
    let mut who =
        vec![bold(&member.name), text(format!("{}, level {}", member.trick_title(), member.level))];
    who.extend(
        (!member.traits().is_empty()).then(|| styled(Style::QUIET, join(member.traits(), ", "))),
    );

    let rolls = bill.planned_rolls(slot);
    let names = rolls.iter().map(|(check, _)| text(&billed.check(*check).check));
    let modifiers =
        rolls.iter().map(|(_, roll)| bold(Signed(roll.modifiers.total())).aligned(Align::Right));
    let width = |column: usize| COLUMNS[column].1;
    // A line for each action, planned or not.
    let column = |column: usize, planned: Vec<Paragraph>| {
        let lines = planned.into_iter().chain(repeat_with(Paragraph::default));
        Cell::banded(width(column), lines.take(ACTIONS))
    };
    Block::boxed([
        Cell::new(width(0), who),
        Cell::new(width(1), stakes(bill, slot, billed)),
        column(2, names.collect()),
        column(3, modifiers.collect()),
        column(4, Vec::new()),
        column(5, Vec::new()),
        column(6, Vec::new()),
    ])
}

fn stakes(bill: &Bill, slot: Slot, billed: &BilledTrick) -> Vec<Paragraph> {
    let injury = if bill.risks_injury(slot) { ", Injury" } else { "" };
    let mut lines = vec![
        text("DC ")
            .bold(join(bill.dcs_by_opener(slot), " · "))
            .quiet(format!("   repeat {}", Signed(billed.repeat_penalty))),
        text(billed.stakes() + injury),
    ];
    let rolls = bill.planned_rolls(slot);
    let unplanned =
        billed.check_indexes().filter(|index| rolls.iter().all(|(check, _)| check != index));
    let others = join(
        unplanned.map(|index| {
            format!("{} {}", billed.check(index).check, Signed(bill.modifiers(slot, index).total()))
        }),
        ", ",
    );
    if !others.is_empty() {
        lines.push(text(format!("Or {others}")));
    }
    lines.extend(bill.costar_rule(slot).map(text));
    lines.extend(bill.role_plans(slot).map(|(_, plan)| text(format!("{TICK_BOX} {plan}"))));
    lines
}

/// What is special to this show, and then what holds for any.
fn small_print(ResolvedShow { show, context, bill, .. }: &ResolvedShow) -> [Paragraph; 2] {
    let name_of = |id: &_| context.name_of(id);
    let mut print = Paragraph::default();
    let key = bold("Numbers: ").text(
        "the four DCs are for each result of the Opener, best first. Modifiers include roles, events, \
         repeats and the Build-up’s full bonus. ",
    );
    for ruling in show.gm_rulings(context) {
        print = print.text(ruling).text(" ");
    }
    for role in context.staffed_roles(show) {
        let holder = context.name_of(&show.roles[&role.id]);
        print = print.bold(format!("{}, {holder}: ", role.name)).text(format!(
            "{}{} ",
            bill.role_rule(role, &name_of),
            bill.role_orders(role, show, context)
        ));
    }
    for influence in context
        .influences_on(show)
        .into_iter()
        .filter(|influence| context.role(&influence.id).is_none())
    {
        let is_open = influence.effects.iter().filter_map(Effect::target).any(Target::is_random);
        let caveat = if is_open { " (what falls at random is not counted above)" } else { "" };
        let effects = join(context.effects_by_name(show, &influence.effects), "; ");
        print = print.bold(format!("{}: ", influence.name)).text(format!("{effects}{caveat}. "));
    }
    let rules = bill.general_rules().into_iter();
    [
        print,
        rules.fold(key, |all, (name, rule)| all.bold(format!("{name}: ")).text(format!("{rule} "))),
    ]
}

fn result_boxes(bill: &Bill) -> Block {
    let terms = bill.terms;
    let results =
        [("E above A", Ordering::Greater), ("Tie", Ordering::Equal), ("E below A", Ordering::Less)]
            .map(|(name, scores)| {
                let outcome = terms.outcome(scores);
                let prestige = Signed(terms.payouts.row(outcome).prestige.get());
                text(format!("{TICK_BOX} {name}: {}; Prestige {prestige}", terms.formula(outcome)))
            });
    Block::boxed([
        Cell::new(26.0, [bold("Final Excitement (E)")]),
        Cell::new(26.0, [bold("Final Anticipation (A)")]),
        Cell::new(49.5, [bold("Payout in gp, and Prestige")].into_iter().chain(results)),
    ])
}
