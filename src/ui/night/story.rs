//! What has happened so far, where any roll can be corrected or taken back.

use std::cell::Cell;

use egui::{DragValue, Ui};

use super::Scene;
use crate::{
    rules::{
        Face,
        circus::Beat,
        dice::Dice,
        words::{count, join},
    },
    ui::{
        Desk,
        widgets::{
            Icon, button, layout,
            text::{self, Tone},
        },
    },
};

pub(super) fn show(ui: &mut Ui, desk: &mut Desk<'_>, scene: Scene<'_>) {
    let mut act = None;
    for beat in scene.ring.replay.story().iter().rev() {
        if act.is_none() {
            layout::ruled_heading(ui, "So far");
        }
        if act.replace(beat.act()) != Some(beat.act()) {
            layout::section(ui, &beat.act().to_string());
        }
        row(ui, desk, scene, beat);
    }
}

fn row(ui: &mut Ui, desk: &mut Desk<'_>, Scene { programme, .. }: Scene<'_>, beat: &Beat) {
    let what = |ui: &mut Ui| {
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(programme.narrate_deed(&beat.before.stage, &beat.deed));
            let details = [
                beat.working(programme),
                Some(beat.consequences()).filter(|words| !words.is_empty()),
            ];
            ui.label(text::note(join(details.into_iter().flatten(), " · ")));
        });
    };
    let controls = |ui: &mut Ui| {
        let Some(deed) = beat.index else { return };
        // Keyed by the deed, so that a field keeps the keyboard as lines come and go around it.
        ui.scope_builder(egui::UiBuilder::new().scope_id(egui::Id::unique(("deed", deed))), |ui| {
            take_back(ui, desk, deed);
            if let Some(face) = beat.deed.face() {
                correct(ui, desk, deed, face);
            }
            if let Some(degree) = beat.degree {
                text::chip(ui, degree, if degree.succeeded() { Tone::Good } else { Tone::Bad });
            }
        });
    };
    layout::ends(ui, what, controls);
}

fn take_back(ui: &mut Ui, desk: &mut Desk<'_>, deed: usize) {
    if button::icon(ui, Icon::DELETE, &format!("Take back step {}", deed + 1)).clicked() {
        let index = desk.selection.show;
        desk.edit("Take back a step", move |campaign| campaign.take_back(index, deed));
    }
}

fn correct(ui: &mut Ui, desk: &mut Desk<'_>, deed: usize, face: Face) {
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
        .accessible_name(format!("Face of step {}", deed + 1))
        .on_hover_text("Correct this roll");
    if let Some(mistake) = mistake.take() {
        desk.notify(mistake);
    } else if right != face.get() {
        let index = desk.selection.show;
        desk.adjust("Correct a roll", move |campaign| {
            campaign.edit_night(index, |night, _| night.correct(deed, Face::new(right)));
        });
    }
}

/// The steps that a correction has left out, or held back.
pub(super) fn misfits(ui: &mut Ui, desk: &mut Desk<'_>, Scene { programme, ring, .. }: Scene<'_>) {
    let (deeds, replay) = (&ring.night.deeds, &ring.replay);
    let waiting = replay.next_deed..deeds.len();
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
            for deed in indexes {
                let face =
                    deeds[deed].face().map(|face| format!(", rolled {face}")).unwrap_or_default();
                let line = programme.narrate_deed(&Default::default(), &deeds[deed]) + &face;
                layout::ends(ui, |ui| ui.label(line), |ui| take_back(ui, desk, deed));
            }
        });
    }
}
