//! What each event would do to one bill, and the best answer to it.

use super::block::{Align, Block, Paragraph, Section, Style, bold, styled, text};
use crate::{
    campaign::{Campaign, ResolvedShow},
    rules::{
        circus::{Influence, Show},
        forecast::{Figures, Forecaster},
        season::{Circus, Draw},
        words::{capitalised, gold, join, list, percent},
    },
};

const WIDTHS: [f32; 6] = [5.5, 15.5, 38.0, 8.0, 10.0, 23.0];

pub(super) fn events(
    campaign: &Campaign,
    resolved: &ResolvedShow,
    forecaster: &Forecaster<'_>,
) -> Section {
    let (circus, die) = (forecaster.circus, format!("d{}", campaign.tables.event_die()));
    let mut unrolled = Show::clone(&resolved.show);
    unrolled.preparation.set_no_event(false);
    let forecast = forecaster.forecast(&unrolled).unwrap_or_default();

    let facts = text("Tonight’s event: ").bold(circus.event_in_words(&resolved.show));
    let mut blocks = Block::masthead(&resolved.show.full_title(), "What could go wrong", facts);
    let headings =
        [&die, "Event", "What it does to this bill", "Good show", "Mean profit", "Best answer"];
    blocks.extend([Block::Gap(8.0), Block::table_row(&WIDTHS, headings.map(bold))]);
    for (face, event) in (1..).zip(campaign.tables.events()) {
        let figures = forecast.figures_with(&event.id);
        let answer = figures.map(|_| match forecaster.answer_to(&unrolled, &event.id) {
            Some(answer) => {
                text(format!("{}: ", answer.words)).bold(percent(answer.figures.good_show, 0))
            }
            None => styled(Style::QUIET, "Go on as planned."),
        });
        let row = [bold(face), bold(&event.name), text(what_it_does(circus, &unrolled, event))];
        blocks.push(Block::table_row(
            &WIDTHS,
            row.into_iter().chain(cells(figures)).chain([answer.unwrap_or_default()]),
        ));
    }
    let again = [
        bold(campaign.tables.event_die()),
        bold("Roll twice more"),
        text("Both happen. Reroll this face."),
    ];
    blocks.push(Block::table_row(
        &WIDTHS,
        again.into_iter().chain(std::iter::repeat_with(Paragraph::default)),
    ));

    unrolled.preparation.set_no_event(true);
    let quiet_night = forecaster.forecast(&unrolled).ok().map(|forecast| forecast.figures());
    let row = [text("–"), bold("No event"), text("For comparison.")]
        .into_iter()
        .chain(cells(quiet_night));
    blocks.push(Block::table_row(&WIDTHS, row.chain([Paragraph::default()])));
    let key = "The figures are for that event alone, over every way that it can fall. An answer is the one \
               change that most raises the chance of a good show.";
    blocks.extend([Block::Gap(5.0), styled(Style::QUIET, key).into()]);
    Section { blocks, one_page: true }
}

fn cells(figures: Option<Figures>) -> [Paragraph; 2] {
    let Some(figures) = figures else { return Default::default() };
    [bold(percent(figures.good_show, 0)), text(gold(figures.profit))]
        .map(|cell| cell.aligned(Align::Right))
}

fn what_it_does(circus: &Circus, show: &Show, event: &Influence) -> String {
    let context = circus.context_for(show);
    let at_work = context.influences_on(show);
    if let Some(cause) = event.rerolled_by(&at_work) {
        return format!("Roll again, thanks to the {}.", cause.name);
    }
    if let Some(cause) = event.negated_by(&at_work) {
        return format!("Nothing, thanks to the {}.", cause.name);
    }
    if at_work.iter().any(|source| source.id == event.id) {
        return "Nothing more: it happens tonight in any case.".into();
    }
    let mut words =
        format!("{}.", capitalised(&join(context.effects_by_name(show, &event.effects), "; ")));
    let at_risk = Draw::people_at_risk(event, show, &context);
    if !at_risk.is_empty() {
        words += &format!(" At risk: {}.", list(at_risk.iter().map(|id| context.name_of(id))));
    }
    words
}
