//! One line for a move: what it is, what it rolls against, its odds and its button.

use egui::{Align, Button, Layout, Rect, RichText, StrokeKind, Ui, UiBuilder, vec2};

use super::{fight::Actor, finder::Finder};
use crate::{
    rules::{
        Degree,
        action::{Action, Against, Cost},
        casting::SpellLevel,
        character::Outcome,
        encounter::{Move, MoveOdds, Offer},
        is_default, prose,
        words::{Signed, join, mean, percent},
    },
    ui::{
        casting,
        theme::{RADIUS, palette, space},
        widgets::{
            button, odds,
            text::{self, Tone},
        },
    },
};

const HEIGHT: f32 = 44.0;
const BUTTON_WIDTH: f32 = 58.0;
const FIGURE_WIDTH: f32 = 92.0;
const ROLL_WIDTH: f32 = 128.0;
const BAR_WIDTH: f32 = 96.0;
/// In a narrower row the bar goes under the words of the roll.
const ROOM_FOR_A_BAR_BESIDE: f32 = 700.0;

/// In a narrower row there is only a short bar.
const ROOM_FOR_THE_ROLL: f32 = 460.0;

pub(super) struct MoveRow {
    pub(super) offer: Offer,
    pub(super) name: String,
    detail: String,
    /// The same move at each level or DC, with what tells it from the others.
    pub(super) ways: Vec<(Move, String)>,
    /// Such as two-action Heal, which no one would look for behind a level.
    other_way: Option<String>,
}

pub(super) enum Pressed {
    Make,
    Read,
    Way(Move),
}

pub(super) fn glyph(cost: Cost) -> String {
    match cost {
        Cost::Free => "◇".into(),
        Cost::Actions(actions) => "◆".repeat(actions.unsigned_abs() as usize),
        Cost::Reaction => "↺".into(),
        Cost::Longer(..) => cost.to_string(),
    }
}

pub(super) fn verb(what: &Move) -> &'static str {
    match what {
        Move::Strike(_) => "Strike",
        Move::Cast(_) => "Cast",
        Move::Skill(_) | Move::BattleMedicine(_) | Move::Aid(_) | Move::Check(..) => "Try",
        Move::RaiseShield => "Raise",
        _ => "Use",
    }
}

fn way_name(actor: Actor<'_>, what: &Move) -> String {
    match what {
        Move::Cast(cast) => {
            match actor.creature.sheet.spell(&cast.spell).filter(|_| cast.other_dice) {
                Some(spell) => format!("Level {}, {}", cast.spell.level, spell.other_dice.name()),
                None => format!("Level {}", cast.spell.level),
            }
        }
        Move::BattleMedicine(dc) => format!("DC {dc}"),
        _ => String::new(),
    }
}

/// Of a plain hit, or of a plain failure to save.
fn usual_outcome(action: &Action) -> &Outcome {
    &action.outcomes[if action.save.is_some() { Degree::Failure } else { Degree::Success }]
}

/// Its dice, what it brings when it works, and the chance that it is cast at all.
fn detail(actor: Actor<'_>, offer: &Offer) -> String {
    const ROUNDING_ERROR: f64 = 1e-9;
    let Offer { action, aimed, dice, .. } = offer;

    let effect = action
        .effect
        .as_ref()
        .filter(|effect| effect.mark.is_none())
        .map(|effect| effect.summary());
    let casting = offer.casting_at_stake();
    let cast = casting
        .filter(|odds| odds.works() < 1.0 - ROUNDING_ERROR)
        .map(|odds| format!("cast {}", percent(odds.works(), 0)));
    let mishap = casting
        .and_then(|odds| odds.mishap)
        .map(|mishap| format!("{} {}", mishap.name, percent(mishap.chance, 0)));
    let (sheet, left) = (&actor.creature.sheet, actor.area.uses_left(actor.id, &aimed.what));
    let area = match &aimed.what {
        Move::Cast(cast) => sheet.spell(&cast.spell).map(|spell| spell.area.clone()),
        Move::Ability(name) => sheet.build.ability(name).map(|ability| ability.area),
        _ => None,
    };
    let is_for_one = action.has_one_target() && action.attack.is_none();
    let area = if is_for_one { Some(Action::ONE_TARGET.into()) } else { area };
    let brought = Outcome { share: None, ..usual_outcome(action).clone() }.summary();
    let parts = [
        Some(dice.clone()),
        left.map(|left| format!("{left} left")),
        cast,
        mishap,
        area,
        Some(brought),
        effect,
    ];
    let parts = parts.into_iter().flatten().chain(action.reasons.iter().cloned());
    prose::plain(&join(parts.filter(|part| !part.is_empty()), " · ")).replace('\n', " ")
}

/// `+12 against AC 19`, or `Basic Reflex, DC 21`.
fn roll(Offer { action, attack: aimed, save, .. }: &Offer) -> String {
    let Some(attack) = &action.attack else {
        let basic = |is_basic| if is_basic { "Basic " } else { "" };
        return save
            .map(|throw| format!("{}{}, DC {}", basic(throw.is_basic), throw.save, throw.dc))
            .unwrap_or_default();
    };
    let total = Signed(aimed.as_ref().map_or(&attack.modifiers, |aimed| &aimed.modifiers).total());
    let dc =
        aimed.as_ref().and_then(|aimed| aimed.dc).map(|dc| format!(" {dc}")).unwrap_or_default();
    match &attack.against {
        Against::Ac => format!("{total} against AC{dc}"),
        Against::DcOf(check) => {
            format!("{total}, {check} DC{dc}")
        }
        Against::Dc(dc) => format!("{total} against DC {dc}"),
    }
}

/// The figure that tells this move from the others, and a lesser one to go under it.
fn figures(offer: &Offer) -> Option<(String, String)> {
    let odds = offer.odds.as_ref().ok()?.action;
    if offer.immunity.is_some() {
        return Some(("immune".into(), String::new()));
    }
    let whom = if offer.aimed.targets.len() > 1 { "one" } else { "it" };
    let brought = usual_outcome(&offer.action);
    let only_hurts = is_default(&brought.conditions) && brought.effects.is_empty();
    if let Some(harm) = odds.harm.filter(|harm| harm.mean > 0.0 || only_hurts) {
        let drops = if harm.drops > 0.0 {
            format!("drops {whom}: {}", percent(harm.drops, 0))
        } else {
            String::new()
        };
        // Tenths of so much tell nothing, and would not fit.
        let amount = if harm.mean < 100.0 { mean(harm.mean) } else { format!("{:.0}", harm.mean) };
        return Some((format!("{amount} damage"), drops));
    }
    let verb = if offer.action.attack.is_some() { "works" } else { "fail" };
    odds.degrees.map(|_| (format!("{} {verb}", percent(odds.works, 0)), String::new()))
}

/// All that is known of how it may go.
pub(super) fn explain(ui: &mut Ui, offer: &Offer) {
    let Offer { action, attack, odds: Ok(MoveOdds { action: chances, .. }), .. } = offer else {
        return;
    };
    if let Some(casting) = offer.casting_at_stake() {
        casting::details(ui, casting);
        ui.separator();
    }
    if let Some(reason) = &offer.immunity {
        text::wrapped(ui, text::alarm(ui, reason));
    }
    let roll = roll(offer);
    ui.label(text::bold(if roll.is_empty() { "No roll decides it." } else { &roll }));
    if let Some(own) = &action.attack {
        odds::sources(ui, attack.as_ref().map_or(&own.modifiers, |aimed| &aimed.modifiers));
    }
    match chances.degrees {
        Some(degrees) if is_a_save(action) => odds::table_of_saves(ui, degrees),
        Some(degrees) => odds::table(ui, degrees),
        None => {}
    }
    if let Some(harm) = chances.harm {
        let (mean, drops) = (mean(harm.mean), percent(harm.drops, 0));
        text::wrapped(
            ui,
            text::small(format!(
                "{mean} damage on average, after defences. Someone drops {drops} of the time."
            )),
        );
    }
}

fn is_a_save(action: &Action) -> bool {
    action.attack.is_none()
}

impl MoveRow {
    pub(super) fn new(actor: Actor<'_>, offer: Offer, ways: Vec<Move>) -> Self {
        let name = match &offer.aimed.what {
            Move::Cast(cast) if cast.from_scroll => format!("{} (scroll)", offer.action.name),
            _ => offer.action.name.clone(),
        };
        let mut ways: Vec<_> =
            ways.into_iter().map(|what| (what.clone(), way_name(actor, &what))).collect();
        ways.dedup();
        let other_way = match &offer.aimed.what {
            Move::Cast(cast) if !cast.other_dice => actor.creature.sheet.spell(&cast.spell),
            _ => None,
        };
        let other_way = other_way.map(|spell| &spell.other_dice).filter(|way| way.dice.is_some());
        let other_way = other_way.map(|way| way.name().to_owned());
        Self { name, detail: detail(actor, &offer), offer, ways, other_way }
    }

    pub(super) fn lowest_level(&self) -> Option<SpellLevel> {
        self.ways
            .iter()
            .filter_map(
                |(what, _)| if let Move::Cast(cast) = what { Some(cast.spell.level) } else { None },
            )
            .min()
    }

    /// In place of the whole row. Says whether it was pressed.
    pub(super) fn chip(&self, ui: &mut Ui, tone: Tone, finder: &Finder) -> bool {
        let label = format!("{} {}", self.name, glyph(self.offer.action.cost));
        let chip = button::chip(ui, label, tone).accessible_name(&self.name);
        self.point_out(ui, chip.rect, finder);
        chip.clicked()
    }

    fn point_out(&self, ui: &Ui, place: Rect, finder: &Finder) {
        if finder.points_at(&self.name) {
            let ring = place.expand2(vec2(space::TINY, 0.0));
            ui.painter().rect_stroke(ring, RADIUS, (2.0, palette(ui).gold), StrokeKind::Inside);
            if finder.has_moved() {
                ui.scroll_to_rect(place, None);
            }
        }
    }

    pub(super) fn show(&self, ui: &mut Ui, finder: &Finder) -> Option<Pressed> {
        let (_, row) = ui.allocate_space(vec2(ui.available_width(), HEIGHT));
        ui.painter().hline(row.x_range(), row.top(), (1.0, palette(ui).line));
        self.point_out(ui, row, finder);
        let mut rest = row;
        let mut column = |width: f32| {
            let cell = rest.with_min_x(rest.right() - width);
            rest.max.x -= width + space::SMALL;
            cell
        };
        let (button, figure) = (column(BUTTON_WIDTH), column(FIGURE_WIDTH));
        let degrees = self
            .offer
            .odds
            .as_ref()
            .ok()
            .and_then(|odds| odds.action.degrees)
            .filter(|_| self.offer.immunity.is_none());
        let (against, bar) = match row.width() {
            ROOM_FOR_A_BAR_BESIDE.. => {
                let bar = column(BAR_WIDTH);
                (Some(column(ROLL_WIDTH + space::HUGE)), bar)
            }
            ROOM_FOR_THE_ROLL.. => {
                let whole = column(ROLL_WIDTH);
                (Some(whole), halves(whole).1)
            }
            _ => (None, column(BAR_WIDTH / 2.0)),
        };

        let id = (std::mem::discriminant(&self.offer.aimed.what), &self.name);
        let mut cell = |part: &str, rect: Rect, layout| {
            ui.new_child(UiBuilder::new().id_salt((&id, part)).max_rect(rect).layout(layout))
        };
        let (from_left, from_right) =
            (Layout::left_to_right(Align::Center), Layout::right_to_left(Align::Center));
        let words = roll(&self.offer);
        // With nothing to roll against, its room goes to the name.
        let (name, detail) =
            halves(if words.is_empty() { rest.with_max_x(figure.left()) } else { rest });
        // The second line runs on under the roll, as far as the odds.
        let figures = figures(&self.offer);
        let detail = detail.with_max_x(match (degrees, &figures) {
            (Some(_), _) => bar.left() - space::SMALL,
            (None, Some(_)) => figure.left(),
            (None, None) => figure.right(),
        });
        let read = self.title(&mut cell(
            "name",
            if self.detail.is_empty() { name.union(detail) } else { name },
            from_left,
        ));
        let mut write = |part, rect, layout, words: RichText| {
            if !words.is_empty() {
                text::clipped(&mut cell(part, rect, layout), words);
            }
        };
        write("detail", detail, from_left, text::note(&self.detail));
        if let Some(against) = against {
            write("roll", halves(against).0, from_left, text::note(words));
        }
        if let Some((first, second)) = figures {
            let (upper, lower) = halves(figure);
            write(
                "figure",
                if second.is_empty() { figure } else { upper },
                from_right,
                text::bold(first).size(13.5),
            );
            write("drops", lower, from_right, text::note(second));
        }
        if let Some(degrees) = degrees {
            let draw = if is_a_save(&self.offer.action) { odds::bar_of_saves } else { odds::bar };
            let bar = draw(&mut cell("bar", bar, from_left), degrees, bar.width().min(BAR_WIDTH));
            bar.on_hover_ui(|ui| explain(ui, &self.offer));
        }
        read.or(self.button(&mut cell("button", button, from_right)))
    }

    fn title(&self, ui: &mut Ui) -> Option<Pressed> {
        let (what, mut pressed) = (&self.offer.aimed.what, None);
        ui.spacing_mut().item_spacing.x = space::TINY;
        ui.spacing_mut().interact_size.y = 0.0;
        let way = self.ways.iter().find(|(way, _)| way == what).map_or("", |(_, name)| name);
        let mut short = way.replace("Level", "Lv");
        if let Some(other) = &self.other_way {
            let both = format!("{short}, or {other}");
            if text::width(ui, text::small(&both)) < ui.available_width() / 2.0 {
                short = both;
            }
        }
        let for_the_level =
            if short.is_empty() { 0.0 } else { text::width(ui, text::small(&short)) + space::HUGE };
        ui.scope(|ui| {
            ui.set_max_width((ui.available_width() - for_the_level).max(40.0));
            let cost = text::muted(glyph(self.offer.action.cost)).size(11.0);
            // After all its runes, the last word says what a weapon is.
            let (start, last) = self.name.split_at(self.name.rfind(' ').unwrap_or(self.name.len()));
            let spare = text::width(ui, cost.clone()) + space::SMALL;
            let name = text::ending_in(ui, start, last, spare, &|words| text::bold(words));
            let name = Button::new((name, cost)).frame(false).truncate();
            if ui.add(name).accessible_name(format!("About {}", self.name)).clicked() {
                pressed = Some(Pressed::Read);
            }
        });
        if self.ways.len() > 1 {
            let measure = if matches!(what, Move::Cast(_)) { "Level" } else { "DC" };
            let opener = button::chip(ui, &short, Tone::Plain)
                .accessible_name(format!("{measure} of {}", self.name));
            button::menu(&opener, |ui| {
                for (way, name) in &self.ways {
                    if ui.selectable_label(way == what, name).clicked() {
                        pressed = Some(Pressed::Way(way.clone()));
                    }
                }
            });
        } else if !short.is_empty() {
            ui.label(text::note(short));
        }
        pressed
    }

    fn button(&self, ui: &mut Ui) -> Option<Pressed> {
        let verb = verb(&self.offer.aimed.what);
        ui.spacing_mut().button_padding.x = 0.0;
        let label = (egui::Atom::grow(), verb, egui::Atom::grow());
        let add = |ui: &mut Ui| {
            ui.add(Button::new(label).gap(0.0).min_size(vec2(BUTTON_WIDTH, 0.0)))
                .accessible_name(format!("{verb} {}", self.name))
        };
        let response =
            text::explained(button::unless(ui, self.offer.odds.as_ref().err(), add), |ui| {
                explain(ui, &self.offer);
                ui.label(text::note("Click its name for its text, a modifier or fortune."));
            });
        let is_shifted = response.clicked() && ui.input(|input| input.modifiers.shift);
        if is_shifted || response.secondary_clicked() {
            return Some(Pressed::Read);
        }
        response.clicked().then_some(Pressed::Make)
    }
}

/// The two lines of a cell.
fn halves(cell: Rect) -> (Rect, Rect) {
    cell.shrink2(vec2(0.0, 3.0)).split_top_bottom_at_fraction(0.56)
}
