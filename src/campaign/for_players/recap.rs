//! A finished show as a story. Its words are fit for the players: no notes, and no hidden DCs.

use std::fmt;

use super::{
    ForPlayers,
    chat::ChatMessage,
    highlights::{Share, dice_luck, turning_point},
};
use crate::{
    campaign::{Campaign, ResolvedShow, ShowId},
    rules::{
        circus::{Act, Effect, Show, StoryLine, Verdict},
        odds::Cancel,
        words::{Signed, join, list, percent},
    },
};

/// A heading, and its lines.
type Passage = (String, Vec<String>);

pub(crate) struct Recap {
    show_id: ShowId,
    pub(crate) resolved: ResolvedShow,
    pub(crate) result: String,
    pub(crate) takings: Vec<String>,
    /// The star, the turning point and the luck, each under its heading.
    pub(crate) highlights: Vec<(&'static str, String)>,
    pub(crate) shares: Vec<Share>,
    /// The roles and the week, and the bill where no rolls tell of it.
    pub(crate) credits: Vec<Passage>,
    /// Empty for a show played on paper.
    pub(crate) story: Vec<StoryLine>,
    with_dcs: bool,
}

impl ForPlayers<'_> {
    /// `None` until this show is finished. See also [`Recap::with_forecast`].
    pub(crate) fn recap(self, show_id: ShowId) -> Option<Recap> {
        let show = self.campaign.shows.get(show_id).ok()?;
        let (night, verdict) = (show.night.as_ref()?, show.verdict()?);
        let resolved = self.campaign.resolve(show_id);
        let (bill, scores) = (&resolved.bill, &verdict.scores);
        let story = night.replay(bill).story(bill);
        let shares = Share::all_in(&story);

        let mut takings = self.aftermath(show, verdict);
        let mut highlights = Vec::new();
        if night.replays_to_its_result(show) {
            let sum = bill.terms.working(verdict.outcome, scores.excitement, scores.anticipation);
            takings.insert(1, format!("The payout is {sum}."));
            let star =
                Share::star(&shares).map(|star| format!("{}: {}.", star.who.name, star.describe()));
            let found = [
                ("The star", star),
                ("The turning point", turning_point(&story, bill)),
                ("The dice", dice_luck(&story)),
            ];
            highlights
                .extend(found.into_iter().filter_map(|(heading, words)| Some((heading, words?))));
        } else {
            let doubt = "What is recorded of this show no longer leads to its result, which \
                         stands as it was on the night.";
            takings.insert(1, doubt.into());
        }
        let result = format!(
            "{}. Excitement {}, Anticipation {}.",
            verdict.headline(),
            scores.excitement,
            scores.anticipation
        );
        let (credits, with_dcs) =
            (self.credits(&resolved, story.is_empty()), !self.campaign.hide_dcs);
        Some(Recap {
            show_id,
            resolved,
            result,
            takings,
            highlights,
            shares,
            credits,
            story,
            with_dcs,
        })
    }

    fn credits(self, resolved: &ResolvedShow, with_the_bill: bool) -> Vec<Passage> {
        let ResolvedShow { show, context, .. } = resolved;
        let playbill = self.playbill(resolved);
        let mut behind = playbill.role_lines();
        for source in context.influences_on(show) {
            let is_told = |effect: &&Effect| self.are_told_of(effect);
            let effects = context.effects_by_name(show, source.effects.iter().filter(is_told));
            match context.role(&source.id) {
                Some(_) => {}
                None if effects.is_empty() => behind.push(source.name.clone()),
                None => behind.push(format!("{}: {}", source.name, join(effects, "; "))),
            }
        }
        let on_the_bill = if with_the_bill { playbill.running_order() } else { Vec::new() };
        let mut credits =
            vec![("The bill".into(), on_the_bill), ("Behind the scenes".into(), behind)];
        credits.retain(|(_, lines): &Passage| !lines.is_empty());
        credits
    }

    /// What a show that ends in `verdict` leaves behind.
    pub(crate) fn aftermath(self, show: &Show, verdict: &Verdict) -> Vec<String> {
        let name = |id| self.campaign.troupe.name_in(show, id);
        let Verdict { payout, prestige, carry_over, scores, .. } = verdict;
        let mut lines = vec![format!("Payout {payout} gp, Prestige {}.", Signed(*prestige))];
        let spent = show.preparation.spent();
        if spent > 0 {
            lines.push(format!("Advertising and purchases cost {spent} gp."));
        }
        if *carry_over > 0 {
            lines.push(format!("The next show starts with {carry_over} more Anticipation."));
        }
        if !scores.injured.is_empty() {
            lines.push(format!("Injured: {}.", list(scores.injured.iter().map(name))));
        }
        lines
    }
}

impl Recap {
    pub(crate) fn went_well(&self) -> bool {
        self.resolved.show.verdict().is_some_and(|verdict| verdict.outcome.is_good())
    }

    /// Adds how it went against its forecast. That means solving the show, which can be slow.
    pub(crate) fn with_forecast(mut self, campaign: &Campaign, cancel: &Cancel) -> Self {
        let ResolvedShow { show, context, .. } = &self.resolved;
        // Whom an event fell on is not recorded of a show on paper, and its odds turn on that.
        if let Some(verdict) = show.verdict().filter(|_| !context.has_targets_to_draw(show))
            && let Ok(odds) = campaign.odds(self.show_id, cancel)
        {
            let luck = match verdict.payout as f64 - odds.mean_payout {
                more if more >= 0.5 => format!("{more:.0} gp more"),
                less if less <= -0.5 => format!("{:.0} gp less", -less),
                _ => "just that".into(),
            };
            let words = format!(
                "As it began, the chance of a good show was {}, and the mean payout {:.0} gp. It paid {luck}.",
                percent(odds.good_show, 0),
                odds.mean_payout
            );
            self.highlights.push(("Against the forecast", words));
        }
        self
    }

    fn highlight_lines(&self) -> impl Iterator<Item = String> {
        self.highlights.iter().map(|(heading, words)| format!("{heading}. {words}"))
    }

    fn share_lines(&self) -> impl Iterator<Item = String> {
        self.shares.iter().map(|share| format!("{}: {}", share.who.name, share.describe()))
    }

    /// Each act that was played, with its every line.
    pub(crate) fn roll_by_roll(&self) -> impl Iterator<Item = (Act, Vec<String>)> {
        let acts = self.story.chunk_by(|line, next| line.act == next.act);
        acts.map(|act| (act[0].act, act.iter().map(|line| line.tell(self.with_dcs)).collect()))
    }

    pub(crate) fn for_chat(&self) -> String {
        let mut message = ChatMessage::titled(self.resolved.show.full_title());
        message.points([self.result.clone(), self.takings.join(" ")]);
        message.section("The story", self.highlight_lines());
        message.section("Each one’s share", self.share_lines());
        for (heading, lines) in &self.credits {
            message.section(heading, lines.clone());
        }
        message.text()
    }
}

impl fmt::Display for Recap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n{}", self.resolved.show.name, self.result)?;
        let first = [
            ("Takings".into(), self.takings.clone()),
            ("The story".into(), self.highlight_lines().collect()),
            ("Each one’s share".into(), self.share_lines().collect()),
        ];
        let acts = self.roll_by_roll().map(|(act, lines)| (act.to_string(), lines));
        for (heading, lines) in first.into_iter().chain(self.credits.clone()).chain(acts) {
            if !lines.is_empty() {
                writeln!(f, "\n{heading}\n• {}", join(lines, "\n• "))?;
            }
        }
        Ok(())
    }
}
