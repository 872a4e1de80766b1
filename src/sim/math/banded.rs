//! Symmetric banded matrices, whose solution costs in proportion to their size.

/// Entries of a column on and below the diagonal. A beam element joins two nodes of six coordinates.
pub const BAND: usize = 12;

/// The lower triangle by columns: entry (j + k, j) is `columns[j][k]`.
///
/// Vectors used with it carry [`BAND`] spare zeros at their end, and so do its columns. That gives
/// every inner loop a fixed length, which the compiler unrolls and vectorises.
#[derive(Clone, Debug)]
pub struct Banded {
    columns: Vec<[f64; BAND]>,
    size: usize,
}

impl Banded {
    pub fn with_capacity(size: usize) -> Self {
        Self { columns: vec![[0.0; BAND]; size + BAND], size: 0 }
    }

    /// Becomes the zero matrix of a size within the capacity.
    pub fn reset(&mut self, size: usize) {
        self.size = size;
        self.columns[..size + BAND].fill([0.0; BAND]);
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.size = other.size;
        self.columns[..other.size + BAND].copy_from_slice(&other.columns[..other.size + BAND]);
    }

    /// Column `index` from the diagonal down.
    pub fn column(&mut self, index: usize) -> &mut [f64; BAND] {
        &mut self.columns[index]
    }

    /// `result` −= self × `vector`.
    pub fn subtract_product(&self, vector: &[f64], result: &mut [f64]) {
        for (j, column) in self.columns[..self.size].iter().enumerate() {
            let (vector, result) = (&vector[j..j + BAND], &mut result[j..j + BAND]);
            for k in 1..BAND {
                result[k] -= column[k] * vector[0];
            }
            result[0] -= dot(column, vector);
        }
    }

    /// Replaces the matrix by L and D⁻¹ of L D Lᵀ. A singular matrix leaves values that are not finite.
    pub fn factorise(&mut self) {
        for j in 0..self.size {
            let pivot = self.columns[j];
            let inverse = 1.0 / pivot[0];
            // Zeros past the end let every update below run the whole band.
            let mut padded = [0.0; 2 * BAND];
            padded[..BAND].copy_from_slice(&pivot);
            for (k, later) in self.columns[j..j + BAND].iter_mut().enumerate().skip(1) {
                let factor = pivot[k] * inverse;
                for (entry, above) in later.iter_mut().zip(&padded[k..k + BAND]) {
                    *entry -= factor * above;
                }
            }
            self.columns[j] = pivot.map(|entry| entry * inverse);
            self.columns[j][0] = inverse;
        }
    }

    /// Solves in place, after [`Self::factorise`].
    pub fn solve(&self, vector: &mut [f64]) {
        let columns = &self.columns[..self.size];
        for (j, column) in columns.iter().enumerate() {
            let below = &mut vector[j..j + BAND];
            let known = below[0];
            for k in 1..BAND {
                below[k] -= column[k] * known;
            }
            below[0] = known * column[0];
        }
        for (j, column) in columns.iter().enumerate().rev() {
            let below = &mut vector[j..j + BAND];
            // The nearest entry was solved last, so it is added last.
            let mut sum = 0.0;
            for k in (1..BAND).rev() {
                sum += column[k] * below[k];
            }
            below[0] -= sum;
        }
    }
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).fold(0.0, |sum, (a, b)| sum + a * b)
}
