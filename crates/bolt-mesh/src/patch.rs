//! What a contact patch is.

use arrayvec::ArrayVec;
use bolt_contact::{FeatureId, Manifold, ManifoldPoint};
use bolt_core::{ChildId, Point, Vector};

/// An area in which two shapes touch with nearly one normal, whichever children or triangles it
/// lies on. It is in world space.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Patch {
    /// The unit vector from B toward A, as it is at the deepest point.
    pub normal: Vector,
    pub(crate) points: ArrayVec<PatchPoint, 4>,
}

/// One point of a [`Patch`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PatchPoint {
    /// The point on A.
    pub point_a: Point,
    /// The point on B.
    pub point_b: Point,
    /// How deep A is here. It is negative for a gap within the prediction distance or the tolerance.
    pub depth: f32,
    /// Tells this point from the patch's others, from one frame to the next. A corner of the smaller
    /// shape keeps its id as it slides from one triangle or child to the next.
    pub id: FeatureId,
    /// The child of A that it lies on, if A has children.
    pub child_a: Option<ChildId>,
    /// The child of B that it lies on, if B has children.
    pub child_b: Option<ChildId>,
}

impl Patch {
    /// One to four points, the deepest among them.
    #[inline]
    pub fn points(&self) -> &[PatchPoint] {
        &self.points
    }

    #[inline]
    pub(crate) fn points_mut(&mut self) -> &mut ArrayVec<PatchPoint, 4> {
        &mut self.points
    }

    /// The depth of the deepest point.
    pub fn depth(&self) -> f32 {
        self.points
            .iter()
            .map(|point| point.depth)
            .fold(f32::NEG_INFINITY, bolt_core::internal::larger)
    }

    /// Becomes the patch of one manifold, in place: a copy of what was just written would stall.
    #[inline(always)]
    pub(crate) fn overwrite(&mut self, manifold: &Manifold) {
        let Manifold { normal, child_a, child_b, .. } = *manifold;
        self.normal = normal;
        self.points.clear();
        for &ManifoldPoint { point_a, point_b, depth, id, .. } in manifold.points() {
            self.points.push(PatchPoint { point_a, point_b, depth, id, child_a, child_b });
        }
    }
}

impl From<&Manifold> for Patch {
    #[inline]
    fn from(manifold: &Manifold) -> Self {
        let mut patch = Self { normal: manifold.normal, points: ArrayVec::new() };
        patch.overwrite(manifold);
        patch
    }
}

#[cfg(feature = "serde")]
mod saved {
    use bolt_core::internal::saved::{PatchForm, PatchPointForm, Result, SavedAs};

    use super::*;

    impl SavedAs<PatchForm> for Patch {
        fn save(&self) -> Result<PatchForm> {
            let points = self.points.iter().map(|point| PatchPointForm {
                point_a: point.point_a.into(),
                point_b: point.point_b.into(),
                depth: point.depth,
                id: point.id.to_bits(),
                children: [point.child_a, point.child_b].map(|id| Some(id?.index() as u32)),
            });
            Ok(PatchForm { normal: self.normal.into(), points: points.collect() })
        }

        fn load(PatchForm { normal, points }: PatchForm) -> Result<Self> {
            if !(1..=4).contains(&points.len()) {
                return Err(format!("it has {} points, but must have 1 to 4", points.len()).into());
            }
            let numbers = points.iter().flat_map(|at| [at.point_a, at.point_b, [at.depth; 3]]);
            if let Some(value) = numbers.chain([normal]).flatten().find(|value| !value.is_finite())
            {
                return Err(format!("it holds {value}, but must be finite").into());
            }
            let points = points.into_iter().map(|point| {
                let [child_a, child_b] = point.children.map(|index| index.map(ChildId::new));
                let (point_a, point_b) = (point.point_a.into(), point.point_b.into());
                let id = FeatureId::from_bits(point.id);
                PatchPoint { point_a, point_b, depth: point.depth, id, child_a, child_b }
            });
            Ok(Self { normal: normal.into(), points: points.collect() })
        }
    }
}
