//! What the text formats share.

use std::fmt::Write;

/// The values with a separator between them. Floats get the fewest digits that read back equal.
pub fn joined<T: std::fmt::Debug>(values: impl IntoIterator<Item = T>, separator: &str) -> String {
    written(|out| {
        let mut values = values.into_iter().enumerate();
        values.try_for_each(|(at, value)| {
            write!(out, "{}{value:?}", if at > 0 { separator } else { "" })
        })
    })
}

/// What `write` puts in a string, which cannot fail.
pub fn written(write: impl FnOnce(&mut String) -> std::fmt::Result) -> String {
    let mut text = String::new();
    _ = write(&mut text);
    text
}
