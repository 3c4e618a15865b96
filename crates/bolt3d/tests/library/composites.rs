use bolt::bvh::Probe;
use bolt::dispatch::{gjk, mpr};
use bolt::{DynamicComposite, MeshError};

use super::*;

fn placed<'a>(
    mesh: &'a Composite,
    pose: &'a Pose,
) -> impl Iterator<Item = (Pose, &'a Convex)> + Clone {
    mesh.children().iter().map(move |child| (pose * child.pose(), child.shape()))
}

fn least(values: impl Iterator<Item = Option<f32>>) -> Option<f32> {
    values.flatten().reduce(f32::min)
}

/// Checks dispatch against trying every pair of children in turn. Says whether the cast hit.
pub fn assert_dispatch_is_brute_force(
    pa: &Pose,
    a: &Composite,
    pb: &Pose,
    b: &Composite,
    motion: Vector,
) -> bool {
    let allowed = 2.0 * TOLERANCE + 4e-6 * (a.circumradius() + b.circumradius());
    let all = || placed(a, pa).flat_map(|a| placed(b, pb).map(move |b| (a, b)));
    let assert_same = |found: Option<f32>, expected: Option<f32>, allowed: f32| {
        assert_near(found.unwrap_or(-1.0), expected.unwrap_or(-1.0), allowed);
    };
    let gaps: Vec<f32> = all()
        .map(|((pa, a), (pb, b))| bolt::gjk::distance(&pa, a, &pb, b, TOLERANCE).distance)
        .collect();
    assert_same(
        Some(gjk::distance(pa, a, pb, b, TOLERANCE).distance),
        least(gaps.iter().copied().map(Some)),
        allowed,
    );
    assert_eq!(gjk::intersects(pa, a, pb, b, TOLERANCE), gaps.contains(&0.0));

    let mut hits = Vec::new();
    mpr::mesh_mesh(pa, a, pb, b, TOLERANCE, &mut hits);
    let found: Vec<usize> = hits
        .iter()
        .map(|hit| hit.child_a.unwrap().index() * b.children().len() + hit.child_b.unwrap().index())
        .collect();
    assert!(found.is_sorted());
    for (index, &gap) in gaps.iter().enumerate() {
        assert!(
            found.contains(&index) == (gap == 0.0) || gap < allowed,
            "pair {index}, {gap} apart"
        );
    }

    // A glancing cast magnifies the rounding of the children's poses.
    let origin = Point::from(pa.translation.vector);
    let rays = placed(b, pb)
        .map(|(pb, b)| Some(bolt::gjk::raycast(origin, motion, &pb, b, TOLERANCE)?.distance));
    assert_same(
        gjk::raycast(origin, motion, pb, b, TOLERANCE).map(|hit| hit.distance),
        least(rays),
        20.0 * allowed,
    );
    let casts = all()
        .map(|((pa, a), (pb, b))| bolt::gjk::shapecast_simple(&pa, motion, a, &pb, b, TOLERANCE));
    let distance = gjk::shapecast_simple(pa, motion, a, pb, b, TOLERANCE);
    assert_same(distance, least(casts), 20.0 * allowed);
    distance.is_some()
}

#[test]
fn dispatch_agrees_with_trying_every_pair_of_children() {
    let (random, mut shell) = (&mut Random::new(1), fixture("shell"));
    let hits = (0..150).filter(|round| {
        shell.resize(random.in_cube(2.5).add_scalar(4.0)).unwrap();
        shell.set_margin([0.0, 0.1][round % 2]);
        let children: Vec<_> = (0..random.pick(&[1, 5]))
            .map(|_| (anywhere(random, 1.5), awkward::ordinary(random)))
            .collect();
        let (pa, pb) = (anywhere(random, 8.0), anywhere(random, 1.0));
        let motion = (random.in_ball() * 5.0 - pa.translation.vector) * 1.5;
        assert_dispatch_is_brute_force(&pa, &Composite::new(children).unwrap(), &pb, &shell, motion)
    });
    assert!((60..150).contains(&hits.count()));
}

#[test]
fn child_ids_and_normals_follow_the_order_of_the_arguments() {
    let (arch, pebble, on_top) = (fixture("arch"), ball(0.5), at(0.0, 4.4, 0.0));
    let (mut ab, mut ba) = (Vec::new(), Vec::new());
    mpr::mesh_primitive(&on_top, &pebble, HERE, &arch, TOLERANCE, &mut ab);
    mpr::mesh_primitive(HERE, &arch, &on_top, &pebble, TOLERANCE, &mut ba);
    assert_eq!((ab.len(), ab[0].child_a, ab[0].child_b.unwrap().index()), (1, None, 5));
    assert_eq!((ba[0].child_a, ba[0].child_b), (ab[0].child_b, None));
    assert_close(ab[0].normal.unwrap(), Vector::y(), 1e-5);
    assert_close(ba[0].normal.unwrap(), -Vector::y(), 1e-5);
    assert_close(ba[0].point_a, [0.0, 4.0, 0.0], 1e-5);

    let rising =
        query::shapecast(HERE, Vector::y() * 9.0, &arch, &at(0.0, 6.0, 0.0), &pebble, OPTIONS)
            .unwrap();
    assert_eq!((rising.distance, rising.child_a, rising.child_b), (1.5, ab[0].child_b, None));
}

#[test]
fn a_margin_applies_at_once_adds_to_the_childrens_own_and_can_be_lowered() {
    let mut mesh = Composite::new([(at(3.0, 0.0, 0.0), ball(1.0).with_margin(0.25))]).unwrap();
    let reaches =
        |mesh: &Composite, x: f32| mesh.tree().any(Probe::from(Point::new(x, 0.0, 0.0)), |_| true);
    mesh.set_margin(0.5);
    assert_eq!(mesh.children()[0].shape().margin(), 0.75);
    assert!(reaches(&mesh, 4.7));
    mesh.resize(mesh.size() * 2.0).unwrap();
    assert_eq!(mesh.bounds(HERE).max().x, 8.75);
    mesh.set_margin(0.0);
    assert_eq!(mesh.children()[0].shape().margin(), 0.25);
    assert!(reaches(&mesh, 8.2) && !reaches(&mesh, 8.3));
}

#[test]
fn resizing_starts_from_the_exported_size_and_leaves_clones_alone() {
    let original = fixture("arch");
    let mut arch = original.clone();
    for size in [[0.3, 77.0, 1e-3], [1.0, 0.0, 1.0], [16.0, 8.0, 1.0]] {
        arch.resize(size.into()).unwrap();
    }
    assert_eq!(arch.bounds(HERE).size(), Vector::new(16.0, 8.0, 1.0));
    assert_eq!(original.bounds(HERE).size(), Vector::new(8.0, 8.0, 2.0));
    assert!(arch.resize(Vector::new(1.0, -3.0, 1.0)).unwrap_err().to_string().contains("-3.0"));
    assert_eq!(arch.size(), Vector::new(16.0, 8.0, 1.0));
}

#[test]
fn an_uneven_scale_takes_a_quarter_turn_but_not_a_shear() {
    let turned = |angle: f32| {
        Composite::new([(Pose::rotation(Vector::z() * angle), cuboid(4.0, 2.0, 2.0))]).unwrap()
    };
    let (mut square, stretch) = (turned(std::f32::consts::FRAC_PI_2), Vector::new(1.0, 3.0, 1.0));
    square.set_scale(stretch).unwrap();
    assert_close(square.bounds(HERE).size(), [2.0, 12.0, 2.0], 1e-5);
    assert!(matches!(
        turned(0.5).set_scale(stretch),
        Err(MeshError::ShearedChild { index: 0, .. })
    ));
}

#[test]
fn an_empty_composite_touches_nothing() {
    let empty = Composite::new(Vec::<(Pose, Sphere)>::new()).unwrap();
    assert!(!query::overlap(HERE, &empty, HERE, &empty, OPTIONS));
    assert_eq!(query::distance(HERE, &ball(1.0), HERE, &empty, OPTIONS).distance, f32::INFINITY);
    assert_eq!(query::closest_point(Point::origin(), HERE, &empty, OPTIONS), None);
    assert!(empty.bounds(HERE).is_empty());
}

#[test]
fn a_dynamic_composite_answers_as_a_static_one_after_every_move() {
    let random = &mut Random::new(2);
    let mut children: Vec<_> =
        (0..20).map(|_| (anywhere(random, 4.0), awkward::ordinary(random))).collect();
    let mut rig = DynamicComposite::new(children.clone()).unwrap().with_margin(0.05);
    for _ in 0..300 {
        let (index, pose) = (random.below(20), anywhere(random, 4.0));
        children[index].0 = pose;
        rig.set_child_pose(index, &pose).unwrap();
        let still = Composite::new(children.clone()).unwrap().with_margin(0.05);
        let probe = anywhere(random, 6.0);
        assert_eq!(
            query::distance(&probe, &ball(0.3), HERE, &rig, OPTIONS),
            query::distance(&probe, &ball(0.3), HERE, &still, OPTIONS)
        );
        assert_close(rig.bounds(HERE).max(), still.bounds(HERE).max(), 1e-5);
    }
    let before = rig.bounds(HERE);
    assert!(matches!(
        rig.set_child_pose(3, &at(f32::NAN, 0.0, 0.0)),
        Err(MeshError::InvalidPose { index: 3, .. })
    ));
    assert!(matches!(rig.set_child_pose(20, HERE), Err(MeshError::UnknownChild { index: 20, .. })));
    assert_eq!(rig.bounds(HERE), before);
}

#[test]
fn a_warm_start_on_meshes_changes_no_answer_even_from_other_shapes() {
    let (random, mut cache) = (&mut Random::new(3), query::Cache::default());
    let shapes: [Shape; 3] =
        [fixture("shell").into(), fixture("arch").into(), cuboid(2.0, 1.0, 1.0).into()];
    for _ in 0..100 {
        let (a, b, mut pose) =
            (&shapes[random.below(3)], &shapes[random.below(2)], anywhere(random, 7.0));
        for _ in 0..8 {
            pose.translation.vector += random.in_ball() * 0.3;
            assert_eq!(
                query::overlap_cached(&pose, a, HERE, b, OPTIONS, &mut cache),
                query::overlap(&pose, a, HERE, b, OPTIONS)
            );
        }
    }
}

#[test]
fn a_composites_mass_is_that_of_the_solid_it_fills() {
    let halves =
        Composite::new([-1.0, 1.0].map(|x| (at(x, 2.0, 0.0), cuboid(2.0, 1.0, 3.0)))).unwrap();
    let (found, whole) =
        (Shape::from(halves).mass_properties().unwrap(), cuboid(4.0, 1.0, 3.0).mass_properties());
    assert_eq!((found.volume(), found.center()), (12.0, Point::new(0.0, 2.0, 0.0)));
    assert_close(found.inertia().diagonal(), whole.inertia().diagonal(), 1e-4);
}
