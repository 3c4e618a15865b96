//! What one contact point does to its two bodies.

use bolt::prelude::*;
use bolt::query::PatchPoint;
use bolt::world::Impulses;

use super::body::{Body, Twist};

/// A point pushes back as a heavily damped spring that turns by a radian in a substep. In one, it
/// undoes this share of its depth,
const PUSH: f32 = 1.0 / 21.0;
/// and gives way by this share of its impulse.
const SOFTNESS: f32 = 1.0 / 22.0;
/// Bodies that have sunk deep into each other part no faster than this.
const MAX_PUSH_SPEED: f32 = 3.0;

pub struct Constraint {
    /// The normal, then two directions of friction.
    rows: [Row; 3],
    /// When the step began.
    depth: f32,
}

/// One direction in which a contact point resists motion.
struct Row {
    bodies: [usize; 2],
    /// A unit impulse on each body, and the velocity that it gives.
    jacobians: [Twist; 2],
    responses: [Twist; 2],
    mass: f32,
    impulse: f32,
}

impl Constraint {
    pub fn new(
        all: &[Body],
        bodies: [usize; 2],
        normal: Vector,
        point: &PatchPoint,
        [x, y, z, _]: Impulses,
    ) -> Self {
        let [a, b] = bodies.map(|index| &all[index]);
        let across = normal.cross(&Vector::ith(normal.iamin(), 1.0)).normalize();
        let rows = [normal, across, normal.cross(&across)].map(|direction| {
            let on_a = a.impulse_at(point.point_a, direction);
            let on_b = b.impulse_at(point.point_a, -direction);
            let responses = [a.response_to(&on_a), b.response_to(&on_b)];
            let mass = 1.0 / (on_a.dot(&responses[0]) + on_b.dot(&responses[1]));
            let impulse = Vector::new(x, y, z).dot(&direction);
            Row { bodies, jacobians: [on_a, on_b], responses, mass, impulse }
        });
        Self { rows, depth: point.depth }
    }

    /// The total, as a vector, since the next step may choose other directions of friction.
    pub fn impulses(&self) -> Impulses {
        let total: Vector = self.rows.iter().map(|row| row.jacobians[0].linear * row.impulse).sum();
        total.push(0.0).into()
    }

    pub fn warm_start(&self, bodies: &mut [Body]) {
        self.rows.iter().for_each(|row| row.apply(bodies, row.impulse));
    }

    pub fn solve(&mut self, bodies: &mut [Body], time: f32, friction: f32, pushes_out: bool) {
        let [normal, across, along] = &mut self.rows;
        let depth = self.depth - normal.parting(bodies, |body| &body.displacement);
        let (speed, softness) = match (depth > 0.0, pushes_out) {
            (true, true) => ((PUSH * depth / time).min(MAX_PUSH_SPEED), SOFTNESS),
            (true, false) => (0.0, 0.0),
            // A gap may close, and no more.
            (false, _) => (depth / time, 0.0),
        };
        normal.relax(bodies, speed, softness, [0.0, f32::INFINITY]);
        let grip = friction * normal.impulse;
        across.relax(bodies, 0.0, 0.0, [-grip, grip]);
        along.relax(bodies, 0.0, 0.0, [-grip, grip]);
    }
}

impl Row {
    /// How much a motion of the two bodies parts them along this row.
    fn parting(&self, bodies: &[Body], motion: impl Fn(&Body) -> &Twist) -> f32 {
        let of = |side: usize| self.jacobians[side].dot(motion(&bodies[self.bodies[side]]));
        of(0) + of(1)
    }

    /// Changes the impulse, within its limits, so that the bodies part at `speed`.
    fn relax(&mut self, bodies: &mut [Body], speed: f32, softness: f32, [least, most]: [f32; 2]) {
        let lack = speed - self.parting(bodies, |body| &body.velocity);
        let impulse = ((self.impulse + self.mass * lack) * (1.0 - softness)).clamp(least, most);
        self.apply(bodies, impulse - self.impulse);
        self.impulse = impulse;
    }

    fn apply(&self, bodies: &mut [Body], impulse: f32) {
        for (&index, response) in self.bodies.iter().zip(&self.responses) {
            bodies[index].velocity.add_scaled(response, impulse);
        }
    }
}
