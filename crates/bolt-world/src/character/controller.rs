//! The character controller's state, and the order of a frame.

use bolt_core::internal::{DVec, Frame, MAX_LENGTH};
use bolt_core::{Point, Pose, Vector};

use super::error::{check_number, check_vector};

use super::platform::frame_of;
use super::scene::Scene;
use super::settings::Rules;
use super::travel::Flight;
use super::walker::{Footing, Walker};
use super::{CharacterError, CharacterSettings, Touch};
use crate::{Filter, World};

/// Keeps a frame's move, at any allowed speed and gravity, within what `f32` bounds can hold.
const LONGEST_FRAME: f32 = 1e3;

/// Room for more touches than all but the rarest frame makes, so that frames do not allocate.
const USUAL_TOUCHES: usize = 32;

/// An upright capsule that walks, climbs steps, slides, jumps and falls in a [`World`].
///
/// It is not itself a collider, and it never changes the world.
///
/// ```
/// use bolt::prelude::*;
/// use bolt::world::{Character, CharacterSettings, Collider, Filter, World};
///
/// let mut world = World::new();
/// world.insert(Collider::new(&Pose::identity(), HalfSpace::new(Vector::y())?))?;
/// let step = world.insert(Collider::new(&Pose::translation(3.0, 0.0, 0.0), Cuboid::new(Vector::new(4.0, 0.6, 4.0))?))?;
///
/// let mut hero = Character::new(Point::origin(), &CharacterSettings::default())?;
/// for _ in 0..60 {
///     hero.update(&world, Vector::x() * 3.0, 1.0 / 60.0, Filter::new())?;
/// }
/// assert!((hero.position() - Point::new(3.0, 0.3, 0.0)).norm() < 1e-3);
/// assert_eq!(hero.ground().unwrap().collider, step);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Character {
    settings: CharacterSettings,
    rules: Rules,
    /// In `f64`, since an `f32` far from the origin would round away a short frame's move.
    feet: DVec,
    momentum: DVec,
    footing: Option<Footing>,
    /// Where the ground stood when the last frame ended.
    ground_frame: Option<Frame>,
    was_just_placed: bool,
    is_stuck: bool,
    is_wedged: bool,
    velocity: DVec,
    turn: f64,
    touches: Vec<Touch>,
}

impl Character {
    /// A character whose lowest point is at `position`. Its first update frees it from whatever it
    /// overlaps there.
    ///
    /// # Errors
    /// If the position is not finite, or a setting is out of its range.
    pub fn new(position: Point, settings: &CharacterSettings) -> Result<Self, CharacterError> {
        Ok(Self {
            settings: *settings,
            rules: Rules::new(settings)?,
            feet: check_vector("position", position.coords)?,
            momentum: DVec::ZERO,
            footing: None,
            ground_frame: None,
            was_just_placed: true,
            is_stuck: false,
            is_wedged: false,
            velocity: DVec::ZERO,
            turn: 0.0,
            touches: Vec::with_capacity(USUAL_TOUCHES),
        })
    }

    /// Moves for `seconds` at `velocity`, on top of gravity, jumps and the motion of the ground.
    /// Call it once a frame, after the colliders have moved.
    ///
    /// Slopes and stairs keep the speed across up. A part along up flies or swims.
    ///
    /// # Errors
    /// If the velocity is not finite, or the time is negative or over 1,000 seconds.
    pub fn update(
        &mut self,
        world: &World,
        velocity: Vector,
        seconds: f32,
        filter: Filter,
    ) -> Result<(), CharacterError> {
        let velocity = check_vector("velocity", velocity)?;
        let seconds = check_number("time step", seconds, 0.0..=LONGEST_FRAME)?;
        self.touches.clear();
        let (rules, start) = (&self.rules, self.feet);
        let scene = Scene::new(world, filter, rules.body);
        let mut walker =
            Walker { scene, rules, feet: start, footing: self.footing, touches: &mut self.touches };

        let ride = self.ground_frame.and_then(|before| walker.ride(&before)).unwrap_or_default();
        self.is_stuck = !walker.recover(self.was_just_placed);
        if seconds > 0.0 {
            Flight { momentum: self.momentum, is_wedged: self.is_wedged } =
                walker.travel(velocity, self.momentum, seconds);
            if walker.footing.is_none() {
                self.momentum = self.momentum + ride.shift * (1.0 / seconds);
            }
            self.velocity = (walker.feet - start) * (1.0 / seconds);
        }

        (self.feet, self.footing) = (walker.feet, walker.footing);
        self.ground_frame = self.footing.and_then(|footing| frame_of(world, &footing.touch));
        (self.turn, self.was_just_placed) = (ride.turn, false);
        keep_latest_of_each(&mut self.touches);
        Ok(())
    }

    /// Sets the momentum along up. It works in the air too: check [`Character::is_supported`] first.
    ///
    /// # Errors
    /// If the speed is not finite.
    pub fn jump(&mut self, speed: f32) -> Result<(), CharacterError> {
        let speed = check_number("jump speed", speed, -MAX_LENGTH..=MAX_LENGTH)?;
        self.momentum = self.rules.body.level(self.momentum) + self.rules.body.up * speed;
        Ok(())
    }

    /// The position of the capsule's lowest point.
    pub fn position(&self) -> Point {
        self.feet.to_point()
    }

    /// Puts the character elsewhere, with no ground and no momentum.
    ///
    /// # Errors
    /// If the position is not finite.
    pub fn teleport(&mut self, position: Point) -> Result<(), CharacterError> {
        *self = Self::new(position, &self.settings)?;
        Ok(())
    }

    /// The pose that turns a [`Capsule`](bolt_core::Capsule) upright and puts it where the character is.
    pub fn pose(&self) -> Pose {
        self.rules.body.at(self.feet).frame.to_pose()
    }

    /// What it stands on, unless it is in the air or sliding down something steep.
    pub fn ground(&self) -> Option<&Touch> {
        self.footing.as_ref().map(|footing| &footing.touch)
    }

    /// Whether it is on the ground, or held up between slopes that are too steep to stand on. A game
    /// that allows jumps whenever this is true lets players out of pits.
    pub fn is_supported(&self) -> bool {
        self.footing.is_some() || self.is_wedged
    }

    /// What it touched in the last update, in order, with each child of a collider once for each kind.
    pub fn touches(&self) -> &[Touch] {
        &self.touches
    }

    /// How fast it really moved in the last update.
    pub fn velocity(&self) -> Vector {
        self.velocity.to_vector()
    }

    /// The velocity that it has from gravity, jumps and the platform that it left. Ground ends it.
    pub fn momentum(&self) -> Vector {
        self.momentum.to_vector()
    }

    /// Replaces the momentum, as a blast or a jump pad does. To leave the ground it must point upward.
    ///
    /// # Errors
    /// If it is not finite.
    pub fn set_momentum(&mut self, momentum: Vector) -> Result<(), CharacterError> {
        self.momentum = check_vector("momentum", momentum)?;
        Ok(())
    }

    /// How far the ground turned it in the last update, in radians counterclockwise about up. Add
    /// it to the direction that the character faces.
    pub fn turn(&self) -> f32 {
        self.turn as f32
    }

    /// Whether the last update could not free it: it is crushed or buried.
    pub fn is_stuck(&self) -> bool {
        self.is_stuck
    }

    /// Whether a capsule of this height would fit where the character stands.
    ///
    /// # Errors
    /// If the height is under twice the radius, or not finite.
    pub fn has_room(
        &self,
        world: &World,
        height: f32,
        filter: Filter,
    ) -> Result<bool, CharacterError> {
        let body = Rules::new(&self.settings.with_height(height))?.body;
        Ok(Scene::new(world, filter, body).deepest(self.feet, |_| true).is_none())
    }

    /// Its settings.
    pub fn settings(&self) -> &CharacterSettings {
        &self.settings
    }

    /// Replaces its settings, as for a crouch or a new up. Its lowest point stays where it is.
    ///
    /// # Errors
    /// If a setting is out of its range.
    pub fn set_settings(&mut self, settings: &CharacterSettings) -> Result<(), CharacterError> {
        (self.rules, self.settings) = (Rules::new(settings)?, *settings);
        Ok(())
    }
}

fn keep_latest_of_each(touches: &mut Vec<Touch>) {
    let key = |touch: &Touch| (touch.collider, touch.child, touch.kind);
    for index in (0..touches.len()).rev() {
        if touches[index + 1..].iter().any(|later| key(later) == key(&touches[index])) {
            touches.remove(index);
        }
    }
}
