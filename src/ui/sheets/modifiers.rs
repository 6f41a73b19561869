//! Named modifiers: switching them on and off, and adding the player's own.

use egui::Ui;

use super::OpenSheet;
use crate::{
    rules::{
        Bonus, Check, Keyword,
        character::{NamedModifier, Scope, Sheet, Stat},
    },
    ui::{
        theme::space,
        widgets::{Icon, button, dialog, field, layout, text},
    },
};

pub(super) struct NewModifier(NamedModifier);

pub(super) fn show(
    ui: &mut Ui,
    open_sheet: &mut OpenSheet<'_, '_>,
    sheet: &Sheet,
    new: &mut Option<NewModifier>,
) {
    layout::titled_card(ui, "Modifiers", |ui| {
        let label = "Change a modifier";
        open_sheet.sheet_form(
            label,
            &sheet.build.modifiers,
            |sheet| &mut sheet.build.modifiers,
            |all| switches(ui, all),
        );
        open_sheet.sheet_form(
            label,
            &sheet.modifiers,
            |sheet| &mut sheet.modifiers,
            |all| switches(ui, all),
        );
        if ui.button("Add a modifier…").clicked() {
            *new = Some(NewModifier(NamedModifier {
                value: Bonus::new(1),
                ..NamedModifier::default()
            }));
        }
    });
    new.take_if(|new| !new.show(ui, open_sheet, sheet));
}

fn switches(ui: &mut Ui, modifiers: &mut Vec<NamedModifier>) {
    modifiers.retain_mut(|modifier| {
        let (mut is_on, name) = (!modifier.off, &modifier.name);
        let (_, remove) = layout::ends(
            ui,
            |ui| ui.checkbox(&mut is_on, name),
            |ui| button::icon(ui, Icon::DELETE, &format!("Remove {name}")),
        );
        ui.add_space(-space::SMALL);
        text::wrapped(ui, text::note(modifier.summary()));
        modifier.off = !is_on;
        !remove.clicked()
    });
}

impl NewModifier {
    /// Says whether the dialog stays open.
    fn show(&mut self, ui: &Ui, open_sheet: &mut OpenSheet<'_, '_>, sheet: &Sheet) -> bool {
        dialog::show(
            ui,
            "Add a modifier",
            560.0,
            |ui| self.form(ui, sheet),
            |ui, modifier| {
                let refusal = match &modifier {
                    _ if modifier.name.trim().is_empty() => Some("Give it a name."),
                    _ if modifier.to.is_empty() => Some("Choose what it applies to."),
                    _ => None,
                };
                if ui.add_enabled_ui(refusal.is_none(), |ui| dialog::confirm(ui, "Add")).inner {
                    open_sheet.edit_sheet("Add a modifier", |sheet| sheet.modifiers.push(modifier));
                }
                button::item(ui, "Cancel");
                refusal.inspect(|reason| drop(ui.label(text::note(reason))));
            },
        )
    }

    fn form(&mut self, ui: &mut Ui, sheet: &Sheet) -> NamedModifier {
        let modifier = &mut self.0;
        layout::captioned(ui, "Name", |ui| {
            field::line(ui, "Name of the modifier", &mut modifier.name)
        });
        ui.horizontal(|ui| {
            field::modifier(ui, "Value", &mut modifier.value);
            field::keyword(ui, "Type of modifier", &mut modifier.kind);
        });
        layout::section(ui, "Applies to");
        let checks = Check::senses_and_saves().chain(sheet.build.skills()).map(Scope::from);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = space::TINY;
            for target in Stat::ALL.iter().copied().map(Scope::from).chain(checks) {
                let place = modifier.to.iter().position(|chosen| *chosen == target);
                if field::toggle(ui, place.is_some(), &target).clicked() {
                    match place {
                        Some(place) => drop(modifier.to.remove(place)),
                        None => modifier.to.push(target),
                    }
                }
            }
        });
        modifier.clone()
    }
}
