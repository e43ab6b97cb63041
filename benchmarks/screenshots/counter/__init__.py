"""Made-up mine counters, to fit and to judge their reader by."""
