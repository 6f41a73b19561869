//! What an effect leaves to chance: dice for a starting score, and whom it falls on.

use crate::rules::{
    Keyword, Ranged,
    circus::{
        Act, Bill, Draws, Effect, Influence, Kind, Member, Show, ShowContext, Slot, Target, Trait,
    },
    dice::{Step, Table},
};

impl Draws {
    /// Fills `influence` in as far as these draws go.
    pub(super) fn apply(&self, influence: &mut Influence) {
        let (mut faces, mut targets) = (self.d6.iter().copied(), self.targets.iter());
        let settle = |mut effect: Effect| {
            if let Effect::StartingScore { d6, rolled, .. } = &mut effect {
                let drawn: Vec<_> = faces.by_ref().take(d6.get() as usize).collect();
                *d6 = Ranged::new(d6.get() - drawn.len() as i32);
                rolled.extend(drawn);
            }
            match effect.target().filter(|on| on.is_random()).and_then(|_| targets.next()) {
                Some(drawn) => drawn.iter().map(|target| effect.aimed_at(target.clone())).collect(),
                None => vec![effect],
            }
        };
        influence.effects =
            std::mem::take(&mut influence.effects).into_iter().flat_map(settle).collect();
    }

    /// Draws all that is still open in `influence`, to which these draws have been applied.
    pub(super) fn complete(
        &mut self,
        influence: &Influence,
        show: &Show,
        context: &ShowContext,
        table: &mut Table<'_>,
    ) -> Step {
        let name = &influence.name;
        for effect in influence.effects.iter().filter(|effect| effect.is_open()) {
            if let Effect::StartingScore { score, d6, .. } = effect {
                let roll = table.roll(&format!("{name}: {score}"), &format!("{d6}d6").parse()?)?;
                self.d6.extend(roll.faces.iter().map(|&face| Ranged::new(face)));
            } else if let Some(on) = effect.target() {
                let describe = |target: &Target| target.describe(&|id| context.name_of(id));
                let mut drawn = Vec::new();
                for mut candidates in candidates_for(on, show, context) {
                    // Two random traits are two different ones.
                    candidates.retain(|target| {
                        !self.targets.iter().flatten().any(|earlier| earlier == target)
                    });
                    if !candidates.is_empty() {
                        let options =
                            candidates.into_iter().map(|target| (describe(&target), target));
                        let target =
                            table.draw(format!("{name}: which does it fall on?"), options)?;
                        table.note(format!("{name}: it falls on {}.", describe(&target)));
                        drawn.push(target);
                    }
                }
                self.targets.push(drawn);
            }
        }
        Ok(())
    }
}

/// The candidates for each draw that a random target takes.
fn candidates_for(on: &Target, show: &Show, context: &ShowContext) -> Vec<Vec<Target>> {
    let here = |kind| {
        let members = context.members.iter().map(AsRef::as_ref);
        members.filter(move |member: &&Member| {
            member.kind == kind && context.absence(show, member).is_none()
        })
    };
    let person = |member: &Member| Target::Performer(member.id.clone());
    match on {
        Target::RandomTrait => vec![Trait::ALL.iter().copied().map(Target::Trait).collect()],
        Target::RandomPc => vec![here(Kind::Pc).map(person).collect()],
        Target::HighestNpc => {
            let acts = || here(Kind::Npc).filter(|member| member.trick.is_some());
            let highest = acts().map(|member| member.level).max();
            vec![acts().filter(|member| Some(member.level) == highest).map(person).collect()]
        }
        Target::RandomInEachAct => {
            let bill = Bill::new(show, context);
            Act::all().map(|act| slots_to_draw_from(act, &bill)).collect()
        }
        Target::All | Target::Trait(_) | Target::Performer(_) | Target::Slot(_) => Vec::new(),
    }
}

/// The slots whose tricks will go on, or all of them while there are none.
fn slots_to_draw_from(act: Act, bill: &Bill) -> Vec<Target> {
    let is_filled = |slot: &Slot| bill.trick_in(*slot).is_some();
    let is_empty = !act.slots().iter().any(|slot| is_filled(&slot));
    act.slots().iter().filter(|slot| is_empty || is_filled(slot)).map(Target::Slot).collect()
}
