//! Model files of every format, behind one entry point.

use std::path::{Path, PathBuf};
#[cfg(feature = "roblox")]
use std::sync::OnceLock;

#[cfg(feature = "roblox")]
use bolt_hulls::HullFile;

use crate::file_error::{FileError, InFile, Result, check_limit, invalid_request};
use crate::format::InputFormat;
use crate::model::Model;
use crate::options::{ImportOptions, check_options};
use crate::parse::load::load;
use crate::parse::soup::Soup;
#[cfg(feature = "roblox")]
use crate::readers::roblox;
use crate::readers::{gltf, obj, ply, stl};

/// What a file holds: triangles, or the parts of a Roblox file.
#[derive(Clone, Debug)]
pub struct Imported {
    contents: Contents,
    format: InputFormat,
    sources: Vec<PathBuf>,
    notes: Vec<String>,
}

#[derive(Clone, Debug)]
enum Contents {
    Model(Model),
    /// Made into triangles only on request, since a place can be large and a part can be damaged.
    #[cfg(feature = "roblox")]
    Hulls {
        file: HullFile,
        options: Box<ImportOptions>,
        model: OnceLock<Result<Model>>,
    },
}

/// Reads an OBJ, STL, glTF, GLB or PLY model, or with the feature `roblox` a Roblox or hull file.
///
/// The content decides the format where it can, and the extension where it cannot. No other file
/// is opened but the buffers of a glTF file, and the network never is.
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
#[doc(alias("load", "gltf", "obj", "stl", "ply"))]
pub fn import(path: impl AsRef<Path>, options: &ImportOptions) -> Result<Imported, FileError> {
    let path = path.as_ref();
    load(path, "read it", options.limits().file_bytes(), 0)
        .and_then(|bytes| read(&bytes, Some(path), options))
        .map_err(|error| error.in_file(path))
}

/// As [`import`], for a file's content. A glTF file must then hold its own buffers.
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
    /// Of a Roblox file they are those of the chosen part, or else of every part where it stands,
    /// and the first call makes them. Terrain is taken only if there is nothing else.
    ///
    /// # Errors
    /// For a Roblox file, if a part is damaged, none has a shape, or they pass a limit.
    pub fn model(&self) -> Result<&Model, FileError> {
        match &self.contents {
            Contents::Model(model) => Ok(model),
            #[cfg(feature = "roblox")]
            Contents::Hulls { file, options, model } => {
                let made = model.get_or_init(|| model_of(file, options, &self.sources));
                made.as_ref().map_err(Clone::clone)
            }
        }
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
    pub fn into_model(self) -> Result<Model, FileError> {
        match self.contents {
            Contents::Model(model) => Ok(model),
            #[cfg(feature = "roblox")]
            Contents::Hulls { file, options, model } => {
                model.into_inner().unwrap_or_else(|| model_of(&file, &options, &self.sources))
            }
        }
    }

    /// The parts and their hulls as they are stored, if it is a Roblox or hull file.
    #[cfg(feature = "roblox")]
    pub fn hull_file(&self) -> Option<&HullFile> {
        match &self.contents {
            Contents::Model(_) => None,
            #[cfg(feature = "roblox")]
            Contents::Hulls { file, .. } => Some(file),
        }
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

    /// Every file that was read: the model, and then its buffers.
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
        match &self.contents {
            Contents::Model(_) => Vec::new(),
            Contents::Hulls { file, options, .. } => roblox::world_notes(file, options),
        }
    }
}

#[cfg(feature = "roblox")]
fn model_of(file: &HullFile, options: &ImportOptions, sources: &[PathBuf]) -> Result<Model> {
    roblox::read(file, options)
        .and_then(|soup| soup.into_model(options))
        .map_err(|error| error.in_file(sources.first().map(PathBuf::as_path)))
}

fn read(bytes: &[u8], path: Option<&Path>, options: &ImportOptions) -> Result<Imported> {
    check_options(options)?;
    let format = InputFormat::detect(bytes, path)?;
    let mut sources = Vec::from_iter(path.map(PathBuf::from));
    let mut soup = Soup::new(options.limits());
    soup.hold(bytes.len())?;
    match format {
        InputFormat::Obj => obj::read(bytes, &mut soup)?,
        InputFormat::Stl => stl::read(bytes, &mut soup)?,
        InputFormat::Ply => ply::read(bytes, &mut soup)?,
        InputFormat::Gltf => sources.extend(gltf::read(bytes, path, &mut soup)?),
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
            let notes = roblox::notes(&file, options);
            let contents =
                Contents::Hulls { file, options: options.clone().into(), model: OnceLock::new() };
            return Ok(Imported { contents, format, sources, notes });
        }
    }
    if let Some(part) = options.part().or(options.subtree()) {
        return Err(invalid_request(format!(
            "part {part:?} was asked for, but only Roblox files have parts, and this is {format}"
        )));
    }
    let notes = std::mem::take(&mut soup.notes);
    Ok(Imported { contents: Contents::Model(soup.into_model(options)?), format, sources, notes })
}
