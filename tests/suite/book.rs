//! `connect4 book`.

use std::fs;

use crate::common::Home;

#[test]
fn book_refuses_what_it_could_not_write_before_it_starts() {
    let home = Home::new();
    fs::create_dir(home.path("folder")).unwrap();
    for (command, cause) in [
        ("book folder", "cannot write folder: it is a folder"),
        ("book missing/book", "cannot keep a checkpoint in missing"),
    ] {
        home.fails(command, 1, cause);
    }
    assert!(!home.path("folder.checkpoint").exists());
}
