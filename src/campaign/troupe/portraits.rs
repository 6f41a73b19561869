//! The pictures of the circus and its performers. Shows name people by id, so each is kept once.

use std::{collections::BTreeMap, fmt, io::Cursor, sync::Arc};

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{ImageFormat, ImageReader, RgbImage};
use serde::{Deserialize, Serialize};

use crate::rules::{circus::PerformerId, is_default, refuse};

/// Together with [`Portrait::MOST_BYTES`], this leaves room in the file for a long season.
const MOST_PORTRAITS: usize = 100;
const DATA_URL: &str = "data:image/jpeg;base64,";

/// A small square JPEG. Clones share it, and compare equal without reading it.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Portrait(Arc<Vec<u8>>);

impl Portrait {
    /// The most pixels along a side.
    pub(crate) const SIDE: u32 = 512;
    pub(crate) const MOST_BYTES: usize = 120_000;

    pub(crate) fn from_jpeg(jpeg: Vec<u8>) -> Result<Self, String> {
        let limit = format!("the limit for a portrait is {} KB", Self::MOST_BYTES / 1000);
        refuse(jpeg.len() > Self::MOST_BYTES, limit)?;
        let (width, height) = reader(&jpeg).into_dimensions().map_err(|_| "this is not a JPEG")?;
        let shape = format!("a portrait is a square of at most {} pixels a side", Self::SIDE);
        refuse(width != height || width > Self::SIDE, shape)?;
        Ok(Self(Arc::new(jpeg)))
    }

    pub(crate) fn jpeg(&self) -> &[u8] {
        &self.0
    }

    /// `None` if it was damaged in the file.
    pub(crate) fn pixels(&self) -> Option<RgbImage> {
        Some(reader(&self.0).decode().ok()?.into_rgb8())
    }
}

fn reader(jpeg: &[u8]) -> ImageReader<Cursor<&[u8]>> {
    ImageReader::with_format(Cursor::new(jpeg), ImageFormat::Jpeg)
}

impl TryFrom<String> for Portrait {
    type Error = String;

    fn try_from(url: String) -> Result<Self, String> {
        let encoded = url.strip_prefix(DATA_URL).ok_or(format!("expected “{DATA_URL}…”"))?;
        Self::from_jpeg(BASE64_STANDARD.decode(encoded).map_err(|_| "this is not base64")?)
    }
}

impl From<Portrait> for String {
    fn from(portrait: Portrait) -> Self {
        let mut url = DATA_URL.to_owned();
        BASE64_STANDARD.encode_string(portrait.jpeg(), &mut url);
        url
    }
}

impl fmt::Debug for Portrait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Portrait({} bytes)", self.0.len())
    }
}

/// Whom a portrait shows.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pictured {
    Circus,
    Performer(PerformerId),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, expecting = "the portraits of the circus and its performers")]
pub(crate) struct Portraits {
    #[serde(skip_serializing_if = "is_default")]
    circus: Option<Portrait>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "within_the_limit")]
    performers: Arc<BTreeMap<PerformerId, Portrait>>,
}

fn within_the_limit<'de, D: serde::Deserializer<'de>>(
    input: D,
) -> Result<Arc<BTreeMap<PerformerId, Portrait>>, D::Error> {
    let portraits = BTreeMap::deserialize(input)?;
    if portraits.len() > MOST_PORTRAITS {
        return Err(serde::de::Error::custom(format!("the limit is {MOST_PORTRAITS} portraits")));
    }
    Ok(Arc::new(portraits))
}

impl Portraits {
    pub(crate) fn get(&self, pictured: &Pictured) -> Option<&Portrait> {
        match pictured {
            Pictured::Circus => self.circus.as_ref(),
            Pictured::Performer(id) => self.performers.get(id),
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Pictured, &Portrait)> {
        let circus = self.circus.iter().map(|portrait| (Pictured::Circus, portrait));
        let performers = self.performers.iter();
        circus.chain(performers.map(|(id, portrait)| (Pictured::Performer(id.clone()), portrait)))
    }

    pub(super) fn may_set(&self, pictured: &Pictured) -> Result<(), String> {
        let is_new = *pictured != Pictured::Circus && self.get(pictured).is_none();
        refuse(
            is_new && self.performers.len() >= MOST_PORTRAITS,
            format!("At most {MOST_PORTRAITS} performers can have a picture."),
        )
    }

    pub(super) fn set(&mut self, pictured: Pictured, portrait: Portrait) {
        match pictured {
            Pictured::Circus => self.circus = Some(portrait),
            Pictured::Performer(id) => {
                Arc::make_mut(&mut self.performers).insert(id, portrait);
            }
        }
    }

    pub(crate) fn remove(&mut self, pictured: &Pictured) {
        match pictured {
            Pictured::Circus => self.circus = None,
            Pictured::Performer(id) => {
                Arc::make_mut(&mut self.performers).remove(id);
            }
        }
    }
}

/// What stands in for a portrait: `ZQ` for Zoë Quillfeather, `DT` for The Dwarven Throwers.
pub(crate) fn initials(name: &str) -> String {
    // Foundry's ready-made characters are named as in `Amiri (Level 5)`.
    let name = name.split(" (").next().unwrap_or_default();
    let words = name.split_whitespace().filter(|word| !word.eq_ignore_ascii_case("the"));
    let letters: Vec<_> =
        words.filter_map(|word| word.chars().find(|letter| letter.is_alphanumeric())).collect();
    let ends = match letters[..] {
        [first, .., last] => vec![first, last],
        _ => letters,
    };
    ends.into_iter().flat_map(char::to_uppercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn initials_are_of_the_first_and_last_words_that_count() {
        for (name, expected) in [
            ("Zoë Quillfeather", "ZQ"),
            ("The Dwarven Throwers", "DT"),
            ("Mordaine the Magician", "MM"),
            ("  élise ", "É"),
            ("*Star* & “Co”", "SC"),
            ("Amiri (Level 5)", "A"),
            ("", ""),
        ] {
            assert_eq!(initials(name), expected);
        }
    }

    #[test]
    fn what_is_not_a_small_jpeg_is_refused_with_the_cause() {
        let read = |text: String| Portrait::try_from(text).unwrap_err();
        assert!(read("zoe.png".into()).starts_with("expected “data:image/jpeg"));
        assert_eq!(read(format!("{DATA_URL}?")), "this is not base64");
        assert_eq!(read(format!("{DATA_URL}AAAA")), "this is not a JPEG");
        let huge = format!("{DATA_URL}{}", "AAAA".repeat(40_001));
        assert_eq!(read(huge), "the limit for a portrait is 120 KB");
    }
}
