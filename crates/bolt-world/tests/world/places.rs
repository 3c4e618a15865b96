//! Roblox places as levels.

use std::path::PathBuf;

use bolt_core::{
    Capsule, Material, PartGeometry, PartKind, PartPath, PartProperties, PartRecord, Point, Pose,
    Ray, Sphere, Terrain, Vector, Voxel,
};
use bolt_hulls::HullFile;
use bolt_mesh::TriMesh;
use bolt_mesh::query::{self, Options};
use bolt_world::{Collider, Filter, World};
use fastrand::Rng;

const BODIES: u32 = 0b010;
const RAYS: u32 = 0b100;

/// Hills of grass on rock, with caves and cliffs, across the corner at which eight chunks meet.
fn hills() -> Terrain {
    Terrain::from_fn([-12..12, -8..8, -12..12], |[x, y, z]| {
        let wave = |it: i32, period: i32| (it.rem_euclid(2 * period) - period).abs() as f32;
        let depth = 0.6 * wave(x, 7) + 0.35 * wave(z + x / 3, 5) - 3.0 - y as f32;
        let is_cave = (x + 2 * y).rem_euclid(7) == 0 && z.rem_euclid(5) < 2;
        let material = if depth > 2.0 { Material::ROCK } else { Material::GRASS };
        Voxel::new(material, if is_cave { 0.0 } else { depth })
    })
}

fn record(name: &str, height: f32, geometry: PartGeometry) -> PartRecord {
    PartRecord::new(PartPath::new(None, name), &Pose::translation(0.0, height, 0.0), true, geometry)
}

fn direction(rng: &mut Rng) -> Vector {
    Vector::from_fn(|_, _| rng.f32() - 0.5).normalize()
}

#[test]
fn bodies_and_rays_each_see_their_own_parts_of_a_place() {
    let block = |name, height, can_collide, can_query| {
        let mut properties = PartProperties::default();
        (properties.can_collide, properties.can_query) = (can_collide, can_query);
        let shape = PartKind::Block.shape(Vector::repeat(2.0)).unwrap();
        record(name, height, PartGeometry::Convex(shape)).with_properties(properties)
    };
    let ground = Terrain::from_fn([-2..2, -2..0, -2..2], |_| Voxel::new(Material::SNOW, 0.5));
    let parts = [
        block("Mist", 40.0, false, false),
        block("Leaves", 30.0, false, true),
        block("Wall", 20.0, true, false),
        record("Terrain", 0.0, PartGeometry::Terrain(ground.into())),
    ];
    let mut world = World::new();
    assert_eq!(world.insert_place(&parts, BODIES, RAYS).unwrap().len(), 3);
    assert!(world.iter().all(|(_, collider)| collider.is_static()));

    let (down, mut hits) = (Ray::new(Point::new(0.0, 50.0, 0.0), Vector::y() * -64.0), Vec::new());
    for (mask, expected) in [(BODIES, &[2, 3][..]), (RAYS, &[1, 2, 3]), (1, &[])] {
        world.raycast_all(&down, Filter::new().with_mask(mask), &Options::default(), &mut hits);
        let found: Vec<_> =
            hits.iter().map(|it| world.get(it.collider).unwrap().user_data()).collect();
        assert_eq!(found, expected);
        if let Some(hit) = hits.last() {
            let attribute = world.get(hit.collider).unwrap().shape().attribute(hit.child.unwrap());
            assert_eq!((hit.distance, attribute), (50.0, Some(Material::SNOW.value())));
        }
    }

    let pole = Capsule::new(0.5, 100.0).unwrap();
    world
        .insert(Collider::new(&Pose::rotation(Vector::z() * std::f32::consts::FRAC_PI_2), pole))
        .unwrap();
    assert_eq!(world.update_pairs().began().len(), 2);
}

#[test]
fn terrain_answers_as_an_ordinary_mesh_of_its_triangles_does() {
    let (terrain, here, options) = (hills(), Pose::identity(), Options::default());
    let surface = terrain.surface();
    let materials: Vec<_> = surface.materials.iter().map(|it| it.value()).collect();
    let plain = TriMesh::new(&surface.vertices, &surface.triangles).unwrap();
    let (plain, mut mesh) =
        (plain.with_attributes(&materials).unwrap(), TriMesh::from_terrain(&terrain).unwrap());
    assert!(mesh == plain && mesh.is_closed() && mesh.skipped() == plain.skipped());
    assert_eq!((mesh.vertices(), mesh.bounds(&here)), (plain.vertices(), plain.bounds(&here)));

    let (mut rng, ball) = (Rng::with_seed(1), Sphere::new(1.5).unwrap());
    for _ in 0..2000 {
        let (point, motion) =
            (Point::from(direction(&mut rng) * 50.0 * rng.f32()), direction(&mut rng) * 40.0);
        let pose = Pose::from(point);
        let answers = |mesh: &TriMesh| {
            let mut contacts = Vec::new();
            query::contacts(&pose, &ball, &here, mesh, &options, &mut contacts);
            let ray = query::raycast(&Ray::new(point, motion), &here, mesh, &options);
            let cast = query::shapecast(&pose, motion, &ball, &here, mesh, &options);
            (ray, cast, contacts, query::signed_distance(point, &here, mesh, &options))
        };
        assert_eq!(answers(&mesh), answers(&plain), "{point} {motion}");
    }

    let raised: Vec<_> = surface.vertices.iter().map(|it| it + Vector::y() * 64.0).collect();
    mesh.set_vertices(&raised).unwrap();
    assert!(mesh.vertices() == raised && mesh.bounds(&here).min().y > 29.0);
}

/// A ray with one end inside and one outside must hit. Most are aimed at the corners and edges on
/// the chunks' borders.
fn assert_watertight(terrain: &Terrain, rays: usize) {
    let (mesh, here) = (TriMesh::from_terrain(terrain).unwrap(), Pose::identity());
    let exact = Options::default().with_tolerance(0.0);
    let is_on_border = |it: &Point| it.iter().any(|it| (it + 4.0).rem_euclid(128.0) <= 8.0);
    let triangles = mesh.triangles().map(|(_, corners)| corners);
    let (border, inner): (Vec<_>, Vec<_>) = triangles.partition(|it| it.iter().any(is_on_border));
    let (mut rng, mut crossings) = (Rng::with_seed(2), 0);
    for ray in 0..rays {
        let triangles = if ray % 4 == 0 { &inner } else { &border };
        let [a, b, c] = triangles[rng.usize(..triangles.len())];
        let target = [a, a + (b - a) * 0.5, c + (a - c) * rng.f32()][ray % 3];
        let heading =
            if ray % 5 == 0 { Vector::ith(rng.usize(..3), 1.0) } else { direction(&mut rng) };
        let ends = [target + heading * 40.0 * rng.f32(), target - heading * 2.0];
        let [starts_inside, ends_inside] =
            ends.map(|it| query::contains_point(it, &here, &mesh, &exact));
        let is_clear = |&it: &Point| query::signed_distance(it, &here, &mesh, &exact).abs() > 1e-3;
        if starts_inside != ends_inside && ends.iter().all(is_clear) {
            let hit = query::raycast(&Ray::between(ends[0], ends[1]), &here, &mesh, &exact);
            assert!(hit.is_some(), "{ends:?}");
            crossings += 1;
        }
    }
    assert!(crossings > rays / 2, "{crossings}");

    // Here the voxels say what is inside, and not the mesh.
    let bounds = mesh.bounds(&here);
    for _ in 0..rays {
        let mut index =
            |axis: usize| (bounds.min()[axis] + rng.f32() * bounds.size()[axis]) as i32 >> 2;
        let (x, z) = (index(0), index(2));
        let heights = (bounds.min().y as i32 >> 2..=bounds.max().y as i32 >> 2).rev();
        let is_core = |y: i32| {
            (0..27).all(|n| {
                terrain.voxel([x + n % 3 - 1, y + n / 9 - 1, z + n / 3 % 3 - 1]).is_solid()
            })
        };
        let Some(y) = heights.into_iter().find(|&y| is_core(y)) else { continue };
        let buried = Point::from([x, y, z].map(|it| 4.0 * it as f32 + 2.0));
        let sky = Point::new(buried.x + 100.0 * rng.f32(), bounds.max().y + 1.0, buried.z + 0.3);
        assert!(
            query::raycast(&Ray::between(sky, buried), &here, &mesh, &exact).is_some(),
            "{sky}"
        );
        assert!(query::contains_point(buried, &here, &mesh, &exact), "{buried}");
    }
}

#[test]
fn no_ray_slips_through_terrain() {
    assert_watertight(&hills(), 10_000);
}

#[test]
#[ignore = "needs BOLT_SHARED"]
fn no_ray_slips_through_real_terrain() {
    let data = PathBuf::from(std::env::var_os("BOLT_SHARED").expect("BOLT_SHARED")).join("data");
    for name in ["terrain/flat.rbxm", "terrain/shorelines.rbxmx", "roblox/places/fidelities.rbxl"] {
        assert_watertight(HullFile::open(data.join(name)).unwrap().terrain().unwrap(), 50_000);
    }
}
