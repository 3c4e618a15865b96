//! The level: a Roblox file, or an island that is made here.

use std::error::Error;

use bolt::hulls::{ErrorKind, HullFile};
use bolt::prelude::*;
use bolt::{
    Material, PartGeometry, PartKind, PartPath, PartProperties, PartRecord, Terrain, Voxel,
};

pub fn load(path: &str) -> Result<Vec<PartRecord>, Box<dyn Error>> {
    let file = HullFile::open(path)?.with_boxes();
    for skipped in file.skipped().iter().filter(|it| *it.reason.kind() != ErrorKind::NotInWorld) {
        eprintln!("left out: {}", skipped.reason);
    }
    Ok(file.records().to_vec())
}

/// Hills in a sea, with a spawn pad, walls, and bushes that stop only shots.
pub fn island() -> Result<Vec<PartRecord>, Box<dyn Error>> {
    let terrain = Terrain::from_fn([-48..48, -8..8, -48..48], |[x, y, z]| {
        let wave = |index: i32| (index.rem_euclid(18) - 9).abs() as f32 / 9.0;
        let height = 1.5 * (wave(x + 9) + wave(z + x / 2 + 9)) - (x * x + z * z) as f32 / 400.0;
        match height - y as f32 {
            depth if depth > 0.0 => {
                Voxel::new(if y < -1 { Material::SAND } else { Material::GRASS }, depth)
            }
            _ if y < -2 => Voxel::new(Material::WATER, 1.0),
            _ => Voxel::AIR,
        }
    });
    let part = |class: &str, pose: Pose, can_collide, geometry| {
        let mut properties = PartProperties::default();
        (properties.class, properties.can_collide) = (class.into(), can_collide);
        PartRecord::new(PartPath::new(None, class), &pose, can_collide, geometry)
            .with_properties(properties)
    };
    let shape = |kind: PartKind, size: [f32; 3]| kind.shape(size.into()).map(PartGeometry::Convex);
    let mut parts = vec![
        part("Terrain", Pose::identity(), true, PartGeometry::Terrain(terrain.into())),
        part(
            "SpawnLocation",
            Pose::translation(0.0, 5.0, 0.0),
            true,
            shape(PartKind::Block, [12.0, 6.0, 12.0])?,
        ),
    ];
    for index in 0..24 {
        let turn = Pose::rotation(Vector::y() * index as f32);
        let pose = turn * Pose::translation(30.0 + 2.0 * index as f32, 6.0, 0.0);
        parts.push(match index % 3 {
            0 => part("Part", pose, false, shape(PartKind::Ball, [14.0; 3])?),
            1 => part("Part", pose, true, shape(PartKind::Block, [2.0, 24.0, 16.0])?),
            _ => part("WedgePart", pose, true, shape(PartKind::Wedge, [8.0, 12.0, 24.0])?),
        });
    }
    Ok(parts)
}
