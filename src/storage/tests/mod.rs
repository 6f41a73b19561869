//! The file format against whole campaigns: a frozen one, generated ones and damaged ones.

mod frozen;
mod fuzz;
mod generated;
mod history;
mod limits;
mod warnings;

use serde_json::Value;

use super::{Loaded, format};
use crate::campaign::{Campaign, ShowId};

/// Uses every feature of format version 1. It is never edited: files like it are in people's hands.
const VERSION_1: &str = include_str!("../../../tests/cases/version-1.bigtop");

fn version_1() -> Campaign {
    format::parse(VERSION_1).unwrap().campaign
}

/// Reads `text` with `value` put at `pointer`, whose last key may be a new one.
fn parse_with(text: &str, pointer: &str, value: Value) -> Result<Loaded, String> {
    let mut file: Value = serde_json::from_str(text).unwrap();
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    let parent = file.pointer_mut(parent).unwrap();
    match key.parse::<usize>() {
        Ok(index) => parent[index] = value,
        Err(_) => parent[key] = value,
    }
    format::parse(&format!("{file:#}")).map_err(|cause| cause.to_string())
}

fn saved(campaign: &Campaign) -> String {
    format::render(campaign).unwrap()
}

#[track_caller]
fn assert_survives_saving(campaign: &Campaign) {
    let text = saved(campaign);
    let loaded = format::parse(&text).unwrap().campaign;
    let difference = || saved(&loaded).lines().zip(text.lines()).position(|(new, old)| new != old);
    assert!(loaded == *campaign, "it loads differently, from line {:?}", difference());
}

/// How long a random test goes on: `usual` rounds, times `$EFFORT` for a longer hunt.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("EFFORT").map_or(1, |effort| effort.parse().unwrap())
}

/// Names the input if the test panics while this lives.
struct Blame<'a>(&'a dyn std::fmt::Display);

impl Drop for Blame<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("It failed on: {}", self.0);
        }
    }
}
