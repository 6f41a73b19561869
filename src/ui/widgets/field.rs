//! Inputs. Each takes the `name` that a screen reader says, and draws no label of its own.

use std::{cell::Cell, ops::RangeInclusive};

use egui::{Button, ComboBox, DragValue, Margin, Response, TextEdit, Ui, vec2};

use super::{Icon, text};
use crate::{
    rules::{
        Check, Keyword, Ranged,
        words::{Number, Signed},
    },
    ui::theme::{CONTROL_HEIGHT, space},
};

const PADDING: Margin = Margin::symmetric(6, 4);

pub(crate) fn number<const MIN: i32, const MAX: i32>(
    ui: &mut Ui,
    name: &str,
    value: &mut Ranged<MIN, MAX>,
) -> Response {
    whole_number(ui, name, value, |number| Number(number).to_string())
}

/// A number that always shows its sign.
pub(crate) fn modifier<const MIN: i32, const MAX: i32>(
    ui: &mut Ui,
    name: &str,
    value: &mut Ranged<MIN, MAX>,
) -> Response {
    whole_number(ui, name, value, |number| Signed(number).to_string())
}

/// While what is typed is no number in range, it says so, and `value` is what it was before.
fn whole_number<const MIN: i32, const MAX: i32>(
    ui: &mut Ui,
    name: &str,
    value: &mut Ranged<MIN, MAX>,
    format: fn(i32) -> String,
) -> Response {
    let id = ui.next_auto_id();
    let is_typing = ui.memory(|memory| memory.has_focus(id));
    let (before, is_wrong) =
        ui.data_mut(|data| data.remove_temp(id.with("typing"))).unwrap_or((*value, false));
    let is_wrong = Cell::new(is_wrong);
    let read = |typed: &str| {
        let number = typed.trim().replace('−', "-").parse().ok().and_then(Ranged::checked);
        // Nothing, or a sign alone, is on its way to a number.
        is_wrong.set(number.is_none() && typed.contains(char::is_alphanumeric));
        Some(number.unwrap_or(before).get().into())
    };
    let mut number = value.get();
    // An arrow key moves it by its speed.
    let field =
        DragValue::new(&mut number).range(MIN..=MAX).speed(if is_typing { 1.0 } else { 0.1 });
    let field = field.custom_formatter(|number, _| format(number as i32)).custom_parser(read);
    let response = ui.add(field).accessible_name(name);
    *value = Ranged::new(number);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id.with("typing"), (before, is_wrong.get())));
        if is_wrong.get() {
            response.show_tooltip_text(format!(
                "Type a whole number from {} to {}.",
                format(MIN),
                format(MAX)
            ));
        }
    }
    response
}

/// A one-line field as wide as there is room for, to add to and then show.
pub(crate) fn line_edit(value: &mut String) -> TextEdit<'_> {
    let edit = TextEdit::singleline(value).margin(PADDING).min_size(vec2(0.0, CONTROL_HEIGHT));
    edit.desired_width(f32::INFINITY)
}

pub(crate) fn line(ui: &mut Ui, name: &str, value: &mut String) -> Response {
    ui.add(line_edit(value)).accessible_name(name)
}

pub(crate) fn paragraph(ui: &mut Ui, name: &str, value: &mut String) -> Response {
    let edit = TextEdit::multiline(value).margin(PADDING).desired_rows(2);
    ui.add(edit.desired_width(f32::INFINITY)).accessible_name(name)
}

pub(crate) fn search(ui: &mut Ui, name: &str, query: &mut String, width: f32) -> Response {
    let edit = line_edit(query).prefix(Icon::SEARCH.text().weak()).hint_text(name);
    ui.add(edit.desired_width(width)).accessible_name(name)
}

/// Whether every word of `query` is somewhere in `text`, in any letter case.
pub(crate) fn matches(query: &str, text: &str) -> bool {
    let text = text.to_lowercase();
    query.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

/// Whether Enter was just pressed in this field.
pub(crate) fn entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(egui::Key::Enter))
}

/// A drop-down list of `options`, each with its label.
pub(crate) fn pick<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    options: impl IntoIterator<Item = (T, impl ToString)>,
) {
    let options: Vec<_> = options.into_iter().collect();
    let current = options.iter().find(|(option, _)| option == value);
    let shown = current.map(|(_, label)| label.to_string()).unwrap_or_default();
    let entries = Box::new(|ui: &mut Ui| {
        for (option, label) in options {
            if ui.selectable_label(option == *value, label.to_string()).clicked() {
                *value = option;
                ui.close();
            }
        }
    });
    drop_down(ui, name, shown, entries);
}

fn drop_down(ui: &mut Ui, name: &str, shown: String, entries: super::layout::Contents<'_>) {
    let list = ComboBox::from_id_salt(name).selected_text(shown).width(0.0).truncate();
    list.show_ui(ui, entries).response.accessible_name(name);
}

pub(crate) fn keywords<K: Keyword>() -> impl Iterator<Item = (K, &'static str)> {
    K::ALL.iter().map(|word| (*word, word.label()))
}

/// A drop-down list of every value of a keyword.
pub(crate) fn keyword<K: Keyword>(ui: &mut Ui, name: &str, value: &mut K) {
    pick(ui, name, value, keywords());
}

/// [`keyword`], with a first choice of `none`.
pub(crate) fn maybe_keyword<K: Keyword>(
    ui: &mut Ui,
    name: &str,
    value: &mut Option<K>,
    none: &str,
) {
    let some = keywords().map(|(word, label)| (Some(word), label));
    pick(ui, name, value, [(None, none)].into_iter().chain(some));
}

/// A count between a minus and a plus, laid out from the right. Returns the new count on a click.
pub(crate) fn stepper(
    ui: &mut Ui,
    name: &str,
    value: i32,
    range: RangeInclusive<i32>,
) -> Option<i32> {
    let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 2.0);
    let step = |ui: &mut Ui, icon, verb, to| {
        let add = |ui: &mut Ui| super::button::icon(ui, icon, &format!("{verb} {name}"));
        ui.add_enabled(range.contains(&to), add).clicked().then_some(to)
    };
    let raised = step(ui, Icon::PLUS, "Raise", value + 1);
    ui.label(text::bold(Number(value)));
    let lowered = step(ui, Icon::MINUS, "Lower", value - 1);
    ui.spacing_mut().item_spacing.x = gap;
    raised.or(lowered)
}

/// A few options side by side, of which one is on.
pub(crate) fn segments<T: PartialEq>(
    ui: &mut Ui,
    value: &mut T,
    options: impl IntoIterator<Item = (T, impl ToString)>,
) {
    let mut options: Vec<_> = options.into_iter().collect();
    if ui.layout().prefer_right_to_left() {
        options.reverse();
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = space::TINY;
        for (option, label) in options {
            if toggle(ui, option == *value, label).clicked() {
                *value = option;
            }
        }
    });
}

/// A button that stays down. Bold type says so, as well as its colour.
pub(crate) fn toggle(ui: &mut Ui, is_on: bool, label: impl ToString) -> Response {
    let label = if is_on { text::bold(label) } else { label.to_string().into() };
    ui.add(Button::new(label).selected(is_on).wrap_mode(egui::TextWrapMode::Extend))
}

/// A button whose menu offers every check that is not `taken`: the standard ones, then `known`
/// lores and attacks, then a field for a new lore.
pub(crate) fn add_check<Known: IntoIterator<Item = Check>>(
    ui: &mut Ui,
    label: &str,
    known: impl FnOnce() -> Known,
    taken: impl Fn(&Check) -> bool,
    modifier: impl Fn(&Check) -> Option<i32>,
) -> Option<Check> {
    let offer = |check: Check| Offered(check.clone(), modifier(&check));
    let checks = || {
        let is_special = |check: &Check| check.is_attack() || matches!(check, Check::Lore(_));
        let special = known().into_iter().filter(is_special);
        Check::standard().chain(special).filter(|check| !taken(check)).map(offer)
    };
    let other = ("New lore", "A lore: type its topic, then Enter");
    let read = |topic: &str| Check::lore(topic).filter(|check| !taken(check)).map(offer);
    choose_or_type(&ui.button(label), checks, other, read).map(|Offered(check, _)| check)
}

/// A check in a menu, with the modifier that it would be rolled at.
struct Offered(Check, Option<i32>);

impl std::fmt::Display for Offered {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self(check, Some(modifier)) => write!(f, "{check} {}", Signed(*modifier)),
            Self(check, None) => check.fmt(f),
        }
    }
}

/// A menu under `opener` with a button for each of `options`, then a field for another, which has
/// a name and a hint, and which `read` makes sense of.
pub(crate) fn choose_or_type<T: ToString, Options: IntoIterator<Item = T>>(
    opener: &Response,
    options: impl FnOnce() -> Options,
    (name, hint): (&str, &str),
    read: impl FnOnce(&str) -> Option<T>,
) -> Option<T> {
    let mut chosen = None;
    super::button::panel(opener, |ui| {
        egui::Grid::new("options").min_col_width(104.0).show(ui, |ui| {
            super::button::as_entries(ui);
            for (index, option) in options().into_iter().enumerate() {
                if ui.button(option.to_string()).clicked() {
                    chosen = Some(option);
                }
                if index % 3 == 2 {
                    ui.end_row();
                }
            }
        });
        let mut typed: String = ui.data_mut(|data| data.remove_temp(opener.id)).unwrap_or_default();
        let field = line_edit(&mut typed).hint_text(hint);
        if entered(&ui.add(field.desired_width(330.0)).accessible_name(name)) {
            chosen = read(&std::mem::take(&mut typed));
        }
        ui.data_mut(|data| data.insert_temp(opener.id, typed));
        if chosen.is_some() {
            ui.close();
        }
    });
    chosen
}

/// A name in a popup of its own: it takes the keyboard, and Enter closes the popup.
pub(crate) fn renamer(ui: &mut Ui, name: &str, value: &mut String) {
    let field = super::layout::captioned(ui, name, |ui| line(ui, name, value));
    if entered(&field) {
        ui.close();
    } else if ui.memory(|memory| memory.focused().is_none()) {
        select_all(&field, value);
    }
}

/// Gives a text `field` the keyboard, so that typing replaces its `value`.
pub(crate) fn select_all(field: &Response, value: &str) {
    use egui::text::{CCursor, CCursorRange};
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    let whole = CCursorRange::two(CCursor::new(0), CCursor::new(value.chars().count()));
    state.cursor.set_char_range(Some(whole));
    state.store(&field.ctx, field.id);
    field.request_focus();
}
