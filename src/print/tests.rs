//! What holds for every page, whatever is on it.

use super::{
    Mark, Options, Pages, Paper, Part, Subject,
    block::{Block, Cell, Flow, Printout, Row, Section},
    fonts::Fonts,
    paragraph::{styled, text},
    style::Style,
};
use crate::{
    campaign::Campaign,
    rules::{Keyword, odds::Cancel},
};

/// Each run of text, with its left and right ends, its baseline and its size.
fn runs(pages: &Pages) -> Vec<(&str, [f32; 4])> {
    let mut fonts = Fonts::new();
    let runs = pages.pages.iter().flatten().filter_map(|mark| match mark {
        Mark::Text { x, y, text, style } => {
            let width = fonts.width(text.trim_end(), style.face) * style.size;
            Some((text.as_str(), [*x, x + width, *y, style.size]))
        }
        _ => None,
    });
    runs.collect()
}

fn laid_out(blocks: Vec<Block>) -> Pages {
    let sections = vec![Section::Pages(Flow::new("Test", blocks))];
    Printout { title: String::new(), sections }.lay_out(Paper::A4.size())
}

/// The sample, with every name eight times as long.
fn long_winded() -> Campaign {
    let mut campaign = crate::storage::sample();
    let long = |name: &str| format!("{name} ").repeat(8);
    campaign.name = long(&campaign.name);
    let performers: Vec<_> = campaign.troupe.iter().map(|one| one.as_ref().clone()).collect();
    for mut performer in performers {
        performer.creature_mut().name = long(&performer.creature.name);
        performer.trick.iter_mut().for_each(|trick| trick.name = long(&trick.name));
        campaign.put_performer(performer).unwrap();
    }
    campaign
}

#[test]
fn all_type_is_on_the_page_and_at_least_nine_points() {
    for campaign in [crate::storage::sample(), long_winded()] {
        let show = campaign.shows.next().unwrap();
        let mut subjects = vec![Subject::Show(show), Subject::Recap(campaign.shows.tour()[0])];
        for pc in campaign.troupe.iter().filter(|one| one.is_in_the_party()) {
            let id = || pc.id.clone();
            subjects.extend([
                Subject::Sheet(id()),
                Subject::SpellCards(id()),
                Subject::PhoneCard(show, id()),
            ]);
        }
        for (subject, &paper) in itertools::iproduct!(&subjects, Paper::ALL) {
            let parts = [Part::Summary, Part::CueCards, Part::Poster].into();
            let options = Options { paper, parts, act_pages: true };
            let pages = subject.lay_out(&campaign, &options, &Cancel::default()).unwrap();
            assert_eq!(pages.warning, None);
            let (width, height) = pages.size;
            for (words, [left, right, baseline, size]) in runs(&pages) {
                let is_inside = left >= 12.0 && right <= width - 12.0 && baseline <= height - 12.0;
                assert!(is_inside && size >= 9.0, "“{words}” in {subject:?}: {left}, {baseline}");
            }
        }
    }
}

#[test]
fn a_row_taller_than_a_page_loses_no_line() {
    let column =
        |name: &str, lines| Cell::new(1.0, (0..lines).map(|line| text(format!("{name}{line}"))));
    let nested = Cell::new(1.0, [Row::ruled([column("inner", 200)])]);
    let pages =
        laid_out(vec![Row::ruled([column("left", 150), nested]).into(), text("end").into()]);
    let count = |name| runs(&pages).iter().filter(|(words, _)| words.starts_with(name)).count();
    assert_eq!(["left", "inner", "end"].map(count), [150, 200, 1]);
    assert_eq!((pages.pages.len(), count(", continued")), (3, 2));
}

#[test]
fn lines_to_write_on_never_start_a_page() {
    assert_eq!(laid_out(vec![text("Notes").into(), Block::Lines(500)]).pages.len(), 1);
}

#[test]
fn a_title_shrinks_before_it_is_cut_short() {
    let title =
        |words| laid_out(vec![styled(Style::TITLE, "Word ".repeat(words)).within_lines(1).into()]);
    let (long, endless) = (title(12), title(500));
    let [(whole, [.., size])] = runs(&long)[..] else { panic!("one line") };
    assert!(whole.matches("Word").count() == 12 && size < Style::TITLE.size);
    assert!(runs(&endless).last().unwrap().0.ends_with('…'));
}

#[test]
fn a_short_section_at_the_foot_of_a_cell_is_printed() {
    let pages = laid_out(vec![
        Row::plain([Cell::new(1.0, Block::headed("Heading", [text("end")]))]).into(),
    ]);
    assert_eq!(runs(&pages).len(), 2);
}
