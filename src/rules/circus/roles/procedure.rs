//! What a role can do beyond its effects.

use crate::rules::{
    Check, Degree,
    circus::{Act, Bill, Gain, Member, Show, ShowContext, ShowMove, ShowState, Slot},
};

/// A point in a performance at which a role may act.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Opening {
    BeforeTrick,
    /// A check has ended as a success or better, and is about to be scored.
    AfterSuccess,
    AfterTrick,
}

impl Opening {
    pub(in crate::rules::circus) const ALL: [Self; 3] =
        [Self::BeforeTrick, Self::AfterSuccess, Self::AfterTrick];
}

/// One thing that a plan settles for a role.
pub(crate) struct PlanOption {
    pub(crate) name: String,
    /// Goes between the holder's name and a choice: `aims for`.
    pub(crate) verb: &'static str,
    /// The act that it concerns, if only one.
    pub(crate) act: Option<Act>,
    /// Each label, with the plan that follows from it. The default comes first.
    pub(crate) choices: Vec<(String, Show)>,
}

impl PlanOption {
    /// The label of the choice that `show` has made.
    pub(crate) fn chosen(&self, show: &Show) -> &str {
        let choice = self.choices.iter().find(|(_, chosen)| chosen == show);
        choice.or(self.choices.first()).map_or("", |(label, _)| label)
    }
}

impl Show {
    /// With the choice that has this index made for each of `role`'s options.
    pub(crate) fn instructing(
        &self,
        role: &dyn RoleProcedure,
        choice: usize,
        context: &ShowContext,
    ) -> Self {
        let mut show = self.clone();
        role.instruct(&mut show, choice, context);
        show
    }
}

/// A role's moves, its policy, its warnings and its wording. Every method has a default that does
/// nothing, so a role states only what is its own.
pub(crate) trait RoleProcedure: Sync {
    /// As in `assets/circus/roles.json`.
    fn id(&self) -> &'static str;

    /// What its holder rolls, against the DC of the trick that the move names.
    fn check(&self) -> Option<Check> {
        None
    }

    fn allows_a_second_slot(&self, _member: &Member) -> bool {
        false
    }

    /// Whether its holder's reaction pays for the next call of the clowns.
    fn pays_for_the_clowns(&self, _state: &ShowState) -> bool {
        false
    }

    /// Whether making its check uses it up for the rest of the act.
    fn is_once_an_act(&self) -> bool {
        false
    }

    fn acts_at(&self, _opening: Opening) -> bool {
        false
    }

    /// What it may do at an opening that it acts at. After a check or a trick the show waits for
    /// one of these, so they include any way of letting it go by.
    fn moves(&self, _opening: Opening, _slot: Slot) -> Vec<ShowMove> {
        Vec::new()
    }

    fn owns(&self, _played: ShowMove) -> bool {
        false
    }

    /// The one of [`Self::moves`] that the plan makes.
    fn planned_move(&self, _bill: &Bill, _opening: Opening, _slot: Slot) -> Option<ShowMove> {
        None
    }

    /// The one of [`Self::moves`] that is taken as made when the table simply plays on.
    fn implied_move(&self, bill: &Bill, opening: Opening, slot: Slot) -> Option<ShowMove> {
        self.planned_move(bill, opening, slot)
    }

    /// What one of its moves does to the scores. `degree` is how its roll went, if it has one.
    fn gain(&self, _bill: &Bill, _played: ShowMove, _degree: Option<Degree>) -> Gain {
        Gain::default()
    }

    /// What `show`, in which it is staffed, can tell it to do.
    fn options(&self, _show: &Show, _context: &ShowContext) -> Vec<PlanOption> {
        Vec::new()
    }

    /// Makes the choice with this index for each of [`Self::options`].
    fn instruct(&self, show: &mut Show, choice: usize, context: &ShowContext) {
        for index in 0..self.options(show, context).len() {
            let option = self.options(show, context).swap_remove(index);
            if let Some((_, chosen)) = option.choices.into_iter().nth(choice) {
                *show = chosen;
            }
        }
    }

    /// Whether its procedure can make a difference to `bill`. If not, the plan gets a warning.
    fn is_useful(&self, _bill: &Bill, _show: &Show) -> bool {
        false
    }

    /// One of its moves, as a line of the story.
    fn narrate(&self, _played: ShowMove, _holder: &str, _performer: &str) -> String {
        String::new()
    }

    /// What the plan has it do for the trick in `slot`: in a few words, and with the stakes.
    fn plan_for(&self, _bill: &Bill, _slot: Slot, _holder: &Member) -> Option<(String, String)> {
        None
    }
}
