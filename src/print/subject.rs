use super::{
    act_pages::act_pages,
    block::Printout,
    cue_cards,
    encounter::encounter,
    events::events,
    options::{Options, Part},
    page::Pages,
    pdf::{self, Pdf},
    poster::poster,
    recap::recap,
    sheet::{sheet, spell_cards},
    summary::summary,
};
use crate::{
    campaign::{Campaign, CueCard, EncounterId, ShowId},
    rules::{circus::PerformerId, forecast::Forecaster, odds::Cancel, refuse},
};

/// What can be printed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    /// The chosen parts of this show.
    Show(ShowId),
    /// One PC's part in a show, for a phone.
    PhoneCard(ShowId, PerformerId),
    /// How the finished show went.
    Recap(ShowId),
    Sheet(PerformerId),
    SpellCards(PerformerId),
    Encounter(EncounterId),
}

impl Subject {
    /// A show's parts until it is finished, and then its recap.
    pub(crate) fn of_show(campaign: &Campaign, show_id: ShowId) -> Option<Self> {
        let is_finished = campaign.shows.get(show_id).ok()?.verdict().is_some();
        Some(if is_finished { Self::Recap(show_id) } else { Self::Show(show_id) })
    }

    pub(crate) fn describe(&self, campaign: &Campaign) -> String {
        let name = |show_id| campaign.shows.get(show_id).map_or("a show", |show| &show.name);
        match self {
            Self::Show(show) | Self::PhoneCard(show, _) => name(*show).into(),
            Self::Recap(show) => format!("The recap of {}", name(*show)),
            Self::Sheet(id) | Self::SpellCards(id) => campaign.troupe.name_of(id),
            Self::Encounter(id) => {
                campaign.encounters.get(*id).map_or("an encounter", |one| &one.name).into()
            }
        }
    }

    /// The forms that the same show or character can take, each with its name.
    pub(crate) fn forms(&self, campaign: &Campaign) -> Vec<(Self, &'static str)> {
        match self {
            Self::Show(show) | Self::PhoneCard(show, _) => {
                let first =
                    campaign.troupe.iter().find(|one| one.is_in_the_party()).map(|pc| &pc.id);
                let who = if let Self::PhoneCard(_, who) = self { Some(who) } else { first };
                let phone = who.map(|who| (Self::PhoneCard(*show, who.clone()), "For a phone"));
                [(Self::Show(*show), "On paper")].into_iter().chain(phone).collect()
            }
            Self::Sheet(id) | Self::SpellCards(id) => vec![
                (Self::Sheet(id.clone()), "Play sheet"),
                (Self::SpellCards(id.clone()), "Spell cards"),
            ],
            Self::Recap(_) | Self::Encounter(_) => Vec::new(),
        }
    }

    /// As a message, for a subject that has one.
    pub(crate) fn for_chat(&self, campaign: &Campaign) -> Option<String> {
        let Self::PhoneCard(show, who) = self else { return None };
        Some(CueCard::for_chat(&cards_of(campaign, *show, who).ok()?))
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
        let performer = |id| campaign.troupe.get(id).ok_or("They have left the circus.");
        let printout = match self {
            Self::Show(show_id) => parts(campaign, *show_id, options, cancel)?,
            Self::PhoneCard(show_id, who) => {
                let cards = cards_of(campaign, *show_id, who)?;
                let title = format!("{}, {}", cards[0].who.name, campaign.shows[*show_id].name);
                let sections =
                    cards.iter().map(|card| cue_cards::for_a_phone(campaign, card)).collect();
                return Ok(Printout { title, sections }.lay_out(cue_cards::PHONE));
            }
            Self::Recap(show_id) => {
                let finished =
                    campaign.for_players().recap(*show_id).ok_or("The show is not finished.")?;
                recap(campaign, &finished.with_forecast(campaign, cancel))
            }
            Self::Sheet(id) => sheet(campaign, performer(id)?),
            Self::Encounter(id) => encounter(campaign, *id)?,
            Self::SpellCards(id) => {
                let performer = performer(id)?;
                let caster = campaign
                    .caster(performer)
                    .filter(|_| !performer.creature.sheet.spells.is_empty());
                spell_cards(
                    &caster.ok_or_else(|| format!("{} has no spells.", performer.creature.name))?,
                )
            }
        };
        Ok(printout.lay_out(options.paper.size()))
    }
}

/// An empty bill still prints, as a form to fill in, but a plan that breaks the rules does not.
fn may_print(campaign: &Campaign, show_id: ShowId) -> Result<(), String> {
    campaign.shows.get(show_id)?;
    let resolved = campaign.resolve(show_id);
    if !resolved.faults.is_empty() {
        resolved.legal().map_err(|error| error.to_string())?;
    }
    Ok(())
}

/// At least one.
fn cards_of(
    campaign: &Campaign,
    show_id: ShowId,
    who: &PerformerId,
) -> Result<Vec<CueCard>, String> {
    may_print(campaign, show_id)?;
    let mut cards = campaign.for_players().cue_cards(show_id);
    cards.retain(|card| card.who.id == *who);
    let name = campaign.troupe.name_of(who);
    refuse(
        cards.is_empty(),
        format!("A card is for a PC who will be at the show, and {name} is not one."),
    )?;
    Ok(cards)
}

fn parts(
    campaign: &Campaign,
    show_id: ShowId,
    options: &Options,
    cancel: &Cancel,
) -> Result<Printout, String> {
    refuse(options.parts.is_empty() && !options.act_pages, "Choose something to print.")?;
    may_print(campaign, show_id)?;
    let (resolved, circus) = (&campaign.resolve(show_id), campaign.circus(show_id));
    let forecaster = &Forecaster::new(&circus, cancel);
    let mut sections = Vec::new();
    let wants = |part| options.parts.contains(&part);
    if wants(Part::Summary) {
        sections.push(summary(campaign, resolved, forecaster));
    }
    if wants(Part::Events) {
        sections.push(events(resolved, forecaster));
    }
    if options.act_pages {
        sections.extend(act_pages(campaign, resolved));
    }
    if wants(Part::CueCards) {
        let cards = campaign.for_players().cue_cards(show_id);
        sections.extend((!cards.is_empty()).then(|| cue_cards::to_cut_out(campaign, &cards)));
    }
    if wants(Part::Poster) {
        sections.push(poster(campaign, &campaign.for_players().playbill(resolved), options.paper));
    }
    let why_not = if options.act_pages {
        "No one is on the bill, so no act has a page."
    } else {
        "Cue cards are for PCs, and none will be at this show."
    };
    refuse(sections.is_empty(), why_not)?;
    Ok(Printout { title: resolved.show.name.clone(), sections })
}
