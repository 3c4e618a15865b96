//! What the text formats share.

/// The values with a separator between them. Floats get the fewest digits that read back equal.
pub fn joined<T: std::fmt::Debug>(values: impl IntoIterator<Item = T>, separator: &str) -> String {
    values.into_iter().map(|value| format!("{value:?}")).collect::<Vec<_>>().join(separator)
}

/// What `write` puts in a string, which cannot fail.
pub fn written(write: impl FnOnce(&mut String) -> std::fmt::Result) -> String {
    let mut text = String::new();
    _ = write(&mut text);
    text
}
