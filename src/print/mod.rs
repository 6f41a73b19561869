//! Campaign → PDF. A printout is a list of [`Block`]s, and [`pdf::render`] is the one way to paper.

mod block;
mod fonts;
mod layout;
mod pdf;
mod recap;
mod sheet;
mod show;

use serde::{Deserialize, Serialize};

use self::block::Block;
use crate::{
    campaign::Campaign,
    rules::{circus::PerformerId, keywords},
};

keywords! {
    #[derive(Default)]
    pub(crate) enum Paper: "a paper size" {
        #[default]
        A4 = "a4", "A4";
        Letter = "letter", "Letter";
    }
}

impl Paper {
    /// Width and height in points.
    fn size(self) -> (f32, f32) {
        match self {
            Self::A4 => (595.28, 841.89),
            Self::Letter => (612.0, 792.0),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Options {
    pub(crate) paper: Paper,
    /// Whether a show's summary is followed by a page for each act.
    pub(crate) act_pages: bool,
}

/// What can be printed.
#[derive(Clone, Debug)]
pub(crate) enum Subject {
    /// The act summaries of the show with this index.
    Summary(usize),
    /// How the finished show with this index went.
    Recap(usize),
    Sheet(PerformerId),
}

impl Subject {
    /// A show's summary until it is finished, and then its recap.
    pub(crate) fn of_show(campaign: &Campaign, index: usize) -> Option<Self> {
        Some(
            campaign
                .shows
                .get(index)?
                .verdict()
                .map_or(Self::Summary(index), |_| Self::Recap(index)),
        )
    }

    pub(crate) fn describe(&self, campaign: &Campaign) -> String {
        let name = |index: usize| campaign.shows.get(index).map_or("a show", |show| &show.name);
        match self {
            Self::Summary(show) => format!("The act summaries of {}", name(*show)),
            Self::Recap(show) => format!("The recap of {}", name(*show)),
            Self::Sheet(id) => format!("The sheet of {}", campaign.name_of(id)),
        }
    }

    pub(crate) fn render(&self, campaign: &Campaign, options: Options) -> Result<Pdf, String> {
        let printout = match self {
            Self::Sheet(id) => {
                sheet::sheet(campaign, campaign.performer(id).ok_or("They have left the circus.")?)
            }
            Self::Recap(index) => {
                recap::recap(campaign, campaign.recap(*index).ok_or("The show is not finished.")?)
            }
            Self::Summary(index) if *index >= campaign.shows.len() => {
                return Err("The show is gone.".into());
            }
            Self::Summary(index) => {
                show::summary(campaign, &campaign.resolve(*index), options.act_pages)
                    .map_err(|error| error.to_string())?
            }
        };
        pdf::render(&printout, options.paper)
    }
}

/// Something to print, on any paper.
struct Printout {
    title: String,
    sections: Vec<Section>,
}

/// Blocks that start on a fresh page.
struct Section {
    blocks: Vec<Block>,
    /// Whether to shrink the type, within reason, to keep to that page.
    one_page: bool,
}

pub(crate) struct Pdf {
    pub(crate) title: String,
    pub(crate) bytes: Vec<u8>,
    /// Names the characters that the fonts lack.
    pub(crate) warning: Option<String>,
}
