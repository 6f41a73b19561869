//! The little markup in a description. A line is a paragraph, `**Success**` is bold, and
//! `[[Fireball]]` or `[[Frightened|Frightened 2]]` leads to a spell or a condition.

use std::fmt;

use super::words::join;

/// A stretch of a paragraph in one style. Its `Display` is its markup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Run<'a> {
    Plain(&'a str),
    Bold(&'a str),
    Link { name: &'a str, words: &'a str },
}

impl<'a> Run<'a> {
    pub(crate) fn words(self) -> &'a str {
        let (Self::Plain(words) | Self::Bold(words) | Self::Link { words, .. }) = self;
        words
    }

    /// The bold words or the link that `text` starts with, and what follows.
    fn starting(text: &'a str) -> Option<(Self, &'a str)> {
        const LONGEST: usize = 300;
        let between = |open, close: &str| {
            let inside = text.strip_prefix(open)?;
            let end = inside[..inside.floor_char_boundary(LONGEST)].find(close)?;
            (end > 0).then(|| (&inside[..end], &inside[end + close.len()..]))
        };
        if let Some((words, rest)) = between("**", "**") {
            return Some((Self::Bold(words), rest));
        }
        let (link, rest) = between("[[", "]]")?;
        let (name, words) = link.split_once('|').unwrap_or((link, link));
        Some((Self::Link { name, words }, rest))
    }
}

impl fmt::Display for Run<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(words) => f.write_str(words),
            Self::Bold(words) => write!(f, "**{words}**"),
            Self::Link { name, words } if name == words => write!(f, "[[{name}]]"),
            Self::Link { name, words } => write!(f, "[[{name}|{words}]]"),
        }
    }
}

/// Whatever is not markup is plain words, so any text can be read.
pub(crate) fn paragraphs(text: &str) -> impl Iterator<Item = Vec<Run<'_>>> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).map(|mut rest| {
        let mut runs = Vec::new();
        while let Some((start, (run, after))) = rest
            .match_indices(['*', '['])
            .find_map(|(start, _)| Some((start, Run::starting(&rest[start..])?)))
        {
            runs.extend([Run::Plain(&rest[..start]), run]);
            rest = after;
        }
        runs.push(Run::Plain(rest));
        runs.retain(|run| !run.words().is_empty());
        runs
    })
}

/// Whether a sentence of `text` has dice of damage or of healing, as in “It takes 2d6 fire damage.”
pub(crate) fn states_dice(text: &str) -> bool {
    let are_dice = |three: &[u8]| matches!(three, [b'0'..=b'9', b'd', b'0'..=b'9']);
    text.split(['.', '\n']).any(|sentence| {
        sentence.as_bytes().windows(3).any(are_dice)
            && ["damage", "Hit Points"].iter().any(|words| sentence.contains(words))
    })
}

/// Lines such as “**Range** 30 feet; **Area** 10-foot burst”, without what is blank.
pub(crate) fn figures<'a>(lines: impl IntoIterator<Item = Vec<(&'a str, String)>>) -> String {
    let lines = lines.into_iter().map(|line| {
        let stated = line.into_iter().filter(|(_, value)| !value.is_empty());
        join(stated.map(|(name, value)| format!("{} {value}", Run::Bold(name))), "; ")
    });
    join(lines.filter(|line| !line.is_empty()), "\n")
}

/// Its words alone, a paragraph to a line.
pub(crate) fn plain(text: &str) -> String {
    join(paragraphs(text).map(|runs| runs.into_iter().map(Run::words).collect::<String>()), "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_is_read_and_written_back() {
        let line = "**Failure** It is [[Frightened|Frightened 2]], as by [[Scare]].";
        let runs = paragraphs(line).next().unwrap();
        assert_eq!(runs[0], Run::Bold("Failure"));
        assert_eq!(runs[2], Run::Link { name: "Frightened", words: "Frightened 2" });
        assert_eq!(join(runs, ""), line);
        assert_eq!(plain(line), "Failure It is Frightened 2, as by Scare.");
    }

    #[test]
    fn what_is_not_markup_stays_as_typed() {
        assert_eq!(plain(" 2 ** 3 [sic] é\r\n\n[[ and **** "), "2 ** 3 [sic] é\n[[ and ****");
    }
}
