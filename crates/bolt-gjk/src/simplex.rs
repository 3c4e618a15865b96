//! GJK's simplex, and its distance subalgorithm: the point, edge, triangle or tetrahedron of support
//! points that holds the closest known point to the origin.
//!
//! A new point always lies nearer the origin than the old simplex does, so the new closest feature
//! holds it. Only the Voronoi regions of such features are tested, and only by signs, as in Muratori,
//! "Implementing GJK" (2006).

use std::hint::select_unpredictable;

use bolt_core::internal::{DVec, SupportPoint};

/// Where a simplex keeps its vertices. They stay put, and only their order changes.
pub(crate) type SimplexStorage = [SupportPoint; 4];

/// The part of the simplex that is in use.
#[derive(Clone, Copy)]
pub(crate) struct Feature {
    /// The places of the corners, the newest first, and then the free ones. A triangle is
    /// anticlockwise around `direction`.
    order: [u8; 4],
    pub count: usize,
    /// Toward the nearest point, of any length. Zero if the simplex holds the origin.
    pub direction: DVec,
}

pub(crate) struct Simplex<'r> {
    storage: &'r mut SimplexStorage,
    pub feature: Feature,
    /// How far the simplex lies along its direction, times that vector's length.
    pub height: f64,
}

/// The triangle between two edges that leave the new point.
struct Sector {
    normal: DVec,
    /// Whether the origin projects to the triangle's side of its first and its second edge.
    inward: [bool; 2],
}

impl Sector {
    #[inline(always)]
    fn new(new: DVec, first: DVec, second: DVec) -> Self {
        let normal = first.cross(second);
        let around = new.cross(normal);
        Self { normal, inward: [first.dot(around) < 0.0, second.dot(around) > 0.0] }
    }
}

impl<'r> Simplex<'r> {
    #[inline(always)]
    pub fn empty(storage: &'r mut SimplexStorage, direction: DVec) -> Self {
        let feature = Feature { order: [0, 1, 2, 3], count: 0, direction };
        Self { storage, feature, height: f64::INFINITY }
    }

    /// Takes in a support point, and keeps only the feature that is then closest to the origin.
    #[inline(always)]
    pub fn add(&mut self, vertex: SupportPoint) {
        debug_assert!(self.feature.count < 4, "a simplex that holds the origin cannot grow");
        let ([a, b, c, free], new) = (self.feature.order, vertex.point);
        self.storage[usize::from(free) % 4] = vertex;
        let order = [free, a, b, c];
        let wider = match self.feature.count {
            1 if self.edge(new, a).dot(new) < 0.0 => Some(self.keep_edge(new, order)),
            0 | 1 => None,
            2 => self.reduce_triangle(new, order),
            _ => self.reduce_tetrahedron(new, order),
        };
        self.feature = wider.unwrap_or(Feature { order, count: 1, direction: new });
        debug_assert_eq!(self.feature.order.iter().fold(0, |seen, slot| seen | 1 << slot), 0b1111);
        self.height = new.dot(self.feature.direction);
    }

    #[inline(always)]
    fn reduce_triangle(&self, new: DVec, order @ [n, a, b, c]: [u8; 4]) -> Option<Feature> {
        let (to_a, to_b) = (self.edge(new, a), self.edge(new, b));
        let Sector { normal, inward } = Sector::new(new, to_a, to_b);
        // The triangle's own region, and then those of its two new edges.
        if inward[0] & inward[1] {
            let side = 1f64.copysign(normal.dot(new));
            let order = select_unpredictable(side > 0.0, order, [n, b, a, c]);
            return Some(Feature { order, count: 3, direction: normal * side });
        }
        let (is_a, is_b) = (!inward[0] & (to_a.dot(new) < 0.0), !inward[1] & (to_b.dot(new) < 0.0));
        let order = select_unpredictable(is_a, order, [n, b, a, c]);
        if is_a | is_b {
            return Some(self.keep_edge(new, order));
        }
        self.nearest_edge(new, order)
    }

    /// Which of three alike features wins is a coin toss, so each kind is found as a bit mask.
    #[inline(always)]
    fn reduce_tetrahedron(&self, new: DVec, order @ [n, a, b, c]: [u8; 4]) -> Option<Feature> {
        let (u, v, w) = (self.edge(new, a), self.edge(new, b), self.edge(new, c));
        let (ab, bc, ca) = (Sector::new(new, u, v), Sector::new(new, v, w), Sector::new(new, w, u));
        // Which of the three new faces see the origin? If none does, it is inside.
        let seen =
            bits([ab.normal.dot(new) > 0.0, bc.normal.dot(new) > 0.0, ca.normal.dot(new) > 0.0]);
        if seen == 0 {
            return Some(Feature { order, count: 4, direction: DVec::ZERO });
        }
        let first = bits([ab.inward[0], bc.inward[0], ca.inward[0]]);
        let second = bits([ab.inward[1], bc.inward[1], ca.inward[1]]);
        let leading = |winners: u32| {
            let ring =
                u64::from_le_bytes([a, b, c, a, b, 0, 0, 0]) >> (8 * winners.trailing_zeros());
            [n, ring as u8, (ring >> 8) as u8, (ring >> 16) as u8]
        };
        // A face's region: it sees the origin, which lies within both of its new edges.
        let faces = seen & first & second;
        if faces != 0 {
            let order = leading(faces);
            let direction = self.edge(new, order[1]).cross(self.edge(new, order[2]));
            return Some(Feature { order, count: 3, direction });
        }
        // An edge's region: it leads toward the origin, which lies outside both of its faces.
        let descending = bits([u.dot(new) < 0.0, v.dot(new) < 0.0, w.dot(new) < 0.0]);
        let edges = descending & !first & !(second << 1 | second >> 2);
        if edges != 0 {
            return Some(self.keep_edge(new, leading(edges)));
        }
        self.nearest_edge(new, order)
    }

    /// The new point is nearest only if no edge from it descends. If one does and no feature has
    /// won, the origin lies by an edge, and rounding has made the signs around that disagree.
    #[inline(always)]
    fn nearest_edge(&self, new: DVec, mut order: [u8; 4]) -> Option<Feature> {
        let mut least = f64::INFINITY;
        for index in 1..=self.feature.count.min(3) {
            let edge = self.edge(new, order[index]);
            if edge.dot(new) < 0.0 {
                let distance = edge.cross(new).length_squared() / edge.length_squared();
                if distance < least {
                    least = distance;
                    order.swap(1, index);
                }
            }
        }
        if least < f64::INFINITY { Some(self.keep_edge(new, order)) } else { None }
    }

    #[inline(always)]
    fn keep_edge(&self, new: DVec, order: [u8; 4]) -> Feature {
        let edge = self.edge(new, order[1]);
        // Unlike the nearest point itself, this stays square to the edge however close the origin is.
        Feature { order, count: 2, direction: edge.cross(new).cross(edge) }
    }

    #[inline(always)]
    fn edge(&self, new: DVec, to: u8) -> DVec {
        self.storage[usize::from(to) % 4].point - new
    }

    /// The newest first. Those beyond the count mean nothing.
    #[inline(always)]
    pub fn corners(&self) -> [&SupportPoint; 4] {
        let corner = |index: usize| &self.storage[usize::from(self.feature.order[index]) % 4];
        [corner(0), corner(1), corner(2), corner(3)]
    }

    /// The point nearest the origin.
    #[inline(always)]
    pub fn nearest(&self) -> SupportPoint {
        let [a, b, c, d] = self.corners();
        let (p, q, r, n) = (a.point, b.point, c.point, self.feature.direction);
        match self.feature.count {
            2 => SupportPoint::mix([a, b], [q.dot(q - p), p.dot(p - q)]),
            3 => SupportPoint::mix(
                [a, b, c],
                [n.dot(q.cross(r - q)), n.dot(r.cross(p - r)), n.dot(p.cross(q - p))],
            ),
            4 => origin_within([a, b, c, d]),
            _ => *a,
        }
    }
}

#[inline(always)]
fn bits([a, b, c]: [bool; 3]) -> u32 {
    u32::from(a) | u32::from(b) << 1 | u32::from(c) << 2
}

#[inline(never)]
fn origin_within(corners: [&SupportPoint; 4]) -> SupportPoint {
    // A needle's volumes cancel badly, unless one axis runs along it.
    let points = corners.map(|corner| corner.point);
    let further = |a: DVec, b: DVec| if b.length_squared() > a.length_squared() { b } else { a };
    let along = points.into_iter().fold(DVec::ZERO, further).try_normalize().unwrap_or(DVec::Y);
    let [u, v] = along.basis();
    let upright = |point: DVec| DVec::new(point.dot(u), point.dot(v), point.dot(along));
    let [p, q, r, s] = points.map(upright);
    let faces =
        [[q, r, s], [p, s, r], [p, q, s], [p, r, q]].map(|[a, b, c]| (a, (b - a).cross(c - a)));
    // Rounding can leave the origin just outside, where a clamped weight would slide it along a
    // needle. So it is first moved in through each face, twice over.
    let aim = faces.iter().chain(&faces).fold(DVec::ZERO, |aim, &(corner, normal)| {
        let within = (corner - aim).dot(normal);
        if within < 0.0 { aim + normal * (within / normal.length_squared()) } else { aim }
    });
    SupportPoint::mix(corners, faces.map(|(corner, normal)| (corner - aim).dot(normal)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The size of the simplex after these points, and its closest point.
    fn closest(points: &[[f64; 3]]) -> (usize, DVec) {
        let storage = &mut SimplexStorage::default();
        let mut simplex = Simplex::empty(storage, DVec::ZERO);
        for &point in points {
            simplex.add(SupportPoint { point: point.into(), on_b: DVec::ZERO });
        }
        (simplex.feature.count, simplex.nearest().point)
    }

    const TRIANGLE: [[f64; 3]; 3] = [[-1.0, -1.0, 2.0], [1.0, -1.0, 2.0], [0.0, 1.0, 2.0]];

    #[test]
    fn a_point_that_hides_the_others_is_kept_alone() {
        assert_eq!(closest(&[[3.0, 0.0, 0.0], [1.0, 0.0, 0.0]]), (1, DVec::X));
        assert_eq!(closest(&[&TRIANGLE[..], &[[0.0, 0.0, 1.0]]].concat()), (1, DVec::Z));
    }

    #[test]
    fn an_edge_and_a_triangle_give_the_foot_of_the_origin() {
        assert_eq!(closest(&TRIANGLE[..2]), (2, DVec::new(0.0, -1.0, 2.0)));
        assert_eq!(closest(&TRIANGLE), (3, DVec::Z * 2.0));
    }

    #[test]
    fn a_tetrahedron_is_kept_whole_only_around_the_origin() {
        let (count, point) = closest(&[&TRIANGLE[..], &[[0.0, 0.0, -1.0]]].concat());
        assert!(count == 4 && point.length() < 1e-15);
        let (count, point) = closest(&[&TRIANGLE[..], &[[4.0, 0.0, -1.0]]].concat());
        assert!(count < 4 && (0.5..2.0).contains(&point.length()));
    }
}
