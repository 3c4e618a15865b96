use bolt_cook::{Budget, single_hull};
use bolt_core::{Point, Polytope, Vector};
use fastrand::Rng;

use crate::models::*;
use crate::probe::Probe;

#[test]
fn a_hull_keeps_to_any_budget_and_encloses_the_model() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let model = match seed % 3 {
            0 => convex(&(0..200).map(|_| in_cube(rng).normalize().into()).collect::<Vec<_>>()),
            1 => lathe(&[[0.0, 0.0], [1.0, 0.0], [0.0, 2.0]], 50),
            _ => cup(),
        };
        let squash = Vector::from_fn(|_, _| [1.0, 1.0, 1.0, 1e-3, 1e-6, 0.0][rng.usize(..6)]);
        let model = mapped(&model, |point| point.coords.component_mul(&squash).into());
        let model = if rng.bool() { turned(&model, rng) } else { model };
        let budget = Budget::new(rng.usize(4..50), rng.usize(4..50)).unwrap();
        let cooked = single_hull(&model, budget).unwrap();
        let [piece] = cooked.hulls.hulls() else { panic!("{seed}: not one hull") };
        assert!(budget.admits(&Polytope::new(piece.vertices()).unwrap()), "{seed}");
        Probe::new(&cooked).assert_covers_surface(&model);
    }
}

#[test]
fn a_larger_budget_fits_a_ball_better_and_the_error_is_true() {
    let rng = &mut Rng::with_seed(1);
    let ball = convex(&(0..3000).map(|_| in_cube(rng).normalize().into()).collect::<Vec<_>>());
    for (budget, limit) in
        [(Budget::MJX_PAIRS, 0.3), (Budget::PHYSX_GPU, 0.15), (Budget::PHYSX, 0.04)]
    {
        let cooked = single_hull(&ball, budget).unwrap();
        let radii = cooked.hulls.hulls()[0].placed_vertices().map(|point| point.coords.norm());
        let excess = radii.fold(0.0, f32::max) - 1.0;
        assert!(excess < limit, "{excess}");
        assert!(
            (cooked.budget_error - excess).abs() < 0.01 && (cooked.error - excess).abs() < 0.01
        );
    }
}

#[test]
fn a_hull_within_its_budget_is_exact() {
    let cooked = single_hull(&cup(), Budget::PHYSX_GPU).unwrap();
    assert_eq!((cooked.hulls.hulls()[0].vertices().len(), cooked.budget_error), (48, 0.0));
    assert!((cooked.error - 0.79).abs() < 0.02, "the lid is that far from the wall");
    assert!((cooked.hulls.bounds().max() - Point::new(1.0, 2.0, 1.0)).norm() < 1e-6);
}
