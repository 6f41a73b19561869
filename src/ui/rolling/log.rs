//! The roll log, with the dice box at its foot.

use std::collections::HashMap;

use egui::{Frame, Panel, Ui};

use super::{Rolling, apply::ApplyDialog, dice_box::DiceBox, fairness};
use crate::{
    campaign::{Change, Procedure},
    rules::{
        Degree,
        dice::{Entry, Line, Revision},
        words::{Number, join},
    },
    ui::{
        AppHandle,
        theme::{palette, space},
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
        super::my_dice(ui, app);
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
                self.found.iter().rev().filter_map(|&place| campaign.log.get(place)?.for_players()),
                "\n",
            ));
            app.notify("Copied the rolls, oldest first.");
        }
    }

    fn entries(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        let log = &app.campaign.log;
        if self.found.is_empty() {
            let advice = if self.filter.is_empty() {
                "Click any number on a sheet to roll it."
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
                    let buttons = |ui: &mut Ui, line: usize| line_buttons(ui, app, entry, line);
                    let shown = ui.push_id(place, |ui| card(ui, entry, buttons));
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

/// What can still be done with one line of `entry`.
fn line_buttons(ui: &mut Ui, app: &mut AppHandle<'_>, entry: &Entry, place: usize) {
    let line = &entry.lines[place];
    let pressed = |ui: &mut Ui, label: &str, name: String| {
        ui.add_space(2.0);
        ui.spacing_mut().button_padding = egui::vec2(space::SMALL, 3.0);
        ui.button(text::small(label)).accessible_name(name).clicked()
    };
    let Some((name, _)) = line.result() else { return };
    if app.campaign.hero_for(entry, place).is_ok()
        && pressed(ui, "Reroll for a Hero Point", format!("Reroll {name} for a Hero Point"))
    {
        app.play(Procedure::Revise(Box::new(entry.clone()), Change::Roll(place, Revision::Reroll)));
    }
    // Plain dice inside a longer entry are not damage, and nor are a show's.
    let is_a_shows = entry.performer.is_empty() && !entry.who.is_empty();
    let may_be_applied = matches!(line, Line::Damage(_)) || (name == entry.title && !is_a_shows);
    let again = if matches!(line, Line::Damage(roll) if roll.applied) { " again" } else { "" };
    if let Some(damage) = line.damage().filter(|_| may_be_applied)
        && pressed(ui, &format!("Apply{again}…"), format!("Apply {name}{again}"))
    {
        app.selection.rolling = Some(Rolling::Apply(ApplyDialog::new(name, damage)));
    }
}

fn card(ui: &mut Ui, entry: &Entry, mut after_each: impl FnMut(&mut Ui, usize)) {
    let shown = ui.scope(|ui| {
        layout::framed(ui, layout::card_frame(ui), |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            if !entry.who.is_empty() {
                text::clipped(ui, text::note(&entry.who));
            }
            let first = entry.story().first().and_then(Line::result);
            if first.is_none_or(|(name, _)| name != entry.title) {
                text::wrapped(ui, text::bold(&entry.title));
            }
            let skipped = entry.lines.len() - entry.story().len();
            lines(ui, entry.story(), &entry.title, |ui, place| after_each(ui, skipped + place));
        });
    });
    if let Some(degree) = entry.degree() {
        let rect = shown.response.rect.shrink2(egui::vec2(0.0, 5.0));
        ui.painter().rect_filled(rect.with_max_x(rect.left() + 3.0), 1, palette(ui).degree(degree));
    }
}

/// What happened, line by line. A roll that is named `title` stands as the heading.
pub(super) fn lines(
    ui: &mut Ui,
    lines: &[Line],
    title: &str,
    mut after_each: impl FnMut(&mut Ui, usize),
) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 0.0;
    for (place, line) in lines.iter().enumerate() {
        if let Some((name, total)) = line.result() {
            let name = if name == title { text::bold(name) } else { text::small(name) };
            let row = egui::Sides::new().height(22.0).shrink_left().wrap();
            row.show(ui, |ui| ui.label(name), |ui| ui.label(text::display(Number(total), 18.0)));
        }
        let detail = line.detail();
        text::wrapped(
            ui,
            match line {
                Line::About { .. } | Line::Heading(_) => text::eyebrow(detail),
                Line::Note(_) => text::small(detail),
                Line::Alarm(_) => text::alarm(ui, detail),
                Line::Check(_) | Line::Roll(_) | Line::Damage(_) | Line::Pool(_) => {
                    text::note(detail)
                }
            },
        );
        if let Line::Check(roll) = line {
            verdict(ui, roll.degree(), roll.natural());
        } else if let Line::Damage(roll) = line
            && let Some(parts) = roll.by_type()
        {
            text::wrapped(ui, text::small(parts));
        }
        after_each(ui, place);
    }
}

fn verdict(ui: &mut Ui, degree: Option<Degree>, natural: i32) {
    let (words, is_good) = match (degree, natural) {
        (Some(degree), 1 | 20) => (format!("{degree}, natural {natural}"), degree.succeeded()),
        (Some(degree), _) => (degree.to_string(), degree.succeeded()),
        (None, 1 | 20) => (format!("Natural {natural}"), natural == 20),
        (None, _) => return,
    };
    ui.label(text::bold(words).color(palette(ui).verdict(is_good)));
}
