//! Primes and factors of numbers up to 2^63.

use super::Modulus;

/// With these bases, the Miller–Rabin test is exact for every number below 2^64.
const SMALL_PRIMES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

pub(crate) fn gcd(mut one: u64, mut other: u64) -> u64 {
    while other != 0 {
        (one, other) = (other, one % other);
    }
    one
}

pub(super) fn is_prime(number: u64) -> bool {
    if number < 2 || SMALL_PRIMES.iter().any(|&prime| number.is_multiple_of(prime)) {
        return SMALL_PRIMES.contains(&number);
    }
    let (modulus, twos) = (Modulus::new(number), (number - 1).trailing_zeros());
    SMALL_PRIMES.iter().all(|&base| {
        let odd_power = modulus.power(base, (number - 1) >> twos);
        let squares = std::iter::successors(Some(odd_power), |&it| Some(modulus.multiply(it, it)));
        odd_power == 1 || squares.take(twos as usize).any(|square| square == number - 1)
    })
}

/// The primes below `bound`, in descending order.
pub(crate) fn primes_below(bound: u64) -> impl Iterator<Item = Modulus> {
    (2..bound).rev().filter(|&number| is_prime(number)).map(Modulus::new)
}

/// Each prime in `number` with its exponent, ascending. `number` is not 0.
pub(crate) fn factors(number: u64) -> Vec<(u64, u32)> {
    let (mut primes, mut parts) = (Vec::new(), vec![number]);
    while let Some(part) = parts.pop() {
        if is_prime(part) {
            primes.push(part);
        } else if part > 1 {
            let divisor = divisor(part);
            parts.extend([divisor, part / divisor]);
        }
    }
    primes.sort_unstable();
    primes.chunk_by(u64::eq).map(|run| (run[0], run.len() as u32)).collect()
}

/// A proper divisor of a composite number, by Pollard's rho with Floyd's cycle finding.
fn divisor(number: u64) -> u64 {
    if let Some(&prime) = SMALL_PRIMES.iter().find(|&&prime| number.is_multiple_of(prime)) {
        return prime;
    }
    let (modulus, mut shift) = (Modulus::new(number), 0);
    loop {
        shift += 1;
        let step = |value| modulus.fold(modulus.multiply(value, value) + shift);
        let (mut slow, mut fast, mut common) = (2, 2, 1);
        while common == 1 {
            (slow, fast) = (step(slow), step(step(fast)));
            common = gcd(number, slow.abs_diff(fast));
        }
        if common != number {
            return common;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_factored() {
        assert_eq!(factors(1), []);
        assert_eq!(factors(1 << 63), [(2, 63)]);
        assert_eq!(factors((1 << 63) - 25), [((1 << 63) - 25, 1)]);
        assert_eq!(factors(1_000_000_007u64.pow(2)), [(1_000_000_007, 2)]);
        // A strong pseudoprime to the first nine prime bases.
        let parts = [(149_491, 1), (747_451, 1), (34_233_211, 1)];
        assert_eq!(factors(3_825_123_056_546_413_051), parts);
        for number in 1..5000 {
            let powers = factors(number).into_iter().map(|(prime, times)| prime.pow(times));
            assert_eq!(powers.product::<u64>(), number);
        }
        assert_eq!(primes_below(5000).count(), 669);
    }
}
