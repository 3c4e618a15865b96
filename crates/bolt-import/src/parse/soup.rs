//! The triangle soup that a reader has found so far, kept within the limits.

use bolt_core::Point;
use bolt_hulls::Limits;

use super::polygon;
use crate::file_error::{Result, check_limit, malformed};
use crate::model::Model;
use crate::options::ImportOptions;

/// A position, or a triangle.
const ITEM_BYTES: usize = 12;

/// What cutting a polygon into triangles takes for each of its corners.
const CUTTING_BYTES: usize = 64;

pub struct Soup<'a> {
    pub limits: &'a Limits,
    pub notes: Vec<String>,
    positions: Vec<Point>,
    triangles: Vec<[u32; 3]>,
    /// Polygons are cut up last, since a file may list their vertices after them.
    corners: Vec<u32>,
    /// Each polygon's place among the triangles, and its number of corners.
    polygons: Vec<(usize, usize)>,
    /// The memory that is taken besides the positions and the triangles.
    held_bytes: usize,
}

impl<'a> Soup<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        let (notes, positions, triangles, corners, polygons) = Default::default();
        Self { limits, notes, positions, triangles, corners, polygons, held_bytes: 0 }
    }

    pub fn vertex_count(&self) -> usize {
        self.positions.len()
    }

    pub fn position(&self, vertex: u32) -> [f32; 3] {
        self.positions[vertex as usize].into()
    }

    /// Fails if so many more vertices and triangles would pass a limit.
    pub fn check_room(&self, vertices: usize, triangles: usize) -> Result<()> {
        let indexable = self.limits.vertices().min(u32::MAX as usize);
        let vertices = self.positions.len().saturating_add(vertices);
        check_limit("vertices", indexable, vertices)?;
        let triangles = self.triangles.len().saturating_add(triangles);
        check_limit("triangles", self.limits.triangles(), triangles)?;
        self.check_memory([vertices, triangles], 0)
    }

    /// Counts memory that a reader keeps until it is done, before the reader takes it.
    pub fn hold(&mut self, bytes: usize) -> Result<()> {
        self.held_bytes = self.held_bytes.saturating_add(bytes);
        self.check_work(0)
    }

    /// Fails if there is no room for memory that is needed only for a while.
    pub fn check_work(&self, bytes: usize) -> Result<()> {
        self.check_memory([self.positions.len(), self.triangles.len()], bytes)
    }

    fn check_memory(&self, lengths: [usize; 2], work: usize) -> Result<()> {
        // Lists grow by doubling.
        let capacities = lengths.map(|it| it.checked_next_power_of_two().unwrap_or(usize::MAX));
        let lists = capacities.map(|capacity| capacity.saturating_mul(ITEM_BYTES));
        let bytes = lists.into_iter().chain([work]).fold(self.held_bytes, usize::saturating_add);
        check_limit("memory_bytes", self.limits.memory_bytes(), bytes)
    }

    pub fn add_vertex(&mut self, position: [f64; 3]) -> Result<u32> {
        self.check_room(1, 0)?;
        self.positions.push(position.map(|value| value as f32).into());
        Ok(self.positions.len() as u32 - 1)
    }

    /// Adds a polygon. The reader sees to it that each corner is a vertex by the end of the file.
    pub fn add_face(&mut self, corners: &[u32]) -> Result<()> {
        let count = corners.len();
        if count < 3 {
            return Err(malformed(format!("a face needs at least 3 corners, but has {count}")));
        }
        self.check_room(0, count - 2)?;
        if count > 3 {
            self.hold(2 * (size_of::<[u64; 2]>() + size_of_val(corners)))?;
            self.polygons.push((self.triangles.len(), count));
            self.corners.extend(corners);
        }
        self.triangles.extend(polygon::fan(corners));
        Ok(())
    }

    /// Adds a corner to a face that is being read, unless the face alone is past the limit.
    pub fn add_corner(&self, face: &mut Vec<u32>, corner: u32) -> Result<()> {
        face.push(corner);
        self.check_room(0, face.len().saturating_sub(2))
    }

    pub fn note(&mut self, note: &str) {
        if !self.notes.iter().any(|known| known == note) {
            self.notes.push(note.into());
        }
    }

    pub fn into_model(mut self, options: &ImportOptions) -> Result<Model> {
        if self.triangles.is_empty() {
            let count = self.positions.len();
            return Err(malformed(format!("it has {count} vertices, but no faces")));
        }
        let max_corners = self.polygons.iter().map(|&(_, count)| count).max().unwrap_or(0);
        self.check_work(max_corners.saturating_mul(CUTTING_BYTES))?;
        let mut corners = &self.corners[..];
        for (first, count) in self.polygons {
            let polygon = corners.split_off(..count).unwrap_or_default();
            polygon::triangulate(
                &self.positions,
                polygon,
                &mut self.triangles[first..][..count - 2],
            )?;
        }
        for position in &mut self.positions {
            *position = options.convert(*position);
        }
        Ok(Model::new(self.positions, self.triangles)?)
    }
}
