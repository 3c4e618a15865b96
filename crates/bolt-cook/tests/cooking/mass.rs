use bolt_cook::{CookError, MassMode, union_mass_properties};
use bolt_core::{Cuboid, HullData, HullPiece, Point, Pose, Vector};
use fastrand::Rng;

use crate::models::*;

#[test]
fn the_three_modes_weigh_a_hollow_cube() {
    let cavity = rewound(&block([1.0; 3], [3.0; 3]), || true);
    let hollow = joined(&[block([0.0; 3], [4.0; 3]), cavity]);
    let (solid, shell) = (|side: f32| side.powi(5) / 6.0, |side: f32| side.powi(4) * 5.0 / 3.0);
    for model in [rewound(&hollow, || true), hollow] {
        for (mode, mass, moment) in [
            (MassMode::Convex, 64.0, solid(4.0)),
            (MassMode::Exact, 56.0, solid(4.0) - solid(2.0)),
            (MassMode::Shell, 120.0, shell(4.0) + shell(2.0)),
        ] {
            let found = model.mass_properties(mode).unwrap();
            assert!((found.mass() - mass).abs() < 1e-4, "{mode:?}");
            assert!((found.center() - Point::new(2.0, 2.0, 2.0)).norm() < 1e-6, "{mode:?}");
            assert!((found.principal_moments() - Vector::repeat(moment)).norm() < 1e-3, "{mode:?}");
        }
    }
}

#[test]
fn exact_mass_says_what_is_wrong_with_a_model() {
    let cube = block([0.0; 3], [1.0; 3]);
    let open = soup(corners(&cube).skip(1)).mass_properties(MassMode::Exact);
    assert!(matches!(open, Err(CookError::NotClosed { open_edges: 3, .. })));
    let mut is_first = true;
    let miswound =
        rewound(&cube, || std::mem::take(&mut is_first)).mass_properties(MassMode::Exact);
    assert!(matches!(miswound, Err(CookError::WronglyWound { miswound_edges: 3, .. })));
}

#[test]
fn overlapping_hulls_weigh_what_the_space_they_fill_does() {
    let rng = &mut Rng::with_seed(1);
    let whole = Cuboid::new(Vector::new(4.0, 2.0, 2.0)).unwrap().mass_properties();
    for _ in 0..20 {
        let pose = Pose::new(in_cube(rng), in_cube(rng) * 3.0);
        let mut parts: Vec<_> = [[-2.0, 0.0], [0.0, 2.0], [-1.0, 1.0], [0.0, 2.0]]
            .map(|[from, to]| block([from, -1.0, -1.0], [to, 1.0, 1.0]))
            .into();
        parts.extend((0..4).map(|_| convex(&[(); 12].map(|()| in_cube(rng).into()))));
        rng.shuffle(&mut parts);
        let pieces = parts.iter().map(|part| {
            let points = part.positions().iter().map(|point| pose * point).collect();
            HullPiece::centered(points, Vec::new()).unwrap()
        });
        let found =
            union_mass_properties(&HullData::new(Vector::repeat(1.0), pieces.collect()).unwrap());
        let expected = whole.transformed(&pose);
        assert!((found.volume() - 16.0).abs() < 1e-4, "{}", found.volume());
        assert!((found.center() - expected.center()).norm() < 1e-5);
        assert!((found.inertia() - expected.inertia()).norm() < 1e-3);
    }
}
