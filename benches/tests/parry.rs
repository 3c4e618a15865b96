//! Answers beside those of parry3d. They are here so that the library's examples need not build it.

use bolt::prelude::*;
use bolt_benches::peer;
use bolt_benches::subjects::Subject;
use bolt_trials::random::Random;
use bolt_trials::real::{meshes, near};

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
                bolt::dispatch::gjk::distance(&pose, &probe.ours, &Pose::identity(), mesh, 1e-4)
                    .distance;
            let expected = gaps.fold(f32::INFINITY, f32::min);
            assert!((found - expected).abs() <= 8e-3, "{found} is not near {expected}");
        }
    }
}

struct Cloud(Vec<parry3d::math::Vector>);

impl parry3d::shape::SupportMap for Cloud {
    fn local_support_point(&self, direction: parry3d::math::Vector) -> parry3d::math::Vector {
        parry3d::utils::point_cloud_support_point(direction, &self.0)
    }
}
