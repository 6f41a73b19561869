//! Memory Strain, the spells held in mind, the spellbook and scrolls.

use egui::Ui;

use super::{Control, Panel, SpellRow, SystemUi};
use crate::{
    rules::casting::{
        Cast, CasterAction, System,
        wizard::{HELD, SCROLLS, STRAIN, WizardAction},
    },
    ui::widgets::{button, field, layout, text},
};

const STRAIN_SHOWN: i32 = 10;

pub(super) const UI: SystemUi = SystemUi {
    panel: |panel, ui| panel.wizard(ui),
    control: |_, row| {
        Some(Control::Button(
            "Memorise",
            CasterAction::Wizard(WizardAction::Memorise(row.reference())),
        ))
    },
    spell_fields: |ui, spell| {
        field::maybe_keyword(ui, "How it was learned", &mut spell.learned, "How was it learned?")
    },
    ..SystemUi::PLAIN
};

impl Panel<'_, '_, '_> {
    /// What is held is here and not in the list, so that memorising moves no line of the book.
    fn wizard(&mut self, ui: &mut Ui) {
        let caster = self.caster;
        self.gauge(ui, STRAIN, STRAIN_SHOWN, &[]);

        layout::ruled_section(ui, "Held in mind");
        let held = self.stored_rows(System::Wizard, HELD, |spell| Cast::by(System::Wizard, spell));
        self.stored(ui, &held, "Nothing. Memorise a spell from the list.");

        layout::ruled_section(ui, "Shaken loose");
        let hit = format!("A Tremendous Hit is {} damage or more.", caster.tremendous_damage());
        text::wrapped(ui, text::note(hit));
        self.risky_row(
            ui,
            "Tremendous Hit",
            "Check",
            &CasterAction::Wizard(WizardAction::TremendousHit),
        );
        self.risky_row(ui, "Surprise", "Check", &CasterAction::Wizard(WizardAction::Surprise));

        layout::ruled_section(ui, "Scrolls");
        let scrolls = self.stored_rows(System::Wizard, SCROLLS, Cast::from_scroll);
        self.stored(ui, &scrolls, "None.");
        self.scroll_menu(ui);
    }

    fn stored(&mut self, ui: &mut Ui, rows: &[SpellRow<'_>], if_empty: &str) {
        if rows.is_empty() {
            text::wrapped(ui, text::note(if_empty));
        }
        for row in rows {
            // A search that is out of sight hides nothing.
            if self.drafts.shows_systems || self.drafts.filter.finds(row) {
                self.spell_row(ui, row);
            }
        }
    }

    fn scroll_menu(&mut self, ui: &mut Ui) {
        let book = self.caster.creature().sheet.spells_of(System::Wizard);
        let refusal = book.is_empty().then_some("The spellbook is empty.");
        let opener = button::unless(ui, refusal, |ui| ui.button("Make a scroll…"));
        button::menu(&opener, |ui| {
            ui.set_width(320.0);
            ui.label(text::note("At the level that is picked in the list."));

            for (place, spell) in book {
                let spell = self.row_of(place, spell).reference();
                self.action_row(
                    ui,
                    &spell.to_string(),
                    "Make",
                    &CasterAction::Wizard(WizardAction::Scribe(spell)),
                );
            }
        });
    }
}
