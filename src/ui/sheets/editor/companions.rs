use egui::Ui;

use super::strikes;
use crate::{
    rules::{
        Bonus, Ranged,
        character::{Companion, Proficiency, Strike},
    },
    ui::widgets::{Icon, button, field, inputs, layout},
};

pub(super) fn show(ui: &mut Ui, companions: &mut Vec<Companion>) {
    inputs::rows(ui, "companion", companions, form);
    if ui.button("Add a companion or familiar").clicked() {
        let (hp, ac, speed) = (Ranged::new(10), Ranged::new(15), Ranged::new(25));
        companions.push(Companion {
            name: "Companion".into(),
            hp,
            ac,
            speed,
            ..Companion::default()
        });
    }
}

/// Says whether the companion stays.
fn form(ui: &mut Ui, companion: &mut Companion) -> bool {
    let name = |ui: &mut Ui| field::line(ui, "Name of the companion", &mut companion.name);
    let (_, remove) =
        layout::ends(ui, name, |ui| button::icon(ui, Icon::DELETE, "Remove the companion"));
    ui.checkbox(&mut companion.familiar, "A familiar, whose numbers follow from its owner’s");
    ui.horizontal_top(|ui| {
        if !companion.familiar {
            layout::captioned(ui, "HP", |ui| {
                field::number(ui, "Companion’s HP", &mut companion.hp)
            });
            layout::captioned(ui, "AC", |ui| {
                field::number(ui, "Companion’s AC", &mut companion.ac)
            });
        }
        layout::captioned(ui, "Speed", |ui| {
            field::number(ui, "Companion’s Speed", &mut companion.speed)
        });
        layout::captioned(ui, "Kind", |ui| {
            field::line(ui, "Kind of companion", &mut companion.kind)
        });
    });
    companion.checks.retain(|check, total| {
        layout::form_row(ui, &check.to_string(), |ui| {
            let remove = button::icon(ui, Icon::DELETE, &format!("Remove the companion’s {check}"));
            field::modifier(ui, &format!("Companion’s {check}"), total);
            !remove.clicked()
        })
    });
    if let Some(check) = field::add_check(
        ui,
        "Add a check",
        || [],
        |check| companion.checks.contains_key(check),
        |_| None,
    ) {
        companion.checks.insert(check, Bonus::default());
    }
    let jaws = || Strike { proficiency: Proficiency::fixed(5), ..Strike::named("Jaws") };
    strikes::show(ui, &mut companion.strikes, jaws);
    layout::captioned(ui, "Notes", |ui| {
        field::paragraph(ui, "Notes on the companion", &mut companion.notes)
    });
    ui.separator();
    !remove.clicked()
}
