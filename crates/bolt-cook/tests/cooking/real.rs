//! Real and awkward parts, whose right results are known.

use std::path::Path;

use bolt_cook::{
    Budget, Cooked, DecomposeOptions, ImportOptions, Inside, MassMode, Model, decompose, import,
};

use crate::probe::Probe;
use crate::tolerance::{most_corners, polytopes, thinness};

const UR5: &str = "robots/example-robot-data/robots/ur_description/meshes/ur5/collision";

fn model(name: &str) -> Model {
    let shared = std::env::var_os("BOLT_SHARED").expect("BOLT_SHARED");
    let path = Path::new(&shared).join("data").join(name);
    import(path, &ImportOptions::default()).unwrap().into_model().unwrap()
}

fn cook(name: &str, options: DecomposeOptions) -> Cooked {
    decompose(&model(name), &options).unwrap()
}

#[test]
#[ignore = "needs BOLT_SHARED"]
fn parts_that_are_open_only_at_t_junctions_keep_their_bores_and_have_a_mass() {
    let bores =
        [("parts/nut_m16.obj", 0.005), ("parts/hole_8mm.obj", 0.0035), ("awkward/washer.obj", 1.9)];
    for (name, radius) in bores {
        let model = model(name);
        let cooked = decompose(&model, &DecomposeOptions::default().with_max_hulls(16)).unwrap();
        let [from, to] = [model.bounds().min(), model.bounds().max()].map(|at| [0.0, 0.0, at.z]);
        assert!(Probe::new(&cooked).clearance_along(from, to) > radius, "{name}");
        assert!(!cooked.notes.iter().any(|note| note.contains("lid")), "{name}");
        let exact = model.mass_properties(MassMode::Exact).unwrap().volume();
        assert!((0.999..1.2).contains(&(cooked.volume / exact)), "{name}");
    }
}

#[test]
#[ignore = "needs BOLT_SHARED"]
fn the_tumbler_is_filled_with_a_note_or_else_hollow() {
    let [filled, hollow] = [Inside::Auto, Inside::Sheet]
        .map(|inside| cook("awkward/tumbler.obj", DecomposeOptions::default().with_inside(inside)));
    assert!(filled.notes[0].contains("--inside sheet") && filled.error > 0.033);
    assert!(Probe::new(&hollow).clearance_along([0.0, 0.0, 0.2], [0.0, 0.0, 0.04]) > 0.03);
}

#[test]
#[ignore = "needs BOLT_SHARED"]
fn the_tolerance_is_met_with_few_hulls() {
    let base = format!("{UR5}/base.stl");
    let cases =
        [(&*base, 64, 32), ("parts/shelf.stl", 256, 128), ("awkward/flat-ring.stl", 64, 12)];
    for (name, limit, enough) in cases {
        let cooked = cook(name, DecomposeOptions::default().with_max_hulls(limit));
        assert!(cooked.error <= 0.01 * model(name).bounds().size().norm(), "{name}");
        assert!(cooked.hulls.hulls().len() <= enough, "{name}: {}", cooked.hulls.hulls().len());
    }
}

#[test]
#[ignore = "needs BOLT_SHARED"]
fn a_thread_is_cut_into_even_slices() {
    let options = DecomposeOptions::default().with_budget(Budget::UNLIMITED).with_tolerance(0.0);
    let model = model("parts/bolt_m16.obj");
    let cooked = decompose(&model, &options.with_max_hulls(18)).unwrap();
    // CoACD's 18 hulls have 1.024 times the volume.
    assert!(cooked.volume < 1.024 * model.volume().unwrap(), "{}", cooked.volume);
}

#[test]
#[ignore = "needs BOLT_SHARED"]
fn the_peg_for_mjx_fits_its_hole() {
    let options = DecomposeOptions::default().with_budget(Budget::MJX).with_tolerance(0.0);
    let cooked = cook("parts/peg_8mm.obj", options);
    let points = cooked.hulls.hulls().iter().flat_map(|piece| piece.placed_vertices());
    assert!(points.map(|point| 2.0 * point.x.hypot(point.y)).fold(0.0, f32::max) < 0.00802);
}

#[test]
#[ignore = "needs BOLT_SHARED"]
fn every_preset_holds() {
    for name in ["awkward/can-24.obj", "awkward/cone-48.obj", "awkward/flat-ring.stl"] {
        let cook = |budget| cook(name, DecomposeOptions::default().with_budget(budget));
        let (mjx, gpu) = (cook(Budget::MJX), cook(Budget::PHYSX_GPU));
        assert!(most_corners(&mjx) <= 20 && most_corners(&gpu) <= 32, "{name}");
        assert!(polytopes(&gpu).all(|hull| thinness(&hull) >= 0.01), "{name}");
    }
}
