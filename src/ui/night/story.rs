//! What has happened so far, where any roll can be corrected or taken back.

use std::cell::Cell;

use egui::{DragValue, Ui};

use super::Scene;
use crate::{
    rules::{
        Face,
        circus::ReplayedEntry,
        dice::Dice,
        words::{count, join},
    },
    ui::{
        AppHandle,
        widgets::{
            Icon, button, layout,
            text::{self, Tone},
        },
    },
};

pub(super) fn show(ui: &mut Ui, app: &mut AppHandle<'_>, scene: Scene<'_>) {
    let mut act = None;
    for replayed in scene.ring.replay.story().iter().rev() {
        if act.is_none() {
            layout::ruled_heading(ui, "So far");
        }
        if act.replace(replayed.act()) != Some(replayed.act()) {
            layout::section(ui, &replayed.act().to_string());
        }
        row(ui, app, scene, replayed);
    }
}

fn row(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    Scene { bill, .. }: Scene<'_>,
    replayed: &ReplayedEntry,
) {
    let what = |ui: &mut Ui| {
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(bill.narrate_entry(&replayed.before.state, &replayed.entry));
            let details = [
                replayed.working(bill),
                Some(replayed.consequences()).filter(|words| !words.is_empty()),
            ];
            ui.label(text::note(join(details.into_iter().flatten(), " · ")));
        });
    };
    let controls = |ui: &mut Ui| {
        let Some(entry) = replayed.index else { return };
        // Keyed by the entry, so that a field keeps the keyboard as lines come and go around it.
        ui.scope_builder(
            egui::UiBuilder::new().scope_id(egui::Id::unique(("deed", entry))),
            |ui| {
                take_back(ui, app, entry);
                if let Some(face) = replayed.entry.face() {
                    correct(ui, app, entry, face);
                }
                if let Some(degree) = replayed.degree {
                    text::chip(ui, degree, if degree.succeeded() { Tone::Good } else { Tone::Bad });
                }
            },
        );
    };
    layout::ends(ui, what, controls);
}

fn take_back(ui: &mut Ui, app: &mut AppHandle<'_>, entry: usize) {
    if button::icon(ui, Icon::DELETE, &format!("Take back step {}", entry + 1)).clicked() {
        let index = app.selection.show;
        app.edit("Take back a step", move |campaign| campaign.take_back(index, entry));
    }
}

fn correct(ui: &mut Ui, app: &mut AppHandle<'_>, entry: usize, face: Face) {
    let mut right = face.get();
    // On the way to 15 the field reads 1, which must not be played.
    let field =
        DragValue::new(&mut right).range(Face::RANGE).speed(0.1).update_while_editing(false);
    // The field's own parser would clamp a slip such as 122 to a natural 20.
    let mistake = Cell::new(None);
    let read = |typed: &str| {
        let faces = Dice::new(1, 20).read(typed).map_err(|reason| mistake.set(Some(reason)));
        faces.ok().map(|faces| faces[0].into())
    };
    ui.add(field.custom_parser(read))
        .accessible_name(format!("Face of step {}", entry + 1))
        .on_hover_text("Correct this roll");
    if let Some(mistake) = mistake.take() {
        app.notify(mistake);
    } else if right != face.get() {
        let index = app.selection.show;
        app.adjust("Correct a roll", move |campaign| {
            campaign.edit_night(index, |night, _| night.correct(entry, Face::new(right)));
        });
    }
}

/// The steps that a correction has left out, or held back.
pub(super) fn misfits(ui: &mut Ui, app: &mut AppHandle<'_>, Scene { bill, ring, .. }: Scene<'_>) {
    let (entries, replay) = (&ring.night.entries, &ring.replay);
    let waiting = replay.next_entry..entries.len();
    let held_back = format!(
        "{} held back until you have played what is below. The first:",
        count(waiting.len(), "later step")
    );
    let lists = [
        ("These no longer fit, and do not count:", replay.stale.clone()),
        (&held_back, waiting.take(1).collect()),
    ];
    for (heading, indexes) in lists.into_iter().filter(|(_, indexes)| !indexes.is_empty()) {
        layout::callout(ui, Tone::Attention, |ui| {
            text::wrapped(ui, text::bold(heading));
            for entry in indexes {
                let face = entries[entry]
                    .face()
                    .map(|face| format!(", rolled {face}"))
                    .unwrap_or_default();
                let line = bill.narrate_entry(&Default::default(), &entries[entry]) + &face;
                layout::ends(ui, |ui| ui.label(line), |ui| take_back(ui, app, entry));
            }
        });
    }
}
