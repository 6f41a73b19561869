//! Text for a group chat, where Markdown and mentions are live and a message has a limit.

use crate::rules::words::join;

/// Discord's, which is the lowest of the usual chats.
const MOST_CHARACTERS: usize = 2_000;
/// Tried in turn as the longest line, until the message fits.
const LINE_LIMITS: [usize; 7] = [600, 300, 200, 150, 110, 80, 60];
const ZERO_WIDTH_SPACE: char = '\u{200b}';

/// Whatever is put in stays text.
pub(super) struct ChatMessage(Vec<ChatLine>);

enum ChatLine {
    Heading(String),
    Point(String),
}

impl ChatMessage {
    pub(super) fn titled(title: String) -> Self {
        Self(vec![ChatLine::Heading(title)])
    }

    /// With no `points` the heading is left out too.
    pub(super) fn section(&mut self, heading: &str, points: impl IntoIterator<Item = String>) {
        let mut points = points.into_iter().peekable();
        if points.peek().is_some() {
            self.0.push(ChatLine::Heading(heading.into()));
            self.points(points);
        }
    }

    pub(super) fn points(&mut self, points: impl IntoIterator<Item = String>) {
        self.0.extend(points.into_iter().map(ChatLine::Point));
    }

    /// If it is too long, the longest lines are cut short, and then the last are left out.
    pub(super) fn text(&self) -> String {
        let mut lines = Vec::new();
        for limit in LINE_LIMITS {
            lines = self.0.iter().map(|line| line.text(limit)).collect();
            if length(&lines) <= MOST_CHARACTERS {
                return join(lines, "\n").trim_start().into();
            }
        }
        while length(&lines) + "\n…".len() > MOST_CHARACTERS {
            lines.pop();
        }
        format!("{}\n…", join(lines, "\n").trim_start())
    }
}

/// As chats count it, in UTF-16 units.
fn length(lines: &[String]) -> usize {
    lines.iter().map(|line| line.encode_utf16().count() + 1).sum()
}

impl ChatLine {
    fn text(&self, limit: usize) -> String {
        match self {
            Self::Heading(words) => format!("\n**{}**", escaped(&shortened(words, limit))),
            Self::Point(words) => format!("• {}", escaped(&shortened(words, limit))),
        }
    }
}

/// On one line, so that nothing in it can start a heading, a list or a quotation.
fn shortened(words: &str, limit: usize) -> String {
    let words = join(words.split_whitespace(), " ");
    match words.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &words[..end]),
        None => words,
    }
}

fn escaped(words: &str) -> String {
    let mut text = String::new();
    let mut letters = words.chars().peekable();
    while let Some(letter) = letters.next() {
        if "\\*_~`|[]<>".contains(letter) {
            text.push('\\');
        }
        text.push(letter);
        // A backslash does not stop a mention, a channel, an emoji or a link.
        if "@#:".contains(letter) && letters.peek().is_some_and(|next| *next != ' ') {
            text.push(ZERO_WIDTH_SPACE);
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mentions_and_markdown_stay_text() {
        let mut message = ChatMessage::titled("*Star*\n# night".into());
        message.points(["Opener: @everyone and [me](https://a.b)".into()]);
        message.section("Left out", []);
        assert_eq!(
            message.text().replace(ZERO_WIDTH_SPACE, "^"),
            "**\\*Star\\* # night**\n• Opener: @^everyone and \\[me\\](https:^//a.b)"
        );
    }

    #[test]
    fn long_lines_are_cut_before_any_is_left_out() {
        let text = |lines: usize| {
            let mut message = ChatMessage::titled("Show".into());
            message.points((0..lines).map(|line| format!("{line} {}", "🎪*".repeat(500))));
            message.text()
        };
        assert_eq!((text(9).lines().count(), text(90).ends_with("\n…")), (10, true));
        for lines in [1, 9, 90] {
            assert!(text(lines).encode_utf16().count() <= MOST_CHARACTERS);
        }
    }
}
