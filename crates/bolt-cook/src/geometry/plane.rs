//! Planes, and the clipping of segments and convex polygons by them.
//!
//! Polygons are split as in Sutherland and Hodgman, "Reentrant Polygon Clipping" (1974), but both
//! sides are kept. The plane is thick: a point within `snap` of it lies in it, and goes to both.

use std::borrow::Borrow;
use std::cmp::Ordering;

use bolt_core::internal::VectorF64;
use bolt_import::internal::edges_of;

/// One thing for each side of a plane: behind it, then in front.
pub(crate) type Sides<T> = [T; 2];

/// The points whose product with the unit `normal` is `offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ClipPlane {
    pub(crate) normal: VectorF64,
    pub(crate) offset: f64,
}

impl ClipPlane {
    /// The plane through `point`, unless `normal` is zero.
    pub(crate) fn through(point: VectorF64, normal: VectorF64) -> Option<Self> {
        let normal = normal.try_normalize(0.0)?;
        Some(Self { normal, offset: normal.dot(&point) })
    }

    /// The plane that has all the points just behind it, for a unit `normal`.
    pub(crate) fn supporting(points: impl Iterator<Item = VectorF64>, normal: VectorF64) -> Self {
        Self { normal, offset: points.map(|point| normal.dot(&point)).fold(f64::MIN, f64::max) }
    }

    pub(crate) fn flipped(&self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }

    pub(crate) fn signed_distance(&self, point: VectorF64) -> f64 {
        self.normal.dot(&point) - self.offset
    }

    /// The signed distance, or zero if that is within `snap`.
    pub(crate) fn snapped_distance(&self, point: VectorF64, snap: f64) -> f64 {
        let distance = self.signed_distance(point);
        if distance.abs() <= snap { 0.0 } else { distance }
    }

    /// Whether any of the points is more than `snap` to each side.
    pub(crate) fn occupied_sides(
        &self,
        points: impl IntoIterator<Item = impl Borrow<VectorF64>>,
        snap: f64,
    ) -> Sides<bool> {
        points
            .into_iter()
            .map(|point| self.signed_distance(*point.borrow()))
            .fold([false; 2], |[back, front], distance| {
                [back || distance < -snap, front || distance > snap]
            })
    }

    /// Where a segment passes from one side to the other: the same bits from either end.
    pub(crate) fn crossing(&self, [a, b]: [VectorF64; 2], snap: f64) -> Option<VectorF64> {
        let (from, to) = (self.snapped_distance(a, snap), self.snapped_distance(b, snap));
        (from * to < 0.0).then(|| Self::intersection((a, from), (b, to)))
    }

    /// Where the plane is met between two points, given with their signed distances.
    pub(crate) fn intersection(
        (a, from): (VectorF64, f64),
        (b, to): (VectorF64, f64),
    ) -> VectorF64 {
        debug_assert!(from != to, "the segment is parallel to the plane");
        (a * to - b * from) / (to - from)
    }

    /// Appends the parts of a convex polygon to the side that each lies on.
    pub(crate) fn split_polygon(
        &self,
        polygon: &[VectorF64],
        snap: f64,
        parts: Sides<&mut impl Extend<VectorF64>>,
    ) {
        let [back, front] = parts;
        for edge @ [corner, _] in edges_of(polygon) {
            let side = self.snapped_distance(corner, snap).total_cmp(&0.0);
            let crossing = self.crossing(edge, snap);
            back.extend((side != Ordering::Greater).then_some(corner).into_iter().chain(crossing));
            front.extend((side != Ordering::Less).then_some(corner).into_iter().chain(crossing));
        }
    }

    /// The parts of a segment. One that lies in the plane has none.
    pub(crate) fn split_segment(
        &self,
        ends @ [a, b]: [VectorF64; 2],
        snap: f64,
    ) -> Sides<Option<[VectorF64; 2]>> {
        match self.crossing(ends, snap) {
            Some(middle) if self.signed_distance(a) < 0.0 => [Some([a, middle]), Some([middle, b])],
            Some(middle) => [Some([middle, b]), Some([a, middle])],
            None => self.occupied_sides(ends, snap).map(|is_occupied| is_occupied.then_some(ends)),
        }
    }
}

/// Two unit vectors that make a right-handed frame with the unit `normal`.
pub(crate) fn tangents(normal: &VectorF64) -> [VectorF64; 2] {
    let first = normal.cross(&VectorF64::ith(normal.iamin(), 1.0)).normalize();
    [first, normal.cross(&first)]
}
