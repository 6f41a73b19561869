//! What a casting system has to say, and what anyone may ask of one.

use super::{
    Cast, CastOdds, CastOutcome, Caster, CasterAction, Casting, Setting, Spell, SpellLevel, Stock,
    System, Track,
};
use crate::rules::{
    Keyword,
    action::Cost,
    character::SheetEffect,
    dice::{Step, Table},
};

/// Words under a label.
pub(super) type Fact = (String, String);

pub(super) fn fact(label: impl ToString, words: impl ToString) -> Fact {
    (label.to_string(), words.to_string())
}

/// One casting system. Its reactions are asked of every system that a character has.
pub(super) trait SystemRules {
    fn tracks(&self) -> &'static [Track];

    /// Those that the rest of the table would want to see.
    fn main_tracks(&self) -> &'static [Track] {
        &self.tracks()[..1]
    }

    fn stocks(&self) -> &'static [Stock] {
        &[]
    }

    fn settings(&self) -> &'static [Setting] {
        &[]
    }

    /// The name of a class that casts this way, besides the system's own.
    fn other_class(&self) -> Option<&'static str> {
        None
    }

    /// Whether a revelation or order spell takes its check, and no Focus Point.
    fn casts_revelations(&self) -> bool {
        false
    }

    /// Whether a spell that is listed as a focus spell is one of those.
    fn is_a_revelation(&self, _caster: &Caster, _spell: &Spell) -> bool {
        false
    }

    /// The effects that its tracks keep on a character.
    fn lasting(&self, _casting: &Casting) -> Vec<SheetEffect> {
        Vec::new()
    }

    /// Refuses even its cantrips and focus spells.
    fn can_cast(&self, _caster: &Caster) -> Result<(), String> {
        Ok(())
    }

    /// What a cast by its check may come to, or why it is not allowed.
    fn cast_odds(&self, caster: &Caster, cast: &Cast) -> Result<CastOdds, String>;

    /// The casts that its stocks hold ready, and how many of each.
    fn stored_casts(&self, _caster: &Caster) -> Vec<(Cast, usize)> {
        Vec::new()
    }

    /// What a cast takes of a turn, if the spell itself takes the `usual`.
    fn cost(&self, _cast: &Cast, usual: Cost) -> Cost {
        usual
    }

    /// Uses up what a cast comes from, whether or not it then works.
    fn spend(&self, _caster: &mut Caster, _cast: &Cast) {}

    fn cast(&self, caster: &mut Caster, cast: &Cast, table: &mut Table<'_>) -> Step<CastOutcome>;

    /// The odds of its check for any spell of `level`, known or not.
    fn check_odds(&self, caster: &Caster, level: SpellLevel) -> CastOdds;

    /// How it is played, with this caster's numbers, for someone with only paper and dice.
    fn directions(&self, caster: &Caster) -> Vec<Fact>;

    /// Its thresholds and the player's own texts.
    fn standing(&self, _caster: &Caster) -> Vec<Fact> {
        Vec::new()
    }

    /// What a player has to look up, as rows under headings.
    fn tables(&self, _caster: &Caster) -> Vec<(String, Vec<Fact>)> {
        Vec::new()
    }

    /// After any cast that was not lost to Stupefied.
    fn after_cast(&self, _caster: &mut Caster, _table: &mut Table<'_>) -> Step {
        Ok(())
    }

    /// `odds`, with what [`Self::after_cast`] may bring.
    fn after_cast_odds(&self, _caster: &Caster, _cast: &Cast, odds: CastOdds) -> CastOdds {
        odds
    }

    fn after_correction(&self, _caster: &mut Caster, _table: &mut Table<'_>) -> Step {
        Ok(())
    }

    fn after_damage(&self, _caster: &mut Caster, _amount: i32, _table: &mut Table<'_>) -> Step {
        Ok(())
    }

    fn when_surprised(&self, _caster: &mut Caster, _table: &mut Table<'_>) -> Step {
        Ok(())
    }

    /// What [`Self::may_sleep`] may come to.
    fn rest_odds(&self, _caster: &Caster) -> Option<CastOdds> {
        None
    }

    fn may_sleep(&self, _caster: &mut Caster, _table: &mut Table<'_>) -> Step<bool> {
        Ok(true)
    }

    fn after_sleep(&self, _caster: &mut Caster, _table: &mut Table<'_>) {}

    /// After every night's rest, with or without sleep.
    fn new_day(&self, _caster: &mut Caster, _table: &mut Table<'_>) {}
}

/// One kind of [`CasterAction`].
pub(super) trait ActionRules {
    fn title(&self) -> String;

    /// What it may come to, or why it is not allowed now.
    fn odds(&self, caster: &Caster) -> Result<CastOdds, String>;

    /// Only ever called once [`Self::odds`] has allowed it.
    fn perform(&self, caster: &mut Caster, table: &mut Table<'_>) -> Step;

    /// What merely befalls a caster does not.
    fn takes_a_waking_caster(&self) -> bool {
        true
    }
}

impl CasterAction {
    /// Its name in the log and in the Undo menu.
    pub(crate) fn title(&self) -> String {
        self.rules().title()
    }
}

impl System {
    /// The system of a class, from free text such as `Cleric (Battle Harbinger)`.
    pub(crate) fn of_class(class: &str) -> Option<Self> {
        class.split(|letter: char| !letter.is_alphabetic()).find_map(|word| {
            let word = word.to_lowercase();
            let is_named =
                |system: &Self| system.key() == word || system.rules().other_class() == Some(&word);
            Self::ALL.iter().copied().find(is_named)
        })
    }

    pub(crate) fn tracks(self) -> &'static [Track] {
        self.rules().tracks()
    }

    pub(crate) fn stocks(self) -> &'static [Stock] {
        self.rules().stocks()
    }
}
