//! Small troupes for tests.

use std::sync::Arc;

use rand::{RngExt, rngs::StdRng, seq::IndexedRandom};

use super::*;
use crate::rules::{
    Bonus, Check, Keyword, Level, Ranged, Score,
    season::{CarryOver, Circus, Promoter, SeasonTables},
};

pub(crate) fn slot(number: i32) -> Slot {
    Ranged::new(number).into()
}

/// A PC whose trick has all of `checks`.
pub(crate) fn pc(name: &str, level: i32, checks: &[(&str, i32)], traits: &[Trait]) -> Performer {
    let checks: Vec<(Check, _)> =
        checks.iter().map(|(check, total)| (check.parse().unwrap(), Bonus::new(*total))).collect();
    let trick = Trick {
        name: format!("{name}’s trick"),
        checks: checks.iter().map(|(check, _)| check.clone()).collect(),
        traits: traits.to_vec(),
        ..Trick::default()
    };
    Performer {
        modifiers: checks.into_iter().collect(),
        trick: Some(trick),
        ..Performer::new(
            name.into(),
            Kind::Pc,
            crate::rules::character::Creature::new(name, Level::new(level)),
        )
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Troupe {
    pub(crate) roster: Vec<Arc<Performer>>,
    pub(crate) show: Show,
    pub(crate) rules: HouseRules,
    pub(crate) influences: Vec<Influence>,
}

impl Troupe {
    pub(crate) fn with(mut self, number: i32, performer: Performer) -> Self {
        self.show.set_slot(slot(number), Some(SlotPlan::new(performer.id.clone())));
        self.benching(performer)
    }

    pub(crate) fn benching(mut self, performer: Performer) -> Self {
        self.roster.retain(|other| other.id != performer.id);
        self.roster.push(Arc::new(performer));
        self
    }

    /// Gives `role` to a new PC with Diplomacy +7.
    pub(crate) fn staffing(mut self, role: &str) -> Self {
        self.show.roles.insert(role.into(), role.into());
        self.benching(Performer { trick: None, ..pc(role, 1, &[("diplomacy", 7)], &[]) })
    }

    pub(crate) fn context(&self) -> ShowContext {
        ShowContext {
            prestige: Score::new(1),
            rules: self.rules,
            members: Member::all(&self.roster).into_iter().map(Arc::new).collect(),
            roles: roles::all(&[]),
            influences: self.influences.clone(),
            ..ShowContext::default()
        }
    }

    pub(crate) fn circus(&self) -> Circus {
        Circus {
            context: self.context(),
            tables: SeasonTables::default(),
            carry_over: CarryOver::default(),
            shows_off_stage: Default::default(),
            promoters: self.roster.iter().filter_map(|who| Promoter::new(who).ok()).collect(),
            party_level: Level::new(1),
            purse: 0,
            for_sale: Vec::new(),
        }
    }

    pub(crate) fn bill(&self) -> LegalBill {
        LegalBill::new(&self.show, &self.context()).unwrap()
    }

    /// With everyone at one of `levels`, as good at their trick as they were.
    pub(crate) fn at_levels(mut self, rng: &mut StdRng, levels: &[i32]) -> Self {
        for performer in self.roster.iter_mut().map(Arc::make_mut) {
            performer.set_level(Level::new(*levels.choose(rng).unwrap()));
        }
        self
    }

    /// With a few effects at work, each on a target that is known.
    pub(crate) fn under_random_effects(mut self, rng: &mut StdRng) -> Self {
        let effects = (0..rng.random_range(0..=4)).map(|_| self.random_effect(rng)).collect();
        self.influences = vec![Influence { id: "luck".into(), effects, ..Influence::default() }];
        self
    }

    fn random_effect(&self, rng: &mut StdRng) -> Effect {
        let targets = [
            AppliesTo::All,
            AppliesTo::Trait(*[Trait::Animal, Trait::Fire, Trait::Team].choose(rng).unwrap()),
            AppliesTo::Performer(self.roster.choose(rng).unwrap().id.clone()),
            AppliesTo::Slot(slot(rng.random_range(1..=7))),
        ];
        let (on, by) = (targets.choose(rng).unwrap().clone(), rng.random_range(-3..=3));
        let every_kind = [
            Effect::Modifier { value: Bonus::new(by), kind: any(rng), on: on.clone() },
            Effect::Dc(Bonus::new(by)),
            Effect::ExcitementMultiplier { times: Ranged::new(by), on },
            Effect::ClownCalls(Ranged::new(by)),
            Effect::NoClowns,
            Effect::Ban(targets[2].clone()),
            Effect::StartingScore {
                score: any(rng),
                flat: Score::new(by),
                d6: Ranged::new(by % 2),
                rolled: Vec::new(),
            },
            Effect::Tent(Score::new(20 + by)),
            Effect::Maximum(Score::new(by)),
            Effect::NoMaximum,
            Effect::InjuryDc(Ranged::new(10 + by)),
            Effect::NoInjury,
            Effect::PayoutMultiplier(Ranged::new(2)),
            Effect::PayoutPrestige(Bonus::new(by)),
        ];
        let effect = every_kind.choose(rng).unwrap().clone();
        // With no wildcard, so that a new kind does not compile until it has a place above.
        match effect {
            Effect::Modifier { .. }
            | Effect::Dc(_)
            | Effect::ExcitementMultiplier { .. }
            | Effect::ClownCalls(_)
            | Effect::NoClowns
            | Effect::Ban(_)
            | Effect::StartingScore { .. }
            | Effect::Tent(_)
            | Effect::Maximum(_)
            | Effect::NoMaximum
            | Effect::InjuryDc(_)
            | Effect::NoInjury
            | Effect::PayoutMultiplier(_)
            | Effect::PayoutPrestige(_) => effect,
            Effect::Prestige(_)
            | Effect::NegateEvent(_)
            | Effect::RerollEvent(_)
            | Effect::AddEvent(_)
            | Effect::CarryOver(_) => unreachable!("a bill does not read these"),
        }
    }

    /// A legal plan with up to `tricks` tricks, under random house rules.
    pub(crate) fn random(rng: &mut StdRng, tricks: usize) -> Self {
        let rules = HouseRules {
            trait_bonus: any(rng),
            trick_result: any(rng),
            act_bonus: any(rng),
            tie: any(rng),
            ringmaster: any(rng),
        };
        let mut troupe = Self { rules, ..Self::default() };
        let slots: Vec<_> = (1..=7).collect();
        for number in slots.sample(rng, tricks).copied().collect::<Vec<_>>() {
            troupe = troupe.with(number, random_performer(rng, &format!("P{number}")));
        }
        for role in roles::all(&[]).iter().filter(|_| rng.random_bool(0.4)) {
            troupe = troupe.staffing(role.id.as_str());
        }
        let context = troupe.context();
        let show = &mut troupe.show;
        show.anticipation = Score::new(rng.random_range(0..=4 * tricks as i32));
        show.max_anticipation = Score::new(show.anticipation.get() + rng.random_range(-1..6));
        (show.clowns, show.barker_raises) = (any(rng), rng.random());
        for slot in Slot::all() {
            let costar = show.possible_costars(slot).next().filter(|_| rng.random()).cloned();
            show.act_mut(slot.act()).ringmaster.aim = any(rng);
            if let Some(plan) = show.slot_mut(slot) {
                let checks = context.member(&plan.performer).unwrap().trick_checks();
                plan.checks = (0..rng.random_range(0..=3))
                    .map(|_| checks.choose(rng).unwrap().clone())
                    .collect();
                plan.costar = costar;
            }
        }
        troupe
    }
}

fn any<T: Keyword>(rng: &mut StdRng) -> T {
    *T::ALL.choose(rng).unwrap()
}

pub(crate) fn random_performer(rng: &mut StdRng, name: &str) -> Performer {
    use Trait::*;
    let level = rng.random_range(1..=3);
    let count = rng.random_range(1..=2);
    let checks: Vec<_> =
        ["nature", "athletics", "intimidation"].sample(rng, count).copied().collect();
    let checks: Vec<_> =
        checks.into_iter().map(|check| (check, level + rng.random_range(2..10))).collect();
    let traits: Vec<_> =
        [Animal, Agile, Audience, Fire, Injury, Team].sample(rng, 3).copied().collect();
    pc(name, level, &checks, &traits)
}

/// Plays `bill` by its plan to the end, asking `d20` for each face.
pub(crate) fn play(bill: &Bill, mut d20: impl FnMut(ShowMove, &Roll) -> i32) -> Scores {
    let (mut state, mut scores) = (bill.opening(), bill.start.known());
    while let Some(planned) = bill.planned_move(&state) {
        assert!(bill.moves(&state).contains(&planned), "{planned:?} is illegal at {state:?}");
        let roll = bill.roll(&state, planned);
        assert_eq!(roll.as_ref().map(Roll::odds), bill.odds(&state, planned));
        let stepped = bill.step(&state, planned, roll.map(|roll| roll.degree(d20(planned, &roll))));
        (state, scores) = (stepped.state, scores.after(stepped.gain));
    }
    scores
}
