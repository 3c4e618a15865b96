//! The triangle soup that a reader has found so far, kept within the limits.

use bolt_core::Polytope;
use bolt_core::internal::VectorF64;
use bolt_hulls::Limits;

use super::paint::Paint;
use super::placement::{Placed, place};
use super::polygon;
use crate::appearance::Appearance;
use crate::file_error::{Result, check_limit, malformed, no_geometry};
use crate::model::Model;
use crate::options::{Axis, ImportOptions};

/// A position, and a triangle.
const ITEM_BYTES: [usize; 2] = [24, 12];

/// A position as the model has it, and whether it is used.
const PLACING_BYTES: usize = 13;

/// What cutting a polygon into triangles takes for each of its corners.
const CUTTING_BYTES: usize = 128;

/// What the hull of a point cloud takes for each point.
const HULL_BYTES: usize = 64;

/// A damaged file could have a note for each of its lines.
const MAX_NOTES: usize = 20;

pub struct Soup<'a> {
    pub limits: &'a Limits,
    pub notes: Vec<String>,
    /// The axis that the file states to be up.
    pub up: Option<Axis>,
    pub(super) paint: Option<Paint>,
    positions: Vec<VectorF64>,
    triangles: Vec<[u32; 3]>,
    /// Each polygon's first triangle, and how many it has. They are fans until the end, since a
    /// file may list their vertices after them.
    polygons: Vec<(usize, usize)>,
    /// The memory that is taken besides the positions and the triangles.
    held_bytes: usize,
}

/// What a soup becomes.
#[derive(Clone, Debug)]
pub struct Finished {
    pub model: Model,
    pub appearance: Appearance,
    pub offset: [f64; 3],
    pub notes: Vec<String>,
}

impl<'a> Soup<'a> {
    pub fn new(options: &'a ImportOptions) -> Self {
        let (notes, positions, triangles, polygons) = Default::default();
        let (limits, paint) = (options.limits(), options.reads_appearance.then(Paint::default));
        Self { limits, notes, up: None, paint, positions, triangles, polygons, held_bytes: 0 }
    }

    pub fn vertex_count(&self) -> usize {
        self.positions.len()
    }

    pub fn triangle_count(&self) -> usize {
        self.triangles.len()
    }

    #[inline]
    pub fn position(&self, vertex: u32) -> [f64; 3] {
        self.positions[vertex as usize].into()
    }

    /// Fails if so many more vertices and triangles would pass a limit.
    #[inline]
    pub fn check_room(&self, vertices: usize, triangles: usize) -> Result<()> {
        let indexable = self.limits.vertices().min(u32::MAX as usize);
        let vertices = self.positions.len().saturating_add(vertices);
        check_limit("vertices", indexable, vertices)?;
        let triangles = self.triangles.len().saturating_add(triangles);
        check_limit("triangles", self.limits.triangles(), triangles)?;
        self.check_memory([vertices, triangles], 0)
    }

    /// Counts memory that a reader keeps, before the reader takes it.
    pub fn hold(&mut self, bytes: usize) -> Result<()> {
        self.held_bytes = self.held_bytes.saturating_add(bytes);
        self.check_work(0)
    }

    /// Gives back memory that was [held](Soup::hold).
    pub fn release(&mut self, bytes: usize) {
        self.held_bytes -= bytes;
    }

    /// Fails if there is no room for memory that is needed only for a while.
    pub fn check_work(&self, bytes: usize) -> Result<()> {
        self.check_memory([self.positions.len(), self.triangles.len()], bytes)
    }

    /// The memory that is counted now.
    pub fn memory(&self) -> usize {
        self.memory_at([self.positions.len(), self.triangles.len()])
    }

    #[inline]
    fn check_memory(&self, lengths: [usize; 2], work: usize) -> Result<()> {
        let bytes = self.memory_at(lengths).saturating_add(work);
        check_limit("memory_bytes", self.limits.memory_bytes(), bytes)
    }

    #[inline]
    fn memory_at(&self, lengths: [usize; 2]) -> usize {
        // Lists grow by doubling.
        let capacities = lengths.map(|it| it.checked_next_power_of_two().unwrap_or(usize::MAX));
        let lists =
            capacities.into_iter().zip(ITEM_BYTES).map(|(it, each)| it.saturating_mul(each));
        lists.fold(self.held_bytes, usize::saturating_add)
    }

    #[inline]
    pub fn add_vertex(&mut self, position: [f64; 3]) -> Result<u32> {
        self.check_room(1, 0)?;
        self.positions.push(position.into());
        Ok(self.positions.len() as u32 - 1)
    }

    /// Adds a polygon. The reader sees to it that each corner is a vertex by the end of the file.
    #[inline]
    pub fn add_face(&mut self, corners: &[u32]) -> Result<()> {
        let Some(count @ 1..) = corners.len().checked_sub(2) else {
            self.note("faces of fewer than 3 corners were left out");
            return Ok(());
        };
        self.check_room(0, count)?;
        if count > 1 {
            self.hold(2 * size_of::<[u64; 2]>())?;
            self.polygons.push((self.triangles.len(), count));
        }
        self.triangles.extend(polygon::fan(corners));
        Ok(())
    }

    /// Adds a corner to a face that is being read, unless the face alone is past the limit.
    pub fn add_corner(&self, face: &mut Vec<u32>, corner: u32) -> Result<()> {
        face.push(corner);
        self.check_room(0, face.len().saturating_sub(2))
    }

    /// Adds triangles with positions of their own.
    pub fn add_mesh(
        &mut self,
        positions: impl IntoIterator<Item = VectorF64>,
        triangles: &[[u32; 3]],
    ) -> Result<()> {
        let first = self.vertex_count() as u32;
        positions.into_iter().try_for_each(|it| self.add_vertex(it.into()).map(drop))?;
        triangles.iter().try_for_each(|corners| self.add_face(&corners.map(|it| first + it)))
    }

    pub fn note(&mut self, note: &str) {
        if self.notes.len() < MAX_NOTES && !self.notes.iter().any(|known| known == note) {
            self.notes.push(note.into());
        }
    }

    pub fn note_points_and_lines(&mut self) {
        self.note("points and lines were left out");
    }

    pub fn finish(mut self, options: &ImportOptions) -> Result<Finished> {
        let (count, is_cloud) = (self.positions.len(), self.triangles.is_empty());
        if count == 0 {
            return Err(no_geometry(self.notes.first()));
        }
        if is_cloud && !options.takes_point_clouds() {
            return Err(malformed(format!(
                "it has {count} vertices, but no faces; `--mode hull` cooks the hull of its points"
            )));
        }
        let mut appearance = self.paint.take().unwrap_or_default().appearance;
        self.cut_polygons(&mut appearance)?;
        self.check_work(count * if is_cloud { HULL_BYTES } else { PLACING_BYTES })?;
        self.convert(&mut appearance, options);
        let Placed { positions, offset, loss } =
            place(&self.positions, &self.triangles, options.is_centered());
        self.notes.extend(loss.map(|loss| {
            format!(
                "it lies so far from the origin that `f32` has lost its shape, by up to \
                 {loss:.1e}; `--center` keeps it"
            )
        }));
        let model = if is_cloud {
            self.notes
                .push(format!("it has no faces, so the hull of its {count} points was taken"));
            let hull = Polytope::new(&positions)?;
            Model::new(hull.vertices().into(), hull.triangles().into())?
        } else {
            Model::new(positions, self.triangles)?
        };
        Ok(Finished { model, appearance, offset: offset.into(), notes: self.notes })
    }

    fn cut_polygons(&mut self, appearance: &mut Appearance) -> Result<()> {
        let most = self.polygons.iter().map(|&(_, count)| count + 2).max().unwrap_or(0);
        self.check_work(most.saturating_mul(CUTTING_BYTES))?;
        for &(first, count) in &self.polygons {
            let fan = &mut self.triangles[first..][..count];
            if let Some(cut) = polygon::triangulate(&self.positions, fan)? {
                polygon::recut(fan, &cut);
                if let Some(uvs) = appearance.uvs.get_mut(first..first + count) {
                    polygon::recut(uvs, &cut);
                }
            }
        }
        Ok(())
    }

    fn convert(&mut self, appearance: &mut Appearance, options: &ImportOptions) {
        let stated = self.up.zip(options.upright()).filter(|(from, to)| from != to);
        if let Some((from, to)) = stated.filter(|_| options.up().is_none()) {
            self.notes.push(format!("{from:?} is up in it, and was turned to {to:?}"));
        }
        let turn = options.up().or(stated).filter(|(from, to)| from != to);
        let scale = VectorF64::from(options.axis_scales()) * options.scale();
        for position in &mut self.positions {
            position.component_mul_assign(&scale);
            // Swapping and negating makes the turn exact.
            if let Some((from, to)) = turn.map(|(from, to)| (from as usize, to as usize)) {
                (position[to], position[from]) = (position[from], -position[to]);
            }
        }
        if scale.map(f64::signum).product() < 0.0 {
            self.triangles.iter_mut().for_each(|corners| corners.swap(1, 2));
            appearance.uvs.iter_mut().for_each(|corners| corners.swap(1, 2));
        }
    }
}
