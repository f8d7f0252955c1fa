//! Draws lines, circles and labels as SVG or TikZ. Coordinates are in points, from the top left.

use rustc_hash::FxHashSet;
use upstar_values::short::{Notation, Rational};

use crate::latex;

pub(super) type Point = [f64; 2];
pub(super) type Colour = [u8; 3];

/// The width and height available in LaTeX's `article` class, after a paragraph's indent.
const PAGE: Point = [328.0, 520.0];

/// TeX cannot compute with lengths over 16,383 points.
pub(super) const MAX_LENGTH: f64 = 16_000.0;
/// The most dots in a TikZ plot. Many more would exceed the memory of pdfLaTeX.
const MAX_TIKZ_DOTS: usize = 4_000;

pub(super) const BLACK: Colour = [0, 0, 0];
pub(super) const WHITE: Colour = [255, 255, 255];
/// Blue for Left, and red for Right.
pub(super) const PLAYER_COLOURS: [Colour; 2] = [[0, 114, 178], [213, 94, 0]];
pub(super) const GREEN: Colour = [0, 158, 115];

/// The output format of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Medium {
    /// For a screen.
    Svg,
    /// For LaTeX.
    Tikz,
}

impl Medium {
    /// The notation that `Canvas::label` expects for values.
    pub(crate) fn notation(self) -> Notation {
        if self == Medium::Svg { Notation::Unicode } else { Notation::Latex }
    }

    pub(super) fn number(self, x: Rational) -> String {
        let sign = if x < 0.into() { "-" } else { "" };
        match self {
            Medium::Tikz if !x.is_integer() => {
                format!("{sign}\\frac{{{}}}{{{}}}", x.numer().abs(), x.denom())
            }
            _ => x.to_string(),
        }
    }
}

/// The style of a line.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    /// The name of the TikZ style, which lets a user change all such lines in one place.
    pub(super) name: &'static str,
    pub(super) colour: Colour,
    pub(super) width: f64,
    /// The lengths of a dash and a gap, if the line is dashed.
    pub(super) dashes: Option<[f64; 2]>,
}

/// Which part of a label is placed at the given point.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

fn escaped_for_svg(text: &str) -> String {
    // XML cannot hold these characters, even if they are escaped.
    let is_forbidden = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(is_forbidden, " ")
}

/// A picture in progress, held as SVG or TikZ text.
pub(super) struct Canvas {
    medium: Medium,
    body: String,
    /// For TikZ: each style's name and definition.
    styles: Vec<(String, String)>,
}

impl Canvas {
    pub(super) fn new(medium: Medium) -> Canvas {
        Canvas { medium, body: String::new(), styles: Vec::new() }
    }

    fn colour(&self, [r, g, b]: Colour) -> String {
        match self.medium {
            Medium::Svg => format!("#{r:02x}{g:02x}{b:02x}"),
            Medium::Tikz => format!("{{rgb,255:red,{r};green,{g};blue,{b}}}"),
        }
    }

    fn style(&mut self, pen: Pen, fill: Option<Colour>) -> String {
        let stroke = self.colour(pen.colour);
        let width = pen.width;
        let fill = fill.map_or("none".into(), |fill| self.colour(fill));
        let dashes = pen.dashes.map_or(String::new(), |[on, off]| match self.medium {
            Medium::Svg => format!(r#" stroke-dasharray="{on} {off}""#),
            Medium::Tikz => format!(", dash pattern=on {on}pt off {off}pt"),
        });
        match self.medium {
            Medium::Svg => {
                format!(r#"stroke="{stroke}" stroke-width="{width}" fill="{fill}"{dashes}"#)
            }
            Medium::Tikz => self.named(
                pen.name,
                format!("draw={stroke}, line width={width}pt, fill={fill}{dashes}"),
            ),
        }
    }

    /// Registers a TikZ style, and returns a reference to it. Different styles with the same name
    /// are numbered.
    fn named(&mut self, name: &str, definition: String) -> String {
        let alike = || {
            self.styles.iter().filter(|style| {
                style.0.trim_end_matches(|c: char| c == ' ' || c.is_ascii_digit()) == name
            })
        };
        if let Some((known, _)) = alike().find(|style| style.1 == definition) {
            return format!("[{known}]");
        }
        let count = alike().count();
        let name = if count == 0 { name.into() } else { format!("{name} {}", count + 1) };
        self.styles.push((name.clone(), definition));
        format!("[{name}]")
    }

    /// A line through `points`, which is closed if it is filled.
    pub(super) fn path(&mut self, points: &[Point], pen: Pen, fill: Option<Colour>) {
        let style = self.style(pen, fill);
        let points = points.iter().map(|[x, y]| format!("{x:.2},{y:.2}"));
        let points: Vec<String> = points.collect();
        self.body += &match (self.medium, fill.is_some()) {
            (Medium::Svg, closed) => format!(
                "<{} points=\"{}\" {style}/>\n",
                if closed { "polygon" } else { "polyline" },
                points.join(" ")
            ),
            (Medium::Tikz, closed) => format!(
                "\\path{style} ({}){};\n",
                points.join(") -- ("),
                if closed { " -- cycle" } else { "" }
            ),
        };
    }

    pub(super) fn circle(&mut self, [x, y]: Point, radius: f64, pen: Pen, fill: Colour) {
        let style = self.style(pen, Some(fill));
        self.body += &match self.medium {
            Medium::Svg => {
                format!("<circle cx=\"{x:.2}\" cy=\"{y:.2}\" r=\"{radius}\" {style}/>\n")
            }
            Medium::Tikz => format!("\\path{style} ({x:.2},{y:.2}) circle[radius={radius}pt];\n"),
        };
    }

    /// Draws the dots of a plot, with one dot of each colour in a square of side `spacing`. This
    /// limits the size of the file. If that leaves too many for TikZ, it draws fewer and larger dots.
    pub(super) fn dots(
        &mut self,
        name: &'static str,
        dots: &[(Point, Colour)],
        radius: f64,
        mut spacing: f64,
    ) {
        let distinct = |spacing: f64| {
            let mut drawn = FxHashSet::default();
            dots.iter().filter(move |(at, colour)| {
                drawn.insert((at.map(|x| (x / spacing) as u32), *colour))
            })
        };
        let mut radius = radius;
        while self.medium == Medium::Tikz && distinct(spacing).nth(MAX_TIKZ_DOTS).is_some() {
            spacing *= 1.25;
            radius = radius.max(0.4 * spacing);
        }
        for &(at, colour) in distinct(spacing) {
            let pen = Pen { name, colour, width: 0.0, dashes: None };
            self.circle(at, (10.0 * radius).round() / 10.0, pen, colour);
        }
    }

    /// Draws a formula in the medium's notation, centred vertically on the point. The text is not
    /// escaped for TikZ, so it must not come from a user.
    pub(super) fn label(&mut self, [x, y]: Point, anchor: Anchor, text: &str) {
        self.body += &match self.medium {
            Medium::Svg => {
                let text = escaped_for_svg(text).replace('-', "−");
                let anchor = ["start", "middle", "end"][anchor as usize];
                format!(
                    "<text x=\"{x:.2}\" y=\"{:.2}\" text-anchor=\"{anchor}\">{text}</text>\n",
                    y + 3.5
                )
            }
            Medium::Tikz => format!(
                "\\node[anchor={}] at ({x:.2},{y:.2}) {{${text}$}};\n",
                ["west", "center", "east"][anchor as usize]
            ),
        };
    }

    /// Draws a user's name for something, centred on `at`.
    pub(super) fn name(&mut self, at: Point, name: &str) {
        match self.medium {
            Medium::Svg => self.label(at, Anchor::Middle, name),
            Medium::Tikz => {
                self.label(at, Anchor::Middle, &format!("\\text{{{}}}", latex::escaped(name)))
            }
        }
    }

    /// Draws a user's text exactly as it is, in a typewriter font, centred on the point.
    pub(super) fn verbatim(&mut self, [x, y]: Point, text: &str) {
        self.body += &match self.medium {
            Medium::Svg => format!(
                "<text x=\"{x:.2}\" y=\"{:.2}\" text-anchor=\"middle\" font-family=\"monospace\" font-size=\"9\">{}</text>\n",
                y + 3.5,
                escaped_for_svg(text)
            ),
            Medium::Tikz => {
                format!("\\node at ({x:.2},{y:.2}) {{{}}};\n", latex::typewriter(text))
            }
        };
    }

    /// Removes and returns the text of the shapes drawn so far, so that a picture can be written in
    /// pieces.
    pub(super) fn take_shapes(&mut self) -> String {
        std::mem::take(&mut self.body)
    }

    pub(super) fn finish(mut self, size: Point) -> String {
        self.body.insert_str(0, &self.opening(size));
        self.body.push_str(self.closing());
        self.body
    }

    /// The text after the last shape.
    pub(super) fn closing(&self) -> &'static str {
        if self.medium == Medium::Svg { "</svg>\n" } else { "\\end{tikzpicture}\n" }
    }

    /// The text before the first shape. In TikZ it defines the styles of all the shapes drawn so
    /// far.
    pub(super) fn opening(&self, [width, height]: Point) -> String {
        match self.medium {
            Medium::Svg => format!(
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}pt\" height=\"{height:.0}pt\" viewBox=\"0 0 {width:.0} {height:.0}\" \
                 font-family=\"serif\" font-size=\"10\" stroke-linejoin=\"round\">\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n"
            ),
            Medium::Tikz => {
                let style = |(name, definition): &(String, String)| {
                    format!(",\n  {name}/.style={{{definition}}}")
                };
                let styles: String = self.styles.iter().map(style).collect();
                let scale = (PAGE[0] / width).min(PAGE[1] / height).min(1.0);
                format!(
                    "% Needs \\usepackage{{amsmath,tikz}}.\n\\begin{{tikzpicture}}[x=1pt, y=-1pt, scale={:.2}, transform shape, line join=round, inner sep=0pt, font=\\small{styles}]\n",
                    (100.0 * scale).floor() / 100.0
                )
            }
        }
    }
}
