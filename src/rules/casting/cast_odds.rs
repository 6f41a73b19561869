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

/// What may go wrong, in a word or two.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mishap {
    pub(crate) name: &'static str,
    pub(crate) chance: f64,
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
    /// The gravest that can happen.
    pub(crate) mishap: Option<Mishap>,
    /// Unless it is the chance of a success.
    pub(super) works: Option<f64>,
    /// The part of that chance in which the spell's dice are smaller.
    pub(crate) weakened: f64,
}

impl CastOdds {
    /// Whether it may fail, or go wrong even so.
    pub(crate) fn has_stakes(&self) -> bool {
        self.is_uncertain() || self.mishap.is_some()
    }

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
        if chance > 0.0 {
            self.outcomes.push(CastResult { degree, chance, text: text.into() });
        }
        self
    }

    fn chance_of(&self, counts: impl Fn(Degree) -> bool) -> f64 {
        let counted = self.outcomes.iter().filter(|outcome| counts(outcome.degree));
        counted.fold(0.0, |sum, outcome| sum + outcome.chance)
    }

    /// For a spell that is cast on some failures too.
    pub(super) fn working_on(self, works: impl Fn(Degree) -> bool) -> Self {
        Self { works: Some(self.chance_of(works)), ..self }
    }

    /// With this mishap, if it can happen and no graver one has been named before it.
    pub(super) fn with_mishap(self, name: &'static str, chance: f64) -> Self {
        let mishap = (chance > 0.0).then_some(Mishap { name, chance });
        Self { mishap: self.mishap.or(mishap), ..self }
    }

    /// [`Self::with_mishap`], on each degree that `brings_it`.
    pub(super) fn with_mishap_on(
        self,
        name: &'static str,
        brings_it: impl Fn(Degree) -> bool,
    ) -> Self {
        let chance = self.chance_of(brings_it);
        self.with_mishap(name, chance)
    }

    /// With a warning of `event`, if any degree that `brings_it` can be rolled.
    pub(super) fn risking(self, event: String, brings_it: impl Fn(Degree) -> bool) -> Self {
        let chance = self.chance_of(brings_it);
        Self { danger: (chance > 0.0).then_some(Danger { chance, event }), ..self }
    }

    /// With another check after it, whose odds take over if this leaves nothing to chance.
    pub(super) fn followed_by(mut self, name: &str, mut check: Self) -> Self {
        if self.is_uncertain() {
            let harm = percent(1.0 - check.success(), 0);
            self.risks.push(format!("{name} follows, and fails {harm} of the time."));
            return self;
        }
        check.works = Some(self.works());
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
        if let Some(mishap) = &mut self.mishap {
            mishap.chance *= 1.0 - chance;
        }
        self.works = self.works.map(|works| works * (1.0 - chance));
        self.weakened *= 1.0 - chance;
        self.mishap = self.mishap.filter(|mishap| mishap.chance > 0.0);
        self = self.or(Degree::Failure, chance, text);
        self.outcomes.retain(|outcome| outcome.chance > 0.0);
        self.outcomes.sort_by_key(|outcome| outcome.degree);
        self
    }

    pub(crate) fn chance(&self, degree: Degree) -> f64 {
        self.chance_of(|other| other == degree)
    }

    pub(crate) fn is_uncertain(&self) -> bool {
        self.outcomes.len() > 1
    }

    /// The chance of a success or better.
    pub(crate) fn success(&self) -> f64 {
        self.chance(Degree::Success) + self.chance(Degree::CriticalSuccess)
    }

    /// The chance that it does what it is for: for a cast, that the spell is cast.
    pub(crate) fn works(&self) -> f64 {
        self.works.unwrap_or_else(|| self.success())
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

pub(super) fn is_critical_failure(degree: Degree) -> bool {
    degree == Degree::CriticalFailure
}
