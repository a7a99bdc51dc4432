//! Any recipe, language file or font is refused, or gives a book. A zero byte parts a recipe from the file that it names.

#![no_main]

use std::sync::LazyLock;

use ninefold::{
    BookRecipe, Limits, Puzzle,
    print::{Book, BookOptions, Fonts, Proved},
};

static PUZZLE: LazyLock<Proved> =
    LazyLock::new(|| "1.3..4.22..3.3.1".parse::<Puzzle>().unwrap().prove(&Limits::new()).unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    let (text, file) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let Ok(text) = str::from_utf8(text) else { return };
    if let Ok(recipe) = BookRecipe::read(text, &|_| Ok(file.to_vec())) {
        print(recipe.options, file);
    }
});

fn print(options: BookOptions, font: &[u8]) {
    let mut book = Book::new(options);
    book.add(PUZZLE.clone());
    let fonts = Fonts::new().with_fallback(font.to_vec()).unwrap_or_else(|_| Fonts::new());
    if let Ok((inside, cover)) = book.to_pdf_with_cover(&fonts) {
        assert!(inside.bytes.starts_with(b"%PDF") && cover.bytes.starts_with(b"%PDF"));
    }
}
