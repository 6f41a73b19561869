//! The week before one show: recovery, advertising, promotion, the event and the shop.

use egui::Ui;

use super::{Outlook, advertising, event, promotion::Promoters, shop};
use crate::{
    campaign::{ShowTask, Staging},
    rules::words::{Number, list},
    ui::{
        Desk, rolling,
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
    pub(in crate::ui) fn show(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, staging: &Staging) {
        let (campaign, index) = (desk.campaign, desk.selection.show);
        let prospects = self.outlook.of(desk, index);
        let purse = format!(
            "The circus has {} gp and Prestige {}.",
            Number(campaign.current_gold()),
            staging.setting.prestige
        );
        layout::ends(ui, |ui| ui.label(purse), |ui| rolling::my_dice(ui, desk));
        recovery(ui, desk, staging);
        ui.spacing_mut().item_spacing.x = space::HUGE;
        layout::grid(ui, 2, 350.0, |ui, column| {
            ui.spacing_mut().item_spacing.x = space::SMALL;
            if column == 0 {
                advertising::show(ui, desk, prospects);
            } else {
                self.promoters.show(ui, desk);
                event::show(ui, desk, staging);
            }
        });
        ui.spacing_mut().item_spacing.x = space::SMALL;
        shop::one_show(ui, desk, index, prospects);
        shop::permanent(ui, desk, Some(index), prospects);
    }
}

fn recovery(
    ui: &mut Ui,
    desk: &mut Desk<'_>,
    Staging { show, setting, convalescents, .. }: &Staging,
) {
    if !convalescents.is_empty() {
        layout::callout(ui, Tone::Attention, |ui| {
            let names = list(convalescents.iter().map(|id| setting.name_of(id)));
            let dc = setting.recovery_dc(show);
            text::wrapped(
                ui,
                format!(
                    "Injured in the last show: {names}. A DC {dc} flat check says who can go on."
                ),
            );
            ui.horizontal(|ui| {
                if ui.button("Roll to recover").clicked() {
                    desk.do_for_show(ShowTask::Recover);
                }
                rule::icon(ui, "Injury", "injury");
            });
        });
    }
    for (member, face) in show
        .preparation
        .recoveries
        .iter()
        .filter_map(|(id, face)| Some((setting.member(id)?, face)))
    {
        let result = if member.absence.is_some() { "misses this show" } else { "can go on" };
        text::wrapped(ui, format!("{} rolled {face} to recover, and {result}.", member.name));
    }
}
