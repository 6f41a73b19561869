//! The roll log, with the dice box at its foot.

use std::collections::HashMap;

use egui::{Frame, Panel, Ui};
use itertools::Itertools;

use super::{
    Rolling,
    apply::ApplyDialog,
    card,
    dice_box::DiceBox,
    fairness,
    revise::ReviseDialog,
    whose_dice::{my_dice, whose_dice},
};
use crate::{
    campaign::{Campaign, Change, Procedure},
    rules::{
        dice::{Line, LogEntry, Revision},
        words::join,
    },
    ui::{
        AppHandle,
        theme::space,
        widgets::{Icon, button, field, layout, text},
    },
};

/// Entries differ in height, so the log is drawn a page at a time.
const PAGE: usize = 30;

#[derive(Default)]
pub(in crate::ui) struct LogPanel {
    filter: String,
    /// The places of the entries that pass the filter, newest first.
    found: Vec<usize>,
    /// The revision and the filter that `found` is for.
    found_for: Option<(u64, String)>,
    page: usize,
    /// Of the entries drawn so far, by place and width.
    heights: HashMap<(usize, i32), f32>,
    /// What can still be done with the entries drawn so far, by place.
    chances: HashMap<usize, SecondChances>,
    dice_box: DiceBox,
    shows_fairness: bool,
}

impl LogPanel {
    pub(in crate::ui) fn show(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        let log = &app.campaign.log;
        let key = Some((app.revision, self.filter.clone()));
        let is_fresh = self.found_for != key;
        if is_fresh {
            self.heights.clear();
            self.chances.clear();
            let found =
                log.newest_first().enumerate().filter(|(_, entry)| entry.matches(&self.filter));
            (self.found, self.found_for, self.page) =
                (found.map(|(place, _)| place).collect(), key, 0);
        }
        let bare = |panel: Panel| {
            panel
                .frame(Frame::NONE.inner_margin(space::MEDIUM))
                .show_separator_line(false)
                .resizable(false)
        };
        bare(Panel::top("log head")).show(ui, |ui| self.head(ui, app));
        bare(Panel::bottom("dice box")).show(ui, |ui| self.dice_box.show(ui, app));
        let mut scroll =
            egui::ScrollArea::vertical().id_salt(("log", self.page)).auto_shrink(false);
        if is_fresh {
            scroll = scroll.vertical_scroll_offset(0.0);
        }
        scroll.show(ui, |ui| {
            let margin = egui::Margin::symmetric(space::MEDIUM as i8, 0);
            layout::framed(ui, Frame::NONE.inner_margin(margin), |ui| self.entries(ui, app));
        });
        self.shows_fairness = self.shows_fairness && fairness::show(ui, app.campaign);
    }

    fn head(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        let campaign = app.campaign;
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.scope(|ui| {
                ui.set_max_width(ui.available_width() - 28.0);
                ui.spacing_mut().button_padding.x = space::SMALL;
                my_dice(ui, app);
            });
            let rollers =
                || campaign.party().map(|pc| (pc.id.clone(), pc.creature.name.clone())).collect();
            whose_dice(&button::icon(ui, Icon::PARTY, "Each player’s dice"), app, rollers);
        });
        let width = ui.available_width() - 72.0;
        let (_, copy) = layout::ends(
            ui,
            |ui| field::search(ui, "Filter the rolls", &mut self.filter, width),
            |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                self.shows_fairness |=
                    button::icon(ui, Icon::CHART, "How the d20s have fallen").clicked();
                button::unless(
                    ui,
                    self.found.is_empty().then_some("There is no roll to copy."),
                    |ui| button::icon(ui, Icon::COPY, "Copy these rolls"),
                )
            },
        );
        if copy.clicked() {
            ui.copy_text(join(
                self.found
                    .iter()
                    .rev()
                    .filter_map(|&place| campaign.for_players().entry(campaign.log.get(place)?)),
                "\n",
            ));
            app.notify("Copied the rolls, oldest first.");
        }
    }

    fn entries(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        let log = &app.campaign.log;
        if self.found.is_empty() {
            let advice = if self.filter.is_empty() {
                "Every roll comes here. Click any number on a sheet to roll it."
            } else {
                "No roll matches the filter."
            };
            text::wrapped(ui, text::muted(advice));
        }
        // An entry can run to forty lines, so one that is out of sight only keeps its room.
        let width = ui.available_width().round() as i32;
        for &place in self.found.iter().skip(self.page * PAGE).take(PAGE) {
            let Some(entry) = log.get(place) else { continue };
            let known = self.heights.get(&(place, width)).map(|&height| egui::vec2(1.0, height));
            match known.filter(|&size| {
                place > 0 && !ui.is_rect_visible(egui::Rect::from_min_size(ui.cursor().min, size))
            }) {
                Some(size) => {
                    ui.allocate_space(size);
                }
                None => {
                    let chances = self
                        .chances
                        .entry(place)
                        .or_insert_with(|| SecondChances::of(app.campaign, entry));
                    let shown = ui.push_id(place, |ui| show_entry(ui, app, entry, chances));
                    self.heights.insert((place, width), shown.response.rect.height());
                }
            }
        }
        ui.horizontal(|ui| {
            if self.page > 0 && ui.button("Newer").clicked() {
                self.page -= 1;
            }
            if self.found.len() > (self.page + 1) * PAGE && ui.button("Older").clicked() {
                self.page += 1;
            }
        });
    }
}

struct SecondChances {
    is_open_to_change: bool,
    /// The line that a Hero Point could reroll. Of several, the dialog that changes it offers each.
    reroll: Option<usize>,
}

impl SecondChances {
    fn of(campaign: &Campaign, entry: &LogEntry) -> Self {
        let rerolls = (0..entry.lines.len()).filter(|&line| campaign.hero_for(entry, line).is_ok());
        Self {
            is_open_to_change: campaign.may_revise(entry).is_ok(),
            reroll: rerolls.exactly_one().ok(),
        }
    }
}

fn show_entry(ui: &mut Ui, app: &mut AppHandle<'_>, entry: &LogEntry, chances: &SecondChances) {
    let mut is_to_change = false;
    let corner = |ui: &mut Ui| {
        is_to_change = chances.is_open_to_change
            && button::icon(ui, Icon::EDIT, &format!("Change {}", entry.title)).clicked();
    };
    card::show(ui, entry, corner, |ui, line| {
        line_buttons(ui, app, entry, line, chances.reroll == Some(line))
    });
    if is_to_change {
        app.selection.rolling = Some(Rolling::Revise(ReviseDialog::new(app, entry)));
    }
}

/// What can still be done with one line of `entry`.
fn line_buttons(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    entry: &LogEntry,
    place: usize,
    may_reroll: bool,
) {
    let line = &entry.lines[place];
    let pressed = |ui: &mut Ui, label: &str, name: String| {
        ui.add_space(2.0);
        ui.spacing_mut().button_padding = egui::vec2(space::SMALL, 3.0);
        ui.button(text::small(label)).accessible_name(name).clicked()
    };
    let Some((name, _)) = line.result() else { return };
    if may_reroll
        && pressed(ui, "Reroll for a Hero Point", format!("Reroll {name} for a Hero Point"))
    {
        app.play(Procedure::Revise(Box::new(entry.clone()), Change::Roll(place, Revision::Reroll)));
    }
    let again = if matches!(line, Line::Damage(roll) if roll.applied) { " again" } else { "" };
    if let Some(damage) = entry.damage_to_apply(place)
        && pressed(ui, &format!("Apply{again}…"), format!("Apply {name}{again}"))
    {
        app.selection.rolling = Some(Rolling::Apply(ApplyDialog::new(name, damage)));
    }
}
