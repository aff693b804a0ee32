"""From the sheet to the ratings that a method sees, one stage after another."""
