//! Bounds, saved as their two corners. Empty ones are saved as none, since JSON has no infinity.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Aabb;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Corners {
    min: [f32; 3],
    max: [f32; 3],
}

impl Serialize for Aabb {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let corners = Corners { min: self.min().into(), max: self.max().into() };
        (!self.is_empty()).then_some(corners).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Aabb {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let corners = Option::deserialize(deserializer)?;
        Ok(corners.map_or(Self::EMPTY, |Corners { min, max }| Self::new(min.into(), max.into())))
    }
}
