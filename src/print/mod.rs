//! Campaign → PDF. A [`Subject`] becomes blocks, the blocks become [`Pages`], and those are drawn
//! as a PDF or as a preview. A [`Spreadsheet`] becomes CSV.

mod act_pages;
mod block;
mod cue_cards;
mod encounter;
mod events;
mod fonts;
mod layout;
mod options;
mod ornament;
mod page;
mod paper;
mod paragraph;
mod pdf;
mod poster;
mod recap;
mod sheet;
mod spreadsheet;
mod style;
mod subject;
mod summary;
#[cfg(test)]
mod tests;

pub(crate) use self::{
    options::{Options, Part},
    page::{Mark, Page, Pages},
    paper::Paper,
    pdf::Pdf,
    spreadsheet::Spreadsheet,
    style::{Ink, Typeface},
    subject::Subject,
};
