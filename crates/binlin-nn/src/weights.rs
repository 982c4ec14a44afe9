use std::collections::BTreeMap;
use std::sync::Arc;

use binlin_store::{Decode, Decoder, Encode, Encoder, Error, stored_fields};
use half::f16;
use half::slice::HalfFloatSliceExt;

/// A network's named tensors, at the precision in which they are stored.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Weights {
    tensors: BTreeMap<String, Arc<Stored>>,
}

stored_fields!(Weights { tensors });

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Stored {
    rows: usize,
    pub columns: usize,
    /// A scale for each row of 8-bit values; empty if the values are 16-bit floats.
    scales: Vec<f32>,
    bytes: Vec<u8>,
}

impl Weights {
    /// Embedding tables are most of a model's size and need little precision, so they are `coarse`.
    #[cfg(feature = "train")]
    pub(crate) fn insert(&mut self, name: &str, columns: usize, values: &[f32], coarse: bool) {
        let mut stored = Stored { rows: values.len() / columns, columns, scales: Vec::new(), bytes: Vec::new() };
        if coarse {
            for row in values.chunks(columns) {
                let scale = row.iter().fold(f32::MIN_POSITIVE, |scale, value| scale.max(value.abs() / 127.0));
                stored.scales.push(scale);
                stored.bytes.extend(row.iter().map(|value| ((value / scale).round() as i8).cast_unsigned()));
            }
        } else {
            stored.bytes.extend(values.iter().flat_map(|&value| f16::from_f32(value).to_le_bytes()));
        }
        self.tensors.insert(name.to_owned(), Arc::new(stored));
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.tensors.contains_key(name)
    }

    /// A table of 8-bit values as it is stored, if it has this shape.
    pub(crate) fn coarse(&self, name: &str, rows: usize, columns: usize) -> Option<Arc<Stored>> {
        let fits = |stored: &&Arc<Stored>| (stored.rows, stored.columns, stored.scales.len()) == (rows, columns, rows);
        self.tensors.get(name).filter(fits).cloned()
    }

    /// The values of a tensor, if it has this shape.
    pub(crate) fn get(&self, name: &str, rows: usize, columns: usize) -> Option<Vec<f32>> {
        let stored = self.tensors.get(name).filter(|stored| (stored.rows, stored.columns) == (rows, columns))?;
        let mut values = vec![0.0; rows * columns];
        if stored.scales.is_empty() {
            let halves: Vec<_> = stored.bytes.as_chunks().0.iter().map(|&bytes| f16::from_le_bytes(bytes)).collect();
            halves.convert_to_f32_slice(&mut values);
        }
        values.chunks_mut(columns).enumerate().for_each(|(row, values)| stored.add_row(row, values));
        Some(values)
    }
}

impl Stored {
    /// Adds a row of 8-bit values to `sums`, if there is such a row.
    pub fn add_row(&self, row: usize, sums: &mut [f32]) {
        let Some(scale) = self.scales.get(row) else { return };
        let bytes = &self.bytes[row * self.columns..][..self.columns];
        sums.iter_mut().zip(bytes).for_each(|(sum, byte)| *sum += f32::from(byte.cast_signed()) * scale);
    }
}

impl Encode for Stored {
    fn encode(&self, encoder: &mut Encoder) {
        encoder.put(&self.rows).put(&self.columns).put(&self.scales).put_bytes(&self.bytes);
    }
}

impl Decode for Stored {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Error> {
        let (rows, columns): (usize, usize) = decoder.get()?;
        let (scales, bytes): (Vec<f32>, _) = (decoder.get()?, decoder.get_bytes()?);
        let value_bytes = if scales.is_empty() { 2 } else { 1 };
        let fits = rows.saturating_mul(columns).saturating_mul(value_bytes) == bytes.len();
        if !fits || bytes.is_empty() || ![0, rows].contains(&scales.len()) {
            return Err(decoder.malformed("a tensor does not match its shape"));
        }
        Ok(Self { rows, columns, scales, bytes: bytes.to_vec() })
    }
}
