//! The dialog that applies damage or healing from the log to any of the party.

use std::collections::HashMap;

use egui::Ui;

use super::Rolling;
use crate::{
    campaign::Procedure,
    rules::{Keyword, character::Activity, circus::PerformerId, dice::Damage, keywords},
    ui::{
        AppHandle,
        widgets::{button, dialog, field, layout, text},
    },
};

keywords! {
    enum Portion: "a portion" {
        Half = "half", "Half";
        Whole = "whole", "Whole";
        Double = "double", "Double";
    }
}

pub(crate) struct ApplyDialog {
    name: String,
    /// Already rolled.
    damage: Damage,
    heals: bool,
    portions: HashMap<PerformerId, Portion>,
}

impl ApplyDialog {
    pub(super) fn new(name: &str, damage: Damage) -> Self {
        Self { name: name.into(), heals: damage.is_healing(), damage, portions: HashMap::new() }
    }

    fn portion(&self, portion: Portion) -> Damage {
        let whole = if self.heals { self.damage.as_healing() } else { self.damage.clone() };
        match portion {
            Portion::Half => whole.halved(),
            Portion::Whole => whole,
            Portion::Double => whole.doubled(),
        }
    }

    pub(super) fn show(mut self, ui: &Ui, app: &mut AppHandle<'_>) {
        let mut chosen = None;
        let title = format!("Apply {}", self.name);
        let is_open = dialog::show(
            ui,
            &title,
            540.0,
            |ui| self.form(ui, app),
            |ui, all| {
                let refusal = all.is_empty().then_some("Choose who takes it.");
                if dialog::confirm_unless(ui, refusal, "Apply") {
                    chosen = Some(all);
                }
                button::item(ui, "Cancel");
            },
        );
        match chosen {
            Some(all) => app.play(Procedure::for_each(&self.name, all)),
            None => app.selection.rolling = is_open.then_some(Rolling::Apply(self)),
        }
    }

    fn form(&mut self, ui: &mut Ui, app: &AppHandle<'_>) -> Vec<(PerformerId, Activity)> {
        text::wrapped(ui, text::bold(&self.damage));
        if self.damage.plain().is_some() {
            field::segments(ui, &mut self.heals, [(false, "As damage"), (true, "As healing")]);
        }
        let party = app.campaign.party_with(app.selection.performer.as_ref());
        if party.is_empty() {
            ui.label(text::muted("No one has a sheet yet."));
        }
        let portions = if self.heals {
            &[Portion::Whole][..]
        } else {
            &[Portion::Double, Portion::Whole, Portion::Half]
        };
        self.portions.retain(|_, portion| portions.contains(portion));
        if let [only] = &party[..]
            && app.campaign.may_roll(&only.id).is_ok()
        {
            self.portions.entry(only.id.clone()).or_insert(Portion::Whole);
        }
        let mut all = Vec::new();
        for one in party {
            let Some(stats) = one.stats() else { continue };
            let name = |ui: &mut Ui| ui.label(&one.name);
            let buttons = |ui: &mut Ui| {
                for &portion in portions {
                    let is_on = self.portions.get(&one.id) == Some(&portion);
                    let verb = if self.heals { "Heal" } else { portion.label() };
                    let label = format!("{verb} {}", self.portion(portion).amount());
                    let add = |ui: &mut Ui| {
                        let button = egui::Button::new(label)
                            .selected(is_on)
                            .min_size(egui::vec2(76.0, 0.0));
                        ui.add(button).accessible_name(format!("{portion} to {}", one.name))
                    };
                    if button::unless(ui, app.campaign.may_roll(&one.id).err(), add).clicked() {
                        if is_on {
                            self.portions.remove(&one.id);
                        } else {
                            self.portions.insert(one.id.clone(), portion);
                        }
                    }
                }
                ui.label(text::note(format!("{} / {}", stats.hp(), stats.max_hp())));
            };
            ui.push_id(&one.id, |ui| layout::ends(ui, name, buttons));
            if let Some(&portion) = self.portions.get(&one.id) {
                all.push((one.id.clone(), Activity::applying(self.portion(portion))));
            }
        }
        if !self.heals {
            text::wrapped(
                ui,
                text::note("Each one’s resistances then apply. Double counts as critical."),
            );
        }
        all
    }
}
