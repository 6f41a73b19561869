use crate::rules::{Check, Save, Skill, keywords};

keywords! {
    #[derive(Default)]
    pub(crate) enum Attribute: "an attribute" {
        #[default]
        Strength = "str", "Strength";
        Dexterity = "dex", "Dexterity";
        Constitution = "con", "Constitution";
        Intelligence = "int", "Intelligence";
        Wisdom = "wis", "Wisdom";
        Charisma = "cha", "Charisma";
    }
}

impl Attribute {
    /// `Str`.
    pub(crate) fn short(self) -> &'static str {
        &crate::rules::Keyword::label(self)[..3]
    }

    pub(crate) fn of(check: &Check) -> Self {
        use Skill::*;
        match check {
            Check::Skill(Athletics) => Self::Strength,
            Check::Skill(Acrobatics | Stealth | Thievery) | Check::Save(Save::Reflex) => {
                Self::Dexterity
            }
            Check::Save(Save::Fortitude) => Self::Constitution,
            Check::Skill(Arcana | Crafting | Occultism | Society) | Check::Lore(_) => {
                Self::Intelligence
            }
            Check::Skill(Medicine | Nature | Religion | Survival)
            | Check::Perception
            | Check::Save(Save::Will) => Self::Wisdom,
            Check::Skill(Deception | Diplomacy | Intimidation | Performance) => Self::Charisma,
            // A sheet's attacks name their own. These are for the conditions of someone with none.
            Check::Attack(_) => Self::Dexterity,
            Check::SpellAttack => Self::Charisma,
        }
    }
}
