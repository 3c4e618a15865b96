//! Models as exporters and scanners spoil them.

use bolt_cook::{Cooked, DecomposeOptions, Inside, MassMode, Model, decompose};
use bolt_core::{Point, Vector};
use fastrand::Rng;

use crate::models::*;
use crate::probe::{Probe, measured_error};

/// A tube of radius 1 and height 0.8 about Y, with a bore of radius 0.5.
fn nut(sides: u32) -> Model {
    lathe(&[[0.5, 0.0], [1.0, 0.0], [1.0, 0.8], [0.5, 0.8], [0.5, 0.0]], sides)
}

/// A cup of no thickness, whose mouth is small enough to get a lid.
fn tumbler() -> Model {
    lathe(&[[0.0, 0.0], [1.0, 0.0], [1.0, 4.0]], 12)
}

/// Some triangles are cut in two, and their neighbors are not.
fn with_t_junctions(model: &Model, rng: &mut Rng) -> Model {
    soup(corners(model).flat_map(|mut corners| {
        corners.rotate_left(rng.usize(..3));
        let [a, b, c] = corners;
        let middle = a.lerp(&b, 0.2 + 0.6 * rng.f32());
        if rng.f32() < 0.3 { vec![[a, middle, c], [middle, b, c]] } else { vec![corners] }
    }))
}

/// Some triangles have each corner moved by up to `width` along each axis.
fn with_cracks(model: &Model, width: f32, rng: &mut Rng) -> Model {
    soup(corners(model).map(|corners| {
        let width = if rng.bool() { width } else { 0.0 };
        corners.map(|corner| corner + in_cube(rng) * width)
    }))
}

fn with_repeats(model: &Model, rng: &mut Rng) -> Model {
    soup(corners(model).flat_map(|corners| vec![corners; [1, 1, 1, 2, 3][rng.usize(..5)]]))
}

fn cook(model: &Model, inside: Inside) -> Cooked {
    decompose(model, &DecomposeOptions::default().with_inside(inside)).unwrap()
}

fn has_note(cooked: &Cooked, words: &str) -> bool {
    cooked.notes.iter().any(|note| note.contains(words))
}

#[test]
fn bores_stay_open_and_the_error_is_true_however_a_model_is_spoiled() {
    for seed in 0..48 {
        let rng = &mut Rng::with_seed(seed);
        let (clean, inner) = match seed % 3 {
            0 => (nut(rng.u32(5..14)), Point::new(0.65, 0.4, 0.0)),
            1 => (torus(12), Point::new(1.0, 0.0, 0.0)),
            _ => {
                let bar = |x: f32, z: f32, size: [f32; 2]| {
                    block([x, 0.0, z], [x + size[0], 0.8, z + size[1]])
                };
                let rails = [-1.0, 0.5].map(|z| bar(-1.0, z, [2.0, 0.5]));
                let posts = [-1.0, 0.5].map(|x| bar(x, -0.5, [0.5, 1.0]));
                (joined(&[rails, posts].concat()), Point::new(0.75, 0.4, 0.0))
            }
        };
        let mut model = clean.clone();
        if (seed / 3) & 1 == 0 {
            model = with_t_junctions(&model, rng);
        }
        if (seed / 3) & 2 == 0 {
            model = with_cracks(&model, [1e-5, 2e-4, 2e-3][rng.usize(..3)], rng);
        }
        if (seed / 3) & 4 == 0 {
            model = with_repeats(&model, rng);
        }
        if (seed / 3) & 8 == 0 {
            model = rewound(&model, || rng.f32() < 0.2);
        }
        let options = DecomposeOptions::default().with_tolerance(0.02).with_max_hulls(6);
        let cooked = decompose(&model, &options).unwrap();
        let probe = Probe::new(&cooked);
        probe.assert_covers_surface(&model);
        assert!(probe.clearance(inner) < 1e-4, "{seed}: it is hollow: {:?}", cooked.notes);
        assert!(probe.clearance_along([0.0, 2.0, 0.0], [0.0, -2.0, 0.0]) > 0.25, "{seed}");
        let measured = measured_error(&cooked, &model, &clean);
        let slack = 0.1 * measured + 2e-3 * model.bounds().size().norm();
        assert!((cooked.error - measured).abs() < slack, "{seed}: {measured}, {:?}", cooked.notes);
    }
}

#[test]
fn a_model_that_is_closed_once_stitched_has_an_exact_mass() {
    let volume = nut(16).volume().unwrap();
    for seed in 0..20 {
        let rng = &mut Rng::with_seed(seed);
        let seamed = with_repeats(&with_t_junctions(&turned(&nut(16), rng), rng), rng);
        assert!((seamed.volume().unwrap() / volume - 1.0).abs() < 1e-5, "{seed}");
        let cracked = with_cracks(&with_t_junctions(&nut(16), rng), 1e-3, rng);
        let exact = cracked.mass_properties(MassMode::Exact).unwrap();
        assert!((exact.volume() / volume - 1.0).abs() < 5e-3, "{seed}");
    }
}

#[test]
fn a_crack_gets_a_note_and_a_t_junction_needs_none() {
    let rng = &mut Rng::with_seed(1);
    assert_eq!(cook(&with_t_junctions(&nut(6), rng), Inside::Auto).notes, [""; 0]);
    assert!(has_note(&cook(&with_cracks(&nut(6), 1e-3, rng), Inside::Auto), "cracks up to"));
}

#[test]
fn a_missing_face_around_a_bore_gets_a_ring_for_a_lid() {
    for sides in [6, 80] {
        let cooked =
            cook(&filtered(&nut(sides), |it| it.iter().any(|at| at.y > 0.0)), Inside::Solid);
        let probe = Probe::new(&cooked);
        assert!(probe.clearance_along([0.0, 2.0, 0.0], [0.0, -2.0, 0.0]) > 0.35, "{sides}");
        assert!(probe.clearance(Point::new(0.7, 0.3, 0.0)) < 1e-4 && has_note(&cooked, "a hole"));
    }
}

#[test]
fn a_lid_is_owned_up_to_and_can_be_refused() {
    let filled = cook(&tumbler(), Inside::Auto);
    assert!(has_note(&filled, "a hole 2 wide at 0,4,0") && has_note(&filled, "a lid spans"));
    assert!((0.94..0.97).contains(&filled.error), "{}", filled.error);
    assert!((filled.error_at - Point::new(0.0, 4.0, 0.0)).norm() < 0.03);

    let hollow = cook(&tumbler(), Inside::Sheet);
    assert!(Probe::new(&hollow).clearance_along([0.0, 5.0, 0.0], [0.0, 1.0, 0.0]) > 0.85);
    assert_eq!(hollow.notes, [""; 0]);
}

#[test]
fn a_sheet_is_owned_up_to_and_can_be_filled() {
    let bowl = lathe(&[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0]], 8);
    assert!(has_note(&cook(&bowl, Inside::Auto), "taken as a sheet"));
    assert!(Probe::new(&cook(&bowl, Inside::Solid)).clearance(Point::new(0.0, 0.7, 0.0)) < 0.0);
}

#[test]
fn two_sided_quads_enclose_a_solid() {
    let corner = |bits: usize| Point::from([0, 1, 2].map(|axis| (bits >> axis & 1) as f32));
    let quads =
        [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    // Listed backwards, a quad is cut along its other diagonal.
    let sides =
        quads.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d], [d, c, b], [d, b, a]]);
    let cube = soup(sides.map(|corners| corners.map(corner)));
    let step = joined(&[mapped(&cube, |point| point + Vector::new(1.5, 0.5, 0.0)), cube]);
    let cooked = cook(&step, Inside::Auto);
    assert_eq!((cooked.hulls.hulls().len(), &cooked.notes[..]), (2, &[][..]));
    assert!(cooked.error < 1e-4);
}

#[test]
fn an_inside_out_body_in_a_bore_is_no_cavity() {
    let pin = rewound(&block([-0.1, 0.2, -0.1], [0.1, 0.6, 0.1]), || true);
    let volume = joined(&[nut(8), pin]).volume().unwrap();
    assert!((volume - nut(8).volume().unwrap() - 0.016).abs() < 1e-5);
}

#[test]
fn a_stray_triangle_on_one_edge_does_not_empty_a_solid() {
    let (ring, rng) = (torus(12), &mut Rng::with_seed(1));
    let [a, b, _] = corners(&ring).next().unwrap();
    for _ in 0..8 {
        let fin = soup([[a, b, a + in_cube(rng) * 0.2]].into_iter());
        let holed = filtered(&ring, |_| rng.f32() > 0.02);
        let options = DecomposeOptions::default().with_max_hulls(8);
        let cooked = decompose(&joined(&[rewound(&holed, || rng.bool()), fin]), &options).unwrap();
        let core = (0..12).map(|step| Point::new((step as f32).cos(), 0.0, (step as f32).sin()));
        assert!(core.map(|at| Probe::new(&cooked).clearance(at)).all(|it| it < 1e-4));
        assert!(cooked.error < 0.3, "{}", cooked.error);
    }
}
