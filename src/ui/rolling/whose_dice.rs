//! Who rolls real dice.

use egui::{Response, Ui};

use crate::{
    rules::{
        Keyword,
        circus::{Kind, PerformerId},
    },
    ui::{
        AppHandle,
        widgets::{button, field, layout, text},
    },
};

/// The switch between the app's dice and the table's own.
pub(in crate::ui) fn my_dice(ui: &mut Ui, app: &mut AppHandle<'_>) {
    let form =
        |my_dice: &mut bool| field::segments(ui, my_dice, [(false, "App dice"), (true, "My dice")]);
    app.form("Change dice", &app.campaign.my_dice, form, |campaign, my_dice| {
        campaign.my_dice = my_dice
    });
}

/// The panel under `opener`, with a tick box for each of the `rollers`.
pub(in crate::ui) fn whose_dice(
    opener: &Response,
    app: &mut AppHandle<'_>,
    rollers: impl FnOnce() -> Vec<(PerformerId, String)>,
) {
    button::panel(opener, |ui| {
        ui.set_width(300.0);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.label(text::eyebrow("Who rolls real dice"));
        ui.horizontal_wrapped(|ui| {
            for (label, kinds) in
                [("No one", &[][..]), ("The players", &[Kind::Pc]), ("Everyone", Kind::ALL)]
            {
                if ui.button(label).clicked() {
                    app.edit("Change dice", move |campaign| campaign.give_own_dice_to(kinds));
                }
            }
        });
        for (id, name) in rollers() {
            let mut has_own = app.campaign.has_own_dice(&id);
            if ui
                .checkbox(&mut has_own, &name)
                .accessible_name(format!("Real dice for {name}"))
                .changed()
            {
                app.edit("Change dice", move |campaign| campaign.set_own_dice(id, has_own));
            }
        }
        text::wrapped(
            ui,
            text::note("In a show, its week and an encounter. The app rolls every enemy’s."),
        );
        layout::section(ui, "Every other roll");
        my_dice(ui, app);
    });
}
