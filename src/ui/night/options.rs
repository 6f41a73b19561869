//! The list of what can be done now.

use egui::{Sense, Stroke, Ui, UiBuilder, WidgetInfo};

use super::{Scene, hints::Hints};
use crate::{
    campaign::ShowTask,
    rules::{
        circus::{Move, Roll, Slot, Stage},
        words::{Number, Signed},
    },
    ui::{
        Desk,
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
    fn of(scene: Scene<'_>, stage: &Stage, played: Move, is_last_chance: bool) -> Self {
        let (name, roll) =
            (scene.programme.narrate(stage, played), scene.programme.roll(stage, played));
        let label =
            if is_last_chance { name.clone() } else { scene.programme.offer(stage, played) };
        Self { task: ShowTask::Play(played), name, label, roll, is_last_chance }
    }
}

/// The plan's move for the trick in `slot` first, then its other moves, then the last chances.
pub(super) fn choices(desk: &Desk<'_>, scene: Scene<'_>, slot: Option<Slot>) -> Vec<Choice> {
    let Scene { programme, ring, .. } = scene;
    let stage = &ring.replay.now.stage;
    let planned = slot.and_then(|slot| programme.planned_move_for(stage, slot));
    let others = programme
        .moves(stage)
        .into_iter()
        .filter(|&open| stage.slot_for(open) == slot && Some(open) != planned);
    let now = planned.into_iter().chain(others).map(|open| Choice::of(scene, stage, open, false));
    let passed = ring
        .replay
        .last_chances(programme)
        .into_iter()
        .map(|(point, open)| Choice::of(scene, &point.stage, open, true));
    let heroic = ring.hero.as_ref().zip(ring.night.open_to_a_hero_point(programme, &ring.replay));
    let heroic = heroic.map(|(hero, (beat, _))| Choice {
        task: ShowTask::SpendHeroPoint,
        name: format!("{}: reroll with a Hero Point", desk.campaign.name_of(hero)),
        label: format!("Spend a Hero Point: {} rolls again", desk.campaign.name_of(hero)),
        roll: beat.deed.played().and_then(|played| programme.roll(&beat.before.stage, played)),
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
                        .open_points()
                        .filter(|point| *point != scene.ring.replay.now);
                    for played in
                        passed.filter_map(|point| scene.programme.planned_move(&point.stage))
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
