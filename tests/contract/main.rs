//! The core against the contract: its cases, its reference, and the faults it must not have.
