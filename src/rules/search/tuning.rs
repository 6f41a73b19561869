//! Tuning a line-up: each choice in turn takes its best value, until none changes.

use std::cmp::Reverse;

use super::{
    NOISE,
    judge::{Judge, Scored},
    rank,
};
use crate::rules::{
    Check, Keyword,
    circus::{ACTIONS, Act, ClownPolicy, Show, ShowContext, Slot, roles::Aim},
    odds::Unsolved,
};

#[derive(Clone, Copy)]
enum Dial {
    Ringmaster(Act),
    Clowns,
    Barker,
    Checks(Slot),
    Costar(Slot),
}

pub(super) fn tune(mut plan: Scored, judge: &mut Judge<'_>) -> Result<Scored, Unsolved> {
    let general = Act::all().map(Dial::Ringmaster).chain([Dial::Clowns, Dial::Barker]);
    let dials: Vec<_> =
        general.chain(Slot::all().map(Dial::Costar)).chain(Slot::all().map(Dial::Checks)).collect();
    let mut unchanged = 0;
    for (turn, dial) in dials.iter().cycle().enumerate() {
        // The first round is always finished.
        if unchanged == dials.len() || (turn >= dials.len() && judge.is_spent(1.0)) {
            break;
        }
        let mut variants = dial.variants(&plan.show, judge.context);
        variants.retain(|variant| *variant != plan.show);
        let mut variants = judge.score(variants)?;
        rank(&mut variants);
        match variants.into_iter().next().filter(|best| best.value > plan.value + NOISE) {
            Some(better) => (plan, unchanged) = (better, 1),
            None => unchanged += 1,
        }
    }
    Ok(plan)
}

impl Dial {
    /// `show` with each value that this dial can take.
    fn variants(self, show: &Show, context: &ShowContext) -> Vec<Show> {
        let changed = |change: &dyn Fn(&mut Show)| {
            let mut variant = show.clone();
            change(&mut variant);
            variant
        };
        let is_staffed = |role| context.holder(show, role).is_some();
        match self {
            Self::Clowns => ClownPolicy::ALL
                .iter()
                .map(|&policy| changed(&|show| show.clowns = policy))
                .collect(),
            Self::Barker if is_staffed("carnival_barker") => {
                vec![changed(&|show| show.barker_raises ^= true)]
            }
            Self::Ringmaster(act) if is_staffed("ringmaster") => {
                let tricks =
                    show.act(act).slots.iter().flatten().map(|plan| Some(plan.performer.clone()));
                let targets: Vec<_> = [None]
                    .into_iter()
                    .chain(tricks.filter(|_| act.slots().iter().count() > 1))
                    .collect();
                let aims = Aim::ALL
                    .iter()
                    .flat_map(|&aim| targets.iter().map(move |target| (aim, target)));
                let aimed = |(aim, target): (Aim, &Option<_>)| {
                    changed(&|show| {
                        let plan = &mut show.act_mut(act).ringmaster;
                        (plan.aim, plan.performer) = (aim, target.clone());
                    })
                };
                aims.filter(|(aim, target)| *aim != Aim::None || target.is_none())
                    .map(aimed)
                    .collect()
            }
            Self::Costar(slot) => {
                let helpers =
                    [None].into_iter().chain(show.possible_costars(slot).cloned().map(Some));
                helpers
                    .map(|helper| {
                        changed(&|show| {
                            show.slot_mut(slot)
                                .into_iter()
                                .for_each(|plan| plan.costar = helper.clone())
                        })
                    })
                    .collect()
            }
            Self::Checks(slot) => {
                let orders = check_orders(show, slot, context).into_iter();
                orders
                    .map(|order| {
                        changed(&|show| {
                            show.slot_mut(slot)
                                .into_iter()
                                .for_each(|plan| plan.checks = order.clone())
                        })
                    })
                    .collect()
            }
            Self::Barker | Self::Ringmaster(_) => Vec::new(),
        }
    }
}

/// The default, and every run of one to three of the trick's best three checks. Checks that the
/// user set on a pinned card stay.
fn check_orders(show: &Show, slot: Slot, context: &ShowContext) -> Vec<Vec<Check>> {
    let plan = show
        .slot(slot)
        .filter(|plan| plan.checks.is_empty() || !show.pinned.contains(&plan.performer));
    let Some(member) = plan.and_then(|plan| context.member(&plan.performer)) else {
        return Vec::new();
    };
    let mut checks = member.trick_checks().to_vec();
    checks.sort_by_key(|check| {
        Reverse(member.ratings.get(check).map(|rating| rating.modifiers.total()))
    });
    checks.truncate(ACTIONS);
    let longer = |orders: &Vec<Vec<Check>>| {
        let extended = orders.iter().flat_map(|order| {
            checks.iter().map(move |check| [order, std::slice::from_ref(check)].concat())
        });
        Some(extended.collect())
    };
    std::iter::successors(Some(vec![Vec::new()]), longer).take(ACTIONS + 1).flatten().collect()
}
