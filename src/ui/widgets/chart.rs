//! A small line chart, to read and not to handle.

use egui::{Color32, Ui};
use egui_plot::{Line, LineStyle, Plot};

use super::text;
use crate::ui::theme::palette;

pub(crate) struct Series<'a> {
    pub(crate) name: &'a str,
    pub(crate) colour: Color32,
    pub(crate) values: Vec<f64>,
}

/// An empty chart that starts at 0, and that nothing can move.
pub(crate) fn still<'a>(ui: &Ui, title: &str, height: f32) -> Plot<'a> {
    let plot = Plot::new(title).height(height).include_y(0.0).include_y(4.0);
    let plot = plot.allow_zoom(false).allow_drag(false).allow_scroll(false).allow_boxed_zoom(false);
    let plot = plot
        .show_background(false)
        .show_axes([false, true])
        .show_grid([false, true])
        .grid_color(palette(ui).edge);
    plot.y_grid_spacer(round_marks).show_x(false).show_y(false).sense(egui::Sense::hover())
}

/// The second series is dashed, so that colour is not all that tells them apart.
pub(crate) fn lines(ui: &mut Ui, title: &str, height: f32, series: &[Series<'_>]) {
    let plot = still(ui, title, height).include_x(0.0).include_x(1.0);
    let shown = plot.show(ui, |plot| {
        for (index, Series { name, colour, values }) in series.iter().enumerate() {
            let points: Vec<_> = (0..).map(f64::from).zip(values).map(|(x, y)| [x, *y]).collect();
            let style = if index == 0 { LineStyle::Solid } else { LineStyle::dashed_dense() };
            plot.line(Line::new(*name, points).color(*colour).width(2.0).style(style));
        }
    });
    shown.response.accessible_name(title);
    if series.len() > 1 {
        ui.horizontal_wrapped(|ui| {
            for (series, stroke) in series.iter().zip(["—", "--"]) {
                let key = text::small(format!("{stroke} {}", series.name)).color(series.colour);
                ui.add(egui::Label::new(key).extend());
            }
        });
    }
}

/// Three to five marks, at whole multiples of 1, 2 or 5 times a power of ten.
pub(crate) fn round_marks(grid: egui_plot::GridInput) -> Vec<egui_plot::GridMark> {
    let (low, high) = grid.bounds;
    let steps = (0..15).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
    let step_size = steps.into_iter().find(|step| (high - low) / step < 5.0).unwrap_or(high - low);
    let marks = (low / step_size).ceil() as i64..=(high / step_size).floor() as i64;
    marks.map(|mark| egui_plot::GridMark { value: mark as f64 * step_size, step_size }).collect()
}
