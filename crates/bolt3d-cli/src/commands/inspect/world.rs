//! The ordinary parts and the terrain of a Roblox file's world.

use std::collections::BTreeMap;

use bolt::hulls::HullFile;
use bolt::{Aabb, PartGeometry, Terrain};
use serde::Serialize;

use super::parts::{Bounds, corners};
use crate::table::{counted, triple};

#[derive(Serialize)]
pub struct Scenery<'a> {
    ordinary_parts: OrdinaryParts<'a>,
    terrain: Option<Ground>,
}

#[derive(Default, Serialize)]
struct OrdinaryParts<'a> {
    count: usize,
    can_collide: usize,
    /// Those that stop rays, and nothing else.
    query_only: usize,
    anchored: usize,
    classes: BTreeMap<&'a str, usize>,
}

#[derive(Serialize)]
struct Ground {
    chunks: usize,
    solid_voxels: usize,
    triangles: usize,
    bounds: Option<Bounds>,
}

impl<'a> Scenery<'a> {
    pub fn of(file: &'a HullFile) -> Self {
        let mut parts = OrdinaryParts::default();
        for record in file.records() {
            if let PartGeometry::Convex(_) = record.geometry() {
                let properties = record.properties();
                parts.count += 1;
                parts.can_collide += usize::from(properties.can_collide);
                parts.query_only += usize::from(properties.can_query && !properties.can_collide);
                parts.anchored += usize::from(properties.anchored);
                *parts.classes.entry(&properties.class).or_default() += 1;
            }
        }
        Self { ordinary_parts: parts, terrain: file.terrain().map(|it| Ground::of(it)) }
    }

    pub fn lines(&self) -> Vec<String> {
        let parts = Some(&self.ordinary_parts).filter(|parts| parts.count > 0);
        parts
            .map(OrdinaryParts::line)
            .into_iter()
            .chain(self.terrain.as_ref().map(Ground::line))
            .collect()
    }
}

impl OrdinaryParts<'_> {
    fn line(&self) -> String {
        let classes: Vec<_> =
            self.classes.iter().map(|(class, count)| format!("{count} {class}")).collect();
        let mut line = format!(
            "{} in the world: {}",
            counted(self.count, "ordinary part"),
            classes.join(", ")
        );
        if let passable @ 1.. = self.count - self.can_collide {
            line += &format!("; {passable} with CanCollide off");
        }
        line + "."
    }
}

impl Ground {
    fn of(terrain: &Terrain) -> Self {
        Self {
            chunks: terrain.chunk_count(),
            solid_voxels: terrain.solid_voxel_count(),
            triangles: terrain.triangle_count(),
            bounds: corners(&Aabb::from_points(terrain.surface().vertices)),
        }
    }

    fn line(&self) -> String {
        let counts = [
            (self.chunks, "chunk"),
            (self.solid_voxels, "solid voxel"),
            (self.triangles, "triangle"),
        ];
        let counts = counts.map(|(count, noun)| counted(count, noun)).join(", ");
        match self.bounds.map(|bounds| bounds.map(|corner| triple(corner, ","))) {
            Some([min, max]) => format!("Terrain: {counts}, from {min} to {max}."),
            None => format!("Terrain: {counts}."),
        }
    }
}
