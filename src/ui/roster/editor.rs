//! One performer: who they are, their trick, their modifiers and their notes.

use egui::Ui;

use super::{
    adviser::Adviser,
    record::{self, RecordCard},
    trick_designer,
};
use crate::{
    campaign::{Campaign, Pictured},
    rules::{
        Bonus,
        circus::{Kind, Performer},
        words::list,
    },
    ui::{
        AppHandle, Screen, portraits,
        widgets::{Icon, button, dialog, field, layout, text},
    },
};

#[derive(Default)]
pub(super) struct Editor {
    focus_name: bool,
    record: RecordCard,
    adviser: Option<Adviser>,
    has_advised: bool,
}

impl Editor {
    /// Puts the keyboard in the name of the next performer shown.
    pub(super) fn start_on_name(&mut self) {
        self.focus_name = true;
    }

    pub(super) fn show(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>, performer: &Performer) {
        let close = |ui: &mut Ui| button::icon(ui, Icon::CLOSE, "Close the editor").clicked();
        let title = |ui: &mut Ui| {
            portraits::picker(ui, app, Pictured::Performer(performer.id.clone()), 52.0);
            ui.label(text::heading(&performer.creature.name));
        };
        if layout::ends(ui, title, close).1 {
            app.selection.performer = None;
        }
        let campaign = app.campaign;
        let form = |draft: &mut Performer| {
            self.identity(ui, draft);
            layout::section(ui, "Signature trick");
            if draft.kind == Kind::Pc && ui.button("Advise on the trick…").clicked() {
                self.adviser = Some(Adviser::new(draft));
            }
            trick_designer::show(ui, campaign, draft);
            if !draft.has_sheet {
                other_modifiers(ui, campaign, draft);
            }
            layout::section(ui, "GM’s notes");
            field::paragraph(ui, "GM’s notes", &mut draft.gm_notes);
        };
        app.form("Edit a performer", performer, form, Campaign::put_performer);
        self.advise(ui, app, performer);
        self.record.show(ui, app, &performer.id);
        record::gm_rulings(ui, app, performer);
        ui.add_space(crate::ui::theme::space::SMALL);
        ui.horizontal_wrapped(|ui| actions(ui, app, performer));
    }

    /// The adviser cannot name a trick, so that is the next thing to type.
    fn advise(&mut self, ui: &Ui, app: &mut AppHandle<'_>, performer: &Performer) {
        if self.adviser.is_some() {
            dialog::keep_open(&mut self.adviser, |adviser| adviser.show(ui, app, performer));
            self.has_advised = true;
        } else if ui.memory(|memory| memory.top_modal_layer().is_none())
            && std::mem::take(&mut self.has_advised)
            && performer.trick.as_ref().is_some_and(|trick| trick.name.is_empty())
        {
            trick_designer::start_on_name(ui);
        }
    }

    fn identity(&mut self, ui: &mut Ui, draft: &mut Performer) {
        let name = layout::captioned(ui, "Name", |ui| {
            field::line(ui, "Name", &mut draft.creature_mut().name)
        });
        if std::mem::take(&mut self.focus_name) {
            field::select_all(&name, &draft.creature.name);
        }
        let mut level = draft.creature.level;
        ui.horizontal(|ui| {
            layout::captioned(ui, "Level", |ui| field::number(ui, "Level", &mut level));
            layout::captioned(ui, "Kind", |ui| {
                field::segments(ui, &mut draft.kind, field::keywords())
            });
        });
        draft.set_level(level);
    }
}

/// Those that the trick does not use: for a role, or for a Costar.
fn other_modifiers(ui: &mut Ui, campaign: &Campaign, draft: &mut Performer) {
    layout::section(ui, "Other modifiers");
    let in_trick = draft.trick.as_ref().map(|trick| trick.checks.clone()).unwrap_or_default();
    draft.modifiers.retain(|check, value| {
        in_trick.contains(check)
            || ui
                .push_id(check, |ui| {
                    layout::form_row(ui, &check.to_string(), |ui| {
                        let removed =
                            button::icon(ui, Icon::DELETE, &format!("Remove {check}")).clicked();
                        field::modifier(ui, &format!("{check} modifier"), value);
                        !removed
                    })
                })
                .inner
    });
    let taken = |check: &_| draft.modifiers.contains_key(check);
    if let Some(check) = field::add_check(
        ui,
        "Add a modifier",
        || campaign.troupe.known_checks().into_iter().chain(draft.attack_checks()),
        taken,
        |_| None,
    ) {
        draft.modifiers.insert(check, Bonus::default());
    }
}

fn actions(ui: &mut Ui, app: &mut AppHandle<'_>, performer: &Performer) {
    let (campaign, name) = (app.campaign, &performer.creature.name);
    let plans = || {
        let names: Vec<_> = campaign
            .shows
            .unstarted_with(&performer.id)
            .map(|show| format!("“{}”", show.name))
            .collect();
        match names.len() {
            0 => String::new(),
            1..=3 => format!(" They were in the plan for {}.", list(names)),
            many => format!(" They were in the plans for {many} shows."),
        }
    };
    if ui.button("Open the sheet").clicked() {
        app.open_performer(Screen::Sheets, &performer.id);
    }
    if button::unless(ui, campaign.may_add_performer().err(), |ui| ui.button("Duplicate")).clicked()
    {
        super::add(app, "Duplicate a performer", campaign.copy_of(performer));
    }
    let (id, retires) = (performer.id.clone(), !performer.retired);
    let label = if retires { "Retire" } else { "Bring out of retirement" };
    if ui.button(label).clicked() {
        app.edit(format!("{label}: {name}"), move |campaign| campaign.set_retired(&id, retires));
        if retires {
            app.notify_with_undo(format!("{name} has retired.{}", plans()));
        }
    }
    if ui.button("Delete").clicked() {
        let id = performer.id.clone();
        app.edit(format!("Delete {name}"), move |campaign| campaign.delete_performer(&id));
        app.notify_with_undo(format!("Deleted {name}.{}", plans()));
    }
}
