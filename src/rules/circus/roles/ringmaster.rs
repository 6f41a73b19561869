//! The Ringmaster, who once an act builds Anticipation before a trick or adds Excitement after it.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{Opening, PlanOption, RoleProcedure};
use crate::rules::{
    Check, Degree, Keyword, Skill,
    circus::{
        Act, Bill, Gain, Member, PerformerId, RingmasterReward, ScoreKind, Show, ShowContext,
        ShowMove, Slot, half,
    },
    is_default, keywords,
};

keywords! {
    #[derive(Default)]
    pub(crate) enum Aim: "a Ringmaster’s aim" {
        #[default]
        Excitement = "excitement", "Excitement";
        Anticipation = "anticipation", "Anticipation";
        None = "none", "Nothing";
    }
}

/// What the Ringmaster does in one act.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, expecting = "the Ringmaster’s aim and performer")]
pub(crate) struct RingmasterPlan {
    pub(crate) aim: Aim,
    /// Whose trick. With none, the act's highest-level one.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) performer: Option<PerformerId>,
}

pub(super) struct Ringmaster;

/// What the plan has the Ringmaster aim for with the trick in `slot`, if that is the act's cue.
#[inline]
fn cue(bill: &Bill, slot: Slot) -> Option<ScoreKind> {
    let plan = &bill.staff.plans.ringmaster[slot.act() as usize];
    let mut tricks = bill.billed_in(slot.act());
    let (cued, _) = match &plan.performer {
        Some(id) => tricks.find(|(_, billed)| billed.member.id == *id),
        None => tricks.min_by_key(|(_, billed)| Reverse(billed.level())),
    }?;
    match plan.aim {
        Aim::Excitement if cued == slot => Some(ScoreKind::Excitement),
        Aim::Anticipation if cued == slot => Some(ScoreKind::Anticipation),
        _ => None,
    }
}

fn reward(bill: &Bill, slot: Slot, degree: Degree) -> i32 {
    match (degree, bill.rules.ringmaster) {
        (Degree::CriticalSuccess, RingmasterReward::ByLevel) => bill[slot].level(),
        (Degree::Success, RingmasterReward::ByLevel) => half(bill[slot].level()),
        (Degree::CriticalSuccess, RingmasterReward::OneAndTwo) => 2,
        (Degree::Success, RingmasterReward::OneAndTwo) => 1,
        (Degree::Failure | Degree::CriticalFailure, _) => 0,
    }
}

fn aim_in(act: Act, show: &Show, context: &ShowContext) -> PlanOption {
    let choice = |aim: Aim, performer: Option<&PerformerId>| {
        let mut chosen = show.clone();
        chosen.act_mut(act).ringmaster = RingmasterPlan { aim, performer: performer.cloned() };
        match performer {
            Some(id) => (format!("{aim}, with {}", context.name_of(id)), chosen),
            None => (aim.to_string(), chosen),
        }
    };
    let mut choices: Vec<_> = Aim::ALL.iter().map(|&aim| choice(aim, None)).collect();
    let plan = show.act(act);
    if plan.slots.iter().flatten().count() > 1 || plan.ringmaster.performer.is_some() {
        for slot in plan.slots.iter().flatten() {
            let aims = [Aim::Excitement, Aim::Anticipation];
            choices.extend(aims.map(|aim| choice(aim, Some(&slot.performer))));
        }
    }
    PlanOption {
        name: format!("Ringmaster’s aim in the {act}"),
        verb: "aims for",
        act: Some(act),
        choices,
    }
}

impl RoleProcedure for Ringmaster {
    fn id(&self) -> &'static str {
        "ringmaster"
    }

    fn check(&self) -> Option<Check> {
        Some(Check::Skill(Skill::Diplomacy))
    }

    fn is_once_an_act(&self) -> bool {
        true
    }

    fn acts_at(&self, opening: Opening) -> bool {
        opening != Opening::AfterSuccess
    }

    fn moves(&self, opening: Opening, slot: Slot) -> Vec<ShowMove> {
        if opening == Opening::BeforeTrick {
            vec![ShowMove::Ringmaster { slot, aim: ScoreKind::Anticipation }]
        } else {
            vec![ShowMove::Ringmaster { slot, aim: ScoreKind::Excitement }, ShowMove::NoRingmaster]
        }
    }

    fn owns(&self, played: ShowMove) -> bool {
        matches!(played, ShowMove::Ringmaster { .. } | ShowMove::NoRingmaster)
    }

    fn planned_move(&self, bill: &Bill, opening: Opening, slot: Slot) -> Option<ShowMove> {
        match (opening, cue(bill, slot)) {
            (Opening::BeforeTrick, Some(aim @ ScoreKind::Anticipation))
            | (Opening::AfterTrick, Some(aim @ ScoreKind::Excitement)) => {
                Some(ShowMove::Ringmaster { slot, aim })
            }
            (Opening::AfterTrick, _) => Some(ShowMove::NoRingmaster),
            _ => None,
        }
    }

    fn implied_move(&self, _: &Bill, _: Opening, _: Slot) -> Option<ShowMove> {
        Some(ShowMove::NoRingmaster)
    }

    fn gain(&self, bill: &Bill, played: ShowMove, degree: Option<Degree>) -> Gain {
        match (played, degree) {
            (ShowMove::Ringmaster { slot, aim }, Some(degree)) => {
                Gain::of(aim, reward(bill, slot, degree))
            }
            _ => Gain::default(),
        }
    }

    fn options(&self, show: &Show, context: &ShowContext) -> Vec<PlanOption> {
        let acts = Act::all().filter(|&act| !show.act(act).slots.is_empty());
        acts.map(|act| aim_in(act, show, context)).collect()
    }

    /// Without listing the options, since a search asks for every line-up.
    fn instruct(&self, show: &mut Show, choice: usize, _: &ShowContext) {
        if let Some(&aim) = Aim::ALL.get(choice) {
            for act in Act::all() {
                show.act_mut(act).ringmaster = RingmasterPlan { aim, performer: None };
            }
        }
    }

    fn is_useful(&self, bill: &Bill, _: &Show) -> bool {
        bill.billed().any(|(slot, _)| cue(bill, slot).is_some())
    }

    fn narrate(&self, played: ShowMove, holder: &str, performer: &str) -> String {
        match played {
            ShowMove::Ringmaster { aim: aim @ ScoreKind::Anticipation, .. } => {
                format!("{holder} announces {performer}, for {aim}")
            }
            ShowMove::Ringmaster { aim, .. } => format!("{holder} applauds {performer}, for {aim}"),
            _ => format!("{holder} says nothing"),
        }
    }

    fn plan_for(&self, bill: &Bill, slot: Slot, holder: &Member) -> Option<(String, String)> {
        let aim = cue(bill, slot)?;
        let (does, when) = match aim {
            ScoreKind::Anticipation => ("builds", "before"),
            ScoreKind::Excitement => ("adds", "after"),
        };
        let success = Gain::of(aim, reward(bill, slot, Degree::Success)).brief();
        let critical = reward(bill, slot, Degree::CriticalSuccess);
        Some((
            format!("{} {does} {aim}", holder.short_name()),
            format!("{}, {when} the trick: {success}, critical +{critical}", holder.name),
        ))
    }
}
