//! Ways from any widget or tooltip to a topic of the Rules screen.

use egui::{Context, Id, Response, Ui};

use super::{Icon, button, layout, text};
use crate::{rules::reference::topics, ui::theme::space};

/// The page of house rules, as a topic.
pub(crate) const HOUSE_RULES: &str = "house rules";

#[derive(Clone, Default)]
struct Wanted(&'static str);

/// The topic that was asked for since the last call.
pub(in crate::ui) fn wanted(ctx: &Context) -> Option<&'static str> {
    ctx.data_mut(|data| data.remove_temp::<Wanted>(Id::NULL)).map(|wanted| wanted.0)
}

fn follow(link: &Response, topic: &'static str) {
    debug_assert!(
        topic == HOUSE_RULES || topics().iter().any(|known| known.id == topic),
        "{topic}"
    );
    if link.clicked() {
        link.ctx.data_mut(|data| data.insert_temp(Id::NULL, Wanted(topic)));
    }
}

/// For the foot of a tooltip.
pub(crate) fn link(ui: &mut Ui, topic: &'static str) {
    link_saying(ui, "Read the rule", topic);
}

pub(crate) fn link_saying(ui: &mut Ui, words: &str, topic: &'static str) {
    follow(&ui.link(text::small(words)), topic);
}

/// A question mark, to stand beside the heading `about`.
pub(crate) fn icon(ui: &mut Ui, about: &str, topic: &'static str) {
    follow(&button::icon(ui, Icon::HELP, &format!("Read the rule: {about}")), topic);
}

/// Gives `response` a tooltip that explains it and leads on to `topic`.
pub(crate) fn explained(response: Response, explanation: impl Into<String>, topic: &'static str) {
    text::explained(response, |ui| {
        ui.label(explanation.into());
        link(ui, topic);
    });
}

/// A heading over a gold rule, with a way to its topic.
pub(crate) fn heading(ui: &mut Ui, name: &str, topic: &'static str) {
    ui.add_space(space::SMALL);
    layout::ends(ui, |ui| ui.label(text::heading(name)), |ui| icon(ui, name, topic));
    layout::gold_rule(ui);
}
