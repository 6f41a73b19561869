//! The real program in a real window, killed while someone types and saves.
//! `scripts/kill-test` runs it on a display of its own.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Child, Command},
    thread,
    time::{Duration, Instant},
};

use bigtop::Campaign;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::Value;

use crate::user::{case, read_json};

const PROMISE: Duration = Duration::from_secs(2);
/// Where the circus's name is in the window, which is what gets typed in.
const NAME_AT: [&str; 2] = ["20", "48"];

struct Running(Child);

impl Drop for Running {
    /// With SIGKILL, which a program cannot answer.
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).expect("it dies");
    }
}

struct Home {
    folder: tempfile::TempDir,
    file: PathBuf,
}

impl Home {
    /// The campaign is long, so that much of the time goes on writing it.
    fn new() -> Self {
        let mut campaign = read_json(&case("opening-night"));
        campaign["shows"] = Value::Array(vec![campaign["shows"][0].take(); 300]);
        let folder = tempfile::tempdir().expect("a folder");
        let file = folder.path().join("circus.bigtop");
        fs::write(&file, campaign.to_string()).expect("a file");
        Self { folder, file }
    }

    /// Takes back the unsaved work, if there should be any, and gets ready to add to the name.
    fn launch(&self, has_unsaved_work: bool) -> Running {
        let built = || env!("CARGO_BIN_EXE_bigtop").into();
        let mut command = Command::new(std::env::var_os("BIGTOP").unwrap_or_else(built));
        command.arg(&self.file).env("XDG_DATA_HOME", self.folder.path());
        let running = Running(command.env_remove("WAYLAND_DISPLAY").spawn().expect("it starts"));
        let window =
            eventually("a window", || xdotool(&["search", "--onlyvisible", "--name", "circus"]));
        xdotool(&["windowfocus", "--sync", &window]);
        if has_unsaved_work {
            eventually("the unsaved work", || {
                xdotool(&["key", "Return", "sleep", "0.1"]);
                xdotool(&["getwindowname", &window]).filter(|title| !title.starts_with("circus"))
            });
        }
        // A dash that reaches the disk shows that the name has the keyboard.
        let ([x, y], before) = (NAME_AT, self.names());
        eventually("the first edit", || {
            xdotool(&["key", "Escape", "sleep", "0.1", "mousemove", "--window", &window, x, y]);
            xdotool(&["sleep", "0.1", "click", "1"]);
            (0..10).find(|_| {
                xdotool(&["sleep", "0.2", "key", "--delay", "0", "End", "minus", "sleep", "0.1"]);
                self.names() != before
            })
        });
        running
    }

    /// The name in the file, and in the latest recovery copy. All of them must be whole.
    fn names(&self) -> (String, Option<String>) {
        let name = |file: &Path| Campaign::load(file).expect("a whole file").0.name().to_owned();
        let slots = fs::read_dir(self.folder.path().join("bigtop/recovery")).into_iter().flatten();
        let copies = slots.flatten().filter_map(|slot| {
            let copy = slot.path().join("unsaved.bigtop");
            Some((copy.metadata().ok()?.modified().ok()?, name(&copy)))
        });
        (name(&self.file), copies.max().map(|(_, name)| name))
    }
}

/// What it printed, if it succeeded.
fn xdotool(arguments: &[&str]) -> Option<String> {
    let output = Command::new("xdotool").args(arguments).output().expect("xdotool is installed");
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
}

fn eventually<T>(what: &str, look: impl Fn() -> Option<T>) -> T {
    let looks = (0..300).find_map(|_| {
        look().or_else(|| {
            thread::sleep(Duration::from_millis(50));
            None
        })
    });
    looks.unwrap_or_else(|| panic!("{what} never came"))
}

/// Types `text`, saving now and then, until the program is killed after `life`. Returns how long
/// before the kill each letter was typed.
fn type_until_killed(
    running: Running,
    text: &str,
    life: Duration,
    rng: &mut StdRng,
) -> Vec<Duration> {
    let chance_of_saving = [0.0, 0.2, 0.8][rng.random_range(0..3)];
    let killer = thread::spawn(move || {
        thread::sleep(life);
        let moment = Instant::now();
        drop(running);
        moment
    });
    let mut typed = Vec::new();
    for letter in text.chars().take_while(|_| !killer.is_finished()) {
        xdotool(&["key", &letter.to_string(), "sleep", "0.08"]);
        typed.push(Instant::now() - Duration::from_millis(80));
        if rng.random_bool(chance_of_saving) {
            xdotool(&["key", "ctrl+s"]);
        }
    }
    let killed = killer.join().expect("the kill");
    typed.into_iter().map(|moment| killed.saturating_duration_since(moment)).collect()
}

#[test]
#[ignore = "needs a display and some minutes: run scripts/kill-test"]
fn a_kill_leaves_a_whole_file_and_the_latest_work() {
    let kills: usize = std::env::var("KILLS").map_or(200, |kills| kills.parse().unwrap());
    let (home, mut rng) = (Home::new(), StdRng::seed_from_u64(7));
    let (mut saved, _) = home.names();
    let mut latest = saved.clone();
    let (mut saves, mut recoveries, mut worst_loss) = (0, 0, Duration::ZERO);
    for kill in 1..=kills {
        let text: String = (0..40).map(|_| rng.random_range('a'..='z')).collect();
        let life = Duration::from_millis(rng.random_range(0..3000));
        let ages = type_until_killed(home.launch(latest != saved), &text, life, &mut rng);

        let (in_file, in_copy) = home.names();
        let offered = in_copy.unwrap_or_else(|| in_file.clone());
        let [old_file, old_work, file, work] =
            [&saved, &latest, &in_file, &offered].map(|name| name.replace('-', ""));
        let typed = format!("{old_work}{text}");
        assert!(file.starts_with(&old_file), "kill {kill}: a save is lost");
        assert!(work.starts_with(&old_work), "kill {kill}: “{latest}” became “{offered}”");
        assert!(work.starts_with(&file), "kill {kill}: the copy is older than the file");
        assert!(typed.starts_with(&work), "kill {kill}: “{work}” was never typed");
        let letters = work.len() - old_work.len();
        let loss = ages.get(letters).copied().unwrap_or_default();
        assert!(loss < PROMISE, "kill {kill}: an edit from {loss:?} earlier is lost");

        saves += usize::from(in_file != saved);
        recoveries += usize::from(offered != in_file);
        worst_loss = worst_loss.max(loss);
        (saved, latest) = (in_file, offered);
    }
    println!(
        "{kills} kills: {saves} after a save, {recoveries} with work to recover. \
         The oldest edit lost was {worst_loss:.2?} old."
    );
    assert!(saves > 0 && recoveries > 0, "the keys did not reach the window");
}
