use std::collections::HashMap;

use crate::rules::{CreatureId, action::Target, encounter::Area};

/// Whom the GM has picked as targets, in the order of picking.
#[derive(Default)]
pub(super) struct Picks {
    pub(super) targets: Vec<Target>,
    /// Whether a move has been made on them, so that the next click starts afresh.
    is_used: bool,
    /// Whose they are. A companion shares its owner's.
    picker: Option<CreatureId>,
    /// The one foe that each creature was last up against.
    foes: HashMap<CreatureId, CreatureId>,
}

impl Picks {
    /// Call it in every frame. Flanking and cover do not outlast a turn, since people move.
    pub(super) fn follow(&mut self, actor: &CreatureId, area: &Area) {
        let picker = actor.owner().unwrap_or_else(|| actor.clone());
        if self.picker.as_ref() != Some(&picker) {
            if let (Some(last), [only]) = (self.picker.take(), &self.targets[..])
                && last.is_an_enemy() != only.id.is_an_enemy()
            {
                self.foes.insert(last, only.id.clone());
            }
            self.targets = area.side(&picker, false);
            // The only foe needs no picking.
            if self.targets.len() > 1 {
                self.targets.retain(|at| self.foes.get(&picker) == Some(&at.id));
            }
            (self.picker, self.is_used) = (Some(picker), true);
        }
        self.targets.retain(|at| area.scene.get(&at.id).is_ok_and(|one| one.is_alive().is_ok()));
    }

    pub(super) fn has(&self, id: &CreatureId) -> bool {
        self.targets.iter().any(|at| at.id == *id)
    }

    pub(super) fn click(&mut self, id: &CreatureId) {
        if std::mem::take(&mut self.is_used) {
            self.targets.retain(|at| at.id == *id);
        } else if self.has(id) {
            return self.targets.retain(|at| at.id != *id);
        }
        if !self.has(id) {
            self.targets.push(id.clone().into());
        }
    }

    pub(super) fn mark_used(&mut self) {
        self.is_used = true;
    }
}
