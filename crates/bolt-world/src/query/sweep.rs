//! A shape that moves and turns.

use bolt_bvh::Probe;
use bolt_contact::internal::sweep_parts;
use bolt_core::Point;
use bolt_core::internal::smaller;
use bolt_mesh::ShapeRef;
use bolt_mesh::internal::contact_bounds;
use bolt_mesh::query::{self, Options, Sweep, SweepHit};

use super::{ColliderQuery, Hit};
use crate::{Collider, Filter, World};

impl World {
    /// Where a shape that moves and turns first touches a collider. The colliders stand still.
    ///
    /// ```
    /// use bolt::prelude::*;
    /// use bolt::world::{Collider, Filter, World};
    ///
    /// let mut world = World::new();
    /// let ball = world.insert(Collider::new(&Pose::translation(0.0, 1.5, 0.0), Sphere::new(0.1)?))?;
    ///
    /// let blade = Cuboid::new(Vector::new(4.0, 0.01, 0.1))?;
    /// let swing = Sweep::new(&Pose::identity(), &Pose::rotation(Vector::z() * 3.0));
    /// let hit = world.time_of_impact(&swing, &blade, Filter::new(), &Options::default()).unwrap();
    /// assert!(hit.collider == ball && (hit.fraction - 0.5).abs() < 0.01);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("continuous collision detection", "CCD", "TOI"))]
    pub fn time_of_impact<'a>(
        &self,
        sweep: &Sweep,
        shape: impl Into<ShapeRef<'a>>,
        filter: Filter,
        options: &Options,
    ) -> Option<Hit<SweepHit>> {
        let (shape, (start, shift, angle)) = (shape.into(), sweep_parts(sweep)?);
        let bounds = contact_bounds(start, shape, options.tolerance());
        // A turn carries no point further than its arc, or than across its circle.
        let origin = Point::from(start.translation.vector);
        let corner = (origin - bounds.min()).sup(&(bounds.max() - origin));
        let swing = if angle > 0.0 { corner.norm() * smaller(angle as f32, 2.0) } else { 0.0 };
        let probe = Probe::from(&bounds).expanded(swing).swept(shift.to_vector());

        let test = |other: &Collider| {
            query::time_of_impact(
                sweep,
                shape,
                &Sweep::stationary(&other.pose),
                &other.shape,
                options,
            )
        };
        ColliderQuery { world: self, probe, filter, test }.first(|hit| hit.fraction)
    }
}
