//! A picture file, turned into a portrait.

use std::{
    fs::File,
    io::{Cursor, Read},
    path::Path,
};

use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Rgb, RgbImage,
    codecs::jpeg::JpegEncoder, metadata::Orientation,
};

use super::Cause;
use crate::campaign::Portrait;

pub(crate) const PICTURE_EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "webp"];
const MOST_MEGABYTES: u64 = 25;
const MOST_MEGAPIXELS: u64 = 50;
const MILLION: u64 = 1_000_000;
/// Tried in turn, until the portrait is small enough.
const QUALITIES: [u8; 4] = [85, 65, 40, 10];

#[derive(Debug, thiserror::Error)]
enum PictureError {
    #[error("{0}")]
    File(#[from] Cause),
    #[error("the limit for a picture is {MOST_MEGABYTES} MB")]
    TooLarge,
    #[error("the limit for a picture is {MOST_MEGAPIXELS} megapixels, and this is {0} × {1}")]
    TooManyPixels(u32, u32),
    #[error("this is not a PNG, JPEG or WebP picture")]
    OtherFormat,
    #[error("the picture is cut short")]
    CutShort,
    #[error("the picture is damaged ({0})")]
    Damaged(String),
}

impl From<ImageError> for PictureError {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::Unsupported(_) => Self::OtherFormat,
            other => Self::Damaged(other.to_string()),
        }
    }
}

/// The picture in `file`, upright, square and small, or a message that names the file and the cause.
pub(crate) fn read_portrait(file: &Path) -> Result<Portrait, String> {
    let portrait = read_bytes(file).and_then(|bytes| portrait_from(&bytes));
    portrait.map_err(|error| format!("{}: {error}", file.display()))
}

fn read_bytes(file: &Path) -> Result<Vec<u8>, PictureError> {
    let (mut bytes, limit) = (Vec::new(), MOST_MEGABYTES * MILLION);
    let read = File::open(file).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
    if read.map_err(Cause::from)? as u64 > limit {
        return Err(PictureError::TooLarge);
    }
    Ok(bytes)
}

fn portrait_from(bytes: &[u8]) -> Result<Portrait, PictureError> {
    let format = image::guess_format(bytes)?;
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_MEGAPIXELS * MILLION {
        return Err(PictureError::TooManyPixels(width, height));
    }
    if format == ImageFormat::Jpeg && is_cut_short(bytes) {
        return Err(PictureError::CutShort);
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut picture = DynamicImage::from_decoder(decoder)?;
    picture.apply_orientation(orientation);
    let square = on_white(&small_square(&picture));

    let mut jpeg = Vec::new();
    for quality in QUALITIES {
        jpeg.clear();
        JpegEncoder::new_with_quality(&mut jpeg, quality).encode_image(&square)?;
        if jpeg.len() <= Portrait::MOST_BYTES {
            break;
        }
    }
    Portrait::from_jpeg(jpeg).map_err(PictureError::Damaged)
}

/// `image` fills the rest of such a JPEG with grey. Its decoder's strict mode would also refuse the
/// harmless quirks of some cameras, and the incremental one asks only for more.
fn is_cut_short(jpeg: &[u8]) -> bool {
    let mut decoder = zune_jpeg::JpegDecoder::new(Cursor::new(jpeg));
    decoder.set_incremental_mode(true);
    decoder.decode().is_err_and(|error| error.is_recoverable_eof())
}

/// In a tall picture the face is near the top, so more is cut from the foot.
fn small_square(picture: &DynamicImage) -> DynamicImage {
    let side = picture.width().min(picture.height());
    let (left, top) = ((picture.width() - side) / 2, (picture.height() - side) / 8);
    let small = side.min(Portrait::SIDE);
    picture.crop_imm(left, top, side, side).thumbnail_exact(small, small)
}

/// A JPEG cannot be transparent, and what is under a clear pixel is often black.
fn on_white(picture: &DynamicImage) -> RgbImage {
    let clear = picture.to_rgba8();
    RgbImage::from_fn(clear.width(), clear.height(), |x, y| {
        let [red, green, blue, alpha] = clear.get_pixel(x, y).0.map(u32::from);
        Rgb([red, green, blue].map(|ink| (255 - (255 - ink) * alpha / 255) as u8))
    })
}

#[cfg(test)]
mod tests {
    use image::{ImageEncoder, Rgba, RgbaImage};

    use super::*;

    fn file(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
        let mut bytes = Cursor::new(Vec::new());
        picture.into().write_to(&mut bytes, format).unwrap();
        bytes.into_inner()
    }

    fn is_dark(portrait: &Portrait, x: u32, y: u32) -> bool {
        portrait.pixels().unwrap().get_pixel(x, y).0[0] < 128
    }

    #[test]
    fn each_format_gives_a_square_with_white_for_what_was_clear() {
        let half_clear =
            RgbaImage::from_fn(48, 32, |x, _| Rgba([0, 0, 0, if x < 24 { 255 } else { 0 }]));
        for format in [ImageFormat::Png, ImageFormat::WebP] {
            let portrait = portrait_from(&file(half_clear.clone(), format)).unwrap();
            assert_eq!(portrait.pixels().unwrap().dimensions(), (32, 32));
            assert_eq!((is_dark(&portrait, 4, 16), is_dark(&portrait, 28, 16)), (true, false));
        }
    }

    #[test]
    fn a_photo_taken_sideways_is_turned_upright() {
        let dark_on_the_left = RgbImage::from_fn(32, 32, |x, _| Rgb([(x / 16 * 255) as u8; 3]));
        let mut jpeg = Vec::new();
        let mut encoder = JpegEncoder::new(&mut jpeg);
        // One Exif entry: orientation 6, a quarter turn clockwise.
        let exif = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
        encoder.set_exif_metadata(exif.to_vec()).unwrap();
        encoder.encode_image(&dark_on_the_left).unwrap();
        let portrait = portrait_from(&jpeg).unwrap();
        assert_eq!((is_dark(&portrait, 28, 4), is_dark(&portrait, 4, 28)), (true, false));
    }

    #[test]
    fn a_picture_that_is_cut_short_is_refused() {
        let noise = RgbImage::from_fn(64, 64, |x, y| Rgb([(x * y * 37) as u8, (x * 91) as u8, 9]));
        for format in [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::WebP] {
            let mut whole = file(noise.clone(), format);
            for tenths in [3, 5, 9] {
                assert!(portrait_from(&whole[..whole.len() * tenths / 10]).is_err(), "{format:?}");
            }
            // Phones put a short film after the picture.
            whole.extend(b"and more");
            assert!(portrait_from(&whole).is_ok(), "{format:?}");
        }
    }

    #[test]
    fn a_refusal_names_its_cause() {
        let refusal = |bytes: &[u8]| portrait_from(bytes).unwrap_err().to_string();
        assert_eq!(refusal(b"{}"), "this is not a PNG, JPEG or WebP picture");
        let mut png = file(RgbImage::new(8, 8), ImageFormat::Png);
        assert!(refusal(&png[..40]).starts_with("the picture is damaged"));

        // The header alone claims the size, so nothing is decoded.
        png[16..24].copy_from_slice(&[8000_u32.to_be_bytes(); 2].concat());
        let checksum = crc32fast::hash(&png[12..29]);
        png[29..33].copy_from_slice(&checksum.to_be_bytes());
        assert!(refusal(&png).ends_with("50 megapixels, and this is 8000 × 8000"));

        let large = tempfile::NamedTempFile::new().unwrap();
        large.as_file().set_len(25 * MILLION + 1).unwrap();
        assert!(read_portrait(large.path()).unwrap_err().ends_with("is 25 MB"));
    }
}
