//! Enums that people type by hand in a campaign file.

/// Folds the spellings people use (`Sleight of Hand`, `BACKUP-CLOWN`) onto a file key.
pub(crate) fn fold(text: &str) -> String {
    text.trim().to_lowercase().replace([' ', '-'], "_")
}

/// Defines a plain enum with a file key and a display label for each variant.
///
/// It reads any letter case, and a wrong word gets a message that lists the right ones.
macro_rules! keywords {
    (
        $(#[$meta:meta])*
        $vis:vis enum $name:ident: $noun:literal {
            $($(#[$variant_meta:meta])* $variant:ident = $key:literal, $label:literal;)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $vis enum $name {
            $($(#[$variant_meta])* #[doc = $label] $variant,)+
        }

        impl $crate::rules::Keyword for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn key(self) -> &'static str {
                match self { $(Self::$variant => $key),+ }
            }

            fn label(self) -> &'static str {
                match self { $(Self::$variant => $label),+ }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::rules::Keyword::label(*self))
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str($crate::rules::Keyword::key(*self))
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let text = <String as serde::Deserialize>::deserialize(input)?;
                $crate::rules::Keyword::parse(&text).ok_or_else(|| {
                    let expected = [$($key),+].join(", ");
                    serde::de::Error::custom(format!(
                        "“{text}” is not {}; expected one of {expected}", $noun
                    ))
                })
            }
        }
    };
}
pub(crate) use keywords;

/// An enum made by [`keywords!`].
pub(crate) trait Keyword: Copy + PartialEq + 'static {
    const ALL: &'static [Self];

    /// The spelling in a file.
    fn key(self) -> &'static str;

    /// The spelling on screen and on paper.
    fn label(self) -> &'static str;

    fn parse(text: &str) -> Option<Self> {
        let key = fold(text);
        Self::ALL.iter().copied().find(|word| word.key() == key || word.key() == text)
    }
}
