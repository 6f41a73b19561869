//! Numbers and lists as the table reads them.

use std::{borrow::Cow, fmt};

/// A number with a true minus sign: `3`, `−2`.
pub(crate) struct Number<T>(pub(crate) T);

impl<T: Copy + Into<i64>> fmt::Display for Number<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = self.0.into();
        let sign = if number < 0 { "−" } else { "" };
        write!(f, "{sign}{}", number.unsigned_abs())
    }
}

/// A modifier, always with its sign: `+0`, `−2`.
pub(crate) struct Signed<T>(pub(crate) T);

impl<T: Copy + Into<i64>> fmt::Display for Signed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = self.0.into();
        let sign = if number < 0 { '−' } else { '+' };
        write!(f, "{sign}{}", number.unsigned_abs())
    }
}

/// To one decimal, with a true minus sign, which what rounds to 0 does not get.
pub(crate) fn mean(mean: f64) -> String {
    let size = format!("{:.1}", mean.abs());
    if mean < 0.0 && size != "0.0" { format!("−{size}") } else { size }
}

/// A mean amount of gold.
pub(crate) fn gold(amount: f64) -> String {
    format!("{} gp", mean(amount))
}

/// A chance as a percentage. What is merely unlikely or likely never reads as 0% or 100%.
pub(crate) fn percent(chance: f64, decimals: usize) -> String {
    const ROUNDING_ERROR: f64 = 1e-10;
    let step = 0.1_f64.powi(decimals as i32);
    let value = (chance * 100.0).max(0.0);
    if value > 0.0 && value < step / 2.0 {
        format!("<{step:.decimals$}%")
    } else if value < 100.0 - ROUNDING_ERROR && value >= 100.0 - step / 2.0 {
        format!(">{:.decimals$}%", 100.0 - step)
    } else {
        format!("{value:.decimals$}%")
    }
}

/// Reads a number in which a comma is a decimal point too. Three digits after either could mean
/// thousands.
pub(crate) fn decimal(numeral: &str, if_unreadable: &str) -> Result<f64, String> {
    let decimals = numeral.rsplit_once(['.', ',']).map(|(_, decimals)| decimals.len());
    if decimals == Some(3) {
        return Err(format!("“{numeral}” could be read two ways. Leave out the thousands mark."));
    }
    let number = numeral.replace(',', ".").parse().ok();
    number.filter(|number: &f64| number.is_finite()).ok_or_else(|| if_unreadable.into())
}

/// `a`, `a and b`, `a, b and c`.
pub(crate) fn list(items: impl IntoIterator<Item = impl fmt::Display>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub(crate) fn join(items: impl IntoIterator<Item = impl fmt::Display>, separator: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(separator)
}

/// `text` with a capital first letter.
pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A name as it is repeated in labels and messages, where one of any length would fill the memory.
pub(crate) fn clipped(name: &str) -> Cow<'_, str> {
    const LONGEST: usize = 120;
    match name.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &name[..end]).into(),
        None => name.into(),
    }
}

/// `1 action`, `2 actions`, for a noun with a regular plural.
pub(crate) fn count(number: impl fmt::Display, noun: &str) -> String {
    let number = number.to_string();
    let ending = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

/// What something takes, from the way that a sheet has it: `2 actions`, `reaction`, `10 minutes`.
pub(crate) fn actions(stated: &str) -> String {
    match stated.trim() {
        "free" => "free action".into(),
        number if number.ends_with(|last: char| last.is_ascii_digit()) => count(number, "action"),
        words => words.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_certainty_reads_as_certain() {
        let shown = [0.0, 0.001, 0.664, 0.999, 1.0].map(|chance| percent(chance, 0));
        assert_eq!(shown, ["0%", "<1%", "66%", ">99%", "100%"]);
    }

    #[test]
    fn a_loss_too_small_to_show_has_no_sign() {
        assert_eq!([-0.04, -0.06, 13.72].map(gold), ["0.0 gp", "−0.1 gp", "13.7 gp"]);
    }

    #[test]
    fn lists_end_with_and() {
        assert_eq!(list(["a"]), "a");
        assert_eq!(list(["a", "b", "c"]), "a, b and c");
    }
}
