//! Folders of models.

use std::fs;

use bolt_cook::{Batch, BatchEntry, CookOptions, OutputFormat, Weight};

use crate::files::{Folder, OBJ, assert_fails};

/// The tetrahedron of [`OBJ`] as STL.
fn stl() -> String {
    let corners = ["0 0 0", "1.5 0 0", "0 2 0", "0 0 3"].map(|at| format!("vertex {at}\n"));
    let facet =
        |face: [usize; 3]| format!("facet\n{}endfacet\n", face.map(|at| &*corners[at]).concat());
    let facets = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]].map(facet);
    format!("solid\n{}endsolid\n", facets.concat())
}

fn library() -> Folder {
    let others = [("notes.txt", ""), ("._a.obj", ""), ("bad.obj", "v 1")];
    Folder::with(&[&[("a.obj", OBJ), ("a.STL", &stl()), ("sub/c.obj", OBJ)], &others[..]].concat())
}

fn batch(folder: &Folder, options: &CookOptions) -> Batch {
    Batch::new(folder.at(""), folder.at("out"), OutputFormat::Urdf, options).unwrap()
}

fn outcomes(batch: Batch) -> Vec<&'static str> {
    let outcome =
        |entry: BatchEntry| entry.result.map_or("failed", |it| it.map_or("skipped", |_| "cooked"));
    batch.run(|_| {}).into_iter().map(outcome).collect()
}

#[test]
fn a_batch_goes_past_a_bad_file_and_cooks_again_only_what_changed() {
    let (folder, options) = (library(), CookOptions::default());
    let all = ["cooked", "cooked", "failed", "cooked"];
    assert_eq!(outcomes(batch(&folder, &options)), all);
    assert!(folder.at("out/a.STL.urdf").exists() && folder.at("out/a.obj.urdf").exists());
    assert_eq!(outcomes(batch(&folder, &options)), ["skipped", "skipped", "failed", "skipped"]);

    fs::write(folder.at("a.obj"), OBJ.replace("1.5", "4")).unwrap();
    fs::remove_file(folder.at("out/sub/c_urdf/c_hull_0.obj")).unwrap();
    assert_eq!(outcomes(batch(&folder, &options)), ["skipped", "cooked", "failed", "cooked"]);
    assert_eq!(outcomes(batch(&folder, &options).forced()), all);
    let options = options.with_weight(Weight::Mass(2.0));
    assert_eq!(outcomes(batch(&folder, &options)), all);
}

#[test]
fn shards_share_out_every_model_once() {
    let (folder, options) = (library(), CookOptions::default());
    let shard = |index| batch(&folder, &options).shard(index, 3);
    assert_eq!(
        [0, 1, 2].map(|index| outcomes(shard(index).unwrap())).concat(),
        ["cooked", "cooked", "cooked", "failed"]
    );
    assert_eq!(outcomes(batch(&folder, &options)), ["skipped", "skipped", "failed", "skipped"]);
    assert_fails(shard(3), "no shard 3 of 3");
    assert_fails(
        Batch::new(folder.at(""), folder.at("."), OutputFormat::Obj, &options),
        "another folder",
    );
}
