//! The real Roblox files and models in `BOLT_SHARED`, and their meshes.

use std::path::PathBuf;

use bolt::hulls::HullFile;
use bolt::prelude::*;

use crate::random::Random;

fn data() -> PathBuf {
    PathBuf::from(std::env::var_os("BOLT_SHARED").expect("BOLT_SHARED is set")).join("data")
}

/// Every Roblox file, in order of its path.
pub fn files() -> Vec<PathBuf> {
    let root = data().join("roblox");
    let within =
        |folder: PathBuf| std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<PathBuf> = within(root).flat_map(within).collect();
    files.sort();
    files
}

/// Each distinct mesh of the real files, scaled unevenly to about 6 across.
pub fn meshes(random: &mut Random, sizes: usize) -> Vec<Composite> {
    let mut distinct = Vec::new();
    for file in files().iter().map(|path| HullFile::open(path).unwrap()) {
        for data in file.parts().iter().filter_map(|part| part.hulls().ok()) {
            distinct.extend((!distinct.contains(data)).then(|| data.clone()));
        }
    }
    assert!(distinct.len() >= 40);
    let mut resized = |data: &bolt::HullData| {
        let size = data.size().component_mul(&random.in_cube(0.6).add_scalar(1.0));
        Composite::from_hulls(data, size * (6.0 / size.max())).unwrap()
    };
    distinct
        .iter()
        .flat_map(|data| std::iter::repeat_n(data, sizes))
        .map(|data| resized(data))
        .collect()
}

/// The triangles of a model, by its path among the real files.
pub fn model(path: &str) -> TriMesh {
    let file = bolt::import::import(data().join(path), &Default::default()).unwrap();
    let model = file.model().unwrap();
    TriMesh::new(model.positions(), model.triangles()).unwrap()
}

/// A link of the UR5 robot arm, in meters.
pub fn link(name: &str) -> TriMesh {
    model(&format!(
        "robots/example-robot-data/robots/ur_description/meshes/ur5/collision/{name}.stl"
    ))
}

/// Real models as triangle meshes, and real Roblox meshes as composites, all about two units across.
pub fn shapes() -> Vec<Shape> {
    let links = ["base", "shoulder", "forearm", "wrist1"].map(link);
    let models = ["bunny.obj", "cup.obj", "mug.obj", "teapot.obj", "torus.obj", "idler_riser.stl"];
    let meshes_of_models = links
        .into_iter()
        .chain(models.map(|name| model(&format!("meshes/{name}"))))
        .map(Shape::from);
    let composites =
        meshes(&mut Random::new(1), 1).into_iter().filter(|it| it.children().len() > 4);
    let resized = |shape: Shape| {
        shape.scaled(Vector::repeat(2.0 / shape.bounds(&Pose::identity()).size().max())).unwrap()
    };
    meshes_of_models.chain(composites.take(10).map(Shape::from)).map(resized).collect()
}

/// A pose near one of the mesh's hulls.
pub fn near(random: &mut Random, mesh: &Composite, spread: f32) -> Pose {
    let child = &mesh.children()[random.below(mesh.children().len())];
    let position =
        child.pose() * child.shape().support(random.direction()) + random.in_ball() * spread;
    random.pose_at(position.coords)
}
