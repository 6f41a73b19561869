//! Whose turn it is, and the one field that the whole night can be played from.

use egui::{Key, Modifiers, Response, Ui};

use super::{
    dice,
    hints::Hints,
    live_show::LiveShow,
    moves::{self, MoveChoice},
    running_order,
};
use crate::{
    campaign::Procedure,
    rules::{
        circus::{Roll, Slot, Verdict},
        dice::Answer,
        words::Signed,
    },
    ui::{
        AppHandle, ShowRevision,
        theme::{CONTROL_HEIGHT, palette, space},
        widgets::{button, field, layout, odds, rule, text},
    },
};

const HEADING_HEIGHT: f32 = 58.0;

/// What the user is in the middle of. It starts afresh after every edit.
#[derive(Default)]
pub(super) struct TurnPanel {
    key: Option<ShowRevision>,
    is_fresh: bool,
    /// Who goes on next, if not the one whom the plan has.
    sent_on: Option<Slot>,
    /// With none, the plan's move.
    selected: Option<usize>,
    typed: String,
    complaint: Option<String>,
}

impl TurnPanel {
    pub(super) fn update(&mut self, live: &LiveShow) {
        self.is_fresh = false;
        if self.key != Some(live.key) {
            *self = Self { key: Some(live.key), is_fresh: true, ..Self::default() };
        }
    }

    pub(super) fn send_on(&mut self, slot: Slot) {
        *self = Self { key: self.key, sent_on: Some(slot), ..Self::default() };
    }

    pub(super) fn sent_on(&self, app: &AppHandle<'_>) -> Option<Slot> {
        self.sent_on.filter(|_| self.key == Some(app.show_revision()))
    }

    /// The trick in the ring. `None` once the show is over.
    pub(super) fn slot(&self, live: &LiveShow) -> Option<Slot> {
        self.sent_on.or_else(|| live.state().slot_for(live.bill().planned_move(live.state())?))
    }

    /// With none, the show is over and Enter finishes it.
    fn selected(&self, live: &LiveShow) -> Option<usize> {
        self.selected.or(self.slot(live).map(|_| 0))
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        app: &mut AppHandle<'_>,
        live: &LiveShow,
        choices: &[MoveChoice],
    ) {
        let slot = self.slot(live);
        self.step_selection(ui, live, choices.len());
        let choice = self.selected(live).and_then(|index| choices.get(index));
        layout::framed(ui, layout::card_frame(ui), |ui| {
            ui.spacing_mut().item_spacing.y = space::TINY;
            layout::fixed_row(ui, HEADING_HEIGHT, |ui| match (slot, &live.verdict) {
                (Some(slot), _) => performer(ui, app, live, slot),
                (None, Some(verdict)) => ending(ui, app, live, verdict),
                (None, None) => {}
            });
            ui.separator();
            layout::fixed_row(ui, 22.0, |ui| what_is_next(ui, choice));
            layout::fixed_row(ui, CONTROL_HEIGHT, |ui| self.entry(ui, app, choice));
            layout::fixed_row(ui, 16.0, |ui| self.advice(ui, app, choice));
        });
    }

    /// The selected move's odds, and the moves that could be made instead.
    pub(super) fn other_moves(
        &mut self,
        ui: &mut Ui,
        app: &mut AppHandle<'_>,
        live: &LiveShow,
        choices: &[MoveChoice],
        hints: &Hints,
    ) {
        let selected = self.selected(live);
        if let Some(choice) = selected.and_then(|index| choices.get(index))
            && let Some(roll) = choice.roll.as_ref().filter(|_| choice.has_degrees())
        {
            stakes(ui, roll);
        }
        if let Some(index) = moves::list(ui, live, choices, selected, hints) {
            self.selected = Some(index);
            if choices[index].roll.is_none() {
                app.do_for_show(choices[index].task.clone());
            }
        }
    }

    fn entry(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>, choice: Option<&MoveChoice>) {
        let has_die = choice.is_some_and(|choice| choice.roll.is_some());
        let edit = field::line_edit(&mut self.typed).id(field_id()).return_key(None);
        let edit = edit.hint_text(if has_die { " d20" } else { " Enter" }).desired_width(64.0);
        let field = ui.add(edit).accessible_name("Face of the d20");
        let is_entered = field.has_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        self.keep_the_keyboard(ui, &field);

        let verb = match choice {
            None => "Finish the show",
            Some(_) if !has_die => "Go ahead",
            Some(choice) if self.typed.is_empty() && !waits_for_a_face(app, choice) => "Roll",
            Some(_) => "Use this face",
        };
        let size = [132.0, CONTROL_HEIGHT];
        if ui.add_sized(size, |ui: &mut Ui| button::primary(ui, verb)).clicked() || is_entered {
            self.complaint = self.submit(app, choice).err();
        }
        if let Some(choice) = choice.filter(|choice| has_die && waits_for_a_face(app, choice))
            && ui.button("Roll for me").clicked()
        {
            dice::roll_with_app_dice(app, choice.task.clone());
        }
    }

    fn keep_the_keyboard(&self, ui: &Ui, field: &Response) {
        let is_unclaimed = ui.memory(|memory| memory.focused().is_none())
            || (self.is_fresh && !ui.ctx().text_edit_focused());
        let is_in_dialog = ui.memory(|memory| memory.top_modal_layer().is_some());
        if is_unclaimed && !is_in_dialog && !ui.ctx().any_popup_open() {
            field.request_focus();
        }
    }

    fn advice(&self, ui: &mut Ui, app: &AppHandle<'_>, choice: Option<&MoveChoice>) {
        let advice = match choice {
            None => "Or press Enter.",
            Some(choice) if choice.roll.is_none() => {
                "Nothing to roll: Enter goes ahead. ↑ ↓ pick another move."
            }
            Some(choice) if waits_for_a_face(app, choice) => {
                "Type the face, or = and the total, then Enter. ↑ ↓ pick another move."
            }
            Some(_) => "Enter rolls. Or type the face, or = and the total. ↑ ↓ pick another move.",
        };
        match &self.complaint {
            Some(complaint) => text::clipped(ui, text::alarm(ui, complaint)),
            None => text::clipped(ui, text::note(advice)),
        };
    }

    fn step_selection(&mut self, ui: &Ui, live: &LiveShow, count: usize) {
        if !ui.memory(|memory| memory.has_focus(field_id())) {
            return;
        }
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let current = self.selected(live);
        if pressed(Key::ArrowDown) && count > 0 {
            self.selected = Some(current.map_or(0, |index| (index + 1).min(count - 1)));
        } else if pressed(Key::ArrowUp) {
            self.selected = current.and_then(|index| index.checked_sub(1));
        }
    }

    fn submit(
        &mut self,
        app: &mut AppHandle<'_>,
        choice: Option<&MoveChoice>,
    ) -> Result<(), String> {
        let (typed, show_id) = (std::mem::take(&mut self.typed), app.selection.show);
        match (choice, choice.and_then(|choice| choice.roll.as_ref()), typed.trim()) {
            (None, _, "") => app.edit("Finish the show", move |campaign| campaign.finish(show_id)),
            (Some(choice), Some(_), "") if waits_for_a_face(app, choice) => {
                return Err("Type the face of the d20 first, or press Roll for me.".into());
            }
            (Some(choice), _, "") => dice::roll_with_app_dice(app, choice.task.clone()),
            (Some(choice), Some(roll), typed) => {
                let face = Answer::Faces([roll.read_face(typed)?.get()].into_iter().collect());
                app.play_with(Procedure::Show(show_id, choice.task.clone()), vec![face]);
            }
            _ => return Err("There is nothing to roll. Press Enter to go ahead.".into()),
        }
        Ok(())
    }
}

fn field_id() -> egui::Id {
    egui::Id::unique("face")
}

fn waits_for_a_face(app: &AppHandle<'_>, choice: &MoveChoice) -> bool {
    choice.mover.as_ref().is_some_and(|mover| app.campaign.has_own_dice(&mover.id))
}

fn what_is_next(ui: &mut Ui, choice: Option<&MoveChoice>) {
    let label = text::bold(choice.map_or("The payout is ready", |choice| &choice.label)).size(15.0);
    let numbers = |ui: &mut Ui| {
        if let Some(roll) = choice.and_then(|choice| choice.roll.as_ref()) {
            let sum = text::focusable(ui, text::bold(moves::numbers(roll)).size(15.0));
            if choice.is_some_and(MoveChoice::has_degrees) {
                text::explained(sum, |ui| odds::explain(ui, "d20", roll));
            }
        }
    };
    layout::ends(ui, |ui| ui.label(label), numbers);
}

fn performer(ui: &mut Ui, app: &AppHandle<'_>, live: &LiveShow, slot: Slot) {
    let (bill, state, act) = (live.bill(), live.state(), slot.act());
    let member = &bill[slot].member;
    app.portrait_of_member(member).show(ui, HEADING_HEIGHT - 4.0);
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = 15.0;
        let heading = text::eyebrow(format!("Act {} · {act}", act.number()));
        let calls = text::note(format!("Clown calls left: {}", bill.calls_left(state)));
        let (heading, _) =
            layout::ends(ui, |ui| text::focusable(ui, heading), |ui| ui.label(calls));
        rule::explained(heading, bill.act_rule(act), "acts");
        text::clipped(ui, text::display(&member.name, 19.0));
        let trick = |ui: &mut Ui| text::focusable(ui, text::muted(member.trick_title()));
        let left = text::small(running_order::resources(state, slot));
        rule::explained(
            layout::ends(ui, trick, |ui| ui.label(left)).0,
            bill[slot].stakes(),
            "tricks",
        );
    });
}

fn ending(ui: &mut Ui, app: &AppHandle<'_>, live: &LiveShow, verdict: &Verdict) {
    let colour = palette(ui).verdict(verdict.outcome.is_good());
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(text::eyebrow("The show is over"));
        text::clipped(ui, text::display(verdict.headline(), 19.0).color(colour));
        text::clipped(
            ui,
            app.campaign.for_players().aftermath(&live.resolved.show, verdict).join(" "),
        );
    });
}

/// The modifier and the DC with their sources, and the odds of each degree.
fn stakes(ui: &mut Ui, roll: &Roll) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let mut sum = format!("d20 {}", roll.modifiers).trim_end().to_owned();
        for (modifier, _) in roll.modifiers.iter().filter(|(_, counts)| !counts) {
            sum += &format!(". {} {} does not stack", Signed(modifier.value), modifier.source);
        }
        odds::legend(ui, roll.odds());
        text::clipped(ui, text::note(format!("{sum}. {}.", odds::dc_with_sources(&roll.dc))));
    });
}
