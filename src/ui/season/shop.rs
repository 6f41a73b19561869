//! Upgrades, each with what it would do before it is bought.

use egui::Ui;

use crate::{
    campaign::Prospects,
    rules::{season::Upgrade, words::Number},
    ui::{
        AppHandle,
        widgets::{
            Icon, button, layout, odds, rule,
            text::{self, Tone},
        },
    },
};

const LEAST_CARD_WIDTH: f32 = 300.0;

pub(super) fn one_show(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    show: usize,
    prospects: Option<&Prospects>,
) {
    rule::heading(ui, "For this show only", "upgrades");
    shelf(ui, app, Some(show), prospects, false);
}

/// `show` is the one that the `prospects` are for.
pub(super) fn permanent(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    show: Option<usize>,
    prospects: Option<&Prospects>,
) {
    rule::heading(ui, "Permanent upgrades", "upgrades");
    let campaign = app.campaign;
    let figures = show.map(|index| {
        format!(" The figures say what each would do to {}.", campaign.shows[index].name)
    });
    let purse = format!(
        "The circus has {} gp.{}",
        Number(campaign.current_gold()),
        figures.unwrap_or_default()
    );
    text::wrapped(ui, text::muted(purse));
    shelf(ui, app, show, prospects, true);
}

fn shelf(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    show: Option<usize>,
    prospects: Option<&Prospects>,
    is_permanent: bool,
) {
    let campaign = app.campaign;
    let rows: Vec<_> = campaign
        .tables
        .upgrades()
        .iter()
        .enumerate()
        .filter(|(_, upgrade)| upgrade.is_permanent() == is_permanent)
        .collect();
    let mut owned = campaign.owned_upgrades();
    owned.extend(show.iter().flat_map(|&index| campaign.shows[index].preparation.bought()));
    let in_use = campaign.tables.in_use(&owned);
    let purse = campaign.current_gold();
    layout::grid(ui, rows.len(), LEAST_CARD_WIDTH, |ui, cell| {
        let (row, upgrade) = rows[cell];
        let show = show.unwrap_or(campaign.shows.len());
        let (is_owned, allowed) = (owned.contains(&&upgrade.id), campaign.may_buy(upgrade, show));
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
                        owners_buttons(ui, app, upgrade, in_use.contains(&upgrade));
                    } else {
                        buyers_buttons(ui, app, upgrade, show, purse, allowed.as_ref().err());
                    }
                },
            );
            text::wrapped(ui, text::small(upgrade.influence().summary(&|id| campaign.name_of(id))));
            ui.spacing_mut().interact_size.y = 16.0;
            let status = |ui: &mut Ui| {
                ui.label(text::note(
                    allowed.as_ref().err().filter(|_| !is_owned).map_or("", String::as_str),
                ))
            };
            layout::ends(ui, status, |ui| {
                prospects
                    .filter(|_| !is_owned)
                    .map(|prospects| effect_on_the_show(ui, prospects, row))
            });
        });
    });
}

fn effect_on_the_show(ui: &mut Ui, prospects: &Prospects, row: usize) {
    if let Some((now, then)) =
        prospects.as_it_is.zip(prospects.upgrades.get(row).copied().flatten())
    {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.label(text::note("profit"));
        ui.label(odds::signed_change(ui, then.profit - now.profit, " gp").small());
        ui.label(text::note("chance ·"));
        ui.label(odds::change(ui, then.chance - now.chance).small());
    }
}

fn buyers_buttons(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    upgrade: &Upgrade,
    show: usize,
    purse: i64,
    refusal: Option<&String>,
) {
    let name = &upgrade.name;
    if upgrade.is_permanent() {
        button::menu(&button::icon(ui, Icon::MORE, &format!("More for {name}")), |ui| {
            if ui.button("We have it already: add it without paying").clicked() {
                let upgrade = upgrade.clone();
                app.edit(format!("Add {name}"), move |campaign| campaign.enter_as_owned(&upgrade));
            }
        });
    }
    let label = match debt_after(purse, upgrade.gold.get()) {
        Some(_) => format!("{} gp on credit", upgrade.gold),
        None => format!("Buy for {} gp", upgrade.gold),
    };
    let buy = button::unless(ui, refusal, |ui| ui.button(label));
    if buy.accessible_name(format!("Buy {name}")).clicked() {
        let bought = upgrade.clone();
        app.try_edit(format!("Buy {name}"), move |campaign| campaign.buy(&bought, show));
        warn_of_debt(app, upgrade.gold.get());
    }
}

fn debt_after(purse: i64, spending: i32) -> Option<i64> {
    let debt = i64::from(spending) - purse;
    (spending > 0 && debt > 0).then_some(debt)
}

/// Follows an edit that spends `gold`.
pub(super) fn warn_of_debt(app: &mut AppHandle<'_>, gold: i32) {
    if let Some(debt) = debt_after(app.campaign.current_gold(), gold) {
        app.notify_with_undo(format!("Bought on credit: the circus now owes {debt} gp."));
    }
}

fn owners_buttons(ui: &mut Ui, app: &mut AppHandle<'_>, upgrade: &Upgrade, is_in_use: bool) {
    if upgrade.is_permanent() {
        ui.label(if is_in_use { text::bold("In use") } else { text::muted("Replaced") });
    } else if ui.button("Return").accessible_name(format!("Return {}", upgrade.name)).clicked() {
        let id = upgrade.id.clone();
        app.edit_show(format!("Return {}", upgrade.name), move |show| show.preparation.cancel(&id));
    }
}
