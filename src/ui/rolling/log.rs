//! The roll log, with the dice box at its foot.

use std::collections::HashMap;

use egui::{Frame, Panel, Ui};

use crate::{
    campaign::Procedure,
    rules::{
        Degree,
        circus::Performer,
        dice::{Entry, Line},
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
    formula: String,
    mistake: Option<String>,
}

impl LogPanel {
    /// `player` is whose Hero Points are on offer.
    pub(in crate::ui) fn show(
        &mut self,
        ui: &mut Ui,
        app: &mut AppHandle<'_>,
        player: Option<&Performer>,
    ) {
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
        bare(Panel::bottom("dice box")).show(ui, |ui| self.dice_box(ui, app));
        let mut scroll =
            egui::ScrollArea::vertical().id_salt(("log", self.page)).auto_shrink(false);
        if is_fresh {
            scroll = scroll.vertical_scroll_offset(0.0);
        }
        scroll.show(ui, |ui| {
            let margin = egui::Margin::symmetric(space::MEDIUM as i8, 0);
            layout::framed(ui, Frame::NONE.inner_margin(margin), |ui| {
                self.entries(ui, app, player)
            });
            layout::follow_the_user(ui);
        });
    }

    fn head(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        let campaign = app.campaign;
        super::my_dice(ui, app);
        let width = ui.available_width() - 46.0;
        let (_, copy) = layout::ends(
            ui,
            |ui| field::search(ui, "Filter the rolls", &mut self.filter, width),
            |ui| {
                button::unless(
                    ui,
                    self.found.is_empty().then_some("There is no roll to copy."),
                    |ui| button::icon(ui, Icon::COPY, "Copy these rolls"),
                )
            },
        );
        if copy.clicked() {
            ui.copy_text(join(
                self.found.iter().rev().filter_map(|&place| campaign.log.get(place)),
                "\n",
            ));
            app.notify("Copied the rolls, oldest first.");
        }
    }

    fn dice_box(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        self.mistake.as_ref().inspect(|mistake| layout::error(ui, mistake));
        let entry = field::line_edit(&mut self.formula).hint_text("Roll anything: 2d6 + 4");
        let entry =
            ui.add(entry.id(egui::Id::unique("dice box entry"))).accessible_name("Dice to roll");
        if entry.changed() {
            self.mistake = None;
        }
        if field::entered(&entry) {
            match self.formula.parse() {
                Ok(formula) => {
                    self.formula.clear();
                    app.play(Procedure::Dice(formula));
                }
                Err(mistake) => self.mistake = Some(mistake),
            }
            entry.request_focus();
        }
    }

    fn entries(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>, player: Option<&Performer>) {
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
                Some(size) => drop(ui.allocate_space(size)),
                None => {
                    let shown = ui.push_id(place, |ui| {
                        card(ui, entry, |ui| {
                            if let Some(player) = player.filter(|_| place == 0) {
                                offer_reroll(ui, app, player);
                            }
                        });
                    });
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

fn offer_reroll(ui: &mut Ui, app: &mut AppHandle<'_>, player: &Performer) {
    let campaign = app.campaign;
    if let Ok(check) = campaign.check_to_reroll(&player.id) {
        ui.add_space(space::TINY);
        if ui.button(text::small("Reroll for a Hero Point")).clicked() {
            app.play(Procedure::Reroll(player.id.clone(), check.clone()));
        }
    }
}

fn card(ui: &mut Ui, entry: &Entry, foot: impl FnOnce(&mut Ui)) {
    let shown = ui.scope(|ui| {
        layout::framed(ui, layout::card_frame(ui), |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            if !entry.who.is_empty() {
                text::clipped(ui, text::note(&entry.who));
            }
            let is_lone = matches!(entry.lines.first().and_then(Line::result), Some((name, _)) if name == entry.title);
            if !is_lone {
                text::wrapped(ui, text::bold(&entry.title));
            }
            lines(ui, &entry.lines, &entry.title);
            foot(ui);
        });
    });
    if let Some(degree) = entry.degree() {
        let rect = shown.response.rect.shrink2(egui::vec2(0.0, 5.0));
        ui.painter().rect_filled(rect.with_max_x(rect.left() + 3.0), 1, palette(ui).degree(degree));
    }
}

/// What happened, line by line. A roll that is named `title` stands as the heading.
pub(super) fn lines(ui: &mut Ui, lines: &[Line], title: &str) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 0.0;
    for line in lines {
        if let Some((name, total)) = line.result() {
            let name = if name == title { text::bold(name) } else { text::small(name) };
            let row = egui::Sides::new().height(22.0).shrink_left().wrap();
            row.show(ui, |ui| ui.label(name), |ui| ui.label(text::display(Number(total), 18.0)));
        }
        let detail = line.detail();
        text::wrapped(
            ui,
            match line {
                Line::Heading(_) => text::eyebrow(detail),
                Line::Note(_) => text::small(detail),
                Line::Alarm(_) => text::alarm(ui, detail),
                Line::Check(_) | Line::Roll(_) | Line::Damage(_) | Line::Pool(_) => {
                    text::note(detail)
                }
            },
        );
        if let Line::Check(roll) = line {
            verdict(ui, roll.degree(), roll.natural());
        }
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
