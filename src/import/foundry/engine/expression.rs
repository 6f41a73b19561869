//! The arithmetic in a rule's value: `max(1, floor(@actor.level / 2))`.

use crate::import::Node;

const LONGEST: usize = 1_000;
const DEEPEST: usize = 32;

/// The value of `text`, in which `look_up` supplies each `@` reference.
///
/// `None` if it is malformed, past the limits, or uses a function or reference that is not known.
pub(crate) fn evaluate(text: &str, look_up: &dyn Fn(&str) -> Option<f64>) -> Option<f64> {
    if text.len() > LONGEST {
        return None;
    }
    let mut reader = ExpressionReader { rest: text, depth: 0, look_up };
    let value = reader.sum()?.number();
    (reader.rest.trim().is_empty() && value.abs() <= Node::LARGEST_NUMBER).then_some(value)
}

#[derive(Clone, Copy)]
enum Operand {
    Number(f64),
    /// What `when` gives if its test fails, and `match` passes over.
    Nothing,
}

impl Operand {
    fn number(self) -> f64 {
        match self {
            Self::Number(number) => number,
            Self::Nothing => 0.0,
        }
    }
}

struct ExpressionReader<'a> {
    rest: &'a str,
    depth: usize,
    look_up: &'a dyn Fn(&str) -> Option<f64>,
}

impl<'a> ExpressionReader<'a> {
    /// Takes the next character if it is one of `signs`.
    fn take(&mut self, signs: &str) -> Option<char> {
        let sign = self.rest.trim_start().chars().next().filter(|&next| signs.contains(next))?;
        self.rest = &self.rest.trim_start()[1..];
        Some(sign)
    }

    /// A number, a function's name or a path. A hyphen belongs to it only before a letter.
    fn word(&mut self) -> &'a str {
        let text = self.rest.trim_start();
        let is_number = text.starts_with(|first: char| first.is_ascii_digit());
        let belongs = |&(index, letter): &(usize, char)| match letter {
            '-' => !is_number && text[index + 1..].starts_with(char::is_alphabetic),
            _ => letter.is_alphanumeric() || "._".contains(letter),
        };
        let end = text.char_indices().find(|next| !belongs(next));
        let (word, rest) = text.split_at(end.map_or(text.len(), |(index, _)| index));
        self.rest = rest;
        word
    }

    fn sum(&mut self) -> Option<Operand> {
        let mut total = self.product()?;
        while let Some(sign) = self.take("+-") {
            let term = self.product()?.number();
            total = Operand::Number(total.number() + if sign == '+' { term } else { -term });
        }
        Some(total)
    }

    fn product(&mut self) -> Option<Operand> {
        let mut total = self.nested()?;
        while let Some(sign) = self.take("*/%") {
            let (left, right) = (total.number(), self.nested()?.number());
            total = Operand::Number(match sign {
                '*' => left * right,
                _ if right == 0.0 => return None,
                '/' => left / right,
                _ => left % right,
            });
        }
        Some(total)
    }

    fn nested(&mut self) -> Option<Operand> {
        if self.depth == DEEPEST {
            return None;
        }
        self.depth += 1;
        let operand = self.operand();
        self.depth -= 1;
        operand
    }

    fn operand(&mut self) -> Option<Operand> {
        match self.take("+-(@") {
            Some('+') => self.nested(),
            Some('-') => Some(Operand::Number(-self.nested()?.number())),
            Some('(') => {
                let inside = self.sum()?;
                self.take(")")?;
                Some(inside)
            }
            Some(_) => (self.look_up)(self.word()).map(Operand::Number),
            None => match self.word() {
                "true" => Some(Operand::Number(1.0)),
                "false" => Some(Operand::Number(0.0)),
                "null" => Some(Operand::Nothing),
                name if self.take("(").is_some() => call(name, &self.arguments()?),
                number => number.parse().ok().filter(|n: &f64| n.is_finite()).map(Operand::Number),
            },
        }
    }

    fn arguments(&mut self) -> Option<Vec<Operand>> {
        let mut arguments = vec![self.sum()?];
        while self.take(",)")? == ',' {
            arguments.push(self.sum()?);
        }
        Some(arguments)
    }
}

fn call(name: &str, arguments: &[Operand]) -> Option<Operand> {
    let numbers: Vec<_> = arguments.iter().map(|argument| argument.number()).collect();
    let number = match (name.trim_start_matches("Math."), &numbers[..]) {
        ("ternary", &[test, _, _]) => return Some(arguments[if test == 0.0 { 2 } else { 1 }]),
        ("when", &[0.0, _]) => return Some(Operand::Nothing),
        ("when", &[_, value]) => value,
        ("match", _) => {
            let first = arguments.iter().find(|argument| matches!(argument, Operand::Number(_)));
            first.map_or(0.0, |argument| argument.number())
        }
        ("floor", [value]) => value.floor(),
        ("ceil", [value]) => value.ceil(),
        ("round", [value]) => (value + 0.5).floor(),
        ("trunc", [value]) => value.trunc(),
        ("abs", [value]) => value.abs(),
        ("max", _) => numbers.iter().copied().reduce(f64::max)?,
        ("min", _) => numbers.iter().copied().reduce(f64::min)?,
        ("clamp" | "clamped", &[value, least, most]) => value.max(least).min(most),
        ("eq", [left, right]) => f64::from(left == right),
        ("ne", [left, right]) => f64::from(left != right),
        ("gt", [left, right]) => f64::from(left > right),
        ("gte", [left, right]) => f64::from(left >= right),
        ("lt", [left, right]) => f64::from(left < right),
        ("lte", [left, right]) => f64::from(left <= right),
        ("btwn", [value, least, most]) => f64::from((least..=most).contains(&value)),
        _ => return None,
    };
    Some(Operand::Number(number))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at_level_7(text: &str) -> Option<f64> {
        evaluate(text, &|path| (path == "actor.level").then_some(7.0))
    }

    #[test]
    fn arithmetic_and_functions_give_their_values() {
        for (text, value) in [
            ("2 + 3 * 4 - -1", 15.0),
            ("(2 + 3) * 0.5", 2.5),
            ("@actor.level-2", 5.0),
            ("9-floor(@actor.level/2)", 6.0),
            ("max(1, Math.ceil(@actor.level / 2), 2)", 4.0),
            ("clamp(@actor.level, 1, 5)", 5.0),
            ("ternary(gte(@actor.level,15),3,ternary(gte(@actor.level,7),2,1))", 2.0),
            ("match(when(lte(@actor.level, 6), 1), when(btwn(@actor.level, 7, 16), 0), 3)", 0.0),
            ("match(when(gt(@actor.level, 7), 1), 3)", 3.0),
            ("match(when(eq(@actor.level, 1), 1))", 0.0),
        ] {
            assert_eq!(at_level_7(text), Some(value), "{text}");
        }
    }

    #[test]
    fn what_is_not_understood_has_no_value() {
        let deep = format!("{}1{}", "(".repeat(DEEPEST), ")".repeat(DEEPEST));
        let long = format!("{}1", "0+".repeat(LONGEST / 2));
        for text in [
            "",
            "1 +",
            "1d6",
            "1 / 0",
            "inf",
            "@actor.luck",
            "sin(1)",
            "max(1",
            "1e9",
            &deep,
            &long,
        ] {
            assert_eq!(at_level_7(text), None, "{text}");
        }
    }
}
