//! One character in the preview of an import: what was read, and what it would change.

use egui::{Align, FontSelection, Layout, Ui, text::LayoutJob};

use crate::{
    campaign::{Arrival, Campaign, Clash, SheetChange, SheetUpdate, Side},
    rules::{
        Check, Keyword, Skill,
        character::{Creature, Stats},
        circus::{Kind, Performer, PerformerId},
        words::{Number, Signed, count, join},
    },
    ui::{
        Screen,
        theme::{palette, space},
        widgets::{field, layout, text},
    },
};

pub(super) struct Previewed {
    pub(super) arrival: Arrival,
    /// The performer to update.
    pub(super) over: Option<PerformerId>,
    /// `None` if it can only join the circus.
    pub(super) is_an_enemy: Option<bool>,
    /// What that would do to them.
    update: Option<Result<SheetUpdate, String>>,
}

impl Previewed {
    pub(super) fn new(campaign: &Campaign, arrival: Arrival, screen: Screen) -> Self {
        let over = campaign.earlier_version(&arrival).cloned();
        let is_a_creature = arrival.performer.creature.sheet.build.stat_block.is_some();
        let is_an_enemy = match screen {
            _ if campaign.is_character_file() || !arrival.performer.has_sheet => None,
            Screen::Encounter => Some(is_a_creature),
            _ => is_a_creature.then_some(screen != Screen::Roster && over.is_none()),
        };
        let mut candidate = Self { arrival, over, is_an_enemy, update: None };
        candidate.compare(campaign);
        candidate
    }

    fn compare(&mut self, campaign: &Campaign) {
        self.update = self.over.as_ref().map(|id| campaign.preview_update(&self.arrival, id));
    }

    /// Whether importing it would do anything.
    pub(super) fn is_wanted(&self) -> bool {
        self.is_an_enemy == Some(true)
            || !matches!(&self.update, Some(Ok(update)) if update.is_out_of_date)
    }

    pub(super) fn may_go_ahead(&self) -> Result<(), String> {
        match self.update.as_ref().filter(|_| self.is_an_enemy != Some(true)) {
            Some(update) => update.as_ref().map_err(String::clone)?.may_go_ahead(),
            None => Ok(()),
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, campaign: &Campaign) {
        let before = (self.over.clone(), self.arrival.choices.clone(), self.arrival.replaces_all);
        let Self { arrival, over, is_an_enemy, update } = self;
        let performer = &arrival.performer;
        text::wrapped(ui, text::heading(&performer.creature.name));
        text::wrapped(
            ui,
            text::muted(format!("{}, from {}", what_it_is(performer), arrival.source)),
        );
        if let Some(stats) = performer.stats() {
            for line in what_was_read(stats) {
                text::wrapped(ui, text::small(line));
            }
        }
        if let Some(is_an_enemy) = is_an_enemy {
            let ally =
                if performer.kind == Kind::Pc { "As a PC" } else { "As an act of the circus" };
            field::segments(ui, is_an_enemy, [(true, "As an enemy"), (false, ally)]);
            if *is_an_enemy {
                // What is in doubt about no number, such as its level in a circus, is an act's concern.
                let caveats = performer
                    .creature
                    .sheet
                    .build
                    .to_confirm
                    .iter()
                    .filter(|one| !one.about.is_empty());
                bullets(ui, "To confirm", caveats.map(|caveat| caveat.text.as_str()));
                return bullets(ui, "Not read", arrival.left_out.iter().map(String::as_str));
            }
        }
        let updates = campaign
            .troupe
            .iter()
            .map(|old| (Some(old.id.clone()), format!("Update {}", old.creature.name)));
        field::pick(
            ui,
            "Add or update",
            over,
            [(None, "Add as a new character".to_owned())].into_iter().chain(updates),
        );

        bullets(ui, "To confirm", arrival.to_confirm());
        match update {
            Some(Ok(update)) => {
                if update.is_out_of_date {
                    layout::warning(ui, SheetUpdate::OUT_OF_DATE);
                } else {
                    show_update(ui, update, arrival);
                }
                if arrival.was_handed_out() {
                    let label = text::small("Replace the whole sheet with the file’s");
                    ui.checkbox(&mut arrival.replaces_all, label);
                }
            }
            Some(Err(reason)) => layout::error(ui, reason),
            None => {}
        }
        bullets(ui, "Not read", arrival.left_out.iter().map(String::as_str));
        if (&self.over, &self.arrival.choices, self.arrival.replaces_all)
            != (&before.0, &before.1, before.2)
        {
            self.compare(campaign);
        }
    }
}

fn bullets<'a>(ui: &mut Ui, title: &str, lines: impl Iterator<Item = &'a str>) {
    let lines = join(lines.map(|line| format!("• {line}")), "\n");
    if !lines.is_empty() {
        layout::section(ui, title);
        text::wrapped(ui, text::small(lines));
    }
}

fn show_update(ui: &mut Ui, update: &SheetUpdate, arrival: &mut Arrival) {
    if !update.clashes.is_empty() {
        layout::section(ui, "Changed both here and in the file");
        ui.columns_const(|[_, columns @ ..]: &mut [Ui; 4]| {
            let has_both = update.clashes.iter().any(|clash| clash.both.is_some());
            let headings = ["Here", "In the file", if has_both { "Both changes" } else { "" }];
            for (ui, heading) in columns.iter_mut().zip(headings) {
                ui.label(text::note(heading));
            }
        });
    }
    for clash in &update.clashes {
        if let Some(side) = ui.push_id(&clash.place, |ui| show_clash(ui, clash)).inner {
            arrival.choices.insert(clash.place.clone(), side);
        }
    }
    layout::section(ui, "What will change");
    if update.changes.is_empty() {
        text::wrapped(ui, text::small("No number changes."));
    }
    show_changes(ui, &update.changes);
    let kept = if arrival.replaces() {
        "The whole sheet is replaced. Roles and the GM’s notes stay."
    } else if arrival.was_handed_out() {
        "Whatever was changed here since the file was handed out stays."
    } else {
        "Whatever was added or changed here stays, and so do the trick, roles, wounds and tracks."
    };
    text::wrapped(ui, text::note(kept));
}

/// Returns the side that was clicked.
fn show_clash(ui: &mut Ui, clash: &Clash) -> Option<Side> {
    let Clash { name, ours, theirs, both, .. } = clash;
    let options =
        [(Side::Ours, Some(ours)), (Side::Theirs, Some(theirs)), (Side::Both, both.as_ref())];
    let mut clicked = None;
    ui.columns_const(|[first, columns @ ..]: &mut [Ui; 4]| {
        first.add_space(space::TINY);
        let colour =
            if clash.side.is_none() { palette(first).bad } else { first.visuals().text_color() };
        text::wrapped(first, text::bold(name).color(colour));
        // Always there, so that nothing moves under the pointer.
        first.add_visible(clash.side.is_none(), egui::Label::new(text::note("Choose one")));
        for (ui, (side, value)) in columns.iter_mut().zip(options) {
            let Some(value) = value else { continue };
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                let option = ui.radio(clash.side == Some(side), text::small(value));
                if option.accessible_name(format!("{value}, {side}")).clicked() {
                    clicked = Some(side);
                }
            });
        }
    });
    clicked
}

/// Short ones go three to a row, so that a new level fits on the screen.
fn show_changes(ui: &mut Ui, changes: &[SheetChange]) {
    const SHORT: usize = 28;
    let (short, long): (Vec<_>, Vec<_>) =
        changes.iter().partition(|change| change.to_string().chars().count() <= SHORT);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        if !short.is_empty() {
            ui.columns(3, |columns| {
                for (column, changes) in
                    columns.iter_mut().zip(short.chunks(short.len().div_ceil(3)))
                {
                    for change in changes {
                        show_change(column, change);
                    }
                }
            });
        }
        for change in long {
            show_change(ui, change);
        }
    });
}

fn show_change(ui: &mut Ui, change: &SheetChange) {
    let mut line = LayoutJob::default();
    for part in [text::note(format!("{}: ", change.name())), text::small(change.in_words())] {
        part.append_to(&mut line, ui.style(), FontSelection::Default, Align::Center);
    }
    text::wrapped(ui, line);
}

/// A stat block has a level of its own, which may be none that an act can have.
fn what_it_is(performer: &Performer) -> String {
    if performer.creature.sheet.build.stat_block.is_none() {
        return performer.summary();
    }
    let kind = performer.creature.hazard().map_or("Creature", Keyword::label);
    format!("{kind} {}", Number(Creature::stats(&performer.creature).true_level()))
}

fn what_was_read(stats: Stats<'_>) -> impl Iterator<Item = String> {
    let build = &stats.sheet.build;
    // A stat block has only the numbers that it lists, and a hazard may have none.
    let is_its_own = |check: &Check| build.stat_block.is_none() || build.checks.contains_key(check);
    let checks = Check::senses_and_saves()
        .filter(is_its_own)
        .map(|check| format!("{check} {}", Signed(stats.check(&check).total())));
    let body = format!("Maximum HP {} · AC {}", stats.max_hp(), stats.ac().total());
    let numbers = (stats.max_hp() > 0).then(|| join([body].into_iter().chain(checks), " · "));
    let skills = Skill::ALL.iter().copied().map(Check::Skill).filter(is_its_own);
    let counts = [
        (skills.count(), "skill"),
        (build.lores().count(), "lore"),
        (build.strikes.len(), "strike"),
        (stats.sheet.spells.len(), "spell"),
        (build.feats.len(), "feat"),
        (build.gear.len(), "item"),
        (build.effects.len(), "effect"),
        (build.companions.len(), "companion"),
    ];
    let systems = stats.sheet.casting.systems.iter().map(|system| format!("{system} casting"));
    let contents = counts
        .into_iter()
        .filter(|(number, _)| *number > 0)
        .map(|(number, noun)| count(number, noun));
    numbers.into_iter().chain([join(contents.chain(systems), " · ")])
}
