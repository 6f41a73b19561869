//! Drawing for the far side of a room: every size is a share of the window.

use std::sync::Arc;

use egui::{
    Align, Align2, Color32, FontFamily, FontId, Galley, Mesh, Pos2, Rect, Role, Sense, Stroke, Ui,
    Vec2, WidgetInfo, pos2, text::LayoutJob, vec2,
};

use crate::ui::{
    theme::{self, Palette, palette},
    widgets::portrait::Likeness,
};

/// Positions are in units, from the middle of the top edge. The window is at least this many wide
/// and high.
const LEAST: Vec2 = vec2(128.0, 90.0);
/// Tried in turn, until text keeps to its lines.
const SHRINKS: [f32; 5] = [1.0, 0.86, 0.74, 0.64, 0.55];

pub(super) struct Canvas<'a> {
    pub(super) ui: &'a Ui,
    pub(super) palette: &'static Palette,
    window: Rect,
    unit: f32,
}

/// Text, and how it is set.
#[derive(Clone)]
pub(super) struct Lettering<'a> {
    words: &'a str,
    family: FontFamily,
    size: f32,
    colour: Color32,
    most_lines: usize,
}

impl<'a> Lettering<'a> {
    pub(super) fn display(words: &'a str, size: f32, colour: Color32) -> Self {
        Self { words, family: theme::display(), size, colour, most_lines: 1 }
    }

    pub(super) fn plain(words: &'a str, size: f32, colour: Color32) -> Self {
        Self { family: FontFamily::Proportional, ..Self::display(words, size, colour) }
    }

    pub(super) fn within_lines(self, most_lines: usize) -> Self {
        Self { most_lines, ..self }
    }
}

impl<'a> Canvas<'a> {
    pub(super) fn new(ui: &'a Ui, window: Rect) -> Self {
        Self { ui, palette: palette(ui), window, unit: (window.size() / LEAST).min_elem() }
    }

    pub(super) fn width(&self) -> f32 {
        self.window.width() / self.unit
    }

    /// A window that is taller than the least has its spare height shared above and below.
    pub(super) fn at(&self, x: f32, y: f32) -> Pos2 {
        self.window.center() + vec2(x, y - LEAST.y / 2.0) * self.unit
    }

    pub(super) fn points(&self, units: f32) -> f32 {
        units * self.unit
    }

    pub(super) fn rect(&self, [left, top]: [f32; 2], [width, height]: [f32; 2]) -> Rect {
        Rect::from_min_size(self.at(left, top), vec2(width, height) * self.unit)
    }

    pub(super) fn disc(&self, x: f32, y: f32, radius: f32, colour: Color32) {
        self.ui.painter().circle_filled(self.at(x, y), self.points(radius), colour);
    }

    /// The ground, the spotlight, the awning and its lamps.
    pub(super) fn backdrop(&self) {
        const STRIPES: usize = 21;
        let (painter, palette, window) = (self.ui.painter(), self.palette, self.window);
        painter.rect_filled(window, 0, palette.panel);
        painter.add(glow(self.at(0.0, 42.0), self.points(72.0), palette.highlight));
        let stripe = vec2(window.width() / STRIPES as f32, self.points(5.5));
        for index in 0..STRIPES {
            let corner = window.min + vec2(stripe.x * index as f32, 0.0);
            let colour = [palette.banner, palette.ink][index % 2];
            painter.rect_filled(Rect::from_min_size(corner, stripe), 0, colour);
            for across in [0.25, 0.75] {
                let lamp = pos2(corner.x + stripe.x * across, corner.y + self.points(7.2));
                painter.add(glow(lamp, self.points(1.8), palette.gold));
                painter.circle_filled(lamp, self.points(0.6), palette.on_banner);
            }
        }
    }

    /// A portrait in a ring of this `colour`.
    pub(super) fn portrait(
        &self,
        who: Likeness<'_>,
        [x, y]: [f32; 2],
        radius: f32,
        colour: Color32,
    ) {
        let (centre, radius) = (self.at(x, y), self.points(radius));
        who.paint(self.ui, Rect::from_center_size(centre, Vec2::splat(2.0 * radius)));
        self.ui.painter().circle_stroke(
            centre,
            radius - 2.0,
            Stroke::new(2.0 + radius / 20.0, colour),
        );
    }

    /// Writes within `width`, with the text's `anchor` at a point. Returns its size in units.
    pub(super) fn write(
        &self,
        text: Lettering<'_>,
        anchor: Align2,
        [x, y]: [f32; 2],
        width: f32,
    ) -> Vec2 {
        if text.words.is_empty() {
            return Vec2::ZERO;
        }
        let galley = self.lay_out(&text, anchor.x(), width);
        let rect = anchor.anchor_size(self.at(x, y), galley.size());
        self.announce(rect, text.words);
        self.ui.painter().galley(rect.min - galley.rect.min.to_vec2(), galley, text.colour);
        rect.size() / self.unit
    }

    /// In units, as [`Self::write`] would set it.
    pub(super) fn measure(&self, text: &Lettering<'_>, width: f32) -> Vec2 {
        self.lay_out(text, Align::Min, width).size() / self.unit
    }

    /// Tells a screen reader what is painted in `rect`.
    pub(super) fn announce(&self, rect: Rect, words: &str) {
        let id = self.ui.scope_id().with((words, rect.min.x as i32, rect.min.y as i32));
        let response = self.ui.interact(rect, id, Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, words));
    }

    fn lay_out(&self, text: &Lettering<'_>, align: Align, width: f32) -> Arc<Galley> {
        let at_size = |shrink: f32| {
            let font =
                FontId::new(self.points(text.size * shrink).round().max(1.0), text.family.clone());
            // The colour is given when it is painted, so that fading lays nothing out again.
            let mut job = LayoutJob::simple(
                text.words.into(),
                font,
                Color32::PLACEHOLDER,
                self.points(width),
            );
            (job.halign, job.wrap.max_rows) = (align, text.most_lines);
            self.ui.painter().layout_job(job)
        };
        let fitting = SHRINKS.into_iter().map(at_size).find(|galley| !galley.elided);
        fitting.unwrap_or_else(|| at_size(SHRINKS[SHRINKS.len() - 1]))
    }
}

/// Light that fades from its centre to nothing.
fn glow(centre: Pos2, radius: f32, colour: Color32) -> Mesh {
    const RAYS: u32 = 48;
    let mut mesh = Mesh::default();
    mesh.colored_vertex(centre, colour);
    for ray in 0..RAYS {
        let outwards = Vec2::angled(std::f32::consts::TAU * ray as f32 / RAYS as f32);
        mesh.colored_vertex(centre + outwards * radius, Color32::TRANSPARENT);
        mesh.add_triangle(0, 1 + ray, 1 + (ray + 1) % RAYS);
    }
    mesh
}
