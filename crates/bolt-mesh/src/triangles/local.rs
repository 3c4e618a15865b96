//! One triangle of a surface, at its scale.

use bolt_core::internal::{ConvexProxy, Core, DVec, Frame, Posed, larger};
use bolt_core::{Point, Vector};

use super::MeshScale;

/// A triangle measured from its first corner, so that the thresholds of a query follow its size
/// and not its distance from the surface's origin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LocalTriangle {
    origin: DVec,
    offsets: [Point; 3],
}

impl LocalTriangle {
    #[inline(always)]
    pub fn new([a, b, c]: [Point; 3], scale: Vector) -> Self {
        let (first, scale) = (DVec::from(a), DVec::from(scale));
        let offset = |corner: Point| (DVec::from(corner) - first).scaled(scale).to_point();
        Self { origin: first.scaled(scale), offsets: [Point::origin(), offset(b), offset(c)] }
    }

    /// The triangle in the world, when its surface stands at `frame`.
    #[inline(always)]
    pub fn posed(&self, frame: &Frame, margin: f32) -> Posed<'_> {
        let [_, u, v] = self.offsets;
        let bounding_radius =
            (larger(DVec::from(u).length_squared(), DVec::from(v).length_squared())).sqrt();
        Posed {
            proxy: ConvexProxy::new(Core::Triangle(&self.offsets), bounding_radius as f32)
                .inflated(margin),
            frame: Frame { origin: frame.transform_point(self.origin), ..*frame },
        }
    }

    /// The unit normal of the front. A mirror keeps the front on the outside.
    #[inline(always)]
    pub fn normal(&self, mesh_scale: &MeshScale) -> Option<DVec> {
        let [_, u, v] = self.offsets;
        (DVec::from(u).cross(v.into()) * mesh_scale.handedness()).try_normalize()
    }
}
