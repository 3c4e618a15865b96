//! Files that repeat one cheap thing a given number of times.

use crate::samples::collada;

type Flood = fn(usize) -> Vec<u8>;

pub const ROBLOX: &[(&str, Flood)] = &[
    ("BLTH hulls", |count| blth(count, &[words(&[0, 0, 0, 1, 0]), vec![0; 12]].concat())),
    ("BLTH triangles", |count| {
        blth(1, &[words(&[0, 0, 0, 1, count]), vec![0; 12 + 6 * count]].concat())
    }),
    ("binary parts", |count| binary("Part", count)),
    ("binary meshes", |count| binary("MeshPart", count)),
    ("binary models", |count| binary("Model", count)),
    ("XML meshes", |count| xml("", br#"<Item class="MeshPart"/>"#, "", count)),
    ("XML errors", |count| {
        let item = br#"<Item class="Part"><Properties><a name="size"/><a name="shape"/><a name="CFrame"/></Properties></Item>"#;
        xml("", item, "", count)
    }),
    ("XML name", |count| {
        let start = r#"<Item class="Part"><Properties><string name="Name">"#;
        xml(start, b"long name ", "</string></Properties></Item>", count)
    }),
    ("XML tag", |count| xml("<", b"tag", "/>", count)),
    ("XML bad bytes", |count| xml("<!--", b"\xff\xff", "-->", count)),
];

pub const MODELS: &[(&str, Flood)] = &[
    ("OBJ triangles", |count| obj("", b"f 1 2 3\n", count)),
    ("OBJ quads", |count| obj("", b"f 1 2 3 1\n", count)),
    ("OBJ polygon", |count| obj("f", b" 1 2 3 1 2 3 3 2 1", count)),
    ("OBJ joined lines", |count| obj("v 0 0 0", b" 0 0 0 0 0 \\\n", count)),
    ("OBJ bad bytes", |count| obj("#", b"\xff\xff", count)),
    ("STL", |count| {
        let triangle = |at| [words(&[0, 0, 0, at, 0, 0, at, 1, 0, at, 0, 1]), vec![0; 2]].concat();
        [vec![0; 80], words(&[count]), (0..count).flat_map(triangle).collect()].concat()
    }),
    ("PLY vertices", |count| {
        let axes = "property char x\nproperty char y\nproperty char z";
        let format = "format binary_little_endian 1.0";
        let header = format!("ply\n{format}\nelement vertex {count}\n{axes}\nend_header\n");
        repeated(&header, &[1, 2, 3], "", count)
    }),
    ("COLLADA elements", |count| repeated("<COLLADA>", b"<a id='b'/>", "</COLLADA>", count)),
    ("COLLADA tag", |count| repeated("<COLLADA><", b"tag", "/></COLLADA>", count)),
    ("COLLADA positions", |count| {
        let positions = "0 0 0 ".repeat(count);
        collada()
            .replace("0 0 0 1.5", &(positions + "1.5"))
            .replace(r#"count="4" stride"#, "stride")
            .into()
    }),
    ("COLLADA polygon", |count| {
        let polygon = format!("<p>{}", "0 1 2 ".repeat(count));
        collada().replace("triangles", "polygons").replace("<p>", &polygon).into()
    }),
    ("URDF links", |count| {
        let links = (0..count).map(|at| format!("<link name='{at}'/>"));
        format!("<robot>{}</robot>", String::from_iter(links)).into()
    }),
    ("glTF extensions", |count| {
        let start = r#"{"asset":{"version":"2.0"},"extensionsRequired":["a"],"nodes":["#;
        repeated(start, br#"{"extensions":{"":0}},"#, "{}]}", count)
    }),
    ("glTF nodes", |count| {
        repeated(r#"{"asset":{"version":"2.0"},"nodes":["#, b"{},", "{}]}", count)
    }),
    ("glTF list", |count| repeated(r#"{"asset":{"version":["#, b"0,", "0]}}", count)),
    ("glTF maps", |count| repeated(r#"{"asset":{"version":["#, br#"{"":0},"#, "0]}}", count)),
];

fn words(values: &[usize]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u32).to_le_bytes()).collect()
}

fn repeated(start: &str, item: &[u8], end: &str, count: usize) -> Vec<u8> {
    [start.as_bytes(), &item.repeat(count), end.as_bytes()].concat()
}

fn blth(count: usize, hull: &[u8]) -> Vec<u8> {
    [b"BLTH", &words(&[1, 0, 0, 0, count])[..], &hull.repeat(count)].concat()
}

fn xml(start: &str, item: &[u8], end: &str, count: usize) -> Vec<u8> {
    repeated(&format!(r#"<roblox version="4">{start}"#), item, &format!("{end}</roblox>"), count)
}

fn obj(start: &str, item: &[u8], count: usize) -> Vec<u8> {
    repeated(&format!("v 0 0 0\nv 1 0 0\nv 0 1 0\n{start}"), item, "\n", count)
}

/// Instances of one class, with no properties and no parents.
fn binary(class: &str, count: usize) -> Vec<u8> {
    let chunk = |name: &[u8], parts: &[&[u8]]| {
        [name, &words(&[0, parts.concat().len(), 0]), &parts.concat()].concat()
    };
    // Steps from one id to the next, in zigzag form, with the lowest bytes last.
    let ids = [vec![0; 3 * count], vec![2; count]].concat();
    let parents = [vec![0; 3 * count], vec![1], vec![0; count - 1]].concat();
    [
        b"<roblox!\x89\xff\r\n\x1a\n\0\0".to_vec(),
        words(&[1, count, 0, 0]),
        chunk(
            b"INST",
            &[&words(&[0, class.len()]), class.as_bytes(), &[0], &words(&[count]), &ids],
        ),
        chunk(b"PRNT", &[&[0], &words(&[count]), &ids, &parents]),
        chunk(b"END\0", &[]),
    ]
    .concat()
}
