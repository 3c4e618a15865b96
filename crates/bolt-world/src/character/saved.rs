//! A character, its settings and its state, to and from their saved forms.

use bolt_core::internal::DVec;
use bolt_core::internal::saved::ConvexForm;
use bolt_core::{ChildId, Convex, Point};

use super::error::check_rotation;
use super::platform::Carrier;
use super::recover::Recovery;
use super::walker::Footing;
use super::{BodyKind, Character, CharacterSettings, CharacterState, Touch, TouchKind};
use crate::Handle;
use crate::saved::{
    PoseForm, Result, SavedAs, convert_each, form, load_rotation, require, save_rotation, serde_as,
};

/// Far beyond where the fastest character gets, and still so small that a frame cannot overflow.
const MAX_MAGNITUDE: f64 = 1e30;

/// How far rounding leaves a normal's length from 1, with room to spare.
const UNIT_LENGTH: f64 = 1e-3;

form! {
    struct CharacterForm {
        settings: SettingsForm,
        shape: Option<ConvexForm>,
        state: StateForm,
        touches: Vec<TouchForm>,
    }

    struct SettingsForm {
        body_kind: BodyKind,
        radius: f32,
        height: f32,
        up: [f32; 3],
        slope_limit: f32,
        step_height: f32,
        snap_distance: Option<f32>,
        gravity: f32,
        skin: f32,
        braking: f32,
        teleport_speed: f32,
    }

    /// What is usually zero is optional, and then takes one byte.
    struct StateForm {
        position: [f64; 3],
        rotation: Option<[f32; 4]>,
        momentum: Option<[f64; 3]>,
        skid: Option<[f64; 3]>,
        ground: Option<(TouchForm, [f32; 3])>,
        carrier: Option<CarrierForm>,
        recovery: Recovery,
        was_just_placed: bool,
        is_wedged: bool,
        velocity: [f32; 3],
        turn: f32,
        landing_speed: Option<f32>,
    }

    struct TouchForm {
        kind: TouchKind,
        point: [f32; 3],
        normal: [f32; 3],
        collider: Handle,
        child: Option<u32>,
        attribute: Option<u32>,
    }

    struct CarrierForm {
        collider: Handle,
        child: Option<u32>,
        pose: PoseForm,
        child_pose: Option<PoseForm>,
        velocity: Option<[f32; 3]>,
        has_teleported: bool,
    }
}

serde_as!(Character, CharacterForm);
serde_as!(CharacterSettings, SettingsForm);
serde_as!(CharacterState, StateForm);

impl SavedAs<CharacterForm> for Character {
    fn save(&self) -> Result<CharacterForm> {
        Ok(CharacterForm {
            settings: self.settings().save()?,
            shape: self.has_own_shape.then(|| self.shape().save()).transpose()?,
            state: self.state().save()?,
            touches: convert_each("touch", self.touches(), Touch::save)?,
        })
    }

    fn load(form: CharacterForm) -> Result<Self> {
        let mut character = Self::new(Point::origin(), &CharacterSettings::load(form.settings)?)?;
        character.set_shape(form.shape.map(Convex::load).transpose()?)?;
        character.set_state(&CharacterState::load(form.state)?);
        character.touches.extend(convert_each("touch", form.touches, Touch::load)?);
        Ok(character)
    }
}

impl SavedAs<SettingsForm> for CharacterSettings {
    fn save(&self) -> Result<SettingsForm> {
        Ok(SettingsForm {
            body_kind: self.body_kind(),
            radius: self.radius(),
            height: self.height(),
            up: self.up().into(),
            slope_limit: self.slope_limit(),
            step_height: self.step_height(),
            snap_distance: self.snap_distance,
            gravity: self.gravity(),
            skin: self.skin(),
            braking: self.braking(),
            teleport_speed: self.teleport_speed(),
        })
    }

    fn load(form: SettingsForm) -> Result<Self> {
        let mut settings = Self::new(form.radius, form.height)
            .with_body_kind(form.body_kind)
            .with_up(form.up.into())
            .with_slope_limit(form.slope_limit)
            .with_step_height(form.step_height)
            .with_gravity(form.gravity)
            .with_skin(form.skin)
            .with_braking(form.braking)
            .with_teleport_speed(form.teleport_speed);
        settings.snap_distance = form.snap_distance;
        Character::new(Point::origin(), &settings)?;
        Ok(settings)
    }
}

impl SavedAs<StateForm> for CharacterState {
    fn save(&self) -> Result<StateForm> {
        let ground = |footing: Footing| footing.touch.save().map(|touch| (touch, footing.offset));
        Ok(StateForm {
            position: self.feet.to_array(),
            rotation: save_rotation(&self.rotation),
            momentum: unless_zero(self.momentum.to_array()),
            skid: unless_zero(self.skid.to_array()),
            ground: self.footing.map(ground).transpose()?,
            carrier: self.carrier.as_ref().map(Carrier::save).transpose()?,
            recovery: self.recovery,
            was_just_placed: self.was_just_placed,
            is_wedged: self.is_wedged,
            velocity: self.velocity,
            turn: self.turn,
            landing_speed: self.landing_speed,
        })
    }

    fn load(form: StateForm) -> Result<Self> {
        let footing = |(touch, offset)| -> Result<Footing> {
            let touch = Touch::load(touch)?;
            require(touch.kind == TouchKind::Ground, || {
                format!("the ground is a {:?}", touch.kind)
            })?;
            Ok(Footing { touch, offset: in_range("the ground's offset", offset)? })
        };
        let [turn, _] = in_range(
            "the turn and the landing speed",
            [form.turn, form.landing_speed.unwrap_or(0.0)],
        )?;
        Ok(Self {
            feet: in_range("the position", form.position)?.into(),
            rotation: check_rotation(&load_rotation(form.rotation))?,
            momentum: in_range("the momentum", form.momentum.unwrap_or_default())?.into(),
            skid: in_range("the skid", form.skid.unwrap_or_default())?.into(),
            footing: form.ground.map(footing).transpose()?,
            carrier: form.carrier.map(Carrier::load).transpose()?,
            recovery: form.recovery,
            was_just_placed: form.was_just_placed,
            is_wedged: form.is_wedged,
            velocity: in_range("the velocity", form.velocity)?,
            turn,
            landing_speed: form.landing_speed,
        })
    }
}

impl SavedAs<TouchForm> for Touch {
    fn save(&self) -> Result<TouchForm> {
        let Self { kind, point, normal, collider, child, attribute } = *self;
        let (point, normal, child) = (point.into(), normal.into(), number(child));
        Ok(TouchForm { kind, point, normal, collider, child, attribute })
    }

    fn load(form: TouchForm) -> Result<Self> {
        let TouchForm { kind, point, normal, collider, child, attribute } = form;
        require((DVec::from(normal).length() - 1.0).abs() <= UNIT_LENGTH, || {
            format!("a normal is {normal:?}, but must be a unit vector")
        })?;
        let (point, child) = (in_range("a point", point)?.into(), child.map(ChildId::new));
        Ok(Self { kind, point, normal: normal.into(), collider, child, attribute })
    }
}

impl SavedAs<CarrierForm> for Carrier {
    fn save(&self) -> Result<CarrierForm> {
        Ok(CarrierForm {
            collider: self.part.0,
            child: number(self.part.1),
            pose: PoseForm::new(&self.pose),
            child_pose: self.child_pose.as_ref().map(PoseForm::new),
            velocity: unless_zero(self.pace),
            has_teleported: self.has_teleported,
        })
    }

    fn load(form: CarrierForm) -> Result<Self> {
        Ok(Self {
            part: (form.collider, form.child.map(ChildId::new)),
            pose: form.pose.load()?,
            child_pose: form.child_pose.map(PoseForm::load).transpose()?,
            pace: in_range("the ground's velocity", form.velocity.unwrap_or_default())?,
            has_teleported: form.has_teleported,
        })
    }
}

fn number(child: Option<ChildId>) -> Option<u32> {
    child.map(|child| child.index() as u32)
}

/// A negative zero is kept, since all its bits must come back.
fn unless_zero<T: Copy + Into<f64>>(parts: [T; 3]) -> Option<[T; 3]> {
    parts.iter().any(|&part| part.into().to_bits() != 0).then_some(parts)
}

fn in_range<T: Copy + Into<f64>, const N: usize>(name: &str, parts: [T; N]) -> Result<[T; N]> {
    let wide: [f64; N] = parts.map(Into::into);
    require(wide.iter().all(|part| part.abs() <= MAX_MAGNITUDE), || {
        format!("{name} is {wide:?}, but must be finite and within ±{MAX_MAGNITUDE:e}")
    })?;
    Ok(parts)
}
