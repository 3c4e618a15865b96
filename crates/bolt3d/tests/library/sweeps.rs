use bolt::query::Sweep;

use super::*;

/// No sample before the impact overlaps, and the shapes touch at it. Says whether there was one.
fn assert_agrees_with_sampling(sweeps: [Sweep; 2], a: &Shape, b: &Shape) -> bool {
    let poses = |fraction: f32| sweeps.map(|sweep| sweep.pose_at(fraction));
    let hit = query::time_of_impact(&sweeps[0], a, &sweeps[1], b, OPTIONS);
    let end = hit.map_or(1.0, |hit| hit.fraction);
    for [pa, pb] in (0..300).map(|sample| poses(end * sample as f32 / 300.0)).filter(|_| end > 0.0)
    {
        assert!(
            !query::overlap(&pa, a, &pb, b, &OPTIONS.with_tolerance(0.0)),
            "they touch before {hit:?}"
        );
    }
    if let Some(hit) = hit {
        let [pa, pb] = poses(hit.fraction);
        assert!(query::distance(&pa, a, &pb, b, OPTIONS).distance < 3e-4);
        assert!(query::signed_distance(hit.point, &pb, b, OPTIONS) < 3e-4);
        assert_eq!(hit.normal.is_some(), hit.fraction > 0.0);
    }
    hit.is_some()
}

#[test]
fn impacts_with_rotation_agree_with_dense_sampling() {
    let (random, arch) =
        (&mut Random::new(1), Shape::from(fixture("arch")).scaled(Vector::repeat(0.4)).unwrap());
    let hits = pairs(400, 4.0).filter(|(pa, a, pb, b)| {
        let sweeps = [
            Sweep::new(pa, &(pb * anywhere(random, 3.0))),
            Sweep::new(pb, &(pb * anywhere(random, 1.0))),
        ];
        let [a, b] = [a, b]
            .map(|shape| if random.below(4) == 0 { arch.clone() } else { shape.clone().into() });
        assert_agrees_with_sampling(sweeps, &a, &b)
    });
    assert!((120..360).contains(&hits.count()));
}

#[test]
fn a_wide_turn_of_many_parts_stops_at_the_first_of_their_impacts() {
    let (random, cube) = (&mut Random::new(2), Cuboid::new(Vector::repeat(0.3)).unwrap());
    let hits = (0..30).filter(|_| {
        let poses: Vec<Pose> = (0..40).map(|_| anywhere(random, 2.0)).collect();
        let swarm = Composite::new(poses.iter().map(|&pose| (pose, cube))).unwrap();
        let start = Pose::translation(7.0, 0.0, 0.0) * anywhere(random, 1.0);
        let (moving, still) = (Sweep::new(&start, &anywhere(random, 2.0)), Sweep::stationary(HERE));
        let fraction = |a: &Composite, b: &Composite| {
            query::time_of_impact(&moving, a, &still, b, OPTIONS).map_or(2.0, |hit| hit.fraction)
        };
        let alone: Vec<_> =
            poses.iter().map(|&pose| Composite::new([(pose, cube)]).unwrap()).collect();
        let pairs = alone.iter().flat_map(|a| alone.iter().map(|b| fraction(a, b)));
        let first = pairs.fold(2.0, f32::min);
        assert_near(fraction(&swarm, &swarm), first, 1e-4);
        first <= 1.0
    });
    assert!(hits.count() > 15);
}

#[test]
fn a_thin_fast_spinning_bar_passes_through_nothing() {
    let (random, bar) = (&mut Random::new(2), Shape::from(cuboid(4.0, 1e-3, 1e-3)));
    let corners = [[-90.0, -90.0, 0.0], [90.0, -90.0, 0.0], [0.0, 90.0, 0.0]].map(Point::from);
    let sheet = Triangle::new(corners[0], corners[1], corners[2]).unwrap();
    let walls: [Shape; 3] = [
        sheet.into(),
        TriMesh::new(&corners, &[[0, 1, 2]]).unwrap().into(),
        HalfSpace::new(Vector::z()).unwrap().into(),
    ];
    for wall in walls.iter().cycle().take(90) {
        let flight =
            Sweep::new(&random.pose_at(Vector::z() * 20.0), &random.pose_at(Vector::z() * -20.0));
        assert!(assert_agrees_with_sampling([flight, Sweep::stationary(HERE)], &bar, wall));
    }
    for _ in 0..100 {
        let angle = random.between(0.1, 3.0);
        let wire = Pose::new(
            Vector::new(angle.cos(), angle.sin(), 0.0) * 1.9,
            Vector::y() * std::f32::consts::FRAC_PI_2,
        );
        let spin = Sweep::new(HERE, &Pose::rotation(Vector::z() * 3.1));
        let hit =
            query::time_of_impact(&spin, &bar, &Sweep::stationary(&wire), &bar, OPTIONS).unwrap();
        assert_near(hit.fraction * 3.1, angle, 2e-3);
    }
}

#[test]
fn a_wheel_that_spins_just_above_the_ground_never_hits_it() {
    let (wheel, ground) = (Cylinder::new(1.0, 0.3).unwrap(), cuboid(50.0, 1.0, 50.0));
    let roll = Sweep::new(
        &at(0.0, 1.5003, 0.0),
        &Pose::new(Vector::new(0.0, 1.5003, 3.0), Vector::x() * 3.0),
    );
    assert_eq!(
        query::time_of_impact(&roll, &wheel, &Sweep::stationary(HERE), &ground, OPTIONS),
        None
    );
}

#[test]
fn a_sweep_that_is_not_finite_hits_nothing() {
    let lost = Sweep::new(HERE, &at(f32::NAN, 0.0, 0.0));
    assert_eq!(
        query::time_of_impact(&lost, &ball(1.0), &Sweep::stationary(HERE), &ball(1.0), OPTIONS),
        None
    );
}
