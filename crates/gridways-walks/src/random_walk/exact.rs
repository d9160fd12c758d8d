//! The expected time as a fraction, by p-adic lifting (Dixon, 1982).
//!
//! The matrix is factored once, modulo a prime p. Each solution with those factors gives one more
//! digit of the times in base p. With enough digits, Euclid's algorithm recovers the fraction.

use dashu_int::ops::{BitTest, DivRem, UnsignedAbs};
use gridways_core::internal::{Budget, Checkpoint, Halt};

use super::band::{Band, System};
use crate::algebra::fraction::Fraction;
use crate::algebra::{Modulus, Ring, add_multiple, primes_below};
use crate::{IBig, Stop, UBig};

/// Each digit holds at least this many bits.
const DIGIT_BITS: usize = 30;

/// Bounds on the bits of the denominator and the numerator of the sum of the starts' times.
///
/// By the matrix-tree theorem, the determinant counts the ways to pick one move from each cell so
/// that they all lead to targets. So it is at most the product of the degrees. Each cofactor counts
/// fewer such choices, and Cramer's rule gives the numerator.
fn bits(system: &System) -> (usize, usize) {
    let product: f64 = system.degrees.iter().map(|&degree| f64::from(degree).log2()).sum();
    let denominator = product as usize + 2;
    (denominator, denominator + 2 * system.len().bit_len())
}

fn digits(system: &System) -> usize {
    let (denominator, numerator) = bits(system);
    (denominator + numerator + 2).div_ceil(DIGIT_BITS)
}

/// The estimated nanoseconds of [`mean_time`].
pub(super) fn cost(system: &System) -> f64 {
    let (len, bandwidth, digits) =
        (system.len() as f64, system.bandwidth as f64, digits(system) as f64);
    let lifting = len * (120.0 + 2.0 * bandwidth) + system.moves.edges() as f64;
    0.5 * len * bandwidth * bandwidth + digits * lifting + 10.0 * digits * digits
}

/// The mean of the starts' expected times, which must be finite.
pub(super) fn mean_time(system: &System, budget: &Budget) -> Result<Fraction, Halt> {
    let mut factored = primes_below(1 << 31).map(|prime| Factors::new(system, prime, budget));
    let factors = factored.find_map(Result::transpose).expect("few primes divide a pivot")?;
    let prime = factors.prime.value() as i64;
    let mut residuals: Vec<i64> = system.degrees.iter().map(|&degree| degree.into()).collect();
    let (mut sum, mut power) = (UBig::ZERO, UBig::ONE);
    let mut checkpoint = Checkpoint::new(budget, "solving", Some(digits(system) as u64));
    for done in 0..digits(system) as u64 {
        let digits =
            factors.solve(residuals.iter().map(|it| it.rem_euclid(prime) as u64).collect());
        for (row, moves) in system.moves.iter().enumerate() {
            let onward: u64 = moves.iter().map(|&to| digits[to as usize]).sum();
            let own = u64::from(system.degrees[row]) * digits[row];
            residuals[row] = (residuals[row] - own as i64 + onward as i64) / prime;
        }
        sum += &power * system.starts.iter().map(|&start| digits[start]).sum::<u64>();
        power *= prime as u64;
        checkpoint.spend(system.len() * (8 + system.bandwidth), done)?;
    }
    let (numerator, denominator) = reconstruct(sum % &power, power, bits(system).1, budget)?;
    Ok(Fraction::new(numerator, denominator * system.starts.len()))
}

/// The LU factors of the system modulo a prime. The diagonal holds the inverses of the pivots.
struct Factors {
    prime: Modulus,
    band: Band<u64>,
    len: usize,
}

impl Factors {
    /// `None` if the prime divides a pivot.
    fn new(system: &System, prime: Modulus, budget: &Budget) -> Result<Option<Self>, Halt> {
        let mut band = Band::of_moves(system, prime.negate(&1), budget)?;
        let mut checkpoint = Checkpoint::new(budget, "factoring", Some(system.len() as u64));
        for (pivot, &degree) in system.degrees.iter().enumerate() {
            let diagonal = prime.reduce(*band.at(pivot, pivot) + u64::from(degree));
            if diagonal == 0 {
                return Ok(None);
            }
            let inverse = prime.inverse(diagonal);
            *band.at(pivot, pivot) = inverse;
            for row in band.after(pivot) {
                let factor = prime.multiply(*band.at(row, pivot), inverse);
                *band.at(row, pivot) = factor;
                if factor != 0 {
                    let (above, below) = band.right_of(pivot, row);
                    add_multiple(prime, below, prime.negate(&factor), above);
                }
                checkpoint.spend(system.bandwidth, pivot as u64)?;
            }
        }
        Ok(Some(Self { prime, band, len: system.len() }))
    }

    /// Forward and back substitution.
    fn solve(&self, mut values: Vec<u64>) -> Vec<u64> {
        let Self { prime, band, len } = self;
        for row in 0..*len {
            let known = prime.dot(band.row(row, band.before(row)), &values[band.before(row)]);
            values[row] = prime.subtract(values[row], known);
        }
        for row in (0..*len).rev() {
            let known = prime.dot(band.row(row, band.after(row)), &values[band.after(row)]);
            values[row] =
                prime.multiply(prime.subtract(values[row], known), band.row(row, row..row + 1)[0]);
        }
        values
    }
}

/// The positive fraction with a numerator of at most `bits` bits that is `residue` modulo `modulus`
/// (Wang's rational reconstruction).
fn reconstruct(
    residue: UBig,
    modulus: UBig,
    bits: usize,
    budget: &Budget,
) -> Result<(UBig, UBig), Stop> {
    let mut checkpoint = Checkpoint::new(budget, "finding the fraction", None);
    let (mut remainders, mut factors) = ((modulus, residue), (IBig::ZERO, IBig::ONE));
    while remainders.1.bit_len() > bits {
        let (quotient, rest) = remainders.0.div_rem(&remainders.1);
        remainders = (remainders.1, rest);
        let factor = factors.0 - &factors.1 * quotient;
        factors = (factors.1, factor);
        checkpoint.spend(bits / 16, factors.1.bit_len() as u64)?;
    }
    Ok((remainders.1, factors.1.unsigned_abs()))
}
