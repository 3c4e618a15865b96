use std::f32::consts::{FRAC_PI_4, SQRT_2};

use bolt::query::{Cache, Patch};
use bolt_trials::fields::{SOLIDS, baked};

use super::*;

fn patches(pose: &Pose, a: &DistanceField, b: &DistanceField) -> Vec<Patch> {
    listed(|all| query::patches(pose, a, &HERE, b, OPTIONS, all))
}

#[test]
fn an_edge_cannot_pass_through_an_edge() {
    let (field, below) = (cube(2.0), Pose::rotation(Vector::z() * FRAC_PI_4));
    for depth in [-0.02, 0.001, 0.05, 0.3] {
        let above =
            Pose::new(Vector::new(0.13, 2.0 * SQRT_2 - depth, 0.21), Vector::x() * FRAC_PI_4);
        let contact =
            query::contact(&above, &field, &below, &field, &OPTIONS.with_prediction(0.05)).unwrap();
        assert!((contact.depth - depth).abs() < 1e-4 && contact.normal.y > 0.9999, "{contact:?}");
    }
}

#[test]
fn a_fit_with_less_than_a_cell_of_play_is_free_unless_a_loose_part_is_buried() {
    let bounds = Aabb::from_center_size(Point::origin(), Vector::repeat(4.4));
    let bake = |solid: &(dyn Fn(Point) -> f32 + Sync)| {
        DistanceField::from_fn(&bounds, FieldGrid::Resolution(44), solid).unwrap()
    };
    let ball = |at: Point| at.coords.norm() - 1.0;
    let socket = bake(&|at| (0.03 - ball(at)).max(at.coords.amax() - 2.0));
    assert_eq!(patches(&HERE, &bake(&ball), &socket), []);
    for corner in [-1.4, 1.4] {
        let with_crumb = bake(&|at| ball(at).min((at - Point::from([corner; 3])).norm() - 0.25));
        assert_ne!(patches(&HERE, &with_crumb, &socket), []);
        assert_ne!(patches(&HERE, &socket, &with_crumb), []);
    }
}

#[test]
fn stacked_cubes_rest_on_a_wide_support() {
    let field = cube(2.0);
    for (shift, twist) in
        [(0.0, 0.0), (0.0, 1e-3), (0.0, 0.05), (0.0, FRAC_PI_4), (0.4, 0.0), (0.3, 0.3)]
    {
        let found = patches(
            &Pose::new(Vector::new(shift, 1.995, 0.0), Vector::y() * twist),
            &field,
            &field,
        );
        let [patch] = &found[..] else { panic!("{shift}, {twist}: {found:?}") };
        assert!(patch.normal.y > 0.9999 && (patch.depth() - 0.005).abs() < 1e-4, "{patch:?}");
        // The support surrounds the middle of the upper cube.
        for turn in 0..16 {
            let outward = Rotation::new(Vector::y() * turn as f32 * 0.4) * Vector::x();
            let extent =
                |it: &query::PatchPoint| (it.point_a - Point::new(shift, 1.0, 0.0)).dot(&outward);
            assert!(
                patch.points().iter().any(|it| extent(it) > 0.3),
                "{shift}, {twist}: {patch:?}"
            );
        }
    }
}

#[test]
fn a_convex_shape_is_pushed_outward_however_deep_it_is() {
    let (field, random) = (cube(8.0), &mut Random::new(1));
    let (block, size) = (Cuboid::new(Vector::repeat(8.0)).unwrap(), Vector::new(1.0, 0.6, 0.8));
    let shapes: [Convex; 5] = [
        Sphere::new(0.5).unwrap().into(),
        Cuboid::new(size).unwrap().into(),
        Capsule::new(0.2, 1.0).unwrap().into(),
        Cone::new(0.5, 1.0).unwrap().into(),
        CornerWedge::new(size).unwrap().into(),
    ];
    for shape in &shapes {
        for step in -8..=4 {
            let pose = random.pose_at(Vector::new(0.7, 4.0 + 0.1 * step as f32, -0.4));
            let [found, exact] = [
                query::contact(&pose, shape, &HERE, &field, OPTIONS),
                query::contact(&pose, shape, &HERE, &block, OPTIONS),
            ];
            assert_eq!(found.is_some(), exact.is_some());
            if let Some((found, exact)) = found.zip(exact) {
                assert!(
                    found.normal.y > 0.999 && (found.depth - exact.depth).abs() < 2e-3,
                    "{shape:?}: {found:?}, {exact:?}"
                );
            }
        }
    }
}

#[test]
fn a_field_rests_on_every_kind_of_floor() {
    let (ring, slab) = (baked(SOLIDS[3].1, 24), Cuboid::new(Vector::repeat(8.0)).unwrap());
    let floors: [(Pose, Shape); 5] = [
        (at(0.0, -4.0, 0.0), slab.into()),
        (at(0.0, -4.0, 0.0), cube(8.0).into()),
        (at(0.0, -4.0, 0.0), cube(8.0).surface().clone().into()),
        (at(-4.0, 0.0, -4.0), HeightField::new(9, 9, &[0.0; 81]).unwrap().into()),
        (*HERE, HalfSpace::new(Vector::y()).unwrap().into()),
    ];
    for (pose, floor) in &floors {
        let found =
            listed(|all| query::patches(&at(0.1, 0.59, 0.2), &ring, pose, floor, OPTIONS, all));
        let [patch] = &found[..] else { panic!("{floor:?}: {found:?}") };
        assert!(
            patch.normal.y > 0.999 && (patch.depth() - 0.01).abs() < 2e-3,
            "{floor:?}: {patch:?}"
        );
        assert_eq!(patch.points().len(), 4);
    }
}

#[test]
fn a_cache_tells_a_field_from_its_surface_and_allocates_nothing() {
    let (field, ball, inside) = (cube(2.0), Sphere::new(0.1).unwrap(), at(0.0, 0.5, 0.0));
    let (cache, found) = (&mut Cache::default(), &mut Vec::new());
    for _ in 0..3 {
        query::patches_cached(&inside, &ball, &HERE, field.surface(), OPTIONS, cache, found);
    }
    let mut ask = || {
        query::patches_cached(&inside, &ball, &HERE, &field, OPTIONS, cache, found);
        assert_eq!(found.len(), 1);
        query::patches(&at(0.3, 1.99, 0.2), &field, &HERE, &field, OPTIONS, found);
        assert_eq!(found.len(), 1);
    };
    (0..3).for_each(|_| ask());
    assert_eq!(allocation_counter::measure(ask).count_total, 0);
}
