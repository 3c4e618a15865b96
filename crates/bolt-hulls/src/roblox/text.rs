//! The encodings in which editors and shells save XML.

use std::borrow::Cow;

use crate::Result;
use crate::cost::CONVERSION;
use crate::limits::Allowance;

/// A file's text. Bytes that are not valid become U+FFFD, since they may lie in a script.
pub(super) struct Text<'a> {
    pub content: Cow<'a, str>,
    pub is_lossy: bool,
}

impl<'a> Text<'a> {
    /// The text, if it is UTF-8 or UTF-16 that begins with a tag.
    pub fn of_markup(bytes: &'a [u8], memory: &mut Allowance) -> Result<Option<Self>> {
        let text = match bytes {
            [0xff, 0xfe, rest @ ..] | rest @ [1..=255, 0, ..] => {
                memory.spend_each(rest.len(), CONVERSION)?;
                Self::utf16(rest, u16::from_le_bytes)
            }
            [0xfe, 0xff, rest @ ..] | rest @ [0, 1..=255, ..] => {
                memory.spend_each(rest.len(), CONVERSION)?;
                Self::utf16(rest, u16::from_be_bytes)
            }
            [0xef, 0xbb, 0xbf, rest @ ..] | rest => match str::from_utf8(rest) {
                _ if !rest.trim_ascii_start().starts_with(b"<") => return Ok(None),
                Ok(content) => Self { content: content.into(), is_lossy: false },
                Err(_) => {
                    memory.spend_each(rest.len(), CONVERSION)?;
                    Self { content: String::from_utf8_lossy(rest), is_lossy: true }
                }
            },
        };
        Ok(text.content.trim_start().starts_with('<').then_some(text))
    }

    fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Self {
        let mut is_lossy = false;
        let content = char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit))
            .inspect(|decoded| is_lossy |= decoded.is_err())
            .map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect();
        Self { content, is_lossy }
    }
}
