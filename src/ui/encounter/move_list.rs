//! Everything that the acting creature can do, in groups.

use egui::Ui;
use itertools::Itertools;

use super::{
    ability_form::FeatSetup,
    fight::Actor,
    finder::{self, Finder},
    move_dialog::MoveDialog,
    move_row::{MoveRow, Pressed},
    other_actions,
    picks::Picks,
};
use crate::{
    rules::{
        CreatureId, Keyword,
        action::Target,
        casting::SpellKind,
        encounter::{Move, Offer},
        keywords,
    },
    ui::{
        AppHandle,
        background::Cached,
        casting, creature,
        theme::space,
        widgets::{
            dialog, layout,
            text::{self, Tone},
        },
    },
};

keywords! {
    enum Group: "a group of moves" {
        Reminders = "reminders", "Reminders";
        Spells = "spells", "Spells";
        Cantrips = "cantrips", "Cantrips";
        Strikes = "strikes", "Strikes";
        Abilities = "abilities", "Abilities";
        Unscripted = "unscripted", "For the table to settle";
        Others = "others", "Other actions";
    }
}

type Question = (u64, CreatureId, Vec<Target>, Vec<(CreatureId, Move)>);

#[derive(Default)]
pub(super) struct MoveList {
    rows: Cached<Question, Vec<(Group, MoveRow)>>,
    /// The level of a spell, or the DC of Battle Medicine, that each creature has chosen.
    ways: Vec<(CreatureId, Move)>,
    pub(super) finder: Finder,
    pub(super) dialog: Option<MoveDialog>,
    pub(super) setup: Option<FeatSetup>,
}

fn group_of(actor: Actor<'_>, offer: &Offer) -> Group {
    let sheet = &actor.creature.sheet;
    match &offer.aimed.what {
        Move::Sustain(_) | Move::Stand => Group::Reminders,
        Move::Strike(_) | Move::RaiseShield => Group::Strikes,
        Move::Cast(_) | Move::Ability(_) if !offer.action.reaches_anyone() => Group::Unscripted,
        Move::Cast(cast)
            if sheet.spell(&cast.spell).is_some_and(|spell| spell.kind == SpellKind::Cantrip) =>
        {
            Group::Cantrips
        }
        Move::Cast(_) => Group::Spells,
        Move::Ability(_) if offer.action.is_a_strike() => Group::Strikes,
        Move::Ability(_) => Group::Abilities,
        _ => Group::Others,
    }
}

/// A row for each move, whatever its level. A caster's spells come first, and anyone else's last.
fn rows(
    actor: Actor<'_>,
    picked: &[Target],
    chosen: &[(CreatureId, Move)],
) -> Vec<(Group, MoveRow)> {
    let mut moves = actor.area.moves(actor.id).unwrap_or_default();
    let mut rows = Vec::new();
    while let Some(first) = moves.first().cloned() {
        let ways: Vec<_> = moves.extract_if(.., |what| what.is_a_way_of(&first)).collect();
        let chosen = ways
            .iter()
            .filter(|&way| chosen.iter().any(|(id, what)| id == actor.id && what == way));
        let offers = chosen
            .chain(&ways)
            .filter_map(|way| actor.area.offer(actor.id, way.clone(), picked).ok());
        if let Some(offer) = offers.find_or_first(|offer| offer.odds.is_ok()) {
            rows.push((group_of(actor, &offer), MoveRow::new(actor, offer, ways)));
        }
    }
    let is_a_caster = !actor.creature.sheet.casting.systems.is_empty();
    rows.sort_by_key(|(group, row)| {
        let is_put_off = !is_a_caster && !matches!(group, Group::Strikes | Group::Abilities);
        let level = row.lowest_level().map(std::cmp::Reverse);
        (is_put_off, *group, level)
    });
    rows
}

impl MoveList {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        app: &mut AppHandle<'_>,
        actor: Actor<'_>,
        picks: &mut Picks,
    ) {
        let question = (app.revision, actor.id.clone(), picks.targets.clone(), self.ways.clone());
        let rows = self.rows.get(question, || rows(actor, &picks.targets, &self.ways));
        let mut pressed = None;

        casting::surroundings_line(ui, app, Some(actor.id));
        ui.horizontal_top(|ui| {
            layout::fixed_width(ui, ui.available_width() - finder::WIDTH - space::SMALL, |ui| {
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing = egui::Vec2::splat(space::TINY);
                    for (_, row) in rows.iter().filter(|(group, _)| *group == Group::Reminders) {
                        let is_pressed = row.chip(ui, Tone::Attention, &self.finder);
                        pressed = pressed.take().or(is_pressed.then_some((row, Pressed::Make)));
                    }
                    other_actions::again(ui, app, actor);
                    creature::conditions(ui, app, actor.id, actor.creature);
                });
            });
            let all = || rows.iter().map(|(_, row)| row);
            if let Some((name, how)) = self.finder.show(ui, all().map(|row| &*row.name)) {
                pressed = all().find(|row| row.name == name).map(|row| (row, how));
            }
        });
        let found: Vec<_> = rows.iter().filter(|(_, row)| self.finder.finds(&row.name)).collect();
        if found.is_empty() && !rows.is_empty() {
            ui.label(text::muted("No move has that name. Escape shows them all."));
        }
        if actor.area.has_no_spell_ready(actor.id) {
            other_actions::no_spell_is_ready(ui, app, actor.id);
        }
        let listed = found.iter().filter(|(group, _)| *group != Group::Reminders);
        for (group, rows) in &listed.chunk_by(|(group, _)| *group) {
            layout::titled_card(ui, group.label(), |ui| {
                if group == Group::Unscripted {
                    ui.horizontal_wrapped(|ui| {
                        ui.spacing_mut().item_spacing = egui::Vec2::splat(space::TINY);
                        for (_, row) in rows {
                            pressed = pressed.take().or(row
                                .chip(ui, Tone::Plain, &self.finder)
                                .then_some((row, Pressed::Read)));
                        }
                    });
                    return;
                }
                ui.spacing_mut().item_spacing.y = 0.0;
                for (_, row) in rows {
                    pressed = pressed.take().or(row.show(ui, &self.finder).map(|how| (row, how)));
                }
                if group == Group::Strikes {
                    creature::switches(ui, app, actor.id, &actor.creature.sheet);
                }
            });
        }
        creature::other_switches(ui, app, actor.id, &actor.creature.sheet);
        layout::titled_card(ui, "More", |ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::splat(space::TINY);
            ui.horizontal_wrapped(|ui| other_actions::show(ui, app, actor, &picks.targets, self));
        });

        if let Some((row, how)) = pressed {
            self.obey(app, actor, picks, row, how);
            ui.request_repaint();
        }
        dialog::keep_open(&mut self.dialog, |dialog| {
            dialog.show(ui, app, actor, picks, &mut self.setup)
        });
        dialog::keep_open(&mut self.setup, |setup| setup.show(ui, app));
    }

    fn obey(
        &mut self,
        app: &mut AppHandle<'_>,
        actor: Actor<'_>,
        picks: &mut Picks,
        row: &MoveRow,
        how: Pressed,
    ) {
        if !matches!(how, Pressed::Way(_)) {
            self.finder.note_chosen(&row.name);
        }
        match how {
            Pressed::Make => {
                picks.mark_used();
                app.take_offer(actor.id, &row.offer);
            }
            Pressed::Read => {
                self.dialog = Some(MoveDialog {
                    ways: row.ways.clone(),
                    ..MoveDialog::of(row.offer.aimed.what.clone())
                })
            }
            Pressed::Way(way) => {
                self.ways.retain(|(id, what)| id != actor.id || !what.is_a_way_of(&way));
                self.ways.push((actor.id.clone(), way));
            }
        }
    }
}
