//! The README and the manual, so that their code is compiled and run with the tests.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {
        $(#[cfg(doctest)] #[doc = include_str!(concat!("../../../", $path))] mod $name {})*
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
    extending: "docs/extending.md",
    fields: "docs/fields.md",
    levels: "docs/levels.md",
    migrating: "docs/migrating.md",
    model_files: "docs/model-files.md",
    performance: "docs/performance.md",
    planning: "docs/planning.md",
    queries: "docs/queries.md",
    roblox_files: "docs/roblox-files.md",
    robots: "docs/robots.md",
    saving: "docs/saving.md",
    shapes: "docs/shapes.md",
    testing: "docs/testing.md",
    trees: "docs/trees.md",
    tutorial: "docs/tutorial.md",
    world: "docs/world.md",
}

#[test]
fn the_tutorial_shows_the_whole_of_its_example() {
    let page = include_str!("../../../docs/tutorial.md");
    assert!(page.contains(include_str!("../../../examples/tutorial/level.rs")));
    assert!(page.contains(include_str!("../../../examples/tutorial/gun.rs")));
    assert!(page.contains(include_str!("../../../examples/tutorial/main.rs")));
}
