//! OpenUSD as text, with the schemas of `UsdPhysics`.

use std::fmt::{self, Write};

use bolt_core::{Aabb, Point};
use bolt_import::Axis;

use super::asset::{Asset, Mesh};
use super::folder::MeshFolder;
use super::text::{joined, written};
use super::visual::{Part, Visual};

/// The limits on a hull's vertices that PhysX can be given.
const VERTEX_LIMITS: [usize; 2] = [8, 255];

pub fn encode(asset: &Asset, folder: &MeshFolder) -> String {
    let (name, inertial) = (asset.name.identifier(), &asset.inertial);
    let up = if asset.up == Axis::Y { "Y" } else { "Z" };
    let body = if asset.is_fixed { "" } else { r#""PhysicsRigidBodyAPI", "# };
    written(|out| {
        writeln!(out, "#usda 1.0\n(\n    defaultPrim = \"{name}\"\n    kilogramsPerUnit = 1")?;
        writeln!(out, "    metersPerUnit = 1\n    upAxis = \"{up}\"\n)\n")?;
        writeln!(out, "def Xform \"{name}\" (")?;
        writeln!(out, "    prepend apiSchemas = [{body}\"PhysicsMassAPI\"]\n)\n{{")?;
        writeln!(out, "    float physics:mass = {:?}", inertial.mass)?;
        writeln!(out, "    point3f physics:centerOfMass = ({})", joined(inertial.center, ", "))?;
        writeln!(out, "    float3 physics:diagonalInertia = ({})", joined(inertial.moments, ", "))?;
        writeln!(out, "    quatf physics:principalAxes = ({})", joined(inertial.axes, ", "))?;
        asset.meshes().iter().try_for_each(|mesh| collider(out, mesh, asset))?;
        if let Some(visual) = &asset.visual {
            visual.parts.iter().try_for_each(|part| visual_mesh(out, part, &name))?;
            materials(out, visual, &name, folder)?;
        }
        writeln!(out, "}}")
    })
}

fn collider(out: &mut String, mesh: &Mesh, asset: &Asset) -> fmt::Result {
    let mut schemas = vec!["PhysicsCollisionAPI", "PhysicsMeshCollisionAPI"];
    let approximation = match asset.field_resolution {
        Some(_) => "sdf",
        None if asset.is_convex() => "convexHull",
        None => "none",
    };
    let mut attributes = vec![format!("uniform token physics:approximation = \"{approximation}\"")];
    if asset.is_convex() {
        // PhysX would else cut the hull down to 64 vertices.
        let limit = mesh.positions.len().clamp(VERTEX_LIMITS[0], VERTEX_LIMITS[1]);
        schemas.push("PhysxConvexHullCollisionAPI");
        attributes.push(format!("int physxConvexHullCollision:hullVertexLimit = {limit}"));
    }
    if let Some(resolution) = asset.field_resolution {
        schemas.push("PhysxSDFMeshCollisionAPI");
        attributes.push(format!("uniform int physxSDFMeshCollision:sdfResolution = {resolution}"));
    }
    // A guide is drawn only on request.
    attributes.extend(asset.visual.is_some().then(|| "uniform token purpose = \"guide\"".into()));
    attributes.extend(geometry(&mesh.positions, mesh.triangles));
    prim(out, &mesh.label, &schemas, &attributes)
}

fn visual_mesh(out: &mut String, part: &Part, name: &str) -> fmt::Result {
    let ([red, green, blue, _], by_vertex) = (part.color, "(interpolation = \"vertex\")");
    let normals = joined(part.normals.iter().map(|it| (it.x, it.y, it.z)), ", ");
    let mut attributes = Vec::from(geometry(&part.positions, &part.triangles));
    attributes.extend([
        format!("normal3f[] normals = [{normals}] {by_vertex}"),
        format!("color3f[] primvars:displayColor = [{:?}]", (red, green, blue)),
        format!("rel material:binding = </{name}/Looks/{}>", part.label),
    ]);
    if part.texture.is_some() {
        let uvs = joined(part.uvs.iter().map(|&[u, v]| (u, v)), ", ");
        attributes.push(format!("texCoord2f[] primvars:st = [{uvs}] {by_vertex}"));
    }
    prim(out, &part.label, &["MaterialBindingAPI"], &attributes)
}

fn geometry(positions: &[Point], triangles: &[[u32; 3]]) -> [String; 5] {
    let points = |points: &[Point]| joined(points.iter().map(|at| (at.x, at.y, at.z)), ", ");
    let bounds = Aabb::from_points(positions.iter().copied());
    [
        "uniform token subdivisionScheme = \"none\"".into(),
        format!("float3[] extent = [{}]", points(&[bounds.min(), bounds.max()])),
        format!("point3f[] points = [{}]", points(positions)),
        format!("int[] faceVertexCounts = {:?}", vec![3; triangles.len()]),
        format!("int[] faceVertexIndices = {:?}", triangles.as_flattened()),
    ]
}

fn prim(out: &mut String, label: &str, schemas: &[&str], attributes: &[String]) -> fmt::Result {
    writeln!(out, "\n    def Mesh \"{label}\" (")?;
    writeln!(out, "        prepend apiSchemas = {schemas:?}\n    )\n    {{")?;
    attributes.iter().try_for_each(|attribute| writeln!(out, "        {attribute}"))?;
    writeln!(out, "    }}")
}

/// A preview surface for each part.
fn materials(out: &mut String, visual: &Visual, name: &str, folder: &MeshFolder) -> fmt::Result {
    writeln!(out, "\n    def Scope \"Looks\"\n    {{")?;
    for Part { label, color: [red, green, blue, opacity], texture, .. } in &visual.parts {
        let path = format!("/{name}/Looks/{label}");
        writeln!(out, "        def Material \"{label}\"\n        {{")?;
        writeln!(
            out,
            "            token outputs:surface.connect = <{path}/surface.outputs:surface>"
        )?;
        let diffuse = match texture {
            Some(_) => {
                format!("color3f inputs:diffuseColor.connect = <{path}/texture.outputs:rgb>")
            }
            None => format!("color3f inputs:diffuseColor = {:?}", (red, green, blue)),
        };
        let opacity = format!("float inputs:opacity = {opacity:?}");
        shader(
            out,
            "surface",
            "UsdPreviewSurface",
            &[&diffuse, &opacity, "token outputs:surface"],
        )?;
        if let Some(texture) = texture.map(|texture| &visual.textures[texture]) {
            let attributes = [
                &format!("asset inputs:file = @./{}@", folder.path(&texture.file_name(folder))),
                &format!("float2 inputs:st.connect = <{path}/uv.outputs:result>"),
                &format!("float4 inputs:scale = {:?}", (red, green, blue, 1.0)),
                "token inputs:wrapS = \"repeat\"",
                "token inputs:wrapT = \"repeat\"",
                "float3 outputs:rgb",
            ];
            shader(out, "texture", "UsdUVTexture", &attributes)?;
            let attributes = ["string inputs:varname = \"st\"", "float2 outputs:result"];
            shader(out, "uv", "UsdPrimvarReader_float2", &attributes)?;
        }
        writeln!(out, "        }}")?;
    }
    writeln!(out, "    }}")
}

fn shader(out: &mut String, name: &str, id: &str, attributes: &[&str]) -> fmt::Result {
    writeln!(out, "            def Shader \"{name}\"\n            {{")?;
    writeln!(out, "                uniform token info:id = \"{id}\"")?;
    attributes.iter().try_for_each(|attribute| writeln!(out, "                {attribute}"))?;
    writeln!(out, "            }}")
}
