//! The standard roles, and a campaign's changes to them.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::rules::circus::Influence;

pub(crate) type Role = Influence;

#[derive(Deserialize)]
struct StandardRole {
    #[serde(flatten)]
    role: Role,
    /// What of its description holds whatever its effects are, if it has any.
    #[serde(default)]
    apart_from_effects: String,
}

static STANDARD: LazyLock<Vec<StandardRole>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../../assets/circus/roles.json"))
        .expect("the built-in roles are valid")
});

fn entry(role: &Role) -> Option<&'static StandardRole> {
    STANDARD.iter().find(|standard| standard.role.id == role.id)
}

/// The role as the text has it, unless it is the table's own.
pub(crate) fn standard(role: &Role) -> Option<&'static Role> {
    entry(role).map(|standard| &standard.role)
}

pub(crate) fn is_standard(role: &Role) -> bool {
    entry(role).is_some()
}

/// What its description says apart from its effects. `None` if it already tells of just those.
pub(in crate::rules::circus) fn apart_from_effects(role: &Role) -> Option<&str> {
    let tells_of_effects = |text: &&StandardRole| {
        text.role.description == role.description && !text.role.effects.is_empty()
    };
    match entry(role).filter(tells_of_effects) {
        Some(text) if text.role.effects == role.effects => None,
        Some(text) => Some(&text.apart_from_effects),
        None => Some(&role.description),
    }
}

/// Whether it makes no difference to any show.
pub(crate) fn is_inert(role: &Role) -> bool {
    role.effects.is_empty() && super::procedure(&role.id).is_none()
}

/// The twelve standard roles as a campaign has changed them, then its own.
pub(crate) fn all(custom: &[Role]) -> Vec<Role> {
    let changed = |role| custom.iter().find(|custom| standard(custom) == Some(role));
    let standard = STANDARD.iter().map(|StandardRole { role, .. }| changed(role).unwrap_or(role));
    standard.chain(custom.iter().filter(|role| !is_standard(role))).cloned().collect()
}
