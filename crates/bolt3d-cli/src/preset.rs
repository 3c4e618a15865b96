//! The simulators' budgets, by name.

use bolt::cook::Budget;
use serde::Serialize;

#[derive(Clone, Copy, clap::ValueEnum, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Preset {
    /// 255 vertices and 255 faces a hull
    Physx,
    /// 64 vertices, 64 faces, 32 corners a face, and no thinner than 1 in 100
    PhysxGpu,
    /// 64 vertices, and under 20 corners a face
    #[value(aliases = ["mjx-64", "mjx64"])]
    Mjx,
    /// The same with 32 vertices, for hulls that collide with other hulls
    #[value(aliases = ["mjx-32", "mjx32"])]
    MjxPairs,
}

impl Preset {
    pub fn budget(self) -> Budget {
        match self {
            Self::Physx => Budget::PHYSX,
            Self::PhysxGpu => Budget::PHYSX_GPU,
            Self::Mjx => Budget::MJX,
            Self::MjxPairs => Budget::MJX_PAIRS,
        }
    }

    pub fn name(self) -> String {
        clap::ValueEnum::to_possible_value(&self).map(|it| it.get_name().into()).unwrap_or_default()
    }
}
