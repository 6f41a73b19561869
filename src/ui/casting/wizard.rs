//! Memory Strain, the spells held in mind, the spellbook and scrolls.

use egui::Ui;

use super::{
    Panel,
    actions::worst,
    spells::{Offer, no_spells},
};
use crate::{
    rules::{
        casting::{Action, Cast, Stock, System, Track},
        character::SpellRef,
    },
    ui::widgets::{button, layout, text},
};

const STRAIN_SHOWN: i32 = 10;

impl Panel<'_, '_, '_> {
    pub(super) fn wizard(&mut self, ui: &mut Ui) {
        let caster = self.caster;
        self.gauge(ui, Track::Strain, STRAIN_SHOWN, &[]);
        let (hit, strain) = (caster.tremendous_damage(), caster.track(Track::Strain));
        text::wrapped(
            ui,
            text::note(format!(
                "A hit of {hit} or more calls for an Intelligence Check, DC {strain}."
            )),
        );
        self.risky_row(ui, "Tremendous Hit", "Check", Action::TremendousHit);
        self.action_row(ui, "Surprise", "Check", Action::Surprise);

        layout::ruled_section(ui, "Held in mind");
        self.stored(ui, Stock::Held, "Nothing. Memorise a spell from the spellbook.", |spell| {
            Cast::by(System::Wizard, spell)
        });
        let mut is_hurried = self.is_hurried();
        ui.checkbox(&mut is_hurried, text::small("The next is the turn’s third spell, or later"));
        self.drafts.hurried_at = is_hurried.then_some(self.seat.desk.revision);

        layout::ruled_section(ui, "Spellbook");
        let book = caster.character.sheet.spells_of(System::Wizard);
        if book.is_empty() {
            no_spells(ui);
        }
        let offers = book.iter().map(|&(place, spell)| Offer {
            place,
            spell,
            remark: String::new(),
            action: Action::Memorise(spell.reference()),
        });
        self.offers(ui, "Memorise", offers.collect());

        layout::ruled_section(ui, "Scrolls");
        self.stored(ui, Stock::Scrolls, "None.", Cast::from_scroll);
        let opener =
            button::unless(ui, book.is_empty().then_some("The spellbook is empty."), |ui| {
                ui.button("Make a scroll…")
            });
        button::menu(&opener, |ui| {
            ui.set_width(300.0);
            egui::ScrollArea::vertical().show(ui, |ui| {
                for (_, spell) in &book {
                    self.action_row(
                        ui,
                        &spell.reference().to_string(),
                        "Make",
                        Action::Scribe(spell.reference()),
                    );
                }
            });
        });
    }

    fn risky_row(&mut self, ui: &mut Ui, name: &str, label: &str, action: Action) {
        let risk = worst(&self.caster.forecast(&action));
        self.action_row(ui, name, label, action);
        if let Some(risk) = risk {
            text::wrapped(ui, text::note(risk));
        }
    }

    fn stored(
        &mut self,
        ui: &mut Ui,
        stock: Stock,
        if_empty: &str,
        cast: impl Fn(SpellRef) -> Cast,
    ) {
        let tally = self.caster.tally(stock);
        if tally.is_empty() {
            text::wrapped(ui, text::note(if_empty));
        }
        for (spell, count) in tally {
            let name = if count > 1 { format!("{spell} × {count}") } else { spell.to_string() };
            self.risky_row(ui, &name, "Cast", self.casting(cast(spell)));
        }
    }
}
