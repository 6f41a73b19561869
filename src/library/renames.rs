//! The remaster's tables of old and new names, which are pages of a journal.

use html5gum::{Token, Tokenizer};
use serde_json::Value;

use super::entry::key;

const JOURNAL: &str = "Remaster Changes";

/// The key of each old name, and the id of what took its place.
pub(super) fn in_journal(journal: &Value) -> impl Iterator<Item = (String, String)> {
    let pages = journal["pages"].as_array().filter(|_| journal["name"] == JOURNAL);
    let pages = pages.into_iter().flatten().filter_map(|page| page["text"]["content"].as_str());
    pages.flat_map(rows).filter_map(|row| {
        let [old, .., new] = &row[..] else { return None };
        let (link, _) = new.split_once("@UUID[")?.1.split_once(']')?;
        Some((key(old), link.rsplit('.').next()?.into()))
    })
}

/// The text of each cell of each row.
fn rows(html: &str) -> Vec<Vec<String>> {
    let mut rows: Vec<Vec<String>> = Vec::new();
    for Ok(token) in Tokenizer::new(html) {
        match (token, rows.last_mut()) {
            (Token::StartTag(tag), _) if tag.name == b"tr" => rows.push(Vec::new()),
            (Token::StartTag(tag), Some(row)) if tag.name == b"td" => row.push(String::new()),
            (Token::String(text), Some(row)) => {
                if let Some(cell) = row.last_mut() {
                    cell.push_str(&String::from_utf8_lossy(&text));
                }
            }
            _ => {}
        }
    }
    rows
}
