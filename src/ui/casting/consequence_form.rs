//! The form for something that the table writes itself: its words, and what it does.

use egui::Ui;

use super::tracks::writing;
use crate::{
    rules::{
        Bonus, Keyword,
        character::{
            Amount, Condition, Conditions, Consequence, Measure, NamedModifier, SheetEffect, Stats,
            Twist, Until,
        },
        words::capitalised,
    },
    ui::{
        sheets::modifier_form,
        widgets::{Icon, button, dialog, field, inputs, layout, text},
    },
};

/// How long a consequence holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Span {
    /// For a duration of its own.
    Passing,
    /// As long as a track or a list has it.
    Standing,
    /// The same, on those in the area.
    Surroundings,
}

pub(super) fn show(
    ui: &mut Ui,
    caption: &str,
    written: &mut Consequence,
    span: Span,
    stats: Stats<'_>,
) {
    ui.push_id(caption, |ui| {
        writing(ui, caption, &mut written.text);
        let does = written.summary();
        let opener = layout::ends(
            ui,
            |ui| {
                text::clipped(
                    ui,
                    text::note(if does.is_empty() { "A reminder only" } else { &does }),
                )
            },
            |ui| ui.button("Effect…").accessible_name(format!("What it does: {caption}")),
        );
        let id = ui.make_persistent_id("is open");
        let was_open = ui.data_mut(|data| data.remove_temp::<bool>(id)).unwrap_or(false);
        let form = |ui: &mut Ui| numbers(ui, written, span, stats);
        let done = |ui: &mut Ui, ()| {
            button::item(ui, "Done");
        };
        if (was_open || opener.1.clicked()) && dialog::show(ui, caption, 560.0, form, done) {
            ui.data_mut(|data| data.insert_temp(id, true));
        }
    });
}

fn numbers(ui: &mut Ui, written: &mut Consequence, span: Span, stats: Stats<'_>) {
    let effect = &mut *written.effect;
    layout::captioned(ui, "Conditions", |ui| {
        let hint = "such as Frightened 2, Prone";
        inputs::parsed(
            ui,
            "Conditions",
            hint,
            &mut effect.conditions,
            Conditions::summary,
            conditions,
        )
    });
    layout::captioned(ui, "Damage, as it begins", |ui| {
        inputs::formula(ui, "Damage as it begins", &mut written.damage)
    });
    inputs::rows(ui, "modifier", &mut effect.modifiers, |ui, modifier| {
        let form = |ui: &mut Ui| modifier_form::show(ui, modifier, stats);
        let remove = |ui: &mut Ui| button::icon(ui, Icon::DELETE, "Remove the modifier");
        !layout::ends(ui, form, remove).1.clicked()
    });
    inputs::rows(ui, "twist", &mut effect.twists, |ui, twist| {
        let words = capitalised(&twist.to_string());
        let controls = |ui: &mut Ui| {
            let remove = button::icon(ui, Icon::DELETE, "Remove the twist");
            twist_fields(ui, twist);
            remove
        };
        !layout::ends(ui, |ui| text::clipped(ui, text::small(words)), controls).1.clicked()
    });
    ui.horizontal(|ui| {
        if ui.button("Add a modifier").clicked() {
            effect
                .modifiers
                .push(NamedModifier { value: Bonus::new(-1), ..NamedModifier::default() });
        }
        button::menu(&ui.button("Add a twist"), |ui| {
            for twist in Twist::kinds().into_iter().filter(|twist| suits(twist, span)) {
                if button::item(ui, capitalised(&twist.to_string())) {
                    effect.twists.push(twist);
                }
            }
        });
    });
    button::fold(ui, "Immunities, weaknesses, resistances", |ui| {
        inputs::defences(ui, &mut effect.defences)
    });
    match span {
        Span::Passing => duration(ui, effect),
        Span::Standing => {}
        Span::Surroundings => {
            let mut only: Vec<_> = written.only.iter().map(String::from).collect();
            layout::captioned(ui, "Only on creatures that are", |ui| {
                inputs::commas(ui, "Only on", "anything, or such as plant, blooded", &mut only)
            });
            written.only = only.into();
        }
    }
}

/// Zeal happens once, and the surroundings alone keep count of who has been energized.
fn suits(twist: &Twist, span: Span) -> bool {
    match twist {
        Twist::Zeal => span == Span::Passing,
        Twist::Energized(_) | Twist::LiquidsFreeze(_) => span == Span::Surroundings,
        _ => true,
    }
}

fn conditions(typed: &str) -> Result<Conditions, String> {
    let read = |one: &str| match Condition::read(one) {
        Some((condition, value)) => Ok((condition, value.unwrap_or(1))),
        None => Err(format!("“{}” is not a condition, such as Frightened 2.", one.trim())),
    };
    typed.split(',').filter(|one| !one.trim().is_empty()).map(read).collect()
}

fn duration(ui: &mut Ui, effect: &mut SheetEffect) {
    layout::form_row(ui, "Lasts", |ui| {
        let ends = [Until::NextTurnStarts, Until::NextTurnEnds, Until::DawnOrDusk, Until::DayEnds];
        let ends = ends.map(|until| (Some(until), until.label()));
        let options = [(None, "for so many rounds")].into_iter().chain(ends);
        field::pick(ui, "How long it lasts", &mut effect.until, options);
    });
    if effect.until.is_some() {
        effect.rounds = Amount::default();
    } else {
        layout::form_row(ui, "Rounds, or 0 until it is ended", |ui| {
            field::number(ui, "Rounds", &mut effect.rounds)
        });
    }
}

fn twist_fields(ui: &mut Ui, twist: &mut Twist) {
    const WIDTH: f32 = 120.0;
    match twist {
        Twist::NoPersistent(kind) | Twist::MagicHalved(kind) | Twist::PersistentDoubled(kind) => {
            layout::cell(ui, WIDTH, |ui| field::keyword(ui, "Type of damage", kind))
        }
        Twist::SideEffect(element) | Twist::RunsWild(element) => {
            layout::cell(ui, WIDTH, |ui| field::keyword(ui, "Element", element))
        }
        Twist::LiquidsFreeze(amount) | Twist::Larger(amount) => {
            drop(field::number(ui, "Amount", amount))
        }
        Twist::SlashesBleed(measure)
        | Twist::Energized(measure)
        | Twist::HurtsTheBloodied(measure) => layout::fixed_width(ui, WIDTH, |ui| {
            inputs::parsed(ui, "Amount", "", measure, Measure::to_string, str::parse)
        }),
        Twist::HurtsEachRound(damage) => layout::fixed_width(ui, WIDTH, |ui| {
            inputs::parsed(ui, "Damage each round", "", damage, ToString::to_string, str::parse)
        }),
        Twist::Dread | Twist::Zeal | Twist::Sorrow | Twist::Laughter => {}
    }
}
