//! The README and the manual, so that their code is compiled and run with the tests.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {
        $(#[doc = include_str!(concat!("../../../", $path))] mod $name {})*
    };
}

pages! {
    readme: "README.md",
    accuracy: "docs/accuracy.md",
    architecture: "docs/architecture.md",
    assets: "docs/assets.md",
    characters: "docs/characters.md",
    cli: "docs/cli.md",
    contacts: "docs/contacts.md",
    contributing: "docs/contributing.md",
    conventions: "docs/conventions.md",
    cooking: "docs/cooking.md",
    debug: "docs/debug.md",
    fields: "docs/fields.md",
    levels: "docs/levels.md",
    migrating: "docs/migrating.md",
    model_files: "docs/model-files.md",
    performance: "docs/performance.md",
    queries: "docs/queries.md",
    roblox_files: "docs/roblox-files.md",
    robots: "docs/robots.md",
    saving: "docs/saving.md",
    shapes: "docs/shapes.md",
    testing: "docs/testing.md",
    trees: "docs/trees.md",
    world: "docs/world.md",
}
