//! What the audience sees before the show.

use egui::Align2;

use super::canvas::{Canvas, Lettering};
use crate::{campaign::Playbill, rules::words::join, ui::AppHandle};

pub(super) fn show(canvas: &Canvas<'_>, app: &AppHandle<'_>, playbill: &Playbill) {
    let (palette, width) = (canvas.palette, canvas.width() - 8.0);
    let circus = app.portrait_of_circus();
    let mut title_width = width;
    if circus.texture.is_some() {
        for side in [-1.0, 1.0] {
            canvas.portrait(circus, [side * (width / 2.0 - 10.0), 23.0], 9.0, palette.gold);
        }
        title_width -= 44.0;
    }
    for (text, y) in [
        (Lettering::display(&format!("{} presents", playbill.circus), 4.4, palette.ink), 14.5),
        (Lettering::display(&playbill.title, 11.0, palette.gold), 24.5),
        (Lettering::display(&playbill.town_and_date, 4.4, palette.ink), 34.5),
    ] {
        canvas.write(text, Align2::CENTER_CENTER, [0.0, y], title_width);
    }
    acts(canvas, app, playbill, width);
    if !playbill.roles.is_empty() {
        let roles =
            playbill.roles.iter().map(|(role, holder)| format!("{} as {role}", holder.name));
        let roles = format!("With {}", join(roles, " · "));
        let roles = Lettering::plain(&roles, 3.0, palette.muted).within_lines(2);
        canvas.write(roles, Align2::CENTER_CENTER, [0.0, 84.5], width);
    }
}

/// Everyone in one row, in running order, under the names of their acts.
fn acts(canvas: &Canvas<'_>, app: &AppHandle<'_>, playbill: &Playbill, width: f32) {
    let palette = canvas.palette;
    let tricks: usize = playbill.acts.iter().map(|(_, members)| members.len()).sum();
    let column = (width / tricks.max(1) as f32).min(32.0);
    let radius = (column * 0.36).min(8.0);
    let mut left = -column * tricks as f32 / 2.0;
    for (act, members) in &playbill.acts {
        let span = column * members.len() as f32;
        let name = act.to_string();
        let name = Lettering::display(&name, 2.9, palette.gold);
        canvas.write(name, Align2::CENTER_BOTTOM, [left + span / 2.0, 45.0], span - 1.0);
        let rule = canvas.rect([left + 1.0, 45.6], [span - 2.0, 0.3]);
        canvas.ui.painter().rect_filled(rule, 0, palette.gold);
        for member in members {
            let (x, room) = (left + column / 2.0, column - 1.5);
            canvas.portrait(
                app.portrait_of_member(member),
                [x, 48.0 + radius],
                radius,
                palette.gold,
            );
            let top = 49.5 + 2.0 * radius;
            let name = Lettering::display(&member.name, 2.7, palette.ink).within_lines(3);
            let name = canvas.write(name, Align2::CENTER_TOP, [x, top], room);
            let trick = Lettering::plain(member.trick_name(), 2.3, palette.muted).within_lines(2);
            canvas.write(trick, Align2::CENTER_TOP, [x, top + name.y + 0.3], room);
            left += column;
        }
    }
}
