//! From a file's bytes to text, for every reader in Bolt.

use std::borrow::Cow;

use crate::cost;

/// In UTF-32, and in UTF-16 that is taken for UTF-8, a file's first keyword or tag has a NUL within
/// this many characters. Real text has NULs only further on, as padding.
const CHECKED_CHARACTERS: usize = 4;

/// How much of a file an error shows.
const SHOWN_BYTES: usize = 16;

/// A file's text, without its byte-order mark.
#[derive(Debug)]
pub struct Text<'a> {
    /// Invalid bytes have become U+FFFD, since they mostly lie in a comment, a name or a script.
    pub content: Cow<'a, str>,
    /// Whether there were such bytes.
    pub is_lossy: bool,
}

/// Bytes that are neither UTF-8 nor UTF-16 with a byte-order mark. It holds the first few.
#[derive(Debug, thiserror::Error)]
#[error(
    "it begins with \"{0}\", and so is binary, UTF-32, or UTF-16 without a byte-order mark; \
     save text as UTF-8"
)]
pub struct NotText(String);

impl<'a> Text<'a> {
    /// Decodes UTF-8, or UTF-16 if a byte-order mark says so.
    pub fn decode(bytes: &'a [u8]) -> Result<Self, NotText> {
        let (content, _, is_lossy) = encoding_rs::UTF_8.decode(bytes);
        if content.chars().take(CHECKED_CHARACTERS).any(|character| character == '\0') {
            return Err(NotText(bytes[..bytes.len().min(SHOWN_BYTES)].escape_ascii().to_string()));
        }
        Ok(Self { content, is_lossy })
    }

    /// As [`Text::decode`], for enough of a file to tell its format: its first 64 KiB.
    pub fn decode_head(bytes: &'a [u8]) -> Result<Self, NotText> {
        Self::decode(&bytes[..bytes.len().min(1 << 16)])
    }

    /// The memory that decoding may take. Valid UTF-8 is borrowed, and takes none.
    pub fn memory_for(bytes: &[u8]) -> usize {
        str::from_utf8(bytes).map_or(bytes.len().saturating_mul(cost::CONVERSION), |_| 0)
    }
}

/// Text from a file, quoted and cut to fit in a message.
pub fn excerpt(text: &str) -> String {
    const SHOWN_CHARACTERS: usize = 40;
    match text.char_indices().nth(SHOWN_CHARACTERS) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
