//! One line for a spell: its level, its dice, its odds and the button that uses it.

use std::borrow::Cow;

use egui::{Label, Sense, Ui, WidgetInfo};

use super::{Panel, spell_list::SpellGroup, ui_of};
use crate::{
    rules::{
        casting::{
            Action, Cast, CastMethod, Spell, SpellKind, SpellLevel, SpellRef, Stock, System,
        },
        dice::Damage,
    },
    ui::{
        theme::palette,
        widgets::{field, layout, text},
    },
};

/// In a narrower line any odds go under the name, with their button.
const ROOM_FOR_ONE_LINE: f32 = 430.0;

#[derive(Clone)]
pub(super) struct SpellRow<'a> {
    /// On the sheet. A stored spell may have left it since.
    pub(super) place: Option<usize>,
    pub(super) spell: Cow<'a, Spell>,
    pub(super) group: SpellGroup,
    pub(super) level: SpellLevel,
    /// Those that the player may pick from.
    pub(super) levels: Vec<SpellLevel>,
    /// How many are stored.
    pub(super) count: Option<usize>,
    pub(super) control: Control,
}

/// What ends the line.
#[derive(Clone)]
pub(super) enum Control {
    Button(&'static str, Action),
    Custom(fn(&mut Panel<'_, '_, '_>, &mut Ui, &SpellRow<'_>)),
}

impl SpellRow<'_> {
    pub(super) fn reference(&self) -> SpellRef {
        self.spell.at(self.level)
    }
}

fn cast_button(cast: Cast) -> Control {
    Control::Button("Cast", Action::Cast(cast))
}

impl<'a> Panel<'a, '_, '_> {
    /// For a spell that is cast straight from the sheet.
    pub(super) fn row_of(&self, place: usize, spell: &'a Spell) -> SpellRow<'a> {
        let levels = self.caster.levels_of(spell);
        let picked = self.drafts.levels.get(&spell.name).filter(|level| levels.contains(level));
        let level = picked.copied().unwrap_or(levels[0]);
        SpellRow {
            place: Some(place),
            spell: Cow::Borrowed(spell),
            group: SpellGroup::of(spell.kind, spell.level),
            level,
            levels,
            count: None,
            control: cast_button(Cast { spell: spell.at(level), ..self.caster.cast_of(spell) }),
        }
    }

    /// A line for each different spell in `stock`.
    pub(super) fn stored_rows(
        &self,
        system: System,
        stock: Stock,
        cast: impl Fn(SpellRef) -> Cast,
    ) -> Vec<SpellRow<'a>> {
        let tally = self.caster.tally(stock);
        let known = self.caster.creature().sheet.spells_of(system);
        let row = |(stored, count): (SpellRef, usize)| {
            let known = known.iter().find(|(_, spell)| spell.name == stored.name);
            let unknown = || Cow::Owned(Spell::new(&stored.name, stored.level.get()));
            SpellRow {
                place: known.map(|&(place, _)| place),
                spell: known.map_or_else(unknown, |&(_, spell)| Cow::Borrowed(spell)),
                group: SpellGroup::Ready,
                level: stored.level,
                levels: vec![stored.level],
                count: Some(count),
                control: cast_button(cast(stored)),
            }
        };
        tally.into_iter().map(row).collect()
    }

    pub(super) fn spell_row(&mut self, ui: &mut Ui, row: &SpellRow<'_>) {
        let stored = match &row.control {
            Control::Button(_, action) if row.count.is_some() => Some((action.title(), row.level)),
            _ => None,
        };
        let id = (row.place, &row.spell.name, stored);
        let from_the_right = egui::Layout::right_to_left(egui::Align::Center);
        let from_the_left = egui::Layout::left_to_right(egui::Align::Center);
        let line = egui::vec2(ui.available_width(), layout::ROW_HEIGHT);
        let background = ui.painter().add(egui::Shape::Noop);
        let shown = ui.push_id(id, |ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            let name_stands_alone = line.x < ROOM_FOR_ONE_LINE && self.has_wide_control(row);
            let name_and_dice = |panel: &mut Self, ui: &mut Ui| {
                panel.dice(ui, row);
                ui.with_layout(from_the_left, |ui| panel.name(ui, row));
            };
            if name_stands_alone {
                ui.allocate_ui_with_layout(line, from_the_right, |ui| name_and_dice(self, ui));
            }
            ui.allocate_ui_with_layout(line, from_the_right, |ui| {
                self.controls(ui, row);
                if !name_stands_alone {
                    name_and_dice(self, ui);
                }
            });
        });
        // It leads the eye from the name to the buttons.
        let rect = shown.response.rect.expand2(egui::vec2(4.0, 1.0));
        if ui.rect_contains_pointer(rect) {
            ui.painter().set(background, egui::Shape::rect_filled(rect, 4, palette(ui).panel));
        }
    }

    fn has_wide_control(&self, row: &SpellRow<'_>) -> bool {
        match &row.control {
            Control::Button(_, action) => {
                self.caster.cast_odds(action).is_ok_and(|odds| odds.has_stakes())
            }
            Control::Custom(_) => true,
        }
    }

    fn controls(&mut self, ui: &mut Ui, row: &SpellRow<'_>) {
        match &row.control {
            Control::Button(label, action) => self.spell_button(ui, label, action),
            Control::Custom(control) => control(self, ui, row),
        }
        self.level(ui, row);
        if let Control::Button(_, Action::Cast(Cast { method: CastMethod::By(system), .. })) =
            row.control
        {
            (ui_of(system).beside_spell)(self, ui, row);
        }
    }

    fn level(&mut self, ui: &mut Ui, row: &SpellRow<'_>) {
        const WIDTH: f32 = 54.0;
        if row.levels.len() > 1 {
            let mut level = row.level;
            let name = format!("Level of {}", row.spell.name);
            let options = row.levels.iter().map(|&level| (level, format!("Lv {level}")));
            let size = egui::vec2(WIDTH, layout::ROW_HEIGHT);
            ui.allocate_ui_with_layout(
                size,
                egui::Layout::left_to_right(egui::Align::Center),
                |ui| {
                    ui.set_width(WIDTH);
                    ui.spacing_mut().button_padding.x = 4.0;
                    ui.spacing_mut().icon_spacing = 0.0;
                    ui.spacing_mut().combo_height = 400.0;
                    field::pick(ui, &name, &mut level, options);
                },
            );
            if level != row.level {
                self.drafts.levels.insert(row.spell.name.clone(), level);
            }
        } else if row.spell.kind == SpellKind::Levelled || row.spell.kind.is_fixed() {
            ui.add_sized(
                [WIDTH, layout::ROW_HEIGHT],
                Label::new(text::note(format!("Lv {}", row.level))).extend(),
            );
        }
    }

    /// What Cast rolls, and a button for the spell's other way.
    fn dice(&mut self, ui: &mut Ui, row: &SpellRow<'_>) {
        const LONGEST_LABEL: usize = 16;
        let Control::Button(_, Action::Cast(cast)) = &row.control else { return };
        let spell = &*row.spell;
        if spell.other_dice.dice.is_some() {
            let other = Action::Cast(Cast { other_dice: true, ..cast.clone() });
            self.button(ui, spell.other_dice.name(), &other);
        }
        let Some(dice) = self.caster.dice_of(spell, row.level) else { return };
        let labels = [Some(dice.to_string()), Damage::at_once(&dice).map(|sum| sum.to_string())];
        if let Some(label) =
            labels.into_iter().flatten().find(|label| label.chars().count() <= LONGEST_LABEL)
        {
            ui.add(Label::new(text::small(label)).extend());
        }
    }

    /// It opens the spell's form.
    fn name(&mut self, ui: &mut Ui, row: &SpellRow<'_>) {
        const LONGEST_TOOLTIP: usize = 900;
        let spell = &*row.spell;
        let mut name = spell.name.clone();
        if matches!(row.control, Control::Button(_, Action::Cast(Cast { from_scroll: true, .. }))) {
            name += " (scroll)";
        }
        if let Some(count) = row.count.filter(|&count| count != 1) {
            name += &format!(" × {count}");
        }
        let label = ui.add(
            Label::new(&name)
                .truncate()
                .show_tooltip_when_elided(false)
                .selectable(false)
                .sense(Sense::click()),
        );
        label.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, &name));
        let save = self.caster.save_against(spell);
        let label = text::explained(label.on_hover_cursor(egui::CursorIcon::PointingHand), |ui| {
            ui.label(text::bold(spell.at(spell.level)));
            let mut description = crate::rules::prose::plain(&spell.description);
            if let Some((end, _)) = description.char_indices().nth(LONGEST_TOOLTIP) {
                description.replace_range(end.., "…");
            }
            for fact in [&spell.time(), &save, &spell.dice_summary(), &description, &spell.notes] {
                if !fact.is_empty() {
                    text::wrapped(ui, text::small(fact));
                }
            }
            ui.label(text::note("Click to read or change its dice, save and description."));
        });
        if let Some(place) = row.place.filter(|_| label.clicked()) {
            self.edit_spell(place);
        }
        if ui.available_width() > 50.0 && !save.is_empty() {
            text::clipped(ui, text::note(save));
        }
    }
}
