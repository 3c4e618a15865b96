//! How far each hull on a page stands out from its model.

use bolt_core::Point;
use bolt_import::internal::narrow;
use bolt_import::{Inside, Model};
use rayon::prelude::*;
use serde::Serialize;

use crate::deviation::Deviation;
use crate::geometry::hull_around;
use crate::solid::Solid;

/// An error under this share of the diagonal is too small to see, and is not searched for.
const NEGLIGIBLE: f64 = 2e-5;

/// A hull is measured up to this many diagonals from the model. Further, it belongs to another.
const MAX_DISTANCE: f64 = 1e6;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Fit {
    error: f32,
    /// The error as a share of the model's diagonal.
    share: f32,
    /// Where the hull stands out that far, in the model's coordinates.
    at: [f32; 3],
}

/// The fit of each hull, given by its vertices. One that is not on show has none.
pub fn fits(model: &Model, inside: Inside, hulls: Vec<Option<Vec<Point>>>) -> Vec<Fit> {
    let solid = Solid::new(model, inside);
    let (frame, ignores_lids) = (solid.frame, !solid.invented.is_empty());
    let search = Deviation { floor: NEGLIGIBLE, ignores_lids, ..Deviation::thorough(&solid) };
    let fit = |points: Vec<Point>| {
        let local = points.into_iter().map(|point| frame.local(point).cap_magnitude(MAX_DISTANCE));
        let gap = search.of(&hull_around(local));
        Fit {
            error: (gap.distance * frame.unit) as f32,
            share: gap.distance as f32,
            at: narrow(gap.point * frame.unit + frame.origin).into(),
        }
    };
    hulls.into_par_iter().map(|points| points.map(fit).unwrap_or_default()).collect()
}
