//! The triangles that a reader has found so far, kept within the limits.

use bolt_core::Point;
use bolt_hulls::Limits;

use super::{ImportOptions, polygon};
use crate::Model;
use crate::file_error::{Result, check_limit, malformed};

pub struct Soup<'a> {
    pub limits: &'a Limits,
    pub notes: Vec<String>,
    positions: Vec<Point>,
    triangles: Vec<[u32; 3]>,
    /// Polygons are cut up last, since a file may list their vertices after them.
    corners: Vec<u32>,
    /// Each polygon's place among the triangles, and its number of corners.
    polygons: Vec<(usize, usize)>,
}

impl<'a> Soup<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        let (notes, positions, triangles, corners, polygons) = Default::default();
        Self { limits, notes, positions, triangles, corners, polygons }
    }

    pub fn vertex_count(&self) -> usize {
        self.positions.len()
    }

    /// Fails if so many more vertices and triangles would pass a limit.
    pub fn check_room(&self, vertices: usize, triangles: usize) -> Result<()> {
        let indexable = self.limits.vertices.min(u32::MAX as usize);
        check_limit("vertices", indexable, self.positions.len().saturating_add(vertices))?;
        let triangles = self.triangles.len().saturating_add(triangles);
        check_limit("triangles", self.limits.triangles, triangles)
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
        let mut corners = &self.corners[..];
        for (first, count) in self.polygons {
            let polygon = corners.split_off(..count).unwrap_or_default();
            polygon::cut(&self.positions, polygon, &mut self.triangles[first..][..count - 2])?;
        }
        for position in &mut self.positions {
            *position = options.convert(*position);
        }
        Ok(Model::new(self.positions, self.triangles)?)
    }
}
