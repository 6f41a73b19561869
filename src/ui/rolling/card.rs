//! One entry of the log, as it is read.

use egui::{Sides, Ui};
use itertools::Itertools;

use crate::{
    rules::{
        Degree,
        dice::{CheckRoll, Line, LogEntry, gathered},
        words::Number,
    },
    ui::{
        theme::{SMALL_SIZE, palette},
        widgets::{layout, text},
    },
};

/// A note of no more letters than this fits beside a degree.
const SHORT_NOTE: usize = 15;

/// `corner` draws in the top right, and `after_each` under the line with that place in the entry.
pub(super) fn show(
    ui: &mut Ui,
    entry: &LogEntry,
    corner: impl FnOnce(&mut Ui),
    mut after_each: impl FnMut(&mut Ui, usize),
) {
    let shown = ui.scope(|ui| {
        layout::framed(ui, layout::card_frame(ui), |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.spacing_mut().interact_size.y = 0.0;
            let story = entry.story();
            // The one target of a move is named at the top, and needs no heading.
            let story = match story.split_first() {
                Some((Line::About { .. }, rest))
                    if !entry.who.is_empty() && subjects(rest).is_empty() =>
                {
                    rest
                }
                _ => story,
            };
            let has_its_title =
                story.first().and_then(Line::result).is_some_and(|(name, _)| name == entry.title);
            let title = (!has_its_title).then(|| text::bold(&entry.title));
            let mut headings = byline(entry).map(text::note).into_iter().chain(title);
            layout::sides(
                ui,
                Sides::new().shrink_left().wrap(),
                |ui| headings.next().map(|first| ui.label(first)),
                corner,
            );
            headings.for_each(|title| drop(text::wrapped(ui, title)));
            let skipped = entry.lines.len() - story.len();
            lines(ui, story, &entry.title, |ui, place| after_each(ui, skipped + place));
        });
    });
    if let Some(degree) = entry.degree() {
        let rect = shown.response.rect.shrink2(egui::vec2(0.0, 5.0));
        ui.painter().rect_filled(rect.with_max_x(rect.left() + 3.0), 1, palette(ui).degree(degree));
    }
}

fn subjects(lines: &[Line]) -> Vec<&String> {
    let names = lines
        .iter()
        .filter_map(|line| if let Line::About { name, .. } = line { Some(name) } else { None });
    names.unique().collect()
}

/// `Pim → Roughneck 1`.
fn byline(entry: &LogEntry) -> Option<String> {
    let (who, mut others) = (&entry.who, subjects(entry.story()));
    others.retain(|name| *name != who);
    (!who.is_empty()).then(|| match others.len() {
        0 => who.clone(),
        1 => format!("{who} → {}", others[0]),
        many => format!("{who} → {many} others"),
    })
}

/// What happened, line by line. A roll that is named `title` stands as the heading. A creature's
/// own roll, such as its save, shares a line with its name.
pub(super) fn lines(
    ui: &mut Ui,
    lines: &[Line],
    title: &str,
    mut after_each: impl FnMut(&mut Ui, usize),
) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 0.0;
    let mut lines = gathered(lines).into_iter().peekable();
    while let Some((mut place, line)) = lines.next() {
        let is_its_roll = |(_, next): &(_, Line)| match (&line, next) {
            (Line::About { id, .. }, Line::Check(roll)) => roll.roller.as_ref() == Some(id),
            _ => false,
        };
        if let Some((own_place, Line::Check(roll))) = lines.next_if(is_its_roll) {
            let is_short = |(_, next): &(_, Line)| matches!(next, Line::Note(note) if note.chars().count() <= SHORT_NOTE);
            own_roll(
                ui,
                &line.detail(),
                &roll,
                lines.next_if(is_short).map(|(_, note)| note.detail()),
            );
            place = own_place;
        } else {
            one_line(ui, &line, title);
        }
        after_each(ui, place);
    }
}

fn own_roll(ui: &mut Ui, name: &str, roll: &CheckRoll, note: Option<String>) {
    ui.add_space(2.0);
    let total = |ui: &mut Ui| {
        let total = ui.label(text::note(format!("{} {}", roll.name, Number(roll.total()))));
        total.on_hover_text(roll.working());
    };
    let name = |ui: &mut Ui| {
        ui.label(text::numbered(ui, name, 0.0, |name| text::bold(name).size(SMALL_SIZE)))
    };
    layout::ends(ui, name, total);
    let degree = roll.degree().map(|degree| {
        text::bold(degree).size(SMALL_SIZE).color(palette(ui).verdict(degree.succeeded()))
    });
    if degree.is_some() || note.is_some() {
        layout::ends(
            ui,
            |ui| degree.map(|degree| ui.label(degree)),
            |ui| note.map(|note| ui.label(text::small(note))),
        );
    }
}

fn one_line(ui: &mut Ui, line: &Line, title: &str) {
    if let Some((name, total)) = line.result() {
        let name = match name.strip_prefix(title).filter(|_| !title.is_empty()) {
            Some("") => text::bold(name),
            Some(" damage") => text::small("Damage"),
            _ => text::small(name),
        };
        let row = Sides::new().height(22.0).shrink_left().wrap();
        layout::sides(
            ui,
            row,
            |ui| ui.label(name),
            |ui| ui.label(text::display(Number(total), 18.0)),
        );
    }
    let detail = line.detail();
    text::wrapped(
        ui,
        match line {
            Line::About { .. } => text::bold(detail).size(SMALL_SIZE),
            Line::Heading(_) => text::eyebrow(detail),
            Line::Note(_) => text::small(detail),
            Line::Alarm(_) => text::alarm(ui, detail),
            Line::Check(_) | Line::Roll(_) | Line::Damage(_) | Line::Pool(_) => text::note(detail),
        },
    );
    if let Line::Check(roll) = line {
        verdict(ui, roll.degree(), roll.natural());
    } else if let Line::Damage(roll) = line
        && let Some(parts) = roll.by_type()
    {
        text::wrapped(ui, text::small(parts));
    }
}

fn verdict(ui: &mut Ui, degree: Option<Degree>, natural: i32) {
    let (words, is_good) = match (degree, natural) {
        (Some(degree), 1 | 20) => (format!("{degree}, natural {natural}"), degree.succeeded()),
        (Some(degree), _) => (degree.to_string(), degree.succeeded()),
        (None, 1 | 20) => (format!("Natural {natural}"), natural == 20),
        (None, _) => return,
    };
    ui.label(text::bold(words).color(palette(ui).verdict(is_good)));
}
