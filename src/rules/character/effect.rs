//! Bless, Rage, a stance, Sneak Attack: several changes under one name and one switch.

use serde::{Deserialize, Serialize};

use super::{
    Amount, ChosenStrikes, Condition, ConditionName, Conditions, Countdown, Defences,
    NamedModifier, Scope, Stat, Twist,
};
use crate::rules::{
    Check, CreatureId, ModifierType, Ranged, Save, Skill, Traits,
    dice::Damage,
    is_default, keywords, refuse,
    words::{count, join},
};

const MINUTE: i32 = 10;

keywords! {
    /// When an effect ends, if not after so many rounds.
    pub(crate) enum Until: "the end of an effect" {
        ThisTurnEnds = "this_turn_ends", "this turn";
        MakersNextTurnEnds = "makers_next_turn_ends", "to the end of the next turn of whoever caused it";
        NextTurnStarts = "next_turn_starts", "until the next turn starts";
        NextTurnEnds = "next_turn_ends", "to the end of the next turn";
        NotSustained = "not_sustained", "sustained";
        DayEnds = "day_ends", "until a night’s rest";
        DawnOrDusk = "dawn_or_dusk", "until dawn or dusk";
    }
}

keywords! {
    /// What an effect means between its maker and its bearer.
    pub(crate) enum Mark: "a mark" {
        OpenToMelee = "open_to_melee", "Off-guard in melee to whoever caused it";
        OpenToNextMelee = "open_to_next_melee", "Off-guard to the next melee attack of whoever caused it";
        Held = "held", "until an Escape";
        Aided = "aided", "for one check";
        Immune = "immune", "only from whoever caused it";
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
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) twists: Vec<Twist>,
    /// What it leaves to the table.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) text: String,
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
    pub(crate) mark: Option<Mark>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) countdown: Option<Countdown>,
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
        let around = |effect| Self { traits: Traits::from_iter(["aura"]), ..effect };
        vec![
            around(effect("Bless", Status, 1, &attacks, 10)),
            around(anthem),
            effect("Cover", Circumstance, 2, &[ac.clone(), reflex, stealth], 0),
            effect("Guidance", Status, 1, &checks, 1),
            effect("Heroism", Status, 1, &checks, 100),
            effect("Shield", Circumstance, 1, &[ac], 1),
        ]
    }

    /// Whether all it does is add damage, so that it is switched beside the strikes.
    pub(crate) fn only_adds_damage(&self) -> bool {
        let bare = Self { name: self.name.clone(), damage: self.damage.clone(), ..Self::default() };
        !self.damage.is_empty() && self.switched_off() == bare
    }

    /// It counts by itself against a target that is off-guard, and against any while it is on.
    pub(crate) fn is_sneak_attack(&self) -> bool {
        self.name.to_lowercase().starts_with("sneak attack") && self.only_adds_damage()
    }

    /// Whether it is worth a chip beside its bearer's name.
    pub(crate) fn is_noticeable(&self) -> bool {
        !self.only_adds_damage() && self.mark != Some(Mark::Immune)
    }

    /// Beyond its name and its words. One with a duration is at least a reminder.
    pub(crate) fn does_anything(&self) -> bool {
        let Self { name, text, on, .. } = self.clone();
        *self != Self { name, text, on, ..Self::default() }
    }

    /// With all that `other` does too, for as long as this lasts.
    pub(crate) fn add(&mut self, other: &Self) {
        self.conditions.add(&other.conditions);
        self.modifiers.extend_from_slice(&other.modifiers);
        self.damage.extend_from_slice(&other.damage);
        self.defences.add(&other.defences);
        self.dex_cap = self.dex_cap.into_iter().chain(other.dex_cap).min();
        self.twists.retain(|held| !other.twists.iter().any(|twist| twist.replaces(held)));
        self.twists.extend_from_slice(&other.twists);
        self.text = format!("{} {}", self.text, other.text).trim().into();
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
        Self { on: false, countdown: None, maker: None, ..self.clone() }
    }

    /// For one that holds for as long as its cause does.
    pub(crate) fn without_an_end(self) -> Self {
        Self { rounds: Amount::default(), until: None, ..self }
    }

    /// Whether its bearer is the better for it.
    pub(crate) fn helps(&self) -> bool {
        use ConditionName::{Concealed, Hidden, Invisible, Quickened};
        let is_welcome = |one: &Condition| {
            matches!(one, Condition::Known(Concealed | Hidden | Invisible | Quickened))
        };
        let gives_more = self.temporary_hp.get() > 0 || !self.damage.is_empty();
        let sum: i32 = self.modifiers.iter().map(|one| one.value.get()).sum();
        self.conditions.iter().all(|(one, _)| is_welcome(one))
            && (sum >= 0 || gives_more)
            && matches!(self.mark, None | Some(Mark::Aided))
            && self.twists.is_empty()
            && self.text.is_empty()
    }

    /// Rage and a stance end with a knockout.
    pub(crate) fn needs_a_waking_bearer(&self) -> bool {
        let name = self.name.to_lowercase();
        let is_named = name.split([' ', ':']).any(|word| word == "rage" || word == "stance");
        is_named || self.traits.has("stance")
    }

    pub(crate) fn is_sustained_by(&self, maker: &CreatureId) -> bool {
        self.until == Some(Until::NotSustained) && self.maker.as_ref() == Some(maker)
    }

    /// Whether it ends when `maker` is knocked out.
    pub(crate) fn needs(&self, maker: &CreatureId) -> bool {
        self.is_sustained_by(maker)
            || (self.mark == Some(Mark::Held) && self.maker.as_ref() == Some(maker))
    }

    pub(crate) fn lasts_a_minute_or_less(&self) -> bool {
        self.countdown.is_some() && (self.until.is_some() || self.rounds.get() <= MINUTE)
    }

    /// `Rage`, or `Bless, 9 rounds` while it runs down, or `Slowed 1 (Slow), 3 rounds`.
    pub(crate) fn label(&self) -> String {
        let mut label = self.name.clone();
        if !is_default(&self.conditions) {
            label = format!("{} ({label})", self.conditions.summary());
        }
        for size in self.twists.iter().filter(|twist| matches!(twist, Twist::Larger(_))) {
            label += &format!(", {size}");
        }
        match self.countdown.as_ref().filter(|_| self.until.is_none()) {
            Some(left) => format!("{label}, {}", duration(left.rounds)),
            None => label,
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
        parts.extend(self.twists.iter().map(Twist::to_string));
        if self.temporary_hp.get() > 0 {
            parts.push(format!("{} temporary HP", self.temporary_hp));
        }
        parts.extend(self.mark.map(|mark| mark.to_string()));
        if self.rounds.get() > 0 {
            parts.push(format!("for {}", duration(self.rounds)));
        }
        parts.extend(self.until.map(|until| until.to_string()));
        join(parts, "; ")
    }
}

/// In rounds, or past two minutes in whole minutes.
fn duration(rounds: Amount) -> String {
    match rounds.get() {
        rounds if rounds > 2 * MINUTE => count((rounds + MINUTE - 1) / MINUTE, "minute"),
        rounds => count(rounds, "round"),
    }
}
