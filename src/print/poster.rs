//! A playbill to pin up, with nothing of the rules.

use std::sync::Arc;

use super::{
    block::Section,
    ornament::{big_top, bunting, marquee, ribbon, star, sunburst},
    page::{Area, Mark, Page},
    paper::Paper,
    paragraph::{Paragraph, styled},
    style::{Ink, Style},
};
use crate::{
    campaign::{Campaign, Pictured, Playbill},
    rules::{
        circus::{Act, Member},
        words::list,
    },
};

const MARGIN: f32 = 22.0;
const TITLE_HEIGHT: f32 = 72.0;
const LEAST_SCENE: f32 = 250.0;
/// The most height for an act whose billing is 1.
const MOST_FOR_AN_ACT: f32 = 90.0;

pub(super) fn poster(campaign: &Campaign, playbill: &Playbill, paper: Paper) -> Section {
    let mut poster = Poster { campaign, marks: Page::new(), lettering: Vec::new() };
    let (border, mut rest) = marquee(Area::of_size(paper.size()).inset(MARGIN, MARGIN));
    poster.marks.extend(border);
    poster.town_and_date(rest.cut_bottom(42.0), &playbill.town_and_date);
    if !playbill.roles.is_empty() {
        poster.roles(rest.cut_bottom(32.0), playbill);
    }
    let billing: f32 = playbill.acts.iter().map(|(act, _)| billing_of(*act).1).sum();
    let unit = ((rest.height - LEAST_SCENE - TITLE_HEIGHT) / billing).min(MOST_FOR_AN_ACT);
    poster.scene(rest.cut_top(rest.height - TITLE_HEIGHT - unit * billing), &playbill.circus);
    let title = rest.cut_top(TITLE_HEIGHT).inset(16.0, 0.0);
    poster.shadowed(title, &playbill.title, Style::TITLE.sized(58.0), Ink::Gold);
    for (act, members) in &playbill.acts {
        poster.act(rest.cut_top(unit * billing_of(*act).1), *act, members);
    }
    Section::Artwork { marks: poster.marks, lettering: poster.lettering }
}

/// How an act is announced, and its share of the bill's height.
fn billing_of(act: Act) -> (&'static str, f32) {
    match act {
        Act::Opener => ("TO OPEN THE SHOW", 1.0),
        Act::BuildUp => ("MARVEL AT", 1.1),
        Act::BigNumber => ("THE STAR ATTRACTION", 1.45),
        Act::Finale => ("AND IN A GRAND FINALE", 1.25),
    }
}

struct Poster<'a> {
    campaign: &'a Campaign,
    marks: Page,
    lettering: Vec<(Area, Paragraph)>,
}

impl Poster<'_> {
    fn letter(&mut self, area: Area, words: &str, style: Style) {
        self.lettering.push((area, styled(style, words).centred()));
    }

    fn shadowed(&mut self, area: Area, words: &str, style: Style, shadow: Ink) {
        let words = words.to_uppercase();
        self.letter(Area { x: area.x + 1.8, y: area.y + 1.8, ..area }, &words, style.inked(shadow));
        self.letter(area, &words, style);
    }

    /// Says whether there is one.
    fn portrait(&mut self, of: Pictured, (x, y): (f32, f32), radius: f32) -> bool {
        let Some(portrait) = self.campaign.portraits.get(&of).cloned() else { return false };
        self.marks.extend([
            Mark::Disc { x, y, radius, ink: Ink::Red },
            Mark::Disc { x, y, radius: radius - 1.5, ink: Ink::Gold },
            Mark::Portrait { x, y, radius: radius - 3.5, of, portrait },
        ]);
        true
    }

    /// The circus's name over its tent.
    fn scene(&mut self, mut area: Area, circus: &str) {
        let band = area.cut_bottom(26.0);
        area.height += band.height / 2.0;
        let name = area.cut_top(70.0);
        self.marks.extend(sunburst(area));
        let width = (area.height * 1.75).min(area.width * 0.8);
        let tent = area.inset((area.width - width) / 2.0, 0.0);
        let tent = Area { y: area.bottom() - width / 1.85, height: width / 1.85, ..tent };
        let peak = (tent.centre().0, tent.y + tent.height * 0.17);
        for x in [area.x, area.right()] {
            self.marks.extend(bunting(peak, (x, peak.1 + 6.0)));
        }
        self.marks.extend(big_top(tent));
        self.portrait(Pictured::Circus, (peak.0, tent.y + tent.height * 0.62), tent.height * 0.27);

        self.marks.push(name.filled(Ink::Blue));
        let style = Style::TITLE.sized(46.0).inked(Ink::Cream);
        self.shadowed(name.inset(14.0, 3.0), circus, style, Ink::Red);
        let band = band.inset(band.width * 0.28, 0.0);
        self.marks.extend(ribbon(band));
        self.letter(band, "PROUDLY PRESENTS", style.sized(15.0));
    }

    /// The Big Number is set light on dark.
    fn act(&mut self, mut area: Area, act: Act, members: &[Arc<Member>]) {
        let is_top_billed = act == Act::BigNumber;
        area = area.inset(0.0, 2.0);
        let (announcement, name, trick) = if is_top_billed {
            self.marks.push(area.filled(Ink::Red));
            self.marks.extend(area.inset(4.0, 4.0).outlined(1.0, Ink::Gold));
            area = area.inset(0.0, 7.0);
            (Ink::Gold, Ink::White, Ink::Cream)
        } else {
            (Ink::Red, Ink::Blue, Ink::Black)
        };
        area = area.inset(14.0, 0.0);
        let line = area.cut_top(14.0);
        self.letter(line, billing_of(act).0, Style::HEADING.sized(10.5).inked(announcement));
        let (centre, y) = line.centre();
        for side in [-1.0, 1.0] {
            self.marks.extend(star((centre + side * 86.0, y), 5.0, announcement));
            if !is_top_billed {
                let width = line.width / 2.0 - 98.0;
                let x = centre + side * (98.0 + width / 2.0) - width / 2.0;
                self.marks.push(Area { x, y, width, height: 1.0 }.filled(announcement));
            }
        }
        let size = if is_top_billed { 42.0 } else { [26.0, 19.5, 17.5][members.len() - 1] };
        let name = Style::HEADING.sized(size).inked(name);
        for (member, place) in members.iter().zip(area.grid(members.len(), 1)) {
            if place.x > area.x {
                self.marks.push(Area { width: 1.0, ..place.inset(0.0, 7.0) }.filled(announcement));
            }
            let trick = Style::BOLD.sized(if is_top_billed { 14.0 } else { 11.0 }).inked(trick);
            self.performer(place.inset(6.0, 0.0), member, name, trick);
        }
    }

    fn performer(&mut self, mut area: Area, member: &Member, name: Style, trick: Style) {
        let radius = (area.height / 2.0).min(area.width * 0.17);
        let pictured = Pictured::Performer(member.id.clone());
        if self.portrait(pictured, (area.x + radius, area.centre().1), radius) {
            let taken = 2.0 * radius + 4.0;
            // Someone who has the line to themselves stays in the middle of it.
            let sides = if area.width > 400.0 { 2.0 } else { 1.0 };
            area = Area { x: area.x + taken, width: area.width - sides * taken, ..area };
        }
        let words = styled(name, &member.name).then("\n", styled(trick, member.trick_name()));
        self.lettering.push((area, words.centred()));
    }

    fn roles(&mut self, area: Area, playbill: &Playbill) {
        let roles = playbill.roles.iter().map(|(role, who)| format!("{} as {role}", who.name));
        let words = format!("With {}", list(roles));
        self.letter(area.inset(16.0, 2.0), &words, Style::HEADING.sized(12.0).inked(Ink::Red));
    }

    fn town_and_date(&mut self, area: Area, words: &str) {
        self.marks.push(area.filled(Ink::Blue));
        for x in [area.x + 24.0, area.right() - 24.0] {
            self.marks.extend(star((x, area.centre().1), 12.0, Ink::Gold));
        }
        let words = if words.is_empty() { "Come one, come all!" } else { words };
        let style = Style::TITLE.sized(25.0).inked(Ink::Gold);
        self.letter(area.inset(44.0, 3.0), &words.to_uppercase(), style);
    }
}
