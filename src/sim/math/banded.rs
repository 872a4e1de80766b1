//! Symmetric banded matrices, whose solution costs in proportion to their size.
//!
//! The unknowns come in blocks, and each block meets only the next. So every loop has a fixed length,
//! which the compiler unrolls, and a block's arithmetic stays in registers.

use std::ops::{Mul, Sub};

use serde::{Deserialize, Serialize};

use super::lanes::{LANES, Lanes};

/// The coordinates of a beam's node.
pub(crate) const BLOCK: usize = 6;
/// Those of an element, which joins two nodes.
pub(crate) const BAND: usize = 2 * BLOCK;

/// A block's columns, each from the block's first row down through the next block. What lies above the
/// diagonal means nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[repr(align(32))]
struct Panel([[f64; BAND]; BLOCK]);

const EMPTY: Panel = Panel([[0.0; BAND]; BLOCK]);

/// It has a spare block at its end, and so must the vectors that are used with it.
#[derive(Clone, Debug)]
pub struct Banded {
    panels: Vec<Panel>,
    blocks: usize,
}

/// The length of the vectors that go with a matrix of this size.
pub(crate) fn padded(size: usize) -> usize {
    size.next_multiple_of(BLOCK) + BLOCK
}

#[inline(always)]
fn two_blocks<N>(vector: &mut [N], block: usize) -> &mut [N] {
    &mut vector[BLOCK * block..][..BAND]
}

impl Banded {
    pub fn with_capacity(size: usize) -> Self {
        Self { panels: vec![EMPTY; padded(size) / BLOCK], blocks: 0 }
    }

    /// Resets it to the zero matrix of a size within the capacity.
    pub(crate) fn reset(&mut self, size: usize) {
        self.blocks = size.div_ceil(BLOCK);
        self.panels[..=self.blocks].fill(EMPTY);
        for unused in size..BLOCK * self.blocks {
            self.add_to_diagonal(unused, 1.0);
        }
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.blocks = other.blocks;
        self.panels[..=other.blocks].copy_from_slice(&other.panels[..=other.blocks]);
    }

    pub(crate) fn add_to_diagonal(&mut self, index: usize, amount: f64) {
        self.panels[index / BLOCK].0[index % BLOCK][index % BLOCK] += amount;
    }

    /// Adds a symmetric matrix on one block and the next. `entry` is given a column, and a row from its diagonal down.
    #[inline(always)]
    pub fn add(&mut self, block: usize, entry: impl Fn(usize, usize) -> f64) {
        let [own, next] = &mut self.panels[block..][..2] else { return };
        unrolled!(column in BLOCK => {
            for row in column..BAND {
                own.0[column][row] += entry(column, row);
            }
            for row in column..BLOCK {
                next.0[column][row] += entry(BLOCK + column, BLOCK + row);
            }
        });
    }

    /// `result` −= self × `vector`.
    #[inline(always)]
    pub(crate) fn subtract_product(&self, vector: &[f64], result: &mut [f64]) {
        for (block, Panel(columns)) in self.panels[..self.blocks].iter().enumerate() {
            let (vector, result) = (&vector[BLOCK * block..][..BAND], two_blocks(result, block));
            let mut sums = [0.0; BAND];
            unrolled!(j in BLOCK => {
                for k in j + 1..BAND {
                    sums[k] += columns[j][k] * vector[j];
                }
                sums[j] += dot(&columns[j][j..], &vector[j..]);
            });
            result.iter_mut().zip(sums).for_each(|(result, sum)| *result -= sum);
        }
    }

    /// Replaces the matrix by L and D⁻¹ of L D Lᵀ. A singular matrix leaves values that are not finite.
    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "one index runs down two columns")]
    pub(crate) fn factorise(&mut self) {
        for block in 0..self.blocks {
            let [Panel(own), Panel(next)] = &mut self.panels[block..][..2] else { return };
            // The rows of the next block, before they are divided by their pivots.
            let mut below = [[0.0; BLOCK]; BLOCK];
            unrolled!(j in BLOCK => {
                let (pivot, inverse) = (own[j], 1.0 / own[j][j]);
                below[j].copy_from_slice(&pivot[BLOCK..]);
                // Whole lanes, from the one that holds the diagonal.
                for k in j / LANES * LANES..BAND {
                    own[j][k] = pivot[k] * inverse;
                }
                for later in j + 1..BLOCK {
                    for k in later / LANES * LANES..BAND {
                        own[later][k] -= own[j][k] * pivot[later];
                    }
                }
                own[j][j] = inverse;
            });
            unrolled!(column in BLOCK => {
                for j in 0..BLOCK {
                    for row in column / 2 * 2..BLOCK {
                        next[column][row] -= own[j][BLOCK + row] * below[j][column];
                    }
                }
            });
        }
    }

    /// Solves in place, after [`Self::factorise`].
    #[inline(always)]
    pub(crate) fn solve<N: Copy + Sub<Output = N> + Mul<f64, Output = N>>(&self, vector: &mut [N]) {
        substitute(&self.panels[..self.blocks], vector);
    }

    /// After [`Self::factorise`].
    pub(crate) fn copy_factors(&self, to: &mut Factors) {
        to.clear();
        to.0.extend_from_slice(&self.panels[..self.blocks]);
    }

    /// After [`Self::factorise`], of a matrix of at most two blocks.
    #[inline(always)]
    pub fn inverse(&self) -> Inverse {
        let mut inverse = Inverse::default();
        for (group, rows) in inverse.0.iter_mut().enumerate() {
            let mut units = [Lanes::default(); BAND + BLOCK];
            for column in (LANES * group..BLOCK * self.blocks).take(LANES) {
                units[column].0[column % LANES] = 1.0;
            }
            self.solve(&mut units);
            rows.copy_from_slice(&units[..BAND]);
        }
        inverse
    }
}

/// Forward and back substitution.
#[inline(always)]
fn substitute<N: Copy + Sub<Output = N> + Mul<f64, Output = N>>(panels: &[Panel], vector: &mut [N]) {
    for (block, Panel(columns)) in panels.iter().enumerate() {
        let part = two_blocks(vector, block);
        unrolled!(j in BLOCK => {
            let known = part[j];
            for k in j + 1..BAND {
                part[k] = part[k] - known * columns[j][k];
            }
            part[j] = known * columns[j][j];
        });
    }
    for (block, Panel(columns)) in panels.iter().enumerate().rev() {
        let part = two_blocks(vector, block);
        unrolled!(from_last in BLOCK => {
            // The nearest entry was solved last, so it is taken last.
            let j = BLOCK - 1 - from_last;
            for k in (j + 1..BAND).rev() {
                part[j] = part[j] - part[k] * columns[j][k];
            }
        });
    }
}

/// The L D Lᵀ factors of a [`Banded`]. It is empty when no matrix is kept.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Factors(Vec<Panel>);

impl Factors {
    pub(crate) fn reserve(&mut self, size: usize) {
        self.0.reserve(size.div_ceil(BLOCK));
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// The number of rows, rounded up to whole blocks.
    pub(crate) fn size(&self) -> usize {
        BLOCK * self.0.len()
    }

    #[inline(always)]
    pub(crate) fn solve(&self, vector: &mut [f64]) {
        substitute(&self.0, vector);
    }
}

/// Of a symmetric matrix of at most two blocks: the rows of each four columns.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inverse([[Lanes; BAND]; BAND / LANES]);

impl Inverse {
    #[inline(always)]
    pub fn times(&self, vector: &[f64; BAND]) -> [Lanes; BAND / LANES] {
        let mut product = [Lanes::default(); BAND / LANES];
        unrolled!(row in BLOCK => {
            for (sum, rows) in product.iter_mut().zip(&self.0) {
                *sum += rows[row] * vector[row] + rows[BLOCK + row] * vector[BLOCK + row];
            }
        });
        std::hint::black_box(product)
    }
}

/// A loop over a block whose index is a constant in each round, so that the triangular loops inside it
/// have fixed lengths too.
macro_rules! unrolled {
    ($index:ident in BLOCK => $body:block) => {
        unrolled!($index, $body, 0 1 2 3 4 5)
    };
    ($index:ident, $body:block, $($round:literal)+) => {{$({
        let $index: usize = $round;
        $body
    })+}};
}
use unrolled;

#[inline(always)]
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).fold(0.0, |sum, (a, b)| sum + a * b)
}
