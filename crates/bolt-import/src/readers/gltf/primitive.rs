//! A primitive's vertices and triangles, from its accessors or from its Draco stream.

use draco_core::Mesh;

use super::accessor::{Accessors, Elements};
use super::schema::{Index, Primitive, Semantic};
use crate::file_error::{Result, malformed};
use crate::parse::polygon;
use crate::parse::scalar::index_below;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    PointsOrLines,
    Triangles,
    Strip,
    Fan,
}

impl Mode {
    pub fn of(primitive: &Primitive) -> Result<Self> {
        Ok(match primitive.mode.map(|mode| mode.0) {
            Some(..=3) => Self::PointsOrLines,
            Some(4) | None => Self::Triangles,
            Some(5) => Self::Strip,
            Some(6) => Self::Fan,
            Some(mode) => return Err(malformed(format!("{mode} is no mode of a glTF primitive"))),
        })
    }
}

pub struct Vertices<'a, 'b> {
    accessors: &'a Accessors<'b>,
    primitive: &'a Primitive,
    stream: Option<&'a Mesh>,
    pub count: usize,
}

impl<'a, 'b> Vertices<'a, 'b> {
    pub fn new(
        accessors: &'a Accessors<'b>,
        primitive: &'a Primitive,
        positions: Index,
        stream: Option<&'a Mesh>,
    ) -> Result<Self> {
        let count = stream.map_or(accessors.count(positions)?, |mesh| mesh.num_points());
        Ok(Self { accessors, primitive, stream, count })
    }

    /// One element for each vertex.
    pub fn attribute<const N: usize>(&self, semantic: Semantic) -> Result<Option<Elements<'a, N>>> {
        let Some(index) = self.primitive.attributes.get(semantic) else { return Ok(None) };
        let id = self.primitive.draco().and_then(|draco| draco.attributes.get(semantic));
        let Some((mesh, id)) = self.stream.zip(id) else {
            let elements = self.filled(index)?;
            if elements.count < self.count {
                let (index, count, needed) = (index.0, elements.count, self.count);
                return Err(malformed(format!(
                    "accessor {index} has {count} elements for {needed} vertices"
                )));
            }
            return Ok(Some(elements));
        };
        let attribute = mesh.attribute_by_unique_id(id.0);
        let attribute =
            attribute.filter(|it| usize::from(it.num_components()) == N).ok_or_else(|| {
                malformed(format!("a Draco stream has no attribute {} of {N} components", id.0))
            })?;
        let accessor = index.of(&self.accessors.document.accessors, "accessor")?;
        let integers = attribute.data_type().is_integral().then_some(accessor);
        Ok(Some(Elements::decoded(&attribute.read_f32s(self.count, N), integers)))
    }

    pub fn triangles(&self, mode: Mode, add: impl FnMut([u32; 3]) -> Result<()>) -> Result<()> {
        let corners = self.corners()?;
        match (mode, corners.as_chunks::<3>()) {
            (Mode::Strip, _) if self.stream.is_none() => polygon::strip(&corners).try_for_each(add),
            (Mode::Fan, _) if self.stream.is_none() => polygon::fan(&corners).try_for_each(add),
            (_, (triangles, [])) => triangles.iter().copied().try_for_each(add),
            _ => Err(malformed(format!("{} corners are not whole triangles", corners.len()))),
        }
    }

    fn corners(&self) -> Result<Vec<u32>> {
        let count = self.count;
        let corner = |source: std::fmt::Arguments, value: f64| {
            let wrong =
                || malformed(format!("{source} uses vertex {value}, but there are {count}"));
            index_below(value, count).ok_or_else(wrong)
        };
        if let Some(mesh) = self.stream {
            let points = mesh.faces().as_flattened().iter();
            return points.map(|it| corner(format_args!("a Draco stream"), it.0.into())).collect();
        }
        let Some(indices) = self.primitive.indices else { return Ok((0..count as u32).collect()) };
        let (elements, index) = (self.filled::<1>(indices)?, indices.0);
        (0..elements.count)
            .map(|at| corner(format_args!("accessor {index}"), elements.get(at)[0]))
            .collect()
    }

    fn filled<const N: usize>(&self, index: Index) -> Result<Elements<'a, N>> {
        let elements = Some(self.accessors.elements(index)?).filter(Elements::has_data);
        elements.ok_or_else(|| malformed(format!("accessor {} has no data", index.0)))
    }
}
