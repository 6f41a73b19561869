//! Bless, Rage, a stance, Sneak Attack: several changes under one name and one switch.

use serde::{Deserialize, Serialize};

use super::{Amount, ChosenStrikes, Conditions, Defences, NamedModifier, Scope, Stat};
use crate::rules::{
    Check, CreatureId, ModifierType, Ranged, Save, Skill, Traits,
    dice::Damage,
    is_default, keywords, refuse,
    words::{count, join},
};

keywords! {
    /// When an effect ends, if not after so many rounds.
    pub(crate) enum Until: "the end of an effect" {
        ThisTurnEnds = "this_turn_ends", "this turn";
        MakersNextTurnEnds = "makers_next_turn_ends", "to the end of its maker’s next turn";
        NextTurnStarts = "next_turn_starts", "until the next turn starts";
        NextTurnEnds = "next_turn_ends", "to the end of the next turn";
        NotSustained = "not_sustained", "sustained";
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SheetEffect {
    pub(crate) name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) on: bool,
    /// Such as `stance`.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) traits: Traits,
    /// Held for as long as it lasts.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) conditions: Conditions,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) modifiers: Vec<NamedModifier>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) damage: Vec<ExtraDamage>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) defences: Defences,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) dex_cap: Option<Ranged<-10, 20>>,
    /// Gained as it starts.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) temporary_hp: Amount,
    /// How long it lasts. 0 is until it is switched off.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) rounds: Amount,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) until: Option<Until>,
    /// Whose action put it there.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) maker: Option<CreatureId>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) countdown: Option<Countdown>,
}

/// What is left of an effect's duration.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Countdown {
    pub(crate) rounds: Amount,
    /// The sheet has no turn order. An effect that began in its bearer's turn counts down as their
    /// turn starts, and any other as it ends: either way it covers one of their turns a round.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) at_turn_start: bool,
}

/// Added to some strikes. Damage with no type takes the weapon's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ExtraDamage {
    pub(crate) damage: Damage,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) strikes: ChosenStrikes,
}

impl SheetEffect {
    /// Effects that most parties meet, ready to be put on.
    pub(crate) fn common() -> Vec<Self> {
        use ModifierType::{Circumstance, Status};
        let effect = |name: &str, kind, value, to: &[Scope], rounds| Self {
            name: name.into(),
            modifiers: vec![NamedModifier::new("", to.to_vec(), kind, value)],
            rounds: Amount::new(rounds),
            ..Self::default()
        };
        let [attack, spell_attack, damage, ac, skills, saves] =
            [Stat::Attack, Stat::SpellAttack, Stat::Damage, Stat::Ac, Stat::Skills, Stat::Saves]
                .map(Scope::from);
        let [perception, reflex, stealth] =
            [Check::Perception, Check::Save(Save::Reflex), Check::Skill(Skill::Stealth)]
                .map(Scope::from);
        let attacks = [attack, spell_attack];
        let mut anthem = effect("Courageous Anthem", Status, 1, &attacks, 1);
        anthem.modifiers[0].to.extend([damage, Stat::SpellDamage.into()]);
        let against_fear = NamedModifier::new("", vec![saves.clone()], Status, 1);
        anthem.modifiers.push(NamedModifier { with: Traits::from_iter(["fear"]), ..against_fear });
        let checks = [&attacks[..], &[perception, saves, skills]].concat();
        vec![
            effect("Bless", Status, 1, &attacks, 10),
            anthem,
            effect("Cover", Circumstance, 2, &[ac, reflex, stealth], 0),
            effect("Guidance", Status, 1, &checks, 1),
            effect("Heroism", Status, 1, &checks, 100),
        ]
    }

    /// Whether all it does is add damage, so that it is switched beside the strikes.
    pub(crate) fn only_adds_damage(&self) -> bool {
        let bare = Self { name: self.name.clone(), damage: self.damage.clone(), ..Self::default() };
        !self.damage.is_empty() && self.switched_off() == bare
    }

    /// Whether it would mean the same on another character.
    pub(crate) fn suits_anyone(&self) -> bool {
        !self.only_adds_damage()
            && self.modifiers.iter().all(|modifier| modifier.strikes.names.is_empty())
            && self.damage.iter().all(|extra| extra.strikes.names.is_empty())
    }

    pub(crate) fn can_be_kept(&self) -> Result<(), String> {
        refuse(self.name.trim().is_empty(), "Give it a name.")?;
        refuse(
            self.modifiers.iter().any(|one| one.to.is_empty()),
            "Choose what each modifier applies to.",
        )
    }

    pub(crate) fn switched_off(&self) -> Self {
        Self { on: false, countdown: None, ..self.clone() }
    }

    /// `Rage`, or `Bless, 9 rounds` while it runs down.
    pub(crate) fn label(&self) -> String {
        match self.countdown {
            Some(left) => format!("{}, {}", self.name, count(left.rounds, "round")),
            None => self.name.clone(),
        }
    }

    /// All that it does.
    pub(crate) fn summary(&self) -> String {
        let mut parts: Vec<_> = self.modifiers.iter().map(NamedModifier::summary).collect();
        if !is_default(&self.conditions) {
            parts.insert(0, self.conditions.summary());
        }
        for extra in &self.damage {
            parts.push(format!("+{}{}", extra.damage, extra.strikes.aside()));
        }
        for (heading, entries) in self.defences.lists() {
            parts.push(format!("{heading}: {entries}"));
        }
        if let Some(cap) = self.dex_cap {
            parts.push(format!("Dexterity cap {cap}"));
        }
        if self.temporary_hp.get() > 0 {
            parts.push(format!("{} temporary HP", self.temporary_hp));
        }
        if self.rounds.get() > 0 {
            parts.push(format!("for {}", count(self.rounds, "round")));
        }
        parts.extend(self.until.map(|until| until.to_string()));
        join(parts, "; ")
    }
}
