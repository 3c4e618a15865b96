//! The elements that others refer to.

use std::borrow::Cow;
use std::collections::HashMap;

use bolt_hulls::internal::excerpt;
use percent_encoding::percent_decode_str;

use crate::file_error::{Result, unsupported};
use crate::parse::xml::Element;

pub struct Document<'a> {
    pub root: Element<'a>,
    /// By name and id, since exporters give one id to a node and to its geometry.
    ids: HashMap<(&'a str, Cow<'a, str>), Element<'a>>,
}

impl<'a> Document<'a> {
    pub fn new(root: Element<'a>) -> Result<Self> {
        if root.name() != "COLLADA" {
            return Err(root.fault(format!("its root is {}, not COLLADA", excerpt(root.name()))));
        }
        let mut ids = HashMap::new();
        for element in root.descendants() {
            if let Some(id) = element.attribute("id") {
                ids.entry((element.name(), id)).or_insert(element);
            }
        }
        Ok(Self { root, ids })
    }

    /// The element of this name that a URI stands for. Exporters leave out its `#`, or its escapes.
    pub fn get(&self, name: &'static str, uri: &str) -> Option<Element<'a>> {
        let id = uri.trim().trim_start_matches('#');
        let find = |id: &str| self.ids.get(&(name, id.to_owned().into())).copied();
        find(id).or_else(|| find(&percent_decode_str(id).decode_utf8_lossy()))
    }

    /// The element of this name that an attribute refers to.
    pub fn follow(
        &self,
        from: Element,
        attribute: &str,
        name: &'static str,
    ) -> Result<Element<'a>> {
        let uri = from.required(attribute)?;
        self.get(name, &uri).ok_or_else(|| {
            let shown = excerpt(&uri);
            match uri.find('#') {
                Some(1..) => from.locate(unsupported(format!(
                    "the {name} {shown} is in another file; export the model as one"
                ))),
                _ => from.fault(format!("it uses the {name} {shown}, but has none of that id")),
            }
        })
    }
}

/// The child `<input>` that has this meaning.
pub fn input<'a>(parent: Element<'a>, semantic: &str) -> Option<Element<'a>> {
    parent.all("input").find(|it| it.attribute("semantic").is_some_and(|it| it == semantic))
}

pub fn required_input<'a>(parent: Element<'a>, semantic: &str) -> Result<Element<'a>> {
    let missing = || parent.fault(format!("<{}> has no input {semantic}", parent.name()));
    input(parent, semantic).ok_or_else(missing)
}

/// An attribute that is a count or an offset.
pub fn count(element: Element, attribute: &str) -> Result<Option<usize>> {
    let parse = |text: Cow<str>| {
        let wrong = |_| element.fault(format!("the {attribute} {} is not a count", excerpt(&text)));
        text.trim().parse::<u32>().map(|it| it as usize).map_err(wrong)
    };
    element.attribute(attribute).map(parse).transpose()
}

/// How many indices stand for one corner: one for each offset that an input has.
pub fn stride(parent: Element) -> Result<usize> {
    parent.all("input").try_fold(1, |most: usize, input| {
        Ok(most.max(count(input, "offset")?.unwrap_or(0).saturating_add(1)))
    })
}
