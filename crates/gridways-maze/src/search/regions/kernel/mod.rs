//! The inner loops of labelling, in a scalar, an AVX2 and an AVX-512 version.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod interface;
mod scalar;

pub(crate) use interface::{Kernel, LabelEquivalences, Row, SPARE};
pub(crate) use scalar::Scalar;

/// One of the kernels that this CPU can run.
#[derive(Clone, Copy)]
pub(crate) enum AnyKernel {
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
}

impl AnyKernel {
    pub(crate) fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(kernel) = avx512::Avx512::detect() {
            return Self::Avx512(kernel);
        }
        Self::without_avx512()
    }

    pub(crate) fn without_avx512() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(kernel) = avx2::Avx2::detect() {
            return Self::Avx2(kernel);
        }
        Self::Scalar
    }
}

/// Evaluates `$work`, compiled once for each kernel, with the one that `$any` holds.
macro_rules! with_kernel {
    ($any:expr, |$kernel:ident| $work:expr) => {
        match $any {
            AnyKernel::Scalar => with_kernel!(@run super::kernel::Scalar, $kernel, $work),
            #[cfg(target_arch = "x86_64")]
            AnyKernel::Avx2(kernel) => with_kernel!(@run kernel, $kernel, $work),
            #[cfg(target_arch = "x86_64")]
            AnyKernel::Avx512(kernel) => with_kernel!(@run kernel, $kernel, $work),
        }
    };
    (@run $chosen:expr, $kernel:ident, $work:expr) => {{
        let $kernel = $chosen;
        $kernel.run(#[inline(always)] || $work)
    }};
}
pub(super) use with_kernel;
