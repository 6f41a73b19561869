//! The ways to draw a crowd: tries at promotion, and an advertisement.

use itertools::Itertools;

use crate::rules::{
    Spread,
    circus::{Advertisement, PlannedTry, Show},
    season::Circus,
};

/// Weaker promoters than these would bring nothing new.
const MOST_PROMOTERS: usize = 3;
/// An advertisement is tried if a point of its Anticipation costs no more than this many times what
/// a point pays. It can be worth more than it pays, by making a tie likelier.
const DEAREST_TRIED: i64 = 5;

#[derive(Clone, Debug)]
pub(super) struct Publicity {
    tries: Vec<PlannedTry>,
    advertisement: Option<Advertisement>,
    /// The Anticipation that it brings.
    pub(super) crowd: Spread,
    /// Whether it is one of the few that every line-up is scored with.
    pub(super) is_basic: bool,
}

impl Publicity {
    /// From the least effort and gold up, so that of two equals the simpler wins.
    pub(super) fn all(circus: &Circus, show: &Show) -> Vec<Self> {
        let mut kinds = circus.best_tries(show);
        kinds.truncate(MOST_PROMOTERS);
        if let Some(best) = kinds.first().filter(|best| best.helper.is_some()) {
            kinds.push(PlannedTry { helper: None, ..best.clone() });
        }
        let choices: Vec<_> = (0..=show.tries_left())
            .flat_map(|count| (0..kinds.len()).combinations_with_replacement(count))
            .collect();
        let pays = i64::from(circus.tables.payouts.most_for_a_point());
        let mut all = Vec::new();
        for advertisement in circus.tables.advertising_tiers() {
            let tier = advertisement.unwrap_or_default();
            let (gold, worth) =
                (i64::from(tier.gold.get()), pays * i64::from(tier.anticipation.get()));
            for chosen in choices.iter().filter(|_| gold <= DEAREST_TRIED * worth) {
                let tries: Vec<_> = chosen.iter().map(|&kind| kinds[kind].clone()).collect();
                let each = tries.iter().filter_map(|planned| circus.planned_try(show, planned));
                let crowd =
                    each.fold(Spread::exactly(tier.anticipation.get()), |sum, one| sum.plus(&one));
                let is_basic = gold <= worth && chosen.iter().all(|&kind| kind == 0);
                all.push(Self { tries, advertisement, crowd, is_basic });
            }
        }
        all
    }

    pub(super) fn cost(&self) -> i64 {
        self.advertisement.map_or(0, |tier| tier.gold.get().into())
    }

    pub(super) fn put_in(&self, show: &mut Show) {
        show.preparation.tries.clone_from(&self.tries);
        show.preparation.advertisement = self.advertisement;
    }
}
