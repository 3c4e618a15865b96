//! Caches of convex pairs, followed through many frames against the judge and a fresh query.

use std::f32::consts::FRAC_PI_2;

use bolt::query::{Cache, Manifold};
use bolt_trials::certify::Judge;

use super::*;

const AHEAD: &Options = &Options::new().with_prediction(0.02);

/// A pair of shapes, and the cache that goes with them from frame to frame.
struct Track {
    shapes: [Convex; 2],
    cache: Cache,
}

impl Track {
    fn new(a: impl Into<Convex>, b: impl Into<Convex>) -> Self {
        Self { shapes: [a.into(), b.into()], cache: Cache::default() }
    }

    fn cached(&mut self, [pa, pb]: &[Pose; 2], options: &Options) -> Option<Manifold> {
        let ([a, b], mut found) = (&self.shapes, Vec::new());
        query::manifolds_cached(pa, a, pb, b, options, &mut self.cache, &mut found);
        found.pop()
    }

    /// The cached manifold and a fresh one, once the first is certified and as deep as the second.
    #[track_caller]
    fn checked(
        &mut self,
        poses @ [pa, pb]: &[Pose; 2],
        options: &Options,
    ) -> Option<[Manifold; 2]> {
        let (cached, [a, b]) = (self.cached(poses, options), &self.shapes);
        let (tolerance, prediction) = (options.tolerance(), options.prediction());
        let (judge, fresh) = (
            Judge::new([a, b], poses, tolerance),
            bolt::contact::manifold(pa, a, pb, b, prediction, tolerance),
        );
        assert_eq!(judge.manifolds(cached.as_slice(), prediction), Ok(()), "{a:?} {b:?} {poses:?}");
        let (cached, fresh) = (cached?, fresh?);
        assert_near(cached.depth(), fresh.depth(), judge.slack as f32);
        Some([cached, fresh])
    }
}

fn tremor(random: &mut Random, shift: f32, turn: f32) -> Pose {
    Pose::new(random.in_ball() * shift, random.in_ball() * turn)
}

#[test]
fn a_box_that_slides_off_another_has_the_corners_of_their_overlap_all_the_way() {
    let (random, cube, mut compared) = (&mut Random::new(1), cuboid(1.0, 1.0, 1.0), 0);
    for round in 0..60 {
        let (mut track, ground) = (Track::new(cube, cube), anywhere(random, 5.0));
        let (yaw, heading) = (random.between(0.0, 6.0), random.direction().cross(&Vector::y()));
        for frame in 0..250 {
            let place = heading.normalize() * (frame as f32 * 0.006) + Vector::y() * 0.998;
            let upper = ground * Pose::new(place, Vector::y() * (yaw + frame as f32 * 1e-4));
            let poses = if round % 2 == 0 { [upper, ground] } else { [ground, upper] };
            let Some([cached, fresh]) = track.checked(&poses, AHEAD) else { continue };
            // Of more corners than four, several choices are as good.
            if fresh.points().len() == 3 && fresh.depth() > 1.9e-3 {
                for point in fresh.points() {
                    let apart =
                        cached.points().iter().map(|it| (it.point_a - point.point_a).norm());
                    assert_near(apart.fold(f32::MAX, f32::min), 0.0, 2.0 * TOLERANCE);
                }
                compared += 1;
            }
        }
    }
    assert!(compared > 1000, "{compared}");
}

#[test]
fn a_box_that_tips_over_an_edge_is_right_in_every_frame() {
    let (plank, table) = (cuboid(2.0, 0.2, 0.5), cuboid(2.0, 1.0, 2.0));
    for step in [1e-5, 1e-4, 1e-3, 5e-3] {
        let mut track = Track::new(plank, table);
        for frame in 0..300 {
            let hinge =
                Pose::new(Vector::new(1.0, 0.498, 0.0), Vector::z() * (frame as f32 * -step));
            let pose = hinge * Pose::new(Vector::new(0.2, 0.1, 0.0), Vector::y() * 0.3);
            assert!(track.checked(&[pose, *HERE], AHEAD).is_some());
        }
    }
}

#[test]
fn a_box_that_sinks_by_an_edge_leaves_sideways_once_that_is_shorter() {
    let mut track = Track::new(cuboid(1.0, 1.0, 1.0), cuboid(4.0, 1.0, 4.0));
    let sunk = |frame: usize| [at(2.4, 1.0 - frame as f32 * 1e-3, 0.0), *HERE];
    let normals =
        Vec::from_iter((0..200).map(|frame| track.checked(&sunk(frame), AHEAD).unwrap()[0].normal));
    assert_close(normals[95], Vector::y(), 1e-6);
    assert_close(normals[105], Vector::x(), 1e-6);
}

#[test]
fn a_corner_that_settles_to_within_the_prediction_gets_its_point() {
    let mut track = Track::new(cuboid(1.0, 1.0, 1.0), cuboid(9.0, 1.0, 9.0));
    for frame in (0..100).rev() {
        let hinge = Pose::new(Vector::y() * 0.499, Vector::z() * (frame as f32 * 4e-4 + 1e-4));
        let [cached, fresh] = track.checked(&[hinge * at(0.5, 0.5, 0.0), *HERE], AHEAD).unwrap();
        assert_eq!(cached.points().len(), fresh.points().len());
    }
}

#[test]
fn shapes_of_every_kind_are_right_as_they_approach_settle_and_tremble() {
    let (random, mut touching) = (&mut Random::new(2), 0);
    for (mut pa, a, pb, b) in pairs(700, 1.0) {
        // Half lie flat on each other, as far as their kinds allow.
        if random.below(2) == 0 {
            pa.rotation = pb.rotation * awkward::quarter_turns(random);
        }
        let options = &OPTIONS.with_prediction(random.pick(&[0.0, 0.02]));
        let apart = query::contact(&pa, &a, &pb, &b, &OPTIONS.with_prediction(9.0)).unwrap();
        let (mut track, depth) = (Track::new(a, b), random.pick(&[0.0, 2e-3, 2e-2]));
        let (shift, turn) = (random.pick(&[1e-5, 1e-4, 3e-3]), random.pick(&[0.0, 1e-4, 1e-3]));
        for frame in 0..40 {
            let gap = (0.06 - frame as f32 * 0.004).max(0.0) - depth;
            let pose =
                Pose::from(apart.normal * (apart.depth + gap)) * pa * tremor(random, shift, turn);
            touching += usize::from(track.checked(&[pose, pb], options).is_some());
        }
    }
    assert!(touching > 14_000, "{touching}");
}

#[test]
fn drums_that_overhang_each_other_are_right_as_they_tremble() {
    let (random, upright) = (&mut Random::new(3), Pose::rotation(Vector::z() * FRAC_PI_2));
    let drum = Convex::from(Cylinder::new(0.5, 1.0).unwrap());
    for round in 0..90 {
        let mut shapes = [drum.clone(), drum.clone(), cuboid(1.0, 1.0, 1.0).into()];
        shapes.rotate_left(round % 3);
        let (mut track, spot) =
            (Track::new(shapes[0].clone(), shapes[1].clone()), random.in_cube(0.5));
        for _ in 0..30 {
            let pose = at(spot.x, 0.998, spot.z) * tremor(random, 1e-3, 5e-5) * upright;
            assert!(track.checked(&[pose, upright], AHEAD).unwrap()[0].points().len() >= 3);
        }
    }
}

#[test]
fn a_cache_from_other_shapes_or_options_changes_no_answer() {
    let (cube, floor) = (cuboid(1.0, 1.0, 1.0), cuboid(9.0, 1.0, 9.0));
    let wedge = Wedge::new(Vector::repeat(1.0)).unwrap();
    let others: [(Convex, &Options); 6] = [
        (cuboid(1.0, 1.2, 1.0).into(), AHEAD),
        (cube.with_margin(0.1).into(), AHEAD),
        (wedge.into(), AHEAD),
        (Ellipsoid::new(Vector::repeat(1.0)).unwrap().into(), AHEAD),
        (cube.into(), OPTIONS),
        (cube.into(), &OPTIONS.with_prediction(0.1)),
    ];
    for (other, options) in others {
        for height in [0.998, 1.01, 1.05] {
            let (mut track, poses) = (Track::new(cube, floor), &[at(0.0, height, 0.0), *HERE]);
            (0..4).for_each(|_| _ = track.checked(poses, AHEAD));
            track.shapes[0] = other.clone();
            track.checked(poses, options);
        }
    }
}

#[test]
fn a_pose_that_is_not_finite_touches_nothing_whatever_the_cache_holds() {
    let (random, options) = (&mut Random::new(4), &AHEAD.with_reuse(f32::MAX, f32::MAX));
    for _ in 0..200 {
        let mut track = Track::new(cuboid(1.0, 1.0, 1.0), cuboid(9.0, 1.0, 9.0));
        let (shapes, poses) = (track.shapes.clone(), [at(0.0, 0.998, 0.0), *HERE]);
        let mut trial =
            awkward::Trial { shapes, poses, motion: Vector::zeros(), tolerance: TOLERANCE };
        assert!((0..3).all(|_| track.cached(&poses, options).is_some()));
        trial.spoil(random);
        assert_eq!(track.cached(&trial.poses, options), None);
        assert!(track.checked(&poses, options).is_some());
    }
}

#[test]
fn reuse_keeps_the_points_and_renews_their_depths_until_the_shapes_have_moved_too_far() {
    let (cube, options) = (cuboid(1.0, 1.0, 1.0), &AHEAD.with_reuse(0.01, 0.05));
    let mut track = Track::new(cube, cube);
    let mut ask = |pose| track.cached(&[pose, *HERE], options).unwrap();
    let far_side =
        |found: &Manifold| found.points().iter().map(|it| it.point_a.x).fold(0.0, f32::max);
    let (first, kept) = (ask(at(0.3, 0.998, 0.0)), ask(at(0.308, 0.995, 0.0)));
    for (first, kept) in first.points().iter().zip(kept.points()) {
        assert_eq!(first.id, kept.id);
        assert_close(kept.point_a - first.point_a, [0.008, -0.003, 0.0], 1e-6);
        assert_near(kept.depth, 0.005, 1e-6);
    }
    assert_near(far_side(&kept), 0.508, 1e-6);
    assert_near(far_side(&ask(at(0.32, 0.998, 0.0))), 0.5, 1e-6);
    let turned = |angle: f32| Pose::new(Vector::new(0.32, 0.998, 0.0), Vector::y() * angle);
    assert_near(far_side(&ask(turned(0.04))), 0.52, 1e-3);
    assert_near(far_side(&ask(turned(0.06))), 0.5, 1e-6);
}

#[test]
fn round_shapes_that_slide_off_an_edge_have_the_same_ids_with_a_cache_as_without() {
    let ids = |found: &Manifold| Vec::from_iter(found.points().iter().map(|point| point.id));
    let (log, block) = (Capsule::new(0.5, 1.0).unwrap(), cuboid(2.0, 2.0, 2.0));
    let hull = Hull::from(bolt::tessellate(&block, 0.01).unwrap());
    for mut track in [Track::new(ball(0.5), hull), Track::new(log, block)] {
        for frame in 0..220 {
            let pose = Pose::new(Vector::new(frame as f32 * 0.0051, 1.48, 0.0), Vector::y() * 0.3);
            let [cached, fresh] = track.checked(&[pose, *HERE], AHEAD).unwrap();
            assert_eq!(ids(&cached), ids(&fresh), "frame {frame}");
        }
    }
}
