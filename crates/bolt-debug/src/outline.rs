//! The lines on the surface of one convex shape, in its own frame.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use bolt_core::internal::{ConvexProxy, Core, DVec, hull_of};
use bolt_core::{Point, Polytope, Support, Vector, tessellate};

/// The segments of a full circle, which then strays by 0.5% of its radius.
const STEPS: usize = 32;

/// Leans a direction just enough to choose one end of a cylinder or a capsule.
const LEAN: f64 = 1e-6;

/// How closely the mesh of a custom shape follows it, as a share of its diagonal.
const CUSTOM_TOLERANCE: f32 = 1e-2;

type Pen<'a> = dyn FnMut(DVec, DVec) + 'a;

pub(crate) fn outline(proxy: &ConvexProxy, pen: &mut Pen) {
    let (core, is_sharp) = (proxy.core, proxy.radius == 0.0);
    match core {
        Core::Triangle(corners) if is_sharp => trace(closed(corners.map(DVec::from)), pen),
        Core::Cuboid { .. } if is_sharp => {
            box_edges().for_each(|[a, b]| pen(core.vertex(a), core.vertex(b)));
        }
        Core::Hull { geometry, .. } if is_sharp && has_faces(geometry.polytope()) => {
            for ([a, b], _) in sides(geometry.polytope()).filter(|([a, b], _)| a < b) {
                pen(core.vertex(a), core.vertex(b));
            }
        }
        _ => match as_polytope(&core).filter(has_faces) {
            Some(polytope) => rounded(&polytope, proxy.radius as f64, pen),
            None => silhouettes(proxy, pen),
        },
    }
}

/// The edges of a box whose corners have a bit for each axis.
pub(crate) fn box_edges() -> impl Iterator<Item = [usize; 2]> {
    (0..8).flat_map(|corner| [1, 2, 4].map(|bit| [corner, corner | bit])).filter(|[a, b]| a != b)
}

fn has_faces(polytope: &Polytope) -> bool {
    polytope.faces().len() > 0
}

/// None for a built-in core that is curved, or has no area.
fn as_polytope(core: &Core) -> Option<Polytope> {
    if let Core::Custom(shape) = *core {
        return tessellate(&Unrounded(shape), CUSTOM_TOLERANCE).ok();
    }
    let points: Vec<_> = core.vertices().map(DVec::to_point).collect();
    (points.len() > 2).then(|| hull_of(&points))
}

/// A shape without its rounding radius.
struct Unrounded<'a>(&'a dyn Support);

impl Support for Unrounded<'_> {
    fn support(&self, direction: Vector) -> Point {
        self.0.support(direction)
    }

    fn interior_point(&self) -> Point {
        self.0.interior_point()
    }
}

/// Each edge of each face, anticlockwise, with the face's normal.
fn sides(polytope: &Polytope) -> impl Iterator<Item = ([usize; 2], DVec)> {
    polytope.faces().flat_map(|face| {
        let (corners, normal) = (face.vertices(), face.normal().into());
        let ends = corners.iter().zip(corners.iter().cycle().skip(1));
        ends.map(move |(&a, &b)| ([a as usize, b as usize], normal))
    })
}

/// Each face moved out by `radius`, and arcs over the edges and the corners between the faces.
fn rounded(polytope: &Polytope, radius: f64, pen: &mut Pen) {
    let vertex = |index: usize| DVec::from(polytope.vertices()[index]);
    let normals: BTreeMap<_, _> = sides(polytope).collect();
    let mut ridges = vec![Vec::new(); polytope.vertices().len()];
    for (&[a, b], &normal) in &normals {
        if radius > 0.0 || a < b {
            pen(vertex(a) + normal * radius, vertex(b) + normal * radius);
        }
        let next = normals.get(&[b, a]).copied().unwrap_or(normal);
        // The normals of a flat shape's two sides cancel, and then the edge says which way is out.
        let ridge = (normal + next + (vertex(b) - vertex(a)).cross(normal - next)).try_normalize();
        for (ridge, corner) in ridge.into_iter().flat_map(|ridge| [(ridge, a), (ridge, b)]) {
            trace(arc(normal, ridge).map(|outward| vertex(corner) + outward * radius), pen);
        }
        ridges[a].extend(ridge);
    }
    for (corner, ridges) in ridges.iter().enumerate() {
        let tip = ridges.iter().fold(DVec::ZERO, |sum, &ridge| sum + ridge).try_normalize();
        for (&ridge, tip) in ridges.iter().filter_map(|ridge| Some((ridge, tip?))) {
            trace(arc(ridge, tip).map(|outward| vertex(corner) + outward * radius), pen);
        }
    }
}

/// Unit vectors from one to another, which is not its opposite.
fn arc(from: DVec, to: DVec) -> impl Iterator<Item = DVec> {
    let steps = ((to - from).length() * STEPS as f64 / TAU).round().max(1.0);
    (0..=steps as usize)
        .filter_map(move |step| (from + (to - from) * (step as f64 / steps)).try_normalize())
}

/// The shape's outline as seen along each axis, with a ring at both ends of one that has two.
fn silhouettes(proxy: &ConvexProxy, pen: &mut Pen) {
    let [x, y, z] = DVec::AXES;
    let has_ends = matches!(proxy.core, Core::Segment { .. } | Core::Cylinder { .. });
    let leans: &[f64] = if has_ends { &[-LEAN, LEAN] } else { &[0.0] };
    let rings = leans.iter().map(|&lean| ([y, z], lean));
    for (plane, lean) in rings.chain([([x, y], 0.0), ([x, z], 0.0)]) {
        // Half steps avoid the axes, along which a flat side has no one furthest point.
        let surface: [DVec; STEPS] = std::array::from_fn(|step| {
            let direction = turned(plane, (step as f64 + 0.5) * TAU / STEPS as f64) + x * lean;
            DVec::from(proxy.support(direction.to_vector())) + direction * proxy.radius as f64
        });
        trace(closed(surface), pen);
    }
}

/// The first of two axes, turned toward the second.
fn turned([from, toward]: [DVec; 2], angle: f64) -> DVec {
    from * libm::cos(angle) + toward * libm::sin(angle)
}

fn closed<const N: usize>(points: [DVec; N]) -> impl Iterator<Item = DVec> {
    points.into_iter().cycle().take(N + 1)
}

fn trace(points: impl Iterator<Item = DVec>, pen: &mut Pen) {
    points.reduce(|last, next| {
        pen(last, next);
        next
    });
}
