//! The ledger and the shows as CSV.

use csv::{QuoteStyle, Terminator, WriterBuilder};

use crate::{
    campaign::Campaign,
    rules::{
        Keyword,
        circus::{Act, Show},
        keywords,
        words::join,
    },
};

/// Without it, Excel reads UTF-8 as the system's own code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

keywords! {
    pub(crate) enum Spreadsheet: "a spreadsheet" {
        Ledger = "ledger", "ledger";
        Shows = "shows", "shows";
    }
}

impl Spreadsheet {
    pub(crate) fn title(self, campaign: &Campaign) -> String {
        format!("{} {self}", campaign.name)
    }

    pub(crate) fn render(self, campaign: &Campaign) -> Vec<u8> {
        let rows = match self {
            Self::Ledger => ledger(campaign),
            Self::Shows => shows(campaign),
        };
        // Quoted text stays one cell in a spreadsheet that splits at semicolons too.
        let mut csv = WriterBuilder::new()
            .quote_style(QuoteStyle::NonNumeric)
            .terminator(Terminator::CRLF)
            .from_writer(Vec::from(BYTE_ORDER_MARK));
        for row in rows {
            csv.write_record(row).expect("the rows are equally long, and go to memory");
        }
        csv.into_inner().expect("they go to memory")
    }
}

fn ledger(campaign: &Campaign) -> Vec<Vec<String>> {
    let headings = ["Shows played", "Line", "Gold", "Balance", "Prestige", "Total Prestige"];
    let mut rows = vec![headings.map(String::from).to_vec()];
    for line in campaign.books().postings() {
        rows.push(vec![
            line.shows_played.to_string(),
            text(&line.note),
            line.gold.in_gold().to_string(),
            line.gold_after.in_gold().to_string(),
            line.prestige.to_string(),
            line.prestige_after.to_string(),
        ]);
    }
    rows
}

const RESULT_HEADINGS: [&str; 7] =
    ["Excitement", "Anticipation", "Payout", "Spent", "Profit", "Prestige gained", "Injured"];

fn shows(campaign: &Campaign) -> Vec<Vec<String>> {
    let headings = ["Number", "Show", "Town", "Date", "Result"].into_iter().chain(RESULT_HEADINGS);
    let headings = headings.chain(Act::all().map(Act::label)).chain(["Notes"]);
    let mut rows = vec![headings.map(String::from).collect()];
    for (place, show_id) in campaign.shows.tour().into_iter().enumerate() {
        let show = &campaign.shows[show_id];
        let mut row = vec![(place + 1).to_string()];
        row.extend([&show.name, &show.town, &show.date].map(|words| text(words)));
        row.push(show.standing());
        row.extend(result(campaign, show).unwrap_or_default());
        for act in Act::all() {
            let slots = act.slots().iter().filter_map(|slot| show.slot(slot));
            row.push(text(&join(
                slots.map(|plan| campaign.troupe.name_in(show, &plan.performer)),
                ", ",
            )));
        }
        row.push(text(&show.notes));
        rows.push(row);
    }
    rows
}

fn result(campaign: &Campaign, show: &Show) -> Option<[String; RESULT_HEADINGS.len()]> {
    let (verdict, spent) = (show.verdict()?, show.preparation.spent());
    let injured = verdict.scores.injured.iter().map(|id| campaign.troupe.name_in(show, id));
    Some([
        verdict.scores.excitement.get().to_string(),
        verdict.scores.anticipation.get().to_string(),
        verdict.payout.to_string(),
        spent.to_string(),
        verdict.profit(show).to_string(),
        verdict.prestige.to_string(),
        text(&join(injured, ", ")),
    ])
}

/// A user's words. An apostrophe keeps a spreadsheet from running them as a formula.
fn text(words: &str) -> String {
    const STARTS_A_FORMULA: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let visible =
        words.trim_start_matches(|letter: char| letter.is_whitespace() || letter.is_control());
    if visible.starts_with(STARTS_A_FORMULA) { format!("'{visible}") } else { words.into() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        campaign::{LedgerEntry, ShowId},
        rules::{Score, circus::FinalScores},
    };

    #[test]
    fn numbers_stay_numbers_and_words_stay_words() {
        let mut campaign = Campaign::default();
        let show = Show { town: "Abberton; \"West\"".into(), ..Show::named("=1+1") };
        campaign.add_show(show).unwrap();
        campaign.add_show(Show { notes: " @Zoë\nsings".into(), ..Show::named("Two") }).unwrap();
        let (excitement, anticipation) = (Score::new(12), Score::new(10));
        campaign
            .record_on_paper(
                ShowId::nth(0),
                FinalScores { excitement, anticipation, injured: Vec::new() },
                &[],
            )
            .unwrap();
        let (note, gold) = ("\t-wages".into(), "-2 gp 5 sp".parse().unwrap());
        campaign.write_entry(LedgerEntry { note, gold, ..LedgerEntry::default() });

        let lines = |sheet: Spreadsheet| -> Vec<String> {
            let text = String::from_utf8(sheet.render(&campaign)).unwrap();
            text.strip_prefix(BYTE_ORDER_MARK).unwrap().split("\r\n").map(Into::into).collect()
        };
        assert_eq!(
            lines(Spreadsheet::Ledger)[1..4],
            [
                r#"0,"Opening balance",0,0,1,1"#,
                r#"1,"'=1+1: success",11,11,2,3"#,
                r#"1,"'-wages",-2.5,8.5,0,3"#
            ]
        );
        let shows = lines(Spreadsheet::Shows);
        assert!(
            shows[1].starts_with(r#"1,"'=1+1","Abberton; ""West""","","Success",12,10,11,0,11,2,"#)
        );
        assert!(shows[2].contains("\"Planned\"") && shows[2].ends_with("\"'@Zoë\nsings\""));
    }
}
