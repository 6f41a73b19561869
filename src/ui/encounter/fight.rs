//! An encounter under way: the order, the moves of whoever acts, and the log.

use egui::{Frame, Margin, Panel, Ui};

use super::{
    OpenEncounter,
    creature_dialog::CreatureDialog,
    finder::Finder,
    keys::{self, Shortcut},
    move_list::MoveList,
    order::Order,
    picks::Picks,
    turn_header,
};
use crate::{
    campaign::Procedure,
    rules::{
        CreatureId,
        character::{Amount, Creature},
        encounter::{Area, Fight},
        words::count,
    },
    ui::{
        Request,
        audience::AudienceWindow,
        background::Cached,
        keyboard,
        rolling::LogPanel,
        theme::{palette, space},
        widgets::{Icon, button, field, layout, text},
    },
};

const MOST_WIDTH: f32 = 980.0;
const ROOM_FOR_WIDE_PANELS: f32 = 1300.0;

#[derive(Default)]
pub(super) struct FightPage {
    standing: Cached<u64, (Area, Order)>,
    /// The round and the turn that were last drawn.
    turn: Option<(Amount, Option<CreatureId>)>,
    picks: Picks,
    moves: MoveList,
    log: LogPanel,
    /// In place of the order, where there is no room for both.
    shows_log: bool,
}

/// Whoever's moves are on the screen.
#[derive(Clone, Copy)]
pub(super) struct Actor<'a> {
    pub(super) id: &'a CreatureId,
    pub(super) creature: &'a Creature,
    pub(super) area: &'a Area,
}

impl FightPage {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        open: &mut OpenEncounter<'_, '_>,
        fight: &Fight,
        audience: &mut AudienceWindow,
    ) {
        let standing = self.standing.get(open.app.revision, || {
            let area = open.app.campaign.area(&[]);
            let order = Order::new(&area, fight);
            (area, order)
        });
        let (area, order) = &*standing;
        let turn = Some((fight.round, fight.turn.clone()));
        let is_a_new_turn = std::mem::replace(&mut self.turn, turn) != self.turn;
        open.desk.stand_in.take_if(|id| is_a_new_turn || area.scene.get(id).is_err());
        let acting = open.desk.stand_in.clone().or_else(|| fight.turn.clone());
        let actor = acting
            .as_ref()
            .and_then(|id| Some(Actor { id, creature: area.scene.get(id).ok()?, area }));
        if let Some(targets) = open.app.selection.aimed_at.take() {
            self.picks.targets = targets;
        }
        if is_a_new_turn {
            self.moves.finder = Finder::default();
        }
        for shortcut in keys::pressed(ui, area.is_won()) {
            self.obey(shortcut, open, order, acting.as_ref());
        }
        if let Some(actor) = actor {
            self.picks.follow(actor.id, area);
        }

        let (is_narrow, is_wide) =
            (layout::is_narrow(ui), ui.available_width() >= ROOM_FOR_WIDE_PANELS);
        layout::side(ui, Panel::left("order"), if is_wide { 270.0 } else { 228.0 }, |ui| {
            let frame =
                |top, bottom| Frame::NONE.inner_margin(Margin { left: 12, right: 12, top, bottom });
            let bare = |panel: Panel| panel.show_separator_line(false).resizable(false);
            bare(Panel::top("round")).frame(frame(8, 0)).show(ui, |ui| {
                round(ui, open, fight);
                if is_narrow {
                    field::segments(ui, &mut self.shows_log, [(false, "Order"), (true, "Rolls")]);
                }
            });
            if is_narrow && self.shows_log {
                return self.log.show(ui, open.app);
            }
            bare(Panel::bottom("under the order"))
                .frame(frame(6, 10))
                .show(ui, |ui| foot(ui, open, area, audience));
            layout::scroll(ui, "order", space::SMALL, |ui| {
                order.show(ui, open, &mut self.picks, is_a_new_turn)
            });
        });
        if !is_narrow {
            layout::side(ui, Panel::right("rolls"), if is_wide { 290.0 } else { 244.0 }, |ui| {
                self.log.show(ui, open.app)
            });
        }

        // Nothing here scrolls or changes its height, so Next turn stays under the hand.
        let frame = Frame::NONE.fill(palette(ui).paper).inner_margin(Margin {
            left: 16,
            right: 16,
            top: 8,
            bottom: 0,
        });
        Panel::top("turn").frame(frame).show_separator_line(false).resizable(false).show(
            ui,
            |ui| {
                layout::column(ui, MOST_WIDTH, |ui| {
                    turn_header::show(ui, open, fight, actor, &mut self.picks)
                });
            },
        );
        layout::page(ui, ("moves", &acting), |ui| {
            layout::column(ui, MOST_WIDTH, |ui| {
                if let Some(actor) = actor {
                    self.moves.show(ui, open.app, actor, &mut self.picks);
                }
            });
        });
    }

    fn obey(
        &mut self,
        shortcut: Shortcut,
        open: &mut OpenEncounter<'_, '_>,
        order: &Order,
        acting: Option<&CreatureId>,
    ) {
        let whom = self.picks.targets.last().map(|at| &at.id).or(acting).cloned();
        match shortcut {
            Shortcut::Pick(place) => {
                order.living(place).into_iter().for_each(|id| self.picks.click(id))
            }
            Shortcut::Find => self.moves.finder.call(),
            Shortcut::Hp => open.desk.creature = whom.map(CreatureDialog::of),
            Shortcut::Condition => open.desk.creature = whom.map(CreatureDialog::for_a_condition),
            Shortcut::Change => open.app.change_the_last_result(),
            Shortcut::NextTurn => open.app.play(Procedure::NextTurn),
            Shortcut::End => open.app.play(Procedure::EndEncounter),
        }
    }
}

fn round(ui: &mut Ui, open: &mut OpenEncounter<'_, '_>, fight: &Fight) {
    let budget = open.app.campaign.budget(open.id);
    ui.spacing_mut().item_spacing.y = 2.0;
    layout::ends(
        ui,
        |ui| ui.label(text::display(format!("Round {}", fight.round), 22.0)),
        |ui| {
            button::menu(&button::icon(ui, Icon::MORE, "More for this encounter"), |ui| {
                open.desk.is_preparing |= button::item(ui, "Enemies, notes and other encounters");
                if button::item(ui, "Import an enemy…") {
                    open.app.request(Request::ChooseCharacters);
                }
                ui.separator();
                if button::item(ui, "End the encounter") {
                    open.app.play(Procedure::EndEncounter);
                }
                if button::item(ui, "Break it off, with no XP") {
                    open.app.play(Procedure::BreakOff);
                }
            });
        },
    );
    let threat = budget.map(|budget| budget.to_string()).unwrap_or_default();
    text::clipped(ui, text::note(format!("{threat} · {}", open.encounter.name)));
}

fn foot(ui: &mut Ui, open: &mut OpenEncounter<'_, '_>, area: &Area, audience: &mut AudienceWindow) {
    if keyboard::is_in_use(ui) {
        keys::reminder(ui, area.is_won());
    }
    let newcomers = area.newcomers().len();
    ui.vertical_centered_justified(|ui| {
        if newcomers > 0 {
            if button::secondary(ui, &format!("Roll for {}", count(newcomers, "newcomer")))
                .clicked()
            {
                open.roll_initiative();
            }
        } else if area.is_won() && button::primary(ui, "End the encounter").clicked() {
            open.app.play(Procedure::EndEncounter);
        }
    });
    ui.horizontal(|ui| {
        if button::unless(ui, open.encounter.can_add().err(), |ui| ui.button("Add…"))
            .accessible_name("Add enemies…")
            .clicked()
        {
            open.add_enemies();
        }
        audience.controls(ui, open.app);
    });
}
