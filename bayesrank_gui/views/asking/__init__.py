"""The drop-downs for what is asked of the ranking: a filter, groups, a target and a cut."""
