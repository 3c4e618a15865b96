use allocation_counter::measure;
use bolt_core::{Point, Pose, Ray, Vector};
use bolt_mesh::{HalfSpace, Shape, query};
use fastrand::Rng;

use crate::scenes::{self, OPTIONS, Soup, in_cube, pose};

#[test]
fn a_mesh_takes_at_most_100_bytes_a_triangle_and_a_scaled_clone_none() {
    for soup in [Soup::lump(30), Soup::scattered(&mut Rng::with_seed(1), 10_000)] {
        let (mut mesh, attributes) = (None, vec![0; soup.triangles.len()]);
        let held = measure(|| mesh = soup.mesh().with_attributes(&attributes).ok()).bytes_current;
        assert!(held as usize <= 100 * soup.triangles.len(), "{held} bytes");
        let shape = Shape::from(mesh.unwrap());
        assert_eq!(measure(|| drop(shape.scaled(Vector::new(1.0, -2.0, 3.0)))).count_total, 0);
    }
}

#[test]
fn queries_allocate_nothing() {
    let (rng, here) = (&mut Rng::with_seed(2), Pose::identity());
    let ground = HalfSpace::new(Vector::y()).unwrap();
    let shapes = [
        Soup::lump(3).mesh().into(),
        scenes::field(rng).into(),
        ground.into(),
        scenes::visitor(rng),
    ];
    let counts = measure(|| {
        for (a, b) in shapes.iter().flat_map(|a| shapes.iter().map(move |b| (a, b))) {
            let (at, motion) = (pose(rng, 1.0), in_cube(rng, 3.0));
            query::overlap(&at, a, &here, b, OPTIONS);
            query::contact(&at, a, &here, b, OPTIONS);
            query::closest_point(motion.into(), &at, b, OPTIONS);
            query::distance(&at, a, &here, b, OPTIONS);
            query::shapecast(&at, motion, a, &here, b, OPTIONS);
            query::raycast(&Ray::new(Point::origin(), motion), &at, b, OPTIONS);
        }
    });
    assert_eq!(counts.count_total, 0);
}
