//! Rays and moving shapes.

use bolt_bvh::Probe;
use bolt_core::{Pose, Ray, RayHit, ShapeHit, Vector};
use bolt_mesh::ShapeRef;
use bolt_mesh::internal::{Departure, is_same_crossing};
use bolt_mesh::query::{self, Options};

use super::{Best, ColliderQuery, Hit, probe_around};
use crate::{Collider, Filter, World};

impl World {
    /// Where a ray first touches a collider. [`World`] has an example.
    pub fn raycast(&self, ray: &Ray, filter: Filter, options: &Options) -> Option<Hit<RayHit>> {
        self.along_ray(ray, filter, options).first(|hit| hit.fraction)
    }

    /// Where a ray touches some collider, which need not be the first: for lines of sight.
    ///
    /// ```
    /// use bolt::prelude::*;
    /// use bolt::world::{Collider, Filter, World};
    ///
    /// let mut world = World::new();
    /// world.insert(Collider::new(&Pose::identity(), Sphere::new(1.0)?))?;
    ///
    /// let eye = Point::new(-5.0, 0.0, 0.0);
    /// let sees = |target: Point| world.raycast_any(&Ray::new(eye, target - eye), Filter::new(), &Options::default()).is_none();
    /// assert!(sees(Point::new(5.0, 9.0, 0.0)) && !sees(Point::new(5.0, 0.0, 0.0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn raycast_any(&self, ray: &Ray, filter: Filter, options: &Options) -> Option<Hit<RayHit>> {
        let cast = |other: &Collider| query::raycast_any(ray, &other.pose, &other.shape, options);
        self.along_ray_with(ray, filter, options, cast).any()
    }

    /// Replaces the contents of `hits` with where a ray first touches each collider, near to far.
    ///
    /// ```
    /// use bolt::prelude::*;
    /// use bolt::world::{Collider, Filter, World};
    ///
    /// let (mut world, ball) = (World::new(), Sphere::new(1.0)?);
    /// world.insert_all([9.0, 3.0].map(|x| Collider::new(&Pose::translation(x, 0.0, 0.0), ball)))?;
    ///
    /// let (ray, mut hits) = (Ray::new(Point::origin(), Vector::x() * 16.0), Vec::new());
    /// world.raycast_all(&ray, Filter::new(), &Options::default(), &mut hits);
    /// assert_eq!(hits.iter().map(|hit| hit.distance).collect::<Vec<_>>(), [2.0, 8.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn raycast_all(
        &self,
        ray: &Ray,
        filter: Filter,
        options: &Options,
        hits: &mut Vec<Hit<RayHit>>,
    ) {
        self.along_ray(ray, filter, options).in_order(|hit| hit.fraction, hits);
    }

    /// As [`World::raycast_all`], with every hit that [`query::raycast_all`] gives for each collider.
    pub fn raycast_all_parts(
        &self,
        ray: &Ray,
        filter: Filter,
        options: &Options,
        hits: &mut Vec<Hit<RayHit>>,
    ) {
        let departure = self.ray_departure(ray, filter, options).unwrap_or_default();
        hits.clear();
        self.for_each_near(ray_probe(ray, options), filter, |collider, other| {
            departure.each_ray_hit(ray, other.posed(), options, |detail| {
                hits.push(Hit { collider, detail })
            });
        });
        let by_distance = |a: &Hit<RayHit>, b: &Hit<RayHit>| a.distance.total_cmp(&b.distance);
        hits.sort_unstable_by(|a, b| {
            a.collider.cmp(&b.collider).then(by_distance(a, b)).then(a.child.cmp(&b.child))
        });
        hits.dedup_by(|next, first| {
            first.collider == next.collider && is_same_crossing(ray, [first, next], options)
        });
        hits.sort_unstable_by(|a, b| {
            by_distance(a, b).then((a.collider, a.child).cmp(&(b.collider, b.child)))
        });
    }

    /// Where a ray first comes out of a collider, as [`query::ray_exit`] has it. Another collider may
    /// go on from there.
    pub fn ray_exit(&self, ray: &Ray, filter: Filter, options: &Options) -> Option<Hit<RayHit>> {
        let test = |other: &Collider| query::ray_exit(ray, &other.pose, &other.shape, options);
        ColliderQuery { world: self, probe: ray_probe(ray, options), filter, test }
            .first(|hit| hit.fraction)
    }

    /// Where a shape, moved by `motion`, first touches a collider.
    ///
    /// ```
    /// use bolt::prelude::*;
    /// use bolt::world::{Collider, Filter, World};
    ///
    /// let (mut world, cube) = (World::new(), Cuboid::new(Vector::repeat(1.0))?);
    /// let below = world.insert(Collider::new(&Pose::identity(), cube))?;
    ///
    /// let (start, fall) = (Pose::translation(0.5, 3.0, 0.0), Vector::y() * -10.0);
    /// let hit = world.shapecast(&start, fall, &cube, Filter::new(), &Options::default()).unwrap();
    /// assert_eq!((hit.collider, hit.distance), (below, 2.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shapecast<'a>(
        &self,
        pose: &Pose,
        motion: Vector,
        shape: impl Into<ShapeRef<'a>>,
        filter: Filter,
        options: &Options,
    ) -> Option<Hit<ShapeHit>> {
        self.along_motion(pose, motion, shape.into(), filter, options).first(|hit| hit.fraction)
    }

    /// Where a moving shape touches some collider, which need not be the first.
    ///
    /// ```
    /// use bolt::prelude::*;
    /// use bolt::world::{Collider, Filter, World};
    ///
    /// let (mut world, ball) = (World::new(), Sphere::new(1.0)?);
    /// world.insert(Collider::new(&Pose::translation(5.0, 1.5, 0.0), ball))?;
    ///
    /// let (start, options) = (Pose::identity(), Options::default());
    /// let is_clear = |motion| world.shapecast_any(&start, motion, &ball, Filter::new(), &options).is_none();
    /// assert!(is_clear(Vector::z() * 10.0) && !is_clear(Vector::x() * 10.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shapecast_any<'a>(
        &self,
        pose: &Pose,
        motion: Vector,
        shape: impl Into<ShapeRef<'a>>,
        filter: Filter,
        options: &Options,
    ) -> Option<Hit<ShapeHit>> {
        self.along_motion(pose, motion, shape.into(), filter, options).any()
    }

    /// Replaces the contents of `hits` with where a moving shape first touches each collider, near
    /// to far.
    ///
    /// ```
    /// use bolt::prelude::*;
    /// use bolt::world::{Collider, Filter, World};
    ///
    /// let (mut world, ball) = (World::new(), Sphere::new(1.0)?);
    /// let balls = world.insert_all([9.0, 3.0].map(|x| Collider::new(&Pose::translation(x, 0.0, 0.0), ball)))?;
    ///
    /// let (motion, mut hits) = (Vector::x() * 16.0, Vec::new());
    /// world.shapecast_all(&Pose::identity(), motion, &ball, Filter::new(), &Options::default(), &mut hits);
    /// assert_eq!(hits.iter().map(|hit| hit.collider).collect::<Vec<_>>(), [balls[1], balls[0]]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shapecast_all<'a>(
        &self,
        pose: &Pose,
        motion: Vector,
        shape: impl Into<ShapeRef<'a>>,
        filter: Filter,
        options: &Options,
        hits: &mut Vec<Hit<ShapeHit>>,
    ) {
        let asked = self.along_motion(pose, motion, shape.into(), filter, options);
        asked.in_order(|hit| hit.fraction, hits);
    }

    fn along_ray<'a>(
        &'a self,
        ray: &'a Ray,
        filter: Filter<'a>,
        options: &'a Options,
    ) -> ColliderQuery<'a, impl Fn(&Collider) -> Option<RayHit>> {
        let cast = |other: &Collider| query::raycast(ray, &other.pose, &other.shape, options);
        self.along_ray_with(ray, filter, options, cast)
    }

    fn along_ray_with<'a>(
        &'a self,
        ray: &'a Ray,
        filter: Filter<'a>,
        options: &'a Options,
        cast: impl Fn(&Collider) -> Option<RayHit>,
    ) -> ColliderQuery<'a, impl Fn(&Collider) -> Option<RayHit>> {
        let departure = self.ray_departure(ray, filter, options);
        let test = move |other: &Collider| match &departure {
            None => cast(other),
            Some(departure) => departure.raycast(ray, other.posed(), options),
        };
        ColliderQuery { world: self, probe: ray_probe(ray, options), filter, test }
    }

    #[inline]
    fn ray_departure(&self, ray: &Ray, filter: Filter, options: &Options) -> Option<Departure> {
        options.ignores_leaving().then(|| {
            let start = Probe::from(ray.origin())
                .expanded(Departure::query_margin(ray.origin().coords, options));
            self.departure(start, filter, |departure, other| {
                departure.add_ray(ray, other.posed(), options)
            })
        })
    }

    /// What a cast leaves of one collider excuses the next too, so that it can slide from tile to tile.
    #[inline(never)]
    fn departure(
        &self,
        start: Probe,
        filter: Filter,
        add: impl Fn(&mut Departure, &Collider),
    ) -> Departure {
        let mut departure = Departure::default();
        self.for_each_near(start, filter, |_, other| add(&mut departure, other));
        departure
    }

    fn along_motion<'a>(
        &'a self,
        pose: &'a Pose,
        motion: Vector,
        shape: ShapeRef<'a>,
        filter: Filter<'a>,
        options: &'a Options,
    ) -> ColliderQuery<'a, impl Fn(&Collider) -> Option<ShapeHit>> {
        let probe = probe_around(pose, shape, options.tolerance()).swept(motion);
        let departure = options.ignores_leaving().then(|| {
            let start = probe_around(
                pose,
                shape,
                Departure::query_margin(pose.translation.vector, options),
            );
            self.departure(start, filter, |departure, other| {
                departure.add_shape((pose, shape), motion, other.posed(), options)
            })
        });
        let test = move |other: &Collider| match &departure {
            None => query::shapecast(pose, motion, shape, &other.pose, &other.shape, options),
            Some(departure) => departure.shapecast((pose, shape), motion, other.posed(), options),
        };
        ColliderQuery { world: self, probe, filter, test }
    }
}

#[inline]
fn ray_probe(ray: &Ray, options: &Options) -> Probe {
    Probe::from(ray).expanded(options.tolerance())
}

impl<T, F: Fn(&Collider) -> Option<T>> ColliderQuery<'_, F> {
    pub(super) fn first(&self, fraction: impl Fn(&T) -> f32) -> Option<Hit<T>> {
        let (broad_phase, mut best) = (&self.world.broad_phase, Best::up_to(1.0));
        for slot in broad_phase.unbounded() {
            best.offer(self.hit(slot), &fraction);
        }
        let cap = best.key;
        broad_phase
            .tree
            .closest(self.probe, cap, |slot, _| Some(best.offer(self.hit(slot), &fraction)));
        best.hit
    }

    fn in_order(&self, fraction: impl Fn(&T) -> f32, hits: &mut Vec<Hit<T>>) {
        hits.clear();
        self.for_each(|hit| hits.push(hit));
        hits.sort_unstable_by(|a, b| {
            fraction(a).total_cmp(&fraction(b)).then(a.collider.cmp(&b.collider))
        });
    }
}
