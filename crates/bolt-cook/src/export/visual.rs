//! The mesh that a simulator draws: the model's own triangles, with one part for each material.

use bolt_core::internal::{VectorF64, gather, to_f64};
use bolt_core::{Point, Vector};
use bolt_import::internal::{Appearance, Material, Uv, area_vector};
use bolt_import::{Limits, Model};
use rustc_hash::FxHashMap;

use super::format::OutputFormat;
use super::texture::Texture;

/// The color of a surface whose file gives it none.
const GRAY: Material = Material { color: [0.7, 0.7, 0.7, 1.0], image: None };

/// The cosine of the crease angle, 40°. Faces that meet more sharply keep their edge when shaded.
const CREASE: f64 = 0.766;

/// Smoothing is quadratic in the faces at a vertex. Where more meet, each is shaded flat.
const MAX_VALENCE: usize = 128;

pub struct Visual {
    pub(super) parts: Vec<Part>,
    pub(super) textures: Vec<Texture>,
}

/// Triangles of one material. A vertex has one normal and, with a texture, one place in that.
#[derive(Default)]
pub(super) struct Part {
    /// What follows the asset's name: `visual`, or `visual_2` if there are several.
    pub label: String,
    pub color: [f32; 4],
    pub texture: Option<usize>,
    pub positions: Vec<Point>,
    pub normals: Vec<Vector>,
    pub uvs: Vec<Uv>,
    pub triangles: Vec<[u32; 3]>,
}

impl Visual {
    /// A texture that cannot be converted is left out, with a note.
    pub fn new(
        model: &Model,
        appearance: &Appearance,
        format: OutputFormat,
        limits: &Limits,
        notes: &mut Vec<String>,
    ) -> Self {
        let mut textures = Vec::new();
        let numbers = Vec::from_iter(appearance.images.iter().map(|image| {
            let texture = Texture::new(textures.len(), image, format, limits);
            let note = |error| format!("a texture was left out: {:?}: {error}", image.name);
            textures.push(texture.map_err(|error| notes.push(note(error))).ok()?);
            Some(textures.len() - 1)
        }));
        let shading = Shading::new(model);
        let mut parts =
            Vec::from_iter(by_material(&shading, appearance).iter().map(|(material, faces)| {
                let texture = material.image.and_then(|image| numbers[image]);
                let part = Part { color: material.color, texture, ..Part::default() };
                part.filled(faces, &shading, &appearance.uvs)
            }));
        let has_several = parts.len() > 1;
        for (at, part) in parts.iter_mut().enumerate() {
            part.label = if has_several { format!("visual_{at}") } else { "visual".into() };
        }
        Self { parts, textures }
    }
}

/// The triangles that have an area, for each material in the order of its first use.
fn by_material(shading: &Shading, appearance: &Appearance) -> Vec<(Material, Vec<usize>)> {
    let (mut groups, mut numbers) = (Vec::new(), FxHashMap::default());
    for face in (0..shading.areas.len()).filter(|&face| shading.areas[face] != VectorF64::zeros()) {
        let run = appearance.runs.partition_point(|&(first, _)| first <= face);
        let material = appearance.runs[..run].last().and_then(|it| it.1).unwrap_or(GRAY);
        let key = (material.color.map(f32::to_bits), material.image);
        let number = *numbers.entry(key).or_insert(groups.len());
        if number == groups.len() {
            groups.push((material, Vec::new()));
        }
        groups[number].1.push(face);
    }
    groups
}

impl Part {
    fn filled(mut self, faces: &[usize], shading: &Shading, uvs: &[[Uv; 3]]) -> Self {
        let mut numbers = FxHashMap::default();
        for &face in faces {
            let uvs = uvs.get(face).filter(|_| self.texture.is_some()).copied().unwrap_or_default();
            let corners = [0, 1, 2].map(|corner| {
                let (vertex, uv) = (shading.welded.triangles()[face][corner], uvs[corner]);
                let normal = shading.normal(face, vertex);
                let key =
                    (vertex, <[f32; 3]>::from(normal).map(f32::to_bits), uv.map(f32::to_bits));
                *numbers.entry(key).or_insert_with(|| {
                    self.positions.push(shading.welded.positions()[vertex as usize]);
                    self.normals.push(normal);
                    self.uvs.extend(self.texture.map(|_| uv));
                    self.positions.len() as u32 - 1
                })
            });
            self.triangles.push(corners);
        }
        self
    }
}

/// What it takes to find a corner's normal.
struct Shading {
    welded: Model,
    /// Each triangle's normal, as long as twice its area.
    areas: Vec<VectorF64>,
    /// Each vertex and a triangle at it, in order, and where each vertex's begin.
    corners: Vec<(u32, u32)>,
    starts: Vec<usize>,
}

impl Shading {
    fn new(model: &Model) -> Self {
        let welded = model.welded(0.0);
        let area =
            |&corners: &[u32; 3]| area_vector(gather(welded.positions(), corners).map(to_f64));
        let areas = welded.triangles().iter().map(area).collect();
        let faces = welded.triangles().iter().zip(0..);
        let mut corners =
            Vec::from_iter(faces.flat_map(|(corners, face)| corners.map(|it| (it, face))));
        corners.sort_unstable();
        let mut starts = vec![0; welded.positions().len() + 1];
        for (at, &(vertex, _)) in corners.iter().enumerate() {
            starts[vertex as usize + 1] = at + 1;
        }
        Self { welded, areas, corners, starts }
    }

    /// It is rounded to three decimals, so that equal ones are found equal and print short.
    fn normal(&self, face: usize, vertex: u32) -> Vector {
        let own = self.areas[face].normalize();
        let around = &self.corners[self.starts[vertex as usize]..self.starts[vertex as usize + 1]];
        let areas = around.iter().map(|&(_, face)| self.areas[face as usize]);
        let smooth =
            || areas.filter(|area| area.dot(&own) > CREASE * area.norm()).sum::<VectorF64>();
        let normal = if around.len() > MAX_VALENCE { own } else { smooth().normalize() };
        normal.map(|value| ((value * 1000.0).round() / 1000.0) as f32 + 0.0)
    }
}
