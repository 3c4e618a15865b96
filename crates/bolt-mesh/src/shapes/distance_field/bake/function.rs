//! The surface of the solid in which a user's function is negative.

use bolt_core::internal::{DVec, larger};
use bolt_core::{Aabb, Point};

use super::super::lattice::{Lattice, in_parallel, position};
use super::Shell;
use super::contour::{Cut, Edge, contour};
use super::simplify::simplify;
use crate::error::MeshError;

/// These leave a cut within a thousandth of a cell, and a secant does the rest.
const BISECTIONS: usize = 10;

/// The step of the central differences that give a normal, in cells.
const STEP: f64 = 1.0 / 128.0;

pub(in super::super) fn surface_of_function(
    bounds: &Aabb,
    cell_size: f32,
    function: &(dyn Fn(Point) -> f32 + Sync),
) -> Result<Shell, MeshError> {
    let lattice = Lattice::around(bounds, cell_size)?;
    let (center, half) = (DVec::from(bounds.center()), DVec::from(bounds.size()) * 0.5);
    let within =
        |place: DVec| lattice.to_point(place).to_point().sup(&bounds.min()).inf(&bounds.max());
    let beyond = |place: DVec| {
        let DVec { x, y, z } = (lattice.to_point(place) - center).abs() - half;
        larger(larger(x, y), z)
    };
    // The bounds cut the solid off. A NaN passes through.
    let value = |place: DVec| larger(beyond(place), function(within(place)).into());

    let signs = in_parallel(lattice.nodes[2], |z| {
        let is_inside = |node| match position(node) {
            place if beyond(place) >= 0.0 => Ok(false),
            place => match function(within(place)) {
                value if value.is_nan() => {
                    Err(MeshError::NanDistance { point: within(place).into() })
                }
                value => Ok(value < 0.0),
            },
        };
        lattice.layer(z, is_inside).collect()
    });
    let signs = signs.into_iter().collect::<Result<_, _>>()?;

    let gradient = |place: DVec| {
        let change = |axis: DVec| value(place + axis * STEP) - value(place - axis * STEP);
        DVec::from(DVec::AXES.map(change)) * (0.5 / STEP)
    };
    let cut = |edge: &Edge| {
        let [low, high] = edge.bisect(BISECTIONS, |place| value(place) < 0.0);
        let (before, after) = (value(edge.at(low)), value(edge.at(high)));
        let share = Some(before / (before - after)).filter(|share| (0.0..=1.0).contains(share));
        let point = edge.at(low + (high - low) * share.unwrap_or(0.5));
        Cut { point, normal: gradient(point).try_normalize().unwrap_or_default() }
    };
    // One step of Newton's method.
    let offset = |place: DVec| {
        let gradient = gradient(place);
        gradient * (value(place) / gradient.length_squared())
    };
    Ok(simplify(contour(&lattice, &signs, cut, offset)?, lattice.cell))
}
