//! The week before one show.

use std::sync::Arc;

use super::{SeasonTables, Upgrade};
use crate::rules::{
    Degree, DegreeOdds, Face, Modifier, Modifiers, Ranged, Score,
    circus::{
        Absence, Bill, Effect, Id, Influence, PerformerId, Preparation, Promotion, Purchase,
        ScoreKind, Show, ShowContext,
    },
    dice::{Attempt, Step, Table},
};

/// What the season so far hands to a show.
#[derive(Clone, Debug, Default)]
pub(crate) struct CarryOver {
    pub(crate) upgrades: Vec<Id>,
    pub(crate) anticipation: i32,
    pub(crate) injured: Vec<PerformerId>,
}

impl Preparation {
    /// Takes back what a search chooses. A purchase stays if it has been rolled for, or if it does
    /// nothing for its own show and the `purse` covers it.
    pub(crate) fn clear_for_planning(&mut self, tables: &SeasonTables, purse: i64) {
        (self.tries, self.advertisement) = (Vec::new(), None);
        for purchase in self.purchases.clone() {
            let is_chosen =
                tables.upgrade(&purchase.upgrade).is_none_or(Upgrade::counts_for_its_own_show);
            if is_chosen && !self.is_rolled_for(&purchase) {
                self.cancel(&purchase.upgrade);
            }
        }
        for purchase in self.purchases.clone() {
            if self.spent() > purse && !self.is_rolled_for(&purchase) {
                self.cancel(&purchase.upgrade);
            }
        }
    }
    pub(crate) fn buy_or_return(&mut self, upgrade: &Upgrade, tables: &SeasonTables) {
        if self.bought().any(|id| *id == upgrade.id) {
            self.cancel(&upgrade.id);
        } else {
            self.buy(upgrade, tables);
        }
    }

    /// Any other step of its line is returned.
    pub(crate) fn buy(&mut self, upgrade: &Upgrade, tables: &SeasonTables) {
        for other in tables.upgrades().iter().filter(|other| other.shares_a_line_with(upgrade)) {
            self.cancel(&other.id);
        }
        self.purchases.push(Purchase { upgrade: upgrade.id.clone(), gold: upgrade.gold });
    }
}

impl Show {
    /// Says which `events` a show played on paper had. One that it was already known to have had
    /// stays as it was played.
    pub(crate) fn correct_events(&mut self, events: &[Id], tables: &SeasonTables) {
        let before = self.preparation.events().to_vec();
        if before == events && !self.awaits_its_event() {
            return;
        }
        let week = &mut self.preparation;
        before.iter().filter(|id| !events.contains(id)).for_each(|id| week.cancel(id));
        events.iter().for_each(|id| week.add_event(id));
        week.no_event = events.is_empty();

        let Some(mut night) = self.night.as_deref().cloned() else { return };
        let context = &mut night.context;
        let is_an_event = |id: &Id| before.contains(id) || tables.event(id).is_some();
        let mut as_played: Vec<_> =
            context.influences.extract_if(.., |source| is_an_event(&source.id)).collect();
        let at_work: Vec<_> = context.staffed_roles(self).chain(&context.influences).collect();
        let rows = events.iter().filter_map(|id| tables.event(id)).collect();
        let mut occurring = tables.with_those_brought(rows, &at_work);
        as_played
            .retain(|old| events.contains(&old.id) || occurring.iter().any(|row| row.id == old.id));
        occurring.retain(|row| as_played.iter().all(|old| old.id != row.id));
        context.influences.extend(as_played.into_iter().chain(occurring.into_iter().cloned()));
        self.night = Some(Arc::new(night));
    }
}

impl ShowContext {
    /// Brings the week before `show`, and the season before that, to bear on it.
    pub(crate) fn prepared(
        mut self,
        show: &Show,
        tables: &SeasonTables,
        carry_over: &CarryOver,
    ) -> Self {
        let week = &show.preparation;
        let promoted =
            week.promotions.iter().take(Promotion::TRIES).map(Promotion::anticipation).sum();
        self.influences.extend(
            [
                ("Last show’s merchandise", carry_over.anticipation),
                ("Advertisements", week.advertisement.map_or(0, |tier| tier.anticipation.get())),
                ("Promotion", promoted),
            ]
            .into_iter()
            .filter(|(_, amount)| *amount != 0)
            .map(|(name, amount)| anticipation(name, amount)),
        );
        let bought: Vec<_> = carry_over.upgrades.iter().chain(week.bought()).collect();
        self.influences.extend(tables.in_use(&bought).into_iter().map(Upgrade::influence));

        let events = week.events().iter().filter_map(|id| tables.event(id)).collect();
        let at_work: Vec<_> = self.staffed_roles(show).chain(&self.influences).collect();
        let occurring = tables.with_those_brought(events, &at_work);
        self.influences.extend(occurring.into_iter().cloned());

        for influence in self.roles.iter_mut().chain(&mut self.influences) {
            if let Some(draws) = week.draws.get(&influence.id) {
                draws.apply(influence);
            }
        }
        for id in &carry_over.injured {
            if self.has_recovered(show, id) == Some(false) {
                self.keep_off_injured(id);
            }
        }
        self
    }

    /// Apart from [`Self::prepared`], so that all the plans of a show share the same members.
    pub(crate) fn with_gm_modifiers(mut self, show: &Show) -> Self {
        for member in &mut self.members {
            if let Some(value) = show.gm_modifiers.get(&member.id) {
                for rating in Arc::make_mut(member).ratings.values_mut() {
                    rating.modifiers.push(Modifier::untyped("GM", value.get()));
                }
            }
        }
        self
    }

    /// For someone who has failed to recover.
    pub(crate) fn keep_off_injured(&mut self, id: &PerformerId) {
        if let Some(member) = self.members.iter_mut().find(|member| member.id == *id) {
            Arc::make_mut(member).absence.get_or_insert(Absence::Injured);
        }
    }

    /// How the flat check of someone injured went. `None` until it is rolled.
    pub(crate) fn has_recovered(&self, show: &Show, id: &PerformerId) -> Option<bool> {
        let week = &show.preparation;
        let face = week.recoveries.get(id)?;
        let dc = week.recovery_dcs.get(id).map_or_else(|| self.recovery_dc(show), |dc| dc.get());
        Some(Degree::of(face.get(), 0, dc).succeeded())
    }

    /// A Medic prevents injuries, but does not mend old ones.
    pub(crate) fn recovery_dc(&self, show: &Show) -> i32 {
        Bill::new(show, self).flat_check_dc()
    }

    pub(crate) fn chance_to_recover(&self, show: &Show) -> f64 {
        DegreeOdds::of(0, self.recovery_dc(show)).success()
    }

    /// The injured who have yet to roll.
    pub(crate) fn convalescents<'a>(
        &self,
        show: &Show,
        injured: &'a [PerformerId],
    ) -> Vec<&'a PerformerId> {
        let is_with_us =
            |id: &PerformerId| self.member(id).is_some_and(|member| member.absence.is_none());
        injured
            .iter()
            .filter(|id| is_with_us(id) && !show.preparation.recoveries.contains_key(id))
            .collect()
    }

    /// The week with the flat checks of the `injured` rolled.
    pub(crate) fn roll_recoveries(
        &self,
        show: &Show,
        injured: &[PerformerId],
        table: &mut Table<'_>,
    ) -> Step<Preparation> {
        let mut week = show.preparation.clone();
        for id in self.convalescents(show, injured) {
            let name = self.name_of(id);
            let check = Attempt::new(format!("Recovery of {name}"), Modifiers::default());
            let roll = table.check_by(id, &check.against(self.recovery_dc(show)))?;
            if !roll.degree().is_some_and(Degree::succeeded) {
                table.alarm(format!("{name} will miss this show."));
            }
            week.recoveries.insert(id.clone(), Face::new(roll.natural()));
            week.judge_recoveries(self.recovery_dc(show));
        }
        Ok(week)
    }
}

fn anticipation(name: &str, amount: i32) -> Influence {
    let (score, flat) = (ScoreKind::Anticipation, Score::new(amount));
    let effects =
        vec![Effect::StartingScore { score, flat, d6: Ranged::new(0), rolled: Vec::new() }];
    Influence { id: name.into(), name: name.into(), description: String::new(), effects }
}
