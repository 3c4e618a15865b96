//! The character controller, as a game sees it.

use bolt_core::internal::results::Motion;
use bolt_core::internal::{DVec, MAX_LENGTH};
use bolt_core::{Convex, Point, Pose, Rotation, Vector};

use super::error::{check_number, check_rotation, check_vector};
use super::recover::Recovery;
use super::response::Hook;
use super::scene::{Contact, Judge, Scene};
use super::settings::Rules;
use super::walker::Walker;
use super::{CharacterError, CharacterSettings, CharacterState, Response, Touch};
use crate::{Collider, Filter, World};

/// Keeps a frame's move, at any allowed speed and gravity, within what `f32` bounds can hold.
const LONGEST_FRAME: f32 = 1e3;

/// Room for more touches than all but the rarest frame makes, so that frames do not allocate.
const USUAL_TOUCHES: usize = 32;

/// A capsule, or any convex body, that walks, climbs steps, slides, jumps and falls in a [`World`].
///
/// It is not itself a [collider](Self::collider), and it never changes the world.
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
    shape: Convex,
    /// Whether the game gave the shape, and not the settings.
    pub(super) has_own_shape: bool,
    rules: Rules,
    state: CharacterState,
    pub(super) touches: Vec<Touch>,
}

impl Character {
    /// A character whose lowest point is at `position`. Its first update frees it from whatever it
    /// overlaps there.
    ///
    /// # Errors
    /// If the position is not finite, or a setting is out of its range.
    pub fn new(position: Point, settings: &CharacterSettings) -> Result<Self, CharacterError> {
        let shape = settings.shape()?;
        Ok(Self {
            settings: *settings,
            rules: Rules::new(settings, (&shape, false), &Rotation::identity())?,
            shape,
            has_own_shape: false,
            state: CharacterState::at(check_vector("position", position.coords)?),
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
        self.step(world, velocity, seconds, filter, None)
    }

    /// As [`update`](Self::update), with a hook that decides about each contact.
    ///
    /// The hook also hears of contacts that come to nothing, in no fixed order, so it should only
    /// answer. [`touches`](Self::touches) lists those that happened.
    ///
    /// ```
    /// use bolt::prelude::*;
    /// use bolt::world::{Character, CharacterSettings, Collider, Filter, Response, Touch, World};
    ///
    /// let mut world = World::new();
    /// let shelf = world.insert(Collider::new(&Pose::translation(0.0, 1.95, 0.0), Cuboid::new(Vector::new(4.0, 0.1, 4.0))?))?;
    /// let hook = |touch: &Touch| if touch.collider == shelf { Response::OneWay } else { Response::Block };
    ///
    /// let mut hero = Character::new(Point::origin(), &CharacterSettings::default())?;
    /// hero.jump(7.0)?;
    /// for _ in 0..90 {
    ///     hero.update_with(&world, Vector::zeros(), 1.0 / 60.0, Filter::new(), hook)?;
    /// }
    /// assert_eq!(hero.ground().unwrap().collider, shelf);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`update`](Self::update).
    pub fn update_with(
        &mut self,
        world: &World,
        velocity: Vector,
        seconds: f32,
        filter: Filter,
        hook: impl Fn(&Touch) -> Response,
    ) -> Result<(), CharacterError> {
        self.step(world, velocity, seconds, filter, Some(&hook))
    }

    fn step(
        &mut self,
        world: &World,
        velocity: Vector,
        seconds: f32,
        filter: Filter,
        respond: Option<&dyn Fn(&Touch) -> Response>,
    ) -> Result<(), CharacterError> {
        let velocity = check_vector("velocity", velocity)?;
        let seconds = check_number("time step", seconds, 0.0..=LONGEST_FRAME)?;
        let Self { shape, rules, state, touches, .. } = self;
        let hook = respond.map(|respond| Hook { respond, world, rules, heading: velocity });
        let judge = hook.map(|hook| move |contact: &Contact, gap| hook.judge(contact, gap));
        let scene = Scene {
            judge: judge.as_ref().map(|judge| judge as &Judge),
            ..Scene::new(world, filter, (rules.body, shape.inflated_proxy()))
        };
        touches.clear();
        let (feet, footing) = (state.feet, state.footing);
        Walker { scene, rules, ride: None, feet, leap: DVec::ZERO, footing, touches }
            .run_frame(state, velocity, seconds);
        keep_latest_of_each(touches);
        Ok(())
    }

    /// Sets the momentum along up. It works in the air too: check [`Character::is_supported`] first.
    ///
    /// # Errors
    /// If the speed is not finite.
    pub fn jump(&mut self, speed: f32) -> Result<(), CharacterError> {
        let speed = check_number("jump speed", speed, -MAX_LENGTH..=MAX_LENGTH)?;
        self.state.momentum =
            self.rules.body.level(self.state.momentum) + self.rules.body.up * speed;
        Ok(())
    }

    /// The position of the body's lowest point.
    pub fn position(&self) -> Point {
        self.state.feet.to_point()
    }

    /// Puts the character elsewhere, with no ground and no momentum.
    ///
    /// # Errors
    /// If the position is not finite.
    pub fn teleport(&mut self, position: Point) -> Result<(), CharacterError> {
        let state = CharacterState::at(check_vector("position", position.coords)?);
        self.state = CharacterState { rotation: self.state.rotation, ..state };
        self.touches = Vec::with_capacity(USUAL_TOUCHES);
        Ok(())
    }

    /// Puts the character elsewhere with its momentum and its ground, as a portal or a server's
    /// correction does. The next update frees it from whatever it overlaps there.
    ///
    /// # Errors
    /// If the position is not finite.
    pub fn set_position(&mut self, position: Point) -> Result<(), CharacterError> {
        self.state.feet = check_vector("position", position.coords)?;
        (self.state.was_just_placed, self.state.recovery) = (true, Recovery::Free);
        Ok(())
    }

    /// The pose that turns its [`shape`](Self::shape) upright and puts it where the character is.
    pub fn pose(&self) -> Pose {
        self.rules.body.frame_at(self.state.feet).to_pose()
    }

    /// What it stands on, unless it is in the air or sliding down something steep.
    pub fn ground(&self) -> Option<&Touch> {
        self.state.footing.as_ref().map(|footing| &footing.touch)
    }

    /// How fast its ground moved under it in the last update. It is zero in the air, and in the
    /// update that brings it onto another platform.
    pub fn ground_velocity(&self) -> Vector {
        let carrier = self.state.footing.and(self.state.carrier);
        carrier.map_or(Vector::zeros(), |carrier| carrier.velocity().to_vector())
    }

    /// How fast it fell onto the ground, if it landed in the last update. On the platform that it
    /// jumped from, that is relative to the platform.
    pub fn landing_speed(&self) -> Option<f32> {
        self.state.landing_speed
    }

    /// Whether it is on the ground, or held up between slopes that are too steep to stand on. A game
    /// that allows jumps whenever this is true lets players out of pits.
    pub fn is_supported(&self) -> bool {
        self.state.footing.is_some() || self.state.is_wedged
    }

    /// What it touched in the last update, in order, with each child of a collider once for each kind.
    pub fn touches(&self) -> &[Touch] {
        &self.touches
    }

    /// How fast it really moved in the last update. Being put in a free place, as at a spawn point, does
    /// not count.
    pub fn velocity(&self) -> Vector {
        self.state.velocity.into()
    }

    /// The velocity that it has from gravity, jumps, knocks and the platform that it left. Ground
    /// brakes a knock, and ends the rest at once.
    pub fn momentum(&self) -> Vector {
        (self.state.momentum + self.state.skid).to_vector()
    }

    /// Replaces the momentum, as a blast or a jump pad does. To leave the ground it must point upward.
    ///
    /// # Errors
    /// If it is not finite.
    pub fn set_momentum(&mut self, momentum: Vector) -> Result<(), CharacterError> {
        self.state.momentum = check_vector("momentum", momentum)?;
        self.state.skid = DVec::ZERO;
        Ok(())
    }

    /// Adds to the momentum, as a blow does. The part across up works on the ground too, where it
    /// dies away by the [braking](CharacterSettings::with_braking).
    ///
    /// # Errors
    /// If the velocity is not finite.
    #[doc(alias("knockback", "impulse"))]
    pub fn knock(&mut self, velocity: Vector) -> Result<(), CharacterError> {
        let velocity = check_vector("knock", velocity)?;
        let level = self.rules.body.level(velocity);
        self.state.skid = self.state.skid + level;
        self.state.momentum = self.state.momentum + (velocity - level);
        Ok(())
    }

    /// How far the ground turned it in the last update, in radians counterclockwise about up. Add
    /// it to the direction that the character faces.
    pub fn turn(&self) -> f32 {
        self.state.turn
    }

    /// Whether the last update could not free it: it is crushed or buried.
    pub fn is_stuck(&self) -> bool {
        self.state.recovery == Recovery::Stuck
    }

    /// Whether its body would fit where the character stands, if it had this height. A shape from
    /// [`set_shape`](Self::set_shape) is drawn out along up, and never shortened.
    ///
    /// # Errors
    /// If the height is not finite, or is under twice a capsule's radius.
    pub fn has_room(
        &self,
        world: &World,
        height: f32,
        filter: Filter,
    ) -> Result<bool, CharacterError> {
        let (shape, rules) = self.fit(&self.settings.with_height(height), self.own_shape())?;
        let (body, feet) = (rules.body, self.state.feet);
        let scene = Scene::new(world, filter, (body, shape.inflated_proxy()));
        let growth = Motion::new(body.up * (height as f64 - body.height))
            .filter(|_| self.has_own_shape && height as f64 > body.height);
        Ok(scene.deepest(feet, |_| true).is_none()
            && growth.is_none_or(|growth| scene.sweep(feet, growth, |_| true).is_none()))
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
        (self.shape, self.rules) = self.fit(settings, self.own_shape())?;
        self.settings = *settings;
        Ok(())
    }

    /// The shape of its body, which stands at [`pose`](Self::pose).
    pub fn shape(&self) -> &Convex {
        &self.shape
    }

    /// A collider of its body, through which queries and other characters meet it. Move that to
    /// [`pose`](Self::pose) after each update, and leave it out of the character's own filter.
    pub fn collider(&self) -> Collider {
        Collider::new(&self.pose(), self.shape.clone()).with_character(true)
    }

    /// Gives it any convex body, or with `None` that of its settings again. The shape keeps its own
    /// axes, and its origin is above [`position`](Self::position).
    ///
    /// # Errors
    /// If the shape has no thickness.
    pub fn set_shape(&mut self, shape: Option<Convex>) -> Result<(), CharacterError> {
        (self.shape, self.rules) = self.fit(&self.settings, shape.as_ref())?;
        self.has_own_shape = shape.is_some();
        Ok(())
    }

    /// See [`Character::set_rotation`].
    pub fn rotation(&self) -> Rotation {
        self.state.rotation
    }

    /// Turns its body from the way that it stood at first, as to face a box along a heading. The next
    /// update pushes it out of whatever that turns it into.
    ///
    /// # Errors
    /// If the rotation is not a unit quaternion.
    pub fn set_rotation(&mut self, rotation: &Rotation) -> Result<(), CharacterError> {
        self.turn_body(&check_rotation(rotation)?);
        Ok(())
    }

    /// All that an update changes, to roll back to or to send.
    pub fn state(&self) -> CharacterState {
        self.state
    }

    /// Takes up a state. With the same settings, shape and world, it goes on bit for bit as the
    /// character that had it.
    pub fn set_state(&mut self, state: &CharacterState) {
        self.turn_body(&state.rotation);
        self.state = *state;
        self.touches.clear();
    }

    fn turn_body(&mut self, rotation: &Rotation) {
        self.rules = Rules::new(&self.settings, (&self.shape, self.has_own_shape), rotation)
            .unwrap_or(self.rules);
        self.state.rotation = *rotation;
    }

    fn own_shape(&self) -> Option<&Convex> {
        self.has_own_shape.then_some(&self.shape)
    }

    fn fit(
        &self,
        settings: &CharacterSettings,
        own_shape: Option<&Convex>,
    ) -> Result<(Convex, Rules), CharacterError> {
        let usual = settings.shape()?;
        let shape = own_shape.map_or(usual, Convex::clone);
        let rules = Rules::new(settings, (&shape, own_shape.is_some()), &self.state.rotation)?;
        Ok((shape, rules))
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
