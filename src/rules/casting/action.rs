use super::{Element, SpellRef, Stock, System, Track};

/// How a spell is paid for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CastMethod {
    /// Cantrips, innate spells, and spells under no system.
    Free,
    FocusPoint,
    Scroll,
    /// The system's own check and costs.
    Check(System),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cast {
    pub(crate) spell: SpellRef,
    pub(crate) method: CastMethod,
    /// Whose powers it takes, even when it is free.
    pub(crate) system: Option<System>,
    pub(crate) element: Option<Element>,
    /// A wizard's third or later spell of the turn.
    pub(crate) hurried: bool,
}

impl Cast {
    pub(crate) fn by(system: System, spell: SpellRef) -> Self {
        let method = CastMethod::Check(system);
        Self { spell, method, system: Some(system), element: None, hurried: false }
    }

    pub(crate) fn from_scroll(spell: SpellRef) -> Self {
        Self { method: CastMethod::Scroll, ..Self::by(System::Wizard, spell) }
    }
}

/// Anything a caster does that moves a track.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Cast(Cast),
    Correct(Track, i32),
    /// Puts a spell into a list by hand.
    Add(Stock, SpellRef),
    /// Takes a spell out of a list by hand.
    Remove(Stock, SpellRef),

    Dedicate,
    Prepare(Vec<SpellRef>),
    CrisisOfFaith,
    Purify,
    Zeal,
    Atone,

    Cleanse,

    DawnOrDusk,
    Calm(Element),
    MoveOn,

    Memorise(SpellRef),
    TremendousHit,
    Surprise,
    Scribe(SpellRef),

    Study(SpellRef),

    Superstition(usize),
    EndGeas(usize),
}

impl Action {
    /// Its name in the log and in the Undo menu.
    pub(crate) fn title(&self) -> String {
        match self {
            Self::Cast(Cast { spell, method: CastMethod::Scroll, .. }) => {
                format!("Cast {} from a scroll", spell.name)
            }
            Self::Cast(cast) => format!("Cast {}", cast.spell.name),
            Self::Correct(track, _) => format!("Set {track}"),
            Self::Add(stock, _) | Self::Remove(stock, _) => format!("Correct “{stock}”"),
            Self::Dedicate => "Daily Dedication".into(),
            Self::Prepare(_) => "Prepare Miracles".into(),
            Self::CrisisOfFaith => "Crisis of Faith".into(),
            Self::Purify => "Rite of Purification".into(),
            Self::Zeal => "Rite of Zeal".into(),
            Self::Atone => "Atonement".into(),
            Self::Cleanse => "Ritual of Cleansing".into(),
            Self::DawnOrDusk => "Dawn or dusk".into(),
            Self::Calm(element) => format!("Ritual to calm {element}"),
            Self::MoveOn => "Move on".into(),
            Self::Memorise(spell) => format!("Memorise {}", spell.name),
            Self::TremendousHit => "Tremendous Hit".into(),
            Self::Surprise => "Surprise".into(),
            Self::Scribe(spell) => format!("Make a scroll of {}", spell.name),
            Self::Study(spell) => format!("Study {spell}"),
            Self::Superstition(_) => "Keep a Superstition".into(),
            Self::EndGeas(_) => "End the geas".into(),
        }
    }
}
