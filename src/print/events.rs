//! The back of the summary: what each event would do to one bill, and the rules to look up.

use itertools::Itertools;

use super::{
    block::{Block, Flow, Row, Section, cells},
    paragraph::{Paragraph, bold, figure, labelled, quiet, text},
};
use crate::{
    campaign::ResolvedShow,
    rules::{
        circus::{Bill, Influence, Show, ShowContext, Target},
        forecast::{Figures, Forecaster},
        season::{Circus, Draw},
        words::{capitalised, gold, join, list, percent},
    },
};

const SHARES: [f32; 5] = [3.7, 13.3, 67.0, 6.5, 9.5];

pub(super) fn events(resolved: &ResolvedShow, forecaster: &Forecaster<'_>) -> Section {
    let (show, circus) = (&resolved.show, forecaster.circus);
    let facts =
        text(show.full_title()).then("\n", labelled("The event", circus.event_in_words(show)));
    let mut blocks = Block::masthead("Events and rules", facts);
    let die = format!("d{}", circus.tables.event_die());
    let heads = [&die, "Event", "What it does to this bill", "Good show", "Mean profit"];
    blocks.push(Row::heads(cells(&SHARES, heads.map(|head| quiet(head).centred()))).into());
    blocks.extend(
        table(show, forecaster).into_iter().map(|row| Row::ruled(cells(&SHARES, row)).into()),
    );

    let rules = resolved.bill.general_rules().into_iter().map(|(name, rule)| labelled(name, rule));
    blocks.extend(Block::headed("The rules", rules));
    blocks
        .extend(Block::headed("Counted in this show", [Paragraph::joined(at_work(resolved), " ")]));
    Section::Pages(Flow::new("Events and rules", blocks))
}

fn table(show: &Show, forecaster: &Forecaster<'_>) -> Vec<Vec<Paragraph>> {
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
        let row = [
            figure(face).centred(),
            bold(&event.name),
            does.then("\n", answer.unwrap_or_default()),
        ];
        rows.push(row.into_iter().chain(chance_and_profit(figures)).collect());
    }
    let twice = text("Roll twice more, and again on this face. Both happen.");
    rows.push(vec![figure(tables.event_die()).centred(), bold("Two events"), twice]);
    unrolled.preparation.set_no_event(true);
    let calm = forecaster.forecast(&unrolled).ok().map(|forecast| forecast.figures());
    let row = [
        text(""),
        bold("No event"),
        text("For comparison. Where no answer is given, go on as planned."),
    ];
    rows.push(row.into_iter().chain(chance_and_profit(calm)).collect());
    rows
}

fn chance_and_profit(figures: Option<Figures>) -> [Paragraph; 2] {
    let words =
        |figures: Figures| [bold(percent(figures.good_show, 0)), text(gold(figures.profit))];
    figures.map(words).unwrap_or_default().map(Paragraph::flush_right)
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
    text(effects + ".").then(" ", quiet(lots(event, show, &context)))
}

/// Whom the draws of `source` can fall on, numbered for a die. Traits that no one has are left out.
fn lots(source: &Influence, show: &Show, context: &ShowContext) -> String {
    let bill = Bill::as_far_as_known(show, context);
    let lot = |(face, target): (u32, &Target)| match target {
        Target::Trait(wanted) => {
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
