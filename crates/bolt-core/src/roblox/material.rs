//! What parts and terrain are made of.

use std::fmt;

/// An item of Roblox's `Enum.Material`. It displays as its name, or as its value if it is newer
/// than Bolt.
///
/// ```
/// use bolt::Material;
///
/// assert_eq!(Material::from_value(1280), Some(Material::GRASS));
/// assert_eq!(Material::WOOD_PLANKS.to_string(), "WoodPlanks");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Material(u16);

impl Material {
    /// The material with this value, which is also the attribute of a triangle of terrain.
    /// None has a value over 65,535.
    pub fn from_value(value: u32) -> Option<Self> {
        value.try_into().ok().map(Self)
    }

    /// Its value in Roblox.
    pub fn value(self) -> u32 {
        self.0.into()
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => f.pad(name),
            None => fmt::Display::fmt(&self.0, f),
        }
    }
}

impl fmt::Debug for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

macro_rules! materials {
    ($($constant:ident $name:literal $value:literal,)*) => {
        impl Material {
            $(
                #[doc = concat!("`Enum.Material.", $name, "`.")]
                pub const $constant: Self = Self($value);
            )*

            fn name(self) -> Option<&'static str> {
                match self {
                    $(Self::$constant => Some($name),)*
                    _ => None,
                }
            }
        }
    };
}

materials! {
    PLASTIC "Plastic" 256,
    SMOOTH_PLASTIC "SmoothPlastic" 272,
    NEON "Neon" 288,
    WOOD "Wood" 512,
    WOOD_PLANKS "WoodPlanks" 528,
    MARBLE "Marble" 784,
    BASALT "Basalt" 788,
    SLATE "Slate" 800,
    CRACKED_LAVA "CrackedLava" 804,
    CONCRETE "Concrete" 816,
    LIMESTONE "Limestone" 820,
    GRANITE "Granite" 832,
    PAVEMENT "Pavement" 836,
    BRICK "Brick" 848,
    PEBBLE "Pebble" 864,
    COBBLESTONE "Cobblestone" 880,
    ROCK "Rock" 896,
    SANDSTONE "Sandstone" 912,
    CORRODED_METAL "CorrodedMetal" 1040,
    DIAMOND_PLATE "DiamondPlate" 1056,
    FOIL "Foil" 1072,
    METAL "Metal" 1088,
    GRASS "Grass" 1280,
    LEAFY_GRASS "LeafyGrass" 1284,
    SAND "Sand" 1296,
    FABRIC "Fabric" 1312,
    SNOW "Snow" 1328,
    MUD "Mud" 1344,
    GROUND "Ground" 1360,
    ASPHALT "Asphalt" 1376,
    SALT "Salt" 1392,
    ICE "Ice" 1536,
    GLACIER "Glacier" 1552,
    GLASS "Glass" 1568,
    FORCE_FIELD "ForceField" 1584,
    AIR "Air" 1792,
    WATER "Water" 2048,
    CARDBOARD "Cardboard" 2304,
    CARPET "Carpet" 2305,
    CERAMIC_TILES "CeramicTiles" 2306,
    CLAY_ROOF_TILES "ClayRoofTiles" 2307,
    ROOF_SHINGLES "RoofShingles" 2308,
    LEATHER "Leather" 2309,
    PLASTER "Plaster" 2310,
    RUBBER "Rubber" 2311,
}
