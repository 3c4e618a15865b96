//! Linear blend skinning, with the joints where the file has them.

use super::accessor::{Accessors, Elements};
use super::primitive::Vertices;
use super::scene::world_transforms;
use super::schema::{Semantic, Skin};
use crate::file_error::{Result, malformed};
use crate::parse::scalar::index_below;
use crate::parse::soup::Soup;
use crate::parse::transform::Transform;

/// Each joint's transform times its inverse bind matrix.
pub type Palette = Vec<Transform>;

/// One for each skin. An error counts only if a mesh in the scene has that skin.
pub fn palettes(accessors: &Accessors, soup: &mut Soup) -> Result<Vec<Result<Palette>>> {
    let document = accessors.document;
    if document.skins.is_empty() {
        return Ok(Vec::new());
    }
    let joints: usize = document.skins.iter().map(|skin| skin.joints.len()).sum();
    soup.hold((document.nodes.len() + joints).saturating_mul(2 * size_of::<Transform>()))?;
    let transforms = world_transforms(document)?;
    Ok(document.skins.iter().map(|skin| palette(skin, &transforms, accessors)).collect())
}

fn palette(
    skin: &Skin,
    transforms: &[Option<Transform>],
    accessors: &Accessors,
) -> Result<Palette> {
    let inverses = skin.inverse_bind_matrices.map(|it| accessors.elements::<16>(it)).transpose()?;
    let joints = skin.joints.len();
    if let Some(count) = inverses.as_ref().map(|it| it.count).filter(|&count| count < joints) {
        return Err(malformed(format!(
            "a skin has {joints} joints, but {count} inverse bind matrices"
        )));
    }
    let matrices = skin.joints.iter().enumerate().map(|(at, joint)| {
        let cyclic = || malformed(format!("node {} is its own descendant", joint.0));
        let transform = joint.of(transforms, "node")?.ok_or_else(cyclic)?;
        Ok(inverses
            .as_ref()
            .map_or(transform, |it| transform * Transform::from_column_slice(&it.get(at))))
    });
    matrices.collect()
}

/// The joints that each vertex of a primitive follows, in sets of four, and their weights.
pub struct Influences<'a> {
    palette: &'a Palette,
    sets: Vec<[Elements<'a, 4>; 2]>,
}

impl<'a> Influences<'a> {
    /// A primitive without weights stands where its node does.
    pub fn of(vertices: &Vertices<'a, '_>, palette: &'a Palette) -> Result<Option<Self>> {
        let mut sets = Vec::new();
        while let Some(joints) = vertices.attribute(Semantic::Joints(sets.len()))?
            && let Some(weights) = vertices.attribute(Semantic::Weights(sets.len()))?
        {
            sets.push([joints, weights]);
        }
        Ok((!sets.is_empty()).then_some(Self { palette, sets }))
    }

    pub fn transform(&self, vertex: usize) -> Result<Transform> {
        let matrix = |joint: f64| {
            let count = self.palette.len();
            let missing = || {
                malformed(format!(
                    "vertex {vertex} follows joint {joint}, but its skin has {count}"
                ))
            };
            index_below(joint, count).map(|it| self.palette[it as usize]).ok_or_else(missing)
        };
        let (mut sum, mut total) = (Transform::zeros(), 0.0);
        for [joints, weights] in &self.sets {
            for (joint, weight) in joints.get(vertex).into_iter().zip(weights.get(vertex)) {
                if weight > 0.0 {
                    (sum, total) = (sum + matrix(joint)? * weight, total + weight);
                }
            }
        }
        // Quantized weights do not quite sum to 1, and a vertex with none follows its first joint.
        if total > 0.0 { Ok(sum / total) } else { matrix(self.sets[0][0].get(vertex)[0]) }
    }
}
