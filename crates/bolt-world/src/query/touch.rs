//! What a shape at rest touches, how deeply, and the way out.

use bolt_bvh::Probe;
use bolt_core::internal::{DVec, Pair};
use bolt_core::{Contact, Pose};
use bolt_mesh::ShapeRef;
use bolt_mesh::internal::{
    Placement, contact_bounds, each_neighbor, free, group_contacts, group_manifolds,
};
use bolt_mesh::query::{self, Depenetration, Manifold, Options};

use super::{ColliderQuery, Hit, probe_around};
use crate::group::Group;
use crate::{Collider, Filter, Handle, World};

impl World {
    /// Some collider that a shape touches or overlaps.
    ///
    /// ```
    /// use bolt::prelude::*;
    /// use bolt::world::{Collider, Filter, World};
    ///
    /// let (mut world, ball) = (World::new(), Sphere::new(1.0)?);
    /// let rock = world.insert(Collider::new(&Pose::identity(), ball))?;
    ///
    /// let in_the_way = |x| world.overlap_any(&Pose::translation(x, 0.0, 0.0), &ball, Filter::new(), &Options::default());
    /// assert_eq!((in_the_way(1.5), in_the_way(2.5)), (Some(rock), None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn overlap_any<'a>(
        &self,
        pose: &Pose,
        shape: impl Into<ShapeRef<'a>>,
        filter: Filter,
        options: &Options,
    ) -> Option<Handle> {
        self.touching(pose, shape.into(), filter, options).any().map(|hit| hit.collider)
    }

    /// Replaces the contents of `handles` with every collider that a shape touches or overlaps, in
    /// the order of their insertion.
    ///
    /// ```
    /// use bolt::prelude::*;
    /// use bolt::world::{Collider, Filter, World};
    ///
    /// let (mut world, ball) = (World::new(), Sphere::new(1.0)?);
    /// let balls = world.insert_all([3.0, -4.0, 9.0].map(|x| Collider::new(&Pose::translation(x, 0.0, 0.0), ball)))?;
    ///
    /// let (blast, mut caught) = (Sphere::new(5.0)?, Vec::new());
    /// world.overlap_all(&Pose::identity(), &blast, Filter::new(), &Options::default(), &mut caught);
    /// assert_eq!(caught, balls[..2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn overlap_all<'a>(
        &self,
        pose: &Pose,
        shape: impl Into<ShapeRef<'a>>,
        filter: Filter,
        options: &Options,
        handles: &mut Vec<Handle>,
    ) {
        handles.clear();
        self.touching(pose, shape.into(), filter, options)
            .for_each(|hit| handles.push(hit.collider));
        handles.sort_unstable();
    }

    /// The deepest of a shape's [`contacts`](World::contacts).
    ///
    /// ```
    /// use bolt::prelude::*;
    /// use bolt::world::{Collider, Filter, World};
    ///
    /// let (mut world, ball) = (World::new(), Sphere::new(1.0)?);
    /// let balls = world.insert_all([1.75, -1.5].map(|x| Collider::new(&Pose::translation(x, 0.0, 0.0), ball)))?;
    ///
    /// let deepest = world.contact(&Pose::identity(), &ball, Filter::new(), &Options::default()).unwrap();
    /// assert_eq!((deepest.collider, deepest.depth), (balls[1], 0.5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn contact<'a>(
        &self,
        pose: &Pose,
        shape: impl Into<ShapeRef<'a>>,
        filter: Filter,
        options: &Options,
    ) -> Option<Hit<Contact>> {
        let (shape, mut deepest) = (shape.into(), None::<Hit<Contact>>);
        let rank = |hit: &Hit<Contact>| (-hit.depth, hit.collider, hit.child_a, hit.child_b);
        self.for_each_group(predicting(pose, shape, options), filter, |handles, group| {
            let mut offer = |index: usize, detail| {
                let hit = Hit { collider: handles[index], detail };
                if deepest.as_ref().is_none_or(|deepest| rank(&hit) < rank(deepest)) {
                    deepest = Some(hit);
                }
            };
            if let [(pose_b, b)] = *group {
                if let Some(found) = query::contact(pose, shape, pose_b, b, options) {
                    offer(0, found);
                }
            } else {
                group_contacts((pose, shape), group, options, &mut offer);
            }
        });
        deepest
    }

    /// Replaces the contents of `contacts` with one for each pair of children that touch, or are
    /// within the prediction distance. They are ordered by collider, A's child and B's child. The
    /// seams between [static](Collider::with_static) colliders give no normals of their own.
    ///
    /// ```
    /// use bolt::prelude::*;
    /// use bolt::world::{Collider, Filter, World};
    ///
    /// let (mut world, ball) = (World::new(), Sphere::new(1.0)?);
    /// world.insert_all([-1.5, 1.75].map(|x| Collider::new(&Pose::translation(x, 0.0, 0.0), ball)))?;
    ///
    /// let mut contacts = Vec::new();
    /// world.contacts(&Pose::identity(), &ball, Filter::new(), &Options::default(), &mut contacts);
    /// assert_eq!(contacts.iter().map(|contact| contact.depth).collect::<Vec<_>>(), [0.5, 0.25]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn contacts<'a>(
        &self,
        pose: &Pose,
        shape: impl Into<ShapeRef<'a>>,
        filter: Filter,
        options: &Options,
        contacts: &mut Vec<Hit<Contact>>,
    ) {
        let shape = shape.into();
        contacts.clear();
        self.for_each_group(predicting(pose, shape, options), filter, |handles, group| {
            let mut keep =
                |index: usize, detail| contacts.push(Hit { collider: handles[index], detail });
            group_contacts((pose, shape), group, options, &mut keep);
        });
        contacts.sort_unstable_by_key(|hit| (hit.collider, hit.child_a, hit.child_b));
    }

    /// As [`contacts`](World::contacts), with the points that a solver needs to rest a shape on.
    ///
    /// ```
    /// use bolt::prelude::*;
    /// use bolt::world::{Collider, Filter, World};
    ///
    /// let (mut world, cube) = (World::new(), Cuboid::new(Vector::repeat(1.0))?);
    /// let below = world.insert(Collider::new(&Pose::identity(), cube))?;
    ///
    /// let (above, mut manifolds) = (Pose::translation(0.25, 1.0, 0.0), Vec::new());
    /// world.manifolds(&above, &cube, Filter::new(), &Options::default(), &mut manifolds);
    /// assert_eq!((manifolds[0].collider, manifolds[0].points().len()), (below, 4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn manifolds<'a>(
        &self,
        pose: &Pose,
        shape: impl Into<ShapeRef<'a>>,
        filter: Filter,
        options: &Options,
        manifolds: &mut Vec<Hit<Manifold>>,
    ) {
        let shape = shape.into();
        manifolds.clear();
        self.for_each_group(predicting(pose, shape, options), filter, |handles, group| {
            let mut keep =
                |index: usize, detail| manifolds.push(Hit { collider: handles[index], detail });
            group_manifolds((pose, shape), group, options, &mut keep);
        });
        manifolds.sort_unstable_by_key(|hit| (hit.collider, hit.child_a, hit.child_b));
    }

    /// A short translation, no longer than `max_move`, that frees a shape from every collider at
    /// once. It never pushes along the seams between them. See [`query::depenetration`].
    ///
    /// ```
    /// use bolt::prelude::*;
    /// use bolt::query::Depenetration;
    /// use bolt::world::{Collider, Filter, World};
    ///
    /// let (mut world, cube) = (World::new(), Cuboid::new(Vector::repeat(1.0))?);
    /// world.insert_all((-3..=3).map(|x| Collider::new(&Pose::translation(x as f32, 0.0, 0.0), cube)))?;
    ///
    /// let sunk = Pose::translation(0.05, 0.8, 0.0);
    /// let found = world.depenetration(&sunk, &cube, 1.0, Filter::new(), &Options::default());
    /// assert!(matches!(found, Depenetration::Move(push) if (push - Vector::y() * 0.2).norm() < 1e-3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn depenetration<'a>(
        &self,
        pose: &Pose,
        shape: impl Into<ShapeRef<'a>>,
        max_move: f32,
        filter: Filter,
        options: &Options,
    ) -> Depenetration {
        let (shape, tolerance) = (shape.into(), options.tolerance());
        // Twice the tolerance covers the clearance that an escape leaves.
        let bounds = contact_bounds(pose, shape, 2.0 * tolerance);
        let neighbors = |shift: DVec, query_margin: f64, visit: &mut dyn FnMut(&Pair) -> bool| {
            let rounding = f32::EPSILON as f64 * shift.length();
            let around =
                bounds.translated(shift.to_vector()).expanded((query_margin + rounding) as f32);
            let mut is_done = false;
            self.for_each_near(&around, filter, |_, other| {
                is_done = is_done
                    || each_neighbor(
                        (pose, shape),
                        other.posed(),
                        (shift, query_margin),
                        tolerance,
                        visit,
                    );
            });
        };
        free(self.overlap_any(pose, shape, filter, options).is_some(), pose, max_move, &neighbors)
    }

    /// Offers each collider near the probe alone, but the static ones together.
    fn for_each_group(
        &self,
        probe: Probe,
        filter: Filter,
        mut visit: impl FnMut(&[Handle], &[Placement]),
    ) {
        let mut statics = None;
        self.for_each_near(probe, filter, |handle, collider| match collider.is_static {
            true => statics.get_or_insert_with(Group::new).add(handle),
            false => visit(&[handle], &[collider.posed()]),
        });
        if let Some(statics) = statics {
            statics.ask(&self.store, visit);
        }
    }

    fn touching<'a>(
        &'a self,
        pose: &'a Pose,
        shape: ShapeRef<'a>,
        filter: Filter<'a>,
        options: &'a Options,
    ) -> ColliderQuery<'a, impl Fn(&Collider) -> Option<()>> {
        let test = move |other: &Collider| {
            query::overlap(pose, shape, &other.pose, &other.shape, options).then_some(())
        };
        ColliderQuery {
            world: self,
            probe: probe_around(pose, shape, options.tolerance()),
            filter,
            test,
        }
    }
}

fn predicting(pose: &Pose, shape: ShapeRef, options: &Options) -> Probe {
    probe_around(pose, shape, options.tolerance() + options.prediction())
}
