//! Damage and healing, by hand.

use egui::{Response, Ui};

use crate::{
    rules::{
        CreatureId,
        character::{Activity, Creature},
        dice::Damage,
    },
    ui::{
        AppHandle,
        theme::space,
        widgets::{button, field, layout},
    },
};

/// What is typed in an HP box without its sign, and whether that was a plus, which heals.
fn unsigned(typed: &str) -> (&str, bool) {
    let typed = typed.trim();
    (typed.trim_start_matches(['+', '-', '−']).trim_start(), typed.starts_with('+'))
}

/// Enter takes what is typed as damage, unless it says `healing` or starts with a plus.
pub(in crate::ui) fn hp_box(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    who: &CreatureId,
    creature: &Creature,
    typed: &mut String,
) -> Response {
    let (amount, heals) = unsigned(typed);
    let read: Result<Damage, String> = match amount {
        "" => Err("Type an amount first, such as 12, 7 fire or 2d8 + 10.".into()),
        amount => amount.parse(),
    };
    let checked = |activity: fn(Damage) -> Activity| {
        let activity = activity(read.clone()?);
        creature.allows(&activity).map(|()| activity)
    };
    // A companion's box is on the same screen as its owner's.
    let whose = who.owner().map(|_| format!(": {}", creature.name)).unwrap_or_default();
    let mut chosen = None;
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = space::TINY;
        ui.spacing_mut().button_padding.x = space::SMALL - 1.0;
        for (label, activity) in [
            ("Temp", checked(Activity::SetTemporaryHp)),
            ("Heal", checked(Activity::Heal)),
            ("Damage", checked(Activity::Damage)),
        ] {
            let add = |ui: &mut Ui| ui.button(label).accessible_name(format!("{label}{whose}"));
            if button::unless(ui, activity.as_ref().err(), add).clicked() {
                chosen = Some(activity);
            }
        }
    };
    let entry = |ui: &mut Ui| {
        let entry = ui.add(field::line_edit(typed).hint_text("12 fire, or 2d8+10"));
        entry.accessible_name(format!("Amount of HP{whose}")).on_hover_text(
            "A number or dice, with any types: 9 slashing + 1d6 persistent fire. Add “crit” for a \
             critical hit, or “nonlethal”.",
        )
    };
    let (entry, ()) = layout::ends(ui, entry, buttons);
    if field::entered(&entry) {
        chosen = Some(checked(if heals { Activity::Heal } else { Activity::applying }));
    }
    match chosen {
        Some(Ok(activity)) => {
            app.undergo(who, activity);
            typed.clear();
        }
        Some(Err(reason)) => app.notify(reason),
        None => {}
    }
    entry
}
