//! The lists of effects and of named modifiers.

use egui::Ui;

use super::{EffectEditor, OpenSheet, modifier_form};
use crate::{
    rules::{
        Bonus,
        character::{NamedModifier, Sheet, Stats},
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
    editor: &mut Option<EffectEditor>,
) {
    layout::grid(ui, 2, 300.0, |ui, index| match index {
        0 => layout::titled_card(ui, "Effects", |ui| effects(ui, open_sheet, sheet, editor)),
        _ => layout::titled_card(ui, "Modifiers", |ui| {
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
        }),
    });
}

fn effects(
    ui: &mut Ui,
    open_sheet: &mut OpenSheet<'_, '_>,
    sheet: &Sheet,
    editor: &mut Option<EffectEditor>,
) {
    let id = &open_sheet.performer.id;
    for (index, effect) in sheet.build.effects.iter().enumerate() {
        let (name, mut is_on) = (&effect.name, effect.on);
        let (switch, (remove, change)) = layout::ends(
            ui,
            |ui| ui.checkbox(&mut is_on, name),
            |ui| {
                let remove = button::icon(ui, Icon::DELETE, &format!("Remove {name}"));
                (remove, button::icon(ui, Icon::EDIT, &format!("Change {name}")))
            },
        );
        ui.add_space(-space::SMALL);
        text::wrapped(ui, text::note(effect.summary()));
        if switch.changed() {
            open_sheet.switch(effect);
        } else if change.clicked() {
            *editor = Some(EffectEditor::new(effect, id));
        } else if remove.clicked() {
            open_sheet.edit_sheet("Remove an effect", move |sheet| {
                drop(sheet.build.effects.remove(index))
            });
        }
    }
    if ui.button("New effect…").clicked() {
        *editor = Some(EffectEditor::blank(id));
    }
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
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        open_sheet: &mut OpenSheet<'_, '_>,
        stats: Stats<'_>,
    ) -> bool {
        let body = |ui: &mut Ui| {
            let name = layout::captioned(ui, "Name", |ui| {
                field::line(ui, "Name of the modifier", &mut self.0.name)
            });
            dialog::focus_on_opening(&name);
            ui.horizontal(|ui| modifier_form::show(ui, &mut self.0, stats));
            self.0.clone()
        };
        dialog::show(ui, "Add a modifier", 560.0, body, |ui, modifier| {
            let refusal = match &modifier {
                _ if modifier.name.trim().is_empty() => Some("Give it a name."),
                _ if modifier.to.is_empty() => Some("Choose what it applies to."),
                _ => None,
            };
            if dialog::confirm_unless(ui, refusal, "Add") {
                open_sheet.edit_sheet("Add a modifier", |sheet| sheet.modifiers.push(modifier));
            }
            button::item(ui, "Cancel");
        })
    }
}
