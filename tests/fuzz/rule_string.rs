#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifeviewer::fuzzing::rule_string(bytes));
