//! Seeded boxes, probes and poses.

use bolt_core::nalgebra::Quaternion;
use bolt_core::{Aabb, Point, Pose, Rotation, Vector};
use fastrand::Rng;

#[derive(Clone, Copy, Debug)]
pub enum Layout {
    Even,
    Sorted,
    Identical,
    SomeEnormous,
    Clusters,
    Exponential,
    FarAway,
    Lattice,
}

impl Layout {
    pub const ALL: [Self; 8] = [
        Self::Even,
        Self::Sorted,
        Self::Identical,
        Self::SomeEnormous,
        Self::Clusters,
        Self::Exponential,
        Self::FarAway,
        Self::Lattice,
    ];

    pub fn bounds(self, rng: &mut Rng, index: u32) -> Aabb {
        let (offset, size) = (vector(rng, 10.0), vector(rng, 2.0).abs());
        let (center, size) = match self {
            Self::Sorted => (Vector::x() * index as f32, Vector::repeat(1.0)),
            Self::Identical => (Vector::y(), Vector::repeat(1.0)),
            Self::SomeEnormous if index % 50 == 3 => {
                return Aabb::new(Point::from([f32::MIN; 3]), Point::from([f32::MAX; 3]));
            }
            Self::SomeEnormous if index % 50 == 7 => (offset, size * 1e30),
            Self::Even | Self::SomeEnormous => (offset, size),
            Self::Clusters => {
                (Vector::repeat((index % 3) as f32 * 500.0) + offset * 1e-3, size * 1e-3)
            }
            Self::Exponential => {
                let scale = f32::from_bits((10 + index % 200) << 23);
                (offset * scale, size * scale)
            }
            Self::FarAway => (offset + Vector::repeat(1e4), size),
            Self::Lattice => (offset.map(f32::round), size.map(f32::round) * 2.0),
        };
        Aabb::from_center_size(center.into(), size)
    }

    /// Boxes whose ids are neither dense nor in order.
    pub fn proxies(self, rng: &mut Rng, count: u32) -> Vec<(u32, Aabb)> {
        (0..count)
            .map(|index| (!index.wrapping_mul(0x9e37_79b9), self.bounds(rng, index)))
            .collect()
    }
}

pub fn vector(rng: &mut Rng, half: f32) -> Vector {
    Vector::from_fn(|_, _| (rng.f32() * 2.0 - 1.0) * half)
}

pub fn pose(rng: &mut Rng, half: f32) -> Pose {
    let rotation = Quaternion::from_parts(rng.f32() - 0.5, vector(rng, 0.5));
    Pose::from_parts(vector(rng, half).into(), Rotation::new_normalize(rotation))
}

pub fn cube(x: f32) -> Aabb {
    Aabb::from_center_size(Point::new(x, 0.0, 0.0), Vector::repeat(1.0))
}

/// A box or a point and its motion, which graze a corner of one of the proxies.
pub fn grazing(rng: &mut Rng, proxies: &[(u32, Aabb)]) -> (Aabb, Vector) {
    let target = rng.choice(proxies).map_or(cube(0.0), |proxy| proxy.1);
    let corner =
        Vector::from_fn(|axis, _| if rng.bool() { target.min() } else { target.max() }[axis]);
    let length = [0.0, 1e-42, 1.0, 20.0, 1e6][rng.usize(..5)];
    let motion = vector(rng, length).map(|part| if rng.u8(..4) == 0 { part * 0.0 } else { part });
    let start = Point::from(corner - motion * [0.0, 1.0, rng.f32()][rng.usize(..3)]);
    let size = if rng.bool() { Vector::zeros() } else { vector(rng, 2.0).abs() };
    (Aabb::new(start, start + size), motion)
}
