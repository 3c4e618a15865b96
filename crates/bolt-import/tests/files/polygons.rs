//! Faces of more than three corners.

use std::f32::consts::TAU;

use crate::samples::read;

/// A prism of height 1 over the outline, whose ends are one face each.
fn prism(outline: &[[f32; 2]]) -> String {
    let count = outline.len();
    let ring = |y| outline.iter().map(move |[z, x]| format!("v {x} {y} {z}\n"));
    let face = |corners: Vec<usize>| {
        format!("f {}\n", Vec::from_iter(corners.iter().map(usize::to_string)).join(" "))
    };
    let sides = (1..=count).map(|at| vec![at, at % count + 1, at % count + 1 + count, at + count]);
    let ends = [(1..=count).rev().collect(), (count + 1..=2 * count).collect()];
    ring(0).chain(ring(1)).chain(sides.chain(ends).map(face)).collect()
}

fn assert_is_filled(outline: &[[f32; 2]]) {
    let sides = || outline.iter().zip(outline.iter().cycle().skip(1));
    let area: f32 = sides().map(|(a, b)| (a[0] * b[1] - a[1] * b[0]) / 2.0).sum();
    let rim: f32 = sides().map(|(a, b)| (a[0] - b[0]).hypot(a[1] - b[1])).sum();
    let model = read(prism(outline)).unwrap();
    assert_eq!(model.triangles().len(), 4 * outline.len() - 4);
    assert!((model.area() / (2.0 * area + rim) - 1.0).abs() < 1e-4, "{outline:?}");
}

#[test]
fn a_concave_face_is_filled_from_whichever_corner_it_starts() {
    let fork =
        [[0, 0], [1, 0], [2, 0], [3, 0], [3, 2], [2, 2], [2, 1], [1, 1], [1, 2], [0, 2], [0, 1]];
    let frame = [[0, 0], [3, 0], [3, 3], [0, 3], [0, 0], [1, 1], [1, 2], [2, 2], [2, 1], [1, 1]];
    for (outline, volume) in [(&fork[..], Some(5.0)), (&frame, None)] {
        let mut outline = Vec::from_iter(outline.iter().map(|at| at.map(|it| it as f32)));
        for _ in 0..outline.len() {
            outline.rotate_left(1);
            assert_is_filled(&outline);
            assert_eq!(read(prism(&outline)).unwrap().volume(), volume);
        }
    }
}

#[test]
fn jagged_stars_are_filled() {
    let mut rng = fastrand::Rng::with_seed(2);
    for count in (4..60).chain([3000]) {
        let corner = |at| {
            let (angle, radius) = (at as f32 / count as f32 * TAU, 0.2 + rng.f32());
            [radius * angle.cos(), radius * angle.sin()]
        };
        assert_is_filled(&Vec::from_iter((0..count).map(corner)));
    }
}
