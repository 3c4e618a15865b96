//! The shapes of the golden file: one of each kind, small enough to read.

use bolt::prelude::*;
use bolt::{DynamicComposite, HullData, HullPiece};

/// One shape of each kind, with every part of the saved form in use.
pub fn golden_shapes() -> Result<Vec<Shape>, bolt::MeshError> {
    let (size, corners) = (Vector::new(1.0, 2.0, 3.0), corners());
    let hull = Hull::with_size(&corners, Vector::repeat(2.0), size)?;
    let half_turn = Rotation::new_unchecked([0.0, 1.0, 0.0, 0.0].into());
    let children: [(Pose, Convex); 2] = [
        (Pose::translation(2.0, 0.0, 0.0), Cuboid::new(size)?.with_margin(0.125).into()),
        (Pose::from_parts(Vector::y().into(), half_turn), hull.clone().into()),
    ];
    let broken = [&corners[..], &[Point::from([f32::NAN; 3])]].concat();
    let triangles = [[0, 2, 1], [0, 1, 3], [1, 1, 2], [0, 1, 4]];
    let mut field = HeightField::new(3, 2, &[0.0, 1.0, 2.0, 0.5, 1.5, 2.5])?;
    field.set_hole(1, 0, true)?;
    let shapes = [
        Sphere::new(0.5)?.into(),
        Cuboid::new(size)?.into(),
        Ellipsoid::new(size)?.into(),
        Capsule::new(0.5, 2.0)?.into(),
        Cylinder::new(0.5, 2.0)?.into(),
        Cone::new(0.5, 2.0)?.into(),
        Wedge::new(size)?.into(),
        CornerWedge::new(size)?.into(),
        Triangle::new(corners[1], corners[2], corners[3])?.into(),
        hull.into(),
        Shape::from(Composite::new(children.clone())?).scaled(size)?,
        DynamicComposite::new(children)?.into(),
        Shape::from(TriMesh::new(&broken, &triangles)?.with_attributes(&[7, 8, 9, 10])?)
            .scaled(size)?,
        Shape::from(field).scaled(size)?,
        HalfSpace::new(Vector::y())?.into(),
    ];
    Ok(shapes.map(|shape| shape.with_margin(0.25)).into())
}

/// One tetrahedron.
pub fn golden_hull_data() -> Result<HullData, bolt::ShapeError> {
    let triangles = vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];
    HullData::new(Vector::repeat(2.0), vec![HullPiece::centered(corners().into(), triangles)?])
}

fn corners() -> [Point; 4] {
    [Vector::zeros(), Vector::x(), Vector::y(), Vector::z()].map(Point::from)
}
