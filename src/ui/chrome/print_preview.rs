//! A printout's pages, drawn from the same marks as its PDF.

use egui::{
    FontFamily, FontId, Rect, Role, Sense, Shape, Stroke, StrokeKind, Ui, WidgetInfo, vec2,
};

use crate::{
    print::{Mark, Page, Pages, Typeface},
    rules::words::join,
    ui::{
        AppHandle,
        theme::{self, palette},
    },
};

/// Keeps a phone's page near the size of a phone.
const LARGEST_SCALE: f32 = 1.2;

/// One under the other, as wide as there is room for.
pub(super) fn pages(ui: &mut Ui, app: &AppHandle<'_>, pages: &Pages) {
    let (width, height) = pages.size;
    // In steps, so that resizing the window does not fill the font atlas.
    let scale = ((ui.available_width() / width * 20.0).floor().max(1.0) / 20.0).min(LARGEST_SCALE);
    for (number, page) in (1..).zip(&pages.pages) {
        let (sheet, response) = ui.allocate_exact_size(vec2(width, height) * scale, Sense::hover());
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Image, true, format!("Page {number}: {}", words(page)))
        });
        if ui.is_rect_visible(sheet) {
            let edge = Stroke::new(1.0, palette(ui).edge);
            ui.painter().rect(sheet, 0, theme::PRINTED_PAPER, edge, StrokeKind::Inside);
            page.iter().for_each(|mark| draw(ui, app, mark, sheet, scale));
        }
    }
}

fn words(page: &Page) -> String {
    let runs = page.iter().filter_map(|mark| match mark {
        Mark::Text { text, .. } => Some(text.trim()),
        _ => None,
    });
    join(runs, " ")
}

fn draw(ui: &Ui, app: &AppHandle<'_>, mark: &Mark, sheet: Rect, scale: f32) {
    let (painter, at) = (ui.painter(), |x, y| sheet.min + vec2(x, y) * scale);
    match *mark {
        Mark::Text { x, y, ref text, style } => {
            let family = match style.face {
                Typeface::Regular => FontFamily::Proportional,
                Typeface::Bold => theme::bold(),
                Typeface::Display => theme::display(),
            };
            let (font, ink) = (FontId::new(style.size * scale, family), theme::printed(style.ink));
            let galley = painter.layout_no_wrap(text.clone(), font, ink);
            let first_glyph = galley.rows.first().and_then(|row| row.glyphs.first());
            let baseline = first_glyph.map_or(0.0, |glyph| glyph.pos.y);
            painter.galley(at(x, y) - vec2(0.0, baseline), galley, ink);
        }
        Mark::Bar { x, y, width, height, ink } => {
            let size = (vec2(width, height) * scale).max(vec2(1.0, 1.0));
            painter.rect_filled(Rect::from_min_size(at(x, y), size), 0, theme::printed(ink));
        }
        Mark::Disc { x, y, radius, ink } => {
            painter.circle_filled(at(x, y), radius * scale, theme::printed(ink));
        }
        Mark::Polygon { x, y, ref corners, ink } => {
            let corners = corners.iter().map(|(right, down)| at(x + right, y + down)).collect();
            painter.add(Shape::convex_polygon(corners, theme::printed(ink), Stroke::NONE));
        }
        Mark::Portrait { x, y, radius, ref of, .. } => {
            let square = Rect::from_center_size(at(x, y), vec2(2.0, 2.0) * radius * scale);
            app.likeness(of).paint(ui, square);
        }
    }
}
