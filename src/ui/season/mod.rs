//! The Season screen, and the week before a show.

mod advertising;
mod event;
mod ledger;
mod promotion;
mod shop;
mod tables;
mod week;

use egui::Ui;

pub(super) use self::week::Week;
use self::{ledger::Ledger, tables::TableEditor};
use super::{
    Desk,
    background::Memo,
    theme::space,
    widgets::{field, layout, text},
};
use crate::{campaign::Prospects, rules::keywords};

keywords! {
    #[derive(Default)]
    enum Tab: "a tab" {
        #[default]
        Ledger = "ledger", "Ledger";
        Upgrades = "upgrades", "Upgrades";
        Tables = "tables", "Tables";
    }
}

#[derive(Default)]
pub(super) struct Season {
    tab: Tab,
    ledger: Ledger,
    outlook: Outlook,
    tables: TableEditor,
}

impl Season {
    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk<'_>) {
        layout::page(ui, "season", |ui| {
            layout::column(ui, 1040.0, |ui| self.tabs(ui, desk));
        });
    }

    fn tabs(&mut self, ui: &mut Ui, desk: &mut Desk<'_>) {
        ui.horizontal(|ui| {
            ui.label(text::title("Season"));
            ui.add_space(space::SMALL);
            field::segments(ui, &mut self.tab, field::keywords());
        });
        match self.tab {
            Tab::Ledger => self.ledger.show(ui, desk),
            Tab::Upgrades => {
                let next = desk
                    .campaign
                    .next_show()
                    .filter(|&next| desk.campaign.shows[next].night.is_none());
                let prospects = next.and_then(|next| self.outlook.of(desk, next));
                shop::permanent(ui, desk, next, prospects);
            }
            Tab::Tables => self.tables.show(ui, desk),
        }
    }
}

/// What each purchase would do to one show, worked out in the background.
#[derive(Default)]
struct Outlook(Memo<(u64, usize), Prospects>);

impl Outlook {
    fn of(&mut self, desk: &Desk<'_>, index: usize) -> Option<&Prospects> {
        self.0.ask(desk.jobs, (desk.revision, index), desk.campaign, move |campaign, cancel| {
            campaign.prospects(index, cancel)
        });
        self.0.fresh()
    }
}
