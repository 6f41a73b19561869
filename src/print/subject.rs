use super::{
    act_pages::act_pages,
    block::Printout,
    cue_cards::cue_cards,
    events::events,
    options::{Options, Part},
    page::Pages,
    pdf::{self, Pdf},
    poster::poster,
    recap::recap,
    sheet::sheet,
    summary::summary,
};
use crate::{
    campaign::Campaign,
    rules::{circus::PerformerId, forecast::Forecaster, odds::Cancel, refuse},
};

/// What can be printed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    /// The chosen parts of the show with this index.
    Show(usize),
    /// How the finished show with this index went.
    Recap(usize),
    Sheet(PerformerId),
}

impl Subject {
    /// A show's parts until it is finished, and then its recap.
    pub(crate) fn of_show(campaign: &Campaign, index: usize) -> Option<Self> {
        let is_finished = campaign.shows.get(index)?.verdict().is_some();
        Some(if is_finished { Self::Recap(index) } else { Self::Show(index) })
    }

    pub(crate) fn describe(&self, campaign: &Campaign) -> String {
        let name = |index: usize| campaign.shows.get(index).map_or("a show", |show| &show.name);
        match self {
            Self::Show(show) => name(*show).into(),
            Self::Recap(show) => format!("The recap of {}", name(*show)),
            Self::Sheet(id) => format!("The sheet of {}", campaign.name_of(id)),
        }
    }

    pub(crate) fn render(&self, campaign: &Campaign, options: &Options) -> Result<Pdf, String> {
        pdf::render(self.lay_out(campaign, options, &Cancel::default())?)
    }

    pub(crate) fn lay_out(
        &self,
        campaign: &Campaign,
        options: &Options,
        cancel: &Cancel,
    ) -> Result<Pages, String> {
        let printout = match self {
            Self::Sheet(id) => {
                sheet(campaign, campaign.performer(id).ok_or("They have left the circus.")?)
            }
            Self::Recap(index) => {
                let finished = campaign.recap(*index).ok_or("The show is not finished.")?;
                recap(campaign, &finished.with_forecast(cancel))
            }
            Self::Show(index) => parts(campaign, *index, options, cancel)?,
        };
        Ok(printout.lay_out(options.paper))
    }
}

fn parts(
    campaign: &Campaign,
    index: usize,
    options: &Options,
    cancel: &Cancel,
) -> Result<Printout, String> {
    refuse(index >= campaign.shows.len(), "The show is gone.")?;
    refuse(options.parts.is_empty() && !options.act_pages, "Choose something to print.")?;
    let resolved = &campaign.resolve(index);
    // An empty bill still prints, as a form to fill in.
    if !resolved.faults.is_empty() {
        resolved.legal().map_err(|error| error.to_string())?;
    }
    let circus = campaign.circus(index);
    let forecaster = &Forecaster::new(&circus, cancel);
    let mut sections = Vec::new();
    let wants = |part| options.parts.contains(&part);
    if wants(Part::Summary) {
        sections.push(summary(campaign, resolved, forecaster));
    }
    if options.act_pages {
        sections.extend(act_pages(campaign, resolved));
    }
    if wants(Part::Events) {
        sections.push(events(campaign, resolved, forecaster));
    }
    if wants(Part::CueCards) {
        sections.extend(cue_cards(campaign, resolved));
    }
    if wants(Part::Poster) {
        sections.push(poster(campaign, &campaign.playbill(resolved)));
    }
    refuse(sections.is_empty(), "Cue cards are for PCs, and none will be at this show.")?;
    Ok(Printout { title: resolved.show.name.clone(), sections })
}
