//! The rules in words.

use egui::{FontSelection, RichText, Ui, text::LayoutJob};

use crate::{
    rules::reference::{Authority, RuleNote, Topic, topics},
    ui::{
        theme::space,
        widgets::{
            field, layout,
            text::{self, Tone},
        },
    },
};

pub(super) fn topic(ui: &mut Ui, topic: &Topic) {
    ui.label(text::title(&topic.title));
    layout::gold_rule(ui);
    topic.points.iter().for_each(|each| point(ui, each));
    ui.add_space(space::SMALL);
    let key = "The table’s text wins wherever it can be followed. The published rules fill in \
               what it leans on, and a ruling settles the rest.";
    text::wrapped(ui, text::note(key));
}

pub(super) fn search(ui: &mut Ui, query: &str) {
    let mut found_any = false;
    for topic in topics() {
        let matches =
            |point: &&RuleNote| field::matches(query, &format!("{} {}", topic.title, point.text));
        let mut found = topic.points.iter().filter(matches).peekable();
        if found.peek().is_some() {
            found_any = true;
            layout::ruled_heading(ui, &topic.title);
            found.for_each(|each| point(ui, each));
        }
    }
    if !found_any {
        layout::empty_state(ui, "Nothing found", "Try fewer words, or another one.", |_| {});
    }
}

fn point(ui: &mut Ui, RuleNote { source, text: words }: &RuleNote) {
    ui.add_space(space::TINY);
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(88.0);
            text::chip(
                ui,
                source,
                match source {
                    Authority::Text => Tone::Good,
                    Authority::Published => Tone::Plain,
                    Authority::Ruling => Tone::Attention,
                },
            );
        });
        let (name, rest) = words.split_at(words.find(". ").map_or(0, |end| end + 1));
        let mut job = LayoutJob::default();
        for part in [text::bold(name), RichText::new(rest)] {
            part.append_to(&mut job, ui.style(), FontSelection::Default, egui::Align::Min);
        }
        text::wrapped(ui, job);
    });
}
