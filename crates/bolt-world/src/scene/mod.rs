//! A fixed set of shapes that a motion planner asks about in many configurations.

mod configuration;
mod distance;
mod error;
mod path;

use bolt_core::Pose;
use bolt_mesh::Shape;
use bolt_mesh::query::{self, Options};
use configuration::{Configuration, LocalBounds};
pub use distance::PairDistance;
pub use error::SceneError;
pub use path::PathHit;

/// Shapes, and the pairs of them to check. A *configuration* is a pose for each shape.
///
/// A scene keeps no poses, so any number of threads can ask about their own configurations at once.
/// The first shape of a pair is A, and answers name a pair by its place in the list.
///
/// ```
/// use bolt::prelude::*;
/// use bolt::world::Scene;
///
/// let scene = Scene::new([Sphere::new(1.0)?; 3], [[0, 2], [1, 2]])?;
/// let poses = [0.0, 4.0, 5.0].map(|x| Pose::translation(x, 0.0, 0.0));
/// assert_eq!(scene.overlap_any(&poses, &Options::default())?, Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias("GeometryModel", "planning scene", "self-collision"))]
pub struct Scene {
    shapes: Vec<Shape>,
    bounds: Vec<LocalBounds>,
    pairs: Vec<[usize; 2]>,
}

impl Scene {
    /// The scene of these shapes, and of these pairs of their indices.
    ///
    /// # Errors
    /// If a pair names a shape that is not there, or one shape twice.
    pub fn new(
        shapes: impl IntoIterator<Item = impl Into<Shape>>,
        pairs: impl IntoIterator<Item = [usize; 2]>,
    ) -> Result<Self, SceneError> {
        let shapes: Vec<Shape> = shapes.into_iter().map(Into::into).collect();
        let pairs: Vec<_> = pairs.into_iter().collect();
        if let Some(pair) = pairs.iter().position(|&[a, b]| a == b || a.max(b) >= shapes.len()) {
            return Err(SceneError::InvalidPair {
                pair,
                indices: pairs[pair],
                shapes: shapes.len(),
            });
        }
        Ok(Self { bounds: shapes.iter().map(LocalBounds::of).collect(), shapes, pairs })
    }

    /// The shapes, as they were given.
    pub fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    /// The pairs, as they were given.
    pub fn pairs(&self) -> &[[usize; 2]] {
        &self.pairs
    }

    /// The first pair that touches or overlaps, if the configuration collides.
    ///
    /// # Errors
    /// If there is not one finite pose for each shape.
    #[doc(alias("collides", "computeCollisions"))]
    pub fn overlap_any(
        &self,
        poses: &[Pose],
        options: &Options,
    ) -> Result<Option<usize>, SceneError> {
        Ok(self.overlapping(&Configuration::new(self, poses)?, options).next())
    }

    /// Replaces the contents of `pairs` with all those that touch or overlap, in order.
    ///
    /// # Errors
    /// If there is not one finite pose for each shape.
    pub fn overlap_all(
        &self,
        poses: &[Pose],
        options: &Options,
        pairs: &mut Vec<usize>,
    ) -> Result<(), SceneError> {
        pairs.clear();
        pairs.extend(self.overlapping(&Configuration::new(self, poses)?, options));
        Ok(())
    }

    fn overlapping(&self, at: &Configuration, options: &Options) -> impl Iterator<Item = usize> {
        (0..self.pairs.len()).filter(move |&pair| {
            let [a, b] = self.pairs[pair];
            !at.are_apart([a, b], options.tolerance() as f64)
                && query::overlap(at.pose(a), &self.shapes[a], at.pose(b), &self.shapes[b], options)
        })
    }
}
