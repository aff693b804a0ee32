"""Which rows are ranked: filters, groups, dates and periods."""
