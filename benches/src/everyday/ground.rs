//! Bodies that stand on a height field or on a level's floor.

use std::iter::repeat_with;
use std::path::Path;

use bolt::import::{ImportOptions, Imported, import};
use bolt::prelude::*;

use super::pairs::Meetings;
use super::tracks::{RESTING, TRACKS};
use super::yawed_at;
use crate::levels::Soup;
use crate::random::Random;
use crate::scene::OPTIONS;
use crate::subjects::{self, Subject};

const FIELD_SIDE: usize = 256;

pub(super) struct Ground {
    subject: Subject,
    /// The triangles that face up, each with their area so far.
    floor: Vec<(f32, [Point; 3])>,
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
        let subject = subjects::height_field(FIELD_SIDE, &heights);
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
        let folder = std::env::var_os("BOLT_SHARED").expect("the row is listed only if it is set");
        let path = Path::new(&folder).join("data/meshes/dungeon.obj");
        let model = import(path, &ImportOptions::default()).and_then(Imported::into_model);
        let model = model.expect("BOLT_SHARED has the dungeon");
        let vertices = model.positions().to_vec();
        let corners = |triangle: &[u32; 3]| triangle.map(|index| vertices[index as usize]);
        let mut triangles = model.triangles().to_vec();
        triangles.retain(|triangle| area_vector(&corners(triangle)).norm() > 1e-7);
        let floor = floor_of(triangles.iter().map(corners));
        let soup = Soup { vertices, triangles };
        let mesh = TriMesh::new(&soup.vertices, &soup.triangles).expect("the dungeon is valid");
        Self { subject: Subject::new(mesh, soup.theirs()), floor }
    }

    /// The body at many places.
    pub fn drops(self, body: Subject, random: &mut Random) -> Meetings {
        self.landings(body, 512, random)
    }

    /// The body at a few places, where it creeps for some frames.
    pub fn rests(self, body: Subject, random: &mut Random) -> Meetings {
        self.landings(body, TRACKS, random).sliding(16, RESTING, random)
    }

    fn landings(self, body: Subject, count: usize, random: &mut Random) -> Meetings {
        let landings = repeat_with(|| self.land(&body.ours, random)).flatten();
        let poses = landings.map(|pose| [pose, Pose::identity()]).take(count).collect();
        Meetings { a: body, b: self.subject, poses }
    }

    /// Lets a body fall from the height of an eye, if there is room there, and sinks it by 0.01.
    fn land(&self, body: &Shape, random: &mut Random) -> Option<Pose> {
        let eye = self.spot(random).coords + Vector::y() * 1.6;
        let start = match body {
            Shape::Convex(Convex::Hull(_)) => random.pose_at(eye),
            _ => yawed_at(eye, random),
        };
        let (origin, ground) = (&Pose::identity(), &self.subject.ours);
        if query::overlap(&start, body, origin, ground, &OPTIONS.with_tolerance(0.05)) {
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
