//! What each advertisement and each purchase would change.

use super::{figures::Figures, forecaster::Forecaster, precision::Precision};
use crate::rules::{
    Spread,
    circus::{Advertisement, Id, Show},
};

/// Each is a gain over the plan as it stands. They are empty if it has no forecast.
pub(crate) struct Prospects {
    pub(crate) advertisements: Vec<(Option<Advertisement>, Figures)>,
    /// Of buying each upgrade that counts for this show, or of returning it.
    pub(crate) purchases: Vec<(Id, Figures)>,
}

impl Forecaster<'_> {
    pub(crate) fn prospects(&self, show: &Show) -> Prospects {
        let circus = self.circus;
        let (tiers, bought) =
            (circus.tables.advertising_tiers(), show.preparation.advertisement.unwrap_or_default());
        let promotion = circus.promotion(show);
        let crowd = |tier: &Option<Advertisement>| {
            promotion.plus(&Spread::exactly(
                tier.unwrap_or_default().anticipation.get() - bought.anticipation.get(),
            ))
        };
        let crowds: Vec<_> =
            [promotion.clone()].into_iter().chain(tiers.iter().map(crowd)).collect();
        let Ok(forecasts) = self.with_crowds(Precision::Close, show, &crowds) else {
            return Prospects { advertisements: Vec::new(), purchases: Vec::new() };
        };
        let advertisements = tiers.into_iter().zip(&forecasts[1..]).map(|(tier, forecast)| {
            let mut gain = forecast.figures() - forecasts[0].figures();
            gain.profit -= f64::from(tier.unwrap_or_default().gold.get() - bought.gold.get());
            (tier, gain)
        });

        let on_offer = circus.for_sale.iter().filter(|upgrade| upgrade.counts_for_its_own_show());
        let toggled = on_offer.map(|upgrade| {
            let mut show = show.clone();
            show.preparation.buy_or_return(upgrade, &circus.tables);
            (upgrade.id.clone(), show)
        });
        Prospects {
            advertisements: advertisements.collect(),
            purchases: self.gains(show, toggled.collect()),
        }
    }
}
