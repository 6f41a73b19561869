//! What an effect leaves to chance: dice for a starting score, and whom it falls on.

use crate::rules::{
    Keyword, Ranged,
    circus::{
        Act, AppliesTo, Bill, Draws, Effect, Id, Influence, Kind, Member, Preparation, Show,
        ShowContext, Trait,
    },
    dice::{Step, Table},
    refuse,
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
}

/// One target that is still to be drawn.
#[derive(Clone, Copy)]
pub(crate) struct Draw<'a> {
    source: &'a Influence,
    /// Which of its effects.
    index: usize,
    act: Option<Act>,
}

impl<'a> Draw<'a> {
    /// In the order in which they are drawn: bans first, so that the rest fall on those who go on.
    pub(crate) fn all(sources: &[&'a Influence]) -> Vec<Self> {
        let mut draws = Vec::new();
        for &source in sources {
            for (index, effect) in source.effects.iter().enumerate() {
                match effect.target() {
                    Some(AppliesTo::RandomInEachAct) => {
                        draws.extend(Act::all().map(|act| Self { source, index, act: Some(act) }));
                    }
                    Some(on) if on.is_random() => draws.push(Self { source, index, act: None }),
                    _ => {}
                }
            }
        }
        draws.sort_by_key(|draw| !draw.is_a_ban());
        draws
    }

    /// `show` with the first draw of `source` made in each way, if that is a ban.
    pub(crate) fn each_first_ban(
        source: &'a Influence,
        show: &Show,
        context: &ShowContext,
    ) -> Vec<Show> {
        let first = Self::all(&[source]).into_iter().min_by_key(|draw| draw.index);
        let Some(ban) = first.filter(|draw| draw.is_a_ban() && draw.act.is_none()) else {
            return Vec::new();
        };
        let falling_on = |target| {
            let mut show = show.clone();
            show.preparation.draws.entry(source.id.clone()).or_default().targets.push(vec![target]);
            show
        };
        ban.candidates(show, context, &Bill::new(show, context), &[])
            .into_iter()
            .map(falling_on)
            .collect()
    }

    pub(crate) fn source(self) -> &'a Influence {
        self.source
    }

    /// For an effect that falls once in each act.
    pub(crate) fn act(self) -> Option<Act> {
        self.act
    }

    pub(crate) fn effect(self) -> &'a Effect {
        &self.source.effects[self.index]
    }

    pub(crate) fn is_a_ban(self) -> bool {
        matches!(self.effect(), Effect::Ban(_))
    }

    /// What it can fall on, each as likely as the next. `bill` has what was `drawn` before applied.
    pub(crate) fn candidates(
        self,
        show: &Show,
        context: &ShowContext,
        bill: &Bill,
        drawn: &[(Self, AppliesTo)],
    ) -> Vec<AppliesTo> {
        let here = |kind| {
            let members = context.members.iter().map(AsRef::as_ref);
            members.filter(move |member: &&Member| {
                member.kind == kind && context.absence(show, member).is_none()
            })
        };
        let person = |member: &Member| AppliesTo::Performer(member.id.clone());
        let mut candidates: Vec<_> = match (self.effect().target(), self.act) {
            // With no trick in the act yet, it falls on a slot, for whoever takes that.
            (_, Some(act)) if bill.billed_in(act).next().is_none() => {
                act.slots().iter().map(AppliesTo::Slot).collect()
            }
            (_, Some(act)) => bill.billed_in(act).map(|(slot, _)| AppliesTo::Slot(slot)).collect(),
            (Some(AppliesTo::RandomTrait), _) => {
                Trait::ALL.iter().copied().map(AppliesTo::Trait).collect()
            }
            (Some(AppliesTo::RandomPc), _) => here(Kind::Pc).map(person).collect(),
            (Some(AppliesTo::HighestNpc), _) => {
                let acts = || here(Kind::Npc).filter(|member| member.trick.is_some());
                let highest = acts().map(|member| member.level).max();
                acts().filter(|member| Some(member.level) == highest).map(person).collect()
            }
            _ => Vec::new(),
        };
        // Two random traits of one event are two different ones.
        for (_, earlier) in drawn.iter().filter(|(draw, _)| draw.source.id == self.source.id) {
            candidates.retain(|target| target != earlier);
        }
        candidates
    }
}

impl ShowContext {
    pub(crate) fn has_open_targets(&self) -> bool {
        let effects = self.roles.iter().chain(&self.influences).flat_map(|source| &source.effects);
        effects.filter_map(Effect::target).any(AppliesTo::is_random)
    }

    /// Unlike [`Self::has_open_targets`], it leaves out what is not at work in `show`.
    pub(crate) fn has_targets_to_draw(&self, show: &Show) -> bool {
        !Draw::all(&self.influences_on(show)).is_empty()
    }

    /// The influences with dice still to roll or a target still to draw.
    pub(crate) fn open_influences(&self, show: &Show) -> Vec<&Influence> {
        let mut open = self.influences_on(show);
        open.retain(|influence| influence.effects.iter().any(Effect::is_open));
        open
    }

    /// What falls among the tricks that go on waits for the event, which may ban one of them.
    pub(crate) fn may_draw(&self, show: &Show, source: &Id) -> Result<(), String> {
        let open: Vec<_> =
            self.open_influences(show).into_iter().filter(|open| open.id == *source).collect();
        let waits = Draw::all(&open).iter().any(|draw| draw.act.is_some())
            && !show.preparation.has_its_event();
        refuse(waits, "Roll the event first: it may keep someone off the stage.")
    }

    /// The week with nothing left to chance in those influences that are `wanted`. If one of them
    /// falls among the tricks that go on, any open ban is drawn too.
    pub(crate) fn roll_draws(
        &self,
        show: &Show,
        wanted: impl Fn(&Id) -> bool,
        table: &mut Table<'_>,
    ) -> Step<Preparation> {
        let mut open = self.open_influences(show);
        let has = |source: &Influence, kind: fn(Draw<'_>) -> bool| {
            Draw::all(&[source]).into_iter().any(kind)
        };
        let needs_the_bans =
            open.iter().any(|source| wanted(&source.id) && has(source, |draw| draw.act.is_some()));
        open.retain(|source| {
            wanted(&source.id) || (needs_the_bans && has(source, |draw| draw.is_a_ban()))
        });

        let mut week = show.preparation.clone();
        for source in &open {
            let faces = &mut week.draws.entry(source.id.clone()).or_default().d6;
            for effect in source.effects.iter().filter(|effect| effect.is_open()) {
                if let Effect::StartingScore { score, d6, .. } = effect {
                    let roll = table
                        .roll(&format!("{}: {score}", source.name), &format!("{d6}d6").parse()?)?;
                    faces.extend(roll.faces.iter().map(|&face| Ranged::new(face)));
                }
            }
        }
        let drawn = self.draw_targets(show, &open, table)?;
        for source in open {
            let targets = &mut week.draws.entry(source.id.clone()).or_default().targets;
            for (index, effect) in source.effects.iter().enumerate() {
                if effect.target().is_some_and(AppliesTo::is_random) {
                    let own = drawn
                        .iter()
                        .filter(|(draw, _)| draw.source.id == source.id && draw.index == index);
                    targets.push(own.map(|(_, target)| target.clone()).collect());
                }
            }
        }
        Ok(week)
    }

    fn draw_targets<'a>(
        &self,
        show: &Show,
        sources: &[&'a Influence],
        table: &mut Table<'_>,
    ) -> Step<Vec<(Draw<'a>, AppliesTo)>> {
        let (mut bill, mut drawn) = (Bill::before_the_draws(show, self), Vec::new());
        for draw in Draw::all(sources) {
            let name = &draw.source.name;
            let describe = |target: &AppliesTo| match target {
                AppliesTo::Slot(slot) if let Some(trick) = bill.trick_in(*slot) => {
                    trick.member.name.clone()
                }
                _ => target.describe(&|id| self.name_of(id)),
            };
            let candidates = draw.candidates(show, self, &bill, &drawn);
            if candidates.is_empty() {
                continue;
            }
            let options = candidates.into_iter().map(|target| (describe(&target), target));
            let effect = draw.effect().describe(&|id| self.name_of(id));
            let place = draw.act.map(|act| format!(" in the {act}")).unwrap_or_default();
            let target =
                table.draw(format!("{name}: {effect}. Which does it fall on{place}?"), options)?;
            table.note(format!("{name}: it falls on {}.", describe(&target)));
            bill.apply(&draw.effect().aimed_at(target.clone()));
            drawn.push((draw, target));
        }
        Ok(drawn)
    }
}
