use bolt_hulls::ErrorKind::*;
use bolt_hulls::{HullFile, LimitExceeded, Limits, Result};

use crate::patched;
use crate::samples::*;

fn model() -> [Vec<u8>; 4] {
    containers([group("Model", [mesh("Tür & 門", &tetrahedron())]).with_name("House")])
}

fn xml() -> String {
    let [.., xml] = model();
    String::from_utf8(xml).unwrap()
}

fn read(bytes: impl AsRef<[u8]>) -> Result<HullFile> {
    HullFile::from_bytes(bytes.as_ref())
}

/// The header, then each chunk, of an uncompressed binary model.
fn chunks() -> Vec<Vec<u8>> {
    let [_, _, bytes, _] = model();
    let mut rest = &bytes[..];
    let mut chunks = vec![rest.split_off(..32).unwrap().to_vec()];
    while !rest.is_empty() {
        let length = u32::from_le_bytes(rest[8..12].try_into().unwrap()) as usize;
        chunks.push(rest.split_off(..16 + length).unwrap().to_vec());
    }
    chunks
}

#[test]
fn xml_reads_the_same_however_an_editor_saved_it() {
    let xml = xml();
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    let marked = format!("\u{feff}{xml}");
    let variants: [Vec<u8>; 8] = [
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        marked.into(),
        xml.replace('\n', "\r\n").into(),
        xml.lines().map(str::trim).collect::<String>().into(),
        format!("\n<?xml version='1.0'?>\n<!-- note -->{}\n\n", xml.replace('"', "'")).into(),
        xml.replace("ür &amp;", "&#252;r<![CDATA[ &]]>").into(),
        xml.replace("<X>", "<X>\n ").replace("Q1NH", "\n Q1\n NH").into(),
    ];
    let expected = read(&xml).unwrap().decode("Tür & 門").unwrap();
    for variant in variants {
        assert_eq!(read(variant).unwrap().decode("Tür & 門").unwrap(), expected);
    }
}

#[test]
fn utf_32_and_utf_16_without_a_mark_are_refused_by_name() {
    let marked = format!("\u{feff}{}", xml());
    let variants: [Vec<u8>; 3] = [
        marked.chars().flat_map(|it| u32::from(it).to_le_bytes()).collect(),
        marked.chars().flat_map(|it| u32::from(it).to_be_bytes()).collect(),
        xml().encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for variant in variants {
        let message = assert_fails!(read(variant), UnknownFormat { .. });
        assert!(message.contains("UTF-32, or UTF-16 without a byte-order mark"), "{message}");
    }
}

#[test]
fn broken_xml_is_refused_with_its_line() {
    let xml = xml();
    let latin: Vec<_> = xml.chars().map(|it| u8::try_from(it).unwrap_or(b'?')).collect();
    assert!(assert_fails!(read(latin), Damaged { .. }).contains("save the file as UTF-8"));
    assert!(assert_fails!(read(xml.replace("&amp;", "&x;")), Damaged { .. }).contains("line "));
    assert_fails!(read(xml.repeat(2)), Damaged { what: "XML", .. });
    assert_fails!(read(xml.replace("version=\"4\"", "version=\"5\"")), UnsupportedVersion { .. });
    assert_fails!(read("<svg/>"), UnknownFormat { .. });
}

#[test]
fn a_bad_xml_value_fails_only_its_part() {
    for (from, to) in
        [("<Y>2</Y>", "<Y>2,5</Y>"), ("<Y>2</Y>", ""), ("Q1NH", "Q1N!"), ("md5=\"", "md5=\"x")]
    {
        let file = read(xml().replace(from, to)).unwrap();
        assert_fails!(file.parts()[0].hulls(), InvalidProperty { .. });
    }
}

#[test]
fn a_missing_or_repeated_binary_chunk_is_noticed() {
    let chunks = chunks();
    let outcome = |chunks: Vec<Vec<u8>>| read(chunks.concat())?.decode("House.Tür & 門");
    assert!(outcome(chunks.clone()).is_ok());
    for index in 1..chunks.len() {
        let (mut fewer, mut more) = (chunks.clone(), chunks.clone());
        let chunk = fewer.remove(index);
        more.insert(index, chunk.clone());
        // A property may be left out, and then has its default.
        let has_default = chunk.windows(4).any(|name| name == b"size");
        assert_eq!(outcome(fewer).is_ok(), has_default, "without {}", chunk.escape_ascii());
        assert_fails!(outcome(more), RepeatedChunk { .. } | Damaged { .. } | TrailingBytes { .. });
    }
}

#[test]
fn binary_counts_are_checked_and_never_trusted() {
    let [bytes, ..] = model();
    for count_at in [16, 20, 40] {
        assert_fails!(read(patched(&bytes, count_at, &[255; 4])), Damaged { .. });
    }
    assert_fails!(read(patched(&bytes, 36, &[255; 4])), Truncated { .. });
    assert_fails!(read(patched(&bytes, 14, &[1])), UnsupportedVersion { version: 1, .. });
    assert!(assert_fails!(read(patched(&bytes, 10, b"\n")), Damaged { .. }).contains("as text"));
}

#[test]
fn instances_that_are_each_others_parents_are_damage() {
    let mut chunks = chunks();
    let parents = chunks.iter_mut().find(|chunk| chunk.starts_with(b"PRNT")).unwrap();
    parents[21..].copy_from_slice(&[0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 2, 1]);
    assert!(assert_fails!(read(chunks.concat()), Damaged { .. }).contains("no root"));
}

#[test]
fn nesting_and_instances_are_limited_in_every_container() {
    let tower = (0..9).fold(group("Model", []), |inner, _| group("Model", [inner]));
    for bytes in containers([tower]) {
        let within = |limits| HullFile::from_bytes_with(&bytes, &limits);
        assert_fails!(
            within(Limits::default().with_nesting(9)),
            LimitExceeded(LimitExceeded { name: "nesting", .. })
        );
        assert_fails!(
            within(Limits::default().with_instances(9)),
            LimitExceeded(LimitExceeded { name: "instances", .. })
        );
    }
}

#[test]
fn deep_nesting_needs_no_stack_when_it_is_allowed() {
    let [open, close] = ["<Item class='MeshPart'>", "</Item>"].map(|tag| tag.repeat(50_000));
    let xml = format!("<roblox version='4'>{open}{close}</roblox>");
    assert_fails!(read(&xml), LimitExceeded(LimitExceeded { name: "nesting", .. }));
    let limits = Limits::default().with_nesting(usize::MAX);
    let too_long_to_list = HullFile::from_bytes_with(xml.as_bytes(), &limits);
    assert_fails!(
        too_long_to_list,
        LimitExceeded(LimitExceeded { name: "decompressed_bytes", .. })
    );
    let limits = limits.with_decompressed_bytes(usize::MAX);
    let file = HullFile::from_bytes_with(xml.as_bytes(), &limits);
    let deepest = file.unwrap().parts().last().unwrap().path().clone();
    assert_eq!(deepest.names().len(), 50_000);
}
