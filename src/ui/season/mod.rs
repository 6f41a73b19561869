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
    AppHandle,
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
    pub(super) fn show(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        layout::page(ui, "season", |ui| {
            layout::column(ui, 1040.0, |ui| self.tabs(ui, app));
        });
    }

    fn tabs(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        ui.horizontal(|ui| {
            ui.label(text::title("Season"));
            ui.add_space(space::SMALL);
            field::segments(ui, &mut self.tab, field::keywords());
        });
        match self.tab {
            Tab::Ledger => self.ledger.show(ui, app),
            Tab::Upgrades => {
                let next = app
                    .campaign
                    .next_show()
                    .filter(|&next| app.campaign.shows[next].night.is_none());
                let prospects = next.and_then(|next| self.outlook.of(app, next));
                shop::permanent(ui, app, next, prospects);
            }
            Tab::Tables => self.tables.show(ui, app),
        }
    }
}

/// What each purchase would do to one show, worked out in the background.
#[derive(Default)]
struct Outlook(Memo<super::ShowRevision, Prospects>);

impl Outlook {
    fn of(&mut self, app: &AppHandle<'_>, index: usize) -> Option<&Prospects> {
        self.0.ask(app.jobs, app.revision_of(index), app.campaign, move |campaign, cancel| {
            campaign.prospects(index, cancel)
        });
        self.0.fresh()
    }
}
