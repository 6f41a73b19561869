//! The chart of how far ahead or behind Excitement ends.

use egui::{Align2, FontId, Rect, Sense, Ui, WidgetInfo, pos2, vec2};

use crate::{
    rules::{
        Degree, Odds,
        words::{Signed, percent},
    },
    ui::theme::palette,
};

pub(super) fn margin_chart(ui: &mut Ui, odds: &Odds) {
    const LABEL_HEIGHT: f32 = 16.0;
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 112.0), Sense::hover());
    response.widget_info(|| {
        WidgetInfo::labeled(egui::Role::Image, true, "Chart of Excitement − Anticipation")
    });
    let bins = odds.histogram((rect.width() / 9.0) as i32);
    let tallest = bins.iter().map(|(_, chance)| *chance).fold(0.0, f64::max);
    let (palette, floor) = (palette(ui), rect.bottom() - LABEL_HEIGHT);
    let step = (rect.width() / bins.len() as f32).min(28.0);
    let left = rect.center().x - step * bins.len() as f32 / 2.0;
    let zero = bins.iter().position(|(margins, _)| margins.contains(&0));
    for (index, (margins, chance)) in bins.iter().enumerate() {
        let x = left + step * index as f32;
        let height = ((chance / tallest) as f32 * (floor - rect.top())).max(1.0);
        let colour = match margins.start().signum() {
            1 => palette.degree(Degree::CriticalSuccess),
            0 => palette.gold,
            _ => palette.degree(Degree::Failure),
        };
        ui.painter().rect_filled(
            Rect::from_min_max(pos2(x + 0.5, floor - height), pos2(x + step - 0.5, floor)),
            1.5,
            colour,
        );

        let is_clear_of_zero = zero.is_none_or(|zero| zero.abs_diff(index) as f32 * step > 30.0);
        let label = match index {
            _ if Some(index) == zero => Some((x + step / 2.0, Align2::CENTER_TOP, "0".into())),
            0 if is_clear_of_zero => {
                Some((x, Align2::LEFT_TOP, Signed(*margins.start()).to_string()))
            }
            _ if index + 1 == bins.len() && is_clear_of_zero => {
                Some((x + step, Align2::RIGHT_TOP, Signed(*margins.end()).to_string()))
            }
            _ => None,
        };
        if let Some((x, anchor, label)) = label {
            ui.painter().text(
                pos2(x, floor + 2.0),
                anchor,
                label,
                FontId::proportional(11.0),
                palette.muted,
            );
        }
        if response.hover_pos().is_some_and(|at| (x..x + step).contains(&at.x)) {
            let (low, high) = (Signed(*margins.start()), Signed(*margins.end()));
            let span = if low.0 == high.0 { low.to_string() } else { format!("{low} to {high}") };
            response.clone().on_hover_text_at_pointer(format!("{span}: {}", percent(*chance, 1)));
        }
    }
}
