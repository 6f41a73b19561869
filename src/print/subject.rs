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
    campaign::{Campaign, ShowId},
    rules::{circus::PerformerId, forecast::Forecaster, odds::Cancel, refuse},
};

/// What can be printed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    /// The chosen parts of this show.
    Show(ShowId),
    /// How the finished show went.
    Recap(ShowId),
    Sheet(PerformerId),
}

impl Subject {
    /// A show's parts until it is finished, and then its recap.
    pub(crate) fn of_show(campaign: &Campaign, show_id: ShowId) -> Option<Self> {
        let is_finished = campaign.shows.get(show_id).ok()?.verdict().is_some();
        Some(if is_finished { Self::Recap(show_id) } else { Self::Show(show_id) })
    }

    pub(crate) fn describe(&self, campaign: &Campaign) -> String {
        let name =
            |show_id: ShowId| campaign.shows.get(show_id).map_or("a show", |show| &show.name);
        match self {
            Self::Show(show) => name(*show).into(),
            Self::Recap(show) => format!("The recap of {}", name(*show)),
            Self::Sheet(id) => format!("The sheet of {}", campaign.troupe.name_of(id)),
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
                sheet(campaign, campaign.troupe.get(id).ok_or("They have left the circus.")?)
            }
            Self::Recap(show_id) => {
                let finished =
                    campaign.for_players().recap(*show_id).ok_or("The show is not finished.")?;
                recap(campaign, &finished.with_forecast(campaign, cancel))
            }
            Self::Show(show_id) => parts(campaign, *show_id, options, cancel)?,
        };
        Ok(printout.lay_out(options.paper))
    }
}

fn parts(
    campaign: &Campaign,
    show_id: ShowId,
    options: &Options,
    cancel: &Cancel,
) -> Result<Printout, String> {
    campaign.shows.get(show_id)?;
    refuse(options.parts.is_empty() && !options.act_pages, "Choose something to print.")?;
    let resolved = &campaign.resolve(show_id);
    // An empty bill still prints, as a form to fill in.
    if !resolved.faults.is_empty() {
        resolved.legal().map_err(|error| error.to_string())?;
    }
    let circus = campaign.circus(show_id);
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
        sections.push(poster(campaign, &campaign.for_players().playbill(resolved)));
    }
    refuse(sections.is_empty(), "Cue cards are for PCs, and none will be at this show.")?;
    Ok(Printout { title: resolved.show.name.clone(), sections })
}
