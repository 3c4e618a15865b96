//! Model files of every format, behind one entry point.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

#[cfg(feature = "roblox")]
use bolt_hulls::HullFile;

use crate::appearance::Appearance;
use crate::file_error::{FileError, InFile, Result, check_limit, invalid_request};
use crate::format::InputFormat;
use crate::model::Model;
use crate::options::{Axis, ImportOptions, check_options};
use crate::parse::load::load;
use crate::parse::nearby::Nearby;
use crate::parse::soup::{Finished, Soup};
#[cfg(feature = "roblox")]
use crate::readers::roblox;
use crate::readers::{collada, gltf, obj, ply, stl, urdf};
use crate::robot::Robot;

/// What a file holds: triangles, a robot, or the parts of a Roblox file.
#[derive(Clone, Debug)]
pub struct Imported {
    parts: Option<Parts>,
    /// Parts are made into triangles only on request, since a place can be large and a part can be
    /// damaged.
    model: OnceLock<Result<Finished>>,
    options: Box<ImportOptions>,
    format: InputFormat,
    up: Option<Axis>,
    sources: Vec<PathBuf>,
    notes: Vec<String>,
}

#[derive(Clone, Debug)]
enum Parts {
    Robot(Robot),
    #[cfg(feature = "roblox")]
    Hulls(HullFile),
}

/// Reads an OBJ, STL, glTF, GLB, PLY or COLLADA model or a URDF robot, or with the feature `roblox`
/// a Roblox or hull file.
///
/// The content decides the format where it can, and the extension where it cannot. No other file
/// is opened but the buffers of a glTF file and the meshes of a robot, and the network never is.
///
/// ```no_run
/// use bolt::import::{ImportOptions, import};
///
/// let file = import("bracket.stl", &ImportOptions::default().with_scale(0.001))?;
/// println!("{} triangles", file.model()?.triangles().len());
/// # Ok::<(), bolt::import::FileError>(())
/// ```
///
/// # Errors
/// If the file is unreadable, foreign, damaged, past a limit or without triangles.
#[doc(alias("load", "gltf", "obj", "stl", "ply", "collada", "dae", "urdf"))]
pub fn import(path: impl AsRef<Path>, options: &ImportOptions) -> Result<Imported, FileError> {
    let path = path.as_ref();
    load(path, "read it", options.limits().file_bytes(), 0)
        .and_then(|bytes| read(&bytes, Some(path), options))
        .map_err(|error| error.in_file(path))
}

/// As [`import`], for a file's content. A glTF file must then hold its own buffers, and a robot can
/// have no mesh.
///
/// ```
/// use bolt::import::{ImportOptions, import_bytes};
///
/// let square = b"v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nf 1 2 3 4\n";
/// assert_eq!(import_bytes(square, &ImportOptions::default())?.model()?.area(), 4.0);
/// # Ok::<(), bolt::import::FileError>(())
/// ```
///
/// # Errors
/// As for [`import`].
pub fn import_bytes(bytes: &[u8], options: &ImportOptions) -> Result<Imported, FileError> {
    check_limit("file_bytes", options.limits().file_bytes(), bytes.len())?;
    read(bytes, None, options)
}

impl Imported {
    /// The triangles, scaled and turned as the options said.
    ///
    /// Of a robot they are those of every link, with each joint at zero.
    ///
    /// Of a Roblox file they are those of the chosen part, or else of every part where it stands,
    /// and the first call makes them. Terrain is taken only if there is nothing else.
    ///
    /// # Errors
    /// For a robot or a Roblox file, if a part is damaged, none has a shape, or they pass a limit.
    pub fn model(&self) -> Result<&Model, FileError> {
        Ok(&self.finished()?.model)
    }

    /// The [model](Self::model), to keep.
    ///
    /// ```
    /// use bolt::import::{ImportOptions, import_bytes};
    ///
    /// let sail = b"v 0 0 0\nv 2 0 0\nv 0 2 0\nf 1 2 3\n";
    /// let model = import_bytes(sail, &ImportOptions::default())?.into_model()?;
    /// assert_eq!(model.triangles(), [[0, 1, 2]]);
    /// # Ok::<(), bolt::import::FileError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Imported::model`].
    pub fn into_model(mut self) -> Result<Model, FileError> {
        Ok(self.model.take().unwrap_or_else(|| self.join_parts())?.model)
    }

    /// Where the [model](Self::model)'s origin lies, in the scaled and turned coordinates of the file.
    /// It is zero without [`ImportOptions::with_centering`].
    ///
    /// ```
    /// use bolt::import::{ImportOptions, import_bytes};
    ///
    /// let far = b"v 5000000 0 0\nv 5000000.02 0 0\nv 5000000 2 0\nf 1 2 3\n";
    /// let file = import_bytes(far, &ImportOptions::default().with_centering(true))?;
    /// assert_eq!(file.model()?.bounds().size().x, 0.02);
    /// assert!((file.offset()[0] - 5000000.01).abs() < 1e-6);
    /// # Ok::<(), bolt::import::FileError>(())
    /// ```
    pub fn offset(&self) -> [f64; 3] {
        let centered = self.options.is_centered().then(|| self.finished().ok());
        centered.flatten().map_or([0.0; 3], |finished| finished.offset)
    }

    /// The axis that the file itself states to be up. Only COLLADA does.
    pub fn up(&self) -> Option<Axis> {
        self.up
    }

    /// The links, neither scaled nor turned, if it is a robot.
    pub fn robot(&self) -> Option<&Robot> {
        if let Some(Parts::Robot(robot)) = &self.parts { Some(robot) } else { None }
    }

    /// The parts and their hulls as they are stored, if it is a Roblox or hull file.
    #[cfg(feature = "roblox")]
    pub fn hull_file(&self) -> Option<&HullFile> {
        if let Some(Parts::Hulls(file)) = &self.parts { Some(file) } else { None }
    }

    /// Makes sure that no part of a Roblox file's world is missing because it is damaged.
    ///
    /// # Errors
    /// The first such part's.
    #[cfg(feature = "roblox")]
    pub fn check_parts(&self) -> Result<(), FileError> {
        self.hull_file().map_or(Ok(()), roblox::check_parts)
    }

    /// The format that the file turned out to have.
    pub fn format(&self) -> InputFormat {
        self.format
    }

    /// Every file that was read: the model, and then those that it names.
    pub fn sources(&self) -> &[PathBuf] {
        &self.sources
    }

    /// What the [model](Self::model) leaves out of the file, as sentences for the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// As [`Imported::notes`], for a caller who takes the [file](Self::hull_file)'s records, terrain
    /// among them, and not its model.
    #[cfg(feature = "roblox")]
    pub fn record_notes(&self) -> Vec<String> {
        self.hull_file().map_or_else(Vec::new, |file| roblox::world_notes(file, &self.options))
    }

    fn finished(&self) -> Result<&Finished> {
        self.model.get_or_init(|| self.join_parts()).as_ref().map_err(Clone::clone)
    }

    fn join_parts(&self) -> Result<Finished> {
        let mut soup = Soup::new(&self.options);
        let added = match &self.parts {
            Some(Parts::Robot(robot)) => robot.add_at_zero_pose(&mut soup),
            #[cfg(feature = "roblox")]
            Some(Parts::Hulls(file)) => roblox::read(file, &self.options, &mut soup),
            None => Ok(()),
        };
        let finished = added.and_then(|()| soup.finish(&self.options));
        finished.map_err(|error| error.in_file(self.sources.first().map(PathBuf::as_path)))
    }
}

/// What the model looks like, if the options asked for that.
pub fn appearance_of(imported: &Imported) -> Result<&Appearance> {
    Ok(&imported.finished()?.appearance)
}

pub(crate) fn read(bytes: &[u8], path: Option<&Path>, options: &ImportOptions) -> Result<Imported> {
    check_options(options)?;
    let format = InputFormat::detect(bytes, path)?;
    if let Some(part) =
        options.part().or(options.subtree()).filter(|_| format != InputFormat::Roblox)
    {
        return Err(invalid_request(format!(
            "part {part:?} was asked for, but only Roblox files have parts, and this is {format}"
        )));
    }
    let nearby = Nearby::new(path, bytes.len(), options.limits().file_bytes());
    let (mut soup, mut parts) = (Soup::new(options), None);
    soup.hold(bytes.len())?;
    match format {
        InputFormat::Obj => obj::read(bytes, &nearby, &mut soup)?,
        InputFormat::Stl => stl::read(bytes, &mut soup)?,
        InputFormat::Ply => ply::read(bytes, &nearby, &mut soup)?,
        InputFormat::Gltf => gltf::read(bytes, &nearby, &mut soup)?,
        InputFormat::Collada => collada::read(bytes, &nearby, &mut soup)?,
        InputFormat::Urdf => {
            let robot = urdf::read(bytes, path, options, &mut soup)?;
            nearby.files.borrow_mut().extend(robot.mesh_files());
            parts = Some(Parts::Robot(robot));
        }
        #[cfg(not(feature = "roblox"))]
        InputFormat::Roblox => {
            let reason = "it is a Roblox or hull file, which needs Bolt's feature `roblox`";
            return Err(crate::file_error::unsupported(reason));
        }
        #[cfg(feature = "roblox")]
        InputFormat::Roblox => {
            let file = match path {
                Some(path) => bolt_hulls::internal::read_loaded(path, bytes, options.limits())?,
                None => HullFile::from_bytes_with(bytes, options.limits())?,
            };
            let file = roblox::select(file, options)?;
            soup.notes = roblox::notes(&file, options);
            parts = Some(Parts::Hulls(file));
        }
    }
    let up = soup.up;
    let (notes, model) = if parts.is_some() {
        (soup.notes, OnceLock::new())
    } else {
        let mut finished = soup.finish(options)?;
        (std::mem::take(&mut finished.notes), Ok(finished).into())
    };
    let sources = path.map(PathBuf::from).into_iter().chain(nearby.files.take()).collect();
    Ok(Imported { parts, model, options: options.clone().into(), format, up, sources, notes })
}
