//! A planner's scene, against asking about every pair in turn.

use bolt_core::{Pose, Sphere};
use bolt_mesh::Shape;
use bolt_mesh::query::{self, Sweep};
use bolt_world::Scene;
use fastrand::Rng;

use crate::scenes::{OPTIONS, at, ground, in_cube, pose, shape};

const SHAPES: usize = 7;

/// Every fourth has a floor.
fn scenes() -> impl Iterator<Item = (Rng, Scene)> {
    (0..40).map(|seed| {
        let mut rng = Rng::with_seed(seed);
        let first = if seed % 4 == 0 { ground().into() } else { shape(&mut rng) };
        let shapes: Vec<Shape> =
            std::iter::once(first).chain((1..SHAPES).map(|_| shape(&mut rng))).collect();
        let pairs = (0..SHAPES).flat_map(|a| (0..a).map(move |b| [a, b]));
        (rng, Scene::new(shapes, pairs).unwrap())
    })
}

/// Close enough together that about half of them collide.
fn configuration(rng: &mut Rng) -> [Pose; SHAPES] {
    [(); SHAPES].map(|()| {
        let mut pose = pose(rng);
        pose.translation.vector *= 0.5;
        pose
    })
}

#[test]
fn a_scene_finds_the_pairs_that_overlap_and_their_signed_distances() {
    let (mut pairs, mut distances, mut collisions) = (Vec::new(), Vec::new(), 0);
    for (mut rng, scene) in scenes() {
        for _ in 0..25 {
            let (poses, shapes) = (configuration(&mut rng), scene.shapes());
            scene.overlap_all(&poses, OPTIONS, &mut pairs).unwrap();
            assert_eq!(scene.overlap_any(&poses, OPTIONS).unwrap(), pairs.first().copied());
            collisions += usize::from(!pairs.is_empty());

            scene.distances(&poses, OPTIONS, &mut distances).unwrap();
            for (pair, &[a, b]) in scene.pairs().iter().enumerate() {
                let (pose_a, a, pose_b, b) = (&poses[a], &shapes[a], &poses[b], &shapes[b]);
                assert_eq!(pairs.contains(&pair), query::overlap(pose_a, a, pose_b, b, OPTIONS));
                let expected = match query::contact(pose_a, a, pose_b, b, OPTIONS) {
                    Some(contact) => -contact.depth,
                    None => query::distance(pose_a, a, pose_b, b, OPTIONS).distance,
                };
                let Some(found) = distances.iter().find(|it| it.pair == pair) else {
                    assert_eq!(expected, f32::INFINITY);
                    continue;
                };
                assert!((found.distance - expected).abs() < 3e-4, "{found:?}, not {expected}");
                let miss = found.point_a - found.point_b - found.normal * found.distance;
                assert!(miss.norm() < 1e-3, "{found:?}");
            }

            let least = distances.iter().map(|it| it.distance).min_by(f32::total_cmp).unwrap();
            let nearest = scene.distance(&poses, OPTIONS).unwrap().unwrap();
            assert!((nearest.distance - least).abs() < 2e-4, "{nearest:?}, not {least}");

            let near: Vec<_> =
                distances.iter().filter(|it| it.distance < 0.7).map(|it| it.pair).collect();
            scene.distances(&poses, &OPTIONS.with_max_distance(0.7), &mut distances).unwrap();
            assert!(near.iter().all(|&pair| distances.iter().any(|it| it.pair == pair)));
            assert!(distances.iter().all(|it| it.distance < 0.701));
        }
    }
    assert!((200..900).contains(&collisions), "{collisions}");
}

#[test]
fn a_path_stops_where_the_first_of_its_pairs_does() {
    let mut later_hits = 0;
    for (mut rng, scene) in scenes() {
        for _ in 0..5 {
            let mut path = vec![[(); SHAPES].map(|()| pose(&mut rng))];
            for last in 0..4 {
                let step =
                    |from: Pose| from * Pose::new(in_cube(&mut rng, 1.0), in_cube(&mut rng, 1.0));
                path.push(path[last].map(step));
            }
            let expected = path.windows(2).enumerate().find_map(|(segment, ends)| {
                let hits = scene.pairs().iter().enumerate().filter_map(|(pair, indices)| {
                    let [sweep_a, sweep_b] =
                        indices.map(|it| Sweep::new(&ends[0][it], &ends[1][it]));
                    let [a, b] = indices.map(|it| &scene.shapes()[it]);
                    let hit = query::time_of_impact(&sweep_a, a, &sweep_b, b, OPTIONS)?;
                    Some((segment, hit.fraction, pair))
                });
                hits.min_by(|a, b| a.1.total_cmp(&b.1))
            });
            let found = scene.time_of_impact(&path, OPTIONS).unwrap();
            assert_eq!(found.map(|hit| (hit.segment, hit.fraction, hit.pair)), expected);
            later_hits += usize::from(found.is_some_and(|hit| hit.segment > 0));
        }
    }
    assert!(later_hits > 10, "{later_hits}");
}

fn two_balls() -> Scene {
    Scene::new([Sphere::new(1.0).unwrap(); 2], [[0, 1]]).unwrap()
}

#[test]
fn a_lone_waypoint_is_checked_in_place() {
    let hits = |path: &[[Pose; 2]]| two_balls().time_of_impact(path, OPTIONS).unwrap().is_some();
    assert!(hits(&[[at(1.0, 0.0, 0.0), Pose::identity()]]));
    assert!(!hits(&[[at(3.0, 0.0, 0.0), Pose::identity()]]) && !hits(&[]));
}

#[test]
fn bad_pairs_and_configurations_are_errors() {
    let error = |pair| Scene::new([ground(), ground()], [[0, 1], pair]).unwrap_err().to_string();
    assert_eq!(error([1, 2]), "pair 1 is [1, 2], but must be two different indices below 2");
    assert!(error([1, 1]).contains("[1, 1]"));

    let error = |poses: &[Pose]| two_balls().overlap_any(poses, OPTIONS).unwrap_err().to_string();
    assert_eq!(
        error(&[Pose::identity()]),
        "a configuration has 1 poses, but the scene has 2 shapes"
    );
    assert!(error(&[Pose::identity(), at(f32::NAN, 0.0, 0.0)]).starts_with("shape 1 at [NaN"));
}

#[test]
fn a_scene_allocates_only_at_first() {
    let (scene, path) = (two_balls(), [3.0, 1.0].map(|x| [at(x, 0.0, 0.0), Pose::identity()]));
    let ask = || {
        assert!(scene.overlap_any(&path[1], OPTIONS).unwrap().is_some());
        assert!(scene.distance(&path[0], OPTIONS).unwrap().is_some());
        assert!(scene.time_of_impact(&path, OPTIONS).unwrap().is_some());
    };
    ask();
    assert_eq!(allocation_counter::measure(ask).count_total, 0);
}
