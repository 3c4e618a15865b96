//! Seeded point sets, from the ordinary to the degenerate.

use bolt_core::{Point, Rotation, Vector};
use fastrand::Rng;

pub fn in_cube(rng: &mut Rng) -> Vector {
    Vector::from_fn(|_, _| rng.f32() * 2.0 - 1.0)
}

pub fn rotation(rng: &mut Rng) -> Rotation {
    Rotation::new(in_cube(rng) * 3.0)
}

pub fn rotated(points: &[Point], rng: &mut Rng) -> Vec<Point> {
    let rotation = rotation(rng);
    points.iter().map(|point| rotation * point).collect()
}

pub fn scaled(points: &[Point], scale: Vector) -> Vec<Point> {
    points.iter().map(|point| point.coords.component_mul(&scale).into()).collect()
}

pub fn sphere(count: usize, rng: &mut Rng) -> Vec<Point> {
    (0..count).map(|_| in_cube(rng).normalize().into()).collect()
}

/// A lattice that fills the cube from -1 to 1.
pub fn grid(side: usize) -> Vec<Point> {
    let at = |step: usize| (step % side) as f32 / (side - 1) as f32 * 2.0 - 1.0;
    (0..side.pow(3)).map(|i| Point::new(at(i), at(i / side), at(i / side / side))).collect()
}

pub fn circle(count: usize, height: f32) -> Vec<Point> {
    let angles = (0..count).map(|step| step as f64 / count as f64 * std::f64::consts::TAU);
    angles.map(|angle| Point::new(angle.cos() as f32, height, angle.sin() as f32)).collect()
}

pub fn prism(sides: usize) -> Vec<Point> {
    [circle(sides, -0.5), circle(sides, 0.5)].concat()
}

/// A cloud of some kind, perhaps squashed, rotated, moved, rescaled and repeated.
pub fn awkward(rng: &mut Rng) -> Vec<Point> {
    let count = rng.usize(1..40);
    let mut points = match rng.u8(..6) {
        0 => sphere(count, rng),
        1 => (0..count).map(|_| in_cube(rng).into()).collect(),
        2 => grid(rng.usize(2..5)),
        3 => prism(count),
        4 => [circle(count, 0.0), vec![Point::new(0.0, 1.0, 0.0)]].concat(),
        _ => (0..count).map(|_| (in_cube(rng) * 2.5).map(f32::round).into()).collect(),
    };
    let squash = [1.0, 1.0, 1.0, 1.0, 1e-3, 1e-5, 2e-6, 1e-8, 0.0];
    points = scaled(&points, Vector::from_fn(|_, _| squash[rng.usize(..squash.len())]));
    if rng.bool() {
        points = rotated(&points, rng);
    }
    let offset = in_cube(rng) * [0.0, 0.0, 1.0, 1e3][rng.usize(..4)];
    let size = [1.0, 1.0, 1e-4, 1e4, 1e-30, 1e12][rng.usize(..6)];
    let size = f32::min(size, 1e12 / (offset.amax() + 4.0));
    points = points.iter().map(|point| (point + offset) * size).collect();
    points.extend_from_within(..rng.usize(..=points.len()));
    rng.shuffle(&mut points);
    points
}
