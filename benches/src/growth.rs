//! The rows' workloads at every size, from a few vertices or boxes to millions.

use std::hint::black_box;
use std::time::Duration;

use bolt::prelude::*;
use bolt::world::{Collider, Filter, World};

use crate::random::Random;
use crate::scene::{OPTIONS, Scene};
use crate::subjects::{self, Subject};
use crate::{INPUTS, SEED, Workload, levels, pairs, trees};

const TIME_PER_POINT: Duration = Duration::from_millis(150);

const HULLS: &[usize] = &[8, 16, 32, 64, 96, 128, 256, 1_000, 10_000];
const MESHES: &[usize] = &[1_000, 10_000, 100_000, 1_000_000, 2_500_000];
const WORLDS: &[usize] = &[1_000, 10_000, 100_000, 1_000_000];

/// One question, timed at several sizes.
#[derive(Clone, Debug)]
pub struct Curves {
    /// What is timed, and for what the time is given.
    pub title: &'static str,
    /// What the sizes count.
    pub unit: &'static str,
    /// The sizes.
    pub sizes: &'static [usize],
    /// A name, and nanoseconds at each size.
    pub series: Vec<(&'static str, Vec<f64>)>,
}

impl Curves {
    fn new(title: &'static str, unit: &'static str, sizes: &'static [usize]) -> Self {
        Self { title, unit, sizes, series: Vec::new() }
    }

    /// Adds a series for each side that has a name.
    fn with(
        mut self,
        names: [&'static str; 2],
        make: impl Fn(&mut Random, usize) -> Workload,
    ) -> Self {
        let time =
            |&size: &usize| make(&mut Random::new(SEED), size).best_nanoseconds(TIME_PER_POINT);
        let times: Vec<Vec<f64>> = self.sizes.iter().map(time).collect();
        for (side, name) in names.into_iter().enumerate().filter(|(_, name)| !name.is_empty()) {
            self.series.push((name, times.iter().map(|both| both[side]).collect()));
        }
        self
    }

    fn for_each_item(mut self) -> Self {
        for (_, times) in &mut self.series {
            times.iter_mut().zip(self.sizes).for_each(|(time, &size)| *time /= size as f64);
        }
        self
    }
}

/// Times everything, which takes about a minute.
pub fn curves() -> Vec<Curves> {
    const BOTH: [&str; 2] = ["Bolt", "parry"];
    vec![
        Curves::new("A hull's support point", "vertices", HULLS)
            .with(["Bolt, walking", "parry"], |random, size| support(random, size, 0))
            .with(["Bolt, scanning", ""], |random, size| support(random, size, usize::MAX)),
        Curves::new("Distance between two hulls", "vertices", HULLS)
            .with(["Bolt, walking", "parry"], |random, size| distance(random, size, 0))
            .with(["Bolt, scanning", ""], |random, size| distance(random, size, usize::MAX)),
        Curves::new("Building a mesh, for each triangle", "triangles", MESHES)
            .with(BOTH, |random, size| levels::build(levels::terrain(random, size)))
            .with(["Bolt, one huge triangle", ""], |random, size| {
                levels::build(lopsided(random, size))
            })
            .for_each_item(),
        Curves::new("A ray at a mesh", "triangles", MESHES)
            .with(BOTH, |random, size| levels::rays_at(&levels::terrain(random, size), random))
            .with(["Bolt, one huge triangle", ""], |random, size| {
                levels::rays_at(&lopsided(random, size), random)
            }),
        Curves::new("Building a tree, for each box", "boxes", WORLDS)
            .with(BOTH, |random, size| trees::build(trees::scattered(random, size)))
            .with(["Bolt, all at one place", ""], pile)
            .for_each_item(),
        Curves::new("A ray through a world", "colliders", WORLDS)
            .with(["Bolt, tree alone", "parry, tree alone"], trees::raycast)
            .with(["Bolt, world of boxes", ""], world),
    ]
}

fn hull(random: &mut Random, size: usize, most_scanned: usize) -> Subject {
    let mut subject = subjects::hull(random, size);
    if let Shape::Convex(Convex::Hull(hull)) = &mut subject.ours {
        *hull = bolt_core::internal::hull_scanning(hull.polytope().clone(), most_scanned);
    }
    subject
}

fn support(random: &mut Random, size: usize, most_scanned: usize) -> Workload {
    pairs::support(hull(random, size, most_scanned), random)
}

fn distance(random: &mut Random, size: usize, most_scanned: usize) -> Workload {
    let (a, b) = (hull(random, size, most_scanned), hull(random, size, most_scanned));
    pairs::distance(Scene { a, b, random })
}

/// Terrain over a triangle that is a thousand times as wide.
fn lopsided(random: &mut Random, size: usize) -> crate::Soup {
    let (mut soup, far) = (levels::terrain(random, size), 1e3 * (size as f32).sqrt());
    let first = soup.vertices.len() as u32;
    soup.vertices
        .extend([[-far, -2.0, -far], [0.0, -2.0, far], [far, -2.0, -far]].map(Point::from));
    soup.triangles.push([first, first + 1, first + 2]);
    soup
}

/// Only Bolt's side does anything.
fn pile(random: &mut Random, size: usize) -> Workload {
    let boxes = vec![trees::scattered(random, 1)[0]; size];
    Workload::new(1, move || drop(black_box(trees::our_tree(&boxes))), || {})
}

/// parry has no world, so its side does nothing.
fn world(random: &mut Random, size: usize) -> Workload {
    let boxes = trees::scattered(random, size);
    let collider = |bounds: &Aabb| {
        Collider::new(&bounds.center().into(), Cuboid::new(bounds.size()).expect("it is valid"))
    };
    let mut world = World::new();
    world.insert_all(boxes.iter().map(collider)).expect("the poses are finite");
    let rays = trees::rays(random, size);
    let pass = move || {
        rays.iter().for_each(|ray| _ = black_box(world.raycast(ray, Filter::new(), &OPTIONS)))
    };
    Workload::new(INPUTS, pass, || {})
}

/// Builds something, and keeps it alive in the box.
pub type Builder = Box<dyn Fn() -> Box<dyn std::any::Any>>;

/// What to weigh: a name, how many items it has, and how each side builds it.
pub fn footprints() -> Vec<(&'static str, usize, [Builder; 2])> {
    let random = &mut Random::new(SEED);
    let mut hull = |name, count| {
        let points = random.on_ellipsoid(count, Vector::new(1.0, 0.7, 0.5));
        let theirs: Vec<_> = points.iter().copied().map(crate::peer::point).collect();
        let builders: [Builder; 2] = [
            Box::new(move || Box::new(Hull::new(&points))),
            Box::new(move || Box::new(parry3d::shape::SharedShape::convex_hull(&theirs))),
        ];
        (name, count, builders)
    };
    let mut all = vec![
        hull("a vertex of a hull of 4", 4),
        hull("a vertex of a hull of 8", 8),
        hull("a vertex of a hull of 32", 32),
        hull("a vertex of a hull of 256", 256),
    ];
    let (soup, boxes) = (levels::terrain(random, 250_000), trees::scattered(random, 100_000));
    let (copy, their_boxes) = (soup.clone(), trees::their_boxes(&boxes));
    all.push((
        "a triangle of a mesh",
        soup.triangles.len(),
        [Box::new(move || Box::new(soup.ours())), Box::new(move || Box::new(copy.theirs()))],
    ));
    all.push((
        "a box of a static tree",
        boxes.len(),
        [
            Box::new(move || Box::new(trees::our_tree(&boxes))),
            Box::new(move || Box::new(trees::their_tree(&their_boxes))),
        ],
    ));
    all
}
