//! The dialog that ranks a trick's checks and traits by what each would add to a show.

use egui::{Button, Ui};

use crate::{
    rules::{
        adviser::{RatedTrick, TrickAdvice},
        circus::{Performer, Role, Trick},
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
        let body = |ui: &mut Ui| {
            dialog::steady(ui, |ui| match self.advice.latest() {
                None => {
                    ui.label(text::muted("Trying each design in a show…"));
                    None
                }
                Some(Err(reason)) => {
                    layout::error(ui, reason);
                    None
                }
                Some(Ok(advice)) => {
                    let is_fresh = self.advice.fresh().is_some();
                    ui.add_enabled_ui(is_fresh, |ui| {
                        rankings(ui, performer, advice, &app.campaign.roles.all())
                    })
                    .inner
                }
            })
        };
        let best = match self.advice.fresh() {
            Some(Ok(advice)) => {
                improvement(performer, advice).ok_or("The trick is as good as any that was found.")
            }
            _ => Err("There is no design to take yet."),
        };
        let (title, mut chosen) = (format!("A trick for {}", performer.name), None);
        let is_open = dialog::show(ui, &title, 620.0, body, |ui, changed| {
            let takes_the_best = dialog::confirm_unless(ui, best.err(), "Use the best design");
            chosen =
                best.ok().filter(|_| takes_the_best).map(|best| best.trick.clone()).or(changed);
            button::item(ui, "Close");
        });
        if let Some(trick) = chosen {
            let redesigned = Performer { trick: Some(trick), ..performer.clone() };
            app.edit("Redesign a trick", |campaign| campaign.put_performer(redesigned));
        }
        is_open
    }
}

/// The best design, unless the performer's own is as good.
fn improvement<'a>(performer: &Performer, advice: &'a TrickAdvice) -> Option<&'a RatedTrick> {
    let TrickAdvice { current, best, .. } = advice;
    if best.adds > current.adds + LEAST_GAIN {
        return Some(best);
    }
    (performer.trick.as_ref() != Some(&current.trick)).then_some(current)
}

/// The single change that was picked, if one was.
fn rankings(
    ui: &mut Ui,
    performer: &Performer,
    advice: &TrickAdvice,
    roles: &[Role],
) -> Option<Trick> {
    let TrickAdvice { current, checks, traits, .. } = advice;
    let mut chosen = None;
    let is_theirs = performer.trick.as_ref() == Some(&current.trick);
    let best = improvement(performer, advice).unwrap_or(current);
    layout::callout(ui, if best.adds > 0.0 { Tone::Good } else { Tone::Plain }, |ui| {
        summary(ui, "The best found", best);
        for role in roles.iter().filter(|role| role.names_a_trait_of(&best.trick)) {
            text::wrapped(ui, text::note(format!("{}: {}", role.name, role.description)));
        }
    });
    layout::callout(ui, Tone::Plain, |ui| {
        summary(ui, if is_theirs { "As it is" } else { "A start, with their best check" }, current)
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

fn summary(ui: &mut Ui, heading: &str, rated: &RatedTrick) {
    ui.spacing_mut().item_spacing.y = space::TINY;
    layout::ends(
        ui,
        |ui| ui.label(text::eyebrow(heading)),
        |ui| ui.label(odds::signed_change(ui, rated.adds, " gp a show")),
    );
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
        text::note("in it")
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
