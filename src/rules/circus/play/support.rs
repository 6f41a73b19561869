//! The rolls that others make for a trick, with what each result brings.

use std::sync::Arc;

use super::{Performance, Phase, ShowMove, ShowState, costar_bonus};
use crate::rules::{
    Check, Degree, Keyword,
    circus::{Bill, Gain, Id, Member, ShowContext, Slot, roles::Opening},
    words::{Signed, capitalised, join},
};

pub(crate) struct SupportRoll<'a> {
    pub(crate) who: &'a Arc<Member>,
    pub(crate) check: Check,
    pub(crate) modifier: i32,
    /// Before the Opener changes it.
    pub(crate) dc: i32,
    pub(crate) support: Support,
}

/// What each degree brings is listed from the worst.
pub(crate) enum Support {
    Role {
        id: Id,
        is_before: bool,
        gains: [Gain; 4],
    },
    /// What the aided check gains, once a bonus that does not stack with the Costar's is left out.
    Costar {
        changes: [i32; 4],
    },
}

impl SupportRoll<'_> {
    /// `Costar`, or the role's name.
    pub(crate) fn title<'a>(&self, context: &'a ShowContext) -> &'a str {
        match &self.support {
            Support::Role { id, .. } => context.role(id).map_or("", |role| &role.name),
            Support::Costar { .. } => "Costar",
        }
    }

    /// `+6 A` or `+1`, and blank for a role that gains nothing.
    pub(crate) fn brings(&self, degree: Degree) -> String {
        match &self.support {
            Support::Role { gains, .. } => gains[degree as usize].brief(),
            Support::Costar { changes } => Signed(changes[degree as usize]).to_string(),
        }
    }

    /// `Success +1, critical +2, critical failure −1`.
    pub(crate) fn stakes(&self) -> String {
        let results = [
            ("success", Degree::Success),
            ("critical", Degree::CriticalSuccess),
            ("critical failure", Degree::CriticalFailure),
        ];
        let results = results.into_iter().filter_map(|(name, degree)| match &self.support {
            Support::Role { gains, .. } => {
                let gain = gains[degree as usize];
                (gain != Gain::default()).then(|| format!("{name} {}", gain.in_words()))
            }
            Support::Costar { .. } => Some(format!("{name}\u{a0}{}", self.brings(degree))),
        });
        capitalised(&join(results, ", "))
    }

    /// When it is rolled.
    pub(crate) fn moment(&self) -> &'static str {
        match self.support {
            Support::Role { is_before: true, .. } => "before the trick",
            Support::Role { .. } => "after the trick",
            Support::Costar { .. } => "for the first check",
        }
    }
}

fn by_degree<T>(result: impl Fn(Degree) -> T) -> [T; 4] {
    std::array::from_fn(|index| result(Degree::ALL[index]))
}

impl Bill {
    /// What the plan rolls ahead of the first check of the trick in `slot`.
    pub(crate) fn rolls_before(&self, slot: Slot) -> Vec<SupportRoll<'_>> {
        self.role_rolls(slot, Opening::BeforeTrick).chain(self.planned_costar(slot)).collect()
    }

    pub(crate) fn rolls_after(&self, slot: Slot) -> Vec<SupportRoll<'_>> {
        self.role_rolls(slot, Opening::AfterTrick).collect()
    }

    pub(crate) fn planned_costar(&self, slot: Slot) -> Option<SupportRoll<'_>> {
        let &(first, _) = self.planned_rolls(slot).first()?;
        self.costar_roll(slot, first, self[slot].costar?)
    }

    /// Each check of the trick in `slot` that someone could aid, but for the plan's Costar.
    pub(crate) fn possible_costars(&self, slot: Slot) -> Vec<SupportRoll<'_>> {
        let is_free = |helper: &Slot| *helper != slot && self[slot].costar != Some(*helper);
        let rolls = slot.act().slots().iter().filter(is_free).flat_map(|helper| {
            self[slot]
                .check_indexes()
                .filter_map(move |check| self.costar_roll(slot, check, helper))
        });
        rolls.collect()
    }

    fn role_rolls(&self, slot: Slot, opening: Opening) -> impl Iterator<Item = SupportRoll<'_>> {
        self.staff.acting_at(opening, Default::default()).filter_map(move |role| {
            let planned = role.procedure.planned_move(self, opening, slot)?;
            let roll = self.roll(&ShowState::default(), planned)?;
            Some(SupportRoll {
                who: role.holder,
                check: role.procedure.check()?,
                modifier: roll.modifiers.total(),
                dc: roll.dc.total(),
                support: Support::Role {
                    id: role.procedure.id().into(),
                    is_before: opening == Opening::BeforeTrick,
                    gains: by_degree(|degree| role.procedure.gain(self, planned, Some(degree))),
                },
            })
        })
    }

    fn costar_roll(&self, slot: Slot, check: u8, helper: Slot) -> Option<SupportRoll<'_>> {
        let rating = self.costar_rating(slot, check, helper)?;
        let aided = |bonus| {
            let performance =
                Performance { phase: Phase::Aided { check, bonus }, ..Performance::new(slot) };
            let state = ShowState { performance: Some(performance), ..ShowState::default() };
            self.trick_modifier(&state, slot, check)
        };
        let roll = self.roll(&ShowState::default(), ShowMove::Costar { slot, check, helper })?;
        Some(SupportRoll {
            who: &self[helper].member,
            check: self[slot].check(check).check.clone(),
            modifier: roll.modifiers.total(),
            dc: roll.dc.total(),
            support: Support::Costar {
                changes: by_degree(|degree| aided(costar_bonus(degree, rating.rank)) - aided(0)),
            },
        })
    }
}
