//! The viewer's page.

use std::path::PathBuf;

use bolt::cook::{Axis, ImportOptions, Page, import};
use pyo3::prelude::*;

use super::{Fields, options, read_model};
use crate::arrays::read_hulls;
use crate::errors::{file_error, value_error};
use crate::keywords::Keywords;
use crate::watch::Watch;
use crate::{Object, threads};

/// A web page that shows hulls over a model, or a Roblox place. A notebook shows it in its cell.
#[pyclass(name = "Page", module = "bolt3d", frozen)]
pub struct PyPage(Page);

#[pymethods]
impl PyPage {
    /// Writes it as one file that works offline.
    fn write(&self, py: Python, path: PathBuf) -> PyResult<()> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        if extension != "html" && extension != "htm" {
            return Err(value_error(format!("path is {path:?}, but must end in .html")));
        }
        threads::build(py, || self.0.write(path))?.map_err(file_error)
    }

    /// The whole page.
    fn to_html(&self, py: Python) -> PyResult<String> {
        threads::build(py, || self.0.to_html())
    }

    /// What it leaves out, as sentences.
    #[getter]
    fn notes(&self) -> Vec<String> {
        self.0.notes().into()
    }

    /// In a frame, so that its styles and scripts leave the notebook's alone.
    fn _repr_html_(&self, py: Python) -> PyResult<String> {
        let page = py.import("html")?.call_method1("escape", (self.to_html(py)?,))?;
        let style = "width: 100%; height: 560px; border: 0";
        Ok(format!(
            r#"<iframe title="Bolt" sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>"#
        ))
    }

    fn __repr__(&self) -> &'static str {
        "Page(...)"
    }
}

/// Shows the model in `file` or else in `mesh`, with the hulls in `hull_file` and in `hulls`.
#[pyfunction]
pub fn view(
    file: Option<PathBuf>,
    mesh: Option<(Object, Object)>,
    hull_file: Option<PathBuf>,
    hulls: Option<&Object>,
    options: &Fields,
) -> PyResult<PyPage> {
    let py = options.py();
    let (options, inside) = Keywords::read(Some(options), |it| {
        let options =
            if file.is_some() { options::reading(it, Axis::Y)? } else { ImportOptions::default() };
        Ok((options, it.choice("inside", &options::INSIDES)?))
    })?;
    let model = mesh.map(|(vertices, faces)| read_model(&vertices, &faces)).transpose()?;
    let hulls = hulls.map(read_hulls).transpose()?;
    let build = move || {
        // Cooking has already scaled and turned the hulls.
        let unconverted = ImportOptions::default().with_limits(options.limits().clone());
        let hull_file = hull_file.map(|path| import(path, &unconverted)).transpose()?;
        let mut page = match (file.map(|path| import(path, &options)).transpose()?, hull_file) {
            (Some(file), Some(hulls)) => Page::from_files(&file, &hulls)?,
            (Some(file), None) | (None, Some(file)) => Page::from_file(&file)?,
            (None, None) => Page::new("Model"),
        };
        model.iter().for_each(|model| page.set_model(model));
        hulls.iter().for_each(|hulls| page.add_hulls("Hulls", hulls));
        inside.into_iter().for_each(|inside| page.set_inside(inside));
        Ok::<_, bolt::cook::FileError>(PyPage(page))
    };
    threads::run(py, &Watch::default(), move |_| build().map_err(file_error))
}
