//! Fundamental runes, and the property runes that add damage.

use super::{plain, weapons::weapon_dice};
use crate::{
    import::draft::{Draft, add_damage},
    rules::{
        character::{ChosenStrikes, ExtraDamage, Stat, Strike},
        dice::{Damage, DamageCategory, DamagePart, DamageType},
        words::{capitalised, join},
    },
};

const GRADES: [&str; 4] = ["", "greater", "major", "mythic"];

/// What each adds to every hit and to a critical hit, at its first grade and at a greater one.
const ON_ANY_TARGET: [(&str, [&str; 2], [&str; 2]); 15] = [
    ("ashen", ["1d4 persistent fire", "1d8 persistent fire"], ["", ""]),
    ("astral", ["1d6 spirit"; 2], ["", ""]),
    ("brilliant", ["1d4 fire"; 2], ["", ""]),
    ("corrosive", ["1d6 acid"; 2], ["", ""]),
    ("decaying", ["1d4 void"; 2], ["2d4 persistent void", "4d4 persistent void"]),
    ("flaming", ["1d6 fire"; 2], ["1d10 persistent fire", "2d10 persistent fire"]),
    ("frost", ["1d6 cold"; 2], ["", ""]),
    ("holy", ["1d4 spirit"; 2], ["", ""]),
    ("impactful", ["1d6 force"; 2], ["", ""]),
    ("nightmare", ["1d6 mental"; 2], ["", ""]),
    ("serrating", ["1d4 slashing"; 2], ["", ""]),
    ("shock", ["1d6 electricity"; 2], ["", ""]),
    ("thundering", ["1d6 sonic"; 2], ["", ""]),
    ("unholy", ["1d4 spirit"; 2], ["", ""]),
    ("wounding", ["1d6 persistent bleed"; 2], ["", ""]),
];

/// What each adds against some targets, at its first grade and at a greater one.
const ON_SOME_TARGETS: [(&str, &str, [&str; 2]); 11] = [
    ("anarchic", "the lawful", ["1d6 spirit"; 2]),
    ("axiomatic", "the chaotic", ["1d6 spirit"; 2]),
    ("bane", "its foe", ["1d6"; 2]),
    ("brilliant", "fiends", ["1d4 spirit"; 2]),
    ("brilliant", "undead", ["1d4 vitality"; 2]),
    ("demolishing", "constructs", ["1d6 persistent force"; 2]),
    ("disrupting", "undead", ["1d6 vitality", "2d6 vitality"]),
    ("giantkilling", "giants", ["1d6 mental", "2d6 mental"]),
    ("holy", "the unholy", ["1d4 spirit"; 2]),
    ("unholy", "the holy", ["1d4 spirit"; 2]),
    ("vitalizing", "undead", ["1d6 persistent vitality", "2d6 persistent vitality"]),
];

const WITHOUT_DAMAGE: &str = "anchoring animated authorized bloodthirsty called coating \
    conducting crushing cunning dancing earthbinding energizing extending fanged fearsome flickering \
    flurrying ghosttouch grievous hauling hooked hopeful impossible keen kinwarding pacifying \
    quickstrike returning rooting shifting speed spellreservoir spellstoring swarming underwater vorpal";

/// The grade of a striking or resilient rune, from a name such as `greaterStriking`.
pub(crate) fn rune_grade(name: &str) -> i32 {
    let name = plain(name);
    match GRADES.iter().rposition(|grade| name.contains(grade)) {
        Some(index) if index > 0 || name.contains("striking") || name.contains("resilient") => {
            index as i32 + 1
        }
        _ => 0,
    }
}

/// `+1 striking flaming`, from the grades of potency, striking and resilient, and property runes.
pub(crate) fn runes_in_words(
    [potency, striking, resilient]: [i32; 3],
    properties: &[String],
) -> String {
    let mut words = Vec::new();
    if potency > 0 {
        words.push(format!("+{potency}"));
    }
    for (grade, name) in [(striking, "striking"), (resilient, "resilient")] {
        if let Some(grade) = usize::try_from(grade - 1).ok().and_then(|index| GRADES.get(index)) {
            words.push(format!("{grade} {name}").trim().into());
        }
    }
    words.extend(properties.iter().map(|rune| rune.replace('-', " ").to_lowercase()));
    join(words, " ")
}

/// `+1 Striking Flaming Rapier` becomes `Rapier`: the name that it keeps when its runes change.
pub(crate) fn without_runes(name: &str) -> String {
    if !name.starts_with('+') {
        return name.into();
    }
    let is_rune = |word: &&str| {
        let word = plain(word);
        word.parse::<u8>().is_ok()
            || GRADES.contains(&word.as_str())
            || rune_grade(&word) > 0
            || is_known(&word)
    };
    let rest = join(name.split_whitespace().skip_while(is_rune), " ");
    if rest.is_empty() { name.into() } else { rest }
}

fn is_known(rune: &str) -> bool {
    let with_damage =
        ON_ANY_TARGET.iter().map(|row| row.0).chain(ON_SOME_TARGETS.iter().map(|row| row.0));
    let mut all =
        with_damage.chain(["merciful", "shockwave"]).chain(WITHOUT_DAMAGE.split_whitespace());
    all.any(|known| known == rune)
}

/// A property rune's name as the tables have it, and its grade: 1 for greater, 2 for major.
pub(super) fn name_and_grade(rune: &str) -> (String, usize) {
    const HIGHER: [&str; 3] = ["greater", "major", "true"];
    let whole = plain(rune);
    let grade = HIGHER.iter().position(|grade| whole.contains(grade)).map_or(0, |index| index + 1);
    let words = HIGHER.iter().chain(&["lesser", "moderate"]);
    (words.fold(whole, |name, grade| name.replace(grade, "")), grade)
}

/// What a property rune adds to every hit.
pub(crate) fn rune_damage(rune: &str) -> Option<Damage> {
    let (name, grade) = name_and_grade(rune);
    ON_ANY_TARGET.iter().find(|row| row.0 == name)?.1[grade.min(1)].parse().ok()
}

/// Adds the trait by which defences know `rune`, and says whether there is one.
pub(crate) fn add_rune_trait(strike: &mut Strike, rune: &str) -> bool {
    let name = name_and_grade(rune).0;
    let name = match name.as_str() {
        "astral" | "ghosttouch" => "ghost touch",
        "holy" | "unholy" | "vorpal" => &name,
        _ => return false,
    };
    if !strike.all_traits().has(name) {
        strike.add_trait(name);
    }
    true
}

/// Adds the damage of property runes to `strike`, and what is for some targets under a switch.
pub(crate) fn add_runes(strike: &mut Strike, runes: &[String], draft: &mut Draft) {
    let mut seen = Vec::new();
    for rune in runes {
        let (name, grade) = name_and_grade(rune);
        let grade = grade.min(1);
        if seen.contains(&name) {
            continue;
        }
        if !add_rune_trait(strike, rune) || name == "astral" {
            strike.add_trait(&format!("{rune} rune"));
        }
        if let Some((_, hit, critical)) = ON_ANY_TARGET.iter().find(|row| row.0 == name) {
            for (damage, text) in
                [(&mut strike.damage, hit[grade]), (&mut strike.on_critical, critical[grade])]
            {
                if let Ok(extra) = text.parse::<Damage>() {
                    add_damage(damage, extra.parts()[0].clone());
                }
            }
        }
        for (_, targets, damage) in ON_SOME_TARGETS.iter().filter(|row| row.0 == name) {
            let strikes = ChosenStrikes { kind: None, names: vec![strike.key().into()] };
            let effect =
                draft.effect(&format!("{} rune, against {targets}", capitalised(&name)), false);
            effect
                .damage
                .extend(damage[grade].parse().map(|damage| ExtraDamage { damage, strikes }));
        }
        strike.nonlethal |= name == "merciful";
        if name == "shockwave" {
            let (formula, kind) = (weapon_dice(strike).into(), DamageType::Bludgeoning);
            let splash = DamagePart { formula, kind, category: DamageCategory::Splash };
            add_damage(&mut strike.damage, splash);
        }
        if !is_known(&name) {
            let stat = if name == "ancestralechoing" { Stat::Attack } else { Stat::Damage };
            let (rune, weapon) = (rune.replace('-', " "), &strike.name);
            draft.doubt_about(
                &format!("The {rune} rune on {weapon} is not counted"),
                &[stat.into()],
            );
        }
        seen.push(name);
    }
}
