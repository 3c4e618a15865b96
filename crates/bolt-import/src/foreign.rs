//! Model formats that are known and not read, so that an error can say what a file is.

use std::path::Path;

use crate::file_error::{FileError, unsupported};

/// A format's name, its extensions, and how its files begin. For XML that is the root element.
const FORMATS: &[(&str, &[&str], &[&str])] = &[
    ("3DS", &["3ds"], &[]),
    ("3MF", &["3mf"], &[]),
    ("3ds Max", &["max"], &[]),
    ("AMF", &["amf"], &["<amf>"]),
    ("Alembic", &["abc"], &["Ogawa"]),
    ("Blender", &["blend"], &["BLENDER-", "BLENDER_", "BLENDER17"]),
    ("CATIA", &["catpart", "catproduct"], &[]),
    ("Cinema 4D", &["c4d"], &[]),
    ("DWG", &["dwg"], &["AC101", "AC102", "AC103"]),
    ("DXF", &["dxf"], &[]),
    ("Draco", &["drc"], &["DRACO\x02"]),
    ("E57", &["e57"], &["ASTM-E57"]),
    ("FBX", &["fbx"], &["Kaydara FBX Binary", "; FBX "]),
    ("FreeCAD", &["fcstd"], &[]),
    ("Fusion", &["f3d"], &[]),
    ("Gmsh", &["msh"], &["$MeshFormat"]),
    ("IFC", &["ifc"], &[]),
    ("IGES", &["igs", "iges"], &[]),
    ("Inventor", &["ipt", "iam"], &[]),
    ("LAS", &["las", "laz"], &["LASF"]),
    ("LightWave", &["lwo"], &[]),
    ("MJCF", &["mjcf"], &["<mujoco>"]),
    ("Maya", &["ma", "mb"], &["//Maya ASCII"]),
    ("OFF", &["off"], &["OFF\n", "OFF\r", "COFF\n", "COFF\r"]),
    ("Ogre or Roblox mesh", &["mesh"], &[]),
    ("OpenSCAD", &["scad"], &[]),
    ("PCD", &["pcd"], &["# .PCD"]),
    ("Parasolid", &["x_t", "x_b"], &[]),
    ("Rhino", &["3dm"], &["3D Geometry File Format"]),
    ("SDFormat", &["sdf", "world"], &["<sdf>"]),
    ("STEP", &["step", "stp"], &["ISO-10303-21"]),
    ("SketchUp", &["skp"], &[]),
    ("SolidWorks", &["sldprt", "sldasm"], &[]),
    ("USD", &["usd", "usda", "usdc", "usdz"], &["#usda ", "PXR-USDC"]),
    ("VRML", &["wrl", "vrml"], &["#VRML "]),
    ("VTK", &["vtk", "vtp", "vtu"], &["# vtk DataFile", "<VTKFile>"]),
    ("X3D", &["x3d"], &["<X3D>"]),
    ("xacro", &["xacro"], &[]),
];

/// What else turns up under a model's name.
const OTHER_FILES: [(&[u8], &str); 6] = [
    (b"PK\x03\x04", "a ZIP archive; unpack it first"),
    (b"\x1f\x8b\x08", "compressed with gzip; unpack it first"),
    (b"\x89PNG", "a PNG image, not a model"),
    (b"\xff\xd8\xff", "a JPEG image, not a model"),
    (b"%PDF-", "a PDF document, not a model"),
    (b"<html>", "a web page, not the model; download the raw file"),
];

/// The name of the format that a path's extension stands for, if it is a model's that is not read.
pub fn foreign_format(path: &Path) -> Option<&'static str> {
    let extension = path.extension()?.to_str()?.to_ascii_lowercase();
    FORMATS.iter().find(|(_, extensions, _)| extensions.contains(&&*extension)).map(|it| it.0)
}

pub fn refusal(format: &str) -> FileError {
    unsupported(format!(
        "its format is {format}, which is not read; export it as glTF, OBJ, STL, PLY or COLLADA"
    ))
}

/// The error for a file that begins so. The root element of XML is given as `<name>`.
pub fn refusal_by_content(start: &[u8], path: Option<&Path>) -> Option<FileError> {
    let begins = |signature: &&str| start.starts_with(signature.as_bytes());
    if let Some((format, ..)) = FORMATS.iter().find(|it| it.2.iter().any(begins)) {
        return Some(refusal(format));
    }
    let (_, what) = OTHER_FILES.iter().find(|(signature, _)| start.starts_with(signature))?;
    // Several formats are archives.
    let named = path.and_then(foreign_format);
    Some(named.map_or_else(|| unsupported(format!("it is {what}")), refusal))
}
