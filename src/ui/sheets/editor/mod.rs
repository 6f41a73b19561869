//! The sheet as a form.

mod companions;
mod strikes;

use egui::Ui;
use itertools::Itertools;

use super::OpenSheet;
use crate::{
    campaign::Campaign,
    library::EntryKind,
    rules::{
        Check, Keyword, Level, Ranged, Rank,
        casting::System,
        character::{
            Ability, Attribute, Build, Conditions, Creature, Proficiency, Sheet, Stats, Strike,
        },
        circus::Performer,
        keywords,
        words::join,
    },
    ui::{
        casting, library,
        roster::trick_designer,
        theme::space,
        widgets::{
            Icon, button, field,
            inputs::{self, dc_row, proficiency_row},
            layout, text,
        },
    },
};

keywords! {
    enum EditorPart: "a part of the form" {
        Skills = "skills", "Skills";
        Strikes = "strikes", "Strikes";
        Resistances = "resistances", "Resistances";
        Magic = "magic", "Magic";
        Feats = "feats", "Feats";
        Companions = "companions", "Companions";
        Trick = "trick", "Trick";
    }
}

/// The form is long, so a row of links leads into it. Returns the one that was clicked.
fn contents(ui: &mut Ui) -> Option<EditorPart> {
    let mut wanted = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = space::TINY;
        ui.label(text::note("Go to"));
        for &part in EditorPart::ALL {
            if button::chip(ui, part, text::Tone::Plain)
                .accessible_name(format!("Go to {part}"))
                .clicked()
            {
                wanted = Some(part);
            }
        }
    });
    wanted
}

fn start(ui: &Ui, part: EditorPart, wanted: Option<EditorPart>) {
    if wanted == Some(part) {
        ui.scroll_to_cursor(Some(egui::Align::TOP));
    }
}

pub(super) fn show(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>) {
    let (performer, campaign) = (open_sheet.performer, open_sheet.app.campaign);
    let wanted = contents(ui);
    let (has_a_library, mut seeks_a_weapon) = (!open_sheet.app.library.is_empty(), false);
    let form = |draft: &mut Performer| {
        let Creature { name, level, sheet, .. } = draft.creature_mut();
        layout::titled_card(ui, "Character", |ui| identity(ui, name, level, sheet));
        cards(ui, sheet, performer, wanted, &mut |ui| {
            seeks_a_weapon = has_a_library && ui.button("Add a weapon from the library…").clicked();
        });
        start(ui, EditorPart::Trick, wanted);
        layout::titled_card(ui, "Signature trick", |ui| trick_designer::show(ui, campaign, draft));
    };
    open_sheet.app.form("Edit the sheet", performer, form, Campaign::put_performer);
    if seeks_a_weapon {
        library::add(open_sheet, EntryKind::Gear, String::new());
    }
}

fn cards(
    ui: &mut Ui,
    sheet: &mut Sheet,
    saved: &Performer,
    wanted: Option<EditorPart>,
    under_the_strikes: &mut dyn FnMut(&mut Ui),
) {
    layout::titled_card(ui, "Attribute modifiers", |ui| attributes(ui, &mut sheet.build));
    let (at_rest, none) = (saved.creature.sheet.at_rest(), Conditions::default());
    let usual = Stats::new(&at_rest, saved.creature.level, &none);
    layout::titled_card(ui, "Hit Points, Speed and defences", |ui| {
        body(ui, &mut sheet.build, usual)
    });
    start(ui, EditorPart::Skills, wanted);
    layout::titled_card(ui, "Proficiencies", |ui| {
        text::wrapped(
            ui,
            text::note(
                "A rank and an item bonus. “Fixed” takes a stat block’s total in their place.",
            ),
        );
        checks(ui, &mut sheet.build, |check| {
            saved.modifiers_for(check).map_or(0, |all| all.total())
        });
    });
    start(ui, EditorPart::Strikes, wanted);
    layout::titled_card(ui, "Strikes", |ui| {
        strikes::show(ui, &mut sheet.build.strikes, || Strike::named("New strike"));
        under_the_strikes(ui);
    });
    start(ui, EditorPart::Resistances, wanted);
    layout::titled_card(ui, "Immunities, weaknesses and resistances", |ui| {
        inputs::defences(ui, &mut sheet.build.defences)
    });
    start(ui, EditorPart::Magic, wanted);
    layout::titled_card(ui, "Spellcasting", |ui| casting::setup(ui, sheet));
    start(ui, EditorPart::Feats, wanted);
    layout::titled_card(ui, "Feats and features, one a line", |ui| {
        feats(ui, &mut sheet.build.feats)
    });
    layout::titled_card(ui, "Senses, languages and deity", |ui| background(ui, &mut sheet.build));
    start(ui, EditorPart::Companions, wanted);
    layout::titled_card(ui, "Companions", |ui| companions::show(ui, &mut sheet.build.companions));
}

/// A feat keeps all else that is known of it, whether its line moves or is retyped.
fn feats(ui: &mut Ui, feats: &mut Vec<Ability>) {
    let mut text = join(feats.iter(), "\n");
    if field::paragraph(ui, "Feats", &mut text).changed() {
        let names: Vec<_> = text.split('\n').filter(|_| !text.is_empty()).collect();
        let (mut kept, retyped): (Vec<_>, Vec<_>) =
            feats.drain(..).partition(|feat| names.contains(&&*feat.name));
        let mut retyped =
            retyped.into_iter().exactly_one().ok().filter(|_| kept.len() + 1 == names.len());
        for name in names {
            let known =
                kept.iter().position(|feat| feat.name == name).map(|place| kept.remove(place));
            let feat = known.or_else(|| retyped.take()).unwrap_or_default();
            feats.push(Ability { name: name.into(), ..feat });
        }
    }
}

fn background(ui: &mut Ui, build: &mut Build) {
    let mut lists = [
        ("Senses", "such as darkvision, scent 30 feet", &mut build.senses),
        ("Languages", "such as Common, Elven", &mut build.languages),
        ("Other Speeds", "such as swim 20 feet", &mut build.other_speeds),
    ];
    layout::grid(ui, lists.len() + 1, 240.0, |ui, index| match lists.get_mut(index) {
        Some((name, hint, words)) => {
            layout::captioned(ui, name, |ui| inputs::commas(ui, name, hint, words))
        }
        None => {
            layout::captioned(ui, "Deity", |ui| field::line(ui, "Deity", &mut build.deity));
        }
    });
}

fn identity(ui: &mut Ui, name: &mut String, level: &mut Level, sheet: &mut Sheet) {
    let old_system = System::of_class(&sheet.build.class);
    let build = &mut sheet.build;
    let mut texts =
        [("Name", name), ("Ancestry", &mut build.ancestry), ("Class", &mut build.class)];
    layout::grid(ui, texts.len(), 120.0, |ui, index| {
        let (caption, value) = &mut texts[index];
        layout::captioned(ui, caption, |ui| field::line(ui, caption, value));
    });
    ui.horizontal_top(|ui| {
        layout::captioned(ui, "Level", |ui| field::number(ui, "Level", level));
        layout::captioned(ui, "XP", |ui| field::number(ui, "XP", &mut build.xp));
        layout::captioned(ui, "Key attribute", |ui| {
            field::keyword(ui, "Key attribute", &mut build.key_attribute)
        });
    });
    if let Some(system) = System::of_class(&build.class).filter(|&new| Some(new) != old_system) {
        if let Some(old) = old_system.filter(|_| sheet.spells.is_empty()) {
            sheet.set_system(old, false);
        }
        sheet.set_system(system, true);
    }
}

fn attributes(ui: &mut Ui, build: &mut Build) {
    ui.horizontal_top(|ui| {
        for &attribute in Attribute::ALL {
            let mut value = Ranged::<-10, 20>::new(build.attribute(attribute));
            if layout::captioned(ui, attribute.short(), |ui| {
                field::modifier(ui, attribute.label(), &mut value)
            })
            .changed()
            {
                build.set_attribute(attribute, value.get());
            }
        }
    });
}

fn body(ui: &mut Ui, build: &mut Build, usual: Stats<'_>) {
    let (ac, dc) = (usual.ac().total(), usual.class_dc().total());
    let Build { hp, speed, armor, dex_cap, class_dc, .. } = build;
    layout::form_row(ui, "Hit Points", |ui| {
        inputs::optional(ui, "Fixed", "Fixed maximum HP", &mut hp.fixed, hp.base);
        if hp.fixed.is_none() {
            ui.label("a level");
            field::number(ui, "HP per level, before Constitution", &mut hp.per_level);
            ui.label("+");
            field::number(ui, "HP from the ancestry", &mut hp.base);
        }
    });
    layout::form_row(ui, "Speed, in feet", |ui| field::number(ui, "Speed", speed));
    layout::form_row(ui, "Armour", |ui| dc_row(ui, "AC", armor, ac));
    layout::form_row(ui, "Dexterity cap", |ui| {
        inputs::optional(ui, "Capped", "Dexterity cap", dex_cap, Ranged::new(5))
    });
    layout::form_row(ui, "Class DC", |ui| dc_row(ui, "Class DC", class_dc, dc));
}

fn checks(ui: &mut Ui, build: &mut Build, total: impl Fn(&Check) -> i32) {
    let all: Vec<_> = Check::senses_and_saves().chain(build.skills()).collect();
    ui.spacing_mut().item_spacing.x = space::HUGE;
    layout::grid(ui, all.len(), 380.0, |ui, index| {
        ui.spacing_mut().item_spacing.x = space::SMALL;
        let (check, name) = (&all[index], all[index].to_string());
        let (before, mut removed) = (build.proficiency(check), false);
        let mut after = before;
        let label = |ui: &mut Ui| {
            removed = matches!(check, Check::Lore(_))
                && button::icon(ui, Icon::DELETE, &format!("Remove {name}")).clicked();
            ui.label(&name);
        };
        layout::ends(ui, label, |ui| proficiency_row(ui, &name, &mut after, total(check)));
        if removed {
            build.checks.remove(check);
        } else if after != before {
            build.set_proficiency(check.clone(), after);
        }
    });
    ui.spacing_mut().item_spacing.x = space::SMALL;
    if let Some(lore) =
        field::add_check(ui, "Add a lore", || [], |check| all.contains(check), |_| None)
    {
        build.set_proficiency(lore, Proficiency::of(Rank::Trained));
    }
    ui.checkbox(&mut build.untrained_improvisation, "Untrained Improvisation");
}
