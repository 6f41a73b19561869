//! The Season screen.

mod charts;
mod ledger;
mod outlook;
mod shop;
mod tables;
mod tour;

use egui::Ui;

pub(super) use self::shop::warn_of_debt;
use self::{ledger::Ledger, outlook::OutlookTab, tables::TableEditor, tour::Tour};
use super::{
    AppHandle,
    theme::space,
    widgets::{field, layout, text},
};
use crate::rules::keywords;

keywords! {
    #[derive(Default)]
    enum Tab: "a tab" {
        #[default]
        Tour = "tour", "Tour";
        Outlook = "outlook", "Outlook";
        Ledger = "ledger", "Ledger";
        Upgrades = "upgrades", "Upgrades";
        Tables = "tables", "Tables";
    }
}

#[derive(Default)]
pub(super) struct Season {
    tab: Tab,
    tour: Tour,
    outlook: OutlookTab,
    ledger: Ledger,
    tables: TableEditor,
}

impl Season {
    pub(super) fn show(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        layout::page(ui, "season", |ui| {
            layout::column(ui, 1160.0, |ui| self.tabs(ui, app));
        });
    }

    /// Call it in each frame that shows another screen.
    pub(super) fn out_of_sight(&mut self) {
        self.outlook.out_of_sight();
    }

    fn tabs(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        ui.horizontal(|ui| {
            ui.label(text::title("Season"));
            ui.add_space(space::SMALL);
            field::segments(ui, &mut self.tab, field::keywords());
        });
        if self.tab != Tab::Outlook {
            self.outlook.out_of_sight();
        }
        match self.tab {
            Tab::Tour => self.tour.show(ui, app),
            Tab::Outlook => self.outlook.show(ui, app),
            Tab::Ledger => self.ledger.show(ui, app),
            Tab::Upgrades => shop::show(ui, app),
            Tab::Tables => self.tables.show(ui, app),
        }
    }
}
