//! The permanent upgrades.

use egui::Ui;

use crate::{
    rules::season::Upgrade,
    ui::{
        AppHandle,
        widgets::{
            Icon, button, layout, rule,
            text::{self, Tone},
        },
    },
};

const LEAST_CARD_WIDTH: f32 = 300.0;

pub(super) fn show(ui: &mut Ui, app: &mut AppHandle<'_>) {
    rule::heading(ui, "Permanent upgrades", "upgrades");
    let campaign = app.campaign;
    let purse = format!(
        "The circus has {}. The Outlook says what each would earn.",
        campaign.books().purse()
    );
    text::wrapped(ui, text::muted(purse));
    let rows: Vec<_> =
        campaign.tables.upgrades().iter().filter(|upgrade| upgrade.is_permanent()).collect();
    let owned = campaign.ledger.owned_upgrades();
    let in_use = campaign.tables.in_use(&owned);
    layout::grid(ui, rows.len(), LEAST_CARD_WIDTH, |ui, cell| {
        let upgrade = rows[cell];
        let (is_owned, refusal) =
            (owned.contains(&&upgrade.id), campaign.may_buy(upgrade, None).err());
        let frame = layout::card_frame(ui);
        let frame =
            if in_use.contains(&upgrade) { frame.fill(Tone::Good.colours(ui).1) } else { frame };
        layout::framed(ui, frame, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            layout::ends(
                ui,
                |ui| ui.label(text::bold(&upgrade.name)),
                |ui| {
                    if is_owned {
                        ui.label(if in_use.contains(&upgrade) {
                            text::bold("In use")
                        } else {
                            text::muted("Replaced")
                        });
                    } else {
                        more_menu(ui, app, upgrade);
                        buy_button(ui, app, upgrade);
                    }
                },
            );
            text::wrapped(
                ui,
                text::small(upgrade.influence().summary(&|id| campaign.troupe.name_of(id))),
            );
            text::clipped(ui, text::note(refusal.filter(|_| !is_owned).unwrap_or_default()));
        });
    });
}

fn more_menu(ui: &mut Ui, app: &mut AppHandle<'_>, upgrade: &Upgrade) {
    let name = &upgrade.name;
    button::menu(&button::icon(ui, Icon::MORE, &format!("More for {name}")), |ui| {
        if ui.button("We have it already: add it without paying").clicked() {
            let upgrade = upgrade.clone();
            app.edit(format!("Add {name}"), move |campaign| campaign.enter_as_owned(&upgrade));
        }
    });
}

pub(super) fn buy_button(ui: &mut Ui, app: &mut AppHandle<'_>, upgrade: &Upgrade) {
    let (campaign, name) = (app.campaign, &upgrade.name);
    let label = match campaign.books().debt_after(upgrade.gold.get()) {
        Some(_) => format!("{} gp on credit", upgrade.gold),
        None => format!("Buy for {} gp", upgrade.gold),
    };
    let buy = button::unless(ui, campaign.may_buy(upgrade, None).err(), |ui| ui.button(label));
    if buy.accessible_name(format!("Buy {name}")).clicked() {
        let bought = upgrade.clone();
        app.edit(format!("Buy {name}"), move |campaign| campaign.buy(&bought, None));
        warn_of_debt(app, upgrade.gold.get());
    }
}

/// Follows an edit that spends `gold`.
pub(in crate::ui) fn warn_of_debt(app: &mut AppHandle<'_>, gold: i32) {
    if let Some(debt) = app.campaign.books().debt_after(gold) {
        app.notify_with_undo(format!("Bought on credit: the circus now owes {debt} gp."));
    }
}
