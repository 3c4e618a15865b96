//! Many queries at once.

use crate::World;

/// Fewer queries than this take less time than handing them to another thread.
#[cfg(feature = "parallel")]
const MIN_SHARE: usize = 32;

/// Shares stay this short, so that a thread that drew cheap queries can take over some dear ones.
#[cfg(feature = "parallel")]
const MAX_SHARE: usize = 512;

impl World {
    /// Replaces the contents of `results` with what `query` gives for each input, in their order.
    ///
    /// With the feature `parallel` it runs on rayon's current pool. The results are the same at any
    /// thread count, and without the feature.
    ///
    /// ```
    /// use bolt::prelude::*;
    /// use bolt::world::{Collider, Filter, World};
    ///
    /// let mut world = World::new();
    /// world.insert(Collider::new(&Pose::identity(), Sphere::new(1.0)?))?;
    ///
    /// let rays = [0.0, 5.0].map(|x| Ray::new(Point::new(x, 3.0, 0.0), Vector::y() * -4.0));
    /// let mut hits = Vec::new();
    /// world.batch(&rays, &mut hits, |world, ray| world.raycast_any(ray, Filter::new(), &Options::default()).is_some());
    /// assert_eq!(hits, [true, false]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn batch<I: Sync, R: Send>(
        &self,
        inputs: &[I],
        results: &mut Vec<R>,
        query: impl Fn(&Self, &I) -> R + Sync,
    ) {
        let answer = |input| query(self, input);
        #[cfg(feature = "parallel")]
        if inputs.len() >= 2 * MIN_SHARE {
            use rayon::prelude::*;
            let shares = inputs.par_iter().with_min_len(MIN_SHARE).with_max_len(MAX_SHARE);
            return shares.map(answer).collect_into_vec(results);
        }
        results.clear();
        results.extend(inputs.iter().map(answer));
    }
}
