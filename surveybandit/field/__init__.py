"""Study, Experiment and Selector, and the ledger they share."""
