//! The two scores, and the chance from here.

use egui::Ui;

use super::Scene;
use crate::{
    rules::{
        circus::{Moment, Replay},
        odds::{Goal, Origin, Solver},
        words::{Number, percent},
    },
    ui::{
        AppHandle,
        background::Memo,
        theme::{palette, space},
        widgets::{
            chart::{self, Series},
            layout, rule, text,
        },
    },
};

#[derive(Default)]
pub(super) struct Scoreboard {
    chance: Memo<(u64, usize), Option<f64>>,
}

impl Scoreboard {
    pub(super) fn update(&mut self, app: &AppHandle<'_>, Scene { evening, ring, .. }: Scene<'_>) {
        let origin = Origin::at(ring.replay.now.state, ring.replay.now.scores);
        self.chance.ask(app.jobs, evening.key, evening, move |evening, cancel| {
            let solver = Solver::starting_at(&evening.resolved.bill, origin, cancel);
            solver.value(Goal::Success).ok().map(|(chance, _)| chance)
        });
    }

    pub(super) fn show(&self, ui: &mut Ui, Scene { ring, .. }: Scene<'_>) {
        let (scores, palette) = (ring.replay.now.scores, palette(ui));
        let chance = self.chance.latest().copied().flatten();
        let limit = scores
            .maximum
            .map_or("no maximum".into(), |maximum| format!("of at most {}", Number(maximum)));
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(space::TINY, 0.0);
            ui.columns_const(|[left, right]| {
                big_figure(
                    left,
                    "Excitement",
                    &Number(scores.excitement).to_string(),
                    36.0,
                    palette.good,
                );
                big_figure(
                    right,
                    "Anticipation",
                    &Number(scores.anticipation).to_string(),
                    36.0,
                    palette.bad,
                );
                right.label(text::note(limit));
            });
            ui.add_space(space::MEDIUM);
            let figure = chance.map_or("–".into(), |chance| percent(chance, 0));
            let figure = big_figure(
                ui,
                "Chance from here",
                &figure,
                48.0,
                palette.verdict(chance >= Some(0.5)),
            );
            rule::explained(
                figure,
                "The exact chance that the show does not fail, if the rest goes by the plan.",
                "odds",
            );
        });
        layout::section(ui, "The evening so far");
        chart(ui, &ring.replay);
    }
}

fn big_figure(
    ui: &mut Ui,
    name: &str,
    figure: &str,
    size: f32,
    colour: egui::Color32,
) -> egui::Response {
    ui.add(egui::Label::new(text::eyebrow(name)).extend());
    let size = if figure.chars().count() > 3 { size * 0.75 } else { size };
    text::focusable(ui, text::display(figure, size).color(colour))
        .accessible_name(format!("{name}: {figure}"))
}

pub(super) fn chart(ui: &mut Ui, replay: &Replay) {
    let start = replay.entries.first().map_or(replay.now, |replayed| replayed.before);
    let told = replay.story().into_iter();
    let points: Vec<_> = [start].into_iter().chain(told.map(|replayed| replayed.after)).collect();
    let series = |name, colour, score: fn(&Moment) -> i32| Series {
        name,
        colour,
        values: points.iter().map(score).map(f64::from).collect(),
    };
    let both = [
        series("Excitement", palette(ui).good, |moment| moment.scores.excitement),
        series("Anticipation", palette(ui).bad, |moment| moment.scores.anticipation),
    ];
    chart::lines(ui, "Chart of both scores over the evening", 140.0, &both);
}
