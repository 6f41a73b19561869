//! What has happened so far, where any roll can be corrected or taken back.

use std::cell::Cell;

use egui::{DragValue, Id, Margin, Ui, UiBuilder};

use super::live_show::LiveShow;
use crate::{
    rules::{
        Face,
        circus::{LineKind, RolledDie, StoryLine},
        words::{count, join},
    },
    ui::{
        AppHandle,
        theme::palette,
        widgets::{
            Icon, button, layout,
            text::{self, Tone},
        },
    },
};

fn tone(die: &RolledDie) -> Tone {
    if die.degree.succeeded() { Tone::Good } else { Tone::Bad }
}

fn details(line: &StoryLine) -> String {
    let working = line.die.as_ref().map(|die| die.working(true)).unwrap_or_default();
    let parts = [working, line.consequences(), line.gm_note.clone()];
    join(parts.iter().filter(|part| !part.is_empty()), " · ")
}

/// The latest roll and what has followed from it, in a strip of one height.
pub(super) fn just_rolled(ui: &mut Ui, app: &AppHandle<'_>, live: &LiveShow) {
    let latest = live.story.iter().enumerate().rev();
    let latest = latest.filter_map(|(place, line)| Some((place, line, line.die.as_ref()?))).next();
    let (ink, ground) = latest.map_or(Tone::Plain, |(.., die)| tone(die)).colours(ui);
    let frame = layout::card_frame(ui).fill(ground).inner_margin(Margin::symmetric(10, 4));
    layout::framed(ui, frame, |ui| {
        layout::fixed_row(ui, 38.0, |ui| {
            let Some((place, line, die)) = latest else {
                ui.label(text::muted("Nothing is rolled yet."));
                return;
            };
            if let Some(who) = &line.who {
                app.portrait_of_member(who).show(ui, 30.0);
            }
            let face = egui::Label::new(text::display(die.face, 24.0).color(ink)).extend();
            ui.add_sized([34.0, 34.0], face).accessible_name(format!("Just rolled: {}", die.face));
            let mut details = details(line);
            for later in &live.story[place + 1..] {
                match later.kind {
                    LineKind::Clowns(_) => details += &format!(", {}", later.consequences()),
                    _ => details += &format!(" · {}", later.tell(true)),
                }
            }
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.spacing_mut().interact_size.y = 20.0;
                let result = text::bold(line.result().unwrap_or_default()).color(ink);
                layout::ends(ui, |ui| ui.label(text::bold(&line.what)), |ui| ui.label(result));
                text::clipped(ui, text::small(details).color(palette(ui).ink));
            });
        });
    });
}

/// The latest first.
pub(super) fn show(ui: &mut Ui, app: &mut AppHandle<'_>, live: &LiveShow) {
    if !live.story.is_empty() {
        layout::ruled_heading(ui, "So far");
    }
    for act in live.story.chunk_by(|line, next| line.act == next.act).rev() {
        layout::section(ui, &act[0].act.to_string());
        for line in act.iter().rev() {
            row(ui, line, |ui| {
                let Some(entry) = line.entry else { return };
                // Keyed by the entry, so that a field keeps the keyboard as lines come and go.
                ui.scope_builder(UiBuilder::new().scope_id(Id::unique(("entry", entry))), |ui| {
                    take_back(ui, app, entry);
                    if let Some(die) = &line.die {
                        correct(ui, app, entry, die);
                    }
                });
            });
        }
    }
}

/// `controls` go on the right.
pub(super) fn row(ui: &mut Ui, line: &StoryLine, controls: impl FnOnce(&mut Ui)) {
    let what = |ui: &mut Ui| {
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let is_bonus = line.kind == LineKind::ActBonus;
            ui.label(if is_bonus { text::bold(&line.what) } else { line.what.as_str().into() });
            let details = details(line);
            if !details.is_empty() {
                ui.label(text::note(details));
            }
        });
    };
    layout::ends(ui, what, |ui| {
        controls(ui);
        if let Some((die, result)) = line.die.as_ref().zip(line.result()) {
            text::chip(ui, result, tone(die));
        }
    });
}

fn take_back(ui: &mut Ui, app: &mut AppHandle<'_>, entry: usize) {
    if button::icon(ui, Icon::DELETE, &format!("Take back step {}", entry + 1)).clicked() {
        let show_id = app.selection.show;
        app.edit("Take back a step", move |campaign| campaign.take_back(show_id, entry));
    }
}

fn correct(ui: &mut Ui, app: &mut AppHandle<'_>, entry: usize, die: &RolledDie) {
    let mut right = die.face.get();
    // On the way to 15 the field reads 1, which must not be played.
    let field =
        DragValue::new(&mut right).range(Face::RANGE).speed(0.1).update_while_editing(false);
    // The field's own parser would clamp a slip such as 122 to a natural 20.
    let mistake = Cell::new(None);
    let read = |typed: &str| {
        let face = die.roll.read_face(typed).map_err(|reason| mistake.set(Some(reason)));
        face.ok().map(|face| face.get().into())
    };
    ui.add(field.custom_parser(read))
        .accessible_name(format!("Face of step {}", entry + 1))
        .on_hover_text("Correct this roll");
    if let Some(mistake) = mistake.take() {
        app.notify(mistake);
    } else if right != die.face.get() {
        let show_id = app.selection.show;
        app.adjust("Correct a roll", move |campaign| {
            campaign.shows.edit_night(show_id, |night, _| night.correct(entry, Face::new(right)))
        });
    }
}

/// The steps that a correction has left out, or held back.
pub(super) fn misfits(ui: &mut Ui, app: &mut AppHandle<'_>, live: &LiveShow) {
    let (entries, replay) = (&live.night.entries, &live.replay);
    let waiting = replay.next_entry..entries.len();
    let held_back = format!(
        "{} held back until you have played the move above. The first:",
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
                let mut line = live.bill().narrate_entry(&Default::default(), &entries[entry]);
                if let Some(face) = entries[entry].face() {
                    line += &format!(", rolled {face}");
                }
                layout::ends(ui, |ui| ui.label(line), |ui| take_back(ui, app, entry));
            }
        });
    }
}
