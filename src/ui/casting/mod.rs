//! The Magic tab: a character's spells, and a panel for each of their systems.

mod actions;
mod bard;
mod cleric;
mod consequence_form;
mod corrections;
mod house_rules;
mod oracle;
mod setup;
mod shaman;
mod sorcerer;
mod spell_editor;
mod spell_list;
mod spell_row;
mod surroundings;
mod tab;
mod tracks;
mod witch;
mod wizard;

use std::collections::HashMap;

use egui::Ui;

pub(super) use self::{
    actions::{details, rest_button},
    house_rules::house_rules,
    setup::setup,
    surroundings::surroundings_line,
    tab::{focus_spells, show},
};
use self::{
    spell_editor::SpellEditor,
    spell_list::SpellFilter,
    spell_row::{Control, SpellRow},
};
use super::open_sheet::OpenSheet;
use crate::rules::{
    casting::{Caster, CasterAction, Spell, SpellLevel, SpellRef, System},
    dice::Adjustment,
};

fn ui_of(system: System) -> SystemUi {
    match system {
        System::Cleric => cleric::UI,
        System::Oracle => oracle::UI,
        System::Shaman => shaman::UI,
        System::Wizard => wizard::UI,
        System::Sorcerer => sorcerer::UI,
        System::Bard => bard::UI,
        System::Witch => witch::UI,
    }
}

/// What one system adds to the tab.
struct SystemUi {
    /// Its tracks and its own actions.
    panel: fn(&mut Panel<'_, '_, '_>, &mut Ui),
    /// What has to be done before its spells can be cast.
    above_spells: fn(&mut Panel<'_, '_, '_>, &mut Ui),
    /// Lines for the spells that it has made ready.
    ready: for<'a> fn(&Panel<'a, '_, '_>) -> Vec<SpellRow<'a>>,
    /// What to do with one of its levelled spells, if that is not to cast it.
    control: fn(&Panel<'_, '_, '_>, &SpellRow<'_>) -> Option<Control>,
    /// More for the line of a spell that takes its check, from the right.
    beside_spell: fn(&mut Panel<'_, '_, '_>, &mut Ui, &SpellRow<'_>),
    width_beside_spell: f32,
    /// More for the form of one of its spells.
    spell_fields: fn(&mut Ui, &mut Spell),
}

impl SystemUi {
    const PLAIN: Self = Self {
        panel: |_, _| {},
        above_spells: |_, _| {},
        ready: |_| Vec::new(),
        control: |_, _| None,
        beside_spell: |_, _, _| {},
        width_beside_spell: 0.0,
        spell_fields: |_, _| {},
    };
}

/// What a player has chosen on the tab, and not yet acted on.
#[derive(Default)]
pub(super) struct Drafts {
    filter: SpellFilter,
    /// In place of the spells, where there is no room for both.
    shows_systems: bool,
    /// The level picked for each spell, by its name.
    levels: HashMap<String, SpellLevel>,
    editor: Option<SpellEditor>,
    adjusting: Option<(CasterAction, Adjustment)>,
    correcting: Option<System>,
    miracles: Vec<SpellRef>,
    study: (String, SpellLevel),
}

/// One character's casting, as the tab draws it.
struct Panel<'a, 's, 'd> {
    open_sheet: &'a mut OpenSheet<'s, 'd>,
    caster: &'a Caster,
    drafts: &'a mut Drafts,
}
