//! The public methods that triangle meshes and height fields have in common.

/// Gives a shape that has a `mesh_scale`, a `surface` and a `triangle_count` the methods they imply.
macro_rules! surface_methods {
    ($shape:ident) => {
        impl $shape {
            /// A triangle's corners at the present scale, unless it is skipped, a hole or out of range.
            pub fn triangle(&self, triangle: usize) -> Option<[Point; 3]> {
                let corners = self.surface().store.triangle(triangle)?;
                Some(
                    corners
                        .map(|corner| corner.coords.component_mul(&self.mesh_scale.scale).into()),
                )
            }

            /// The number and the corners of each triangle that there is.
            pub fn triangles(&self) -> impl Iterator<Item = (usize, [Point; 3])> {
                (0..self.triangle_count()).filter_map(|index| Some((index, self.triangle(index)?)))
            }

            /// The unit normal of a triangle's front, in the shape's frame. The front is the side
            /// from which its unscaled corners run counterclockwise, and a mirror keeps it outside.
            pub fn face_normal(&self, triangle: usize) -> Option<Vector> {
                Some(self.surface().local_triangle(triangle)?.normal(&self.mesh_scale)?.to_vector())
            }

            /// The factors on the original coordinates.
            pub fn scale(&self) -> Vector {
                self.mesh_scale.scale
            }

            /// Scales the original triangles about the origin, without copying them. Factors may
            /// differ and be negative. The margin does not scale.
            ///
            /// # Errors
            /// If a factor is zero or not finite, or takes a corner out of range.
            pub fn set_scale(&mut self, scale: Vector) -> Result<(), MeshError> {
                self.mesh_scale =
                    MeshScale::new(&self.surface().store.bounds(), scale, self.mesh_scale.margin)?;
                Ok(())
            }

            /// The radius of the sphere that sweeps every triangle.
            pub fn margin(&self) -> f32 {
                self.mesh_scale.margin
            }

            /// Replaces the margin. A negative or NaN one counts as none.
            pub fn set_margin(&mut self, margin: f32) {
                self.mesh_scale.margin = bolt_core::internal::usable_margin(margin);
            }

            /// The shape with this margin. A negative or NaN one counts as none.
            #[must_use]
            #[doc(alias = "convex radius")]
            pub fn with_margin(mut self, margin: f32) -> Self {
                self.set_margin(margin);
                self
            }

            /// Bounds of the shape when it stands at `pose`: those of its own bounds, turned.
            pub fn bounds(&self, pose: &bolt_core::Pose) -> bolt_core::Aabb {
                self.surface().bounds(pose)
            }

            /// The distance from the origin to the furthest point. It reads every triangle.
            pub fn circumradius(&self) -> f32 {
                let store = self.surface().store;
                let triangles =
                    (0..self.triangle_count()).filter_map(|index| store.triangle(index));
                self.mesh_scale.circumradius(triangles.flatten())
            }
        }
    };
}
pub(crate) use surface_methods;
