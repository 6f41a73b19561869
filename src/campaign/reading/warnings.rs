//! What a campaign from outside holds to no purpose. It opens all the same.

use std::collections::HashSet;

use crate::{
    campaign::Campaign,
    rules::{
        circus::{AppliesTo, Bill, Effect, Id, Night, PerformerId, Role, Show},
        dice::RollLog,
        season::{Promoter, SeasonTables},
        words::{clipped, count},
    },
};

impl Campaign {
    /// Each starts with the path to its value.
    pub(in crate::campaign) fn warnings(&self) -> Vec<String> {
        let mut ids = IdCheck {
            performers: self.troupe.iter().map(|performer| &performer.id).collect(),
            roles: self.roles.all(),
            tables: &self.tables,
            warnings: Vec::new(),
        };
        for (index, role) in self.roles.own().iter().enumerate() {
            ids.effects(&format!("custom_roles[{index}]"), &role.effects);
        }
        ids.own_tables();
        for (index, entry) in self.ledger.iter().enumerate() {
            if let Some(upgrade) = &entry.upgrade {
                ids.upgrade(&format!("ledger[{index}].upgrade"), upgrade);
            }
        }
        for injury in self.gm_injuries_in_force() {
            ids.performer("gm_injuries", &injury.performer);
        }
        for (index, show) in self.shows.iter().enumerate() {
            let path = format!("shows[{index}]");
            match &show.night {
                // It has its own copy of the roster, and of the rows that it used.
                Some(night) => ids.warnings.extend(unfitting_deeds(&path, show, night)),
                None => {
                    ids.plan(&path, show);
                    ids.promoters(&path, show, self);
                }
            }
        }
        let mut warnings = ids.warnings;
        let logged = self.log.newest_first().count();
        if logged > RollLog::ENTRIES_KEPT {
            warnings.push(format!(
                "log: it has {logged} entries, and the next roll will cut it to the latest {}.",
                RollLog::ENTRIES_KEPT
            ));
        }
        warnings
    }
}

/// Those that were left out when the show was finished are no news.
fn unfitting_deeds(path: &str, show: &Show, night: &Night) -> Option<String> {
    let replay = night.replay(&Bill::new(show, &night.context));
    let mut unfitting = replay.stale;
    unfitting.extend(replay.next_entry..night.entries.len());
    if let Some(verdict) = &night.verdict {
        unfitting.retain(|index| !verdict.unused_entries.contains(index));
    }
    let (first, later) = unfitting.split_first()?;
    let others = match later.len() {
        0 => String::new(),
        more => format!(" The same goes for {}.", count(more, "later deed")),
    };
    Some(format!(
        "{path}.night.deeds[{first}]: this deed does not fit “{}”, and does not count.{others}",
        clipped(&show.name)
    ))
}

/// Collects a warning for each id that names nothing.
struct IdCheck<'a> {
    performers: HashSet<&'a PerformerId>,
    roles: Vec<Role>,
    tables: &'a SeasonTables,
    warnings: Vec<String>,
}

impl IdCheck<'_> {
    fn own_tables(&mut self) {
        for (index, event) in self.tables.own_events().iter().enumerate() {
            self.effects(&format!("tables.events[{index}]"), &event.effects);
        }
        for (index, upgrade) in self.tables.own_upgrades().iter().enumerate() {
            let path = format!("tables.upgrades[{index}]");
            self.effects(&path, &upgrade.effects);
            if let Some(needed) = &upgrade.needs {
                self.upgrade(&format!("{path}.needs"), needed);
            }
        }
    }

    fn effects(&mut self, owner: &str, effects: &[Effect]) {
        for (index, effect) in effects.iter().enumerate() {
            let path = format!("{owner}.effects[{index}]");
            if let Effect::AddEvent(id) | Effect::NegateEvent(id) | Effect::RerollEvent(id) = effect
            {
                self.event(&path, id);
            } else if let Some(AppliesTo::Performer(id)) = effect.target() {
                self.performer(&path, id);
            }
        }
    }

    fn plan(&mut self, path: &str, show: &Show) {
        for id in &show.pinned {
            self.performer(&format!("{path}.pinned"), id);
        }
        for id in show.gm_modifiers.keys() {
            self.performer(&format!("{path}.gm_modifiers"), id);
        }
        let (week, key) = (&show.preparation, |key| format!("{path}.preparation.{key}"));
        for id in week.people_named() {
            self.performer(&key(if week.busy.contains(id) { "busy" } else { "tries" }), id);
        }
        if week.tries.len() > show.tries_left() {
            let (path, counted) = (key("tries"), show.tries_left());
            self.warnings.push(format!(
                "{path}: a week has three tries, so only the first {counted} of these count."
            ));
        }
        for id in week.events() {
            self.event(&key("events"), id);
        }
        for id in week.bought() {
            self.upgrade(&key("purchases"), id);
        }
        for id in week.recoveries.keys() {
            self.performer(&key("recoveries"), id);
        }
        for (source, draws) in week.draws() {
            let is_known = self.roles.iter().any(|role| role.id == *source)
                || self.tables.event(source).is_some()
                || self.tables.upgrade(source).is_some();
            if !is_known {
                self.unknown(&key("draws"), "role, event or upgrade", source.as_str());
            }
            for target in draws.targets() {
                if let AppliesTo::Performer(id) = target {
                    self.performer(&key("draws"), id);
                }
            }
        }
    }

    fn promoters(&mut self, path: &str, show: &Show, campaign: &Campaign) {
        let named = show
            .open_tries()
            .iter()
            .flat_map(|planned| planned.helper.iter().chain([&planned.performer]));
        for who in named.filter_map(|id| campaign.troupe.get(id)) {
            if let Err(reason) = Promoter::new(who) {
                self.warnings
                    .push(format!("{path}.preparation.tries: {reason} Their part does not count."));
            }
        }
    }

    fn performer(&mut self, path: &str, id: &PerformerId) {
        if !self.performers.contains(id) {
            self.unknown(path, "performer", &id.to_string());
        }
    }

    fn event(&mut self, path: &str, id: &Id) {
        if self.tables.event(id).is_none() {
            self.unknown(path, "event", id.as_str());
        }
    }

    fn upgrade(&mut self, path: &str, id: &Id) {
        if self.tables.upgrade(id).is_none() {
            self.unknown(path, "upgrade", id.as_str());
        }
    }

    fn unknown(&mut self, path: &str, what: &str, id: &str) {
        let id = clipped(id);
        self.warnings.push(format!("{path}: no {what} has the id “{id}”, so it has no effect."));
    }
}
