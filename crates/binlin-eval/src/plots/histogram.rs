use plotters::prelude::*;

use super::{ACCENT, AXIS, Canvas, Drawn, axes, font, render, whole_number};
use crate::Distribution;

const SIZE: (u32, u32) = (720, 420);
const FEWEST_BARS: usize = 8;
const MOST_BARS: usize = 150;
const HALF_BAR: f64 = 0.4;

pub(super) struct Histogram<'a> {
    pub title: &'a str,
    pub unit: &'a str,
    pub counted: &'a str,
    pub values: &'a Distribution,
}

impl Histogram<'_> {
    pub fn svg(&self) -> String {
        render(SIZE, |canvas| self.draw(canvas))
    }

    fn draw(&self, canvas: &Canvas) -> Drawn {
        let Self { title, unit, counted, values } = *self;
        let last = (values.p99 + 1).clamp(FEWEST_BARS, MOST_BARS);
        let has_tail = values.max > last;
        let first = values.counts.keys().next().map_or(0, |&least| least.min(1));
        let mut bars = vec![0.0; last + 1];
        for (&value, &count) in &values.counts {
            bars[value.min(last)] += count as f64;
        }
        let tallest = bars.iter().copied().fold(1.0, f64::max);
        let mut chart = ChartBuilder::on(canvas)
            .caption(title, font(24))
            .margin(16)
            .x_label_area_size(48)
            .y_label_area_size(76)
            .build_cartesian_2d(first as f64 - 0.6..last as f64 + 0.6, 0.0..tallest * 1.05)?;
        let tail_note = if has_tail { format!(" (grey: {last} to {})", values.max) } else { String::new() };
        axes(&mut chart, 16)
            .x_labels((last + 2).min(20))
            .y_label_formatter(&whole_number)
            .x_desc(format!("{unit}{tail_note}"))
            .y_desc(counted)
            .draw()?;
        chart.draw_series(bars.iter().enumerate().filter(|&(_, &count)| count > 0.0).map(|(value, &count)| {
            let colour = if has_tail && value == last { AXIS } else { ACCENT };
            Rectangle::new([(value as f64 - HALF_BAR, 0.0), (value as f64 + HALF_BAR, count)], colour.filled())
        }))?;
        Ok(())
    }
}
