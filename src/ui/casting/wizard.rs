//! Memory Strain, the spells held in mind, the spellbook and scrolls.

use egui::{CollapsingHeader, Ui};

use super::{
    Panel,
    actions::Stakes,
    spells::{Offer, no_spells},
};
use crate::{
    rules::casting::{
        Action, Cast, SpellRef, Stock, System,
        wizard::{self, WizardAction},
    },
    ui::widgets::{button, layout, text},
};

const STRAIN_SHOWN: i32 = 10;

impl Panel<'_, '_, '_> {
    pub(super) fn wizard(&mut self, ui: &mut Ui) {
        let caster = self.caster;
        self.gauge(ui, wizard::STRAIN, STRAIN_SHOWN, &[]);
        // Memorising lengthens all that follows, so the book comes first and keeps its place.
        let book = caster.magic.spells_of(System::Wizard);
        let offers = book.iter().map(|&(place, spell)| Offer {
            place,
            spell,
            remark: String::new(),
            action: Action::Wizard(WizardAction::Memorise(spell.reference())),
        });
        CollapsingHeader::new(text::bold("Spellbook")).default_open(true).show_unindented(
            ui,
            |ui| {
                if book.is_empty() {
                    no_spells(ui);
                }
                self.offers(ui, "Memorise", offers.collect());
            },
        );

        layout::ruled_section(ui, "Held in mind");
        self.stored(ui, wizard::HELD, "Nothing. Memorise a spell from the spellbook.", |spell| {
            Cast::by(System::Wizard, spell)
        });
        let mut is_hurried = self.is_hurried();
        ui.checkbox(&mut is_hurried, text::small("The next is the turn’s third spell, or later"));
        self.drafts.hurried_at = is_hurried.then_some(self.open_sheet.app.revision);

        layout::ruled_section(ui, "Shaken loose");
        let hit = format!("A Tremendous Hit is {} damage or more.", caster.tremendous_damage());
        text::wrapped(ui, text::note(hit));
        self.risky_row(ui, "Tremendous Hit", "Check", Action::Wizard(WizardAction::TremendousHit));
        self.risky_row(ui, "Surprise", "Check", Action::Wizard(WizardAction::Surprise));

        layout::ruled_section(ui, "Scrolls");
        self.stored(ui, wizard::SCROLLS, "None.", Cast::from_scroll);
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
                        Action::Wizard(WizardAction::Scribe(spell.reference())),
                    );
                }
            });
        });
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
            let written = self.caster.magic.spell(&spell);
            let action = self.casting(cast(spell));
            let outlook = self.caster.cast_odds(&action);
            let buttons = |ui: &mut Ui| {
                self.button_with_odds(ui, "Cast", &outlook, action);
                written.inspect(|written| self.dice(ui, written));
            };
            layout::ends(ui, |ui| ui.label(name), buttons);
            if let Some(stakes) = Stakes::of(&outlook) {
                stakes.show(ui);
            }
        }
    }
}
