//! `bigtop print`.

use std::path::PathBuf;

use clap::Args;

use super::{CommandResult, WhichShow, keyword, load, output::Output, warn};
use crate::{
    campaign::{Campaign, EncounterId},
    print::{Options, Paper, Part, Subject},
    rules::circus::PerformerId,
};

#[derive(Args)]
pub(in crate::app) struct Printing {
    #[command(flatten)]
    show: WhichShow,
    #[arg(long, default_value = "a4", value_parser = keyword::<Paper>(), ignore_case = true)]
    paper: Paper,
    /// Add a page for each act, to run it from
    #[arg(long, conflicts_with = "instead")]
    act_pages: bool,
    /// What to print; give it again for more
    #[arg(
        long = "part",
        value_name = "PART",
        default_value = "summary",
        conflicts_with = "instead"
    )]
    #[arg(value_parser = keyword::<Part>(), ignore_case = true)]
    parts: Vec<Part>,
    /// Print this PC's cue card, in a phone's shape
    #[arg(long, value_name = "WHO", group = "instead")]
    phone: Option<String>,
    /// Print this character's play sheet
    #[arg(long, value_name = "WHO", group = "instead")]
    sheet: Option<String>,
    /// Print this character's spell cards
    #[arg(long, value_name = "WHO", group = "instead")]
    spell_cards: Option<String>,
    /// Print the GM's page for this encounter
    #[arg(long, value_name = "NAME", group = "instead")]
    encounter: Option<String>,
    /// The PDF to write
    #[arg(short, long)]
    output: PathBuf,
}

impl Printing {
    pub(super) fn run(self) -> CommandResult {
        let output = Output::new(&self.show.file, &self.output);
        let campaign = load(&self.show.file)?;
        let show = || campaign.shows.find(self.show.show.as_deref());
        let subject = match (&self.phone, &self.sheet, &self.spell_cards, &self.encounter) {
            (Some(who), ..) => Subject::PhoneCard(show()?, find(&campaign, who)?),
            (_, Some(who), ..) => Subject::Sheet(find(&campaign, who)?),
            (.., Some(who), _) => Subject::SpellCards(find(&campaign, who)?),
            (.., Some(name)) => Subject::Encounter(find_encounter(&campaign, name)?),
            _ => Subject::Show(show()?),
        };
        let parts = self.parts.into_iter().collect();
        let options = Options { paper: self.paper, parts, act_pages: self.act_pages };
        let pdf = subject.render(&campaign, &options)?;
        if let Some(warning) = &pdf.warning {
            warn(warning);
        }
        output.write(&pdf.bytes)
    }
}

/// By their id, or else by their name in any case.
fn find(campaign: &Campaign, who: &str) -> Result<PerformerId, String> {
    if let Some(performer) = campaign.troupe.get(&who.into()) {
        return Ok(performer.id.clone());
    }
    let name = who.trim().to_lowercase();
    let mut named = campaign.troupe.iter().filter(|one| one.creature.name.to_lowercase() == name);
    match (named.next(), named.next()) {
        (Some(only), None) => Ok(only.id.clone()),
        (Some(one), Some(_)) => {
            Err(format!("Several are called “{who}”. Give an id, such as “{}”.", one.id))
        }
        (None, _) => Err(format!("No one has the name or the id “{who}”.")),
    }
}

/// Of several with the name, the latest.
fn find_encounter(campaign: &Campaign, name: &str) -> Result<EncounterId, String> {
    let wanted = name.trim().to_lowercase();
    let found = campaign.encounters.iter().rfind(|(_, one)| one.name.to_lowercase() == wanted);
    found.map(|(id, _)| id).ok_or_else(|| format!("No encounter is called “{name}”."))
}
