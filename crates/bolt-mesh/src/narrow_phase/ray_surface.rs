//! A ray at the triangles of a surface, in that surface's frame and by fractions of the ray.
//!
//! A mesh's triangles are culled eight at a time in `f32`, and a height field's cell by cell. The few
//! that are left are met in `f64`, as in Möller and Trumbore, "Fast, Minimum Storage Ray/Triangle
//! Intersection" (1997).

use bolt_bvh::Probe;
use bolt_bvh::internal::{lanes, traverse_front_to_back, traverse_until};
use bolt_core::internal::results::{Motion, ray_hit, triangle_point};
use bolt_core::internal::{DVec, Frame, Pair, Posed, SLOP, Shortcut, Thresholds, dispatch};
use bolt_core::{Aabb, ChildId, Point, Pose, Ray, RayHit, TrianglePoint};
use fearless_simd::prelude::*;

use super::ray::Wanted;
use crate::internal_edges::cast_on_triangle;
use crate::midphase::ROUNDED_UP;
use crate::shapes::{Geometry, March, Store, Surface};
use crate::triangles::{Shear, VACANT, locate};

/// An unscaled ray of such a length keeps every product in the lanes within the range of `f32`.
const SAFE_LENGTHS: std::ops::Range<f64> = 1e-15..1e15;

/// It declines a surface with a margin, and a ray that is not finite or has next to no length.
#[inline(always)]
pub(super) fn raycast_surface(
    ray: &Ray,
    pose: &Pose,
    surface: &Surface,
    tolerance: f32,
    wanted: Wanted,
) -> Shortcut<RayHit> {
    let mut origin = DVec::from(ray.origin()) - pose.translation.vector.into();
    let mut direction = DVec::from(ray.direction());
    // Most levels are not turned, and a frame costs a good part of a short ray.
    let frame = (pose.rotation.coords.data.0[0] != [0.0, 0.0, 0.0, 1.0]).then(|| Frame::new(pose));
    if let Some(frame) = &frame {
        (origin, direction) = (frame.inverse_rotate(origin), frame.inverse_rotate(direction));
    }
    let (mesh_scale, nearest) = (surface.mesh_scale, Nearest::NONE);
    let length = direction.scaled(mesh_scale.shrink).abs().sum() + 0.0 * origin.sum();
    if !SAFE_LENGTHS.contains(&length) || mesh_scale.margin > 0.0 {
        return Shortcut::Undecided;
    }
    let mut cast = RayAtSurface { surface, origin, direction, tolerance, wanted, nearest };
    match surface.store {
        Store::Mesh(geometry) if wanted == Wanted::Any => {
            dispatch!(simd => cast.descend::<_, true>(simd, geometry))
        }
        Store::Mesh(geometry) => dispatch!(simd => cast.descend::<_, false>(simd, geometry)),
        Store::Field(grid) => {
            let size = DVec::new(1.0, grid.bounds.size().y as f64, 1.0)
                .dot(DVec::from(mesh_scale.scale).abs());
            let ([origin, direction], radii) = (cast.unscaled(), cast.radii(2.0 * SLOP * size));
            March::new(grid, origin, direction, radii).run(
                || probe(origin, direction, radii),
                #[inline(always)]
                |triangle, corners| cast.offer(triangle, corners),
            );
        }
    }
    let Nearest { fraction, triangle, outward, place } = &cast.nearest;
    if *triangle == VACANT {
        return Shortcut::Miss;
    }
    let normal = outward.try_normalize();
    let normal = frame.map_or(normal, |frame| normal.map(|normal| frame.rotate(normal)));
    let mut hit = ray_hit(ray, *fraction, normal);
    (hit.child, hit.triangle) = (Some(ChildId::new(*triangle)), *place);
    Shortcut::Hit(hit)
}

struct RayAtSurface<'a> {
    surface: &'a Surface<'a>,
    origin: DVec,
    direction: DVec,
    tolerance: f32,
    wanted: Wanted,
    nearest: Nearest,
}

/// The first hit so far. Of equals, it is that of the lowest triangle.
struct Nearest {
    fraction: f64,
    triangle: u32,
    /// Along the normal, or zero for a ray that starts in contact.
    outward: DVec,
    place: Option<TrianglePoint>,
}

impl Nearest {
    const NONE: Self = Self { fraction: 1.0, triangle: VACANT, outward: DVec::ZERO, place: None };

    #[inline(always)]
    fn offer(&mut self, other: Self) {
        if (other.fraction, other.triangle) < (self.fraction, self.triangle) {
            *self = other;
        }
    }
}

impl RayAtSurface<'_> {
    /// The origin and the direction among the unscaled triangles.
    #[inline(always)]
    fn unscaled(&self) -> [DVec; 2] {
        let shrink = self.surface.mesh_scale.shrink;
        [self.origin.scaled(shrink), self.direction.scaled(shrink)]
    }

    /// How far from the unscaled ray a triangle may touch it, on each axis.
    #[inline(always)]
    fn radii(&self, rounding: f64) -> DVec {
        let mesh_scale = self.surface.mesh_scale;
        let radius = (self.tolerance + mesh_scale.slack) as f64 + rounding;
        mesh_scale.shrink.abs() * radius + [SLOP * self.unscaled()[0].abs().sum(); 3].into()
    }

    #[inline(always)]
    fn descend<S: Simd, const IS_ANY: bool>(&mut self, simd: S, geometry: &Geometry) {
        let ([origin, direction], radii) = (self.unscaled(), self.radii(0.0));
        let shear = Shear::new(origin, direction, radii);
        let (tree, probe) =
            ((&*geometry.tree, &geometry.leaves[..]), &probe(origin, direction, radii));
        let mut limit = ROUNDED_UP as f32;
        if IS_ANY {
            traverse_until(
                simd,
                tree,
                probe,
                #[inline(always)]
                |leaf| self.meet(simd, &shear, (geometry, leaf), limit).is_nan(),
            );
        } else {
            traverse_front_to_back(
                simd,
                tree,
                probe,
                #[inline(always)]
                |leaf| {
                    limit = self.meet(simd, &shear, (geometry, leaf), limit);
                    limit
                },
            );
        }
    }

    /// Meets the triangles of a leaf that are within a limit, and returns the new limit.
    #[inline(always)]
    fn meet<S: Simd>(
        &mut self,
        simd: S,
        shear: &Shear,
        (geometry, leaf): (&Geometry, u32),
        mut limit: f32,
    ) -> f32 {
        let storage = &mut None;
        let leaf = geometry.leaf(leaf as usize, storage);
        for lane in lanes(shear.cull(simd, leaf, limit)) {
            limit = (self.offer(leaf.ids[lane], leaf.triangle(lane)) * ROUNDED_UP) as f32;
        }
        limit
    }

    /// Meets one triangle. Returns the least fraction so far, or NaN if no more is wanted.
    #[inline(always)]
    fn offer(&mut self, triangle: u32, corners: [Point; 3]) -> f64 {
        let (mesh_scale, direction) = (self.surface.mesh_scale, self.direction);
        let corner = |index: usize| DVec::from(corners[index]).scaled(mesh_scale.scale.into());
        let (u, v, start) = (corner(1) - corner(0), corner(2) - corner(0), self.origin - corner(0));
        let (across, moment) = (u.cross(v), start.cross(direction));
        let (rate, height) = (across.dot(direction), across.dot(start));
        let (fraction, share) = (-height / rate, 1.0 / rate);
        let (b, c) = (-v.dot(moment) * share, u.dot(moment) * share);
        let size = u.abs().sum() + v.abs().sum();
        let contact = Thresholds::new(size, start.abs().sum(), self.tolerance).contact;
        let is_clear = height * height > contact * contact * across.length_squared();
        let is_inside = (b >= 0.0) & (c >= 0.0) & (b + c <= 1.0);
        if is_clear & is_inside & (fraction > 0.0) & (fraction <= 1.0) {
            let is_front = height * mesh_scale.handedness() > 0.0;
            let place = Some(triangle_point(is_front, DVec::new(1.0 - (b + c), b, c)));
            let outward = across * 1f64.copysign(height);
            self.nearest.offer(Nearest { fraction, triangle, outward, place });
        } else {
            self.graze(triangle);
        }
        let is_done = self.wanted == Wanted::Any && self.nearest.triangle != VACANT;
        if is_done { f64::NAN } else { self.nearest.fraction }
    }

    /// A ray that starts or ends by the triangle, or goes past an edge, takes the general cast.
    #[cold]
    #[inline(never)]
    fn graze(&mut self, triangle: u32) -> Option<()> {
        let local = self.surface.local_triangle(triangle as usize)?;
        let (start, posed) = (Posed::point(self.origin), local.posed(&Frame::at(DVec::ZERO), 0.0));
        let (pair, motion) =
            (Pair::new(&start, &posed, self.tolerance), Motion::new(self.direction)?);
        let motion = motion.up_to(self.nearest.fraction * motion.length * ROUNDED_UP);
        let impact = cast_on_triangle(&pair, &motion, 0.0, bolt_gjk::internal::cast)?;
        self.nearest.offer(Nearest {
            fraction: impact.distance / motion.length,
            triangle,
            outward: impact.normal.unwrap_or_default(),
            place: locate(&pair, &impact, self.surface.mesh_scale),
        });
        Some(())
    }
}

#[inline(always)]
fn probe(origin: DVec, direction: DVec, radii: DVec) -> Probe {
    let bounds = Aabb::new((origin - radii).to_point(), (origin + radii).to_point());
    Probe::from(&bounds).swept(direction.to_vector())
}
