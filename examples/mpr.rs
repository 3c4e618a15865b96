//! MPR, frame by frame: while the last axis still separates the shapes, one cheap check is enough.

use bolt::mpr;
use bolt::prelude::*;

fn main() -> Result<(), bolt::ShapeError> {
    let (egg, barrel) = (Ellipsoid::new(Vector::new(1.0, 1.4, 1.0))?, Cylinder::new(1.0, 3.0)?);
    let barrel_pose = Pose::identity();

    let (mut axis, mut full_tests) = (None, 0);
    for frame in 0..100 {
        let mut pose = Pose::translation(0.0, 5.0 - 0.06 * frame as f32, 0.4);
        if axis.is_some_and(|axis| mpr::is_separated(&pose, &egg, &barrel_pose, &barrel, axis)) {
            continue;
        }
        full_tests += 1;
        let outcome = mpr::intersects(&pose, &egg, &barrel_pose, &barrel, 1e-4);
        axis = outcome.separating_axis();
        if let Some(mpr::Hit { normal: Some(normal), depth, .. }) = outcome.hit() {
            println!(
                "frame {frame}: {depth:.4} deep along {:.3?}, after {full_tests} full tests",
                normal.as_slice()
            );
            pose.translation.vector += normal * depth;
            let left = mpr::intersects(&pose, &egg, &barrel_pose, &barrel, 1e-4)
                .hit()
                .map_or(0.0, |hit| hit.depth);
            println!("moved by that much, it is {left:.4} deep");
            break;
        }
    }
    Ok(())
}
