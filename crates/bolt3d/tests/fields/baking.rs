use bolt_trials::fields::{SOLIDS, baked};

use super::*;

const GRID: FieldGrid = FieldGrid::CellSize(0.125);

fn volume(field: &DistanceField) -> f32 {
    field.mass_properties().volume()
}

/// Checks a field against a convex shape, near its surface and deep within it.
#[track_caller]
fn assert_is(soup: &Soup, shape: &impl Support, pose: &Pose) {
    let (field, random) = (try_bake(soup, GRID).unwrap(), &mut Random::new(3));
    let exact = |point| query::signed_distance(point, pose, shape, OPTIONS);
    let error = worst_error(&field, &points_near(field.surface(), 0.125, 2000), exact);
    assert!(error <= 0.5, "{error}");
    for point in (0..2000).map(|_| random.in_cube(2.0).into()).filter(|&it| exact(it).abs() > 0.06)
    {
        assert_eq!(
            query::contains_point(point, &HERE, &field, OPTIONS),
            exact(point) < 0.0,
            "{point}"
        );
    }
}

#[test]
fn distances_are_within_half_a_cell_near_the_surface_and_four_anywhere() {
    let random = &mut Random::new(2);
    let anywhere: Vec<Point> = (0..3000).map(|_| random.in_cube(2.0).into()).collect();
    for (name, solid) in SOLIDS {
        for field in [23, 40].map(|resolution| baked(solid, resolution)) {
            let near =
                worst_error(&field, &points_near(field.surface(), field.cell_size(), 5000), solid);
            let far = worst_error(&field, &anywhere, solid);
            assert!(near <= 0.5 && far <= 4.0, "{name}: {near}, {far}");
        }
    }
}

#[test]
fn sharp_tips_and_thin_plates_are_within_half_a_cell_however_they_lie() {
    let random = &mut Random::new(4);
    for _ in 0..4 {
        let pose = &random.pose_at(Vector::zeros());
        for size in [[2.0, 2.0, 2.0], [2.0, 0.02, 1.5], [2.0, 0.03, 0.03]].map(Vector::from) {
            let (block, spike) = (Cuboid::new(size).unwrap(), CornerWedge::new(size).unwrap());
            assert_is(&soup_of(&block, pose), &block, pose);
            assert_is(&soup_of(&spike, pose), &spike, pose);
        }
    }
}

#[test]
fn flaws_of_a_mesh_leave_its_solid_as_it_is() {
    let (random, block) = (&mut Random::new(5), Cuboid::new(Vector::repeat(2.0)).unwrap());
    let pose = &random.pose_at(Vector::zeros());
    let quarters = |&[a, b, c]: &[Point; 3]| {
        let [ab, bc, ca] = [(a, b), (b, c), (c, a)].map(|(from, to)| from.lerp(&to, 0.5));
        [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
    };
    let whole = cube_soup(2.0, pose);
    let fine: Soup = whole.iter().flat_map(quarters).flat_map(|it| quarters(&it)).collect();
    let reversed = |soup: &Soup| -> Soup { soup.iter().map(|&[a, b, c]| [a, c, b]).collect() };
    let mut flipped = |soup: &Soup| -> Soup {
        soup.iter().map(|&[a, b, c]| random.pick(&[[a, b, c], [a, c, b]])).collect()
    };
    let shrunk = |it: &[Point; 3]| {
        it.map(|corner| corner.lerp(&it[0].lerp(&it[1], 0.5).lerp(&it[2], 0.33), 0.03))
    };

    let t_junctions = [&whole[..5], &fine[5 * 16..]].concat();
    let cracked: Soup = fine.iter().map(shrunk).collect();
    let broken = [[Point::from([f32::NAN; 3]); 3], [Point::origin(); 3]];
    let halves = [-0.4, 0.4].map(|x| {
        soup_of(&Cuboid::new(Vector::new(1.2, 2.0, 2.0)).unwrap(), &(pose * at(x, 0.0, 0.0)))
    });
    let flush = [-0.5, 0.5].map(|x| {
        soup_of(&Cuboid::new(Vector::new(1.0, 2.0, 2.0)).unwrap(), &(pose * at(x, 0.0, 0.0)))
    });
    let soups = [
        flipped(&fine),
        flipped(&t_junctions),
        flipped(&cracked),
        flipped(&halves.concat()),
        reversed(&whole),
        [&fine[..40], &fine[41..]].concat(),
        [&whole[..], &reversed(&whole), &broken].concat(),
        [whole, cube_soup(1.0, &HERE)].concat(),
        [halves[0].clone(), reversed(&halves[1])].concat(),
        flush.concat(),
        t_junctions,
        cracked,
    ];
    for (index, soup) in soups.iter().enumerate() {
        println!("soup {index}");
        assert_is(soup, &block, pose);
    }
}

#[test]
fn a_cavity_stays_empty_even_in_a_mesh_that_is_inside_out() {
    let inner = cube_soup(1.0, &HERE).into_iter().map(|[a, b, c]| [a, c, b]);
    let mut soup: Soup = cube_soup(2.0, &HERE).into_iter().chain(inner).collect();
    for _ in 0..2 {
        assert_eq!(volume(&try_bake(&soup, GRID).unwrap()), 7.0);
        soup.iter_mut().for_each(|triangle| triangle.reverse());
    }
}

#[test]
fn a_sheet_beside_a_solid_stops_every_ray() {
    let (random, corner) = (&mut Random::new(6), |x, z| Point::new(x, 2.0 + 0.3 * x, z));
    let sheet = [corner(-2.0, -2.0), corner(-2.0, 6.0), corner(6.0, -2.0)];
    let field = try_bake(&[cube_soup(1.0, &HERE), vec![sheet]].concat(), GRID).unwrap();
    for _ in 0..500 {
        let target = corner(random.between(-1.5, 1.5), random.between(-1.5, 1.5));
        let hit = query::raycast(
            &Ray::new(target + Vector::y(), -2.0 * Vector::y()),
            &HERE,
            &field,
            OPTIONS,
        );
        assert!((hit.unwrap().distance - 1.0).abs() < 0.125);
    }
}

#[test]
fn a_function_needs_only_its_sign_and_is_cut_off_by_its_bounds() {
    let bounds = Aabb::new(Point::new(-2.0, 0.0, -2.0), Point::new(2.0, 2.0, 2.0));
    let dome = DistanceField::from_fn(&bounds, FieldGrid::Resolution(48), |point| {
        assert!(bounds.contains_point(point));
        100.0 * (point.coords.norm_squared() - 1.0)
    });
    let dome = dome.unwrap();
    assert!((volume(&dome) / (2.0 / 3.0 * std::f32::consts::PI) - 1.0).abs() < 0.01);
    for (height, distance) in [(0.1, -0.1), (0.9, -0.1), (3.0, 2.0), (-5.0, 5.0)] {
        let found = query::signed_distance(Point::new(0.0, height, 0.0), &HERE, &dome, OPTIONS);
        assert!((found - distance).abs() < 0.01, "{found} at {height}");
    }
}

#[test]
fn mass_follows_scale_and_margin() {
    let block = Cuboid::new(Vector::new(1.0, 2.0, 3.0)).unwrap();
    let field = Shape::from(try_bake(&soup_of(&block, &at(1.0, 0.0, 0.0)), GRID).unwrap());
    let field = field.scaled(Vector::new(-2.0, 2.0, 2.0)).unwrap();
    for (margin, error) in [(0.0, 1e-5), (0.01, 0.01), (0.5, 0.02)] {
        let exact = Cuboid::new(block.size() * 2.0).unwrap().with_margin(margin).mass_properties();
        let found = field.clone().with_margin(margin).mass_properties().unwrap();
        assert!((found.volume() / exact.volume() - 1.0).abs() < error, "{found:?}");
        assert!((found.inertia() - exact.inertia()).norm() < error * exact.inertia().norm());
        assert!((found.center() - Point::new(-2.0, 0.0, 0.0)).norm() < error);
    }
}

#[test]
fn bad_input_is_named() {
    let (solid, bounds) =
        (cube_soup(2.0, &HERE), Aabb::from_center_size(Point::origin(), Vector::repeat(2.0)));
    let tilt = Random::new(7).pose_at(Vector::repeat(30.0));
    let flat = soup_of(&Cuboid::new(Vector::new(1.0, 0.0, 1.0)).unwrap(), &tilt);
    let of_function =
        |bounds, grid, distance: fn(Point) -> f32| DistanceField::from_fn(bounds, grid, distance);
    let cases = [
        (try_bake(&Vec::new(), GRID), "the field is empty"),
        (DistanceField::new(&[Point::origin()], &[[0, 1, 2]], GRID), "the field is empty"),
        (try_bake(&flat, GRID), "the mesh is flat"),
        (try_bake(&solid, FieldGrid::CellSize(0.0)), "cell size is 0.0"),
        (try_bake(&solid, FieldGrid::CellSize(-1.0)), "cell size is -1.0"),
        (try_bake(&solid, FieldGrid::CellSize(f32::NAN)), "cell size is NaN"),
        (try_bake(&solid, FieldGrid::Resolution(0)), "resolution is 0"),
        (try_bake(&solid, FieldGrid::Resolution(u32::MAX)), "but the limit is 2147483648"),
        (try_bake(&solid, FieldGrid::CellSize(1e-3)), "a cell size of 0.001 needs"),
        (try_bake(&cube_soup(2.0, &at(1e6, 0.0, 0.0)), GRID), "cannot resolve at 1000001.0"),
        (of_function(&Aabb::EMPTY, GRID, |_| -1.0), "must have a volume"),
        (of_function(&bounds, GRID, |_| 1.0), "no node of its grid is inside"),
        (
            of_function(&bounds, GRID, |at| at.x.sqrt() - 0.5),
            "the distance function is NaN at [-0.9",
        ),
    ];
    for (result, expected) in cases {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    let uneven = Shape::from(cube(1.0)).scaled(Vector::new(1.0, 2.0, 1.0));
    assert!(uneven.unwrap_err().to_string().contains("only factors of one size"));
}

#[test]
fn any_positive_cell_size_keeps_a_closed_mesh() {
    for grid in [FieldGrid::Resolution(1), FieldGrid::CellSize(1e3), FieldGrid::CellSize(f32::MAX)]
    {
        let field = try_bake(&cube_soup(2.0, &HERE), grid).unwrap();
        assert_eq!(volume(&field), 8.0, "{grid:?}");
        assert!(query::overlap(&HERE, &Sphere::new(0.1).unwrap(), &HERE, &field, OPTIONS));
    }
}
