//! Figures laid out for people.

use crate::output::escape;

/// Enough to tell shapes apart, and few enough to hide an `f32`'s rounding.
const DIGITS: i32 = 5;
/// One long name should not push every other row off the screen.
const MAX_PADDED_WIDTH: usize = 60;

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

/// Rows under their headings. A row that is short ends in a remark, which spans what is left.
pub fn table(columns: &[(&str, Align)], rows: impl Iterator<Item = Vec<String>>) -> Vec<String> {
    let headings = columns.iter().map(|&(heading, _)| heading.to_owned()).collect();
    let escaped = rows.map(|row| row.iter().map(|cell| escape(cell)).collect());
    let rows: Vec<Vec<String>> = [headings].into_iter().chain(escaped).collect();
    let is_remark = |row: &[String], at: usize| row.len() < columns.len() && at + 1 == row.len();
    let width = |at| {
        let cells = rows.iter().filter(|row| !is_remark(row, at)).filter_map(|row| row.get(at));
        cells.map(|cell| cell.chars().count()).max().unwrap_or(0).min(MAX_PADDED_WIDTH)
    };
    let widths: Vec<_> = (0..columns.len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells =
            row.iter().zip(&widths).enumerate().map(|(at, (cell, &width))| match columns[at].1 {
                Align::Right if !is_remark(row, at) => format!("{cell:>width$}"),
                _ => format!("{cell:<width$}"),
            });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

/// A label and a value on each line.
pub fn fields<'a>(rows: impl IntoIterator<Item = (&'a str, String)>) -> Vec<String> {
    let rows: Vec<_> = rows.into_iter().collect();
    let width = rows.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    rows.iter().map(|(label, value)| format!("{label:width$}  {value}")).collect()
}

pub fn number(value: f64) -> String {
    rounded(value, value)
}

/// Components to the precision of the largest, so that rounding noise prints as 0.
pub fn triple(values: [f32; 3], separator: &str) -> String {
    values.map(|value| rounded(value.into(), largest(&values))).join(separator)
}

/// Coordinates that may be far from the origin, to a micrometer.
pub fn exact(values: [f64; 3]) -> String {
    values.map(|value| ((value * 1e6).round() / 1e6 + 0.0).to_string()).join(",")
}

/// The middle of two corners, to the precision of the corners.
pub fn center(corners: [[f32; 3]; 2]) -> String {
    let ([min, max], scale) = (corners, largest(corners.as_flattened()));
    [0, 1, 2].map(|axis| rounded(min[axis].midpoint(max[axis]).into(), scale)).join(",")
}

fn largest(values: &[f32]) -> f64 {
    values.iter().fold(0f32, |largest, value| largest.max(value.abs())).into()
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn rounded(value: f64, scale: f64) -> String {
    const MAX_DECIMALS: i32 = 12;
    let leading = (-MAX_DECIMALS..DIGITS).rfind(|&power| 10f64.powi(power) <= scale.abs());
    let decimals = leading.map_or(0, |power| (DIGITS - 1 - power).min(MAX_DECIMALS)) as usize;
    let text = format!("{value:.decimals$}");
    match if decimals > 0 { text.trim_end_matches('0').trim_end_matches('.') } else { &text } {
        "-0" => "0".into(),
        trimmed => trimmed.into(),
    }
}
