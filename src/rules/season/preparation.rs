//! The week before one show.

use std::sync::Arc;

use super::{Tables, Upgrade};
use crate::rules::{
    Degree, Face, Modifiers, Ranged, Score,
    circus::{
        Absence, Bill, Effect, Id, Influence, PerformerId, Preparation, Promotion, Purchase,
        ScoreKind, Show, ShowContext,
    },
    dice::{Attempt, Step, Table},
};

/// What the season so far hands to a show.
#[derive(Default)]
pub(crate) struct CarryOver<'a> {
    pub(crate) upgrades: Vec<&'a Id>,
    pub(crate) anticipation: i32,
    pub(crate) injured: &'a [PerformerId],
}

impl Preparation {
    /// Any other step of its line is returned.
    pub(crate) fn buy(&mut self, upgrade: &Upgrade, tables: &Tables) {
        for other in tables.upgrades().iter().filter(|other| other.shares_a_line_with(upgrade)) {
            self.cancel(&other.id);
        }
        self.purchases.push(Purchase { upgrade: upgrade.id.clone(), gold: upgrade.gold });
    }
}

impl ShowContext {
    /// Brings the week before `show`, and the season before that, to bear on it.
    pub(crate) fn prepared(
        mut self,
        show: &Show,
        tables: &Tables,
        carry_over: &CarryOver<'_>,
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
        let bought: Vec<_> = carry_over.upgrades.iter().copied().chain(week.bought()).collect();
        self.influences.extend(tables.in_use(&bought).into_iter().map(Upgrade::influence));

        let mut events: Vec<_> = week.events().iter().filter_map(|id| tables.event(id)).collect();
        let mut sources: Vec<_> =
            self.staffed_roles(show).chain(&self.influences).chain(events.clone()).collect();
        while let Some(source) = sources.pop() {
            for brought in
                source.effects.iter().filter_map(|effect| tables.event(effect.added_event()?))
            {
                if !events.contains(&brought) {
                    events.push(brought);
                    sources.push(brought);
                }
            }
        }
        let occurring = tables.events().iter().filter(|event| events.contains(event));
        self.influences.extend(occurring.cloned());

        for influence in self.roles.iter_mut().chain(&mut self.influences) {
            week.draws.get(&influence.id).inspect(|draws| draws.apply(influence));
        }
        if carry_over.injured.is_empty() {
            return self;
        }
        let dc = self.recovery_dc(show);
        for member in
            self.members.iter_mut().filter(|member| carry_over.injured.contains(&member.id))
        {
            if week
                .recoveries
                .get(&member.id)
                .is_some_and(|face| !Degree::of(face.get(), 0, dc).succeeded())
            {
                Arc::make_mut(member).absence.get_or_insert(Absence::Injured);
            }
        }
        self
    }

    /// A Medic prevents injuries, but does not mend old ones.
    pub(crate) fn recovery_dc(&self, show: &Show) -> i32 {
        Bill::new(show, self).flat_check_dc()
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
            let roll = table.check(&check.against(self.recovery_dc(show)))?;
            if !roll.degree().is_some_and(Degree::succeeded) {
                table.alarm(format!("{name} will miss this show."));
            }
            week.recoveries.insert(id.clone(), Face::new(roll.natural()));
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
