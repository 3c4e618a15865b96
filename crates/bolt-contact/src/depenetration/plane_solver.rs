//! The plane solver: the shortest vector on the free side of some planes.
//!
//! If the answer so far breaks the next plane, the new answer lies on that plane. Applying this to
//! planes, then lines, then points is Seidel's method ("Small-Dimensional Linear Programming and
//! Convex Hulls Made Easy", 1991).

use bolt_core::internal::DVec;

/// Planes whose normals are nearer than this sine have no usable line in common.
const PARALLEL: f64 = 1e-9;

/// The moves `t` for which `normal.dot(t) >= offset`.
#[derive(Clone, Copy, Debug)]
pub struct PlaneConstraint {
    /// A unit vector.
    pub normal: DVec,
    /// How far along it a move must go.
    pub offset: f64,
}

impl PlaneConstraint {
    /// How far `point` falls short.
    fn shortfall(&self, point: DVec) -> f64 {
        self.offset - self.normal.dot(point)
    }

    /// The point that is reached from `point` along `way` on this plane.
    fn reached(&self, point: DVec, way: DVec) -> Option<DVec> {
        let rate = self.normal.dot(way);
        (rate.abs() > PARALLEL * way.length()).then(|| point + way * (self.shortfall(point) / rate))
    }
}

/// The shortest move that meets every limit to within `slack`, if there is one.
pub fn solve_planes(constraints: &[PlaneConstraint], slack: f64) -> Option<DVec> {
    debug_assert!(
        constraints
            .iter()
            .all(|plane| !plane.normal.is_finite() || (plane.normal.length() - 1.0).abs() < 1e-6)
    );
    let mut best = DVec::ZERO;
    for (i, first) in constraints.iter().enumerate() {
        if first.shortfall(best) <= slack {
            continue;
        }
        // The answer lies on this plane.
        let on_plane = first.normal * first.offset;
        best = on_plane;
        for (j, second) in constraints[..i].iter().enumerate() {
            if second.shortfall(best) <= slack {
                continue;
            }
            // It lies on the line where two planes meet.
            let line = first.normal.cross(second.normal);
            best = second.reached(on_plane, line.cross(first.normal))?;
            for (k, third) in constraints[..j].iter().enumerate() {
                if third.shortfall(best) > slack {
                    // It is the point where three meet, which no earlier plane may cut off.
                    best = third.reached(best, line)?;
                    constraints[..k]
                        .iter()
                        .all(|constraint| constraint.shortfall(best) <= slack)
                        .then_some(())?;
                }
            }
        }
    }
    Some(best)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solve(planes: &[([f64; 3], f64)]) -> Option<DVec> {
        let plane =
            |&(normal, offset): &([f64; 3], f64)| PlaneConstraint { normal: normal.into(), offset };
        solve_planes(&planes.iter().map(plane).collect::<Vec<_>>(), 1e-12)
    }

    #[test]
    fn planes_that_are_met_already_move_nothing() {
        assert_eq!(solve(&[([1.0, 0.0, 0.0], -1.0), ([0.0, 1.0, 0.0], 0.0)]), Some(DVec::ZERO));
    }

    #[test]
    fn a_corner_is_left_through_its_point_in_any_order() {
        let mut planes = [([1.0, 0.0, 0.0], 1.0), ([0.0, 1.0, 0.0], 2.0), ([0.0, 0.0, 1.0], 3.0)];
        for _ in 0..3 {
            planes.rotate_left(1);
            assert_eq!(solve(&planes), Some(DVec::new(1.0, 2.0, 3.0)));
        }
    }

    #[test]
    fn a_groove_is_left_along_its_middle() {
        let found = solve(&[([0.8, 0.6, 0.0], 0.6), ([-0.8, 0.6, 0.0], 0.6)]).unwrap();
        assert!((found - DVec::Y).length() < 1e-12);
    }

    #[test]
    fn opposed_planes_with_no_room_between_have_no_answer() {
        assert_eq!(solve(&[([1.0, 0.0, 0.0], 1.0), ([-1.0, 0.0, 0.0], 1.0)]), None);
    }
}
