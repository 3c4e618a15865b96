//! Decodes a mesh's hulls, and asks each kind of query about it.
//!
//!     cargo run --release -p bolt-examples --example quickstart [FILE]
//!
//! The file may be a Roblox model or place, a plugin export or a hull blob.

use std::error::Error;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use bolt::hulls::HullFile;
use bolt::prelude::*;

const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/arch.blth");

/// A place can hold thousands of meshes.
const MOST_MESHES: usize = 3;

fn main() -> ExitCode {
    let path = std::env::args_os().nth(1).map_or(PathBuf::from(FIXTURE), PathBuf::from);
    match run(path, &mut std::io::stdout()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(path: PathBuf, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let file = HullFile::open(&path)?;
    let (usable, unusable): (Vec<_>, Vec<_>) =
        file.parts().iter().partition(|part| part.hulls().is_ok());
    if usable.is_empty() {
        let reason = unusable.first().and_then(|part| part.hulls().err());
        return Err(reason.map_or(format!("{} holds no mesh", path.display()).into(), Into::into));
    }
    for part in usable.iter().take(MOST_MESHES) {
        let data = part.hulls()?;
        let mesh = Composite::from_hulls(data, part.size().unwrap_or(data.size()))?;
        writeln!(
            out,
            "{}: {} hulls at size {}",
            part.path(),
            mesh.children().len(),
            show(mesh.size())
        )?;
        ask_about(&mesh, out)?;
    }
    if usable.len() > MOST_MESHES {
        writeln!(out, "The file has {} more meshes with hulls.", usable.len() - MOST_MESHES)?;
    }
    Ok(())
}

fn ask_about(mesh: &Composite, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let (here, options) = (Pose::identity(), Options::default());
    let Some(highest) = mesh.children().iter().max_by(|a, b| top(a).total_cmp(&top(b))) else {
        return Ok(());
    };

    // A ball hangs over the mesh's highest hull, and falls.
    let size = mesh.bounds(&here).size();
    let ball = Sphere::new(size.max() / 16.0)?;
    let target = highest.pose() * highest.shape().interior_point();
    let start = Point::new(target.x, top(highest) + 4.0 * ball.radius(), target.z);
    let (above, fall) = (Pose::from(start), (target - start) * 2.0);

    writeln!(
        out,
        "  overlap    a ball of radius {:.3} at {}: {}",
        ball.radius(),
        show(start),
        query::overlap(&above, &ball, &here, mesh, &options)
    )?;
    let gap = query::distance(&above, &ball, &here, mesh, &options);
    writeln!(out, "  distance   {:.3} to hull {}", gap.distance, name(gap.child_b))?;
    if let Some(hit) = query::raycast(&Ray::new(start, fall), &here, mesh, &options) {
        writeln!(
            out,
            "  raycast    down hits hull {} after {:.3}, at {}",
            name(hit.child),
            hit.distance,
            show(hit.point)
        )?;
    }
    let Some(hit) = query::shapecast(&above, fall, &ball, &here, mesh, &options) else {
        return Ok(());
    };
    writeln!(
        out,
        "  shapecast  the ball falls {:.3}, onto hull {}",
        hit.distance,
        name(hit.child_b)
    )?;

    // It sinks in by a quarter of its radius.
    let sunk = Pose::from(start - Vector::y() * (hit.distance + 0.25 * ball.radius()));
    if let Some(contact) = query::contact(&sunk, &ball, &here, mesh, &options) {
        writeln!(
            out,
            "  contact    sunk in, it is {:.3} deep along {}",
            contact.depth,
            show(contact.normal)
        )?;
    }
    let mut hits = Vec::new();
    bolt::dispatch::mpr::mesh_primitive(&sunk, &ball, &here, mesh, 1e-4, &mut hits);
    for hit in hits.iter().take(3) {
        writeln!(out, "  mpr        hull {} is {:.3} deep", name(hit.child_b), hit.depth)?;
    }
    if let query::Depenetration::Move(push) =
        query::depenetration(&sunk, &ball, &here, mesh, size.max(), &options)
    {
        writeln!(out, "  freeing    it from all hulls takes {}", show(push))?;
    }
    Ok(())
}

fn top(child: &bolt::Child) -> f32 {
    child.shape().bounds(child.pose()).max().y
}

fn name(child: Option<bolt::ChildId>) -> String {
    child.map_or("none".into(), |child| child.to_string())
}

fn show(vector: impl Into<[f32; 3]>) -> String {
    let [x, y, z] = vector.into().map(|value| (value * 1e3).round() / 1e3 + 0.0);
    format!("({x}, {y}, {z})")
}
