//! The dialog that changes a degree, a die or a target of an entry in the log.

use egui::Ui;

use super::{Rolling, footing};
use crate::{
    campaign::{Campaign, Change, Procedure},
    rules::{
        Degree, Face, Keyword,
        action::Target,
        dice::{CheckRoll, Line, LogEntry, Revision},
        words::Number,
    },
    ui::{
        AppHandle,
        theme::space,
        widgets::{button, dialog, field, layout, text},
    },
};

pub(crate) struct ReviseDialog {
    entry: LogEntry,
    /// As they are being changed. `None` for what has no targets.
    targets: Option<Vec<Target>>,
    has_one_target: bool,
}

impl ReviseDialog {
    pub(super) fn new(app: &AppHandle<'_>, entry: &LogEntry) -> Self {
        let aimed = app.campaign.move_of(entry);
        let action = aimed
            .as_ref()
            .and_then(|(who, aimed)| app.campaign.area(&[who]).action(who, &aimed.what).ok());
        Self {
            entry: entry.clone(),
            targets: aimed
                .map(|(_, aimed)| aimed.targets)
                .filter(|_| action.as_ref().is_some_and(|action| action.reaches_anyone())),
            has_one_target: action.is_some_and(|action| action.has_one_target()),
        }
    }

    pub(super) fn show(mut self, ui: &Ui, app: &mut AppHandle<'_>) {
        let (title, mut chosen) = (format!("Change {}", self.entry.title), None);
        let before = app.campaign.move_of(&self.entry).map(|(_, aimed)| aimed.targets);
        let body = |ui: &mut Ui| {
            text::wrapped(
                ui,
                text::muted("It is played again, with all the other dice as they fell."),
            );
            let change = rolls(ui, app.campaign, &self.entry);
            self.targets(ui, app);
            (change, self.targets.clone())
        };
        let is_open = dialog::show(ui, &title, 500.0, body, |ui, (change, targets)| {
            chosen = change;
            if let Some(targets) = targets {
                let refusal =
                    (before.as_ref() == Some(&targets)).then_some("The targets are as they were.");
                if dialog::confirm_unless(ui, refusal, "Change the targets") {
                    chosen = Some(Change::Targets(targets));
                }
            }
            button::item(ui, "Cancel");
        });
        match chosen {
            Some(change) => app.play(Procedure::Revise(Box::new(self.entry), change)),
            None => app.selection.rolling = is_open.then_some(Rolling::Revise(self)),
        }
    }

    fn targets(&mut self, ui: &mut Ui, app: &AppHandle<'_>) {
        let Some(targets) = &mut self.targets else { return };
        layout::section(ui, "Targets");
        layout::compact(ui);
        for member in app.campaign.area(&[]).scene.members {
            let (name, place) =
                (&member.creature.name, targets.iter().position(|at| at.id == member.id));
            let mut is_on = place.is_some();
            let tick = |ui: &mut Ui| {
                ui.checkbox(&mut is_on, text::numbered(ui, name, space::HUGE, |name| name.into()))
                    .accessible_name(format!("{name} is a target"))
            };
            let switches =
                |ui: &mut Ui| place.into_iter().for_each(|place| footing(ui, &mut targets[place]));
            if ui.push_id(&member.id, |ui| layout::ends(ui, tick, switches)).inner.0.changed() {
                targets.retain(|at| at.id != member.id && !self.has_one_target);
                targets.extend(is_on.then(|| member.id.into()));
            }
        }
    }
}

fn rolls(ui: &mut Ui, campaign: &Campaign, entry: &LogEntry) -> Option<Change> {
    let (mut about, mut chosen) = (&entry.who, None);
    for (place, line) in entry.lines.iter().enumerate() {
        let (name, total) = match (line, line.result()) {
            (Line::About { name, .. }, _) => {
                about = name;
                continue;
            }
            (Line::Pool(_), _) => ("The pool", String::new()),
            (_, Some((name, total))) => (name, Number(total).to_string()),
            (_, None) => continue,
        };
        let rolled = format!("{name} {total}");
        let name = if about.is_empty() { name.into() } else { format!("{about}: {name}") };
        let revision = ui.push_id(place, |ui| {
            layout::callout(ui, text::Tone::Plain, |ui| {
                layout::compact(ui);
                let label = |ui: &mut Ui| {
                    if !about.is_empty() {
                        ui.label(text::numbered(ui, about, ui.available_width() * 0.4, |name| {
                            text::bold(name)
                        }));
                    }
                    ui.label(rolled).on_hover_text(line.detail())
                };
                let Line::Check(roll) = line else {
                    let again = |ui: &mut Ui| {
                        ui.button("Roll again").accessible_name(format!("Roll again for {name}"))
                    };
                    return layout::ends(ui, label, again).1.clicked().then_some(Revision::Dice);
                };
                let new_die = |ui: &mut Ui| {
                    let face = face(ui, &name, roll);
                    let is_rerolled = campaign.hero_for(entry, place).is_ok()
                        && ui
                            .button("Hero Point")
                            .accessible_name(format!("Hero Point for {name}"))
                            .clicked();
                    face.or(is_rerolled.then_some(Revision::Reroll))
                };
                layout::ends(ui, label, new_die).1.or(degrees(ui, &name, roll))
            })
        });
        chosen = chosen.or(revision.inner.map(|revision| Change::Roll(place, revision)));
    }
    chosen
}

fn face(ui: &mut Ui, name: &str, roll: &CheckRoll) -> Option<Revision> {
    let mut face = roll.natural();
    let faces = Face::RANGE.map(|face| (face, format!("d20: {face}")));
    layout::cell(ui, 90.0, |ui| field::pick(ui, &format!("Die of {name}"), &mut face, faces));
    (face != roll.natural()).then(|| Revision::Face(Face::new(face)))
}

fn degrees(ui: &mut Ui, name: &str, roll: &CheckRoll) -> Option<Revision> {
    let (now, mut chosen) = (roll.degree()?, None);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = space::TINY;
        for &degree in Degree::ALL {
            if field::toggle(ui, degree == now, degree)
                .accessible_name(format!("{degree} for {name}"))
                .clicked()
            {
                chosen = Some(Revision::Degree(degree));
            }
        }
    });
    chosen
}
