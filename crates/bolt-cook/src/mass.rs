//! Mass properties of the union of convex hulls.
//!
//! Each hull adds only what no earlier one covers. Clipping a convex cell by another's planes, one
//! after the other, leaves their difference as disjoint convex cells, whose moments add up.

use bolt_core::internal::{Moments, VectorF64, hull_of, to_f64};
use bolt_core::{Aabb, HullData, HullPiece, MassProperties, Point};
use bolt_import::internal::{UnitFrame, narrow};
use rayon::prelude::*;

use crate::geometry::{Cell, ClipPlane, vertices_of};

/// Hulls that overlap by less than this, relative to the whole diagonal, merely touch.
const TOUCHING: f64 = 1e-6;

/// The mass properties of the space that hulls fill, at their reference size and a density of 1.
///
/// Where hulls overlap, the overlap counts once.
///
/// ```
/// use bolt::{HullData, HullPiece, Point, Vector};
///
/// let corner = |i: u8| Point::new((i & 1).into(), (i >> 1 & 1).into(), (i >> 2).into());
/// let cube = |x| HullPiece::new(Vector::x() * x, (0..8).map(corner).collect(), Vec::new());
/// let hulls = HullData::new(Vector::new(1.5, 1.0, 1.0), vec![cube(0.0)?, cube(0.5)?])?;
/// assert!((bolt::cook::union_mass_properties(&hulls).volume() - 1.5).abs() < 1e-6);
/// # Ok::<(), bolt::ShapeError>(())
/// ```
pub fn union_mass_properties(data: &HullData) -> MassProperties {
    if data.hulls().is_empty() {
        return MassProperties::default();
    }
    let frame = UnitFrame::of(&data.bounds());
    let hulls: Vec<SolidHull> =
        data.hulls().par_iter().filter_map(|piece| SolidHull::new(piece, &frame)).collect();
    let uncovered = |(index, hull): (usize, &SolidHull)| {
        let earlier = hulls[..index].iter().filter(|other| other.bounds.intersects(&hull.bounds));
        let parts = earlier.fold(vec![hull.cell.clone()], |parts, other| {
            parts.into_iter().flat_map(|part| subtract(part, &other.cell)).collect()
        });
        parts.iter().map(Cell::moments).sum()
    };
    let parts: Vec<Moments> = hulls.par_iter().enumerate().map(uncovered).collect();
    parts.into_iter().sum::<Moments>().scaled(frame.unit).into_properties(frame.origin)
}

/// A solid hull in the frame of its set.
struct SolidHull {
    cell: Cell,
    bounds: Aabb,
}

impl SolidHull {
    fn new(piece: &HullPiece, frame: &UnitFrame) -> Option<Self> {
        let hull = hull_of(piece.vertices());
        let center = frame.local(Point::from(piece.offset()));
        let vertices = vertices_of(&hull).map(|vertex| vertex / frame.unit + center);
        // The axes close off thin hulls, whose rims may be too narrow to have faces.
        let axes = [VectorF64::x(), VectorF64::y(), VectorF64::z()]
            .into_iter()
            .flat_map(|axis| [axis, -axis]);
        let normals = hull.faces().map(|face| to_f64(face.normal().into()).normalize()).chain(axes);
        let planes = normals.map(|normal| ClipPlane::supporting(vertices.clone(), normal));
        (hull.faces().len() > 2).then(|| Self {
            cell: Cell::behind(planes, 1.0),
            bounds: Aabb::from_points(vertices.clone().map(narrow)),
        })
    }
}

/// Convex parts that together are `cell` without `other`.
fn subtract(cell: Cell, other: &Cell) -> Vec<Cell> {
    let corners = cell.corners();
    let is_clear = |plane: ClipPlane| !plane.occupied_sides(&corners, TOUCHING)[0];
    if other.is_empty() || other.planes().any(is_clear) {
        return vec![cell];
    }
    // Only the planes that bound the overlap need to cut.
    let overlap = other.planes().fold(cell.clone(), |overlap, plane| overlap.clipped(&plane));
    if overlap.is_empty() {
        return vec![cell];
    }
    let mut parts = Vec::new();
    overlap.planes().fold(cell, |rest, plane| {
        let [back, front] = rest.split(&plane);
        parts.extend((!front.is_empty()).then_some(front));
        back
    });
    parts
}
