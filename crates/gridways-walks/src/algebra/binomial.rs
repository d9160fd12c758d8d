//! Binomial coefficients, exact or modulo any number.

use gridways_core::internal::{Budget, Checkpoint, Halt};

use super::{Integers, Modulus, Ring, factors, product};
use crate::feasibility::{check_digits, check_time};
use crate::{IBig, Stop, UBig};

/// The nanoseconds that one factor of the numerator and one of the denominator take, modulo a prime
/// power.
const FACTOR_COST: f64 = 8.0;

/// The number of ways to choose `k` items from `n`. `n` is below 2^63.
pub(crate) fn binomial(
    n: u64,
    k: u64,
    modulus: Option<Modulus>,
    budget: &Budget,
) -> Result<UBig, Halt> {
    let k = k.min(n - k);
    let Some(modulus) = modulus else { return exact(n, k, budget) };
    let mut total = 0;
    for (prime, exponent) in factors(modulus.value()) {
        let power = Modulus::new(prime.pow(exponent));
        let residue = modulo_prime_power(n, k, prime, power, budget)?;
        modulus.add_product(&mut total, &residue, &modulus.crt_basis(power));
    }
    Ok(total.into())
}

/// Cancels k! from the factors n − k + 1 … n, one prime at a time, and multiplies what is left.
fn exact(n: u64, k: u64, budget: &Budget) -> Result<UBig, Halt> {
    let bits = k as f64 * (n as f64 / k.max(1) as f64).max(1.0).log2()
        - (n - k) as f64 * (-(k as f64) / n.max(1) as f64).ln_1p() * std::f64::consts::LOG2_E;
    check_digits(bits, "this count", "use <<mod>>")?;
    budget.require(9 * k + 2 * bits as u64, "this count")?;
    let mut terms: Vec<u64> = (n - k + 1..=n).collect();
    let mut is_composite = vec![false; terms.len() + 1];
    let mut checkpoint = Checkpoint::new(budget, "counting", Some(k));
    for prime in 2..=terms.len() {
        if is_composite[prime] {
            continue;
        }
        is_composite.iter_mut().step_by(prime).for_each(|it| *it = true);
        // 1..=k holds ⌊k / power⌋ multiples of each power, and any k consecutive numbers hold at
        // least as many.
        let powers = std::iter::successors(Some(prime as u64), |it| it.checked_mul(prime as u64));
        for power in powers.take_while(|&power| power <= k) {
            let multiples =
                terms.iter_mut().rev().skip((n % power) as usize).step_by(power as usize);
            multiples.take((k / power) as usize).for_each(|term| *term /= prime as u64);
            checkpoint.spend(16 * (k / power) as usize, prime as u64)?;
        }
    }
    terms.retain(|&term| term > 1);
    Ok(Integers::to_count(product_of(&terms, budget)?))
}

/// The product of `terms`, by binary splitting, so that few of the factors are long.
fn product_of(terms: &[u64], budget: &Budget) -> Result<IBig, Stop> {
    if terms.len() <= 32 {
        return Ok(terms.iter().map(|&term| IBig::from(term)).product());
    }
    let (low, high) = terms.split_at(terms.len() / 2);
    product(&product_of(low, budget)?, &product_of(high, budget)?, budget)
}

/// Lucas's theorem for prime powers (Granville, 1997). n! is the product of the numbers up to n
/// that `prime` does not divide, times a power of `prime`, times ⌊n / prime⌋!.
fn modulo_prime_power(
    n: u64,
    k: u64,
    prime: u64,
    power: Modulus,
    budget: &Budget,
) -> Result<u64, Halt> {
    let levels =
        std::iter::successors(Some([n, k, n - k]), |level| Some(level.map(|it| it / prime)));
    let levels: Vec<[u64; 3]> = levels.take_while(|level| level[0] > 0).collect();
    let carries: u64 = levels.iter().map(|[n, k, rest]| n - k - rest).sum();
    let mut numerator = power.power(power.reduce(prime), carries);
    if numerator == 0 {
        return Ok(0);
    }
    let work: f64 = levels.iter().map(|level| (level[1] % power.value()) as f64).sum();
    check_time(FACTOR_COST * work, "this count", "use a <<mod>> with smaller prime powers")?;
    let mut checkpoint = Checkpoint::new(budget, "counting", Some(2 * work as u64));
    let mut done = 0;
    // The numbers below the prime power that are coprime to it multiply to −1, or to 1 if it is 8,
    // 16, 32, … (Gauss's generalisation of Wilson's theorem).
    let period = if prime == 2 && power.value() > 4 { 1 } else { power.value() - 1 };
    // The product of the `count` numbers that follow `after`, leaving out multiples of `prime`.
    let mut units = |after: u64, count: u64| {
        let (mut all, mut to_multiple) =
            (power.power(period, count / power.value()), prime - after % prime);
        for term in after + 1..=after + count % power.value() {
            to_multiple -= 1;
            if to_multiple == 0 {
                to_multiple = prime;
            } else {
                all = power.multiply(all, power.reduce(term));
            }
            done += 1;
            checkpoint.spend(4, done)?;
        }
        Ok::<_, Stop>(all)
    };
    let mut denominator = 1;
    for [n, k, rest] in levels {
        numerator = power.multiply(numerator, units(rest, n - rest)?);
        denominator = power.multiply(denominator, units(0, k)?);
    }
    Ok(power.multiply(numerator, power.inverse(denominator)))
}

/// Factorials, from which each binomial coefficient takes a few multiplications.
pub(crate) struct BinomialTable {
    modulus: Modulus,
    parts: Vec<Factorials>,
}

/// The factorials modulo one prime power of the modulus.
struct Factorials {
    power: Modulus,
    /// The [`Modulus::crt_basis`] of `power`.
    basis: u64,
    /// The powers of the prime that are not 0 modulo `power`.
    prime_powers: Vec<u64>,
    /// For each n: the exponent of the prime in n!, the rest of n!, and the inverse of that rest.
    rows: Vec<[u64; 3]>,
}

impl BinomialTable {
    pub(crate) fn bytes(largest: u64, modulus: Modulus) -> u64 {
        (largest + 1).saturating_mul(24 * factors(modulus.value()).len() as u64)
    }

    /// The table for choosing from up to `largest` items. O(`largest`) for each prime factor.
    pub(crate) fn new(largest: u64, modulus: Modulus, budget: &Budget) -> Result<Self, Stop> {
        let mut checkpoint = Checkpoint::new(budget, "counting", Some(largest));
        let mut parts = Vec::new();
        for (prime, exponent) in factors(modulus.value()) {
            let power = Modulus::new(prime.pow(exponent));
            let mut rows = Vec::with_capacity(largest as usize + 1);
            rows.push([0, 1, 1]);
            for n in 1..=largest {
                let ([mut times, rest, _], mut unit) = (rows[rows.len() - 1], n);
                while unit.is_multiple_of(prime) {
                    (times, unit) = (times + 1, unit / prime);
                }
                // The third entry holds the new factor until the pass below replaces it.
                rows.push([times, power.multiply(rest, unit), unit]);
                checkpoint.spend(16, n)?;
            }
            let mut inverse = power.inverse(rows[rows.len() - 1][1]);
            for row in rows.iter_mut().rev() {
                let unit = std::mem::replace(&mut row[2], inverse);
                inverse = power.multiply(inverse, unit);
                checkpoint.spend(8, largest)?;
            }
            let prime_powers = (0..exponent).map(|times| prime.pow(times)).collect();
            parts.push(Factorials { power, basis: modulus.crt_basis(power), prime_powers, rows });
        }
        Ok(Self { modulus, parts })
    }

    /// The number of ways to choose `k` items from `n`.
    pub(crate) fn get(&self, n: u64, k: u64) -> u64 {
        let mut total = 0;
        for Factorials { power, basis, prime_powers, rows } in &self.parts {
            let [all, chosen, rest] = [n, k, n - k].map(|it| rows[it as usize]);
            if let Some(&factor) = prime_powers.get((all[0] - chosen[0] - rest[0]) as usize) {
                let residue = [all[1], chosen[2], rest[2]]
                    .into_iter()
                    .fold(factor, |product, it| power.multiply(product, it));
                self.modulus.add_product(&mut total, &residue, basis);
            }
        }
        total
    }
}

#[cfg(test)]
mod tests {
    use gridways_core::internal::LimitsExt;

    use super::*;
    use crate::Limits;

    fn choose(n: u64, k: u64, modulus: Option<u64>) -> UBig {
        binomial(n, k, modulus.map(Modulus::new), &Limits::new().start()).ok().unwrap()
    }

    #[test]
    fn it_is_pascals_triangle() {
        let mut row = vec![UBig::ONE];
        for n in 0..90 {
            for (k, count) in (0..).zip(&row) {
                assert_eq!(&choose(n, k, None), count);
                for modulus in [1, 2, 4, 8, 7, 27, 360, 10u64.pow(18), (1 << 63) - 25, 1 << 63] {
                    assert_eq!(
                        choose(n, k, Some(modulus)),
                        (count % modulus).into(),
                        "{n} {k} {modulus}"
                    );
                }
            }
            row.push(UBig::ZERO);
            (1..row.len()).rev().for_each(|k| row[k] = &row[k] + &row[k - 1]);
        }
    }

    #[test]
    fn the_table_has_each_coefficient() {
        for modulus in [1, 2, 8, 7, 360, 10u64.pow(18), (1 << 63) - 25] {
            let table =
                BinomialTable::new(70, Modulus::new(modulus), &Limits::new().start()).unwrap();
            for (n, k) in (0..=70).flat_map(|n| (0..=n).map(move |k| (n, k))) {
                assert_eq!(table.get(n, k), choose(n, k, None) % modulus, "{n} {k} {modulus}");
            }
        }
    }

    #[test]
    fn a_long_row_needs_no_long_work() {
        let n = i64::MAX as u64;
        let exact = UBig::from(n) * (n - 1) * (n - 2) / 6u8;
        assert_eq!(choose(n, n - 3, None), exact);
        assert_eq!(choose(n, 3, Some(1_000_000_007)), (exact % 1_000_000_007u64).into());
        // Row 2^63 − 1 is all odd.
        assert_eq!(choose(n, n / 3, Some(2)), UBig::ONE);
    }
}
