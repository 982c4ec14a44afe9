use plotters::prelude::*;

use super::{ACCENT, axes, render};

const SIZE: (u32, u32) = (480, 240);
const MOST_DOTS: usize = 60;

/// One value an epoch. Values that are not finite are left out, and without any there is no chart.
pub(crate) fn by_epoch(values: &[f32]) -> Option<String> {
    let numbered = values.iter().zip(1_u32..).map(|(&value, epoch)| (f64::from(epoch), f64::from(value)));
    let points: Vec<_> = numbered.filter(|(_, value)| value.is_finite()).collect();
    let lowest = points.iter().map(|point| point.1).reduce(f64::min)?;
    let highest = points.iter().map(|point| point.1).reduce(f64::max)?;
    // A flat curve still needs an axis of some height.
    let padding = (0.08 * (highest - lowest)).max(1e-3 * highest.abs()).max(1e-4);
    Some(render(SIZE, |canvas| {
        let mut chart = ChartBuilder::on(canvas)
            .margin(10)
            .x_label_area_size(38)
            .y_label_area_size(50)
            .build_cartesian_2d(0.5..values.len() as f64 + 0.5, lowest - padding..highest + padding)?;
        axes(&mut chart, 15).x_labels(values.len().clamp(2, 12)).y_labels(8).x_desc("epoch").draw()?;
        chart.draw_series(LineSeries::new(points.iter().copied(), ACCENT.stroke_width(2)))?;
        if points.len() <= MOST_DOTS {
            chart.draw_series(points.iter().map(|&point| Circle::new(point, 3, ACCENT.filled())))?;
        }
        Ok(())
    }))
}
