//! The collider that holds a point, or is nearest to a point or a shape.

use bolt_bvh::Probe;
use bolt_core::{Point, Pose, Separation};
use bolt_mesh::ShapeRef;
use bolt_mesh::query::{self, Options, SurfacePoint};

use super::{Best, Hit, probe_around};
use crate::{Collider, Filter, Handle, World};

/// Colliders are measured a little beyond the best so far, so that none that ties is given up on.
const TIE_REACH: f32 = 1.001;

impl World {
    /// The nearest point on any collider, within the options' greatest distance. Of colliders that
    /// hold the point, the one that holds it deepest answers, with a negative distance.
    ///
    /// ```
    /// use bolt::prelude::*;
    /// use bolt::world::{Collider, Filter, World};
    ///
    /// let (mut world, ball) = (World::new(), Sphere::new(1.0)?);
    /// world.insert_all([-9.0, 3.0].map(|x| Collider::new(&Pose::translation(x, 0.0, 0.0), ball)))?;
    /// let nearest = world.closest_point(Point::origin(), Filter::new(), &Options::default()).unwrap();
    /// assert_eq!(nearest.point, Point::new(2.0, 0.0, 0.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn closest_point(
        &self,
        point: Point,
        filter: Filter,
        options: &Options,
    ) -> Option<Hit<SurfacePoint>> {
        let measure = |other: &Collider, options: &Options| {
            query::closest_point(point, &other.pose, &other.shape, options)
        };
        self.nearest(point.into(), filter, options, measure, |found| found.distance)
    }

    /// The first inserted of the colliders that [hold a point](query::contains_point).
    ///
    /// ```
    /// use bolt::prelude::*;
    /// use bolt::world::{Collider, Filter, World};
    ///
    /// let mut world = World::new();
    /// let rock = world.insert(Collider::new(&Pose::identity(), Sphere::new(1.0)?))?;
    /// let holder = |x| world.contains_point(Point::new(x, 0.0, 0.0), Filter::new(), &Options::default());
    /// assert_eq!((holder(0.5), holder(1.5)), (Some(rock), None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn contains_point(
        &self,
        point: Point,
        filter: Filter,
        options: &Options,
    ) -> Option<Handle> {
        let mut first = None;
        let mut offer = |slot| {
            if let Some((handle, other)) = self.candidate(slot, &filter)
                && first.is_none_or(|first| handle < first)
                && query::contains_point(point, &other.pose, &other.shape, options)
            {
                first = Some(handle);
            }
        };
        let probe = Probe::from(point).expanded(options.tolerance());
        self.broad_phase.unbounded().for_each(&mut offer);
        self.broad_phase.undergrounds.for_each(probe, &mut offer);
        self.broad_phase.tree.for_each(probe, offer);
        first
    }

    /// The collider that is nearest to a shape, within the options' greatest distance. All that
    /// touch it are at 0.
    ///
    /// ```
    /// use bolt::prelude::*;
    /// use bolt::world::{Collider, Filter, World};
    ///
    /// let (mut world, ball) = (World::new(), Sphere::new(1.0)?);
    /// world.insert(Collider::new(&Pose::translation(5.0, 0.0, 0.0), ball))?;
    /// let gap = world.distance(&Pose::identity(), &ball, Filter::new(), &Options::default());
    /// assert_eq!(gap.map(|gap| gap.distance), Some(3.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn distance<'a>(
        &self,
        pose: &Pose,
        shape: impl Into<ShapeRef<'a>>,
        filter: Filter,
        options: &Options,
    ) -> Option<Hit<Separation>> {
        let shape = shape.into();
        let measure = |other: &Collider, options: &Options| {
            let gap = query::distance(pose, shape, &other.pose, &other.shape, options);
            gap.distance.is_finite().then_some(gap)
        };
        let probe = probe_around(pose, shape, options.tolerance());
        self.nearest(probe, filter, options, measure, |gap| gap.distance)
    }

    fn nearest<T>(
        &self,
        probe: Probe,
        filter: Filter,
        options: &Options,
        measure: impl Fn(&Collider, &Options) -> Option<T>,
        distance: impl Fn(&T) -> f32,
    ) -> Option<Hit<T>> {
        let mut best = Best::up_to(options.max_distance());
        let mut offer = |slot| {
            let within = options.with_max_distance(best.key * TIE_REACH);
            let hit = self.candidate(slot, &filter).and_then(|(handle, collider)| {
                Some(Hit { collider: handle, detail: measure(collider, &within)? })
            });
            best.offer(hit, &distance)
        };
        let mut cap = options.max_distance();
        self.broad_phase.unbounded().for_each(|slot| cap = offer(slot));
        self.broad_phase.undergrounds.for_each(probe, |slot| cap = offer(slot));
        self.broad_phase.tree.nearest(probe, cap.max(0.0), |slot, _| Some(offer(slot).max(0.0)));
        best.hit
    }
}
