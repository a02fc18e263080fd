//! Library functions that read their texts where the script holds them.

use trigc_vm::{Arguments, Text};

/// Defines an import as [`Functions::define`](crate::linker::Functions::define) does, with each
/// text as a `&Text`. The fields must be named in their order.
macro_rules! define_borrowing {
    ($functions:expr, |$cx:ident, $port:ident { $($field:ident),* }| $result:expr) => {
        $functions.define_in_place::<$port>(move |$cx, site| {
            let mut arguments = site.arguments();
            $(#[allow(unused_variables)] let $field = $crate::support::borrowing::next(|it: $port| it.$field, &mut arguments);)*
            let result: <$port as $crate::wire::Fields>::Output = $result;
            $crate::wire::Wire::put(result, site);
            Ok(())
        })
    };
}

pub(crate) use define_borrowing;

/// The next argument. `_field` only says what type it has.
#[inline(always)]
pub(crate) fn next<'a, P, T: Borrow>(_field: fn(P) -> T, from: &mut Arguments<'a>) -> T::As<'a> {
    T::borrow(from)
}

pub(crate) trait Borrow {
    type As<'a>;
    fn borrow<'a>(arguments: &mut Arguments<'a>) -> Self::As<'a>;
}

impl Borrow for Text {
    type As<'a> = &'a Text;

    #[inline(always)]
    fn borrow<'a>(arguments: &mut Arguments<'a>) -> &'a Text {
        arguments.text()
    }
}

macro_rules! words {
    ($($word:ty)*) => {$(
        impl Borrow for $word {
            type As<'a> = Self;

            #[inline(always)]
            fn borrow<'a>(arguments: &mut Arguments<'a>) -> Self::As<'a> {
                crate::wire::Wire::take(arguments)
            }
        }
    )*};
}

words!(bool i64 crate::Entity);
