//! The type scale, and small things made of text.

use egui::{
    Color32, CornerRadius, Label, Response, RichText, Sense, TextWrapMode, Ui, WidgetInfo,
    WidgetText, vec2,
};

use crate::ui::theme::{self, SMALL_SIZE, palette, space};

/// A screen's title.
pub(crate) fn title(text: impl ToString) -> RichText {
    display(text, 26.0)
}

pub(crate) fn heading(text: impl ToString) -> RichText {
    RichText::new(text.to_string()).heading()
}

pub(crate) fn display(text: impl ToString, size: f32) -> RichText {
    RichText::new(text.to_string()).family(theme::display()).size(size)
}

/// Small capitals above a group of things.
pub(crate) fn eyebrow(text: impl ToString) -> RichText {
    bold(text.to_string().to_uppercase()).size(11.0).extra_letter_spacing(0.7).weak()
}

pub(crate) fn bold(text: impl ToString) -> RichText {
    RichText::new(text.to_string()).family(theme::bold())
}

pub(crate) fn muted(text: impl ToString) -> RichText {
    RichText::new(text.to_string()).weak()
}

pub(crate) fn small(text: impl ToString) -> RichText {
    RichText::new(text.to_string()).size(SMALL_SIZE)
}

/// Small and muted.
pub(crate) fn note(text: impl ToString) -> RichText {
    small(text).weak()
}

/// Small, and not to be missed.
pub(crate) fn alarm(ui: &Ui, text: impl ToString) -> RichText {
    bold(text).size(SMALL_SIZE).color(palette(ui).bad)
}

/// A number, with a colour and an arrow if something has raised or lowered it.
pub(crate) fn changed(ui: &Ui, number: RichText, change: i32) -> WidgetText {
    if change == 0 {
        return number.into();
    }
    let (colour, arrow) = (palette(ui).verdict(change > 0), if change > 0 { " ▲" } else { " ▼" });
    let mut job = egui::text::LayoutJob::default();
    for part in [number, RichText::new(arrow).size(8.0)] {
        part.color(colour).append_to(
            &mut job,
            ui.style(),
            egui::FontSelection::Default,
            egui::Align::Center,
        );
    }
    job.into()
}

/// One line that ends in "…" where it does not fit, and shows the whole of it on hover.
pub(crate) fn clipped(ui: &mut Ui, text: impl Into<WidgetText>) -> Response {
    ui.add(Label::new(text).truncate())
}

/// A [`note`] of a `name` and then its `numbers`. Where it does not fit, it is the name that is cut.
pub(crate) fn note_ending_in(ui: &Ui, name: &str, numbers: &str) -> RichText {
    ending_in(ui, name, numbers, 0.0, &|words| note(words))
}

/// A name that is cut to leave `spare` room. A number at its end, which tells copies apart, stays.
pub(crate) fn numbered(
    ui: &Ui,
    name: &str,
    spare: f32,
    style: impl Fn(&str) -> RichText,
) -> RichText {
    let stem = name.trim_end_matches(|last: char| last.is_ascii_digit()).trim_end();
    ending_in(ui, stem, &name[stem.len()..], spare, &style)
}

/// `name`, cut to leave room for the `numbers` after it and for `spare`.
pub(crate) fn ending_in(
    ui: &Ui,
    name: &str,
    numbers: &str,
    spare: f32,
    style: &dyn Fn(&str) -> RichText,
) -> RichText {
    let line = |end: usize| {
        let cut = if end < name.len() { "…" } else { "" };
        style(&format!("{}{cut}{numbers}", name[..end].trim_end()))
    };
    let fits = |end: &usize| width(ui, line(*end)) <= ui.available_width() - spare;
    if fits(&name.len()) {
        return line(name.len());
    }
    let ends: Vec<_> = name.char_indices().map(|(start, _)| start).collect();
    line(ends[..ends.partition_point(fits)].last().copied().unwrap_or(0))
}

pub(crate) fn wrapped(ui: &mut Ui, text: impl Into<WidgetText>) -> Response {
    ui.add(Label::new(text).wrap())
}

/// A label that the keyboard can reach, so that it can be [`explained`].
pub(crate) fn focusable(ui: &mut Ui, text: impl Into<WidgetText>) -> Response {
    ui.add(Label::new(text).sense(Sense::focusable_noninteractive()))
}

/// Gives `response` a tooltip on hover and on keyboard focus.
pub(crate) fn explained(response: Response, explanation: impl FnOnce(&mut Ui)) -> Response {
    let explanation: super::layout::Contents<'_> = Box::new(explanation);
    if response.has_focus() && !response.hovered() {
        response.show_tooltip_ui(explanation);
        return response;
    }
    response.on_hover_ui(explanation)
}

/// [`explained`], in plain words.
pub(crate) fn explained_by(response: Response, words: impl Into<WidgetText>) -> Response {
    explained(response, |ui| {
        ui.label(words);
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    Good,
    Bad,
    Attention,
}

impl Tone {
    /// The text's colour, and what goes behind it.
    pub(crate) fn colours(self, ui: &Ui) -> (Color32, Color32) {
        let palette = palette(ui);
        match self {
            Self::Plain => (palette.ink, palette.panel),
            Self::Good => (palette.good, palette.good_wash),
            Self::Bad => (palette.bad, palette.bad_wash),
            Self::Attention => (palette.ink, palette.highlight),
        }
    }
}

/// A word in a rounded tag.
pub(crate) fn chip(ui: &mut Ui, text: impl ToString, tone: Tone) -> Response {
    let (ink, ground) = tone.colours(ui);
    let padding = vec2(space::SMALL - 1.0, 1.5);
    let room = ui.max_rect().width() - 2.0 * padding.x;
    let text = WidgetText::from(RichText::new(text.to_string()).size(11.0));
    let galley = text.into_galley(ui, Some(TextWrapMode::Truncate), room, egui::TextStyle::Small);
    let (rect, response) = ui.allocate_exact_size(galley.size() + 2.0 * padding, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, galley.text()));
    ui.painter().rect_filled(rect, CornerRadius::same(9), ground);
    ui.painter().galley(rect.min + padding, galley, ink);
    response
}

/// How wide `text` is on one line.
pub(crate) fn width(ui: &Ui, text: impl Into<WidgetText>) -> f32 {
    text.into()
        .into_galley(ui, Some(egui::TextWrapMode::Extend), f32::INFINITY, egui::TextStyle::Body)
        .size()
        .x
}
