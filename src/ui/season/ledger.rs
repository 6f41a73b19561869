//! Gold and Prestige: the balances, a chart of each, and every line.

use egui::{Align, Layout, Ui};
use egui_extras::{Column, TableBuilder};

use crate::{
    campaign::{LedgerEntry, Posting, PostingSource},
    rules::words::{Number, Signed},
    ui::{
        AppHandle, Screen,
        background::Cached,
        theme::{palette, space},
        widgets::{
            Icon, button,
            chart::{self, Series},
            field, layout, rule, text,
        },
    },
};

#[derive(Default)]
pub(super) struct Ledger {
    books: Cached<u64, Vec<Posting>>,
    draft: LedgerEntry,
}

impl Ledger {
    pub(super) fn show(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        let books = self.books.get(app.revision, || app.campaign.books());
        layout::grid(ui, 2, 260.0, |ui, index| match index {
            0 => balance(
                ui,
                "Gold",
                palette(ui).gold,
                books.iter().map(|line| line.gold_after).collect(),
            ),
            _ => balance(
                ui,
                "Prestige",
                palette(ui).bad,
                books.iter().map(|line| line.prestige_after).collect(),
            ),
        });
        starting_point(ui, app);
        rule::heading(ui, "Ledger", "payout");
        self.new_entry(ui, app);
        table(ui, app, &books);
    }

    fn new_entry(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        let draft = &mut self.draft;
        ui.horizontal(|ui| {
            let note = field::line_edit(&mut draft.note)
                .hint_text("A line of your own: wages, a gift, a scandal");
            ui.add(note.desired_width((ui.available_width() - 320.0).max(80.0)))
                .accessible_name("Note for the ledger");
            ui.label("Gold");
            field::modifier(ui, "Gold gained", &mut draft.gold);
            ui.label("Prestige");
            field::modifier(ui, "Prestige gained", &mut draft.prestige);
            let refusal =
                (*draft == LedgerEntry::default()).then_some("Write a note or an amount first.");
            if button::unless(ui, refusal, |ui| ui.button("Add a line")).clicked() {
                let entry = std::mem::take(draft);
                app.edit("Add a line to the ledger", |campaign| campaign.write_entry(entry));
            }
        });
    }
}

fn balance(ui: &mut Ui, name: &str, colour: egui::Color32, history: Vec<i64>) {
    layout::titled_card(ui, name, |ui| {
        let now = Number(history.last().copied().unwrap_or_default());
        ui.label(text::display(&now, 34.0)).accessible_name(format!("{name}: {now}"));
        let mut values: Vec<_> = history.into_iter().map(|value| value as f64).collect();
        // A line needs two points.
        values.resize(values.len().max(2), now.0 as f64);
        chart::lines(ui, &format!("Chart of {name}"), 110.0, &[Series { name, colour, values }]);
    });
}

/// For a group that is already halfway through its campaign.
fn starting_point(ui: &mut Ui, app: &mut AppHandle<'_>) {
    let campaign = app.campaign;
    let form = |(gold, prestige, level): &mut (_, _, Option<_>)| {
        ui.horizontal_wrapped(|ui| {
            ui.label("The books open with");
            field::number(ui, "Opening gold", gold);
            ui.label("gp and Prestige");
            field::number(ui, "Opening Prestige", prestige);
            ui.add_space(space::HUGE);
            ui.label("Party level");
            let mut shown = campaign.current_party_level();
            if field::number(ui, "Party level", &mut shown).changed() {
                *level = Some(shown);
            }
            let mut follows = level.is_none();
            if ui.checkbox(&mut follows, "The highest PC’s").changed() {
                *level = (!follows).then_some(shown);
            }
        });
    };
    let current = (campaign.gold, campaign.prestige, campaign.party_level);
    app.form("Change the season’s figures", &current, form, |campaign, figures| {
        (campaign.gold, campaign.prestige, campaign.party_level) = figures;
    });
}

fn table(ui: &mut Ui, app: &mut AppHandle<'_>, books: &[Posting]) {
    let table = TableBuilder::new(ui)
        .id_salt("ledger")
        .vscroll(false)
        .column(Column::remainder().clip(true));
    let table = table.columns(Column::exact(84.0), 4).column(Column::exact(36.0));
    let right = |ui: &mut Ui, words: egui::RichText| {
        drop(ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(words)))
    };
    let table = table.cell_layout(Layout::left_to_right(Align::Center)).header(24.0, |mut row| {
        row.col(|ui| drop(ui.label(text::note("The latest first"))));
        for heading in ["Gold", "Balance", "Prestige", "Total"] {
            row.col(|ui| right(ui, text::note(heading)));
        }
    });
    table.body(|body| {
        body.rows(30.0, books.len(), |mut row| {
            let line = &books[books.len() - 1 - row.index()];
            row.col(|ui| describe(ui, app, line));
            for (change, after) in
                [(line.gold, line.gold_after), (line.prestige, line.prestige_after)]
            {
                let words = if change == 0 { String::new() } else { Signed(change).to_string() };
                row.col(|ui| right(ui, text::bold(words).color(palette(ui).verdict(change > 0))));
                row.col(|ui| right(ui, text::muted(Number(after))));
            }
            if let PostingSource::Entry(index) = line.source {
                row.col(|ui| {
                    if button::icon(ui, Icon::DELETE, &format!("Strike out: {}", line.note))
                        .clicked()
                    {
                        app.edit("Strike out a line", move |campaign| {
                            drop(campaign.ledger.remove(index))
                        });
                    }
                });
            }
        });
    });
}

fn describe(ui: &mut Ui, app: &mut AppHandle<'_>, line: &Posting) {
    let PostingSource::Takings(show) = line.source else {
        return drop(text::clipped(ui, &line.note));
    };
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    if ui.link(&line.note).clicked() {
        app.turn_to_show(show);
        app.selection.screen = Screen::Night;
    }
}
