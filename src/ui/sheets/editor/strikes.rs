use egui::Ui;

use super::inputs::{formula, proficiency_row};
use crate::{
    rules::character::Strike,
    ui::widgets::{Icon, button, field, layout},
};

pub(super) fn show(ui: &mut Ui, strikes: &mut Vec<Strike>) {
    let mut places = 0..;
    strikes.retain_mut(|strike| ui.push_id(places.next(), |ui| form(ui, strike)).inner);
    if ui.button("Add a strike").clicked() {
        strikes.push(Strike::named("New strike"));
    }
}

/// Says whether the strike stays.
fn form(ui: &mut Ui, strike: &mut Strike) -> bool {
    let name = |ui: &mut Ui| field::line(ui, "Name of the strike", &mut strike.name);
    let (_, remove) =
        layout::ends(ui, name, |ui| button::icon(ui, Icon::DELETE, "Remove the strike"));
    let attribute =
        |ui: &mut Ui| field::keyword(ui, "Attribute of the attack", &mut strike.attribute);
    layout::ends(ui, attribute, |ui| proficiency_row(ui, "Attack", &mut strike.proficiency, 0));
    layout::grid(ui, 3, 110.0, |ui, index| match index {
        0 => layout::captioned(ui, "Damage", |ui| formula(ui, "Damage dice", &mut strike.damage)),
        1 => layout::captioned(ui, "Deadly dice", |ui| {
            formula(ui, "Deadly dice", &mut strike.deadly)
        }),
        _ => drop(layout::captioned(ui, "Notes", |ui| {
            field::line(ui, "Notes on the strike", &mut strike.notes)
        })),
    });
    ui.horizontal(|ui| {
        ui.checkbox(&mut strike.agile, "Agile");
        ui.checkbox(&mut strike.strength_damage, "Strength adds to damage");
    });
    ui.separator();
    !remove.clicked()
}
