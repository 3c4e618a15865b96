//! The XML container of `.rbxmx` and `.rbxlx` files.

use std::collections::HashMap;
use std::rc::Rc;
use std::str::FromStr;

use base64::prelude::{BASE64_STANDARD, Engine};
use bolt_core::Vector;
use bolt_core::nalgebra::Matrix3;

use super::cframe::CFrame;
use super::class::Property;
use super::tree::{Instance, Tree, Value};
use super::xml_events::Elements;
use crate::error::invalid_property;
use crate::quota::{Allowance, Quota};
use crate::text::{Text, excerpt};
use crate::{ErrorKind, Result, cost};

pub(super) const VERSION: u32 = 4;
/// The children of a `CoordinateFrame`. A `Vector3` has the first three.
const FIELDS: [&str; 12] =
    ["X", "Y", "Z", "R00", "R01", "R02", "R10", "R11", "R12", "R20", "R21", "R22"];

/// A value, or what is wrong with it. Unlike broken markup, that does not stop the reading.
type Parsed<T = Value> = std::result::Result<T, String>;

pub(super) fn read(text: &Text<'_>, quota: &mut Quota) -> Result<Tree> {
    let mut reader = Reader {
        elements: Elements::new(&text.content, quota.nesting, &mut quota.memory)?,
        is_lossy: text.is_lossy,
        tree: Tree::default(),
        shared_strings: HashMap::new(),
        shared_uses: Vec::new(),
    };
    reader.open_root()?;
    reader.read_items(&mut quota.instances)?;
    if reader.elements.next_child()?.is_some() {
        return Err(reader.elements.fault("a second document follows </roblox>"));
    }
    Ok(reader.finish())
}

struct Reader<'a> {
    elements: Elements<'a>,
    is_lossy: bool,
    tree: Tree,
    shared_strings: HashMap<String, Parsed>,
    /// Shared strings come last in a file, so their uses wait for them.
    shared_uses: Vec<(usize, Property, String)>,
}

impl Reader<'_> {
    fn open_root(&mut self) -> Result<()> {
        let root = self.elements.next_child()?;
        let root = root.ok_or_else(|| self.elements.fault("there is no element"))?;
        if root.name().0 != "roblox" {
            let found = format!("its root element is {}", excerpt(root.name().0));
            return Err(ErrorKind::UnknownFormat { expected: "a Roblox file", found }.into());
        }
        match number(&self.elements.attribute(&root, "version")?) {
            Ok(VERSION) => Ok(()),
            Ok(version) => {
                Err(ErrorKind::UnsupportedVersion { format: "Roblox XML", version }.into())
            }
            Err(detail) => Err(self.elements.fault(format!("the version {detail}"))),
        }
    }

    fn read_items(&mut self, instances: &mut Allowance) -> Result<()> {
        let mut open_items = Vec::new();
        loop {
            let Some(element) = self.elements.next_child()? else {
                if open_items.pop().is_none() {
                    return Ok(());
                }
                continue;
            };
            match (element.name().0, open_items.last().copied()) {
                ("Item", parent) => {
                    instances.spend(1)?;
                    let index = self.tree.instances.len();
                    let class = self.elements.attribute(&element, "class")?;
                    self.elements.memory.spend(cost::INSTANCE + class.len())?;
                    self.tree.instances.push(Instance::new(class.into()));
                    self.tree.attach(index, parent);
                    open_items.push(index);
                }
                ("Properties", Some(index)) => self.read_properties(index)?,
                ("SharedStrings", _) => self.read_shared_strings()?,
                _ => self.elements.skip()?,
            }
        }
    }

    fn read_properties(&mut self, index: usize) -> Result<()> {
        while let Some(element) = self.elements.next_child()? {
            let name = self.elements.attribute(&element, "name")?;
            match (self.tree.instances[index].role.property(name.as_bytes()), element.name().0) {
                (None, _) => self.elements.skip()?,
                (Some(property), "SharedString") if property.may_be_shared() => {
                    self.elements.memory.spend(2 * cost::PROPERTY + cost::ERROR)?;
                    self.shared_uses.push((index, property, self.elements.text()?));
                }
                (Some(property), tag) => {
                    let value = self.read_value(property, tag)?;
                    let instance = &mut self.tree.instances[index];
                    let errors = usize::from(value.is_err() || instance.has(property));
                    if set(instance, property, value) {
                        self.elements.memory.spend(cost::PROPERTY + errors * cost::ERROR)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn read_value(&mut self, property: Property, tag: &str) -> Result<Parsed> {
        match tag {
            "Vector3" => return Ok(self.read_fields::<3>()?.map(|it| Value::Vector(it.into()))),
            "CoordinateFrame" => return Ok(self.read_fields()?.map(frame)),
            _ => {}
        }
        let text = self.elements.text()?;
        if property == Property::Name && self.is_lossy && text.contains(char::REPLACEMENT_CHARACTER)
        {
            let detail =
                format!("the name {} is not UTF-8: save the file as UTF-8", excerpt(&text));
            return Err(self.elements.fault(detail));
        }
        Ok(match tag {
            "string" | "ProtectedString" => Ok(Value::Bytes(text.as_bytes().into())),
            "BinaryString" => binary(text),
            "token" => number(&text).map(Value::Token),
            "bool" => (text.trim().to_ascii_lowercase().parse().map(Value::Bool))
                .map_err(|_| format!("is {}, not true or false", excerpt(&text))),
            _ => Err(format!("has the type {}", excerpt(tag))),
        })
    }

    /// The first `N` of [`FIELDS`], given in any order.
    fn read_fields<const N: usize>(&mut self) -> Result<Parsed<[f32; N]>> {
        let mut fields: [Option<Parsed<f32>>; N] = [const { None }; N];
        while let Some(element) = self.elements.next_child()? {
            let text = self.elements.text()?;
            if let Some(at) = FIELDS[..N].iter().position(|&name| name == element.name().0) {
                let is_first = fields[at].is_none();
                fields[at] =
                    Some(if is_first { number(&text) } else { Err("is given twice".into()) });
            }
        }
        let mut values = [0.0; N];
        for ((value, field), name) in values.iter_mut().zip(fields).zip(FIELDS) {
            match field.unwrap_or_else(|| Err("is missing".into())) {
                Ok(number) => *value = number,
                Err(detail) => return Ok(Err(format!("{name} {detail}"))),
            }
        }
        Ok(Ok(values))
    }

    fn read_shared_strings(&mut self) -> Result<()> {
        while let Some(element) = self.elements.next_child()? {
            let key = self.elements.attribute(&element, "md5")?;
            self.elements.memory.spend(cost::PROPERTY + cost::ERROR + key.len())?;
            let mut value = binary(self.elements.text()?);
            if let (Some(Ok(Value::Bytes(old))), Ok(Value::Bytes(new))) =
                (self.shared_strings.get(&key), &value)
                && old != new
            {
                value = Err(format!("has two shared strings under the key {}", excerpt(&key)));
            }
            self.shared_strings.insert(key, value);
        }
        Ok(())
    }

    fn finish(mut self) -> Tree {
        for (index, property, key) in self.shared_uses {
            let value = match (key.trim(), self.shared_strings.get(key.trim())) {
                (_, Some(value)) => value.clone(),
                ("", None) => Ok(Value::Bytes(Rc::default())),
                (key, None) => Err(format!("lacks shared string {}", excerpt(key))),
            };
            set(&mut self.tree.instances[index], property, value);
        }
        self.tree
    }
}

fn set(instance: &mut Instance, property: Property, value: Parsed) -> bool {
    instance.set(property, value.map_err(|detail| invalid_property(property.label(), detail)))
}

fn frame(fields: [f32; 12]) -> Value {
    let (position, rows) = fields.split_at(3);
    let (position, matrix) = (Vector::from_row_slice(position), Matrix3::from_row_slice(rows));
    Value::CFrame(Box::new(CFrame { position, matrix }))
}

fn number<T: FromStr>(text: &str) -> Parsed<T> {
    text.trim().parse().map_err(|_| format!("is {}, not a valid number", excerpt(text)))
}

fn binary(text: String) -> Parsed {
    let mut digits = text.into_bytes();
    digits.retain(|digit| !digit.is_ascii_whitespace());
    let bytes =
        BASE64_STANDARD.decode(digits).map_err(|error| format!("is not Base64: {error}"))?;
    Ok(Value::Bytes(bytes.into()))
}
