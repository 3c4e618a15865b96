//! A small drawing in SVG, whose coordinates are the world's.

use std::f32::consts::TAU;

use bolt::ShapeRef;
use bolt::debug::{Color, Lines};
use bolt::prelude::*;

const WIDTH: f32 = 240.0;
const HEIGHT: f32 = 250.0;

/// The directions in which a silhouette asks for a support point.
const SILHOUETTE_STEPS: u16 = 96;

const STYLE: &str = "\
.a{fill:#ffe9b8;fill-opacity:.8;stroke:#a87900}.b{fill:#dde3ea;fill-opacity:.8;stroke:#55606e}\
.faint{fill:none;stroke:#8a93a0;stroke-dasharray:4 3}.wire{fill:none;stroke:#55606e;stroke-width:.7}\
.normal{stroke:#17803d;stroke-width:2;marker-end:url(#normal)}.motion{stroke:#333;marker-end:url(#tip)}\
.measure{stroke:#1558b0;marker-start:url(#tick);marker-end:url(#tick)}.trail{fill:none;stroke:#1558b0;stroke-width:1.5}\
.title{font-weight:bold;font-size:14px}.name{paint-order:stroke;stroke:#fff;stroke-width:3;stroke-linejoin:round}";

const MARKERS: &str = "\
<marker id='normal' viewBox='0 0 4 4' refX='3' refY='2' markerWidth='4' markerHeight='4' orient='auto'><path d='M0 0 4 2 0 4z' fill='#17803d'/></marker>\
<marker id='tip' viewBox='0 0 4 4' refX='3' refY='2' markerWidth='7' markerHeight='7' orient='auto'><path d='M0 0 4 2 0 4z' fill='#333'/></marker>\
<marker id='tick' viewBox='0 0 2 8' refX='1' refY='4' markerWidth='2' markerHeight='8' orient='auto'><path d='M1 0V8' stroke='#1558b0'/></marker>";

/// The panels in rows, as one picture.
pub fn figure(panels: &[Panel], columns: usize) -> String {
    let place = |(index, panel): (usize, &Panel)| {
        let (x, y) = (WIDTH * (index % columns) as f32, HEIGHT * (index / columns) as f32);
        let Panel { drawing, labels, .. } = panel;
        format!(
            "<svg x='{x}' y='{y}' width='{WIDTH}' height='{HEIGHT}'>\n{drawing}{labels}</svg>\n"
        )
    };
    let body: String = panels.iter().enumerate().map(place).collect();
    let (width, height) = (WIDTH * columns as f32, HEIGHT * panels.len().div_ceil(columns) as f32);
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' viewBox='0 0 {width} {height}' \
         font-family='sans-serif' font-size='12' text-anchor='middle'>\n<style>{STYLE}</style>\n{MARKERS}\n\
         <rect width='100%' height='100%' fill='#fff'/>\n{body}</svg>\n"
    )
}

/// A point of the plane that a panel shows, unless it is [oblique](Panel::oblique).
pub fn xy(x: f32, y: f32) -> Point {
    Point::new(x, y, 0.0)
}

/// One titled drawing. A `class` is one of [`STYLE`].
pub struct Panel {
    drawing: String,
    /// Kept apart, so that text lies over all lines.
    labels: String,
    view: Rotation,
    pixels_a_unit: f32,
}

impl Panel {
    /// A view along -Z, with the origin in its middle.
    pub fn new(title: &str, pixels_a_unit: f32) -> Self {
        let labels = format!("<text x='{}' y='22' class='title'>{title}</text>\n", WIDTH / 2.0);
        Self { drawing: String::new(), labels, view: Rotation::identity(), pixels_a_unit }
    }

    /// Looks down by `pitch`, and from the side, so that three faces of a box show.
    pub fn oblique(self, pitch: f32) -> Self {
        Self {
            view: Rotation::new(Vector::x() * pitch) * Rotation::new(Vector::y() * -0.5),
            ..self
        }
    }

    /// Up to three lines under the drawing.
    pub fn caption(mut self, text: &str) -> Self {
        for (line, y) in text.lines().zip([214, 229, 244]) {
            self.labels += &format!("<text x='{}' y='{y}'>{line}</text>\n", WIDTH / 2.0);
        }
        self
    }

    /// Fills the outline of a convex shape.
    pub fn silhouette(&mut self, pose: &Pose, shape: &dyn Support, class: &str) {
        let extreme = |step: u16| {
            let (sine, cosine) =
                libm::sincosf(TAU * (f32::from(step) + 0.5) / f32::from(SILHOUETTE_STEPS));
            let direction =
                (pose.rotation.inverse() * self.view.inverse()) * Vector::new(cosine, sine, 0.0);
            pose * (shape.support(direction) + direction * shape.rounding_radius())
        };
        let mut outline = Vec::from_iter((0..SILHOUETTE_STEPS).map(extreme));
        outline.dedup();
        self.path(&[self.polyline(&outline), "z".to_owned()].concat(), class);
    }

    /// The shape's debug lines.
    pub fn wireframe<'a>(&mut self, pose: &Pose, shape: impl Into<ShapeRef<'a>>) {
        let mut lines = Lines::new();
        lines.shape(pose, shape, Color::GRAY);
        let path: String =
            lines.iter().map(|line| self.polyline(&[line.start, line.end])).collect();
        self.path(&path, "wire");
    }

    pub fn line(&mut self, points: &[Point], class: &str) {
        self.path(&self.polyline(points), class);
    }

    pub fn arrow(&mut self, start: Point, vector: Vector, class: &str) {
        self.line(&[start, start + vector], class);
    }

    pub fn dot(&mut self, point: Point) {
        let [x, y] = self.pixel(point);
        self.labels += &format!("<circle cx='{x:.1}' cy='{y:.1}' r='2.5' fill='#c62828'/>\n");
    }

    /// Text whose middle is `shift` pixels to the right of a point and above it.
    pub fn label(&mut self, point: Point, shift: [i16; 2], text: &str) {
        let [x, y] = self.pixel(point);
        let (x, y) = (x + f32::from(shift[0]), y + 4.0 - f32::from(shift[1]));
        self.labels += &format!("<text x='{x:.1}' y='{y:.1}' class='name'>{text}</text>\n");
    }

    /// A dot with a label.
    pub fn mark(&mut self, point: Point, shift: [i16; 2], text: &str) {
        self.dot(point);
        self.label(point, shift, text);
    }

    /// A dimension line, with its name beside its middle.
    pub fn measure(&mut self, [start, end]: [Point; 2], shift: [i16; 2], name: &str) {
        self.line(&[start, end], "measure");
        self.label(start.lerp(&end, 0.5), shift, name);
    }

    fn path(&mut self, path: &str, class: &str) {
        self.drawing += &format!("<path class='{class}' d='{path}'/>\n");
    }

    fn polyline(&self, points: &[Point]) -> String {
        let pixels = points.iter().map(|&point| self.pixel(point));
        format!("M{}", Vec::from_iter(pixels.map(|[x, y]| format!("{x:.1} {y:.1}"))).join(" "))
    }

    fn pixel(&self, point: Point) -> [f32; 2] {
        let seen = self.view * point * self.pixels_a_unit;
        [WIDTH / 2.0 + seen.x, 116.0 - seen.y]
    }
}
