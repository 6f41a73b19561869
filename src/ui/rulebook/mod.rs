//! The Rules screen: the house rules, and a reference.

mod house_rules;
mod reference;

use egui::{Button, Panel, Ui};

use super::{
    AppHandle,
    theme::space,
    widgets::{field, layout, rule::HOUSE_RULES, text},
};
use crate::rules::reference::{Topic, topics};

#[derive(Default)]
pub(super) struct Rulebook {
    /// With none, the house rules show.
    topic: Option<&'static Topic>,
    query: String,
}

impl Rulebook {
    pub(super) fn turn_to(&mut self, id: &str) {
        self.topic = topics().iter().find(|topic| topic.id == id);
        self.query.clear();
    }

    pub(super) fn show(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        layout::side(ui, Panel::left("topics"), 230.0, |ui| {
            layout::scroll(ui, "topics", space::MEDIUM, |ui| self.contents(ui));
        });
        layout::page(ui, self.topic.map_or(HOUSE_RULES, |topic| &topic.id), |ui| {
            layout::column(ui, 820.0, |ui| match self.topic {
                _ if !self.query.trim().is_empty() => reference::search(ui, &self.query),
                Some(topic) => reference::topic(ui, topic),
                None => {
                    ui.label(text::title("House rules"));
                    house_rules::show(ui, app);
                }
            });
        });
    }

    fn contents(&mut self, ui: &mut Ui) {
        field::search(ui, "Search the rules", &mut self.query, f32::INFINITY);
        ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for topic in [None].into_iter().chain(topics().iter().map(Some)) {
                let id = topic.map(|topic| topic.id.as_str());
                match id {
                    Some("show") => layout::section(ui, "The circus"),
                    Some("casting") => layout::section(ui, "Casting"),
                    Some("encounters") => layout::section(ui, "Fights"),
                    _ => {}
                }
                let is_open =
                    self.query.is_empty() && id == self.topic.map(|topic| topic.id.as_str());
                let title = topic.map_or("House rules", |topic| &topic.title);
                if ui.add(Button::selectable(is_open, title).truncate()).clicked() {
                    self.turn_to(id.unwrap_or(HOUSE_RULES));
                }
            }
        });
    }
}
