//! Whose dice each performer rolls, and rolling the app's.

use egui::Ui;

use super::live_show::LiveShow;
use crate::{
    campaign::{Procedure, ResolvedShow, ShowTask},
    rules::{
        Keyword,
        circus::{Kind, Slot, Stretch},
        dice::Stop,
    },
    ui::{
        AppHandle, rolling,
        widgets::{button, text},
    },
};

/// Does `task` with the app's dice, whatever the table's setting.
pub(super) fn roll_with_app_dice(app: &mut AppHandle<'_>, task: ShowTask) {
    let (procedure, mut answers) = (Procedure::Show(app.selection.show, task), Vec::new());
    while let (Err(Stop::Ask(question)), _) = app.campaign.clone().play(&procedure, &answers)
        && let Some(answer) = question.by_chance(&mut *app.die)
    {
        answers.push(answer);
    }
    app.play_with(procedure, answers);
}

/// `from` is the trick in the ring.
pub(super) fn roll_the_rest(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    live: &LiveShow,
    from: Option<Slot>,
) {
    let refusal = app.campaign.may_roll_on(live.bill(), live.state(), from).err();
    ui.label(text::note("Roll the rest of the"));
    for &stretch in Stretch::ALL {
        let add = |ui: &mut Ui| {
            ui.button(stretch.label()).accessible_name(format!("Roll the rest of the {stretch}"))
        };
        if button::unless(ui, refusal.as_ref(), add).clicked() {
            roll_with_app_dice(app, ShowTask::RollAppDice(stretch, from));
        }
    }
}

pub(super) fn npc_turns(ui: &mut Ui, app: &mut AppHandle<'_>) {
    let mut is_on = app.campaign.npcs_play_themselves;
    let switch = ui.checkbox(&mut is_on, "NPC turns play themselves");
    let rule = "They go by the plan, and stop for each player. After a miss they wait, in case of a Hero Point.";
    match (text::explained_by(switch, rule).changed(), is_on) {
        (true, true) => app.do_for_show(ShowTask::LetNpcsPlay),
        (true, false) => app.edit("NPC turns", |campaign| campaign.npcs_play_themselves = false),
        (false, _) => {}
    }
}

pub(super) fn whose_dice(ui: &mut Ui, app: &mut AppHandle<'_>, resolved: &ResolvedShow) {
    let npcs_are_asked = !app.campaign.npcs_play_themselves;
    rolling::whose_dice(&ui.button("Dice…"), app, || {
        let rollers =
            resolved.rollers().into_iter().filter(|one| one.kind == Kind::Pc || npcs_are_asked);
        rollers.map(|one| (one.id.clone(), one.name.clone())).collect()
    });
}
