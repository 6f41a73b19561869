//! A show whose ring stands in a shaman's Saturation. Plans leave that out, since it passes.

use std::sync::Arc;

use super::ShowId;
use crate::{
    campaign::Campaign,
    rules::{
        CreatureId, Keyword,
        character::{NamedModifier, Stat},
        circus::{AppliesTo, Effect, Influence, Member, Performer, Show, Trait},
        dice::{Step, Table},
        words::list,
    },
};

impl Campaign {
    /// Asks only if the answer would change the show.
    pub(super) fn ask_about_the_ring(&mut self, show_id: ShowId, table: &mut Table<'_>) -> Step {
        let [inside, outside] = [true, false].map(|in_the_area| {
            let mut show = Show::clone(&self.shows[show_id]);
            show.preparation.in_the_area = in_the_area;
            self.live_context(&show).trimmed_to(&show)
        });
        let holding = list(self.surroundings.saturated().map(|one| self.surroundings.name_of(one)));
        let prompt = format!("{holding} would change this show. Is the ring in the area?");
        let is_inside =
            inside != outside && table.choose(prompt, [("Yes", true), ("No", false)])?;
        if is_inside {
            table.note(format!("The ring stands in {holding}."));
        }
        self.shows.get_mut(show_id)?.preparation.in_the_area = is_inside;
        Ok(())
    }

    /// The roster, with everyone who has a place in `show` rated as in the area.
    pub(super) fn members_in_the_area(&self, show: &Show) -> Vec<Arc<Member>> {
        let cast: Vec<_> = show.places().map(|(_, id)| CreatureId::from(id)).collect();
        let mut scene = self.area(&cast.iter().collect::<Vec<_>>()).scene;
        scene.members.iter_mut().for_each(|member| member.is_elsewhere = false);
        self.surroundings.reach(&mut scene);
        let placed = |performer: &Arc<Performer>| {
            let mut placed = Performer::clone(performer);
            if let Ok(creature) = scene.get(&(&performer.id).into()) {
                placed.creature_mut().sheet.standing = creature.sheet.standing.clone();
            }
            // What falls on tricks is an influence, which reaches an act with no sheet too.
            let effects = placed.creature_mut().sheet.standing.surroundings.iter_mut();
            for modifier in effects.flat_map(|effect| &mut effect.modifiers) {
                modifier.to.retain(|scope| *scope != Stat::Tricks.into());
            }
            Arc::new(placed)
        };
        let roster: Vec<_> = self.troupe.iter().map(placed).collect();
        Member::all(&roster).into_iter().map(Arc::new).collect()
    }

    /// What each Saturation does to the tricks of `show`.
    pub(super) fn influences_of_the_area(&self, show: &Show) -> Vec<Influence> {
        let scene = self.area(&[]).scene;
        let tricks = || show.places().filter_map(|(_, id)| self.troupe.get(id)?.trick.as_ref());
        let effects = |modifier: &NamedModifier| {
            let traits = modifier.with.iter().filter_map(Trait::parse);
            let on_the_bill = traits.filter(|&wanted| tricks().any(|trick| trick.has(wanted)));
            let targets = on_the_bill
                .map(AppliesTo::Trait)
                .chain(modifier.with.is_empty().then_some(AppliesTo::All));
            let NamedModifier { value, kind, .. } = *modifier;
            targets.map(|on| Effect::Modifier { value, kind, on }).collect::<Vec<_>>()
        };
        let influence = |element| {
            let levels = self.surroundings.in_force(element, &scene);
            let modifiers = levels.iter().flat_map(|level| &level.effect.modifiers);
            let on_tricks =
                modifiers.filter(|one| !one.off && one.to.contains(&Stat::Tricks.into()));
            Influence {
                id: format!("{}_saturation", Keyword::key(element)).as_str().into(),
                name: self.surroundings.name_of(element),
                effects: on_tricks.flat_map(effects).collect(),
                ..Influence::default()
            }
        };
        self.surroundings.saturated().map(influence).filter(|one| !one.effects.is_empty()).collect()
    }
}
