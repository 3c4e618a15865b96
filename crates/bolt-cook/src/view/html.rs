//! Joins the page's sources and a scene into one file.

use bolt_import::Inside;
use serde::Serialize;

use super::fit::Fit;
use super::scene::Scene;

const TEMPLATE: &str = include_str!("web/page.html");
const STYLE: &str = include_str!("web/page.css");

/// Each comes after those that it imports. They become one module, so they share their names, and
/// each `import` must take one line.
const MODULES: [&str; 15] = [
    include_str!("web/dom.js"),
    include_str!("web/math.js"),
    include_str!("web/subject.js"),
    include_str!("web/figures.js"),
    include_str!("web/camera.js"),
    include_str!("web/gestures.js"),
    include_str!("web/palette.js"),
    include_str!("web/shaders.js"),
    include_str!("web/gpu.js"),
    include_str!("web/renderer.js"),
    include_str!("web/transform.js"),
    include_str!("web/lists.js"),
    include_str!("web/stage.js"),
    include_str!("web/panel.js"),
    include_str!("web/main.js"),
];

#[derive(Serialize)]
struct Data<'a> {
    #[serde(flatten)]
    scene: &'a Scene,
    fits: Option<Vec<Fit>>,
}

pub fn page(scene: &Scene, inside: Inside) -> String {
    let data = Data { scene, fits: scene.fits(inside) };
    let lines = MODULES.iter().flat_map(|module| module.lines());
    let script: Vec<_> = lines.filter(|line| !line.starts_with("import ")).collect();
    let json = serde_json::to_string(&data).expect("its keys are text, so it always serializes");
    // The scene goes in last, so that no name is taken for a marker. Without a `<`, none can end
    // its element either.
    TEMPLATE.replacen("/*style*/", STYLE, 1).replacen("/*script*/", &script.join("\n"), 1).replacen(
        "/*scene*/",
        &json.replace('<', "\\u003c"),
        1,
    )
}
