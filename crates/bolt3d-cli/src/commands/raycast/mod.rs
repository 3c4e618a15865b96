//! `bolt raycast`: where a ray first meets a model, a file's meshes, or its whole world.

mod world;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use anyhow::{Context, bail};
use bolt::cook::Model;
use bolt::hulls::{HullFile, Part};
use bolt::query::{self, Options};
use bolt::{Composite, HullData, Pose, Ray, RayHit, TriMesh, Vector};
use serde::Serialize;

use crate::arguments::{self, Input};
use crate::output::{Output, Report};
use crate::table::{counted, fields, number, triple};

#[derive(clap::Args)]
pub struct Raycast {
    #[command(flatten)]
    input: Input,
    /// Where the ray starts
    #[arg(long, value_name = "X,Y,Z", value_parser = arguments::vector, allow_hyphen_values = true)]
    origin: Vector,
    /// From the ray's start to its end: it reaches only as far as this is long
    #[arg(long, value_name = "X,Y,Z", value_parser = arguments::vector, allow_hyphen_values = true)]
    direction: Vector,
    /// Cast at one part, in its own frame: its name, its path, or its number in `bolt inspect`
    #[arg(long)]
    part: Option<String>,
    /// Resize that part, or the file's only one
    #[arg(long, value_name = "X,Y,Z", value_parser = arguments::size, allow_hyphen_values = true)]
    size: Option<Vector>,
    /// Cast as Roblox does: at terrain and at parts of every kind that have CanCollide or CanQuery
    #[arg(long, conflicts_with_all = ["part", "size"])]
    #[allow(clippy::doc_markdown, reason = "this is help text")]
    world: bool,
}

/// A mesh to cast at.
struct Target<'a> {
    part: &'a Part,
    data: &'a Arc<HullData>,
    pose: Pose,
}

#[derive(Serialize)]
struct Answer<'a> {
    hit: bool,
    part: Option<Vec<&'a str>>,
    part_number: Option<usize>,
    child: Option<usize>,
    distance: Option<f32>,
    point: Option<[f32; 3]>,
    normal: Option<[f32; 3]>,
    #[serde(skip)]
    ray_length: f64,
}

impl Raycast {
    pub fn run(&self, output: &mut Output) -> anyhow::Result<()> {
        let imported = self.input.open(output)?;
        let Some(file) = imported.hull_file() else {
            return output.report(&self.answer(self.model_hit(imported.model()?)?));
        };
        if self.world {
            return self.cast_at_world(file, output);
        }
        if self.input.reading.selects() {
            bail!("{}: --subtree and --boxes need --world", self.input.file.display());
        }
        let targets = match &self.part {
            Some(name) => {
                let part = choose(file, name, output)?;
                vec![Target { part, data: part.hulls()?, pose: Pose::identity() }]
            }
            None => self.all_targets(file, output)?,
        };
        let (target, hit) = self.first_hit(&targets)?.unzip();
        let part = target.map(|target| target.part.path().names());
        let part_number = target.map(|target| target.part.index());
        output.report(&Answer { part, part_number, ..self.answer(hit) })
    }

    fn ray(&self) -> Ray {
        Ray::new(self.origin.into(), self.direction)
    }

    fn answer(&self, hit: Option<RayHit>) -> Answer<'static> {
        Answer {
            hit: hit.is_some(),
            part: None,
            part_number: None,
            child: hit.and_then(|hit| hit.child).map(|child| child.index()),
            distance: hit.map(|hit| hit.distance),
            point: hit.map(|hit| hit.point.into()),
            normal: hit.and_then(|hit| hit.normal).map(Into::into),
            ray_length: self.direction.cast::<f64>().norm(),
        }
    }

    fn model_hit(&self, model: &Model) -> anyhow::Result<Option<RayHit>> {
        if self.part.is_some() || self.size.is_some() {
            let path = self.input.file.display();
            bail!("{path}: --part and --size are for files of hulls; --scale resizes a model");
        }
        let mesh = TriMesh::new(model.positions(), model.triangles())?;
        Ok(query::raycast(&self.ray(), &Pose::identity(), &mesh, &Options::default()))
    }

    fn all_targets<'a>(
        &self,
        file: &'a HullFile,
        output: &mut Output,
    ) -> anyhow::Result<Vec<Target<'a>>> {
        let (path, count) = (self.input.file.display(), file.parts().len());
        if self.size.is_some() && count > 1 {
            bail!("{path}: --size needs --part, since there are {count} parts");
        }
        let (mut targets, mut without_data) = (Vec::new(), 0);
        for part in file.parts() {
            match part.hulls().and_then(|data| Ok(Target { part, data, pose: part.pose()? })) {
                Ok(target) => targets.push(target),
                Err(error) if count == 1 && file.records().is_empty() => return Err(error.into()),
                Err(error) if error.kind().is_missing_data() => without_data += 1,
                Err(error) => output.error(error),
            }
        }
        if targets.is_empty() {
            if !file.records().is_empty() {
                bail!(
                    "{path}: there is no mesh with hulls to cast at; `--world` casts at ordinary parts and terrain"
                );
            }
            bail!(
                "{path}: there is no mesh with hulls to cast at; `bolt inspect` lists what there is"
            );
        }
        if without_data > 0 {
            output.note(format_args!(
                "left out {} without collision data",
                counted(without_data, "part")
            ));
        }
        Ok(targets)
    }

    /// Of equally near hits, the one on the earlier part.
    fn first_hit<'a>(
        &self,
        targets: &'a [Target<'a>],
    ) -> anyhow::Result<Option<(&'a Target<'a>, RayHit)>> {
        let ray = self.ray();
        let mut meshes = HashMap::new();
        let mut first: Option<(_, RayHit)> = None;
        for target in targets {
            let size = self.size.or(target.part.size()).unwrap_or(target.data.size());
            let place = || format!("{}: part {:?}", self.input.file.display(), target.part.path());
            let mesh = match meshes.entry(Arc::as_ptr(target.data)) {
                Entry::Occupied(built) => built.into_mut(),
                Entry::Vacant(slot) => {
                    slot.insert(Composite::from_hulls(target.data, size).with_context(place)?)
                }
            };
            mesh.resize(size).with_context(place)?;
            if let Some(hit) = query::raycast(&ray, &target.pose, &*mesh, &Options::default())
                && first.is_none_or(|(_, first)| hit.distance < first.distance)
            {
                first = Some((target, hit));
            }
        }
        Ok(first)
    }
}

/// A number wins over a name, so that every part can be chosen whatever the others are called.
fn choose<'a>(file: &'a HullFile, name: &str, output: &Output) -> bolt::hulls::Result<&'a Part> {
    let numbered = name.parse().ok().and_then(|number: usize| file.parts().get(number));
    let Some(part) = numbered else { return file.find(name) };
    if let Some(other) = file.find(name).ok().map(Part::index).filter(|&it| it != part.index()) {
        output.note(format_args!("using part number {name}; the one named so is number {other}"));
    }
    Ok(part)
}

impl Report for Answer<'_> {
    fn lines(&self) -> Vec<String> {
        let Self { distance: Some(distance), point: Some(point), .. } = self else {
            return vec![format!(
                "No hit within {}, the length of --direction.",
                number(self.ray_length)
            )];
        };
        let part = self.part.as_ref().zip(self.part_number);
        let part =
            part.map(|(path, number)| ("part", format!("{} (number {number})", path.join("."))));
        let (child, start) = match part {
            Some(_) => ("hull", "none: the ray starts on or inside the hull"),
            None => ("triangle", "none: the ray starts on the triangle"),
        };
        fields(part.into_iter().chain([
            (child, self.child.unwrap_or_default().to_string()),
            ("distance", number((*distance).into())),
            ("point", triple(*point, ",")),
            ("normal", self.normal.map_or(start.into(), |it| triple(it, ","))),
        ]))
    }
}
