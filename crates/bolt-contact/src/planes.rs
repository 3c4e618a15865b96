//! The shortest vector on the free side of some planes.
//!
//! If the answer so far breaks the next plane, the new answer lies on that plane. Applying this to
//! planes, then lines, then points is Seidel's method ("Small-Dimensional Linear Programming and
//! Convex Hulls Made Easy", 1991).

use bolt_core::internal::DVec;

/// Planes whose normals are nearer than this sine have no usable line in common.
const PARALLEL: f64 = 1e-9;

/// The moves `t` for which `normal.dot(t) >= offset`.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// A unit vector.
    pub normal: DVec,
    /// How far along it a move must go.
    pub offset: f64,
}

impl Limit {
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
pub fn least_move(limits: &[Limit], slack: f64) -> Option<DVec> {
    let mut best = DVec::ZERO;
    for (i, first) in limits.iter().enumerate() {
        if first.shortfall(best) <= slack {
            continue;
        }
        let on_plane = first.normal * first.offset;
        best = on_plane;
        for (j, second) in limits[..i].iter().enumerate() {
            if second.shortfall(best) <= slack {
                continue;
            }
            let line = first.normal.cross(second.normal);
            best = second.reached(on_plane, line.cross(first.normal))?;
            for (k, third) in limits[..j].iter().enumerate() {
                if third.shortfall(best) > slack {
                    best = third.reached(best, line)?;
                    limits[..k].iter().all(|limit| limit.shortfall(best) <= slack).then_some(())?;
                }
            }
        }
    }
    Some(best)
}
