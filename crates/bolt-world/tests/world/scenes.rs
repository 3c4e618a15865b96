//! Seeded worlds.

use bolt_core::nalgebra::Quaternion;
use bolt_core::{Capsule, Cone, Convex, Cuboid, Hull, Point, Pose, Rotation, Sphere, Vector};
use bolt_mesh::query::Options;
use bolt_mesh::{Composite, HalfSpace, HeightField, Shape, TriMesh};
use bolt_world::{Collider, Handle, World};
use fastrand::Rng;

pub const OPTIONS: &Options = &Options::new();

/// Half the side of the cube that a scene fills.
pub const EXTENT: f32 = 6.0;

pub fn in_cube(rng: &mut Rng, half: f32) -> Vector {
    Vector::from_fn(|_, _| (rng.f32() - 0.5) * 2.0 * half)
}

/// Half of them lie on a grid, so that colliders touch and tie.
pub fn pose(rng: &mut Rng) -> Pose {
    let (position, turn) = (in_cube(rng, EXTENT), Quaternion::from_imag(in_cube(rng, 1.0)));
    if rng.bool() {
        return position.map(f32::round).into();
    }
    Pose::from_parts(position.into(), Rotation::new_normalize(turn + Quaternion::identity()))
}

pub fn cube() -> Cuboid {
    Cuboid::new(Vector::repeat(1.0)).unwrap()
}

pub fn ground() -> HalfSpace {
    HalfSpace::new(Vector::y()).unwrap()
}

pub fn nothing() -> Composite {
    Composite::new(Vec::<(Pose, Convex)>::new()).unwrap()
}

pub fn shape(rng: &mut Rng) -> Shape {
    let points = [(); 6].map(|()| Point::from(in_cube(rng, 1.5)));
    let shape: Shape = match rng.u8(..12) {
        0 => Sphere::new(0.5).unwrap().into(),
        1 => Capsule::new(0.3, 2.0).unwrap().into(),
        2 => Cone::new(0.7, 1.0).unwrap().into(),
        3 => Hull::new(&points).unwrap().into(),
        4 => Composite::new(points.map(|point| (point.into(), cube()))).unwrap().into(),
        5 => TriMesh::new(&points, &[[0, 1, 2], [2, 1, 3], [3, 4, 5]]).unwrap().into(),
        6 => HeightField::new(3, 2, &points.map(|point| point.y)).unwrap().into(),
        7 => nothing().into(),
        _ => cube().into(),
    };
    shape.with_margin(if rng.u8(..4) == 0 { 0.1 } else { 0.0 })
}

pub fn collider(rng: &mut Rng) -> Collider {
    let collider = Collider::new(&pose(rng), shape(rng));
    collider.with_layers(rng.u32(..8)).with_mask(rng.u32(1..8)).with_user_data(rng.u64(..))
}

/// The colliders in the order of their insertion.
pub fn in_order(world: &World) -> Vec<(Handle, &Collider)> {
    let mut all: Vec<_> = world.iter().collect();
    all.sort_by_key(|(handle, _)| *handle);
    all
}

/// Makes one edit of any kind.
pub fn edit(rng: &mut Rng, world: &mut World) {
    let (handle, chosen) = world.iter().nth(rng.usize(..world.len())).unwrap();
    let nudged = Pose::from(in_cube(rng, 0.1)) * chosen.pose();
    match rng.u8(..8) {
        0 => drop(world.remove(handle).unwrap()),
        1 => drop(world.insert(collider(rng)).unwrap()),
        2 => world.edit_shape(handle, |old| *old = shape(rng)).unwrap(),
        3 => world.set_layers(handle, rng.u32(..8)).unwrap(),
        4 => world.set_mask(handle, rng.u32(..8)).unwrap(),
        5 => world.set_pose(handle, &pose(rng)).unwrap(),
        _ => world.set_pose(handle, &nudged).unwrap(),
    }
}

/// Fills a world, wears it with edits so that slots are out of order, and walls it in on two sides.
pub fn crowd(rng: &mut Rng, mut world: World) -> World {
    world.insert_all((0..150).map(|_| collider(rng))).unwrap();
    (0..400).for_each(|_| edit(rng, &mut world));
    for normal in [Vector::y(), Vector::new(1.0, 0.2, 0.1)] {
        let wall = Collider::new(&(normal * -EXTENT).into(), HalfSpace::new(normal).unwrap());
        world.insert(wall.with_layers(7)).unwrap();
    }
    world
}

/// Makes one edit of any kind, or changes whether a collider is static or a sensor.
pub fn edit_with_roles(rng: &mut Rng, world: &mut World) {
    let (handle, _) = world.iter().nth(rng.usize(..world.len())).unwrap();
    match rng.u8(..8) {
        0 => world.set_static(handle, rng.bool()).unwrap(),
        1 => world.set_sensor(handle, rng.u8(..4) == 0).unwrap(),
        2 => world.set_user_data(handle, rng.u64(..)).unwrap(),
        _ => edit(rng, world),
    }
}

/// Moves and turns about half of the colliders by up to `step`.
pub fn tremble(rng: &mut Rng, world: &mut World, step: f32) {
    let poses: Vec<_> = world.iter().map(|(handle, collider)| (handle, *collider.pose())).collect();
    for (handle, pose) in poses {
        let moved = pose * Pose::new(in_cube(rng, step), in_cube(rng, step));
        world.set_pose(handle, if rng.bool() { &moved } else { &pose }).unwrap();
    }
}

/// Each two colliders that may pair, the earlier first.
pub fn allowed_pairs(world: &World) -> Vec<[(Handle, &Collider); 2]> {
    let all = in_order(world);
    let pairs = all.iter().enumerate().flat_map(|(i, &b)| all[..i].iter().map(move |&a| [a, b]));
    let is_allowed = |[(_, a), (_, b)]: &[(Handle, &Collider); 2]| {
        a.layers() & b.mask() != 0
            && b.layers() & a.mask() != 0
            && !(a.is_static() && b.is_static())
    };
    pairs.filter(is_allowed).collect()
}

pub fn at(x: f32, y: f32, z: f32) -> Pose {
    Pose::translation(x, y, z)
}
