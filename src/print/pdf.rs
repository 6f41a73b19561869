//! Marks on pages → PDF bytes.

use krilla::{
    Document,
    color::rgb,
    geom::{Path, PathBuilder, Point, Rect, Size, Transform},
    image::Image,
    metadata::Metadata,
    page::PageSettings,
    paint::{Fill, FillRule},
    surface::Surface,
    text::Font,
};

use super::{
    fonts::{FILES, Fonts},
    page::{Mark, Pages},
    style::Ink,
};
use crate::campaign::Portrait;

pub(crate) struct Pdf {
    pub(crate) title: String,
    pub(crate) bytes: Vec<u8>,
    /// Names the characters that the fonts lack.
    pub(crate) warning: Option<String>,
}

pub(super) fn render(
    Pages { title, size: (width, height), pages, warning }: Pages,
) -> Result<Pdf, String> {
    let embedded = FILES.map(|file| Font::new(file.into(), 0).expect("the fonts are valid"));
    let fonts = Fonts::new();
    let mut document = Document::new();
    document.set_metadata(Metadata::new().title(title.clone()).creator("Bigtop".into()));
    for marks in pages {
        let mut page = document
            .start_page_with(PageSettings::from_wh(width, height).expect("paper has a size"));
        let mut surface = page.surface();
        marks.iter().for_each(|mark| draw(&mut surface, mark, &fonts, &embedded));
    }
    let bytes =
        document.finish().map_err(|error| format!("The PDF could not be made: {error:?}"))?;
    Ok(Pdf { title, bytes, warning })
}

fn draw(surface: &mut Surface<'_>, mark: &Mark, fonts: &Fonts, embedded: &[Font; 3]) {
    match *mark {
        Mark::Text { x, y, ref text, style } => {
            surface.set_fill(Some(fill(style.ink)));
            let (start, font) = (Point::from_xy(x, y), embedded[style.face as usize].clone());
            surface.draw_glyphs(
                start,
                &fonts.glyphs(text, style.face),
                font,
                text,
                style.size,
                false,
            );
        }
        Mark::Bar { x, y, width, height, ink } => {
            paint(surface, Rect::from_xywh(x, y, width, height).and_then(rectangle), ink);
        }
        Mark::Disc { x, y, radius, ink } => paint(surface, circle(x, y, radius), ink),
        Mark::Polygon { x, y, ref corners, ink } => paint(surface, polygon(x, y, corners), ink),
        Mark::Portrait { x, y, radius, ref portrait, .. } => {
            draw_portrait(surface, portrait, (x, y), radius);
        }
    }
}

fn paint(surface: &mut Surface<'_>, shape: Option<Path>, ink: Ink) {
    if let Some(shape) = shape {
        surface.set_fill(Some(fill(ink)));
        surface.draw_path(&shape);
    }
}

fn draw_portrait(surface: &mut Surface<'_>, portrait: &Portrait, (x, y): (f32, f32), radius: f32) {
    let image = Image::from_jpeg(portrait.jpeg().to_vec().into(), true);
    let size = Size::from_wh(2.0 * radius, 2.0 * radius);
    if let (Ok(image), Some(size), Some(disc)) = (image, size, circle(x, y, radius)) {
        surface.push_clip_path(&disc, &FillRule::NonZero);
        surface.push_transform(&Transform::from_translate(x - radius, y - radius));
        surface.draw_image(image, size);
        surface.pop();
        surface.pop();
    }
}

fn rectangle(rect: Rect) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.push_rect(rect);
    path.finish()
}

fn polygon(x: f32, y: f32, corners: &[(f32, f32)]) -> Option<Path> {
    let mut path = PathBuilder::new();
    let (&(right, down), rest) = corners.split_first()?;
    path.move_to(x + right, y + down);
    rest.iter().for_each(|(right, down)| path.line_to(x + right, y + down));
    path.close();
    path.finish()
}

fn circle(x: f32, y: f32, radius: f32) -> Option<Path> {
    // How far the handles of a cubic curve reach, for a quarter of a circle.
    const HANDLE: f32 = 0.552_284_8;
    let mut path = PathBuilder::new();
    let (mut across, mut down) = (radius, 0.0);
    path.move_to(x + across, y);
    for _ in 0..4 {
        let (next_across, next_down) = (-down, across);
        path.cubic_to(
            x + across + HANDLE * next_across,
            y + down + HANDLE * next_down,
            x + next_across + HANDLE * across,
            y + next_down + HANDLE * down,
            x + next_across,
            y + next_down,
        );
        (across, down) = (next_across, next_down);
    }
    path.close();
    path.finish()
}

fn fill(ink: Ink) -> Fill {
    let [red, green, blue] = ink.rgb();
    Fill { paint: rgb::Color::new(red, green, blue).into(), ..Fill::default() }
}
