"""The drop-downs for what is asked of the ranking: a filter, groups and carried columns."""
