//! Setting tracks and lists by hand. Each change is logged like any other action.

use egui::Ui;

use super::Panel;
use crate::{
    rules::{
        casting::{CasterAction, Correction, Stock, System, Track},
        character::Amount,
    },
    ui::widgets::{Icon, button, field, layout, text},
};

impl Panel<'_, '_, '_> {
    pub(super) fn corrections(&mut self, ui: &mut Ui, system: System) {
        let (flags, counters): (Vec<Track>, Vec<Track>) =
            system.tracks().iter().partition(|track| track.is_flag());
        layout::grid(ui, counters.len(), 170.0, |ui, index| {
            layout::form_row(ui, counters[index].name(), |ui| self.counter(ui, counters[index]));
        });
        for flag in flags {
            self.flag(ui, flag);
        }
        for &stock in system.stocks() {
            self.stock(ui, system, stock);
        }
    }

    pub(super) fn flag(&mut self, ui: &mut Ui, track: Track) {
        let mut is_set = self.caster.track(track) > 0;
        if ui.checkbox(&mut is_set, track.to_string()).changed() {
            self.act(track.correction(is_set.into()));
        }
    }

    /// The number is set once the player lets go of it, so that the log gets one entry.
    fn counter(&mut self, ui: &mut Ui, track: Track) {
        let (id, now) = (ui.make_persistent_id(track.name()), self.caster.track(track));
        let mut draft = ui.data_mut(|data| data.remove_temp(id)).unwrap_or(Amount::new(now));
        let entry = field::number(ui, &format!("Correct {track}"), &mut draft);
        if entry.has_focus() || entry.dragged() {
            ui.data_mut(|data| data.insert_temp(id, draft));
        } else if draft.get().min(track.max()) != now {
            self.act(track.correction(draft.get()));
        }
    }

    fn stock(&mut self, ui: &mut Ui, system: System, stock: Stock) {
        let (_, add) = layout::ends(
            ui,
            |ui| ui.label(text::bold(stock)),
            |ui| button::icon(ui, Icon::PLUS, &format!("Add to “{stock}”")),
        );
        button::menu(&add, |ui| {
            for (place, spell) in self.caster.creature().sheet.spells_of(system) {
                let spell = self.row_of(place, spell).reference();
                if button::item(ui, spell.to_string()) {
                    self.act(CasterAction::Correct(Correction::Add(stock, spell)));
                }
            }
        });
        for (spell, count) in self.caster.tally(stock) {
            let remove = |ui: &mut Ui| {
                button::icon(ui, Icon::MINUS, &format!("Remove {} from “{stock}”", spell.name))
            };
            if layout::ends(ui, |ui| ui.label(format!("{count} × {spell}")), remove).1.clicked() {
                self.act(CasterAction::Correct(Correction::Remove(stock, spell)));
            }
        }
    }
}
