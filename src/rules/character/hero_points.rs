//! The one place where Hero Points are spent, on a sheet or in a show.

use super::Sheet;
use crate::rules::{Ranged, refuse};

pub(crate) type HeroPoints = Ranged<0, 3>;

impl Sheet {
    pub(crate) fn has_hero_point(&self) -> bool {
        self.hero_points.get() > 0
    }

    pub(crate) fn spend_hero_point(&mut self) -> Result<(), String> {
        refuse(!self.has_hero_point(), "No Hero Point is left.")?;
        self.hero_points = Ranged::new(self.hero_points.get() - 1);
        Ok(())
    }

    /// For a reroll that is taken back.
    pub(crate) fn refund_hero_point(&mut self) {
        self.hero_points = Ranged::new(self.hero_points.get() + 1);
    }
}
