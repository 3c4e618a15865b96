//! The colors of lines.

/// An opaque sRGB color. The named ones show on both dark and light backgrounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color([u8; 3]);

impl Color {
    /// Where a cast hits, how deep a contact is, and the X axis.
    pub const RED: Self = Self::rgb(235, 72, 72);
    /// The point of a contact that lies on A.
    pub const ORANGE: Self = Self::rgb(245, 140, 40);
    /// Normals.
    pub const YELLOW: Self = Self::rgb(222, 190, 30);
    /// The free part of a cast, a gap, and the Y axis.
    pub const GREEN: Self = Self::rgb(60, 185, 100);
    /// The point of a contact that lies on B, and the Z axis.
    pub const BLUE: Self = Self::rgb(70, 140, 245);
    /// The part of a cast beyond its hit, and where a cast shape starts.
    pub const GRAY: Self = Self::rgb(135, 140, 150);

    /// The color with these channels.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue])
    }

    /// A color for each index, far in hue from those of the indices near it.
    ///
    /// ```
    /// use bolt::debug::Color;
    ///
    /// assert_ne!(Color::distinct(0), Color::distinct(1));
    /// ```
    pub fn distinct(index: usize) -> Self {
        /// The golden share of a turn, in 32 bits: its multiples stay furthest apart.
        const GOLDEN: u32 = 0x9e37_79b9;
        const DARKEST: f32 = 70.0;
        const BRIGHTEST: f32 = 230.0;
        let sextant = (index as u32).wrapping_mul(GOLDEN) as f32 * (6.0 / u32::MAX as f32);
        Self([0.0, 4.0, 2.0].map(|phase: f32| {
            let share = (((sextant + phase) % 6.0 - 3.0).abs() - 1.0).clamp(0.0, 1.0);
            (DARKEST + (BRIGHTEST - DARKEST) * share) as u8
        }))
    }

    /// Red, green and blue, from 0 to 255.
    pub const fn to_array(self) -> [u8; 3] {
        self.0
    }

    /// Red, green and blue, from 0 to 1.
    pub fn to_f32(self) -> [f32; 3] {
        self.0.map(|channel| f32::from(channel) / 255.0)
    }
}
