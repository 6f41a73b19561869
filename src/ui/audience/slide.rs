//! One moment of the show, between the four acts and the two scores.

use egui::{Align2, Color32, emath::easing};

use super::{
    canvas::{Canvas, Lettering},
    emblems,
};
use crate::{
    campaign::{Slide, SlideKind},
    rules::{
        Degree,
        circus::{Act, ScoreKind},
        words::{Number, Signed},
    },
    ui::AppHandle,
};

/// The share of a slide's entry that the die takes to land.
const TUMBLE: f32 = 0.3;
const PORTRAIT_RADIUS: f32 = 14.5;
const MIDDLE: f32 = 39.0;

/// `progress` runs from 0 to 1 as the slide enters.
pub(super) fn show(canvas: &Canvas<'_>, app: &AppHandle<'_>, slide: &Slide, progress: f32) {
    let wait = if slide.face.is_some() { TUMBLE } else { 0.0 };
    // From 0, when the die has landed, to 1.
    let after = ((progress - wait) / (1.0 - wait)).min(1.0);
    let width = (canvas.width() - 10.0).min(140.0);
    let picture = [PORTRAIT_RADIUS + 2.0 - width / 2.0, MIDDLE];
    if slide.degree == Some(Degree::CriticalSuccess) || slide.kind == SlideKind::Clowns {
        emblems::confetti(canvas, picture, after);
    }
    acts(canvas, slide.act);
    emblem(canvas, app, slide, picture, after >= 0.0);

    let left = picture[0] + PORTRAIT_RADIUS + 5.0;
    words(canvas, slide, left, width / 2.0 - left, progress, after);
    let filled = easing::cubic_out((2.0 * after).clamp(0.0, 1.0));
    for (score, y) in [(ScoreKind::Excitement, 66.0), (ScoreKind::Anticipation, 76.5)] {
        score_bar(canvas, slide, score, y, width, filled);
    }
}

pub(super) fn next(canvas: &Canvas<'_>, name: &str) {
    let next = format!("Next: {name}");
    let next = Lettering::plain(&next, 3.4, canvas.palette.muted);
    canvas.write(next, Align2::CENTER_CENTER, [0.0, 85.8], canvas.width() - 10.0);
}

fn acts(canvas: &Canvas<'_>, current: Option<Act>) {
    const COLUMN: f32 = 29.0;
    for (act, place) in Act::all().zip([-1.5, -0.5, 0.5, 1.5]) {
        let is_on = current == Some(act);
        let is_over = current.is_none_or(|current| act < current);
        let name = if is_over { format!("✓ {act}") } else { act.to_string() };
        let colour =
            if is_on { canvas.palette.gold } else { canvas.palette.muted.gamma_multiply(0.7) };
        let (name, x) = (Lettering::display(&name, 3.3, colour), place * COLUMN);
        let size = canvas.write(name, Align2::CENTER_CENTER, [x, 13.5], COLUMN);
        if is_on {
            let rule = canvas.rect([x - size.x / 2.0, 16.0], [size.x, 0.4]);
            canvas.ui.painter().rect_filled(rule, 0, colour);
        }
    }
}

fn emblem(canvas: &Canvas<'_>, app: &AppHandle<'_>, slide: &Slide, at: [f32; 2], has_landed: bool) {
    let is_injured = slide.kind == SlideKind::Injury && has_landed;
    let ring = if is_injured { canvas.palette.banner } else { canvas.palette.gold };
    match &slide.who {
        _ if slide.kind == SlideKind::Clowns => emblems::clown(canvas, at, PORTRAIT_RADIUS),
        Some(who) => canvas.portrait(app.portrait_of_member(who), at, PORTRAIT_RADIUS, ring),
        None => emblems::star(canvas, at, PORTRAIT_RADIUS),
    }
    if is_injured {
        emblems::cross(canvas, at.map(|middle| middle + 0.72 * PORTRAIT_RADIUS));
    }
}

fn colour_of(canvas: &Canvas<'_>, degree: Option<Degree>) -> Color32 {
    degree.map_or(canvas.palette.gold, |degree| canvas.palette.verdict(degree.succeeded()))
}

fn words(canvas: &Canvas<'_>, slide: &Slide, left: f32, width: f32, progress: f32, after: f32) {
    let (palette, colour) = (canvas.palette, colour_of(canvas, slide.degree));
    let (heading_colour, result_colour) = match slide.kind {
        SlideKind::Verdict => (colour, palette.gold),
        _ => (palette.ink, colour),
    };
    let mut heading = Lettering::display(&slide.heading, 8.6, heading_colour);
    if canvas.measure(&heading, f32::INFINITY).x > 1.5 * width {
        heading = Lettering::display(&slide.heading, 5.4, heading_colour).within_lines(2);
    }
    canvas.write(heading, Align2::LEFT_BOTTOM, [left, 33.5], width);
    let caption = Lettering::plain(&slide.caption, 4.2, palette.muted);
    canvas.write(caption, Align2::LEFT_TOP, [left, 33.8], width);

    let mut indent = 0.0;
    if let Some(face) = slide.face {
        emblems::die(canvas, [left + 6.1, 48.5], face.get(), progress / TUMBLE, colour);
        indent = 15.0;
    }
    let (left, width, opacity) = (left + indent, width - indent, (8.0 * after).clamp(0.0, 1.0));
    let result = Lettering::display(&slide.result, 6.8, result_colour.gamma_multiply(opacity));
    canvas.write(result, Align2::LEFT_CENTER, [left, 46.0], width);
    let (top, lines) = if slide.result.is_empty() { (41.5, 3) } else { (50.6, 1) };
    let detail = Lettering::plain(&slide.detail, 3.8, palette.ink.gamma_multiply(opacity));
    canvas.write(detail.within_lines(lines), Align2::LEFT_TOP, [left, top], width);
}

/// `filled` runs from 0 to 1 as the slide's gain is added.
fn score_bar(
    canvas: &Canvas<'_>,
    slide: &Slide,
    score: ScoreKind,
    y: f32,
    width: f32,
    filled: f32,
) {
    const HEIGHT: f32 = 5.6;
    let (palette, scores) = (canvas.palette, slide.scores);
    let (value, gain, colour) = match score {
        ScoreKind::Excitement => (scores.excitement, slide.gain.excitement, palette.good),
        ScoreKind::Anticipation => (scores.anticipation, slide.gain.anticipation, palette.bad),
    };
    let (left, length) = (30.0 - width / 2.0, width - 56.0);
    let name = score.to_string();
    let label = Lettering::display(&name, 4.1, palette.ink);
    canvas.write(label, Align2::RIGHT_CENTER, [left - 2.0, y], 30.0);

    // The scale grows in steps, so that a bar seldom shrinks when a score has risen.
    let highest = scores.excitement.max(scores.anticipation);
    let full =
        std::iter::successors(Some(24), |full| Some(full * 3 / 2)).find(|full| *full > highest);
    let shown = value as f32 - gain as f32 * (1.0 - filled);
    let share = (shown / full.unwrap_or(highest) as f32).clamp(0.0, 1.0);
    let track = canvas.rect([left, y - HEIGHT / 2.0], [length, HEIGHT]);
    canvas.announce(track, &format!("{name}: {}", Number(value)));
    for (share, colour) in [(1.0, palette.line), (share, colour)] {
        if share > 0.0 {
            let bar = track.with_max_x(track.left() + share * track.width());
            canvas.ui.painter().rect_filled(bar, track.height() / 2.0, colour);
        }
    }

    let figure = Number(shown.round() as i32).to_string();
    let figure = Lettering::display(&figure, 8.6, colour);
    canvas.write(figure, Align2::LEFT_CENTER, [left + length + 2.0, y], 15.0);
    if gain != 0 && filled > 0.0 {
        let gain = Signed(gain).to_string();
        let gain = Lettering::display(&gain, 4.6, palette.gold);
        canvas.write(gain, Align2::LEFT_CENTER, [left + length + 17.5, y], 10.0);
    }
}
