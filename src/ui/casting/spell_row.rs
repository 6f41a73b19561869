//! One line for a spell: its level, its dice, its odds and the button that uses it.

use std::borrow::Cow;

use egui::{Label, RichText, Sense, Ui, WidgetInfo};

use super::{Panel, spell_list::SpellGroup, ui_of};
use crate::{
    rules::casting::{
        Cast, CastMethod, CasterAction, Spell, SpellKind, SpellLevel, SpellRef, Stock, System,
    },
    ui::{
        theme::palette,
        widgets::{field, layout, text},
    },
};

/// With less room, less what a system adds, any odds go under the name, with their button.
const ROOM_FOR_ONE_LINE: f32 = 470.0;
/// Enough for the start of a save's name, and its DC.
const ROOM_FOR_A_SAVE: f32 = 50.0;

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
    Button(&'static str, CasterAction),
    Custom(fn(&mut Panel<'_, '_, '_>, &mut Ui, &SpellRow<'_>)),
}

impl SpellRow<'_> {
    pub(super) fn reference(&self) -> SpellRef {
        self.spell.at(self.level)
    }

    fn title(&self) -> String {
        let mut name = self.spell.name.clone();
        if matches!(
            self.control,
            Control::Button(_, CasterAction::Cast(Cast { from_scroll: true, .. }))
        ) {
            name += " (scroll)";
        }
        if let Some(count) = self.count.filter(|&count| count != 1) {
            name += &format!(" × {count}");
        }
        name
    }

    /// The system whose check its Cast takes.
    fn checked_by(&self) -> Option<System> {
        match self.control {
            Control::Button(_, CasterAction::Cast(Cast { method: CastMethod::By(system), .. })) => {
                Some(system)
            }
            _ => None,
        }
    }
}

/// What Cast rolls, and a button for the spell's other way. They go under a name that needs the room.
#[derive(Default)]
struct DiceShown<'a> {
    label: Option<RichText>,
    other_way: Option<(&'a str, CasterAction)>,
}

impl DiceShown<'_> {
    fn is_empty(&self) -> bool {
        self.label.is_none() && self.other_way.is_none()
    }

    fn width(&self, ui: &Ui) -> f32 {
        let (gap, padding) = (ui.spacing().item_spacing.x, 2.0 * ui.spacing().button_padding.x);
        let label = self.label.iter().map(|label| text::width(ui, label.clone()));
        let button = self.other_way.iter().map(|&(name, _)| text::width(ui, name) + padding);
        label.chain(button).map(|width| width + gap).sum()
    }
}

fn cast_button(cast: Cast) -> Control {
    Control::Button("Cast", CasterAction::Cast(cast))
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
        let room = line.x - row.checked_by().map_or(0.0, |system| ui_of(system).width_beside_spell);
        let background = ui.painter().add(egui::Shape::Noop);
        let shown = ui.push_id(id, |ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            let name_stands_alone = room < ROOM_FOR_ONE_LINE && self.has_wide_control(row);
            let dice = self.dice_shown(row);
            let has_the_dice = ui.allocate_ui_with_layout(line, from_the_right, |ui| {
                if !name_stands_alone {
                    self.controls(ui, row);
                }
                let save = if row.spell.defence.is_some() { ROOM_FOR_A_SAVE } else { 0.0 };
                let name = text::width(ui, row.title()) + ui.spacing().item_spacing.x;
                let has_room = name + save + dice.width(ui) <= ui.available_width();
                if has_room {
                    self.dice(ui, &dice);
                }
                ui.with_layout(from_the_left, |ui| self.name(ui, row));
                has_room
            });
            if !has_the_dice.inner && !dice.is_empty() {
                ui.allocate_ui_with_layout(line, from_the_right, |ui| self.dice(ui, &dice));
            }
            if name_stands_alone {
                ui.allocate_ui_with_layout(line, from_the_right, |ui| self.controls(ui, row));
            }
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
        if let Some(system) = row.checked_by() {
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

    fn dice_shown<'r>(&self, row: &'r SpellRow<'_>) -> DiceShown<'r> {
        const LONGEST_LABEL: usize = 26;
        let Control::Button(_, CasterAction::Cast(cast)) = &row.control else {
            return DiceShown::default();
        };
        let spell = &*row.spell;
        let other_way = spell.other_dice.dice.is_some().then(|| {
            (spell.other_dice.name(), CasterAction::Cast(Cast { other_dice: true, ..cast.clone() }))
        });
        let label = match self.caster.dice_of(spell, row.level) {
            Some(dice) => [
                Some(spell.in_words(&dice)),
                dice.without(|part| !part.is_at_once()).map(|at_once| spell.in_words(&at_once)),
                dice.at_once().map(|sum| sum.to_string()),
            ]
            .into_iter()
            .flatten()
            .find(|label| label.chars().count() <= LONGEST_LABEL)
            .map(text::small),
            None => spell.leaves_dice_to_the_table().then(|| text::note("Dice in its text")),
        };
        DiceShown { label, other_way }
    }

    fn dice(&mut self, ui: &mut Ui, dice: &DiceShown<'_>) {
        if let Some((name, action)) = &dice.other_way {
            self.button(ui, name, action);
        }
        if let Some(label) = &dice.label {
            ui.add(Label::new(label.clone()).extend());
        }
    }

    /// It opens the spell's form.
    fn name(&mut self, ui: &mut Ui, row: &SpellRow<'_>) {
        const LONGEST_TOOLTIP: usize = 900;
        let spell = &*row.spell;
        let name = row.title();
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
        if let Some(space) = save.rfind(' ').filter(|_| ui.available_width() >= ROOM_FOR_A_SAVE) {
            let (name, dc) = save.split_at(space);
            let words = text::ending_in(ui, name, dc, 0.0, &|words| text::note(words));
            text::clipped(ui, words);
        }
    }
}
