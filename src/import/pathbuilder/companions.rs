//! Familiars, and animal companions, whose numbers the file leaves to be worked out.

use crate::{
    import::{
        Node,
        draft::Draft,
        published::{self, KnownAnimal},
    },
    rules::{
        Bonus, Check, Rank, Skill,
        character::{Amount, Attribute, Companion, Proficiency, Strike},
        dice::{Damage, Dice, Formula},
        words::{capitalised, join},
    },
};

pub(super) fn read(file: Node<'_>, draft: &mut Draft) {
    for pet in file.at("pets").items().chain(file.at("familiars").items()) {
        let (name, kind) = (pet.at("name").text(), pet.at("animal").text());
        if pet.at("type").is("Familiar") {
            let abilities = pet.at("specific").texts().chain(pet.at("abilities").texts());
            draft.add_familiar(name, join(abilities, ", "));
            continue;
        }
        let kind = if kind.is_empty() { pet.at("type").text() } else { kind };
        let mut companion =
            Companion { name: name.into(), kind: kind.into(), ..Companion::default() };
        match KnownAnimal::named(kind).zip(Growth::of(pet)) {
            Some((animal, growth)) => {
                work_out(&mut companion, animal, growth, pet.at("armor").text(), draft.level)
            }
            None => draft.leave_out("The numbers of companions, to enter by hand", name),
        }
        draft.sheet.build.companions.push(companion);
    }
    for eidolon in file
        .at("specials")
        .texts()
        .filter(|name| name.ends_with(" Eidolon") && *name != "Manifest Eidolon")
    {
        draft.sheet.build.companions.push(Companion {
            name: "Eidolon".into(),
            kind: eidolon.into(),
            ..Companion::default()
        });
        draft.leave_out("The numbers of companions, to enter by hand", eidolon);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Growth {
    Young,
    Mature,
    Nimble,
    Savage,
}

impl Growth {
    /// `None` for any that is further advanced.
    fn of(pet: Node<'_>) -> Option<Self> {
        let is = |key| pet.at(key).flag() == Some(true);
        match pet.at("incredibleType").text() {
            _ if pet.at("specializations").items().next().is_some() => None,
            "Nimble" if is("incredible") => Some(Self::Nimble),
            "Savage" if is("incredible") => Some(Self::Savage),
            _ if is("incredible") => None,
            _ if is("mature") => Some(Self::Mature),
            _ => Some(Self::Young),
        }
    }

    /// What it has added to each attribute, and to damage.
    fn gains(self) -> ([i32; 6], i32) {
        match self {
            Self::Young => ([0; 6], 0),
            Self::Mature => ([1, 1, 1, 0, 1, 0], 0),
            Self::Nimble => ([2, 3, 2, 0, 2, 0], 2),
            Self::Savage => ([3, 2, 2, 0, 2, 0], 3),
        }
    }

    fn rank(self, check: &Check, animal: &KnownAnimal) -> Rank {
        use Skill::{Acrobatics, Athletics, Intimidation, Stealth, Survival};
        let is_grown = self != Self::Young;
        match *check {
            Check::Skill(Acrobatics) if self == Self::Nimble => Rank::Expert,
            Check::Skill(Athletics) if self == Self::Savage => Rank::Expert,
            Check::Skill(Acrobatics | Athletics) => Rank::Trained,
            Check::Skill(skill) if skill != animal.skill => match skill {
                Intimidation | Stealth | Survival if is_grown => Rank::Trained,
                _ => Rank::Untrained,
            },
            _ if is_grown => Rank::Expert,
            _ => Rank::Trained,
        }
    }
}

fn work_out(
    companion: &mut Companion,
    animal: &KnownAnimal,
    growth: Growth,
    barding: &str,
    level: i32,
) {
    let (gains, more_damage) = growth.gains();
    let modifier =
        |attribute: Attribute| animal.attributes[attribute as usize] + gains[attribute as usize];
    let (strength, dexterity) = (modifier(Attribute::Strength), modifier(Attribute::Dexterity));
    // Its bonus, Dexterity cap, check penalty, Speed penalty and Strength.
    let [bonus, cap, on_checks, on_speed, needed] = match barding {
        _ if barding.contains("Heavy") => [3, 3, -3, -10, 5],
        _ if barding.contains("Light") => [1, 5, -1, -5, 3],
        _ => [0, dexterity, 0, 0, strength],
    };
    let (is_strong, trained) = (strength >= needed, Rank::Trained.bonus(level));
    companion.hp = Amount::new(animal.hp + level * (6 + modifier(Attribute::Constitution)));
    companion.ac = Amount::new(10 + trained + dexterity.min(cap) + bonus);
    companion.speed =
        Amount::new((animal.speed + (on_speed + if is_strong { 5 } else { 0 }).min(0)).max(5));
    companion.notes = capitalised(animal.other_speeds());
    for check in Check::standard() {
        let rank = growth.rank(&check, animal);
        let is_hampered = !is_strong && published::HAMPERED.map(Check::Skill).contains(&check);
        let total = rank.bonus(level)
            + modifier(Attribute::of(&check))
            + if is_hampered { on_checks } else { 0 };
        if rank != Rank::Untrained {
            companion.checks.insert(check, Bonus::new(total));
        }
    }
    for attack in animal.attacks {
        let mut strike = Strike::named(attack.name);
        attack.traits().for_each(|name| strike.add_trait(name));
        strike.proficiency = Proficiency::fixed(
            trained + if strike.finesse { strength.max(dexterity) } else { strength },
        );
        let dice =
            Formula::from(Dice::new(if growth == Growth::Young { 1 } else { 2 }, attack.die));
        strike.damage =
            dice.plus(strength + more_damage).ok().map(|sum| Damage::of(sum, attack.damage_type));
        companion.strikes.push(strike);
    }
}
