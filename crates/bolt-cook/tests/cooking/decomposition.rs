use std::ops::ControlFlow;

use bolt_cook::{
    Budget, CookError, Cooked, DecomposeOptions, Model, decompose, decompose_with_progress,
    union_mass_properties,
};
use bolt_core::{Point, Polytope, Vector};
use fastrand::Rng;

use crate::models::*;
use crate::probe::Probe;

fn cook(model: &Model) -> Cooked {
    decompose(model, &DecomposeOptions::default()).unwrap()
}

fn exactly(count: usize) -> DecomposeOptions {
    DecomposeOptions::default().with_tolerance(0.0).with_max_hulls(count)
}

#[test]
fn a_mug_keeps_its_hollow_and_its_handle() {
    let (mug, cooked) = (mug(), cook(&mug()));
    let probe = Probe::new(&cooked);
    probe.assert_covers(&mug);
    assert!(cooked.error <= 0.01 * mug.bounds().size().norm());
    assert!(probe.clearance_along([0.0, 3.0, 0.0], [0.0, 0.95, 0.0]) > 0.7);
    assert!(probe.clearance_along([1.22, 1.0, -2.0], [1.22, 1.0, 2.0]) > 0.15);
}

#[test]
fn a_hull_budget_is_spent_on_a_tight_fit() {
    let rng = &mut Rng::with_seed(1);
    // Ten equal wedges of the ring have 1.056 times its volume.
    for (model, count, ratio) in [(torus(40), 10, 1.07), (cup(), 19, 1.04)] {
        let model = turned(&model, rng);
        let cooked = decompose(&model, &exactly(count)).unwrap();
        assert_eq!(cooked.hulls.hulls().len(), count);
        assert!(cooked.volume < ratio * model.volume().unwrap(), "{}", cooked.volume);
        Probe::new(&cooked).assert_covers(&model);
    }
}

#[test]
fn a_cup_is_parted_from_its_floor_however_it_lies() {
    for seed in 2..6 {
        let model = turned(&cup(), &mut Rng::with_seed(seed));
        let cooked = decompose(&model, &exactly(19)).unwrap();
        assert!(cooked.volume < 1.04 * model.volume().unwrap(), "{seed}: {}", cooked.volume);
    }
}

#[test]
fn a_convex_model_is_one_hull() {
    let model = turned(&block([0.0; 3], [1.0, 2.0, 3.0]), &mut Rng::with_seed(2));
    let cooked = decompose(&model, &exactly(10)).unwrap();
    assert_eq!(cooked.hulls.hulls().len(), 1);
    assert!((cooked.volume - 6.0).abs() < 1e-4 && cooked.error < 1e-5);
}

#[test]
fn bars_that_pass_through_each_other_are_fitted_exactly() {
    let bar = |axis: usize| {
        let half = Vector::repeat(0.5) + Vector::ith(axis, 2.0);
        block((-half).into(), half.into())
    };
    let jack = joined(&[bar(0), rewound(&bar(1), || true), bar(2)]);
    let cooked = cook(&jack);
    assert!(
        cooked.hulls.hulls().len() <= 5 && cooked.error < 1e-3,
        "{} {}",
        cooked.hulls.hulls().len(),
        cooked.error
    );
    assert!((union_mass_properties(&cooked.hulls).volume() - 13.0).abs() < 1e-3);
}

#[test]
fn overlapping_balls_are_one_hull_each() {
    let rng = &mut Rng::with_seed(5);
    let mut ball = |center: [f32; 3], radius: f32| {
        convex(&[(); 100].map(|()| Point::from(center) + in_cube(rng).normalize() * radius))
    };
    let head =
        joined(&[ball([0.0; 3], 1.0), ball([0.9, 0.9, 0.0], 0.5), ball([-0.9, 0.9, 0.0], 0.5)]);
    let cooked = decompose(&head, &DecomposeOptions::default().with_tolerance(0.02)).unwrap();
    assert_eq!(cooked.hulls.hulls().len(), 3);
    Probe::new(&cooked).assert_covers(&head);
}

#[test]
fn winding_and_welding_change_nothing() {
    let (model, rng) = (torus(12), &mut Rng::with_seed(3));
    let clean = cook(&model);
    assert_eq!(cook(&rewound(&model, || true)), clean);
    assert_eq!(cook(&rewound(&model, || rng.bool())), clean);
}

#[test]
fn small_holes_do_not_empty_a_solid() {
    let rng = &mut Rng::with_seed(4);
    let cooked = cook(&filtered(&torus(24), |_| rng.f32() > 0.05));
    let probe = Probe::new(&cooked);
    assert!(probe.clearance(Point::origin()) > 0.6);
    assert!(
        (0..20)
            .all(|i| probe.clearance(Point::new((i as f32).cos(), 0.0, (i as f32).sin())) < 1e-4)
    );
}

#[test]
fn a_cup_of_no_thickness_stays_hollow_until_it_has_a_lid() {
    let shell = lathe(&[[0.0, 0.0], [1.0, 0.0], [1.0, 2.0]], 12);
    let open = Probe::new(&cook(&shell));
    open.assert_covers_surface(&shell);
    assert!(open.clearance_along([0.0, 3.0, 0.0], [0.0, 1.0, 0.0]) > 0.85);
    let shut = cook(&joined(&[shell, block([-1.0, 2.0, -1.0], [1.0, 2.2, 1.0])]));
    assert!(Probe::new(&shut).clearance(Point::new(0.1, 1.0, 0.1)) < 1e-4);
}

#[test]
fn a_flat_ring_keeps_its_hole() {
    let washer = lathe(&[[0.6, 0.0], [1.0, 0.0]], 12);
    let cooked = cook(&washer);
    Probe::new(&cooked).assert_covers_surface(&washer);
    assert!(cooked.error <= 0.01 * washer.bounds().size().norm(), "{}", cooked.error);
}

#[test]
fn the_error_is_how_far_the_hulls_stand_out() {
    let pair = joined(&[block([0.0; 3], [1.0; 3]), block([4.0, 0.0, 0.0], [5.0, 1.0, 1.0])]);
    let cooked = decompose(&pair, &exactly(1)).unwrap();
    assert!((1.47..=1.5001).contains(&cooked.error), "{}", cooked.error);
}

#[test]
fn every_hull_keeps_to_the_vertex_budget_and_still_covers() {
    let (model, budget) = (torus(24), Budget::new(12, 9).unwrap());
    let cooked = decompose(&model, &exactly(6).with_budget(budget)).unwrap();
    let hulls = cooked.hulls.hulls().iter().map(|piece| Polytope::new(piece.vertices()).unwrap());
    assert!(hulls.into_iter().all(|hull| budget.admits(&hull)) && cooked.budget_error > 0.0);
    Probe::new(&cooked).assert_covers(&model);
}

#[test]
fn any_triangles_at_any_scale_are_covered() {
    for seed in 0..45 {
        let rng = &mut Rng::with_seed(seed);
        let mut point = |_| Point::from((in_cube(rng) * 3.0).map(f32::round));
        let mut cloud = |count| (0..count).map(&mut point).collect::<Vec<_>>();
        let model = match seed % 3 {
            0 => soup((0..=seed % 20).map(|_| cloud(3).try_into().unwrap())),
            1 => joined(&[(); 4].map(|()| convex(&cloud(7)))),
            _ => joined(
                &[(); 5]
                    .map(|()| cloud(2))
                    .map(|ends| block(ends[0].into(), (ends[1] + Vector::repeat(0.5)).into())),
            ),
        };
        let squash = Vector::from_fn(|_, _| [1.0, 1.0, 1.0, 1.0, 1e-2, 0.0][rng.usize(..6)]);
        let model = mapped(&model, |point| point.coords.component_mul(&squash).into());
        let model = if rng.bool() { turned(&model, rng) } else { model };
        let (size, offset) = [(1.0, 0.0), (1e-4, 0.0), (1e4, 0.0), (1.0, 300.0)][rng.usize(..4)];
        let model = mapped(&model, |point| point * size + Vector::repeat(offset));
        let count = rng.usize(1..8);
        let cooked = decompose(&model, &exactly(count)).unwrap();
        assert!(cooked.hulls.hulls().len() <= count && cooked.error.is_finite(), "{seed}");

        let probe = Probe::new(&cooked);
        if model.volume().is_some() {
            probe.assert_covers(&model);
        } else {
            probe.assert_covers_surface(&model);
        }
        assert!(
            union_mass_properties(&cooked.hulls).volume()
                <= cooked.volume + 1e-5 * model.bounds().size().norm().powi(3)
        );
    }
}

#[test]
fn the_thread_count_changes_no_bit() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| decompose(&mug(), &exactly(8)).unwrap())
    };
    assert_eq!(on(1), on(5));
}

#[test]
fn progress_rises_to_one_and_can_cancel() {
    let mut shares = Vec::new();
    let record = |share| {
        shares.push(share);
        ControlFlow::Continue(())
    };
    decompose_with_progress(&torus(12), &exactly(4), record).unwrap();
    assert!(shares.is_sorted() && shares.len() > 10 && shares.last() == Some(&1.0));

    let stop = |share| if share > 0.1 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    assert_eq!(decompose_with_progress(&cup(), &exactly(4), stop), Err(CookError::Cancelled));
}

#[test]
fn bad_options_are_named() {
    let message = |options| decompose(&cup(), &options).unwrap_err().to_string();
    assert_eq!(message(exactly(0)), "the hull budget is 0, but must be at least 1");
    assert!(message(exactly(1).with_tolerance(f32::NAN)).contains("tolerance is NaN"));
}
