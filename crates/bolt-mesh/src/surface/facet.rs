//! One triangle of a surface, at its scale.

use bolt_core::internal::{Core, DVec, Frame, Placed, View, larger};
use bolt_core::{Point, Vector};

use super::Fit;

/// A triangle measured from its first corner, so that the thresholds of a query follow its size
/// and not its distance from the surface's origin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facet {
    origin: DVec,
    offsets: [Point; 3],
}

impl Facet {
    #[inline(always)]
    pub fn new([a, b, c]: [Point; 3], scale: Vector) -> Self {
        let (first, scale) = (DVec::from(a), DVec::from(scale));
        let offset = |corner: Point| (DVec::from(corner) - first).scaled(scale).to_point();
        Self { origin: first.scaled(scale), offsets: [Point::origin(), offset(b), offset(c)] }
    }

    /// The triangle in the world, when its surface stands at `frame`.
    #[inline(always)]
    pub fn placed(&self, frame: &Frame, margin: f32) -> Placed<'_> {
        let [_, u, v] = self.offsets;
        let reach = (larger(DVec::from(u).length_squared(), DVec::from(v).length_squared())).sqrt();
        Placed {
            view: View::new(Core::Triangle(&self.offsets), reach as f32).swept(margin),
            frame: Frame { origin: frame.place(self.origin), ..*frame },
        }
    }

    #[expect(dead_code, reason = "for contacts")]
    pub fn corners(&self) -> [DVec; 3] {
        let [_, u, v] = self.offsets;
        [self.origin, self.origin + u.into(), self.origin + v.into()]
    }

    /// The unit normal of the front. A mirror keeps the front on the outside.
    #[inline(always)]
    pub fn normal(&self, fit: &Fit) -> Option<DVec> {
        let [_, u, v] = self.offsets;
        (DVec::from(u).cross(v.into()) * fit.handedness()).unit()
    }

    /// Whether `point` is within `reach` of the triangle.
    #[expect(dead_code, reason = "for contacts")]
    pub fn is_near(&self, point: DVec, reach: f64) -> bool {
        let [_, u, v] = self.offsets.map(DVec::from);
        let (offset, normal) = (point - self.origin, u.cross(v));
        if areas(u, v, offset).iter().all(|&area| area > 0.0) {
            return offset.dot(normal).abs() <= reach * normal.length();
        }
        [(offset, u), (offset, v), (offset - u, v - u)].into_iter().any(|(offset, edge)| {
            let along = (offset.dot(edge) / edge.length_squared()).clamp(0.0, 1.0);
            (offset - edge * along).length() <= reach
        })
    }
}

/// In proportion to the weights of the corners 0, `u` and `v` at the foot of `point`.
#[inline(always)]
pub(super) fn areas(u: DVec, v: DVec, point: DVec) -> [f64; 3] {
    let normal = u.cross(v);
    let (b, c) = (point.cross(v).dot(normal), u.cross(point).dot(normal));
    [normal.length_squared() - b - c, b, c]
}
