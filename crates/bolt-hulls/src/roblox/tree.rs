//! Instances as both containers yield them.

use std::rc::Rc;
use std::sync::Arc;

use bolt_core::Vector;
use bolt_core::internal::check_size;

use super::cframe::CFrame;
use super::class::{Property, Role};
use crate::error::invalid_property;
use crate::{ErrorKind, Result};

/// A file's instances, with children in file order.
#[derive(Default)]
pub(super) struct Tree {
    pub instances: Vec<Instance>,
    pub roots: Vec<usize>,
}

impl Tree {
    pub fn attach(&mut self, child: usize, parent: Option<usize>) {
        parent.map_or(&mut self.roots, |parent| &mut self.instances[parent].children).push(child);
    }

    pub fn children(&self, parent: &Instance) -> impl Iterator<Item = &Instance> {
        parent.children.iter().map(|&child| &self.instances[child])
    }
}

#[derive(Clone)]
pub(super) enum Value {
    Bytes(Rc<[u8]>),
    Bool(bool),
    Token(u32),
    Vector(Vector),
    CFrame(Box<CFrame>),
}

/// A value that could not be read is kept as its error, which only those who need it meet.
pub(super) struct Instance {
    pub class: Arc<str>,
    pub role: Role,
    children: Vec<usize>,
    properties: Vec<(Property, Result<Value>)>,
}

impl Instance {
    pub fn new(class: Arc<str>) -> Self {
        Self { role: Role::of(&class), class, children: Vec::new(), properties: Vec::new() }
    }

    pub fn child_indices(&self) -> &[usize] {
        &self.children
    }

    pub fn set(&mut self, property: Property, value: Result<Value>) {
        match self.properties.iter_mut().find(|(known, _)| *known == property) {
            Some((_, old)) => *old = Err(invalid_property(property.label(), "is given twice")),
            None => self.properties.push((property, value)),
        }
    }

    pub fn has(&self, property: Property) -> bool {
        self.properties.iter().any(|(known, _)| *known == property)
    }

    /// The length of its class and of its own strings, which may be copied as text.
    pub fn text_length(&self) -> usize {
        let own = self.properties.iter().filter(|(property, _)| !property.may_be_shared());
        let strings = own.filter_map(|(property, _)| self.bytes(*property).ok().flatten());
        self.class.len() + strings.map(<[u8]>::len).sum::<usize>()
    }

    /// An instance without a name has its class's, as in Roblox.
    pub fn name(&self) -> Result<String> {
        Ok(match self.bytes(Property::Name)? {
            Some(bytes) => String::from_utf8_lossy(bytes).into_owned(),
            None => self.class.to_string(),
        })
    }

    pub fn bytes(&self, property: Property) -> Result<Option<&[u8]>> {
        self.get(
            property,
            |value| if let Value::Bytes(bytes) = value { Some(&**bytes) } else { None },
        )
    }

    pub fn size(&self, property: Property) -> Result<Vector> {
        let name = property.label();
        let pick = |value: &Value| if let Value::Vector(it) = value { Some(*it) } else { None };
        let size = self.get(property, pick)?.ok_or(ErrorKind::MissingProperty { name })?;
        Ok(check_size(name, size)?)
    }

    pub fn frame(&self) -> Result<Option<&CFrame>> {
        self.get(
            Property::CFrame,
            |value| if let Value::CFrame(it) = value { Some(&**it) } else { None },
        )
    }

    pub fn shape(&self) -> Result<Option<u32>> {
        self.get(
            Property::Shape,
            |value| if let Value::Token(it) = value { Some(*it) } else { None },
        )
    }

    pub fn can_collide(&self) -> Result<bool> {
        let pick = |value: &Value| if let Value::Bool(it) = value { Some(*it) } else { None };
        Ok(self.get(Property::CanCollide, pick)?.unwrap_or(true))
    }

    fn get<'a, T>(
        &'a self,
        property: Property,
        pick: impl Fn(&'a Value) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some((_, value)) = self.properties.iter().find(|(known, _)| *known == property) else {
            return Ok(None);
        };
        let picked = pick(value.as_ref().map_err(Clone::clone)?);
        picked.map(Some).ok_or_else(|| invalid_property(property.label(), "has the wrong type"))
    }
}
