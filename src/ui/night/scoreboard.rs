//! The two scores, and the chance from here.

use std::sync::Arc;

use egui::{Color32, Label, Response, Ui};

use super::live_show::LiveShow;
use crate::{
    rules::{
        circus::{Bill, Scores, StoryLine},
        odds::{Goal, Origin, Solver},
        words::{Number, percent},
    },
    ui::{
        AppHandle, ShowRevision,
        background::Memo,
        theme::{palette, space},
        widgets::{
            chart::{self, Series},
            layout, odds, rule, text,
        },
    },
};

#[derive(Default)]
pub(super) struct Scoreboard {
    chance: Memo<ShowRevision, Option<f64>>,
}

impl Scoreboard {
    pub(super) fn update(&mut self, app: &AppHandle<'_>, live: &Arc<LiveShow>) {
        self.chance.ask(app.jobs, live.key, live, |live, cancel| {
            let origin = Origin::at(*live.state(), live.replay.now.scores);
            let solver = Solver::starting_at(live.bill(), origin, cancel);
            solver.value(Goal::Success).ok()
        });
    }

    pub(super) fn show(&self, ui: &mut Ui, live: &LiveShow, is_over: bool) {
        let (scores, palette) = (live.replay.now.scores, palette(ui));
        let limit = match scores.maximum {
            Some(maximum) => format!("of at most {}", Number(maximum)),
            None => "no maximum".into(),
        };
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(space::TINY, 0.0);
            ui.columns_const(|[left, right]| {
                big_figure(left, "Excitement", Number(scores.excitement), palette.good);
                big_figure(right, "Anticipation", Number(scores.anticipation), palette.bad);
                right.label(text::note(limit));
            });
            if is_over {
                return;
            }
            ui.add_space(space::SMALL);
            let chance = self.chance.latest().copied().flatten();
            let colour = match self.chance.fresh() {
                Some(_) => palette.verdict(chance.is_some_and(odds::is_likely)),
                None => palette.muted,
            };
            let figure = chance.map_or("–".into(), |chance| percent(chance, 0));
            let figure = big_figure(ui, "Chance from here", figure, colour);
            rule::explained(figure, "The exact chance that the show does not fail.", "odds");
            ui.label(text::note("if the rest goes by the plan"));
        });
        layout::section(ui, "The show so far");
        chart(ui, live.bill(), &live.story, 120.0);
    }
}

fn big_figure(ui: &mut Ui, name: &str, figure: impl ToString, colour: Color32) -> Response {
    ui.add(Label::new(text::eyebrow(name)).extend());
    let figure = figure.to_string();
    let size = if figure.chars().count() > 3 && !figure.ends_with('%') { 27.0 } else { 36.0 };
    let shown = text::focusable(ui, text::display(&figure, size).color(colour));
    shown.accessible_name(format!("{name}: {figure}"))
}

pub(super) fn chart(ui: &mut Ui, bill: &Bill, story: &[StoryLine], height: f32) {
    let points = || [bill.start.known()].into_iter().chain(story.iter().map(|line| line.scores));
    let series = |name, colour, score: fn(Scores) -> i32| Series {
        name,
        colour,
        values: points().map(score).map(f64::from).collect(),
    };
    let both = [
        series("Excitement", palette(ui).good, |scores| scores.excitement),
        series("Anticipation", palette(ui).bad, |scores| scores.anticipation),
    ];
    chart::lines(ui, "Chart of both scores over the show", height, &both);
}
