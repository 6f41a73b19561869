//! Edits to the performers and the roles.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{Campaign, MOST_PERFORMERS, Pictured, integrity::MOST_ROLES, unused_name};
use crate::rules::{
    Check, Level,
    circus::{Id, Kind, Performer, PerformerId, Role, Show, Target, Trick, roles},
    refuse,
    words::{join, list},
};

impl Campaign {
    pub(crate) fn performer(&self, id: &PerformerId) -> Option<&Arc<Performer>> {
        self.performers.iter().find(|performer| performer.id == *id)
    }

    pub(crate) fn performer_mut(&mut self, id: &PerformerId) -> Option<&mut Performer> {
        self.performers.iter_mut().find(|performer| performer.id == *id).map(Arc::make_mut)
    }

    pub(crate) fn name_of(&self, id: &PerformerId) -> String {
        self.performer(id)
            .map_or_else(|| "someone who has left".into(), |performer| performer.name.clone())
    }

    pub(crate) fn may_add_performer(&self) -> Result<(), String> {
        refuse(self.is_character_file(), "A character file holds one character.")?;
        let limit = format!("A circus holds at most {MOST_PERFORMERS} performers.");
        refuse(self.performers.len() >= MOST_PERFORMERS, limit)
    }

    /// An id for a newcomer called `name`. One that anything remembers is not reused.
    pub(crate) fn unused_performer_id(&self, name: &str) -> PerformerId {
        let stem = Some(slug::slugify(name)).filter(|stem| !stem.is_empty());
        let taken = |id: &str| {
            let id = id.into();
            self.performer(&id).is_some() || self.remembers(&id)
        };
        unused_name(stem.as_deref().unwrap_or("performer"), '-', taken).as_str().into()
    }

    /// Whether a show, the log or an effect names `id`.
    fn remembers(&self, id: &PerformerId) -> bool {
        let (written, target) = (id.to_string(), Target::Performer(id.clone()));
        let influences = self.custom_roles.iter().chain(self.tables.own_events());
        let upgrades = self.tables.own_upgrades().iter().flat_map(|upgrade| &upgrade.effects);
        let mut effects = influences.flat_map(|source| &source.effects).chain(upgrades);
        self.shows.iter().any(|show| show.remembers(id))
            || self.log.newest_first().any(|entry| entry.performer == written)
            || effects.any(|effect| effect.target() == Some(&target))
    }

    /// Someone to fill in, at the level of the last to join.
    pub(crate) fn newcomer(&self, kind: Kind) -> Performer {
        let level = self.performers.last().map(|last| last.level).unwrap_or_default();
        let name = if kind == Kind::Pc { "New PC" } else { "New act" }.into();
        let trick = (kind == Kind::Npc).then(Trick::default);
        self.copy_of(&Performer { name, kind, level, trick, ..Performer::default() })
    }

    /// Every check but the attacks that someone has a modifier or a trick for.
    pub(crate) fn known_checks(&self) -> BTreeSet<Check> {
        let tricks = self.performers.iter().filter_map(|performer| performer.trick.as_ref());
        let rated = self.performers.iter().flat_map(|performer| performer.checks());
        rated
            .chain(tricks.flat_map(|trick| trick.checks.clone()))
            .filter(|check| !check.is_attack())
            .collect()
    }

    /// A copy of `original` that can join the roster beside it.
    pub(crate) fn copy_of(&self, original: &Performer) -> Performer {
        let taken = |name: &str| self.performers.iter().any(|performer| performer.name == name);
        let name = unused_name(&original.name, ' ', taken);
        Performer { id: self.unused_performer_id(&name), name, ..original.clone() }
    }

    /// Replaces the performer with the same id, or else adds this one if there is room.
    pub(crate) fn put_performer(&mut self, performer: Performer) {
        if let Some(existing) = self.performer_mut(&performer.id) {
            *existing = performer.clone();
            self.edit_plans_with(&performer.id, |show| show.keep_checks_of(&performer));
        } else if self.may_add_performer().is_ok() {
            self.performers.push(Arc::new(performer));
        }
    }

    /// Every PC who is still with the circus gains a level, and plain modifiers rise with it.
    pub(crate) fn level_up_the_party(&mut self) {
        for pc in self.performers.iter_mut().filter(|who| who.is_in_the_party()) {
            if let Some(level) = Level::checked(pc.level.get() + 1) {
                let pc = Arc::make_mut(pc);
                pc.level = level;
                pc.shift_modifiers(1);
            }
        }
    }

    /// What a level would let the PCs add to their tricks. `None` if nothing.
    pub(crate) fn earned_by_levelling(&self) -> Option<String> {
        let earned = |pc: &Arc<Performer>| {
            let room = Trick::earned_at(Level::checked(pc.level.get() + 1)?)?;
            pc.trick.as_ref().map(|_| (room, pc.name.clone()))
        };
        let party = self.performers.iter().filter(|who| who.is_in_the_party());
        let mut names = BTreeMap::<_, Vec<_>>::new();
        for (room, name) in party.filter_map(earned) {
            names.entry(room).or_default().push(name);
        }
        let sentence = |(room, names)| format!("{} may add {room} to their trick.", list(names));
        (!names.is_empty()).then(|| join(names.into_iter().map(sentence), " "))
    }

    /// The text's NPC acts that are not in the roster.
    pub(crate) fn missing_npc_acts(&self) -> impl Iterator<Item = &'static Performer> {
        static ACTS: std::sync::LazyLock<Vec<Performer>> = std::sync::LazyLock::new(|| {
            serde_json::from_str(include_str!("../../assets/circus/npc-acts.json"))
                .expect("the built-in acts are valid")
        });
        ACTS.iter().filter(|act| self.performer(&act.id).is_none())
    }

    pub(crate) fn take_in_npc_acts(&mut self) {
        for act in self.missing_npc_acts().collect::<Vec<_>>() {
            self.put_performer(act.clone());
        }
    }

    /// Those in which `performer` has a place.
    pub(crate) fn unstarted_shows_with(
        &self,
        performer: &PerformerId,
    ) -> impl Iterator<Item = &Show> {
        self.unstarted_shows().filter(|show| show.places_of(performer).next().is_some())
    }

    /// Retiring frees a performer's place in every plan.
    pub(crate) fn set_retired(&mut self, id: &PerformerId, retired: bool) {
        if let Some(performer) = self.performer_mut(id) {
            performer.retired = retired;
        }
        if retired {
            self.edit_plans_with(id, |show| show.retire(id));
        }
    }

    pub(crate) fn delete_performer(&mut self, id: &PerformerId) {
        self.returned.remove(id);
        self.performers.retain(|performer| performer.id != *id);
        self.gm_injuries.retain(|injury| injury.performer != *id);
        self.own_dice.remove(id);
        self.portraits.remove(&Pictured::Performer(id.clone()));
        for show in self.unstarted_shows_mut() {
            Arc::make_mut(show).edit_each_plan(|plan| plan.forget(id));
        }
    }

    fn edit_plans_with(&mut self, performer: &PerformerId, edit: impl Fn(&mut Show)) {
        let is_in_a_plan = |show: &Show| {
            show.mentions(performer)
                || show.with_each_plan().iter().any(|plan| plan.mentions(performer))
        };
        for show in self.unstarted_shows_mut().filter(|show| is_in_a_plan(show)) {
            Arc::make_mut(show).edit_each_plan(&edit);
        }
    }

    pub(crate) fn roles(&self) -> Vec<Role> {
        roles::all(&self.custom_roles)
    }

    pub(crate) fn may_add_role(&self) -> Result<(), String> {
        let limit = format!("A circus holds at most {MOST_ROLES} roles of its own.");
        refuse(self.custom_roles.len() >= MOST_ROLES, limit)
    }

    pub(crate) fn new_role(&self) -> Role {
        let taken = |id: &str| self.custom_roles.iter().any(|role| role.id.as_str() == id);
        Role {
            id: unused_name("custom", '_', taken).as_str().into(),
            name: "New role".into(),
            ..Role::default()
        }
    }

    /// Replaces the role with the same id, or else adds this one if there is room.
    pub(crate) fn put_role(&mut self, role: Role) {
        let has_room = self.may_add_role().is_ok();
        match self.custom_roles.iter_mut().find(|existing| existing.id == role.id) {
            Some(existing) => *existing = role,
            None if has_room => self.custom_roles.push(role),
            None => {}
        }
    }

    pub(crate) fn delete_role(&mut self, id: &Id) {
        self.custom_roles.retain(|role| role.id != *id);
        for show in self.unstarted_shows_mut().map(Arc::make_mut) {
            show.edit_each_plan(|plan| drop(plan.roles.remove(id)));
            show.preparation.cancel(id);
        }
    }
}
