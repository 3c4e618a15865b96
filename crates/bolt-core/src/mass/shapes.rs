//! The mass properties of each kind of convex shape.

use std::f64::consts::PI;

use nalgebra::Matrix3;

use super::lathe::turned_moments;
use super::steiner::rounded_moments;
use super::{MassProperties, Moments};
use crate::internal::convex::{ConvexProxy, Core};
use crate::polytope::{VectorF64, hull_of, to_f64};
use crate::sampling::{geodesic_directions, inscribe};
use crate::{
    Capsule, Cone, Convex, CornerWedge, Cuboid, CustomShape, Cylinder, Ellipsoid, Hull, Point,
    Polytope, ShapeError, Sphere, Support, Triangle, Vector, Wedge,
};

/// How finely a user's shape is tessellated: a ball's volume comes out 0.03% low.
const CUSTOM_TOLERANCE: f32 = 5e-5;

/// An ellipsoid with a margin has no closed form. 642 vertices bring it within 0.1%.
const ELLIPSOID_LEVEL: u32 = 4;

macro_rules! mass_properties_by_proxy {
    ($($shape:ty),*) => {$(
        impl $shape {
            /// The mass properties at a density of 1, the margin included.
            ///
            /// See [`MassProperties::of`] for their accuracy.
            pub fn mass_properties(&self) -> MassProperties {
                // Only a custom shape whose support is not finite can fail, and it has no mass.
                of_proxy(&self.inflated_proxy()).unwrap_or_default()
            }
        }
    )*};
}

mass_properties_by_proxy!(Sphere, Cuboid, Ellipsoid, Capsule, Cylinder, Cone, Wedge, CornerWedge);
mass_properties_by_proxy!(Triangle, Hull, CustomShape, Convex);

impl MassProperties {
    /// The mass properties of any convex shape at a density of 1, its margin included.
    ///
    /// They are exact for the built-in shapes, but for an ellipsoid with a margin, which is within
    /// 0.1%. Any other shape is tessellated, to within about 0.1% unless it is both thin and curved.
    ///
    /// # Errors
    /// If the shape gives a point that is not finite.
    pub fn of(shape: &dyn Support) -> Result<Self, ShapeError> {
        of_proxy(&ConvexProxy::of(shape))
    }
}

impl Polytope {
    /// The mass properties at a density of 1.
    pub fn mass_properties(&self) -> MassProperties {
        rounded(self, 0.0)
    }
}

fn of_proxy(proxy: &ConvexProxy<'_>) -> Result<MassProperties, ShapeError> {
    let margin = f64::from(proxy.radius);
    let turned = |half_height: f32, from: f32, to: f32| {
        let profile = [[from, -half_height], [to, half_height]].map(|end| end.map(f64::from));
        turned_moments(profile, margin).into_properties(VectorF64::zeros())
    };
    Ok(match proxy.core {
        Core::Point => turned(0.0, 0.0, 0.0),
        Core::Segment { half_height } => turned(half_height, 0.0, 0.0),
        Core::Cylinder { half_height, radius } => turned(half_height, radius, radius),
        Core::Cone { half_height, radius } => turned(half_height, radius, 0.0),
        Core::Ellipsoid { half_size } if margin == 0.0 => ellipsoid(to_f64(half_size.into())),
        Core::Ellipsoid { half_size } => rounded(&stretched(&faceted_ball(), half_size), margin),
        Core::Cuboid { half_size } => rounded(&stretched(&cube(), half_size), margin),
        Core::Triangle(corners) => rounded(&hull_of(corners), margin),
        Core::Hull { geometry, scale: [1.0, 1.0, 1.0] } => rounded(geometry.polytope(), margin),
        Core::Hull { geometry, scale } => {
            rounded(&stretched(geometry.polytope().vertices(), scale), margin)
        }
        Core::Custom(shape) => {
            rounded(&inscribe(|direction| shape.support(direction), CUSTOM_TOLERANCE)?, margin)
        }
    })
}

fn rounded(core: &Polytope, margin: f64) -> MassProperties {
    let vertices = core.vertices();
    let mean = vertices.iter().copied().map(to_f64).sum::<VectorF64>() / vertices.len() as f64;
    rounded_moments(core, margin, mean).into_properties(mean)
}

fn stretched(points: &[Point], scale: [f32; 3]) -> Polytope {
    let stretch = |point: &Point| Point::from(point.coords.component_mul(&Vector::from(scale)));
    hull_of(&points.iter().map(stretch).collect::<Vec<_>>())
}

fn cube() -> [Point; 8] {
    std::array::from_fn(|bits| [1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }).into())
}

/// The vertices of a polytope with the volume of the unit ball.
fn faceted_ball() -> Vec<Point> {
    let points: Vec<Point> =
        geodesic_directions(ELLIPSOID_LEVEL).into_iter().map(Point::from).collect();
    let growth = libm::cbrt(4.0 / 3.0 * PI / f64::from(hull_of(&points).volume())) as f32;
    points.into_iter().map(|point| point * growth).collect()
}

fn ellipsoid(half_size: VectorF64) -> MassProperties {
    let measure = 4.0 / 3.0 * PI * half_size.product();
    let second = Matrix3::from_diagonal(&half_size.component_mul(&half_size)) * (measure / 5.0);
    Moments { measure, first: VectorF64::zeros(), second }.into_properties(VectorF64::zeros())
}
