//! Turns the generated lists of ports into types.

#[allow(unused_macros)]
macro_rules! interface {
    (
        $dialect:literal
        imports { $($(#[$import_doc:meta])* $import_vis:vis $import:ident $import_name:literal
            $import_fields:tt -> $import_result:ty;)* }
        exports { $($(#[$export_doc:meta])* $export_vis:vis $export:ident $export_name:literal
            $export_fields:tt -> $export_result:ty = $index:literal;)* }
        tables { $($(#[$table_doc:meta])* $table_vis:vis $table:ident $table_name:literal
            $table_fields:tt;)* }
    ) => {
        /// For [`Linker::new`](crate::Linker::new).
        pub const INTERFACE: crate::Interface = crate::Interface {
            dialect: $dialect,
            exports: &[$(<$export as crate::wire::Fields>::SPEC),*],
            tables: &[$(<$table as crate::wire::Fields>::SPEC),*],
        };
        $(
            port!($(#[$import_doc])* $import_vis $import $import_name $import_fields $import_result);
            impl crate::Import for $import {}
        )*
        $(
            port!($(#[$export_doc])* $export_vis $export $export_name $export_fields $export_result);
            impl crate::Export for $export {
                const DIALECT: &'static str = $dialect;
                const INDEX: usize = $index;
            }
        )*
        $(
            port!($(#[$table_doc])* $table_vis $table $table_name $table_fields ());
            impl crate::Row for $table {}
        )*
    };
}

#[allow(unused_macros)]
macro_rules! port {
    (
        $(#[$doc:meta])* $vis:vis $port:ident $name:literal { $($field:ident: $ty:ty),* } $result:ty
    ) => {
        $(#[$doc])*
        // The port's own line explains its fields, and a library may be switched off.
        #[allow(missing_docs, dead_code)]
        #[derive(Clone, Debug, Default, PartialEq)]
        $vis struct $port {
            $($vis $field: $ty,)*
        }

        impl crate::wire::Fields for $port {
            type Output = $result;

            const SPEC: crate::wire::Spec = crate::wire::Spec {
                name: $name,
                params: &[$(<$ty as crate::wire::Wire>::TYPE),*],
                result: <$result as crate::wire::Wire>::TYPE,
            };

            #[inline(always)]
            fn take(_source: &mut impl crate::wire::Source) -> Self {
                Self { $($field: crate::wire::Wire::take(_source),)* }
            }

            #[inline]
            fn put(self, _sink: &mut impl crate::wire::Sink) {
                $(crate::wire::Wire::put(self.$field, _sink);)*
            }
        }
    };
}
