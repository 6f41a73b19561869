//! A show's week in a few words.

use super::Circus;
use crate::rules::{
    circus::{Preparation, Show},
    words::{Signed, count, list},
};

impl Preparation {
    /// `+2 Anticipation, for 5 gp`.
    pub(crate) fn advertising_in_words(&self) -> String {
        match self.advertisement {
            Some(tier) => {
                format!("{} Anticipation, for {} gp", Signed(tier.anticipation.get()), tier.gold)
            }
            None => "None".into(),
        }
    }
}

impl Circus {
    /// `3 tries, by Zoë`, or `+4 rolled, and 1 try by Zoë`.
    pub(crate) fn promotion_in_words(&self, show: &Show) -> String {
        let (rolled, open) = (&show.preparation.promotions, show.open_tries());
        let mut names = Vec::new();
        for name in open
            .iter()
            .filter_map(|planned| Some(self.context.member(&planned.performer)?.short_name()))
        {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        let helped =
            if open.iter().any(|planned| planned.helper.is_some()) { ", with help" } else { "" };
        let tries = if open.len() == 1 { "1 try".into() } else { format!("{} tries", open.len()) };
        let gained = Signed(rolled.iter().map(|promotion| promotion.anticipation()).sum::<i32>());
        match (rolled.is_empty(), open.is_empty()) {
            (_, true) if show.night.iter().any(|night| !night.paper_tries().is_empty()) => {
                "Rolled on paper".into()
            }
            (true, true) => "None".into(),
            (true, false) => format!("{tries}, by {}{helped}", list(names)),
            (false, true) => format!("{gained} from {}", count(rolled.len(), "roll")),
            (false, false) => format!("{gained} so far, and {tries} by {}{helped}", list(names)),
        }
    }

    pub(crate) fn purchases_in_words(&self, show: &Show) -> String {
        let names: Vec<_> =
            show.preparation.bought().map(|id| self.tables.upgrade_name(id)).collect();
        if names.is_empty() { "Nothing".into() } else { list(names) }
    }

    pub(crate) fn event_in_words(&self, show: &Show) -> String {
        match show.preparation.events() {
            [] if show.preparation.has_its_event() || show.night.is_some() => "None".into(),
            [] => "Not rolled".into(),
            events => list(events.iter().map(|id| self.tables.event_name(id))),
        }
    }

    /// `Promotion: 3 tries, by Zoë. Advertising: None. …`, a part at a time.
    pub(crate) fn week_in_words(&self, show: &Show) -> [(&'static str, String); 4] {
        [
            ("Promotion", self.promotion_in_words(show)),
            ("Advertising", show.preparation.advertising_in_words()),
            ("For this show", self.purchases_in_words(show)),
            ("Event", self.event_in_words(show)),
        ]
    }

    /// `With promotion and the event still to roll.`
    pub(crate) fn still_to_roll(&self, show: &Show) -> String {
        let context = self.context_for(show);
        let mut open = Vec::new();
        if !show.open_tries().is_empty() {
            open.push("promotion".to_owned());
        }
        if show.night.is_none() {
            if !context.convalescents(show, &self.carry_over.injured).is_empty() {
                open.push("recovery".into());
            }
            open.extend(
                context.open_influences(show).into_iter().map(|source| source.name.clone()),
            );
            if !show.preparation.has_its_event() {
                open.push("the event".into());
            }
        }
        if open.is_empty() {
            "Only the show itself is still to roll.".into()
        } else {
            format!("With {} still to roll.", list(open))
        }
    }
}
