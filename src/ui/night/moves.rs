//! The list of what can be done now.

use std::sync::Arc;

use egui::{Margin, Sense, Stroke, Ui, UiBuilder, WidgetInfo};

use super::{hints::Hints, live_show::LiveShow};
use crate::{
    campaign::ShowTask,
    rules::{
        circus::{Member, Roll, ShowMove, ShowState, Slot},
        words::{Number, Signed, percent},
    },
    ui::{
        AppHandle,
        theme::{SMALL_SIZE, palette},
        widgets::{layout, odds, text},
    },
};

/// One thing that the table may do.
pub(super) struct MoveChoice {
    pub(super) task: ShowTask,
    /// What a screen reader says.
    name: String,
    pub(super) label: String,
    pub(super) roll: Option<Roll>,
    pub(super) mover: Option<Arc<Member>>,
    /// Whether it belongs to a moment that the plan has already let go by.
    is_last_chance: bool,
}

impl MoveChoice {
    fn new(live: &LiveShow, state: &ShowState, played: ShowMove, is_last_chance: bool) -> Self {
        let bill = live.bill();
        let name = bill.narrate(state, played);
        Self {
            task: ShowTask::Play(played),
            label: if is_last_chance { name.clone() } else { bill.offer(state, played) },
            name,
            roll: bill.roll(state, played),
            mover: bill.mover(state, played).cloned(),
            is_last_chance,
        }
    }

    /// An Injury check only passes or fails.
    pub(super) fn has_degrees(&self) -> bool {
        self.task != ShowTask::Play(ShowMove::InjuryCheck)
    }

    fn hero_point(app: &AppHandle<'_>, live: &LiveShow) -> Option<Self> {
        let name = app.campaign.troupe.name_of(live.hero.as_ref()?);
        let (last, _) = live.night.open_to_a_hero_point(live.bill(), &live.replay)?;
        Some(Self {
            task: ShowTask::SpendHeroPoint,
            name: format!("{name}: reroll with a Hero Point"),
            label: format!("Spend a Hero Point: {name} rolls again"),
            ..Self::new(live, &last.before.state, last.entry.played()?, true)
        })
    }
}

/// `+7 · DC 15`.
pub(super) fn numbers(roll: &Roll) -> String {
    format!("{} · DC {}", Signed(roll.modifiers.total()), Number(roll.dc.total()))
}

/// The plan's move for the trick in `slot` first, then its other moves, then the last chances.
pub(super) fn choices(app: &AppHandle<'_>, live: &LiveShow, slot: Option<Slot>) -> Vec<MoveChoice> {
    let (bill, state) = (live.bill(), live.state());
    let planned = slot.and_then(|slot| bill.planned_move_for(state, slot));
    let mut others = bill.moves(state);
    others.retain(|&open| state.slot_for(open) == slot && Some(open) != planned);
    let now =
        planned.into_iter().chain(others).map(|open| MoveChoice::new(live, state, open, false));
    let passed = live.replay.last_chances(bill).into_iter();
    let passed = passed.map(|(moment, open)| MoveChoice::new(live, &moment.state, open, true));
    now.chain(MoveChoice::hero_point(app, live)).chain(passed).collect()
}

/// Returns the index of the choice that was clicked.
pub(super) fn list(
    ui: &mut Ui,
    live: &LiveShow,
    choices: &[MoveChoice],
    selected: Option<usize>,
    hints: &Hints,
) -> Option<usize> {
    let first_last_chance = choices.iter().position(|choice| choice.is_last_chance);
    let mut clicked = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for (index, choice) in choices.iter().enumerate() {
            if first_last_chance == Some(index) {
                last_chances_heading(ui, live, hints);
            }
            if row(ui, choice, selected == Some(index), hints) {
                clicked = Some(index);
            }
        }
    });
    clicked
}

/// Its hint is that of going on.
fn last_chances_heading(ui: &mut Ui, live: &LiveShow, hints: &Hints) {
    let going_on = |ui: &mut Ui| {
        let passed = live.replay.open_moments().filter(|moment| *moment != live.replay.now);
        if let Some(played) =
            passed.filter_map(|moment| live.bill().planned_move(&moment.state)).last()
            && hints.chip(ui, played)
        {
            ui.label(text::note("Without them"));
        }
    };
    layout::ends(ui, |ui| ui.label(text::note("Still possible, unless you go on")), going_on);
}

fn row(ui: &mut Ui, choice: &MoveChoice, is_selected: bool, hints: &Hints) -> bool {
    let clickable = UiBuilder::new().id_salt(&choice.name).sense(Sense::click());
    let row = ui.scope_builder(clickable, |ui| {
        let mut frame = layout::card_frame(ui).inner_margin(Margin::symmetric(10, 3));
        if is_selected || ui.response().hovered() {
            frame.stroke = Stroke::new(1.0, palette(ui).gold);
        }
        if is_selected {
            frame.fill = palette(ui).highlight;
        }
        ui.spacing_mut().interact_size.y = 20.0;
        let label =
            if is_selected { text::bold(&choice.label) } else { choice.label.as_str().into() };
        let figures = |ui: &mut Ui| {
            if let Some(roll) = &choice.roll {
                if choice.has_degrees() {
                    odds::bar(ui, roll.odds(), 56.0);
                } else {
                    ui.label(text::small(format!("passes {}", percent(roll.odds().success(), 0))));
                }
                ui.label(text::bold(numbers(roll)).size(SMALL_SIZE));
            }
            if let ShowTask::Play(played) = choice.task {
                hints.chip(ui, played);
            }
        };
        layout::framed(ui, frame, |ui| layout::ends(ui, |ui| ui.label(label), figures));
    });
    row.response.widget_info(|| {
        WidgetInfo::selected(egui::Role::RadioButton, true, is_selected, &choice.name)
    });
    row.response.clicked()
}
