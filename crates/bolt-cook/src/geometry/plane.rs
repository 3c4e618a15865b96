//! Planes, and the cutting of segments and convex polygons by them.

use std::borrow::Borrow;
use std::cmp::Ordering;

use bolt_core::internal::Wide;
use bolt_import::internal::edges_of;

/// One thing for each side of a plane: behind it, then in front.
pub(crate) type Sides<T> = [T; 2];

/// The points whose product with the unit `normal` is `offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plane {
    pub(crate) normal: Wide,
    pub(crate) offset: f64,
}

impl Plane {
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

    pub(crate) fn height(&self, point: Wide) -> f64 {
        self.normal.dot(&point) - self.offset
    }

    /// The height, or zero if that is within `snap`.
    pub(crate) fn snapped_height(&self, point: Wide, snap: f64) -> f64 {
        let height = self.height(point);
        if height.abs() <= snap { 0.0 } else { height }
    }

    /// Whether any of the points is more than `snap` to each side.
    pub(crate) fn reached_sides(
        &self,
        points: impl IntoIterator<Item = impl Borrow<Wide>>,
        snap: f64,
    ) -> Sides<bool> {
        points
            .into_iter()
            .map(|point| self.height(*point.borrow()))
            .fold([false; 2], |[back, front], height| {
                [back || height < -snap, front || height > snap]
            })
    }

    /// Where a segment passes from one side to the other: the same bits from either end.
    pub(crate) fn crossing(&self, [a, b]: [Wide; 2], snap: f64) -> Option<Wide> {
        let (from, to) = (self.snapped_height(a, snap), self.snapped_height(b, snap));
        (from * to < 0.0).then(|| Self::meeting((a, from), (b, to)))
    }

    /// The point of height zero between two points and their heights.
    pub(crate) fn meeting((a, from): (Wide, f64), (b, to): (Wide, f64)) -> Wide {
        (a * to - b * from) / (to - from)
    }

    /// Appends the parts of a convex polygon to the side that each lies on.
    pub(crate) fn cut_polygon(&self, polygon: &[Wide], snap: f64, parts: Sides<&mut Vec<Wide>>) {
        let [back, front] = parts;
        for edge @ [corner, _] in edges_of(polygon) {
            let side = self.snapped_height(corner, snap).total_cmp(&0.0);
            let crossing = self.crossing(edge, snap);
            back.extend((side != Ordering::Greater).then_some(corner).into_iter().chain(crossing));
            front.extend((side != Ordering::Less).then_some(corner).into_iter().chain(crossing));
        }
    }

    /// The parts of a segment. One that lies in the plane has none.
    pub(crate) fn cut_segment(
        &self,
        ends @ [a, b]: [Wide; 2],
        snap: f64,
    ) -> Sides<Option<[Wide; 2]>> {
        match self.crossing(ends, snap) {
            Some(middle) if self.height(a) < 0.0 => [Some([a, middle]), Some([middle, b])],
            Some(middle) => [Some([middle, b]), Some([a, middle])],
            None => self.reached_sides(ends, snap).map(|is_reached| is_reached.then_some(ends)),
        }
    }
}
