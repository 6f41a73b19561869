//! The dialog in which a player's idea becomes a trick: they pick the traits, and see how it goes.

use egui::{Button, Ui};

use super::trick_designer;
use crate::{
    campaign::Campaign,
    rules::{
        adviser::{Idea, RatedCheck, TrickFigures},
        circus::{Performer, Trait, Trick},
        words::{Signed, count, list, mean, percent},
    },
    ui::{
        AppHandle,
        background::Cached,
        widgets::{button, dialog, field, layout, text},
    },
};

/// Of a large troupe, the best are enough to compare with.
const MOST_COMPARED: usize = 12;

pub(super) struct Adviser {
    idea: Idea,
    checks: Cached<Vec<Trait>, Vec<RatedCheck>>,
    figures: Cached<Trick, Option<TrickFigures>>,
    troupe: Cached<u64, Vec<(String, TrickFigures)>>,
}

impl Adviser {
    pub(super) fn new(performer: &Performer) -> Self {
        Self {
            idea: Idea::new(performer),
            checks: Cached::default(),
            figures: Cached::default(),
            troupe: Cached::default(),
        }
    }

    /// Says whether it stays open.
    pub(super) fn show(&mut self, ui: &Ui, app: &mut AppHandle<'_>, performer: &Performer) -> bool {
        let (campaign, revision) = (app.campaign, app.revision);
        let body = |ui: &mut Ui| {
            dialog::steady(ui, |ui| self.body(ui, campaign, revision, performer));
            self.idea.trick().clone()
        };
        dialog::show(
            ui,
            &format!("A trick for {}", performer.creature.name),
            660.0,
            body,
            |ui, trick| {
                let refusal = trick.checks.is_empty().then_some("It needs a check.");
                if dialog::confirm_unless(ui, refusal, "Use this trick") {
                    let redesigned = Performer { trick: Some(trick), ..performer.clone() };
                    app.edit("Redesign a trick", |campaign| campaign.put_performer(redesigned));
                }
                button::item(ui, "Cancel");
            },
        )
    }

    fn body(&mut self, ui: &mut Ui, campaign: &Campaign, revision: u64, performer: &Performer) {
        let (level, rules) = (performer.creature.level, campaign.circus_rules);
        let (most_checks, most_traits) = Trick::limits(level);
        layout::section(
            ui,
            &format!("What is the trick about? Pick {}", count(most_traits, "trait")),
        );
        trick_designer::trait_row(ui, |ui| {
            for wanted in trick_designer::traits_by_name().filter(|wanted| wanted.is_chosen()) {
                let toggle = field::toggle(ui, self.idea.trick().has(wanted), wanted);
                if toggle.accessible_name(format!("The idea is {wanted}")).clicked() {
                    self.idea.toggle_trait(wanted, level);
                }
            }
        });
        let traits = self.idea.trick().chosen_traits().collect();
        let checks = self.checks.get(traits, || self.idea.rated_checks(performer, rules));
        self.idea.follow(&checks, level);
        let trick = self.idea.trick().clone();
        let figures =
            *self.figures.get(trick.clone(), || TrickFigures::of(performer, &trick, rules));
        let troupe = self.troupe.get(revision, || others(campaign, performer));

        layout::grid(ui, 2, 280.0, |ui, column| {
            if column == 0 {
                layout::section(ui, &format!("Pick {}", count(most_checks, "check")));
                if let Some(picked) = check_list(ui, &checks, &trick) {
                    self.idea.toggle_check(picked.check.clone(), level);
                    ui.request_repaint();
                }
                return;
            }
            layout::section(ui, "Beside the troupe");
            compare(ui, &trick, figures, &troupe);
            for role in campaign.roles.all().iter().filter(|role| role.names_a_trait_of(&trick)) {
                let rule = role.summary(&|id| campaign.troupe.name_of(id));
                text::wrapped(ui, text::note(format!("{}: {rule}", role.name)));
            }
        });
    }
}

/// Each other trick of the troupe, the most exciting first.
fn others(campaign: &Campaign, performer: &Performer) -> Vec<(String, TrickFigures)> {
    let rate = |one: &Performer| {
        Some((
            one.creature.name.clone(),
            TrickFigures::of(one, one.trick.as_ref()?, campaign.circus_rules)?,
        ))
    };
    let others = campaign.troupe.iter().filter(|one| !one.retired && one.id != performer.id);
    let mut rated: Vec<_> = others.filter_map(|one| rate(one)).collect();
    rated.sort_by(|(_, one), (_, other)| other.excitement.total_cmp(&one.excitement));
    rated.truncate(MOST_COMPARED);
    rated
}

/// `65% · 0.6`.
fn in_short(figures: &TrickFigures) -> String {
    format!("{} · {}", percent(figures.chance, 0), mean(figures.excitement))
}

/// Those that suit the idea come first. Returns the one that was clicked.
fn check_list<'a>(ui: &mut Ui, checks: &'a [RatedCheck], trick: &Trick) -> Option<&'a RatedCheck> {
    if checks.is_empty() {
        layout::error(ui, "Give them a modifier or a sheet first.");
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let (suited, others): (Vec<_>, Vec<_>) = checks.iter().partition(|one| one.suits.is_some());
    let mut picked = None;
    for rated @ RatedCheck { check, suits, figures } in suited.into_iter().chain(others) {
        let suits = suits.map(|held| format!(", suits {held}")).unwrap_or_default();
        let label = format!("{check} {}{suits}", Signed(figures.modifier));
        let row = Button::selectable(trick.checks.contains(check), &label)
            .right_text(text::small(in_short(figures)));
        let row = ui.add(row.truncate().min_size(egui::vec2(ui.available_width(), 0.0)));
        if row.accessible_name(format!("Use {label}")).clicked() {
            picked = Some(rated);
        }
    }
    picked
}

fn compare(
    ui: &mut Ui,
    trick: &Trick,
    own: Option<TrickFigures>,
    troupe: &[(String, TrickFigures)],
) {
    layout::callout(ui, text::Tone::Good, |ui| {
        let design = match &trick.traits[..] {
            [] => list(&trick.checks),
            traits => format!("{}, with {}", list(&trick.checks), list(traits)),
        };
        let Some(own) = own else { return drop(ui.label("It needs a check.")) };
        text::wrapped(ui, text::bold(design));
        for &held in &trick.traits {
            if let Some(reason) = trick.requires(held) {
                text::wrapped(ui, text::note(format!("It has {held}, since {reason}.")));
            }
        }
        layout::figure(ui, "First check succeeds", percent(own.chance, 0));
        layout::figure(ui, "Mean Excitement a turn", mean(own.excitement));
    });
    ui.spacing_mut().interact_size.y = 16.0;
    for (name, figures) in troupe {
        layout::ends(ui, |ui| ui.label(name), |ui| ui.label(text::small(in_short(figures))));
    }
    text::wrapped(
        ui,
        text::note(
            "Each is the first check’s chance, and the mean Excitement of a turn with no help, rolling only the checks that pay.",
        ),
    );
}
