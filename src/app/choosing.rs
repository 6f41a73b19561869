//! Asking which file: through the system's dialog, or as a typed path where it has none.

use std::path::{Path, PathBuf};

use directories::BaseDirs;

use super::{
    Bigtop,
    bigtop::{Alert, Form},
    desktop::{FileDialog, Filter, NoDialog, Purpose},
};
use crate::{storage, ui::PathDialog};

impl Bigtop {
    /// Asks for files to read. `finish` is not called if the dialog is cancelled.
    pub(super) fn choose_files(
        &mut self,
        title: &'static str,
        purpose: Purpose,
        filter: Filter,
        finish: impl FnOnce(&mut Self, Vec<PathBuf>) + Send + 'static,
    ) {
        self.choose(title, purpose, filter, |app, files, _| finish(app, files));
    }

    /// Asks where to write a file called `title`, and sees that it gets its extension.
    pub(super) fn choose_destination(
        &mut self,
        heading: &'static str,
        title: &str,
        filter: Filter,
        finish: impl FnOnce(&mut Self, PathBuf) + Send + 'static,
    ) {
        let (_, extensions) = filter;
        let purpose = Purpose::Save { name: storage::file_name(title, extensions[0]) };
        self.choose(heading, purpose, filter, move |app, mut files, way| {
            let file = files.swap_remove(0);
            let typed = file.extension().unwrap_or_default();
            let is_complete = extensions.iter().any(|known| typed.eq_ignore_ascii_case(known));
            match (is_complete, way) {
                (true, Way::Dialog) => finish(app, file),
                (true, Way::Typed) => app.confirm_replacing(file, finish),
                (false, _) => {
                    app.confirm_replacing(file.with_added_extension(extensions[0]), finish);
                }
            }
        });
    }

    fn choose(
        &mut self,
        title: &'static str,
        purpose: Purpose,
        filter: Filter,
        finish: impl FnOnce(&mut Self, Vec<PathBuf>, Way) + Send + 'static,
    ) {
        // A dialog told to start in a folder that has gone may not start at all.
        let latest = self.preferences.recent.first().cloned();
        let folder = move || latest?.ancestors().skip(1).find(|path| path.is_dir()).map(Into::into);
        self.errand(folder, move |app, folder| {
            let dialog = FileDialog { title, purpose, filter, folder };
            app.errand(app.desktop.choose(&dialog), |app, answer| match answer {
                Ok(files) if files.is_empty() => {}
                Ok(files) => finish(app, files, Way::Dialog),
                Err(NoDialog) => app.ask_for_path(dialog, |app, file| {
                    finish(app, vec![file], Way::Typed);
                }),
            });
        });
    }

    fn ask_for_path(
        &mut self,
        FileDialog { title, purpose, folder, .. }: FileDialog,
        finish: impl FnOnce(&mut Self, PathBuf) + Send + 'static,
    ) {
        let home = BaseDirs::new().map(|folders| folders.home_dir().to_owned()).unwrap_or_default();
        let folder = folder.unwrap_or_else(|| home.clone());
        let (verb, name) = match &purpose {
            Purpose::Save { name } => ("Save", name.as_str()),
            _ => ("Open", ""),
        };
        let mut dialog = PathDialog::new(title, verb, folder.join(name).display().to_string());
        self.ask(Form::new(
            move |ctx| dialog.show(ctx),
            move |app, typed| finish(app, expand(&typed, &folder, &home)),
        ));
    }

    /// The system's dialog asks only about the name as it was typed there.
    fn confirm_replacing(
        &mut self,
        file: PathBuf,
        finish: impl FnOnce(&mut Self, PathBuf) + Send + 'static,
    ) {
        let look = move || (file.exists(), file);
        self.errand(look, |app, (exists, file)| {
            if !exists {
                return finish(app, file);
            }
            let alert =
                Alert::new("Replace the file?", format!("{} already exists.", file.display()));
            app.ask(alert.answer("Replace", |app| finish(app, file)).or("Cancel"));
        });
    }
}

/// How a path was given.
enum Way {
    Dialog,
    Typed,
}

/// A path as people type or paste one: in quotes, from `~`, or a bare name within `folder`.
fn expand(typed: &str, folder: &Path, home: &Path) -> PathBuf {
    let path = Path::new(typed.trim().trim_matches(['"', '\'']));
    path.strip_prefix("~").map_or_else(|_| folder.join(path), |rest| home.join(rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_path_may_be_quoted_bare_or_from_home() {
        for (typed, path) in [
            (" '/games/our circus.bigtop' ", "/games/our circus.bigtop"),
            ("~/circus", "/home/zoe/circus"),
            ("~circus", "/shows/~circus"),
        ] {
            assert_eq!(expand(typed, "/shows".as_ref(), "/home/zoe".as_ref()), Path::new(path));
        }
    }
}
