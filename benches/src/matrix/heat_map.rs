//! The matrix as a picture: a panel for each query and outcome, with A down the side and B across.

use super::{Cell, KINDS, PAIR_QUERIES, POINT_QUERIES, outcome_name};

/// A cell's width and height, and the room for the labels beside and above a panel.
const CELL: [usize; 2] = [31, 16];
const LABELS: [usize; 2] = [92, 74];
const PANEL: [usize; 2] =
    [LABELS[0] + KINDS.len() * CELL[0] + 10, LABELS[1] + KINDS.len() * CELL[1] + 10];
const HEADER: usize = 34;

/// The least ratio that has each color, and its name in the key.
const SHADES: [(f64, &str, &str); 5] = [
    (0.0, "#f08a5d", "behind"),
    (0.85, "#f2f2f2", "level"),
    (1.15, "#cfe3f5", "ahead"),
    (2.0, "#93c1e8", "twice"),
    (5.0, "#569bd6", "five times"),
];

/// The SVG for cells and their ratios.
pub fn heat_map(cells: &[(Cell, f64)]) -> String {
    let mut svg = key();
    for (column, is_touching) in [true, false].into_iter().enumerate() {
        for line in 0..=PAIR_QUERIES.len() {
            let (x, y) = (column * PANEL[0], HEADER + line * PANEL[1]);
            let body = panel(PAIR_QUERIES.get(line).map(|query| query.0), is_touching, cells);
            svg += &format!("<g transform='translate({x} {y})'>\n{body}</g>\n");
        }
    }
    let (width, height) =
        (2 * PANEL[0] + 20, HEADER + PAIR_QUERIES.len() * PANEL[1] + LABELS[1] + 4 * CELL[1]);
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' font-family='sans-serif' font-size='10'>\n\
         <rect width='100%' height='100%' fill='white'/>\n{svg}</svg>\n"
    )
}

fn key() -> String {
    let shade = |(index, (_, color, name)): (usize, (f64, &str, &str))| {
        let x = 420 + 90 * index;
        format!(
            "<rect x='{x}' y='10' width='16' height='14' fill='{color}'/><text x='{}' y='21'>{name}</text>\n",
            x + 21
        )
    };
    let shades: String = SHADES.into_iter().enumerate().map(shade).collect();
    format!(
        "<text x='10' y='22' font-size='13'>parry's time over Bolt's, with A down the side and B across</text>\n{shades}"
    )
}

/// That of one query on pairs, or with none that of all queries on a point or a ray.
fn panel(query: Option<&str>, is_touching: bool, cells: &[(Cell, f64)]) -> String {
    let title = format!("{}, {}", query.unwrap_or("points and rays"), outcome_name(is_touching));
    let mut svg = format!("<text x='10' y='18' font-size='12' font-weight='bold'>{title}</text>\n");
    for (index, kind) in KINDS.iter().enumerate() {
        let (x, y) = (LABELS[0] + index * CELL[0] + 12, LABELS[1] - 4);
        svg += &format!("<text transform='translate({x} {y}) rotate(-45)'>{kind}</text>\n");
    }
    let lines =
        if query.is_some() { KINDS.to_vec() } else { POINT_QUERIES.map(|it| it.0).to_vec() };
    for (line, name) in lines.into_iter().enumerate() {
        let y = LABELS[1] + line * CELL[1];
        svg += &format!(
            "<text x='{}' y='{}' text-anchor='end'>{name}</text>\n",
            LABELS[0] - 5,
            y + 12
        );
        let place = (query.unwrap_or(name), query.and(Some(line)), is_touching);
        for (cell, ratio) in
            cells.iter().filter(|(it, _)| (it.query.0, it.kinds.0, it.is_touching) == place)
        {
            let (x, [width, height]) =
                (LABELS[0] + cell.kinds.1 * CELL[0], CELL.map(|side| side - 1));
            let color =
                SHADES.iter().rfind(|shade| shade.0 <= *ratio).map_or("white", |shade| shade.1);
            svg += &format!(
                "<rect x='{x}' y='{y}' width='{width}' height='{height}' fill='{color}'/>\
                 <text x='{}' y='{}' text-anchor='middle'>{ratio:.digits$}</text>\n",
                x + width / 2,
                y + 11,
                digits = usize::from(*ratio < 9.95),
            );
        }
    }
    svg
}
