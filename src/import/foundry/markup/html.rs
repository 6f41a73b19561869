//! The HTML of a description, as the paragraphs that a player may see.

use html5gum::{StartTag, Token, Tokenizer};

/// Stands where bold type starts and where it ends.
pub(super) const BOLD: char = '\u{1}';
const BLOCKS: [&str; 15] = [
    "p",
    "div",
    "section",
    "blockquote",
    "li",
    "tr",
    "br",
    "hr",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "table",
];
const IN_BOLD: [&str; 9] = ["strong", "b", "th", "h1", "h2", "h3", "h4", "h5", "h6"];
/// These have no end tag.
const EMPTY: [&str; 4] = ["br", "hr", "img", "col"];

pub(super) fn paragraphs(html: &str) -> Vec<String> {
    let mut page = Page::default();
    for Ok(token) in Tokenizer::new(html) {
        match token {
            Token::StartTag(tag) => page.open(&String::from_utf8_lossy(&tag.name), &tag),
            Token::EndTag(tag) => page.close(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) => page.write(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    page.end_paragraph();
    page.paragraphs
}

#[derive(Default)]
struct Page {
    paragraphs: Vec<String>,
    line: String,
    /// What goes before the next words: a bullet, or the mark between two cells.
    lead_in: &'static str,
    bold_depth: usize,
    is_in_a_glyph: bool,
    /// The tag that hides what is being read, and how many of its name are open.
    hidden_by: Option<(String, usize)>,
}

impl Page {
    fn open(&mut self, name: &str, tag: &StartTag<()>) {
        if let Some((hider, depth)) = &mut self.hidden_by {
            *depth += usize::from(hider == name);
            return;
        }
        let attribute = |name: &str| {
            let value = tag.attributes.get(name.as_bytes());
            value.map(|value| String::from_utf8_lossy(value).to_lowercase()).unwrap_or_default()
        };
        let is = |class| attribute("class").split_whitespace().any(|one| one == class);
        let is_hidden = (is("secret") && !is("revealed"))
            || ["gm", "none"].contains(&attribute("data-visibility").trim())
            || ["script", "style"].contains(&name);
        if is_hidden && !EMPTY.contains(&name) {
            self.hidden_by = Some((name.into(), 1));
            return;
        }
        if BLOCKS.contains(&name) {
            self.end_paragraph();
        }
        match name {
            "li" => self.lead_in = "• ",
            "td" | "th" if !self.line.is_empty() => self.lead_in = " · ",
            "tr" => self.lead_in = "",
            _ => {}
        }
        self.is_in_a_glyph = is("action-glyph") || is("pf2-icon");
        self.bold_depth += usize::from(IN_BOLD.contains(&name));
    }

    fn close(&mut self, name: &str) {
        if let Some((hider, depth)) = &mut self.hidden_by {
            *depth -= usize::from(hider == name);
            self.hidden_by.take_if(|(_, depth)| *depth == 0);
            return;
        }
        self.is_in_a_glyph = false;
        self.bold_depth = self.bold_depth.saturating_sub(IN_BOLD.contains(&name).into());
        if BLOCKS.contains(&name) {
            self.end_paragraph();
        }
    }

    fn write(&mut self, text: &str) {
        let is_blank = text.trim().is_empty();
        if self.hidden_by.is_some() || (is_blank && self.line.is_empty()) {
            return;
        }
        let text = text.replace(char::is_control, " ");
        let text = if self.is_in_a_glyph { actions(&text) } else { &text };
        if !is_blank {
            self.line += std::mem::take(&mut self.lead_in);
        }
        if (self.bold_depth > 0 || self.is_in_a_glyph) && !is_blank {
            self.line += &format!("{BOLD}{text}{BOLD}");
        } else {
            self.line += text;
        }
    }

    fn end_paragraph(&mut self) {
        let words: Vec<_> = self.line.split_whitespace().collect();
        if !words.is_empty() {
            self.paragraphs.push(words.join(" ").replace(&String::from_iter([BOLD; 2]), ""));
        }
        self.line.clear();
    }
}

/// What a letter stands for in Foundry's font of action symbols.
fn actions(glyph: &str) -> &str {
    match glyph.trim() {
        "1" | "a" | "A" => "1 action",
        "2" | "d" | "D" => "2 actions",
        "3" | "t" | "T" => "3 actions",
        "r" | "R" => "reaction",
        "f" | "F" => "free action",
        _ => glyph,
    }
}
