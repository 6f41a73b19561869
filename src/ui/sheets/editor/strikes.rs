use std::collections::BTreeSet;

use egui::Ui;

use crate::{
    import,
    rules::{
        Ranged,
        character::{Attribute, DieSize, Strike},
    },
    ui::widgets::{
        Icon, button, field,
        inputs::{self, formula, optional, proficiency_row},
        layout, text,
    },
};

pub(super) fn show(ui: &mut Ui, strikes: &mut Vec<Strike>, new: impl FnOnce() -> Strike) {
    inputs::rows(ui, "strike", strikes, |ui, strike| {
        let stays = form(ui, strike);
        ui.separator();
        stays
    });
    if ui.button("Add a strike").clicked() {
        strikes.push(new());
    }
}

/// Says whether the strike stays.
fn form(ui: &mut Ui, strike: &mut Strike) -> bool {
    let name = |ui: &mut Ui| field::line(ui, "Name of the strike", &mut strike.name);
    let (name, remove) =
        layout::ends(ui, name, |ui| button::icon(ui, Icon::DELETE, "Remove the strike"));
    // Not sooner, since “Sling” is on the way to “Sling Staff”.
    if name.lost_focus()
        && strike.has_no_dice_of_its_own()
        && let Some(known) = import::known_weapon(&strike.name)
    {
        *strike = strike.with_facts_of(&known);
    }
    let attribute = |ui: &mut Ui| {
        ui.label(text::note("Attack with"));
        field::keyword(ui, "Attribute of the attack", &mut strike.attribute);
    };
    layout::ends(ui, attribute, |ui| proficiency_row(ui, "Attack", &mut strike.proficiency, 0));
    layout::grid(ui, 4, 260.0, |ui, index| match index {
        0 => layout::captioned(ui, "Damage, as 1d8 slashing + 1d6 fire", |ui| {
            formula(ui, "Damage dice", &mut strike.damage)
        }),
        1 => layout::captioned(ui, "Deadly dice", |ui| {
            formula(ui, "Deadly dice", &mut strike.deadly)
        }),
        2 => layout::captioned(ui, "More on a critical hit", |ui| {
            formula(ui, "Critical extra", &mut strike.on_critical)
        }),
        _ => {
            layout::captioned(ui, "Notes", |ui| {
                field::line(ui, "Notes on the strike", &mut strike.notes)
            });
        }
    });
    ui.horizontal_wrapped(|ui| {
        let runes = (0..).map(Ranged::new).zip([
            "No striking rune",
            "Striking",
            "Greater striking",
            "Major striking",
        ]);
        field::pick(ui, "Striking rune", &mut strike.striking, runes);
        if !strike.ranged {
            let mut adds = (strike.strength_damage, strike.damage_attribute);
            let options = [
                ((true, None), "Adds Strength"),
                ((true, Some(Attribute::Dexterity)), "Adds Dexterity, if higher"),
                ((false, None), "Adds no attribute"),
            ];
            field::pick(ui, "Attribute of the damage", &mut adds, options);
            (strike.strength_damage, strike.damage_attribute) = adds;
        }
        die(ui, "Fatal", &mut strike.fatal);
        die(ui, "Two-hand", &mut strike.two_hand);
    });
    ui.horizontal_wrapped(|ui| {
        ui.checkbox(&mut strike.agile, "Agile");
        ui.checkbox(&mut strike.finesse, "Finesse");
        ui.checkbox(&mut strike.nonlethal, "Nonlethal");
        let mut is_ranged = strike.ranged;
        if ui.checkbox(&mut is_ranged, "Ranged").changed() {
            strike.set_ranged(is_ranged);
        }
        ui.checkbox(&mut strike.propulsive, "Propulsive");
        optional(ui, "Thrown", "Thrown range", &mut strike.thrown, Ranged::new(10));
    });
    !remove.clicked()
}

fn die(ui: &mut Ui, name: &str, size: &mut Option<DieSize>) {
    let sizes: BTreeSet<_> = [6, 8, 10, 12].map(DieSize::new).into_iter().chain(*size).collect();
    let sizes = sizes.into_iter().map(|sides| (Some(sides), format!("{name} d{sides}")));
    let none = (None, format!("Not {}", name.to_lowercase()));
    field::pick(ui, name, size, [none].into_iter().chain(sizes));
}
