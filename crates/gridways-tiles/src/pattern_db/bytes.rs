//! Zeroed memory for a table. On Linux it asks for huge pages.
//!
//! Look-ups are scattered over a whole table, so with small pages nearly every one would miss the
//! TLB.

pub(crate) use platform::{Bytes, zeroed};

/// Starts fetching memory that will be read soon.
#[inline(always)]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch of any address is harmless.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

#[cfg(all(feature = "system", target_os = "linux"))]
mod platform {
    use std::ops::{Deref, DerefMut};

    use memmap2::{Advice, MmapMut};

    use crate::Stop;

    const HUGE_PAGE: usize = 2 << 20;

    pub(crate) struct Bytes {
        map: MmapMut,
        len: usize,
    }

    pub(crate) fn zeroed(len: usize) -> Result<Bytes, Stop> {
        let is_big = len >= HUGE_PAGE / 8;
        let mapped = if is_big { len.next_multiple_of(HUGE_PAGE) } else { len };
        let map = MmapMut::map_anon(mapped).map_err(|_| Stop::Memory)?;
        if is_big {
            // This is only a hint. If it fails, the table works with small pages.
            let _ = map.advise(Advice::HugePage);
        }
        Ok(Bytes { map, len })
    }

    impl Deref for Bytes {
        type Target = [u8];

        #[inline(always)]
        fn deref(&self) -> &[u8] {
            &self.map[..self.len]
        }
    }

    impl DerefMut for Bytes {
        fn deref_mut(&mut self) -> &mut [u8] {
            &mut self.map[..self.len]
        }
    }
}

#[cfg(not(all(feature = "system", target_os = "linux")))]
mod platform {
    use crate::Stop;

    pub(crate) type Bytes = Vec<u8>;

    pub(crate) fn zeroed(len: usize) -> Result<Bytes, Stop> {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(len).map_err(|_| Stop::Memory)?;
        bytes.resize(len, 0);
        Ok(bytes)
    }
}
