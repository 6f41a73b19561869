use egui::Ui;

use crate::{
    rules::{character::Build, circus::Performer},
    ui::{
        AppHandle,
        widgets::{
            button,
            text::{self, Tone},
        },
    },
};

/// A PC's XP, and the way to the level that they pay for.
pub(in crate::ui) fn experience(ui: &mut Ui, app: &mut AppHandle<'_>, pc: &Performer) {
    let (build, level) = (&pc.creature.sheet.build, pc.creature.level.get() + 1);
    if app.campaign.levels_by_story || !pc.is_in_the_party() || build.xp.get() == 0 {
        return;
    }
    if !pc.can_level_up() {
        ui.label(text::note(format!("{} XP", build.xp)));
        return;
    }
    let chip = button::chip(ui, format!("{} XP: level up", build.xp), Tone::Attention);
    let does = format!(
        "Level {level}, for {} XP. Importing them at that level spends the XP too.",
        Build::XP_FOR_A_LEVEL
    );
    if text::explained_by(chip.accessible_name(format!("Level up {}", pc.creature.name)), does)
        .clicked()
    {
        let id = pc.id.clone();
        app.edit("Level up", move |campaign| {
            campaign.troupe.get_mut(&id).into_iter().for_each(Performer::level_up)
        });
        app.notify_with_undo(format!(
            "{} is level {level}. Their new feats and ranks go under Edit, or come with an import.",
            pc.creature.name
        ));
    }
}
