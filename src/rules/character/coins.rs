//! A character's purse.

use std::{array, fmt};

use serde::{Deserialize, Serialize};

use crate::rules::{Ranged, coinage, is_default, refuse, words::join};

type CoinCount = Ranged<0, 10_000_000>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Coins {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) pp: CoinCount,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) gp: CoinCount,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) sp: CoinCount,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) cp: CoinCount,
}

impl Coins {
    /// From the most precious.
    pub(crate) fn piles(&mut self) -> [(&'static str, &mut CoinCount); 4] {
        [("pp", &mut self.pp), ("gp", &mut self.gp), ("sp", &mut self.sp), ("cp", &mut self.cp)]
    }

    /// After gaining or spending what is typed, such as `12 gp 5 sp` or `-3 gp`, with change made
    /// as it is needed.
    pub(crate) fn after(self, typed: &str) -> Result<Self, String> {
        self.plus(coinage::read(typed)?)
    }

    /// After gaining and spending what another purse did between `before` and `after`.
    pub(crate) fn after_change(self, mut before: Self, mut after: Self) -> Result<Self, String> {
        let (before, after) = (before.piles(), after.piles());
        self.plus(array::from_fn(|pile| i64::from(after[pile].1.get() - before[pile].1.get())))
    }

    pub(crate) fn with(self, more: Self) -> Result<Self, String> {
        self.after_change(Self::default(), more)
    }

    pub(crate) fn without(self, spent: Self) -> Result<Self, String> {
        self.after_change(spent, Self::default())
    }

    pub(in crate::rules) fn in_copper(mut self) -> i64 {
        coinage::in_copper(self.piles().map(|(_, count)| count.get().into()))
    }

    /// One of so many equal shares, in gold and less.
    pub(crate) fn share(self, shares: usize) -> Self {
        let copper = self.in_copper().checked_div(shares as i64).unwrap_or(0);
        let count = |count: i64| CoinCount::new(count.try_into().unwrap_or(i32::MAX));
        Self {
            gp: count(copper / 100),
            sp: count(copper / 10 % 10),
            cp: count(copper % 10),
            ..Self::default()
        }
    }

    fn plus(mut self, mut counts: coinage::Piles) -> Result<Self, String> {
        for (count, (_, held)) in counts.iter_mut().zip(self.piles()) {
            *count += i64::from(held.get());
        }
        // A debt is paid from larger coins first, and what is left of it from smaller ones.
        for pile in (1..counts.len()).rev() {
            let broken = -counts[pile].min(0).div_euclid(10);
            counts[pile - 1] -= broken;
            counts[pile] += 10 * broken;
        }
        for pile in 1..counts.len() {
            let debt = counts[pile - 1].min(0);
            counts[pile - 1] -= debt;
            counts[pile] += 10 * debt;
        }
        refuse(counts[3] < 0, "There is not that much in the purse.")?;
        for ((_, pile), count) in self.piles().into_iter().zip(counts) {
            let count = i32::try_from(count).ok().and_then(CoinCount::checked);
            *pile = count.ok_or("A purse holds at most 10,000,000 of each coin.")?;
        }
        Ok(self)
    }

    pub(super) fn count(self) -> i32 {
        self.pp.get() + self.gp.get() + self.sp.get() + self.cp.get()
    }
}

/// `12 gp, 5 sp`. Blank for none.
impl fmt::Display for Coins {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut coins = *self;
        let held = coins.piles().into_iter().filter(|(_, count)| count.get() > 0);
        f.write_str(&join(held.map(|(coin, count)| format!("{count} {coin}")), ", "))
    }
}
