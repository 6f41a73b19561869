//! All of a character's spells in one list, which can be searched and narrowed to one level.

use egui::Ui;

use super::{Panel, SpellRow, ui_of};
use crate::{
    library::EntryKind,
    rules::{
        Keyword,
        casting::{SpellKind, SpellLevel},
        character::{Conditions, Stat, Stats},
        dice::Attempt,
    },
    ui::{
        library,
        theme::space,
        widgets::{
            Icon, button, field, layout, odds,
            text::{self, Tone},
        },
    },
};

/// A shorter list needs no search.
const FEWEST_TO_SEARCH: usize = 9;

/// A heading of the list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum SpellGroup {
    /// Prepared, or otherwise ahead of the rest.
    Ready,
    Cantrips,
    Level(SpellLevel),
    Focus,
    Innate,
}

impl SpellGroup {
    pub(super) fn of(kind: SpellKind, level: SpellLevel) -> Self {
        match kind {
            SpellKind::Cantrip => Self::Cantrips,
            SpellKind::Levelled | SpellKind::Fixed => Self::Level(level),
            SpellKind::Focus | SpellKind::Revelation => Self::Focus,
            SpellKind::Innate => Self::Innate,
        }
    }

    fn heading(self) -> String {
        match self {
            Self::Ready => "Ready".into(),
            Self::Cantrips => "Cantrips".into(),
            Self::Level(level) => format!("Level {level}"),
            Self::Focus => "Focus".into(),
            Self::Innate => "Innate".into(),
        }
    }
}

#[derive(Default)]
pub(super) struct SpellFilter {
    query: String,
    group: Option<SpellGroup>,
}

impl SpellFilter {
    /// A search looks through every group.
    fn keeps(&self, row: &SpellRow<'_>) -> bool {
        if self.query.trim().is_empty() {
            return self.group.is_none_or(|group| group == row.group);
        }
        self.finds(row)
    }

    pub(super) fn finds(&self, row: &SpellRow<'_>) -> bool {
        let spell = &row.spell;
        let defence = spell.defence.map_or("", Keyword::label);
        let words = format!("{} {defence} {} {}", spell.name, spell.dice_summary(), spell.notes);
        field::matches(&self.query, &words)
    }

    fn show(&mut self, ui: &mut Ui, groups: &[SpellGroup]) {
        if self.group.is_some_and(|group| !groups.contains(&group)) {
            self.group = None;
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding.x = 6.0;
            ui.spacing_mut().interact_size.x = 0.0;
            for group in [None].into_iter().chain(groups.iter().copied().map(Some)) {
                let heading = group.map_or("All".into(), SpellGroup::heading);
                let is_on = group == self.group && self.query.trim().is_empty();
                let toggle = field::toggle(ui, is_on, heading.trim_start_matches("Level "));
                if toggle.accessible_name(format!("Show {heading}")).clicked() {
                    *self = Self { group, query: String::new() };
                }
            }
        });
    }
}

impl<'a> Panel<'a, '_, '_> {
    pub(super) fn spell_list(&mut self, ui: &mut Ui) {
        let rows = self.rows();
        let is_long = self.caster.creature().sheet.spells.len() >= FEWEST_TO_SEARCH;
        if !is_long {
            self.drafts.filter = SpellFilter::default();
        }
        layout::card(ui, |ui| {
            layout::compact(ui);
            self.top_line(ui, is_long);
            for source in &self.caster.creature().sheet.build.spell_sources {
                ui.horizontal(|ui| {
                    ui.push_id(&source.name, |ui| self.attack_and_dc(ui, &source.name));
                    text::clipped(ui, text::note(&source.name));
                });
            }
            if is_long {
                let mut groups: Vec<_> = rows.iter().map(|row| row.group).collect();
                groups.dedup();
                self.drafts.filter.show(ui, &groups);
            }
            library::offer_details(ui, self.open_sheet, EntryKind::Spell);
            self.offer_details(ui);
            for &system in &self.caster.casting().systems {
                (ui_of(system).above_spells)(self, ui);
            }
            let shown: Vec<_> = rows.iter().filter(|row| self.drafts.filter.keeps(row)).collect();
            if shown.is_empty() {
                let advice = if rows.is_empty() {
                    "No spells yet. Add one with the + above."
                } else {
                    "No spell matches."
                };
                text::wrapped(ui, text::muted(advice));
            }
            for group in shown.chunk_by(|one, next| one.group == next.group) {
                ui.add_space(space::TINY);
                let SpellRow { group: heading, level, .. } = group[0];
                ui.label(text::eyebrow(match heading {
                    SpellGroup::Cantrips | SpellGroup::Focus => {
                        format!("{}, at level {level}", heading.heading())
                    }
                    _ => heading.heading(),
                }));
                for row in group {
                    self.spell_row(ui, row);
                }
            }
        });
    }

    fn rows(&self) -> Vec<SpellRow<'a>> {
        let (magic, mut rows) = (&self.caster.creature().sheet, Vec::new());
        for (place, spell) in magic.spells.iter().enumerate() {
            let mut row = self.row_of(place, spell);
            let system = magic.system_of(spell).filter(|_| spell.kind == SpellKind::Levelled);
            if let Some(control) = system.and_then(|system| (ui_of(system).control)(self, &row)) {
                row.control = control;
            }
            rows.push(row);
        }
        for &system in &magic.casting.systems {
            rows.extend((ui_of(system).ready)(self));
        }
        rows.sort_by_cached_key(|row| {
            let level = (row.group == SpellGroup::Ready).then_some(row.level);
            (row.group, level, row.spell.name.to_lowercase())
        });
        rows
    }

    fn top_line(&mut self, ui: &mut Ui, has_search: bool) {
        ui.horizontal(|ui| {
            self.attack_and_dc(ui, "");
            if self.caster.creature().sheet.build.focus_points.get() > 0 {
                ui.label(text::note("Focus"));
                self.focus_points(ui);
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if button::icon(ui, Icon::PLUS, "Add a spell").clicked() {
                    self.add_spell();
                }
                if has_search {
                    let width = (ui.available_width() - space::LARGE).clamp(60.0, 190.0);
                    field::search(ui, "Find a spell", &mut self.drafts.filter.query, width);
                }
            });
        });
    }

    fn attack_and_dc(&mut self, ui: &mut Ui, source: &str) {
        let now = self.caster.creature().stats();
        let (at_rest, none) = (now.sheet.at_rest(), Conditions::default());
        let usual = Stats::new(&at_rest, now.level, &none);
        let (attack, dc) = (now.spell_attack_from(source), now.spell_dc_from(source));
        let change = attack.total() - usual.spell_attack_from(source).total();
        ui.label(text::note("Attack"));
        let name = if source.is_empty() {
            "Spell attack".into()
        } else {
            format!("Spell attack ({source})")
        };
        self.open_sheet.changed_check_button(
            ui,
            Attempt::new(name, attack),
            Stat::SpellAttack,
            change,
        );
        let shown = text::bold(format!("DC {}{}", dc.total(), self.open_sheet.mark(Stat::SpellDc)));
        let shown = text::changed(ui, shown, dc.total() - usual.spell_dc_from(source).total());
        text::explained(text::focusable(ui, shown), |ui| {
            ui.label(text::bold("Spell DC"));
            odds::sources(ui, &dc);
        });
    }

    /// What has been entered on other sheets for this character's spells.
    fn offer_details(&mut self, ui: &mut Ui) {
        let who = &self.open_sheet.performer.id;
        let completed = self
            .open_sheet
            .app
            .campaign
            .completed_spells(who, &self.caster.creature().sheet.spells);
        if completed.is_empty() {
            return;
        }
        let names: Vec<_> = completed.iter().map(|(_, spell)| spell.name.as_str()).collect();
        let spells = library::some_spells(&names);
        let offer = |ui: &mut Ui| {
            ui.label(text::small(format!("Other sheets have details for {spells}."))).on_hover_ui(
                |ui| {
                    for (_, spell) in &completed {
                        ui.label(text::small(format!(
                            "{} {}",
                            spell.at(spell.level),
                            spell.dice_summary()
                        )));
                    }
                },
            )
        };
        let (_, accept) = layout::callout(ui, Tone::Plain, |ui| {
            layout::ends(ui, offer, |ui| ui.button("Use them"))
        });
        if accept.clicked() {
            self.open_sheet.edit("Fill in spells", |performer| {
                for (place, completed) in completed {
                    performer.creature_mut().sheet.change_spell(place, |spell| *spell = completed);
                }
            });
        }
    }
}
