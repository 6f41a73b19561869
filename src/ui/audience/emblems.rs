//! The small pictures: the die, the clown, the star, the cross and the confetti.

use std::f32::consts::{PI, TAU};

use egui::{Align2, Color32, Shape, Stroke, Vec2};

use super::canvas::{Canvas, Lettering};

/// A d20 that shows `face`. Until it has `landed`, from 0 to 1, it tumbles.
pub(super) fn die(canvas: &Canvas<'_>, [x, y]: [f32; 2], face: i32, landed: f32, colour: Color32) {
    const RADIUS: f32 = 7.0;
    let left = (1.0 - landed).max(0.0);
    let corner = |corner: u8| {
        let outwards = Vec2::angled(PI / 6.0 + TAU * f32::from(corner) / 6.0 - 5.0 * left * left);
        canvas.at(x, y) + outwards * canvas.points(RADIUS)
    };
    let colour = if left > 0.0 { canvas.palette.ink } else { colour };
    let outline = (0..6).map(corner).collect();
    canvas.ui.painter().add(Shape::convex_polygon(outline, colour, Stroke::NONE));
    let shown = ((face - 1 + 7 * (left * 6.0).ceil() as i32) % 20 + 1).to_string();
    let shown = Lettering::display(&shown, 6.6, canvas.palette.panel);
    canvas.write(shown, Align2::CENTER_CENTER, [x, y], 2.0 * RADIUS);
}

pub(super) fn clown(canvas: &Canvas<'_>, [x, y]: [f32; 2], radius: f32) {
    let palette = canvas.palette;
    let disc = |right: f32, down: f32, size: f32, colour| {
        canvas.disc(x + right * radius, y + down * radius, size * radius, colour);
    };
    for side in [-1.0, 1.0] {
        for (right, down) in [(0.72, -0.12), (0.64, -0.48), (0.36, -0.7)] {
            disc(side * right, down, 0.28, palette.gold);
        }
    }
    disc(0.0, 0.08, 0.76, palette.ink);
    for side in [-1.0, 1.0] {
        disc(side * 0.29, -0.18, 0.15, palette.good);
        disc(side * 0.29, -0.18, 0.07, palette.panel);
    }
    let smile = (0..=12_u8).map(|step| {
        let outwards = Vec2::angled(PI * (0.16 + 0.68 * f32::from(step) / 12.0));
        canvas.at(x, y + 0.12 * radius) + outwards * canvas.points(0.47 * radius)
    });
    let lips = Stroke::new(canvas.points(0.11 * radius), palette.banner);
    canvas.ui.painter().add(Shape::line(smile.collect(), lips));
    disc(0.0, 0.12, 0.19, palette.banner);
}

pub(super) fn star(canvas: &Canvas<'_>, [x, y]: [f32; 2], radius: f32) {
    let (centre, palette) = (canvas.at(x, y), canvas.palette);
    canvas.disc(x, y, radius, palette.banner);
    let point = |tenth: i8, reach: f32| {
        let outwards = Vec2::angled(TAU * f32::from(tenth) / 10.0 - PI / 2.0);
        centre + outwards * canvas.points(reach * radius)
    };
    for tip in [0, 2, 4, 6, 8] {
        let arm =
            vec![point(tip + 5, 0.1), point(tip - 1, 0.34), point(tip, 0.82), point(tip + 1, 0.34)];
        canvas.ui.painter().add(Shape::convex_polygon(arm, palette.gold, Stroke::NONE));
    }
}

/// First aid.
pub(super) fn cross(canvas: &Canvas<'_>, [x, y]: [f32; 2]) {
    canvas.disc(x, y, 4.6, canvas.palette.banner);
    for [width, height] in [[5.6, 1.8], [1.8, 5.6]] {
        let bar = canvas.rect([x - width / 2.0, y - height / 2.0], [width, height]);
        canvas.ui.painter().rect_filled(bar, 0, canvas.palette.on_banner);
    }
}

/// A burst that has faded away when `progress` reaches 1.
pub(super) fn confetti(canvas: &Canvas<'_>, [x, y]: [f32; 2], progress: f32) {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    if !(0.0..1.0).contains(&progress) {
        return;
    }
    let palette = canvas.palette;
    let colours = [palette.gold, palette.good, palette.bad, palette.ink];
    let flown = egui::emath::easing::cubic_out(progress);
    for piece in 0..90_u8 {
        let reach = 14.0 + 6.5 * f32::from(piece).sqrt() * flown;
        let place = Vec2::angled(GOLDEN_ANGLE * f32::from(piece)) * reach;
        let colour = colours[usize::from(piece) % colours.len()].gamma_multiply(1.0 - progress);
        canvas.disc(x + place.x, y + place.y + 10.0 * progress * progress, 0.7, colour);
    }
}
