//! A finished show in words, for paper and for the group's chat.

use std::fmt;

use super::Campaign;
use crate::rules::{
    circus::{Act, Bill, Effect, Show, Verdict},
    words::{Signed, list},
};

pub(crate) struct Recap {
    pub(crate) title: String,
    pub(crate) result: String,
    /// Headings, each with its lines.
    pub(crate) parts: Vec<(String, Vec<String>)>,
}

impl Campaign {
    /// `None` until the show with this index is finished.
    pub(crate) fn recap(&self, index: usize) -> Option<Recap> {
        let show = self.shows.get(index)?;
        let (night, verdict) = (show.night.as_ref()?, show.verdict()?);
        let context = &night.context;
        let bill = Bill::new(show, context);
        let replayed = night.replay(&bill).story();

        let roles = context
            .staffed_roles(show)
            .map(|role| format!("{}: {}", role.name, context.name_of(&show.roles[&role.id])));
        let influences = context
            .influences_on(show)
            .into_iter()
            .filter(|source| context.role(&source.id).is_none());
        let influences = influences.map(|source| {
            format!(
                "{}: {}",
                source.name,
                Effect::describe_all(&source.effects, &|id| context.name_of(id))
            )
        });
        let mut takings = self.aftermath(show, verdict);
        let scores = &verdict.scores;
        let working = if night.replays_to_its_result(show) {
            let sum = bill.terms.working(verdict.outcome, scores.excitement, scores.anticipation);
            format!("The payout is {sum}.")
        } else {
            "What is recorded of this show no longer leads to its result, which stands as it was \
             on the night."
                .into()
        };
        takings.insert(1, working);
        let mut parts = vec![
            ("Takings".into(), takings),
            ("Behind the scenes".into(), roles.chain(influences).collect()),
        ];
        for act in Act::all() {
            let lines = if night.on_paper.is_some() {
                let tricks = bill.billed_in(act).map(|(_, billed)| &billed.member);
                tricks.map(|member| format!("{}: {}", member.name, member.trick_name())).collect()
            } else {
                let told = replayed.iter().filter(|replayed| replayed.act() == act);
                told.map(|replayed| replayed.tell(&bill)).collect()
            };
            parts.push((act.to_string(), lines));
        }
        parts.retain(|(_, lines): &(String, Vec<String>)| !lines.is_empty());
        let result = format!(
            "{}. Excitement {}, Anticipation {}.",
            verdict.headline(),
            scores.excitement,
            scores.anticipation
        );
        Some(Recap { title: show.name.clone(), result, parts })
    }

    /// What a show that ends in `verdict` leaves behind.
    pub(crate) fn aftermath(&self, show: &Show, verdict: &Verdict) -> Vec<String> {
        let name = |id| {
            let remembered = show.night.as_ref().and_then(|night| night.context.member(id));
            remembered.map_or_else(|| self.name_of(id), |member| member.name.clone())
        };
        let (spent, injured) = (show.preparation.spent(), &verdict.scores.injured);
        [
            Some(format!("Payout {} gp, Prestige {}.", verdict.payout, Signed(verdict.prestige))),
            (spent > 0).then(|| format!("{spent} gp went on advertising and stock.")),
            (verdict.carry_over > 0).then(|| {
                format!("The next show starts with {} more Anticipation.", verdict.carry_over)
            }),
            (!injured.is_empty()).then(|| format!("Injured: {}.", list(injured.iter().map(name)))),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}

impl fmt::Display for Recap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n{}", self.title, self.result)?;
        for (heading, lines) in &self.parts {
            writeln!(f, "\n{heading}")?;
            lines.iter().try_for_each(|line| writeln!(f, "• {line}"))?;
        }
        Ok(())
    }
}
