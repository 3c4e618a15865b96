//! A robot's mesh files, each read once for each scale, and all within one set of limits.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bolt_hulls::internal::excerpt;

use super::finder::MeshFinder;
use super::{expanded, numbers};
use crate::file_error::{FileErrorKind, InFile, Result, check_limit, unsupported};
use crate::format::InputFormat;
use crate::imported::{self, Imported};
use crate::options::{Axis, ImportOptions, check_options};
use crate::parse::load::load;
use crate::parse::soup::Soup;
use crate::parse::xml::Element;

pub struct Meshes<'a> {
    finder: MeshFinder<'a>,
    by_file: HashMap<(PathBuf, [u64; 3]), Option<Arc<Imported>>>,
    pub by_element: BTreeMap<usize, Arc<Imported>>,
    file_bytes: usize,
    /// Those of every part, though parts share them.
    vertices_and_triangles: [usize; 2],
}

impl<'a> Meshes<'a> {
    pub fn new(finder: MeshFinder<'a>, file_bytes: usize) -> Self {
        let (by_file, by_element, vertices_and_triangles) = Default::default();
        Self { finder, by_file, by_element, file_bytes, vertices_and_triangles }
    }

    /// Exporters give a link that has no body an empty file, which is no mesh.
    pub fn load(&mut self, element: Element, soup: &mut Soup) -> Result<Option<Arc<Imported>>> {
        let (path, guess) = self.finder.find(&expanded(element, "filename")?)?;
        guess.inspect(|note| soup.note(note));
        // Some exporters write one factor for all three axes.
        let uniform = numbers(element, "scale", Some(1.0)).map(|[factor]| [factor; 3]);
        let scales = uniform.or_else(|_| numbers(element, "scale", None))?;
        let key = (path, scales.map(f64::to_bits));
        let name = key.0.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mesh = match self.by_file.get(&key) {
            Some(mesh) => mesh.clone(),
            None => {
                let options = ImportOptions::default().with_axis_scales(scales);
                check_options(&options)?;
                let mesh = match self.read(&key.0, options, soup) {
                    Err(error) if error.is_no_geometry() => None,
                    read => Some(Arc::new(read.map_err(|error| error.in_file(&*key.0))?)),
                };
                let notes = mesh.iter().flat_map(|mesh| mesh.notes());
                notes.for_each(|note| soup.note(&format!("{name}: {note}")));
                self.by_file.insert(key, mesh.clone());
                mesh
            }
        };
        let Some(mesh) = mesh else {
            soup.note(&format!("{} is empty, and was left out", excerpt(&name)));
            return Ok(None);
        };
        let (model, [vertices, triangles]) = (mesh.model()?, &mut self.vertices_and_triangles);
        *vertices += model.positions().len();
        *triangles += model.triangles().len();
        check_limit("vertices", soup.limits.vertices(), *vertices)?;
        check_limit("triangles", soup.limits.triangles(), *triangles)?;
        self.by_element.insert(element.range().start, mesh.clone());
        Ok(Some(mesh))
    }

    fn read(&mut self, path: &Path, options: ImportOptions, soup: &mut Soup) -> Result<Imported> {
        let limits = soup.limits;
        let bytes = load(path, "read it", limits.file_bytes(), self.file_bytes)?;
        self.file_bytes += bytes.len();
        if InputFormat::detect(&bytes, Some(path))? == InputFormat::Urdf {
            return Err(unsupported("it is a robot, and cannot be another's mesh"));
        }
        let room = limits.memory_bytes().saturating_sub(soup.memory());
        let options = options.with_limits(limits.clone().with_memory_bytes(room));
        let mesh = imported::read(&bytes, Some(path), &options).or_else(|error| {
            // The error names the limit that was set, and not what was left of it.
            if let FileErrorKind::LimitExceeded(excess) = error.kind()
                && excess.name == "memory_bytes"
            {
                soup.check_work(excess.value)?;
            }
            Err(error)
        })?;
        if let Some(axis) = mesh.up().filter(|&axis| axis != Axis::Z) {
            soup.note(&format!(
                "COLLADA meshes in which {axis:?} is up were not turned, as in ROS"
            ));
        }
        let model = mesh.model()?;
        // Its lists may have doubled.
        soup.hold(2 * (size_of_val(model.positions()) + size_of_val(model.triangles())))?;
        Ok(mesh)
    }
}
