//! The season ahead: its likely gold and Prestige, and what to buy next.

use std::{
    collections::BTreeSet,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
};

use egui::{Align, Layout, RichText, Ui};
use egui_extras::{Column, TableBuilder};

use super::{
    charts::{self, Course},
    shop,
};
use crate::{
    campaign::{Balances, Campaign, ShowCount},
    rules::{
        outlook::{Band, Outlook, Pace, Payback, ShowsPerLevel},
        words::{Number, capitalised, count, join},
    },
    ui::{
        AppHandle,
        background::{Cached, Memo},
        roster,
        theme::space,
        widgets::{
            field, layout, meter, odds,
            text::{self, Tone},
        },
    },
};

const HORIZONS: [usize; 3] = [6, Outlook::USUAL_SHOWS, 30];

/// The campaign's revision, and how many shows.
type OutlookInputs = (u64, usize);

pub(super) struct OutlookTab {
    shows: usize,
    outlook: Memo<OutlookInputs, Result<Outlook, String>>,
    percent_done: Cached<OutlookInputs, AtomicU32>,
    is_stopped: bool,
    balances: Cached<u64, Vec<Balances>>,
    /// The one in use, and the campaign's so far.
    pace: Cached<u64, (Pace, ShowsPerLevel)>,
}

impl Default for OutlookTab {
    fn default() -> Self {
        Self {
            shows: Outlook::USUAL_SHOWS,
            outlook: Memo::default(),
            percent_done: Cached::default(),
            is_stopped: false,
            balances: Cached::default(),
            pace: Cached::default(),
        }
    }
}

impl OutlookTab {
    pub(super) fn show(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        self.questions(ui, app);
        let percent_done = self.ask(app);
        self.headline(ui, &percent_done);
        let Some(Ok(outlook)) = self.outlook.latest() else { return };
        odds::stale_unless(ui, self.outlook.fresh().is_some(), |ui| {
            let balances =
                self.balances.get(app.revision, || app.campaign.books().balances_by_show());
            courses(ui, &balances, outlook);
            paybacks(ui, app, outlook);
        });
        text::wrapped(ui, text::note(Outlook::METHOD));
    }

    /// Its searches take every core, and would hold up the figures that are in view.
    pub(super) fn out_of_sight(&mut self) {
        if self.outlook.fresh().is_none() {
            self.outlook.abandon();
        }
    }

    fn questions(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        ui.horizontal_wrapped(|ui| {
            ui.label("Look ahead");
            field::segments(
                ui,
                &mut self.shows,
                HORIZONS.map(|shows| (shows, count(shows, "show"))),
            );
        });
        let (pace, so_far) =
            &*self.pace.get(app.revision, || (app.campaign.pace(), app.campaign.pace_so_far()));
        ui.horizontal_wrapped(|ui| {
            let is_marked = matches!(pace, Pace::Marked(_));
            ui.add_enabled_ui(!is_marked, |ui| steady_pace(ui, app, *so_far));
            roster::acts_rise(ui, app);
        });
        ui.horizontal_wrapped(|ui| {
            ui.label("Or just after show");
            ui.spacing_mut().item_spacing.x = space::TINY;
            let played = app.campaign.shows.played().get();
            // A mark past the last show in view still sets the pace aside, so it stays in reach.
            let last = played + self.shows as i32 - 1;
            let later = app.campaign.level_ups.iter().copied().filter(|show| show.get() > last);
            for number in (played + 1..=last).map(ShowCount::new).chain(later) {
                let is_expected = app.campaign.level_ups.contains(&number);
                let toggle = field::toggle(ui, is_expected, number);
                if toggle.accessible_name(format!("Level up after show {number}")).clicked() {
                    app.edit("Say when the party levels", move |campaign| {
                        campaign.expect_level_up(number, !is_expected);
                    });
                }
            }
        });
    }

    fn ask(&mut self, app: &AppHandle<'_>) -> Arc<AtomicU32> {
        let question @ (_, shows) = (app.revision, self.shows);
        let percent_done = self.percent_done.get(question, AtomicU32::default);
        if self.is_stopped {
            self.outlook.abandon();
            return percent_done;
        }
        let reported = Arc::clone(&percent_done);
        self.outlook.ask(app.jobs, question, app.campaign, move |campaign, cancel| {
            let progress = |done: f32| reported.store((done * 100.0) as u32, Ordering::Relaxed);
            campaign.outlook(shows, cancel, &progress).map_err(|error| error.to_string())
        });
        percent_done
    }

    /// The advice, or what stands in its place. It keeps one height, so that nothing below moves.
    fn headline(&mut self, ui: &mut Ui, percent_done: &AtomicU32) {
        const HEIGHT: f32 = 30.0;
        let tone = match self.outlook.fresh() {
            Some(Ok(_)) => Tone::Attention,
            Some(Err(_)) => Tone::Bad,
            None => Tone::Plain,
        };
        layout::callout(ui, tone, |ui| {
            let row = egui::vec2(ui.available_width(), HEIGHT);
            ui.allocate_ui_with_layout(row, Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_height(HEIGHT);
                match self.outlook.fresh() {
                    Some(Ok(outlook)) => {
                        text::wrapped(ui, text::bold(outlook.advice()).size(16.0));
                    }
                    Some(Err(reason)) => {
                        text::wrapped(ui, reason);
                    }
                    None if self.is_stopped => {
                        self.is_stopped = !ui.button("Work out the outlook").clicked();
                    }
                    None => self.is_stopped = progress(ui, percent_done.load(Ordering::Relaxed)),
                }
            });
        });
    }
}

fn steady_pace(ui: &mut Ui, app: &mut AppHandle<'_>, so_far: ShowsPerLevel) {
    ui.label("The party levels");
    let current = app.campaign.shows_per_level.unwrap_or(so_far);
    let paces: BTreeSet<_> = (0..=6).map(ShowsPerLevel::new).chain([so_far, current]).collect();
    let option = |pace: ShowsPerLevel| match pace.get() {
        0 => (pace, "never".into()),
        1 => (pace, "every show".into()),
        shows => (pace, format!("every {shows} shows")),
    };
    app.form(
        "Set the party’s pace",
        &current,
        |pace| field::pick(ui, "Pace of levelling", pace, paces.into_iter().map(option)),
        |campaign, pace| campaign.shows_per_level = Some(pace),
    );
}

/// Says whether the user stopped it.
fn progress(ui: &mut Ui, percent_done: u32) -> bool {
    let is_stopped = ui.button("Stop").clicked();
    ui.label("Planning the weeks ahead…");
    meter::progress(ui, percent_done as f32 / 100.0);
    is_stopped
}

fn courses(ui: &mut Ui, balances: &[Balances], outlook: &Outlook) {
    let mut courses = Course::so_far(ui, balances, outlook.shows.len() / 2 + 1);
    courses[0].ahead = outlook.shows.iter().map(|show| show.gold).collect();
    courses[1].ahead = outlook.shows.iter().map(|show| show.prestige).collect();
    for (course, unit) in courses.iter_mut().zip([" gp", ""]) {
        let Some(&Band { low, mean, high }) = course.ahead.last() else { continue };
        let [low, mean, high] = [low, mean, high].map(|figure| Number(figure.round() as i64));
        course.headline = format!("{mean}{unit}");
        let last = balances.len() - 1 + outlook.shows.len();
        let band =
            if low.0 == high.0 { String::new() } else { format!("; likely {low} to {high}") };
        course.caption = format!("after show {last}{band}");
    }
    charts::show(ui, &courses, 130.0);
    let start = if outlook.starts_as_planned {
        ""
    } else {
        " The next show has no bill yet, so it is planned too."
    };
    let key = format!(
        "An estimate, with no upgrade bought. Four seasons in five stay within the band.{start}"
    );
    text::wrapped(ui, text::note(key));
}

/// Those that leave the most gold come first.
fn paybacks(ui: &mut Ui, app: &mut AppHandle<'_>, outlook: &Outlook) {
    let mut rows: Vec<_> = outlook.paybacks.iter().filter(|payback| !payback.is_owned).collect();
    let net =
        |payback: &Payback| payback.earnings.as_ref().map_or(f64::MIN, |earnings| earnings.net);
    rows.sort_by(|one, other| net(other).total_cmp(&net(one)));
    if rows.is_empty() {
        return;
    }
    let headings = ["Can be had", "Adds to a show", "Pays back in", "Gain by the end"];
    let headings = &headings[..if layout::is_narrow(ui) { 3 } else { 4 }];
    let table = TableBuilder::new(ui)
        .id_salt(("paybacks", headings.len()))
        .vscroll(false)
        .cell_layout(Layout::left_to_right(Align::Center))
        .column(Column::remainder().clip(true))
        .columns(Column::exact(116.0), headings.len())
        .column(Column::exact(150.0));
    let table = table.header(24.0, |mut row| {
        row.col(|ui| {
            ui.label(text::note("Each upgrade, if it is the only one bought"));
        });
        for heading in headings {
            row.col(|ui| layout::right_aligned(ui, text::note(heading)));
        }
        row.col(|_| {});
    });
    table.body(|body| {
        body.rows(32.0, rows.len(), |mut row| {
            let payback = rows[row.index()];
            row.col(|ui| name(ui, app.campaign, payback));
            for column in 0..headings.len() {
                row.col(|ui| {
                    let figure = figures(ui, payback).into_iter().nth(column).unwrap_or_default();
                    layout::right_aligned(ui, figure);
                });
            }
            row.col(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    shop::buy_button(ui, app, &payback.upgrade)
                });
            });
        });
    });
}

fn name(ui: &mut Ui, campaign: &Campaign, Payback { upgrade, after, .. }: &Payback) {
    ui.label(text::bold(&upgrade.name));
    let mut words = upgrade.influence().summary(&|id| campaign.troupe.name_of(id));
    if !after.is_empty() {
        let earlier = join(after.iter().rev().map(|id| campaign.tables.upgrade_name(id)), ", ");
        words = format!("On top of: {earlier}");
    }
    text::clipped(ui, text::note(words));
}

fn figures(ui: &Ui, payback: &Payback) -> Vec<RichText> {
    let Some(earnings) = &payback.earnings else { return vec![text::muted("Out of reach")] };
    let pays_back = match (earnings.pays_back_in, earnings.pays_back_later(&payback.upgrade)) {
        (Some(shows), _) => text::bold(count(shows, "show")),
        (None, Some(shows)) => text::muted(format!("About {shows} shows")),
        (None, None) => text::muted("Never"),
    };
    vec![
        capitalised(&earnings.when()).into(),
        odds::signed_change(ui, earnings.per_show, " gp"),
        pays_back,
        odds::signed_change(ui, earnings.net, " gp"),
    ]
}
