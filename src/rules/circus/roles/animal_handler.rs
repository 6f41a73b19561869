//! The Animal Handler, who lets a PC with an Animal trick go on twice.

use super::RoleProcedure;
use crate::rules::circus::{Kind, Member, Trait};

pub(super) struct AnimalHandler;

impl RoleProcedure for AnimalHandler {
    fn id(&self) -> &'static str {
        "animal_handler"
    }

    fn allows_a_second_slot(&self, member: &Member) -> bool {
        member.kind == Kind::Pc && member.has(Trait::Animal)
    }
}
