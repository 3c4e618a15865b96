use bolt_core::{Convex, Material, PartGeometry, PartRecord, Point, Pose, Support, Vector};
use bolt_hulls::ErrorKind::*;
use bolt_hulls::HullFile;
use rbx_dom_weak::InstanceBuilder;
use rbx_dom_weak::types::{CFrame, Enum, Matrix3, Variant, Vector3};

use crate::samples::*;

fn turned(name: &str, rows: [[f32; 3]; 3]) -> InstanceBuilder {
    let [x, y, z] = rows.map(|[x, y, z]| Vector3::new(x, y, z));
    let frame = CFrame::new(Vector3::new(-1.0, 2.5, 3.0), Matrix3::new(x, y, z));
    mesh(name, BLOCK).with_property("CFrame", frame)
}

fn convex(record: &PartRecord) -> &Convex {
    let PartGeometry::Convex(shape) = record.geometry() else { panic!("{record:?}") };
    shape
}

#[test]
fn primitives_follow_their_shape_or_their_class() {
    let shaped = |shape| part("Part", "P").with_property("Shape", Enum::from_u32(shape));
    let ball = shaped(0).with_property("Size", Vector3::new(2.0, 2.0, 2.0));
    let classes = ["WedgePart", "CornerWedgePart", "TrussPart", "Seat"].map(|it| part(it, it));
    for file in files((0..5).map(shaped).chain(classes).chain([ball])) {
        use Convex::*;
        let shapes: Vec<_> = file.records().iter().map(convex).collect();
        assert!(matches!(
            shapes[..5],
            [Ellipsoid(_), Cuboid(_), Cylinder(_), Wedge(_), CornerWedge(_)]
        ));
        assert!(matches!(shapes[5..], [Wedge(_), CornerWedge(_), Cuboid(_), Cuboid(_), Sphere(_)]));
        assert_eq!(shapes[2].support(Vector::new(1.0, 0.0, 1.0)), Point::new(2.0, 0.0, 1.0));
        assert_eq!(shapes[9].circumradius(), 1.0);
    }
}

#[test]
fn the_shape_numbers_are_those_of_the_reflection_database() {
    let items = &rbx_reflection_database::get_bundled().enums["PartType"].items;
    let names = ["Ball", "Block", "Cylinder", "Wedge", "CornerWedge"];
    assert_eq!((names.map(|name| items[name]), items.len()), ([0, 1, 2, 3, 4], 5));
}

#[test]
fn poses_match_the_matrix_for_all_coded_rotations_and_a_free_one() {
    let coded = (0..=255).filter_map(|id| Matrix3::from_basic_rotation_id(id).ok());
    let mut matrices: Vec<_> =
        coded.map(|it| [it.x, it.y, it.z].map(|row| [row.x, row.y, row.z])).collect();
    matrices.push([[0.6, 0.0, 0.8], [0.0, 1.0, 0.0], [-0.8, 0.0, 0.6]]);
    for file in files(matrices.iter().map(|&rows| turned("Turned", rows))) {
        assert_eq!(file.records().len(), 25);
        for (record, rows) in file.records().iter().zip(&matrices) {
            let point = Point::new(1.0, 2.0, 3.0);
            let rotated = Vector::from(rows.map(|row| Vector::from(row).dot(&point.coords)));
            let expected = Point::new(-1.0, 2.5, 3.0) + rotated;
            assert!((record.pose() * point - expected).norm() < 1e-5, "{rows:?}");
        }
    }
}

#[test]
fn what_cannot_be_placed_in_the_world_is_reported() {
    let workspace = [
        part("Terrain", "Terrain").with_property("CanCollide", true),
        mesh("Ghost", BLOCK).with_property("CanCollide", false),
        mesh("Empty", b""),
        turned("Mirrored", [[-1., 0., 0.], [0., 1., 0.], [0., 0., 1.]]),
        turned("Sheared", [[1., 0.1, 0.], [0., 1., 0.], [0., 0., 1.]]),
        part("Part", "Odd").with_property("Shape", Enum::from_u32(9)),
        group("ViewportFrame", [part("Part", "Shown")]),
        part("Part", "Floor").with_property("CanCollide", true),
    ];
    for file in files([group("Workspace", workspace), group("Lighting", [part("Part", "Kept")])]) {
        let records = file.records().iter().map(|it| (it.path().name(), it.can_collide()));
        assert_eq!(records.collect::<Vec<_>>(), [("Ghost", false), ("Floor", true)]);
        let skipped: Vec<_> =
            file.skipped().iter().map(|it| (it.path.name(), it.reason.kind())).collect();
        let is_as_expected = matches!(
            skipped[..],
            [
                ("Empty", NoCollisionData),
                ("Mirrored", NotRigid { how: "mirrored", .. }),
                ("Sheared", NotRigid { how: "sheared or scaled", .. }),
                ("Odd", InvalidProperty { name: "Shape", .. }),
                ("Shown", NotInWorld),
                ("Kept", NotInWorld),
            ]
        );
        assert!(is_as_expected, "{skipped:?}");
        assert_eq!(file.decode("Mirrored").unwrap().hulls().len(), 1);
    }
}

fn names(file: &HullFile) -> Vec<&str> {
    file.records().iter().map(|record| record.path().name()).collect()
}

#[test]
fn parts_carry_their_properties_whether_or_not_they_are_skipped() {
    let set = |part: InstanceBuilder, flag: bool| {
        (part.with_property("Anchored", flag).with_property("CanCollide", !flag))
            .with_property("CanQuery", flag)
            .with_property("CanTouch", !flag)
            .with_property("Material", Enum::from_u32(if flag { 1536 } else { 9999 }))
    };
    let workspace = [set(part("Seat", "Seat"), true), set(mesh("Empty", b""), false)];
    let storage = [set(part("WedgePart", "Stored"), true)];
    for file in files([group("Workspace", workspace), group("ServerStorage", storage)]) {
        let skipped = file.skipped().iter().map(|it| it.properties.as_ref().unwrap());
        let found: Vec<_> = [file.records()[0].properties()].into_iter().chain(skipped).collect();
        let expected =
            [("Seat", true, "Ice"), ("MeshPart", false, "9999"), ("WedgePart", true, "Ice")];
        assert_eq!(found.len(), expected.len());
        for (part, (class, flag, material)) in found.into_iter().zip(expected) {
            assert_eq!((&*part.class, &*part.material.to_string()), (class, material));
            let flags = [part.anchored, !part.can_collide, part.can_query, !part.can_touch];
            assert_eq!(flags, [flag; 4]);
        }
    }
}

#[test]
fn what_is_left_out_has_the_default_of_the_reflection_database() {
    let classes = "Part Seat VehicleSeat SpawnLocation TrussPart FlagStand SkateboardPlatform WedgePart \
        CornerWedgePart MeshPart UnionOperation IntersectOperation NegateOperation PartOperation";
    for class in classes.split(' ') {
        let xml = format!("<roblox version='4'><Item class='{class}'/></roblox>");
        let file = HullFile::from_bytes(xml.as_bytes()).unwrap().with_boxes();
        let (record, part) = (&file.records()[0], file.records()[0].properties());
        let size = convex(record).bounds(&Pose::identity()).size();
        let found: [(_, Variant); 6] = [
            ("Size", Vector3::new(size.x, size.y, size.z).into()),
            ("Anchored", part.anchored.into()),
            ("CanCollide", part.can_collide.into()),
            ("CanQuery", part.can_query.into()),
            ("CanTouch", part.can_touch.into()),
            ("Material", Enum::from_u32(part.material.value()).into()),
        ];
        let defaults = &rbx_reflection_database::get_bundled().classes[class].default_properties;
        for (name, value) in found {
            assert_eq!(value, defaults[name], "{class}.{name}");
        }
    }
}

#[test]
fn the_materials_are_those_of_the_reflection_database() {
    for (name, &value) in &rbx_reflection_database::get_bundled().enums["Material"].items {
        assert_eq!(Material::from_value(value).unwrap().to_string(), *name);
    }
}

#[test]
fn a_mesh_without_hulls_becomes_its_box_only_if_asked() {
    let lost = turned("Lost", [[0., 0., 1.], [0., 1., 0.], [-1., 0., 0.]]);
    let lost =
        lost.with_property("PhysicalConfigData", rbx_dom_weak::types::SharedString::new(vec![]));
    for file in files([lost, mesh("Cut", &tetrahedron()[..70]), mesh("Sound", &tetrahedron())]) {
        assert_eq!(names(&file), ["Sound"]);
        let file = file.with_boxes();
        assert_eq!((names(&file), file.skipped().len()), (vec!["Lost", "Sound"], 1));
        let bounds = convex(&file.records()[0]).bounds(file.records()[0].pose());
        assert!((bounds.size() - Vector::new(3.0, 2.0, 4.0)).norm() < 1e-5, "{bounds:?}");
    }
}

#[test]
fn any_subtree_can_be_the_world() {
    let named = |name, children: Vec<_>| group("Model", children).with_name(name);
    let sign = group("ViewportFrame", [part("Part", "Shown")]);
    let map = named("Map", vec![part("Part", "Floor").with_child(sign), mesh("Empty", b"")]);
    let storage = [part("Part", "Before"), map, named("Bare", vec![]), part("Part", "After")];
    let workspace = [named("Map", vec![part("Part", "Lobby")])];
    for file in files([group("Workspace", workspace), group("ServerStorage", storage)]) {
        let map = file.subtree("ServerStorage.Map").unwrap();
        assert_eq!((names(&map), map.skipped().len()), (vec!["Floor"], 2));
        assert_eq!(names(&map.clone().with_boxes()), ["Floor", "Empty"]);
        assert_eq!(names(&map.subtree("/Workspace").unwrap()), names(&file));
        assert_eq!(names(&file.subtree("ServerStorage").unwrap()), ["Before", "Floor", "After"]);
        assert_eq!(names(&file.subtree("ViewportFrame").unwrap()), ["Shown"]);
        assert_eq!(names(&file.subtree("After").unwrap()), ["After"]);
        let both = assert_fails!(file.subtree("Map"), NoSuchSubtree { matches: 2, .. });
        assert!(both.ends_with("\"Workspace.Map\"\n  \"ServerStorage.Map\""), "{both}");
        let none = assert_fails!(file.subtree("Bare"), NoSuchSubtree { matches: 0, .. });
        assert!(none.contains("\"ServerStorage.Map\""), "{none}");
    }
}
