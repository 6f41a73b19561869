//! What an encounter is worth to the party, and its end.

use super::EncounterId;
use crate::{
    campaign::{Campaign, Procedure},
    rules::{
        CreatureId,
        character::Amount,
        circus::PerformerId,
        dice::{Step, Table},
        encounter::{Budget, Encounter},
    },
};

impl Campaign {
    /// The PCs who are in `encounter`.
    pub(crate) fn pcs_in(&self, encounter: &Encounter) -> Vec<PerformerId> {
        let is_here = |id: &PerformerId| !encounter.absent.contains(&CreatureId::from(id));
        self.party().map(|pc| pc.id.clone()).filter(is_here).collect()
    }

    pub(crate) fn budget(&self, id: EncounterId) -> Result<Budget, String> {
        let encounter = self.encounters.get(id)?;
        Ok(encounter.budget(self.current_party_level(), self.pcs_in(encounter).len()))
    }

    pub(in crate::campaign) fn end_encounter(&mut self, table: &mut Table<'_>) -> Step {
        let id =
            self.encounters.under_way().ok_or_else(|| "No encounter is under way.".to_owned())?;
        let award = if self.levels_by_story { 0 } else { self.budget(id)?.award };
        self.change_area(&Procedure::EndEncounter, |area| area.end_the_fight(table))?;
        let encounter = self.encounters.get_mut(id)?;
        encounter.awarded = Some(Amount::new(award));
        encounter.search_the_fallen()?;
        table.heading("The encounter is over");
        if award > 0 {
            table.note(format!("Each PC gains {award} XP."));
            for id in self.pcs_in(self.encounters.get(id)?) {
                let Some(pc) = self.troupe.get_mut(&id) else { continue };
                pc.creature_mut().sheet.build.gain_xp(award);
                if pc.can_level_up() {
                    table.alarm(format!("{} can level up.", pc.creature.name));
                }
            }
        }
        Ok(())
    }
}
