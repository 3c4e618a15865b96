//! Draws the manual's figures from the library's own answers.

mod answers;
mod character;
mod minkowski;
mod panel;
mod patches;
mod shapes;

use std::path::Path;

use anyhow::{Context, Result};
use panel::{Panel, figure};

/// Each figure's name, its panels, and how many of them stand in a row.
fn figures() -> Result<[(&'static str, Vec<Panel>, usize); 6]> {
    Ok([
        ("shapes", shapes::primitives()?, 4),
        ("normals", answers::normals()?, 4),
        ("margins", answers::margins()?, 3),
        ("patches", patches::box_on_a_floor()?, 3),
        ("character", character::settings()?, 4),
        ("minkowski", minkowski::difference()?, 3),
    ])
}

pub fn run() -> Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("docs").join("images");
    for (name, panels, columns) in figures()? {
        let path = folder.join(name).with_extension("svg");
        std::fs::write(&path, figure(&panels, columns))
            .with_context(|| format!("cannot write {}", path.display()))?;
        println!("wrote docs/images/{name}.svg");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_figure_finds_the_answers_that_it_shows() {
        for (name, panels, columns) in figures().unwrap() {
            let svg = figure(&panels, columns);
            assert!(!svg.contains("NaN") && !svg.contains("inf"), "{name}");
        }
    }
}
