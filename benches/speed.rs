//! The benchmarks behind `docs/performance.md`. Run them with `scripts/bench`.

use std::path::Path;

use bigtop::testing::workbench::{Case, Frames, LargeLibrary};
use divan::{AllocProfiler, Bencher};

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

fn main() {
    divan::main();
}

/// From `tests/cases/shows`, unless the name has a folder.
fn case(name: &str) -> Case {
    let folder = if name.contains('/') { "tests/cases" } else { "tests/cases/shows" };
    Case::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("{folder}/{name}.json")))
}

#[divan::bench(min_time = 1)]
fn odds_of_opening_night(bencher: Bencher) {
    let case = case("opening-night").with_no_event();
    bencher.bench_local(|| case.odds());
}

#[divan::bench(args = ["busy-levels-1-4", "busy-levels-14-20"], sample_count = 20)]
fn odds(bencher: Bencher, show: &str) {
    let case = case(show).with_no_event();
    bencher.bench_local(|| case.odds());
}

#[divan::bench(args = ["opening-night", "busy-levels-1-4", "busy-levels-14-20"], max_time = 5)]
fn best_play_for_payout(bencher: Bencher, show: &str) {
    let case = case(show);
    bencher.bench_local(|| case.best_payout());
}

#[divan::bench(args = ["opening-night", "busy-levels-1-4", "busy-levels-14-20", "weeks/level-12", "weeks/level-20"], max_time = 3)]
fn forecast(bencher: Bencher, show: &str) {
    let case = case(show);
    bencher.bench_local(|| case.forecast());
}

#[divan::bench(args = ["weeks/everyone-on", "weeks/second-show", "weeks/level-4", "weeks/level-12", "busy-levels-14-20"], sample_count = 3, sample_size = 1)]
fn plan(bencher: Bencher, show: &str) {
    let case = case(show);
    bencher.bench_local(|| case.plan());
}

#[divan::bench(sample_count = 3, sample_size = 1)]
fn plan_for_40_performers(bencher: Bencher) {
    let case = case("weeks/second-show").grown_to(40);
    bencher.bench_local(|| case.plan());
}

#[divan::bench(args = ["opening-night", "weeks/level-4", "weeks/mixed-levels", "busy-levels-14-20"], max_time = 2)]
fn previews_of_one_card(bencher: Bencher, show: &str) {
    let case = case(show);
    bencher.bench_local(|| case.previews());
}

#[divan::bench(args = [12, 30], sample_count = 3, sample_size = 1)]
fn outlook(bencher: Bencher, shows: usize) {
    let case = Case::sample();
    bencher.bench_local(|| case.outlook(shows));
}

/// Laying out and tessellating, with 200 performers and 500 finished shows.
#[divan::bench(args = ["planner", "roster", "sheets", "night", "season", "rules"])]
fn frame(bencher: Bencher, screen: &str) {
    let mut frames = Frames::new(&Case::sample().grown_to(200).after(500), screen);
    bencher.bench_local(|| frames.draw());
}

#[divan::bench]
fn odds_of_20d6_on_20_creatures(bencher: Bencher) {
    let case = Case::sample().fighting(20);
    bencher.bench_local(|| case.odds_of_a_breath());
}

#[divan::bench]
fn frame_of_a_fight_of_30(bencher: Bencher) {
    let mut frames = Frames::new(&Case::sample().grown_to(200).fighting(30), "encounter");
    bencher.bench_local(|| frames.draw());
}

#[divan::bench(args = [50, 500], sample_count = 10)]
fn save(bencher: Bencher, shows: usize) {
    let case = Case::sample().after(shows);
    bencher.bench_local(|| case.save());
}

#[divan::bench(args = [50, 500], sample_count = 10)]
fn load(bencher: Bencher, shows: usize) {
    let file = Case::sample().after(shows).save();
    bencher.bench_local(|| Case::load(&file));
}

#[divan::bench(args = [50, 500])]
fn edit_and_undo(bencher: Bencher, shows: usize) {
    bencher.bench_local(Case::sample().after(shows).editor());
}

/// The zip that `LIBRARY` names, with its packs repeated to 180 MB. Without it, these are skipped.
fn large_library() -> Option<LargeLibrary> {
    Some(LargeLibrary::repeating(std::env::var_os("LIBRARY")?.as_ref(), 180_000_000))
}

#[divan::bench(sample_count = 3, sample_size = 1)]
fn library_read(bencher: Bencher) {
    let Some(mut library) = large_library() else { return };
    bencher.bench_local(|| library.read());
}

#[divan::bench(sample_count = 10, sample_size = 1)]
fn library_open(bencher: Bencher) {
    let Some(library) = large_library() else { return };
    bencher.bench_local(|| library.open());
}

#[divan::bench(args = ["fire 3 core", "battle medicnie"], sample_count = 20)]
fn library_search(bencher: Bencher, typed: &str) {
    let Some(library) = large_library() else { return };
    bencher.bench_local(|| library.search(typed));
}
