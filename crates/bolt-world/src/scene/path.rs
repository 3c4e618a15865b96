//! The first contact along a path of configurations.

use bolt_core::{ChildId, Point, Pose, Vector};
use bolt_mesh::query::{self, Options, Sweep};

use super::{Configuration, Scene, SceneError};

/// The first contact along a path.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PathHit {
    /// The index of the waypoint that was passed last.
    pub segment: usize,
    /// How much of the way from it to the next is done by then, from 0 to 1.
    pub fraction: f32,
    /// The pair's place in the scene's list.
    pub pair: usize,
    /// A point of B that A then touches.
    pub point: Point,
    /// The unit normal from B toward A, unless the segment starts in contact.
    pub normal: Option<Vector>,
    /// The child of A, if A has children.
    pub child_a: Option<ChildId>,
    /// The child of B, if B has children.
    pub child_b: Option<ChildId>,
}

impl Scene {
    /// The first contact along a path of configurations. Each shape goes from one waypoint to the
    /// next by a [`Sweep`], and nothing passes through anything. A lone waypoint is checked in place.
    ///
    /// ```
    /// use bolt::prelude::*;
    /// use bolt::world::Scene;
    ///
    /// let scene = Scene::new([Sphere::new(1.0)?; 2], [[0, 1]])?;
    /// let path = [9.0, 6.0, -10.0].map(|x| [Pose::translation(x, 0.0, 0.0), Pose::identity()]);
    /// let hit = scene.time_of_impact(&path, &Options::default())?.unwrap();
    /// assert!(hit.segment == 1 && (hit.fraction - 0.25).abs() < 1e-4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a waypoint, up to the one after the contact, has not one finite pose for each shape.
    #[doc(alias("first_hit", "CCD", "motion validation"))]
    pub fn time_of_impact<'a, W: AsRef<[Pose]> + ?Sized + 'a>(
        &self,
        path: impl IntoIterator<Item = &'a W>,
        options: &Options,
    ) -> Result<Option<PathHit>, SceneError> {
        let mut waypoints = path.into_iter().map(AsRef::as_ref);
        let Some(first) = waypoints.next() else { return Ok(None) };
        let second = waypoints.next().unwrap_or(first);
        let mut start = Configuration::new(self, first)?;
        for (segment, poses) in std::iter::once(second).chain(waypoints).enumerate() {
            let end = Configuration::new(self, poses)?;
            let hits = (0..self.pairs.len())
                .filter_map(|pair| self.sweep([&start, &end], segment, pair, options));
            if let Some(hit) = hits.min_by(|a, b| a.fraction.total_cmp(&b.fraction)) {
                return Ok(Some(hit));
            }
            start = end;
        }
        Ok(None)
    }

    fn sweep(
        &self,
        [start, end]: [&Configuration; 2],
        segment: usize,
        pair: usize,
        options: &Options,
    ) -> Option<PathHit> {
        let [a, b] = self.pairs[pair];
        let travel = start.travel(end, a) + start.travel(end, b);
        if start.are_apart([a, b], travel + options.tolerance() as f64) {
            return None;
        }
        let [sweep_a, sweep_b] = [a, b].map(|it| Sweep::new(start.pose(it), end.pose(it)));
        let hit =
            query::time_of_impact(&sweep_a, &self.shapes[a], &sweep_b, &self.shapes[b], options)?;
        Some(PathHit {
            segment,
            fraction: hit.fraction,
            pair,
            point: hit.point,
            normal: hit.normal,
            child_a: hit.child_a,
            child_b: hit.child_b,
        })
    }
}
