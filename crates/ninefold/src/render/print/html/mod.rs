//! Self-contained pages. Their own policy lets them load nothing, and run no script but the one written here.

use std::cmp::Reverse;

use base64::{Engine, engine::general_purpose::STANDARD};
use quick_xml::escape::{escape, partial_escape};
use sha2::{Digest, Sha256};

use super::Fonts;
use crate::{
    document::Document,
    render::{
        draw::{Picture, outline},
        scene::{Color, Item, Layer, Svg, Weight},
    },
    rules::Rule,
};

const STYLE: &str = include_str!("page.css");
const INSPECTOR: &str = include_str!("inspector.js");

/// A whole page around `body`, which is markup. An empty script is left out.
pub(super) fn page(title: &str, body: &str, script: &str, fonts: &Fonts) -> String {
    let style = font_faces(fonts, &[title, body]) + STYLE;
    // A browser drops the carriage returns that a checkout on Windows adds before it hashes.
    let hash = |text: &str| format!("'sha256-{}'", STANDARD.encode(Sha256::digest(text.replace('\r', ""))));
    let (title, style_hash) = (escape(title), hash(&style));
    let (script_hash, script) = match script {
        "" => ("'none'".into(), String::new()),
        _ => (hash(script), format!("<script type=\"module\">{script}</script>\n")),
    };
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; font-src data:; style-src {style_hash}; script-src {script_hash}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
{body}
{script}</body>
</html>
"#
    )
}

/// The embedded font, and each fallback that the texts need.
fn font_faces(fonts: &Fonts, texts: &[&str]) -> String {
    let unusual = texts.iter().flat_map(|text| text.chars()).filter(|character| !character.is_ascii());
    let mut needed: Vec<_> =
        unusual.filter_map(|character| fonts.face_for(character, Weight::Regular)).collect();
    needed.extend([0, 1]);
    needed.sort_unstable();
    needed.dedup();
    let rule = |&index: &usize| {
        let (family, weight) =
            if index < 2 { ("Inter".into(), 400 + 200 * index) } else { (format!("F{index}"), 400) };
        let data = STANDARD.encode(&fonts.faces[index].file);
        format!(
            "@font-face{{font-family:{family};font-weight:{weight};src:url(data:font/otf;base64,{data})}}\n"
        )
    };
    let fallbacks: String = needed[2..].iter().map(|index| format!("F{index},")).collect();
    needed.iter().map(rule).collect::<String>() + &format!(":root{{--font:Inter,{fallbacks}sans-serif}}\n")
}

/// The drawing beside its JSON, with each rule marked on both sides.
pub(super) fn inspector(mut picture: Picture, document: &Document, fonts: &Fonts) -> String {
    add_reaches(&mut picture, document);
    let (mut json, mut rule) = (String::new(), 0);
    for line in document.for_players().to_pretty().lines() {
        // The canonical text has each rule on a line of its own, and no other line starts like that.
        let mark = if line.starts_with("  {") {
            format!(r#" data-rule="{rule}" tabindex="0""#)
        } else {
            String::new()
        };
        rule += usize::from(!mark.is_empty());
        json += &format!("<span{mark}>{}\n</span>", partial_escape(line));
    }
    let svg = picture.svg(document, Svg::text).finish();
    let body = format!("<main class=\"inspector\">\n<figure>{svg}</figure>\n<pre>{json}</pre>\n</main>");
    page(
        &document.meta_line("title").unwrap_or_else(|| document.describe().name().into()),
        &body,
        INSPECTOR,
        fonts,
    )
}

/// Lays an unseen shape under each rule's cells, to point at and to light up. The smallest lie on top.
fn add_reaches(picture: &mut Picture, document: &Document) {
    let reach = |(index, rule): (usize, &Rule)| {
        let cells = rule.scope(&document.board);
        let mut path = outline(&cells, 0.0);
        path.transform(picture.cell_size, picture.origin);
        let figure = path.filled(Color::Rgb(0xffc400)).into();
        (Reverse(cells.len()), Item { layer: Layer::StepCells, rule: Some(index), opacity: 0.0, figure })
    };
    let mut reaches: Vec<_> = document.rules.iter().enumerate().map(reach).collect();
    reaches.sort_by_key(|(size, _)| *size);
    picture.scene.items.extend(reaches.into_iter().map(|(_, item)| item));
    picture.scene.items.sort_by_key(|item| item.layer);
}
