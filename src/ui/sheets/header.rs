//! The top of a sheet: the name, what can be done to the whole character, and conditions.

use egui::Ui;

use super::OpenSheet;
use crate::{
    print::Subject,
    rules::{
        Keyword,
        casting::Caster,
        character::{Caveat, Condition, ConditionName},
        circus::{Performer, PerformerId},
        words::count,
    },
    ui::{
        Request, Screen, casting,
        theme::space,
        widgets::{
            Icon, button, field, layout,
            text::{self, Tone},
        },
    },
};

const ROOM_FOR_ONE_ROW: f32 = 540.0;
const CONDITION_WIDTH: f32 = 170.0;
const ROOM_FOR_A_SUMMARY: f32 = 60.0;

pub(super) fn show(
    ui: &mut Ui,
    open_sheet: &mut OpenSheet<'_, '_>,
    caster: Option<&Caster>,
    editing: &mut Option<PerformerId>,
) {
    let performer = open_sheet.performer;
    let title = |ui: &mut Ui, _: &mut OpenSheet<'_, '_>| {
        text::clipped(ui, text::title(&performer.name));
        if ui.available_width() > ROOM_FOR_A_SUMMARY {
            text::clipped(ui, text::muted(performer.summary()));
        }
    };
    layout::title_row(ui, open_sheet, ROOM_FOR_ONE_ROW, title, |ui, open_sheet| {
        buttons(ui, open_sheet, caster, editing)
    });
    conditions(ui, open_sheet);
    if let Some(sheet) = &performer.sheet {
        caveats(ui, open_sheet, &sheet.build.to_confirm);
    }
}

/// From the right.
fn buttons(
    ui: &mut Ui,
    open_sheet: &mut OpenSheet<'_, '_>,
    caster: Option<&Caster>,
    editing: &mut Option<PerformerId>,
) {
    let id = &open_sheet.performer.id;
    button::menu(&button::icon(ui, Icon::MORE, "More for this character"), |ui| {
        if button::item(ui, "Print the sheet…") {
            open_sheet.app.selection.printing = Some(Subject::Sheet(id.clone()));
        }
        if button::item(ui, "Export to a file…") {
            open_sheet.app.request(Request::ExportCharacter(id.clone()));
        }
        if button::item(ui, "Open in the Roster") {
            open_sheet.app.open_performer(Screen::Roster, id);
        }
    });
    match caster {
        Some(_) if editing.as_ref() == Some(id) => {
            editing.take_if(|_| button::primary(ui, "Done").clicked());
        }
        Some(caster) => {
            if ui.button("Edit").clicked() {
                *editing = Some(id.clone());
            }
            casting::rest_button(ui, open_sheet, caster);
        }
        None => {
            if ui
                .button("Give a full sheet")
                .on_hover_text("The modifiers stay as they are.")
                .clicked()
            {
                open_sheet.edit("Give a full sheet", Performer::give_sheet);
                *editing = Some(id.clone());
            }
        }
    }
    add_condition(ui, open_sheet);
}

fn set(open_sheet: &mut OpenSheet<'_, '_>, condition: Condition, value: i32) {
    open_sheet.edit(format!("Change {condition}"), move |performer| {
        performer.set_condition(condition, value)
    });
}

fn add_condition(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>) {
    let offered = || ConditionName::ALL.iter().copied().map(Condition::Known);
    let read = |name: &str| (!name.trim().is_empty()).then(|| name.to_owned().into());
    let other = ("Another condition", "Another: type it, then Enter");
    if let Some(condition) =
        field::choose_or_type(&ui.button("Add condition"), offered, other, read)
    {
        let held = open_sheet.performer.conditions.iter().find(|(held, _)| **held == condition);
        set(open_sheet, condition, held.map_or(1, |(_, value)| value + 1));
    }
}

fn conditions(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>) {
    let held: Vec<_> = open_sheet.performer.conditions.iter().collect();
    let across = ((ui.available_width() / (CONDITION_WIDTH + space::SMALL)) as usize).max(1);
    for row in held.chunks(across) {
        ui.columns(across, |cells| {
            for (ui, &(condition, value)) in cells.iter_mut().zip(row) {
                condition_card(ui, open_sheet, condition, value);
            }
        });
    }
}

fn condition_card(
    ui: &mut Ui,
    open_sheet: &mut OpenSheet<'_, '_>,
    condition: &Condition,
    value: i32,
) {
    let name = |ui: &mut Ui| {
        let name = text::focusable(ui, text::bold(condition));
        if let Condition::Known(known) = condition
            && !known.rule().summary.is_empty()
        {
            text::explained(name, |ui| drop(ui.label(known.rule().summary)));
        }
    };
    let stepper = |ui: &mut Ui| field::stepper(ui, &condition.to_string(), value, 0..=999);
    let margin = egui::Margin::symmetric(space::SMALL as i8, 1);
    let frame = layout::card_frame(ui).fill(Tone::Bad.colours(ui).1).inner_margin(margin);
    if let (_, Some(value)) = layout::framed(ui, frame, |ui| layout::ends(ui, name, stepper)) {
        set(open_sheet, condition.clone(), value);
    }
}

fn caveats(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>, caveats: &[Caveat]) {
    if caveats.is_empty() {
        return;
    }
    layout::callout(ui, Tone::Attention, |ui| {
        let title = format!("The import left {} to confirm", count(caveats.len(), "thing"));
        egui::CollapsingHeader::new(text::bold(title)).id_salt("caveats").show_unindented(
            ui,
            |ui| {
                for caveat in caveats {
                    let confirm = |ui: &mut Ui| {
                        ui.button("Confirm").accessible_name(format!("Confirm: {}", caveat.text))
                    };
                    let row = egui::Sides::new().shrink_left().wrap();
                    if row.show(ui, |ui| ui.label(text::small(&caveat.text)), confirm).1.clicked() {
                        let caveat = caveat.clone();
                        open_sheet.edit_sheet("Confirm an imported value", move |sheet| {
                            sheet.build.to_confirm.retain(|other| *other != caveat)
                        });
                    }
                }
            },
        );
    });
}
