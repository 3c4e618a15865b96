//! Stanford PLY, text and binary: the elements `vertex`, `face` and `tristrips`.

mod header;
mod values;

use header::{Element, Encoding, Header, Property};
use values::Values;

use crate::appearance::{Material, Uv};
use crate::file_error::{Result, malformed};
use crate::parse::nearby::Nearby;
use crate::parse::scalar::{Scalar, index_below};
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
    VertexUv(usize),
    CornerUvs,
    Texture,
    None,
}

struct Reader<'a, 'b, 'v> {
    values: Values<'v>,
    soup: &'a mut Soup<'b>,
    vertex_count: usize,
    corners: Vec<u32>,
    /// One for each image in the header.
    materials: Vec<Option<Material>>,
    vertex_uvs: Vec<Uv>,
    /// Those of the face at hand, one after another.
    corner_uvs: Vec<f32>,
}

pub fn read(bytes: &[u8], nearby: &Nearby, soup: &mut Soup) -> Result<()> {
    // Binary data must not be decoded, so the header is read by itself.
    let (head, data) = header::split(bytes);
    let head = text::decode(head, soup)?;
    let mut lines = text::lines(&head);
    let header = Header::read(&mut lines, soup)?;
    let read = |values: Values, soup: &mut Soup| read_elements(&header, values, nearby, soup);
    match header.encoding {
        Encoding::Binary { is_big_endian } if lines.rest.is_empty() => {
            read(Values::Binary { rest: data, is_big_endian }, soup)
        }
        Encoding::Binary { .. } => {
            Err(malformed("binary data must follow a header in ASCII").on_line(lines.number))
        }
        Encoding::Text if data.is_empty() => read(Values::text(lines), soup),
        Encoding::Text => {
            let whole = text::decode(bytes, soup)?;
            let mut rest = text::lines(&whole);
            rest.nth(lines.number - 1);
            read(Values::text(rest), soup)
        }
    }
}

fn read_elements(header: &Header, values: Values, nearby: &Nearby, soup: &mut Soup) -> Result<()> {
    let vertices = header.elements.iter().filter(|element| element.name == "vertex");
    let vertex_count = vertices.fold(0, |sum: usize, element| sum.saturating_add(element.count));
    soup.check_room(vertex_count, 0)?;
    let material = |name: &String| {
        let image = soup.image(name, || nearby.fetch_artwork("image", name));
        image.map(|image| Material::new(Material::WHITE, Some(image)))
    };
    let materials = Vec::from_iter(header.textures.iter().map(material));
    soup.set_material(materials.first().copied().flatten())?;
    let (corners, vertex_uvs, corner_uvs) = Default::default();
    let mut reader =
        Reader { values, soup, vertex_count, corners, materials, vertex_uvs, corner_uvs };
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
        ("vertex", "s" | "u" | "texture_u", None) => Role::VertexUv(0),
        ("vertex", "t" | "v" | "texture_v", None) => Role::VertexUv(1),
        ("face", "texcoord", Some(_)) => Role::CornerUvs,
        ("face", "texnumber", None) => Role::Texture,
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
        let (mut position, mut uv) = (None, Uv::default());
        self.corners.clear();
        self.corner_uvs.clear();
        for (property, &role) in element.properties.iter().zip(roles) {
            match (property.length, role) {
                (Some(length), _) => self.list(length, property.scalar, role)?,
                (_, Role::Coordinate(axis)) => {
                    position.get_or_insert([0.0; 3])[axis] = self.values.next(property.scalar)?;
                }
                _ => match (self.values.next_unchecked(property.scalar)?, role) {
                    (value, Role::VertexUv(axis)) => uv[axis] = value as f32,
                    (value, Role::Texture) => {
                        let material = self.materials.get(value as usize).copied();
                        self.soup.set_material(material.flatten())?;
                    }
                    _ => {}
                },
            }
        }
        if let Some(position) = position {
            self.vertex(position, uv)?;
        } else if roles.contains(&Role::Face) {
            self.face()?;
        }
        self.values.end_record()
    }

    fn vertex(&mut self, position: [f64; 3], uv: Uv) -> Result<()> {
        let index = self.soup.add_vertex(position)?;
        if !position.iter().all(|&value| (value as f32).is_finite()) {
            return Err(malformed(format!("vertex {index} is at {position:?}")));
        }
        if self.soup.is_textured() {
            self.soup.hold(2 * size_of::<Uv>())?;
            self.vertex_uvs.push(uv);
        }
        Ok(())
    }

    fn face(&mut self) -> Result<()> {
        if self.corner_uvs.is_empty() && self.soup.is_textured() {
            let uvs = self.corners.iter().filter_map(|&it| self.vertex_uvs.get(it as usize));
            self.corner_uvs.extend(uvs.flatten());
        }
        self.soup.add_textured_face(&self.corners, self.corner_uvs.as_chunks().0)
    }

    fn list(&mut self, length: Scalar, item: Scalar, role: Role) -> Result<()> {
        let length = self.values.next(length)?;
        let wrong = || malformed(format!("{length} is not the length of a list"));
        for _ in 0..index_below(length, usize::MAX).ok_or_else(wrong)? {
            if matches!(role, Role::Face | Role::Strips) {
                match self.values.next(item)? {
                    RESTART if role == Role::Strips => self.end_strip()?,
                    value => self.corner(value)?,
                }
                continue;
            }
            let value = self.values.next_unchecked(item)?;
            if role == Role::CornerUvs && self.soup.is_painted() {
                self.soup.check_work(2 * size_of_val(&self.corner_uvs[..]))?;
                self.corner_uvs.push(value as f32);
            }
        }
        if role == Role::Strips { self.end_strip() } else { Ok(()) }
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
