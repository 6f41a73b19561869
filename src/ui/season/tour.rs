//! The timeline of shows, played and planned, over the charts of the books.

use std::ops::Range;

use egui::{Button, Label, Sense, Stroke, Ui, pos2, text::LayoutJob, vec2};

use super::charts::{self, Course};
use crate::{
    campaign::{Balances, Campaign, ShowId},
    print::Spreadsheet,
    rules::{
        circus::{Show, Verdict},
        forecast::Figures,
        odds::Cancel,
        words::{self, Number, Signed, count, percent},
    },
    ui::{
        AppHandle, Request, Screen,
        background::{Cached, Memo},
        show_picker,
        theme::{palette, space},
        widgets::{
            Icon, button, field, layout, odds,
            text::{self, Tone},
        },
    },
};

const LEAST_CARD_WIDTH: f32 = 215.0;
const CARD_HEIGHT: f32 = 190.0;

/// A planned show, with its figures or the reason why it has none.
type ShowFigures = (ShowId, Result<Figures, String>);

#[derive(Default)]
pub(super) struct Tour {
    /// The place on the tour of the first card, once the user has turned from the next show.
    first: Option<usize>,
    order: Cached<u64, (Vec<ShowId>, Vec<Balances>)>,
    /// For the unfinished shows in view.
    forecasts: Memo<(u64, Vec<ShowId>), Vec<ShowFigures>>,
}

impl Tour {
    pub(super) fn show(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        let campaign = app.campaign;
        let order = self
            .order
            .get(app.revision, || (campaign.shows.tour(), campaign.books().balances_by_show()));
        let (tour, balances) = &*order;
        let columns = ((ui.available_width() / LEAST_CARD_WIDTH) as usize).max(1);
        let last_start = tour.len().saturating_sub(columns);
        let next = balances.len() - 1;
        let first =
            self.first.unwrap_or((next + 1).saturating_sub(columns.max(2) - 1)).min(last_start);
        let in_view = first..tour.len().min(first + columns);

        self.header(ui, app, &in_view, tour.len());
        self.ask_for_forecasts(app, &tour[in_view.clone()]);
        if tour.is_empty() {
            text::wrapped(ui, text::muted("No show has been planned yet."));
        }
        ui.columns(columns, |columns| {
            for (ui, place) in columns.iter_mut().zip(in_view) {
                let builder =
                    egui::UiBuilder::new().id_salt(tour[place]).layout(Default::default());
                ui.scope_builder(builder, |ui| {
                    self.stop(ui, app, place, tour[place], place == next)
                });
            }
        });
        ui.add_space(space::SMALL);
        let mut courses = Course::so_far(ui, balances, usize::MAX);
        courses[0].headline = campaign.books().purse().to_string();
        let room = ui.clip_rect().bottom() - ui.cursor().top();
        charts::show(ui, &courses, (room - 110.0).clamp(110.0, 300.0));
    }

    fn header(
        &mut self,
        ui: &mut Ui,
        app: &mut AppHandle<'_>,
        in_view: &Range<usize>,
        shows: usize,
    ) {
        let paging = |ui: &mut Ui| {
            if in_view.len() == shows {
                ui.label(text::eyebrow(count(shows, "show")));
                return;
            }
            for (icon, name, to) in [
                (
                    Icon::LEFT,
                    "Earlier shows",
                    (in_view.start > 0).then(|| in_view.start.saturating_sub(in_view.len())),
                ),
                (Icon::RIGHT, "Later shows", (in_view.end < shows).then_some(in_view.end)),
            ] {
                if ui
                    .add_enabled(to.is_some(), |ui: &mut Ui| button::icon(ui, icon, name))
                    .clicked()
                {
                    self.first = to;
                }
            }
            let numbers = format!("Shows {} to {} of {shows}", in_view.start + 1, in_view.end);
            ui.label(text::eyebrow(numbers));
        };
        let actions = |ui: &mut Ui| {
            let campaign = app.campaign;
            let add =
                button::unless(ui, campaign.shows.may_add().err(), |ui| ui.button("Add a show"));
            if add.clicked() {
                show_picker::add_show(app, campaign.shows.following_show());
            }
            if ui.button("Export the shows…").on_hover_text("As CSV, for a spreadsheet").clicked()
            {
                app.request(Request::ExportSpreadsheet(Spreadsheet::Shows));
            }
            add.clicked()
        };
        if layout::ends(ui, paging, actions).1 {
            self.first = Some(usize::MAX);
        }
    }

    fn ask_for_forecasts(&mut self, app: &AppHandle<'_>, in_view: &[ShowId]) {
        let mut planned = in_view.to_vec();
        planned.retain(|&show_id| app.campaign.shows[show_id].night.is_none());
        let question = (app.revision, planned.clone());
        self.forecasts.ask(app.jobs, question, app.campaign, |campaign, cancel| {
            planned
                .into_iter()
                .map(|show_id| (show_id, figures(&campaign, show_id, cancel)))
                .collect()
        });
    }

    /// One show: its mark on the line, and its card.
    fn stop(
        &self,
        ui: &mut Ui,
        app: &mut AppHandle<'_>,
        place: usize,
        show_id: ShowId,
        is_next: bool,
    ) {
        let show = &app.campaign.shows[show_id];
        mark(ui, show, is_next);
        let mut frame = layout::card_frame(ui);
        if is_next {
            frame = frame.stroke(Stroke::new(1.0, palette(ui).gold));
        }
        layout::framed(ui, frame, |ui| {
            ui.set_min_height(CARD_HEIGHT);
            ui.spacing_mut().item_spacing.y = space::TINY;
            title(ui, app, place, show_id);
            match show.verdict() {
                Some(verdict) => result(ui, show, verdict),
                None if show.night.is_some() => {
                    text::chip(ui, show.standing(), Tone::Attention);
                }
                None => self.forecast(ui, app.campaign, show_id),
            }
            notes(ui, &show.notes);
        });
    }

    fn forecast(&self, ui: &mut Ui, campaign: &Campaign, show_id: ShowId) {
        let assumptions = campaign.assumptions(show_id);
        match &assumptions {
            Some(_) => text::chip(ui, "Pencilled in", Tone::Plain),
            None => text::chip(ui, "Next", Tone::Attention),
        };
        let known =
            self.forecasts.latest().into_iter().flatten().find(|(show, _)| *show == show_id);
        odds::stale_unless(ui, self.forecasts.fresh().is_some(), |ui| match known {
            Some((_, Ok(Figures { good_show, profit }))) => {
                layout::figure(ui, "Mean profit", words::gold(*profit));
                layout::figure(ui, "Good show", percent(*good_show, 0));
            }
            Some((_, Err(reason))) => {
                text::wrapped(ui, text::note(reason));
            }
            None => {
                ui.label(text::note("Working out its forecast…"));
            }
        });
        if let Some(assumptions) = assumptions {
            text::wrapped(ui, text::note(assumptions));
        }
    }
}

fn figures(campaign: &Campaign, show_id: ShowId, cancel: &Cancel) -> Result<Figures, String> {
    let forecast = campaign.forecast(show_id, cancel).map_err(|error| error.to_string())?;
    Ok(forecast.figures())
}

/// The town and the date, over a dot on the line. The line is solid as far as shows are played.
fn mark(ui: &mut Ui, show: &Show, is_next: bool) {
    const RADIUS: f32 = 6.0;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        match show.town.trim() {
            "" => ui.label(text::muted("No town")),
            town => text::clipped(ui, text::display(town, 16.0)),
        };
        text::clipped(ui, text::note(&show.date));
    });
    let (rect, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), 2.0 * RADIUS), Sense::hover());
    let (palette, painter) = (palette(ui), ui.painter());
    let dot = rect.left_center() + vec2(RADIUS, 0.0);
    let line = [dot, pos2(rect.right() + ui.spacing().item_spacing.x, dot.y)];
    if show.verdict().is_some() {
        painter.line_segment(line, Stroke::new(2.0, palette.banner));
        painter.circle_filled(dot, RADIUS, palette.banner);
    } else {
        painter.extend(egui::Shape::dashed_line(&line, Stroke::new(2.0, palette.edge), 5.0, 5.0));
        let ring = if is_next { palette.banner } else { palette.edge };
        painter.circle(dot, RADIUS - 1.0, palette.paper, Stroke::new(2.0, ring));
    }
}

fn title(ui: &mut Ui, app: &mut AppHandle<'_>, place: usize, show_id: ShowId) {
    let show = &app.campaign.shows[show_id];
    let name = |ui: &mut Ui| {
        let name = Button::new(text::bold(format!("{}. {}", place + 1, show.name)));
        ui.add(name.frame(false).truncate()).accessible_name(format!("Open {}", show.name))
    };
    let more = |ui: &mut Ui| {
        button::icon(ui, Icon::MORE, &format!("Town, date and notes of {}", show.name))
    };
    let (name, more) = layout::ends(ui, name, more);
    if name.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
        app.turn_to_show(show_id);
        app.selection.screen = if show.night.is_some() { Screen::Night } else { Screen::Planner };
    }
    button::panel(&more, |ui| {
        ui.set_width(300.0);
        app.show_form_of(show_id, "Change a show’s details", |show| {
            show_picker::details(ui, show);
            layout::captioned(ui, "Notes", |ui| field::paragraph(ui, "Notes", &mut show.notes));
        });
    });
}

fn result(ui: &mut Ui, show: &Show, verdict: &Verdict) {
    let tone = if verdict.outcome.is_good() { Tone::Good } else { Tone::Bad };
    text::chip(ui, show.standing(), tone);
    let profit = verdict.profit(show);
    layout::figure(ui, "Profit", format!("{} gp", Number(profit)));
    layout::figure(ui, "Prestige", Signed(verdict.prestige));
    let scores = &verdict.scores;
    let scores = format!("Excitement {}, Anticipation {}", scores.excitement, scores.anticipation);
    text::clipped(ui, text::note(scores));
}

/// The first lines, and the rest on hover.
fn notes(ui: &mut Ui, notes: &str) {
    if notes.trim().is_empty() {
        return;
    }
    let mut job = LayoutJob::default();
    text::small(notes.trim()).append_to(&mut job, ui.style(), Default::default(), egui::Align::Min);
    job.wrap.max_rows = 2;
    job.wrap.max_width = ui.available_width();
    ui.add(Label::new(ui.painter().layout_job(job)));
}
