//! The panels that hand coins or an item to someone else.

use egui::{Response, Ui};

use crate::{
    campaign::{Holder, Payee},
    rules::{
        character::{Amount, Coins, Item},
        circus::PerformerId,
    },
    ui::{
        AppHandle,
        widgets::{button, field, layout, text},
    },
};

const WIDTH: f32 = 280.0;

/// What is typed in the panel of `opener`, which starts as `initial` each time that it opens.
fn draft<T: Clone + Default + Send + Sync + 'static>(
    ui: &mut Ui,
    opener: &Response,
    initial: T,
    form: impl FnOnce(&mut Ui, &mut T),
) -> T {
    let kept = ui.data(|data| data.get_temp(opener.id)).filter(|_| !opener.clicked());
    let mut draft = kept.unwrap_or(initial);
    form(ui, &mut draft);
    ui.data_mut(|data| data.insert_temp(opener.id, draft.clone()));
    draft
}

fn others(app: &AppHandle<'_>, from: &Holder) -> Vec<(PerformerId, String)> {
    let others = app.campaign.party().filter(|pc| *from != Holder::Performer(pc.id.clone()));
    others.map(|pc| (pc.id.clone(), format!("To {}", pc.creature.name))).collect()
}

pub(in crate::ui) fn coins(opener: &Response, app: &mut AppHandle<'_>, from: &Holder, held: Coins) {
    button::panel(opener, |ui| {
        ui.set_width(WIDTH);
        let typed = draft(ui, opener, held.to_string(), |ui, typed| {
            layout::captioned(ui, "How much", |ui| field::line(ui, "Coins to give", typed));
        });
        let coins =
            Coins::default().after(&typed).and_then(|coins| held.without(coins).map(|_| coins));
        let coins = match coins {
            Ok(coins) => coins,
            Err(reason) => return drop(text::wrapped(ui, text::alarm(ui, reason))),
        };
        let sharers = app.campaign.sharers(from).len();
        let split = (sharers > 1)
            .then(|| (Payee::Party, format!("Split it: {} each", coins.share(sharers))));
        let circus = (Payee::Circus, "To the circus’s purse".to_owned());
        let pcs = others(app, from).into_iter().map(|(id, label)| (Payee::Performer(id), label));
        button::as_entries(ui);
        for (to, label) in split.into_iter().chain([circus]).chain(pcs) {
            if button::item(ui, label) {
                let from = from.clone();
                app.edit("Hand over coins", move |campaign| {
                    campaign.hand_over_coins(&from, coins, &to)
                });
            }
        }
    });
}

pub(in crate::ui) fn item(
    opener: &Response,
    app: &mut AppHandle<'_>,
    from: &Holder,
    place: usize,
    item: &Item,
) {
    button::panel(opener, |ui| {
        ui.set_width(WIDTH);
        let quantity: Amount = draft(ui, opener, item.quantity, |ui, quantity| {
            if item.quantity.get() > 1 {
                layout::form_row(ui, "How many", |ui| {
                    field::number(ui, "How many to give", quantity)
                });
            }
        });
        let others = others(app, from);
        if others.is_empty() {
            ui.label(text::muted("No one else has a sheet."));
        }
        button::as_entries(ui);
        for (to, label) in others {
            if button::item(ui, label) {
                let from = from.clone();
                app.edit(format!("Hand over {}", item.name), move |campaign| {
                    campaign.hand_over_item(&from, place, quantity, &to)
                });
            }
        }
    });
}
