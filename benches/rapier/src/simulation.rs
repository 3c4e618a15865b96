//! One scene in rapier, on one side's contacts.

use std::sync::Arc;
use std::time::Duration;

use bolt_benches::clock;
use rapier3d::prelude::*;

use crate::dispatcher::Side;
use crate::dispatcher::{Dispatcher, Stopwatch};
use crate::scenes::Scene;

pub struct Simulation {
    world: PhysicsWorld,
    narrow_phase: Arc<Stopwatch>,
    time: Duration,
}

impl Simulation {
    pub fn new(scene: &Scene, side: Side) -> Self {
        let (mut world, stopwatch) = (PhysicsWorld::new(), Arc::<Stopwatch>::default());
        let subjects = scene.fixed.iter().chain(&scene.moving).map(|(subject, _)| subject);
        let dispatcher = Dispatcher::new(side, subjects, stopwatch.clone());
        world.narrow_phase = NarrowPhase::with_query_dispatcher(dispatcher);
        // A body that sleeps would hide that it never came to rest.
        let moving = RigidBodyBuilder::dynamic().can_sleep(false);
        for (bodies, builder) in
            [(&scene.fixed, RigidBodyBuilder::fixed()), (&scene.moving, moving)]
        {
            for (subject, pose) in bodies {
                let body = builder.clone().pose(subject.peer_pose(pose));
                world.insert(body, ColliderBuilder::new(subject.theirs.clone()));
            }
        }
        Self { world, narrow_phase: stopwatch, time: Duration::ZERO }
    }

    pub fn step(&mut self) {
        self.time += clock::time(|| self.world.step());
    }

    /// The processor time of all steps.
    pub fn time(&self) -> Duration {
        self.time
    }

    pub fn narrow_phase_time(&self) -> Duration {
        self.narrow_phase.total()
    }

    /// How many bodies have gone through the ground, or are nowhere.
    pub fn lost(&self) -> usize {
        self.moving().count() - self.moving().filter(|body| body.translation().y > 0.0).count()
    }

    pub fn median_speed(&self) -> f32 {
        let mut speeds: Vec<f32> = self.moving().map(|body| body.linvel().length()).collect();
        speeds.sort_by(f32::total_cmp);
        speeds[speeds.len() / 2]
    }

    fn moving(&self) -> impl Iterator<Item = &RigidBody> {
        self.world.bodies.iter().map(|(_, body)| body).filter(|body| body.is_dynamic())
    }
}
