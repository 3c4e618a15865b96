//! Models with known insides, and ways to spoil them.

use std::f32::consts::TAU;

use bolt_cook::Model;
use bolt_core::{Point, Polytope, Rotation, Vector};
use fastrand::Rng;

pub fn in_cube(rng: &mut Rng) -> Vector {
    Vector::from_fn(|_, _| rng.f32() * 2.0 - 1.0)
}

pub fn convex(points: &[Point]) -> Model {
    let hull = Polytope::new(points).unwrap();
    Model::new(hull.vertices().into(), hull.triangles().into()).unwrap()
}

pub fn block(min: [f32; 3], max: [f32; 3]) -> Model {
    let corner = |bits: usize| [0, 1, 2].map(|axis| [min, max][bits >> axis & 1][axis]).into();
    convex(&(0..8).map(corner).collect::<Vec<_>>())
}

/// A profile of (radius, height) points, turned about Y. Anticlockwise, it faces outwards.
pub fn lathe(profile: &[[f32; 2]], sides: u32) -> Model {
    let ring = |&[radius, y]: &[f32; 2]| {
        let angles = (0..sides).map(move |side| side as f32 / sides as f32 * TAU);
        angles.map(move |angle| Point::new(radius * angle.cos(), y, radius * angle.sin()))
    };
    let quad = |index: u32| {
        let next = index - index % sides + (index + 1) % sides;
        [[index, index + sides, next + sides], [index, next + sides, next]]
    };
    let triangles = (0..sides * (profile.len() as u32 - 1)).flat_map(quad).collect();
    Model::new(profile.iter().flat_map(ring).collect(), triangles).unwrap()
}

/// A ring of radius 1 about Y, whose tube has a radius of 0.25.
pub fn torus(sides: u32) -> Model {
    let angles = (0..=sides / 2).map(|step| (step % (sides / 2)) as f32 / sides as f32 * 2.0 * TAU);
    lathe(&angles.map(|a| [1.0 + 0.25 * a.cos(), 0.25 * a.sin()]).collect::<Vec<_>>(), sides)
}

/// 2 high and of radius 1, with a wall and a floor of 0.2.
pub fn cup() -> Model {
    lathe(&[[0.0, 0.0], [1.0, 0.0], [1.0, 2.0], [0.8, 2.0], [0.8, 0.2], [0.0, 0.2]], 24)
}

/// The cup, with an open-ended handle sunk into its wall around (1.3, 1, 0).
pub fn mug() -> Model {
    let ring = mapped(&torus(16), |p| Point::new(0.95 + 0.7 * p.x, 1.0 + 0.7 * p.z, -0.7 * p.y));
    joined(&[cup(), filtered(&ring, |corners| corners.iter().all(|corner| corner.x > 0.9))])
}

pub fn mapped(model: &Model, map: impl Fn(Point) -> Point) -> Model {
    Model::new(model.positions().iter().copied().map(map).collect(), model.triangles().into())
        .unwrap()
}

pub fn turned(model: &Model, rng: &mut Rng) -> Model {
    let rotation = Rotation::new(in_cube(rng) * 3.0);
    mapped(model, |point| rotation * point)
}

pub fn corners(model: &Model) -> impl Iterator<Item = [Point; 3]> {
    model.triangles().iter().map(|triangle| triangle.map(|i| model.positions()[i as usize]))
}

/// A model in which no two triangles share an index.
pub fn soup(triangles: impl Iterator<Item = [Point; 3]>) -> Model {
    let positions: Vec<Point> = triangles.flatten().collect();
    let triangles = (0..positions.len() as u32).step_by(3).map(|i| [i, i + 1, i + 2]).collect();
    Model::new(positions, triangles).unwrap()
}

pub fn joined(models: &[Model]) -> Model {
    soup(models.iter().flat_map(corners))
}

pub fn filtered(model: &Model, keep: impl FnMut(&[Point; 3]) -> bool) -> Model {
    soup(corners(model).filter(keep))
}

/// The model with the chosen triangles wound the other way.
pub fn rewound(model: &Model, mut choose: impl FnMut() -> bool) -> Model {
    soup(corners(model).map(|[a, b, c]| if choose() { [c, b, a] } else { [a, b, c] }))
}
