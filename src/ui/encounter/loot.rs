//! What there is to find, until it is shared out.

use egui::Ui;

use super::OpenEncounter;
use crate::{
    campaign::Holder,
    import,
    rules::{character::Coins, is_default},
    ui::{
        creature::handing,
        keyboard,
        widgets::{Icon, button, field, layout, text},
    },
};

pub(super) fn show(ui: &mut Ui, open: &mut OpenEncounter<'_, '_>) {
    let (loot, holder) = (&open.encounter.loot, Holder::Loot(open.id));
    layout::titled_card(ui, "Loot", |ui| {
        layout::compact(ui);
        let give = |ui: &mut Ui, what: &str| {
            let opener = ui.button("Give…").accessible_name(format!("Give {what}"));
            keyboard::land_on(&opener);
            opener
        };
        if open.encounter.awarded.is_none() {
            text::wrapped(
                ui,
                text::note("What the fallen carry joins it when the encounter ends."),
            );
        } else if is_default(loot) {
            ui.label(text::muted("Nothing is left to share out."));
        }
        if !is_default(&loot.coins) {
            layout::ends(
                ui,
                |ui| ui.label(text::bold(loot.coins)),
                |ui| {
                    if button::icon(ui, Icon::DELETE, "Remove the coins").clicked() {
                        open.edit("Remove the coins", |encounter| {
                            encounter.loot.coins = Coins::default()
                        });
                    }
                    handing::coins(&give(ui, "coins"), open.app, &holder, loot.coins);
                },
            );
        }
        for (place, item) in loot.items.iter().enumerate() {
            let buttons = |ui: &mut Ui| {
                let remove = format!("Remove {}", item.name);
                if button::icon(ui, Icon::DELETE, &remove).clicked() {
                    open.edit(remove, move |encounter| drop(encounter.loot.items.remove(place)));
                }
                handing::item(&give(ui, &item.name), open.app, &holder, place, item);
            };
            ui.push_id(place, |ui| layout::ends(ui, |ui| ui.label(item.to_string()), buttons));
        }
        add(ui, open);
    });
}

fn add(ui: &mut Ui, open: &mut OpenEncounter<'_, '_>) {
    let typed = &mut open.desk.loot;
    let entry = field::line_edit(typed).hint_text("An item, or 12 gp 5 sp, then Enter");
    // The rows above it come and go, and it keeps the keyboard.
    let entry = ui.add(entry.id_salt("more loot")).accessible_name("More loot");
    keyboard::land_on(&entry);
    if !field::entered(&entry) || typed.trim().is_empty() {
        return;
    }
    let typed = std::mem::take(typed);
    entry.request_focus();
    open.edit("Add loot", move |encounter| {
        let loot = &mut encounter.loot;
        match Coins::default().after(&typed) {
            Ok(coins) => loot.coins = loot.coins.with(coins)?,
            Err(reason) if !typed.contains(char::is_alphabetic) => return Err(reason),
            Err(_) => loot.items.push(import::known_item(typed.trim())),
        }
        Ok(())
    });
}
