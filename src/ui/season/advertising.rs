//! The tiers of advertising, side by side.

use egui::{Align, Layout, Ui};
use egui_extras::{Column, TableBuilder};

use crate::{
    campaign::{Prospect, Prospects},
    rules::{
        circus::Advertisement,
        words::{Signed, percent},
    },
    ui::{
        AppHandle,
        theme::{CONTROL_HEIGHT, palette},
        widgets::{odds, rule, text},
    },
};

pub(super) fn show(ui: &mut Ui, app: &mut AppHandle<'_>, prospects: Option<&Prospects>) {
    rule::heading(ui, "Advertise", "promotion");
    let campaign = app.campaign;
    let bought = campaign.shows[app.selection.show].preparation.advertisement;
    let tiers = campaign.tables.advertising_tiers();
    let prospects = prospects.map_or(&[][..], |prospects| &prospects.advertisements);
    let most = prospects.iter().flatten().map(|prospect| prospect.profit).reduce(f64::max);
    let good = palette(ui).good;

    ui.visuals_mut().table.header_stroke = ui.visuals().table.row_stroke;
    let table =
        TableBuilder::new(ui).id_salt("advertising").vscroll(false).columns(Column::remainder(), 4);
    let table = table.cell_layout(Layout::right_to_left(Align::Center)).header(
        CONTROL_HEIGHT - 4.0,
        |mut row| {
            row.col(|ui| drop(from_the_left(ui, |ui| ui.label(text::note("Spend")))));
            for heading in ["Anticipation", "Good show", "Mean profit"] {
                row.col(|ui| drop(ui.label(text::note(heading))));
            }
        },
    );
    table.body(|body| {
        body.rows(CONTROL_HEIGHT, tiers.len(), |mut row| {
            let (tier, prospect) =
                (tiers[row.index()], prospects.get(row.index()).copied().flatten());
            row.set_selected(tier == bought);
            row.col(|ui| {
                let price = tier.map_or("Nothing".into(), |tier| format!("{} gp", tier.gold));
                let radio = from_the_left(ui, |ui| ui.radio(tier == bought, &price));
                if radio.accessible_name(format!("Advertise for {price}")).clicked() {
                    app.edit_show("Advertise", move |show| show.preparation.advertisement = tier);
                    let price =
                        |tier: Option<Advertisement>| tier.map_or(0, |tier| tier.gold.get());
                    super::shop::warn_of_debt(app, price(tier) - price(bought));
                }
            });
            row.col(|ui| {
                drop(ui.label(Signed(tier.map_or(0, |tier| tier.anticipation.get())).to_string()))
            });
            if let Some(Prospect { chance, profit }) = prospect {
                row.col(|ui| drop(ui.label(percent(chance, 1))));
                let gold = odds::gold(profit);
                row.col(|ui| {
                    drop(ui.label(if Some(profit) == most {
                        text::bold(gold).color(good)
                    } else {
                        gold.into()
                    }))
                });
            }
        });
    });
    if let Some(old) = bought.filter(|_| !tiers.contains(&bought)) {
        text::wrapped(
            ui,
            text::note(format!(
                "Bought before the table changed: {} gp for {} Anticipation.",
                old.gold, old.anticipation
            )),
        );
    }
}

fn from_the_left<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::left_to_right(Align::Center), contents).inner
}
