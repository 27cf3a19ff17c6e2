//! The L·D·Lᵀ factorization of a symmetric 3×3 matrix.

use super::node::Vector;

#[derive(Clone, Copy, Debug)]
pub(super) struct Ldl {
    /// The entries of L below its diagonal.
    pub lower: Vector,
    /// The inverse of D.
    pub inverse_pivots: Vector,
}

impl Ldl {
    pub const ZERO: Self = Self { lower: [0.0; 3], inverse_pivots: [0.0; 3] };

    /// Reads the matrix's `entry` at a row and a column, on or below the diagonal. `invert` is given
    /// a row and its pivot, and leaves the row out by returning zero.
    #[inline(always)]
    pub fn new(entry: impl Fn(usize, usize) -> f64, invert: impl Fn(usize, f64) -> f64) -> Self {
        let [k10, k20] = [entry(1, 0), entry(2, 0)];
        let first = invert(0, entry(0, 0));
        let [l10, l20] = [k10 * first, k20 * first];
        let second = invert(1, entry(1, 1) - l10 * k10);
        let k21 = entry(2, 1) - l20 * k10;
        let l21 = k21 * second;
        let third = invert(2, entry(2, 2) - l20 * k20 - l21 * k21);
        Self { lower: [l10, l20, l21], inverse_pivots: [first, second, third] }
    }

    /// Multiplies by the inverse of L.
    #[inline(always)]
    pub fn substitute_forward(&self, [first, second, third]: Vector) -> Vector {
        let [l10, l20, l21] = self.lower;
        let second = second - l10 * first;
        [first, second, third - l20 * first - l21 * second]
    }

    /// Multiplies by the inverse of D.
    #[inline(always)]
    pub fn divide_by_pivots(&self, [first, second, third]: Vector) -> Vector {
        let [a, b, c] = self.inverse_pivots;
        [first * a, second * b, third * c]
    }

    /// Multiplies by the inverse of Lᵀ.
    #[inline(always)]
    pub fn substitute_back(&self, [first, second, third]: Vector) -> Vector {
        let [l10, l20, l21] = self.lower;
        let second = second - l21 * third;
        [first - l10 * second - l20 * third, second, third]
    }

    #[inline(always)]
    pub fn solve(&self, vector: Vector) -> Vector {
        self.substitute_back(self.divide_by_pivots(self.substitute_forward(vector)))
    }
}
