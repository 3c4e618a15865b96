//! Roblox parts as shapes.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use bolt_core::{HullData, PartGeometry, PartRecord};

use crate::{Composite, MeshError, Shape, TriMesh};

/// Turns the parts of a model or a place into shapes. Parts with the same hulls share their geometry.
///
/// ```
/// use bolt::{PartGeometry, PartKind, PartPath, PartRecord, PartShapes};
/// use bolt::prelude::*;
///
/// let ball = PartGeometry::Convex(PartKind::Ball.shape(Vector::repeat(4.0))?);
/// let record = PartRecord::new(PartPath::new(None, "Ball"), &Pose::identity(), true, ball);
/// let shape: Shape = PartShapes::new().shape(&record)?;
/// assert_eq!(shape.circumradius(), 2.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct PartShapes {
    /// By the address of the data, which is kept so that the address stays its own.
    built: BTreeMap<usize, (Arc<HullData>, Composite)>,
}

impl PartShapes {
    /// One that has built nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The part's shape, to be placed at its pose.
    ///
    /// # Errors
    /// If its hulls cannot take its size.
    pub fn shape(&mut self, record: &PartRecord) -> Result<Shape, MeshError> {
        match record.geometry() {
            PartGeometry::Convex(shape) => Ok(shape.clone().into()),
            PartGeometry::Hulls { data, size, .. } => {
                let mut mesh = match self.built.entry(Arc::as_ptr(data).addr()) {
                    Entry::Occupied(known) => known.get().1.clone(),
                    Entry::Vacant(new) => {
                        new.insert((data.clone(), Composite::from_hulls(data, *size)?)).1.clone()
                    }
                };
                mesh.resize(*size)?;
                Ok(mesh.into())
            }
            PartGeometry::Terrain(terrain) => Ok(TriMesh::from_terrain(terrain)?.into()),
            _ => Err(MeshError::UnknownGeometry { path: record.path().to_string() }),
        }
    }
}
