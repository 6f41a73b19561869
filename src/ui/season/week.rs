//! The week before one show: recovery, advertising, promotion, the event and the shop.

use egui::Ui;

use super::{Outlook, advertising, event, promotion::Promoters, shop};
use crate::{
    campaign::{ResolvedShow, ShowTask},
    rules::words::{Number, list},
    ui::{
        AppHandle, rolling,
        theme::space,
        widgets::{
            layout, rule,
            text::{self, Tone},
        },
    },
};

#[derive(Default)]
pub(in crate::ui) struct Week {
    outlook: Outlook,
    promoters: Promoters,
}

impl Week {
    pub(in crate::ui) fn show(
        &mut self,
        ui: &mut Ui,
        app: &mut AppHandle<'_>,
        resolved: &ResolvedShow,
    ) {
        let (campaign, index) = (app.campaign, app.selection.show);
        let prospects = self.outlook.of(app, index);
        let purse = format!(
            "The circus has {} gp and Prestige {}.",
            Number(campaign.current_gold()),
            resolved.context.prestige
        );
        layout::ends(ui, |ui| ui.label(purse), |ui| rolling::my_dice(ui, app));
        recovery(ui, app, resolved);
        ui.spacing_mut().item_spacing.x = space::HUGE;
        layout::grid(ui, 2, 350.0, |ui, column| {
            ui.spacing_mut().item_spacing.x = space::SMALL;
            if column == 0 {
                advertising::show(ui, app, prospects);
            } else {
                self.promoters.show(ui, app);
                event::show(ui, app, resolved);
            }
        });
        ui.spacing_mut().item_spacing.x = space::SMALL;
        shop::one_show(ui, app, index, prospects);
        shop::permanent(ui, app, Some(index), prospects);
    }
}

fn recovery(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    ResolvedShow { show, context, convalescents, .. }: &ResolvedShow,
) {
    if !convalescents.is_empty() {
        layout::callout(ui, Tone::Attention, |ui| {
            let names = list(convalescents.iter().map(|id| context.name_of(id)));
            let dc = context.recovery_dc(show);
            text::wrapped(
                ui,
                format!(
                    "Injured in the last show: {names}. A DC {dc} flat check says who can go on."
                ),
            );
            ui.horizontal(|ui| {
                if ui.button("Roll to recover").clicked() {
                    app.do_for_show(ShowTask::Recover);
                }
                rule::icon(ui, "Injury", "injury");
            });
        });
    }
    for (member, face) in show
        .preparation
        .recoveries
        .iter()
        .filter_map(|(id, face)| Some((context.member(id)?, face)))
    {
        let result = if member.absence.is_some() { "misses this show" } else { "can go on" };
        text::wrapped(ui, format!("{} rolled {face} to recover, and {result}.", member.name));
    }
}
