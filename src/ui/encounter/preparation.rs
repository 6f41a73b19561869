//! The page of an encounter before its fight, and after it.

use egui::{Panel, Ui};
use itertools::Itertools;

use super::{OpenEncounter, company, enemies, list, loot};
use crate::{
    campaign::Procedure,
    print::Subject,
    rules::{
        character::Amount,
        encounter::{Budget, Saturated},
        words::count,
    },
    ui::{
        Screen, creature, keyboard,
        theme::space,
        widgets::{
            Icon, button, field, layout, rule,
            text::{self, Tone},
        },
    },
};

const LIST_WIDTH: f32 = 220.0;
const MOST_WIDTH: f32 = 1100.0;

pub(super) fn show(ui: &mut Ui, open: &mut OpenEncounter<'_, '_>) {
    let is_narrow = layout::is_narrow(ui);
    if !is_narrow {
        layout::side(ui, Panel::left("encounters"), LIST_WIDTH, |ui| {
            layout::scroll(ui, "encounters", space::MEDIUM, |ui| list::show(ui, open));
        });
    }
    layout::page(ui, open.id, |ui| {
        layout::column(ui, MOST_WIDTH, |ui| {
            if is_narrow {
                list::picker(ui, open.app);
            }
            layout::title_row(ui, open, 0.0, title, buttons);
            let Ok(budget) = open.app.campaign.budget(open.id) else { return };
            if let Some(award) = open.encounter.awarded {
                layout::card(ui, |ui| {
                    awarded(ui, open, award);
                    recovery(ui, open);
                });
                loot::show(ui, open);
                enemies::show(ui, open, &budget);
            } else {
                layout::card(ui, |ui| threat(ui, open, &budget));
                enemies::show(ui, open, &budget);
                layout::grid(ui, 2, 340.0, |ui, column| match column {
                    0 => company::show(ui, open),
                    _ => {
                        place(ui, open);
                        loot::show(ui, open);
                    }
                });
            }
            layout::titled_card(ui, "The GM’s notes", |ui| {
                let form = |notes: &mut String| {
                    drop(field::paragraph(ui, "Notes on the encounter", notes))
                };
                open.text_form("Edit notes", &open.encounter.notes, |one| &mut one.notes, form);
            });
        });
    });
}

fn title(ui: &mut Ui, open: &mut OpenEncounter<'_, '_>) {
    let name = &open.encounter.name;
    let opener = ui.add(egui::Button::new(text::title(name)).frame(false).truncate());
    let opener =
        opener.accessible_name("Rename the encounter").on_hover_text("Rename the encounter");
    button::panel(&opener, |ui| {
        ui.set_width(300.0);
        let form = |name: &mut String| field::renamer(ui, "Name of the encounter", name);
        open.text_form("Rename the encounter", name, |one| &mut one.name, form);
    });
}

fn buttons(ui: &mut Ui, open: &mut OpenEncounter<'_, '_>) {
    let (id, encounter, encounters) = (open.id, open.encounter, &open.app.campaign.encounters);
    if encounter.fight.is_some() {
        open.desk.is_preparing &= !button::primary(ui, "Resume the encounter").clicked();
    } else if encounter.awarded.is_none() {
        let add = |ui: &mut Ui| button::primary(ui, "Roll initiative");
        let roll = button::unless(ui, encounters.may_start(id).err(), add);
        if roll.enabled() {
            keyboard::land_on(&roll);
        }
        if roll.clicked() {
            open.roll_initiative();
        }
    }
    button::menu(&button::icon(ui, Icon::MORE, "More for this encounter"), |ui| {
        if button::item(ui, "Print…") {
            open.app.selection.printing = Some(Subject::Encounter(id));
        }
        if button::item_unless(ui, encounters.may_add().err(), "Prepare a fresh copy") {
            list::add(open.app, encounters.fresh_copy(encounter));
        }
        if button::item_unless(ui, encounters.may_delete(id).err(), "Delete the encounter") {
            open.app.edit("Delete the encounter", move |campaign| campaign.encounters.delete(id));
            open.app.notify_with_undo(format!("Deleted {}.", encounter.name));
        }
    });
}

fn threat(ui: &mut Ui, open: &mut OpenEncounter<'_, '_>, budget: &Budget) {
    let campaign = open.app.campaign;
    let pcs = count(campaign.pcs_in(open.encounter).len(), "PC");
    let mut party = format!("For {pcs} of level {}.", campaign.current_party_level());
    if !campaign.levels_by_story {
        party += &format!(" Each gains {} XP.", budget.award);
    }
    if campaign.party_level.is_none() && !campaign.party().map(|pc| pc.creature.level).all_equal() {
        party += " Their levels differ: set the party’s under Season → Ledger.";
    }
    let headline = |ui: &mut Ui| {
        ui.label(text::display(budget, 20.0));
        ui.label(text::muted(party));
    };
    layout::ends(ui, headline, |ui| rule::icon(ui, "threat", "encounters"));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = space::TINY;
        for &(threat, most) in &budget.limits {
            let is_it = threat == budget.threat;
            let mark = if is_it { "● " } else { "" };
            text::chip(
                ui,
                format!("{mark}{threat} to {most}"),
                if is_it { Tone::Attention } else { Tone::Plain },
            );
        }
        ui.add_space(space::SMALL);
        let form = |by_story: &mut bool| {
            drop(ui.checkbox(by_story, text::small("We level by the story, with no XP")))
        };
        open.app.form("Switch XP", &campaign.levels_by_story, form, |campaign, by_story| {
            campaign.levels_by_story = by_story
        });
    });
}

fn place(ui: &mut Ui, open: &mut OpenEncounter<'_, '_>) {
    if open.encounter.fight.is_some() {
        return;
    }
    let (id, before) = (open.id, open.encounter.saturated);
    let (mut element, mut level) =
        (before.map(|it| it.element), before.map(|it| it.level).unwrap_or_default());
    layout::titled_card(ui, "The place", |ui| {
        layout::form_row(ui, "Saturation as it starts", |ui| {
            if element.is_some() {
                field::number(ui, "Level of Saturation", &mut level);
            }
            field::maybe_keyword(ui, "Element of the place", &mut element, "None");
        });
    });
    let after = element.map(|element| Saturated { element, level });
    if after != before {
        open.app.adjust("Change the place", move |campaign| {
            campaign.encounters.edit(id, |one| one.saturated = after)
        });
    }
}

fn awarded(ui: &mut Ui, open: &mut OpenEncounter<'_, '_>, award: Amount) {
    let campaign = open.app.campaign;
    if award.get() == 0 {
        ui.label(text::display("The encounter is over", 20.0));
        return;
    }
    ui.label(text::display(format!("Each PC gained {award} XP"), 20.0));
    let pcs = campaign.pcs_in(open.encounter);
    let pcs: Vec<_> = pcs.iter().filter_map(|id| campaign.troupe.get(id)).collect();
    ui.spacing_mut().item_spacing.x = space::HUGE;
    layout::grid(ui, pcs.len(), 300.0, |ui, place| {
        ui.spacing_mut().item_spacing.x = space::SMALL;
        layout::ends(
            ui,
            |ui| ui.label(&pcs[place].creature.name),
            |ui| creature::experience(ui, open.app, pcs[place]),
        );
    });
}

/// Both lead to the sheets, where the log tells what comes of it.
fn recovery(ui: &mut Ui, open: &mut OpenEncounter<'_, '_>) {
    let campaign = open.app.campaign;
    if campaign.encounters.under_way().is_some() || campaign.party().next().is_none() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = space::SMALL;
        let treats = ui.button("Treat wounds on the sheets").clicked();
        let rests = ui.button("Rest the party").clicked();
        if rests {
            open.app.play(Procedure::RestParty);
        }
        if treats || rests {
            open.app.selection.screen = Screen::Sheets;
        }
    });
}
