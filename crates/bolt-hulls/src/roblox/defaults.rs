//! What Roblox gives a property that a file leaves out, as tools such as Rojo do.

use std::sync::Arc;

use bolt_core::{PartProperties, Vector};

use super::class::Property;

pub(super) fn properties(class: &Arc<str>) -> PartProperties {
    let mut properties = PartProperties::default();
    properties.anchored = matches!(&**class, "Terrain" | "NegateOperation");
    properties.can_collide = &**class != "NegateOperation";
    properties.class = class.clone();
    properties
}

/// Of `Size` or `InitialSize`.
pub(super) fn size(class: &str, property: Property) -> Vector {
    match (property, class) {
        (Property::InitialSize, "MeshPart") => Vector::zeros(),
        (Property::InitialSize, _) => Vector::repeat(1.0),
        (_, "TrussPart" | "CornerWedgePart") => Vector::repeat(2.0),
        _ => Vector::new(4.0, 1.2, 2.0),
    }
}
