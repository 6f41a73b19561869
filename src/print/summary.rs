//! The score sheet: every roll of the week and the show, in the order that it is made.

use std::{cmp::Ordering, iter};

use super::{
    block::{Block, Cell, Flow, Row, Section, TICK_BOX},
    paragraph::{Paragraph, bold, figure, labelled, quiet, styled, text},
    style::Style,
};
use crate::{
    campaign::{Campaign, ResolvedShow},
    rules::{
        Degree, Keyword,
        circus::{
            ACTIONS, Act, Bill, Effect, Gain, Member, Promotion, ScoreKind, Slot, SupportRoll,
            opener_dc_change,
        },
        dice::Attempt,
        forecast::Forecaster,
        season::{Circus, Draw},
        words::{Number, Signed, capitalised, join, percent},
    },
};

const MOST_STAND_INS: usize = 4;

// The columns, in about their points on A4.
const WHO: f32 = 113.0;
const DC: f32 = 22.0;
const CHECK: f32 = 63.0;
const BOX: f32 = 20.0;
const ROLLS: f32 = ACTIONS as f32 * (CHECK + BOX);
const RESULT: f32 = 36.5;
const SCORE: f32 = 25.0;
const BEFORE_THE_SCORES: f32 = WHO + DC + ROLLS + 3.0 * RESULT;
/// A failure brings nothing, but for promotion.
const RESULTS: [Degree; 3] = [Degree::Success, Degree::CriticalSuccess, Degree::CriticalFailure];

pub(super) fn summary(
    campaign: &Campaign,
    resolved: &ResolvedShow,
    forecaster: &Forecaster<'_>,
) -> Section {
    let ResolvedShow { show, bill, .. } = resolved;
    let facts = text(&campaign.name).then(" · ", text(show.town_and_date()));
    let mut blocks = Block::masthead(&show.name, facts.then("\n", forecast(resolved, forecaster)));
    blocks.push(column_heads("Before the show"));
    blocks.extend(week(resolved, forecaster.circus).into_iter().map(Block::from));
    for act in Act::all() {
        blocks.extend(act_rows(resolved, act));
    }
    blocks.extend([Block::Gap(4.0), verdict(bill).into()]);
    blocks.extend(stand_ins(resolved));
    blocks.extend(Block::spaced([reminders(resolved)]));
    let mut flow = Flow::new(&show.name, blocks);
    flow.continued.push(column_heads(""));
    Section::Pages(flow)
}

fn forecast(resolved: &ResolvedShow, forecaster: &Forecaster<'_>) -> Paragraph {
    match forecaster.forecast(&resolved.show) {
        Ok(forecast) => bold(forecast.figures().in_words()),
        Err(reason) => match resolved.odds(forecaster.cancel) {
            Ok(odds) => text(format!(
                "No forecast. The show alone has a {} chance of being good.",
                percent(odds.good_show, 0)
            )),
            Err(_) => text(format!("No forecast. {reason}")),
        },
    }
}

fn column_heads(heading: &str) -> Block {
    let heads = [
        styled(Style::HEADING, heading).cell(WHO),
        quiet("DC").centred().cell(DC),
        quiet("  Keep Excitement (E) and Anticipation (A) at the right.").cell(ROLLS - 2.0),
        quiet("Success").centred().cell(RESULT + 4.0),
        quiet("Critical").centred().cell(RESULT - 2.0),
        quiet("Critical failure").centred().cell(RESULT),
        bold("E").centred().cell(SCORE),
        bold("A").centred().cell(SCORE),
    ];
    Row::heads(heads).into()
}

/// One line of the sheet. `rolls` are as wide as [`ROLLS`].
fn line(who: Cell, dc: i32, rolls: Vec<Cell>, results: [String; 3]) -> Vec<Cell> {
    let mut cells = vec![who, figure(Number(dc)).centred().cell(DC)];
    cells.extend(rolls);
    cells.extend(results.map(|result| text(result).centred().cell(RESULT)));
    cells.extend([Cell::gap(SCORE), Cell::gap(SCORE)]);
    cells
}

/// A line with one check on it, and a remark beside its box.
fn one_roll(who: Paragraph, check: Paragraph, dc: i32, remark: &str, results: [String; 3]) -> Row {
    const WIDTH: f32 = 83.0;
    let remark = quiet(remark).within_lines(2).cell(ROLLS - WIDTH - BOX);
    let rolls = vec![check.cell(WIDTH), Cell::write_in(BOX), remark];
    Row::shaded(line(who.within_lines(1).cell(WHO), dc, rolls, results))
}

fn modifier(check: impl std::fmt::Display, modifier: i32) -> Paragraph {
    text(format!("{check} ")).bold(Signed(modifier))
}

fn week(resolved: &ResolvedShow, circus: &Circus) -> Vec<Row> {
    let ResolvedShow { show, context, convalescents, .. } = resolved;
    let mut rows = Vec::new();
    for id in convalescents {
        let (who, dc) = (text(context.name_of(id)), context.recovery_dc(show));
        let remark = "To recover, or miss this show";
        rows.push(one_roll(who, text("Flat check"), dc, remark, Default::default()));
    }
    let tries = show.open_tries().iter().filter_map(|planned| circus.promoters_of(show, planned));
    for (promoter, helper) in tries {
        let row = |name: &str, attempt: Attempt, remark: &str, results| {
            let check = modifier(Promotion::CHECK, attempt.modifiers.total());
            one_roll(text(name), check, attempt.dc.unwrap_or_default(), remark, results)
        };
        let attempt = promoter.attempt(None, circus.party_level);
        if let Some(helper) = helper {
            let helped = promoter.attempt(Some(helper), circus.party_level).modifiers.total();
            let help = Signed(helped - attempt.modifiers.total()).to_string();
            let results = [help.clone(), help, String::new()];
            rows.push(row(&helper.name, helper.help(), "Helps with the next check", results));
        }
        let gain = |degree| Gain::of(ScoreKind::Anticipation, promoter.gain(degree)).brief();
        let remark = format!("Promotes. A failure is {}", gain(Degree::Failure));
        rows.push(row(&promoter.name, attempt, &remark, RESULTS.map(gain)));
    }
    if !show.preparation.has_its_event() && show.night.is_none() {
        rows.push(event_row(circus.tables.event_die()));
    }
    rows.extend(chances(resolved));
    rows.push(start(&resolved.bill));
    rows
}

/// The event's die, and the rolls that it may lead to.
fn event_row(die: usize) -> Row {
    let rolls = [
        (labelled("The event", format!("a d{die}, on the Events page")), 1),
        (text(format!("After a {die}, two more")), 2),
        (text("Its dice and draws"), 4),
    ];
    let boxes: usize = rolls.iter().map(|(_, boxes)| boxes).sum();
    let share = (BEFORE_THE_SCORES - boxes as f32 * BOX) / rolls.len() as f32;
    let rolls = rolls.into_iter().flat_map(|(words, boxes)| {
        iter::once(words.cell(share)).chain(iter::repeat_n(Cell::write_in(BOX), boxes))
    });
    Row::shaded(rolls.chain([Cell::gap(SCORE), Cell::gap(SCORE)]))
}

/// What the purchases, and an event that is known, leave to chance.
fn chances(ResolvedShow { show, context, .. }: &ResolvedShow) -> Vec<Row> {
    const IN_A_ROW: usize = 3;
    let mut open = Vec::new();
    for source in context.open_influences(show) {
        for effect in source.effects.iter().filter(|effect| effect.is_open()) {
            if let Effect::StartingScore { score, d6, .. } = effect {
                open.push(labelled(&source.name, format!("+{d6}d6 {score}")));
            }
        }
        let draws = Draw::all(&[source]).into_iter().filter(|draw| draw.act().is_none());
        open.extend(draws.map(|draw| {
            labelled(&source.name, join(context.effects_by_name(show, [draw.effect()]), "; "))
        }));
    }
    let row = |open: &[Paragraph]| {
        let share = BEFORE_THE_SCORES / IN_A_ROW as f32;
        let rolls =
            open.iter().flat_map(|roll| [roll.clone().cell(share - BOX), Cell::write_in(BOX)]);
        let spare =
            (open.len() < IN_A_ROW).then(|| Cell::gap(share * (IN_A_ROW - open.len()) as f32));
        Row::shaded(rolls.chain(spare).chain([Cell::gap(SCORE), Cell::gap(SCORE)]))
    };
    open.chunks(IN_A_ROW).map(row).collect()
}

fn start(bill: &Bill) -> Row {
    let scores = bill.start.uncapped();
    let limit = match scores.maximum {
        Some(maximum) => text("Anticipation never passes ").bold(Number(maximum)).text("."),
        None => text("Anticipation has no maximum."),
    };
    let mut words = bold("The show starts with ")
        .bold(format!("{} E and {} A", Number(scores.excitement), Number(scores.anticipation)))
        .text(", and what is rolled above.")
        .then(" ", limit);
    if let Some((barker, raise)) = bill.planned_raise() {
        let name = barker.short_name();
        let rule = format!("{name} raises that by {raise} as each trick check succeeds:");
        words = words.then("\n", text(rule)).quiet("  ________________________");
    }
    Row::heavy([words.cell(BEFORE_THE_SCORES), Cell::gap(SCORE), Cell::gap(SCORE)]).at_least(19.0)
}

fn act_rows(resolved: &ResolvedShow, act: Act) -> Vec<Block> {
    let bill = &resolved.bill;
    let mut rows = Vec::new();
    for slot in act.slots().iter() {
        if bill.trick_in(slot).is_none() {
            rows.push(Row::ruled([quiet(format!("{slot} is empty.")).cell(1.0)]));
            continue;
        }
        let support = |rolls: Vec<SupportRoll<'_>>| -> Vec<_> {
            rolls.iter().map(|roll| support_row(resolved, roll)).collect()
        };
        rows.extend(support(bill.rolls_before(slot)));
        rows.push(trick_row(bill, slot, bill[slot].member.trick_title()));
        rows.extend(injury_row(bill, slot));
        rows.extend(support(bill.rolls_after(slot)));
    }
    if act == Act::Opener && bill.billed_in(act).next().is_some() {
        let results = Degree::ALL.iter().rev().map(|&degree| {
            let change = match opener_dc_change(degree) {
                0 => "no change".into(),
                change => format!("DCs {}", Signed(change)),
            };
            text(format!("{TICK_BOX} {degree}: ")).bold(change).centred().cell(1.0)
        });
        rows.push(Row::heavy(results).at_least(16.0));
    }
    let head = [Block::Gap(3.0), Block::Room(64.0), act_heading(resolved, act).into()];
    head.into_iter().chain(rows.into_iter().map(Block::from)).collect()
}

fn act_heading(ResolvedShow { show, context, bill, .. }: &ResolvedShow, act: Act) -> Row {
    let rule = match act {
        Act::Opener if bill.billed_in(act).next().is_some() => {
            format!("Its {} check changes every later DC.", bill.judging_check(act))
        }
        Act::Opener => String::new(),
        Act::BuildUp if bill.act_bonus(act) > 0 => {
            format!("{} The +{} is counted below.", bill.act_rule(act), bill.act_bonus(act))
        }
        _ => bill.act_rule(act),
    };
    let title = styled(Style::HEADING, format!("{}. {act}  ", act.number())).text(rule);
    let mut cells = vec![title.cell(346.0)];
    let tricks = bill.billed_in(act).count();
    let draws = Draw::all(&context.open_influences(show));
    for draw in draws.iter().filter(|draw| draw.act() == Some(act) && tricks > 0) {
        let change = match draw.effect() {
            Effect::Modifier { value, .. } => Signed(value.get()).to_string(),
            effect => join(context.effects_by_name(show, [effect]), "; "),
        };
        let words = match tricks {
            _ if bill.foregone(draw.effect(), act).is_some() => format!("{change}, counted below"),
            1 => change,
            _ => format!("{change} to one. Roll a d{tricks}"),
        };
        let width = if tricks > 1 { 145.0 - BOX } else { 145.0 };
        cells.push(labelled(&draw.source().name, words).flush_right().cell(width));
        cells.extend((tricks > 1).then(|| Cell::write_in(BOX)));
    }
    let clowns = match bill.clown_calls() {
        0 => "No clowns".into(),
        calls => format!("Clowns {}", TICK_BOX.repeat(calls.into())),
    };
    cells.push(text(clowns).flush_right().cell(55.0));
    Row::plain(cells).middle().at_least(16.0)
}

fn trick_row(bill: &Bill, slot: Slot, about: &str) -> Row {
    let trick = &bill[slot];
    let who = [bold(&trick.member.name).within_lines(2), quiet(about).within_lines(1)];
    let planned = bill.planned_rolls(slot);
    let mut rolls = Vec::new();
    for (check, roll) in &planned {
        let name = text(&trick.check(*check).check).within_lines(2);
        let words = [name, figure(Signed(roll.modifiers.total()))];
        rolls.extend([Cell::new(CHECK, words), Cell::write_in(BOX)]);
    }
    rolls.extend((planned.len()..ACTIONS).map(|_| quiet("No check").cell(CHECK + BOX)));
    let results = RESULTS.map(|degree| trick.gain(degree).brief().replace(", ", "\n"));
    Row::ruled(line(Cell::new(WHO, who), bill.base_dc(slot), rolls, results))
}

fn injury_row(bill: &Bill, slot: Slot) -> Option<Row> {
    let (when, check) = (text("After a critical failure"), text("Injury flat check"));
    let remark = "Pass it, or leave the show";
    Some(one_roll(when, check, bill.injury_dc_for(slot)?, remark, Default::default()))
}

fn support_row(resolved: &ResolvedShow, roll: &SupportRoll<'_>) -> Row {
    let remark = format!("{}, {}", roll.title(&resolved.context), roll.moment());
    let check = modifier(&roll.check, roll.modifier);
    let results = RESULTS.map(|degree| roll.brings(degree));
    one_roll(text(&roll.who.name), check, roll.dc, &remark, results)
}

fn verdict(bill: &Bill) -> Row {
    let terms = bill.terms;
    let results = [
        ("E is higher", Ordering::Greater),
        ("A tie", Ordering::Equal),
        ("E is lower", Ordering::Less),
    ]
    .map(|(name, scores)| {
        let outcome = terms.outcome(scores);
        let prestige = Signed(terms.payouts.row(outcome).prestige.get());
        let pay = format!("Prestige {prestige}, and gold of {}", terms.formula(outcome));
        labelled(format!("{TICK_BOX} {name}"), pay)
    });
    Row::heavy([
        styled(Style::HEADING, "The verdict").cell(WHO),
        Cell::new(DC + ROLLS + RESULT, results),
        text("Gold").flush_right().cell(RESULT - 6.0),
        Cell::write_in(RESULT + 6.0),
        Cell::gap(SCORE),
        Cell::gap(SCORE),
    ])
}

fn stand_ins(ResolvedShow { show, context, .. }: &ResolvedShow) -> Vec<Block> {
    let row = |member: &Member| {
        let (bill, slot) = Bill::standing_in(member, show, context)?;
        let about = format!("Level {}. {}", member.level, join(member.traits(), ", "));
        Some(iter::once(trick_row(&bill, slot, &about)).chain(injury_row(&bill, slot)))
    };
    let rows = show.stand_ins(context).into_iter().filter_map(|member| row(member));
    let mut blocks: Vec<_> = rows.take(MOST_STAND_INS).flatten().map(Block::from).collect();
    if !blocks.is_empty() {
        let rule = "For a trick that cannot go on. The Opener changes these DCs too.";
        let heading = styled(Style::HEADING, "Standing in  ").text(rule);
        blocks.splice(0..0, [Block::Gap(4.0), Block::Room(44.0), heading.into(), Block::Gap(1.0)]);
    }
    blocks
}

/// What is needed between two rolls. The other rules are on the page of events.
fn reminders(ResolvedShow { show, context, bill, .. }: &ResolvedShow) -> Paragraph {
    let clowns = bill.clown_rule().map(|rule| labelled("Clowns", rule));
    let events = show.preparation.events().iter();
    let events = context
        .influences_on(show)
        .into_iter()
        .filter(|source| events.clone().any(|id| *id == source.id));
    let events = events.map(|event| {
        let effects = capitalised(&join(context.effects_by_name(show, &event.effects), "; "));
        bold(format!("{}, counted above where known. ", event.name)).text(effects + ".")
    });
    let rulings = show.gm_rulings(context).into_iter().map(text);
    Paragraph::joined(clowns.into_iter().chain(events).chain(rulings), " ")
}
