//! The shapes and poses that break collision libraries.

use bolt::nalgebra::Quaternion;
use bolt::prelude::*;

use crate::random::Random;

/// How many kinds [`convex`] can make.
pub const KINDS: usize = 10;

/// A pair of shapes, a motion of the first, and a tolerance.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The shapes A and B.
    pub shapes: [Convex; 2],
    /// Where they stand.
    pub poses: [Pose; 2],
    /// A's motion in casts.
    pub motion: Vector,
    /// The tolerance of every query.
    pub tolerance: f32,
}

/// A shape of one of the ten built-in kinds, that fits a box of about `size`.
pub fn convex(random: &mut Random, kind: usize, size: Vector) -> Convex {
    let (radius, height) = (0.5 * size.y, size.x);
    let mut point = || Point::from(random.in_cube(0.5).component_mul(&size));
    let shape = match kind {
        0 => Sphere::new(radius).map(Convex::from),
        1 => Cuboid::new(size).map(Convex::from),
        2 => Ellipsoid::new(size).map(Convex::from),
        3 => Capsule::new(radius, height).map(Convex::from),
        4 => Cylinder::new(radius, height).map(Convex::from),
        5 => Cone::new(radius, height).map(Convex::from),
        6 => Wedge::new(size).map(Convex::from),
        7 => CornerWedge::new(size).map(Convex::from),
        8 => Triangle::new(point(), point(), point()).map(Convex::from),
        _ => Hull::with_size(&cloud(random), Vector::repeat(1.0), size).map(Convex::from),
    };
    shape.expect("the sizes are valid")
}

/// A shape of any kind, of about unit size. One in four has a margin.
pub fn ordinary(random: &mut Random) -> Convex {
    let (kind, size) = (random.below(KINDS), random.in_cube(0.6).add_scalar(1.1));
    convex(random, kind, size).with_margin(random.pick(&[0.0, 0.0, 0.0, 0.1]))
}

/// Points within a unit cube: scattered, round, on a grid, or a prism. Half are turned, which leaves
/// their flat faces flat only to within rounding.
fn cloud(random: &mut Random) -> Vec<Point> {
    let (style, count) = (random.below(5), random.pick(&[1, 2, 4, 8, 8, 20, 20, 40, 150]));
    let turn = if random.below(2) == 0 { random.rotation() } else { Rotation::identity() };
    let mut points = Vec::new();
    for _ in 0..count {
        let spot = random.in_cube(0.5);
        let rim = Vector::new(0.0, spot.y, spot.z).try_normalize(0.0).unwrap_or(Vector::y()) * 0.5;
        match style {
            0 => points.push(spot),
            1 => points.push(random.direction() * 0.5),
            2 => points.push(spot.map(|value| (value * 4.0).round() / 4.0)),
            3 => points.push(rim),
            _ => points.extend([-0.5, 0.5].map(|end| rim + Vector::x() * end)),
        }
    }
    points.into_iter().map(|point| (turn * point).into()).collect()
}

/// One of the 24 turns that take axes to axes, as exactly as a quaternion can.
pub fn quarter_turns(random: &mut Random) -> Rotation {
    let mut rotation = Rotation::identity();
    for _ in 0..random.below(4) {
        let axis = Vector::ith(random.below(3), 1.0);
        rotation *= Rotation::new_normalize(Quaternion::from_parts(1.0, axis));
    }
    rotation
}

fn shape(random: &mut Random, scale: f32) -> Convex {
    let mut size = match random.below(3) {
        0 => Vector::repeat(1.0),
        1 => Vector::repeat(1.0) + random.in_cube(0.01),
        _ => random.in_cube(0.8).add_scalar(1.0),
    };
    for _ in 0..random.pick(&[0, 0, 0, 1, 1, 2]) {
        size[random.below(3)] *= random.pick(&[0.0, 1e-6, 1e-3, 0.03]);
    }
    let kind = random.below(KINDS);
    convex(random, kind, size * scale)
        .with_margin(scale * random.pick(&[0.0, 0.0, 0.0, 1e-4, 0.25]))
}

impl Trial {
    /// Two shapes of any kind, which may be flat, slivers, alike, or a million times apart in size.
    pub fn shapes(random: &mut Random) -> [Convex; 2] {
        let scale = random.pick(&[1.0, 1.0, 1.0, 1e-3, 1e3]);
        let ratio = random.pick(&[1.0, 1.0, 1.0, 1.0, 0.1, 1e-3, 1e-6]);
        let mut shapes = [shape(random, scale), shape(random, scale * ratio)];
        match random.below(8) {
            0 => shapes[1] = shapes[0].clone(),
            1..4 => shapes.reverse(),
            _ => {}
        }
        shapes
    }

    /// The shapes flush, concentric, just touching or anywhere near, up to 10 km from the origin.
    pub fn new(random: &mut Random, shapes: &[Convex; 2]) -> Self {
        let [a, b] = shapes;
        let reach = a.circumradius() + b.circumradius();
        let small = a.circumradius().min(b.circumradius());
        let tolerance = random.pick(&[0.0, 1e-4 * small, 1e-4 * small, 1e-4 * reach, 1e-2 * small]);

        let base = if random.below(2) == 0 { quarter_turns(random) } else { random.rotation() };
        let turn = match random.below(4) {
            0 => random.rotation(),
            1 => {
                quarter_turns(random)
                    * Rotation::new_normalize(Quaternion::from_parts(
                        1.0,
                        random.in_ball() * random.pick(&[1e-6, 1e-4, 1e-2]),
                    ))
            }
            _ => quarter_turns(random),
        };
        let axis = base * Vector::ith(random.below(3), random.pick(&[-1.0, 1.0]));
        let offset = match random.below(6) {
            0 => Vector::zeros(),
            1 => random.in_ball() * small * random.pick(&[1e-5, 1e-2]),
            2 => axis * random.between(0.0, reach),
            3 => base * random.in_cube(1.0).map(|value| (value * 2.0).round() * 0.25 * reach),
            _ => random.in_ball() * reach,
        };
        let center = random.in_cube(1.0) * random.pick(&[0.0, 0.0, reach, 1e4]);
        let mut poses = [
            Pose::from_parts((center + offset).into(), base * turn),
            Pose::from_parts(center.into(), base),
        ];

        let mut normal = axis;
        let everywhere = Options::default().with_tolerance(0.0).with_prediction(f32::MAX);
        if random.below(3) > 0
            && let Some(contact) = query::contact(&poses[0], a, &poses[1], b, &everywhere)
        {
            let gap = random.pick(&[
                0.0,
                0.0,
                0.0,
                tolerance,
                3.0 * tolerance,
                -tolerance,
                -0.01 * small,
                0.3 * small,
            ]);
            poses[0].translation.vector += contact.normal * (contact.depth + gap);
            normal = contact.normal;
        }
        let heading = match random.below(5) {
            0 => axis,
            1 => -normal,
            2 => normal.cross(&random.direction()),
            3 => normal.cross(&axis),
            _ => random.direction(),
        };
        let motion = heading * reach * random.pick(&[0.0, 0.01, 1.0, 3.0, 3.0, 1e3]);
        // So that the contact comes at the start of the cast, in the middle, or at its very end.
        poses[0].translation.vector -= motion * random.pick(&[0.0, 0.0, 0.0, 0.5, 1.0]);
        Self { shapes: shapes.clone(), poses, motion, tolerance }
    }

    /// The options of every query.
    pub fn options(&self) -> Options {
        Options::default().with_tolerance(self.tolerance)
    }

    /// Where rays start, and the point of point queries: A's origin.
    pub fn origin(&self) -> Point {
        self.poses[0].translation.vector.into()
    }

    /// The widest gap that cached manifolds report.
    pub fn prediction(&self) -> f32 {
        0.1 * self.shapes[0].circumradius().min(self.shapes[1].circumradius())
    }

    /// Puts a NaN or an infinity in one of the poses.
    pub fn spoil(&mut self, random: &mut Random) {
        let bad = random.pick(&[f32::NAN, f32::INFINITY, f32::NEG_INFINITY]);
        let pose = &mut self.poses[random.below(2)];
        match random.below(7) {
            axis @ 0..3 => pose.translation.vector[axis] = bad,
            part => pose.rotation.as_mut_unchecked().coords[part - 3] = bad,
        }
    }
}
