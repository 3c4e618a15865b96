//! What other programs need of a collider, and Bolt does not.

use bolt_core::internal::{VectorF64, hull_volume_and_area, to_f64};
use bolt_core::{HullData, HullPiece, Point, Polytope, Vector};
use bolt_import::Model;
use bolt_import::internal::{Result, check_watertight, cone_volume, corners_about, diagonal};

use crate::budget::Budget;
use crate::collider::Cooked;
use crate::enclose::enclose;

/// What a flat hull grows by on every side, relative to the model's diagonal.
const PADDING: f64 = 1e-4;

/// It grows by at least this much of its distance from the origin, so that rounding keeps it solid.
const MIN_PADDING: f64 = 8.0 * f32::EPSILON as f64;

/// Gives flat hulls a volume, since simulators refuse them.
pub fn thicken(cooked: &mut Cooked, model: &Model, budget: Budget) -> Result<()> {
    let mut pieces = cooked.hulls.hulls().to_vec();
    let mut growth = 0.0;
    for piece in &mut pieces {
        let padding =
            (PADDING * diagonal(model)).max(MIN_PADDING * f64::from(piece.offset().amax()));
        let (volume, area) = hull_volume_and_area(piece.vertices());
        if 2.0 * volume > padding * area {
            continue;
        }
        let steps = (0..6).map(|side| Vector::ith(side / 2, [-padding, padding][side % 2] as f32));
        let around = |vertex: Point| steps.clone().map(move |step| vertex + step);
        let points: Vec<_> = piece.vertices().iter().copied().flat_map(around).collect();
        let (hull, error) = enclose(&Polytope::new(&points)?, budget);
        *piece = HullPiece::new(piece.offset(), hull.vertices().into(), hull.triangles().into())?;
        cooked.volume += hull.volume() - volume as f32;
        growth = f64::max(growth, padding + error);
    }
    cooked.hulls = HullData::new(cooked.hulls.size(), pieces)?;
    cooked.error += growth as f32;
    Ok(())
}

/// The model welded, without collapsed triangles, and facing outwards if it is closed.
pub fn tidy(model: &Model) -> Result<Model> {
    let welded = model.welded(0.0);
    let center: VectorF64 = to_f64(welded.bounds().center());
    let signed_volume: f64 = corners_about(&welded, center).map(cone_volume).sum();
    let is_inside_out = signed_volume < 0.0 && check_watertight(&welded).is_ok();
    let kept = welded.triangles().iter().filter(|[a, b, c]| a != b && b != c && c != a);
    let triangles = kept.map(|&[a, b, c]| if is_inside_out { [a, c, b] } else { [a, b, c] });
    Ok(Model::new(welded.positions().into(), triangles.collect())?)
}
