//! The poster's artwork.

use std::f32::consts::TAU;

use super::{
    page::{Area, Mark, Page},
    style::Ink,
};

type Point = (f32, f32);

fn polygon(corners: &[Point], ink: Ink) -> Mark {
    Mark::Polygon { x: 0.0, y: 0.0, corners: corners.into(), ink }
}

fn between(from: Point, to: Point, share: f32) -> Point {
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}

/// The ends of each of `count` equal parts of a line.
fn parts(from: Point, to: Point, count: usize) -> impl Iterator<Item = (Point, Point)> {
    let at = move |step: usize| between(from, to, step as f32 / count as f32);
    (0..count).map(move |step| (at(step), at(step + 1)))
}

/// A red border set with lights, and the cream ground inside it.
pub(super) fn marquee(area: Area) -> (Page, Area) {
    const BORDER: f32 = 15.0;
    let (inside, middle) = (area.inset(BORDER, BORDER), area.inset(BORDER / 2.0, BORDER / 2.0));
    let mut marks = vec![area.filled(Ink::Red), inside.filled(Ink::Cream)];
    let Area { x: left, y: top, width, height } = middle;
    let corners =
        [(left, top), (left + width, top), (left + width, top + height), (left, top + height)];
    for (side, length) in [width, height, width, height].into_iter().enumerate() {
        let lights = parts(corners[side], corners[(side + 1) % 4], (length / 19.0) as usize);
        marks.extend(lights.map(|((x, y), _)| Mark::Disc { x, y, radius: 3.2, ink: Ink::Gold }));
    }
    (marks, inside)
}

/// Rays from the middle of the foot of `area`.
pub(super) fn sunburst(area: Area) -> impl Iterator<Item = Mark> {
    let (left, right, top, foot) = (area.x, area.right(), area.y, area.bottom());
    let ends = parts((left, foot), (left, top), 4)
        .chain(parts((left, top), (right, top), 13))
        .chain(parts((right, top), (right, foot), 4));
    ends.step_by(2)
        .map(move |(one, other)| polygon(&[(area.centre().0, foot), one, other], Ink::Gold))
}

/// A string of flags, which sags.
pub(super) fn bunting(from: Point, to: Point) -> Page {
    const FLAGS: usize = 13;
    let at = |step: usize| {
        let share = step as f32 / FLAGS as f32;
        let (x, y) = between(from, to, share);
        (x, y + 90.0 * share * (1.0 - share))
    };
    let flag = |step: usize| {
        let (one, other) = (at(step), at(step + 1));
        let (x, y) = between(one, other, 0.5);
        polygon(&[one, other, (x, y + 19.0)], [Ink::Blue, Ink::Red][step % 2])
    };
    (0..FLAGS).map(flag).collect()
}

/// The striped tent, with its flag at the top of `area`.
pub(super) fn big_top(area: Area) -> Page {
    const STRIPES: usize = 11;
    /// The roof's curve: how far out it reaches at each depth, as shares of `area`.
    const ROOF: [Point; 6] =
        [(0.0, 0.16), (0.06, 0.26), (0.14, 0.35), (0.24, 0.43), (0.36, 0.5), (0.5, 0.56)];
    let at = |across: f32, down: f32| {
        (area.centre().0 + across * area.width, area.y + down * area.height)
    };
    // The stripes between two levels of the tent.
    let striped = |(reach, top): Point, (wider, foot): Point| {
        let upper = parts(at(-reach, top), at(reach, top), STRIPES);
        let lower = parts(at(-wider, foot), at(wider, foot), STRIPES);
        upper.zip(lower).enumerate().map(|(stripe, (upper, lower))| {
            // Each reaches a little into the level below, so that no seam shows.
            let [left, right] = [lower.0, lower.1].map(|(x, y)| (x, y + 0.4));
            polygon(&[upper.0, upper.1, right, left], [Ink::Red, Ink::White][stripe % 2])
        })
    };
    let mut marks: Page = striped((0.45, 0.56), (0.48, 1.0)).collect();
    marks.push(polygon(&[at(0.0, 0.58), at(0.13, 1.0), at(-0.13, 1.0)], Ink::Blue));
    for (stripe, (one, other)) in parts(at(-0.5, 0.56), at(0.5, 0.56), STRIPES).enumerate() {
        let ((x, y), radius) = (between(one, other, 0.5), (other.0 - one.0) / 2.0);
        let half = (0..=12).map(|step| (step as f32 * TAU / 24.0).sin_cos());
        let corners = half.map(|(down, across)| (across * radius, down * radius)).collect();
        marks.push(Mark::Polygon { x, y, corners, ink: [Ink::Blue, Ink::Gold][stripe % 2] });
    }
    marks.extend(ROOF.windows(2).flat_map(|levels| striped(levels[0], levels[1])));
    let (x, y) = at(0.0, 0.0);
    marks.extend([
        Area { x: x - 1.0, y, width: 2.0, height: area.height * 0.19 }.filled(Ink::Blue),
        polygon(&[(x + 1.0, y), at(0.12, 0.05), (x + 1.0, y + area.height * 0.1)], Ink::Red),
    ]);
    marks
}

/// A band with a swallowtail at each end, outside `area`.
pub(super) fn ribbon(area: Area) -> Page {
    let (top, foot) = (area.y + 5.0, area.bottom() + 5.0);
    let mut marks = Page::new();
    for (x, out) in [(area.x + 6.0, -36.0), (area.right() - 6.0, 36.0)] {
        marks.push(polygon(&[(x, top), (x + out, top), (x, foot)], Ink::Blue));
        marks.push(polygon(&[(x, top), (x + out, foot), (x, foot)], Ink::Blue));
    }
    marks.push(area.filled(Ink::Blue));
    marks.extend(area.outlined(1.5, Ink::Gold));
    marks
}

/// Five points, as five triangles that overlap.
pub(super) fn star((x, y): Point, radius: f32, ink: Ink) -> impl Iterator<Item = Mark> {
    /// How far out the edges of a regular star meet.
    const NOTCH: f32 = 0.382;
    let at = move |tenth: u8, reach: f32| {
        let (across, up) = (f32::from(tenth) * TAU / 10.0).sin_cos();
        (across * reach * radius, -up * reach * radius)
    };
    (0..10).step_by(2).map(move |tip| {
        let corners = vec![at(tip, 1.0), at(tip + 4, 1.0), at(tip + 7, NOTCH)];
        Mark::Polygon { x, y, corners, ink }
    })
}
