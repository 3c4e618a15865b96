//! Exports as a model file, laid out as the plugin lays them out.

use std::collections::HashSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use bolt_core::{HullData, PartPath};
use quick_xml::escape::escape;

use super::columns::{STRING, write_count, write_referents, write_string};
use super::{binary, folder, xml};
use crate::{ErrorKind, Export, Result};

/// The container of a model file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ModelFormat {
    /// `.rbxm`
    Binary,
    /// `.rbxmx`
    Xml,
}

/// A class that is written, and its one property besides `Name`.
#[derive(Clone, Copy, PartialEq)]
struct Class {
    name: &'static str,
    property: &'static str,
}

const FOLDER: Class = Class { name: "Folder", property: "AttributesSerialize" };
const CHUNK: Class = Class { name: "StringValue", property: "Value" };

/// An instance to write. A list of them is in depth-first order.
struct Node {
    class: Class,
    parent: Option<usize>,
    name: String,
    value: Vec<u8>,
}

/// Writes named meshes as a model with the folders `Collisions.Hulls.<name>`.
///
/// Put into `ReplicatedStorage`, it is what the plugin's `CollisionParser` reads. That script is
/// not part of it. See [`HullFile`](crate::HullFile) for an example.
///
/// # Errors
/// If a name is empty, repeated or has control characters, or as for [`encode`](crate::encode).
pub fn encode_model<'a>(
    exports: impl IntoIterator<Item = (&'a str, &'a HullData)>,
    format: ModelFormat,
) -> Result<Vec<u8>> {
    let folder =
        |parent, name: &str, value| Node { class: FOLDER, parent, name: name.into(), value };
    let mut nodes = vec![folder(None, "Collisions", vec![]), folder(Some(0), "Hulls", vec![])];
    let mut names = HashSet::new();
    for (name, data) in exports {
        check_name(name, names.insert(name))?;
        let export = Export::encode(data)
            .map_err(|error| error.at(None, Some(&PartPath::new(None, name))))?;
        let parent = Some(nodes.len());
        nodes.push(folder(Some(1), name, folder::write_attributes(&export)));
        let chunk =
            |(name, text): (_, String)| Node { class: CHUNK, parent, name, value: text.into() };
        nodes.extend(export.chunks.into_iter().map(chunk));
    }
    match format {
        ModelFormat::Binary => write_binary(&nodes),
        ModelFormat::Xml => Ok(write_xml(&nodes).into()),
    }
}

fn check_name(name: &str, is_new: bool) -> Result<()> {
    let reason = if name.is_empty() {
        "it is empty"
    } else if name.contains(|it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}')) {
        "it has a control character"
    } else if !is_new {
        "another has that name"
    } else {
        return Ok(());
    };
    Err(ErrorKind::InvalidName { name: name.into(), reason }.into())
}

fn write_xml(nodes: &[Node]) -> String {
    let mut lines = vec![format!(r#"<roblox version="{}">"#, xml::VERSION)];
    let mut open = Vec::new();
    for (index, Node { class, parent, name, value }) in nodes.iter().enumerate() {
        close_items(&mut lines, &mut open, *parent);
        open.push(index);
        let (tag, value) = match *class {
            FOLDER => ("BinaryString", BASE64_STANDARD.encode(value).into()),
            _ => ("string", String::from_utf8_lossy(value)),
        };
        let indent = "\t".repeat(open.len());
        lines.extend([
            format!(r#"{indent}<Item class="{}" referent="RBX{index:032X}">"#, class.name),
            format!("{indent}\t<Properties>"),
            format!("{indent}\t\t<string name=\"Name\">{}</string>", escape(name)),
            format!("{indent}\t\t<{tag} name=\"{}\">{value}</{tag}>", class.property),
            format!("{indent}\t</Properties>"),
        ]);
    }
    close_items(&mut lines, &mut open, None);
    lines.push("</roblox>\n".into());
    lines.join("\n")
}

fn close_items(lines: &mut Vec<String>, open: &mut Vec<usize>, down_to: Option<usize>) {
    while open.last().copied() != down_to {
        lines.push("\t".repeat(open.len()) + "</Item>");
        open.pop();
    }
}

fn write_binary(nodes: &[Node]) -> Result<Vec<u8>> {
    let members = |class| (0..).zip(nodes).filter(move |(_, node)| node.class == class);
    let classes: Vec<_> =
        [FOLDER, CHUNK].into_iter().filter(|&it| members(it).count() > 0).collect();
    let mut file = [binary::MAGIC, &binary::SIGNATURE, &[0; 2]].concat();
    write_count(&mut file, classes.len());
    write_count(&mut file, nodes.len());
    file.extend([0; 8]);
    for (id, &class) in classes.iter().enumerate() {
        let mut chunk = start_class_chunk(id, class.name, 0);
        write_count(&mut chunk, members(class).count());
        write_referents(&mut chunk, members(class).map(|(referent, _)| referent));
        write_chunk(&mut file, b"INST", &chunk)?;
    }
    for (id, &class) in classes.iter().enumerate() {
        let mut names = start_class_chunk(id, "Name", STRING);
        let mut values = start_class_chunk(id, class.property, STRING);
        for (_, node) in members(class) {
            write_string(&mut names, node.name.as_bytes());
            write_string(&mut values, &node.value);
        }
        write_chunk(&mut file, b"PROP", &names)?;
        write_chunk(&mut file, b"PROP", &values)?;
    }
    write_chunk(&mut file, b"PRNT", &parent_list(nodes))?;
    // The last chunk is never compressed.
    file.extend(b"END\0\0\0\0\0\x09\0\0\0\0\0\0\0</roblox>");
    Ok(file)
}

/// `INST` and `PROP` begin alike: a class's id, a name, and a byte for what follows.
fn start_class_chunk(id: usize, name: &str, kind: u8) -> Vec<u8> {
    let mut chunk = Vec::new();
    write_count(&mut chunk, id);
    write_string(&mut chunk, name.as_bytes());
    chunk.push(kind);
    chunk
}

fn parent_list(nodes: &[Node]) -> Vec<u8> {
    let mut chunk = vec![0];
    write_count(&mut chunk, nodes.len());
    write_referents(&mut chunk, 0..nodes.len() as i32);
    let parent = |node: &Node| node.parent.map_or(binary::NO_PARENT, |index| index as i32);
    write_referents(&mut chunk, nodes.iter().map(parent));
    chunk
}

fn write_chunk(file: &mut Vec<u8>, name: &[u8; 4], content: &[u8]) -> Result<()> {
    let most = i32::MAX as usize;
    if content.len() > most {
        return Err(ErrorKind::TooLarge { what: "bytes", count: content.len(), most }.into());
    }
    let stored = lz4_flex::block::compress(content);
    file.extend(name);
    for count in [stored.len(), content.len(), 0] {
        write_count(file, count);
    }
    file.extend(stored);
    Ok(())
}
