//! The shapes that the rows are about, in both libraries' types.

use std::f32::consts::FRAC_1_SQRT_2;

use bolt::nalgebra::Quaternion;
use bolt::prelude::*;
use parry3d::shape::SharedShape;
use parry3d::utils::Array2;

use crate::peer;
use crate::random::Random;

/// The semi-axes of the ellipsoid on which a hull's points lie.
pub(crate) const HULL_AXES: Vector = Vector::new(1.0, 0.7, 0.5);

const Y_ONTO_X: Rotation =
    Rotation::new_unchecked(Quaternion::new(FRAC_1_SQRT_2, 0.0, 0.0, -FRAC_1_SQRT_2));

/// One shape, twice.
#[derive(Clone, Debug)]
pub struct Subject {
    /// Bolt's.
    pub ours: Shape,
    /// parry's.
    pub theirs: SharedShape,
    /// Puts parry's shape onto ours: its cylinders and cones lie along Y, and its height fields
    /// are centered.
    offset: Option<Pose>,
}

impl Subject {
    /// Two shapes that are the same at the same pose.
    pub fn new(ours: impl Into<Shape>, theirs: SharedShape) -> Self {
        Self { ours: ours.into(), theirs, offset: None }
    }

    /// A shape with its twin in parry, if parry has one. It has no margins and no flat hulls.
    pub fn of(shape: &Shape) -> Option<Self> {
        let mut offset = None;
        let theirs = match shape {
            _ if shape.margin() > 0.0 => return None,
            Shape::Convex(Convex::Sphere(shape)) => SharedShape::ball(shape.radius()),
            Shape::Convex(Convex::Capsule(shape)) => {
                SharedShape::capsule_x(0.5 * shape.height(), shape.radius())
            }
            Shape::Convex(Convex::Cuboid(shape)) => {
                let half = shape.size() * 0.5;
                SharedShape::cuboid(half.x, half.y, half.z)
            }
            Shape::Convex(Convex::Cylinder(shape)) => {
                offset = Some(Pose::identity() * Y_ONTO_X);
                SharedShape::cylinder(0.5 * shape.height(), shape.radius())
            }
            Shape::Convex(Convex::Cone(shape)) => {
                offset = Some(Pose::identity() * Y_ONTO_X);
                SharedShape::cone(0.5 * shape.height(), shape.radius())
            }
            Shape::Convex(Convex::Hull(shape)) => peer_hull(&shape.vertices().collect::<Vec<_>>())?,
            Shape::Convex(shape @ (Convex::Wedge(_) | Convex::CornerWedge(_))) => {
                peer_hull(bolt::tessellate(shape, 1e-3).ok()?.vertices())?
            }
            Shape::Convex(Convex::Triangle(shape)) => {
                let [a, b, c] = shape.corners().map(peer::point);
                SharedShape::triangle(a, b, c)
            }
            Shape::HalfSpace(shape) => SharedShape::halfspace(peer::vector(shape.normal())),
            Shape::Composite(shape) => {
                let child = |child: &bolt::Child| {
                    let subject = Self::of(&child.shape().clone().into())?;
                    Some((subject.peer_pose(child.pose()), subject.theirs))
                };
                SharedShape::compound(shape.children().iter().map(child).collect::<Option<_>>()?)
            }
            _ => return None,
        };
        Some(Self { ours: shape.clone(), theirs, offset })
    }

    /// The pose at which parry's shape matches ours at `pose`.
    pub fn peer_pose(&self, pose: &Pose) -> parry3d::math::Pose {
        peer::pose(&self.offset.map_or(*pose, |offset| pose * offset))
    }

    /// The pose at which our shape matches parry's at `pose`.
    #[inline]
    pub fn our_pose(&self, pose: &parry3d::math::Pose) -> Pose {
        let rotation = Rotation::new_unchecked(pose.rotation.to_array().into());
        let pose = Pose::from_parts(pose.translation.to_array().into(), rotation);
        self.offset.map_or(pose, |offset| pose * offset.inverse())
    }
}

pub(crate) fn twins(shape: Result<impl Into<Shape>, impl std::fmt::Debug>) -> Subject {
    Subject::of(&shape.expect("the shape is valid").into()).expect("parry has the shape")
}

/// A box with these half extents.
pub fn cuboid(x: f32, y: f32, z: f32) -> Subject {
    twins(Cuboid::new(Vector::new(x, y, z) * 2.0))
}

/// The hull of `count` random points on an ellipsoid.
pub fn hull(random: &mut Random, count: usize) -> Subject {
    twins(Hull::new(&random.on_ellipsoid(count, HULL_AXES)))
}

/// A ball.
pub fn sphere(radius: f32) -> Subject {
    twins(Sphere::new(radius))
}

/// A point.
pub fn point() -> Subject {
    sphere(0.0)
}

/// A square height field, from its heights row by row.
pub fn height_field(side: usize, spacing: f32, heights: &[f32]) -> Subject {
    let width = (side - 1) as f32 * spacing;
    let mut ours = HeightField::new(side, side, heights).expect("the heights are valid");
    ours.set_scale(Vector::new(spacing, 1.0, spacing)).expect("the spacing is valid");
    let grid = Array2::from_fn(side, side, |row, column| heights[row * side + column]);
    Subject {
        ours: ours.into(),
        theirs: SharedShape::heightfield(grid, peer::vector(Vector::new(width, 1.0, width))),
        offset: Some(Pose::translation(0.5 * width, 0.0, 0.5 * width)),
    }
}

/// A capsule of half height 0.6 and radius 0.3.
pub fn capsule() -> Subject {
    twins(Capsule::new(0.3, 1.2))
}

/// A cylinder 1 across.
pub fn cylinder() -> Subject {
    twins(Cylinder::new(0.5, 1.0))
}

/// A cone 1 across.
pub fn cone() -> Subject {
    twins(Cone::new(0.5, 1.0))
}

/// A hollow ball of 64 hulls.
pub fn composite(random: &mut Random) -> Subject {
    let data = shell(random);
    twins(Composite::from_hulls(&data, data.size()))
}

/// The wall of a ball 6 across, as 64 hulls of 8 to 32 vertices: sixteen patches on each of four
/// sides of a cube, which leaves it open at the top and the bottom.
pub fn shell(random: &mut Random) -> bolt::HullData {
    let pieces = (0..64).map(|index| {
        let (side, column, row) = (index / 16, (index / 4 % 4) as f32, (index % 4) as f32);
        let at = |u: f32, v: f32, radius: f32| {
            let (u, v) = ((column + u) / 2.0 - 1.0, (row + v) / 2.0 - 1.0);
            let [x, z] = [[1.0, u], [-u, 1.0], [-1.0, -u], [u, -1.0]][side];
            Point::from(Vector::new(x, v, z).normalize() * radius)
        };
        let corner =
            |bits: usize| at((bits & 1) as f32, (bits >> 1 & 1) as f32, [2.6, 3.0][bits >> 2]);
        let mut points: Vec<Point> = (0..8).map(corner).collect();
        for _ in 0..random.below(25) {
            points.push(at(random.between(0.0, 1.0), random.between(0.0, 1.0), 3.0));
        }
        let hull = bolt::Polytope::new(&points).unwrap();
        bolt::HullPiece::centered(hull.vertices().to_vec(), hull.triangles().to_vec()).unwrap()
    });
    bolt::HullData::new(Vector::repeat(6.0), pieces.collect()).unwrap()
}

fn peer_hull(points: &[Point]) -> Option<SharedShape> {
    SharedShape::convex_hull(&points.iter().copied().map(peer::point).collect::<Vec<_>>())
}
