//! Images in the formats that simulators read.

use std::error::Error;
use std::io::Cursor;

use bolt_import::Limits;
use bolt_import::internal::{Image, ImageFormat};
use image_webp::WebPDecoder;
use png::{ColorType, Compression, Encoder};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;

use super::folder::MeshFolder;
use super::format::OutputFormat;

/// What converting a pixel may take: the decoder's planes, the pixel, and the PNG.
const PIXEL_BYTES: usize = 16;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub struct Texture {
    pub label: String,
    pub extension: &'static str,
    pub bytes: Vec<u8>,
}

impl Texture {
    /// MuJoCo reads only PNG, and the other simulators JPEG too.
    pub fn new(index: usize, image: &Image, format: OutputFormat, limits: &Limits) -> Result<Self> {
        let (extension, bytes) = match image.format {
            ImageFormat::Png => ("png", image.bytes.clone()),
            ImageFormat::Jpeg if format != OutputFormat::Mjcf => ("jpg", image.bytes.clone()),
            ImageFormat::Jpeg => ("png", from_jpeg(&image.bytes, limits)?),
            ImageFormat::WebP => ("png", from_webp(&image.bytes, limits)?),
        };
        Ok(Self { label: format!("texture_{index}"), extension, bytes })
    }

    pub fn file_name(&self, folder: &MeshFolder) -> String {
        folder.file_name(&self.label, self.extension)
    }
}

fn from_jpeg(bytes: &[u8], limits: &Limits) -> Result<Vec<u8>> {
    let mut decoder = JpegDecoder::new(ZCursor::new(bytes));
    decoder.decode_headers()?;
    let info = decoder.info().ok_or("it has no header")?;
    let size = checked((info.width.into(), info.height.into()), limits)?;
    png(size, &decoder.decode()?)
}

fn from_webp(bytes: &[u8], limits: &Limits) -> Result<Vec<u8>> {
    let mut decoder = WebPDecoder::new(Cursor::new(bytes))?;
    decoder.set_memory_limit(limits.memory_bytes());
    let size = checked(decoder.dimensions(), limits)?;
    let mut pixels = vec![0; decoder.output_buffer_size().ok_or("it is too large")?];
    decoder.read_image(&mut pixels)?;
    png(size, &pixels)
}

fn checked((width, height): (u32, u32), limits: &Limits) -> Result<(u32, u32)> {
    let bytes = (width as usize).saturating_mul(height as usize).saturating_mul(PIXEL_BYTES);
    bolt_hulls::internal::check_limit("memory_bytes", limits.memory_bytes(), bytes)?;
    Ok((width, height))
}

fn png((width, height): (u32, u32), pixels: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width, height);
    encoder.set_color(match pixels.len().checked_div(width as usize * height as usize) {
        Some(1) => ColorType::Grayscale,
        Some(4) => ColorType::Rgba,
        _ => ColorType::Rgb,
    });
    encoder.set_compression(Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(bytes)
}
