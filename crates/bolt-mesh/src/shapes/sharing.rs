//! Saving many shapes so that geometry which they share is written once, and shared again when loaded.
//!
//! Geometry is known by its address. The first shape that has it holds it, and later ones its number.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::sync::Arc;

use bolt_core::internal::saved::*;
use bolt_core::internal::{check_scale, saved};
use bolt_core::{Aabb, Convex, Pose, Vector};
use saved::serde::{Deserialize, Serialize};

use super::saved::{load_pose, load_vertices, save_pose};
use super::surface::Geometry;
use crate::error::MAX_TRIANGLES;
use crate::{Child, Composite, DistanceField, DynamicComposite, HeightField, Shape, TriMesh};

type Triple = [f32; 3];

/// The order of variants and fields is fixed, as in every saved form.
macro_rules! form {
    ($($item:item)*) => {
        $(
            #[derive(Debug, Serialize, Deserialize)]
            #[serde(crate = "saved::serde", rename_all = "snake_case", deny_unknown_fields)]
            $item
        )*
    };
}

form! {
    /// One of many shapes that are saved together.
    pub struct SharedForm(Kind);

    enum Kind {
        Convex(SharedConvex),
        Composite { children: Shared<Source>, scale: Triple, margin: f32 },
        DynamicComposite { children: Vec<SharedChild>, margin: f32 },
        TriMesh {
            geometry: Shared<Mesh>,
            attributes: Option<Shared<Vec<u32>>>,
            scale: Triple,
            margin: f32,
        },
        HeightField { geometry: Shared<HeightFieldForm>, scale: Triple, margin: f32 },
        Plain(Form),
        DistanceField { geometry: Shared<DistanceFieldForm>, scale: Triple, margin: f32 },
    }

    enum SharedConvex {
        Plain(ConvexForm),
        Hull { geometry: Shared<ConvexForm>, scale: Triple, margin: f32 },
    }

    struct Mesh {
        vertices: Vec<Option<Triple>>,
        triangles: Vec<[u32; 3]>,
        /// Whether it keeps no leaves, as terrain does.
        is_compact: bool,
    }

    struct Source {
        children: Vec<SharedChild>,
        reference_size: Triple,
    }

    struct SharedChild {
        position: Triple,
        rotation: [f32; 4],
        shape: SharedConvex,
    }

    enum Shared<T> {
        First(T),
        /// Counts the firsts of its kind, from 0.
        Again(u32),
    }
}

/// The numbers of one kind of geometry, by address.
#[derive(Debug, Default)]
struct Numbers(BTreeMap<usize, u32>);

impl Numbers {
    /// The number of geometry that has been seen. Other geometry gets the next.
    fn seen<T: ?Sized>(&mut self, geometry: &T) -> Option<u32> {
        let next = self.0.len() as u32;
        let number = *self.0.entry(std::ptr::from_ref(geometry).addr()).or_insert(next);
        (number != next).then_some(number)
    }
}

fn share<T>(seen: Option<u32>, save: impl FnOnce() -> Result<T>) -> Result<Shared<T>> {
    seen.map_or_else(|| save().map(Shared::First), |number| Ok(Shared::Again(number)))
}

/// Saves shapes, which must outlive it so that no address is used twice.
#[derive(Debug, Default)]
pub struct ShapeSaver<'a> {
    hulls: Numbers,
    sources: Numbers,
    meshes: Numbers,
    attributes: Numbers,
    grids: Numbers,
    fields: Numbers,
    shapes: PhantomData<&'a Shape>,
}

impl<'a> ShapeSaver<'a> {
    /// The next shape's form.
    pub fn save(&mut self, shape: &'a Shape) -> Result<SharedForm> {
        let margin = shape.margin();
        Ok(SharedForm(match shape {
            Shape::Convex(shape) => Kind::Convex(self.convex(shape)?),
            Shape::Composite(shape) => {
                let children = share(self.sources.seen(&*shape.source), || {
                    let margins = shape.source.iter().map(|child| child.shape().margin());
                    let children = self.children(&shape.source, margins)?;
                    Ok(Source { children, reference_size: shape.reference_size.into() })
                })?;
                Kind::Composite { children, scale: shape.scale().into(), margin }
            }
            Shape::DynamicComposite(shape) => {
                let margins = shape.own_margins().iter().copied();
                Kind::DynamicComposite {
                    children: self.children(shape.children(), margins)?,
                    margin,
                }
            }
            Shape::TriMesh(shape) => {
                let geometry = share(self.meshes.seen(&*shape.geometry), || {
                    let TriMeshForm { vertices, triangles, .. } = shape.save()?;
                    Ok(Mesh { vertices, triangles, is_compact: shape.geometry.is_indexed() })
                })?;
                let list = |list: &[u32]| share(self.attributes.seen(list), || Ok(list.to_vec()));
                let attributes = shape.attributes.as_deref().map(list).transpose()?;
                Kind::TriMesh { geometry, attributes, scale: shape.scale().into(), margin }
            }
            Shape::HeightField(shape) => {
                let geometry = share(self.grids.seen(&*shape.grid), || shape.save())?;
                Kind::HeightField { geometry, scale: shape.scale().into(), margin }
            }
            Shape::DistanceField(shape) => {
                let geometry = share(self.fields.seen(&*shape.interior), || shape.save())?;
                Kind::DistanceField { geometry, scale: shape.scale().into(), margin }
            }
            Shape::HalfSpace(_) => Kind::Plain(shape.save()?),
        }))
    }

    fn convex(&mut self, shape: &Convex) -> Result<SharedConvex> {
        let Convex::Hull(hull) = shape else { return shape.save().map(SharedConvex::Plain) };
        let geometry = share(self.hulls.seen(hull.polytope()), || shape.save())?;
        Ok(SharedConvex::Hull { geometry, scale: hull.scale().into(), margin: hull.margin() })
    }

    fn children(
        &mut self,
        children: &[Child],
        margins: impl Iterator<Item = f32>,
    ) -> Result<Vec<SharedChild>> {
        convert_each("child", children.iter().zip(margins), |(child, margin)| {
            let (position, rotation) = save_pose(child.pose());
            let shape = self.convex(&child.shape().clone().with_margin(margin))?;
            Ok(SharedChild { position, rotation, shape })
        })
    }
}

impl<F> Shared<F> {
    /// Its number among those of its kind, and the geometry, which `load` makes the first time.
    fn resolve<T: Clone>(
        self,
        known: &mut Vec<T>,
        load: impl FnOnce(F) -> Result<T>,
    ) -> Result<(usize, T)> {
        let number = match self {
            Self::First(form) => {
                known.push(load(form)?);
                known.len() - 1
            }
            Self::Again(number) => number as usize,
        };
        let missing = || format!("it shares geometry {number}, but {} come before it", known.len());
        Ok((number, known.get(number).ok_or_else(missing)?.clone()))
    }
}

/// Loads shapes in the order in which they were saved.
#[derive(Debug, Default)]
pub struct ShapeLoader {
    hulls: Vec<Convex>,
    sources: Vec<(Arc<[Child]>, Vector)>,
    /// By their source's number, and the bits of their scale and margin.
    composites: BTreeMap<(usize, [u32; 3], u32), Composite>,
    meshes: Vec<TriMesh>,
    attributes: Vec<Arc<[u32]>>,
    grids: Vec<HeightField>,
    fields: Vec<DistanceField>,
}

impl ShapeLoader {
    /// The next shape, with the checks of its constructors.
    pub fn load(&mut self, SharedForm(form): SharedForm) -> Result<Shape> {
        Ok(match form {
            Kind::Convex(form) => load_convex(&mut self.hulls, form)?.into(),
            Kind::Composite { children, scale, margin } => {
                self.composite(children, scale, check_margin(margin)?)?.into()
            }
            Kind::DynamicComposite { children, margin } => {
                let children = load_children(&mut self.hulls, children)?;
                DynamicComposite::new(children)?.with_margin(check_margin(margin)?).into()
            }
            Kind::TriMesh { geometry, attributes, scale, margin } => {
                let (_, mut mesh) = geometry.resolve(&mut self.meshes, load_mesh)?;
                if let Some(list) = attributes {
                    let (_, list) = list.resolve(&mut self.attributes, |list| Ok(list.into()))?;
                    mesh = mesh.with_shared_attributes(list)?;
                }
                mesh.set_scale(scale.into())?;
                mesh.with_margin(check_margin(margin)?).into()
            }
            Kind::HeightField { geometry, scale, margin } => {
                let (_, mut field) = geometry.resolve(&mut self.grids, HeightField::load)?;
                field.set_scale(scale.into())?;
                field.with_margin(check_margin(margin)?).into()
            }
            Kind::DistanceField { geometry, scale, margin } => {
                let (_, mut field) = geometry.resolve(&mut self.fields, DistanceField::load)?;
                field.set_scale(scale.into())?;
                field.with_margin(check_margin(margin)?).into()
            }
            Kind::Plain(form) => Shape::load(form)?,
        })
    }

    fn composite(
        &mut self,
        source: Shared<Source>,
        scale: Triple,
        margin: f32,
    ) -> Result<Composite> {
        let (number, (source, reference_size)) = source.resolve(&mut self.sources, |source| {
            let children = load_children(&mut self.hulls, source.children)?.into_iter().enumerate();
            let children =
                children.map(|(index, (pose, shape))| Ok(Child::new(index, pose, shape)?));
            Ok((children.collect::<Result<_>>()?, check_reference_size(source.reference_size)?))
        })?;
        let key = (number, scale.map(f32::to_bits), margin.to_bits());
        if let Some(known) = self.composites.get(&key) {
            return Ok(known.clone());
        }
        let scale = check_scale(scale.into(), &Aabb::EMPTY)?;
        let composite = Composite::build(source, reference_size, scale)?.with_margin(margin);
        self.composites.insert(key, composite.clone());
        Ok(composite)
    }
}

fn load_mesh(Mesh { vertices, triangles, is_compact }: Mesh) -> Result<TriMesh> {
    let vertices = load_vertices(vertices);
    let is_whole = || triangles.iter().flatten().all(|&index| (index as usize) < vertices.len());
    if is_compact && triangles.len() <= MAX_TRIANGLES && is_whole() {
        return Ok(TriMesh::of(Geometry::indexed(vertices, triangles)?)?);
    }
    Ok(TriMesh::new(&vertices, &triangles)?)
}

fn load_convex(hulls: &mut Vec<Convex>, form: SharedConvex) -> Result<Convex> {
    match form {
        SharedConvex::Plain(form) => Convex::load(form),
        SharedConvex::Hull { geometry, scale, margin } => {
            let (_, Convex::Hull(mut hull)) = geometry.resolve(hulls, Convex::load)? else {
                return Err("a hull's geometry is of another kind".into());
            };
            hull.set_scale(scale.into())?;
            Ok(hull.with_margin(check_margin(margin)?).into())
        }
    }
}

fn load_children(
    hulls: &mut Vec<Convex>,
    children: Vec<SharedChild>,
) -> Result<Vec<(Pose, Convex)>> {
    convert_each("child", children, |SharedChild { position, rotation, shape }| {
        Ok((load_pose(position, rotation), load_convex(hulls, shape)?))
    })
}
