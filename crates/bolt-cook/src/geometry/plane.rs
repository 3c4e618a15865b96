//! Planes, and the clipping of segments and convex polygons by them.
//!
//! Polygons are split as in Sutherland and Hodgman, "Reentrant Polygon Clipping" (1974), but both
//! sides are kept. The plane is thick: a point within `snap` of it lies in it, and goes to both.

use std::borrow::Borrow;
use std::cmp::Ordering;

use bolt_core::internal::Wide;
use bolt_import::internal::edges_of;

/// One thing for each side of a plane: behind it, then in front.
pub(crate) type Sides<T> = [T; 2];

/// The points whose product with the unit `normal` is `offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ClipPlane {
    pub(crate) normal: Wide,
    pub(crate) offset: f64,
}

impl ClipPlane {
    /// The plane through `point`, unless `normal` is zero.
    pub(crate) fn through(point: Wide, normal: Wide) -> Option<Self> {
        let normal = normal.try_normalize(0.0)?;
        Some(Self { normal, offset: normal.dot(&point) })
    }

    /// The plane that has all the points just behind it, for a unit `normal`.
    pub(crate) fn supporting(points: impl Iterator<Item = Wide>, normal: Wide) -> Self {
        Self { normal, offset: points.map(|point| normal.dot(&point)).fold(f64::MIN, f64::max) }
    }

    pub(crate) fn flipped(&self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }

    pub(crate) fn signed_distance(&self, point: Wide) -> f64 {
        self.normal.dot(&point) - self.offset
    }

    /// The signed distance, or zero if that is within `snap`.
    pub(crate) fn snapped_distance(&self, point: Wide, snap: f64) -> f64 {
        let distance = self.signed_distance(point);
        if distance.abs() <= snap { 0.0 } else { distance }
    }

    /// Whether any of the points is more than `snap` to each side.
    pub(crate) fn occupied_sides(
        &self,
        points: impl IntoIterator<Item = impl Borrow<Wide>>,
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
    pub(crate) fn crossing(&self, [a, b]: [Wide; 2], snap: f64) -> Option<Wide> {
        let (from, to) = (self.snapped_distance(a, snap), self.snapped_distance(b, snap));
        (from * to < 0.0).then(|| Self::intersection((a, from), (b, to)))
    }

    /// Where the plane is met between two points, given with their signed distances.
    pub(crate) fn intersection((a, from): (Wide, f64), (b, to): (Wide, f64)) -> Wide {
        debug_assert!(from != to, "the segment is parallel to the plane");
        (a * to - b * from) / (to - from)
    }

    /// Appends the parts of a convex polygon to the side that each lies on.
    pub(crate) fn split_polygon(&self, polygon: &[Wide], snap: f64, parts: Sides<&mut Vec<Wide>>) {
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
        ends @ [a, b]: [Wide; 2],
        snap: f64,
    ) -> Sides<Option<[Wide; 2]>> {
        match self.crossing(ends, snap) {
            Some(middle) if self.signed_distance(a) < 0.0 => [Some([a, middle]), Some([middle, b])],
            Some(middle) => [Some([middle, b]), Some([a, middle])],
            None => self.occupied_sides(ends, snap).map(|is_occupied| is_occupied.then_some(ends)),
        }
    }
}

/// Two unit vectors that make a right-handed frame with the unit `normal`.
pub(crate) fn tangents(normal: &Wide) -> [Wide; 2] {
    let first = normal.cross(&Wide::ith(normal.iamin(), 1.0)).normalize();
    [first, normal.cross(&first)]
}
