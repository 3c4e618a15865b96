//! A query case, as one line of a case file holds it.

use anyhow::{Context, bail};
use bolt::nalgebra::Quaternion;
use bolt::prelude::*;
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Case {
    pub query: Query,
    pub a: Option<ShapeCase>,
    pub pose_a: Option<[f32; 7]>,
    pub b: ShapeCase,
    pub pose_b: [f32; 7],
    pub tolerance: f32,
    pub origin: Option<[f32; 3]>,
    pub direction: Option<[f32; 3]>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Query {
    Intersects,
    Distance,
    Mpr,
    Penetration,
    Raycast,
    Shapecast,
}

#[derive(Deserialize)]
pub struct ShapeCase {
    #[serde(flatten)]
    geometry: Geometry,
    #[serde(default)]
    margin: f32,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Geometry {
    Sphere { radius: f32 },
    Box { size: [f32; 3] },
    Ellipsoid { size: [f32; 3] },
    Capsule { radius: f32, height: f32 },
    Cylinder { radius: f32, height: f32 },
    Cone { radius: f32, height: f32 },
    Wedge { size: [f32; 3] },
    CornerWedge { size: [f32; 3] },
    Triangle { points: [[f32; 3]; 3] },
    Hull { points: Vec<[f32; 3]>, scale: Option<[f32; 3]> },
    Composite { children: Vec<ChildCase> },
    Trimesh { points: Vec<[f32; 3]>, triangles: Vec<[u32; 3]> },
}

#[derive(Deserialize)]
struct ChildCase {
    pose: [f32; 7],
    shape: ShapeCase,
}

impl ShapeCase {
    pub fn build(&self) -> anyhow::Result<Shape> {
        let shape: Shape = match self.geometry {
            Geometry::Sphere { radius } => Sphere::new(radius)?.into(),
            Geometry::Box { size } => Cuboid::new(size.into())?.into(),
            Geometry::Ellipsoid { size } => Ellipsoid::new(size.into())?.into(),
            Geometry::Capsule { radius, height } => Capsule::new(radius, height)?.into(),
            Geometry::Cylinder { radius, height } => Cylinder::new(radius, height)?.into(),
            Geometry::Cone { radius, height } => Cone::new(radius, height)?.into(),
            Geometry::Wedge { size } => Wedge::new(size.into())?.into(),
            Geometry::CornerWedge { size } => CornerWedge::new(size.into())?.into(),
            Geometry::Triangle { points: [a, b, c] } => {
                Triangle::new(a.into(), b.into(), c.into())?.into()
            }
            Geometry::Hull { ref points, scale } => {
                let mut hull = Hull::new(&to_points(points))?;
                hull.set_scale(scale.unwrap_or([1.0; 3]).into())?;
                hull.into()
            }
            Geometry::Trimesh { ref points, ref triangles } => {
                TriMesh::new(&to_points(points), triangles)?.into()
            }
            Geometry::Composite { ref children } => {
                let child =
                    |child: &ChildCase| Ok((to_pose(child.pose), convex(child.shape.build()?)?));
                Composite::new(children.iter().map(child).collect::<anyhow::Result<Vec<_>>>()?)?
                    .into()
            }
        };
        Ok(shape.with_margin(self.margin))
    }
}

impl Case {
    pub fn side_a(&self) -> anyhow::Result<(Pose, Shape)> {
        let shape = self.a.as_ref().context("the case has no `a`")?.build()?;
        Ok((to_pose(self.pose_a.context("the case has no `pose_a`")?), shape))
    }

    pub fn motion(&self) -> anyhow::Result<Vector> {
        Ok(self.direction.context("the case has no `direction`")?.into())
    }
}

pub fn convex(shape: Shape) -> anyhow::Result<Convex> {
    match shape {
        Shape::Convex(convex) => Ok(convex),
        _ => bail!("only a convex shape will do here"),
    }
}

pub fn to_pose([x, y, z, i, j, k, w]: [f32; 7]) -> Pose {
    let rotation = Quaternion::new(w, i, j, k).cast::<f64>().normalize().cast();
    Pose::from_parts(Vector::new(x, y, z).into(), Rotation::new_unchecked(rotation))
}

fn to_points(points: &[[f32; 3]]) -> Vec<Point> {
    points.iter().map(|&point| point.into()).collect()
}
