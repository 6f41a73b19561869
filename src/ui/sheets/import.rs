//! Pasting a character, and the preview before any import.

use egui::{Event, Ui};

use super::previewed::Previewed;
use crate::{
    campaign::{Arrival, Campaign},
    import::BareName,
    rules::{
        character::Creature,
        words::{count, list},
    },
    ui::{
        AppHandle, Request, Screen, library,
        widgets::{button, dialog, field, layout, text},
    },
};

#[derive(Default)]
pub(super) enum Import {
    #[default]
    Idle,
    Pasting(String),
    Preview(Vec<Result<Previewed, String>>),
}

impl Import {
    pub(super) fn preview(
        campaign: &Campaign,
        read: Vec<Result<Arrival, String>>,
        over: Screen,
    ) -> Self {
        let candidate = |arrival| Previewed::new(campaign, arrival, over);
        Self::Preview(read.into_iter().map(|read| read.map(candidate)).collect())
    }

    pub(super) fn show(&mut self, ui: &Ui, app: &mut AppHandle<'_>) {
        let is_open = match self {
            Self::Idle => {
                let is_free = !ui.ctx().text_edit_focused()
                    && ui.memory(|memory| memory.top_modal_layer().is_none());
                if is_free && let Some(json) = pasted(ui) {
                    app.request(Request::ReadCharacter(json));
                }
                false
            }
            Self::Pasting(typed) => paste_dialog(ui, app, typed),
            Self::Preview(candidates) => preview_dialog(ui, app, candidates),
        };
        if !is_open {
            *self = Self::Idle;
        }
    }
}

fn pasted(ui: &Ui) -> Option<String> {
    let text =
        |event: &Event| if let Event::Paste(text) = event { Some(text.clone()) } else { None };
    ui.input(|input| input.events.iter().find_map(text))
}

fn paste_dialog(ui: &Ui, app: &mut AppHandle<'_>, typed: &mut String) -> bool {
    // A whole export is read at once, since laying it out in the field would only be slow.
    if let Some(json) = pasted(ui).filter(|_| typed.is_empty()) {
        app.request(Request::ReadCharacter(json));
        return false;
    }
    let body = |ui: &mut Ui| {
        text::wrapped(ui, "Copy the JSON of a Pathbuilder or Foundry export, and paste it here.");
        let entry = field::paragraph(ui, "Character JSON", typed);
        if ui.memory(|memory| memory.focused().is_none()) {
            entry.request_focus();
        }
        typed.clone()
    };
    dialog::show(ui, "Paste a character", 460.0, body, |ui, json| {
        if dialog::confirm(ui, "Read it") {
            app.request(Request::ReadCharacter(json));
        }
        button::item(ui, "Cancel");
    })
}

fn preview_dialog(
    ui: &Ui,
    app: &mut AppHandle<'_>,
    candidates: &mut [Result<Previewed, String>],
) -> bool {
    let (campaign, mut confirmed) = (app.campaign, false);
    let readable = wanted(candidates).count();
    let refusal = wanted(candidates).find_map(|candidate| candidate.may_go_ahead().err());
    let body = |ui: &mut Ui| {
        for (index, candidate) in candidates.iter_mut().enumerate() {
            match candidate {
                Ok(candidate) => drop(
                    ui.push_id(index, |ui| layout::card(ui, |ui| candidate.show(ui, campaign))),
                ),
                Err(reason) => layout::error(ui, reason),
            }
        }
        let has_bare_names =
            |one: &Previewed| !BareName::all_on(&one.arrival.performer.creature.sheet).is_empty();
        if app.library.is_empty()
            && candidates
                .iter()
                .flatten()
                .any(|one| one.arrival.source == "Pathbuilder" && has_bare_names(one))
        {
            library::offer(ui, "the text and dice of spells, feats and gear", app.requests);
        }
    };
    let is_open = dialog::show(ui, "Import", 560.0, body, |ui, ()| {
        confirmed = readable > 0
            && dialog::confirm_unless(
                ui,
                refusal,
                &format!("Import {}", count(readable, "character")),
            );
        button::item(ui, if readable > 0 { "Cancel" } else { "Close" });
    });
    if confirmed {
        take_in(app, wanted(candidates));
    }
    is_open
}

fn wanted(candidates: &[Result<Previewed, String>]) -> impl Iterator<Item = &Previewed> {
    candidates.iter().flatten().filter(|candidate| candidate.is_wanted())
}

fn take_in<'a>(app: &mut AppHandle<'_>, mut candidates: impl Iterator<Item = &'a Previewed>) {
    let mut after = app.campaign.clone();
    let (mut ids, mut encounter, mut names) = (Vec::new(), None, Vec::new());
    let taken = candidates.try_for_each(|Previewed { arrival, over, is_an_enemy, .. }| {
        if *is_an_enemy == Some(true) {
            let creature = Creature::clone(&arrival.performer.creature);
            names.push(creature.name.clone());
            encounter = Some(after.encounters.take_in(creature, app.selection.encounter)?);
        } else {
            let id = after.take_in(arrival.clone(), over.as_ref())?;
            names.push(after.troupe.name_of(&id));
            ids.push(id);
        }
        Ok::<_, String>(())
    });
    match taken {
        Ok(()) => {
            if encounter.is_some() {
                (app.selection.encounter, app.selection.screen) = (encounter, Screen::Encounter);
            }
            app.selection.library.fill_in(ids.clone(), app.library);
            app.selection.performer = ids.into_iter().next();
            app.edit("Import", |campaign| *campaign = after);
            app.notify_with_undo(format!("Imported {}.", list(names)));
        }
        // One of the files may clash with what another has just brought.
        Err(reason) => app.notify(format!("Nothing was imported. {reason}")),
    }
}
