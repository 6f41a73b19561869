//! How a show ended.

use serde::{Deserialize, Serialize};

use super::{Moment, Night};
use crate::rules::{
    Score,
    circus::{Bill, Effect, Outcome, PerformerId, Scores, Show, ShowContext, effects},
    is_default,
};

/// All that is recorded of a show played on paper.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FinalScores {
    pub(crate) excitement: Score,
    pub(crate) anticipation: Score,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) injured: Vec<PerformerId>,
}

impl FinalScores {
    /// If the show ended at this point.
    pub(crate) fn at(Moment { state, scores }: Moment, bill: &Bill) -> Self {
        let mut injured: Vec<_> =
            state.injured.iter().map(|slot| bill[slot].member.id.clone()).collect();
        injured.sort_unstable();
        injured.dedup();
        Self { injured, ..scores.into() }
    }
}

impl From<Scores> for FinalScores {
    fn from(scores: Scores) -> Self {
        Self {
            excitement: Score::new(scores.excitement),
            anticipation: Score::new(scores.anticipation),
            injured: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub(crate) scores: FinalScores,
    pub(crate) outcome: Outcome,
    pub(crate) payout: i64,
    /// The Prestige gained.
    pub(crate) prestige: i32,
    /// The Anticipation that the next show starts with.
    pub(crate) carry_over: i32,
}

impl Verdict {
    /// A tie is always called one, whatever it counts as.
    pub(crate) fn headline(&self) -> String {
        if self.scores.excitement == self.scores.anticipation {
            format!("A tie: {}", self.outcome.to_string().to_lowercase())
        } else {
            self.outcome.to_string()
        }
    }
}

impl Night {
    /// `None` until the last trick is over.
    pub(crate) fn judge(&self, show: &Show) -> Option<Verdict> {
        let played = || {
            let bill = Bill::lenient(show, &self.context);
            let end = Some(self.replay(&bill).now).filter(|now| now.state.is_over())?;
            Some(FinalScores::at(end, &bill))
        };
        let scores = self.on_paper.clone().or_else(played)?;
        Some(self.context.verdict(show, scores))
    }
}

impl ShowContext {
    /// What `show` comes to if it ends with these `scores`.
    pub(crate) fn verdict(&self, show: &Show, scores: FinalScores) -> Verdict {
        let (excitement, anticipation) = (scores.excitement.get(), scores.anticipation.get());
        let terms = Bill::lenient(show, self).terms;
        let outcome = terms.outcome(excitement.cmp(&anticipation));
        let shares = effects(&self.influences_on(show))
            .filter_map(|(_, effect)| match effect {
                Effect::CarryOver(percent) => Some(percent.get()),
                _ => None,
            })
            .max();
        Verdict {
            scores,
            outcome,
            payout: terms.payout(excitement, anticipation),
            prestige: terms.payouts.row(outcome).prestige.get(),
            carry_over: anticipation.max(0) * shares.unwrap_or(0) / 100,
        }
    }
}
