//! `book` with a recipe, a cover and a language.

use std::fs;

use crate::program::ninefold;

#[test]
fn a_recipe_makes_a_book_a_cover_and_a_list_for_the_next_volume() {
    let folder = tempfile::tempdir().unwrap();
    let [recipe, book, cover, first, second, language] =
        ["a.toml", "a.pdf", "b.pdf", "1.jsonl", "2.jsonl", "own.toml"]
            .map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    fs::write(language, ninefold(&["book", "--show-language", "de"]).out.replace("Inhalt", "Register"))
        .unwrap();
    fs::write(
        &recipe,
        "\u{feff}seed = 1\r\nlanguage = 'own.toml'\r\n[[chapter]]\r\nsize = 6\r\ncount = 3\r\n",
    )
    .unwrap();
    let make = |flags: &[&str]| ninefold(&[&["book", "--recipe", &recipe, "-o", &book], flags].concat());
    let has = |word: &str| String::from_utf8_lossy(&fs::read(&book).unwrap()).contains(word);

    let run = make(&["--cover", &cover, "--save-puzzles", &first]);
    assert_eq!((run.code, run.err.as_str()), (0, ""));
    assert!(has("(Register)") && fs::read(&cover).unwrap().starts_with(b"%PDF"));
    assert_eq!(make(&["--language", "fr", "--exclude", &first, "--save-puzzles", &second]).code, 0);
    let [old, new] = [&first, &second].map(|file| fs::read_to_string(file).unwrap());
    assert!(has("(Sommaire)") && new.lines().count() == 3 && new.lines().all(|line| !old.contains(line)));

    for flags in [
        &["--cover", &book][..],
        &["--save-puzzles", &recipe],
        &["--exclude", &first, "--save-puzzles", &first],
    ] {
        assert_eq!(make(flags).code, 2, "{flags:?}");
    }
    assert!(ninefold(&["book", &recipe, "-o", &book]).err.contains("--recipe"));
    fs::write(&recipe, "seed = 1\n[[chapter]]\ncuont = 3").unwrap();
    let run = make(&[]);
    assert!(run.code == 2 && run.err.contains("a.toml: line 3") && has("(Sommaire)"), "{}", run.err);
}
