//! What a page shows is tested in a browser, by `checks/viewer`.

use crate::scratch::Scratch;

#[test]
fn it_writes_a_page_of_what_can_be_shown_and_says_what_cannot() {
    insta::assert_snapshot!(Scratch::new().transcript(&[
        "view damaged.rbxmx -o page.html",
        "view crates.rbxmx export.rbxm -o deep/PAGE.HTML --json",
        "view empty.rbxmx -o page.html",
        "view cut.blth -o page.html",
        "view dumbbell.blth -o dumbbell.blth",
    ]));
}
