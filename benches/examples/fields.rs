//! Times distance fields beside meshes and hulls, on the real models in `BOLT_SHARED`.

use std::hint::black_box;

use bolt::cook::{DecomposeOptions, Model, decompose};
use bolt::prelude::*;
use bolt_benches::clock;
use bolt_trials::random::Random;
use bolt_trials::real::model;

const POINTS: usize = 50_000;
const POSES: usize = 64;
const MODELS: [&str; 4] =
    ["meshes/bunny.obj", "meshes/cup.obj", "meshes/torus.obj", "parts/nut_m16.obj"];

/// What `make` gives, the seconds that it takes, and the bytes that it keeps on this thread.
fn built<T>(make: impl FnOnce() -> T) -> (T, f64, f64) {
    let (mut made, mut seconds) = (None, 0.0);
    let counted =
        allocation_counter::measure(|| seconds = clock::time(|| made = Some(make())).as_secs_f64());
    (made.expect("it has run"), seconds, counted.bytes_current as f64)
}

/// The mean seconds that `ask` takes for an input, in the best of three passes.
fn each<T, U>(inputs: &[T], mut ask: impl FnMut(&T) -> U) -> f64 {
    let passes = [(); 3]
        .map(|()| clock::time(|| inputs.iter().for_each(|it| _ = black_box(ask(black_box(it))))));
    passes.into_iter().min().unwrap_or_default().as_secs_f64() / inputs.len() as f64
}

fn field_of(mesh: &TriMesh, grid: FieldGrid) -> DistanceField {
    DistanceField::new(&mesh.vertices(), mesh.indices(), grid).expect("the model is a solid")
}

fn nut_and_bolt(random: &mut Random) {
    let ([nut, bolt], here) =
        (["nut", "bolt"].map(|it| model(&format!("parts/{it}_m16.obj"))), Pose::identity());
    let (field, seconds, bytes) = built(|| field_of(&bolt, FieldGrid::Resolution(256)));
    let (bounds, cell) = (bolt.bounds(&here), field.cell_size());
    let dense = 4.0 * f64::from((bounds.size() / cell).map(|cells| cells.ceil() + 1.0).product());
    println!(
        "baking the bolt: {seconds:.2} s, {:.2} MB, {:.0}% of a dense grid",
        bytes / 1e6,
        100.0 * bytes / dense
    );

    let options = Options::new().with_tolerance(1e-6);
    let mut anywhere = std::iter::repeat_with(|| {
        bounds.center() + random.in_cube(0.5).component_mul(&bounds.size())
    });
    let is_near =
        |point: &Point| query::signed_distance(*point, &here, &field, &options).abs() < 2.0 * cell;
    let in_bounds: Vec<_> = anywhere.by_ref().take(POINTS).collect();
    for (name, points) in [
        ("in its bounds", in_bounds),
        ("within two cells", anywhere.filter(is_near).take(POINTS).collect()),
    ] {
        let shapes = [Shape::from(bolt.clone()), field.clone().into()];
        let distances = shapes
            .each_ref()
            .map(|shape| each(&points, |it| query::signed_distance(*it, &here, shape, &options)));
        let closest = shapes
            .each_ref()
            .map(|shape| each(&points, |it| query::closest_point(*it, &here, shape, &options)));
        for (query, [mesh, field]) in [("signed_distance", distances), ("closest_point", closest)] {
            println!("{query} {name}: mesh {:.0} ns, field {:.0} ns", mesh * 1e9, field * 1e9);
        }
    }

    let (free, nut_field) =
        (Pose::translation(0.0, 0.0, 0.006), field_of(&nut, FieldGrid::CellSize(cell)));
    let fall = query::shapecast(&free, Vector::z() * -0.001, &nut, &here, &bolt, &options)
        .expect("it has play")
        .distance;
    for (name, pose) in
        [("resting", Pose::translation(0.0, 0.0, 0.006 - fall - 5e-6)), ("free", free)]
    {
        let mut patches = Vec::new();
        let mesh =
            each(&[pose], |pose| query::patches(pose, &nut, &here, &bolt, &options, &mut patches));
        let field = each(&[pose], |pose| {
            query::patches(pose, &nut_field, &here, &field, &options, &mut patches)
        });
        println!(
            "patches of the nut, {name}: meshes {:.1} ms, fields {:.1} ms",
            mesh * 1e3,
            field * 1e3
        );
    }
}

/// The mean seconds for the patches of `a`, sunk into `b` by a thousandth of `size` from any side.
fn resting(a: &Shape, b: &Shape, size: f32) -> f64 {
    let (random, options) = (&mut Random::new(1), Options::new().with_tolerance(1e-5 * size));
    let [centered_a, at_b] =
        [a, b].map(|it| Pose::from(-it.bounds(&Pose::identity()).center().coords));
    let land = || {
        let away = random.direction();
        let far = random.pose_at(away * 2.0 * size) * centered_a;
        let hit = query::shapecast(&far, away * -2.0 * size, a, &at_b, b, &options)?;
        Some(Pose::from(away * -(hit.distance + 1e-3 * size)) * far)
    };
    let (poses, mut patches) =
        (Vec::from_iter(std::iter::repeat_with(land).flatten().take(POSES)), Vec::new());
    each(&poses, |pose| query::patches(pose, a, &at_b, b, &options, &mut patches))
}

fn compare(path: &str) -> Result<(), Box<dyn std::error::Error>> {
    let (mesh, here) = (model(path), Pose::identity());
    let (vertices, size) = (mesh.vertices(), mesh.bounds(&here).size().norm());
    let source = Model::new(vertices.clone(), mesh.indices().into())?;
    let (cooked, cooking, _) = built(|| decompose(&source, &DecomposeOptions::default()));
    let cooked = cooked?;
    let hulls =
        built(|| Composite::from_hulls(&cooked.hulls, cooked.hulls.size()).map(Shape::from));
    let triangles = built(|| TriMesh::new(&vertices, mesh.indices()).map(Shape::from));
    let field = built(|| field_of(&mesh, FieldGrid::Resolution(128)));
    let middles = field.0.surface().triangles().map(|(_, [a, b, c])| a + ((b - a) + (c - a)) / 3.0);
    let gap = |point| query::signed_distance(point, &here, &mesh, &Options::new()).abs();
    let field_error = middles.chain(field.0.surface().vertices()).map(gap).fold(0.0, f32::max);

    let ball = Shape::from(Sphere::new(0.1 * size)?);
    for (name, shape, seconds, bytes, error) in [
        ("hulls", hulls.0?, cooking + hulls.1, hulls.2, cooked.error),
        ("triangles", triangles.0?, triangles.1, triangles.2, 0.0),
        ("field", field.0.into(), field.1, field.2, field_error),
    ] {
        let [ball, itself] = [&ball, &shape].map(|other| resting(other, &shape, size) * 1e6);
        let (error, milliseconds, kilobytes) = (100.0 * error / size, seconds * 1e3, bytes / 1e3);
        println!(
            "| {path} | {name} | {error:.2}% | {milliseconds:.1} ms | {kilobytes:.0} kB | {ball:.1} µs | {itself:.1} µs |"
        );
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    nut_and_bolt(&mut Random::new(bolt_benches::SEED));
    println!("\n| model | as | error | making | memory | under a ball | on itself |");
    MODELS.into_iter().try_for_each(compare)
}
