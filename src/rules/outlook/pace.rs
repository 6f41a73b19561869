//! How fast the party is taken to level.

use crate::rules::{
    Level, Ranged,
    words::{count, list},
};

/// The shows from one level to the next, or 0 for a party that stays as it is.
pub(crate) type ShowsPerLevel = Ranged<0, 20>;

/// Shows are numbered from the campaign's first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Pace {
    /// A level after each of these shows, which the GM has marked.
    Marked(Vec<usize>),
    /// A level after the show with the number `first`, and after each so many `shows` from there.
    Steady {
        first: usize,
        shows: usize,
    },
    Still,
}

impl Pace {
    const USUAL: i32 = 2;

    /// `levels` are the party's in each finished show, and then now.
    pub(crate) fn new(
        marks: impl Iterator<Item = usize>,
        chosen: Option<ShowsPerLevel>,
        levels: &[Level],
    ) -> Self {
        let [finished @ .., now] = levels else { return Self::Still };
        let ahead: Vec<_> = marks.filter(|show| *show > finished.len()).collect();
        let shows = chosen.unwrap_or_else(|| Self::so_far(levels)).get() as usize;
        if !ahead.is_empty() {
            Self::Marked(ahead)
        } else if shows == 0 {
            Self::Still
        } else {
            let at_this_level = finished.iter().rev().take_while(|level| *level == now).count();
            let first = finished.len() + shows.saturating_sub(at_this_level).max(1);
            Self::Steady { first, shows }
        }
    }

    /// That of the campaign, or the usual one until the party has gained a level.
    pub(crate) fn so_far(levels: &[Level]) -> ShowsPerLevel {
        ShowsPerLevel::new(match levels {
            [first, .., now] if now > first => {
                let shows = (levels.len() - 1) as f64 / f64::from(now.get() - first.get());
                (shows.round() as i32).max(1)
            }
            _ => Self::USUAL,
        })
    }

    pub(crate) fn has_a_level_after(&self, show: usize) -> bool {
        match *self {
            Self::Marked(ref shows) => shows.contains(&show),
            Self::Steady { first, shows } => show >= first && (show - first).is_multiple_of(shows),
            Self::Still => false,
        }
    }

    /// `a level every 2 shows`.
    pub(crate) fn in_words(&self) -> String {
        match self {
            Self::Marked(shows) if shows.len() == 1 => format!("a level after show {}", shows[0]),
            Self::Marked(shows) => format!("a level after shows {}", list(shows)),
            Self::Steady { shows: 1, .. } => "a level every show".into(),
            Self::Steady { shows, .. } => format!("a level every {}", count(shows, "show")),
            Self::Still => "no new levels".into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pace(marks: &[usize], chosen: Option<i32>, levels: &[i32]) -> Pace {
        let levels: Vec<_> = levels.iter().copied().map(Level::new).collect();
        Pace::new(marks.iter().copied(), chosen.map(Ranged::new), &levels)
    }

    #[test]
    fn it_starts_at_a_level_every_second_show_and_then_follows_the_campaign() {
        assert_eq!(pace(&[], None, &[1]), Pace::Steady { first: 2, shows: 2 });
        assert_eq!(pace(&[], None, &[1, 1, 1, 1]), Pace::Steady { first: 4, shows: 2 });
        // Two levels in seven shows, the last of which was at this level.
        let slow = pace(&[], None, &[1, 1, 1, 2, 2, 2, 3, 3]);
        assert_eq!(slow, Pace::Steady { first: 10, shows: 4 });
        let levels: Vec<_> = (1..20).filter(|show| slow.has_a_level_after(*show)).collect();
        assert_eq!(levels, [10, 14, 18]);
    }

    #[test]
    fn marks_that_are_ahead_come_first_and_then_the_gms_pace() {
        assert_eq!(pace(&[2, 5], Some(0), &[1, 1, 2]), Pace::Marked(vec![5]));
        assert_eq!(pace(&[2], Some(0), &[1, 1, 2]), Pace::Still);
        assert_eq!(pace(&[2], Some(3), &[1, 1, 2]), Pace::Steady { first: 5, shows: 3 });
    }
}
