//! The shapes that the rows are about, in both libraries' types.

use bolt::nalgebra::Quaternion;
use bolt::prelude::*;
use parry3d::shape::SharedShape;

use crate::peer;
use crate::random::Random;

/// The semi-axes of the ellipsoid on which a hull's points lie.
const HULL_AXES: Vector = Vector::new(1.0, 0.7, 0.5);

/// One shape, twice.
#[derive(Clone, Debug)]
pub struct Subject {
    /// Bolt's.
    pub ours: Shape,
    /// parry's.
    pub theirs: SharedShape,
    /// Turns parry's shape onto ours: its cylinders and cones lie along Y.
    turn: Rotation,
}

impl Subject {
    /// Two shapes that are the same at the same pose.
    pub fn new(ours: impl Into<Shape>, theirs: SharedShape) -> Self {
        Self { ours: ours.into(), theirs, turn: Rotation::identity() }
    }

    /// The pose at which parry's shape matches ours at `pose`.
    pub fn peer_pose(&self, pose: &Pose) -> parry3d::math::Pose {
        peer::pose(&(pose * self.turn))
    }

    fn along_y(self) -> Self {
        Self { turn: Rotation::new_normalize(Quaternion::new(1.0, 0.0, 0.0, -1.0)), ..self }
    }
}

/// A box with these half extents.
pub fn cuboid(x: f32, y: f32, z: f32) -> Subject {
    Subject::new(Cuboid::new(Vector::new(x, y, z) * 2.0).unwrap(), SharedShape::cuboid(x, y, z))
}

/// The hull of `count` random points on an ellipsoid.
pub fn hull(random: &mut Random, count: usize) -> Subject {
    let points = random.on_ellipsoid(count, HULL_AXES);
    Subject::new(Hull::new(&points).unwrap(), peer_hull(&points))
}

/// A capsule of half height 0.6 and radius 0.3.
pub fn capsule() -> Subject {
    Subject::new(Capsule::new(0.3, 1.2).unwrap(), SharedShape::capsule_x(0.6, 0.3))
}

/// A cylinder 1 across.
pub fn cylinder() -> Subject {
    Subject::new(Cylinder::new(0.5, 1.0).unwrap(), SharedShape::cylinder(0.5, 0.5)).along_y()
}

/// A cone 1 across.
pub fn cone() -> Subject {
    Subject::new(Cone::new(0.5, 1.0).unwrap(), SharedShape::cone(0.5, 0.5)).along_y()
}

/// A hollow ball of 64 hulls.
pub fn composite(random: &mut Random) -> Subject {
    let data = shell(random);
    let children = data
        .hulls()
        .iter()
        .map(|piece| (peer::pose(&piece.offset().into()), peer_hull(piece.vertices())));
    let theirs = SharedShape::compound(children.collect());
    Subject::new(Composite::from_hulls(&data, data.size()).unwrap(), theirs)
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

/// parry's hull of the points.
pub fn peer_hull(points: &[Point]) -> SharedShape {
    let points: Vec<_> = points.iter().copied().map(peer::point).collect();
    SharedShape::convex_hull(&points).expect("the points are not flat")
}
