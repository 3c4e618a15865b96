//! Terrain's voxels and its surface.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use bolt_core::{Aabb, Material, Point, Terrain, TerrainSurface, Vector, Voxel};
use bolt_hulls::ErrorKind::*;
use bolt_hulls::{Error, HullFile, Limits};
use rbx_dom_weak::InstanceBuilder;
use rbx_dom_weak::types::{BinaryString, Variant};
use serde_json::{Map, Value, json};

use crate::samples::*;

const GRASS: u8 = 2;

/// A chunk at a step from the last, of these runs and then `count` voxels of one full material.
fn chunk(step: [i32; 3], runs: &[u8], material: u8, count: usize) -> Vec<u8> {
    let position = (0..12).map(|at| step[at % 3].to_be_bytes()[at / 3]);
    let rest = (0..count).step_by(256).flat_map(|done| match (count - done).min(256) {
        1 => vec![material],
        length => vec![0x80 | material, (length - 1) as u8],
    });
    position.chain(runs.iter().copied()).chain(rest).collect()
}

fn full(step: [i32; 3]) -> Vec<u8> {
    chunk(step, &[], GRASS, 32_768)
}

fn grid(chunks: &[Vec<u8>]) -> Vec<u8> {
    [vec![1, 5], chunks.concat()].concat()
}

fn place(grid: &[u8]) -> [Vec<u8>; 4] {
    let terrain =
        InstanceBuilder::new("Terrain").with_property("SmoothGrid", BinaryString::from(grid));
    containers([group("Workspace", [terrain, part("Part", "Floor")])])
}

/// Why the terrain is skipped, which must cost no other part.
fn refusal(grid: &[u8], limits: &Limits) -> Result<(), Error> {
    let file = HullFile::from_bytes_with(&place(grid)[0], limits).unwrap();
    assert_eq!(file.records().last().unwrap().path().name(), "Floor");
    file.skipped().first().map_or(Ok(()), |skipped| Err(skipped.reason.clone()))
}

fn volume(surface: &TerrainSurface) -> f64 {
    let corners = |it: &[u32; 3]| it.map(|at| surface.vertices[at as usize].coords.cast::<f64>());
    surface.triangles.iter().map(corners).map(|[a, b, c]| a.dot(&b.cross(&c)) / 6.0).sum()
}

fn assert_closed(surface: &TerrainSurface) {
    let edges = surface.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let (mut forth, mut back): (Vec<_>, Vec<_>) = edges.map(|[a, b]| ([a, b], [b, a])).unzip();
    forth.sort_unstable();
    back.sort_unstable();
    assert!(forth == back);
}

#[test]
fn every_kind_of_run_is_read_at_its_place() {
    // Rock; half of sand; three of water; a quarter of mud under water; a material of the future.
    let runs = [8, 0x46, 127, 0x81, 2, 0xcc, 63, 0, 191, 40];
    let second =
        chunk([3, 1, -1], &[0x80, 255, 0x80, 255, 0x80, 255, 0x80, 255, 0x80, 32], 10, 31_711);
    for bytes in place(&grid(&[chunk([-2, -1, 0], &runs, 0, 32_761), second])) {
        let file = HullFile::from_bytes(&bytes).unwrap();
        let terrain = file.terrain().unwrap();
        let water = Voxel::new(Material::WATER, 1.0);
        let row = [
            Voxel::new(Material::ROCK, 1.0),
            Voxel::new(Material::SAND, 0.5),
            water,
            water,
            water,
            Voxel::new(Material::MUD, 0.25).with_water(0.75),
            Voxel::new(Material::from_value(40).unwrap(), 1.0),
            Voxel::AIR,
        ];
        assert_eq!([0, 1, 2, 3, 4, 5, 6, 7].map(|x| terrain.voxel([x - 64, -32, 0])), row);
        let is_snow = |index| terrain.voxel(index).material() == Material::SNOW;
        assert_eq!([[32, 1, -31], [33, 1, -31], [63, 1, -32]].map(is_snow), [false, true, false]);
        assert_eq!((terrain.chunk_count(), terrain.solid_voxel_count()), (2, 31_715));
        assert!(file.records()[0].properties().anchored && file.skipped().is_empty());
    }
}

#[test]
fn empty_terrain_is_neither_a_record_nor_skipped_but_old_terrain_is_skipped() {
    for bytes in place(&[1, 5]).into_iter().chain(place(&[])) {
        let file = HullFile::from_bytes(&bytes).unwrap();
        assert_eq!((file.records().len(), file.skipped(), file.terrain()), (1, &[][..], None));
    }
    let old = "<roblox version='4'><Item class='Terrain'><Properties>\
        <BinaryString name='ClusterGridV2'>AAEC</BinaryString></Properties></Item></roblox>";
    let file = HullFile::from_bytes(old.as_bytes()).unwrap();
    assert!(matches!(file.skipped()[0].reason.kind(), UnsupportedClass { .. }));
}

#[test]
fn damaged_terrain_is_skipped_with_its_cause() {
    let refusal = |grid: &[u8]| refusal(grid, &Limits::default());
    let sound = grid(&[full([0; 3])]);
    for length in [1, 3, 14, 15, sound.len() - 1] {
        assert_fails!(refusal(&sound[..length]), Truncated { .. });
    }
    assert_fails!(refusal(&[2, 5]), UnsupportedVersion { version: 2, .. });
    let cases = [
        (vec![1, 4], "2^4"),
        (grid(&[full([1, 2, 3]), full([0; 3])]), "[1, 2, 3] is there twice"),
        (grid(&[full([0, 8193, 0])]), "[0, 8193, 0] is over"),
        (grid(&[full([-1, 0, 0]), full([i32::MIN, 0, 0])]), "is over"),
        (grid(&[chunk([0; 3], &[0], GRASS, 32_768)]), "256 voxels, and room for 255"),
    ];
    for (grid, cause) in cases {
        let message = assert_fails!(refusal(&grid), Damaged { .. });
        assert!(message.contains(cause) && message.contains("Workspace.Terrain"), "{message}");
    }
}

#[test]
fn terrain_is_held_to_the_limits() {
    let (grid, limits) = (grid(&vec![full([2, 0, 0]); 10]), Limits::default);
    assert_eq!(refusal(&grid, &limits().with_terrain_chunks(10).with_triangles(122_880)), Ok(()));
    for (name, limits) in [
        ("terrain_chunks", limits().with_terrain_chunks(9)),
        ("triangles", limits().with_triangles(122_879)),
        ("memory_bytes", limits().with_memory_bytes(4_000_000)),
    ] {
        let message = assert_fails!(refusal(&grid, &limits), LimitExceeded(_));
        assert!(message.contains(&format!("`{name}`")), "{message}");
    }
}

#[test]
fn level_ground_lies_its_occupancy_above_the_center_of_its_top_voxel() {
    for occupancy in [1.0 / 256.0, 0.25, 0.5, 1.0] {
        let voxel =
            |[_, y, _]: [i32; 3]| Voxel::new(Material::SAND, if y == -1 { occupancy } else { 1.0 });
        let surface = Terrain::from_fn([-40..3, -3..0, -3..40], voxel).surface();
        let bounds = Aabb::from_points(surface.vertices.iter().copied());
        assert_eq!(bounds.min(), Point::new(-162.0, -14.0, -14.0));
        assert_eq!(bounds.max(), Point::new(14.0, 4.0 * occupancy - 2.0, 162.0));
    }
}

#[test]
fn the_surface_is_closed_and_the_same_wherever_the_chunks_cut_it() {
    let mut rng = fastrand::Rng::with_seed(1);
    let materials = [Material::AIR, Material::WATER, Material::ROCK, Material::ICE];
    let mut voxel = |_| Voxel::new(materials[rng.usize(..4)], (1.5 * rng.f32()).min(1.0));
    let rubble: Vec<_> = (0..216).map(&mut voxel).collect();
    let surface_at = |first: [i16; 3]| {
        let voxel = |index: [i32; 3]| {
            let [x, y, z] = [0, 1, 2].map(|axis| (index[axis] - i32::from(first[axis])) as usize);
            rubble[36 * x + 6 * y + z]
        };
        let surface = Terrain::from_fn(first.map(|it| it..it + 6), voxel).surface();
        assert_closed(&surface);
        surface
    };
    let whole = surface_at([5; 3]);
    let ice = |it: &TerrainSurface| it.materials.iter().filter(|&&it| it == Material::ICE).count();
    assert!(volume(&whole) > 0.0 && ice(&whole) > 100);
    for first in [[-3, -3, -3], [26, 0, 31], [-1, -5, 27], [-35, 30, 10]] {
        let cut = surface_at(first);
        let counts = |it: &TerrainSurface| (it.vertices.len(), it.triangles.len(), ice(it));
        assert_eq!(counts(&cut), counts(&whole));
        assert!((volume(&cut) / volume(&whole) - 1.0).abs() < 1e-5);
    }
}

#[test]
fn a_buried_chunk_adds_no_surface() {
    let terrain =
        Terrain::from_fn([-32..64, -32..64, -32..64], |_| Voxel::new(Material::ROCK, 1.0));
    assert_eq!((terrain.chunk_count(), terrain.triangle_count()), (27, 12 * 96 * 96));
    assert_closed(&terrain.surface());
}

#[test]
fn water_fills_voxels_from_the_bottom_and_on_shorelines() {
    let terrain = Terrain::from_fn([0..3, -2..0, 0..1], |index| match index {
        [0, ..] => Voxel::new(Material::WATER, 0.5),
        [1, -1, _] => Voxel::new(Material::SAND, 0.1).with_water(0.75),
        _ => Voxel::new(Material::SAND, 1.0),
    });
    let is_wet = |[x, y]: [f32; 2]| terrain.is_water(Point::new(x, y, 2.0));
    assert_eq!([[2.0, -7.9], [2.0, -4.1], [2.0, -2.1], [6.0, -1.1]].map(is_wet), [true; 4]);
    assert_eq!([[2.0, -8.1], [2.0, -1.9], [6.0, -0.9], [10.0, -2.0]].map(is_wet), [false; 4]);
    assert_eq!([[f32::NAN, -3.0], [2.0, f32::MAX], [f32::MIN, -3.0]].map(is_wet), [false; 3]);
}

/// Each real terrain with its expected figures, and a property of it as rbx-dom reads it.
fn real_terrains(property: &str) -> Vec<(Terrain, Value, Vec<u8>)> {
    let shared = PathBuf::from(std::env::var_os("BOLT_SHARED").expect("BOLT_SHARED"));
    let folder = shared.join("data/terrain");
    let expected: Map<_, _> =
        serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    let read = |(name, figures): (String, Value)| {
        let bytes = std::fs::read(folder.join(&name)).unwrap();
        let terrain = Terrain::clone(HullFile::from_bytes(&bytes).unwrap().terrain().unwrap());
        let dom = match name.ends_with('x') {
            true => rbx_xml::from_reader_default(&bytes[..]).unwrap(),
            false => rbx_binary::from_reader(&bytes[..]).unwrap(),
        };
        let instance = dom.descendants().find(|it| it.class == "Terrain").unwrap();
        let Variant::BinaryString(value) = &instance.properties[&property.into()] else { panic!() };
        (terrain, figures, value.clone().into_vec())
    };
    expected.into_iter().map(read).collect()
}

/// The indices in a box, with both of its corners.
fn indices(min: [i32; 3], max: [i32; 3]) -> impl Iterator<Item = [i32; 3]> {
    let along = move |axis: usize| min[axis]..=max[axis];
    along(0).flat_map(move |x| along(1).flat_map(move |y| along(2).map(move |z| [x, y, z])))
}

/// The solid voxels' bounds, widened to hold the water and the air around them too.
fn surroundings(expected: &Value) -> [[i32; 3]; 2] {
    let [min, max]: [[i32; 3]; 2] =
        serde_json::from_value(expected["solid_index_bounds"].clone()).unwrap();
    let margin = if expected["voxels"]["Water"].is_null() { 16 } else { 64 };
    [min.map(|it| it - margin), max.map(|it| it + margin)]
}

#[test]
#[ignore = "needs BOLT_SHARED"]
fn real_terrain_has_the_expected_figures() {
    for (terrain, expected, _) in real_terrains("SmoothGrid") {
        let byte = |share: f32| (share * 256.0 - 1.0).max(0.0) as u64;
        let (mut counts, mut sums, mut solid) = (BTreeMap::new(), [0; 3], Aabb::EMPTY);
        let [min, max] = surroundings(&expected);
        for (index, voxel) in indices(min, max).map(|index| (index, terrain.voxel(index))) {
            *counts.entry(voxel.material()).or_insert(0) += 1;
            if voxel.is_solid() {
                sums[0] += byte(voxel.occupancy());
                sums[1] += u64::from(voxel.water() > 0.0);
                sums[2] += byte(voxel.water());
                solid = solid.union(&Aabb::from_points([Point::from(index.map(|it| it as f32))]));
            }
        }
        counts.remove(&Material::AIR);
        let counts: BTreeMap<_, _> =
            counts.iter().map(|(it, count)| (it.to_string(), count)).collect();
        let solid = [solid.min(), solid.max()].map(|it| <[f32; 3]>::from(it).map(|it| it as i32));
        let found = json!({
            "chunks": terrain.chunk_count(), "voxels": counts, "solid": terrain.solid_voxel_count(),
            "solid_occupancy_byte_sum": sums[0], "shoreline_voxels": sums[1], "shoreline_byte_sum": sums[2],
            "solid_index_bounds": solid,
        });
        for (key, value) in found.as_object().unwrap() {
            assert_eq!(*value, expected[key], "{key}");
        }

        let (surface, expected) = (terrain.surface(), &expected["surface"]);
        assert_eq!(surface.vertices.len(), expected["vertices"]);
        assert_eq!(surface.triangles.len() / 2, expected["quads"]);
        let [min, max]: [[f32; 3]; 2] = serde_json::from_value(expected["bounds"].clone()).unwrap();
        let bounds = Aabb::from_points(surface.vertices.iter().copied());
        let errors =
            [bounds.min().coords - Vector::from(min), bounds.max().coords - Vector::from(max)];
        assert!(errors.iter().all(|error| error.amax() < 1e-4), "{bounds:?}");
        let (volume, wanted) = (volume(&surface), expected["volume"].as_f64().unwrap());
        assert!((volume - wanted).abs() < 0.1 + 1e-8 * wanted, "{volume}, not {wanted}");
        assert_closed(&surface);
    }
}

/// Roblox lists the blocks of 8 voxels that, with a border of one, are mixed, all water or all solid.
#[test]
#[ignore = "needs BOLT_SHARED"]
fn real_terrain_agrees_with_its_physics_grid() {
    for (terrain, expected, stored) in real_terrains("PhysicsGrid") {
        let mut rest = stored.strip_prefix(&[2, 3]).unwrap();
        let stored = [(); 3].map(|()| {
            let count = u32::from_be_bytes(rest.split_off(..4).unwrap().try_into().unwrap());
            let steps = rest.split_off(..12 * count as usize).unwrap().chunks(12);
            let next = |block: &mut [i32; 3], step: &[u8]| {
                let step = |axis: usize| i32::from_be_bytes([0, 3, 6, 9].map(|at| step[at + axis]));
                *block = [0, 1, 2].map(|axis| block[axis] + step(axis));
                Some(*block)
            };
            steps.scan([0; 3], next).collect::<BTreeSet<_>>()
        });
        assert_eq!(json!(stored.each_ref().map(BTreeSet::len)), expected["physicsgrid_lists"]);

        let mut found = <[BTreeSet<_>; 3]>::default();
        let [min, max] = surroundings(&expected).map(|corner| corner.map(|it| it >> 3));
        for block in indices(min, max) {
            let voxels = indices(block.map(|it| 8 * it - 1), block.map(|it| 8 * it + 8));
            let kind =
                |voxel: Voxel| if voxel.is_solid() { 4 } else { 1 + u8::from(voxel != Voxel::AIR) };
            match voxels.fold(0, |kinds, index| kinds | kind(terrain.voxel(index))) {
                1 => false,
                2 => found[1].insert(block),
                4 => found[2].insert(block),
                _ => found[0].insert(block),
            };
        }
        assert!(found == stored);
    }
}
