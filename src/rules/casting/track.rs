//! The counters and lists of every system, by name, so that each can be shown, logged and set.

use std::fmt;

use super::{Caster, Element, SpellRef, System};
use crate::rules::{Keyword, Ranged, character::Amount, dice::Table, keywords};

/// A counter. One that only goes up to 1 is a yes or no.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Track {
    Doubt,
    FaithPoints,
    Purifications,
    Dedicated,
    Shaken,
    Suspended,
    FaithLost,
    Creep,
    Malignancy,
    LockedOut,
    Infusion(Element),
    Saturation(Element),
    Strain,
    LifeDrain,
    Shame,
    Confidence,
    Attention,
    FamiliarAway,
}

impl Track {
    pub(crate) fn of(system: System) -> Vec<Self> {
        use Track::*;
        match system {
            System::Cleric => {
                vec![Doubt, FaithPoints, Purifications, Dedicated, Shaken, Suspended, FaithLost]
            }
            System::Oracle => vec![Creep, Malignancy, LockedOut],
            System::Shaman => Element::ALL
                .iter()
                .flat_map(|&element| [Infusion(element), Saturation(element)])
                .collect(),
            System::Wizard => vec![Strain],
            System::Sorcerer => vec![LifeDrain],
            System::Bard => vec![Shame, Confidence],
            System::Witch => vec![Attention, FamiliarAway],
        }
    }

    pub(crate) fn max(self) -> i32 {
        use Track::*;
        match self {
            Dedicated | Shaken | Suspended | FaithLost | LockedOut | FamiliarAway => 1,
            Purifications => 2,
            Malignancy => 4,
            Saturation(_) => 5,
            _ => *Amount::RANGE.end(),
        }
    }

    pub(crate) fn is_flag(self) -> bool {
        self.max() == 1
    }

    /// The log's words for a move of this track.
    fn news(self, before: i32, now: i32) -> String {
        let (cleared, set) = match self {
            Self::Dedicated => ("The Daily Dedication is due.", "Today’s Dedication is done."),
            Self::Shaken => ("Doubt Checks are as usual.", "Doubt Checks are harder today."),
            Self::Suspended => {
                ("The powers return.", "The powers are gone until the next Dedication.")
            }
            Self::FaithLost => ("The faith is restored.", "The faith is lost entirely."),
            Self::LockedOut => ("A Cleansing can be tried again.", "No more Cleansing today."),
            Self::FamiliarAway => ("The familiar is back.", "The familiar is away."),
            _ => return format!("{self} {before} → {now}."),
        };
        if now == 0 { cleared } else { set }.into()
    }
}

impl fmt::Display for Track {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Infusion(element) => return write!(f, "{element} Infusion"),
            Self::Saturation(element) => return write!(f, "{element} Saturation"),
            Self::Doubt => "Doubt",
            Self::FaithPoints => "Faith Points",
            Self::Purifications => "Purifications today",
            Self::Dedicated => "Dedicated today",
            Self::Shaken => "Dedication critically failed",
            Self::Suspended => "Powerless until Dedication",
            Self::FaithLost => "Faith lost",
            Self::Creep => "Creep",
            Self::Malignancy => "Malignancy",
            Self::LockedOut => "Cleansing barred today",
            Self::Strain => "Memory Strain",
            Self::LifeDrain => "Life Drain",
            Self::Shame => "Shame",
            Self::Confidence => "Confidence carried",
            Self::Attention => "Patron Attention",
            Self::FamiliarAway => "Familiar away",
        })
    }
}

keywords! {
    /// A list of spells, in which one may appear several times.
    pub(crate) enum Stock: "a list of spells" {
        Miracles = "miracles", "Miracles ready";
        SpentMiracles = "spent", "Miracles cast today";
        Held = "held", "Held in mind";
        Scrolls = "scrolls", "Scrolls";
    }
}

impl Stock {
    pub(crate) fn of(system: System) -> &'static [Self] {
        match system {
            System::Cleric => &[Self::Miracles, Self::SpentMiracles],
            System::Wizard => &[Self::Held, Self::Scrolls],
            _ => &[],
        }
    }
}

impl Caster {
    pub(crate) fn track(&self, track: Track) -> i32 {
        let casting = self.casting();
        match track {
            Track::Doubt => casting.cleric.doubt.get(),
            Track::FaithPoints => casting.cleric.faith_points.get(),
            Track::Purifications => casting.cleric.purifications.get(),
            Track::Dedicated => casting.cleric.dedicated.into(),
            Track::Shaken => casting.cleric.shaken.into(),
            Track::Suspended => casting.cleric.suspended.into(),
            Track::FaithLost => casting.cleric.faith_lost.into(),
            Track::Creep => casting.oracle.creep.get(),
            Track::Malignancy => casting.oracle.malignancy.get(),
            Track::LockedOut => casting.oracle.locked_out.into(),
            Track::Infusion(element) => self.surroundings.infusion(element),
            Track::Saturation(element) => self.surroundings.saturation(element),
            Track::Strain => casting.wizard.strain.get(),
            Track::LifeDrain => self.character.sheet.health.life_drain.get(),
            Track::Shame => casting.bard.shame.get(),
            Track::Confidence => casting.bard.confidence.get(),
            Track::Attention => casting.witch.attention.get(),
            Track::FamiliarAway => casting.witch.familiar_away.into(),
        }
    }

    /// Moves a track to the nearest value it can hold, and logs the move if there was one.
    pub(super) fn set(&mut self, track: Track, value: i32, table: &mut Table<'_>) {
        let before = self.track(track);
        let casting = &mut self.magic.casting;
        match track {
            Track::Doubt => casting.cleric.doubt = Ranged::new(value),
            Track::FaithPoints => casting.cleric.faith_points = Ranged::new(value),
            Track::Purifications => casting.cleric.purifications = Ranged::new(value),
            Track::Dedicated => casting.cleric.dedicated = value > 0,
            Track::Shaken => casting.cleric.shaken = value > 0,
            Track::Suspended => casting.cleric.suspended = value > 0,
            Track::FaithLost => casting.cleric.faith_lost = value > 0,
            Track::Creep => casting.oracle.creep = Ranged::new(value),
            Track::Malignancy => casting.oracle.malignancy = Ranged::new(value),
            Track::LockedOut => casting.oracle.locked_out = value > 0,
            Track::Infusion(element) => self.surroundings.set_infusion(element, value),
            Track::Saturation(element) => self.surroundings.set_saturation(element, value),
            Track::Strain => casting.wizard.strain = Ranged::new(value),
            Track::LifeDrain => self.character.set_life_drain(value),
            Track::Shame => casting.bard.shame = Ranged::new(value),
            Track::Confidence => casting.bard.confidence = Ranged::new(value),
            Track::Attention => casting.witch.attention = Ranged::new(value),
            Track::FamiliarAway => casting.witch.familiar_away = value > 0,
        }
        let now = self.track(track);
        if now != before {
            table.note(track.news(before, now));
        }
    }

    pub(super) fn raise(&mut self, track: Track, by: i32, table: &mut Table<'_>) {
        self.set(track, self.track(track) + by, table);
    }

    pub(crate) fn stock(&self, stock: Stock) -> &[SpellRef] {
        let casting = self.casting();
        match stock {
            Stock::Miracles => &casting.cleric.ready,
            Stock::SpentMiracles => &casting.cleric.spent,
            Stock::Held => &casting.wizard.held,
            Stock::Scrolls => &casting.wizard.scrolls,
        }
    }

    /// Each different spell in a list, lowest first, and how often it is there.
    pub(crate) fn tally(&self, stock: Stock) -> Vec<(SpellRef, usize)> {
        let mut spells = self.stock(stock).to_vec();
        spells.sort();
        spells.chunk_by(PartialEq::eq).map(|same| (same[0].clone(), same.len())).collect()
    }

    /// A list's different spells as the options of a choice.
    pub(super) fn options(&self, stock: Stock) -> impl Iterator<Item = (String, SpellRef)> + use<> {
        self.tally(stock).into_iter().map(|(spell, _)| (spell.to_string(), spell))
    }

    fn stock_mut(&mut self, stock: Stock) -> &mut Vec<SpellRef> {
        let casting = self.casting_mut();
        match stock {
            Stock::Miracles => &mut casting.cleric.ready,
            Stock::SpentMiracles => &mut casting.cleric.spent,
            Stock::Held => &mut casting.wizard.held,
            Stock::Scrolls => &mut casting.wizard.scrolls,
        }
    }

    pub(super) fn holds(&self, stock: Stock, spell: &SpellRef, or: &str) -> Result<(), String> {
        crate::rules::dice::refuse(!self.stock(stock).contains(spell), or)
    }

    pub(super) fn put(&mut self, stock: Stock, spell: &SpellRef) {
        self.stock_mut(stock).push(spell.clone());
    }

    pub(super) fn take(&mut self, stock: Stock, spell: &SpellRef) {
        let spells = self.stock_mut(stock);
        if let Some(index) = spells.iter().position(|other| other == spell) {
            spells.remove(index);
        }
    }

    pub(super) fn add_by_hand(&mut self, stock: Stock, spell: &SpellRef, table: &mut Table<'_>) {
        self.put(stock, spell);
        table.note(format!("Added {spell}."));
    }

    pub(super) fn remove_by_hand(&mut self, stock: Stock, spell: &SpellRef, table: &mut Table<'_>) {
        self.take(stock, spell);
        table.note(format!("Removed {spell}."));
    }
}
