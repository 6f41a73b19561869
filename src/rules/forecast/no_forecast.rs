use crate::rules::{circus::Unplayable, odds::Unsolved};

/// Why a plan has no forecast.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NoForecast {
    #[error(transparent)]
    Unplayable(#[from] Unplayable),
    #[error(
        "What is still to be rolled can fall in too many ways to work out exactly. Rolling the \
         event or the recoveries narrows it."
    )]
    TooLarge,
    #[error("The calculation was cancelled.")]
    Cancelled,
}

impl From<Unsolved> for NoForecast {
    fn from(unsolved: Unsolved) -> Self {
        match unsolved {
            Unsolved::TooLarge => Self::TooLarge,
            Unsolved::Cancelled => Self::Cancelled,
        }
    }
}
