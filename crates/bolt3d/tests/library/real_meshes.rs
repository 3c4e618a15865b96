use std::path::PathBuf;

use bolt::hulls::HullFile;
use bolt_benches::peer;
use bolt_benches::subjects::Subject;

use super::*;

fn files() -> Vec<PathBuf> {
    let root = PathBuf::from(std::env::var_os("BOLT_SHARED").expect("BOLT_SHARED is set"))
        .join("data/roblox");
    let within =
        |folder: PathBuf| std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<PathBuf> = within(root).flat_map(within).collect();
    files.sort();
    files
}

/// Each distinct mesh of the real files, scaled unevenly to about 6 across.
fn meshes(random: &mut Random, sizes: usize) -> Vec<Composite> {
    let mut distinct = Vec::new();
    for file in files().iter().map(|path| HullFile::open(path).unwrap()) {
        for data in file.parts().iter().filter_map(|part| part.hulls().ok()) {
            distinct.extend((!distinct.contains(data)).then(|| data.clone()));
        }
    }
    assert!(distinct.len() >= 40);
    let mut resized = |data: &bolt::HullData| {
        let size = data.size().component_mul(&random.in_cube(0.6).add_scalar(1.0));
        Composite::from_hulls(data, size * (6.0 / size.max())).unwrap()
    };
    distinct
        .iter()
        .flat_map(|data| std::iter::repeat_n(data, sizes))
        .map(|data| resized(data))
        .collect()
}

/// A pose near one of the mesh's hulls.
fn near(random: &mut Random, mesh: &Composite, spread: f32) -> Pose {
    let child = &mesh.children()[random.below(mesh.children().len())];
    let position =
        child.pose() * child.shape().support(random.direction()) + random.in_ball() * spread;
    random.pose_at(position.coords)
}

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
fn dispatch_agrees_with_parry_on_real_meshes() {
    let random = &mut Random::new(2);
    let probe = Subject::of(&Capsule::new(0.1, 0.5).unwrap().into()).unwrap();
    for mesh in &meshes(random, 3) {
        // parry cannot build a flat hull, but any of its queries takes a bare support function.
        let vertices = |child: &bolt::Child| match child.shape() {
            Convex::Hull(hull) => {
                Cloud(hull.vertices().map(|vertex| peer::point(child.pose() * vertex)).collect())
            }
            _ => unreachable!("a mesh is made of hulls"),
        };
        let clouds: Vec<Cloud> = mesh.children().iter().map(vertices).collect();
        for _ in 0..10 {
            let pose = near(random, mesh, 2.0);
            let capsule = probe.theirs.as_support_map().unwrap();
            let gaps = clouds.iter().map(|cloud| {
                parry3d::query::details::distance_support_map_support_map(
                    &peer::pose(&pose),
                    cloud,
                    capsule,
                )
            });
            let found =
                bolt::dispatch::gjk::distance(&pose, &probe.ours, HERE, mesh, TOLERANCE).distance;
            assert_near(found, gaps.fold(f32::INFINITY, f32::min), 8e-3);
        }
    }
}

struct Cloud(Vec<parry3d::math::Vector>);

impl parry3d::shape::SupportMap for Cloud {
    fn local_support_point(&self, direction: parry3d::math::Vector) -> parry3d::math::Vector {
        parry3d::utils::point_cloud_support_point(direction, &self.0)
    }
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
