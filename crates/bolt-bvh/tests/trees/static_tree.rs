use bolt_bvh::StaticTree;
use bolt_bvh::internal::{Grouping, build_grouped};
use bolt_core::{Aabb, Point};
use fastrand::Rng;

use crate::brute::check_queries;
use crate::scenes::{Layout, cube};

#[test]
fn a_static_tree_agrees_with_brute_force_on_every_layout_and_size() {
    let rng = &mut Rng::with_seed(1);
    for layout in Layout::ALL {
        for count in (0..20).chain([64, 65, 300, 1500]) {
            let proxies = layout.proxies(rng, count);
            check_queries(rng, &StaticTree::new(proxies.clone()).unwrap(), &proxies, 60);
        }
    }
}

#[test]
fn a_repeated_id_is_an_error_that_names_it() {
    let error = StaticTree::new([4, 9, 2, 9].map(|id| (id, cube(0.0)))).unwrap_err();
    assert_eq!(error.to_string(), "id 9 is already in the tree");
}

#[test]
fn bounds_that_are_not_finite_or_inside_out_are_an_error_that_names_them() {
    for (bad, text) in [(f32::NAN, "NaN"), (f32::INFINITY, "inf"), (-2.0, "-2.0")] {
        let bounds = Aabb::new(Point::origin(), Point::new(1.0, bad, 1.0));
        let message = StaticTree::new([(0, cube(0.0)), (5, bounds)]).unwrap_err().to_string();
        assert!(message.contains("id 5") && message.contains(text), "{message}");
    }
}

#[test]
fn a_refit_follows_the_new_bounds_and_a_refused_one_changes_nothing() {
    let rng = &mut Rng::with_seed(2);
    let mut scene =
        |layout: Layout| Vec::from_iter((0..200).map(|id| (id, layout.bounds(rng, id))));
    let (before, after) = (scene(Layout::Even), scene(Layout::Sorted));
    let mut tree = StaticTree::new(before).unwrap();
    tree.refit(|id| after[id as usize].1).unwrap();
    assert!(tree.refit(|id| if id == 100 { Aabb::EMPTY } else { cube(-9.0) }).is_err());
    check_queries(rng, &tree, &after, 200);
}

fn layouts_and_groupings() -> impl Iterator<Item = (Layout, Grouping)> {
    Layout::ALL.into_iter().flat_map(|it| [(it, Grouping::Morton), (it, Grouping::SurfaceArea)])
}

#[test]
fn groups_are_well_filled_and_hold_each_item_once_within_their_bounds() {
    let rng = &mut Rng::with_seed(3);
    for (layout, grouping) in layouts_and_groupings() {
        for count in [0, 1, 8, 9, 1000, 140_000] {
            let boxes = Vec::from_iter((0..count).map(|index| layout.bounds(rng, index)));
            let (tree, groups) = build_grouped(&boxes, grouping, |bounds| *bounds);
            let mut items = Vec::from_iter(groups.iter().flat_map(|group| group.items()).copied());
            items.sort_unstable();
            assert_eq!(items, Vec::from_iter(0..count));
            assert!(groups.iter().all(|group| group.items().len() >= items.len().min(4)));

            let holds = |item| {
                tree.any(&boxes[item as usize], |id| groups[id as usize].items().contains(&item))
            };
            assert!((0..count).step_by(1 + count as usize / 2000).all(holds));
        }
    }
}

#[cfg(feature = "parallel")]
#[test]
fn a_build_is_the_same_on_any_number_of_threads() {
    let rng = &mut Rng::with_seed(4);
    for (layout, grouping) in layouts_and_groupings() {
        let boxes = Vec::from_iter((0..140_001).map(|index| layout.bounds(rng, index)));
        let built_on = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            format!("{:?}", pool.install(|| build_grouped(&boxes, grouping, |bounds| *bounds)))
        };
        assert!([3, 8].map(built_on) == [1, 1].map(built_on), "{layout:?}");
    }
}
