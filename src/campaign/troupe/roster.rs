//! The changes to the troupe that the shows, the log or the portraits must follow.

use std::{collections::BTreeSet, sync::Arc};

use super::{Pictured, Portrait};
use crate::{
    campaign::{Campaign, unused_name},
    rules::{
        Level,
        character::Creature,
        circus::{AppliesTo, Id, Kind, Performer, PerformerId, Show, Trick},
        refuse,
    },
};

impl Campaign {
    pub(crate) fn may_add_performer(&self) -> Result<(), String> {
        refuse(self.is_character_file(), "A character file holds one character.")?;
        self.troupe.may_add()
    }

    /// An id for a newcomer called `name`. One that anything remembers is not reused.
    fn unused_performer_id(&self, name: &str) -> PerformerId {
        let stem = Some(slug::slugify(name)).filter(|stem| !stem.is_empty());
        let taken = |id: &str| {
            let id = id.into();
            self.troupe.get(&id).is_some() || self.remembers(&id)
        };
        unused_name(stem.as_deref().unwrap_or("performer"), '-', taken).as_str().into()
    }

    /// Whether a show, the log or an effect names `id`.
    fn remembers(&self, id: &PerformerId) -> bool {
        let (written, target) = (id.to_string(), AppliesTo::Performer(id.clone()));
        let influences = self.roles.own().iter().chain(self.tables.own_events());
        let upgrades = self.tables.own_upgrades().iter().flat_map(|upgrade| &upgrade.effects);
        let mut effects = influences.flat_map(|source| &source.effects).chain(upgrades);
        self.shows.iter().any(|show| show.remembers(id))
            || self.log.newest_first().any(|entry| entry.performer == written)
            || effects.any(|effect| effect.target() == Some(&target))
    }

    /// Someone to fill in, at the party's level if a PC, and else at that of the last to join.
    pub(crate) fn newcomer(&self, kind: Kind) -> Performer {
        let last = self.troupe.last().map(|last| last.creature.level).unwrap_or_default();
        let level = if kind == Kind::Pc { self.current_party_level() } else { last };
        let name = if kind == Kind::Pc { "New PC" } else { "New act" };
        let trick = (kind == Kind::Npc).then(Trick::default);
        self.copy_of(&Performer {
            trick,
            ..Performer::new(PerformerId::default(), kind, Creature::new(name, level))
        })
    }

    /// A copy of `original` that can join the roster beside it.
    pub(crate) fn copy_of(&self, original: &Performer) -> Performer {
        let taken =
            |name: &str| self.troupe.iter().any(|performer| performer.creature.name == name);
        let name = unused_name(&original.creature.name, ' ', taken);
        let mut copy = Performer { id: self.unused_performer_id(&name), ..original.clone() };
        copy.creature_mut().name = name;
        copy
    }

    /// Replaces the performer with the same id, or else adds this one.
    /// A level that is typed or imported takes its XP, unless the XP has changed too.
    pub(crate) fn put_performer(&mut self, mut performer: Performer) -> Result<(), String> {
        if let Some(existing) = self.troupe.get_mut(&performer.id) {
            self.shows.edit_plans_with(&performer.id, |show| show.keep_checks_of(&performer));
            if performer.creature.sheet.build.xp == existing.creature.sheet.build.xp
                && performer.creature.level > existing.creature.level
            {
                let levels = performer.creature.level.get() - existing.creature.level.get();
                performer.creature_mut().sheet.build.spend_xp(levels);
            }
            *existing = performer;
        } else {
            self.may_add_performer()?;
            self.troupe.0.push(Arc::new(performer));
        }
        Ok(())
    }

    pub(crate) fn take_in_npc_acts(&mut self) -> Result<(), String> {
        let acts: Vec<_> = self.troupe.missing_npc_acts().cloned().collect();
        acts.into_iter().try_for_each(|act| self.put_performer(act))
    }

    /// The acts that would rise with the party, but for their fixed totals.
    pub(crate) fn acts_left_behind(&self) -> impl Iterator<Item = &Arc<Performer>> {
        let acts = self.troupe.iter().filter(|one| !one.retired && !one.is_in_the_party());
        acts.filter(|act| self.acts_rise && act.has_fixed_totals())
    }

    /// The party gains a level, and the acts too if they rise with it and are not left behind.
    pub(crate) fn level_up_the_party(&mut self) {
        let can_rise = |one: &Performer| !one.retired && !one.has_fixed_totals();
        let rises = |one: &Performer| one.is_in_the_party() || (self.acts_rise && can_rise(one));
        for performer in self.troupe.0.iter_mut().filter(|one| rises(one)) {
            Arc::make_mut(performer).level_up();
        }
        self.party_level = self.party_level.map(|set| Level::new(set.get() + 1));
    }

    /// Retiring frees a performer's place in every plan.
    pub(crate) fn set_retired(&mut self, id: &PerformerId, retired: bool) {
        if let Some(performer) = self.troupe.get_mut(id) {
            performer.retired = retired;
        }
        if retired {
            self.shows.edit_plans_with(id, |show| show.retire(id));
        }
    }

    pub(crate) fn delete_performer(&mut self, id: &PerformerId) {
        self.returned.remove(id);
        self.troupe.0.retain(|performer| performer.id != *id);
        self.gm_injuries.retain(|injury| injury.performer != *id);
        self.own_dice.remove(id);
        self.portraits.remove(&Pictured::Performer(id.clone()));
        for show in self.shows.unstarted_mut() {
            Arc::make_mut(show).edit_each_plan(|plan| plan.forget(id));
        }
    }

    pub(crate) fn delete_role(&mut self, id: &Id) {
        self.roles.remove(id);
        for show in self.shows.unstarted_mut().map(Arc::make_mut) {
            show.edit_each_plan(|plan| drop(plan.roles.remove(id)));
            show.preparation.cancel(id);
        }
    }

    /// Takes out of `show` what the roster no longer has, as it would have left a plan.
    pub(in crate::campaign) fn fit_to_roster(&self, show: &mut Show) {
        let roles = self.roles.all();
        show.roles.retain(|id, _| roles.iter().any(|role| role.id == *id));
        for id in show.everyone_named().cloned().collect::<BTreeSet<_>>() {
            match self.troupe.get(&id) {
                Some(performer) if performer.retired => show.retire(&id),
                Some(performer) => show.keep_checks_of(performer),
                None => show.forget(&id),
            }
        }
        show.drop_stale_references();
    }

    /// The highest PC's, unless the GM has set it.
    pub(crate) fn current_party_level(&self) -> Level {
        let pcs = self.troupe.iter().filter(|performer| performer.is_in_the_party());
        self.party_level.or_else(|| pcs.map(|pc| pc.creature.level).max()).unwrap_or_default()
    }

    pub(crate) fn may_set_portrait(&self, pictured: &Pictured) -> Result<(), String> {
        if let Pictured::Performer(id) = pictured {
            refuse(self.troupe.get(id).is_none(), "They have left the circus.")?;
        }
        self.portraits.may_set(pictured)
    }

    pub(crate) fn set_portrait(
        &mut self,
        pictured: Pictured,
        portrait: Portrait,
    ) -> Result<(), String> {
        self.may_set_portrait(&pictured)?;
        self.portraits.set(pictured, portrait);
        Ok(())
    }
}
