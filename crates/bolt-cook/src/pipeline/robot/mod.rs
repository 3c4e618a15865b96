//! Cooks a whole robot: every mesh that collides, and nothing else.

mod meshes;
mod shapes;
mod visuals;

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use bolt_import::internal::{InFile, Result, Tree, description_of, diagonal, invalid_request};
use bolt_import::{FileError, Robot, import};
use meshes::Mesh;
pub use shapes::{LinkShape, link_shapes, link_shapes_with_progress};

use super::job::Job;
use super::options::{CookOptions, Mode};
use crate::export::{Files, Name, OutputFormat, Rewrite, distinct_names};
use crate::write::ProtectedFiles;

/// What cooking a robot gave.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RobotReport {
    /// The files that were written: the robot, and then its meshes and textures.
    pub files: Vec<PathBuf>,
    /// The number of its links.
    pub links: usize,
    /// Each mesh that was cooked, once for each scale that it has.
    pub meshes: Vec<CookedMesh>,
    /// The time from reading to writing.
    pub time: Duration,
    /// What the user should know, as sentences.
    pub notes: Vec<String>,
}

/// One mesh in a [`RobotReport`]. Lengths are in the robot's units.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CookedMesh {
    /// Its file.
    pub source: PathBuf,
    /// The links that have it.
    pub links: Vec<String>,
    /// The number of hulls, which is 0 for a triangle mesh.
    pub hulls: usize,
    /// The vertices of the whole collider.
    pub vertices: usize,
    /// The furthest that the collider stands out from the mesh.
    pub error: f32,
    /// The diagonal of the mesh's bounds, of which the tolerance is a share.
    pub diagonal: f32,
}

/// Cooks the collision meshes of the URDF robot in `input`, or a link's visuals if it has no collision
/// element, and writes it as URDF with its joints, inertias and all else as they were.
///
/// The hulls and copies of the visual meshes go in a folder beside `output`, so that the two stand
/// alone. They are written whole or not at all. The meshes are cooked on rayon's current pool, and
/// `progress` gets the share of the work that is done, and can stop it.
///
/// ```no_run
/// use bolt::cook::{CookOptions, cook_robot};
///
/// let go_on = |_| std::ops::ControlFlow::Continue(());
/// let report = cook_robot("ur5.urdf", "cooked/ur5.urdf", &CookOptions::default(), go_on)?;
/// println!("{} meshes on {} links", report.meshes.len(), report.links);
/// # Ok::<(), bolt::cook::FileError>(())
/// ```
///
/// # Errors
/// If the options would change its size or its masses, a mesh is missing, a file cannot be read or
/// written, or `progress` breaks.
pub fn cook_robot(
    input: impl AsRef<Path>,
    output: impl AsRef<Path>,
    options: &CookOptions,
    progress: impl Fn(f32) -> ControlFlow<()> + Sync,
) -> Result<RobotReport, FileError> {
    let (input, output, format) = (input.as_ref(), output.as_ref(), OutputFormat::Urdf);
    if OutputFormat::from_path(output)? != format {
        return Err(invalid_request("a robot keeps its joints only in a .urdf").in_file(output));
    }
    options.check(format)?;
    let job = Job { input, output, format, options, others: &ProtectedFiles::default() };
    cook(&job, progress).map_err(|error| error.in_file(input))
}

fn check(options: &CookOptions) -> Result<()> {
    let (import, default) = (options.import(), CookOptions::default());
    let is_scaled = import.scale() != 1.0 || import.axis_scales() != [1.0; 3];
    let reason = if is_scaled || import.up().is_some() || import.is_centered() {
        "a robot's joints place its meshes, so it cannot be scaled, turned or centered"
    } else if options.weight() != default.weight() || options.inertia().is_some() {
        "a robot keeps its own inertias, so it takes no mass, density or inertia"
    } else {
        return Ok(());
    };
    Err(invalid_request(reason))
}

fn cook(job: &Job, progress: impl Fn(f32) -> ControlFlow<()> + Sync) -> Result<RobotReport> {
    let (start, options) = (Instant::now(), job.options);
    check(options)?;
    let imported = import(job.input, options.import())?;
    let not_a_robot = || invalid_request(format!("it is {}, not a robot", imported.format()));
    let robot = imported.robot().ok_or_else(not_a_robot)?;
    let (description, mut notes) = (description_of(robot), imported.notes().to_vec());
    let tree = Tree::new(&description.text)?;
    let mut rewrite = Rewrite::new(&description.text, tree.root());

    // What can fail at once goes before the cooking, which takes long.
    let visuals = visuals::copy(tree.root(), job, &mut rewrite, &mut notes)?;
    let inputs = ProtectedFiles::new(imported.sources().iter().chain(&visuals.sources));
    inputs.check(job.output)?;
    let meshes = meshes::cook(robot, options, job.format, progress)?;
    notes.extend(meshes.iter().flat_map(|mesh| mesh.notes(options)));

    let mut files = replace_meshes(robot, &meshes, job, &mut rewrite);
    files.extend(visuals.files);
    if let Some(name) = options.name() {
        rewrite.change(tree.root(), &[("name", Some(Name::new(name).text()))]);
    }
    if options.is_fixed() && robot.links().iter().all(|link| link.name != "world") {
        tree.root().all("link").nth(description.root).inspect(|&root| rewrite.anchor(root));
    }
    let files = job.write(Files { main: rewrite.finish().into(), meshes: files }, &inputs)?;
    let meshes = meshes.iter().map(CookedMesh::of).collect();
    Ok(RobotReport { files, links: robot.links().len(), meshes, time: start.elapsed(), notes })
}

/// Returns the name and content of each new mesh.
fn replace_meshes(
    robot: &Robot,
    meshes: &[Mesh],
    job: &Job,
    rewrite: &mut Rewrite,
) -> Vec<(String, Vec<u8>)> {
    // MuJoCo names a mesh after its file, so a file at two scales needs two names.
    let paths = Vec::from_iter(meshes.iter().map(|mesh| {
        let stem = Name::of(mesh.path());
        Path::new(&mesh.links[0].replace('/', "_")).join(format!("{}.mesh", stem.text()))
    }));
    let names = distinct_names(&Vec::from_iter(paths.iter().map(PathBuf::as_path)));
    let (folder, mut files, mut uris) = (job.mesh_folder(), Vec::new(), HashMap::new());
    for (mesh, name) in meshes.iter().zip(names) {
        let own = mesh.collider().files(&folder.named(&name));
        uris.insert(mesh.key(), Vec::from_iter(own.iter().map(|(name, _)| folder.uri(name))));
        files.extend(own);
    }
    let (by_place, is_convex) =
        (&description_of(robot).meshes, job.options.mode() != Mode::TriMesh);
    // An empty mesh has none.
    rewrite.cook_links(is_convex, |place| {
        by_place.get(&place).map_or(&[], |it| &uris[&meshes::key(it)])
    });
    files
}

impl CookedMesh {
    fn of(mesh: &Mesh) -> Self {
        let (sizes, cooked) = (mesh.collider().sizes(), mesh.cooked());
        Self {
            source: mesh.path().into(),
            links: mesh.links.iter().map(|&link| link.into()).collect(),
            hulls: cooked.map_or(0, |_| sizes.len()),
            vertices: sizes.iter().map(|[vertices, _]| vertices).sum(),
            error: cooked.map_or(0.0, |cooked| cooked.error),
            diagonal: diagonal(mesh.model) as f32,
        }
    }
}
