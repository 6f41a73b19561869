//! Files and times, as a message names them.

use std::path::Path;

use jiff::{Timestamp, tz::TimeZone};

use crate::{campaign::Campaign, rules::words::count};

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into()
}

/// "today at 20:15", or "Friday 4 December 2026 at 20:15".
pub(super) fn when(time: Timestamp) -> String {
    relative(time, Timestamp::now(), &TimeZone::system())
}

fn relative(time: Timestamp, now: Timestamp, zone: &TimeZone) -> String {
    let [time, now] = [time, now].map(|time| time.to_zoned_datetime(zone.clone()));
    let format = if time.date() == now.date() {
        "today at %H:%M"
    } else if time.date().tomorrow().is_ok_and(|next| next == now.date()) {
        "yesterday at %H:%M"
    } else {
        "%A %-d %B %Y at %H:%M"
    };
    time.strftime(format).to_string()
}

/// Enough to tell one state of a campaign from another.
pub(super) fn contents(campaign: &Campaign) -> String {
    let performers = count(campaign.troupe.len(), "performer");
    format!("{performers}, {}", count(campaign.shows.len(), "show"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_are_those_of_the_users_own_zone() {
        let zone = TimeZone::fixed(jiff::tz::offset(2));
        let now = "2026-12-06T12:00Z".parse().unwrap();
        for (time, words) in [
            ("2026-12-05T22:30Z", "today at 00:30"),
            ("2026-12-05T21:30Z", "yesterday at 23:30"),
            ("2026-12-04T18:15Z", "Friday 4 December 2026 at 20:15"),
        ] {
            assert_eq!(relative(time.parse().unwrap(), now, &zone), words);
        }
    }
}
