//! A ray at the triangles of a surface, in that surface's frame.
//!
//! Eight triangles at a time are culled in `f32`. The few that are left are met in `f64`, as in
//! Möller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection" (1997).

use bolt_bvh::Probe;
use bolt_bvh::internal::traverse_front_to_back;
use bolt_core::internal::results::{Impact, Motion, triangle_point};
use bolt_core::internal::{DVec, Frame, Pair, Posed, SLOP, Thresholds, dispatch, smaller};
use bolt_core::{Aabb, ChildId, TrianglePoint};
use fearless_simd::prelude::*;

use super::best::Impacts;
use crate::internal_edges::cast_on_triangle;
use crate::midphase::{ROUNDED_UP, useful_length};
use crate::shapes::Surface;
use crate::triangles::{Candidates, Leaf, LocalTriangle, Shear, locate};

pub(crate) struct RayAtSurface<'a> {
    pub surface: &'a Surface<'a>,
    pub origin: DVec,
    /// It has a length.
    pub motion: &'a Motion,
    pub tolerance: f32,
}

impl RayAtSurface<'_> {
    #[inline]
    pub fn cast(&self, best: &mut Impacts) {
        dispatch!(simd => self.cast_with(simd, best));
    }

    #[inline(always)]
    fn cast_with<S: Simd>(&self, simd: S, best: &mut Impacts) {
        let Surface { store, mesh_scale, .. } = *self.surface;
        let unit = useful_length(
            self.motion,
            mesh_scale.bounding_radius + self.origin.abs().sum() + self.tolerance as f64,
        );
        let (origin, heading) =
            (self.origin.scaled(mesh_scale.shrink), self.motion.heading.scaled(mesh_scale.shrink));
        let radius = (self.tolerance + mesh_scale.slack) as f64 * mesh_scale.most_shrink
            + SLOP * origin.abs().sum();
        let shear = Shear::new(origin, heading, radius as f32);
        let probe =
            Probe::from(&Aabb::new(origin.to_point(), origin.to_point()).expanded(shear.radius));
        let (mut limit, per_unit) = (unit, ROUNDED_UP / unit);
        traverse_front_to_back(
            simd,
            (store.tree(), store.leaves()),
            &probe.swept((heading * unit).to_vector()),
            #[inline(always)]
            |leaf| {
                let storage = &mut None;
                let leaf = store.leaf(leaf, storage);
                let mut candidates =
                    Candidates::new(shear.intervals(simd, leaf), leaf, limit as f32);
                while let Some((lane, _)) = candidates.next_within(limit as f32) {
                    limit = smaller(self.offer(leaf, lane, limit, best), limit);
                }
                (limit * per_unit) as f32
            },
        );
    }

    /// Meets one triangle, and returns the least distance so far.
    #[inline(never)]
    fn offer(&self, leaf: &Leaf, lane: usize, limit: f64, best: &mut Impacts) -> f64 {
        let (mesh_scale, heading) = (self.surface.mesh_scale, self.motion.heading);
        let corner =
            |index: usize| DVec::from(leaf.corner(index, lane)).scaled(mesh_scale.scale.into());
        let (u, v, start) = (corner(1) - corner(0), corner(2) - corner(0), self.origin - corner(0));
        let (across, moment) = (u.cross(v), start.cross(heading));
        let (rate, height) = (across.dot(heading), across.dot(start));
        let (distance, share) = (-height / rate, 1.0 / rate);
        let (b, c) = (-v.dot(moment) * share, u.dot(moment) * share);
        let size = u.abs().sum() + v.abs().sum();
        let contact = Thresholds::new(size, start.abs().sum(), self.tolerance).contact;
        let is_clear = height * height > contact * contact * across.length_squared();
        let is_inside = (b >= 0.0) & (c >= 0.0) & (b + c <= 1.0);
        let children = [None, Some(ChildId::new(leaf.ids[lane]))];
        if is_clear & is_inside & (distance > 0.0) & (distance <= self.motion.length) {
            let normal = Some(across * (1.0 / across.length()).copysign(height));
            let place = triangle_point(
                height * mesh_scale.handedness() > 0.0,
                DVec::new(1.0 - (b + c), b, c),
            );
            let impact = Impact { distance, point: self.origin + heading * distance, normal };
            return best.offer(distance, (impact, Some(place)), children);
        }
        match self.graze(LocalTriangle::new(leaf.triangle(lane), mesh_scale.scale), limit) {
            Some(found) => best.offer(found.0.distance, found, children),
            None => limit,
        }
    }

    /// A ray that starts or ends by the triangle, or goes past an edge, takes the general cast.
    #[cold]
    #[inline(never)]
    fn graze(
        &self,
        local_triangle: LocalTriangle,
        limit: f64,
    ) -> Option<(Impact, Option<TrianglePoint>)> {
        let (start, triangle) =
            (Posed::point(self.origin), local_triangle.posed(&Frame::at(DVec::ZERO), 0.0));
        let pair = Pair::new(&start, &triangle, self.tolerance);
        let impact =
            cast_on_triangle(&pair, &self.motion.up_to(limit), 0.0, bolt_gjk::internal::cast)?;
        Some((impact, locate(&pair, &impact, self.surface.mesh_scale)))
    }
}
