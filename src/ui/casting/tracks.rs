//! Counters, drawn against their thresholds.

use egui::{Rect, Sense, Stroke, Ui, pos2, vec2};

use super::Panel;
use crate::{
    rules::casting::Track,
    ui::{
        theme::palette,
        widgets::{field, layout, text},
    },
};

/// Room for a number, and a caption or an icon.
pub(super) const BESIDE_A_FIELD: f32 = 94.0;

impl Panel<'_, '_, '_> {
    /// The track's name and value, and a bar up to `length` that is cut after each of `limits`.
    pub(super) fn gauge(&self, ui: &mut Ui, track: Track, length: i32, limits: &[i32]) {
        let value = self.caster.track(track);
        let width = ui.available_width() * 0.5;
        layout::ends(
            ui,
            |ui| ui.label(text::bold(format!("{track} {value}"))),
            |ui| cells(ui, value, length.max(value), limits, width),
        );
    }
}

/// `value` of `length` cells filled, with a notch after each of `limits`.
pub(super) fn cells(ui: &mut Ui, value: i32, length: i32, limits: &[i32], room: f32) {
    const WIDEST_CELL: f32 = 18.0;
    let step = (room / length.max(1) as f32).min(WIDEST_CELL);
    let (rect, _) = ui.allocate_exact_size(vec2(step * length as f32, 16.0), Sense::hover());
    let (palette, painter) = (palette(ui), ui.painter());
    let x = |count: i32| rect.left() + step * count as f32;
    let band = |from, to, gap| {
        Rect::from_x_y_ranges(x(from) + gap..=x(to) - gap, rect.shrink(3.0).y_range())
    };
    if step < 6.0 {
        painter.rect_filled(band(0, length, 0.0), 2, palette.line);
        painter.rect_filled(band(0, value, 0.0), 2, palette.bad);
    } else {
        for cell in 0..length {
            painter.rect_filled(
                band(cell, cell + 1, 1.5),
                2,
                if cell < value { palette.bad } else { palette.line },
            );
        }
    }
    for &limit in limits.iter().filter(|limit| (0..=length).contains(limit)) {
        painter.line_segment(
            [pos2(x(limit), rect.top()), pos2(x(limit), rect.bottom())],
            Stroke::new(1.5, palette.ink),
        );
    }
}

/// What happens once a track's `value` reaches `from`. If it has, that is said in words, and in bold.
pub(super) fn threshold(ui: &mut Ui, from: i32, effect: &str, value: i32) {
    text::wrapped(
        ui,
        if value >= from {
            text::alarm(ui, format!("Now: {effect}"))
        } else {
            text::note(format!("From {from}: {effect}"))
        },
    );
}

pub(super) fn writing(ui: &mut Ui, caption: &str, words: &mut String) {
    layout::captioned(ui, caption, |ui| field::paragraph(ui, caption, words));
}
