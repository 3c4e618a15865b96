//! `bolt raycast --world`: a ray as Roblox casts it.

use anyhow::{Context, bail};
use bolt::hulls::{ErrorKind, HullFile};
use bolt::query::{self, Options};
use bolt::world::{Collider, Filter, World};
use bolt::{Material, PartGeometry, PartRecord};
use serde::Serialize;

use super::{Answer, Raycast};
use crate::output::{Output, Report};
use crate::table::{counted, fields, number, triple};

#[derive(Serialize)]
struct WorldAnswer<'a> {
    #[serde(flatten)]
    answer: Answer<'a>,
    class: Option<&'a str>,
    material: Option<String>,
}

impl Raycast {
    pub(super) fn cast_at_world(&self, file: &HullFile, output: &mut Output) -> anyhow::Result<()> {
        let path = self.input.file.display();
        report_skipped(file, output);
        if file.records().is_empty() {
            bail!("{path}: no part with a shape stands in it; `bolt inspect` lists what there is");
        }
        let mut world = World::new();
        world.insert_place(file.records(), 1, 1).with_context(|| path.to_string())?;

        let (ray, options) = (self.ray(), Options::default().with_back_faces_culled(true));
        // Roblox's rays pass out of a part that they start in, and out of terrain through its back.
        let is_outside = |_, it: &Collider| {
            let is_terrain = matches!(it.shape(), bolt::Shape::TriMesh(_));
            let near = options.with_max_distance(0.0);
            is_terrain
                || query::signed_distance(ray.origin(), it.pose(), it.shape(), &near)
                    >= -options.tolerance()
        };
        let hit = world.raycast(&ray, Filter::new().with_predicate(&is_outside), &options);
        let collider = hit.and_then(|hit| world.get(hit.collider));
        let record = collider.map(|it| &file.records()[it.user_data() as usize]);
        let of_terrain = || Material::from_value(collider?.shape().attribute(hit?.child?)?);
        let material = of_terrain().or(record.map(|it| it.properties().material));
        output.report(&WorldAnswer {
            answer: Answer {
                part: record.map(|it| it.path().names()),
                part_number: record.and_then(|it| number_of(file, it)),
                ..self.answer(hit.map(|hit| hit.detail))
            },
            class: record.map(|it| &*it.properties().class),
            material: material.map(|it| it.to_string()),
        })
    }
}

fn report_skipped(file: &HullFile, output: &mut Output) {
    let mut without_data = 0;
    for skipped in file.skipped() {
        let stops_rays =
            skipped.properties.as_ref().is_none_or(|it| it.can_collide || it.can_query);
        match skipped.reason.kind() {
            _ if !stops_rays => {}
            ErrorKind::NotInWorld => {}
            ErrorKind::UnsupportedClass { .. } => output.note(&skipped.reason),
            kind if kind.is_missing_data() => without_data += 1,
            _ => output.error(&skipped.reason),
        }
    }
    if without_data > 0 {
        let parts = counted(without_data, "part");
        output.note(format_args!(
            "left out {parts} without collision data; `--boxes` takes each as its box"
        ));
    }
}

/// The number in `bolt inspect`, which only meshes have.
fn number_of(file: &HullFile, record: &PartRecord) -> Option<usize> {
    let size = match record.geometry() {
        PartGeometry::Hulls { size, .. } => Some(*size),
        _ => None,
    };
    let part = file.parts().iter().find(|part| {
        part.class() == &*record.properties().class
            && part.pose().is_ok_and(|pose| pose == *record.pose())
            && (size.is_none() || size == part.size())
            && part.path() == record.path()
    });
    part.map(|part| part.index())
}

impl Report for WorldAnswer<'_> {
    fn lines(&self) -> Vec<String> {
        let Answer { part: Some(part), distance: Some(distance), point: Some(point), .. } =
            &self.answer
        else {
            return self.answer.lines();
        };
        let class = self.class.unwrap_or_default();
        let child = if class == "Terrain" { "triangle" } else { "hull" };
        let normal = self.answer.normal.map(|it| triple(it, ","));
        let rows = [
            Some(("part", format!("{} ({class})", part.join(".")))),
            self.answer.child.map(|index| (child, index.to_string())),
            self.material.clone().map(|material| ("material", material)),
            Some(("distance", number((*distance).into()))),
            Some(("point", triple(*point, ","))),
            Some(("normal", normal.unwrap_or("none: the ray starts on the surface".into()))),
        ];
        fields(rows.into_iter().flatten())
    }
}
