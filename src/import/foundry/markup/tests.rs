use super::*;
use crate::library::invented;

fn text_with(html: &str, library: &Library) -> String {
    Description::read(html, library, &|path| (path == "item.level").then_some(3.0)).text()
}

fn text(html: &str) -> String {
    text_with(html, &Library::default())
}

#[test]
fn html_becomes_paragraphs_bold_words_and_lists() {
    let html = "<p>A <em>bright</em>\n flash&mdash;2 < 3 &amp; [sic] @ once.</p><hr />\
        <p><strong>Success</strong> <span class=\"action-glyph\">2</span> blink</p>\
        <ul><li><p>One</p></li><li>Two</li></ul><h2>Odds</h2>\
        <table><tr><th>d4</th><th>Hue</th></tr> <tr><td>1</td><td>Red</td></tr></table>";
    let expected = "A bright flash—2 < 3 & [sic] @ once.\n**Success** **2 actions** blink\n\
        • One\n• Two\n**Odds**\n**d4** · **Hue**\n1 · Red";
    assert_eq!(text(html), expected);
}

#[test]
fn what_is_the_gms_is_left_out() {
    let html = "<p>A ring<span data-visibility='gm'> that <span>is</span> cursed</span>.</p>\
        <section id=\"a\" class=\"secret\"><section>It</section><p>bites.</p></section>\
        <section class=\"secret revealed\">It hums.</section><p data-visibility=none>Hush</p>\
        <p>@Check[will|dc:31|showDC:gm] save</p><div class=secret>and never closed";
    assert_eq!(text(html), "A ring.\nIt hums.\nWill save");
}

#[test]
fn links_and_rolls_read_as_a_book_has_them() {
    for (html, expected) in [
        ("@UUID[Compendium.pf2e.conditionitems.Item.Prone]", "[[Prone]]"),
        ("@Compendium[pf2e.conditionitems.0123456789abcdef]{Slowed 1}", "[[Slowed|Slowed 1]]"),
        (
            "@UUID[Compendium.pf2e.spells-srd.Item.Glitter Gale]{<em>gale</em>}",
            "[[Glitter Gale|gale]]",
        ),
        ("@UUID[Compendium.pf2e.feats-srd.Item.Tumble]", "Tumble"),
        ("<p>Go.</p><p>@UUID[Compendium.pf2e.spell-effects.Item.Spell Effect: Go]</p>", "Go."),
        ("@Check[reflex|dc:22|basic|options:area-effect] save", "DC 22 basic Reflex save"),
        ("@Check[type:flat|dc:5], @Check[circus-lore]", "DC 5 flat check, Circus Lore"),
        ("@Template[type:cone|distance:15]", "15-foot cone"),
        (
            "@Damage[(2d4+7)[piercing],1d6[bleed]|options:x]",
            "2d4 + 7 piercing + 1d6 persistent bleed",
        ),
        ("@Damage[(ceil(@item.level/2))d6[persistent,fire]]", "2d6 persistent fire"),
        ("@Damage[(1d8+(@item.level -1)[splash])[acid]]", "1d8 acid + 2 splash acid"),
        ("@Damage[(2d8+5)[healing]] Hit Points", "2d8 + 5 Hit Points"),
        ("@Damage[(@actor.level)d4[@actor.flags.pf2e.kind]] damage", "(level)d4 damage"),
        (
            "[[/gmr 1d4 #Recharge]] rounds, [[/r 1d20+9]], [[/r {2d6}[fire]]]",
            "1d4 rounds, +9, 2d6 fire",
        ),
        ("[[/act make-an-impression dc=18]]", "Make an Impression (DC 18)"),
        ("<p>Grabs.</p><p>@Localize[PF2E.Unknown]</p>", "Grabs."),
    ] {
        assert_eq!(text(html), expected);
    }
}

#[test]
fn the_library_supplies_names_and_included_text() {
    let (_folder, library) = invented::library();
    let html = "<p>As @UUID[Compendium.pf2e.spells-srd.Item.spellGlitterGale].</p>\
        <p>@Localize[PF2E.Glossary.Pounce]</p>@Embed[Compendium.pf2e.x.Item.actionTakeABow00 inline]";
    assert_eq!(text_with(html, &library), "As [[Glitter Gale]].\nIt leaps, and bites.\nYou bow.");
    assert!(text_with("@Localize[PF2E.Glossary.Echo]", &library).starts_with("Echo Echo"));
}
