//! Foundry's descriptions, as plain text.

use crate::rules::words::join;

const LONGEST: usize = 20_000;
const ENTITIES: [(&str, &str); 6] = [
    ("&nbsp;", " "),
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&quot;", "\""),
    ("&#39;", "'"),
    ("&amp;", "&"),
];

/// Drops the HTML, and leaves of each link, such as `@UUID[…]{Dazzled}`, what it shows.
pub(super) fn plain_text(html: &str) -> String {
    let mut rest = &html[..html.floor_char_boundary(LONGEST)];
    let mut text = String::new();
    while let Some(start) = rest.find(['<', '@', '[']) {
        text += &rest[..start];
        let (shown, after) = tag(&rest[start..])
            .or_else(|| link(&rest[start..]))
            .unwrap_or((rest[start..=start].into(), &rest[start + 1..]));
        text += &shown;
        rest = after;
    }
    let text =
        ENTITIES.iter().fold(text + rest, |text, (entity, letter)| text.replace(entity, letter));
    join(text.lines().map(str::trim).filter(|line| !line.is_empty()), "\n")
}

/// What the tag at the start of `text` shows, and the text after it.
fn tag(text: &str) -> Option<(String, &str)> {
    let (tag, after) = text.strip_prefix('<')?.split_once('>')?;
    if !tag.starts_with(|first: char| first == '/' || first.is_alphabetic()) {
        return None;
    }
    let shown = match tag.trim_end_matches(['/', ' ']) {
        "/p" | "/li" | "/tr" | "br" | "hr" => "\n",
        "/td" | "/th" => " ",
        _ => "",
    };
    Some((shown.into(), after))
}

/// The same for a link or an inline roll, whose brackets may nest.
fn link(text: &str) -> Option<(String, &str)> {
    let open = text
        .find('[')
        .filter(|&open| text.starts_with("[[") || (text.starts_with('@') && open < 12))?;
    let mut depth = 0;
    let length = text[open..].find(|letter| {
        depth += i32::from(letter == '[') - i32::from(letter == ']');
        depth == 0
    })?;
    let (target, after) = (&text[open + 1..open + length], &text[open + length + 1..]);
    if let Some((label, after)) = after.strip_prefix('{').and_then(|label| label.split_once('}')) {
        return Some((label.into(), after));
    }
    let shown = match &text[..open] {
        "@UUID" | "@Compendium" => target.rsplit('.').next().unwrap_or_default().into(),
        _ => {
            let words = target
                .split(['|', '[', ']', ','])
                .filter(|word| !word.starts_with("options:") && !word.starts_with("traits:"));
            let words = words.map(|word| {
                word.trim_start_matches("/r ")
                    .trim_start_matches("type:")
                    .replace("dc:", "DC ")
                    .replace("distance:", "")
            });
            join(words.filter(|word| !word.is_empty()), " ")
                .replace("@item.level", "level")
                .replace("@item.rank", "level")
        }
    };
    Some((shown, after))
}

#[cfg(test)]
mod tests {
    #[test]
    fn tags_go_and_links_keep_their_words() {
        let html = "<p>A <em>bright</em> flash: @UUID[Compendium.x.Item.Dazzled]{Dazzled 1} &amp; \
            @UUID[Compendium.x.Item.Prone].</p><hr /><p>@Damage[2d6[persistent,fire]], \
            @Check[flat|dc:5], [[/r 1d4]] rounds, 2 < 3 [sic] @ once.</p>";
        let text = "A bright flash: Dazzled 1 & Prone.\n\
            2d6 persistent fire, flat DC 5, 1d4 rounds, 2 < 3 [sic] @ once.";
        assert_eq!(super::plain_text(html), text);
    }
}
