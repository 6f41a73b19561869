//! The list of what can be done now.

use egui::{Sense, Stroke, Ui, UiBuilder, WidgetInfo};

use super::{Scene, hints::Hints};
use crate::{
    campaign::ShowTask,
    rules::{
        circus::{Move, Roll, ShowState, Slot},
        words::{Number, Signed},
    },
    ui::{
        AppHandle,
        theme::{SMALL_SIZE, palette},
        widgets::{layout, odds, text},
    },
};

/// One thing that the table may do.
pub(super) struct Choice {
    pub(super) task: ShowTask,
    /// What a screen reader says.
    name: String,
    pub(super) label: String,
    pub(super) roll: Option<Roll>,
    /// Whether it belongs to a moment that the plan has already let go by.
    pub(super) is_last_chance: bool,
}

impl Choice {
    fn of(scene: Scene<'_>, state: &ShowState, played: Move, is_last_chance: bool) -> Self {
        let (name, roll) = (scene.bill.narrate(state, played), scene.bill.roll(state, played));
        let label = if is_last_chance { name.clone() } else { scene.bill.offer(state, played) };
        Self { task: ShowTask::Play(played), name, label, roll, is_last_chance }
    }
}

/// The plan's move for the trick in `slot` first, then its other moves, then the last chances.
pub(super) fn choices(app: &AppHandle<'_>, scene: Scene<'_>, slot: Option<Slot>) -> Vec<Choice> {
    let Scene { bill, ring, .. } = scene;
    let state = &ring.replay.now.state;
    let planned = slot.and_then(|slot| bill.planned_move_for(state, slot));
    let others = bill
        .moves(state)
        .into_iter()
        .filter(|&open| state.slot_for(open) == slot && Some(open) != planned);
    let now = planned.into_iter().chain(others).map(|open| Choice::of(scene, state, open, false));
    let passed = ring
        .replay
        .last_chances(bill)
        .into_iter()
        .map(|(moment, open)| Choice::of(scene, &moment.state, open, true));
    let heroic = ring.hero.as_ref().zip(ring.night.open_to_a_hero_point(bill, &ring.replay));
    let heroic = heroic.map(|(hero, (replayed, _))| Choice {
        task: ShowTask::SpendHeroPoint,
        name: format!("{}: reroll with a Hero Point", app.campaign.name_of(hero)),
        label: format!("Spend a Hero Point: {} rolls again", app.campaign.name_of(hero)),
        roll: replayed.entry.played().and_then(|played| bill.roll(&replayed.before.state, played)),
        is_last_chance: true,
    });
    now.chain(heroic).chain(passed).collect()
}

/// Returns the index of the choice that was clicked.
pub(super) fn list(
    ui: &mut Ui,
    scene: Scene<'_>,
    choices: &[Choice],
    selected: Option<usize>,
    hints: &Hints,
) -> Option<usize> {
    let mut clicked = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for (index, choice) in choices.iter().enumerate() {
            if choice.is_last_chance
                && choices[..index].last().is_none_or(|last| !last.is_last_chance)
            {
                let let_go = |ui: &mut Ui| {
                    let passed = scene
                        .ring
                        .replay
                        .open_moments()
                        .filter(|moment| *moment != scene.ring.replay.now);
                    for played in passed.filter_map(|moment| scene.bill.planned_move(&moment.state))
                    {
                        hints.chip(ui, played);
                    }
                };
                layout::ends(
                    ui,
                    |ui| ui.label(text::note("Still possible, unless you go on")),
                    let_go,
                );
            }
            if row(ui, choice, selected == Some(index), hints) {
                clicked = Some(index);
            }
        }
    });
    clicked
}

fn row(ui: &mut Ui, choice: &Choice, is_selected: bool, hints: &Hints) -> bool {
    let row =
        ui.scope_builder(UiBuilder::new().id_salt(&choice.name).sense(Sense::click()), |ui| {
            let mut frame = layout::card_frame(ui).inner_margin(egui::Margin::symmetric(10, 4));
            if is_selected || ui.response().hovered() {
                frame.stroke = Stroke::new(1.0, palette(ui).gold);
            }
            if is_selected {
                frame.fill = palette(ui).highlight;
            }
            ui.spacing_mut().interact_size.y = 20.0;
            let label =
                if is_selected { text::bold(&choice.label) } else { choice.label.as_str().into() };
            let numbers = |ui: &mut Ui| {
                if let Some(roll) = &choice.roll {
                    odds::bar(ui, roll.odds(), 56.0);
                    let sum = format!(
                        "{} · DC {}",
                        Signed(roll.modifiers.total()),
                        Number(roll.dc.total())
                    );
                    ui.label(text::bold(sum).size(SMALL_SIZE));
                }
                if let ShowTask::Play(played) = choice.task {
                    hints.chip(ui, played);
                }
            };
            layout::framed(ui, frame, |ui| layout::ends(ui, |ui| ui.label(label), numbers));
        });
    row.response.widget_info(|| {
        WidgetInfo::selected(egui::Role::RadioButton, true, is_selected, &choice.name)
    });
    row.response.clicked()
}
