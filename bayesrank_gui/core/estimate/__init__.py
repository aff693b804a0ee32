"""From ratings to posteriors: the one model, and the published formulas."""
