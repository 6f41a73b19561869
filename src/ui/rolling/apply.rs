//! The dialog that applies damage or healing from the log to anyone here.

use std::collections::HashMap;

use egui::Ui;

use super::Rolling;
use crate::{
    campaign::Procedure,
    rules::{
        CreatureId, Keyword,
        character::{Activity, Share},
        dice::Damage,
    },
    ui::{
        AppHandle,
        widgets::{button, dialog, field, layout, text},
    },
};

pub(crate) struct ApplyDialog {
    name: String,
    /// Already rolled.
    damage: Damage,
    heals: bool,
    shares: HashMap<CreatureId, Share>,
}

impl ApplyDialog {
    pub(super) fn new(name: &str, damage: Damage) -> Self {
        Self { name: name.into(), heals: damage.is_healing(), damage, shares: HashMap::new() }
    }

    fn share(&self, share: Share) -> Damage {
        let whole = if self.heals { self.damage.as_healing() } else { self.damage.clone() };
        share.of(&whole).unwrap_or_else(|| 0.into())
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

    fn form(&mut self, ui: &mut Ui, app: &AppHandle<'_>) -> Vec<(CreatureId, Activity)> {
        text::wrapped(ui, text::bold(&self.damage));
        if self.damage.plain().is_some() {
            field::segments(ui, &mut self.heals, [(false, "As damage"), (true, "As healing")]);
        }
        let open = app.selection.performer.as_ref().map(CreatureId::from);
        let party = app.campaign.area(&Vec::from_iter(&open)).scene.members;
        if party.is_empty() {
            ui.label(text::muted("No one has a sheet yet."));
        }
        let shares = if self.heals {
            &[Share::Whole][..]
        } else {
            &[Share::Double, Share::Whole, Share::Half]
        };
        self.shares.retain(|_, share| shares.contains(share));
        if let [only] = &party[..]
            && app.campaign.may_roll(&only.id).is_ok()
        {
            self.shares.entry(only.id.clone()).or_insert(Share::Whole);
        }
        let mut all = Vec::new();
        for one in party {
            let stats = one.creature.stats();
            let name = |ui: &mut Ui| ui.label(&one.creature.name);
            let buttons = |ui: &mut Ui| {
                for &share in shares {
                    let is_on = self.shares.get(&one.id) == Some(&share);
                    let verb = if self.heals { "Heal" } else { share.label() };
                    let label = format!("{verb} {}", self.share(share).amount());
                    let add = |ui: &mut Ui| {
                        let button = egui::Button::new(label)
                            .selected(is_on)
                            .min_size(egui::vec2(76.0, 0.0));
                        ui.add(button).accessible_name(format!("{share} to {}", one.creature.name))
                    };
                    if button::unless(ui, app.campaign.may_roll(&one.id).err(), add).clicked() {
                        if is_on {
                            self.shares.remove(&one.id);
                        } else {
                            self.shares.insert(one.id.clone(), share);
                        }
                    }
                }
                ui.label(text::note(format!("{} / {}", stats.hp(), stats.max_hp())));
            };
            ui.push_id(&one.id, |ui| layout::ends(ui, name, buttons));
            if let Some(&share) = self.shares.get(&one.id) {
                all.push((one.id, Activity::applying(self.share(share))));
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
