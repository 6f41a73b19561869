//! Marks on pages → PDF bytes.

use krilla::{
    Document,
    color::rgb,
    geom::{PathBuilder, Point, Rect},
    metadata::Metadata,
    page::PageSettings,
    paint::Fill,
    surface::Surface,
    text::{Font, TextDirection},
};

use super::{
    Paper, Pdf, Printout, Section,
    block::Ink,
    fonts::{FILES, Fonts},
    layout::{Mark, Pages},
};
use crate::rules::words::join;

/// Tried in turn to fit a section on one page. The last still reads at arm's length.
const SCALES: [f32; 8] = [1.08, 1.04, 1.0, 0.95, 0.9, 0.85, 0.8, 0.74];

pub(super) fn render(printout: &Printout, paper: Paper) -> Result<Pdf, String> {
    let mut fonts = Fonts::new();
    let embedded = FILES.map(|file| Font::new(file.into(), 0).expect("the fonts are valid"));
    let (width, height) = paper.size();
    let mut document = Document::new();
    document.set_metadata(Metadata::new().title(printout.title.clone()).creator("Bigtop".into()));
    for marks in printout.sections.iter().flat_map(|section| paginate(section, paper, &mut fonts)) {
        let mut page = document
            .start_page_with(PageSettings::from_wh(width, height).expect("paper has a size"));
        let mut surface = page.surface();
        marks.iter().for_each(|mark| draw(&mut surface, mark, &embedded));
    }
    let bytes =
        document.finish().map_err(|error| format!("The PDF could not be made: {error:?}"))?;
    let missing = fonts
        .missing
        .iter()
        .take(20)
        .map(|&letter| format!("{} (U+{:04X})", letter.escape_debug(), u32::from(letter)));
    let warning = (!fonts.missing.is_empty()).then(|| {
        format!("The fonts lack these characters, so they print as “?”: {}.", join(missing, ", "))
    });
    Ok(Pdf { title: printout.title.clone(), bytes, warning })
}

fn paginate(section: &Section, paper: Paper, fonts: &mut Fonts) -> Vec<Vec<Mark>> {
    let mut at_scale = |scale| Pages::lay_out(&section.blocks, paper, scale, fonts);
    let scales = SCALES.into_iter().filter(|_| section.one_page);
    scales.map(&mut at_scale).find(|pages| pages.len() == 1).unwrap_or_else(|| at_scale(1.0))
}

fn draw(surface: &mut Surface<'_>, mark: &Mark, fonts: &[Font; 3]) {
    match *mark {
        Mark::Text { x, y, ref text, style } => {
            surface.set_fill(Some(fill(style.ink)));
            let font = fonts[style.face as usize].clone();
            surface.draw_text(
                Point::from_xy(x, y),
                font,
                style.size,
                text,
                false,
                TextDirection::Auto,
            );
        }
        Mark::Bar { x, y, width, height, ink } => {
            let mut path = PathBuilder::new();
            Rect::from_xywh(x, y, width, height).into_iter().for_each(|rect| path.push_rect(rect));
            surface.set_fill(Some(fill(ink)));
            path.finish().iter().for_each(|path| surface.draw_path(path));
        }
    }
}

fn fill(ink: Ink) -> Fill {
    let colour = match ink {
        Ink::Black => rgb::Color::new(0, 0, 0),
        Ink::Grey => rgb::Color::new(85, 75, 66),
        Ink::Red => rgb::Color::new(158, 34, 32),
        Ink::Rule => rgb::Color::new(130, 130, 130),
    };
    Fill { paint: colour.into(), ..Fill::default() }
}
