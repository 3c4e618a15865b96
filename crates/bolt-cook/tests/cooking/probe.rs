//! Checks on cooked hulls that share no code with the cooking.

use bolt_cook::{Cooked, Model};
use bolt_core::nalgebra::Vector3;
use bolt_core::{Point, Polytope};
use fastrand::Rng;

use crate::models::{corners, in_cube};

/// Each hull as planes that bound it.
pub struct Probe(Vec<Vec<(Vector3<f64>, f64)>>);

impl Probe {
    pub fn new(cooked: &Cooked) -> Self {
        let planes = cooked.hulls.hulls().iter().map(|piece| {
            let hull = Polytope::new(piece.vertices()).unwrap();
            let axes = (0..6).map(|i| Vector3::ith(i % 3, if i < 3 { 1.0 } else { -1.0 }));
            let plane = |normal: Vector3<f64>| {
                let heights = piece.placed_vertices().map(|p| normal.dot(&p.coords.cast()));
                (normal, heights.fold(f64::MIN, f64::max))
            };
            hull.faces().map(|face| face.normal().cast()).chain(axes).map(plane).collect()
        });
        Self(planes.collect())
    }

    /// At most the distance to the nearest hull, and negative inside one.
    pub fn clearance(&self, point: Point) -> f32 {
        let height =
            |(normal, offset): &(Vector3<f64>, f64)| normal.dot(&point.coords.cast()) - offset;
        let each = self.0.iter().map(|planes| planes.iter().map(height).fold(f64::MIN, f64::max));
        each.fold(f64::MAX, f64::min) as f32
    }

    /// The least clearance along a segment.
    pub fn clearance_along(&self, from: [f32; 3], to: [f32; 3]) -> f32 {
        let steps = (0..=100).map(|step| Point::from(from).lerp(&to.into(), step as f32 / 100.0));
        steps.map(|point| self.clearance(point)).fold(f32::MAX, f32::min)
    }

    #[track_caller]
    pub fn assert_covers_surface(&self, model: &Model) {
        let (rng, slack) = (&mut Rng::with_seed(1), slack(model));
        for [a, b, c] in corners(model) {
            for point in [a, b, c, a.lerp(&b, rng.f32()).lerp(&c, rng.f32())] {
                assert!(self.clearance(point) <= slack, "{point} on the surface is bare");
            }
        }
    }

    #[track_caller]
    pub fn assert_covers(&self, model: &Model) {
        self.assert_covers_surface(model);
        let (rng, bounds, slack) = (&mut Rng::with_seed(2), model.bounds(), slack(model));
        for _ in 0..600 {
            let point = bounds.center() + in_cube(rng).component_mul(&bounds.size()) / 2.0;
            let is_covered = self.clearance(point) <= slack;
            assert!(is_covered || winding(model, point).abs() < 0.9, "{point} inside is bare");
        }
    }
}

fn slack(model: &Model) -> f32 {
    let bounds = model.bounds();
    1e-4 * bounds.size().norm() + 4.0 * f32::EPSILON * bounds.center().coords.norm()
}

/// How many times the model wraps around the point, by its solid angle.
fn winding(model: &Model, point: Point) -> f64 {
    let angle = |triangle: [Point; 3]| {
        let [a, b, c] = triangle.map(|corner| (corner - point).cast::<f64>().normalize());
        a.dot(&b.cross(&c)).atan2(1.0 + a.dot(&b) + b.dot(&c) + c.dot(&a))
    };
    corners(model).map(angle).sum::<f64>() / std::f64::consts::TAU
}

/// How far the hulls' surfaces stand out from the `given` triangles, outside the `clean` solid.
///
/// Each triangle is sampled on a grid, which then shrinks about its worst point.
pub fn measured_error(cooked: &Cooked, given: &Model, clean: &Model) -> f32 {
    const STEPS: i32 = 3;
    let gap = |point: Point, known: f32| {
        let mut distance = f32::MAX;
        for triangle in corners(given) {
            distance = distance.min(distance_to(triangle, point));
            if distance <= known {
                return 0.0;
            }
        }
        if winding(clean, point).abs() < 0.5 { distance } else { 0.0 }
    };
    let mut worst = 0.0_f32;
    for piece in cooked.hulls.hulls() {
        let vertices: Vec<Point> = piece.placed_vertices().collect();
        for [a, b, c] in piece.triangles().iter().map(|it| it.map(|at| vertices[at as usize])) {
            let (mut best, mut step) = ((worst / 2.0, [0.5, 0.5]), 0.5 / STEPS as f32);
            while best.0 + step * ((b - a).norm() + (c - a).norm()) > 1.01 * worst && step > 1e-3 {
                let (_, [u, v]) = best;
                for (i, j) in (-STEPS..=STEPS).flat_map(|i| (-STEPS..=STEPS).map(move |j| (i, j))) {
                    let at =
                        [u + i as f32 * step, v + j as f32 * step].map(|it| it.clamp(0.0, 1.0));
                    let distance = gap(a.lerp(&b.lerp(&c, at[1]), at[0]), best.0);
                    best = if distance > best.0 { (distance, at) } else { best };
                }
                if best.0 == worst / 2.0 {
                    break;
                }
                (worst, step) = (worst.max(best.0), step / STEPS as f32);
            }
        }
    }
    worst
}

fn distance_to([a, b, c]: [Point; 3], point: Point) -> f32 {
    let (sides, normal) = ([(a, b), (b, c), (c, a)], (b - a).cross(&(c - a)));
    if sides.iter().all(|(from, to)| (to - from).cross(&(point - from)).dot(&normal) > 0.0) {
        return (point - a).dot(&normal).abs() / normal.norm();
    }
    let to_side = |(from, to): (Point, Point)| {
        let share = (point - from).dot(&(to - from)) / (to - from).norm_squared().max(1e-30);
        (from.lerp(&to, share.clamp(0.0, 1.0)) - point).norm()
    };
    sides.map(to_side).into_iter().fold(f32::MAX, f32::min)
}
