/// How much care a figure gets, from the quickest to the forecast itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Precision {
    /// Takes the scores to be normally distributed, and events to come singly. It can be tens of
    /// points out, so it only ranks.
    Estimate,
    /// Exact, but for taking events to come singly, as eleven in twelve do. It only ranks, too.
    SingleEvents,
    /// Exact where that is quick, and sampled where it is not. The difference of two such figures
    /// is within 1 point of chance and 0.5 gp of the exact one.
    Close,
    Exact,
}
