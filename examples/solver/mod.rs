//! A minimal rigid-body solver, after Catto: sequential impulses with soft contacts and substeps.
//!
//! It shows what an engine asks of a `World`: one call a step for all contacts, points ahead of
//! contact, and a place to keep each point's impulses until the next step.

mod body;
mod constraint;

use std::error::Error;
use std::time::{Duration, Instant};

use body::Body;
use bolt::prelude::*;
use bolt::world::{Collider, Handle, World};
use constraint::Constraint;

const GRAVITY: Vector = Vector::new(0.0, -9.81, 0.0);
const FRICTION: f32 = 0.6;
const STEP: f32 = 1.0 / 60.0;

/// Contacts are made 2 cm ahead, so that slow bodies stop on arrival. A pair keeps its points until
/// it has moved by a millimeter, or turned by a hundredth of a radian.
const OPTIONS: Options = Options::new().with_prediction(0.02).with_reuse(1e-3, 0.01);

pub struct Solver {
    world: World,
    /// A collider's user data is its index here. The first stands for all static colliders.
    bodies: Vec<Body>,
    /// The colliders of the other bodies.
    colliders: Vec<Handle>,
    constraints: Vec<Constraint>,
    substeps: usize,
    pub gravity: Vector,
    pub friction: f32,
    pub options: Options,
}

impl Solver {
    /// Many substeps hold a tall stack far better than many iterations do.
    pub fn new(substeps: usize) -> Self {
        let (world, bodies) = (World::new(), vec![Body::default()]);
        Self {
            world,
            bodies,
            colliders: Vec::new(),
            constraints: Vec::new(),
            substeps,
            gravity: GRAVITY,
            friction: FRICTION,
            options: OPTIONS,
        }
    }

    pub fn add_static(
        &mut self,
        pose: &Pose,
        shape: impl Into<Shape>,
    ) -> Result<(), Box<dyn Error>> {
        self.world.insert(Collider::new(pose, shape).with_static(true))?;
        Ok(())
    }

    pub fn add_body(&mut self, pose: &Pose, shape: Shape) -> Result<(), Box<dyn Error>> {
        let body = Body::new(pose, &shape.mass_properties().ok_or("the shape has no mass")?);
        let collider = Collider::new(pose, shape).with_user_data(self.bodies.len() as u64);
        self.colliders.push(self.world.insert(collider)?);
        self.bodies.push(body);
        Ok(())
    }

    /// Where the bodies are, in the order in which they were added.
    pub fn poses(&self) -> impl Iterator<Item = Pose> {
        self.bodies[1..].iter().map(|body| body.pose)
    }

    /// Advances by a sixtieth of a second, and returns how much of that work was Bolt's.
    pub fn step(&mut self) -> Result<Duration, Box<dyn Error>> {
        let start = Instant::now();
        for (&collider, body) in self.colliders.iter().zip(&self.bodies[1..]) {
            self.world.set_pose(collider, &body.pose)?;
        }
        self.world.update_contacts(&self.options);
        let colliding = start.elapsed();

        self.load_constraints();
        (0..self.substeps).for_each(|_| self.substep(STEP / self.substeps as f32));
        self.store_impulses();
        self.bodies[1..].iter_mut().for_each(Body::finish_step);
        Ok(colliding)
    }

    fn load_constraints(&mut self) {
        self.constraints.clear();
        for pair in self.world.contact_pairs().iter() {
            let indices = pair.user_data().map(|index| index as usize);
            for (patch, impulses) in pair.impulses() {
                self.constraints.extend(patch.points().iter().zip(impulses).map(
                    |(point, last)| {
                        Constraint::new(&self.bodies, indices, patch.normal, point, *last)
                    },
                ));
            }
        }
    }

    fn store_impulses(&mut self) {
        let patches = self.world.contact_pairs_mut().flat_map(|pair| pair.impulses_mut());
        let points = patches.flat_map(|(_, impulses)| impulses);
        for (impulses, constraint) in points.zip(&self.constraints) {
            *impulses = constraint.impulses();
        }
    }

    fn substep(&mut self, time: f32) {
        let Self { bodies, constraints, gravity, friction, .. } = self;
        bodies[1..].iter_mut().for_each(|body| body.velocity.linear += *gravity * time);
        constraints.iter().for_each(|constraint| constraint.warm_start(bodies));
        constraints
            .iter_mut()
            .for_each(|constraint| constraint.solve(bodies, time, *friction, true));
        bodies.iter_mut().for_each(|body| body.advance(time));
        // Solving again takes back the speed that only served to undo overlaps.
        constraints
            .iter_mut()
            .for_each(|constraint| constraint.solve(bodies, time, *friction, false));
    }
}
