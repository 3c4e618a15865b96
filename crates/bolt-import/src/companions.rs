//! The files that must go with a model when it is copied.

use std::path::{Path, PathBuf};

use crate::file_error::{Result, malformed};
use crate::format::InputFormat;
use crate::options::ImportOptions;
use crate::parse::load::{load, real_path};
use crate::parse::nearby::Nearby;
use crate::parse::soup::Soup;
use crate::parse::text;
use crate::readers::{collada, gltf, obj};

/// A model can name any file, so only these kinds go with it.
const EXTENSIONS: [&str; 16] = [
    "bin", "bmp", "dds", "exr", "gif", "glbin", "hdr", "jpeg", "jpg", "ktx2", "mtl", "png", "tga",
    "tif", "tiff", "webp",
];

/// A model's buffers, material libraries and images.
#[derive(Debug, Default)]
pub struct Companions {
    /// Those that are there.
    pub files: Vec<PathBuf>,
    /// Why any other is not.
    pub notes: Vec<String>,
}

/// Whether its extension is that of an image, a buffer or a material library.
pub fn is_companion(path: &Path) -> bool {
    path.extension().is_some_and(|own| EXTENSIONS.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// The companions of the model that has this path and content.
pub fn companions(path: &Path, bytes: &[u8], options: &ImportOptions) -> Companions {
    let (mut soup, mut files) = (Soup::new(options), Vec::new());
    let names = match InputFormat::from_path(path) {
        Some(InputFormat::Obj) => text::decode(bytes, &mut soup).map(|it| obj::libraries(&it)),
        Some(InputFormat::Gltf) => gltf::files(bytes, &mut soup),
        Some(InputFormat::Collada) => collada::files(bytes, &mut soup),
        _ => Ok(Vec::new()),
    };
    for file in locate(names, path, &mut soup) {
        if file.extension().is_some_and(|it| it.eq_ignore_ascii_case("mtl"))
            && !files.contains(&file)
        {
            let library = load(&file, "read it", options.limits().file_bytes(), bytes.len());
            let maps = library.and_then(|it| Ok(obj::maps(&text::decode(&it, &mut soup)?)));
            files.extend(locate(maps, &file, &mut soup));
        }
        files.push(file);
    }
    Companions { files, notes: soup.notes }
}

fn locate(names: Result<Vec<String>>, from: &Path, soup: &mut Soup) -> Vec<PathBuf> {
    let (nearby, names) =
        (Nearby::new(Some(from), 0, 0), soup.or_note("any file that it names", names));
    let find = |name: String| {
        let path = nearby.locate_artwork("file", &name)?;
        match real_path(&path) {
            Some(path) if is_companion(&path) => Ok(path),
            Some(_) => Err(malformed(format!("{name:?} is no image, buffer or material library"))),
            None => Err(malformed(format!("{name:?} is not there"))),
        }
    };
    names
        .into_iter()
        .flatten()
        .filter_map(|name| soup.or_note("a file that it names", find(name)))
        .collect()
}
