//! The scores before the Opener.

use crate::rules::{
    Score, Spread,
    circus::{Effect, Gain, Scores, Show},
};

/// The starting scores, with any dice that are still to be rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Start {
    /// With the changes to the maximum. Anticipation is not yet capped: that is done once, last.
    known: Gain,
    /// The larger of the show's maximum and the tent's, if there is a maximum.
    tent: Option<i32>,
    pub(crate) excitement_dice: i32,
    pub(crate) anticipation_dice: i32,
}

impl Start {
    pub(super) fn new(show: &Show) -> Self {
        let (excitement, anticipation) = (show.excitement.get(), show.anticipation.get());
        Self {
            known: Gain { excitement, anticipation, maximum: 0 },
            tent: Some(show.max_anticipation.get()),
            excitement_dice: 0,
            anticipation_dice: 0,
        }
    }

    pub(super) fn apply(&mut self, effect: &Effect) {
        match effect {
            Effect::StartingScore { score, flat, d6, rolled } => {
                let rolled: i32 = rolled.iter().map(|face| face.get()).sum();
                self.known = self.known + Gain::of(*score, flat.get() + rolled);
                let dice = Gain::of(*score, d6.get());
                self.excitement_dice += dice.excitement;
                self.anticipation_dice += dice.anticipation;
            }
            Effect::Tent(size) => self.tent = self.tent.map(|tent| tent.max(size.get())),
            Effect::Maximum(change) => self.known.maximum += change.get(),
            Effect::NoMaximum => self.tent = None,
            _ => {}
        }
    }

    /// What the dice can add to Excitement, and to Anticipation. `None` if there are too many.
    pub(crate) fn dice(self) -> Option<(Spread, Spread)> {
        const MOST_DICE: i32 = 60;
        (self.excitement_dice + self.anticipation_dice <= MOST_DICE)
            .then(|| (Spread::d6(self.excitement_dice), Spread::d6(self.anticipation_dice)))
    }

    /// The scores before Anticipation is cut to the maximum.
    pub(crate) fn uncapped(self) -> Scores {
        let limited = |score| Score::new(score).get();
        Scores {
            excitement: limited(self.known.excitement),
            anticipation: limited(self.known.anticipation),
            maximum: self.tent.map(|tent| limited(tent + self.known.maximum).max(tent.min(0))),
        }
    }

    /// The scores if what is still to be rolled adds `extra`.
    pub(crate) fn with(self, extra: Gain) -> Scores {
        self.uncapped().after(extra)
    }

    /// The scores without what is still to be rolled.
    pub(crate) fn known(self) -> Scores {
        self.with(Gain::default())
    }

    /// The show's own maximum that would make `in_force` the one in force.
    pub(crate) fn own_maximum_for(self, in_force: i32) -> Score {
        Score::new(in_force - self.known.maximum)
    }

    /// The Anticipation that the maximum cuts off.
    pub(crate) fn wasted(self) -> i32 {
        self.uncapped().anticipation - self.known().anticipation
    }
}
