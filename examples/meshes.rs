//! A mesh of convex hulls: resizing it, giving it a margin, and walking its children by hand.

use bolt::bvh::Probe;
use bolt::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bytes = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/arch.blth"))?;
    let data = bolt::hulls::decode(&bytes)?;
    let mut arch = Composite::from_hulls(&data, data.size())?;
    let arch_pose = Pose::translation(0.0, 4.0, 0.0);

    let cart = Cuboid::new(Vector::new(3.0, 2.0, 2.0))?;
    let (start, drive) = (Pose::translation(0.0, 1.0, -10.0), Vector::z() * 20.0);
    let report = |what: &str, arch: &Composite| match bolt::dispatch::gjk::shapecast(
        &start, drive, &cart, &arch_pose, arch, 1e-4,
    ) {
        Some(hit) => println!(
            "{what}: the cart stops after {:.2}, at hull {:?}",
            hit.distance,
            hit.child_b.map(|id| id.index())
        ),
        None => println!("{what}: the cart drives through"),
    };
    report("as exported", &arch);

    arch.set_margin(0.6);
    report("with a margin of 0.6", &arch);
    arch.set_margin(0.0);
    report("with the margin taken off", &arch);

    arch.resize(Vector::new(4.0, 8.0, 2.0))?;
    report("at half the width", &arch);

    // The tree works in the mesh's frame. Its bounds and the children always include the margin.
    let parked = Pose::translation(0.0, 1.0, 0.0);
    let probe = Probe::shape(&arch_pose.inv_mul(&parked), &cart).expanded(1e-4);
    arch.tree().for_each(probe, |index| {
        let child = &arch.children()[index as usize];
        if bolt::gjk::intersects(&parked, &cart, &(arch_pose * child.pose()), child.shape(), 1e-4) {
            println!("parked in the doorway, it touches hull {index}");
        }
    });
    Ok(())
}
