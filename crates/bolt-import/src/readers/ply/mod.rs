//! Stanford PLY, text and binary: the elements `vertex`, `face` and `tristrips`.

mod header;
mod values;

use header::{Element, Encoding, Header, Property};
use values::Values;

use crate::file_error::{Result, malformed};
use crate::parse::scalar::index_below;
use crate::parse::soup::Soup;
use crate::parse::{polygon, text};

/// The index that ends one strip and starts the next.
const RESTART: f64 = -1.0;

/// What a property is read for.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Coordinate(usize),
    Face,
    Strips,
    None,
}

struct Reader<'a, 'b, 'v> {
    values: Values<'v>,
    soup: &'a mut Soup<'b>,
    vertex_count: usize,
    corners: Vec<u32>,
}

pub fn read(bytes: &[u8], soup: &mut Soup) -> Result<()> {
    // Binary data must not be decoded, so the header is read by itself.
    let (head, data) = header::split(bytes);
    let head = text::decode(head, soup)?;
    let mut lines = text::lines(&head);
    let header = Header::read(&mut lines)?;
    match header.encoding {
        Encoding::Binary { is_big_endian } if lines.rest.is_empty() => {
            read_elements(&header, Values::Binary { rest: data, is_big_endian }, soup)
        }
        Encoding::Binary { .. } => {
            Err(malformed("binary data must follow a header in ASCII").on_line(lines.number))
        }
        Encoding::Text if data.is_empty() => read_elements(&header, Values::text(lines), soup),
        Encoding::Text => {
            let whole = text::decode(bytes, soup)?;
            let mut rest = text::lines(&whole);
            rest.nth(lines.number - 1);
            read_elements(&header, Values::text(rest), soup)
        }
    }
}

fn read_elements(header: &Header, values: Values, soup: &mut Soup) -> Result<()> {
    let vertices = header.elements.iter().filter(|element| element.name == "vertex");
    let vertex_count = vertices.fold(0, |sum: usize, element| sum.saturating_add(element.count));
    soup.check_room(vertex_count, 0)?;
    let mut reader = Reader { values, soup, vertex_count, corners: Vec::new() };
    for element in &header.elements {
        let roles = roles(element)?;
        for _ in 0..if roles.is_empty() { 0 } else { element.count } {
            reader.record(element, &roles).map_err(|error| error.on_line(reader.values.line()))?;
        }
    }
    reader.values.finish()
}

fn roles(element: &Element) -> Result<Vec<Role>> {
    let role = |property: &Property| match (&*element.name, &*property.name, property.length) {
        ("vertex", "x", None) => Role::Coordinate(0),
        ("vertex", "y", None) => Role::Coordinate(1),
        ("vertex", "z", None) => Role::Coordinate(2),
        ("face", "vertex_indices" | "vertex_index", Some(_)) => Role::Face,
        ("tristrips", "vertex_indices" | "vertex_index", Some(_)) => Role::Strips,
        _ => Role::None,
    };
    let roles: Vec<_> = element.properties.iter().map(role).collect();
    let (needed, names): (&[Role], _) = match &*element.name {
        "vertex" => (&[0, 1, 2].map(Role::Coordinate), "`x`, `y` and `z`"),
        "face" => (&[Role::Face], "the list `vertex_indices`"),
        "tristrips" => (&[Role::Strips], "the list `vertex_indices`"),
        _ => (&[], ""),
    };
    let is_declared_once = |role| roles.iter().filter(|&it| it == role).count() == 1;
    if element.count > 0 && !needed.iter().all(is_declared_once) {
        return Err(malformed(format!("the element `{}` must declare {names} once", element.name)));
    }
    Ok(roles)
}

impl Reader<'_, '_, '_> {
    fn record(&mut self, element: &Element, roles: &[Role]) -> Result<()> {
        let mut position = None;
        for (property, &role) in element.properties.iter().zip(roles) {
            let value = self.values.next(property.length.unwrap_or(property.scalar))?;
            if property.length.is_some() {
                self.list(property, value, role)?;
            } else if let Role::Coordinate(axis) = role {
                position.get_or_insert([0.0; 3])[axis] = value;
            }
        }
        if let Some(position) = position {
            let index = self.soup.add_vertex(position)?;
            if !position.iter().all(|&value| (value as f32).is_finite()) {
                return Err(malformed(format!("vertex {index} is at {position:?}")));
            }
        }
        self.values.end_record()
    }

    fn list(&mut self, property: &Property, length: f64, role: Role) -> Result<()> {
        let wrong = || malformed(format!("{length} is not the length of a list"));
        self.corners.clear();
        for _ in 0..index_below(length, usize::MAX).ok_or_else(wrong)? {
            match (self.values.next(property.scalar)?, role) {
                (RESTART, Role::Strips) => self.end_strip()?,
                (value, Role::Face | Role::Strips) => self.corner(value)?,
                _ => {}
            }
        }
        if role == Role::Face { self.soup.add_face(&self.corners) } else { self.end_strip() }
    }

    fn corner(&mut self, value: f64) -> Result<()> {
        let count = self.vertex_count;
        let corner = index_below(value, count).ok_or_else(|| {
            malformed(format!("a face uses vertex {value}, but there are {count}, counted from 0"))
        })?;
        self.soup.add_corner(&mut self.corners, corner)
    }

    fn end_strip(&mut self) -> Result<()> {
        polygon::strip(&self.corners).try_for_each(|triangle| self.soup.add_face(&triangle))?;
        self.corners.clear();
        Ok(())
    }
}
