//! Jobs off the stage.

use std::sync::LazyLock;

use crate::rules::circus::Influence;

/// Most roles are nothing but their effects; the constants name those with a procedure too.
pub(crate) type Role = Influence;

static STANDARD: LazyLock<Vec<Role>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../../assets/circus/roles.json"))
        .expect("the built-in roles are valid")
});

pub(crate) const RINGMASTER: &str = "ringmaster";
pub(crate) const ANIMAL_HANDLER: &str = "animal_handler";
pub(crate) const BARKER: &str = "carnival_barker";
pub(crate) const CLOWN_COORDINATOR: &str = "clown_coordinator";

pub(crate) fn has_procedure(role: &Role) -> bool {
    [RINGMASTER, ANIMAL_HANDLER, BARKER, CLOWN_COORDINATOR].contains(&role.id.as_str())
}

fn standard(role: &Role) -> Option<&'static Role> {
    STANDARD.iter().find(|standard| standard.id == role.id)
}

pub(crate) fn is_standard(role: &Role) -> bool {
    standard(role).is_some()
}

/// Whether the table may give this role effects: its own roles, and those the text leaves blank.
pub(crate) fn takes_effects(role: &Role) -> bool {
    standard(role).is_none_or(|role| role.effects.is_empty() && !has_procedure(role))
}

/// The twelve standard roles as a campaign has changed them, then its own.
pub(crate) fn all(custom: &[Role]) -> Vec<Role> {
    let changed = |role| custom.iter().find(|custom| standard(custom) == Some(role));
    let standard = STANDARD.iter().map(|role| changed(role).unwrap_or(role));
    standard.chain(custom.iter().filter(|role| !is_standard(role))).cloned().collect()
}
