//! From a model's text to its hulls, and through a Roblox file.

use std::fmt::Write;

use bolt::cook::{
    Budget, DecomposeOptions, ImportOptions, MassMode, Model, decompose, import_bytes, single_hull,
    union_mass_properties,
};
use bolt::hulls::{HullFile, ModelFormat, encode_model};
use bolt::prelude::*;

use crate::gallery::Record;
use crate::random::Random;

pub fn cooking(random: &mut Random, record: &mut Record) {
    let turned = Pose::from_parts(random.in_ball().into(), random.rotation());
    let models =
        [gear(4, &Pose::identity(), true), gear(5, &turned, true), gear(3, &turned, false)];
    for model in models {
        record("import", &(model.positions(), model.triangles(), model.topology(), model.area()));
        record("hull", &single_hull(&model, Budget::from_max_vertices(8).unwrap()));
        let cooked = decompose(&model, &DecomposeOptions::default().with_max_hulls(4)).unwrap();
        record("decomposition", &cooked);
        record("mass", &model.mass_properties(MassMode::Shell));
        record("mass", &union_mass_properties(&cooked.hulls));
        for format in [ModelFormat::Binary, ModelFormat::Xml] {
            let bytes = encode_model([("Gear", &cooked.hulls)], format).unwrap();
            record("files", &(HullFile::from_bytes(&bytes).unwrap().decode("Gear"), bytes));
        }
    }
}

/// A star-shaped prism, read from OBJ text so that its concave ends have to be cut up.
fn gear(teeth: usize, pose: &Pose, is_closed: bool) -> Model {
    let corners = 2 * teeth;
    let mut text = String::new();
    for corner in 0..corners {
        // Around a diamond, which takes no trigonometry.
        let along = 4.0 * corner as f32 / corners as f32;
        let [x, z] = [along, (along + 1.0) % 4.0].map(|phase| (phase - 2.0).abs() - 1.0);
        for y in [-0.3, 0.3] {
            let radius = [1.0, 0.35][corner % 2];
            let point = pose * Point::new(x * radius, y, z * radius);
            writeln!(text, "v {} {} {}", point.x, point.y, point.z).unwrap();
        }
    }
    let bottom = |corner: usize| 2 * (corner % corners) + 1;
    let side = |at| vec![bottom(at), bottom(at + 1), bottom(at + 1) + 1, bottom(at) + 1];
    let mut faces: Vec<_> = (0..corners).map(side).collect();
    faces.push((0..corners).rev().map(bottom).collect());
    faces.extend(is_closed.then(|| (0..corners).map(|at| bottom(at) + 1).collect()));
    for face in faces {
        let indices: Vec<_> = face.iter().map(usize::to_string).collect();
        writeln!(text, "f {}", indices.join(" ")).unwrap();
    }
    import_bytes(text.as_bytes(), &ImportOptions::default()).unwrap().into_model().unwrap()
}
