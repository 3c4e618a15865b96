//! The character controller.

use bolt::world::{BodyKind, Character, CharacterSettings, Handle, Touch};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::PyWorld;
use crate::answers::{self, Found};
use crate::arrays::{export, one};
use crate::errors::value_error;
use crate::keywords::Keywords;
use crate::{Object, callback, pickle, shapes};

const BODY_KINDS: [(&str, BodyKind); 3] = [
    ("capsule", BodyKind::Capsule),
    ("cuboid", BodyKind::Cuboid),
    ("cylinder", BodyKind::Cylinder),
];

/// A body that walks, climbs, slides, jumps and rides platforms in a `World`.
///
/// `position` is its lowest point, and `height` runs from tip to tip. Its other settings are `up`, which
/// is Y, `gravity`, `slope_limit`, `step_height`, `snap_distance`, `skin`, `body_kind`, `braking` and
/// `teleport_speed`.
#[pyclass(name = "Character", module = "bolt3d")]
pub struct PyCharacter {
    character: Character,
    /// The numbers of the colliders that it touched in its last update.
    numbers: Vec<(Handle, usize)>,
}

#[pymethods]
impl PyCharacter {
    #[new]
    #[pyo3(signature = (position, *, radius=0.4, height=1.8, **settings))]
    fn new(
        position: &Object,
        radius: f32,
        height: f32,
        settings: Option<&Bound<PyDict>>,
    ) -> PyResult<Self> {
        let settings = read_settings(CharacterSettings::new(radius, height), settings)?;
        let character =
            Character::new(one("position", position)?, &settings).map_err(value_error)?;
        Ok(Self { character, numbers: Vec::new() })
    }

    /// Moves it for one frame at the velocity that the player asks for. It adds gravity, jumps and the
    /// motion of its ground. The keywords are a world's filter.
    #[pyo3(signature = (world, velocity, seconds, **filter))]
    fn update(
        &mut self,
        world: &PyWorld,
        velocity: &Object,
        seconds: f32,
        filter: Option<&Bound<PyDict>>,
    ) -> PyResult<()> {
        let (py, velocity) = (velocity.py(), one("velocity", velocity)?);
        let view = world.level(py).view(filter)?;
        let update = || self.character.update(&view.world, velocity, seconds, view.filter());
        callback::guard(py, update)?.map_err(value_error)?;
        let touches = self.character.touches().iter().chain(self.character.ground());
        self.numbers = touches.map(|touch| (touch.collider, view.number(touch.collider))).collect();
        Ok(())
    }

    /// Makes it leave the ground at this speed along up.
    fn jump(&mut self, speed: f32) -> PyResult<()> {
        self.character.jump(speed).map_err(value_error)
    }

    /// Adds a velocity that the ground then brakes.
    fn knock(&mut self, velocity: &Object) -> PyResult<()> {
        self.character.knock(one("velocity", velocity)?).map_err(value_error)
    }

    /// Puts it somewhere else, at rest and without its ground.
    fn teleport(&mut self, position: &Object) -> PyResult<()> {
        self.character.teleport(one("position", position)?).map_err(value_error)
    }

    /// Changes its height, as for a crouch, or any of its other settings.
    #[pyo3(signature = (*, height=None, **settings))]
    fn set_settings(
        &mut self,
        height: Option<f32>,
        settings: Option<&Bound<PyDict>>,
    ) -> PyResult<()> {
        let old =
            height.into_iter().fold(*self.character.settings(), CharacterSettings::with_height);
        self.character.set_settings(&read_settings(old, settings)?).map_err(value_error)
    }

    /// Whether it could have this height where it stands. The keywords are a world's filter.
    #[pyo3(signature = (world, height, **filter))]
    fn has_room(
        &self,
        py: Python,
        world: &PyWorld,
        height: f32,
        filter: Option<&Bound<PyDict>>,
    ) -> PyResult<bool> {
        let view = world.level(py).view(filter)?;
        callback::guard(py, || self.character.has_room(&view.world, height, view.filter()))?
            .map_err(value_error)
    }

    /// Its lowest point.
    #[getter]
    fn position<'py>(&self, py: Python<'py>) -> Object<'py> {
        export::vector(py, self.character.position())
    }

    /// How it really moved in the last update.
    #[getter]
    fn velocity<'py>(&self, py: Python<'py>) -> Object<'py> {
        export::vector(py, self.character.velocity())
    }

    /// Its body. Insert that in the world at `pose` to let others meet it.
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        shapes::to_python(py, self.character.shape().clone().into())
    }

    /// Where its body is.
    #[getter]
    fn pose<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        export::pose(py, &self.character.pose())
    }

    /// What it stands on, if that is a hit.
    #[getter]
    fn ground<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        answers::single(py, &self.character.ground().map(|touch| self.numbered(touch)))
    }

    /// The ground, walls and ceilings that it met in the last update.
    #[getter]
    fn touches<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let listed = |touch| answers::Listed { index: 0, answer: self.numbered(touch) };
        answers::from_rows(py, &self.character.touches().iter().map(listed).collect::<Vec<_>>())
    }

    /// Whether something holds it up, so that it can jump.
    #[getter]
    fn is_supported(&self) -> bool {
        self.character.is_supported()
    }

    /// Whether it is crushed, and found no way out.
    #[getter]
    fn is_stuck(&self) -> bool {
        self.character.is_stuck()
    }

    /// How fast it met the ground, in the frame of a landing.
    #[getter]
    fn landing_speed(&self) -> Option<f32> {
        self.character.landing_speed()
    }

    fn __repr__(&self) -> String {
        let at = self.character.position();
        format!("Character(({:?}, {:?}, {:?}))", at.x, at.y, at.z)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<pickle::Reduced<'py>> {
        pickle::reduce(py, "character", &(&self.character, &self.numbers))
    }
}

impl PyCharacter {
    pub fn restore((character, numbers): (Character, Vec<(Handle, usize)>)) -> Self {
        Self { character, numbers }
    }

    fn numbered(&self, touch: &Touch) -> Found<Touch> {
        let known = self.numbers.iter().find(|(handle, _)| *handle == touch.collider);
        Found { collider: known.map_or(usize::MAX, |&(_, number)| number), answer: *touch }
    }
}

fn read_settings(
    mut it: CharacterSettings,
    given: Option<&Bound<PyDict>>,
) -> PyResult<CharacterSettings> {
    Keywords::read(given, |keywords| {
        if let Some(up) = keywords.object("up")? {
            it = it.with_up(one("up", &up)?);
        }
        if let Some(kind) = keywords.choice("body_kind", &BODY_KINDS)? {
            it = it.with_body_kind(kind);
        }
        it = keywords.apply("gravity", it, CharacterSettings::with_gravity)?;
        it = keywords.apply("slope_limit", it, CharacterSettings::with_slope_limit)?;
        it = keywords.apply("step_height", it, CharacterSettings::with_step_height)?;
        it = keywords.apply("snap_distance", it, CharacterSettings::with_snap_distance)?;
        it = keywords.apply("skin", it, CharacterSettings::with_skin)?;
        it = keywords.apply("braking", it, CharacterSettings::with_braking)?;
        keywords.apply("teleport_speed", it, CharacterSettings::with_teleport_speed)
    })
}
