//! One cell of terrain.

use crate::Material;

/// A cube of terrain, 4 studs each way.
///
/// ```
/// use bolt::{Material, Voxel};
///
/// let shore = Voxel::new(Material::SAND, 0.25).with_water(1.0);
/// assert_eq!((shore.is_solid(), shore.occupancy(), shore.water()), (true, 0.25, 1.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Voxel {
    material: Material,
    /// In 256ths, less one, as files have it.
    occupancy: u8,
    /// Likewise, but 0 is none.
    water: u8,
}

impl Voxel {
    /// An empty voxel.
    pub const AIR: Self = Self { material: Material::AIR, occupancy: 0, water: 0 };

    /// A voxel that is filled to this share, which is rounded up to a 256th and is at most 1.
    /// With no share, it is air.
    pub fn new(material: Material, occupancy: f32) -> Self {
        if material != Material::AIR && occupancy > 0.0 {
            Self { material, occupancy: to_byte(occupancy), water: 0 }
        } else {
            Self::AIR
        }
    }

    /// A solid voxel with water up to this share of its height, as on a shoreline. Any other
    /// stays as it is.
    #[must_use]
    pub fn with_water(self, water: f32) -> Self {
        if self.is_solid() { Self { water: to_byte(water), ..self } } else { self }
    }

    /// What fills it.
    pub fn material(self) -> Material {
        self.material
    }

    /// Whether that is neither air nor water.
    pub fn is_solid(self) -> bool {
        self.material != Material::AIR && self.material != Material::WATER
    }

    /// The share of it that its material fills: 0 for air, and otherwise from 1/256 to 1.
    pub fn occupancy(self) -> f32 {
        if self == Self::AIR { 0.0 } else { to_share(self.occupancy) }
    }

    /// The share of its height that water reaches, whether or not it is also solid.
    pub fn water(self) -> f32 {
        match (self.material, self.water) {
            (Material::WATER, _) => self.occupancy(),
            (_, 0) => 0.0,
            (_, water) => to_share(water),
        }
    }

    /// How far the solid reaches toward an empty neighbor's center, in 256ths of the way.
    pub(super) fn depth(self) -> i32 {
        i32::from(self.occupancy) + 1
    }
}

fn to_byte(share: f32) -> u8 {
    ((share * 256.0).ceil() - 1.0) as u8
}

fn to_share(byte: u8) -> f32 {
    (f32::from(byte) + 1.0) / 256.0
}
