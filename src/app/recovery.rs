//! Keeping the recovery copy up to date, and offering back one that a crash left.

use super::{Bigtop, bigtop::Alert, platform, words};
use crate::storage::{Abandoned, Recovered, Unsaved};

impl Bigtop {
    /// Call it after anything that may have changed the campaign.
    pub(super) fn protect_work(&mut self) {
        platform::guard_quitting(self.has_something_to_lose());
        if self.may_close {
            return;
        }
        if let Some(document) = &mut self.document {
            let revision = document.history.revision();
            if document.protected.replace(revision) != Some(revision) {
                self.safety_net.recovery.keep(document.unsaved(), None);
            }
        }
        if let Ok(error) = self.safety_net.failures.try_recv() {
            let message = format!("{error}\n\nUntil that is put right, save often.");
            self.alert("No recovery copy can be kept", message);
        }
    }

    pub(super) fn look_for_abandoned_work(&mut self) {
        let folder = self.own_folder.clone();
        self.errand(
            move || Abandoned::find(&folder),
            |app, copies| {
                app.safety_net.abandoned = copies.into();
                app.offer_next();
            },
        );
    }

    /// Each copy that is turned down leads to the next.
    fn offer_next(&mut self) {
        let Some((copy, work)) = self.safety_net.abandoned.pop_front() else { return };
        let when = words::when(copy.time);
        let alert = match work {
            Ok(Recovered { work, lacks_changes }) => {
                let (copy, mut message) = (copy.clone(), describe(&work, &when));
                if lacks_changes {
                    message = format!("{message}\n\n{}", Recovered::LACKS_CHANGES);
                }
                Alert::new("Recover your unsaved work?", message)
                    .answer("Recover", |app| app.recover(copy, work))
            }
            Err(error) => {
                let message = format!("It is from {when}.\n\n{error}");
                Alert::new("A recovery copy cannot be read", message)
                    .answer("Keep it", Self::offer_next)
            }
        };
        let discard = |app: &mut Self| {
            app.errand(
                move || copy.discard(),
                |app, discarded| {
                    if let Err(error) = discarded {
                        app.alert("The copy was not discarded", error);
                    }
                    app.offer_next();
                },
            );
        };
        self.ask(alert.answer("Discard", discard).answer("Ask me next time", Self::offer_next));
    }

    fn recover(&mut self, copy: Abandoned, Unsaved { campaign, source }: Unsaved) {
        let others = std::mem::take(&mut self.safety_net.abandoned).len();
        self.leave_campaign(move |app| {
            app.adopt_unsaved(campaign.clone(), source.clone());
            app.safety_net.recovery.keep(Some(Unsaved { campaign, source }), Some(copy));
            app.notify(match others {
                0 => "Recovered. Save to keep it.",
                _ => "Recovered. Save to keep it. The next launch offers the other unsaved work.",
            });
        });
    }
}

fn describe(Unsaved { campaign, source }: &Unsaved, when: &str) -> String {
    let place = match source {
        Some(source) => format!("Its file is {}.", source.path.display()),
        None => "It was never saved to a file.".into(),
    };
    format!(
        "Bigtop closed with unsaved changes to “{}” ({}), from {when}.\n\n{place}",
        campaign.name,
        words::contents(campaign),
    )
}
