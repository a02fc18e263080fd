#![no_main]
libfuzzer_sys::fuzz_target!(|bytes| trigc_testkit::fuzz::run("engine", bytes));
