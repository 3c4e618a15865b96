//! The ground under a capsule and its push out of walls, for callers who move it themselves.

use bolt_core::internal::results::Motion;
use bolt_core::internal::{ConvexProxy, DVec, MAX_LENGTH};
use bolt_core::{Capsule, ChildId, Point, Vector};

use super::CharacterError;
use super::body::Body;
use super::error::{check_number, check_up};
use super::planes::{MAX_CONTACTS, Planes};
use super::scene::{Contact, Scene, attribute};
use crate::{Filter, Handle, World};

/// The share of the capsule's radius that must be open around a contact for it to be on the surface.
const OPEN_SPACE: f64 = 1.0 / 8.0;

/// An obstacle that opens toward the ground by less than this grade is not left by moving along it.
const MIN_OPENING: f64 = 0.05;

/// What [`World::collide_capsule`] counts as ground.
///
/// ```
/// use bolt::world::GroundOptions;
///
/// let cautious = GroundOptions::default().with_walkable_alignment(0.7).with_sunk_share(0.2);
/// assert_eq!(cautious.sunk_share(), 0.2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroundOptions {
    walkable_alignment: f32,
    hover_distance: f32,
    sunk_share: f32,
    rising_distance: f32,
}

impl GroundOptions {
    /// The default options, for use in constants.
    pub const fn new() -> Self {
        Self {
            walkable_alignment: 0.5,
            hover_distance: 0.2,
            sunk_share: 0.6,
            rising_distance: 0.05,
        }
    }

    /// Ground has a normal whose dot product with up exceeds this. The default is 0.5, or 60°.
    #[must_use]
    pub const fn with_walkable_alignment(self, walkable_alignment: f32) -> Self {
        Self { walkable_alignment, ..self }
    }

    /// Ground is found when the capsule hovers up to this far above it. The default is 0.2.
    #[must_use]
    pub const fn with_hover_distance(self, hover_distance: f32) -> Self {
        Self { hover_distance, ..self }
    }

    /// Ground is found when the capsule is sunk in it by up to this share of its height from tip to
    /// tip. The default is 0.6.
    #[must_use]
    pub const fn with_sunk_share(self, sunk_share: f32) -> Self {
        Self { sunk_share, ..self }
    }

    /// A capsule that moves upward finds ground only when sunk by up to this distance instead. The
    /// default is 0.05.
    #[must_use]
    pub const fn with_rising_distance(self, rising_distance: f32) -> Self {
        Self { rising_distance, ..self }
    }

    /// See [`GroundOptions::with_walkable_alignment`].
    pub fn walkable_alignment(&self) -> f32 {
        self.walkable_alignment
    }

    /// See [`GroundOptions::with_hover_distance`].
    pub fn hover_distance(&self) -> f32 {
        self.hover_distance
    }

    /// See [`GroundOptions::with_sunk_share`].
    pub fn sunk_share(&self) -> f32 {
        self.sunk_share
    }

    /// See [`GroundOptions::with_rising_distance`].
    pub fn rising_distance(&self) -> f32 {
        self.rising_distance
    }
}

impl Default for GroundOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// Walkable ground that a capsule can rest on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// The move along up that rests the pushed capsule on it: positive if it is sunk, negative if
    /// it hovers.
    pub distance: f32,
    /// Where the capsule then touches it.
    pub point: Point,
    /// The unit normal there.
    pub normal: Vector,
    /// The collider.
    pub collider: Handle,
    /// Its child or triangle, if it has such.
    pub child: Option<ChildId>,
    /// That triangle's attribute, if it is of a mesh that has them.
    pub attribute: Option<u32>,
}

/// What [`World::collide_capsule`] finds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CapsuleCollision {
    /// The highest ground within reach.
    pub ground: Option<Ground>,
    /// The move out of all steep geometry at once, whether or not there is ground.
    pub push: Vector,
}

impl World {
    /// The ground under an upright capsule at `center`, and its push out of steep geometry. Making
    /// both moves leaves it free. Nothing is swept: [`Character`](crate::Character) does that.
    ///
    /// ```
    /// use bolt::prelude::*;
    /// use bolt::world::{Collider, Filter, GroundOptions, World};
    ///
    /// let mut world = World::new();
    /// world.insert(Collider::new(&Pose::identity(), HalfSpace::new(Vector::y())?))?;
    /// world.insert(Collider::new(&Pose::translation(5.25, 0.0, 0.0), Cuboid::new(Vector::repeat(10.0))?))?;
    ///
    /// let (body, center) = (Capsule::new(0.5, 1.0)?, Point::new(0.0, 0.75, 0.0));
    /// let found = world.collide_capsule(center, &body, Vector::y(), Vector::zeros(), Filter::new(), &GroundOptions::default())?;
    /// assert_eq!((found.ground.unwrap().distance, found.push), (0.25, Vector::x() * -0.25));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If up is zero or not finite, or an option is negative or not finite.
    pub fn collide_capsule(
        &self,
        center: Point,
        capsule: &Capsule,
        up: Vector,
        velocity: Vector,
        filter: Filter,
        options: &GroundOptions,
    ) -> Result<CapsuleCollision, CharacterError> {
        let (up, velocity, proxy) = (check_up(up)?, DVec::from(velocity), ConvexProxy::of(capsule));
        let (radius, height) = (proxy.radius as f64, 2.0 * proxy.bounding_radius() as f64);
        let length = |name, value| check_number(name, value, 0.0..=MAX_LENGTH);
        let sunk = length("sunk share", options.sunk_share)? * height;
        let rising = length("rising distance", options.rising_distance)?;
        let search = GroundSearch {
            scene: Scene::new(self, filter, Body::capsule(up, radius, height, 0.0)),
            velocity,
            alignment: check_number("walkable alignment", options.walkable_alignment, 0.0..=1.0)?,
            above: if velocity.dot(up) > 0.0 { rising } else { sunk },
            below: length("hover distance", options.hover_distance)?,
        };
        Ok(search.resolve(DVec::from(center) - up * (0.5 * height)))
    }
}

struct GroundSearch<'a> {
    scene: Scene<'a>,
    velocity: DVec,
    alignment: f64,
    /// How far the capsule may move each way to rest.
    above: f64,
    below: f64,
}

impl GroundSearch<'_> {
    /// A push changes the ground and the ground changes the push, so they take turns.
    fn resolve(&self, start: DVec) -> CapsuleCollision {
        let (mut planes, mut feet) = (Planes::new(start), start);
        let mut ground = self.ground(feet);
        for _ in 0..MAX_CONTACTS {
            let Some((normal, depth)) = self.obstacle(feet, ground) else { break };
            planes.add(normal, feet + normal * (depth / normal.length_squared()));
            let is_near = |place: &DVec| (*place - start).length() <= 4.0 * self.scene.body.height;
            let Some(place) = planes.nearest().filter(is_near) else { break };
            (feet, ground) = (place, self.ground(place));
        }
        let ground = ground.map(|(distance, contact)| Ground {
            distance: distance as f32,
            point: contact.point.to_point(),
            normal: contact.normal.to_vector(),
            collider: contact.part.0,
            child: contact.part.1,
            attribute: attribute(self.scene.world, contact.part),
        });
        CapsuleCollision { ground, push: (feet - start).to_vector() }
    }

    /// The move along up that rests the capsule on the highest ground, and that ground.
    fn ground(&self, feet: DVec) -> Option<(f64, Contact)> {
        let up = self.scene.body.up;
        let drop = Motion::new(up * -(self.above + self.below))?;
        let stop = self.scene.sweep(feet + up * self.above, drop, |stop| {
            stop.first_separation >= 0.0
                && self.is_walkable(&stop.contact)
                && self.is_exposed(&stop.contact)
        })?;
        let overshoot = -stop.contact.separation / stop.contact.normal.dot(up);
        Some((self.above - stop.distance + overshoot, stop.contact))
    }

    /// The depth of the worst overlap, and how much of it a push in each direction undoes.
    fn obstacle(&self, feet: DVec, ground: Option<(f64, Contact)>) -> Option<(DVec, f64)> {
        let in_the_air = || self.deepest(feet).map(|contact| (contact.normal, -contact.separation));
        let Some((distance, ground)) = ground else { return in_the_air() };
        let up = self.scene.body.up;
        let at_rest = self.deepest(feet + up * distance).and_then(|contact| {
            // A resting capsule rises and sinks with the ground as it is pushed.
            let normal =
                contact.normal - ground.normal * (contact.normal.dot(up) / ground.normal.dot(up));
            (normal.length() >= MIN_OPENING).then_some((normal, -contact.separation))
        });
        // A caller may leave a hovering capsule where it is.
        at_rest.or_else(|| (distance < -self.scene.body.slack()).then(in_the_air)?)
    }

    /// Ground does not push, unless it is a slope that a rising capsule would otherwise run through.
    fn deepest(&self, feet: DVec) -> Option<Contact> {
        self.scene.deepest(feet, |contact| {
            let is_run_into = self.velocity.dot(self.scene.body.up) > 0.0
                && self.velocity.dot(contact.normal) < 0.0;
            (is_run_into || !self.is_walkable(contact)) && self.is_exposed(contact)
        })
    }

    fn is_walkable(&self, contact: &Contact) -> bool {
        contact.normal.dot(self.scene.body.up) > self.alignment
    }

    /// Since these searches skip some parts, they can meet the hidden edge of a seam. A small ball
    /// that touches such an edge along its normal cuts into the part on the seam's other side.
    fn is_exposed(&self, contact: &Contact) -> bool {
        let (up, radius) = (self.scene.body.up, OPEN_SPACE * self.scene.body.radius);
        let ball = self.scene.for_capsule(radius, 2.0 * radius);
        let feet = contact.point + (contact.normal - up) * radius;
        ball.deepest(feet, |other| other.part != contact.part).is_none()
    }
}
