//! Shallow overlaps of shapes with many parts, and the checks of their contacts by brute force.

mod oracle;
pub mod shapes;

use bolt::prelude::*;
use bolt::query::{Cache, Manifold, Patch};
use bolt::{ChildId, Contact};

use crate::awkward::quarter_turns;
use crate::certify::{Verdict, ensure};
use crate::gallery::listed;
use crate::random::Random;
use crate::solid::Solid;

/// A depth may be this many times the shortest way out. Few may be the next many times.
pub const MAX_DETOUR: f32 = 2.0;
/// See [`MAX_DETOUR`].
pub const USUAL_DETOUR: f32 = 1.1;
/// The share of the overlaps that may be beyond [`USUAL_DETOUR`].
pub const MAX_UNUSUAL: f64 = 0.02;

/// Four tolerances: two for an answer, and two for the brute force.
const SLACK: f32 = 4e-4;

/// Two shapes that overlap by less than a tenth of the smaller one's size.
#[derive(Clone, Debug)]
pub struct Overlap {
    /// A and B.
    pub shapes: [Shape; 2],
    /// Where they stand.
    pub poses: [Pose; 2],
    /// What they are asked with.
    pub options: Options,
    /// The length of the shortest move that brute force finds to free them.
    pub way_out: f32,
}

impl Overlap {
    /// A is cast at B from some side, and pushed on a little. There is none if it passes by.
    pub fn new(random: &mut Random, shapes @ [a, b]: [&Shape; 2]) -> Option<Self> {
        let [bounds_a, bounds_b] = shapes.map(|shape| shape.bounds(&Pose::identity()));
        let size = bounds_a.size().max().min(bounds_b.size().max());
        // Square and nearly square poses make faces flush, and they are the usual ones.
        let (turn, away) = match random.below(3) {
            0 => (random.rotation(), random.direction()),
            _ => {
                let tilt = random.in_ball() * random.pick(&[0.0, 1e-3, 0.03]);
                let tilt =
                    Rotation::new_normalize(bolt::nalgebra::Quaternion::from_parts(1.0, tilt));
                (tilt * quarter_turns(random), quarter_turns(random) * Vector::y())
            }
        };
        let aim = random.in_cube(0.5).component_mul(&bounds_b.size())
            * random.pick(&[0.0, 1.0, 1.0, 1.0]);
        let distance = bounds_a.size().norm() + bounds_b.size().norm();
        let start = bounds_b.center() + aim + away * distance - turn * bounds_a.center();
        let (start, options) = (Pose::from_parts(start.into(), turn), Options::default());
        let hit =
            query::shapecast(&start, away * (-2.0 * distance), a, &Pose::identity(), b, &options)?;
        let depth = size * random.pick(&[0.001, 0.005, 0.02, 0.09]) * random.between(0.5, 1.0);
        let position = random.in_ball() * 5.0;
        let place = random.pick(&[Pose::identity(), random.clone().pose_at(position)]);
        let poses = [place * Pose::from(away * -(hit.distance + depth)) * start, place];
        let options = options.with_prediction(size * random.pick(&[0.0, 0.02]));
        let mut overlap = Self { shapes: shapes.map(Shape::clone), poses, options, way_out: 0.0 };
        query::overlap(&poses[0], a, &place, b, &options).then_some(())?;
        overlap.way_out =
            oracle::shortest_way_out(&overlap, place * away * (depth + SLACK), random);
        // Right at the tolerance, rounding decides whether they touch.
        (overlap.way_out > 0.5 * SLACK).then_some(overlap)
    }

    /// Checks the contacts, manifolds and patches, and gives their greatest depth over the way out.
    pub fn certify(&self) -> Result<f32, String> {
        let Self { shapes: [a, b], poses: [pose_a, pose_b], options, .. } = self;
        let contacts = listed(|all| query::contacts(pose_a, a, pose_b, b, options, all));
        let manifolds = listed(|all| query::manifolds(pose_a, a, pose_b, b, options, all));
        let patches = listed(|all| query::patches(pose_a, a, pose_b, b, options, all));
        self.check_none_is_missed(&contacts, &manifolds)?;
        self.check_points(&manifolds)?;
        self.check_mirror(&contacts)?;
        self.check_cache(&manifolds)?;

        let lists: [(&str, Vec<_>); 3] = [
            ("contacts", contacts.iter().map(|it| (it.normal, it.depth)).collect()),
            ("manifolds", manifolds.iter().map(|it| (it.normal, it.depth())).collect()),
            ("patches", patches.iter().map(|it: &Patch| (it.normal, it.depth())).collect()),
        ];
        let depths =
            lists.each_ref().map(|list| list.1.iter().map(|it| it.1).fold(f32::MIN, f32::max));
        let deepest = query::contact(pose_a, a, pose_b, b, options).map(|it| it.depth);
        ensure!(deepest == Some(depths[0]), "contact: not the deepest of the contacts");
        ensure!((depths[2] - depths[1]).abs() <= SLACK, "patches: not as deep as the manifolds");
        let longest = MAX_DETOUR * self.way_out + SLACK;
        for ((name, list), depth) in lists.iter().zip(depths) {
            ensure!(depth <= longest, "{name}: over twice as deep as the way out");
            ensure!(
                oracle::shortest_obeying(list, SLACK) <= longest,
                "{name}: no short move obeys them all"
            );
        }
        Ok((depths.into_iter().fold(0.0, f32::max) - SLACK) / self.way_out)
    }

    fn check_none_is_missed(&self, contacts: &[Contact], manifolds: &[Manifold]) -> Verdict {
        let Self { shapes: [a, b], poses: [pose_a, pose_b], .. } = self;
        ensure!(contacts.iter().any(|it| it.depth >= -SLACK), "missed");
        let pairs: Vec<_> = contacts.iter().map(|it| (it.child_a, it.child_b)).collect();
        ensure!(pairs.is_sorted_by(|a, b| a < b), "contacts: out of order");
        ensure!(
            manifolds.iter().map(|it| (it.child_a, it.child_b)).eq(pairs.iter().copied()),
            "manifolds: of other pairs"
        );
        let is_solid = |shape| !matches!(shape, &Shape::TriMesh(_) | &Shape::HeightField(_));
        let exact = Options::default().with_tolerance(0.0);
        let is_left_out = is_solid(a)
            && is_solid(b)
            && query::any_part_pair(pose_a, a, pose_b, b, &exact, |a, b| {
                !pairs.contains(&(a.child(), b.child()))
                    && query::contact(&a.pose(), a, &b.pose(), b, &exact)
                        .is_some_and(|it| it.depth > SLACK)
            });
        ensure!(!is_left_out, "missed a pair of children");
        Ok(())
    }

    fn check_points(&self, manifolds: &[Manifold]) -> Verdict {
        for manifold in manifolds {
            let children = [manifold.child_a, manifold.child_b];
            let [a, b] =
                [0, 1].map(|side| part(&self.shapes[side], &self.poses[side], children[side]));
            for (index, point) in manifold.points().iter().enumerate() {
                ensure!(a.holds(point.point_a.coords.cast(), SLACK as f64), "point off A");
                ensure!(b.holds(point.point_b.coords.cast(), SLACK as f64), "point off B");
                let opposite = point.point_a + manifold.normal * point.depth;
                ensure!((opposite - point.point_b).norm() <= SLACK, "points are not opposite");
                ensure!(point.depth >= -self.options.prediction() - SLACK, "beyond the prediction");
                ensure!(
                    manifold.points()[..index].iter().all(|other| other.id != point.id),
                    "repeated id"
                );
            }
        }
        Ok(())
    }

    fn check_mirror(&self, contacts: &[Contact]) -> Verdict {
        let Self { shapes: [a, b], poses: [pose_a, pose_b], options, .. } = self;
        let mut swapped = listed(|all| query::contacts(pose_b, b, pose_a, a, options, all));
        swapped.sort_by_key(|it| (it.child_b, it.child_a));
        let mirrored =
            swapped.iter().map(|it| (it.child_b, it.child_a, -it.normal, it.depth, it.point_b));
        let is_mirrored = contacts
            .iter()
            .map(|it| (it.child_a, it.child_b, it.normal, it.depth, it.point_a))
            .eq(mirrored);
        ensure!(is_mirrored, "swapping does not mirror");
        let forward =
            query::contact(pose_a, a, pose_b, b, options).map(|it| (it.normal, it.point_a));
        let backward =
            query::contact(pose_b, b, pose_a, a, options).map(|it| (-it.normal, it.point_b));
        ensure!(forward == backward, "swapping does not mirror the deepest");
        Ok(())
    }

    /// A cache comes from frames in which A crept up to where it is.
    fn check_cache(&self, fresh: &[Manifold]) -> Verdict {
        let Self { shapes: [a, b], poses: [pose_a, pose_b], options, .. } = self;
        let (mut cache, mut cached) = (Cache::default(), Vec::new());
        for offset in [6e-4, 3e-4, 0.0] {
            let pose = Pose::translation(offset, 0.0, 0.0) * pose_a;
            query::manifolds_cached(&pose, a, pose_b, b, options, &mut cache, &mut cached);
        }
        let deepest = |all: &[Manifold]| all.iter().map(Manifold::depth).fold(f32::MIN, f32::max);
        ensure!((deepest(&cached) - deepest(fresh)).abs() <= SLACK, "cached: another depth");
        Ok(())
    }
}

fn part(shape: &Shape, pose: &Pose, child: Option<ChildId>) -> Solid {
    let index = child.map_or(0, ChildId::index);
    let triangle = |corners: Option<[Point; 3]>| {
        let [a, b, c] = corners.expect("a contact names a triangle that exists");
        Solid::new(&Triangle::new(a, b, c).unwrap().with_margin(shape.margin()).into(), pose)
    };
    match shape {
        Shape::Convex(whole) => Solid::new(whole, pose),
        Shape::Composite(it) => {
            Solid::new(it.children()[index].shape(), &(pose * it.children()[index].pose()))
        }
        Shape::TriMesh(mesh) => triangle(mesh.triangle(index)),
        Shape::HeightField(field) => triangle(field.triangle(index)),
        other => unreachable!("no overlap has {other:?}"),
    }
}

/// The overlap that a seed names, between generated shapes and any of `real`, on either side.
pub fn overlap(seed: u64, real: &[Shape]) -> Option<Overlap> {
    let random = &mut Random::new(seed);
    let mut draw =
        |generate: fn(&mut Random) -> Shape| match real.is_empty() || random.below(2) == 0 {
            true => generate(random),
            false => real[random.below(real.len())].clone(),
        };
    let (one, other) = (draw(shapes::with_parts), draw(shapes::any));
    let shapes = random.pick(&[
        [&one, &other],
        [&other, &one],
        [&one, &other],
        [&other, &one],
        [&one, &one],
    ]);
    Overlap::new(random, shapes)
}
