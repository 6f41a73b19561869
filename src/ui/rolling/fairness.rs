//! How each character's d20s have fallen, against fair dice.

use egui::{Align2, FontId, Rect, Sense, Ui, WidgetInfo, pos2, vec2};

use crate::{
    campaign::Campaign,
    rules::{
        dice::D20Tally,
        words::{count, join},
    },
    ui::{
        theme::{palette, space},
        widgets::{dialog, layout, text},
    },
};

/// Says whether the dialog stays open.
pub(super) fn show(ui: &Ui, campaign: &Campaign) -> bool {
    let body = |ui: &mut Ui| {
        let tallies = campaign.d20_tallies();
        let note = if tallies.is_empty() {
            "No one has rolled a d20 from a sheet yet."
        } else {
            "The d20s rolled from sheets, face by face. The line is what fair dice give, with a mean of 10.5."
        };
        text::wrapped(ui, text::muted(note));
        for (name, tally) in tallies {
            ui.add_space(space::TINY);
            let mean = format!(
                "{}, mean {:.1}",
                count(tally.rolls(), "roll"),
                tally.mean().unwrap_or_default()
            );
            layout::ends(ui, |ui| ui.label(text::bold(name)), |ui| ui.label(mean));
            bars(ui, &tally);
            let verdict = if tally.is_unusual() { "Unusual" } else { "Nothing unusual" };
            let (fair, spread) = (D20Tally::FAIR_MEAN, tally.usual_spread());
            let range = format!("{:.1} to {:.1}", fair - spread, fair + spread);
            text::wrapped(
                ui,
                text::note(format!(
                    "{verdict}: 19 times in 20, fair dice average {range} over this many."
                )),
            );
        }
    };
    dialog::show(ui, "How the d20s have fallen", 460.0, body, |ui, ()| {
        dialog::confirm(ui, "Close");
    })
}

fn bars(ui: &mut Ui, tally: &D20Tally) {
    const FACE_LABELS: f32 = 13.0;
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 52.0), Sense::hover());
    response.widget_info(|| {
        WidgetInfo::labeled(
            egui::Role::Image,
            true,
            format!("Faces 1 to 20: {}", join(tally.counts(), ", ")),
        )
    });
    let (palette, floor, step) = (palette(ui), rect.bottom() - FACE_LABELS, rect.width() / 20.0);
    let most = tally.counts().iter().copied().max().unwrap_or(1).max(1) as f32;
    let top_of = |count: f32| floor - (floor - rect.top()) * count / most;
    for (face, &count) in (1_u8..).zip(tally.counts()) {
        let left = rect.left() + step * f32::from(face - 1);
        let bar = Rect::from_x_y_ranges(
            left + 1.5..=left + step - 1.5,
            top_of(count as f32).min(floor - 1.0)..=floor,
        );
        ui.painter().rect_filled(bar, 1, if count == 0 { palette.line } else { palette.good });
        let foot = pos2(bar.center().x, rect.bottom());
        ui.painter().text(
            foot,
            Align2::CENTER_BOTTOM,
            face,
            FontId::proportional(9.5),
            palette.muted,
        );
    }
    ui.painter().hline(rect.x_range(), top_of(tally.rolls() as f32 / 20.0), (1.5, palette.gold));
}
