//! The actions that anyone can take with a skill.

use super::{Action, Against, Attack, Cost, Grip};
use crate::rules::{
    Bonus, Check, Degree, Keyword, ModifierType, Save, Skill, Traits,
    character::{
        Amount, ConditionName, Conditions, Creature, Mark, NamedModifier, Outcome, SheetEffect,
        Stat, Treatment, Until,
    },
    dice::{Damage, DamageType, Dice},
    keywords,
};

const AID_DC: i32 = 15;
const TEN_MINUTES: i32 = 100;

keywords! {
    pub(crate) enum SkillAction: "a skill action" {
        Demoralize = "demoralize", "Demoralize";
        Trip = "trip", "Trip";
        Grapple = "grapple", "Grapple";
        Shove = "shove", "Shove";
        Feint = "feint", "Feint";
        Escape = "escape", "Escape";
    }
}

impl SkillAction {
    /// The skill, the target's check that gives the DC, and the traits.
    fn terms(self) -> (Skill, Check, &'static [&'static str]) {
        let save = Check::Save;
        match self {
            Self::Demoralize => {
                (Skill::Intimidation, save(Save::Will), &["emotion", "fear", "mental"])
            }
            Self::Trip => (Skill::Athletics, save(Save::Reflex), &["attack"]),
            Self::Grapple | Self::Shove => (Skill::Athletics, save(Save::Fortitude), &["attack"]),
            Self::Feint => (Skill::Deception, Check::Perception, &["mental"]),
            Self::Escape => (Skill::Athletics, Check::Skill(Skill::Athletics), &["attack"]),
        }
    }

    /// What a critical success brings, what a success does, and what a critical failure may.
    fn outcomes(self) -> (Outcome, Outcome, Vec<Outcome>) {
        use ConditionName::{Frightened, Grabbed, Prone, Restrained};
        let now = |name, value| Outcome {
            conditions: Conditions::from_iter([(name, value)]),
            ..Outcome::default()
        };
        let marked = |mark, until| SheetEffect {
            mark: Some(mark),
            until: Some(until),
            ..SheetEffect::default()
        };
        let open = |mark, until| Outcome::from(marked(mark, until));
        let held = |name| {
            let conditions = Conditions::from_iter([(name, 1)]);
            Outcome::from(SheetEffect {
                conditions,
                ..marked(Mark::Held, Until::MakersNextTurnEnds)
            })
        };
        let said = |text: &str| Outcome { text: text.into(), ..Outcome::default() };
        match self {
            Self::Demoralize => (now(Frightened, 2), now(Frightened, 1), Vec::new()),
            Self::Trip => {
                let damage = Some(Damage::of(Dice::new(1, 6).into(), DamageType::Bludgeoning));
                (Outcome { damage, ..now(Prone, 1) }, now(Prone, 1), vec![now(Prone, 1)])
            }
            Self::Grapple => (held(Restrained), held(Grabbed), vec![held(Grabbed), now(Prone, 1)]),
            Self::Shove => {
                (said("Pushed up to 10 feet."), said("Pushed 5 feet."), vec![now(Prone, 1)])
            }
            Self::Feint => (
                open(Mark::OpenToMelee, Until::MakersNextTurnEnds),
                open(Mark::OpenToNextMelee, Until::ThisTurnEnds),
                vec![open(Mark::OpenToMelee, Until::NextTurnEnds)],
            ),
            Self::Escape => (said("Free, and up to 5 feet away."), said("Free."), Vec::new()),
        }
    }

    pub(crate) fn action(self, by: &Creature) -> Action {
        let (skill, defence, traits) = self.terms();
        let traits: Traits = traits.iter().collect();
        let (stats, is_an_attack) = (by.stats().involving(&traits), traits.has("attack"));
        let rolled = |skill| {
            let mut modifiers = stats.check(&Check::Skill(skill));
            modifiers.extend(by.repeat_penalty().filter(|_| is_an_attack));
            modifiers
        };
        let mut ways = vec![rolled(skill)];
        if self == Self::Escape {
            ways.push(rolled(Skill::Acrobatics));
            let unarmed = stats.strikes().into_iter().filter(|strike| strike.is_unarmed());
            ways.extend(unarmed.map(|strike| stats.attack(&strike, by.attacks_made())));
        }
        let modifiers = ways.into_iter().max_by_key(|way| way.total()).unwrap_or_default();
        let (critical, success, backfires) = self.outcomes();
        let mut action = Action {
            attack: Some(Attack {
                modifiers,
                against: Against::DcOf(defence),
                counts_as: is_an_attack.into(),
                ..Attack::default()
            }),
            backfires,
            traits,
            ..Action::named(self.label(), Cost::Actions(1))
        };
        (action.outcomes[Degree::CriticalSuccess], action.outcomes[Degree::Success]) =
            (critical, success);
        match self {
            Self::Demoralize => {
                action.effect =
                    Some(SheetEffect { rounds: Amount::new(TEN_MINUTES), ..action.immunity() });
            }
            Self::Grapple => action.grip = Some(Grip::Takes),
            Self::Escape => action.grip = Some(Grip::Escapes),
            Self::Trip | Self::Shove | Self::Feint => {}
        }
        action
    }
}

impl Action {
    /// Helps the target's next attack or skill check.
    pub(crate) fn aid(by: &Creature, check: &Check) -> Result<Self, String> {
        let rating = by.stats().rating(check);
        let (modifiers, rank) = rating.ok_or_else(|| format!("{} has no {check}.", by.name))?;
        let attack =
            Attack { modifiers, against: Against::Dc(Bonus::new(AID_DC)), ..Attack::default() };
        let mut action = Self { attack: Some(attack), ..Self::named("Aid", Cost::Reaction) };
        let checks = [Stat::Skills, Stat::Attack, Stat::SpellAttack].map(Into::into);
        let to = [&checks[..], &[Check::Perception.into()]].concat();
        for &degree in Degree::ALL.iter().filter(|&&degree| degree != Degree::Failure) {
            let modifier =
                NamedModifier::new("", to.clone(), ModifierType::Circumstance, rank.aid(degree));
            let (mark, until) = (Some(Mark::Aided), Some(Until::NextTurnEnds));
            action.outcomes[degree] =
                SheetEffect { modifiers: vec![modifier], mark, until, ..SheetEffect::default() }
                    .into();
        }
        Ok(action)
    }

    /// Treat Wounds in one action, which leaves Wounded as it is.
    pub(crate) fn battle_medicine(treatment: &Treatment) -> Self {
        let against = Against::Dc(Bonus::new(treatment.attempt.dc.unwrap_or_default()));
        let attack =
            Attack { modifiers: treatment.attempt.modifiers.clone(), against, ..Attack::default() };
        let mut action = Self {
            attack: Some(attack),
            traits: ["healing", "manipulate"].into_iter().collect(),
            ..Self::named(Treatment::BATTLE_MEDICINE, Cost::Actions(1))
        };
        for &degree in Degree::ALL {
            action.outcomes[degree].damage = treatment.result(degree);
        }
        action.effect = Some(SheetEffect { until: Some(Until::DayEnds), ..action.immunity() });
        action
    }

    /// What keeps this action from working twice for the same creature.
    pub(super) fn immunity(&self) -> SheetEffect {
        let name = format!("Immune to {}", self.name);
        SheetEffect { name, mark: Some(Mark::Immune), ..SheetEffect::default() }
    }
}
