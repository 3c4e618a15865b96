//! A character's size, and what it can walk on.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_3};

use bolt_core::internal::{DVec, MAX_LENGTH, larger, smaller};
use bolt_core::{Convex, Rotation, Vector};

use super::body::{Body, turned, upright};
use super::error::{check_number, check_up};
use super::{BodyKind, CharacterError};

/// Keeps the slack, a small share of the radius, a length that queries can resolve.
const MIN_RADIUS: f32 = 1e-6;

/// Lets a ramp that was built at exactly the slope limit count, however its normal was rounded.
const COSINE_ROUNDING: f64 = 1e-5;

/// The share of the radius by which a step that was built at exactly the limit may exceed it.
const STEP_ROUNDING: f64 = 1e-3;

/// Whatever the slope limit, a surface within about half a degree of upright carries nothing.
pub(super) const MIN_SUPPORT: f64 = 0.01;

/// A character's size, and what it can walk on. [`Character::new`](crate::Character::new) checks it.
///
/// ```
/// use bolt::prelude::*;
/// use bolt::world::CharacterSettings;
///
/// let robot = CharacterSettings::new(0.25, 1.2).with_up(Vector::z()).with_slope_limit(30f32.to_radians());
/// assert_eq!(robot.snap_distance(), robot.step_height());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CharacterSettings {
    radius: f32,
    height: f32,
    up: Vector,
    slope_limit: f32,
    step_height: f32,
    pub(super) snap_distance: Option<f32>,
    gravity: f32,
    skin: f32,
    body_kind: BodyKind,
    braking: f32,
    teleport_speed: f32,
}

impl CharacterSettings {
    /// The settings for a capsule of this radius, and this height from tip to tip.
    pub fn new(radius: f32, height: f32) -> Self {
        Self {
            radius,
            height,
            up: Vector::y(),
            slope_limit: FRAC_PI_3,
            step_height: height / 1.8 * 0.35,
            snap_distance: None,
            gravity: 9.81,
            skin: radius / 800.0,
            body_kind: BodyKind::Capsule,
            braking: smaller(height / 1.8 * 20.0, MAX_LENGTH),
            teleport_speed: height / 1.8 * 65.0,
        }
    }

    /// Another height, as for a crouch. Nothing else changes with it.
    #[must_use]
    pub fn with_height(self, height: f32) -> Self {
        Self { height, ..self }
    }

    /// The direction against gravity, of any length but zero. The default is Y.
    #[must_use]
    pub fn with_up(self, up: Vector) -> Self {
        Self { up, ..self }
    }

    /// The steepest ground, in radians. The default is 60°.
    #[must_use]
    pub fn with_slope_limit(self, slope_limit: f32) -> Self {
        Self { slope_limit, ..self }
    }

    /// The highest step that it climbs. The default is in proportion to the height: 0.35 for 1.8.
    ///
    /// The capsule's round foot also rolls over any edge that it meets within the slope limit.
    #[must_use]
    pub fn with_step_height(self, step_height: f32) -> Self {
        Self { step_height, ..self }
    }

    /// The deepest drop that it walks down without falling. The default is the step height.
    #[must_use]
    pub fn with_snap_distance(self, snap_distance: f32) -> Self {
        Self { snap_distance: Some(snap_distance), ..self }
    }

    /// The acceleration of a fall. The default is 9.81, and 0 suits flying and swimming.
    #[must_use]
    pub fn with_gravity(self, gravity: f32) -> Self {
        Self { gravity, ..self }
    }

    /// The gap that it keeps from everything, so that other queries do not find it touching. The
    /// default is 1/800 of the radius, and 0 is allowed.
    #[must_use]
    pub fn with_skin(self, skin: f32) -> Self {
        Self { skin, ..self }
    }

    /// The shape that has the radius and the height. The default is a capsule.
    #[must_use]
    pub fn with_body_kind(self, body_kind: BodyKind) -> Self {
        Self { body_kind, ..self }
    }

    /// The deceleration with which ground ends a [knock](crate::Character::knock). The default is in
    /// proportion to the height: 20 for 1.8.
    #[must_use]
    #[doc(alias = "friction")]
    pub fn with_braking(self, braking: f32) -> Self {
        Self { braking, ..self }
    }

    /// Ground whose speed leaps by more than this in one frame has been teleported, and leaves the
    /// character behind. The default is in proportion to the height: 65 for 1.8.
    #[must_use]
    pub fn with_teleport_speed(self, teleport_speed: f32) -> Self {
        Self { teleport_speed: smaller(f32::MAX, teleport_speed), ..self }
    }

    /// The body's radius.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// The body's height, from tip to tip.
    pub fn height(&self) -> f32 {
        self.height
    }

    /// See [`CharacterSettings::with_up`].
    pub fn up(&self) -> Vector {
        self.up
    }

    /// See [`CharacterSettings::with_slope_limit`].
    pub fn slope_limit(&self) -> f32 {
        self.slope_limit
    }

    /// See [`CharacterSettings::with_step_height`].
    pub fn step_height(&self) -> f32 {
        self.step_height
    }

    /// See [`CharacterSettings::with_snap_distance`].
    pub fn snap_distance(&self) -> f32 {
        self.snap_distance.unwrap_or(self.step_height)
    }

    /// See [`CharacterSettings::with_gravity`].
    pub fn gravity(&self) -> f32 {
        self.gravity
    }

    /// See [`CharacterSettings::with_skin`].
    pub fn skin(&self) -> f32 {
        self.skin
    }

    /// See [`CharacterSettings::with_body_kind`].
    pub fn body_kind(&self) -> BodyKind {
        self.body_kind
    }

    /// See [`CharacterSettings::with_braking`].
    pub fn braking(&self) -> f32 {
        self.braking
    }

    /// See [`CharacterSettings::with_teleport_speed`].
    pub fn teleport_speed(&self) -> f32 {
        self.teleport_speed
    }

    /// The shape that they describe.
    pub(super) fn shape(&self) -> Result<Convex, CharacterError> {
        let Self { radius, height, body_kind, .. } = *self;
        let is_round = body_kind == BodyKind::Capsule;
        check_up(self.up)?;
        check_number(
            "radius",
            radius,
            MIN_RADIUS..=if is_round { MAX_LENGTH } else { 0.5 * MAX_LENGTH },
        )?;
        check_number(
            "height",
            height,
            2.0 * if is_round { radius } else { MIN_RADIUS }..=MAX_LENGTH,
        )?;
        Ok(body_kind.shape(radius, height).expect("the sizes are in range"))
    }
}

impl Default for CharacterSettings {
    /// A person, in meters: a radius of 0.4 and a height of 1.8.
    fn default() -> Self {
        Self::new(0.4, 1.8)
    }
}

/// Settings that have been checked, in the form that moves compute with.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rules {
    pub body: Body,
    /// The least alignment with up of a walkable normal.
    pub least_alignment: f64,
    /// The rise over the run of the steepest ground.
    pub steepest_grade: f64,
    pub step_height: f64,
    pub snap_distance: f64,
    /// Is added to each of those two.
    pub step_rounding: f64,
    pub gravity: f64,
    pub braking: f64,
    pub teleport_speed: f64,
}

impl Rules {
    /// A shape that `is_own` is the game's, and keeps its own axes. Otherwise it is the settings'.
    pub fn new(
        settings: &CharacterSettings,
        (shape, is_own): (&Convex, bool),
        rotation: &Rotation,
    ) -> Result<Self, CharacterError> {
        let up = check_up(settings.up)?;
        let skin = check_number("skin", settings.skin, 0.0..=settings.radius)?;
        let axes = turned(if is_own { DVec::AXES } else { upright(up) }, rotation);
        let body = Body::new(&shape.inflated_proxy(), axes, up, skin);
        if is_own {
            let width = 2.0 * body.radius as f32;
            check_number("the shape's least width", width, 2.0 * MIN_RADIUS..=MAX_LENGTH)?;
        }
        let slope_limit = check_number("slope limit", settings.slope_limit, 0.0..=FRAC_PI_2)?;
        let cosine = larger(libm::cos(slope_limit) - COSINE_ROUNDING, MIN_SUPPORT);
        let length = |name, value| check_number(name, value, 0.0..=MAX_LENGTH);
        Ok(Self {
            body,
            least_alignment: cosine,
            steepest_grade: (1.0 - cosine * cosine).sqrt() / cosine,
            step_height: length("step height", settings.step_height)?,
            snap_distance: length("snap distance", settings.snap_distance())?,
            step_rounding: STEP_ROUNDING * body.radius + body.skin,
            gravity: length("gravity", settings.gravity)?,
            braking: length("braking", settings.braking)?,
            teleport_speed: check_number(
                "teleport speed",
                settings.teleport_speed,
                0.0..=f32::MAX,
            )?,
        })
    }
}
