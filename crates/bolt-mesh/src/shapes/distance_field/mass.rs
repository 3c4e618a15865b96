//! The mass properties of a distance field.

use bolt_core::internal::{DVec, Frame, Moments, VectorF64};
use bolt_core::{MassProperties, Pose};

use super::DistanceField;
use super::lattice::position;

/// The layer that a margin adds is summed over this many cubes along the longest side.
const CUBES: f64 = 40.0;

impl DistanceField {
    /// The mass properties at unit density. Those of the surface are exact, and what a margin adds
    /// is right to a few percent.
    pub fn mass_properties(&self) -> MassProperties {
        let bounds = self.bounds(&Pose::identity());
        let (center, surface) = (DVec::from(bounds.center()), self.borrowed());
        let from_center = |point: DVec| VectorF64::from((point - center).to_array());
        let cones = self
            .mesh
            .triangles()
            .map(|(_, it)| Moments::of_cone(it.map(|it| from_center(it.into()))));
        let mut moments = cones.sum::<Moments>() * surface.mesh_scale.handedness();

        let frame = Frame::at(DVec::ZERO);
        if let Some(solid) = surface.solid(&frame).filter(|solid| solid.margin() > 0.0) {
            let width = f64::from(bounds.size().max()) / CUBES;
            let [columns, rows, layers] =
                DVec::from(bounds.size()).to_array().map(|it| (it / width) as usize + 3);
            let first = DVec::from(bounds.min()) - DVec::from([0.5 * width; 3]);
            let filled = |distance: f64| (0.5 - distance / width).clamp(0.0, 1.0);
            for index in 0..columns * rows * layers {
                let cube = [index % columns, index / columns % rows, index / columns / rows];
                let point = first + position(cube) * width;
                let Some(distance) = solid.distance(point, width + solid.margin()) else {
                    continue;
                };
                let share = filled(distance) - filled(distance + solid.margin());
                moments = moments
                    + Moments::of_simplex([from_center(point)], share * width * width * width);
            }
        }
        moments.into_properties(center.to_array().into())
    }
}
