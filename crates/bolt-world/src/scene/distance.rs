//! The signed distances of a scene's pairs.

use bolt_core::{ChildId, Point, Pose, Vector};
use bolt_mesh::query::{self, Options};

use super::{Configuration, Scene, SceneError};

/// The signed distance of one pair. `point_a - point_b` is `normal * distance`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PairDistance {
    /// The pair's place in the scene's list.
    pub pair: usize,
    /// The gap, or minus the depth that [`query::contact`] gives.
    pub distance: f32,
    /// The point of A that is nearest to B, or deepest in it.
    pub point_a: Point,
    /// The point of B that is nearest to A, or deepest in it.
    pub point_b: Point,
    /// The unit normal from B toward A. It is the distance's gradient as A moves.
    pub normal: Vector,
    /// The child of A, if A has children.
    pub child_a: Option<ChildId>,
    /// The child of B, if B has children.
    pub child_b: Option<ChildId>,
}

impl Scene {
    /// Replaces the contents of `distances` with that of each pair, in order. A pair that is
    /// further apart than the options' `max_distance`, or has an empty shape, is left out.
    ///
    /// ```
    /// use bolt::prelude::*;
    /// use bolt::world::Scene;
    ///
    /// let scene = Scene::new([Sphere::new(1.0)?; 3], [[0, 2], [1, 2]])?;
    /// let poses = [0.0, 4.0, 5.0].map(|x| Pose::translation(x, 0.0, 0.0));
    /// let mut found = Vec::new();
    /// scene.distances(&poses, &Options::default(), &mut found)?;
    /// assert_eq!((found[0].distance, found[1].distance), (3.0, -1.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is not one finite pose for each shape.
    #[doc(alias = "computeDistances")]
    pub fn distances(
        &self,
        poses: &[Pose],
        options: &Options,
        distances: &mut Vec<PairDistance>,
    ) -> Result<(), SceneError> {
        distances.clear();
        let at = Configuration::new(self, poses)?;
        distances.extend((0..self.pairs.len()).filter_map(|pair| self.measure(&at, pair, options)));
        Ok(())
    }

    /// The least of the [`distances`](Self::distances), which is quicker to find than all of them.
    ///
    /// # Errors
    /// If there is not one finite pose for each shape.
    #[doc(alias = "clearance")]
    pub fn distance(
        &self,
        poses: &[Pose],
        options: &Options,
    ) -> Result<Option<PairDistance>, SceneError> {
        let at = Configuration::new(self, poses)?;
        // A near pair, measured first, lets the bounds dismiss most of the others.
        let gaps = self.pairs.iter().map(|&pair| at.rough_gap(pair)).enumerate();
        let Some((likely, _)) = gaps.min_by(|a, b| a.1.total_cmp(&b.1)) else { return Ok(None) };
        let mut best = self.measure(&at, likely, options);
        for pair in (0..self.pairs.len()).filter(|&pair| pair != likely) {
            // With the tolerance, so that a pair that ties is still measured.
            let limit = best.map_or(f32::INFINITY, |it| it.distance.max(0.0) + options.tolerance());
            let options = options.with_max_distance(limit.min(options.max_distance()));
            let key = |it: &PairDistance| (it.distance, it.pair);
            let found = self.measure(&at, pair, &options);
            best = found.filter(|it| best.is_none_or(|best| key(it) < key(&best))).or(best);
        }
        Ok(best)
    }

    fn measure(&self, at: &Configuration, pair: usize, options: &Options) -> Option<PairDistance> {
        let [a, b] = self.pairs[pair];
        if at.are_apart([a, b], options.max_distance().max(options.tolerance()) as f64) {
            return None;
        }
        let (pose_a, pose_b) = (at.pose(a), at.pose(b));
        let (a, b) = (&self.shapes[a], &self.shapes[b]);
        let gap = query::distance(pose_a, a, pose_b, b, options);
        if gap.distance > 0.0 {
            return Some(PairDistance {
                pair,
                distance: gap.distance,
                point_a: gap.point_a?,
                point_b: gap.point_b?,
                normal: gap.normal?,
                child_a: gap.child_a,
                child_b: gap.child_b,
            });
        }
        // Two searches can round a gap of just the tolerance to either side of it.
        let rounding = at.slack(self.pairs[pair]) as f32;
        let options = options.with_prediction(2.0 * options.tolerance() + rounding);
        query::contact(pose_a, a, pose_b, b, &options).map(|contact| PairDistance {
            pair,
            distance: -contact.depth,
            point_a: contact.point_a,
            point_b: contact.point_b,
            normal: contact.normal,
            child_a: contact.child_a,
            child_b: contact.child_b,
        })
    }
}
