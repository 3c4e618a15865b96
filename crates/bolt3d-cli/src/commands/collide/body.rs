//! What an argument of `bolt collide` stands for.

use std::path::Path;

use anyhow::{Context, anyhow, bail};
use bolt::cook::ImportOptions;
use bolt::hulls::HullFile;
use bolt::{
    Capsule, Composite, Cuboid, PartPath, PartShapes, Pose, Shape, Sphere, TriMesh, Vector,
};

use crate::arguments::{converts, numbers, open};
use crate::output::Output;

/// A model, a primitive, or one part of a Roblox file, where it stands.
pub struct Piece {
    pub path: Option<PartPath>,
    pub pose: Pose,
    pub shape: Shape,
}

impl Piece {
    pub fn is_terrain(&self) -> bool {
        self.path.is_some() && matches!(self.shape, Shape::TriMesh(_))
    }
}

pub fn load(
    argument: &Path,
    pose: &Pose,
    options: &ImportOptions,
    output: &Output,
) -> anyhow::Result<Vec<Piece>> {
    let whole = |shape| vec![Piece { path: None, pose: *pose, shape }];
    let name = || argument.display().to_string();
    if let Some(shape) = primitive(argument).with_context(name)? {
        return Ok(whole(shape));
    }
    let imported = open(argument, options, output)?;
    let Some(file) = imported.hull_file() else {
        let model = imported.model()?;
        return Ok(whole(
            TriMesh::new(model.positions(), model.triangles()).with_context(name)?.into(),
        ));
    };
    if converts(options) {
        output.note_on(
            argument,
            "--scale and --up are for models, and leave these hulls as they are",
        );
    }
    imported.check_parts()?;
    imported.record_notes().iter().for_each(|note| output.note_on(argument, note));
    parts(file, pose, options.is_solid_only()).with_context(name)
}

/// A file of that name wins.
fn primitive(argument: &Path) -> anyhow::Result<Option<Shape>> {
    let split =
        argument.to_str().and_then(|text| text.split_once(':')).filter(|_| !argument.exists());
    let Some((kind @ ("sphere" | "box" | "capsule"), values)) = split else { return Ok(None) };
    Ok(Some(match (kind, &numbers(values).map_err(|reason| anyhow!(reason))?[..]) {
        ("sphere", &[radius]) => Sphere::new(radius)?.into(),
        ("box", &[x, y, z]) => Cuboid::new(Vector::new(x, y, z))?.into(),
        ("capsule", &[radius, height]) => Capsule::new(radius, height)?.into(),
        _ => bail!("expected sphere:RADIUS, box:X,Y,Z or capsule:RADIUS,HEIGHT"),
    }))
}

/// Every part of the file's world, or else its one export.
fn parts(file: &HullFile, pose: &Pose, is_solid_only: bool) -> anyhow::Result<Vec<Piece>> {
    if let ([], [export]) = (file.records(), file.parts()) {
        let data = export.hulls()?;
        let shape = Composite::from_hulls(data, data.size())?.into();
        return Ok(vec![Piece { path: Some(export.path().clone()), pose: *pose, shape }]);
    }
    if file.records().is_empty() {
        bail!("no part with a shape stands in it; `bolt inspect` lists what there is");
    }
    let mut shapes = PartShapes::new();
    let records = || file.records().iter().filter(|record| record.can_collide() || !is_solid_only);
    if records().next().is_none() {
        bail!("every part has CanCollide off, so none is solid");
    }
    let pieces = records().map(|record| {
        let shape = shapes.shape(record).with_context(|| format!("part {:?}", record.path()))?;
        Ok(Piece { path: Some(record.path().clone()), pose: pose * record.pose(), shape })
    });
    pieces.collect()
}
