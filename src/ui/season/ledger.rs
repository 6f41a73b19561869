//! Every line that has moved gold or Prestige.

use egui::{Align, Layout, Ui};
use egui_extras::{Column, TableBuilder};

use crate::{
    campaign::{LedgerEntry, Posting, PostingSource},
    print::Spreadsheet,
    rules::{
        Score,
        season::Money,
        words::{Number, Signed},
    },
    ui::{
        AppHandle, Request, Screen,
        background::Cached,
        theme::{palette, space},
        widgets::{Icon, button, field, layout, rule, text},
    },
};

const MONEY_WIDTH: f32 = 130.0;

#[derive(Default)]
pub(super) struct Ledger {
    books: Cached<u64, Vec<Posting>>,
    draft: NewLine,
    /// The opening gold, while it is being typed.
    opening_gold: Option<String>,
}

/// A line that is being written.
#[derive(Default)]
struct NewLine {
    note: String,
    gold: String,
    prestige: Score,
}

impl NewLine {
    fn gold(&self) -> Result<Money, String> {
        if self.gold.trim().is_empty() { Ok(Money::default()) } else { self.gold.parse() }
    }

    fn entry(&self) -> Result<LedgerEntry, String> {
        let (note, gold, prestige) = (self.note.clone(), self.gold()?, self.prestige);
        let entry = LedgerEntry { note, gold, prestige, ..LedgerEntry::default() };
        if entry == LedgerEntry::default() {
            return Err("Write a note or an amount first.".into());
        }
        Ok(entry)
    }
}

impl Ledger {
    pub(super) fn show(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        let books = self.books.get(app.revision, || app.campaign.books().postings());
        let now = &books[books.len() - 1];
        let balances = format!("{}, Prestige {}", now.gold_after, Number(now.prestige_after));
        let export = |ui: &mut Ui| {
            ui.button("Export the ledger…").on_hover_text("As CSV, for a spreadsheet")
        };
        if layout::ends(ui, |ui| ui.label(text::display(balances, 22.0)), export).1.clicked() {
            app.request(Request::ExportSpreadsheet(Spreadsheet::Ledger));
        }
        self.starting_point(ui, app);
        rule::heading(ui, "Every line", "payout");
        self.new_entry(ui, app);
        table(ui, app, &books);
    }

    fn new_entry(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        let draft = &mut self.draft;
        let row = ui.horizontal(|ui| {
            let note = field::line_edit(&mut draft.note)
                .hint_text("A line of your own: wages, a gift, a scandal");
            let note = ui
                .add(note.desired_width((ui.available_width() - 410.0).max(80.0)))
                .accessible_name("Note for the ledger");
            ui.label("Gold");
            let gold = field::line_edit(&mut draft.gold).hint_text("−2 gp 5 sp");
            let gold = ui.add(gold.desired_width(MONEY_WIDTH)).accessible_name("Gold gained");
            ui.label("Prestige");
            field::modifier(ui, "Prestige gained", &mut draft.prestige);
            let entry = draft.entry();
            let add = button::unless(ui, entry.as_ref().err(), |ui| ui.button("Add a line"));
            if let Ok(entry) = entry
                && (add.clicked() || field::entered(&note) || field::entered(&gold))
            {
                *draft = NewLine::default();
                app.edit("Add a line to the ledger", |campaign| campaign.write_entry(entry));
            }
            gold.has_focus()
        });
        // Half an amount is no mistake yet.
        if let (Err(mistake), false) = (draft.gold(), row.inner) {
            layout::error(ui, mistake);
        }
    }

    /// For a group that is already halfway through its campaign.
    fn starting_point(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        let campaign = app.campaign;
        let form = |(gold, prestige, level): &mut (_, _, Option<_>)| {
            let row = ui.horizontal_wrapped(|ui| {
                ui.label("The books open with");
                let mistake = self.opening_gold(ui, gold);
                ui.label("and Prestige");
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
                mistake
            });
            if let Some(mistake) = row.inner {
                layout::error(ui, mistake);
            }
        };
        let current = (campaign.gold, campaign.prestige, campaign.party_level);
        app.form("Change the season’s figures", &current, form, |campaign, figures| {
            (campaign.gold, campaign.prestige, campaign.party_level) = figures;
        });
    }

    /// Returns what is wrong with an amount that was left unreadable.
    fn opening_gold(&mut self, ui: &mut Ui, gold: &mut Money) -> Option<String> {
        let mut typed = self.opening_gold.take().unwrap_or_else(|| gold.to_string());
        let edit = field::line_edit(&mut typed).desired_width(MONEY_WIDTH);
        let edit = ui.add(edit).accessible_name("Opening gold");
        let amount = typed.parse();
        if let (Ok(amount), true) = (&amount, edit.changed()) {
            *gold = *amount;
        }
        if edit.has_focus() || amount.is_err() {
            self.opening_gold = Some(typed);
        }
        amount.err().filter(|_| !edit.has_focus())
    }
}

fn table(ui: &mut Ui, app: &mut AppHandle<'_>, books: &[Posting]) {
    let table = TableBuilder::new(ui)
        .id_salt("ledger")
        .vscroll(false)
        .column(Column::remainder().clip(true));
    let table = table
        .columns(Column::exact(MONEY_WIDTH), 2)
        .columns(Column::exact(70.0), 2)
        .column(Column::exact(36.0));
    let table = table.cell_layout(Layout::left_to_right(Align::Center)).header(24.0, |mut row| {
        row.col(|ui| {
            ui.label(text::note("The latest first"));
        });
        for heading in ["Gold", "Balance", "Prestige", "Total"] {
            row.col(|ui| layout::right_aligned(ui, text::note(heading)));
        }
    });
    table.body(|body| {
        body.rows(30.0, books.len(), |mut row| {
            let line = &books[books.len() - 1 - row.index()];
            row.col(|ui| describe(ui, app, line));
            let gold = (line.gold.signed(), line.gold.cmp(&Money::default()));
            let prestige = (Signed(line.prestige).to_string(), line.prestige.cmp(&0));
            let totals = [line.gold_after.to_string(), Number(line.prestige_after).to_string()];
            for ((change, sign), after) in [gold, prestige].into_iter().zip(totals) {
                let words = if sign.is_eq() { String::new() } else { change };
                row.col(|ui| {
                    layout::right_aligned(
                        ui,
                        text::bold(words).color(palette(ui).verdict(sign.is_gt())),
                    )
                });
                row.col(|ui| layout::right_aligned(ui, text::muted(after)));
            }
            if let PostingSource::Entry(index) = line.source {
                row.col(|ui| {
                    if button::icon(ui, Icon::DELETE, &format!("Strike out: {}", line.note))
                        .clicked()
                    {
                        app.edit("Strike out a line", move |campaign| {
                            campaign.ledger.strike_out(index)
                        });
                    }
                });
            }
        });
    });
}

fn describe(ui: &mut Ui, app: &mut AppHandle<'_>, line: &Posting) {
    let PostingSource::Takings(show) = line.source else {
        text::clipped(ui, &line.note);
        return;
    };
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    if ui.link(&line.note).clicked() {
        app.turn_to_show(show);
        app.selection.screen = Screen::Night;
    }
}
