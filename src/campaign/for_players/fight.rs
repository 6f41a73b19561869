//! A fight as the players see it: no number of an enemy's, and no enemy that the GM has hidden.

use super::ForPlayers;
use crate::rules::{
    CreatureId,
    action::Participant,
    character::Stats,
    dice::{Line, LogEntry, gathered},
    words::{Number, join},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct FightView {
    pub(crate) round: i32,
    pub(crate) order: Vec<Fighter>,
    pub(crate) latest: Option<Happening>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fighter {
    pub(crate) name: String,
    pub(crate) is_an_enemy: bool,
    pub(crate) is_acting: bool,
    pub(crate) is_down: bool,
    /// Their HP or their wounds, then their conditions.
    pub(crate) standing: String,
}

/// An entry of the log, in a few short lines.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Happening {
    pub(crate) who: String,
    pub(crate) title: String,
    pub(crate) lines: Vec<String>,
}

impl ForPlayers<'_> {
    /// `None` if they may know nothing of it. Whoever is hidden now is left out, as well as
    /// whoever was at the time.
    pub(crate) fn entry(self, entry: &LogEntry) -> Option<LogEntry> {
        let under_way = self.campaign.encounters.current();
        let mut entry = entry.clone();
        for line in &mut entry.lines {
            if let Line::About { id, hidden, .. } = line {
                let mut enemies = under_way.iter().flat_map(|encounter| &encounter.enemies);
                *hidden |= enemies.any(|enemy| enemy.hidden && enemy.id() == *id);
            }
        }
        // In a fight any DC may have come from an enemy's level.
        if self.campaign.hide_dcs || under_way.is_some() {
            entry.hide_dcs();
        }
        entry.for_players()
    }

    /// `None` unless one is under way.
    pub(crate) fn fight(self) -> Option<FightView> {
        const LOOKED_BACK: usize = 20;
        let area = self.campaign.area(&[]);
        let fight = area.fight.as_ref()?;
        // A simple hazard takes no turns, and is a surprise until it has gone off.
        let takes_turns = |id: &CreatureId| {
            fight
                .place(id.owner().as_ref().unwrap_or(id))
                .is_some_and(|one| one.initiative.is_some())
        };
        let order = (area.in_order().into_iter())
            .filter(|member| takes_turns(&member.id) && !member.is_hidden)
            .map(|member| fighter(member, fight.turn.as_ref()));
        let is_news = |entry: &&LogEntry| {
            !entry.who.is_empty() || entry.lines.iter().any(|line| line.result().is_some())
        };
        let mut entries = self.campaign.log.newest_first().take(LOOKED_BACK).filter(is_news);
        Some(FightView {
            round: fight.round.get(),
            order: order.collect(),
            latest: entries.find_map(|entry| self.entry(entry)).map(|entry| happening(&entry)),
        })
    }
}

fn fighter(Participant { id, creature, .. }: &Participant, turn: Option<&CreatureId>) -> Fighter {
    let (stats, is_an_enemy) = (creature.stats(), id.is_an_enemy());
    let health = if is_an_enemy {
        wounds(stats).map(Into::into)
    } else {
        Some(format!("{} / {} HP", stats.hp(), stats.max_hp()))
    };
    let conditions = stats.conditions();
    let conditions = conditions.iter().map(|(condition, value)| {
        if is_an_enemy { condition.to_string() } else { condition.label(value) }
    });
    Fighter {
        name: creature.name.clone(),
        is_an_enemy,
        is_acting: turn == Some(id),
        is_down: creature.is_down(),
        standing: match creature.is_alive() {
            Ok(()) => join(health.into_iter().chain(conditions), " · "),
            Err(_) => "Dead".into(),
        },
    }
}

/// `None` for a hazard that has no HP.
fn wounds(stats: Stats<'_>) -> Option<&'static str> {
    let (hp, most) = (stats.hp(), stats.max_hp());
    Some(match (4 * hp).checked_div(most)? {
        _ if hp == 0 => "Down",
        0 => "Barely standing",
        1 => "Badly hurt",
        2 => "Hurt",
        3 => "Scratched",
        _ => "Unhurt",
    })
}

/// All that befalls one creature goes on one line.
fn happening(entry: &LogEntry) -> Happening {
    let words = |line: &Line| match (line, line.result()) {
        (Line::Check(roll), Some((name, total))) if let Some(degree) = roll.degree() => {
            format!("{name} {}: {degree}.", Number(total))
        }
        (_, Some((name, total))) => format!("{name}: {}.", Number(total)),
        (Line::About { name, .. }, None) => format!("{name} ·"),
        (_, None) => line.detail(),
    };
    let story: Vec<_> = gathered(entry.story()).into_iter().map(|(_, line)| line).collect();
    let parts = story.chunk_by(|_, next| !matches!(next, Line::About { .. } | Line::Heading(_)));
    let lines = parts.map(|part| join(part.iter().map(words), " ").trim_end_matches(" ·").into());
    Happening { who: entry.who.clone(), title: entry.title.clone(), lines: lines.collect() }
}
