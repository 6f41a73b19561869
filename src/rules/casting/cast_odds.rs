//! What an action may come to, before any die is rolled.

use std::fmt;

use crate::rules::{Degree, DegreeOdds, Keyword, dice::Attempt, words::percent};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CastResult {
    /// How good it is, on the scale of a check.
    pub(crate) degree: Degree,
    pub(crate) chance: f64,
    pub(crate) text: String,
}

/// Something grave that several outcomes share, successes among them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Danger {
    chance: f64,
    event: String,
}

impl fmt::Display for Danger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} of the time.", self.event, percent(self.chance, 0))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct CastOdds {
    /// What is rolled, in words.
    pub(crate) roll: String,
    pub(crate) dc: Option<i32>,
    /// Only what can happen, worst first. The chances add up to 1.
    pub(crate) outcomes: Vec<CastResult>,
    /// What can happen besides, whatever the outcome.
    pub(crate) risks: Vec<String>,
    pub(crate) danger: Option<Danger>,
}

impl CastOdds {
    /// Nothing is rolled.
    pub(super) fn certain(text: impl Into<String>) -> Self {
        Self::default().or(Degree::Success, 1.0, text)
    }

    /// A check, with what each degree brings, worst first. Without one it is a success.
    pub(super) fn of(attempt: Option<&Attempt>, texts: [impl Into<String>; 4]) -> Self {
        let odds = attempt.and_then(Attempt::odds);
        let odds = odds.unwrap_or_else(|| DegreeOdds::by_face(|_| Degree::Success));
        let dc = attempt.and_then(|attempt| attempt.dc);
        let roll = attempt.map(Attempt::to_string).unwrap_or_default();
        let outcomes = odds.iter().zip(texts);
        outcomes
            .fold(Self { roll, dc, ..Self::default() }, |cast_odds, ((degree, chance), text)| {
                cast_odds.or(degree, chance, text)
            })
    }

    /// [`Self::of`], asking `text` what each degree brings.
    pub(super) fn by_degree<T: Into<String>>(
        attempt: &Attempt,
        text: impl Fn(Degree) -> T,
    ) -> Self {
        Self::of(Some(attempt), std::array::from_fn(|index| text(Degree::ALL[index])))
    }

    /// With one more outcome, no worse than those before it.
    pub(super) fn or(mut self, degree: Degree, chance: f64, text: impl Into<String>) -> Self {
        self.outcomes.extend((chance > 0.0).then(|| CastResult {
            degree,
            chance,
            text: text.into(),
        }));
        self
    }

    /// With a warning of `event`, if any degree that `brings_it` can be rolled.
    pub(super) fn risking(self, event: String, brings_it: impl Fn(Degree) -> bool) -> Self {
        let grave = self.outcomes.iter().filter(|outcome| brings_it(outcome.degree));
        let chance = grave.map(|outcome| outcome.chance).sum();
        Self { danger: (chance > 0.0).then_some(Danger { chance, event }), ..self }
    }

    /// With another check after it, whose odds take over if this leaves nothing to chance.
    pub(super) fn followed_by(mut self, name: &str, mut check: Self) -> Self {
        if self.is_uncertain() {
            let harm = percent(1.0 - check.success(), 0);
            self.risks.push(format!("{name} follows, and fails {harm} of the time."));
            return self;
        }
        let certainties = self.outcomes.into_iter().map(|outcome| outcome.text);
        check.risks.extend(certainties.map(|text| format!("{text} {name} follows.")));
        check.risks.append(&mut self.risks);
        check
    }

    /// With a `chance` of failing before anything else is rolled.
    pub(super) fn unless(mut self, chance: f64, text: &str) -> Self {
        for outcome in &mut self.outcomes {
            outcome.chance *= 1.0 - chance;
        }
        if let Some(danger) = &mut self.danger {
            danger.chance *= 1.0 - chance;
        }
        self = self.or(Degree::Failure, chance, text);
        self.outcomes.retain(|outcome| outcome.chance > 0.0);
        self.outcomes.sort_by_key(|outcome| outcome.degree);
        self
    }

    pub(crate) fn chance(&self, degree: Degree) -> f64 {
        let matching = self.outcomes.iter().filter(|outcome| outcome.degree == degree);
        matching.fold(0.0, |sum, outcome| sum + outcome.chance)
    }

    pub(crate) fn odds(&self) -> DegreeOdds {
        DegreeOdds::by_degree(|degree| self.chance(degree))
    }

    pub(crate) fn is_uncertain(&self) -> bool {
        self.outcomes.len() > 1
    }

    /// The chance of a success or better.
    pub(crate) fn success(&self) -> f64 {
        self.chance(Degree::Success) + self.chance(Degree::CriticalSuccess)
    }

    /// The outcomes, worst first, with those that come to the same as one.
    pub(crate) fn distinct(&self) -> impl DoubleEndedIterator<Item = CastResult> {
        self.outcomes.chunk_by(|one, next| one.text == next.text).map(|same| CastResult {
            chance: same.iter().map(|outcome| outcome.chance).sum(),
            ..same[0].clone()
        })
    }

    /// The worst that can happen, if anything can go wrong.
    pub(crate) fn worst(&self) -> Option<CastResult> {
        self.distinct().next().filter(|outcome| !outcome.degree.succeeded())
    }
}
