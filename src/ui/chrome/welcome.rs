//! What shows until a campaign is open.

use std::path::PathBuf;

use egui::{Button, Sense, Shape, Stroke, Ui, pos2, vec2};

use crate::ui::{
    Command, Request,
    theme::{palette, space},
    widgets::{button, layout, text},
};

pub(in crate::ui) fn welcome(ui: &mut Ui, files: &[PathBuf], requests: &mut Vec<Request>) {
    layout::page(ui, "welcome", |ui| {
        awning(ui);
        ui.add_space((ui.ctx().content_rect().height() - 460.0).max(0.0) / 3.0);
        ui.vertical_centered(|ui| {
            ui.label(text::display("Bigtop", 72.0).color(palette(ui).bad));
            ui.label("Plan the show, know the odds, and play it at the table.");
            ui.add_space(space::LARGE);
        });
        layout::column(ui, 280.0, |ui| {
            ui.vertical_centered_justified(|ui| {
                ui.spacing_mut().interact_size.y = 36.0;
                for command in [Command::OpenSample, Command::New, Command::Open] {
                    let is_main = command == Command::OpenSample;
                    let label = command.label();
                    let button =
                        if is_main { button::primary(ui, label) } else { ui.button(label) };
                    if button.clicked() {
                        requests.push(Request::Command(command));
                    }
                }
            });
            if !files.is_empty() {
                layout::section(ui, "Recent");
                ui.vertical_centered_justified(|ui| recent(ui, files, requests));
            }
        });
    });
}

pub(super) fn recent(ui: &mut Ui, files: &[PathBuf], requests: &mut Vec<Request>) {
    for path in files {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let entry = ui.add(Button::new(name).frame_when_inactive(false).truncate());
        if entry.on_hover_text(path.display().to_string()).clicked() {
            requests.push(Request::Open(path.clone()));
        }
    }
}

/// The scalloped edge of a striped tent, across the top of the page.
fn awning(ui: &mut Ui) {
    const STRIPE: f32 = 56.0;
    const DROP: f32 = 34.0;
    ui.allocate_exact_size(vec2(1.0, DROP + STRIPE / 2.0), Sense::hover());
    let (page, palette) = (ui.clip_rect(), palette(ui));
    let top = ui.min_rect().top() - space::LARGE;
    let stripes = [palette.banner, palette.line].into_iter().cycle();
    for (index, colour) in stripes.take((page.width() / STRIPE) as usize + 1).enumerate() {
        let centre = pos2(page.left() + (index as f32 + 0.5) * STRIPE, top + DROP);
        let scallop = (0..=24).map(|step| {
            centre + egui::Vec2::angled(step as f32 / 24.0 * std::f32::consts::PI) * STRIPE / 2.0
        });
        let corners = [-0.5, 0.5].map(|side| pos2(centre.x + side * STRIPE, top));
        ui.painter().add(Shape::convex_polygon(
            scallop.chain(corners).collect(),
            colour,
            Stroke::NONE,
        ));
    }
}
