//! The few points of the difference that hold its nearest known point to the origin.
//!
//! A new point always lies nearer the origin than the old simplex does, so the new nearest feature
//! holds it. Only such features are tested, and only by signs.

use bolt_core::internal::{DVec, Vertex, larger};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Simplex {
    /// The newest comes first. A triangle is anticlockwise around `direction`.
    pub corners: [Vertex; 4],
    pub count: usize,
    /// Toward the nearest point, of any length. Zero if the simplex holds the origin.
    pub direction: DVec,
}

/// The edge from the new point to an old one.
#[derive(Clone, Copy)]
struct Spoke {
    end: Vertex,
    edge: DVec,
    /// Normal to the plane through the edge and the origin.
    moment: DVec,
    /// Whether the edge leaves the new point toward the origin.
    descends: bool,
}

impl Spoke {
    #[inline(always)]
    fn new(new: Vertex, end: Vertex) -> Self {
        let edge = end.point - new.point;
        Self { end, edge, moment: edge.cross(new.point), descends: edge.dot(new.point) < 0.0 }
    }
}

/// The triangle between two spokes.
#[derive(Clone, Copy)]
struct Sector {
    normal: DVec,
    /// Whether the origin projects to the triangle's side of its first and its second spoke.
    inward: [bool; 2],
}

impl Sector {
    #[inline(always)]
    fn new(first: &Spoke, second: &Spoke) -> Self {
        let normal = first.edge.cross(second.edge);
        Self { normal, inward: [normal.dot(first.moment) < 0.0, normal.dot(second.moment) > 0.0] }
    }

    #[inline(always)]
    fn holds_origin(&self) -> bool {
        self.inward[0] & self.inward[1]
    }
}

impl Simplex {
    #[inline(always)]
    pub fn empty(direction: DVec) -> Self {
        Self { corners: [Vertex::default(); 4], count: 0, direction }
    }

    /// How far the simplex lies along `direction`, times that vector's length.
    #[inline(always)]
    pub fn height(&self) -> f64 {
        self.corners[0].point.dot(self.direction)
    }

    #[inline(always)]
    pub fn add(&mut self, new: Vertex) {
        let [a, b, c, _] = self.corners;
        self.corners[0] = new;
        match self.count {
            0 => self.keep_point(),
            1 => self.reduce_segment(Spoke::new(new, a)),
            2 => self.reduce_triangle(Spoke::new(new, a), Spoke::new(new, b)),
            _ => {
                self.reduce_tetrahedron(Spoke::new(new, a), Spoke::new(new, b), Spoke::new(new, c));
            }
        }
    }

    #[inline(always)]
    fn reduce_segment(&mut self, a: Spoke) {
        if a.descends { self.keep_edge(&a) } else { self.keep_point() }
    }

    #[inline(always)]
    fn reduce_triangle(&mut self, a: Spoke, b: Spoke) {
        let ab = Sector::new(&a, &b);
        if ab.holds_origin() {
            if ab.normal.dot(self.corners[0].point) >= 0.0 {
                self.keep_triangle(&a, &b, ab.normal);
            } else {
                self.keep_triangle(&b, &a, -ab.normal);
            }
        } else if a.descends & !ab.inward[0] {
            self.keep_edge(&a);
        } else if b.descends & !ab.inward[1] {
            self.keep_edge(&b);
        } else {
            self.keep_point();
        }
    }

    #[inline(always)]
    fn reduce_tetrahedron(&mut self, a: Spoke, b: Spoke, c: Spoke) {
        let new = self.corners[0];
        let (ab, bc, ca) = (Sector::new(&a, &b), Sector::new(&b, &c), Sector::new(&c, &a));
        let sees_ab = ab.normal.dot(new.point) > 0.0;
        let sees_bc = bc.normal.dot(new.point) > 0.0;
        let sees_ca = ca.normal.dot(new.point) > 0.0;
        if !(sees_ab | sees_bc | sees_ca) {
            *self = Self { corners: [new, a.end, b.end, c.end], count: 4, direction: DVec::ZERO };
        } else if sees_ab & ab.holds_origin() {
            self.keep_triangle(&a, &b, ab.normal);
        } else if sees_bc & bc.holds_origin() {
            self.keep_triangle(&b, &c, bc.normal);
        } else if sees_ca & ca.holds_origin() {
            self.keep_triangle(&c, &a, ca.normal);
        } else if a.descends & !ab.inward[0] & !ca.inward[1] {
            self.keep_edge(&a);
        } else if b.descends & !bc.inward[0] & !ab.inward[1] {
            self.keep_edge(&b);
        } else if c.descends & !ca.inward[0] & !bc.inward[1] {
            self.keep_edge(&c);
        } else {
            self.keep_point();
        }
    }

    #[inline(always)]
    fn keep_point(&mut self) {
        (self.count, self.direction) = (1, self.corners[0].point);
    }

    #[inline(always)]
    fn keep_edge(&mut self, spoke: &Spoke) {
        self.corners[1] = spoke.end;
        // Unlike the nearest point itself, this stays square to the edge however close the origin is.
        (self.count, self.direction) = (2, spoke.moment.cross(spoke.edge));
    }

    #[inline(always)]
    fn keep_triangle(&mut self, first: &Spoke, second: &Spoke, normal: DVec) {
        (self.corners[1], self.corners[2]) = (first.end, second.end);
        (self.count, self.direction) = (3, normal);
    }

    /// The point nearest the origin.
    #[inline(always)]
    pub fn nearest(&self) -> Vertex {
        let [a, b, c, d] = self.corners;
        let (p, q, r, s) = (a.point, b.point, c.point, d.point);
        match self.count {
            2 => mix([a, b], [q.dot(q - p), p.dot(p - q)]),
            3 => {
                let n = self.direction;
                mix(
                    [a, b, c],
                    [n.dot(q.cross(r - q)), n.dot(r.cross(p - r)), n.dot(p.cross(q - p))],
                )
            }
            4 => {
                let faces = [[q, r, s], [p, s, r], [p, q, s], [p, r, q]]
                    .map(|[a, b, c]| (a, (b - a).cross(c - a)));
                let holding = |point: DVec| {
                    mix(self.corners, faces.map(|(corner, normal)| (corner - point).dot(normal)))
                };
                // A needle's volumes cancel badly. Aiming as far the other way undoes the error.
                holding(-holding(DVec::ZERO).point)
            }
            _ => a,
        }
    }
}

/// A blend that stays within the corners whatever rounding did to the weights.
#[inline(always)]
pub(crate) fn mix<const N: usize>(corners: [Vertex; N], mut weights: [f64; N]) -> Vertex {
    let mut total = 0.0;
    for weight in &mut weights {
        *weight = larger(*weight, 0.0);
        total += *weight;
    }
    if total == 0.0 {
        return corners[0];
    }
    let share = 1.0 / total;
    for weight in &mut weights {
        *weight *= share;
    }
    Vertex::blend(corners, weights)
}
