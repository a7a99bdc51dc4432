//! Writes scenes as the pages of a PDF. A page is compressed as soon as it is added, and only the glyphs used
//! are embedded. Black and greys use the black ink alone.

mod fonts;
mod painter;

use std::{collections::BTreeSet, io::Write};

use flate2::{Compression, write::ZlibEncoder};
use pdf_writer::{
    Content, Filter, Finish, Name, Ref, TextStr,
    types::{PageLayout, PageMode},
};

use self::{fonts::UsedFace, painter::Painter};
use super::Typesetter;
use crate::{
    error::Result,
    render::scene::{Point, Scene},
};

const CATALOG: Ref = Ref::new(1);
const PAGE_TREE: Ref = Ref::new(2);
const RESOURCES: Ref = Ref::new(3);

pub(super) struct Pdf<'a> {
    file: pdf_writer::Pdf,
    next: Ref,
    typesetter: &'a Typesetter<'a>,
    pages: Vec<Ref>,
    /// A title and the index of its page.
    bookmarks: Vec<(String, usize)>,
    faces: Vec<UsedFace>,
    /// In percent.
    opacities: BTreeSet<u8>,
}

impl<'a> Pdf<'a> {
    pub fn new(typesetter: &'a Typesetter) -> Self {
        Self {
            file: pdf_writer::Pdf::new(),
            next: RESOURCES.next(),
            typesetter,
            pages: Vec::new(),
            bookmarks: Vec::new(),
            faces: typesetter.fonts.faces.iter().map(|_| UsedFace::default()).collect(),
            opacities: BTreeSet::new(),
        }
    }

    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    /// Lists the next page in the viewer's table of contents.
    pub fn bookmark(&mut self, title: &str) {
        self.bookmarks.push((title.to_owned(), self.pages.len()));
    }

    /// Both are in points, from the page's top-left corner.
    pub fn page(&mut self, scene: &Scene, size: Point) {
        let content = self.paint(scene, size.y);
        self.add_page(content, size, 0.0);
    }

    /// A page whose edges are cut off by `bleed`. The origin of `spine` goes to the page's middle, and its text reads
    /// downwards.
    pub fn cover(&mut self, scene: &Scene, spine: &Scene, size: Point, bleed: f32) {
        let mut turn = Content::new();
        turn.transform([0.0, -1.0, 1.0, 0.0, size.x / 2.0, size.y / 2.0]);
        let parts = [self.paint(scene, size.y), turn.finish().into_vec(), self.paint(spine, 0.0)];
        self.add_page(parts.join(&b'\n'), size, bleed);
    }

    fn paint(&mut self, scene: &Scene, height: f32) -> Vec<u8> {
        Painter::new(height, self.typesetter, &mut self.faces, &mut self.opacities).paint(scene)
    }

    fn add_page(&mut self, content: Vec<u8>, size: Point, bleed: f32) {
        let (page, stream) = (self.next.bump(), self.next.bump());
        self.file.stream(stream, &deflated(&content)).filter(Filter::FlateDecode);
        let sheet = pdf_writer::Rect::new(0.0, 0.0, size.x, size.y);
        let trimmed = pdf_writer::Rect::new(bleed, bleed, size.x - bleed, size.y - bleed);
        let mut writer = self.file.page(page);
        writer.parent(PAGE_TREE).media_box(sheet).trim_box(trimmed).contents(stream);
        writer.pair(Name(b"Resources"), RESOURCES);
        self.pages.push(page);
    }

    pub fn finish(mut self, title: Option<&str>, author: Option<&str>) -> Result<Vec<u8>> {
        self.write_resources()?;
        self.file.pages(PAGE_TREE).kids(self.pages.iter().copied()).count(self.pages.len() as i32);
        let outline = self.write_bookmarks();
        let mut catalog = self.file.catalog(CATALOG);
        catalog.pages(PAGE_TREE);
        if let Some(outline) = outline {
            catalog.outlines(outline).page_mode(PageMode::UseOutlines).page_layout(PageLayout::TwoPageRight);
        }
        catalog.finish();
        let mut info = self.file.document_info(self.next.bump());
        info.producer(TextStr("ninefold"));
        if let Some(title) = title {
            info.title(TextStr(title));
        }
        if let Some(author) = author {
            info.author(TextStr(author));
        }
        info.finish();
        Ok(self.file.finish())
    }

    fn write_resources(&mut self) -> Result<()> {
        let mut fonts = Vec::new();
        for (index, used) in self.faces.iter().enumerate().filter(|(_, used)| !used.is_empty()) {
            let font = used.embed(&self.typesetter.fonts.faces[index], &mut self.file, &mut self.next)?;
            fonts.push((font_name(index), font));
        }
        let mut resources = self.file.indirect(RESOURCES).start::<pdf_writer::writers::Resources>();
        resources.fonts().pairs(fonts.iter().map(|(name, font)| (Name(name.as_bytes()), *font)));
        let mut states = resources.ext_g_states();
        for &percent in &self.opacities {
            let (name, alpha) = (opacity_name(percent), f32::from(percent) / 100.0);
            let mut state =
                states.insert(Name(name.as_bytes())).start::<pdf_writer::writers::ExtGraphicsState>();
            state.stroking_alpha(alpha).non_stroking_alpha(alpha);
        }
        Ok(())
    }

    fn write_bookmarks(&mut self) -> Option<Ref> {
        let items: Vec<_> = self.bookmarks.iter().map(|_| self.next.bump()).collect();
        let (&first, &last, outline) = (items.first()?, items.last()?, self.next.bump());
        self.file.outline(outline).first(first).last(last).count(items.len() as i32);
        for (index, (title, page)) in self.bookmarks.iter().enumerate() {
            let mut item = self.file.outline_item(items[index]);
            item.title(TextStr(title)).parent(outline);
            if index > 0 {
                item.prev(items[index - 1]);
            }
            if let Some(&next) = items.get(index + 1) {
                item.next(next);
            }
            item.dest().page(self.pages[*page]).fit();
        }
        Some(outline)
    }
}

fn font_name(face: usize) -> String {
    format!("F{face}")
}

fn opacity_name(percent: u8) -> String {
    format!("A{percent}")
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("a vector takes any bytes")
}
