//! The calls that a program makes once a frame, for pairs and for contacts.

use bolt_mesh::query::Options;

use crate::{ContactPair, ContactPairs, Pairs, World};

impl World {
    /// Finds the colliders whose shapes touch or overlap, and whose [masks](crate::Collider::with_mask)
    /// allow it, unless both are [static](crate::Collider::with_static). Colliders that have not
    /// changed cost nothing.
    ///
    /// ```
    /// use bolt::prelude::*;
    /// use bolt::world::{Collider, World};
    ///
    /// let (mut world, ball) = (World::new(), Sphere::new(1.0)?);
    /// let trap = world.insert(Collider::new(&Pose::identity(), ball))?;
    /// let mouse = world.insert(Collider::new(&Pose::translation(1.5, 0.0, 0.0), ball))?;
    /// assert_eq!(world.update_pairs().began(), [[trap, mouse]]);
    ///
    /// world.remove(mouse);
    /// assert_eq!(world.update_pairs().ended(), [[trap, mouse]]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn update_pairs(&mut self) -> &Pairs {
        self.pairs.update(&self.store, &mut self.broad_phase, &self.pair_options);
        &self.pairs
    }

    /// What the last [`World::update_pairs`] found.
    pub fn pairs(&self) -> &Pairs {
        &self.pairs
    }

    /// Finds the [patches](bolt_mesh::query::patches) of all colliders that touch or are within the
    /// prediction distance, and whose [masks](crate::Collider::with_mask) allow it.
    ///
    /// The world keeps each pair's cache, and the [`Impulses`](crate::Impulses) of each point. A pair whose colliders
    /// have not changed costs nothing, unless `options` differ from the last call's. With the feature
    /// `parallel` it runs on rayon's current pool, with the same results at any thread count.
    ///
    /// ```
    /// use bolt::prelude::*;
    /// use bolt::world::{Collider, World};
    ///
    /// let (mut world, cube) = (World::new(), Cuboid::new(Vector::repeat(1.0))?);
    /// let floor = world.insert(Collider::new(&Pose::identity(), cube).with_static(true))?;
    /// let falling = world.insert(Collider::new(&Pose::translation(0.0, 1.01, 0.0), cube))?;
    ///
    /// let contacts = world.update_contacts(&Options::default().with_prediction(0.02));
    /// assert_eq!(contacts.began(), [[falling, floor]]);
    /// let patch = &contacts.get([falling, floor]).unwrap().patches()[0];
    /// assert_eq!((patch.normal, patch.points().len()), (Vector::y(), 4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn update_contacts(&mut self, options: &Options) -> &ContactPairs {
        self.contact_pairs.update(&self.store, &mut self.broad_phase, options);
        &self.contact_pairs
    }

    /// What the last [`World::update_contacts`] found.
    pub fn contact_pairs(&self) -> &ContactPairs {
        &self.contact_pairs
    }

    /// The pairs in the order of [`ContactPairs::iter`], for a solver to store its impulses in.
    /// [`Impulses`](crate::Impulses) has an example.
    pub fn contact_pairs_mut(&mut self) -> impl Iterator<Item = &mut ContactPair> {
        self.contact_pairs.graph.edges.touching_mut().map(|edge| &mut edge.state)
    }
}
