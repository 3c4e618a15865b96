//! The tolerance is kept, or a note names what stops it; and each preset's limits hold.

use bolt_cook::{Budget, Cooked, DecomposeOptions, Model, decompose, single_hull};
use bolt_core::{Point, Polytope, Vector};
use fastrand::Rng;

use crate::models::*;
use crate::probe::{Probe, measured_error};

fn can(sides: u32, height: f32) -> Model {
    lathe(&[[0.0, 0.0], [1.0, 0.0], [1.0, height], [0.0, height]], sides)
}

pub fn polytopes(cooked: &Cooked) -> impl Iterator<Item = Polytope> {
    cooked.hulls.hulls().iter().map(|piece| Polytope::new(piece.vertices()).unwrap())
}

pub fn most_corners(cooked: &Cooked) -> usize {
    let corners = |hull: Polytope| hull.faces().map(|face| face.vertices().len()).max();
    polytopes(cooked).filter_map(corners).max().unwrap()
}

/// The least width across a face, over the greatest distance between two vertices.
pub fn thinness(hull: &Polytope) -> f32 {
    let offsets = |from: Point| hull.vertices().iter().map(move |to| from - to);
    let width = |face: bolt_core::Face| {
        let depths = offsets(hull.vertices()[face.vertices()[0] as usize]);
        depths.map(|offset| offset.dot(&face.normal())).fold(0.0, f32::max)
    };
    let length = hull.vertices().iter().flat_map(|&from| offsets(from)).map(|it| it.norm());
    hull.faces().map(width).fold(f32::MAX, f32::min) / length.fold(0.0, f32::max)
}

#[test]
fn a_length_is_kept_by_an_independent_measure_and_with_no_slivers() {
    let rng = &mut Rng::with_seed(1);
    for (model, length) in [(torus(16), 0.03), (cup(), 0.05), (cup(), 0.02)] {
        let model = turned(&model, rng);
        let cooked =
            decompose(&model, &DecomposeOptions::default().with_max_error(length)).unwrap();
        assert!(cooked.error <= length && cooked.notes.is_empty(), "{:?}", cooked.notes);
        assert!(measured_error(&cooked, &model, &model) <= 1.001 * length);
        for hull in polytopes(&cooked) {
            assert!(thinness(&hull) > 0.02, "{length}: {:?}", hull.vertices());
        }
    }
}

#[test]
fn more_hulls_never_fit_worse_and_a_miss_names_the_limit() {
    let (model, mut least) = (turned(&mug(), &mut Rng::with_seed(2)), f32::MAX);
    for count in [1, 2, 3, 5, 6, 7, 9, 12, 13, 40] {
        let cooked = decompose(&model, &DecomposeOptions::default().with_max_hulls(count)).unwrap();
        assert!(cooked.error <= 1.02 * least, "{count}: {} after {least}", cooked.error);
        least = least.min(cooked.error);
        let is_missed = cooked.error > 0.01 * model.bounds().size().norm();
        let limit = format!("`--max-hulls {count}`");
        assert_eq!(cooked.notes.iter().any(|note| note.contains(&limit)), is_missed, "{count}");
    }
    assert!(least <= 0.01 * model.bounds().size().norm());
}

#[test]
fn a_limit_that_the_best_result_is_within_changes_nothing() {
    let within = |count| decompose(&cup(), &DecomposeOptions::default().with_max_hulls(count));
    let best = within(1000).unwrap();
    assert_eq!(within(best.hulls.hulls().len()).unwrap(), best);
}

#[test]
fn a_ring_that_is_pressed_flat_keeps_its_hole() {
    let ring = mapped(&torus(20), |point| Point::new(point.x, 0.0, point.z));
    let cooked = decompose(&ring, &DecomposeOptions::default()).unwrap();
    assert!(cooked.error <= 0.01 * ring.bounds().size().norm());
}

#[test]
fn a_budget_is_met_by_splitting_where_that_fits_closer() {
    let options = DecomposeOptions::default().with_budget(Budget::MJX).with_max_error(0.003);
    let cooked = decompose(&can(96, 6.0), &options).unwrap();
    let points = cooked.hulls.hulls().iter().flat_map(|piece| piece.placed_vertices());
    assert!(points.map(|point| point.x.hypot(point.z)).fold(0.0, f32::max) < 1.0031);
    assert!(
        cooked.hulls.hulls().len() <= 8 && polytopes(&cooked).all(|it| Budget::MJX.admits(&it))
    );

    let alone = decompose(&can(96, 6.0), &options.with_max_hulls(1)).unwrap();
    assert!(alone.notes[0].contains("`--preset`"), "{:?}", alone.notes);
}

#[test]
fn presets_limit_the_corners_of_a_face() {
    for sides in [20, 24, 33, 48, 300] {
        for model in [can(sides, 2.0), lathe(&[[0.0, 0.0], [1.0, 0.0], [0.0, 2.0]], sides)] {
            for (budget, most) in [(Budget::MJX, 19), (Budget::PHYSX_GPU, 32)] {
                let cooked = single_hull(&model, budget).unwrap();
                assert!(most_corners(&cooked) <= most, "{sides}");
                assert!(cooked.budget_error < 0.08, "{sides}: {}", cooked.budget_error);
                Probe::new(&cooked).assert_covers_surface(&model);
            }
            let hull = polytopes(&single_hull(&model, Budget::PHYSX).unwrap()).next().unwrap();
            assert!(hull.vertices().len() < 256 && hull.faces().len() < 256);
        }
    }
}

#[test]
fn no_hull_for_a_gpu_is_thinner_than_one_in_a_hundred() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let solid = convex(&Vec::from_iter((0..rng.usize(4..60)).map(|_| in_cube(rng).into())));
        let mut squash = || [1.0, 1e-2, 1e-4, 0.0][rng.usize(..4)];
        let squash = Vector::new(1.0, squash(), squash());
        let model = turned(&mapped(&solid, |at| at.coords.component_mul(&squash).into()), rng);
        let cooked = single_hull(&model, Budget::PHYSX_GPU).unwrap();
        let hull = polytopes(&cooked).next().unwrap();
        assert!(thinness(&hull) >= 0.01 && Budget::PHYSX_GPU.admits(&hull), "{seed}");
        assert!(cooked.error < 0.12, "{seed}: {}", cooked.error);
        Probe::new(&cooked).assert_covers_surface(&model);
    }
}

#[test]
fn a_hull_that_is_barely_too_thin_is_barely_thickened() {
    let rng = &mut Rng::with_seed(1);
    let on_ball = |_| in_cube(rng).normalize().component_mul(&Vector::new(2.0, 0.02, 0.5)).into();
    let lens = convex(&Vec::from_iter((0..3000).map(on_ball)));
    let [any, thick] = [Budget::new(64, 64).unwrap(), Budget::PHYSX_GPU]
        .map(|budget| single_hull(&lens, budget).unwrap().volume);
    assert!(thick < 1.15 * any, "{thick} for {any}");
}
