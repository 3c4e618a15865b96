//! A height field or a level's floor, and what stands, looks and walks on it.

use std::f32::consts::FRAC_PI_2;
use std::iter::repeat_with;

use bolt::prelude::*;

use super::tracks::{RESTING, sliding};
use super::{PREDICTION, yawed_at};
use crate::job::{Case, Job, Query, TRACKS};
use crate::random::Random;
use crate::scene::OPTIONS;
use crate::soup::Soup;
use crate::subjects::{self, Subject};

const FIELD_SIDE: usize = 256;

pub(super) struct Ground {
    subject: Subject,
    /// The triangles that face up, each with their area so far.
    floor: Vec<(f32, [Point; 3])>,
}

/// How a query moves from an eye, and how far.
#[derive(Clone, Copy)]
pub(super) enum Motion {
    Anywhere(f32),
    /// Anywhere below the horizon.
    Downward(f32),
    Down(f32),
    /// To another eye that is within this.
    ToAnEye(f32),
}

impl Ground {
    /// Rolling hills, 6 high and a little rough.
    pub fn field() -> Self {
        let mut roughness = Random::new(7);
        let height = |index: usize| {
            let (x, z) = ((index % FIELD_SIDE) as f32, (index / FIELD_SIDE) as f32);
            3.0 * (x / 9.0).sin() * (z / 7.0).cos() + roughness.between(-0.1, 0.1)
        };
        let heights: Vec<f32> = (0..FIELD_SIDE * FIELD_SIDE).map(height).collect();
        let subject = subjects::height_field(FIELD_SIDE, 1.0, &heights);
        let Shape::HeightField(field) = &subject.ours else { unreachable!("it was made a field") };
        let inland = field.bounds(&Pose::identity()).expanded(-8.0);
        let is_inland = |[corner, ..]: &[Point; 3]| {
            [0, 2]
                .iter()
                .all(|&axis| (inland.min()[axis]..inland.max()[axis]).contains(&corner[axis]))
        };
        let floor = floor_of(field.triangles().map(|(_, corners)| corners).filter(is_inland));
        Self { subject, floor }
    }

    pub fn dungeon() -> Self {
        Self::of_mesh(&Soup::dungeon())
    }

    pub fn of_mesh(soup: &Soup) -> Self {
        let floor = floor_of(soup.triangles.iter().map(|triangle| soup.corners(triangle)));
        Self { subject: soup.subject(), floor }
    }

    /// The body at many places.
    pub fn drops(self, body: Subject, random: &mut Random) -> Job {
        self.landings(body, 512, random)
    }

    /// The body at a few places, where it creeps for some frames.
    pub fn rests(self, body: Subject, random: &mut Random) -> Job {
        sliding(self.landings(body, TRACKS, random), 16, RESTING, random)
    }

    /// The body, from the height of an eye and by what `motion` gives.
    pub fn looks(self, query: Query, body: Subject, motion: Motion, random: &mut Random) -> Job {
        let look = || {
            let eye = self.eye(random);
            let start = random.pose_at(eye);
            let motion = match motion {
                Motion::Anywhere(length) => random.direction() * length,
                Motion::Downward(length) => {
                    let heading = random.direction();
                    Vector::new(heading.x, -heading.y.abs(), heading.z) * length
                }
                Motion::Down(length) => Vector::y() * -length,
                Motion::ToAnEye(length) => {
                    Some(self.eye(random) - eye).filter(|it| it.norm() < length)?
                }
            };
            self.is_free(&start, &body.ours).then(|| Case::new(start, Pose::identity(), motion))
        };
        let count = if query == Query::Cast { 512 } else { 2048 };
        let cases = repeat_with(look).flatten().take(count).collect();
        // parry stops late on one cast in twenty at a height field. The other peers side with Bolt.
        let is_late = query == Query::Cast && matches!(self.subject.ours, Shape::HeightField(_));
        let job = Job::new(query, [body, self.subject], cases);
        Job { max_disagreement: if is_late { 0.1 } else { job.max_disagreement }, ..job }
    }

    /// Characters that each walk straight for a second, at 4 a second.
    pub fn walks(self, random: &mut Random) -> Job {
        let body = Capsule::new(0.4, 1.0).expect("the size is valid").into();
        let start = || {
            let feet = self.spot(random).coords + Vector::y() * 0.06;
            let upright = Pose::new(feet + Vector::y() * 0.9, Vector::z() * FRAC_PI_2);
            let velocity = random.direction().cross(&Vector::y()).normalize() * 4.0;
            self.is_free(&upright, &body)
                .then(|| Case::new(feet.into(), Pose::identity(), velocity))
        };
        let starts: Vec<_> = repeat_with(start).flatten().take(TRACKS).collect();
        let job = Job::new(Query::Walk, [subjects::point(), self.subject], starts.repeat(64));
        // One that takes another way round a corner stays apart for the rest of its walk.
        Job { world: vec![(1, Pose::identity())], max_disagreement: 0.2, ..job }
    }

    fn landings(self, body: Subject, count: usize, random: &mut Random) -> Job {
        let landings = repeat_with(|| self.land(&body.ours, random)).flatten();
        let cases = landings.map(|pose| Case::still(pose, Pose::identity())).take(count).collect();
        Job { prediction: PREDICTION, ..Job::new(Query::Manifolds, [body, self.subject], cases) }
    }

    fn is_free(&self, pose: &Pose, body: &Shape) -> bool {
        let options = OPTIONS.with_tolerance(0.05);
        !query::overlap(pose, body, &Pose::identity(), &self.subject.ours, &options)
    }

    fn eye(&self, random: &mut Random) -> Vector {
        self.spot(random).coords + Vector::y() * 1.6
    }

    /// Lets a body fall from the height of an eye, if there is room there, and sinks it by 0.01.
    fn land(&self, body: &Shape, random: &mut Random) -> Option<Pose> {
        let eye = self.eye(random);
        let start = match body {
            Shape::Convex(Convex::Hull(_)) => random.pose_at(eye),
            _ => yawed_at(eye, random),
        };
        let (origin, ground) = (&Pose::identity(), &self.subject.ours);
        if !self.is_free(&start, body) {
            return None;
        }
        let fall = query::shapecast(&start, Vector::y() * -3.0, body, origin, ground, &OPTIONS)?;
        Some(Pose::translation(0.0, -fall.distance - 0.01, 0.0) * start)
    }

    /// A uniform point of the floor.
    fn spot(&self, random: &mut Random) -> Point {
        let area = random.between(0.0, self.floor[self.floor.len() - 1].0);
        let (_, [a, b, c]) = self.floor[self.floor.partition_point(|(so_far, _)| *so_far < area)];
        let across = b.lerp(&c, random.between(0.0, 1.0));
        a.lerp(&across, random.between(0.0, 1.0).sqrt())
    }
}

fn floor_of(triangles: impl Iterator<Item = [Point; 3]>) -> Vec<(f32, [Point; 3])> {
    let level = triangles.filter(|corners| area_vector(corners).normalize().y > 0.8);
    let with_area_so_far = |so_far: &mut f32, corners| {
        *so_far += area_vector(&corners).norm();
        Some((*so_far, corners))
    };
    level.scan(0.0, with_area_so_far).collect()
}

/// Twice the area, along the normal.
fn area_vector([a, b, c]: &[Point; 3]) -> Vector {
    (b - a).cross(&(c - a))
}
