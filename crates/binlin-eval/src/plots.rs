//! Charts as SVG.

mod histogram;
pub(crate) mod line;

use plotters::chart::MeshStyle;
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use crate::Statistics;
use histogram::Histogram;

const ACCENT: RGBColor = RGBColor(0x2f, 0x6f, 0xb5);
const INK: RGBColor = RGBColor(0x1f, 0x29, 0x37);
const AXIS: RGBColor = RGBColor(0x9c, 0xa3, 0xaf);
const GRID: RGBColor = RGBColor(0xe5, 0xe7, 0xeb);

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Axes<'c, 'a, 'b> = MeshStyle<'a, 'c, RangedCoordf64, RangedCoordf64, SVGBackend<'b>>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

impl Statistics {
    /// A histogram of each distribution, as a file stem and a whole SVG document.
    ///
    /// The stems are `forms-per-lemma`, `branching-factor`, `lemma-length`, `form-length` and
    /// `sentence-length`. A long tail is gathered into a last, grey bar.
    pub fn plots(&self) -> Vec<(&'static str, String)> {
        let plots = [
            ("forms-per-lemma", "Forms per lemma", "distinct forms", "lemmas", &self.forms_per_lemma),
            ("branching-factor", "Branching factor", "dependents", "words", &self.branching_factor),
            ("lemma-length", "Lemma length", "characters", "words", &self.lemma_length),
            ("form-length", "Form length", "characters", "words", &self.form_length),
            ("sentence-length", "Sentence length", "words", "sentences", &self.sentence_length),
        ];
        plots
            .map(|(stem, title, unit, counted, values)| (stem, Histogram { title, unit, counted, values }.svg()))
            .into()
    }
}

fn render(size: (u32, u32), draw: impl FnOnce(&Canvas) -> Drawn) -> String {
    let mut svg = String::new();
    let drawn = {
        let canvas = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        canvas.fill(&WHITE).and_then(|()| draw(&canvas)).and_then(|()| canvas.present())
    };
    // The backend's only errors are those of writing a file, and it writes to a string here.
    drawn.map(|()| svg).unwrap_or_default()
}

/// The axes and grid that all charts share, with whole numbers along the bottom.
fn axes<'c, 'a, 'b>(chart: &'c mut Chart<'a, 'b>, font_size: u32) -> Axes<'c, 'a, 'b> {
    let mut axes = chart.configure_mesh();
    axes.disable_x_mesh()
        .max_light_lines(0)
        .bold_line_style(GRID)
        .axis_style(AXIS)
        .label_style(font(font_size))
        .x_label_formatter(&whole_number);
    axes
}

fn font(size: u32) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&INK)
}

/// Labels an axis of counts, leaving the ticks between whole numbers blank.
fn whole_number(value: &f64) -> String {
    if (value - value.round()).abs() < 1e-6 { format!("{:.0}", value.abs()) } else { String::new() }
}
