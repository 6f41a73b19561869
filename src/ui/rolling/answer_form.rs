use egui::{Button, Ui, vec2};

use super::{several::SeveralForm, some_of};
use crate::{
    campaign::Campaign,
    rules::{
        DegreeOdds,
        character::Consequence,
        dice::{Answer, Damage, DamagePart, DamageRoll, Dice, Question, Throw},
        words::{Number, count, join},
    },
    ui::{
        keyboard,
        theme::space,
        widgets::{field, layout, odds, text},
    },
};

/// The fields and buttons that answer one question of a procedure.
pub(super) struct AnswerForm {
    /// One for each field.
    typed: Vec<String>,
    several: Option<SeveralForm>,
    ticked: Vec<bool>,
    pub(super) mistake: Option<String>,
}

impl AnswerForm {
    pub(super) fn new(campaign: &Campaign, question: &Question) -> Self {
        let fields = match question {
            Question::Sum { dice, .. } => parts_to_roll(dice).count(),
            _ => 1,
        };
        let several = match question {
            Question::Several(all) => Some(SeveralForm::new(campaign, all)),
            _ => None,
        };
        let ticked = match question {
            Question::SomeOf { options, .. } => {
                options.iter().map(|&(_, is_ticked)| is_ticked).collect()
            }
            _ => Vec::new(),
        };
        Self { typed: vec![String::new(); fields], several, ticked, mistake: None }
    }

    /// What is typed. With `rolls`, the app rolls in its place, or for those of several that are blank.
    pub(super) fn answers(
        &self,
        question: &Question,
        rolls: bool,
        die: &mut dyn FnMut(i32) -> i32,
    ) -> Result<Vec<Answer>, String> {
        match &self.several {
            Some(several) => several.answers(rolls, die),
            None if rolls => Ok(Vec::from_iter(question.by_chance(die))),
            None => Ok(vec![self.typed_answer(question)?]),
        }
    }

    fn typed_answer(&self, question: &Question) -> Result<Answer, String> {
        let first = &self.typed[0];
        match question {
            Question::Dice { dice, .. } => dice.read(first).map(Answer::Faces),
            Question::Sum { dice, .. } => self.throw(dice).map(Answer::Throw),
            Question::Lot { options, .. } => {
                Ok(Answer::Option(die_for(options).read(first)?[0] as usize - 1))
            }
            Question::SomeOf { .. } => {
                Ok(Answer::Options((0..self.ticked.len()).filter(|&at| self.ticked[at]).collect()))
            }
            Question::Several(_) | Question::Choice { .. } | Question::Words { .. } => {
                Ok(Answer::Words(first.clone()))
            }
        }
    }

    fn throw(&self, dice: &Damage) -> Result<Throw, String> {
        let fields = parts_to_roll(dice).zip(&self.typed);
        fields.map(|(part, typed)| Throw::read(&part.formula, typed)).collect()
    }

    /// An answer that was clicked, and whether Enter was pressed on a typed one.
    pub(super) fn show(&mut self, ui: &mut Ui, question: &Question) -> (Option<Answer>, bool) {
        let asked = match question {
            Question::Dice { purpose, dice, odds, .. } => self.dice(ui, purpose, *dice, *odds),
            Question::Several(_) => (None, self.several.as_mut().is_some_and(|form| form.show(ui))),
            Question::Sum { purpose, dice, .. } => self.sum(ui, purpose, dice),
            Question::Choice { prompt, options } => {
                text::wrapped(ui, text::bold(prompt));
                (choice(ui, options, take_keyboard), false)
            }
            Question::SomeOf { prompt, options } => {
                (None, some_of::show(ui, prompt, options, &mut self.ticked))
            }
            Question::Lot { prompt, options, .. } => {
                text::wrapped(ui, text::bold(prompt));
                ui.label(format!("Roll a d{}.", die_for(options).sides));
                let entered = self.entry(ui, "Faces rolled", "The face");
                let numbered = (1..).zip(options).map(|(face, option)| format!("{face}. {option}"));
                // The keyboard stays with the field.
                (choice(ui, &numbered.collect::<Vec<_>>(), |_| {}), entered)
            }
            Question::Words { prompt } => {
                text::wrapped(ui, text::bold(prompt));
                let entered = self.entry(ui, prompt, "It goes in the log, and may be left blank");
                text::wrapped(ui, text::note(what_it_does(&self.typed[0])));
                (None, entered)
            }
        };
        if let Some(mistake) = &self.mistake {
            layout::error(ui, mistake);
        }
        asked
    }

    fn dice(
        &mut self,
        ui: &mut Ui,
        purpose: &str,
        dice: Dice,
        chances: Option<DegreeOdds>,
    ) -> (Option<Answer>, bool) {
        text::wrapped(ui, text::bold(format!("Roll {dice} for {purpose}")));
        if let Some(chances) = chances {
            odds::table(ui, chances);
        }
        let hint = if dice.count == 1 {
            "The face".into()
        } else {
            format!("{}, with spaces between", count(dice.count, "face"))
        };
        let entered = self.entry(ui, "Faces rolled", &hint);
        (face_buttons(ui, dice), entered)
    }

    /// A field for each part, and the result of what is typed so far.
    fn sum(&mut self, ui: &mut Ui, purpose: &str, dice: &Damage) -> (Option<Answer>, bool) {
        let parts: Vec<_> = parts_to_roll(dice).collect();
        let mut entries = Vec::new();
        for (part, typed) in parts.iter().zip(&mut self.typed) {
            let handfuls = join(part.formula.dice(), " + ");
            let (caption, name) = match (part.label().as_str(), parts.len()) {
                ("", 1) => (format!("Roll {handfuls} for {purpose}"), "Faces rolled".into()),
                (label, 1) => (format!("Roll {handfuls} {label}"), "Faces rolled".into()),
                (label, _) => {
                    let caption = format!("{handfuls} {label}").trim_end().to_owned();
                    (format!("Roll {caption}"), format!("Rolled for {caption}"))
                }
            };
            text::wrapped(ui, text::bold(caption));
            let hint = match part.formula.dice_count() {
                1 => "The face",
                _ if part.formula.needs_only_a_sum() => "What the dice add up to, or each face",
                _ => "Each face, with spaces between",
            };
            entries.push(ui.add(field::line_edit(typed).hint_text(hint)).accessible_name(name));
        }
        if entries.iter().any(egui::Response::changed) {
            self.mistake = None;
        }
        // Enter goes on to the first empty field, and answers once there is none.
        let empty = self.typed.iter().position(|typed| typed.trim().is_empty());
        let entered = entries.iter().any(field::entered);
        match empty {
            Some(next) if entered => entries[next].request_focus(),
            _ if !entered => take_keyboard(&entries[0]),
            _ => {}
        }
        self.preview(ui, dice);
        let mut handfuls = dice.dice();
        let clicked = match (handfuls.next(), handfuls.next()) {
            (Some(only), None) => face_buttons(ui, only),
            _ => None,
        };
        (clicked, entered && empty.is_none())
    }

    fn preview(&self, ui: &mut Ui, dice: &Damage) {
        let (total, working) = match self.throw(dice) {
            Ok(Throw { faces, summed }) => match dice.plain() {
                Some(formula) => (Some(formula.total(&faces)), formula.working(&faces, summed)),
                None => {
                    let roll = DamageRoll {
                        name: String::new(),
                        damage: dice.clone(),
                        faces,
                        summed,
                        applied: false,
                    };
                    (Some(roll.total()), roll.working())
                }
            },
            Err(_) => (None, dice.to_string()),
        };
        let total = total.map_or("…".into(), |total| Number(total).to_string());
        layout::callout(ui, text::Tone::Plain, |ui| {
            egui::Sides::new().shrink_left().wrap().show(
                ui,
                |ui| ui.label(text::small(working)),
                |ui| ui.label(text::display(format!("= {total}"), 18.0)),
            );
        });
    }

    fn entry(&mut self, ui: &mut Ui, name: &str, hint: &str) -> bool {
        let entry =
            ui.add(field::line_edit(&mut self.typed[0]).hint_text(hint)).accessible_name(name);
        let entered = field::entered(&entry);
        if !entered {
            take_keyboard(&entry);
        }
        entered
    }
}

fn what_it_does(words: &str) -> String {
    let ruling = Consequence::read(words);
    if ruling.does_anything() {
        format!("Bigtop will apply: {}", ruling.summary())
    } else {
        "Such as “Sparks fly: 1d6 fire, Dazzled for 2 rounds”.".into()
    }
}

fn parts_to_roll(dice: &Damage) -> impl Iterator<Item = &DamagePart> {
    dice.parts_at_once().filter(|part| part.formula.dice_count() > 0)
}

fn die_for(options: &[String]) -> Dice {
    Dice::new(1, options.len() as i32)
}

/// A button for each face, if `dice` is one small die.
fn face_buttons(ui: &mut Ui, dice: Dice) -> Option<Answer> {
    if dice.count != 1 || dice.sides > 20 {
        return None;
    }
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = space::TINY;
        ui.spacing_mut().button_padding.x = 0.0;
        let size = vec2((ui.available_width() - 9.0 * space::TINY) / 10.0 - 0.5, 0.0);
        for face in 1..=dice.sides {
            let label = (egui::Atom::grow(), face.to_string(), egui::Atom::grow());
            let button = ui.add(Button::new(label).gap(0.0).min_size(size));
            if button.accessible_name(format!("Face {face}")).clicked() {
                clicked = Some(Answer::Faces([face].into_iter().collect()));
            }
        }
    });
    clicked
}

/// Moves the keyboard into the dialog, unless it is there already.
pub(super) fn take_keyboard(control: &egui::Response) {
    if keyboard::focused(&control.ctx).is_none_or(|other| other.layer_id != control.layer_id) {
        control.request_focus();
    }
}

fn choice(ui: &mut Ui, options: &[String], with_the_first: fn(&egui::Response)) -> Option<Answer> {
    let mut chosen = None;
    for (index, option) in options.iter().enumerate() {
        let button = ui.add(Button::new(option).wrap().min_size(vec2(ui.available_width(), 0.0)));
        if button.clicked() {
            chosen = Some(Answer::Option(index));
        } else if index == 0 {
            with_the_first(&button);
        }
    }
    chosen
}
