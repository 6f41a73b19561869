//! Entries that a file holds as a bare name while there is no more to say.

/// Implements serde for a struct that derives it with `remote = "Self"`, and has `named` and a
/// field for the name.
///
/// `#[serde(untagged)]` would read it too, but hides unknown keys and the place of an error.
macro_rules! name_or_more {
    ($entry:ident, $expecting:literal) => {
        name_or_more!($entry, name, $expecting);
    };
    ($entry:ident, $name:ident, $expecting:literal) => {
        impl serde::Serialize for $entry {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                if *self == Self::named(&self.$name) {
                    serializer.serialize_str(&self.$name)
                } else {
                    Self::serialize(self, serializer)
                }
            }
        }

        impl<'de> serde::Deserialize<'de> for $entry {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                use serde::de;

                struct Either;

                impl<'de> de::Visitor<'de> for Either {
                    type Value = $entry;

                    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        f.write_str($expecting)
                    }

                    fn visit_str<E: de::Error>(self, name: &str) -> Result<$entry, E> {
                        Ok($entry::named(name))
                    }

                    fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<$entry, A::Error> {
                        $entry::deserialize(de::value::MapAccessDeserializer::new(map))
                    }
                }

                input.deserialize_any(Either)
            }
        }
    };
}
pub(super) use name_or_more;
