//! Tabu search: always take the best move, even downhill, but never one that undoes a recent one.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    NOISE,
    judge::{Judge, LINE_UP_SHARE, Scored},
    line_ups::{Casting, Essence},
    rank,
};
use crate::rules::{
    circus::{Act, Id, PerformerId},
    odds::Unsolved,
};

/// For how many steps what was given up may not be taken back.
const TENURE: usize = 7;
/// How many steps without a new best end the search.
const PATIENCE: usize = 60;

/// Order within an act is left out, or the search would spend its steps shuffling the Finale.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Feature {
    InAct(PerformerId, Act),
    Staffed(Id, Option<PerformerId>),
}

fn features(essence: &Essence) -> FxHashSet<Feature> {
    let acts = essence.slots.iter().map(|(slot, id)| Feature::InAct(id.clone(), slot.act()));
    acts.chain(essence.roles.iter().map(|(role, id)| Feature::Staffed(role.clone(), id.clone())))
        .collect()
}

/// Every line-up that the walk from `start` stood on.
pub(super) fn search(
    casting: &Casting<'_>,
    start: Scored,
    judge: &mut Judge<'_>,
) -> Result<Vec<Scored>, Unsolved> {
    let mut values = FxHashMap::<Essence, f64>::default();
    let mut given_up = FxHashMap::<Feature, usize>::default();
    let mut visited = FxHashSet::from_iter([casting.essence(&start.show)]);
    let (mut best, mut best_step) = (start.value, 0);
    let mut walk = vec![start];
    for step in 0.. {
        if step > best_step + PATIENCE || judge.is_spent(LINE_UP_SHARE) {
            break;
        }
        let here = &walk[step];
        let held = features(&casting.essence(&here.show));
        let is_allowed = |next: &Scored| {
            let essence = casting.essence(&next.show);
            let gained = features(&essence);
            let undoes = gained
                .difference(&held)
                .any(|feature| given_up.get(feature).is_some_and(|when| step <= when + TENURE));
            let is_a_shuffle = gained == held && next.value <= here.value + NOISE;
            next.value > best + NOISE || !(undoes || is_a_shuffle || visited.contains(&essence))
        };
        let Some(next) =
            ranked_neighbours(casting, here, &mut values, judge)?.into_iter().find(is_allowed)
        else {
            break;
        };

        let essence = casting.essence(&next.show);
        given_up
            .extend(held.difference(&features(&essence)).map(|feature| (feature.clone(), step)));
        visited.insert(essence);
        if next.value > best + NOISE {
            (best, best_step) = (next.value, step);
        }
        walk.push(next);
    }
    Ok(walk)
}

/// Scores only those that `values` does not have yet.
fn ranked_neighbours(
    casting: &Casting<'_>,
    here: &Scored,
    values: &mut FxHashMap<Essence, f64>,
    judge: &mut Judge<'_>,
) -> Result<Vec<Scored>, Unsolved> {
    let (mut known, mut new, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
    for show in casting.neighbours(&here.show) {
        let essence = casting.essence(&show);
        let value = values.get(&essence).copied();
        match (seen.insert(essence), value) {
            (true, Some(value)) => known.push(Scored { show, value }),
            (true, None) => new.push(show),
            (false, _) => {}
        }
    }
    let scored = judge.score(new)?;
    values.extend(scored.iter().map(|plan| (casting.essence(&plan.show), plan.value)));
    known.extend(scored);
    rank(&mut known);
    Ok(known)
}
