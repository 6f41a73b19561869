//! The back of the summary: what each event would do to one bill, and the rules to look up.

use itertools::Itertools;

use super::{
    block::{Block, Flow, Row, Section, cells},
    paragraph::{Paragraph, bold, figure, labelled, quiet, text},
};
use crate::{
    campaign::ResolvedShow,
    rules::{
        circus::{AppliesTo, Bill, Influence, Show, ShowContext},
        forecast::{Figures, Forecaster},
        season::{Circus, Draw},
        words::{capitalised, gold, join, list, percent},
    },
};

const SHARES: [f32; 5] = [3.7, 13.3, 67.0, 6.5, 9.5];
const CHANCE: usize = 3;

struct EventRow {
    face: Option<usize>,
    name: String,
    does: Paragraph,
    figures: Option<Figures>,
}

pub(super) fn events(resolved: &ResolvedShow, forecaster: &Forecaster<'_>) -> Section {
    let (show, circus) = (&resolved.show, forecaster.circus);
    let facts =
        text(show.full_title()).then("\n", labelled("The event", circus.event_in_words(show)));
    let mut blocks = Block::masthead("Events and rules", facts);
    let die = format!("d{}", circus.tables.event_die());
    let rows = table(show, forecaster);
    let chance = |row: &EventRow| Some(percent(row.figures?.good_show, 0));
    let chances_differ = !rows.iter().filter_map(chance).all_equal();
    // A figure that is the same for every event tells the table nothing.
    let columns = |row: [Paragraph; 5]| {
        let mut cells = cells(&SHARES, row);
        if !chances_differ {
            cells.remove(CHANCE);
        }
        cells
    };
    let heads = [&die, "Event", "What it does to this bill", "Good show", "Mean profit"];
    blocks.push(Row::heads(columns(heads.map(|head| quiet(head).centred()))).into());
    for row in rows {
        let chance = chance(&row).map(bold).unwrap_or_default().flush_right();
        let profit = row.figures.map(|figures| text(gold(figures.profit))).unwrap_or_default();
        let face = row.face.map(figure).unwrap_or_default().centred();
        let row = [face, bold(row.name), row.does, chance, profit.flush_right()];
        blocks.push(Row::ruled(columns(row)).into());
    }

    let rules = resolved.bill.general_rules().into_iter().map(|(name, rule)| labelled(name, rule));
    blocks.extend(Block::headed("The rules", rules));
    blocks
        .extend(Block::headed("Counted in this show", [Paragraph::joined(at_work(resolved), " ")]));
    Section::Pages(Flow::new("Events and rules", blocks))
}

fn table(show: &Show, forecaster: &Forecaster<'_>) -> Vec<EventRow> {
    let tables = &forecaster.circus.tables;
    let mut unrolled = show.clone();
    unrolled.preparation.set_no_event(false);
    let forecast = forecaster.forecast(&unrolled).unwrap_or_default();
    let mut rows = Vec::new();
    for (face, event) in (1..).zip(tables.events()) {
        let figures = forecast.figures_with(&event.id);
        let answer =
            figures.and_then(|_| forecaster.answer_to(&unrolled, &event.id)).map(|answer| {
                let chance = percent(answer.figures.good_show, 0);
                labelled("Best answer", format!("{} ({chance}).", answer.words))
            });
        let does = what_it_does(forecaster.circus, &unrolled, event);
        let does = does.then("\n", answer.unwrap_or_default());
        rows.push(EventRow { face: Some(face), name: event.name.clone(), does, figures });
    }
    let last = tables.event_die();
    rows.push(EventRow {
        face: Some(last),
        name: "Two events".into(),
        does: text(format!("Roll twice more, and reroll any {last}. Both events happen.")),
        figures: None,
    });
    unrolled.preparation.set_no_event(true);
    rows.push(EventRow {
        face: None,
        name: "No event".into(),
        does: text("For comparison. Where no answer is given, go on as planned."),
        figures: forecaster.forecast(&unrolled).ok().map(|forecast| forecast.figures()),
    });
    rows
}

fn what_it_does(circus: &Circus, show: &Show, event: &Influence) -> Paragraph {
    let context = circus.context_for(show);
    let at_work = context.influences_on(show);
    if let Some(cause) = event.rerolled_by(&at_work) {
        return text(format!("Roll again, thanks to the {}.", cause.name));
    }
    if let Some(cause) = event.negated_by(&at_work) {
        return text(format!("Nothing, thanks to the {}.", cause.name));
    }
    if at_work.iter().any(|source| source.id == event.id) {
        return text("Nothing more: it happens tonight in any case.");
    }
    let effects = capitalised(&join(context.effects_by_name(show, &event.effects), "; "));
    let bill = Bill::as_far_as_known(show, &context);
    let overlaps = event.effects.iter().filter_map(|effect| bill.overlap(effect)).unique();
    text(effects + ".")
        .then(" ", text(join(overlaps, " ")))
        .then(" ", quiet(lots(event, show, &context)))
}

/// Whom the draws of `source` can fall on, numbered for a die. Traits that no one has are left out.
fn lots(source: &Influence, show: &Show, context: &ShowContext) -> String {
    let bill = Bill::before_the_draws(show, context);
    let lot = |(face, target): (u32, &AppliesTo)| match target {
        AppliesTo::Trait(wanted) => {
            let covered = bill.covered_by(target).iter().map(|slot| bill[slot].member.short_name());
            let names = list(covered.unique());
            (!names.is_empty()).then(|| format!("{face}\u{a0}{wanted} ({names})"))
        }
        _ => Some(format!("{face}\u{a0}{}", target.describe(&|id| context.name_of(id)))),
    };
    let draws = Draw::all(&[source]).into_iter().filter(|draw| draw.act().is_none());
    let sentences = draws.filter_map(|draw| {
        let candidates = draw.candidates(show, context, &bill, &[]);
        let lots = join((1..).zip(&candidates).filter_map(lot), ", ");
        (!lots.is_empty()).then(|| format!("Draw from 1 to {}: {lots}.", candidates.len()))
    });
    join(sentences.unique(), " ")
}

/// The roles, upgrades and events that the summary's numbers count.
fn at_work(ResolvedShow { show, context, bill, .. }: &ResolvedShow) -> Vec<Paragraph> {
    let name_of = |id: &_| context.name_of(id);
    let roles = context.staffed_roles(show).map(|role| {
        let rule = bill.role_rule(role, &name_of) + &bill.role_orders(role, show, context);
        labelled(format!("{}, {}", role.name, name_of(&show.roles[&role.id])), rule)
    });
    let others = context.influences_on(show).into_iter();
    let others = others.filter(|source| context.role(&source.id).is_none()).map(|source| {
        let effects = join(context.effects_by_name(show, &source.effects), "; ");
        let lots = lots(source, show, context);
        labelled(&source.name, effects + ".").then(" ", quiet(lots))
    });
    let prestige = labelled("Prestige", format!("{} for the payout.", bill.terms.prestige));
    roles.chain(others).chain([prestige]).collect()
}
