use bolt::hulls::HullFile;
use bolt_trials::real::{files, meshes, near};

use super::*;

#[test]
#[ignore = "needs BOLT_SHARED"]
fn dispatch_agrees_with_trying_every_hull_of_real_meshes() {
    let random = &mut Random::new(1);
    let mut hits = 0;
    for mesh in &meshes(random, 3) {
        for _ in 0..10 {
            let probe = Composite::new([(
                *HERE,
                awkward::ordinary(random).scaled(Vector::repeat(0.4)).unwrap(),
            )])
            .unwrap();
            let (pose, target) = (near(random, mesh, 3.0), near(random, mesh, 0.3));
            let motion = (target.translation.vector - pose.translation.vector) * 1.5;
            hits += usize::from(composites::assert_dispatch_is_brute_force(
                &pose, &probe, HERE, mesh, motion,
            ));
        }
    }
    assert!(hits > 1000);
}

#[test]
#[ignore = "needs BOLT_SHARED"]
fn shallow_overlaps_with_real_meshes_are_freed_by_nearly_the_shortest_move() {
    let random = &mut Random::new(3);
    let meshes = meshes(random, 1);
    let checked: usize =
        meshes.iter().map(|mesh| depenetration::check_shallow_overlaps(random, mesh, 12)).sum();
    assert!(checked > 300, "{checked}");
}

#[test]
#[ignore = "needs BOLT_SHARED"]
fn every_part_of_a_real_place_becomes_a_shape_of_its_size() {
    let (mut shapes, mut count) = (bolt::PartShapes::new(), 0);
    for file in files().iter().map(|path| HullFile::open(path).unwrap()) {
        for record in file.records() {
            let bounds = shapes.shape(record).unwrap().bounds(HERE);
            if let bolt::PartGeometry::Hulls { data, size, .. } = record.geometry() {
                let expected =
                    data.bounds().size().component_mul(&size.component_div(&data.size()));
                assert_close(bounds.size(), expected, 1e-5 * size.norm());
                count += 1;
            }
        }
    }
    assert!(count > 50);
}
