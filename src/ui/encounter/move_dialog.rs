//! One move at length: its text, its odds, and a modifier for this once.

use egui::Ui;

use super::{ability_form::FeatSetup, fight::Actor, move_row, picks::Picks};
use crate::{
    rules::{
        Bonus, Check, Degree, Keyword,
        action::{Action, Against},
        dc_by_level,
        dice::Adjustment,
        encounter::Move,
        words::{Signed, join},
    },
    ui::{
        AppHandle, rolling,
        widgets::{button, dialog, field, layout, prose, text},
    },
};

const TEXT_SIZE: f32 = 13.0;

pub(super) struct MoveDialog {
    pub(super) what: Move,
    /// Its other levels, each with its name.
    pub(super) ways: Vec<(Move, String)>,
    pub(super) adjustment: Adjustment,
}

impl MoveDialog {
    pub(super) fn of(what: Move) -> Self {
        Self { what, ways: Vec::new(), adjustment: Adjustment::default() }
    }

    /// It starts at the DC of the target's level, which Recall Knowledge takes.
    pub(super) fn any_check(level: i32) -> Self {
        Self::of(Move::Check(Check::Perception, Against::Dc(Bonus::new(dc_by_level(level)))))
    }

    /// Says whether the dialog stays open.
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        app: &mut AppHandle<'_>,
        actor: Actor<'_>,
        picks: &mut Picks,
        setup: &mut Option<FeatSetup>,
    ) -> bool {
        let Ok(offer) = actor.area.offer(actor.id, self.what.clone(), &picks.targets) else {
            return false;
        };
        let offer = actor.area.adjusted(actor.id, offer, self.adjustment);
        let title = match self.what {
            Move::Check(..) => "Any check".into(),
            Move::Aid(_) => "Aid".into(),
            _ => offer.action.name.clone(),
        };
        let body = |ui: &mut Ui| {
            self.choices(ui, actor);
            describe(ui, actor, &self.what, &offer.action);
            if offer.is_adjustable() {
                rolling::adjustment_form(ui, &mut self.adjustment);
            }
            if offer.odds.is_ok()
                && (offer.action.reaches_anyone() || offer.casting_at_stake().is_some())
            {
                layout::callout(ui, text::Tone::Plain, |ui| move_row::explain(ui, &offer));
            }
        };
        dialog::show(ui, &title, 480.0, body, |ui, ()| {
            if dialog::confirm_unless(
                ui,
                offer.odds.as_ref().err(),
                move_row::verb(&offer.aimed.what),
            ) {
                picks.mark_used();
                app.take_offer(actor.id, &offer);
            }
            button::item(ui, "Close");
            if let Move::Ability(name) = &offer.aimed.what
                && button::item(ui, "Set it up…")
            {
                *setup = Some(FeatSetup::new(actor.id, actor.creature, name));
            }
        })
    }

    fn choices(&mut self, ui: &mut Ui, actor: Actor<'_>) {
        let stats = actor.creature.stats();
        let checks = || Check::senses_and_saves().chain(stats.sheet.build.skills());
        let mut pick = |check: &mut Check, attacks: Vec<Check>| {
            let rated = checks().chain(attacks).filter_map(|check| {
                let label = format!("{check} {}", Signed(stats.rating(&check)?.0.total()));
                Some((check, label))
            });
            layout::form_row(ui, "Roll", |ui| field::pick(ui, "Check to roll", check, rated));
        };
        match &mut self.what {
            Move::Aid(check) => pick(check, stats.attack_checks()),
            Move::Check(check, against) => {
                pick(check, Vec::new());
                let own = if let Against::Dc(dc) = against {
                    *dc
                } else {
                    Bonus::new(dc_by_level(stats.true_level()))
                };
                let fixed = [
                    (Against::Dc(own), "A DC".to_owned()),
                    (Against::Ac, "The target’s AC".into()),
                ];
                let theirs = Check::standard().map(|check| {
                    (Against::DcOf(check.clone()), format!("The target’s {check} DC"))
                });
                layout::form_row(ui, "Against", |ui| {
                    if let Against::Dc(dc) = against {
                        field::number(ui, "DC", dc);
                    }
                    field::pick(ui, "Against", against, fixed.into_iter().chain(theirs));
                });
            }
            what if self.ways.len() > 1 => {
                layout::form_row(ui, "At", |ui| {
                    field::pick(ui, "Level of the move", what, self.ways.clone())
                });
            }
            _ => {}
        }
    }
}

fn describe(ui: &mut Ui, actor: Actor<'_>, what: &Move, action: &Action) {
    let sheet = &actor.creature.sheet;
    let (reach, description) = match what {
        Move::Cast(cast) => sheet.spell(&cast.spell).map(|spell| {
            (
                vec![spell.range.clone(), spell.area.clone(), spell.duration.clone()],
                spell.description.clone(),
            )
        }),
        Move::Ability(name) => {
            sheet.build.ability(name).map(|ability| (vec![ability.area], ability.description))
        }
        Move::Item(name) => sheet
            .build
            .gear
            .iter()
            .find(|item| item.name == *name)
            .map(|item| (vec![format!("{} left", item.quantity)], item.description.clone())),
        _ => None,
    }
    .unwrap_or_default();
    let dice = action.healing.iter().chain(&action.damage).map(ToString::to_string);
    let facts = [action.cost.to_string()].into_iter().chain(reach).chain(dice);
    text::wrapped(ui, text::muted(join(facts.filter(|fact| !fact.is_empty()), " · ")));
    if !description.is_empty() {
        return prose::show(ui, &description, TEXT_SIZE);
    }
    for &degree in Degree::ALL.iter().rev() {
        let summary = action.outcomes[degree].summary();
        if !summary.is_empty() {
            text::wrapped(ui, text::small(format!("{degree}: {summary}")));
        }
    }
}
