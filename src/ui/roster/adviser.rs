//! The dialog that ranks a trick's checks and traits by what each would add to a show.

use egui::{Button, Ui};

use crate::{
    rules::{
        adviser::{RatedTrick, TrickAdvice},
        circus::{Performer, Trick},
        words::{Signed, list},
    },
    ui::{
        AppHandle,
        background::Memo,
        theme::space,
        widgets::{
            button, dialog, layout, odds,
            text::{self, Tone},
        },
    },
};

/// A smaller gain than this is within what the estimate can tell apart.
const LEAST_GAIN: f64 = 0.05;

/// Dropping it stops the work.
#[derive(Default)]
pub(super) struct Adviser {
    advice: Memo<u64, Result<TrickAdvice, String>>,
}

impl Adviser {
    /// Says whether it stays open.
    pub(super) fn show(&mut self, ui: &Ui, app: &mut AppHandle<'_>, performer: &Performer) -> bool {
        let id = performer.id.clone();
        self.advice.ask(app.jobs, app.revision, app.campaign, move |campaign, cancel| {
            campaign.trick_advice(&id, cancel).map_err(|error| error.to_string())
        });
        let mut chosen = None;
        let body = |ui: &mut Ui| match self.advice.latest() {
            None => {
                ui.label(text::muted("Trying each design in a show…"));
            }
            Some(Err(reason)) => layout::error(ui, reason),
            Some(Ok(advice)) => {
                let is_fresh = self.advice.fresh().is_some();
                chosen = ui.add_enabled_ui(is_fresh, |ui| rankings(ui, performer, advice)).inner;
            }
        };
        let title = format!("A trick for {}", performer.name);
        let is_open = dialog::show(ui, &title, 620.0, body, |ui, ()| {
            dialog::confirm(ui, "Close");
        });
        if let Some(trick) = chosen {
            let redesigned = Performer { trick: Some(trick), ..performer.clone() };
            app.edit("Redesign a trick", |campaign| campaign.put_performer(redesigned));
        }
        is_open
    }
}

/// The design that was picked, if one was.
fn rankings(ui: &mut Ui, performer: &Performer, advice: &TrickAdvice) -> Option<Trick> {
    let TrickAdvice { current, best, checks, traits } = advice;
    let mut chosen = None;
    layout::card(ui, |ui| summary(ui, "As it is", current, |_| {}));
    layout::callout(ui, Tone::Good, |ui| {
        let is_better = best.adds > current.adds + LEAST_GAIN;
        let refusal = (!is_better).then_some("The trick is as good as any that was found.");
        summary(ui, "The best found", if is_better { best } else { current }, |ui| {
            if button::unless(ui, refusal, |ui| ui.button("Use this design")).clicked() {
                chosen = Some(best.trick.clone());
            }
        });
    });
    text::wrapped(
        ui,
        text::note(
            "Estimates of a show’s mean profit, against a week with them off stage. Below is what \
             each single change would gain or cost; click one to make it.",
        ),
    );
    ui.columns(2, |columns| {
        layout::section(&mut columns[0], "Checks");
        for (check, rated) in checks {
            let total = performer.modifiers_for(check).map_or(0, |modifiers| modifiers.total());
            let label = format!("{check} {}", Signed(total));
            if change(&mut columns[0], &label, rated, current) {
                chosen = Some(rated.trick.clone());
            }
        }
        layout::section(&mut columns[1], "Traits");
        for (held, rated) in traits {
            if change(&mut columns[1], &held.to_string(), rated, current) {
                chosen = Some(rated.trick.clone());
            }
        }
    });
    chosen
}

fn summary(ui: &mut Ui, heading: &str, rated: &RatedTrick, action: impl FnOnce(&mut Ui)) {
    ui.spacing_mut().item_spacing.y = space::TINY;
    let worth = |ui: &mut Ui| {
        ui.label(text::eyebrow(heading));
        ui.label(odds::signed_change(ui, rated.adds, " gp a show"));
    };
    layout::ends(ui, worth, action);
    text::wrapped(ui, design(&rated.trick));
}

/// `Acrobatics and Arcana, with Fire`.
fn design(trick: &Trick) -> String {
    match &trick.traits[..] {
        [] => list(&trick.checks),
        traits => format!("{}, with {}", list(&trick.checks), list(traits)),
    }
}

/// One row of a ranking. Says whether it was clicked.
fn change(ui: &mut Ui, label: &str, rated: &RatedTrick, current: &RatedTrick) -> bool {
    ui.spacing_mut().item_spacing.y = 0.0;
    let is_held = rated.trick == current.trick;
    let figure = if is_held {
        text::note("has it")
    } else {
        odds::signed_change(ui, rated.adds - current.adds, " gp")
    };
    let row = Button::selectable(is_held, label).right_text(figure).truncate();
    let row = ui.add(row.min_size(egui::vec2(ui.available_width(), 0.0)));
    let row = text::explained(row.accessible_name(format!("Use {label}")), |ui| {
        ui.label(design(&rated.trick));
    });
    row.clicked() && !is_held
}
