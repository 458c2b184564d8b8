//! Shared by the test suites and the benchmarks, each of which uses a part.
#![allow(dead_code)]

pub mod boards;
pub mod minimax;
pub mod strategies;
