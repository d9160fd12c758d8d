//! Zeroed memory for a table, in huge pages where the system gives them on request.
//!
//! Look-ups land all over a table, so with small pages nearly each one misses the TLB too.

pub(super) use platform::{Bytes, zeroed};

#[cfg(all(feature = "system", target_os = "linux"))]
mod platform {
    use crate::Stop;

    pub(crate) type Bytes = memmap2::MmapMut;

    pub(crate) fn zeroed(len: usize) -> Result<Bytes, Stop> {
        let bytes = Bytes::map_anon(len).map_err(|_| Stop::Memory)?;
        // Only advice: small pages work too.
        let _ = bytes.advise(memmap2::Advice::HugePage);
        Ok(bytes)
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
