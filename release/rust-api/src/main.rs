//! Prints the public items in a file of rustdoc's JSON, as cargo-public-api does. That program takes minutes to
//! build, and its library seconds.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let json = std::env::args_os().nth(1).ok_or("name a file of rustdoc's JSON")?;
    print!("{}", public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?);
    Ok(())
}
