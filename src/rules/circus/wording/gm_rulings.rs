//! The numbers in a show that are the GM's own.

use crate::rules::{
    circus::{Place, Show, ShowContext},
    words::Signed,
};

impl Show {
    /// A sentence for each that touches someone with a place.
    pub(crate) fn gm_rulings(&self, context: &ShowContext) -> Vec<String> {
        let mut rulings = Vec::new();
        for (place, id) in self.places() {
            let Some(member) = context.member(id) else { continue };
            let name = &member.name;
            let dc = member.trick.as_ref().and_then(|trick| trick.dc);
            if let (Some(dc), Place::Slot(_)) = (dc, place) {
                rulings.push(format!("The GM has set the trick of {name} at DC {dc}."));
            }
            if let Some(value) = self.gm_modifiers.get(id) {
                rulings.push(format!("The GM gives {name} {} for this show.", Signed(value.get())));
            }
        }
        rulings
    }
}
