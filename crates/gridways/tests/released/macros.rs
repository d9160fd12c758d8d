//! Assertions about types. Type parameters are written in square brackets, and an item checked
//! with a parameter must accept every type that meets the parameter's bounds.

/// `Alias = Trait, Trait;`
macro_rules! trait_aliases {
    ($($(#[$doc:meta])* $alias:ident = $($bound:path),+;)+) => {$(
        $(#[$doc])*
        trait $alias: $($bound +)+ {}
        impl<T: $($bound +)+> $alias for T {}
    )+};
}

/// `Type, Type: Trait, Trait;` says that each of the types has all the traits.
macro_rules! implement {
    ($($($type:ty),+: $($bound:path),+;)+) => {$(
        const _: () = {
            const fn check<T: $($bound +)+>() {}
            $(check::<$type>();)+
        };
    )+};
}

/// Each of the types implements `Serialize` under the `serde` feature.
macro_rules! serialize {
    ($($type:ty),+) => {$(
        #[cfg(feature = "serde")]
        const _: fn(&$type) -> serde_json::Result<String> = serde_json::to_string;
    )+};
}

/// `name: type;` for free functions.
macro_rules! functions {
    ($($([$($parameters:tt)+])? $function:ident $(::<$argument:ty>)?: $type:ty;)+) => {$(
        const _: () = {
            fn signature<$($($parameters)+)?>() {
                let _: $type = $function $(::<$argument>)?;
            }
        };
    )+};
}

/// `name: type;` for the methods, constants and variants of a type, which is `Self`.
macro_rules! members {
    ($(
        impl $([$($outer:tt)+])? for $owner:ty $(where [$($inner:tt)+])? {
            $($name:ident $(::<$argument:ty>)?: $type:ty;)+
        }
    )+) => {$(
        const _: () = {
            trait Check {
                fn check<$($($inner)+)?>();
            }
            impl<$($($outer)+)?> Check for $owner {
                fn check<$($($inner)+)?>() {
                    $(let _: $type = Self::$name $(::<$argument>)?;)+
                }
            }
        };
    )+};
}

/// `Type { field: type }` for public fields.
macro_rules! fields {
    ($($owner:ty { $($field:ident: $type:ty),+ $(,)? })+) => {$($(
        const _: fn($owner) -> $type = |value| value.$field;
    )+)+};
}

/// `Enum { Variant = "name" }` for the options that are chosen by name: a test that each variant
/// prints as its name and is parsed from it.
macro_rules! names {
    ($($owner:ty { $($variant:ident = $name:literal),+ $(,)? })+) => {
        $(
            implement! { $owner: crate::Named; }
            members! {
                impl for $owner {
                    NAMES: &'static [&'static str];
                    name: fn(Self) -> &'static str;
                }
            }
        )+

        #[test]
        fn options_keep_their_names() {
            $($(
                let variant = <$owner>::$variant;
                assert_eq!(variant.name(), $name);
                assert_eq!(variant.to_string(), $name);
                assert_eq!($name.parse(), Ok(variant));
                assert!(<$owner>::NAMES.contains(&$name), "{variant:?} is not listed");
            )+)+
        }
    };
}
