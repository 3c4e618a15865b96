//! The point, edge or triangle of the difference that the Z axis is known to meet first.

use crate::internal::{DVec, Vertex, larger, smaller};

/// A plane may cut the old portal by this much of the resolution, as rounding makes a right one do.
const ACCEPTABLE_CUT: f64 = 1e-3;

/// Up to three points, and the plane through them that faces the line.
///
/// Until the swept portal meets the line, it is the nearest to the line, seen along Z. From then
/// on each step moves their meeting point toward negative Z.
#[derive(Clone, Copy, Debug)]
pub struct Portal {
    /// Anticlockwise around Z. Places beyond `count` repeat an earlier corner.
    corners: [Vertex; 3],
    count: usize,
    plane: Plane,
    meets_line: bool,
}

/// A direction from the line toward the portal. The support search can start on `direction`
/// while the square root for `normal` is still under way.
#[derive(Clone, Copy, Debug)]
struct Plane {
    direction: DVec,
    normal: DVec,
}

impl Plane {
    #[inline(always)]
    fn along(direction: DVec) -> Self {
        Self { direction, normal: direction * (1.0 / direction.length()) }
    }

    /// From an `offset` that is known to be `radius` long.
    #[inline(always)]
    fn at(offset: DVec, radius: f64) -> Self {
        Self { direction: offset, normal: offset * (1.0 / radius) }
    }
}

/// A portal made of a new vertex and some old corners.
#[derive(Clone, Copy)]
struct Choice {
    kept: [usize; 2],
    count: usize,
    plane: Plane,
}

impl Portal {
    #[inline(always)]
    pub(super) fn new(vertex: Vertex, radius: f64) -> Self {
        let (plane, meets_line) = match meet_point(vertex.point, radius) {
            Some(plane) => (plane, true),
            None => (Plane::along(flat(vertex.point)), false),
        };
        Self { corners: [vertex; 3], count: 1, plane, meets_line }
    }

    #[inline(always)]
    pub(super) fn direction(&self) -> DVec {
        self.plane.direction
    }

    #[inline(always)]
    pub(super) fn meets_line(&self) -> bool {
        self.meets_line
    }

    #[inline(always)]
    pub fn normal(&self) -> DVec {
        self.plane.normal
    }

    /// How far the portal lies along its normal.
    #[inline(always)]
    pub fn height(&self) -> f64 {
        self.corners[0].point.dot(self.plane.normal)
    }

    /// Takes in a vertex that lies below the portal's plane. Fails only if rounding forbids it.
    #[inline(always)]
    pub(super) fn advance(&mut self, vertex: Vertex, radius: f64, resolution: f64) -> bool {
        let choice = match self.first_met(vertex.point, radius, resolution * ACCEPTABLE_CUT) {
            Some(choice) => {
                self.meets_line = true;
                choice
            }
            None if self.meets_line => return false,
            None => self.nearest_across(vertex.point),
        };
        let [second, third] = choice.kept;
        self.corners = match choice.count {
            1 => [vertex; 3],
            _ => [vertex, self.corners[second], self.corners[third]],
        };
        (self.count, self.plane) = (choice.count, choice.plane);
        true
    }

    /// The feature that the line meets first, among those that hold the new point.
    ///
    /// It is the one whose plane leaves all the old corners on the far side. Comparing where the
    /// line meets each would not do: near the end those differ by less than `f64` can tell.
    #[inline(always)]
    fn first_met(&self, new: DVec, radius: f64, acceptable: f64) -> Option<Choice> {
        let (mut best, mut least_cut) = (None, f64::INFINITY);
        macro_rules! consider {
            ($choice:expr) => {
                if let Some(choice) = $choice {
                    let cut = self.cut_by(new, choice.plane.normal);
                    if cut <= acceptable {
                        return Some(choice);
                    } else if cut < least_cut {
                        (best, least_cut) = (Some(choice), cut);
                    }
                }
            };
        }
        let likely = self.likely_side(new);
        if self.count == 3 {
            consider!(self.triangle_choice(new, likely, radius));
        }
        consider!(meet_point(new, radius).map(|plane| Choice { kept: [0; 2], count: 1, plane }));
        for kept in 0..self.count {
            let plane = meet_edge(new, self.corners[kept].point, radius);
            consider!(plane.map(|plane| Choice { kept: [kept; 2], count: 2, plane }));
        }
        let other_sides: &[usize] = match self.count {
            3 => &[(likely + 1) % 3, (likely + 2) % 3],
            2 => &[0],
            _ => &[],
        };
        for &side in other_sides {
            consider!(self.triangle_choice(new, side, radius));
        }
        best
    }

    /// How far the old corners reach below a plane through the new point.
    #[inline(always)]
    fn cut_by(&self, new: DVec, normal: DVec) -> f64 {
        let [a, b, c] = &self.corners;
        let lowest = smaller((a.point - new).dot(normal), (b.point - new).dot(normal));
        -smaller(lowest, (c.point - new).dot(normal))
    }

    /// The side that would be kept if there were no radius, found without a branch.
    #[inline(always)]
    fn likely_side(&self, new: DVec) -> usize {
        let [a, b, c] = &self.corners;
        let turns = usize::from(area(new, a.point) > 0.0)
            | usize::from(area(new, b.point) > 0.0) << 1
            | usize::from(area(new, c.point) > 0.0) << 2;
        [0, 0, 1, 1, 2, 0, 2, 0][turns]
    }

    #[inline(always)]
    fn triangle_choice(&self, new: DVec, side: usize, radius: f64) -> Option<Choice> {
        let mut kept = [side, [1, 2, 0][side]];
        let (b, c) = (self.corners[kept[0]].point, self.corners[kept[1]].point);
        let direction = (b - new).cross(c - new);
        let sign = 1f64.copysign(direction.z);
        let plane = Plane::along(direction * sign);
        let [u, v, w] = areas([new, b, c], plane.normal * radius);
        if direction.z < 0.0 {
            kept.swap(0, 1);
        }
        let is_met =
            (u * sign >= 0.0) & (v * sign >= 0.0) & (w * sign >= 0.0) & (direction.z != 0.0);
        is_met.then_some(Choice { kept, count: 3, plane })
    }

    /// The feature nearest the line when seen along it, among those that hold the new point.
    #[inline(always)]
    fn nearest_across(&self, new: DVec) -> Choice {
        let new = flat(new);
        let (mut kept, mut count, mut direction, mut best_gain) = (0, 1, new, 0.0);
        for index in 0..self.count {
            let edge = flat(self.corners[index].point) - new;
            let along = -edge.dot(new);
            let gain = along * along.abs() / edge.length_squared();
            if gain > best_gain {
                direction = DVec::new(-edge.y, edge.x, 0.0) * 1f64.copysign(area(edge, new));
                (kept, count, best_gain) = (index, 2, gain);
            }
        }
        Choice { kept: [kept; 2], count, plane: Plane::along(direction) }
    }

    /// The normal at which the line would meet this same feature under another radius.
    #[inline(always)]
    pub fn normal_with(&self, radius: f64) -> DVec {
        let [a, b, _] = &self.corners;
        let plane = match self.count {
            1 if radius > 0.0 => meet_point(a.point, radius),
            2 if radius > 0.0 => meet_edge(a.point, b.point, radius),
            _ => None,
        };
        plane.unwrap_or(self.plane).normal
    }

    /// The portal's point that has the X and Y of `target`, or one on its border near that.
    #[inline(always)]
    pub fn vertex_over(&self, target: DVec) -> Vertex {
        let [a, b, c] = self.corners;
        let weights = match self.count {
            1 => return a,
            2 => {
                let share = share_along(a.point, b.point, target).clamp(0.0, 1.0);
                [1.0 - share, share, 0.0]
            }
            _ => areas([a.point, b.point, c.point], target),
        };
        let weights =
            DVec::new(larger(weights[0], 0.0), larger(weights[1], 0.0), larger(weights[2], 0.0));
        if weights.sum() > 0.0 {
            Vertex::blend(self.corners, (weights * (1.0 / weights.sum())).to_array())
        } else {
            a
        }
    }
}

/// Where the line enters the ball around `point`.
#[inline(always)]
fn meet_point(point: DVec, radius: f64) -> Option<Plane> {
    let rest = radius * radius - (point.x * point.x + point.y * point.y);
    if rest >= 0.0 {
        Some(Plane::at(DVec::new(point.x, point.y, rest.sqrt()), radius))
    } else {
        None
    }
}

/// Where the line enters the side of the cylinder around the edge from `a` to `b`.
#[inline(always)]
fn meet_edge(a: DVec, b: DVec, radius: f64) -> Option<Plane> {
    let edge = b - a;
    let width_squared = edge.x * edge.x + edge.y * edge.y;
    let aside = area(edge, a);
    let rest = radius * radius * width_squared - aside * aside;
    if rest <= 0.0 {
        return None;
    }
    let across = DVec::new(-edge.y, edge.x, 0.0);
    let ahead = DVec::new(-edge.x * edge.z, -edge.y * edge.z, width_squared);
    let offset =
        (across * aside + ahead * (rest / edge.length_squared()).sqrt()) * (1.0 / width_squared);
    (0.0..=1.0).contains(&share_along(a, b, offset)).then_some(Plane::at(offset, radius))
}

#[inline(always)]
fn flat(point: DVec) -> DVec {
    DVec::new(point.x, point.y, 0.0)
}

/// Twice the signed area between two vectors, seen along Z.
#[inline(always)]
fn area(a: DVec, b: DVec) -> f64 {
    a.x * b.y - a.y * b.x
}

/// The barycentric weights of `target`, seen along Z and not normalized.
#[inline(always)]
fn areas([a, b, c]: [DVec; 3], target: DVec) -> [f64; 3] {
    let (a, b, c) = (a - target, b - target, c - target);
    [area(b, c), area(c, a), area(a, b)]
}

/// How far `target` lies from `a` toward `b`, seen along Z.
#[inline(always)]
fn share_along(a: DVec, b: DVec, target: DVec) -> f64 {
    let (edge, to) = (b - a, target - a);
    (edge.x * to.x + edge.y * to.y) / (edge.x * edge.x + edge.y * edge.y)
}
