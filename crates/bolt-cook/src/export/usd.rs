//! OpenUSD as text, with the schemas of `UsdPhysics`.

use std::fmt::{self, Write};

use bolt_core::{Aabb, Point};
use bolt_import::Axis;

use super::asset::{Asset, Mesh};
use super::text::{joined, written};

pub fn encode(asset: &Asset) -> String {
    let (name, inertial) = (asset.name.identifier(), &asset.inertial);
    let up = if asset.up == Axis::Y { "Y" } else { "Z" };
    let body = if asset.is_fixed { "" } else { r#""PhysicsRigidBodyAPI", "# };
    let approximation = if asset.is_convex() { "convexHull" } else { "none" };
    written(|out| {
        writeln!(out, "#usda 1.0\n(\n    defaultPrim = \"{name}\"\n    kilogramsPerUnit = 1")?;
        writeln!(out, "    metersPerUnit = 1\n    upAxis = \"{up}\"\n)\n")?;
        writeln!(out, "def Xform \"{name}\" (")?;
        writeln!(out, "    prepend apiSchemas = [{body}\"PhysicsMassAPI\"]\n)\n{{")?;
        writeln!(out, "    float physics:mass = {:?}", inertial.mass)?;
        writeln!(out, "    point3f physics:centerOfMass = ({})", joined(inertial.center, ", "))?;
        writeln!(out, "    float3 physics:diagonalInertia = ({})", joined(inertial.moments, ", "))?;
        writeln!(out, "    quatf physics:principalAxes = ({})", joined(inertial.axes, ", "))?;
        asset.meshes().iter().try_for_each(|mesh| prim(out, mesh, approximation))?;
        writeln!(out, "}}")
    })
}

fn prim(out: &mut String, mesh: &Mesh, approximation: &str) -> fmt::Result {
    let points = |points: &[Point]| joined(points.iter().map(|at| (at.x, at.y, at.z)), ", ");
    let bounds = Aabb::from_points(mesh.positions.iter().copied());
    writeln!(out, "\n    def Mesh \"{}\" (", mesh.label)?;
    writeln!(
        out,
        r#"        prepend apiSchemas = ["PhysicsCollisionAPI", "PhysicsMeshCollisionAPI"]"#
    )?;
    writeln!(out, "    )\n    {{")?;
    let attributes = [
        format!("uniform token physics:approximation = \"{approximation}\""),
        "uniform token subdivisionScheme = \"none\"".into(),
        format!("float3[] extent = [{}]", points(&[bounds.min(), bounds.max()])),
        format!("point3f[] points = [{}]", points(&mesh.positions)),
        format!("int[] faceVertexCounts = {:?}", vec![3; mesh.triangles.len()]),
        format!("int[] faceVertexIndices = {:?}", mesh.triangles.as_flattened()),
    ];
    attributes.iter().try_for_each(|attribute| writeln!(out, "        {attribute}"))?;
    writeln!(out, "    }}")
}
