//! The tiers of advertising, each with what it would change.

use egui::Ui;

use super::gains::{KEY, best_change, gains};
use crate::{
    rules::{circus::Advertisement, forecast::Prospects, words::Signed},
    ui::{
        AppHandle,
        planner::planned_show::PlannedShow,
        season,
        theme::space,
        widgets::{layout, text},
    },
};

fn price(tier: Option<Advertisement>) -> String {
    tier.map_or("Nothing".into(), |tier| format!("{} gp", tier.gold))
}

/// About the best of the other tiers.
pub(super) fn advice(planned: &PlannedShow, prospects: &Prospects) -> Option<String> {
    let bought = planned.resolved.show.preparation.advertisement;
    let others = prospects.advertisements.iter().filter(|(tier, _)| *tier != bought);
    let (tier, gain) = others.max_by(|one, other| one.1.profit.total_cmp(&other.1.profit))?;
    let change = tier.map_or("without it".into(), |tier| format!("if you spend {} gp", tier.gold));
    Some(best_change(&change, *gain))
}

pub(super) fn show(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    planned: &PlannedShow,
    prospects: Option<&Prospects>,
) {
    let bought = planned.resolved.show.preparation.advertisement;
    let tiers = planned.circus.tables.advertising_tiers();
    let half = tiers.len().div_ceil(2);
    text::wrapped(ui, text::note(format!("Gold for Anticipation. {KEY}")));
    ui.spacing_mut().item_spacing = egui::vec2(space::HUGE, 0.0);
    layout::grid(ui, 2, 270.0, |ui, column| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().interact_size.y = 22.0;
        for &tier in tiers.iter().skip(column * half).take(half) {
            let label = tier.map_or(price(tier), |it| {
                format!("{} for {}", price(tier), Signed(it.anticipation.get()))
            });
            let gain = prospects
                .and_then(|all| all.advertisements.iter().find(|(known, _)| *known == tier));
            let gain = gain.filter(|_| tier != bought).map(|(_, gain)| *gain);
            let (radio, ()) =
                layout::ends(ui, |ui| ui.radio(tier == bought, label), |ui| gains(ui, gain));
            if radio.accessible_name(format!("Advertise for {}", price(tier))).clicked() {
                app.edit_show("Advertise", move |show| show.preparation.advertisement = tier);
                let gold = |tier: Option<Advertisement>| tier.unwrap_or_default().gold.get();
                if app.campaign.shows.next() == Some(app.selection.show) {
                    season::warn_of_debt(app, gold(tier) - gold(bought));
                }
            }
        }
    });
    if let Some(old) = bought.filter(|_| !tiers.contains(&bought)) {
        let note = format!(
            "Bought before the table changed: {} gp for {} Anticipation.",
            old.gold, old.anticipation
        );
        text::wrapped(ui, text::note(note));
    }
}
