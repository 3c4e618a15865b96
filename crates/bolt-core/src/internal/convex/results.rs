//! Answers at full precision, and their public forms, which only this crate can construct.

use super::{Thresholds, Witness};
use crate::internal::math::{DVec, smaller};
use crate::{ChildId, Contact, Ray, RayHit, Separation, ShapeHit, Side, TrianglePoint};

/// The children of A and of B that an answer concerns.
pub type Children = [Option<ChildId>; 2];

/// A place on a triangle, by its side and its barycentric coordinates.
#[inline(always)]
pub fn triangle_point(is_front: bool, weights: DVec) -> TrianglePoint {
    let side = if is_front { Side::Front } else { Side::Back };
    TrianglePoint { side, barycentric: weights.to_f32() }
}

/// The hit at a fraction of a ray.
#[inline(always)]
pub fn ray_hit(ray: &Ray, fraction: f64, normal: Option<DVec>) -> RayHit {
    let direction = DVec::from(ray.direction());
    RayHit {
        distance: (fraction * direction.length()) as f32,
        fraction: fraction as f32,
        point: (DVec::from(ray.origin()) + direction * fraction).to_point(),
        normal: normal.map(DVec::to_vector),
        child: None,
        triangle: None,
    }
}

/// A finite displacement.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    /// A unit vector, or zero.
    pub heading: DVec,
    /// How far it goes.
    pub length: f64,
    /// Nothing further than this is of interest. Unlike the length, it does not change a hit.
    pub limit: f64,
}

impl Motion {
    /// The motion, unless the displacement is not finite.
    #[inline(always)]
    pub fn new(displacement: DVec) -> Option<Self> {
        let length = displacement.length();
        let heading = if length > 0.0 { displacement * (1.0 / length) } else { DVec::ZERO };
        length.is_finite().then_some(Self { heading, length, limit: length })
    }

    /// The same motion, of interest only up to `limit`.
    #[inline(always)]
    #[must_use]
    pub fn up_to(self, limit: f64) -> Self {
        Self { limit: smaller(limit, self.length), ..self }
    }

    /// A distance as a share of the length.
    #[inline(always)]
    pub fn fraction(&self, distance: f64) -> f32 {
        if distance > 0.0 { (distance / self.length) as f32 } else { 0.0 }
    }
}

/// Where a cast stops.
#[derive(Clone, Copy, Debug)]
pub struct Impact {
    /// How far A has moved by then.
    pub distance: f64,
    /// The point of B that it touches.
    pub point: DVec,
    /// `None` for a cast that starts in contact.
    pub normal: Option<DVec>,
}

impl Impact {
    /// The impact of a cast that starts in contact.
    #[inline(always)]
    pub fn at_start(point: DVec) -> Self {
        Self { distance: 0.0, point, normal: None }
    }

    /// The public form, for a ray.
    #[inline(always)]
    pub fn ray_hit(&self, ray: &Ray, motion: &Motion, child: Option<ChildId>) -> RayHit {
        RayHit {
            distance: self.distance as f32,
            fraction: motion.fraction(self.distance),
            point: (DVec::from(ray.origin()) + motion.heading * self.distance).to_point(),
            normal: self.normal.map(DVec::to_vector),
            child,
            triangle: None,
        }
    }

    /// The public form, for a shape cast.
    #[inline(always)]
    pub fn shape_hit(&self, motion: &Motion, [child_a, child_b]: Children) -> ShapeHit {
        ShapeHit {
            distance: self.distance as f32,
            fraction: motion.fraction(self.distance),
            point: self.point.to_point(),
            normal: self.normal.map(DVec::to_vector),
            child_a,
            child_b,
            triangle: None,
        }
    }
}

/// What a distance query finds.
#[derive(Clone, Copy, Debug)]
pub enum Distance {
    /// In contact, at this point.
    Touching(DVec),
    /// Apart, with these closest points.
    Apart(Witness),
    /// Further than the caller cares to know.
    Beyond,
}

impl Distance {
    /// The distance: 0 in contact, and infinite beyond the limit.
    #[inline(always)]
    pub fn distance(&self) -> f64 {
        match self {
            Self::Touching(_) => 0.0,
            Self::Apart(witness) => witness.separation,
            Self::Beyond => f64::INFINITY,
        }
    }

    /// The public form, in which a distance that is over `limit` counts as beyond.
    #[inline(always)]
    pub fn within(&self, limit: f64, children: Children) -> Separation {
        if self.distance() <= limit {
            self.separation(children)
        } else {
            Self::Beyond.separation([None; 2])
        }
    }

    /// The public form.
    #[inline(always)]
    pub fn separation(&self, [child_a, child_b]: Children) -> Separation {
        let witness = if let Self::Apart(witness) = self { Some(witness) } else { None };
        Separation {
            distance: self.distance() as f32,
            point_a: witness.map(|witness| witness.point_a.to_point()),
            point_b: witness.map(|witness| witness.point_b.to_point()),
            normal: witness.map(|witness| witness.normal.to_vector()),
            child_a,
            child_b,
        }
    }
}

impl Witness {
    /// The depth as callers see it: shapes that count as touching have exactly none.
    #[inline(always)]
    pub fn depth(&self, thresholds: &Thresholds) -> f32 {
        let is_touching =
            (self.separation >= -thresholds.resolution) & (self.separation <= thresholds.contact);
        if is_touching { 0.0 } else { -self.separation as f32 }
    }

    /// The public form.
    #[inline(always)]
    pub fn contact(&self, thresholds: &Thresholds, [child_a, child_b]: Children) -> Contact {
        Contact {
            normal: self.normal.to_vector(),
            depth: self.depth(thresholds),
            point_a: self.point_a.to_point(),
            point_b: self.point_b.to_point(),
            child_a,
            child_b,
        }
    }
}
