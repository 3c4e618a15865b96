//! Where rapier asks for manifolds. Both sides answer under the same stopwatch.

use std::ptr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use bolt_benches::subjects::Subject;
use rapier3d::geometry::{ContactData, ContactManifold, ContactManifoldData};
use rapier3d::math::{Pose, Vector};
use rapier3d::parry::query::details::NormalConstraints;
use rapier3d::parry::query::{
    ClosestPoints, Contact, ContactManifoldsWorkspace, DefaultQueryDispatcher,
    NonlinearRigidMotion, PersistentQueryDispatcher, QueryDispatcher, ShapeCastHit,
    ShapeCastOptions, ShapeDistance, ShapeIntersection, Unsupported,
};
use rapier3d::parry::shape::Shape;

use crate::manifolds::collide;

/// Whose code runs.
#[derive(Clone, Copy)]
pub enum Side {
    Bolt,
    Parry,
}

/// One call is too short for the processor's clock, so the wall clock times it. No pair takes this
/// long unless the thread has lost its core, and then the call is left out.
const INTERRUPTED: Duration = Duration::from_millis(1);

#[derive(Default)]
pub struct Stopwatch {
    nanoseconds: AtomicU64,
}

impl Stopwatch {
    pub fn total(&self) -> Duration {
        Duration::from_nanos(self.nanoseconds.load(Relaxed))
    }

    fn time<T>(&self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        let elapsed = start.elapsed();
        if elapsed < INTERRUPTED {
            self.nanoseconds.fetch_add(elapsed.as_nanos() as u64, Relaxed);
        }
        result
    }
}

pub struct Dispatcher {
    side: Side,
    /// Each distinct shape of the scene.
    subjects: Vec<Subject>,
    stopwatch: Arc<Stopwatch>,
}

impl Dispatcher {
    pub fn new<'a>(
        side: Side,
        subjects: impl Iterator<Item = &'a Subject>,
        stopwatch: Arc<Stopwatch>,
    ) -> Self {
        let mut dispatcher = Self { side, subjects: Vec::new(), stopwatch };
        for subject in subjects {
            if dispatcher.subject_of(&*subject.theirs).is_err() {
                dispatcher.subjects.push(subject.clone());
            }
        }
        dispatcher
    }

    fn subject_of(&self, shape: &dyn Shape) -> Result<&Subject, Unsupported> {
        self.subjects
            .iter()
            .find(|subject| ptr::addr_eq(&*subject.theirs, shape))
            .ok_or(Unsupported)
    }
}

macro_rules! left_to_parry {
    ($(fn $name:ident($($argument:ident: $kind:ty),*) -> $answer:ty;)*) => {$(
        fn $name(&self, $($argument: $kind),*) -> Result<$answer, Unsupported> {
            DefaultQueryDispatcher.$name($($argument),*)
        }
    )*};
}

impl PersistentQueryDispatcher<ContactManifoldData, ContactData> for Dispatcher {
    fn contact_manifolds(
        &self,
        b_in_a: &Pose,
        a: &dyn Shape,
        b: &dyn Shape,
        prediction: f32,
        manifolds: &mut Vec<ContactManifold>,
        workspace: &mut Option<ContactManifoldsWorkspace>,
    ) -> Result<(), Unsupported> {
        self.stopwatch.time(|| match self.side {
            Side::Bolt => {
                let subjects = [self.subject_of(a)?, self.subject_of(b)?];
                collide(subjects, b_in_a, prediction, manifolds, workspace);
                Ok(())
            }
            Side::Parry => DefaultQueryDispatcher
                .contact_manifolds(b_in_a, a, b, prediction, manifolds, workspace),
        })
    }

    left_to_parry! {
        fn contact_manifold_convex_convex(
            b_in_a: &Pose, a: &dyn Shape, b: &dyn Shape,
            normals_a: Option<&dyn NormalConstraints>, normals_b: Option<&dyn NormalConstraints>,
            prediction: f32, manifold: &mut ContactManifold
        ) -> ();
    }
}

impl QueryDispatcher for Dispatcher {
    left_to_parry! {
        fn intersection_test(b_in_a: &Pose, a: &dyn Shape, b: &dyn Shape) -> ShapeIntersection;
        fn distance(b_in_a: &Pose, a: &dyn Shape, b: &dyn Shape) -> ShapeDistance;
        fn contact(b_in_a: &Pose, a: &dyn Shape, b: &dyn Shape, prediction: f32) -> Option<Contact>;
        fn closest_points(b_in_a: &Pose, a: &dyn Shape, b: &dyn Shape, limit: f32) -> ClosestPoints;
        fn cast_shapes(
            b_in_a: &Pose, velocity: Vector, a: &dyn Shape, b: &dyn Shape, options: ShapeCastOptions
        ) -> Option<ShapeCastHit>;
        fn cast_shapes_nonlinear(
            motion_a: &NonlinearRigidMotion, a: &dyn Shape,
            motion_b: &NonlinearRigidMotion, b: &dyn Shape,
            start: f32, end: f32, stops_in_overlap: bool
        ) -> Option<ShapeCastHit>;
    }
}
