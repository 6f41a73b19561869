//! The subcommands: thin ways to the same rules, with no window.

mod characters;
mod library;
mod outlook;
mod output;
mod planning;
mod printing;
mod shows;

use std::path::PathBuf;

use clap::{
    Args, Parser, Subcommand,
    builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser},
};

use self::output::Output;
use super::terminal;
use crate::{
    campaign::{Campaign, ResolvedShow, ShowId, Side},
    rules::{Keyword, odds::Goal, outlook::Outlook},
};

/// Whatever went wrong, as a message for the user.
type CommandResult<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Plans, plays and prints the shows of a Pathfinder 2e travelling circus.
#[derive(Parser)]
#[command(name = "bigtop", version, args_conflicts_with_subcommands = true)]
pub(super) struct Arguments {
    /// The campaign to open in the window
    pub(super) file: Option<PathBuf>,
    #[command(subcommand)]
    pub(super) command: Option<CliCommand>,
}

#[derive(Subcommand)]
pub(super) enum CliCommand {
    /// List a campaign file's errors and warnings
    Check { file: PathBuf },
    /// Print a show's exact odds, counting all that is still to be rolled
    Odds {
        #[command(flatten)]
        show: WhichShow,
        /// Play as well as possible for this goal, not by the plan
        #[arg(long, value_name = "GOAL", value_parser = keyword::<Goal>(), ignore_case = true)]
        best_play: Option<Goal>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Print a show's odds with its mean profit, and what each event would do to them
    Forecast {
        #[command(flatten)]
        show: WhichShow,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Write the campaign with the week and line-up that have the best forecast found
    Plan {
        #[command(flatten)]
        show: WhichShow,
        /// The chance of a good show, or the mean profit
        #[arg(long, value_parser = keyword::<planning::WeekGoal>(), ignore_case = true)]
        goal: planning::WeekGoal,
        /// Take only plans with this chance of a good show, from 0 to 1
        #[arg(long, value_name = "CHANCE", value_parser = planning::chance)]
        at_least: Option<f64>,
        /// Put half of the PCs on the bill, starting with those who have waited the longest
        #[arg(long)]
        take_turns: bool,
        /// The campaign to write
        #[arg(short, long)]
        output: PathBuf,
    },
    /// Roll what is still open of the week, and the whole show by its plan
    Play {
        #[command(flatten)]
        show: WhichShow,
        /// The same seed gives the same dice
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        /// Print JSON
        #[arg(long)]
        json: bool,
        /// Write the campaign here, with the show finished
        #[arg(short, long)]
        output: Option<PathBuf>,
    },
    /// Print the season's likely gold and Prestige, and what each permanent upgrade would bring
    Outlook {
        /// The campaign
        file: PathBuf,
        /// How many shows to look ahead, up to 60
        #[arg(long, value_name = "N", default_value_t = Outlook::USUAL_SHOWS)]
        #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=Outlook::MOST_SHOWS as u64))]
        shows: usize,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Write a show's summary, its other parts or a character's sheet as a PDF
    Print(printing::Printing),
    /// Print the totals of a Pathbuilder or Foundry export
    Sheet {
        /// The export
        file: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Add or update characters in a campaign
    Import {
        /// The campaign
        file: PathBuf,
        /// Pathbuilder, Foundry or Bigtop character files
        #[arg(required = true, value_name = "EXPORT")]
        exports: Vec<PathBuf>,
        /// Whose change stands where both have changed a value, and the two do not add up
        #[arg(long, value_name = "SIDE", value_parser = side(), ignore_case = true)]
        keep: Option<Side>,
    },
    /// Say what this user's library of published spells, feats, gear and creatures holds
    Library {
        /// The json-assets.zip of Foundry VTT's pf2e system, to take as the library
        zip: Option<PathBuf>,
        /// Remove the library
        #[arg(long, conflicts_with = "zip")]
        remove: bool,
    },
}

impl CliCommand {
    pub(super) fn run(self) -> CommandResult {
        match self {
            Self::Sheet { file, json } => characters::sheet(&file, json),
            Self::Import { file, exports, keep } => characters::import(&file, &exports, keep),
            Self::Library { zip, remove } => library::library(zip.as_deref(), remove),
            Self::Outlook { file, shows, json } => outlook::outlook(&file, shows, json),
            Self::Check { file } => shows::check(&file),
            Self::Odds { show, best_play, json } => shows::odds(&show, best_play, json),
            Self::Forecast { show, json } => planning::forecast(&show, json),
            Self::Plan { show, goal, at_least, take_turns, output } => {
                planning::plan(&show, goal, at_least, take_turns, &output)
            }
            Self::Play { show, seed, json, output } => {
                shows::play(&show, seed, json, output.as_deref())
            }
            Self::Print(printing) => printing.run(),
        }
    }
}

#[derive(Args)]
pub(super) struct WhichShow {
    /// The campaign
    file: PathBuf,
    /// The show's name [default: the first not yet performed]
    #[arg(long, value_name = "NAME")]
    show: Option<String>,
}

impl WhichShow {
    /// The campaign, and the show with its id.
    fn open(&self) -> CommandResult<(Campaign, ShowId, ResolvedShow)> {
        let campaign = load(&self.file)?;
        let show_id = campaign.shows.find(self.show.as_deref())?;
        let resolved = campaign.resolve(show_id);
        Ok((campaign, show_id, resolved))
    }
}

fn keyword<T: Keyword + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::ALL.iter().map(|word| word.key()))
        .try_map(|key| T::parse(&key).ok_or("unknown value"))
}

fn side() -> impl TypedValueParser<Value = Side> {
    PossibleValuesParser::new([Side::Ours.key(), Side::Theirs.key()])
        .try_map(|key| Side::parse(&key).ok_or("unknown value"))
}

fn load(file: &std::path::Path) -> CommandResult<Campaign> {
    let (campaign, warnings) = Campaign::load(file)?;
    warnings.iter().for_each(|warning| warn(warning));
    Ok(campaign)
}

fn warn(message: &str) {
    terminal::message(format_args!("warning: {message}"));
}

fn report(text: impl std::fmt::Display) -> CommandResult {
    Ok(terminal::result(text)?)
}
