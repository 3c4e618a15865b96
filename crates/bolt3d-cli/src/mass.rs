//! Mass properties, as commands report them.

use bolt::MassProperties;
use serde::Serialize;

use crate::table::{number, triple};

#[derive(Serialize)]
pub struct Mass {
    mass: f32,
    center: [f32; 3],
    inertia: [[f32; 3]; 3],
    principal_moments: [f32; 3],
}

impl From<MassProperties> for Mass {
    fn from(properties: MassProperties) -> Self {
        Self {
            mass: properties.mass(),
            center: properties.center().into(),
            inertia: properties.inertia().into(),
            principal_moments: properties.principal_moments().into(),
        }
    }
}

impl Mass {
    pub fn summary(&self) -> String {
        format!("{} at {}", number(self.mass.into()), triple(self.center, ","))
    }
}
