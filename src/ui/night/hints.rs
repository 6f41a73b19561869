//! What best play makes of the choices that are open.

use egui::{Id, Ui};

use super::Scene;
use crate::{
    rules::{
        circus::Move,
        odds::{Advice, Goal, advise},
        words::percent,
    },
    ui::{
        AppHandle,
        background::Memo,
        widgets::{
            field, layout, odds, rule,
            text::{self, Tone},
        },
    },
};

#[derive(Default)]
pub(super) struct Hints {
    /// `None` while hints are off.
    goal: Option<Goal>,
    advice: Memo<((u64, usize), Goal), Vec<Advice>>,
}

/// The choice is remembered between launches.
fn memory() -> Id {
    Id::unique("hints")
}

impl Hints {
    pub(super) fn update(
        &mut self,
        ui: &Ui,
        app: &AppHandle<'_>,
        Scene { evening, .. }: Scene<'_>,
    ) {
        self.goal = ui.data_mut(|data| *data.get_persisted_mut_or(memory(), Some(Goal::Success)));
        let Some(goal) = self.goal else { return self.advice = Memo::default() };
        self.advice.ask(app.jobs, (evening.key, goal), evening, move |evening, cancel| {
            let points = evening.ring.iter().flat_map(|ring| ring.replay.open_moments());
            points.flat_map(|moment| advise(&evening.resolved.bill, moment, goal, cancel)).collect()
        });
    }

    pub(super) fn switch(&mut self, ui: &mut Ui) {
        ui.add_space(crate::ui::theme::space::SMALL);
        layout::ends(
            ui,
            |ui| ui.label(text::eyebrow("Hints")),
            |ui| rule::icon(ui, "best play", "odds"),
        );
        let options =
            [(None, "Off"), (Some(Goal::Success), "Chance"), (Some(Goal::Payout), "Gold")];
        field::segments(ui, &mut self.goal, options);
        ui.data_mut(|data| data.insert_persisted(memory(), self.goal));
    }

    /// The rank of `played`, and what best play reaches after it.
    pub(super) fn chip(&self, ui: &mut Ui, played: Move) {
        let advice =
            self.advice.fresh().and_then(|all| all.iter().find(|advice| advice.choice == played));
        let Some((advice, goal)) = advice.zip(self.goal) else { return };
        let value = match goal {
            Goal::Success => percent(advice.value, 1),
            Goal::Payout => odds::gold(advice.value),
        };
        let chip = match advice.rank {
            1 => text::chip(ui, format!("Best: {value}"), Tone::Good),
            rank => text::chip(ui, format!("No. {rank}: {value}"), Tone::Plain),
        };
        rule::explained(chip, "What this choice leads to, with best play afterwards.", "odds");
    }
}
