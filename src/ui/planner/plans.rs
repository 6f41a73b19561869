//! The show's plans: choosing one, and comparing them side by side.

use egui::{Grid, Ui};

use super::{forecasts::Forecasts, planned_show::PlannedShow};
use crate::{
    rules::{
        circus::{Place, Plan, Show, Slot},
        words::{self, percent},
    },
    ui::{
        AppHandle,
        theme::{CONTROL_HEIGHT, space},
        widgets::{Icon, button, dialog, field, layout, text},
    },
};

#[derive(Default)]
pub(super) struct PlanRow {
    is_comparing: bool,
}

impl PlanRow {
    /// Says whether the user asked for the week to be planned.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        app: &mut AppHandle<'_>,
        planned: &PlannedShow,
        forecasts: &Forecasts,
    ) -> bool {
        const ROOM_FOR_THE_BUTTON: f32 = 172.0;
        let show = &planned.resolved.show;
        let row = ui.horizontal_top(|ui| {
            let size = egui::vec2(ui.available_width() - ROOM_FOR_THE_BUTTON, CONTROL_HEIGHT);
            let tabs = egui::Layout::left_to_right(egui::Align::Center).with_main_wrap(true);
            ui.allocate_ui_with_layout(size, tabs, |ui| self.tabs(ui, app, show, forecasts));
            let from_the_right = egui::Layout::right_to_left(egui::Align::Min);
            ui.with_layout(from_the_right, |ui| {
                button::secondary(ui, "Plan the week for me").clicked()
            })
            .inner
        });
        if self.is_comparing {
            self.is_comparing = compare(ui, app, planned, forecasts);
        }
        row.inner
    }

    fn tabs(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>, show: &Show, forecasts: &Forecasts) {
        const LONGEST_NAME: usize = 22;
        let (chosen, has_others) = (show.chosen_position(), !show.other_plans.is_empty());
        ui.spacing_mut().item_spacing.x = space::TINY;
        for (position, name) in show.plan_names().into_iter().enumerate() {
            let mut label: String = name.chars().take(LONGEST_NAME).collect();
            if has_others {
                let profit =
                    forecasts.of_plan(position, chosen).map(|figures| words::gold(figures.profit));
                label += &format!(" · {}", profit.as_deref().unwrap_or("– gp"));
            }
            if field::toggle(ui, position == chosen, label).accessible_name(&name).clicked() {
                app.edit_show(format!("Choose {name}"), move |show| show.choose_plan(position));
            }
        }
        let may_add = app.campaign.shows.may_add_plan(app.selection.show).err();
        button::menu(
            &button::unless(ui, may_add, |ui| button::icon(ui, Icon::PLUS, "Add a plan")),
            |ui| {
                for (label, mut plan) in
                    [("Copy this plan", show.plan()), ("Start an empty plan", Plan::default())]
                {
                    if ui.button(label).clicked() {
                        plan.name.clear();
                        let show_id = app.selection.show;
                        app.edit("Add a plan", move |campaign| {
                            campaign.shows.add_plan(show_id, plan)
                        });
                    }
                }
            },
        );
        button::panel(&button::icon(ui, Icon::MORE, "More for this plan"), |ui| {
            ui.set_width(240.0);
            app.show_form("Rename a plan", |show| {
                let name = layout::captioned(ui, "Name", |ui| {
                    field::line(ui, "Name of the plan", &mut show.plan_name)
                });
                if field::entered(&name) {
                    ui.close();
                }
            });
            button::as_entries(ui);
            let only_one = (!has_others).then_some("It is the show’s only plan.");
            if button::item_unless(ui, only_one, "Delete this plan") {
                app.edit_show("Delete a plan", Show::delete_plan);
            }
        });
        if has_others && ui.button("Compare…").clicked() {
            self.is_comparing = true;
        }
    }
}

/// Says whether it stays open.
fn compare(ui: &Ui, app: &mut AppHandle<'_>, planned: &PlannedShow, forecasts: &Forecasts) -> bool {
    const HEADINGS: f32 = 130.0;
    let (show, context) = (&planned.resolved.show, &planned.resolved.context);
    let (plans, chosen) = (show.with_each_plan(), show.chosen_position());
    let roles = context
        .roles
        .iter()
        .filter(|role| plans.iter().any(|plan| plan.roles.contains_key(&role.id)));
    let places = Slot::all().map(Place::Slot).chain(roles.map(|role| Place::Role(role.id.clone())));
    let mut rows: Vec<(String, Vec<String>)> = Vec::new();
    for place in places {
        let who =
            |plan: &Show| plan.occupant(&place).map_or("–".into(), |id| context.name_of(id));
        rows.push((place.name(context), plans.iter().map(who).collect()));
    }
    let weeks: Vec<_> = plans.iter().map(|plan| planned.circus.week_in_words(plan)).collect();
    for (part, (name, _)) in weeks[0].iter().enumerate() {
        rows.push(((*name).into(), weeks.iter().map(|week| week[part].1.clone()).collect()));
    }

    let body = |ui: &mut Ui| {
        let width = (ui.available_width() - HEADINGS) / plans.len() as f32 - space::MEDIUM;
        let grid =
            Grid::new("plans").striped(true).min_row_height(20.0).spacing([space::SMALL, 2.0]);
        grid.show(ui, |ui| {
            let mut row = |heading: &str, cell: &mut dyn FnMut(&mut Ui, usize)| {
                layout::cell(ui, HEADINGS, |ui| {
                    text::clipped(ui, text::note(heading));
                });
                (0..plans.len())
                    .for_each(|position| layout::cell(ui, width, |ui| cell(ui, position)));
                ui.end_row();
            };
            let names = show.plan_names();
            row("", &mut |ui, position| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                let radio = ui.radio(position == chosen, text::bold(&names[position]));
                if radio.accessible_name(format!("Choose {}", names[position])).clicked() {
                    app.edit_show(format!("Choose {}", names[position]), move |show| {
                        show.choose_plan(position)
                    });
                }
            });
            let figure = |ui: &mut Ui, value: Option<String>| {
                ui.label(text::display(value.unwrap_or("–".into()), 20.0));
            };
            row("Mean profit", &mut |ui, position| {
                figure(ui, forecasts.of_plan(position, chosen).map(|it| words::gold(it.profit)))
            });
            let is_safe = |at| forecasts.of_plan(at, chosen).is_some_and(|it| it.is_safe());
            if !(0..plans.len()).all(is_safe) {
                row("Good show", &mut |ui, position| {
                    figure(
                        ui,
                        forecasts.of_plan(position, chosen).map(|it| percent(it.good_show, 0)),
                    )
                });
            }
            for (heading, cells) in &rows {
                row(heading, &mut |ui, position| {
                    let differs = cells[position] != cells[chosen];
                    text::clipped(
                        ui,
                        if differs {
                            text::bold(&cells[position])
                        } else {
                            (&cells[position]).into()
                        },
                    );
                });
            }
        });
        ui.label(text::note("Bold type marks what differs from the chosen plan."));
    };
    dialog::show(ui, "Compare plans", HEADINGS + 210.0 * plans.len() as f32, body, |ui, ()| {
        dialog::confirm(ui, "Close");
    })
}
