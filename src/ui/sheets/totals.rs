use egui::Ui;

use super::OpenSheet;
use crate::{
    rules::{
        CreatureId, Modifiers,
        character::{Conditions, Creature, Scope, Sheet, Stat, Stats},
        dice::Attempt,
        words::Number,
    },
    ui::{
        rolling::{self, ShownTotal},
        widgets::{odds, text},
    },
};

/// A creature's numbers, beside what they are when nothing has changed them.
#[derive(Clone, Copy)]
pub(super) struct Totals<'a> {
    pub(super) who: &'a CreatureId,
    pub(super) creature: &'a Creature,
    pub(super) now: Stats<'a>,
    pub(super) usual: Stats<'a>,
}

impl<'a> Totals<'a> {
    pub(super) fn new(
        who: &'a CreatureId,
        creature: &'a Creature,
        at_rest: &'a Sheet,
        none: &'a Conditions,
    ) -> Self {
        let usual = Stats::new(at_rest, creature.level, none);
        Self { who, creature, now: creature.stats(), usual }
    }

    /// How far `total` is from its usual value.
    pub(super) fn change(self, total: impl Fn(Stats<'_>) -> Modifiers) -> i32 {
        total(self.now).total() - total(self.usual).total()
    }

    pub(super) fn roll_button(
        self,
        ui: &mut Ui,
        open_sheet: &mut OpenSheet<'_, '_>,
        name: impl Into<String>,
        number: impl Into<Scope>,
        total: impl Fn(Stats<'_>) -> Modifiers,
    ) {
        let attempt = Attempt::new(name, total(self.now));
        // From these totals, which may be a companion's and not the open sheet's.
        let caveat = self.now.sheet.build.caveat(&number.into());
        let shown =
            ShownTotal { total: attempt.modifiers.total(), change: self.change(total), caveat };
        rolling::check_button(ui, open_sheet.app, self.who, attempt, shown);
    }

    /// A total that is not rolled, which says where it comes from.
    pub(super) fn figure(
        self,
        ui: &mut Ui,
        open_sheet: &OpenSheet<'_, '_>,
        stat: Stat,
        total: impl Fn(Stats<'_>) -> Modifiers,
    ) {
        let modifiers = total(self.now);
        let shown = format!("{}{}", Number(modifiers.total()), open_sheet.mark(stat));
        let label = text::changed(ui, text::display(shown, 20.0), self.change(total));
        explain(text::focusable(ui, label), open_sheet, stat, &modifiers);
    }
}

pub(super) fn explain(
    figure: egui::Response,
    open_sheet: &OpenSheet<'_, '_>,
    stat: Stat,
    modifiers: &Modifiers,
) {
    text::explained(figure, |ui| {
        ui.label(text::bold(format!("{stat} {}", Number(modifiers.total()))));
        odds::sources(ui, modifiers);
        if let Some(caveat) = open_sheet.caveat(stat) {
            ui.label(text::small(format!("To confirm: {caveat}")));
        }
    });
}
