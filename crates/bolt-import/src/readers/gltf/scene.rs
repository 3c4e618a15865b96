//! Where each instance of a mesh stands.

use bolt_core::nalgebra::{Quaternion, UnitQuaternion};
use bolt_hulls::Limits;

use super::accessor::{Accessors, Elements};
use super::schema::{Document, Index, InstanceAttributes, Node};
use crate::file_error::{Result, check_limit, malformed};
use crate::parse::transform::Transform;

/// A mesh, the node that shows it, and where.
pub struct Instance<'a> {
    pub mesh: Index,
    pub node: &'a Node,
    pub transform: Transform,
}

/// Visits the instances in the file's scene, depth first.
pub fn visit(
    accessors: &Accessors,
    limits: &Limits,
    mut visit: impl FnMut(&Instance) -> Result<()>,
) -> Result<()> {
    let (document, mut count) = (accessors.document, 0_usize);
    let mut spend = |more| {
        count = count.saturating_add(more);
        check_limit("instances", limits.instances(), count)
    };
    if document.nodes.is_empty() {
        let (node, transform) = (&Node::default(), Transform::identity());
        let mut meshes = (0..document.meshes.len() as u32).map(Index);
        return meshes.try_for_each(|mesh| visit(&Instance { mesh, node, transform }));
    }
    let roots = roots(document)?;
    let mut path = vec![(None, roots.iter(), Transform::identity())];
    let mut is_on_path = vec![false; document.nodes.len()];
    while let Some((parent, children, above)) = path.last_mut() {
        let Some(&index) = children.next() else {
            parent.inspect(|&at: &usize| is_on_path[at] = false);
            path.pop();
            continue;
        };
        let node = index.of(&document.nodes, "node")?;
        if std::mem::replace(&mut is_on_path[index.get()], true) {
            return Err(malformed(format!("node {} is its own descendant", index.0)));
        }
        let transform = *above * local(node);
        check_limit("nesting", limits.nesting(), path.len())?;
        path.push((Some(index.get()), node.children.iter(), transform));
        let copies = Copies::of(node, accessors)?;
        spend(copies.count.max(1))?;
        if let Some(mesh) = node.mesh {
            let place = |at| Instance { mesh, node, transform: transform * copies.get(at) };
            (0..copies.count).try_for_each(|at| visit(&place(at)))?;
        }
    }
    Ok(())
}

/// The nodes of the file's scene. Without a scene, all that have no parent.
fn roots(document: &Document) -> Result<Vec<Index>> {
    if !document.scenes.is_empty() {
        return Ok(document.scene.unwrap_or_default().of(&document.scenes, "scene")?.nodes.clone());
    }
    parentless(document)
}

fn parentless(document: &Document) -> Result<Vec<Index>> {
    let mut is_root = vec![true; document.nodes.len()];
    for child in document.nodes.iter().flat_map(|node| &node.children) {
        child.of(&document.nodes, "node")?;
        is_root[child.get()] = false;
    }
    Ok((0..is_root.len() as u32).map(Index).filter(|node| is_root[node.get()]).collect())
}

/// Where each node stands, in the scene or not, unless it descends from itself.
pub fn world_transforms(document: &Document) -> Result<Vec<Option<Transform>>> {
    let mut transforms = vec![None; document.nodes.len()];
    let mut stack = Vec::from_iter(parentless(document)?.into_iter().map(|root| (root, None)));
    while let Some((index, parent)) = stack.pop() {
        let node = &document.nodes[index.get()];
        if transforms[index.get()].is_none() {
            let above = parent.and_then(|parent: Index| transforms[parent.get()]);
            transforms[index.get()] = Some(above.unwrap_or(Transform::identity()) * local(node));
            stack.extend(node.children.iter().map(|&child| (child, Some(index))));
        }
    }
    Ok(transforms)
}

fn local(node: &Node) -> Transform {
    let matrix = node.matrix.as_deref().map(|values| Transform::from_column_slice(values));
    // Some exporters write an identity matrix beside the parts.
    matrix.filter(|&matrix| matrix != Transform::identity()).unwrap_or_else(|| {
        let (translation, rotation) = (node.translation.as_deref(), node.rotation.as_deref());
        compose(translation.copied(), rotation.copied(), node.scale.as_deref().copied())
    })
}

fn compose(
    translation: Option<[f64; 3]>,
    rotation: Option<[f64; 4]>,
    scale: Option<[f64; 3]>,
) -> Transform {
    let rotation = rotation.and_then(|it| UnitQuaternion::try_new(Quaternion::from(it), 0.0));
    Transform::new_translation(&translation.unwrap_or_default().into())
        * rotation.unwrap_or_default().to_homogeneous()
        * Transform::new_nonuniform_scaling(&scale.unwrap_or([1.0; 3]).into())
}

/// The copies that `EXT_mesh_gpu_instancing` makes of a node's mesh. Without it there is one.
struct Copies<'a> {
    count: usize,
    translations: Option<Elements<'a, 3>>,
    rotations: Option<Elements<'a, 4>>,
    scales: Option<Elements<'a, 3>>,
}

impl<'a> Copies<'a> {
    fn of(node: &Node, accessors: &'a Accessors) -> Result<Self> {
        let Some(instancing) = node.extensions.as_ref().and_then(|it| it.instancing.as_ref())
        else {
            return Ok(Self { count: 1, translations: None, rotations: None, scales: None });
        };
        let InstanceAttributes { translation, rotation, scale } = instancing.attributes;
        let counts =
            [translation, rotation, scale].into_iter().flatten().map(|it| accessors.count(it));
        let counts = counts.collect::<Result<Vec<_>>>()?;
        if counts.iter().any(|&count| count != counts[0]) {
            return Err(malformed(format!(
                "a node's instance attributes differ in length: {counts:?}"
            )));
        }
        Ok(Self {
            count: counts.first().copied().unwrap_or(1),
            translations: translation.map(|it| accessors.elements(it)).transpose()?,
            rotations: rotation.map(|it| accessors.elements(it)).transpose()?,
            scales: scale.map(|it| accessors.elements(it)).transpose()?,
        })
    }

    fn get(&self, at: usize) -> Transform {
        compose(
            self.translations.as_ref().map(|it| it.get(at)),
            self.rotations.as_ref().map(|it| it.get(at)),
            self.scales.as_ref().map(|it| it.get(at)),
        )
    }
}
