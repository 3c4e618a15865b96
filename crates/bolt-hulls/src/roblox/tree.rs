//! Instances as both containers yield them.

use std::rc::Rc;
use std::sync::Arc;

use bolt_core::internal::check_size;
use bolt_core::{Material, PartProperties, Vector};

use super::cframe::CFrame;
use super::class::{Property, Role};
use super::defaults;
use crate::Result;
use crate::error::invalid_property;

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
    /// Every part has these, so that sound values are kept out of the list, which costs more.
    flags: [Option<bool>; FLAGS.len()],
    material: Option<u32>,
}

const FLAGS: [Property; 4] =
    [Property::Anchored, Property::CanCollide, Property::CanQuery, Property::CanTouch];

impl Instance {
    pub fn new(class: Arc<str>) -> Self {
        let (children, properties, flags, material) = Default::default();
        Self { role: Role::of(&class), class, children, properties, flags, material }
    }

    pub fn child_indices(&self) -> &[usize] {
        &self.children
    }

    /// Returns whether the value takes memory of its own.
    pub fn set(&mut self, property: Property, mut value: Result<Value>) -> bool {
        if self.has(property) {
            self.properties.retain(|(known, _)| *known != property);
            value = Err(invalid_property(property.label(), "is given twice"));
        }
        let count = self.properties.len();
        match (FLAGS.iter().position(|&flag| flag == property), value) {
            (Some(flag), Ok(Value::Bool(value))) => self.flags[flag] = Some(value),
            (_, Ok(Value::Token(value))) if property == Property::Material => {
                self.material = Some(value)
            }
            (_, value) => self.properties.push((property, value)),
        }
        self.properties.len() > count
    }

    pub fn has(&self, property: Property) -> bool {
        self.properties.iter().any(|(known, _)| *known == property)
            || FLAGS
                .iter()
                .zip(self.flags)
                .any(|(&flag, value)| flag == property && value.is_some())
            || property == Property::Material && self.material.is_some()
    }

    /// The length of its class and of its own strings, which may be copied as text.
    pub fn text_length(&self) -> usize {
        let own = self.properties.iter().filter(|(property, _)| property.is_text());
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
        let pick = |value: &Value| if let Value::Vector(it) = value { Some(*it) } else { None };
        let size =
            self.get(property, pick)?.unwrap_or_else(|| defaults::size(&self.class, property));
        Ok(check_size(property.label(), size)?)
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

    pub fn part_properties(&self) -> Result<PartProperties> {
        let mut part = defaults::properties(&self.class);
        // Whichever of them is in the list is damaged.
        for property in FLAGS.into_iter().chain([Property::Material]) {
            self.get(property, |_| None::<()>)?;
        }
        let flags =
            [&mut part.anchored, &mut part.can_collide, &mut part.can_query, &mut part.can_touch];
        for (flag, value) in flags.into_iter().zip(self.flags) {
            *flag = value.unwrap_or(*flag);
        }
        if let Some(value) = self.material {
            let unknown =
                || invalid_property("Material", format!("is {value}, which is no material"));
            part.material = Material::from_value(value).ok_or_else(unknown)?;
        }
        Ok(part)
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
