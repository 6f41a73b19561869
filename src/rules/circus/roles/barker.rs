//! The Carnival Barker, who may raise the maximum after each successful trick check.

use super::{Opening, PlanOption, RoleProcedure};
use crate::rules::{
    Degree,
    circus::{Bill, Gain, Show, ShowContext, ShowMove, Slot},
};

const RAISE: i32 = 5;

pub(super) struct Barker;

impl RoleProcedure for Barker {
    fn id(&self) -> &'static str {
        "carnival_barker"
    }

    fn acts_at(&self, opening: Opening) -> bool {
        opening == Opening::AfterSuccess
    }

    fn moves(&self, _: Opening, _: Slot) -> Vec<ShowMove> {
        vec![ShowMove::Barker { raises: true }, ShowMove::Barker { raises: false }]
    }

    fn owns(&self, played: ShowMove) -> bool {
        matches!(played, ShowMove::Barker { .. })
    }

    fn planned_move(&self, bill: &Bill, _: Opening, _: Slot) -> Option<ShowMove> {
        Some(ShowMove::Barker { raises: bill.staff.plans.barker_raises })
    }

    fn gain(&self, _: &Bill, played: ShowMove, _: Option<Degree>) -> Gain {
        let maximum = if played == (ShowMove::Barker { raises: true }) { RAISE } else { 0 };
        Gain { maximum, ..Gain::default() }
    }

    fn options(&self, show: &Show, _: &ShowContext) -> Vec<PlanOption> {
        let choice = |(label, barker_raises): (&str, _)| {
            (label.into(), Show { barker_raises, ..show.clone() })
        };
        let choices = [("Every time", true), ("Never", false)].map(choice).into();
        vec![PlanOption {
            name: "The Barker raises the maximum".into(),
            verb: "raises the maximum:",
            act: None,
            choices,
        }]
    }

    fn is_useful(&self, bill: &Bill, show: &Show) -> bool {
        let is_promoted = !show.preparation.tries.is_empty();
        show.barker_raises && (is_promoted || bill.could_pass_the_maximum())
    }

    fn narrate(&self, played: ShowMove, holder: &str, _: &str) -> String {
        if played == (ShowMove::Barker { raises: true }) {
            format!("{holder} raises the maximum by {RAISE}")
        } else {
            format!("{holder} leaves the maximum alone")
        }
    }
}
