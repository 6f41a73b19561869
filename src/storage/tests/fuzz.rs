//! Seeded damage to what our readers take. Each must refuse it, or give something that works.

use rand::{
    RngExt, SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, IteratorRandom},
};
use serde_json::{Value, json};

use super::*;
use crate::{
    import,
    library::{EntryKind, invented},
    print::{Options, Subject},
    rules::{
        circus::Performer,
        dice::{Damage, Dice, Formula, LabelledDice},
        odds::Cancel,
        words::join,
    },
};

const BARBARIAN: &str = include_str!("../../../tests/characters/foundry-barbarian.json");
const NUMBERS: [i64; 16] = [
    0,
    1,
    -1,
    2,
    3,
    7,
    20,
    100,
    -100,
    255,
    999,
    10_000,
    -10_000,
    1_000_000,
    i32::MAX as i64,
    i32::MIN as i64,
];
const DICE_PARTS: [&str; 24] = [
    "d",
    "d",
    "D",
    "d6",
    "2d20",
    "d%",
    "+",
    "-",
    "−",
    "*",
    "×",
    "(",
    ")",
    " ",
    ",",
    "0",
    "1",
    "3",
    "100",
    "1000",
    "99999",
    "2147483647",
    "é",
    "٣",
];

/// Damages a JSON document in ways that often leave it readable.
struct Vandal {
    original: Value,
    /// The pointer to every value.
    places: Vec<String>,
}

impl Vandal {
    fn new(text: &str) -> Self {
        let original: Value = serde_json::from_str(text).unwrap();
        let (mut places, mut open) = (Vec::new(), vec![(String::new(), &original)]);
        while let Some((place, value)) = open.pop() {
            let items = value.as_array().into_iter().flatten().enumerate();
            let fields = value.as_object().into_iter().flatten();
            open.extend(items.map(|(index, item)| (format!("{place}/{index}"), item)));
            open.extend(fields.map(|(key, field)| (format!("{place}/{key}"), field)));
            places.push(place);
        }
        Self { original, places }
    }

    /// The damaged text, and what was done to it.
    fn damage(&self, seed: u64) -> (String, String) {
        let rng = &mut StdRng::seed_from_u64(seed);
        let (mut document, mut story) = (self.original.clone(), format!("seed {seed}"));
        // Neighbours, since it takes two odd values in one thing to get past a check on each.
        let first = rng.random_range(0..self.places.len());
        for _ in 0..rng.random_range(1..=3) {
            let place = &self.places[(first + rng.random_range(0..12)) % self.places.len()];
            if let Some(value) = document.pointer_mut(place) {
                self.change(place, value, rng);
                story += &format!(", {place} = {:.200}", value.to_string());
            }
        }
        let mut bytes = document.to_string().into_bytes();
        if rng.random_bool(0.05) {
            let at = rng.random_range(0..bytes.len());
            let end = bytes.len().min(at + rng.random_range(0..40));
            bytes.splice(at..end, [rng.random()]);
            story += &format!(", bytes {at} to {end}");
        }
        (String::from_utf8_lossy(&bytes).into(), story)
    }

    fn change(&self, place: &str, value: &mut Value, rng: &mut StdRng) {
        match (rng.random_range(0..8), &mut *value) {
            (0, _) => {
                *value = [json!(null), json!([]), json!({}), json!(""), json!(0.5)]
                    .choose(rng)
                    .unwrap()
                    .clone()
            }
            (1..5, Value::Number(_)) => *value = json!(NUMBERS.choose(rng)),
            (1..5, Value::Bool(flag)) => *flag ^= true,
            (1, Value::String(text)) => *text = dice_text(rng),
            (2, Value::String(text)) => *text = format!("İ{}", text.to_uppercase()).repeat(30),
            (1..3, Value::Array(items)) if !items.is_empty() => {
                items.remove(rng.random_range(0..items.len()));
            }
            (3..6, Value::Array(items)) => {
                let copies = *[1, 2, 9, 300].choose(rng).unwrap();
                let item =
                    items.choose(rng).filter(|item| copies * item.to_string().len() < 50_000);
                items.extend(vec![item.cloned(); copies].into_iter().flatten());
            }
            (1..5, Value::Object(fields)) => fields.retain(|_, _| rng.random_bool(0.7)),
            _ => *value = self.like(place, rng),
        }
    }

    /// A value from elsewhere that goes by the same key.
    fn like(&self, place: &str, rng: &mut StdRng) -> Value {
        let key = |place| str::rsplit(place, '/').find(|part| part.parse::<usize>().is_err());
        let alike: Vec<_> = self.places.iter().filter(|other| key(other) == key(place)).collect();
        self.original.pointer(alike.choose(rng).unwrap()).cloned().unwrap_or_default()
    }
}

fn dice_text(rng: &mut StdRng) -> String {
    (0..rng.random_range(1..9)).map(|_| *DICE_PARTS.choose(rng).unwrap()).collect()
}

/// Asks for all that a screen would about what is not in `known`.
fn put_to_use(campaign: &Campaign, known: &Campaign) {
    assert_survives_saving(campaign);
    campaign.books().postings();
    for entry in campaign.log.newest_first() {
        entry.to_string();
    }
    for performer in campaign.troupe.iter().filter(|one| !known.troupe.contains(one)) {
        look_at(campaign, performer);
    }
    for (show_id, show) in campaign.shows.ids().zip(campaign.shows.iter()) {
        let resolved = campaign.resolve(show_id);
        resolved.warnings();
        if known.shows.iter().all(|other| other != show) {
            // A refusal is as good an answer as any.
            let _ = resolved.odds(&Cancel::default());
            let subject = if show.verdict().is_some() { Subject::Recap } else { Subject::Show };
            let _ = subject(show_id).render(campaign, &Options::default());
        }
    }
    let mut group = generated::Players::new(campaign.clone(), 0);
    for _ in 0..12 {
        group.edit();
    }
}

fn look_at(campaign: &Campaign, performer: &Performer) {
    campaign.trick_attempts(performer);
    if let Some(caster) = campaign.caster(performer) {
        for spell in caster.creature().sheet.spells.iter().take(10) {
            let _ =
                caster.cast_odds(&crate::rules::casting::CasterAction::Cast(caster.cast_of(spell)));
        }
        let _ = Subject::Sheet(performer.id.clone()).render(campaign, &Options::default());
    }
}

/// Fails unless the damage is sometimes refused and sometimes not, or half the test would be idle.
fn fuzz(rounds: u64, is_accepted: impl Fn(u64) -> bool) {
    let accepted = seeds(rounds).filter(|&seed| is_accepted(seed)).count();
    let tried = seeds(rounds).count();
    println!("{accepted} of {tried} accepted");
    assert!((tried / 50..tried).contains(&accepted));
}

#[test]
fn damaged_campaigns() {
    let (vandal, known) = (Vandal::new(VERSION_1), version_1());
    fuzz(100, |seed| {
        let (text, story) = vandal.damage(seed);
        let _blame = Blame(&story);
        format::parse(&text).map(|loaded| put_to_use(&loaded.campaign, &known)).is_ok()
    });
}

#[test]
fn damaged_exports() {
    let own = version_1().character_file(&"brannoc".into(), "stamp".into()).unwrap();
    let own = format::render(&own).unwrap();
    for export in generated::EXPORTS.into_iter().chain([BARBARIAN, &own]) {
        let vandal = Vandal::new(export);
        fuzz(50, |seed| {
            let (text, story) = vandal.damage(seed);
            let _blame = Blame(&story);
            let Ok(arrival) = import::read(&text) else { return false };
            let mut campaign = Campaign::default();
            let id = campaign.take_in(arrival, None).unwrap();
            assert_survives_saving(&campaign);
            look_at(&campaign, &campaign.troupe[0]);
            // The damage may clash with the whole file.
            if let Err(reason) = campaign.take_in(import::read(export).unwrap(), Some(&id)) {
                assert!(reason.starts_with("Choose which to keep"), "{reason}");
            }
            assert_survives_saving(&campaign);
            true
        });
    }
}

#[test]
fn damaged_libraries() {
    let (folder, vandals) =
        (tempfile::tempdir().unwrap(), invented::FILES.map(|(_, text)| Vandal::new(text)));
    let export = invented::export().to_string();
    fuzz(60, |seed| {
        let damaged = vandals.each_ref().map(|vandal| vandal.damage(seed));
        let story = join(damaged.iter().map(|(_, story)| story), "; ");
        let _blame = Blame(&story);
        let names = invented::FILES.map(|(name, _)| name);
        let files: Vec<_> =
            names.into_iter().zip(damaged.iter().map(|(text, _)| text.as_str())).collect();
        let (mut zip, rng) = (invented::zipped(&files), &mut StdRng::seed_from_u64(seed));
        if rng.random_bool(0.3) {
            let at = rng.random_range(0..zip.len());
            zip[at] = rng.random();
        }
        let Ok(library) = invented::install(&zip, folder.path()) else { return false };
        let mut arrival = import::read_with(&export, &library).unwrap();
        for entry in library.search(&[EntryKind::Spell, EntryKind::Feat, EntryKind::Gear], "") {
            import::article(&entry).unwrap();
            import::add_entry(arrival.performer.creature_mut(), &entry);
        }
        let mut campaign = Campaign::default();
        let id = campaign.take_in(arrival, None).unwrap();
        assert_survives_saving(&campaign);
        look_at(&campaign, campaign.troupe.get(&id).unwrap());
        true
    });
}

fn random_formula(rng: &mut StdRng, depth: u32) -> String {
    const LEAVES: &str = "0 1 -7 2.5 99999 1e308 null true é ( @ @actor.level @actor.flags.pf2e.x \
        @item.level @weapon.system.damage.dice {item|name} {actor|level} {é";
    const FUNCTIONS: &str = "max min floor ternary match when btwn gte clamp sin";
    let word = |words: &str, rng: &mut StdRng| words.split(' ').choose(rng).unwrap().to_owned();
    if depth == 0 || rng.random_bool(0.3) {
        return if rng.random() { "3".into() } else { word(LEAVES, rng) };
    }
    let parts: Vec<_> =
        (0..rng.random_range(1..=3)).map(|_| random_formula(rng, depth - 1)).collect();
    if rng.random() {
        parts.join(&word("+ - * / %", rng))
    } else {
        format!("{}({})", word(FUNCTIONS, rng), parts.join(","))
    }
}

fn random_predicate(rng: &mut StdRng, depth: u32) -> Value {
    const OPTIONS: &str =
        "class:barbarian self:level self:effect:rage wind-up item:melee fear self:odd 3 {item|é}";
    const OPERATORS: &str = "and or not nor nand xor iff if gte eq all near";
    if depth == 0 || rng.random_bool(0.4) {
        return json!(OPTIONS.split(' ').choose(rng));
    }
    let operands: Value =
        (0..rng.random_range(0..=3)).map(|_| random_predicate(rng, depth - 1)).collect();
    json!({ OPERATORS.split(' ').choose(rng).unwrap(): operands })
}

/// Accepted here means understood: any rule at all must give a sheet that works.
#[test]
fn rules_with_any_formula_and_predicate() {
    const KEYS: &str = "FlatModifier AdjustModifier ActiveEffectLike DamageDice DamageAlteration \
        Striking Resistance BaseSpeed DexterityModifierCap MultipleAttackPenalty RollOption";
    fuzz(150, |seed| {
        let rng = &mut StdRng::seed_from_u64(seed);
        let formula = random_formula(rng, 4);
        let rule = json!({
            "key": KEYS.split(' ').choose(rng), "mode": (["add", "multiply", "override"].choose(rng)),
            "selector": ["all", "damage", "hp", "speed"], "type": "fire", "option": "wind-up",
            "path": "system.abilities.str.mod", "property": "dice-number",
            "value": formula, "diceNumber": formula, "predicate": [random_predicate(rng, 4)],
        });
        let story = rule.to_string();
        let _blame = Blame(&story);
        let mut file: Value = serde_json::from_str(BARBARIAN).unwrap();
        file["items"][0]["system"]["rules"] = json!([rule]);
        let arrival = import::read(&file.to_string()).unwrap();
        let is_understood = arrival.to_confirm().count() == 0;
        let mut campaign = Campaign::default();
        campaign.take_in(arrival, None).unwrap();
        assert_survives_saving(&campaign);
        look_at(&campaign, &campaign.troupe[0]);
        is_understood
    });
}

#[test]
fn typed_dice() {
    fuzz(20_000, |seed| {
        let text = dice_text(&mut StdRng::seed_from_u64(seed));
        let _blame = Blame(&text);
        assert!(Dice::new(3, 6).read(&text).iter().all(|faces| faces.len() == 3));
        if let Ok(typed) = format!("{text} fire + {text} # label").parse::<LabelledDice>() {
            let rolled = typed.dice.showing(&[1000; 1000]);
            for damage in [rolled.doubled(), rolled.halved(), typed.dice] {
                assert!(damage.to_string().parse::<Damage>().is_ok(), "{damage}");
            }
        }
        let Ok(formula) = text.parse::<Formula>() else { return false };
        let derived =
            [Ok(formula.doubled()), Ok(formula.halved()), formula.plus(-100)].into_iter().flatten();
        for formula in derived.chain([formula.gathered(), formula.stepped_down(), formula.clone()])
        {
            assert_eq!(formula.to_string().parse(), Ok(formula.clone()));
            let highest = formula.dice().flat_map(|dice| vec![dice.sides; dice.count]);
            formula.total(&highest.collect::<Vec<_>>());
        }
        true
    });
}
