//! Who is on the party's side, and what each rolls for initiative.

use egui::Ui;

use super::{OpenEncounter, other_actions};
use crate::{
    rules::{Check, CreatureId, character::Creature, words::Signed},
    ui::{
        Request,
        widgets::{button, field, layout, text},
    },
};

pub(super) fn show(ui: &mut Ui, open: &mut OpenEncounter<'_, '_>) {
    let campaign = open.app.campaign;
    let area = campaign.area_of(Some(open.id), &[]);
    layout::titled_card(ui, "The party, and its initiative", |ui| {
        layout::compact(ui);
        if campaign.party().next().is_none() {
            let words = |ui: &mut Ui| ui.label(text::muted("No PC has a sheet yet."));
            if layout::ends(ui, words, |ui| ui.button("Import the PCs…")).1.clicked() {
                open.app.request(Request::ChooseCharacters);
            }
        }
        let (acts, guests): (Vec<_>, Vec<_>) = campaign
            .troupe
            .iter()
            .filter(|one| one.has_sheet && !one.retired && !one.is_in_the_party())
            .map(AsRef::as_ref)
            .partition(|act| !open.encounter.guests.contains(&CreatureId::from(&act.id)));
        for performer in campaign.party().chain(guests) {
            let id = CreatureId::from(&performer.id);
            let is_here = row(ui, open, &id, &performer.creature, !performer.is_in_the_party());
            if is_here && area.has_no_spell_ready(&id) {
                ui.indent(&id, |ui| other_actions::no_spell_is_ready(ui, open.app, &id));
            }
            for companion in performer.creature.sheet.build.companions.iter().filter(|_| is_here) {
                let id = performer.id.companion(&companion.name);
                ui.indent(&id, |ui| {
                    row(ui, open, &id, &companion.creature(&performer.creature), false)
                });
            }
        }
        let mut ambush = open.encounter.ambush;
        if open.encounter.fight.is_none()
            && (ui.checkbox(&mut ambush, "An ambush: the party is surprised"))
                .on_hover_text("A wizard who holds a spell makes the Surprise check.")
                .changed()
        {
            open.edit("Mark an ambush", move |encounter| encounter.ambush = ambush);
        }
        if acts.is_empty() {
            return;
        }
        button::menu(&ui.button("An act joins…"), |ui| {
            for act in acts {
                if button::item(ui, &act.creature.name) {
                    let id = CreatureId::from(&act.id);
                    open.edit("An act joins", move |encounter| {
                        encounter.set_present(id, true, true)
                    });
                }
            }
        });
    });
}

/// Says whether they are here.
fn row(
    ui: &mut Ui,
    open: &mut OpenEncounter<'_, '_>,
    id: &CreatureId,
    creature: &Creature,
    is_a_guest: bool,
) -> bool {
    let was_here = !open.encounter.absent.contains(id);
    let mut is_here = was_here;
    let tick = |ui: &mut Ui| {
        ui.checkbox(&mut is_here, &creature.name)
            .accessible_name(format!("{} is here", creature.name))
    };
    let check = |ui: &mut Ui| {
        if id.owner().is_some() && creature.stats().max_hp() == 0 {
            ui.label(text::note("Needs its numbers, under Edit"));
        } else if was_here && id.owner().is_none() {
            initiative(ui, open, id, creature);
        }
    };
    ui.push_id(id, |ui| layout::ends(ui, tick, check));
    if is_here != was_here {
        let id = id.clone();
        open.edit("Change who is here", move |encounter| {
            encounter.set_present(id, is_a_guest, is_here)
        });
    }
    was_here
}

/// The check that `creature` is to roll, unless it has its place already.
pub(super) fn initiative(
    ui: &mut Ui,
    open: &mut OpenEncounter<'_, '_>,
    id: &CreatureId,
    creature: &Creature,
) {
    if open.encounter.fight.as_ref().is_some_and(|fight| fight.place(id).is_some()) {
        return;
    }
    let usual = creature.usual_initiative();
    let mut chosen = open.desk.initiative.get(id).unwrap_or(&usual).clone();
    let options =
        [Check::Perception].into_iter().chain(creature.sheet.build.skills()).map(|check| {
            let label = format!("{check} {}", Signed(creature.stats().initiative(&check).total()));
            (check, label)
        });
    layout::cell(ui, 156.0, |ui| {
        field::pick(ui, &format!("Initiative of {}", creature.name), &mut chosen, options)
    });
    if chosen == usual {
        open.desk.initiative.remove(id);
    } else {
        open.desk.initiative.insert(id.clone(), chosen);
    }
}
