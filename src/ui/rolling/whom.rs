//! Making a move, and asking whom it is for.

use egui::{Button, Ui};

use super::Rolling;
use crate::{
    campaign::Procedure,
    rules::{
        CreatureId, Keyword,
        action::{Cover, Sight, Target},
        dice::Adjustment,
        encounter::{AimedMove, Area, Move, Offer},
    },
    ui::{
        AppHandle,
        theme::space,
        widgets::{
            button, dialog, layout,
            text::{self, Tone},
        },
    },
};

impl AppHandle<'_> {
    /// For a sheet, where no one is picked.
    pub(in crate::ui) fn make_move(
        &mut self,
        who: &CreatureId,
        what: Move,
        adjustment: Adjustment,
    ) {
        let area = self.campaign.area(&[who]);
        match area.offer(who, what, &[]) {
            Ok(offer) => self.take_offer(who, &area.adjusted(who, offer, adjustment)),
            Err(reason) => self.notify(reason),
        }
    }

    /// With no foe about, what is meant for one is left to the table.
    pub(in crate::ui) fn take_offer(&mut self, who: &CreatureId, offer: &Offer) {
        let area = self.campaign.area(&[who]);
        if offer.asks_whom && offer.odds.is_ok() && !area.side(who, offer.action.helps()).is_empty()
        {
            let dialog = WhomDialog { who: who.clone(), offer: offer.clone(), area };
            self.selection.rolling = Some(Rolling::Whom(Box::new(dialog)));
        } else {
            self.play(Procedure::Move(who.clone(), offer.aimed.clone()));
        }
    }
}

pub(crate) struct WhomDialog {
    who: CreatureId,
    offer: Offer,
    area: Area,
}

impl WhomDialog {
    pub(super) fn show(self: Box<Self>, ui: &Ui, app: &mut AppHandle<'_>) {
        let (action, mut chosen) = (&self.offer.action, None);
        let title = format!("{}: on whom?", action.name);
        let is_open = dialog::show(
            ui,
            &title,
            380.0,
            |ui| self.sides(ui),
            |ui, targets| {
                chosen = targets;
                button::item(ui, "Cancel");
                if ui
                    .button("On no one here")
                    .on_hover_text("Rolls it, and leaves the rest to the table.")
                    .clicked()
                {
                    chosen = Some(Vec::new());
                }
            },
        );
        let Some(targets) = chosen else {
            app.selection.rolling = is_open.then_some(Rolling::Whom(self));
            return;
        };
        if !action.helps() {
            app.selection.aimed_at = Some(targets.clone());
        }
        app.play(Procedure::Move(self.who, AimedMove { targets, ..self.offer.aimed }));
    }

    /// The likelier side comes first.
    fn sides(&self, ui: &mut Ui) -> Option<Vec<Target>> {
        let (action, mut chosen) = (&self.offer.action, None);
        button::as_entries(ui);
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), |ui| {
            for is_own in [action.helps(), !action.helps()] {
                let side = self.area.side(&self.who, is_own);
                let Some(first) = side.first() else { continue };
                let (heading, all) = if first.id.is_an_enemy() {
                    ("Enemies", "On all enemies")
                } else {
                    ("The party", "On the whole party")
                };
                layout::section(ui, heading);
                if let Some(one) = entries(ui, &self.area, &side, "On") {
                    chosen = Some(vec![one.into()]);
                }
                if side.len() > 1
                    && !action.has_one_target()
                    && ui.button(text::bold(all)).clicked()
                {
                    chosen = Some(side);
                }
            }
        });
        chosen
    }
}

/// An entry for each of `targets`, with their HP. Returns the one that was pressed.
pub(in crate::ui) fn entries(
    ui: &mut Ui,
    area: &Area,
    targets: &[Target],
    verb: &str,
) -> Option<CreatureId> {
    const HP_WIDTH: f32 = 84.0;
    let mut chosen = None;
    for Target { id, .. } in targets {
        let Ok(creature) = area.scene.get(id) else { continue };
        let hp = text::note(format!("{} / {}", creature.stats().hp(), creature.stats().max_hp()));
        let label = format!("{verb} {}", creature.name);
        let shown = text::numbered(ui, &label, HP_WIDTH, |words| words.into());
        if ui.add(Button::new(shown).right_text(hp).truncate()).accessible_name(&label).clicked() {
            chosen = Some(id.clone());
        }
    }
    chosen
}

/// Where `target` stands: flanked, in cover, concealed. A click on the last two goes on to the next
/// degree.
pub(in crate::ui) fn footing(ui: &mut Ui, target: &mut Target) {
    fn step<K: Keyword + Default>(ui: &mut Ui, name: &str, value: &mut K) {
        let is_on = *value != K::default();
        let (label, tone) = if is_on {
            (format!("✓ {}", value.label()), Tone::Good)
        } else {
            (format!("○ {name}"), Tone::Plain)
        };
        let next = K::ALL.iter().copied().skip_while(|one| one != value).nth(1).unwrap_or_default();
        let chip =
            button::chip(ui, label, tone).accessible_name(format!("{name}: {}", value.label()));
        if chip.on_hover_text(format!("Click for: {}", next.label())).clicked() {
            *value = next;
        }
    }
    let mut switches: [fn(&mut Ui, &mut Target); 3] = [
        |ui, target| target.flanked ^= button::switch(ui, target.flanked, "Flanked").clicked(),
        |ui, target| step::<Cover>(ui, "Cover", &mut target.cover),
        |ui, target| step::<Sight>(ui, "Concealed", &mut target.sight),
    ];
    if ui.layout().prefer_right_to_left() {
        switches.reverse();
    }
    ui.spacing_mut().item_spacing.x = space::TINY;
    switches.into_iter().for_each(|switch| switch(ui, target));
}
