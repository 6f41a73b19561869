//! Everything that a drag can do to a card, and more, from a menu.

use egui::{Button, Response, ScrollArea, Ui};

use super::{board::Board, held::Held, role_options};
use crate::{
    campaign::ResolvedShow,
    rules::circus::{ACTIONS, Kind, Member, Place, Slot, SlotPlan},
    ui::{
        Screen,
        roster::record::gm_modifier,
        theme::CONTROL_HEIGHT,
        widgets::{Icon, button, field, layout, text},
    },
};

impl Board<'_, '_> {
    /// While a card is held, what dropping it on `place` would do; otherwise the occupant's menu.
    pub(super) fn corner(&mut self, ui: &mut Ui, place: &Place, occupant: Option<&Member>) {
        match occupant.filter(|_| self.hand.held().is_none() && ui.is_enabled()) {
            Some(member) => self.menu_button(ui, place, member),
            None => self.hand.preview(ui, place),
        }
    }

    /// The button for a card's menu, and its pin. They are added from the right.
    pub(super) fn menu_button(&mut self, ui: &mut Ui, place: &Place, member: &Member) {
        let opener = button::icon(ui, Icon::MORE, &format!("Options for {}", member.name));
        button::panel(&opener, |ui| self.menu(ui, place, member));
        if self.planned.resolved.show.pinned.contains(&member.id) && *place != Place::Bench {
            ui.label(Icon::PIN.text().size(13.0))
                .accessible_name("Pinned")
                .on_hover_text("“Plan the week for me” keeps them here.");
        }
    }

    fn menu(&mut self, ui: &mut Ui, place: &Place, member: &Member) {
        ui.set_width(300.0);
        let held = Held { performer: member.id.clone(), from: place.clone() };
        let id = member.id.clone();
        if let Some(words) = self.planned.last_in_the_ring(member) {
            ui.label(text::note(words));
        }
        let (show, app) = (self.app.selection.show, &mut *self.app);
        layout::form_row(ui, "The GM’s modifier", |ui| gm_modifier(ui, app, show, &id));
        ui.separator();
        if let Place::Slot(slot) = *place {
            let resolved = &self.planned.resolved;
            self.app.show_form("Change a slot’s plan", |show| {
                if let Some(plan) = show.slot_mut(slot) {
                    checks(ui, resolved, slot, member, plan);
                    costar(ui, resolved, slot, plan);
                }
            });
            role_options::show(ui, self.app, self.planned, Some(slot.act()));
            ui.separator();
        }
        button::as_entries(ui);
        ui.menu_button("Move to", |ui| self.destinations(ui, &held));
        if *place != Place::Bench {
            if button::item(ui, "Send to the bench") {
                self.put(held, &Place::Bench);
            }
            let (id, is_pinned) = (id.clone(), self.planned.resolved.show.pinned.contains(&id));
            let label = if is_pinned { "Unpin" } else { "Pin here" };
            if button::item(ui, label) {
                self.app.edit_show(label, move |show| {
                    if !show.pinned.remove(&id) {
                        show.pinned.insert(id);
                    }
                });
            }
        }
        if button::item(ui, "Edit in the Roster") {
            self.app.open_performer(Screen::Roster, &id);
        }
        if button::item(ui, "Mark as away for this show") {
            self.app.edit_show(format!("Mark {} as away", member.name), move |show| {
                show.set_away(&id, true)
            });
        }
    }

    fn destinations(&mut self, ui: &mut Ui, held: &Held) {
        let ResolvedShow { show, context, .. } = &self.planned.resolved;
        let roles = context.roles.iter().map(|role| Place::Role(role.id.clone()));
        button::within_the_window(ui, |ui| {
            ui.set_width(280.0);
            for to in Slot::all().map(Place::Slot).chain(roles).filter(|to| *to != held.from) {
                let taken = show.occupant(&to).map(|id| context.name_of(id)).unwrap_or_default();
                let entry = Button::new(to.name(context)).right_text(text::note(taken)).truncate();
                let entry = button::unless(ui, self.refusal(held, &to), |ui| ui.add(entry));
                if entry.accessible_name(format!("Move to {}", to.name(context))).clicked() {
                    self.put(held.clone(), &to);
                    egui::Popup::close_all(ui);
                }
            }
        });
    }

    /// A click on an empty place lists who could take it.
    pub(super) fn offer_the_bench(&mut self, card: &Response, place: &Place) {
        let ResolvedShow { show, context, .. } = &self.planned.resolved;
        button::menu(card, |ui| {
            ui.set_width(280.0);
            let mut bench = show.bench(context);
            let Some(gains) = self.hand.previews.of_the_bench(self.app, self.planned, place) else {
                ui.label(text::note("Ranking the bench…"));
                return;
            };
            let is_out_of_place =
                |member: &Member| matches!(place, Place::Role(_)) && member.kind != Kind::Pc;
            bench.sort_by_key(|member| {
                (is_out_of_place(member), gains.rank(&member.id).unwrap_or(usize::MAX))
            });
            let gain = |id| gains.text(ui, id).filter(|_| gains.is_noticeable(id));
            let gains: Vec<_> = bench.iter().map(|member| gain(&member.id)).collect();
            if bench.is_empty() {
                text::wrapped(
                    ui,
                    text::muted("The bench is empty. Drag someone here, or add to the Roster."),
                );
            }
            // Only the rows in sight are drawn.
            let height =
                (bench.len() as f32 * (CONTROL_HEIGHT + ui.spacing().item_spacing.y)).min(320.0);
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show_rows(
                ui,
                CONTROL_HEIGHT,
                bench.len(),
                |ui, rows| {
                    for (member, gain) in bench[rows.clone()].iter().zip(&gains[rows]) {
                        let held = Held { performer: member.id.clone(), from: Place::Bench };
                        let is_injured = self.planned.resolved.convalescents.contains(&member.id);
                        let name =
                            format!("{}{}", if is_injured { "Injured: " } else { "" }, member.name);
                        let entry = Button::new(name)
                            .right_text(gain.clone().unwrap_or_default())
                            .truncate();
                        let entry =
                            button::unless(ui, self.refusal(&held, place), |ui| ui.add(entry));
                        if entry.accessible_name(format!("Place {}", member.name)).clicked() {
                            self.put(held, place);
                        }
                    }
                },
            );
        });
    }
}

/// All three rows always show, so that the menu keeps its size under the pointer.
fn checks(ui: &mut Ui, resolved: &ResolvedShow, slot: Slot, member: &Member, plan: &mut SlotPlan) {
    let mut is_automatic = plan.checks.is_empty();
    let shown = if is_automatic { resolved.bill.planned_checks(slot) } else { plan.checks.clone() };
    if ui.checkbox(&mut is_automatic, "Roll the best three checks").changed() {
        plan.checks = if is_automatic { Vec::new() } else { shown.clone() };
    }
    let captions: [_; ACTIONS] = ["First check", "Second check", "Third check"];
    for (position, caption) in captions.into_iter().enumerate() {
        ui.label(text::note(caption));
        ui.horizontal_wrapped(|ui| {
            if position > shown.len() {
                ui.disable();
            }
            let stop = (position > 0).then_some(None);
            for option in member.trick_checks().iter().map(Some).chain(stop) {
                let label = option.map_or("Stop".into(), ToString::to_string);
                let toggle = field::toggle(ui, shown.get(position) == option, &label);
                if toggle.accessible_name(format!("{caption}: {label}")).clicked() {
                    let later = shown.iter().skip(position + 1).filter(|_| option.is_some());
                    plan.checks =
                        shown[..position].iter().chain(option).chain(later).cloned().collect();
                }
            }
        });
    }
}

fn costar(
    ui: &mut Ui,
    ResolvedShow { show, context, .. }: &ResolvedShow,
    slot: Slot,
    plan: &mut SlotPlan,
) {
    let helpers: Vec<_> = show.possible_costars(slot).collect();
    if helpers.is_empty() && plan.costar.is_none() {
        return;
    }
    layout::captioned(ui, "Costar on the first check", |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.radio_value(&mut plan.costar, None, "No Costar");
        for helper in helpers {
            let name = context.name_of(helper);
            ui.radio_value(&mut plan.costar, Some(helper.clone()), &name)
                .accessible_name(format!("Costar: {name}"));
        }
    });
}
