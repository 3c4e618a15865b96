//! A minimal impulse solver, after Catto: sequential impulses with soft contacts and substeps.
//!
//! It shows what manifolds give a physics engine: points ahead of contact, and ids by which last
//! step's impulses are carried over.

use std::collections::BTreeMap;

use bolt::nalgebra::{Isometry3, Matrix3, UnitQuaternion};
use bolt::prelude::*;
use bolt::query::{Cache, FeatureId};
use bolt::{ChildId, MassProperties};

const GRAVITY: Vector = Vector::new(0.0, -9.81, 0.0);
const FRICTION: f32 = 0.6;
/// Many short steps hold a tall stack far better than many iterations do.
const SUBSTEPS: usize = 16;
/// Contacts are made this far ahead, so that falling bodies stop on arrival.
const PREDICTION: f32 = 0.02;
/// Each contact point pushes back as a heavily damped spring, of this frequency in radians a second.
const FREQUENCY: f32 = 1000.0;
const DAMPING: f32 = 10.0;

pub struct Body {
    pub shape: Shape,
    pub pose: Pose,
    /// A substep moves a resting body by less than an `f32` can tell.
    exact_pose: Isometry3<f64>,
    center: Point,
    inverse_mass: f32,
    inverse_inertia: Matrix3<f32>,
    velocity: Vector,
    spin: Vector,
}

impl Body {
    /// A body that never moves, if it is given no mass.
    pub fn new(shape: impl Into<Shape>, pose: Pose, mass: Option<MassProperties>) -> Self {
        Self {
            shape: shape.into(),
            pose,
            exact_pose: pose.cast(),
            center: mass.map_or(Point::origin(), |mass| mass.center()),
            inverse_mass: mass.map_or(0.0, |mass| 1.0 / mass.mass()),
            inverse_inertia: mass.and_then(|mass| mass.inertia().try_inverse()).unwrap_or_default(),
            velocity: Vector::zeros(),
            spin: Vector::zeros(),
        }
    }

    /// How a unit impulse along `direction` at `point` acts: its lever, and the spin that it gives.
    fn response(&self, point: Point, direction: Vector) -> [Vector; 2] {
        let lever = (point - self.pose * self.center).cross(&direction);
        [
            lever,
            self.pose.rotation * (self.inverse_inertia * (self.pose.rotation.inverse() * lever)),
        ]
    }

    fn advance(&mut self, step: f32) {
        let center = self.exact_pose * self.center.cast();
        let turn = UnitQuaternion::from_scaled_axis((self.spin * step).cast());
        self.exact_pose.append_rotation_wrt_point_mut(&turn, &center);
        self.exact_pose.translation.vector += (self.velocity * step).cast();
        self.pose = self.exact_pose.cast();
    }
}

/// One direction in which a contact point resists motion.
struct Row {
    direction: Vector,
    responses: [[Vector; 2]; 2],
    mass: f32,
    impulse: f32,
}

/// Names a contact point from one step to the next.
type Key = ([usize; 2], [Option<ChildId>; 2], FeatureId);

struct Touch {
    key: Key,
    /// The normal, then two directions of friction.
    rows: [Row; 3],
    depth: f32,
}

#[derive(Default)]
pub struct Solver {
    pub bodies: Vec<Body>,
    caches: BTreeMap<[usize; 2], Cache>,
    impulses: BTreeMap<Key, Vector>,
}

impl Solver {
    pub fn step(&mut self, step: f32) {
        (0..SUBSTEPS).for_each(|_| self.substep(step / SUBSTEPS as f32));
    }

    fn substep(&mut self, step: f32) {
        for body in self.bodies.iter_mut().filter(|body| body.inverse_mass > 0.0) {
            body.velocity += GRAVITY * step;
        }
        let mut touches = self.touches();
        for touch in &touches {
            touch.rows.iter().for_each(|row| self.apply(touch.key.0, row, row.impulse));
        }
        self.solve(&mut touches, true, step);
        self.bodies.iter_mut().for_each(|body| body.advance(step));
        // Solving again takes back the speed that only served to undo overlaps.
        self.solve(&mut touches, false, step);
        let total = |touch: &Touch| touch.rows.iter().map(|row| row.direction * row.impulse).sum();
        self.impulses = touches.iter().map(|touch| (touch.key, total(touch))).collect();
    }

    fn solve(&mut self, touches: &mut [Touch], pushes_out: bool, step: f32) {
        let lag = 2.0 * DAMPING + step * FREQUENCY;
        for Touch { key: (pair, ..), rows: [normal, across, along], depth } in touches {
            let (speed, softness) = match (*depth > 0.0, pushes_out) {
                (true, true) => (*depth * FREQUENCY / lag, 1.0 / (1.0 + step * FREQUENCY * lag)),
                (true, false) => (0.0, 0.0),
                (false, _) => (*depth / step, 0.0),
            };
            self.relax(*pair, normal, speed, softness, [0.0, f32::INFINITY]);
            let grip = FRICTION * normal.impulse;
            self.relax(*pair, across, 0.0, 0.0, [-grip, grip]);
            self.relax(*pair, along, 0.0, 0.0, [-grip, grip]);
        }
    }

    fn touches(&mut self) -> Vec<Touch> {
        let options = Options::default().with_prediction(PREDICTION);
        let (mut touches, mut manifolds) = (Vec::new(), Vec::new());
        for pair in (0..self.bodies.len()).flat_map(|a| (0..a).map(move |b| [a, b])) {
            let [a, b] = pair.map(|index| &self.bodies[index]);
            let cache = self.caches.entry(pair).or_default();
            query::manifolds_cached(
                &a.pose,
                &a.shape,
                &b.pose,
                &b.shape,
                &options,
                cache,
                &mut manifolds,
            );
            for (manifold, point) in
                manifolds.iter().flat_map(|all| all.points().iter().map(move |one| (all, one)))
            {
                let key = (pair, [manifold.child_a, manifold.child_b], point.id);
                let (normal, carried) =
                    (manifold.normal, self.impulses.get(&key).copied().unwrap_or_default());
                let across = normal.cross(&Vector::ith(normal.iamin(), 1.0)).normalize();
                let rows = [normal, across, normal.cross(&across)].map(|direction| {
                    let responses = [a, b].map(|body| body.response(point.point_a, direction));
                    let turning: f32 = responses.iter().map(|[lever, spin]| lever.dot(spin)).sum();
                    let mass = 1.0 / (a.inverse_mass + b.inverse_mass + turning);
                    Row { direction, responses, mass, impulse: carried.dot(&direction) }
                });
                touches.push(Touch { key, rows, depth: point.depth });
            }
        }
        touches
    }

    /// Changes a row's impulse, within its limits, so that the bodies part at `speed` along it.
    fn relax(
        &mut self,
        pair: [usize; 2],
        row: &mut Row,
        speed: f32,
        softness: f32,
        [least, most]: [f32; 2],
    ) {
        let speed_of = |side: usize| {
            let body = &self.bodies[pair[side]];
            body.velocity.dot(&row.direction) + body.spin.dot(&row.responses[side][0])
        };
        let rigid = row.impulse + row.mass * (speed - speed_of(0) + speed_of(1));
        let impulse = (rigid * (1.0 - softness)).clamp(least, most);
        self.apply(pair, row, impulse - row.impulse);
        row.impulse = impulse;
    }

    fn apply(&mut self, pair: [usize; 2], row: &Row, impulse: f32) {
        for (side, impulse) in [impulse, -impulse].into_iter().enumerate() {
            let body = &mut self.bodies[pair[side]];
            body.velocity += row.direction * (impulse * body.inverse_mass);
            body.spin += row.responses[side][1] * impulse;
        }
    }
}
