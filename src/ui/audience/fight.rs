//! A fight: the order on the left, and what has just happened on the right.

use egui::Align2;

use super::canvas::{Canvas, Lettering};
use crate::campaign::{FightView, Fighter, Happening};

const TOP: f32 = 22.0;
const BOTTOM: f32 = 87.0;
const MOST_FIGHTERS: usize = 12;
const MOST_LINES: usize = 10;

pub(super) fn show(canvas: &Canvas<'_>, fight: &FightView) {
    let width = canvas.width().min(170.0) - 10.0;
    let (left, column) = (-width / 2.0, width * 0.42);
    let round = format!("Round {}", fight.round);
    canvas.write(
        Lettering::display(&round, 7.0, canvas.palette.gold),
        Align2::LEFT_TOP,
        [left, 11.5],
        column,
    );
    // A long order starts with whoever acts, and goes round.
    let acting = fight.order.iter().position(|fighter| fighter.is_acting);
    let first = acting.filter(|_| fight.order.len() > MOST_FIGHTERS).unwrap_or(0);
    let shown = fight.order.len().min(MOST_FIGHTERS);
    let height = ((BOTTOM - TOP) / shown.max(1) as f32).min(10.0);
    for (row, one) in fight.order.iter().cycle().skip(first).take(shown).enumerate() {
        fighter(canvas, one, [left, TOP + row as f32 * height], [column, height - 0.6]);
    }
    if let Some(latest) = &fight.latest {
        happening(canvas, latest, left + column + 5.0, width - column - 5.0);
    }
}

fn fighter(
    canvas: &Canvas<'_>,
    fighter: &Fighter,
    [left, top]: [f32; 2],
    [width, height]: [f32; 2],
) {
    let (palette, painter) = (canvas.palette, canvas.ui.painter());
    let ground = if fighter.is_acting { palette.banner } else { palette.card };
    painter.rect_filled(canvas.rect([left, top], [width, height]), canvas.points(0.8), ground);
    canvas.disc(left + 2.2, top + height / 2.0, 0.8, palette.verdict(!fighter.is_an_enemy));
    let ink = if fighter.is_down { palette.muted } else { palette.ink };
    let name =
        if fighter.is_acting { format!("▶ {}", fighter.name) } else { fighter.name.clone() };
    let (left, width) = (left + 4.4, width - 5.4);
    canvas.write(
        Lettering::display(&name, height * 0.4, ink),
        Align2::LEFT_CENTER,
        [left, top + height * 0.32],
        width,
    );
    canvas.write(
        Lettering::plain(&fighter.standing, height * 0.3, ink),
        Align2::LEFT_CENTER,
        [left, top + height * 0.74],
        width,
    );
}

fn happening(
    canvas: &Canvas<'_>,
    Happening { who, title, lines }: &Happening,
    left: f32,
    width: f32,
) {
    let palette = canvas.palette;
    let size = if lines.len() > 4 { 3.0 } else { 4.2 };
    let heading =
        [Lettering::plain(who, 4.5, palette.muted), Lettering::display(title, 8.0, palette.ink)];
    let lines = lines
        .iter()
        .take(MOST_LINES)
        .map(|line| Lettering::plain(line, size, palette.ink).within_lines(4));
    let mut top = TOP - 1.0;
    for text in heading.into_iter().chain(lines) {
        if top + canvas.measure(&text, width).y > BOTTOM {
            break;
        }
        top += canvas.write(text, Align2::LEFT_TOP, [left, top], width).y + 1.2;
    }
}
