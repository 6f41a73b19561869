use serde::{Deserialize, Serialize};

use crate::{
    campaign::unused_name,
    rules::{
        circus::{Id, Role, roles},
        refuse,
    },
};

/// Roles are looked up one by one, for each show.
pub(in crate::campaign) const MOST_ROLES: usize = 200;

/// The table's own roles, and the standard ones that it has changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Roles(Vec<Role>);

impl Roles {
    /// With the standard ones.
    pub(crate) fn all(&self) -> Vec<Role> {
        roles::all(&self.0)
    }

    pub(crate) fn own(&self) -> &[Role] {
        &self.0
    }

    pub(crate) fn may_add(&self) -> Result<(), String> {
        let limit = format!("A circus holds at most {MOST_ROLES} roles of its own.");
        refuse(self.0.len() >= MOST_ROLES, limit)
    }

    pub(crate) fn new_role(&self) -> Role {
        let taken = |id: &str| self.0.iter().any(|role| role.id.as_str() == id);
        Role {
            id: unused_name("custom", '_', taken).as_str().into(),
            name: "New role".into(),
            ..Role::default()
        }
    }

    /// Replaces the role with the same id, or else adds this one.
    pub(crate) fn put(&mut self, role: Role) -> Result<(), String> {
        if roles::standard(&role) == Some(&role) {
            self.remove(&role.id);
        } else if let Some(existing) = self.0.iter_mut().find(|existing| existing.id == role.id) {
            *existing = role;
        } else {
            self.may_add()?;
            self.0.push(role);
        }
        Ok(())
    }

    pub(super) fn remove(&mut self, id: &Id) {
        self.0.retain(|role| role.id != *id);
    }
}
