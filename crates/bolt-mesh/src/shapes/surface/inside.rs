//! Whether a point is inside a surface, by the triangles that lie above it.
//!
//! A line through an edge or a vertex is moved aside by less than any number, as in Edelsbrunner
//! and Mücke, "Simulation of Simplicity" (1990), so that it crosses exactly one of the triangles.

use bolt_bvh::internal::lanes;
use bolt_core::internal::{DVec, Frame, SLOP, Witness, dispatch, round_up};
use bolt_core::{Aabb, ChildId, Point};

use super::{Enclosure, Store, Surface};

impl Surface<'_> {
    /// Whether it is a mesh that has an inside.
    pub fn is_closed(&self) -> bool {
        matches!(self.store, Store::Mesh(geometry) if geometry.enclosure() != Enclosure::Open)
    }

    /// Whether a point is within a closed mesh or under a height field, whatever their margin.
    pub fn encloses(&self, frame: &Frame, point: DVec) -> bool {
        let point = self.mesh_scale.unscale(frame.inverse_transform_point(point));
        let enclosure = match self.store {
            Store::Mesh(geometry) => geometry.enclosure(),
            Store::Field(_) => Enclosure::Oriented,
        };
        let low = Point::from(point.to_array().map(|value| -round_up(-value)));
        let column = Aabb::new(low, Point::new(round_up(point.x), f32::MAX, round_up(point.z)));
        if enclosure == Enclosure::Open || !column.intersects(&self.store.bounds()) {
            return false;
        }
        let [up, down] = self.crossings(point, &column);
        match enclosure {
            Enclosure::Oriented => up != down,
            Enclosure::TwoSided => up % 2 != 0,
            _ => (up + down) % 2 != 0,
        }
    }

    /// Turns the gap from a point to its nearest triangle into that to the solid's surface.
    pub fn facing_out(
        &self,
        frame: &Frame,
        triangle: ChildId,
        nearest: &Witness,
        is_inside: bool,
    ) -> Witness {
        let (margin, rounding) =
            (self.mesh_scale.margin as f64, SLOP * self.mesh_scale.bounding_radius);
        let (foot, mut distance) =
            (nearest.point_b - nearest.normal * margin, nearest.separation + margin);
        let mut normal = nearest.normal;
        if distance <= rounding
            && let Some(face) =
                self.local_triangle(triangle.index()).and_then(|it| it.normal(self.mesh_scale))
        {
            // So near, the way to the point says nothing of which way is out.
            let face = frame.rotate(face);
            let faces_in = self.encloses(frame, foot + face * rounding)
                && !self.encloses(frame, foot - face * rounding);
            normal = if faces_in { -face } else { face };
        } else if is_inside {
            normal = -normal;
        }
        if is_inside {
            distance = -distance;
        }
        Witness {
            point_b: foot + normal * margin,
            normal,
            separation: distance - margin,
            ..*nearest
        }
    }

    /// The triangles above an unscaled point that face up, and those that face down.
    fn crossings(&self, point: DVec, column: &Aabb) -> [u32; 2] {
        let (mut up, mut down) = (0, 0);
        let from_point = |corner: Point| DVec::from(corner) - point;
        self.store.each_leaf_in(column, |leaf| {
            for lane in lanes(dispatch!(simd => leaf.lanes_in(simd, column))) {
                let facing = crossing(leaf.triangle(lane).map(from_point));
                up += u32::from(facing > 0);
                down += u32::from(facing < 0);
            }
        });
        [up, down]
    }
}

/// 1 if the triangle is above the origin and faces up, -1 if it faces down, and otherwise 0.
fn crossing([a, b, c]: [DVec; 3]) -> i32 {
    let facing = turn(a, b);
    let is_around = turn(b, c) == facing && turn(c, a) == facing;
    let is_above = a.dot((b - a).cross(c - a)) * facing as f64 > 0.0;
    if is_around && is_above { facing } else { 0 }
}

/// Which way an edge goes around the Y axis. The reverse edge always gets the opposite answer.
fn turn(from: DVec, to: DVec) -> i32 {
    let terms = [from.z * to.x - from.x * to.z, to.z - from.z, from.x - to.x];
    terms.into_iter().find(|&term| term != 0.0).map_or(0, |term| term.signum() as i32)
}
