use bolt_core::{Convex, PartGeometry, PartRecord, Point, Support, Vector};
use bolt_hulls::ErrorKind::*;
use rbx_dom_weak::InstanceBuilder;
use rbx_dom_weak::types::{CFrame, Enum, Matrix3, Vector3};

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
                ("Terrain", UnsupportedClass { .. }),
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
