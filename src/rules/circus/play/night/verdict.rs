//! How a show ended.

use serde::{Deserialize, Serialize};

use super::{Moment, Night};
use crate::rules::{
    Score,
    circus::{Bill, PerformerId, Scores, Show, ShowContext, ShowOutcome, effects},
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

/// What a show came to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a show’s result")]
pub(crate) struct Verdict {
    pub(crate) scores: FinalScores,
    pub(crate) outcome: ShowOutcome,
    pub(crate) payout: i64,
    /// The Prestige gained.
    pub(crate) prestige: i32,
    /// The Anticipation that the next show starts with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) carry_over: i32,
    /// The indexes of the entries that a correction had left out when the show ended.
    #[serde(default, rename = "unused_deeds", skip_serializing_if = "is_default")]
    pub(crate) unused_entries: Vec<usize>,
}

impl Verdict {
    /// The payout, less what was spent on `show`.
    pub(crate) fn profit(&self, show: &Show) -> i64 {
        self.payout - show.preparation.spent()
    }

    /// More than any scores and tables can pay.
    pub(crate) const LARGEST_PAYOUT: i64 = 100_000_000;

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
        if let Some(scores) = &self.on_paper {
            return Some(self.context.verdict(show, scores.clone()));
        }
        let bill = Bill::new(show, &self.context);
        let replay = self.replay(&bill);
        if !replay.now.state.is_over() {
            return None;
        }
        let verdict = self.context.verdict(show, FinalScores::at(replay.now, &bill));
        Some(Verdict { unused_entries: replay.stale, ..verdict })
    }

    /// Whether today's rules still bring a finished show to its stored result.
    pub(crate) fn replays_to_its_result(&self, show: &Show) -> bool {
        let (Some(stored), Some(replayed)) = (&self.verdict, self.judge(show)) else {
            return false;
        };
        *stored == Verdict { unused_entries: stored.unused_entries.clone(), ..replayed }
    }
}

impl ShowContext {
    /// What `show` comes to if it ends with these `scores`.
    pub(crate) fn verdict(&self, show: &Show, scores: FinalScores) -> Verdict {
        let (excitement, anticipation) = (scores.excitement.get(), scores.anticipation.get());
        let terms = Bill::new(show, self).terms;
        let outcome = terms.outcome(excitement.cmp(&anticipation));
        let carried =
            effects(self.influences_on(show)).map(|(_, effect)| effect.carries_over(anticipation));
        Verdict {
            scores,
            outcome,
            payout: terms.payout(excitement, anticipation),
            prestige: terms.payouts.row(outcome).prestige.get(),
            carry_over: carried.max().unwrap_or(0),
            unused_entries: Vec::new(),
        }
    }
}
