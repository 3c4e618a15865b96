use bolt_trials::real::model;

use super::*;

fn field_of(mesh: &TriMesh, grid: FieldGrid) -> DistanceField {
    DistanceField::new(&mesh.vertices(), mesh.indices(), grid).unwrap()
}

#[test]
#[ignore = "needs BOLT_SHARED"]
fn closed_models_are_within_half_a_cell_and_their_contacts_within_one() {
    let random = &mut Random::new(1);
    let meshes =
        ["bunny.obj", "cup.obj", "torus.obj", "craft_speederD.gltf", "two_solids_ascii.stl"];
    let parts = ["bolt_m16.obj", "peg_8mm.obj"].map(|name| format!("parts/{name}"));
    for path in meshes.map(|name| format!("meshes/{name}")).into_iter().chain(parts) {
        let mesh = model(&path);
        let field = field_of(&mesh, FieldGrid::Resolution(64));
        let (cell, exact) =
            (field.cell_size(), |point| query::signed_distance(point, &HERE, &mesh, OPTIONS));
        let error = worst_error(&field, &points_near(&mesh, cell, 20_000), exact);
        assert!(error <= 0.5, "{path}: {error}");

        let options = &OPTIONS.with_tolerance(1e-3 * cell).with_prediction(2.0 * cell);
        let center = Pose::from(-mesh.bounds(&HERE).center().coords);
        for _ in 0..20 {
            let away = random.direction() * 200.0 * cell;
            let far = random.pose_at(away) * center;
            let Some(hit) = query::shapecast(&far, -away, &mesh, &center, &mesh, options) else {
                continue;
            };
            let pose =
                Pose::from(away.normalize() * (random.between(-0.5, 0.5) * cell - hit.distance))
                    * far;
            let exact = query::contact(&pose, &mesh, &center, &mesh, options).unwrap().depth;
            let found = query::contact(&pose, &field, &center, &field, options).unwrap().depth;
            assert!((found - exact).abs() <= cell, "{path}: {found} for {exact}");
        }
    }
}

#[test]
#[ignore = "needs BOLT_SHARED"]
fn the_nut_is_free_along_its_thread_and_nowhere_else() {
    let [nut, bolt] = ["nut", "bolt"]
        .map(|name| field_of(&model(&format!("parts/{name}_m16.obj")), FieldGrid::CellSize(2e-4)));
    let options = &OPTIONS.with_tolerance(1e-6);
    for turns in [0.0, 0.3, 0.75, 1.6] {
        let raised = |more: f32| {
            Pose::new(
                Vector::z() * (0.006 + 0.002 * turns + more),
                Vector::z() * std::f32::consts::TAU * turns,
            )
        };
        let touches = |more| query::contact(&raised(more), &nut, &HERE, &bolt, options).is_some();
        assert_eq!([-3e-4, 0.0, 3e-4, 1e-3].map(touches), [true, false, true, true]);
    }
}

#[test]
#[ignore = "needs BOLT_SHARED"]
fn a_closest_point_from_afar_is_on_the_thread_and_not_in_its_groove() {
    let (random, mesh) = (&mut Random::new(1), model("parts/bolt_m16.obj"));
    let (field, bounds) = (field_of(&mesh, FieldGrid::Resolution(256)), mesh.bounds(&HERE));
    for _ in 0..20_000 {
        let point = bounds.center() + random.in_cube(0.5).component_mul(&bounds.size());
        let found = query::closest_point(point, &HERE, &field, OPTIONS).unwrap();
        let off = query::signed_distance(found.point, &HERE, &mesh, OPTIONS);
        assert!(off.abs() < 1.5 * field.cell_size(), "{point}: {off}");
    }
}
