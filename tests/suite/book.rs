//! `connect4 book`.

use std::fs;

use crate::common::{Home, assert_has, stderr};

const BOOK: &[u8] = include_bytes!("../../src/solver/book.bin");

/// A checkpoint's line for each entry of the book.
fn records() -> impl Iterator<Item = String> {
    BOOK.chunks(7).map(|entry| {
        let number = entry
            .iter()
            .fold(0, |sum, &byte| sum << 8 | i64::from(byte));
        format!("{{\"score\":[{},{}]}}\n", number / 128, number % 128 - 64)
    })
}

#[test]
fn book_goes_on_from_a_cut_off_checkpoint_to_the_embedded_bytes() {
    let home = Home::new();
    let kept = records()
        .enumerate()
        .filter(|(index, _)| index % 20_000 != 9_999);
    let checkpoint = String::from_iter(kept.map(|(_, record)| record));
    home.write("book.checkpoint", &checkpoint[..checkpoint.len() - 3]);

    let run = home.command("book book --threads 2").assert().success();
    assert_has(&stderr(&run), " positions\n");
    assert!(fs::read(home.path("book")).unwrap() == BOOK);

    // Nothing is left to search.
    home.write("book", "old");
    home.command("book book").assert().success().stderr("");
    assert!(fs::read(home.path("book")).unwrap() == BOOK);
}

#[test]
fn book_refuses_what_it_could_not_write_before_it_starts() {
    let home = Home::new();
    fs::create_dir(home.path("folder")).unwrap();
    for (command, cause) in [
        ("book folder", "cannot write folder: it is a folder"),
        ("book missing/book", "cannot keep a checkpoint in missing"),
    ] {
        assert_has(&stderr(&home.command(command).assert().code(1)), cause);
    }
    assert!(!home.path("folder.checkpoint").exists());
}
