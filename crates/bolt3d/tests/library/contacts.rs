use bolt::{gjk, sat};

use super::*;

#[test]
fn concentric_shapes_part_along_their_shortest_way() {
    let depth =
        |a: Convex, b: Convex| gjk::penetration(HERE, &a, HERE, &b, TOLERANCE).unwrap().depth;
    let (drum, slab) = (Cylinder::new(0.5, 4.0).unwrap(), cuboid(3.0, 1.0, 2.0));
    assert_near(depth(ball(1.0).into(), ball(0.5).into()), 1.5, 1e-6);
    assert_near(depth(slab.into(), slab.into()), 1.0, 1e-6);
    assert_near(depth(drum.into(), drum.into()), 1.0, 1e-4);
    assert_near(depth(drum.into(), Capsule::new(0.25, 4.0).unwrap().into()), 0.75, 1e-4);
}

#[test]
fn flat_shapes_in_one_plane_part_across_it() {
    let sheet =
        Triangle::new([-42.0, 0.0, -1.0].into(), [42.0, 0.0, -1.0].into(), [0.0, 0.0, 3.0].into())
            .unwrap();
    let contact = gjk::penetration(&at(1.0, 0.0, 0.5), &sheet, HERE, &sheet, TOLERANCE).unwrap();
    assert_eq!((contact.depth, contact.normal.abs()), (0.0, Vector::y()));
    let sunk = gjk::penetration(
        &at(20.0, 0.395, 0.0),
        &Capsule::new(0.4, 1.0).unwrap(),
        HERE,
        &sheet,
        TOLERANCE,
    )
    .unwrap();
    assert_near(sunk.depth, 0.005, 1e-6);
    assert_close(sunk.normal, Vector::y(), 1e-6);
}

#[test]
fn a_small_shape_deep_in_a_huge_one_leaves_by_the_nearest_face() {
    let (grain, hill) = (Wedge::new(Vector::repeat(0.02)).unwrap(), cuboid(2000.0, 1000.0, 2000.0));
    let contact = gjk::penetration(&at(900.0, 300.0, 0.0), &grain, HERE, &hill, TOLERANCE).unwrap();
    assert_eq!(contact.normal, Vector::x());
    assert_near(contact.depth, 100.01, 1e-4);
}

#[test]
fn separating_axes_agree_with_epa_on_boxes_and_wedges() {
    let (random, mut hits) = (&mut Random::new(1), 0);
    for _ in 0..3000 {
        let [a, b] = [(); 2].map(|()| {
            let (kind, size) = (random.pick(&[1, 6, 7]), random.in_cube(0.8).add_scalar(1.0));
            awkward::convex(random, kind, size).with_margin(random.pick(&[0.0, 0.2]))
        });
        let (pa, pb) = (anywhere(random, 1.5), anywhere(random, 0.1));
        let (found, expected) =
            (sat::intersects(&pa, &a, &pb, &b), gjk::penetration(&pa, &a, &pb, &b, 0.0));
        assert_near(
            found.map_or(-1.0, |hit| hit.depth),
            expected.map_or(-1.0, |hit| hit.depth),
            1e-5,
        );
        hits += usize::from(found.is_some());
    }
    assert!((1000..2800).contains(&hits));
}

#[test]
fn a_prediction_reports_a_gap_as_a_negative_depth() {
    let (cube, above) = (cuboid(1.0, 1.0, 1.0), at(0.25, 1.5, 0.0));
    assert_eq!(query::contact(&above, &cube, HERE, &cube, &OPTIONS.with_prediction(0.49)), None);
    let contact =
        query::contact(&above, &cube, HERE, &cube, &OPTIONS.with_prediction(0.5)).unwrap();
    assert_eq!((contact.depth, contact.normal), (-0.5, Vector::y()));
}
