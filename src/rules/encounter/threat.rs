//! How hard an encounter is, and the XP that it brings.

use std::fmt;

use super::{Encounter, Enemy};
use crate::rules::{Keyword, Level, character::Hazard, keywords};

keywords! {
    pub(crate) enum Threat: "a threat" {
        Trivial = "trivial", "Trivial";
        Low = "low", "Low";
        Moderate = "moderate", "Moderate";
        Severe = "severe", "Severe";
        Extreme = "extreme", "Extreme";
    }
}

impl Threat {
    fn budget(self, pcs: i32) -> i32 {
        let (for_four, each_more) =
            [(40, 10), (60, 20), (80, 20), (120, 30), (160, 40)][self as usize];
        for_four + each_more * (pcs - 4)
    }
}

/// An encounter, weighed against a party.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Budget {
    pub(crate) xp: i32,
    pub(crate) threat: Threat,
    /// The most XP that each threat covers. For one or two PCs nothing is low, which is left out.
    pub(crate) limits: Vec<(Threat, i32)>,
    /// What each PC gets.
    pub(crate) award: i32,
    pub(crate) warnings: Vec<String>,
}

/// `Severe, 120 XP`.
impl fmt::Display for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {} XP", self.threat, self.xp)
    }
}

impl Enemy {
    fn levels_above(&self, party: Level) -> i32 {
        self.creature.stats().true_level() - party.get()
    }

    pub(crate) fn xp(&self, party: Level) -> i32 {
        const FROM_FOUR_BELOW: [i32; 9] = [10, 15, 20, 30, 40, 60, 80, 120, 160];
        let whole = usize::try_from(self.levels_above(party).min(4) + 4)
            .map_or(0, |place| FROM_FOUR_BELOW[place]);
        if self.creature.hazard() == Some(Hazard::Simple) { whole / 5 } else { whole }
    }
}

impl Encounter {
    pub(crate) fn budget(&self, party: Level, pcs: usize) -> Budget {
        let pcs = pcs.max(1) as i32;
        let xp = self.enemies.iter().map(|enemy| enemy.xp(party)).sum();
        let threat = Threat::ALL.iter().copied().find(|threat| threat.budget(pcs) >= xp);
        let too_high = self.enemies.iter().filter(|enemy| enemy.levels_above(party) > 4);
        let mut warnings: Vec<_> = too_high
            .map(|enemy| {
                format!("{} is more than four levels above the party.", enemy.creature.name)
            })
            .collect();
        if threat.is_none() {
            warnings.push(format!(
                "This is past the {} XP of an extreme threat.",
                Threat::Extreme.budget(pcs)
            ));
        }
        let mut limits: Vec<_> = Threat::ALL.iter().map(|&one| (one, one.budget(pcs))).collect();
        limits.dedup_by(|(_, most), (_, lesser)| most <= lesser);
        Budget {
            xp,
            limits,
            threat: threat.unwrap_or(Threat::Extreme),
            award: xp * 4 / pcs,
            warnings,
        }
    }
}
