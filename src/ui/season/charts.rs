//! Gold and Prestige, show by show.

use egui::{Color32, Ui};
use egui_plot::{FilledArea, Line, LineStyle, Points};

use crate::{
    campaign::Balances,
    rules::{outlook::Band, words::Number},
    ui::{
        theme::palette,
        widgets::{chart, layout, text},
    },
};

/// One figure over the season.
pub(super) struct Course {
    pub(super) name: &'static str,
    pub(super) headline: String,
    pub(super) caption: String,
    pub(super) colour: Color32,
    /// How many shows were played before the first of `past`.
    pub(super) first: usize,
    pub(super) past: Vec<f64>,
    pub(super) ahead: Vec<Band>,
}

impl Course {
    /// Gold, then Prestige, for at most the last `most` of `balances`.
    pub(super) fn so_far(ui: &Ui, balances: &[Balances], most: usize) -> [Self; 2] {
        let first = balances.len().saturating_sub(most);
        let course = |name, headline, colour, figure: fn(&Balances) -> f64| Self {
            name,
            headline,
            caption: String::new(),
            colour,
            first,
            past: balances[first..].iter().map(figure).collect(),
            ahead: Vec::new(),
        };
        let now = balances[balances.len() - 1];
        [
            course("Gold", now.gold.to_string(), palette(ui).gold, |then| then.gold.in_gold()),
            course("Prestige", Number(now.prestige).to_string(), palette(ui).bad, |then| {
                then.prestige as f64
            }),
        ]
    }
}

pub(super) fn show(ui: &mut Ui, courses: &[Course], height: f32) {
    layout::grid(ui, courses.len(), 260.0, |ui, index| {
        let course = &courses[index];
        layout::titled_card(ui, course.name, |ui| {
            ui.horizontal(|ui| {
                text::clipped(ui, text::display(&course.headline, 26.0))
                    .accessible_name(format!("{}: {}", course.name, course.headline));
                text::clipped(ui, text::muted(&course.caption));
            });
            plot(ui, course, height);
        });
    });
}

fn plot(ui: &mut Ui, Course { name, colour, first, past, ahead, .. }: &Course, height: f32) {
    const MOST_DOTS: usize = 40;
    let title = format!("Chart of {name}");
    let played: Vec<_> = (*first..).zip(past).map(|(show, value)| [show as f64, *value]).collect();
    let [now, value] = played[played.len() - 1];
    let shows: Vec<_> = (0..=ahead.len()).map(|step| now + step as f64).collect();
    let from_now = |figure: fn(&Band) -> f64| -> Vec<f64> {
        [value].into_iter().chain(ahead.iter().map(figure)).collect()
    };
    let plot =
        chart::still(ui, &title, height).include_x(*first as f64).include_x(*first as f64 + 4.0);
    let plot =
        plot.show_axes(true).x_grid_spacer(chart::round_marks).x_axis_formatter(|mark, _| {
            if mark.value < 1.0 { String::new() } else { format!("Show {}", mark.value) }
        });
    let shown = plot.show(ui, |plot| {
        if !ahead.is_empty() {
            let (low, high) = (from_now(|then| then.low), from_now(|then| then.high));
            plot.add(
                FilledArea::new("", &shows, &low, &high).fill_color(colour.gamma_multiply(0.2)),
            );
            let likely = shows.iter().zip(from_now(|then| then.mean)).map(|(&x, y)| [x, y]);
            let likely = Line::new("", likely.collect::<Vec<_>>()).style(LineStyle::dashed_dense());
            plot.line(likely.color(*colour).width(2.0));
        }
        if played.len() <= MOST_DOTS {
            plot.points(Points::new("", played.clone()).color(*colour).radius(3.5));
        }
        plot.line(Line::new("", played).color(*colour).width(2.0));
    });
    shown.response.accessible_name(title);
}
