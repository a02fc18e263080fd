/// Rises with each release that adds to this header. Nothing is ever taken from it.
pub const TRIGC_API_LEVEL: u32 = 2;

/// The TRIGC_API_LEVEL of the library that is running. It serves any header up to that level.
#[unsafe(no_mangle)]
pub extern "C" fn trigc_api_level() -> u32 {
    TRIGC_API_LEVEL
}
