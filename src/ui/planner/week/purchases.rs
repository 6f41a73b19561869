//! The upgrades that last one show, each with what it would change.

use egui::{Checkbox, Ui};

use super::{
    event,
    gains::{KEY, best_change, gains},
};
use crate::{
    rules::{forecast::Prospects, season::SeasonTables},
    ui::{
        AppHandle,
        planner::planned_show::PlannedShow,
        season,
        theme::space,
        widgets::{button, layout, text},
    },
};

const ROOM_FOR_ONE_LINE: f32 = 720.0;

/// About the best single purchase, or return.
pub(super) fn advice(planned: &PlannedShow, prospects: &Prospects) -> Option<String> {
    let week = &planned.resolved.show.preparation;
    let open = prospects.purchases.iter().filter(|(id, _)| !week.draws().contains_key(id));
    let (id, gain) = open.max_by(|one, other| one.1.profit.total_cmp(&other.1.profit))?;
    let name = planned.circus.tables.upgrade_name(id);
    let way = if week.bought().any(|bought| bought == id) { "without" } else { "with" };
    Some(best_change(&format!("{way} {name}"), *gain))
}

/// `crowd` is the mean Anticipation that the show ends with, once that is known.
pub(super) fn show(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    planned: &PlannedShow,
    prospects: Option<&Prospects>,
    crowd: Option<f64>,
) {
    let (campaign, show_id) = (app.campaign, app.selection.show);
    text::wrapped(ui, text::note(KEY));
    for upgrade in campaign.tables.upgrades().iter().filter(|upgrade| !upgrade.is_permanent()) {
        let (name, id) = (&upgrade.name, upgrade.id.clone());
        let was_bought = planned.resolved.show.preparation.bought().any(|bought| *bought == id);
        let refusal = campaign.may_buy(upgrade, Some(show_id)).err().filter(|_| !was_bought);
        let gain = prospects.and_then(|all| all.purchases.iter().find(|(known, _)| *known == id));
        let mut is_bought = was_bought;
        let effects = match crowd.map_or(0, |crowd| upgrade.carries_over(crowd.round() as i32)) {
            0 => upgrade.influence().summary(&|id| campaign.troupe.name_of(id)),
            carried => next_week(&campaign.tables, carried),
        };
        let (note, has_room) = (
            text::note(refusal.as_ref().unwrap_or(&effects)),
            ui.available_width() >= ROOM_FOR_ONE_LINE,
        );
        let choice = |ui: &mut Ui| {
            layout::cell(ui, 260.0, |ui| {
                let checkbox =
                    Checkbox::new(&mut is_bought, format!("{name}, {} gp", upgrade.gold));
                button::unless(ui, refusal.as_ref(), |ui| ui.add(checkbox))
                    .accessible_name(format!("Buy {name}"));
            });
            if has_room {
                ui.label(note.clone());
            }
        };
        ui.spacing_mut().item_spacing.y = 0.0;
        layout::ends(ui, choice, |ui| {
            gains(ui, gain.filter(|_| !was_bought).map(|(_, gain)| *gain))
        });
        if !has_room {
            ui.indent(name, |ui| text::wrapped(ui, note));
        }
        if is_bought && !was_bought {
            let bought = upgrade.clone();
            app.edit(format!("Buy {name}"), move |campaign| campaign.buy(&bought, Some(show_id)));
            if campaign.shows.next() == Some(show_id) {
                season::warn_of_debt(app, upgrade.gold.get());
            }
        } else if was_bought && !is_bought {
            app.edit_show(format!("Return {name}"), move |show| show.preparation.cancel(&id));
        }
    }
    ui.spacing_mut().item_spacing.y = space::TINY;
    event::rolls(ui, app, &planned.resolved, |source| {
        campaign.tables.upgrade(&source.id).is_some()
    });
}

/// What Anticipation that is `carried` over is worth, beside an advertisement.
fn next_week(tables: &SeasonTables, carried: i32) -> String {
    let tier = tables.cheapest_advertisement(carried);
    let price = tier.map(|tier| format!(", which is {} gp of advertising", tier.gold));
    format!("About +{carried} Anticipation next week{}.", price.unwrap_or_default())
}
