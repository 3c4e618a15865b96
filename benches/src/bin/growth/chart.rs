//! Curves on logarithmic axes, as SVG.

use bolt_benches::growth::Curves;

const PANEL: [f64; 2] = [440.0, 310.0];
/// The plot's left, top, width and height within its panel.
const PLOT: [f64; 4] = [62.0, 58.0, 350.0, 200.0];
const COLORS: [&str; 3] = ["#0b63c5", "#c2571a", "#1a9376"];

/// Two panels a row.
pub fn svg(panels: &[Curves]) -> String {
    let (width, height) = (2.0 * PANEL[0], panels.len().div_ceil(2) as f64 * PANEL[1]);
    let placed = |(index, curves): (usize, &Curves)| {
        let (x, y) = ((index % 2) as f64 * PANEL[0], (index / 2) as f64 * PANEL[1]);
        format!("<g transform='translate({x} {y})'>\n{}</g>\n", panel(curves))
    };
    let body: String = panels.iter().enumerate().map(placed).collect();
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' font-family='sans-serif' font-size='11'>\n\
         <rect width='100%' height='100%' fill='white'/>\n{body}</svg>\n"
    )
}

fn panel(curves: &Curves) -> String {
    let [left, top, width, height] = PLOT;
    let sizes = Axis::over(curves.sizes.iter().map(|&size| size as f64), false);
    let times = Axis::over(curves.series.iter().flat_map(|(_, times)| times).copied(), true);
    let (x, y) = (
        |size: f64| left + width * sizes.share(size),
        |time: f64| top + height * (1.0 - times.share(time)),
    );

    let mut svg = format!(
        "<text x='{left}' y='26' font-size='14' font-weight='bold'>{}</text>\n",
        curves.title
    );
    for size in sizes.ticks() {
        svg += &format!("<path d='M{:.0} {top}v{height}' stroke='#ddd'/>\n", x(size));
        svg += &format!(
            "<text x='{:.0}' y='{}' text-anchor='middle'>{size}</text>\n",
            x(size),
            top + height + 15.0
        );
    }
    for time in times.ticks() {
        svg += &format!("<path d='M{left} {:.0}h{width}' stroke='#ddd'/>\n", y(time));
        let label = if time < 1e3 { format!("{time} ns") } else { format!("{} µs", time / 1e3) };
        svg += &format!(
            "<text x='{}' y='{:.0}' text-anchor='end'>{label}</text>\n",
            left - 6.0,
            y(time) + 4.0
        );
    }
    svg += &format!(
        "<text x='{}' y='{}' text-anchor='middle'>{}</text>\n",
        left + width / 2.0,
        top + height + 32.0,
        curves.unit
    );

    let mut legend = left;
    for ((name, times), color) in curves.series.iter().zip(COLORS) {
        let point =
            |(&size, &time): (&usize, &f64)| format!("{:.0},{:.0} ", x(size as f64), y(time));
        let points: String = curves.sizes.iter().zip(times).map(point).collect();
        svg += &format!(
            "<polyline points='{points}' fill='none' stroke='{color}' stroke-width='2'/>\n"
        );
        svg += &format!("<text x='{legend}' y='46' fill='{color}'>— {name}</text>\n");
        legend += 22.0 + 6.0 * name.len() as f64;
    }
    svg
}

/// The exponents of ten at its two ends.
struct Axis([f64; 2]);

impl Axis {
    fn over(values: impl Iterator<Item = f64> + Clone, ends_on_ticks: bool) -> Self {
        let exponents = values.map(f64::log10);
        let (low, high) =
            (exponents.clone().fold(f64::MAX, f64::min), exponents.fold(f64::MIN, f64::max));
        Self(if ends_on_ticks { [low.floor(), high.ceil()] } else { [low, high] })
    }

    fn share(&self, value: f64) -> f64 {
        (value.log10() - self.0[0]) / (self.0[1] - self.0[0])
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        (self.0[0].ceil() as i32..=self.0[1].floor() as i32).map(|exponent| 10f64.powi(exponent))
    }
}
