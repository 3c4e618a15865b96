//! What other programs need of a collider, and Bolt does not.

use bolt_core::internal::{VectorF64, to_f64};
use bolt_import::Model;
use bolt_import::internal::{Result, check_watertight, cone_volume, corners_about};

/// The model welded, without collapsed triangles, and facing outwards if it is closed.
pub fn tidy(model: &Model) -> Result<Model> {
    let welded = model.welded(0.0);
    let center: VectorF64 = to_f64(welded.bounds().center());
    let signed_volume: f64 = corners_about(&welded, center).map(cone_volume).sum();
    let is_inside_out = signed_volume < 0.0 && check_watertight(model).is_ok();
    let kept = welded.triangles().iter().filter(|[a, b, c]| a != b && b != c && c != a);
    let triangles = kept.map(|&[a, b, c]| if is_inside_out { [a, c, b] } else { [a, b, c] });
    Ok(Model::new(welded.positions().into(), triangles.collect())?)
}
