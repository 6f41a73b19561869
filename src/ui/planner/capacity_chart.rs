//! The chart of profit and chance against starting Anticipation.

use egui::{Align2, FontId, Pos2, Rect, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, remap, vec2};

use crate::{
    rules::{
        forecast::Capacity,
        words::{gold, percent},
    },
    ui::theme::palette,
};

const LABEL_HEIGHT: f32 = 15.0;

/// It keeps its room while there is no `capacity` yet.
pub(super) fn capacity_chart(ui: &mut Ui, capacity: Option<&Capacity>) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 104.0), Sense::hover());
    let Some(capacity @ Capacity { points, likely_start }) = capacity else { return };
    let (low, high) = (*likely_start.start(), *likely_start.end());
    let likely =
        if low == high { format!("starts at {low}") } else { format!("likely {low} to {high}") };
    let name = format!("Chart of profit and chance against starting Anticipation: {likely}");
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, &name));

    let (palette, painter) = (palette(ui), ui.painter());
    let plot = rect.shrink2(vec2(0.0, LABEL_HEIGHT + 1.0));
    let last = points.last().map_or(1, |(start, _)| *start);
    let x = |start: i32| remap(start.clamp(0, last) as f32, 0.0..=last as f32, plot.x_range());
    let y = |share: f64| remap(share as f32, 0.0..=1.0, plot.bottom()..=plot.top());
    let label = |at: Pos2, anchor, words: String, colour| {
        painter.text(at, anchor, words, FontId::proportional(11.0), colour)
    };

    let band = Rect::from_x_y_ranges(x(low) - 2.0..=x(high) + 2.0, plot.y_range());
    painter.rect_filled(band, 0, palette.highlight);
    painter.hline(plot.x_range(), plot.bottom(), Stroke::new(1.0, palette.line));
    let middle = band.center().x.clamp(plot.left() + 42.0, plot.right() - 42.0);
    let marked = label(pos2(middle, rect.bottom()), Align2::CENTER_BOTTOM, likely, palette.ink);
    for (at, anchor, start) in [
        (rect.left_bottom(), Align2::LEFT_BOTTOM, 0),
        (rect.right_bottom(), Align2::RIGHT_BOTTOM, last),
    ] {
        if marked.distance_to_pos(at) > 22.0 {
            label(at, anchor, start.to_string(), palette.muted);
        }
    }

    let profits = || points.iter().map(|(_, figures)| figures.profit);
    let (least, most) = (profits().fold(0.0, f64::min), profits().fold(0.1, f64::max));
    let profit = points
        .iter()
        .map(|(start, figures)| pos2(x(*start), y((figures.profit - least) / (most - least))));
    let chance: Vec<_> =
        points.iter().map(|(start, figures)| pos2(x(*start), y(figures.good_show))).collect();
    painter.line(profit.collect(), Stroke::new(2.0, palette.gold));
    painter.extend(Shape::dashed_line(&chance, Stroke::new(2.0, palette.good), 4.0, 3.0));
    let key = label(rect.left_top(), Align2::LEFT_TOP, "—".into(), palette.gold);
    label(key.right_top(), Align2::LEFT_TOP, format!(" profit, to {}", gold(most)), palette.muted);
    label(rect.right_top(), Align2::RIGHT_TOP, "- - chance".into(), palette.good);

    if let Some(pointer) = response.hover_pos() {
        describe_nearest(&response, capacity, |start| x(start) - pointer.x);
    }
}

fn describe_nearest(chart: &egui::Response, capacity: &Capacity, distance: impl Fn(i32) -> f32) {
    let nearest = capacity.points.iter().min_by_key(|(start, _)| distance(*start).abs() as i32);
    if let Some((start, figures)) = nearest {
        let (profit, chance) = (gold(figures.profit), percent(figures.good_show, 0));
        chart.clone().on_hover_text_at_pointer(format!(
            "From {start} Anticipation: {profit}, and {chance} for a good show"
        ));
    }
}
