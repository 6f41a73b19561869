//! The campaign's creatures, lent to the rules as an [`Area`].

use std::sync::Arc;

use super::Procedure;
use crate::{
    campaign::{Campaign, EncounterId},
    rules::{
        CreatureId,
        action::{Participant, Scene},
        casting::{Caster, System},
        character::{Creature, Sheet},
        circus::{Performer, PerformerId},
        dice::Step,
        encounter::{Area, Encounter},
    },
};

impl Campaign {
    /// An enemy is one of the encounter under way.
    pub(crate) fn creature(&self, id: &CreatureId) -> Option<Arc<Creature>> {
        let Some(performer) = PerformerId::behind(id) else {
            let enemies = &self.encounters.current()?.enemies;
            return enemies
                .iter()
                .find(|enemy| enemy.id() == *id)
                .map(|enemy| Arc::clone(&enemy.creature));
        };
        let owner = &self.troupe.get(&performer)?.creature;
        let CreatureId::Companion(_, name) = id else { return Some(Arc::clone(owner)) };
        let companion = owner.sheet.build.companions.iter().find(|one| one.name == **name)?;
        Some(Arc::new(companion.creature(owner)))
    }

    pub(crate) fn name_of(&self, id: &CreatureId) -> String {
        self.creature(id).map_or_else(|| "someone who has left".into(), |one| one.name.clone())
    }

    /// `performer` with all that casting depends on. `None` without a sheet.
    pub(crate) fn caster(&self, performer: &Performer) -> Option<Caster> {
        let mut caster =
            performer.has_sheet.then(|| Caster::alone(Arc::clone(&performer.creature)))?;
        (caster.surroundings, caster.rules) =
            (self.surroundings.clone(), self.casting_rules.clone());
        Some(caster)
    }

    /// The encounter under way, or else the party, with `guests` too wherever they are.
    pub(crate) fn area(&self, guests: &[&CreatureId]) -> Area {
        self.area_of(self.encounters.under_way(), guests)
    }

    /// The same for any encounter, or for none.
    pub(crate) fn area_of(&self, encounter: Option<EncounterId>, guests: &[&CreatureId]) -> Area {
        let none = Encounter::default();
        let encounter =
            encounter.and_then(|id| self.encounters.get(id).ok()).map_or(&none, |one| &**one);
        let mut members = Vec::new();
        for performer in self.troupe.iter().filter(|one| one.has_sheet) {
            let is_asked_for =
                guests.iter().any(|id| PerformerId::behind(id).as_ref() == Some(&performer.id));
            let is_here = |id: &CreatureId| guests.contains(&id) || !encounter.absent.contains(id);
            let id = CreatureId::from(&performer.id);
            let belongs = performer.is_in_the_party() || encounter.guests.contains(&id);
            if is_asked_for || (is_here(&id) && belongs) {
                // An NPC shaman stands in what they call up.
                let is_near = (belongs
                    || performer.creature.sheet.casting.systems.contains(&System::Shaman))
                    && !encounter.absent.contains(&id);
                let present = |id: CreatureId, creature: Arc<Creature>| Participant {
                    is_elsewhere: !is_near || encounter.absent.contains(&id),
                    ..Participant::new(id, creature)
                };
                members.push(present(id, Arc::clone(&performer.creature)));
                for companion in &performer.creature.sheet.build.companions {
                    let member = present(
                        performer.id.companion(&companion.name),
                        companion.creature(&performer.creature).into(),
                    );
                    let is_new = members.iter().all(|other| other.id != member.id);
                    let has_numbers = member.creature.stats().max_hp() > 0;
                    members
                        .extend((is_new && has_numbers && is_here(&member.id)).then_some(member));
                }
            }
        }
        members.extend(encounter.enemies.iter().map(|enemy| Participant {
            is_hidden: enemy.hidden,
            ..Participant::new(enemy.id(), Arc::clone(&enemy.creature))
        }));
        Area {
            scene: Scene::new(members, encounter.fight.is_some()),
            surroundings: self.surroundings.clone(),
            rules: self.casting_rules.clone(),
            fight: encounter.fight.clone(),
            is_an_ambush: encounter.ambush,
        }
    }

    /// The encounter that `play` happens in.
    pub(super) fn encounter_of(&self, play: &Procedure) -> Option<EncounterId> {
        match play {
            Procedure::RollInitiative(encounter, _) => Some(*encounter),
            _ => self.encounters.under_way(),
        }
    }

    pub(super) fn area_for(&self, play: &Procedure) -> Area {
        self.area_of(self.encounter_of(play), &play.names())
    }

    /// Lets `change` work on the area that `play` happens in, and keeps what it changed.
    pub(in crate::campaign) fn change_area(
        &mut self,
        play: &Procedure,
        change: impl FnOnce(&mut Area) -> Step,
    ) -> Step {
        let encounter_id = self.encounter_of(play);
        match (play, encounter_id) {
            (Procedure::RollInitiative(..), Some(encounter)) => {
                self.encounters.may_start(encounter)?
            }
            (Procedure::RestParty, Some(_)) => {
                return Err("End the encounter first.".to_owned().into());
            }
            _ => {}
        }
        let mut area = self.area_for(play);
        let before = area.scene.clone();
        change(&mut area)?;
        self.keep_changes(encounter_id, &before, area.scene)?;
        self.surroundings = area.surroundings;
        if let Some(encounter) = encounter_id {
            self.encounters.edit(encounter, |encounter| encounter.fight = area.fight)?;
        }
        Ok(())
    }

    pub(crate) fn edit_creature(
        &mut self,
        id: &CreatureId,
        change: impl FnOnce(&mut Creature),
    ) -> Result<(), String> {
        let mut creature = self.creature(id).ok_or("They are no longer here.")?;
        change(Arc::make_mut(&mut creature));
        self.keep(self.encounters.under_way(), id, creature)
    }

    /// Gives everyone the standing effects that they should have, after any change.
    pub(in crate::campaign) fn refresh_standing(&mut self) {
        let mut bearers = Vec::new();
        for performer in self.troupe.iter().filter(|one| one.has_sheet) {
            let Sheet { casting, standing, build, .. } = &performer.creature.sheet;
            let may_have_any = !casting.systems.is_empty() || !standing.is_empty();
            bearers.extend(may_have_any.then(|| CreatureId::from(&performer.id)));
            let companions = build.companions.iter().filter(|one| !one.standing.is_empty());
            bearers.extend(companions.map(|one| performer.id.companion(&one.name)));
        }
        let mut scene = self.area(&bearers.iter().collect::<Vec<_>>()).scene;
        let before = scene.clone();
        self.surroundings.reach(&mut scene);
        let kept = self.keep_changes(self.encounters.under_way(), &before, scene);
        debug_assert!(kept.is_ok(), "every member of the scene has just come from the campaign");
    }

    fn keep_changes(
        &mut self,
        encounter_id: Option<EncounterId>,
        before: &Scene,
        after: Scene,
    ) -> Result<(), String> {
        for (old, new) in before.members.iter().zip(after.members) {
            let standing = &new.creature.sheet.standing;
            if new != *old || standing.differs_from(&old.creature.sheet.standing) {
                self.keep(encounter_id, &new.id, new.creature)?;
            }
        }
        Ok(())
    }

    /// An owner comes before their companions, and so does not undo them.
    fn keep(
        &mut self,
        encounter_id: Option<EncounterId>,
        id: &CreatureId,
        creature: Arc<Creature>,
    ) -> Result<(), String> {
        match (id, PerformerId::behind(id).and_then(|id| self.troupe.get_mut(&id)), encounter_id) {
            (CreatureId::Companion(_, name), Some(owner), _) => {
                let mut companions = owner.creature_mut().sheet.build.companions.iter_mut();
                companions
                    .find(|one| one.name == **name)
                    .into_iter()
                    .for_each(|one| one.keep(&creature));
            }
            (_, Some(performer), _) => performer.creature = creature,
            (_, None, Some(encounter)) => {
                self.encounters.get_mut(encounter)?.enemy_mut(id)?.creature = creature
            }
            (_, None, None) => {}
        }
        Ok(())
    }
}
