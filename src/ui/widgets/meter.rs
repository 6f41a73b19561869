//! Small pictures of a count: a bar of HP or of progress, and a row of points.

use std::time::Duration;

use egui::{ProgressBar, Rect, Sense, Ui, WidgetInfo, vec2};

use crate::ui::theme::palette;

pub(crate) fn health(ui: &mut Ui, hp: i32, most: i32) {
    let share = hp as f32 / most.max(1) as f32;
    bar(ui, share, share > 0.25);
}

/// As wide as there is room for, and filled to `share`.
pub(crate) fn bar(ui: &mut Ui, share: f32, is_good: bool) {
    let (_, bar) = ui.allocate_space(vec2(ui.available_width(), 6.0));
    ui.painter().rect_filled(bar, 3, palette(ui).line);
    if share > 0.0 {
        let left = bar.with_max_x(bar.left() + (share * bar.width()).max(4.0));
        ui.painter().rect_filled(left, 3, palette(ui).verdict(is_good));
    }
}

/// How much of some work in the background is `done`, from 0 to 1.
pub(crate) fn progress(ui: &mut Ui, done: f32) {
    ui.ctx().request_repaint_after(Duration::from_millis(100));
    ui.scope(|ui| {
        ui.visuals_mut().extreme_bg_color = palette(ui).line;
        let bar = ProgressBar::new(done).fill(palette(ui).gold).desired_height(10.0);
        ui.add(bar).accessible_name("Progress");
    });
}

/// `most` points, of which `value` are full. A click fills an empty one, or empties a full one,
/// with those on the way, and returns the new count.
pub(crate) fn pips(ui: &mut Ui, name: &str, value: i32, most: i32) -> Option<i32> {
    const STEP: f32 = 18.0;
    let (_, row) = ui.allocate_space(vec2(STEP * most as f32, 22.0));
    let mut chosen = None;
    for pip in 1..=most {
        let rect = Rect::from_min_size(
            row.min + vec2(STEP * (pip - 1) as f32, 0.0),
            vec2(STEP, row.height()),
        );
        let to = if pip <= value { pip - 1 } else { pip };
        let label = format!("Set {name} to {to}");
        let response = ui.interact(rect, ui.make_persistent_id((name, pip)), Sense::click());
        response
            .widget_info(|| WidgetInfo::selected(egui::Role::Button, true, pip <= value, &label));
        let palette = palette(ui);
        if response.hovered() || response.has_focus() {
            ui.painter().circle(rect.center(), 8.5, palette.highlight, (1.0, palette.gold));
        }
        if pip <= value {
            ui.painter().circle_filled(rect.center(), 6.0, palette.good);
        } else {
            ui.painter().circle_stroke(rect.center(), 5.2, (1.6, palette.good));
        }
        if response.on_hover_text(label).clicked() {
            chosen = Some(to);
        }
    }
    chosen
}
