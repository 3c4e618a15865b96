//! Any convex shape as queries see it: one of a few cores, swept by a sphere.

use crate::internal::dispatch;
use fearless_simd::Simd;

use super::{DVec, Frame, HullGeometry, larger, round_up};
use crate::{Aabb, Point, Pose, Support, Vector};

/// The classes that all convex shapes reduce to. Those with an axis lie along X.
#[derive(Clone, Copy, Debug)]
pub enum Core<'a> {
    Point,
    Segment { half_height: f32 },
    Cuboid { half_size: [f32; 3] },
    Ellipsoid { half_size: [f32; 3] },
    Cylinder { half_height: f32, radius: f32 },
    Cone { half_height: f32, radius: f32 },
    Triangle(&'a [Point; 3]),
    Hull { geometry: &'a HullGeometry, scale: [f32; 3] },
    Custom(&'a dyn Support),
}

impl Core<'_> {
    /// The vertices of a polytope, perhaps with repeats. A curved or custom core has none.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = DVec> + '_ {
        let count = match self {
            Self::Point => 1,
            Self::Segment { .. } => 2,
            Self::Triangle(_) => 3,
            Self::Cuboid { .. } => 8,
            Self::Hull { geometry, .. } => geometry.polytope().vertices().len(),
            _ => 0,
        };
        (0..count).map(|index| self.vertex(index))
    }

    /// One of [`Core::vertices`]. A cuboid's index has a bit for each axis, set on the positive side.
    #[inline(always)]
    pub fn vertex(&self, index: usize) -> DVec {
        let sign = |bit: usize| [-1.0, 1.0][index >> bit & 1];
        match *self {
            Self::Segment { half_height } => DVec::X * (half_height as f64 * sign(0)),
            Self::Triangle(corners) => corners[index].into(),
            Self::Cuboid { half_size } => {
                DVec::new(sign(0), sign(1), sign(2)).scaled(half_size.into())
            }
            Self::Hull { geometry, scale } => {
                DVec::from(geometry.polytope().vertices()[index]).scaled(scale.into())
            }
            _ => DVec::ZERO,
        }
    }
}

/// A borrowed convex shape.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    pub core: Core<'a>,
    pub radius: f32,
    /// At least the core's circumradius, and not far above it.
    pub core_reach: f32,
}

impl<'a> View<'a> {
    pub const POINT: Self = Self::new(Core::Point, 0.0);

    #[inline(always)]
    pub const fn new(core: Core<'a>, core_reach: f32) -> Self {
        Self { core, radius: 0.0, core_reach }
    }

    #[inline(always)]
    pub fn of(shape: &'a dyn Support) -> Self {
        shape.view(shape)
    }

    #[inline(never)]
    pub fn custom(shape: &'a dyn Support) -> Self {
        let radius = super::usable_margin(shape.rounding_radius());
        Self {
            core: Core::Custom(shape),
            radius,
            core_reach: larger(shape.circumradius() - radius, 0.0),
        }
    }

    #[inline(always)]
    pub fn swept(self, radius: f32) -> Self {
        Self { radius: self.radius + radius, ..self }
    }

    #[inline(always)]
    pub fn reach(&self) -> f32 {
        self.core_reach + self.radius
    }

    #[inline(always)]
    pub fn at(self, pose: &Pose) -> Placed<'a> {
        Placed { view: self, frame: Frame::new(pose) }
    }

    #[inline(always)]
    pub fn in_frame(&'a self, frame: &'a Frame) -> PlacedRef<'a> {
        PlacedRef { view: self, frame }
    }

    /// The core's support point, for callers that are not under a SIMD dispatch.
    pub fn support(&self, direction: Vector) -> Point {
        // Adding zero makes the two zeros one.
        dispatch!(simd => (self.core.support(simd, direction.into()) + DVec::ZERO).to_point())
    }

    pub fn circumradius(&self) -> f32 {
        match self.core {
            Core::Hull { geometry, scale } => geometry.circumradius(scale.into()) + self.radius,
            _ => self.reach(),
        }
    }
}

/// A convex shape and where it stands.
#[derive(Clone, Copy, Debug)]
pub struct Placed<'a> {
    pub view: View<'a>,
    pub frame: Frame,
}

impl Placed<'_> {
    #[inline(always)]
    pub fn point(position: DVec) -> Self {
        Self { view: View::POINT, frame: Frame::at(position) }
    }

    /// The tight bounds, rounded outward.
    pub fn bounds(&self) -> Aabb {
        let [x, y, z] = self.frame.axes;
        let (low, high) = match self.view.core {
            Core::Point => (DVec::ZERO, DVec::ZERO),
            Core::Segment { half_height } => symmetric(x.abs() * half_height as f64),
            Core::Cuboid { half_size } => {
                let frame = Frame { axes: [x.abs(), y.abs(), z.abs()], origin: DVec::ZERO };
                symmetric(frame.rotate(half_size.into()))
            }
            _ => dispatch!(simd => self.extremes(simd)),
        };
        let radius = DVec::from([self.view.radius; 3]);
        outward_bounds(self.frame.origin + (low - radius), self.frame.origin + (high + radius))
    }

    #[inline(always)]
    fn extremes<S: Simd>(&self, simd: S) -> (DVec, DVec) {
        let mut reaches = [0.0; 6];
        for (index, reach) in reaches.iter_mut().enumerate() {
            let outward = DVec::AXES[index % 3] * if index < 3 { -1.0 } else { 1.0 };
            let local = self.frame.unrotate(outward);
            *reach = local.dot(self.view.core.support(simd, local));
        }
        let [a, b, c, d, e, f] = reaches;
        (-DVec::new(a, b, c), DVec::new(d, e, f))
    }
}

/// A [`Placed`] whose parts are borrowed. Reading a fresh copy of one stalls the processor.
#[derive(Clone, Copy, Debug)]
pub struct PlacedRef<'a> {
    pub view: &'a View<'a>,
    pub frame: &'a Frame,
}

impl<'a> PlacedRef<'a> {
    /// The shape as seen from `frame`.
    #[inline(always)]
    pub fn seen_from(&self, frame: &Frame) -> Placed<'a> {
        Placed { view: *self.view, frame: frame.localize_frame(self.frame) }
    }

    /// Bounds in `frame` of all that is within `reach` of the shape.
    #[inline(always)]
    pub fn bounds_in(&self, frame: &Frame, reach: f32) -> Aabb {
        // Capsules are the most common shape in motion, and only one of their axes matters.
        let Core::Segment { half_height } = self.view.core else {
            return Placed { view: self.view.swept(reach), ..self.seen_from(frame) }.bounds();
        };
        let spine = frame.unrotate(self.frame.axes[0]).abs() * half_height as f64;
        let (center, half) =
            (frame.localize(self.frame.origin), spine + [self.view.radius + reach; 3].into());
        outward_bounds(center - half, center + half)
    }

    /// A point of the core, measured from the frame's origin.
    #[inline(always)]
    pub fn interior_point(&self) -> DVec {
        self.frame.rotate(self.view.core.interior_point())
    }
}

impl<'a> From<&'a Placed<'a>> for PlacedRef<'a> {
    #[inline(always)]
    fn from(Placed { view, frame }: &'a Placed<'a>) -> Self {
        Self { view, frame }
    }
}

fn symmetric(half: DVec) -> (DVec, DVec) {
    (-half, half)
}

/// The smallest `f32` box around an `f64` one.
#[inline(always)]
fn outward_bounds(low: DVec, high: DVec) -> Aabb {
    let min = Point::new(-round_up(-low.x), -round_up(-low.y), -round_up(-low.z));
    Aabb::new(min, Point::new(round_up(high.x), round_up(high.y), round_up(high.z)))
}
