"""Hold-out tests: whether a method or an adjustment predicts ratings that it was not shown."""
