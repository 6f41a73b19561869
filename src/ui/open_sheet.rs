use egui::Ui;

use crate::{
    rules::{
        CreatureId,
        character::{Activity, Scope, Sheet, SheetEffect, Stat},
        circus::Performer,
        dice::{Adjustment, Attempt},
        encounter::Move,
    },
    ui::{
        AppHandle, creature,
        rolling::{self, ShownTotal},
    },
};

/// The app, as the player of one performer uses it.
pub(super) struct OpenSheet<'a, 'd> {
    pub(super) app: &'a mut AppHandle<'d>,
    pub(super) performer: &'a Performer,
}

impl<'a> OpenSheet<'a, '_> {
    pub(super) fn edit(
        &mut self,
        label: impl Into<String>,
        change: impl FnOnce(&mut Performer) + 'static,
    ) {
        let id = self.performer.id.clone();
        self.app.edit(label, move |campaign| {
            if let Some(performer) = campaign.troupe.get_mut(&id) {
                change(performer);
            }
        });
    }

    pub(super) fn edit_sheet(
        &mut self,
        label: impl Into<String>,
        change: impl FnOnce(&mut Sheet) + 'static,
    ) {
        self.edit(label, |performer| {
            if let Some(sheet) = performer.sheet_mut() {
                change(sheet);
            }
        });
    }

    /// [`AppHandle::form`] for a part of the performer.
    pub(super) fn form<T: Clone + PartialEq + 'static>(
        &mut self,
        label: &str,
        current: &T,
        form: impl FnOnce(&mut T),
        put: impl FnOnce(&mut Performer, T) + 'static,
    ) {
        let id = self.performer.id.clone();
        self.app.form(label, current, form, move |campaign, draft| {
            if let Some(performer) = campaign.troupe.get_mut(&id) {
                put(performer, draft);
            }
        });
    }

    /// [`AppHandle::form`] for the part of the sheet that `part` picks, and that is now `current`.
    pub(super) fn sheet_form<T: Clone + PartialEq + 'static>(
        &mut self,
        label: &str,
        current: &T,
        part: impl FnOnce(&mut Sheet) -> &mut T + 'static,
        form: impl FnOnce(&mut T),
    ) {
        self.form(label, current, form, |performer, draft| {
            if let Some(sheet) = performer.sheet_mut() {
                *part(sheet) = draft;
            }
        });
    }

    /// Why `number` may be wrong, if an import left it open.
    pub(super) fn caveat(&self, number: impl Into<Scope>) -> Option<&'a str> {
        self.performer.sheet()?.build.caveat(&number.into())
    }

    /// What follows a number that is still to be confirmed.
    pub(super) fn mark(&self, number: Stat) -> &'static str {
        if self.caveat(number).is_some() { "?" } else { "" }
    }

    /// Plays `activity` for this performer, into the log.
    pub(super) fn undergo(&mut self, activity: Activity) {
        self.app.undergo(&self.who(), activity);
    }

    /// Why they cannot [`Self::undergo`] it now.
    pub(super) fn refusal(&self, activity: &Activity) -> Option<String> {
        self.app.campaign.allows(&self.who(), activity).err()
    }

    pub(super) fn who(&self) -> CreatureId {
        (&self.performer.id).into()
    }

    pub(super) fn make_move(&mut self, what: Move) {
        self.app.make_move(&self.who(), what, Adjustment::default());
    }

    pub(super) fn switch(&mut self, effect: &SheetEffect) {
        let who = self.who();
        creature::switch_effect(self.app, &who, effect);
    }

    pub(super) fn check_button(&mut self, ui: &mut Ui, attempt: Attempt, number: impl Into<Scope>) {
        self.changed_check_button(ui, attempt, number, 0);
    }

    /// For a number that is `change` from its usual value.
    pub(super) fn changed_check_button(
        &mut self,
        ui: &mut Ui,
        attempt: Attempt,
        number: impl Into<Scope>,
        change: i32,
    ) {
        let shown =
            ShownTotal { total: attempt.modifiers.total(), change, caveat: self.caveat(number) };
        rolling::check_button(ui, self.app, &self.who(), attempt, shown);
    }

    /// It shows the attribute's `own` modifier, whatever changes the roll.
    pub(super) fn attribute_button(&mut self, ui: &mut Ui, attempt: Attempt, own: i32) {
        let shown = ShownTotal { total: own, change: 0, caveat: self.caveat(Stat::Attributes) };
        rolling::check_button(ui, self.app, &self.who(), attempt, shown);
    }
}
