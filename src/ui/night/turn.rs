//! Whose turn it is, and the one field that the whole night can be played from.

use egui::{Key, Modifiers, Ui};

use super::{
    Scene,
    hints::Hints,
    options::{self, Choice},
    running_order,
};
use crate::{
    campaign::{Procedure, ShowTask},
    rules::{
        Keyword,
        circus::{Outcome, Roll, Slot, Stretch, Verdict},
        dice::{Answer, Dice},
        words::Signed,
    },
    ui::{
        AppHandle,
        theme::{palette, space},
        widgets::{button, field, layout, odds, rule, text},
    },
};

/// What the user is in the middle of. It starts afresh after every edit.
#[derive(Default)]
pub(super) struct TurnPanel {
    key: (u64, usize),
    /// Who goes on next, if not the one whom the plan has.
    jumps_the_queue: Option<Slot>,
    /// With none, the plan's move.
    selected: Option<usize>,
    typed: String,
    complaint: Option<String>,
}

impl TurnPanel {
    pub(super) fn send_on(&mut self, slot: Slot) {
        *self = Self { key: self.key, jumps_the_queue: Some(slot), ..Self::default() };
    }

    pub(super) fn slot(&self, Scene { bill, ring, .. }: Scene<'_>) -> Option<Slot> {
        let state = &ring.replay.now.state;
        let chosen = self.jumps_the_queue.filter(|&slot| state.may_go_next(slot));
        chosen.or_else(|| state.slot_for(bill.planned_move(state)?))
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        app: &mut AppHandle<'_>,
        scene: Scene<'_>,
        hints: &Hints,
    ) {
        let is_fresh = self.key != scene.evening.key;
        if is_fresh {
            *self = Self { key: scene.evening.key, ..Self::default() };
        }
        let slot = self.slot(scene);
        let choices = options::choices(app, scene, slot);
        let selected = self.selected.or(slot.map(|_| 0)).filter(|&index| index < choices.len());
        layout::card(ui, |ui| {
            match (slot, &scene.ring.verdict) {
                (Some(slot), _) => performer(ui, scene, slot),
                (None, Some(verdict)) => curtain_call(ui, app, scene, verdict),
                (None, None) => {}
            }
            ui.separator();
            self.entry(ui, app, selected.map(|index| &choices[index]), choices.len(), is_fresh);
            ui.add_space(space::TINY);
            if let Some(index) = options::list(ui, scene, &choices, selected, hints) {
                self.selected = Some(index);
                if choices[index].roll.is_none() {
                    app.do_for_show(choices[index].task.clone());
                }
            }
        });
    }

    /// With no `choice` the show is over, and Enter finishes it.
    fn entry(
        &mut self,
        ui: &mut Ui,
        app: &mut AppHandle<'_>,
        choice: Option<&Choice>,
        count: usize,
        is_fresh: bool,
    ) {
        let roll = choice.and_then(|choice| choice.roll.as_ref());
        text::wrapped(
            ui,
            text::bold(choice.map_or("Put it in the books", |choice| &choice.label)).size(16.0),
        );
        if let Some(roll) = roll {
            stakes(ui, roll);
        }
        ui.horizontal(|ui| {
            let id = egui::Id::unique("face");
            if ui.memory(|memory| memory.has_focus(id)) {
                self.step_selection(ui, choice.is_some(), count);
            }
            let edit = field::line_edit(&mut self.typed).id(id).hint_text(if roll.is_some() {
                " d20"
            } else {
                " no die"
            });
            let edit = edit.desired_width(64.0).return_key(None);
            let field = ui.add(edit).accessible_name("Face of the d20");
            let is_entered = field.has_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            let is_unclaimed = ui.memory(|memory| memory.focused().is_none())
                || (is_fresh && !ui.ctx().text_edit_focused());
            if is_unclaimed
                && !ui.ctx().any_popup_open()
                && ui.memory(|memory| memory.top_modal_layer().is_none())
            {
                field.request_focus();
            }
            let (verb, advice) = match (choice, roll) {
                (None, _) => ("Finish the show", "Or press Enter."),
                (_, None) => ("Go ahead", "Or press Enter. ↑ and ↓ pick something else."),
                _ if app.campaign.my_dice || !self.typed.is_empty() => {
                    ("Use this face", "Type the face, then Enter. ↑ and ↓ pick something else.")
                }
                _ => ("Roll", "Enter rolls. Or type the face of a real die first."),
            };
            if button::primary(ui, verb).clicked() || is_entered {
                self.complaint = self.submit(app, choice).err();
            }
            text::wrapped(ui, text::note(advice));
        });
        if let Some(complaint) = &self.complaint {
            layout::error(ui, complaint);
        }
    }

    fn step_selection(&mut self, ui: &Ui, has_one: bool, count: usize) {
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let current = self.selected.or(has_one.then_some(0));
        if pressed(Key::ArrowDown) && count > 0 {
            self.selected = Some(current.map_or(0, |index| (index + 1).min(count - 1)));
        } else if pressed(Key::ArrowUp) {
            self.selected = current.and_then(|index| index.checked_sub(1));
        }
    }

    fn submit(&mut self, app: &mut AppHandle<'_>, choice: Option<&Choice>) -> Result<(), String> {
        let (typed, index) = (std::mem::take(&mut self.typed), app.selection.show);
        let needs_a_die = choice.is_some_and(|choice| choice.roll.is_some());
        match (choice, typed.trim()) {
            (Some(_), "") if needs_a_die && app.campaign.my_dice => {
                return Err("Type the face of your d20 first.".into());
            }
            (Some(choice), "") => app.do_for_show(choice.task.clone()),
            (None, "") => app.edit("Finish the show", move |campaign| campaign.finish(index)),
            (Some(choice), face) if needs_a_die => {
                let answers = vec![Answer::Faces(Dice::new(1, 20).read(face)?)];
                app.play_with(Procedure::Show(index, choice.task.clone()), answers);
            }
            _ => {
                return Err(
                    "This takes no die. Press Enter to go ahead, or pick something else.".into()
                );
            }
        }
        Ok(())
    }
}

fn performer(ui: &mut Ui, Scene { bill, ring, .. }: Scene<'_>, slot: Slot) {
    let (billed, state, act) = (&bill[slot], &ring.replay.now.state, slot.act());
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 18.0;
        let heading = |ui: &mut Ui| {
            text::focusable(ui, text::eyebrow(format!("Act {} · {act}", act.number())))
        };
        let calls = |ui: &mut Ui| {
            ui.label(text::note(format!("Clown calls left: {}", bill.calls_left(state))))
        };
        rule::explained(layout::ends(ui, heading, calls).0, bill.act_rule(act), "acts");
        text::wrapped(ui, text::display(&billed.member.name, 22.0));
        let trick = |ui: &mut Ui| text::focusable(ui, text::muted(billed.member.trick_name()));
        let (trick, _) = layout::ends(ui, trick, |ui| {
            ui.label(text::small(running_order::resources(state, slot)))
        });
        rule::explained(trick, billed.stakes(), "tricks");
    });
}

/// The modifier and the DC with their sources, and the odds of each degree.
fn stakes(ui: &mut Ui, roll: &Roll) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let sources = roll.modifiers.to_string();
        let sum = format!(
            "d20 {}{}{sources}",
            Signed(roll.modifiers.total()),
            if sources.is_empty() { "" } else { ": " }
        );
        text::explained(text::focusable(ui, text::small(sum)), |ui| odds::explain(ui, "d20", roll));
        for (modifier, _) in roll.modifiers.iter().filter(|(_, counts)| !counts) {
            let lost = format!("{} {} does not stack.", Signed(modifier.value), modifier.source);
            text::wrapped(ui, text::note(lost));
        }
        text::wrapped(ui, text::small(odds::dc_with_sources(&roll.dc)));
    });
    odds::bar(ui, roll.odds(), ui.available_width());
    odds::legend(ui, roll.odds());
}

fn curtain_call(ui: &mut Ui, app: &AppHandle<'_>, scene: Scene<'_>, verdict: &Verdict) {
    ui.label(text::eyebrow("The curtain falls"));
    ui.label(
        text::title(verdict.headline())
            .color(palette(ui).verdict(verdict.outcome != Outcome::Failure)),
    );
    text::wrapped(ui, app.campaign.aftermath(&scene.evening.resolved.show, verdict).join(" "));
}

pub(super) fn roll_the_rest(ui: &mut Ui, app: &mut AppHandle<'_>, from: Option<Slot>) {
    ui.label("Roll the rest of the");
    for &stretch in Stretch::ALL {
        if ui
            .button(stretch.label())
            .accessible_name(format!("Roll the rest of the {stretch}"))
            .clicked()
        {
            app.do_for_show(ShowTask::RollOn(stretch, from));
        }
    }
}
