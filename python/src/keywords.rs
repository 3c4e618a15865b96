//! Options that arrive as `**keywords`.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::Object;
use crate::errors::{naming, value_error};

/// Keywords that are read one by one. One that is `None` counts as not given.
pub struct Keywords<'a, 'py> {
    given: Option<&'a Bound<'py, PyDict>>,
    known: Vec<&'static str>,
}

impl<'a, 'py> Keywords<'a, 'py> {
    /// Lets `read` take what it knows, and refuses any other keyword.
    pub fn read<T>(
        given: Option<&'a Bound<'py, PyDict>>,
        read: impl FnOnce(&mut Self) -> PyResult<T>,
    ) -> PyResult<T> {
        let mut keywords = Self { given, known: Vec::new() };
        let value = read(&mut keywords)?;
        for (name, _) in given.into_iter().flatten() {
            if !keywords.known.contains(&name.extract()?) {
                let known = keywords.known.join(", ");
                return Err(PyTypeError::new_err(format!(
                    "unexpected keyword argument '{name}'; the options are {known}"
                )));
            }
        }
        Ok(value)
    }

    pub fn object(&mut self, name: &'static str) -> PyResult<Option<Object<'py>>> {
        let Some(given) = self.given else { return Ok(None) };
        self.known.push(name);
        Ok(given.get_item(name)?.filter(|value| !value.is_none()))
    }

    pub fn get<T: FromPyObjectOwned<'py>>(&mut self, name: &'static str) -> PyResult<Option<T>> {
        self.object(name)?.map(|value| extract(name, &value)).transpose()
    }

    /// `options`, changed by `with` if the keyword is given.
    pub fn apply<O, T: FromPyObjectOwned<'py>>(
        &mut self,
        name: &'static str,
        options: O,
        with: impl FnOnce(O, T) -> O,
    ) -> PyResult<O> {
        Ok(match self.get(name)? {
            Some(value) => with(options, value),
            None => options,
        })
    }

    pub fn choice<T: Copy>(
        &mut self,
        name: &'static str,
        choices: &[(&str, T)],
    ) -> PyResult<Option<T>> {
        self.get::<String>(name)?.map(|word| choose(name, &word, choices)).transpose()
    }
}

pub fn extract<'py, T: FromPyObjectOwned<'py>>(name: &str, value: &Object<'py>) -> PyResult<T> {
    value.extract::<T>().map_err(|error| naming(value.py(), name, error.into()))
}

pub fn choose<T: Copy>(name: &str, word: &str, choices: &[(&str, T)]) -> PyResult<T> {
    choices.iter().find(|choice| choice.0 == word).map(|choice| choice.1).ok_or_else(|| {
        let words: Vec<_> = choices.iter().map(|choice| choice.0).collect();
        value_error(format!("{name} is {word:?}, but must be one of {}", words.join(", ")))
    })
}

/// Refuses two keywords that say the same thing in different ways.
pub fn exclusive(names: [&str; 2], are_given: [bool; 2]) -> PyResult<()> {
    if are_given == [true; 2] {
        return Err(value_error(format!("give {} or {}, but not both", names[0], names[1])));
    }
    Ok(())
}
