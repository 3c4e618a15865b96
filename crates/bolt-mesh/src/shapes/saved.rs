//! Meshes and [`Shape`], to and from their saved forms.

use bolt_core::internal::saved::*;
use bolt_core::internal::{DVec, check_scale, is_in_range};
use bolt_core::nalgebra::Quaternion;
use bolt_core::{Aabb, Convex, Point, Pose, Rotation, serde_by_form};

use super::distance_field::is_closed;
use crate::{
    Child, Composite, DistanceField, DynamicComposite, HalfSpace, HeightField, Shape, TriMesh,
};

/// How far rounding leaves a normalized vector's length from 1, with room to spare.
const UNIT_LENGTH: f64 = 1e-14;

/// Each kind is saved as the `Shape` that holds it, so that either can load the other's.
macro_rules! saved_as_shape {
    ($($kind:ident),*) => {
        impl SavedAs<Form> for Shape {
            fn save(&self) -> Result<Form> {
                match self {
                    Self::Convex(shape) => shape.save(),
                    $(Self::$kind(shape) => shape.save(),)*
                }
            }

            fn load(form: Form) -> Result<Self> {
                match form {
                    Form::Convex(form) => Convex::load(form).map(Self::Convex),
                    $(Form::$kind(form) => $kind::load(form).map(Self::$kind),)*
                    other => wrong_kind(other.kind(), "Shape"),
                }
            }
        }

        $(impl SavedAs<Form> for $kind {
            fn save(&self) -> Result<Form> {
                self.save().map(Form::$kind)
            }

            fn load(form: Form) -> Result<Self> {
                match form {
                    Form::$kind(form) => Self::load(form),
                    other => wrong_kind(other.kind(), stringify!($kind)),
                }
            }
        })*

        serde_by_form!(Shape, $($kind),*);
    };
}

saved_as_shape!(Composite, DynamicComposite, TriMesh, HeightField, HalfSpace, DistanceField);

impl SavedAs<CompositeForm> for Composite {
    fn save(&self) -> Result<CompositeForm> {
        let margins = self.source.iter().map(|child| child.shape().margin());
        Ok(CompositeForm {
            children: save_children(&self.source, margins)?,
            reference_size: self.reference_size.into(),
            scale: self.scale().into(),
            margin: self.margin(),
        })
    }

    fn load(form: CompositeForm) -> Result<Self> {
        let children = load_children(form.children)?.into_iter().enumerate();
        let source = children.map(|(index, (pose, shape))| Ok(Child::new(index, pose, shape)?));
        let composite = Self::build(
            source.collect::<Result<_>>()?,
            check_reference_size(form.reference_size)?,
            check_scale(form.scale.into(), &Aabb::EMPTY)?,
        )?;
        Ok(composite.with_margin(check_margin(form.margin)?))
    }
}

impl SavedAs<DynamicCompositeForm> for DynamicComposite {
    fn save(&self) -> Result<DynamicCompositeForm> {
        let children = save_children(self.children(), self.own_margins().iter().copied())?;
        Ok(DynamicCompositeForm { children, margin: self.margin() })
    }

    fn load(form: DynamicCompositeForm) -> Result<Self> {
        Ok(Self::new(load_children(form.children)?)?.with_margin(check_margin(form.margin)?))
    }
}

fn save_children(children: &[Child], margins: impl Iterator<Item = f32>) -> Result<Vec<ChildForm>> {
    convert_each("child", children.iter().zip(margins), |(child, margin)| {
        let (position, rotation) = save_pose(child.pose());
        Ok(ChildForm {
            position,
            rotation,
            shape: child.shape().clone().with_margin(margin).save()?,
        })
    })
}

fn load_children(children: Vec<ChildForm>) -> Result<Vec<(Pose, Convex)>> {
    convert_each("child", children, |ChildForm { position, rotation, shape }| {
        Ok((load_pose(position, rotation), Convex::load(shape)?))
    })
}

pub(super) fn save_pose(pose: &Pose) -> ([f32; 3], [f32; 4]) {
    (pose.translation.vector.into(), pose.rotation.coords.into())
}

pub(super) fn load_pose(position: [f32; 3], rotation: [f32; 4]) -> Pose {
    // Normalizing would change its bits, and queries allow for any length but zero.
    Pose::from_parts(position.into(), Rotation::new_unchecked(Quaternion::from(rotation)))
}

impl SavedAs<TriMeshForm> for TriMesh {
    fn save(&self) -> Result<TriMeshForm> {
        let saved = |vertex: Point| is_in_range(&vertex.coords).then(|| vertex.into());
        Ok(TriMeshForm {
            vertices: self.vertices().into_iter().map(saved).collect(),
            triangles: self.geometry.indices.clone(),
            attributes: self.attributes.as_deref().map(Vec::from),
            scale: self.scale().into(),
            margin: self.margin(),
        })
    }

    fn load(form: TriMeshForm) -> Result<Self> {
        let mut mesh = Self::new(&load_vertices(form.vertices), &form.triangles)?;
        if let Some(attributes) = form.attributes {
            mesh = mesh.with_attributes(&attributes)?;
        }
        mesh.set_scale(form.scale.into())?;
        Ok(mesh.with_margin(check_margin(form.margin)?))
    }
}

pub(super) fn load_vertices(vertices: Vec<Option<[f32; 3]>>) -> Vec<Point> {
    vertices.into_iter().map(|vertex| vertex.unwrap_or([f32::NAN; 3]).into()).collect()
}

impl SavedAs<HeightFieldForm> for HeightField {
    fn save(&self) -> Result<HeightFieldForm> {
        let (columns, rows) = (self.columns() as u32, self.rows() as u32);
        let samples = (0..rows).flat_map(|row| (0..columns).map(move |column| [column, row]));
        Ok(HeightFieldForm {
            columns,
            rows,
            heights: self.grid.heights.clone(),
            holes: samples.filter(|&[x, z]| self.is_hole(x as usize, z as usize)).collect(),
            scale: self.scale().into(),
            margin: self.margin(),
        })
    }

    fn load(form: HeightFieldForm) -> Result<Self> {
        let mut field = Self::new(form.columns as usize, form.rows as usize, &form.heights)?;
        for [column, row] in form.holes {
            field.set_hole(column as usize, row as usize, true)?;
        }
        field.set_scale(form.scale.into())?;
        Ok(field.with_margin(check_margin(form.margin)?))
    }
}

impl SavedAs<HalfSpaceForm> for HalfSpace {
    fn save(&self) -> Result<HalfSpaceForm> {
        Ok(HalfSpaceForm { normal: self.normal.to_array(), margin: self.margin() })
    }

    fn load(HalfSpaceForm { normal: [x, y, z], margin }: HalfSpaceForm) -> Result<Self> {
        let normal = DVec::new(x, y, z);
        let mut half_space = Self::new(normal.to_vector())?;
        // Normalizing it again would change its bits.
        if (normal.length() - 1.0).abs() <= UNIT_LENGTH {
            half_space.normal = normal;
        }
        Ok(half_space.with_margin(check_margin(margin)?))
    }
}

/// Only the surface is saved. Loading samples it again, which gives the same bits.
impl SavedAs<DistanceFieldForm> for DistanceField {
    fn save(&self) -> Result<DistanceFieldForm> {
        Ok(DistanceFieldForm {
            vertices: self.interior.features.vertices.iter().map(|&vertex| vertex.into()).collect(),
            triangles: self.mesh.indices().into(),
            cell_size: self.unscaled_cell_size(),
            scale: self.scale().into(),
            margin: self.margin(),
        })
    }

    fn load(form: DistanceFieldForm) -> Result<Self> {
        let vertices: Vec<Point> = form.vertices.into_iter().map(Point::from).collect();
        if let Some(index) = vertices.iter().position(|vertex| !is_in_range(&vertex.coords)) {
            let value = <[f32; 3]>::from(vertices[index]);
            return Err(format!(
                "vertex {index} is {value:?}, but must be finite and within ±1e12"
            )
            .into());
        }
        if let Some(index) =
            form.triangles.iter().flatten().find(|&&it| it as usize >= vertices.len())
        {
            return Err(
                format!("a triangle has vertex {index}, but there are {}", vertices.len()).into()
            );
        }
        if !is_closed(&form.triangles) {
            return Err("its surface is not closed".into());
        }
        let margin = check_margin(form.margin)?;
        let mut field = Self::within(vertices, &form.triangles, form.cell_size)?;
        field.set_scale(form.scale.into())?;
        Ok(field.with_margin(margin))
    }
}
