//! Plan the week for me: the search, the plans that it found, and what each would change.

use std::sync::{Arc, PoisonError};

use egui::Ui;

use super::{
    planned_show::PlannedShow,
    search_rows::{Offer, Progress, describe, progress},
};
use crate::{
    rules::{
        Keyword, Ranged,
        circus::{Goal, Kind, Price, Show},
        forecast::Figures,
        keywords,
        search::{
            ABOUT_TURNS, Change, Findings, NoPlan, Objective, SearchRequest, changes, search,
        },
        words::count,
    },
    ui::{
        AppHandle, ShowRevision,
        background::Memo,
        theme::space,
        widgets::{button, dialog, field, layout, text},
    },
};

keywords! {
    enum SearchGoal: "a goal" {
        Profit = "profit", "The most profit";
        Careful = "careful", "Profit at a chance";
        Safest = "safest", "The safest show";
    }
}

/// Dropping it cancels the search.
pub(super) struct SearchDialog {
    goal: SearchGoal,
    least_chance: Ranged<1, 99>,
    budget: Price,
    takes_turns: bool,
    shows_wishes: bool,
    question: Option<(ShowRevision, SearchRequest)>,
    search: Memo<(ShowRevision, SearchRequest), Result<Findings, NoPlan>>,
    progress: Progress,
    /// What the search had when the user stopped it.
    stopped_at: Option<Findings>,
    /// Of the plans on offer.
    selected: usize,
    report: Memo<Show, Report>,
}

/// The selected plan's figures, and what it changes.
struct Report {
    figures: Option<Figures>,
    changes: Vec<Change>,
}

impl SearchDialog {
    pub(super) fn new(planned: &PlannedShow) -> Self {
        Self {
            goal: if planned.resolved.show.goal == Some(Goal::Success) {
                SearchGoal::Safest
            } else {
                SearchGoal::Profit
            },
            least_chance: Ranged::new(90),
            budget: Price::new(planned.circus.purse.try_into().unwrap_or(i32::MAX)),
            takes_turns: true,
            shows_wishes: false,
            question: None,
            search: Memo::default(),
            progress: Progress::default(),
            stopped_at: None,
            selected: 0,
            report: Memo::default(),
        }
    }

    fn request(&self) -> SearchRequest {
        let objective = match self.goal {
            SearchGoal::Profit => Objective::Profit,
            SearchGoal::Careful => {
                Objective::ProfitAtLeast(f64::from(self.least_chance.get()) / 100.0)
            }
            SearchGoal::Safest => Objective::Safest,
        };
        SearchRequest {
            budget: Some(self.budget.get().into()),
            takes_turns: self.takes_turns,
            spotlight: true,
            ..SearchRequest::week(objective)
        }
    }

    fn keep_searching(&mut self, app: &AppHandle<'_>, planned: &Arc<PlannedShow>) {
        let question @ (_, request) = (app.show_revision(), self.request());
        if self.question != Some(question) {
            (self.question, self.progress) = (Some(question), Progress::default());
            (self.stopped_at, self.selected) = (None, 0);
        }
        if self.stopped_at.is_some() {
            return self.search.abandon();
        }
        let progress = Arc::clone(&self.progress);
        self.search.ask(app.jobs, question, planned, move |planned, cancel| {
            search(&planned.circus, &planned.resolved.show, &request, cancel, &|done, best| {
                *progress.lock().unwrap_or_else(PoisonError::into_inner) =
                    Some((done, best.clone()));
            })
        });
    }

    /// Says whether it stays open. `now` is for the plan as it stands.
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        app: &mut AppHandle<'_>,
        planned: &Arc<PlannedShow>,
        now: Option<Figures>,
    ) -> bool {
        let body = |ui: &mut Ui| {
            let found = dialog::steady(ui, |ui| {
                self.form(ui, app, planned);
                self.keep_searching(app, planned);
                ui.separator();
                self.results(ui, app, planned, now)
            });
            (found, app)
        };
        dialog::show(ui, "Plan the week for me", 720.0, body, |ui, (found, app)| {
            let show_id = app.selection.show;
            let is_waiting = found.is_none().then_some("There is no plan to take yet.".to_owned());
            let replaces = dialog::confirm_unless(ui, is_waiting.as_ref(), "Use this plan");
            let may_add = is_waiting.or(app.campaign.shows.may_add_plan(show_id).err());
            let has_a_plan = planned.resolved.show.places().next().is_some();
            let adds = has_a_plan && button::item_unless(ui, may_add, "Add it as a new plan");
            if let Some((show, name)) = found.filter(|_| replaces || adds) {
                app.edit("Plan the week for me", move |campaign| {
                    campaign.shows.take_plan(show_id, &show, adds.then_some(name))
                });
            }
            button::item(ui, "Cancel");
        })
    }

    fn form(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>, planned: &PlannedShow) {
        ui.horizontal_wrapped(|ui| {
            field::segments(ui, &mut self.goal, field::keywords());
            if self.goal == SearchGoal::Careful {
                ui.label("of at least");
                field::number(ui, "Least chance of a good show", &mut self.least_chance);
                ui.label("%");
            }
        });
        ui.horizontal_wrapped(|ui| {
            let purse = planned.circus.purse.max(0);
            if purse > 0 {
                ui.label("Spend at most");
                field::number(ui, "Budget", &mut self.budget);
                ui.label(format!("of {purse} gp"));
                ui.add_space(space::MEDIUM);
            }
            self.budget = Price::new(i64::from(self.budget.get()).min(purse) as i32);
            self.shows_wishes ^=
                field::toggle(ui, self.shows_wishes, "The players’ wishes").clicked();
        });
        ui.horizontal(|ui| {
            text::explained_by(ui.checkbox(&mut self.takes_turns, "Take turns"), ABOUT_TURNS);
            text::clipped(ui, text::note(self.price_of_turns().unwrap_or_default()));
        });
        if self.shows_wishes {
            wishes(ui, app, planned);
        }
    }

    fn price_of_turns(&self) -> Option<String> {
        self.search.fresh()?.as_ref().ok()?.price_of_turns()
    }

    /// The selected plan and a name for it, once there is one.
    fn results(
        &mut self,
        ui: &mut Ui,
        app: &AppHandle<'_>,
        planned: &Arc<PlannedShow>,
        now: Option<Figures>,
    ) -> Option<(Show, String)> {
        let findings = match (&self.stopped_at, self.search.fresh()) {
            (Some(findings), _) | (None, Some(Ok(findings))) => findings,
            (None, Some(Err(reason))) => {
                layout::error(ui, reason);
                return None;
            }
            (None, None) => {
                self.stopped_at = progress(ui, &self.progress);
                return None;
            }
        };
        let title = match (&self.stopped_at, self.goal) {
            (Some(_), _) => "The best so far".into(),
            (None, SearchGoal::Careful) => format!("Profit at {}%", self.least_chance),
            (None, goal) => goal.label().into(),
        };
        let mut offers = vec![(title, &findings.best)];
        offers.extend(
            findings
                .spotlight
                .iter()
                .filter(|found| found.show != findings.best.show)
                .map(|found| (format!("{} on stage", count(found.pcs_on_stage, "PC")), found)),
        );
        let (name, found) = offers[self.selected.min(offers.len() - 1)].clone();
        let new = found.show.clone();
        let known = found.figures_to_show();
        self.report.ask(app.jobs, new.clone(), planned, move |planned, cancel| {
            let forecaster = planned.forecaster(cancel);
            let figures = known.or_else(|| forecaster.close_figures(&new));
            Report { figures, changes: changes(&forecaster, &planned.resolved.show, &new) }
        });

        let report = self.report.fresh();
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 22.0;
        // A chance that is safe in every plan tells none of them apart.
        let shows_chance = offers.iter().any(|(_, found)| !found.figures.is_safe());
        // Or else a plan that skips a turn would seem to beat the best one.
        if offers.iter().any(|(_, found)| found.turns_missed > findings.best.turns_missed) {
            layout::section(ui, "Taking turns");
        }
        for (index, (name, found)) in offers.iter().enumerate() {
            if index == 1 {
                layout::section(ui, "The price of the spotlight");
            }
            let is_selected = index == self.selected;
            let reported = report.and_then(|report| report.figures).filter(|_| is_selected);
            let figures = found.figures_to_show().or(reported);
            if (Offer { name, found, figures, is_selected, shows_chance }).show(ui, planned, now) {
                self.selected = index;
            }
        }
        layout::ruled_section(ui, "What it changes");
        match report {
            Some(report) if report.changes.is_empty() => {
                ui.label("Nothing: that is the plan as it stands.");
            }
            Some(report) => report.changes.iter().for_each(|change| describe(ui, change)),
            None => {
                ui.label(text::note("Working it out…"));
            }
        }
        Some((found.show.clone(), name))
    }
}

fn wishes(ui: &mut Ui, app: &mut AppHandle<'_>, planned: &PlannedShow) {
    let (show, context) = (&planned.resolved.show, &planned.resolved.context);
    let pcs: Vec<_> = context
        .members
        .iter()
        .filter(|member| member.kind == Kind::Pc && context.absence(show, member).is_none())
        .collect();
    for pc in pcs {
        let (id, name) = (pc.id.clone(), &pc.name);
        let form = |wish: &mut _| {
            ui.horizontal(|ui| {
                layout::cell(ui, 200.0, |ui| text::clipped(ui, name));
                ui.spacing_mut().item_spacing.x = space::TINY;
                let wishes = field::keywords().map(|(wish, label)| (Some(wish), label));
                for (option, label) in [(None, "Either")].into_iter().chain(wishes) {
                    if field::toggle(ui, *wish == option, label)
                        .accessible_name(format!("{name}: {label}"))
                        .clicked()
                    {
                        *wish = option;
                    }
                }
            });
        };
        app.form("Change a wish", &pc.wish, form, move |campaign, wish| {
            if let Some(performer) = campaign.troupe.get_mut(&id) {
                performer.wish = wish;
            }
        });
    }
    text::wrapped(
        ui,
        text::note("To keep someone just where they are, pin their card from its menu."),
    );
}
