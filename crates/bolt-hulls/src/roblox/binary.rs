//! The binary container of `.rbxm` and `.rbxl` files.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use super::class::Role;
use super::columns::{read_referents, read_values};
use super::tree::{Instance, Tree};
use crate::cursor::Cursor;
use crate::error::{damaged, expect_length};
use crate::quota::Quota;
use crate::{Error, ErrorKind, Result, cost, zstd};

pub(super) const MAGIC: &[u8] = b"<roblox!";
/// Follows the magic. A transfer as text changes these bytes, and so is noticed.
pub(super) const SIGNATURE: [u8; 6] = *b"\x89\xff\r\n\x1a\n";
pub(super) const NO_PARENT: i32 = -1;
const ZSTD_MAGIC: &[u8] = b"\x28\xb5\x2f\xfd";
/// One byte of LZ4 yields at most this many.
const MAX_LZ4_RATIO: usize = 255;

pub(super) fn read(bytes: &[u8], quota: &mut Quota) -> Result<Tree> {
    let mut cursor = Cursor::after_magic(bytes, MAGIC, "a binary Roblox file")?;
    if cursor.array("the signature")? != SIGNATURE {
        return Err(fault("its signature is altered, as by an editor or a transfer as text"));
    }
    let version = u16::from_le_bytes(cursor.array("the version")?).into();
    if version != 0 {
        return Err(ErrorKind::UnsupportedVersion { format: "binary Roblox", version }.into());
    }
    let stated = (cursor.count("the class count")?, cursor.count("the instance count")?);
    cursor.take(8, 1, "the header")?;

    let mut reader = Reader::default();
    loop {
        let (name, content) = read_chunk(&mut cursor, quota)?;
        let content = Cursor::new(&content);
        match &name {
            b"SSTR" => reader.read_shared_strings(content, quota)?,
            b"INST" => reader.read_class(content, quota)?,
            b"PROP" => reader.read_property(content, quota)?,
            b"PRNT" => reader.read_parents(content)?,
            b"END\0" => break,
            _ => {}
        }
    }
    cursor.finish("the END chunk")?;
    reader.finish(stated)
}

fn read_chunk<'a>(cursor: &mut Cursor<'a>, quota: &mut Quota) -> Result<([u8; 4], Cow<'a, [u8]>)> {
    let name = cursor.array("the next chunk's name")?;
    let stored_length = cursor.count("a chunk's header")?;
    let length = cursor.count("a chunk's header")?;
    cursor.take(4, 1, "a chunk's header")?;
    if stored_length == 0 {
        return Ok((name, cursor.take(length, 1, "a chunk")?.into()));
    }
    let stored = cursor.take(stored_length, 1, "a chunk")?;
    let content = if stored.starts_with(ZSTD_MAGIC) {
        zstd::decompress(stored, quota)?
    } else if length / MAX_LZ4_RATIO > stored_length {
        return Err(fault(format!("a chunk of {stored_length} bytes cannot expand to {length}")));
    } else {
        quota.decompressed_bytes.spend(length)?;
        quota.check_expansion(length)?;
        lz4_flex::block::decompress(stored, length).map_err(|error| damaged("LZ4 chunk", error))?
    };
    expect_length("a chunk", length, content.len())?;
    Ok((name, content.into()))
}

#[derive(Default)]
struct Reader {
    tree: Tree,
    shared_strings: Vec<Rc<[u8]>>,
    classes: HashMap<u32, (Role, Range<usize>)>,
    by_referent: HashMap<i32, usize>,
    is_attached: Vec<bool>,
}

impl Reader {
    fn read_shared_strings(&mut self, mut cursor: Cursor<'_>, quota: &mut Quota) -> Result<()> {
        if !self.shared_strings.is_empty() {
            return Err(ErrorKind::RepeatedChunk { name: "SSTR".into() }.into());
        }
        quota.memory.spend(cursor.rest().len())?;
        expect_version("SSTR", cursor.u32("the shared strings' version")?)?;
        for _ in 0..cursor.count("the shared string count")? {
            cursor.take(16, 1, "a shared string's hash")?;
            self.shared_strings.push(cursor.string("a shared string")?.into());
            quota.instances.check(self.shared_strings.len())?;
            quota.memory.spend(cost::PROPERTY)?;
        }
        cursor.finish("the shared strings")
    }

    fn read_class(&mut self, mut cursor: Cursor<'_>, quota: &mut Quota) -> Result<()> {
        let id = cursor.u32("a class's id")?;
        let class = cursor.string("a class's name")?;
        quota.memory.spend_each(class.len(), cost::TEXT_WORK)?;
        let class: Arc<str> = String::from_utf8_lossy(class).into();
        cursor.take(1, 1, "a class's service flag")?;
        let count = cursor.count("a class's instance count")?;
        let referents = read_referents(&mut cursor, count)?;
        quota.instances.spend(count)?;
        // One more for the class itself, which may have no instances.
        quota.memory.spend_each(count + 1, cost::INSTANCE)?;
        let (role, start) = (Role::of(&class), self.tree.instances.len());
        if self.classes.insert(id, (role, start..start + count)).is_some() {
            return Err(ErrorKind::RepeatedChunk { name: format!("INST of {class}") }.into());
        }
        for referent in referents {
            if self.by_referent.insert(referent, self.tree.instances.len()).is_some() {
                return Err(fault(format!("two instances have the id {referent}")));
            }
            self.tree.instances.push(Instance::new(class.clone()));
            self.is_attached.push(false);
        }
        Ok(())
    }

    fn read_property(&mut self, mut cursor: Cursor<'_>, quota: &mut Quota) -> Result<()> {
        let id = cursor.u32("a property's class")?;
        let (role, range) = (self.classes.get(&id).cloned())
            .ok_or_else(|| ErrorKind::MissingChunk { name: format!("INST of class {id}") })?;
        let name = cursor.string("a property's name")?;
        let Some(property) = role.property(name) else { return Ok(()) };
        let instances = &mut self.tree.instances[range];
        if let Some(first) = instances.first().filter(|first| first.has(property)) {
            let name = format!("PROP of {}.{}", first.class, name.escape_ascii());
            return Err(ErrorKind::RepeatedChunk { name }.into());
        }
        quota.memory.spend(cursor.rest().len())?;
        // A shared string that is missing is an error for each instance that uses it.
        let each = cost::PROPERTY + if property.may_be_shared() { cost::ERROR } else { 0 };
        quota.memory.check_each(instances.len(), each)?;
        // Damage here spoils one class, and leaves the parts of other classes readable.
        let values = read_values(cursor, instances.len(), property, &self.shared_strings)
            .unwrap_or_else(|error| vec![Err(error); instances.len()]);
        for (instance, value) in instances.iter_mut().zip(values) {
            if instance.set(property, value) {
                quota.memory.spend(each)?;
            }
        }
        Ok(())
    }

    fn read_parents(&mut self, mut cursor: Cursor<'_>) -> Result<()> {
        let [version] = cursor.array("the parent list's version")?;
        expect_version("PRNT", version.into())?;
        let count = cursor.count("the parent list's length")?;
        let children = read_referents(&mut cursor, count)?;
        for (referent, parent) in children.zip(read_referents(&mut cursor, count)?) {
            let child = self.index_of(referent)?;
            let parent = (parent != NO_PARENT).then(|| self.index_of(parent)).transpose()?;
            if std::mem::replace(&mut self.is_attached[child], true) {
                return Err(fault(format!("instance {referent} is given a parent twice")));
            }
            self.tree.attach(child, parent);
        }
        cursor.finish("the parent list")
    }

    fn index_of(&self, referent: i32) -> Result<usize> {
        let index = self.by_referent.get(&referent).copied();
        index.ok_or_else(|| fault(format!("the parent list names an unknown instance {referent}")))
    }

    fn finish(self, (classes, instances): (usize, usize)) -> Result<Tree> {
        let found = (self.classes.len(), self.tree.instances.len());
        if found != (classes, instances) {
            return Err(fault(format!(
                "its header states {classes} classes and {instances} instances, but it has {} and {}",
                found.0, found.1
            )));
        }
        if instances > 0 && !self.is_attached.contains(&true) {
            return Err(ErrorKind::MissingChunk { name: "PRNT".into() }.into());
        }
        Ok(self.tree)
    }
}

fn expect_version(format: &'static str, version: u32) -> Result<()> {
    if version == 0 {
        Ok(())
    } else {
        Err(ErrorKind::UnsupportedVersion { format, version }.into())
    }
}

fn fault(detail: impl std::fmt::Display) -> Error {
    damaged("Roblox file", detail)
}
