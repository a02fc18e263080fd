/// How much a program may take. A script that passes one is stopped with a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Bytes in a `.bin`.
    pub file_size: usize,
    /// Instructions that one script may run before it sleeps or ends.
    pub script_fuel: u32,
    /// Instructions that one call from the game may run, over all the scripts that it sets off.
    pub call_fuel: u32,
    /// Functions that may be running at once.
    pub depth: usize,
    /// Scripts that may be running at once, each set off by the one before. Each takes native stack.
    pub nesting: usize,
    /// Bytes in a text that a script joins.
    pub text_size: usize,
    /// Records and lists.
    pub instances: usize,
    /// Bytes that records, lists, maps and texts hold.
    pub memory: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            file_size: 64 << 20,
            script_fuel: 50_000_000,
            call_fuel: 250_000_000,
            depth: 1_000,
            nesting: 100,
            text_size: 64 << 10,
            instances: 2_000_000,
            memory: 256 << 20,
        }
    }
}
