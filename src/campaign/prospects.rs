//! What a purchase would do to a show, before it is made.

use std::sync::Arc;

use rayon::prelude::*;

use super::Campaign;
use crate::rules::odds::Cancel;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Prospect {
    pub(crate) chance: f64,
    /// The mean payout, less what was spent on this one show.
    pub(crate) profit: f64,
}

/// Each is `None` where the show has no odds.
pub(crate) struct Prospects {
    pub(crate) as_it_is: Option<Prospect>,
    /// With each of the advertising tiers.
    pub(crate) advertisements: Vec<Option<Prospect>>,
    /// With each row of the table of upgrades.
    pub(crate) upgrades: Vec<Option<Prospect>>,
}

impl Campaign {
    pub(crate) fn prospects(&self, index: usize, cancel: &Cancel) -> Prospects {
        let members = self.members();
        let supposing = |change: &dyn Fn(&mut Self)| {
            cancel.check().ok()?;
            let mut campaign = self.clone();
            change(&mut campaign);
            let odds = campaign.resolve_with(index, || members.clone()).odds(cancel).ok()?;
            let spent = campaign.shows[index].preparation.spent() as f64;
            Some(Prospect { chance: odds.good_show, profit: odds.mean_payout - spent })
        };
        let advertised = self.tables.advertising_tiers().into_par_iter().map(|tier| {
            supposing(&|campaign| {
                Arc::make_mut(&mut campaign.shows[index]).preparation.advertisement = tier
            })
        });
        let upgraded = self
            .tables
            .upgrades()
            .par_iter()
            .map(|upgrade| supposing(&|campaign| campaign.suppose_bought(upgrade, index)));
        Prospects {
            as_it_is: supposing(&|_| {}),
            advertisements: advertised.collect(),
            upgrades: upgraded.collect(),
        }
    }
}
