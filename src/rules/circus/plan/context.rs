//! Everything outside a plan that its show depends on.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use crate::rules::circus::{
    Effect, HouseRules, Id, Influence, Kind, Payouts, Performer, PerformerId, Role, Show, Slot,
    Trait, Trick, Wish, roles,
};
use crate::rules::{
    Check, Level, Modifiers, Rank, Score,
    character::{ConditionName, Conditions},
    is_default, keywords,
    words::join,
};

keywords! {
    pub(crate) enum Absence: "a reason to be absent" {
        Away = "away", "away";
        Injured = "injured", "injured";
        Retired = "retired", "retired";
        Dead = "dead", "dead";
    }
}

/// How good a performer is at one check.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Rating {
    pub(crate) modifiers: Modifiers,
    pub(crate) rank: Rank,
}

/// A performer as a show sees them: totals worked out, and no sheet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Member {
    pub(crate) id: PerformerId,
    pub(crate) name: String,
    pub(crate) kind: Kind,
    pub(crate) level: Level,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) trick: Option<Trick>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) ratings: BTreeMap<Check, Rating>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) absence: Option<Absence>,
    /// For the planner's warnings. The ratings already count them, so a show keeps no copy.
    #[serde(skip)]
    pub(crate) conditions: Conditions,
    /// For the search. A show that has started has no use for it.
    #[serde(skip)]
    pub(crate) wish: Option<Wish>,
}

impl Member {
    /// `performer`, rated in those of `checks` that they have a modifier for.
    pub(crate) fn new<'a>(
        performer: &Performer,
        checks: impl IntoIterator<Item = &'a Check>,
    ) -> Self {
        let rate = |check: &Check| {
            let modifiers = performer.modifiers_in_the_ring(check)?;
            Some((check.clone(), Rating { modifiers, rank: performer.rank(check) }))
        };
        Self {
            id: performer.id.clone(),
            name: performer.creature.name.clone(),
            kind: performer.kind,
            level: performer.creature.level,
            trick: performer.trick.clone(),
            ratings: checks.into_iter().filter_map(rate).collect(),
            absence: if performer.retired {
                Some(Absence::Retired)
            } else {
                performer.creature.conditions.has(ConditionName::Dead).then_some(Absence::Dead)
            },
            conditions: performer.creature.conditions.clone(),
            wish: performer.wish,
        }
    }

    /// The whole roster, rated in every check that a show could ask of it.
    pub(crate) fn all(roster: &[Arc<Performer>]) -> Vec<Self> {
        let tricks = roster.iter().filter_map(|performer| performer.trick.as_ref());
        let mut checks: BTreeSet<_> = tricks.flat_map(|trick| trick.checks.clone()).collect();
        checks.extend(roles::procedures().filter_map(|role| role.check()));
        roster.iter().map(|performer| Self::new(performer, &checks)).collect()
    }

    /// The conditions that lower any of `checks`, such as `Frightened 2`.
    pub(crate) fn hindrances<'a>(
        &self,
        checks: impl IntoIterator<Item = &'a Check>,
    ) -> BTreeSet<&str> {
        let mut found = BTreeSet::new();
        for check in checks {
            let Some(rating) = self.ratings.get(check) else { continue };
            let penalties = self.conditions.on_check(check);
            for (modifier, counts) in rating.modifiers.iter() {
                if counts && penalties.contains(modifier) {
                    found.insert(modifier.source.as_ref());
                }
            }
        }
        found
    }

    /// Where there is little room: a PC's first name, or an act's whole one.
    pub(crate) fn short_name(&self) -> &str {
        const TITLES: [&str; 10] =
            ["The", "Old", "Young", "Big", "Little", "Sir", "Lady", "Lord", "Mister", "Madam"];
        let first = self.name.split_whitespace().find(|word| !TITLES.contains(word));
        first.filter(|_| self.kind == Kind::Pc).unwrap_or(&self.name)
    }

    pub(crate) fn has(&self, wanted: Trait) -> bool {
        self.trick.as_ref().is_some_and(|trick| trick.has(wanted))
    }

    pub(crate) fn trick_checks(&self) -> &[Check] {
        self.trick.as_ref().map_or(&[], |trick| &trick.checks)
    }

    /// What a search for this performer may go by.
    pub(crate) fn search_text(&self) -> String {
        let (checks, traits) = (join(self.trick_checks(), " "), join(self.traits(), " "));
        format!("{} {} {} {checks} {traits}", self.name, self.kind, self.trick_name())
    }

    pub(crate) fn trick_name(&self) -> &str {
        self.trick.as_ref().map_or("", |trick| &trick.name)
    }

    /// [`Self::trick_name`] for the GM, who is told when there is none.
    pub(crate) fn trick_title(&self) -> &str {
        match &self.trick {
            None => "No trick",
            Some(trick) if trick.name.trim().is_empty() => "Unnamed trick",
            Some(trick) => &trick.name,
        }
    }

    pub(crate) fn traits(&self) -> &[Trait] {
        self.trick.as_ref().map_or(&[], |trick| &trick.traits)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ShowContext {
    pub(crate) prestige: Score,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) rules: HouseRules,
    pub(crate) payouts: Payouts,
    #[serde(rename = "cast")]
    pub(crate) members: Vec<Arc<Member>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) roles: Vec<Role>,
    /// Promotion, events and upgrades.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) influences: Vec<Influence>,
}

impl ShowContext {
    pub(crate) fn member(&self, id: &PerformerId) -> Option<&Arc<Member>> {
        self.members.iter().find(|member| member.id == *id)
    }

    pub(crate) fn name_of(&self, id: &PerformerId) -> String {
        self.member(id).map_or_else(|| "someone else".into(), |member| member.name.clone())
    }

    pub(crate) fn role(&self, id: &Id) -> Option<&Role> {
        self.roles.iter().find(|role| role.id == *id)
    }

    pub(crate) fn absence(&self, show: &Show, member: &Member) -> Option<Absence> {
        member.absence.or_else(|| show.away.contains(&member.id).then_some(Absence::Away))
    }

    /// Who does the job, if its holder is here.
    pub(crate) fn holder(&self, show: &Show, role: &str) -> Option<&Arc<Member>> {
        let member = self.member(show.roles.get(role)?)?;
        self.absence(show, member).is_none().then_some(member)
    }

    /// The roles that someone is doing in `show`.
    pub(crate) fn staffed_roles(&self, show: &Show) -> impl Iterator<Item = &Role> {
        self.roles.iter().filter(|role| self.holder(show, role.id.as_str()).is_some())
    }

    /// The roles, upgrades and events at work in `show`, less the events that they negate.
    pub(crate) fn influences_on(&self, show: &Show) -> Vec<&Influence> {
        Influence::less_the_negated(self.staffed_roles(show).chain(&self.influences).collect())
    }
}

impl Influence {
    /// `all`, less the events that one of them negates.
    pub(crate) fn less_the_negated(mut all: Vec<&Self>) -> Vec<&Self> {
        let negated: Vec<_> = effects(all.iter().copied())
            .filter_map(|(_, effect)| match effect {
                Effect::NegateEvent(event) => Some(event),
                _ => None,
            })
            .collect();
        all.retain(|influence| !negated.contains(&&influence.id));
        all
    }
}

/// Every effect, with where it comes from.
pub(in crate::rules::circus) fn effects<'a>(
    influences: impl IntoIterator<Item = &'a Influence>,
) -> impl Iterator<Item = (&'a Influence, &'a Effect)> {
    influences
        .into_iter()
        .flat_map(|source| source.effects.iter().map(move |effect| (source, effect)))
}

/// What keeps `member`'s trick out of `slot`, if anything does.
pub(in crate::rules::circus) fn ban<'a>(
    influences: &[&'a Influence],
    slot: Slot,
    member: &Member,
) -> Option<&'a Influence> {
    effects(influences.iter().copied()).find_map(|(source, effect)| {
        matches!(effect, Effect::Ban(on) if on.covers(slot, member)).then_some(source)
    })
}
