//! Campaign → PDF. A [`Subject`] becomes blocks, the blocks become [`Pages`], and those are drawn
//! as a PDF or as a preview. A [`Spreadsheet`] becomes CSV.

mod act_pages;
mod block;
mod cue_cards;
mod events;
mod fonts;
mod layout;
mod lines;
mod options;
mod page;
mod paper;
mod pdf;
mod poster;
mod recap;
mod sheet;
mod spreadsheet;
mod subject;
mod summary;

pub(crate) use self::{
    block::{Ink, Typeface},
    options::{Options, Part},
    page::{Mark, Page, Pages},
    paper::Paper,
    pdf::Pdf,
    spreadsheet::Spreadsheet,
    subject::Subject,
};
