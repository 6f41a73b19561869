//! The standard roles, and a campaign's changes to them.

use std::sync::LazyLock;

use crate::rules::circus::Influence;

pub(crate) type Role = Influence;

static STANDARD: LazyLock<Vec<Role>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../../assets/circus/roles.json"))
        .expect("the built-in roles are valid")
});

fn standard(role: &Role) -> Option<&'static Role> {
    STANDARD.iter().find(|standard| standard.id == role.id)
}

pub(crate) fn is_standard(role: &Role) -> bool {
    standard(role).is_some()
}

/// Whether it makes no difference to any show.
pub(crate) fn is_inert(role: &Role) -> bool {
    role.effects.is_empty() && super::procedure(&role.id).is_none()
}

/// Whether the table may give this role effects: its own roles, and those the text leaves blank.
pub(crate) fn takes_effects(role: &Role) -> bool {
    standard(role).is_none_or(is_inert)
}

/// The twelve standard roles as a campaign has changed them, then its own.
pub(crate) fn all(custom: &[Role]) -> Vec<Role> {
    let changed = |role| custom.iter().find(|custom| standard(custom) == Some(role));
    let standard = STANDARD.iter().map(|role| changed(role).unwrap_or(role));
    standard.chain(custom.iter().filter(|role| !is_standard(role))).cloned().collect()
}
