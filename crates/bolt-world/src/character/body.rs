//! A character's convex shape, placed by its lowest point.

use bolt_core::internal::{ConvexProxy, Core, DVec, Frame, Posed, PosedRef, larger, smaller};
use bolt_core::{Capsule, Convex, Cuboid, Cylinder, Pose, Rotation, ShapeError, Vector};

/// The slack as a share of the radius. It is wider than the rounding of a level's vertices, so
/// that seams are not felt, and so narrow that even a corner of 10° turns it into no visible shake.
const SLACK: f64 = 2e-5;

/// An axis that is aligned with up by more than this is upright.
const UPRIGHT: f64 = 1.0 - 1e-6;

/// The upright shape that a character's radius and height describe.
/// [`Character::set_shape`](crate::Character::set_shape) takes any other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum BodyKind {
    /// A capsule, whose round foot rolls over edges.
    #[default]
    Capsule,
    /// A box that is twice the radius wide and deep.
    Cuboid,
    /// A cylinder.
    Cylinder,
}

impl BodyKind {
    /// Its axis is X.
    pub(super) fn shape(self, radius: f32, height: f32) -> Result<Convex, ShapeError> {
        Ok(match self {
            Self::Capsule => Capsule::new(radius, height - 2.0 * radius)?.into(),
            Self::Cuboid => Cuboid::new(Vector::new(height, 2.0 * radius, 2.0 * radius))?.into(),
            Self::Cylinder => Cylinder::new(radius, height)?.into(),
        })
    }
}

/// The measures of a shape, and how it stands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Body {
    /// A unit vector.
    pub up: DVec,
    /// Half its least width.
    pub radius: f64,
    /// From its lowest point to its highest.
    pub height: f64,
    /// The gap that it keeps from everything.
    pub skin: f64,
    /// The shape's frame, when the feet are at the origin.
    pub frame: Frame,
}

impl Body {
    pub fn new(proxy: &ConvexProxy, axes: [DVec; 3], up: DVec, skin: f64) -> Self {
        let frame = Frame { axes, origin: DVec::ZERO };
        let shape = proxy.in_frame(&frame);
        let width = |axis: DVec| extent(shape, axis) + extent(shape, -axis);
        let radius = 0.5 * axes.into_iter().map(width).fold(f64::INFINITY, smaller);
        let frame = Frame { axes, origin: up * extent(shape, -up) };
        Self { up, radius, height: width(up), skin, frame }
    }

    /// An upright capsule and its shape.
    pub fn capsule(up: DVec, radius: f64, height: f64, skin: f64) -> (Self, ConvexProxy<'static>) {
        let half_height = (0.5 * height - radius) as f32;
        let proxy =
            ConvexProxy::new(Core::Segment { half_height }, half_height).inflated(radius as f32);
        let origin = up * (half_height as f64 + proxy.radius as f64);
        (Self { up, radius, height, skin, frame: Frame { axes: upright(up), origin } }, proxy)
    }

    /// How far something may reach into the skin before it counts.
    pub fn slack(&self) -> f64 {
        SLACK * self.radius
    }

    /// The part of a vector that lies across up.
    pub fn level(&self, vector: DVec) -> DVec {
        vector - self.up * vector.dot(self.up)
    }

    pub fn frame_at(&self, feet: DVec) -> Frame {
        Frame { origin: feet + self.frame.origin, ..self.frame }
    }

    pub fn at<'a>(&self, proxy: ConvexProxy<'a>, feet: DVec) -> Posed<'a> {
        Posed { proxy, frame: self.frame_at(feet) }
    }

    /// Whether a shape is a capsule, a box or a cylinder whose X is along up.
    pub fn is_column(&self, shape: PosedRef) -> bool {
        matches!(
            shape.proxy.core,
            Core::Segment { .. } | Core::Cuboid { .. } | Core::Cylinder { .. }
        ) && shape.frame.axes[0].dot(self.up).abs() > UPRIGHT
    }

    /// The radius of a circle around a shape's origin that holds it, as seen from above.
    pub fn footprint(&self, shape: PosedRef) -> f64 {
        let [ahead, left] =
            self.up.basis().map(|axis| larger(extent(shape, axis), extent(shape, -axis)));
        let is_round = self.is_column(shape) && !matches!(shape.proxy.core, Core::Cuboid { .. });
        if is_round { ahead } else { (ahead * ahead + left * left).sqrt() }
    }
}

/// The axes that turn X to up.
pub(super) fn upright(up: DVec) -> [DVec; 3] {
    let [y, z] = up.basis();
    [up, y, z]
}

pub(super) fn turned(axes: [DVec; 3], rotation: &Rotation) -> [DVec; 3] {
    let turn = Frame::new(&Pose::from_parts(Vector::zeros().into(), *rotation));
    axes.map(|axis| turn.rotate(axis))
}

/// How far a shape goes from its origin along a unit vector.
fn extent(shape: PosedRef, direction: DVec) -> f64 {
    let local = shape.frame.inverse_rotate(direction);
    DVec::from(shape.proxy.support(local.to_vector())).dot(local) + shape.proxy.radius as f64
}
