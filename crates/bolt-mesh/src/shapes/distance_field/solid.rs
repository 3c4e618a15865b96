//! A distance field where it stands: what its samples estimate, and what its triangles make exact.

use bolt_contact::internal::offset_from_triangle;
use bolt_core::internal::{DVec, Frame, SLOP, Witness, larger};

use super::bake::area_normal;
use super::bricks::{Bricks, Sample};
use super::features::Features;
use crate::shapes::{Surface, nearest_triangle};

/// The cells by which the samples may overstate a distance: where the gradient is of unit length, and
/// for each unit by which its square is not.
const FLAT_ERROR: f32 = 0.25;
const CREASE_ERROR: f32 = 2.0;

/// Far from the surface, a closest point may disagree with the samples by this many cells.
const MAX_DISAGREEMENT: f64 = 1.0;

/// Within this many cells of a face, the samples' rounding can put a point on its other side.
const ROUNDING: f64 = 1.0 / 32.0;

/// A point is over a face if its offset has this cosine to the normal.
const OVER_FACE: f64 = 1.0 - 1e-9;

/// What makes a closed surface solid. Scaled copies share it.
#[derive(Debug)]
pub(crate) struct Interior {
    pub(super) bricks: Bricks,
    pub features: Features,
}

/// A posed distance field. Lengths are the world's, and leave out the margin.
#[derive(Clone, Copy)]
pub(crate) struct Solid<'a> {
    pub surface: &'a Surface<'a>,
    pub interior: &'a Interior,
    pub frame: &'a Frame,
}

/// The way from a solid's surface to a point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nearest {
    /// Negative inside.
    pub distance: f64,
    /// The outward unit normal.
    pub normal: DVec,
    pub triangle: u32,
}

impl<'a> Surface<'a> {
    /// The solid that it bounds, if it is a distance field's.
    #[inline(always)]
    pub fn solid(&'a self, frame: &'a Frame) -> Option<Solid<'a>> {
        Some(Solid { surface: self, interior: self.interior?, frame })
    }
}

impl Solid<'_> {
    #[inline(always)]
    pub fn cell(&self) -> f64 {
        self.interior.bricks.lattice.cell * f64::from(self.surface.mesh_scale.scale.x.abs())
    }

    #[inline(always)]
    pub fn margin(&self) -> f64 {
        self.surface.mesh_scale.margin.into()
    }

    /// A point's place in the grid.
    #[inline(always)]
    pub fn to_cells(self, point: DVec) -> DVec {
        let local = self.frame.inverse_transform_point(point);
        self.interior.bricks.lattice.to_cells(local.scaled(self.surface.mesh_scale.shrink))
    }

    /// Where one of its vertices stands.
    #[inline(always)]
    pub fn vertex(&self, index: u32) -> DVec {
        let local = DVec::from(self.interior.features.vertices[index as usize]);
        self.frame.transform_point(local.scaled(self.surface.mesh_scale.scale.into()))
    }

    /// The samples at a place in the grid. There are none beyond two cells from the bounds.
    #[inline(always)]
    pub fn sample(&self, place: DVec) -> Option<Sample> {
        self.interior.bricks.sample(place)
    }

    /// At most the signed distance at a place in the grid, in cells.
    #[inline(always)]
    pub fn lower_bound(&self, place: DVec) -> f64 {
        match self.sample(place) {
            Some(sample) => sample.lower_bound().into(),
            None => {
                let half =
                    self.interior.bricks.lattice.nodes.map(|it| 0.5 * (it - 1) as f64).into();
                (place - half - (place - half).clamped(half)).length() + 2.0
            }
        }
    }

    /// About the least signed distance within half a step either way of a place, all in cells. It is
    /// tighter than [`Solid::lower_bound`] where the gradient shows the field to be flat.
    #[inline(always)]
    pub fn clearance_along(&self, place: DVec, step: DVec) -> f64 {
        match self.sample(place) {
            Some(sample) if sample.is_fine => {
                let doubt = FLAT_ERROR + CREASE_ERROR * (1.0 - sample.slope_squared()).abs();
                let fall = 0.5 * DVec::from(sample.gradient).dot(step).abs();
                larger(
                    f64::from(sample.distance - doubt) - fall,
                    f64::from(sample.lower_bound()) - 0.5,
                )
            }
            _ => self.lower_bound(place) - 0.5,
        }
    }

    /// A direction between the grid's axes and the frame's, either way.
    #[inline(always)]
    pub fn mirrored(&self, direction: DVec) -> DVec {
        direction.scaled(DVec::from([1.0; 3]).copysign(self.surface.mesh_scale.shrink))
    }

    /// A point's signed distance from the solid and its margin. There may be none beyond `limit`.
    #[inline(always)]
    pub fn distance(&self, point: DVec, limit: f64) -> Option<f64> {
        let distance = match self.sample(self.to_cells(point)) {
            Some(sample) if sample.is_accurate() => f64::from(sample.distance) * self.cell(),
            _ => self.nearest(point, limit)?.distance,
        };
        Some(distance - self.margin())
    }

    /// The point of the solid and its margin that is nearest to another, as B's is to A. There may be
    /// none beyond `limit`.
    #[inline(always)]
    pub fn witness(&self, point: DVec, limit: f64) -> Option<Witness> {
        let place = self.to_cells(point);
        let estimate = self.sample(place).and_then(|sample| {
            self.by_gradient(place, &sample).or_else(|| self.by_corners(place, &sample))
        });
        let (distance, normal) = match estimate {
            Some((cells, normal)) => {
                (cells * self.cell(), self.frame.rotate(self.mirrored(normal)))
            }
            None => self.nearest(point, limit).map(|it| (it.distance, it.normal))?,
        };
        let separation = distance - self.margin();
        Some(Witness { point_a: point, point_b: point - normal * separation, normal, separation })
    }

    /// The signed distance and the normal in the grid, if the gradient leads to the surface.
    #[inline(always)]
    fn by_gradient(&self, place: DVec, sample: &Sample) -> Option<(f64, DVec)> {
        let normal = sample.leads_to_surface().then(|| DVec::from(sample.gradient))?;
        let (distance, normal) = (f64::from(sample.distance), normal.try_normalize()?);
        // Coarse samples smooth a groove over, so their gradient may lead into the middle of one.
        let is_on_surface = |foot: Sample| f64::from(foot.distance.abs()) <= 0.5 * MAX_DISAGREEMENT;
        (sample.is_fine || self.sample(place - normal * distance).is_some_and(is_on_surface))
            .then_some((distance, normal))
    }

    /// The same by the triangles that are nearest to the corners of the brick, if one is about as
    /// near as the samples say. Within the band they are too far apart to be trusted.
    fn by_corners(&self, place: DVec, sample: &Sample) -> Option<(f64, DVec)> {
        if sample.is_near() {
            return None;
        }
        let bricks = &self.interior.bricks;
        let (point, triangles) = (bricks.lattice.to_point(place), bricks.triangles_around(place));
        let mut least = DVec::from([f64::INFINITY; 3]);
        for (index, triangle) in triangles.iter().enumerate() {
            if !triangles[..index].contains(triangle) {
                let corners = self.surface.store.triangle(*triangle as usize)?;
                let offset = offset_from_triangle(point, corners.map(DVec::from));
                if offset.length_squared() < least.length_squared() {
                    least = offset;
                }
            }
        }
        let sampled = f64::from(sample.distance);
        let signed = least.length().copysign(sampled);
        let cells = signed / bricks.lattice.cell;
        (cells.abs() <= sampled.abs() + MAX_DISAGREEMENT).then(|| (cells, least * signed.recip()))
    }

    /// Whether a point is within the triangles.
    pub fn contains(&self, point: DVec) -> bool {
        self.sample(self.to_cells(point)).is_some_and(|sample| match sample.clearance() > 0.0 {
            true => sample.distance < 0.0,
            false => self.surface.encloses(self.frame, point),
        })
    }

    /// The exact way from the triangles to a point. There may be none beyond `limit` outside them.
    #[inline(never)]
    pub fn nearest(&self, point: DVec, limit: f64) -> Option<Nearest> {
        let Self { surface, frame, .. } = *self;
        if !(point.is_finite() && frame.is_finite()) {
            return None;
        }
        let sample = self.sample(self.to_cells(point));
        let limit =
            sample.map_or(limit, |it| f64::from(it.distance.abs() + it.max_error()) * self.cell());
        let triangle = nearest_triangle(surface, frame, point, limit)?;
        let (mesh_scale, corners) =
            (surface.mesh_scale, surface.store.triangle(triangle as usize)?);
        let corners = corners.map(|corner| DVec::from(corner).scaled(mesh_scale.scale.into()));
        let offset = offset_from_triangle(frame.inverse_transform_point(point), corners);
        let front = (area_normal(corners) * mesh_scale.handedness()).try_normalize()?;
        let (length, height) = (offset.length(), offset.dot(front));
        // So near, the way to the point says nothing of which way is out.
        if length <= SLOP * SLOP * mesh_scale.bounding_radius {
            return Some(Nearest { distance: 0.0, normal: frame.rotate(front), triangle });
        }
        // A face's side misleads only past a sharp edge, and there the samples err the other way.
        let is_inside = sample.is_some_and(|sample| {
            let is_agreed = (sample.distance < 0.0) == (height < 0.0);
            match is_agreed
                || length <= ROUNDING * self.cell() && height.abs() >= OVER_FACE * length
            {
                true => height < 0.0,
                false => self.contains(point),
            }
        });
        let distance = if is_inside { -length } else { length };
        Some(Nearest { distance, normal: frame.rotate(offset * distance.recip()), triangle })
    }
}
